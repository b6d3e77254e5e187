use std::io;
use std::path::{Path, PathBuf};

use lba2_content::{Finding, GameError};

/// Why something could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's answer.
        cause: io::Error,
    },
    /// A file or folder is not what the job needs.
    #[error("{}: {cause}", path.display())]
    Unfit {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A game's archive cannot be read or written.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A project has errors. Its warnings are listed too.
    #[error("{}", summary(.0))]
    Findings(Vec<Finding>),
    /// A file that was to be edited is not as the editor last saw it.
    #[error("{0} has been changed by something else")]
    Changed(String),
    /// An edit was asked of sources that are only in memory.
    #[error("this is read-only; only a project in a folder can be edited")]
    ReadOnly,
    /// An install or uninstall was decided, but not every file is in place yet.
    #[error("{0}; the game is partly changed, and the next command that opens it will finish")]
    Unfinished(Box<Self>),
}

fn summary(findings: &[Finding]) -> String {
    match findings.iter().filter(|finding| finding.is_error()).count() {
        1 => "stopped by 1 error".into(),
        count => format!("stopped by {count} errors"),
    }
}

impl Error {
    /// One line that stands by itself: of findings, the first rather than their number.
    pub fn headline(&self) -> String {
        match self {
            Self::Findings(all) if let Some(first) = all.first() => {
                format!("{}: {}", first.location, first.message)
            }
            _ => self.to_string(),
        }
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }

    pub(crate) fn unfit(path: &Path, cause: impl ToString) -> Self {
        Self::Unfit { path: path.into(), cause: cause.to_string() }
    }
}
