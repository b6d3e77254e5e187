//! What the fuzz targets share: the games of `vectors/`, the laws of text, and the harness.

pub mod games;
pub mod harness;
pub mod texts;

/// The choice that the first two bytes of an input make, and the rest of it.
pub fn pick<'c, 'd, T>(choices: &'c [T], input: &'d [u8]) -> Option<(&'c T, &'d [u8])> {
    let (index, rest) = input.split_first_chunk()?;
    Some((choices.get(usize::from(u16::from_le_bytes(*index)))?, rest))
}

/// The input from which [`pick`] takes choice `index` and `rest`.
pub fn picking(index: usize, rest: &[u8]) -> Vec<u8> {
    [&(index as u16).to_le_bytes(), rest].concat()
}
