//! Sound samples, decoded as the engine decodes them.
//!
//! ```
//! use lba2_formats::sound::{Coding, Sound};
//!
//! let sound = Sound { rate: 22050, channels: 1, samples: vec![0, 1000, -1000] };
//! assert_eq!(Sound::decode(&sound.to_wav()?), (sound, Coding::Pcm16));
//! # Ok::<(), lba2_formats::Error>(())
//! ```

mod adpcm;
mod voc;
mod wav;

use crate::Error;

/// The rate of the engine's mixer, which it also assumes of data that states no believable one.
pub const MIXER_RATE: u32 = 44100;

/// The most bytes that one piece of a voice may have: the engine loads it into a screen buffer.
pub const VOICE_PIECE_SIZE: usize = 640 * 480;

/// Decoded sound.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sound {
    /// Frames per second.
    pub rate: u32,
    /// Samples per frame.
    pub channels: u16,
    /// The frames, with their channels interleaved.
    pub samples: Vec<i16>,
}

/// How an entry stores its samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coding {
    /// Unsigned bytes.
    Pcm8,
    /// Signed 16-bit words.
    Pcm16,
    /// IMA ADPCM, four bits a sample.
    ImaAdpcm,
    /// Neither a whole WAV file nor a Creative Voice file. The engine plays every byte of such an
    /// entry as [`Coding::Pcm8`].
    Unrecognised,
}

/// Where a file's samples are, and what its header says of them.
struct Stream<'a> {
    coding: Coding,
    rate: u32,
    channels: u16,
    block_size: usize,
    data: &'a [u8],
}

impl<'a> Stream<'a> {
    fn mono(coding: Coding, rate: u32, data: &'a [u8]) -> Self {
        Self { coding, rate, channels: 1, block_size: 0, data }
    }

    fn of(entry: &'a [u8]) -> Self {
        let known = voc::stream(entry).or_else(|| wav::stream(entry));
        known.unwrap_or(Self::mono(Coding::Unrecognised, MIXER_RATE, entry))
    }
}

impl Coding {
    /// How the engine takes `entry` to be stored. Only its header is read.
    pub fn of(entry: &[u8]) -> Self {
        Stream::of(entry).coding
    }
}

impl Sound {
    /// What the engine plays for `entry`, and how that was stored. It refuses nothing.
    pub fn decode(entry: &[u8]) -> (Self, Coding) {
        let Stream { coding, rate, channels, block_size, data } = Stream::of(entry);
        let samples = match coding {
            Coding::Pcm8 | Coding::Unrecognised => {
                data.iter().map(|&byte| (i16::from(byte) - 128) << 8).collect()
            }
            Coding::Pcm16 => data.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect(),
            Coding::ImaAdpcm => adpcm::decode(data, block_size),
        };
        let rate = if (1..=192_000).contains(&rate) { rate } else { MIXER_RATE };
        (Self { rate, channels, samples }, coding)
    }

    /// The number of whole frames.
    pub fn frames(&self) -> usize {
        self.samples.len().checked_div(self.channels.into()).unwrap_or(0)
    }

    /// A 16-bit PCM WAV file. Fails if a size or the data rate is more than its header can hold.
    pub fn to_wav(&self) -> Result<Vec<u8>, Error> {
        wav::write(self, 2)
    }

    /// As [`Self::to_wav`], but 8-bit where that loses nothing.
    pub fn to_smallest_wav(&self) -> Result<Vec<u8>, Error> {
        wav::write(self, if self.samples.iter().all(|sample| sample % 256 == 0) { 1 } else { 2 })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn beep() -> Vec<u8> {
        Sound { rate: 8000, channels: 1, samples: vec![1, -2] }.to_wav().unwrap()
    }

    #[test]
    fn writes_known_bytes() {
        let expected = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\
                         \x02\0\x10\0data\x04\0\0\0\x01\0\xfe\xff";
        assert_eq!(beep(), expected);
    }

    #[test]
    fn the_smallest_file_has_bytes_only_if_they_hold_the_sound() {
        let sound = Sound { rate: 8000, channels: 1, samples: vec![256, -512, 0] };
        let expected = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\
                         \x01\0\x08\0data\x03\0\0\0\x81\x7e\x80\0";
        assert_eq!(sound.to_smallest_wav().unwrap(), expected);
        assert_eq!(Sound::decode(&beep()).0.to_smallest_wav().unwrap(), beep());
    }

    #[test]
    fn a_cut_file_plays_as_bytes() {
        let (sound, coding) = Sound::decode(&beep()[..47]);
        assert_eq!((coding, sound.rate, sound.frames()), (Coding::Unrecognised, MIXER_RATE, 47));
    }

    #[test]
    fn reads_a_creative_voice_file() {
        let file = b"\0reative Voice File\x1a\x1a\0\x0a\x01\x29\x11\x01\x04\0\0\x9c\0\x80\xff\0";
        let sound = Sound { rate: 10000, channels: 1, samples: vec![0, 127 << 8] };
        assert_eq!(Sound::decode(file), (sound, Coding::Pcm8));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_header_gives_a_playable_sound(
            format in prop_oneof![Just(1u8), Just(17), any::<u8>()],
            damage in prop::collection::vec((0..48usize, any::<u8>()), 0..4),
        ) {
            let mut file = Sound { rate: 8000, channels: 1, samples: vec![-1; 40] }.to_wav()?;
            file[20] = format;
            for (at, byte) in damage {
                file[at] = byte;
            }
            let (sound, _) = Sound::decode(&file);
            prop_assert!(sound.rate > 0 && sound.channels > 0);
            prop_assert!(sound.samples.len() <= 2 * file.len());
        }
    }
}
