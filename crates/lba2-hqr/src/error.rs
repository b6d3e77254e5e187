/// Why an archive or an entry could not be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file has no bytes.
    #[error("the file is empty")]
    EmptyFile,
    /// The file does not start with a table of offsets.
    #[error("not an HQR archive, or cut short: at byte {offset}: {cause}")]
    Layout {
        /// The word or header that does not fit.
        offset: usize,
        /// What is wrong with it.
        cause: Box<str>,
    },
    /// An entry's method is none of the three.
    #[error("unknown compression method {0}; the engine has 0, 1 and 2")]
    UnknownMethod(u16),
    /// A stream ends before its content does.
    #[error("the compressed stream is too short for its {size} bytes of content")]
    Truncated {
        /// The size that the content should have.
        size: usize,
    },
    /// A match copies from before the start of the content.
    #[error("the match at byte {offset} of the compressed stream reaches before the content")]
    BeforeStart {
        /// Where the match is in the stream.
        offset: usize,
    },
    /// A slot has no such part.
    #[error("there is no such part")]
    NoPart,
    /// Content is larger than the buffer into which the engine loads its slot.
    #[error("the content has {size} bytes, but the engine has room for {room} in this slot")]
    NoRoom {
        /// The content's size.
        size: usize,
        /// The most that fits.
        room: usize,
    },
    /// Content or an archive is larger than [`MAX_SIZE`](crate::MAX_SIZE).
    #[error("{0} bytes is over the limit of {limit} MiB", limit = crate::MAX_SIZE >> 20)]
    TooLarge(u64),
}

impl Error {
    pub(crate) fn check_size(size: u64) -> Result<usize, Self> {
        if size <= crate::MAX_SIZE as u64 { Ok(size as usize) } else { Err(Self::TooLarge(size)) }
    }
}
