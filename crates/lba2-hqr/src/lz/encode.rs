//! The encoder: a shortest path through the content, where a token costs its bits.

use std::hint::select_unpredictable;

use super::search::{Longest, longest_matches};
use super::{Codec, Match};

const LITERAL_BITS: u64 = 9;
const MATCH_BITS: u64 = 17;

pub(super) fn encode(codec: Codec, content: &[u8]) -> Vec<u8> {
    let mut steps = longest_matches(content);
    let bits = choose_lengths(codec, &mut steps);
    let mut stream = Vec::with_capacity(bits.div_ceil(8) as usize);
    let mut at = 0;
    while at < content.len() {
        let flags = stream.len();
        stream.push(0);
        for bit in 0..8 {
            let Some(step) = steps.get(at) else { break };
            let (distance, length) = (step.distance.into(), step.length.into());
            if length == 1 {
                stream[flags] |= 1 << bit;
                stream.push(content[at]);
            } else {
                stream.extend(codec.write_match(Match { distance, length }));
            }
            at += length;
        }
    }
    stream
}

/// Sets each position's length to that of its best token, 1 for a literal. Gives the total cost.
///
/// Every tail of a match is a match too, or at most two literals. Starting later thus costs no
/// more, except for one bit where two literals stand for the tail of a method 2 match; starting
/// one byte earlier saves that bit. So only the two greatest lengths need trying.
fn choose_lengths(codec: Codec, steps: &mut [Longest]) -> u64 {
    const RING: usize = 32;
    let size = steps.len();
    let mut cost_from = [0; RING];
    let mut cost = 0;
    for (at, step) in steps.iter_mut().enumerate().rev() {
        let longest = usize::from(step.length).min(codec.longest()).min(size - at);
        let mut best = (cost + LITERAL_BITS, 1);
        for length in [longest.saturating_sub(1), longest] {
            let total = cost_from[(at + length) % RING] + MATCH_BITS;
            let is_better = (length >= codec.shortest()) & (total <= best.0);
            best = select_unpredictable(is_better, (total, length as u8), best);
        }
        (cost, step.length) = best;
        cost_from[at % RING] = cost;
    }
    cost
}
