//! The changes that make up a rename, and the project's files as they would leave them.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use lba2_lang::Span;

use super::RenameError;
use crate::{Files, Stream};

/// What a rename changes. The texts are edited first, and then the files are moved.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Renaming {
    /// The texts to edit.
    pub rewrites: Vec<Rewrite>,
    /// The files to move, from and to.
    pub moves: Vec<(String, String)>,
}

/// The edits to one text file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewrite {
    /// The file, before any move.
    pub path: String,
    /// What it holds now, without a byte order mark. `None` if it has to be made.
    pub text: Option<String>,
    /// Each part of that text with its replacement, in order.
    pub edits: Vec<(Span, String)>,
    has_mark: bool,
}

impl Rewrite {
    /// The whole file after the edits.
    fn edited(&self) -> String {
        let (text, mut done) = (self.text.as_deref().unwrap_or_default(), 0);
        let mut out = String::from(if self.has_mark { "\u{feff}" } else { "" });
        for (span, new) in &self.edits {
            out.extend([&text[done..span.start], new]);
            done = span.end;
        }
        out + &text[done..]
    }

    pub(super) fn replace(&mut self, span: Span, new: String) {
        if let Err(at) = self.edits.binary_search_by_key(&span.start, |(other, _)| other.start) {
            self.edits.insert(at, (span, new));
        }
    }

    pub(super) fn replace_all(&mut self, new: &str) {
        self.edits = vec![(0..self.text.as_ref().map_or(0, String::len), new.into())];
    }
}

impl Renaming {
    /// What each path that it touches holds afterwards. `None` is no file.
    pub fn outcome(&self, files: &dyn Files) -> io::Result<BTreeMap<String, Option<Bytes>>> {
        let content = |path: String| {
            let is_gone = self.moved(&path) != path;
            let content = (!is_gone).then(|| self.read(files, &path)).transpose()?;
            Ok((path, content))
        };
        self.paths().into_iter().map(content).collect()
    }

    pub(super) fn paths(&self) -> Vec<String> {
        let moved = self.moves.iter().flat_map(|(from, to)| [from, to]);
        self.rewrites.iter().map(|rewrite| &rewrite.path).chain(moved).cloned().collect()
    }

    pub(super) fn moved<'a>(&'a self, path: &'a str) -> &'a str {
        self.moves.iter().find(|(from, _)| from == path).map_or(path, |(_, to)| to)
    }

    pub(super) fn origin<'a>(&'a self, path: &'a str) -> &'a str {
        self.moves.iter().find(|(_, to)| to == path).map_or(path, |(from, _)| from)
    }

    fn rewrite_of(&self, path: &str) -> Option<&Rewrite> {
        self.rewrites.iter().find(|rewrite| rewrite.path == path)
    }

    /// The edits to the file at `path`, which start as none.
    pub(super) fn rewrite(
        &mut self,
        files: &dyn Files,
        path: &str,
    ) -> Result<&mut Rewrite, RenameError> {
        if let Some(at) = self.rewrites.iter().position(|rewrite| rewrite.path == path) {
            return Ok(&mut self.rewrites[at]);
        }
        let bytes = files.read(path).ok();
        let text = bytes.as_deref().map(lba2_lang::decode).transpose();
        let text = text.map_err(|_| RenameError::Broken(path.into()))?.map(String::from);
        let has_mark = text.as_ref().map(String::len) != bytes.map(|bytes| bytes.len());
        Ok(self.rewrites.push_mut(Rewrite { path: path.into(), text, edits: Vec::new(), has_mark }))
    }

    /// Where a span of an edited text was at first, unless it is one of the edits.
    pub(super) fn span_before(&self, path: &str, span: Span) -> Option<Span> {
        let mut start = span.start;
        for (old, new) in self.rewrite_of(path).into_iter().flat_map(|rewrite| &rewrite.edits) {
            if start < old.start {
                break;
            }
            start = old.end + start.checked_sub(old.start + new.len())?;
        }
        Some(start..start + span.len())
    }

    fn read(&self, files: &dyn Files, path: &str) -> io::Result<Bytes> {
        let path = self.origin(path);
        self.rewrite_of(path).map_or_else(|| files.read(path), |it| Ok(it.edited().into()))
    }
}

pub(super) struct Renamed {
    pub(super) files: Arc<dyn Files>,
    pub(super) renaming: Renaming,
}

impl Files for Renamed {
    fn list(&self) -> Vec<String> {
        let new = self.renaming.rewrites.iter().filter(|it| it.text.is_none()).map(|it| &it.path);
        self.files.list().iter().chain(new).map(|it| self.renaming.moved(it).into()).collect()
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        self.renaming.read(&*self.files, path)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Stream>> {
        let origin = self.renaming.origin(path);
        match self.renaming.rewrite_of(origin) {
            Some(rewrite) => Ok(Box::new(io::Cursor::new(rewrite.edited()))),
            None => self.files.open(origin),
        }
    }
}
