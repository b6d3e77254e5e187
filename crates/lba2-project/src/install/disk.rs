//! The file operations of an install, so that tests can make any one of them fail.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::{Error, file};

pub(crate) trait Disk {
    /// A file's content, or `None` if there is no such file.
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, Error>;
    /// The same, for a file of any size.
    fn open(&self, path: &Path) -> Result<Option<File>, Error>;
    /// The names in a folder: none if there is no such folder.
    fn list(&self, folder: &Path) -> Result<Vec<String>, Error>;
    /// Opens a file to lock it, creating it if need be. `None` if its folder is gone.
    fn open_lock(&self, path: &Path) -> Result<Option<File>, Error>;
    /// Writes a file through to the medium. A failure may leave part of it.
    fn write(&self, path: &Path, content: &mut dyn Read) -> Result<(), Error>;
    /// Puts a closed file in the place of another, in one step.
    fn rename(&self, from: &Path, to: &Path) -> Result<(), Error>;
    fn remove(&self, path: &Path) -> Result<(), Error>;
    /// Creates a folder, unless it is there.
    fn create_folder(&self, path: &Path) -> Result<(), Error>;
    /// Removes a folder if it is empty, and says whether it is gone.
    fn remove_folder(&self, path: &Path) -> Result<bool, Error>;
}

pub(crate) struct RealDisk;

/// Turns one kind of failure into `None`.
fn unless<T>(kind: ErrorKind, result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == kind => Ok(None),
        result => result.map(Some),
    }
}

impl Disk for RealDisk {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        match file::read(path) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(None),
            content => content.map(Some),
        }
    }

    fn open(&self, path: &Path) -> Result<Option<File>, Error> {
        unless(ErrorKind::NotFound, File::open(path)).map_err(Error::io("read", path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, Error> {
        let attempt = || {
            let entries = unless(ErrorKind::NotFound, fs::read_dir(folder))?.into_iter().flatten();
            entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        };
        let names: io::Result<_> = attempt();
        names.map_err(Error::io("read", folder))
    }

    fn open_lock(&self, path: &Path) -> Result<Option<File>, Error> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        unless(ErrorKind::NotFound, file).map_err(Error::io("lock", path))
    }

    fn write(&self, path: &Path, content: &mut dyn Read) -> Result<(), Error> {
        let mut attempt = || {
            let mut file = File::create(path)?;
            file::pour(content, &mut file)?;
            file.sync_all()
        };
        attempt().map_err(Error::io("write", path))
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), Error> {
        file::replace(from, to).map_err(Error::io("replace", to))?;
        // Keeps renames in order across a power cut, on the systems that can flush a folder.
        _ = to.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<(), Error> {
        fs::remove_file(path).map_err(Error::io("remove", path))
    }

    fn create_folder(&self, path: &Path) -> Result<(), Error> {
        let created = unless(ErrorKind::AlreadyExists, fs::create_dir(path));
        created.map(drop).map_err(Error::io("create", path))
    }

    fn remove_folder(&self, path: &Path) -> Result<bool, Error> {
        match unless(ErrorKind::NotFound, fs::remove_dir(path)) {
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(false),
            removed => removed.map(|_| true).map_err(Error::io("remove", path)),
        }
    }
}
