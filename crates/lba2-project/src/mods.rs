//! Mod files on disk.

mod prune;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lba2_content::mods::Mod;
use lba2_content::{Finding, Game};

pub use self::prune::{PruneOptions, prune};
use crate::build::write_game;
use crate::cache::DiskCache;
use crate::game_folder::GameFolder;
use crate::project::{Project, refuse_errors};
use crate::{Error, file, refuse_input};

/// A mod that has been written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The records that it touches, each in words such as `impact 3`.
    pub changes: Vec<String>,
    /// The size of its file, in bytes.
    pub size: usize,
    /// Warnings.
    pub findings: Vec<Finding>,
}

/// A game with mods laid over it.
pub(crate) struct Stacked {
    pub(crate) game: Game,
    changes: Vec<String>,
    pub(crate) findings: Vec<Finding>,
}

/// Reads a mod file.
pub fn read(path: &Path) -> Result<Mod, Error> {
    if path.is_dir() {
        return Err(Error::unfit(path, "this is a folder; give a file made by `lba2kit mod pack`"));
    }
    Mod::from_bytes(&file::read(path)?).map_err(|cause| Error::unfit(path, cause))
}

/// Checks the project at `root` as a build does, and writes its changes as a mod at `output`.
pub fn pack(root: &Path, output: &Path) -> Result<Packed, Error> {
    let (Project { base, content, .. }, findings) = Project::checked(root, None)?;
    if base.is_none() {
        let cause = "it has no base, so it is a whole game; `build` it, or `unpack` a game to mod";
        return Err(Error::unfit(root, cause));
    }
    refuse_input(root, output)?;
    let bytes = Mod::of(&content)?.to_bytes().map_err(|cause| Error::unfit(root, cause))?;
    file::write(output, &bytes)?;
    Ok(Packed { changes: content.changes().collect(), size: bytes.len(), findings })
}

/// Lays the mod files `mods` over `base`, in memory, and checks the result as a build does.
pub(crate) fn stack(base: &Game, mods: &[PathBuf]) -> Result<Stacked, Error> {
    let labelled = |path: &PathBuf| Ok((path.display().to_string(), read(path)?));
    let mods = mods.iter().map(labelled).collect::<Result<Vec<_>, Error>>()?;
    // The base is checked too, and the cache spares doing the same work twice.
    let base = base.clone().with_cache(Arc::new(DiskCache::default().learning()));
    let content = lba2_content::mods::stack(&base, &mods).map_err(Error::Findings)?;
    let findings = content.check_build();
    refuse_errors(&findings)?;
    Ok(Stacked { game: content.game().clone(), changes: content.changes().collect(), findings })
}

/// Writes the game at `game`, with the mod files `mods`, as a complete game folder at `output`.
pub fn apply(game: &Path, mods: &[PathBuf], output: &Path) -> Result<crate::Built, Error> {
    let base = GameFolder::open(game)?;
    let Stacked { game, changes, findings } = stack(&base.game, mods)?;
    let archives = write_game(&game, Some(&base), output, &DiskCache::default())?;
    Ok(crate::Built { changes, archives, findings })
}
