//! One record as a difference from another: bytes to insert, and ranges to copy from the old one.

use std::iter::zip;

use serde::{Deserialize, Serialize};

/// How many bytes must match for a range to be found wherever it has moved to.
const WINDOW: usize = size_of::<u64>();
/// How many must match to carry on in step after an edit. Fewer would match by chance.
const MIN_IN_STEP: usize = 4;
/// A longer record is indexed at a stride, which bounds the index.
const MAX_WINDOWS: usize = 1 << 20;

/// Inserts bytes, then copies `length` bytes that start at `from` in the old record.
#[derive(Serialize, Deserialize)]
struct Step<'a> {
    insert: &'a [u8],
    from: u64,
    length: u64,
}

/// The steps that make `new` from `old`, found greedily in linear time.
pub(super) fn between(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut delta = Vec::new();
    let mut push = |insert: &[u8], from: usize, length: usize| {
        if !insert.is_empty() || length > 0 {
            let step = Step { insert, from: from as u64, length: length as u64 };
            super::format::append(&mut delta, &step);
        }
    };
    let prefix = common_prefix(old, new);
    let suffix = common_suffix(&old[prefix..], &new[prefix..]);
    let new = &new[..new.len() - suffix];
    let index = Index::of(old);

    push(&[], 0, prefix);
    let (mut old_done, mut new_done, mut at) = (prefix, prefix, prefix);
    while at < new.len() {
        let rest = &new[at..];
        let run = |from: usize, least: usize| {
            let length = common_prefix(old.get(from..)?, rest);
            (length >= least).then_some((from, length))
        };
        let in_step = run(old_done + (at - new_done), MIN_IN_STEP);
        let Some((from, length)) = in_step.or_else(|| run(index.candidate(rest)?, WINDOW)) else {
            at += 1;
            continue;
        };
        let back = common_suffix(&old[..from], &new[new_done..at]);
        push(&new[new_done..at - back], from - back, back + length);
        at += length;
        (old_done, new_done) = (from + length, at);
    }
    push(&new[new_done..], old.len() - suffix, suffix);
    delta
}

/// What `delta` makes from `old`, unless it is malformed or that is not `size` bytes long.
pub(super) fn apply(old: &[u8], mut delta: &[u8], size: u64) -> Option<Vec<u8>> {
    let mut new = Vec::new();
    while !delta.is_empty() {
        let (Step { insert, from, length }, rest) = postcard::take_from_bytes(delta).ok()?;
        let copy = old.get(from.try_into().ok()?..)?.get(..length.try_into().ok()?)?;
        if (new.len() + insert.len() + copy.len()) as u64 > size {
            return None;
        }
        new.extend_from_slice(insert);
        new.extend_from_slice(copy);
        delta = rest;
    }
    (new.len() as u64 == size).then_some(new)
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    zip(a, b).take_while(|(a, b)| a == b).count()
}

fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    zip(a.iter().rev(), b.iter().rev()).take_while(|(a, b)| a == b).count()
}

/// Where windows of the old record start, by their hash. The earliest wins a bucket.
struct Index(Vec<u32>);

impl Index {
    fn of(old: &[u8]) -> Self {
        let mut index = Self(vec![0; (4 * old.len().min(MAX_WINDOWS)).next_power_of_two()]);
        for start in (0..old.len()).step_by(1 + old.len() / MAX_WINDOWS).rev() {
            if let Some(bucket) = index.bucket(&old[start..]) {
                index.0[bucket] = start as u32;
            }
        }
        index
    }

    /// Where the old record may start with the same window as `bytes`.
    fn candidate(&self, bytes: &[u8]) -> Option<usize> {
        Some(self.0[self.bucket(bytes)?] as usize)
    }

    fn bucket(&self, bytes: &[u8]) -> Option<usize> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = u64::from_le_bytes(*bytes.first_chunk()?).wrapping_mul(GOLDEN_RATIO);
        Some(mixed.rotate_left(self.0.len().ilog2()) as usize & (self.0.len() - 1))
    }
}
