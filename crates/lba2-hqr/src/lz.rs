//! Bare LZ streams, as found in compressed entries and in saves.
//!
//! A stream is a series of groups: a flag byte, then up to eight tokens. From bit 0 upwards, a set
//! flag marks a literal byte and a clear one a 16-bit match.
//!
//! ```
//! use lba2_hqr::lz::Codec;
//!
//! let stream = Codec::Lzss.encode(b"ababababa");
//! assert_eq!(stream, [0x03, b'a', b'b', 0x15, 0x00]);
//! assert_eq!(Codec::Lzss.decode(&stream, 9)?, "ababababa");
//! # Ok::<(), lba2_hqr::Error>(())
//! ```

mod decode;
mod encode;
mod search;
mod survey;

pub(crate) use survey::{Survey, survey};

use bytes::Bytes;

use crate::Error;

/// How far back a match can reach.
const WINDOW: usize = 4096;

/// One of the two stream formats. They differ only in the lengths of their matches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Codec {
    /// Method 1: matches of 2 to 17 bytes.
    Lzss,
    /// Method 2: matches of 3 to 18 bytes.
    Lzmit,
}

impl Codec {
    /// Decodes `size` bytes. As in the reference engine, a last match that runs past `size` is cut
    /// short and unused bytes are ignored.
    pub fn decode(self, stream: &[u8], size: usize) -> Result<Bytes, Error> {
        decode::decode(self, stream, size)
    }

    /// The smallest stream that decodes to `content`, even where that is larger than `content`.
    ///
    /// It may be unsafe to decode in place: for an archive, use [`Entry::pack`](crate::Entry::pack).
    pub fn encode(self, content: &[u8]) -> Vec<u8> {
        encode::encode(self, content)
    }

    const fn shortest(self) -> usize {
        match self {
            Self::Lzss => 2,
            Self::Lzmit => 3,
        }
    }

    const fn longest(self) -> usize {
        self.shortest() + 15
    }

    fn read_match(self, token: [u8; 2]) -> Match {
        let word = usize::from(u16::from_le_bytes(token));
        Match { distance: (word >> 4) + 1, length: (word & 15) + self.shortest() }
    }

    fn write_match(self, Match { distance, length }: Match) -> [u8; 2] {
        (((distance - 1) << 4 | (length - self.shortest())) as u16).to_le_bytes()
    }
}

/// A copy of `length` bytes from `distance` back, as if one byte at a time.
#[derive(Clone, Copy)]
struct Match {
    distance: usize,
    length: usize,
}

/// Whether a stream of `stored_size` bytes could hold `size` bytes: 17 bytes give at most 8 × 18.
pub(crate) fn could_hold(stored_size: usize, size: usize) -> bool {
    size as u64 * 2 <= stored_size as u64 * 17
}
