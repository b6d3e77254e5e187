//! Reading the bytes of a script while the world stands still.

use crate::Error;
use crate::world::Outcome;

/// A place in a script. Unlike a [`Cursor`](super::cursor::Cursor), it borrows the bytes.
pub(super) struct Reader<'s> {
    script: &'s [u8],
    /// Narrow, so that the end of an operand needs no check for overflow.
    offset: u32,
}

impl<'s> Reader<'s> {
    #[inline]
    pub(super) fn at(script: &'s [u8], offset: usize) -> Self {
        Self { script, offset: offset as u32 }
    }

    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.offset as usize
    }

    #[inline]
    pub(super) fn rest(&self) -> &'s [u8] {
        self.script.get(self.offset()..).unwrap_or_default()
    }

    #[inline]
    pub(super) fn bytes<const N: usize>(&mut self) -> Outcome<[u8; N]> {
        let bytes = self.script.get(self.offset()..self.offset() + N);
        self.offset += N as u32;
        bytes.and_then(<[u8]>::first_chunk).copied().ok_or_else(past_the_end)
    }

    #[inline]
    pub(super) fn u8(&mut self) -> Outcome<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    #[inline]
    pub(super) fn i16(&mut self) -> Outcome<i16> {
        self.bytes().map(i16::from_le_bytes)
    }
}

/// The offset that a jump leads to.
#[inline]
pub(super) fn destination(target: i16) -> Outcome<usize> {
    usize::try_from(target).map_err(|_| leaves_the_script(target))
}

#[cold]
fn leaves_the_script(target: i16) -> Error {
    Error::new(format_args!("a jump to {target} leaves the script"))
}

#[cold]
pub(super) fn past_the_end() -> Error {
    Error::new("the script runs past its end")
}
