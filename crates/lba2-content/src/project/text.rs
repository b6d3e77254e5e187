//! A text file of a project.

use std::ops::Deref;
use std::sync::Arc;

use bytes::Bytes;
use lba2_lang::{Diagnostic, Span};

use crate::files::{MAX_TEXT_SIZE, size_limit};
use crate::{File, Files, Finding, Location};

#[derive(Debug, Clone, Default)]
pub(crate) struct Text {
    path: String,
    text: Arc<str>,
}

/// Whether people type the sources that have this suffix.
pub(crate) fn is_text(suffix: &str) -> bool {
    !["png", "wav", "glb", "gltf", "smk", "bin"].iter().any(|binary| suffix.ends_with(binary))
}

pub(crate) fn read_bytes(files: &dyn Files, path: &str) -> Result<Bytes, Vec<Finding>> {
    files.read(path).map_err(|cause| vec![Finding::error("unreadable-file", path, cause)])
}

impl Text {
    pub(crate) fn read(files: &dyn Files, path: &str) -> Result<Self, Vec<Finding>> {
        Self::of(&File::new(path, read_bytes(files, path)?))
    }

    pub(crate) fn of(File { path, content: bytes, .. }: &File) -> Result<Self, Vec<Finding>> {
        let fail = |cause: String| vec![Finding::error("unreadable-file", path, cause)];
        let limit = size_limit(path).unwrap_or(MAX_TEXT_SIZE);
        if bytes.len() > limit {
            return Err(fail(format!("larger than the limit of {} MiB", limit >> 20)));
        }
        let text = lba2_lang::decode(bytes).map_err(|cause| fail(cause.to_string()))?;
        Ok(Self { path: path.into(), text: text.into() })
    }

    pub(crate) fn location(&self, span: Span) -> Location {
        Location::Text { path: self.path.clone(), text: self.text.clone(), span }
    }

    /// What a parser said of this text.
    pub(crate) fn findings(&self, diagnostics: Vec<Diagnostic>) -> Vec<Finding> {
        let finding = |Diagnostic { severity, message, span, help, .. }| Finding {
            rule: "invalid-source",
            severity,
            message,
            outcome: None,
            help,
            location: self.location(span),
        };
        diagnostics.into_iter().map(finding).collect()
    }

    pub(crate) fn error(&self, span: Option<Span>, message: impl ToString) -> Vec<Finding> {
        self.findings(vec![Diagnostic::error(span.unwrap_or_default(), message.to_string())])
    }

    /// The text as a TOML document of type `T`.
    pub(crate) fn toml<T: serde::de::DeserializeOwned>(&self) -> Result<T, Vec<Finding>> {
        toml::from_str(self).map_err(|error| match lba2_lang::format_toml(self) {
            // The formatter reports every broken line, and in plainer words.
            Err(broken) => self.findings(broken),
            Ok(_) => self.error(error.span(), error.message()),
        })
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
