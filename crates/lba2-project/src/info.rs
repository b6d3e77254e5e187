//! Which release a game is, and what it holds.

use std::collections::BTreeSet;
use std::path::Path;

use lba2_formats::island::IslandFiles;
use lba2_formats::{ArchiveName, Entries};
use serde::Serialize;

use crate::Error;
use crate::game_folder::GameFolder;

const TELLING: [ArchiveName; 3] = [ArchiveName::RESS, ArchiveName::SCENE, ArchiveName::TEXT];

/// The sizes of [`TELLING`] in each release, from the community engine's documents.
const RELEASES: &[(&str, [u64; 3])] = &[
    ("Electronic Arts, GOG or Steam", [582_473, 543_251, 442_979]),
    ("Activision", [582_445, 542_973, 443_010]),
    ("Activision, Brazil", [582_445, 543_198, 442_911]),
    ("1997 demo", [289_888, 49_017, 231_241]),
];

/// What every retail release has, apart from islands and voices.
const EXPECTED: &[ArchiveName] = {
    use ArchiveName as A;
    &[
        A::ANIM,
        A::ANIM3DS,
        A::BODY,
        A::HOLOMAP,
        A::CREDITS,
        A::BACKGROUNDS,
        A::OBJFIX,
        A::RESS,
        A::SAMPLES,
        A::SCENE,
        A::SCREEN,
        A::SPRIRAW,
        A::SPRITES,
        A::TEXT,
        A::VIDEO,
    ]
};

/// A game at a glance.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// The release, if the sizes of its archives point at exactly one.
    pub release: Option<&'static str>,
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
    let size = |name| Some(archives[names.iter().position(|&held| *held == name)?].size);
    let (release, modified) = identify(TELLING.map(size));
    let islands = IslandFiles::ALL.iter().filter(|island| names.contains(&&island.terrain()));
    let packs =
        names.iter().filter_map(|name| name.as_str().strip_suffix(".vox")?.rsplit('/').next());
    Ok(Info {
        release,
        modified,
        missing: EXPECTED
            .iter()
            .filter(|name| !names.contains(name))
            .map(|n| n.to_string())
            .collect(),
        islands: islands.map(|island| island.name).collect(),
        voices: packs.filter_map(|pack| Some(pack.split_once('_')?.0.into())).collect(),
        archives,
    })
}

/// The one release that agrees with the most of these sizes, and whether any size disagrees.
fn identify(sizes: [Option<u64>; 3]) -> (Option<&'static str>, bool) {
    let agreeing =
        |known: &[u64; 3]| known.iter().zip(sizes).filter(|&(&a, b)| Some(a) == b).count();
    let most = RELEASES.iter().map(|(_, known)| agreeing(known)).max().unwrap_or(0);
    match Vec::from_iter(RELEASES.iter().filter(|(_, known)| agreeing(known) == most))[..] {
        [(name, _)] => (Some(name), most < sizes.iter().flatten().count()),
        _ => (None, false),
    }
}
