//! A careful walk over a stream's tokens, one at a time.

use super::{Codec, Match};
use crate::Error;

pub(super) enum Token {
    Literal(u8),
    Match(Match),
}

/// A position in a stream and in the content that it stands for.
pub(super) struct Cursor<'a> {
    codec: Codec,
    stream: &'a [u8],
    size: usize,
    read: usize,
    pub(super) written: usize,
    /// The group's unused flags, under a marker bit.
    flags: u16,
}

impl<'a> Cursor<'a> {
    /// A cursor at the start of a group.
    pub(super) fn new(codec: Codec, stream: &'a [u8], size: usize, at: (usize, usize)) -> Self {
        Self { codec, stream, size, read: at.0, written: at.1, flags: 1 }
    }

    /// The next token, or `None` once the content is complete.
    pub(super) fn next_token(&mut self) -> Result<Option<Token>, Error> {
        if self.written >= self.size {
            return Ok(None);
        }
        if self.flags == 1 {
            self.flags = 0x100 | u16::from(self.byte()?);
        }
        let is_literal = self.flags & 1 == 1;
        self.flags >>= 1;
        if is_literal {
            self.written += 1;
            return Ok(Some(Token::Literal(self.byte()?)));
        }
        let offset = self.read;
        let found = self.codec.read_match([self.byte()?, self.byte()?]);
        if found.distance > self.written {
            return Err(Error::BeforeStart { offset });
        }
        self.written += found.length;
        Ok(Some(Token::Match(found)))
    }

    fn byte(&mut self) -> Result<u8, Error> {
        let byte = self.stream.get(self.read).ok_or(Error::Truncated { size: self.size })?;
        self.read += 1;
        Ok(*byte)
    }
}

/// What decoding a stream would not show.
pub(crate) struct Survey {
    /// The most by which a tail of the stream is longer than what it decodes to.
    pub(crate) margin: usize,
    /// The last match runs past the content's end.
    pub(crate) overshoots: bool,
    /// Bytes follow the last token.
    pub(crate) is_padded: bool,
}

pub(crate) fn survey(codec: Codec, stream: &[u8], size: usize) -> Result<Survey, Error> {
    let mut cursor = Cursor::new(codec, stream, size, (0, 0));
    let mut margin = stream.len().saturating_sub(size);
    while cursor.next_token()?.is_some() && cursor.written < size {
        margin = margin.max((stream.len() - cursor.read).saturating_sub(size - cursor.written));
    }
    Ok(Survey { margin, overshoots: cursor.written > size, is_padded: cursor.read < stream.len() })
}
