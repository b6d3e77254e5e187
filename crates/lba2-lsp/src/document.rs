//! A text that the editor has open.

use std::path::{Path, PathBuf};

use lba2_content::{Manifest, Script};
use lsp_types::{Diagnostic, TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use crate::lines::{Encoding, Lines, without_mark};
use crate::uri;

/// Where a file is within its project.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Home {
    pub(crate) root: PathBuf,
    /// From the root, and with `/`.
    pub(crate) path: String,
}

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) text: String,
    /// `None` for another of a project's texts, such as `names.toml`.
    pub(crate) script: Option<Script>,
    pub(crate) home: Option<Home>,
    /// Whether its project has yet to see this text.
    pub(crate) is_ahead: bool,
    /// Whether its diagnostics have to be worked out again.
    pub(crate) is_stale: bool,
    /// What the editor has been told of this version.
    pub(crate) published: Option<Vec<Diagnostic>>,
}

impl Home {
    /// The nearest project around `file`.
    fn of(file: &Path) -> Option<Self> {
        let root = file.ancestors().skip(1).find(|it| it.join(Manifest::FILE).is_file())?;
        let parts: Option<Vec<_>> =
            file.strip_prefix(root).ok()?.iter().map(|it| it.to_str()).collect();
        Some(Self { root: root.into(), path: parts?.join("/") })
    }
}

impl Document {
    pub(crate) fn new(
        TextDocumentItem { uri, language_id, version, text }: TextDocumentItem,
    ) -> Self {
        let script = Script::of(uri.path().as_str()).or(match language_id.as_str() {
            "lba2impact" => Some(Script::Impact),
            "lba2scene" => Some(Script::Scene),
            _ => None,
        });
        let home = uri::to_path(&uri).and_then(|file| Home::of(&file));
        Self { uri, version, text, script, home, is_ahead: true, is_stale: true, published: None }
    }

    /// The text that spans are counted in.
    pub(crate) fn body(&self) -> &str {
        without_mark(&self.text)
    }

    pub(crate) fn is_at(&self, uri: &Uri) -> bool {
        self.uri == *uri || uri::to_path(uri).is_some_and(|it| uri::to_path(&self.uri) == Some(it))
    }

    pub(crate) fn is_in(&self, root: &Path) -> bool {
        self.home.as_ref().is_some_and(|home| home.root == root)
    }

    pub(crate) fn apply(&mut self, change: TextDocumentContentChangeEvent, encoding: Encoding) {
        match change.range {
            Some(range) => {
                let lines = Lines::new(&self.text, encoding);
                let (start, end) = (lines.byte(range.start), lines.byte(range.end));
                self.text.replace_range(start..end.max(start), &change.text);
            }
            None => self.text = change.text,
        }
    }
}
