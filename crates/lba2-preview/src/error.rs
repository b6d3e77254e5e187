use lba2_formats::EntryError;

/// Why there is no preview.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option is outside its limits.
    #[error("{0}")]
    Option(String),
    /// An entry is missing or bad.
    #[error(transparent)]
    Entry(#[from] EntryError),
    /// The effect cannot run.
    #[error(transparent)]
    Effect(#[from] lba2_sim::Error),
    /// The file format cannot hold the result.
    #[error("cannot encode the file: {0}")]
    Encoding(String),
}

impl Error {
    pub(crate) fn encoding(cause: impl ToString) -> Self {
        Self::Encoding(cause.to_string())
    }
}
