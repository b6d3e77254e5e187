//! Changing a game in place, and putting it back.
//!
//! The first install keeps the originals of the files that it changes, and later ones start from
//! those. A run that is cut short has either changed nothing, or is finished by whatever opens
//! the game next. Runs on one game wait for each other.

mod change;
mod disk;
mod journal;
mod store;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use lba2_content::{File, Files, Finding, Game};
use lba2_formats::ArchiveName;

pub(crate) use self::disk::RealDisk;
use self::journal::Fingerprint;
pub(crate) use self::store::Store;
use crate::Error;
use crate::game_folder::{GameFolder, data_folder};
use crate::project::Project;

/// What may be overwritten.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overwrite {
    /// The game's originals, which are kept, and what was installed over them.
    #[default]
    OnlyOurs,
    /// Also a file that something else has changed since, of which a copy is kept. A project with
    /// no base may replace whole archives.
    Anything,
}

/// What an install or an uninstall did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The game's folder.
    pub game: PathBuf,
    /// The archives that now differ from the originals.
    pub archives: Vec<String>,
    /// The archives that were put back, or removed because an install had added them.
    pub restored: Vec<String>,
    /// The copies of files that something else had changed.
    pub kept: Vec<PathBuf>,
    /// Whether an earlier install was there, and is now gone.
    pub replaced: bool,
    /// Warnings.
    pub findings: Vec<Finding>,
}

/// Installs the project at `root` in `game`, or else in its base, in place of any earlier install.
///
/// A game that is not the base must have the base's version of each archive that changes.
pub fn project(root: &Path, game: Option<&Path>, overwrite: Overwrite) -> Result<Report, Error> {
    let game = game.map_or_else(|| Project::base_of(root), |game| Ok(game.into()))?;
    let mut learnt = None;
    let report = install(&game, overwrite, |target| {
        let (Project { base, content, cache }, findings) = Project::checked(root, Some(&game))?;
        learnt = Some(cache);
        let files = changed_archives(content.game())?;
        for (name, file) in &files {
            let wanted = Fingerprint::of(Some(file.open()), Path::new(&file.path))?;
            let Some(found) = target.archive(name)? else {
                if base.as_ref().is_some_and(|base| base.holds(name)) {
                    return Err(Error::unfit(&game, format!("it lacks {name}, which changes")));
                }
                continue;
            };
            let cause = match &base {
                None if overwrite == Overwrite::Anything || found == wanted => continue,
                None => {
                    "the project has no base, so it would replace this whole archive; \
                         `build` it into a folder of its own, or insist with --force"
                }
                Some(base) if base.archive(name)?.as_ref() == Some(&found) => continue,
                Some(_) => {
                    "this differs from the archive of the project's base; `mod pack` the \
                            project and install that, which needs only the changed records to agree"
                }
            };
            return Err(Error::unfit(&game.join(target.game.path(name)), cause));
        }
        Ok((files, findings))
    })?;
    learnt.inspect(|cache| cache.save());
    Ok(report)
}

/// Stacks the mod files `mods` and installs them in `game`, in place of any earlier install.
pub fn mods(mods: &[PathBuf], game: &Path, overwrite: Overwrite) -> Result<Report, Error> {
    install(game, overwrite, |target| {
        let stacked = crate::mods::stack(&target.game, mods)?;
        Ok((changed_archives(&stacked.game)?, stacked.findings))
    })
}

/// Gives `game` its original files back, and removes the backups.
pub fn uninstall(game: &Path, overwrite: Overwrite) -> Result<Report, Error> {
    let data = game.join(data_folder(game)?);
    let outcome = Store::new(&RealDisk, &data).lock()?.uninstall(overwrite)?;
    Ok(Report::new(game, outcome, Vec::new()))
}

/// The folder in which [`project`] installs when it is given none: that of the project's base.
pub fn destination(root: &Path) -> Result<PathBuf, Error> {
    let game = Project::base_of(root)?;
    data_folder(&game)?;
    dunce::canonicalize(&game).map_err(Error::io("read", &game))
}

/// Whether the game at `game` has backups from an install.
pub fn is_installed_in(game: &Path) -> bool {
    data_folder(game)
        .is_ok_and(|data| game.join(data).join(store::FOLDER).join(store::JOURNAL).exists())
}

type Archives = Vec<(ArchiveName, File)>;

/// Installs the archives that `make` derives from the game's originals, all under one lock.
fn install(
    game: &Path,
    overwrite: Overwrite,
    make: impl FnOnce(&GameFolder) -> Result<(Archives, Vec<Finding>), Error>,
) -> Result<Report, Error> {
    let prefix = data_folder(game)?;
    let data = game.join(&prefix);
    let replaced = is_installed_in(game);
    let lock = Store::new(&RealDisk, &data).lock()?;
    lock.finish()?;
    let target = GameFolder::originals(game)?;
    let (archives, findings) = make(&target)?;
    let in_data_folder = |(name, mut file): (ArchiveName, File)| {
        let path = target.game.path(&name);
        file.path = path.strip_prefix(&prefix).unwrap_or(&path).into();
        file
    };
    let files: Vec<_> = archives.into_iter().map(in_data_folder).collect();
    Ok(Report { replaced, ..Report::new(game, lock.install(&files, overwrite)?, findings) })
}

fn changed_archives(game: &Game) -> Result<Archives, Error> {
    let named = |file: File| {
        Some((game.archive_names().find(|name| game.path(name) == file.path)?.clone(), file))
    };
    Ok(game.changed_files()?.into_iter().filter_map(named).collect())
}

impl GameFolder {
    fn holds(&self, name: &ArchiveName) -> bool {
        self.game.archive_names().any(|held| held == name)
    }

    fn archive(&self, name: &ArchiveName) -> Result<Option<Fingerprint>, Error> {
        let path = self.game.path(name);
        let content = self.holds(name).then(|| self.folder.open(&path)).transpose();
        let place = self.folder.locate(&path);
        let content = content.map_err(Error::io("read", &place))?;
        content.map(|content| Fingerprint::of(Some(content), &place)).transpose()
    }
}

impl Report {
    fn new(game: &Path, outcome: change::Outcome, findings: Vec<Finding>) -> Self {
        let change::Outcome { installed, restored, kept } = outcome;
        Self { game: game.into(), archives: installed, restored, kept, replaced: false, findings }
    }
}
