//! Taking a game from one set of installed files to another.
//!
//! Everything that needs space is written first. One rename of the journal then decides the
//! change, and from there on any run can finish it.

use std::path::{Path, PathBuf};

use lba2_content::{File, Stream};

use super::Overwrite;
use super::journal::{Fingerprint, Journal, Tracked};
use super::store::Lock;
use crate::Error;

/// The files of the game that a change concerned.
#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub(super) installed: Vec<String>,
    pub(super) restored: Vec<String>,
    pub(super) kept: Vec<PathBuf>,
}

impl Lock<'_> {
    /// Makes the game its originals with `files` laid over them.
    pub(super) fn install(&self, files: &[File], overwrite: Overwrite) -> Result<Outcome, Error> {
        self.finish()?;
        self.change(files, overwrite)
    }

    pub(super) fn uninstall(&self, overwrite: Overwrite) -> Result<Outcome, Error> {
        // An install that cannot be finished can still be undone.
        _ = self.finish();
        self.change(&[], overwrite)
    }

    fn change(&self, files: &[File], overwrite: Overwrite) -> Result<Outcome, Error> {
        let before = self.journal()?;
        let (mut journal, foreign) = self.plan(&before, files)?;
        if let (Some(file), Overwrite::OnlyOurs) = (foreign.first(), overwrite) {
            let cause = "something else has changed this file since it was installed; \
                         --force goes on, and keeps a copy of it";
            return Err(Error::unfit(&self.store.target(&file.path)?, cause));
        }
        if journal.files.is_empty() {
            return Ok(Outcome::default());
        }
        if before.files.is_empty() {
            // With a journal beside them, originals are known to be leftovers and safe to sweep.
            self.record(&before)?;
        }
        for file in &journal.files {
            self.back_up(file, before.find(&file.path).is_some())?;
            if let Some(mut content) = content_of(files, &file.path).filter(|_| !file.is_undone()) {
                self.store.disk.write(&self.store.path(&file.draft_name()), &mut content)?;
            }
        }
        let kept = foreign.iter().map(|file| self.keep(file)).collect::<Result<_, _>>()?;
        let paths = |undone: bool| {
            let files = journal.files.iter().filter(|file| file.is_undone() == undone);
            files.map(|file| file.path.clone()).collect()
        };
        let outcome = Outcome { installed: paths(false), restored: paths(true), kept };

        journal.pending = true;
        self.record(&journal)?;
        self.carry_out(journal).map_err(unfinished)?;
        Ok(outcome)
    }

    /// The journal that describes the change, and its files that something else has changed.
    fn plan(&self, before: &Journal, files: &[File]) -> Result<(Journal, Vec<Tracked>), Error> {
        let (mut journal, mut foreign) = (Journal::default(), Vec::new());
        journal.folders.clone_from(&before.folders);
        let fresh = files.iter().map(|file| &file.path).filter(|path| before.find(path).is_none());
        for path in before.files.iter().map(|file| &file.path).chain(fresh) {
            let earlier = before.find(path);
            let previous = self.store.fingerprint(&self.store.target(path)?)?;
            let original = earlier.map_or(&previous, |file| &file.original).clone();
            let wanted = Fingerprint::of(content_of(files, path), Path::new(path))?;
            let installed = if wanted.is_absent() { original.clone() } else { wanted };
            let file = Tracked { path: path.clone(), original, previous, installed };
            match earlier {
                None if file.is_undone() => continue,
                Some(earlier) if earlier.is_foreign(&file.previous, before.pending) => {
                    foreign.push(file.clone());
                }
                _ => {}
            }
            if let Some((folder, _)) = path.split_once('/')
                && !self.store.target(folder)?.exists()
                && !journal.folders.iter().any(|made| made.eq_ignore_ascii_case(folder))
            {
                journal.folders.push(folder.into());
            }
            journal.files.push(file);
        }
        Ok((journal, foreign))
    }

    /// Makes sure that the original of `file` is safe before the game's copy is touched.
    fn back_up(&self, file: &Tracked, tracked: bool) -> Result<(), Error> {
        let backup = self.store.path(&file.backup_name());
        let in_place = file.previous == file.original;
        if file.original.is_absent()
            || in_place && file.is_undone()
            || tracked && self.store.fingerprint(&backup)? == file.original
        {
            return Ok(());
        }
        if !in_place {
            let remedy = format!("put the game's own {} back, and try again", file.path);
            return Err(Error::unfit(&backup, format!("missing or damaged; {remedy}")));
        }
        self.copy(file, &backup)
    }

    /// Leaves a copy of a foreign file beside it, under a name that its content decides.
    fn keep(&self, file: &Tracked) -> Result<PathBuf, Error> {
        let mark = &file.previous.0.as_deref().unwrap_or_default()[..8];
        let copy = self.store.target(&format!("{}.{mark}.kept", file.path))?;
        self.copy(file, &copy).map(|()| copy)
    }

    fn copy(&self, file: &Tracked, to: &Path) -> Result<(), Error> {
        let (disk, from) = (self.store.disk, self.store.target(&file.path)?);
        let changing = || Error::unfit(&from, "it is being changed just now");
        let draft = self.store.path("copy.new");
        disk.write(&draft, &mut disk.open(&from)?.ok_or_else(changing)?)?;
        if self.store.fingerprint(&draft)? != file.previous {
            return Err(changing());
        }
        disk.rename(&draft, to)
    }

    /// Carries out a pending change. It can be cut short and run again any number of times.
    pub(super) fn finish(&self) -> Result<(), Error> {
        let journal = self.store.journal()?;
        if !journal.pending {
            return Ok(());
        }
        self.carry_out(journal).map_err(unfinished)
    }

    fn carry_out(&self, mut journal: Journal) -> Result<(), Error> {
        for file in std::mem::take(&mut journal.files) {
            if !(self.place(&file)? && file.is_undone()) {
                journal.files.push(file);
            }
        }
        for folder in std::mem::take(&mut journal.folders) {
            if !self.store.disk.remove_folder(&self.store.target(&folder)?)? {
                journal.folders.push(folder);
            }
        }
        journal.pending = false;
        self.record(&journal)
    }

    /// Puts one file in place unless a foreign one is there, and says whether that is done.
    fn place(&self, file: &Tracked) -> Result<bool, Error> {
        let (disk, target) = (self.store.disk, self.store.target(&file.path)?);
        let found = self.store.fingerprint(&target)?;
        if found == file.installed {
            return Ok(true);
        }
        if file.installed.is_absent() {
            let ours = !file.is_foreign(&found, true);
            return if ours { disk.remove(&target).map(|()| true) } else { Ok(false) };
        }
        let name = if file.is_undone() { file.backup_name() } else { file.draft_name() };
        let source = self.store.path(&name);
        let waiting = self.store.fingerprint(&source)?;
        if waiting != file.installed || file.is_foreign(&found, true) {
            // A source that is gone was put in place, and what happened since is not ours to undo.
            return Ok(waiting.is_absent());
        }
        if let Some((folder, _)) = file.path.split_once('/') {
            disk.create_folder(&self.store.target(folder)?)?;
        }
        disk.rename(&source, &target).map(|()| true)
    }
}

fn unfinished(cause: Error) -> Error {
    Error::Unfinished(cause.into())
}

fn content_of(files: &[File], path: &str) -> Option<Box<dyn Stream>> {
    files.iter().find(|file| file.path.eq_ignore_ascii_case(path)).map(File::open)
}
