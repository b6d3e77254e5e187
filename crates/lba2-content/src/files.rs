//! The only way in which this crate sees files.

mod splice;

use std::collections::BTreeMap;
use std::io;

use bytes::Bytes;

pub(crate) use self::splice::{Extent, Splice};
use crate::{Finding, Key};

pub(crate) const MAX_TEXT_SIZE: usize = 16 << 20;

/// A tree of files. Paths are relative to its root and use `/`.
pub trait Files: Send + Sync {
    /// Every file's path, in a stable order.
    fn list(&self) -> Vec<String>;

    /// The content of one of the listed files.
    fn read(&self, path: &str) -> io::Result<Bytes>;

    /// The same content, for a file that may be too large to hold in memory.
    fn open(&self, path: &str) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(io::Cursor::new(self.read(path)?)))
    }

    /// Something that is sure to be different once the file has changed, if that is cheap to know.
    /// A [`Cache`](crate::Cache) spares compiling only the files that have one.
    fn stamp(&self, _path: &str) -> Option<Key> {
        None
    }
}

/// The most bytes of a source with this path or suffix, if its form has a limit of its own.
pub fn size_limit(path: &str) -> Option<usize> {
    match path.rsplit('.').next()?.to_ascii_lowercase().as_str() {
        // Parsing takes up to a hundred times the text's size.
        "imp" => Some(1 << 20),
        "toml" | "scene" => Some(4 << 20),
        "po" | "json" => Some(MAX_TEXT_SIZE),
        // Three minutes of CD sound. The engine's caches hold some seconds.
        "wav" => Some(32 << 20),
        _ => None,
    }
}

/// An open file.
pub trait Stream: io::Read + io::Seek + Send {}

impl<T: io::Read + io::Seek + Send> Stream for T {}

/// A file to be written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Where it goes, relative to the output and with `/`.
    pub path: String,
    /// What it holds, unless that is video, which only [`File::open`] gives.
    pub content: Bytes,
    streamed: Option<Splice>,
}

impl File {
    /// The file at `path` that holds `content`.
    pub fn new(path: impl Into<String>, content: impl Into<Bytes>) -> Self {
        Self { path: path.into(), content: content.into(), streamed: None }
    }

    pub(crate) fn streamed(path: &str, content: Splice) -> Self {
        Self { streamed: Some(content), ..Self::new(path, Bytes::new()) }
    }

    /// Reads what it holds, of whatever size.
    pub fn open(&self) -> Box<dyn Stream> {
        match self.streamed.clone() {
            Some(content) => Box::new(content),
            None => Box::new(io::Cursor::new(self.content.clone())),
        }
    }

    pub(crate) fn to_bytes(&self) -> io::Result<Bytes> {
        self.streamed.as_ref().map_or_else(|| Ok(self.content.clone()), Splice::to_bytes)
    }

    /// The error of a source that is not text.
    pub(crate) fn error(&self, message: impl ToString) -> Vec<Finding> {
        vec![Finding::error("invalid-source", &self.path, message)]
    }
}

/// Files held in memory.
#[derive(Debug, Clone, Default)]
pub struct MemoryFiles(BTreeMap<String, File>);

impl<P: Into<String>, C: Into<Bytes>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        files.into_iter().map(|(path, content)| File::new(path, content)).collect()
    }
}

impl FromIterator<File> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = File>>(files: I) -> Self {
        Self(files.into_iter().map(|file| (file.path.clone(), file)).collect())
    }
}

impl Files for MemoryFiles {
    fn list(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        self.0.get(path).ok_or(io::ErrorKind::NotFound)?.to_bytes()
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Stream>> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.open())
    }
}
