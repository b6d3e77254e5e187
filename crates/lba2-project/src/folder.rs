//! A folder on disk and any disc image in it, seen as [`Files`].

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use bytes::Bytes;
use lba2_content::{Files, Key, Stream};
use walkdir::{DirEntry, WalkDir};

use crate::disc::{Extent, Listing};
use crate::stamp::Stamp;
use crate::{Error, file};

/// An unpacked retail game has about 30,000 files.
const MAX_FILES: usize = 500_000;

pub(crate) struct Folder {
    root: PathBuf,
    paths: Vec<String>,
    broken_links: Vec<String>,
    /// Files whose content is read from elsewhere.
    stand_ins: BTreeMap<String, PathBuf>,
    /// Files that are only in a disc image.
    mounted: BTreeMap<String, Extent>,
}

impl Folder {
    /// Lists the files under `root`, leaving out hidden ones and what `wanted` turns down.
    pub(crate) fn scan(root: &Path, wanted: impl Fn(&DirEntry) -> bool) -> Result<Self, Error> {
        let hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(root).follow_links(true).min_depth(1);
        let (mut paths, mut broken_links) = (Vec::new(), Vec::new());
        for entry in walk.into_iter().filter_entry(|entry| !hidden(entry) && wanted(entry)) {
            let entry = match entry {
                Ok(entry) => entry,
                // A link to nowhere, such as an editor's lock, or back to a parent holds nothing.
                Err(ref error)
                    if let Some(link) =
                        error.path().filter(|&it| it != root && it.is_symlink()) =>
                {
                    broken_links.extend(relative(root, link).ok().filter(|_| !link.exists()));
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
        paths.sort_unstable();
        Ok(Self { paths, broken_links, ..Self::empty(root) })
    }

    pub(crate) fn empty(root: &Path) -> Self {
        let (paths, broken_links, stand_ins, mounted) = Default::default();
        Self { root: root.into(), paths, broken_links, stand_ins, mounted }
    }

    /// Lists the links to nowhere too, so that one which is needed is an error and not a gap.
    pub(crate) fn with_broken_links(mut self) -> Self {
        self.paths.append(&mut self.broken_links);
        self.paths.sort_unstable();
        self
    }

    /// Adds the files of a disc. As in the engine, a loose file of the same name comes first.
    pub(crate) fn mount(&mut self, files: Listing) {
        let mut taken: BTreeSet<_> = self.paths.iter().map(|path| path.to_lowercase()).collect();
        for (path, extent) in
            files.into_iter().filter(|(path, _)| taken.insert(path.to_lowercase()))
        {
            self.paths.push(path.clone());
            self.mounted.insert(path, extent);
        }
    }

    pub(crate) fn paths(&self) -> &[String] {
        &self.paths
    }

    pub(crate) fn is_on_disc(&self, path: &str) -> bool {
        self.mounted.contains_key(path)
    }

    pub(crate) fn size(&self, path: &str) -> io::Result<u64> {
        let on_disk = || Ok(fs::metadata(self.locate(path))?.len());
        self.mounted.get(path).map_or_else(on_disk, |extent| Ok(extent.size()))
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

    /// The file on disk that holds the content of a listed one.
    pub(crate) fn locate(&self, path: &str) -> PathBuf {
        let image = self.mounted.get(path).map(|extent| extent.image().to_owned());
        image.or_else(|| self.stand_ins.get(path).cloned()).unwrap_or_else(|| self.root.join(path))
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }
}

fn relative(root: &Path, path: &Path) -> Result<String, Error> {
    let inner = path.strip_prefix(root).unwrap_or(path).to_str();
    let inner = inner.ok_or_else(|| Error::unfit(path, "the name is not Unicode; rename it"))?;
    Ok(inner.replace(MAIN_SEPARATOR, "/"))
}

impl Files for Folder {
    fn list(&self) -> Vec<String> {
        self.paths.clone()
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        if let Some(extent) = self.mounted.get(path) {
            if extent.size() > file::MAX_BINARY_SIZE {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            let mut content = Vec::with_capacity(extent.size() as usize);
            extent.open()?.read_to_end(&mut content)?;
            return Ok(content.into());
        }
        let limit = lba2_content::size_limit(path).map_or(file::MAX_BINARY_SIZE, |it| it as u64);
        file::read_up_to(&self.locate(path), limit).map(Bytes::from).map_err(|error| match error {
            Error::Io { cause, .. } => cause,
            Error::Unfit { cause, .. } => io::Error::other(cause),
            other => io::Error::other(other),
        })
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Stream>> {
        Ok(match self.mounted.get(path) {
            Some(extent) => Box::new(extent.open()?),
            None => Box::new(fs::File::open(self.locate(path))?),
        })
    }

    fn stamp(&self, path: &str) -> Option<Key> {
        Stamp::of(&self.locate(path)).filter(Stamp::is_settled).map(Key::of)
    }
}
