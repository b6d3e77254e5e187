//! IMA ADPCM, mono.

use std::array;
use std::sync::LazyLock;

/// The step sizes of the IMA standard.
const STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const LAST_STEP: usize = STEPS.len() - 1;
/// By the magnitude of a code.
const STEP_CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

/// By step and code, what is added to the sample and which step is next.
static MOVES: LazyLock<[[(i32, u8); 16]; STEPS.len()]> =
    LazyLock::new(|| array::from_fn(|step| array::from_fn(|code| move_of(step, code))));

/// The engine drops a shorter block, although other decoders play it.
const SHORTEST_BLOCK: usize = 8;

/// The samples of `data`. As in the engine, a stream with no whole block has none.
pub(super) fn decode(data: &[u8], block_size: usize) -> Vec<i16> {
    if !(SHORTEST_BLOCK..=data.len()).contains(&block_size) {
        return Vec::new();
    }
    let mut samples = Vec::with_capacity(2 * data.len());
    for block in data.chunks(block_size).filter(|block| block.len() >= SHORTEST_BLOCK) {
        let mut predictor = Predictor {
            sample: i16::from_le_bytes([block[0], block[1]]),
            step: usize::from(block[2]).min(LAST_STEP),
        };
        samples.push(predictor.sample);
        for byte in &block[4..] {
            samples.extend([predictor.advance(byte & 15), predictor.advance(byte >> 4)]);
        }
    }
    samples
}

fn move_of(step: usize, code: usize) -> (i32, u8) {
    // Each share is truncated on its own, so this is not (2 · magnitude + 1) · step / 8.
    let share = |bit: usize| if code >> bit & 1 == 1 { STEPS[step] >> (2 - bit) } else { 0 };
    let size = (STEPS[step] >> 3) + share(0) + share(1) + share(2);
    let next = step.saturating_add_signed(STEP_CHANGES[code & 7]).min(LAST_STEP);
    (if code & 8 == 0 { size } else { -size }, next as u8)
}

struct Predictor {
    sample: i16,
    step: usize,
}

impl Predictor {
    fn advance(&mut self, code: u8) -> i16 {
        let (change, next) = MOVES[self.step][usize::from(code)];
        let sample = (i32::from(self.sample) + change).clamp(i16::MIN.into(), i16::MAX.into());
        (self.sample, self.step) = (sample as i16, next.into());
        self.sample
    }
}
