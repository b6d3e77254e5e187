//! The decoder. It copies fixed-size blocks and lets later tokens overwrite the excess.

use super::survey::{Cursor, Token};
use super::{Codec, Match, could_hold};
use crate::Error;

/// What one match copies, whatever its length.
const BLOCK: usize = 18;
/// The most that a group reads: its flags, eight matches and a block of literals.
const GROUP_INPUT: usize = 1 + 8 * 2 + 8;
/// The most that a group writes.
const GROUP_OUTPUT: usize = 8 * BLOCK + 8;

pub(super) fn decode(codec: Codec, stream: &[u8], size: usize) -> Result<Vec<u8>, Error> {
    if !could_hold(stream.len(), size) {
        return Err(Error::Truncated { size });
    }
    let mut out = vec![0; Error::check_size(size as u64)?];
    let mut cursor = Cursor::new(codec, stream, size, whole_groups(codec, stream, &mut out));
    loop {
        let at = cursor.written;
        match cursor.next_token()? {
            Some(Token::Literal(byte)) => out[at] = byte,
            Some(Token::Match(Match { distance, length })) => {
                (at..size.min(at + length)).for_each(|i| out[i] = out[i - distance]);
            }
            None => return Ok(out),
        }
    }
}

/// Decodes groups until one is faulty or near either end. Gives the bytes read and written.
fn whole_groups(codec: Codec, stream: &[u8], out: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let Some(group) = stream[read..].first_chunk::<GROUP_INPUT>()
        && written + GROUP_OUTPUT <= out.len()
    {
        let mut flags = 0x200 | u32::from(group[0]);
        let (mut used, mut at) = (1, written);
        loop {
            let literals = flags.trailing_ones() as usize;
            out[at..at + 8].copy_from_slice(&group[used..used + 8]);
            (used, at) = (used + literals, at + literals);
            flags >>= literals + 1;
            if flags == 1 {
                break;
            }
            let Match { distance, length } = codec.read_match([group[used], group[used + 1]]);
            let Some(from) = at.checked_sub(distance) else { return (read, written) };
            if distance >= length {
                out.copy_within(from..from + BLOCK, at);
            } else {
                (0..length).for_each(|i| out[at + i] = out[from + i]);
            }
            (used, at) = (used + 2, at + length);
        }
        (read, written) = (read + used, at);
    }
    (read, written)
}
