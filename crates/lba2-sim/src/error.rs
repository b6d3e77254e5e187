use std::fmt;

use lba2_formats::ImpactId;

/// Something that the engine would crash on, or would read stray memory for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Fault>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Fault {
    impact: Option<ImpactId>,
    cause: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Fault { impact: None, cause: cause.to_string() }))
    }

    pub(crate) fn in_impact(mut self, impact: ImpactId) -> Self {
        self.0.impact = Some(impact);
        self
    }

    /// The impact that led to it, if it arose in a tick.
    pub fn impact(&self) -> Option<ImpactId> {
        self.0.impact
    }

    /// What is wrong, without the impact's number.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.impact() {
            Some(impact) => write!(f, "{impact}: {}", self.cause()),
            None => f.write_str(self.cause()),
        }
    }
}

impl std::error::Error for Error {}
