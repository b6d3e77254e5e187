//! Which release a game is, and what it holds.

use std::collections::BTreeSet;
use std::path::Path;

use lba2_content::Release;
use lba2_formats::island::IslandFiles;
use lba2_formats::{ArchiveName, Entries};
use serde::Serialize;

use crate::Error;
use crate::game_folder::GameFolder;

/// A game at a glance.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// The release, if the sizes of its archives point at exactly one.
    pub release: Option<Release>,
    /// Whether some of those sizes are not that release's, as after a mod.
    pub modified: bool,
    /// The archives that are present.
    pub archives: Vec<ArchiveInfo>,
    /// The archives that a retail game has and this one lacks, apart from islands and voices.
    pub missing: Vec<String>,
    /// The islands, by name.
    pub islands: Vec<&'static str>,
    /// The languages that have voices, by their two letters.
    pub voices: BTreeSet<String>,
}

/// One archive of a game.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ArchiveInfo {
    /// Its path in the game.
    pub file: String,
    /// Its size in bytes.
    pub size: u64,
    /// How many slots it has: 0 if it cannot be read.
    pub slots: usize,
    /// Whether it is inside a disc image.
    pub on_disc: bool,
}

/// Describes the game in the folder or disc image at `path`.
pub fn info(path: &Path) -> Result<Info, Error> {
    let GameFolder { folder, game } = GameFolder::open(path)?;
    let names: Vec<_> = game.archive_names().collect();
    let archive = |&name: &&ArchiveName| {
        let file = game.path(name);
        let size = folder.size(&file).map_err(Error::io("read", &folder.locate(&file)))?;
        Ok(ArchiveInfo {
            size,
            slots: game.slot_count(name),
            on_disc: folder.is_on_disc(&file),
            file,
        })
    };
    let archives = names.iter().map(archive).collect::<Result<Vec<_>, Error>>()?;
    let (release, modified) = Release::of(&game).unzip();
    let islands = IslandFiles::ALL.iter().filter(|island| names.contains(&&island.terrain()));
    let packs =
        names.iter().filter_map(|name| name.as_str().strip_suffix(".vox")?.rsplit('/').next());
    Ok(Info {
        release,
        modified: modified.unwrap_or(false),
        missing: ArchiveName::STANDARD
            .iter()
            .filter(|name| !names.contains(name))
            .map(|n| n.to_string())
            .collect(),
        islands: islands.map(|island| island.name).collect(),
        voices: packs.filter_map(|pack| Some(pack.split_once('_')?.0.into())).collect(),
        archives,
    })
}
