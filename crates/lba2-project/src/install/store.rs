//! The hidden folder that holds a game's originals, its journal and its lock.

use std::fs::File;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::disk::Disk;
use super::journal::{Fingerprint, Journal};
use crate::Error;

pub(super) const FOLDER: &str = ".lba2kit-backup";
pub(super) const JOURNAL: &str = "journal.json";
const JOURNAL_DRAFT: &str = "journal.new";
const LOCK: &str = "lock";

#[derive(Clone, Copy)]
pub(crate) struct Store<'a> {
    pub(super) disk: &'a dyn Disk,
    /// The folder that holds the game's archives.
    pub(super) game: &'a Path,
}

/// The sole right to change a game. Dropping it clears away what the journal does not need.
pub(super) struct Lock<'a> {
    pub(super) store: Store<'a>,
    file: Option<Handle>,
}

impl<'a> Store<'a> {
    pub(crate) fn new(disk: &'a dyn Disk, game: &'a Path) -> Self {
        Self { disk, game }
    }

    /// Finishes a change that was cut short, or waits for one that is under way.
    pub(crate) fn settle(self) -> Result<(), Error> {
        if self.journal()?.pending {
            return self.lock()?.finish();
        }
        // Leftovers do no harm, so a read-only game or a busy lock is no reason to stop.
        if let Ok(Some(file)) = self.disk.open_lock(&self.path(LOCK))
            && file.try_lock().is_ok()
        {
            drop(self.claim(file));
        }
        Ok(())
    }

    /// Each file that installs changed, with where its original is. An added file has none.
    pub(crate) fn originals(self) -> Result<Vec<(String, Option<PathBuf>)>, Error> {
        let files = self.journal()?.files.into_iter().map(|file| {
            let backup = (!file.original.is_absent()).then(|| self.path(&file.backup_name()));
            (file.path, backup)
        });
        Ok(files.collect())
    }

    /// Waits until no other run is changing the game.
    pub(super) fn lock(self) -> Result<Lock<'a>, Error> {
        let (folder, path) = (self.game.join(FOLDER), self.path(LOCK));
        loop {
            self.disk.create_folder(&folder)?;
            let Some(file) = self.disk.open_lock(&path)? else {
                if folder.is_symlink() || path.is_symlink() {
                    return Err(Error::unfit(&folder, "a link here leads nowhere"));
                }
                continue;
            };
            file.lock().map_err(Error::io("lock", &path))?;
            if let Some(lock) = self.claim(file) {
                return Ok(lock);
            }
        }
    }

    /// The last holder may have removed the file, and a lock on that one keeps nobody out.
    fn claim(self, locked: File) -> Option<Lock<'a>> {
        let file = Handle::from_file(locked).ok()?;
        let current = Handle::from_path(self.path(LOCK)).ok()?;
        (file == current).then(|| Lock { store: self, file: Some(file) })
    }

    pub(super) fn path(self, name: &str) -> PathBuf {
        self.game.join(FOLDER).join(name)
    }

    /// Where a file of the game is, or would be put, whatever the letter case on disk.
    pub(super) fn target(self, path: &str) -> Result<PathBuf, Error> {
        path.split('/').try_fold(self.game.to_owned(), |folder, part| {
            let names = self.disk.list(&folder)?;
            let alike = names.iter().filter(|name| name.eq_ignore_ascii_case(part));
            Ok(folder.join(alike.max_by_key(|name| *name == part).map_or(part, String::as_str)))
        })
    }

    pub(super) fn fingerprint(self, path: &Path) -> Result<Fingerprint, Error> {
        Fingerprint::of(self.disk.open(path)?, path)
    }

    pub(super) fn journal(self) -> Result<Journal, Error> {
        let path = self.path(JOURNAL);
        let journal = self.disk.read(&path)?.map(|bytes| Journal::parse(&path, &bytes));
        Ok(journal.transpose()?.unwrap_or_default())
    }
}

impl Lock<'_> {
    /// Replaces the journal in one step.
    pub(super) fn record(&self, journal: &Journal) -> Result<(), Error> {
        let store = self.store;
        let (draft, path) = (store.path(JOURNAL_DRAFT), store.path(JOURNAL));
        let text =
            serde_json::to_vec_pretty(journal).map_err(|cause| Error::unfit(&path, cause))?;
        store.disk.write(&draft, &mut &text[..])?;
        store.disk.rename(&draft, &path)
    }

    /// Fails if there are originals but no journal, since the game may then be a changed one.
    pub(super) fn journal(&self) -> Result<Journal, Error> {
        let folder = self.store.game.join(FOLDER);
        let names = self.store.disk.list(&folder)?;
        if !names.iter().any(|name| name == JOURNAL)
            && names.iter().any(|name| name.ends_with(".original"))
        {
            let cause = format!("{JOURNAL} is missing; move the originals here back by hand");
            return Err(Error::unfit(&folder, cause));
        }
        self.store.journal()
    }

    fn sweep(&mut self) -> Result<(), Error> {
        let (store, journal) = (self.store, self.journal()?);
        if journal.pending {
            return Ok(());
        }
        let folder = store.game.join(FOLDER);
        let names = store.disk.list(&folder)?;
        let needed = |name: &str| journal.files.iter().any(|file| file.backup_name() == name);
        for name in &names {
            if name.ends_with(".new") || name.ends_with(".original") && !needed(name) {
                store.disk.remove(&store.path(name))?;
            }
        }
        if journal.files.is_empty() {
            if names.iter().any(|name| name == JOURNAL) {
                store.disk.remove(&store.path(JOURNAL))?;
            }
            store.disk.remove(&store.path(LOCK))?;
            // On Windows a removed file can stay in its folder until it is closed.
            self.file.take();
            store.disk.remove_folder(&folder)?;
        }
        Ok(())
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // What stays is swept by the next command that opens the game.
        _ = self.sweep();
    }
}
