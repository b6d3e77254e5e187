//! What a parser has to say about a place in a text.

use std::fmt;
use std::ops::Range;

/// A range of bytes in a source text.
pub type Span = Range<usize>;

/// The most diagnostics given for one text. One more note then says that the rest are left out.
pub const MAX_DIAGNOSTICS: usize = 100;

/// How much a [`Diagnostic`] matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing, and harmless.
    Note,
    /// It works, but probably not as meant.
    Warning,
    /// It cannot be compiled, or would break the engine.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One message about one place in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where.
    pub span: Span,
    /// What follows from it.
    pub note: Option<String>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    /// A diagnostic of any severity at `span`.
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), span, note: None, help: None }
    }

    /// Adds a suggestion.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

/// The errors of one run.
#[derive(Debug, Default)]
pub(crate) struct Errors(Vec<Diagnostic>);

impl Errors {
    pub(crate) fn push(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.0.push(error);
        }
    }

    pub(crate) fn add(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::error(span, message).with_help(help));
    }

    /// Gives the value of `result`, or records its error.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether looking for more is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() > MAX_DIAGNOSTICS
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.0.retain(keep);
    }

    /// Adds the errors of another pass, which may lie earlier in the text than a full list's.
    pub(crate) fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Gives `value` if there is no error, or else the errors in the order of the text.
    pub(crate) fn finish<T>(self, value: T) -> Result<T, Vec<Diagnostic>> {
        let mut errors = self.0;
        errors.sort_by_key(|error| error.span.start);
        if let Some(next) = errors.get(MAX_DIAGNOSTICS) {
            let message = format!("stopped here after {MAX_DIAGNOSTICS} errors");
            errors[MAX_DIAGNOSTICS] = Diagnostic::new(Severity::Note, next.span.clone(), message);
            errors.truncate(MAX_DIAGNOSTICS + 1);
        }
        if errors.is_empty() { Ok(value) } else { Err(errors) }
    }
}
