//! The decoder.
//!
//! Which kind of token comes next, and how long it is, cannot be predicted. So every token copies
//! one block of fixed size, with no branch, and the next overwrites the excess.

use std::array;
use std::hint::select_unpredictable;

use bytes::Bytes;

use super::survey::{Cursor, Token};
use super::{Codec, Match, WINDOW, could_hold};
use crate::Error;

/// What a token copies, whatever its length.
const BLOCK: usize = Codec::Lzmit.longest();

/// The window before a group's output, and all that the group can write. As its size is fixed,
/// indexes into it need no checks.
type Frame = [u8; WINDOW + 8 * BLOCK];

/// The blocks that literals copy: each starts with its own index.
static LITERALS: [u8; 255 + BLOCK] = {
    let (mut bytes, mut index) = ([0; _], 0);
    while index < 256 {
        bytes[index] = index as u8;
        index += 1;
    }
    bytes
};

pub(super) fn decode(codec: Codec, stream: &[u8], size: usize) -> Result<Bytes, Error> {
    if !could_hold(stream.len(), size) {
        return Err(Error::Truncated { size });
    }
    // The first and the last group need a whole frame too.
    let mut buffer = vec![0; Error::check_size(size as u64)? + size_of::<Frame>()];
    let reached = match codec {
        Codec::Lzss => whole_groups(Codec::Lzss, stream, &mut buffer),
        Codec::Lzmit => whole_groups(Codec::Lzmit, stream, &mut buffer),
    };

    let out = &mut buffer[WINDOW..];
    let mut cursor = Cursor::new(codec, stream, size, reached);
    loop {
        let at = cursor.written;
        match cursor.next_token()? {
            Some(Token::Literal(byte)) => out[at] = byte,
            Some(Token::Match(Match { distance, length })) => {
                (at..size.min(at + length)).for_each(|i| out[i] = out[i - distance]);
            }
            None => return Ok(Bytes::from(buffer).slice(WINDOW..WINDOW + size)),
        }
    }
}

/// Decodes groups until one is faulty or near the stream's end. Gives the bytes read and written.
#[inline(always)]
fn whole_groups(codec: Codec, stream: &[u8], out: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let Some(bytes) = stream[read..].first_chunk()
        && let Some(frame) = out[written..].first_chunk_mut()
    {
        let group = Group::read(bytes);
        if written < WINDOW && group.reaches_before(codec, written) {
            break;
        }
        (read, written) = (read + group.size, written + group.decode(codec, frame));
    }
    (read, written)
}

/// Eight tokens, all read before any is written so that no load waits for a store.
struct Group {
    flags: u8,
    /// A literal's second byte is spare.
    tokens: [[u8; 2]; 8],
    size: usize,
}

impl Group {
    #[inline(always)]
    fn read(bytes: &[u8; 17]) -> Self {
        let (flags, mut size) = (bytes[0], 1);
        let tokens = array::from_fn(|bit| {
            let token = bytes[size..].first_chunk().copied().unwrap_or_default();
            size += 2 - usize::from(flags >> bit & 1);
            token
        });
        Self { flags, tokens, size }
    }

    /// Each token's first byte, whether it is a match, and what it copies if so.
    #[inline(always)]
    fn steps(&self, codec: Codec) -> impl Iterator<Item = (u8, bool, Match)> {
        (0..8).map(move |bit| {
            let is_match = self.flags >> bit & 1 == 0;
            let Match { distance, length } = codec.read_match(self.tokens[bit]);
            let length = select_unpredictable(is_match, length, 1);
            (self.tokens[bit][0], is_match, Match { distance, length })
        })
    }

    #[inline(always)]
    fn reaches_before(&self, codec: Codec, mut written: usize) -> bool {
        let mut reaches = false;
        for (_, is_match, Match { distance, length }) in self.steps(codec) {
            reaches |= is_match & (distance > written);
            written += length;
        }
        reaches
    }

    /// Gives the bytes written.
    #[inline(always)]
    fn decode(&self, codec: Codec, frame: &mut Frame) -> usize {
        let mut at = WINDOW;
        for (byte, is_match, Match { distance, length }) in self.steps(codec) {
            if distance >= length {
                let (copy, literal) = (&frame[at - distance..], &LITERALS[byte.into()..]);
                let source = select_unpredictable(is_match, &copy[..BLOCK], &literal[..BLOCK]);
                let mut block = [0; BLOCK];
                block.copy_from_slice(source);
                frame[at..at + BLOCK].copy_from_slice(&block);
            } else if distance == 1 {
                let byte = frame[at - 1];
                frame[at..at + BLOCK].fill(byte);
            } else {
                repeat_pattern(frame, at, distance);
            }
            at += length;
        }
        at - WINDOW
    }
}

#[cold]
#[inline(never)]
fn repeat_pattern(frame: &mut Frame, at: usize, period: usize) {
    (at..at + BLOCK).for_each(|i| frame[i] = frame[i - period]);
}
