//! What there is to say about a game or a project.

use std::fmt;
use std::sync::Arc;

use lba2_lang::{Diagnostic, Severity, Span};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{GameError, Rule};

/// One message about one place.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The stable name of the rule that raised it.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What the engine would do.
    pub outcome: Option<&'static str>,
    /// How to mend it.
    pub help: Option<String>,
    /// Where.
    pub location: Location,
}

/// A place in a project or a game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// Part of a source text.
    #[non_exhaustive]
    Text {
        /// The file, relative to the project.
        path: String,
        /// Its whole text.
        text: Arc<str>,
        /// The part.
        span: Span,
    },
    /// A whole file, or something in an archive, in words.
    Described(String),
}

impl Finding {
    pub(crate) fn error(rule: &'static str, place: impl ToString, message: impl ToString) -> Self {
        let location = Location::Described(place.to_string());
        let message = message.to_string();
        Self { rule, severity: Severity::Error, message, outcome: None, help: None, location }
    }

    pub(crate) fn of(rule: &'static Rule, location: Location, message: &str) -> Self {
        let &Rule { name, severity, outcome, remedy, .. } = rule;
        let (message, help) = (message.into(), Some(remedy.into()));
        Self { rule: name, severity, message, outcome: Some(outcome), help, location }
    }

    pub(crate) fn warning(
        rule: &'static str,
        place: impl ToString,
        message: impl ToString,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule, place, message) }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Whether it stops a build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The finding for a terminal, with its source line and in ANSI colours.
    pub fn render(&self) -> String {
        let mut diagnostic = Diagnostic::new(self.severity, 0..0, &self.message);
        diagnostic.note = self.outcome.map(|outcome| format!("in the engine: {outcome}"));
        diagnostic.help = self.help.clone();
        match &self.location {
            Location::Text { path, text, span } => {
                diagnostic.span = span.clone();
                lba2_lang::render(&diagnostic, Some(self.rule), path, text)
            }
            Location::Described(place) => lba2_lang::render_at(&diagnostic, Some(self.rule), place),
        }
    }
}

impl From<GameError> for Finding {
    fn from(error: GameError) -> Self {
        Self::error("unreadable-archive", error.place, error.cause)
    }
}

impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { path, text, span } => {
                let (line, column) = lba2_lang::line_column(text, span.start);
                write!(f, "{path}:{line}:{column}")
            }
            Self::Described(place) => f.write_str(place),
        }
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rule", self.rule)?;
        map.serialize_entry("severity", &self.severity.to_string())?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("location", &self.location)?;
        map.serialize_entry("outcome", &self.outcome)?;
        map.serialize_entry("help", &self.help)?;
        map.end()
    }
}
