//! A folder on disk, seen as [`Files`].

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use lba2_content::Files;
use walkdir::{DirEntry, WalkDir};

use crate::{Error, file};

/// An unpacked retail game has about 30,000 files.
const MAX_FILES: usize = 500_000;

pub(crate) struct Folder {
    root: PathBuf,
    paths: Vec<String>,
    /// Files whose content is read from elsewhere.
    stand_ins: BTreeMap<String, PathBuf>,
}

impl Folder {
    /// Lists the files under `root`, leaving out hidden ones and what `wanted` turns down.
    pub(crate) fn scan(root: &Path, wanted: impl Fn(&DirEntry) -> bool) -> Result<Self, Error> {
        let hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(root).follow_links(true).min_depth(1).sort_by_file_name();
        let mut paths = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| !hidden(entry) && wanted(entry)) {
            let entry = match entry {
                Ok(entry) => entry,
                // A link to nowhere, such as an editor's lock, or back to a parent holds nothing.
                Err(error)
                    if error.path().is_some_and(|path| path != root && path.is_symlink()) =>
                {
                    continue;
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    return Err(Error::io("read", &path)(cause));
                }
            };
            if entry.file_type().is_file() {
                paths.push(relative(root, entry.path())?);
            }
            if paths.len() > MAX_FILES {
                return Err(Error::unfit(root, format!("has more than {MAX_FILES} files")));
            }
        }
        Ok(Self { root: root.into(), paths, stand_ins: BTreeMap::new() })
    }

    /// Shows the file `content` at `path`, in any letter case, or with `None` hides what is there.
    pub(crate) fn substitute(&mut self, path: &str, content: Option<PathBuf>) {
        let listed = self.paths.iter().position(|listed| listed.eq_ignore_ascii_case(path));
        let path = listed.map_or_else(|| path.into(), |index| self.paths.remove(index));
        if let Some(content) = content {
            self.paths.insert(listed.unwrap_or(self.paths.len()), path.clone());
            self.stand_ins.insert(path, content);
        }
    }

    /// Where the content of a listed file is.
    pub(crate) fn locate(&self, path: &str) -> PathBuf {
        self.stand_ins.get(path).cloned().unwrap_or_else(|| self.root.join(path))
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }
}

fn relative(root: &Path, path: &Path) -> Result<String, Error> {
    let parts = path.iter().skip(root.iter().count()).map(|part| part.to_str());
    let parts: Option<Vec<_>> = parts.collect();
    Ok(parts.ok_or_else(|| Error::unfit(path, "the name is not Unicode; rename it"))?.join("/"))
}

impl Files for Folder {
    fn list(&self) -> Vec<String> {
        self.paths.clone()
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        file::read(&self.locate(path)).map(Bytes::from).map_err(|error| match error {
            Error::Io { cause, .. } => cause,
            Error::Unfit { cause, .. } => io::Error::other(cause),
            other => io::Error::other(other),
        })
    }
}
