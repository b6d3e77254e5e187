/// Bytes that do not hold the format they were read as, or a value that the format cannot hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}: {cause}")]
pub struct Error {
    offset: usize,
    cause: Box<str>,
}

impl Error {
    pub(crate) fn new(offset: usize, cause: impl Into<Box<str>>) -> Self {
        Self { offset, cause: cause.into() }
    }

    /// Where the fault is, counted from the start of the data.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
