//! Finding a game's archives in a folder, in any letter case and any release's layout.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use lba2_content::{Files, Game, Manifest};
use lba2_formats::ArchiveName;
use walkdir::DirEntry;

use crate::Error;
use crate::folder::Folder;
use crate::install::{RealDisk, Store};
use crate::workers::on_all_cores;

/// Where releases keep their archives: an install's root, the Steam and GOG "Classic" editions,
/// the Electronic Arts and Activision discs, and the original edition inside "Classic".
const DATA_FOLDERS: &[&str] =
    &["", "common/", "commonclassic/", "lba2/", "twinsen/", "speedrun/windows/"];

/// Only the first Little Big Adventure has this archive.
const FIRST_GAME_MARK: &str = "file3d.hqr";

/// A game and all the other files of its folder.
pub(crate) struct GameFolder {
    pub(crate) folder: Arc<Folder>,
    pub(crate) game: Game,
}

/// Opens the game in the folder at `path`. Its archives are read when they are first needed.
pub fn open_game(path: &Path) -> Result<Game, Error> {
    Ok(GameFolder::open(path)?.game)
}

impl GameFolder {
    /// The game as it now is.
    pub(crate) fn open(root: &Path) -> Result<Self, Error> {
        Store::new(&RealDisk, &root.join(data_folder(root)?)).settle()?;
        Self::of(scan(root)?)
    }

    /// The game as it was before anything was installed in it.
    pub(crate) fn originals(root: &Path) -> Result<Self, Error> {
        let prefix = data_folder(root)?;
        let data = root.join(&prefix);
        let store = Store::new(&RealDisk, &data);
        store.settle()?;
        let mut folder = scan(root)?;
        for (path, original) in store.originals()? {
            folder.substitute(&format!("{prefix}{path}"), original);
        }
        Self::of(folder)
    }

    fn of(folder: Folder) -> Result<Self, Error> {
        let archives = find_archives(folder.root(), &folder.list())?;
        let folder = Arc::new(folder);
        Ok(Self { game: on_all_cores(Game::new(folder.clone(), archives)), folder })
    }
}

/// Where under `root` the archives are: nothing, or a path that ends in `/`.
///
/// It looks only where archives can be, so a wrong path, such as a home folder, is not walked.
pub(crate) fn data_folder(root: &Path) -> Result<String, Error> {
    if !fs::metadata(root).map_err(Error::io("read", root))?.is_dir() {
        return Err(Error::unfit(root, "this is a file; give the folder that holds the game"));
    }
    if root.join(Manifest::FILE).exists() {
        return Err(Error::unfit(root, "this is a project, and a game is needed here"));
    }
    let nearby =
        Folder::scan(root, |entry| !entry.file_type().is_dir() || leads_to_archives(root, entry))?;
    let first = find_archives(root, &nearby.list())?.pop_first();
    Ok(first
        .map_or_else(String::new, |(name, path)| path[..path.len() - name.as_str().len()].into()))
}

fn scan(root: &Path) -> Result<Folder, Error> {
    Folder::scan(root, |entry| leads_to_archives(root, entry) || !is_foreign(entry))
}

fn leads_to_archives(root: &Path, entry: &DirEntry) -> bool {
    let parts = entry.path().iter().skip(root.iter().count());
    let path: String = parts.map(|part| part.to_string_lossy().to_lowercase() + "/").collect();
    DATA_FOLDERS.iter().any(|data| {
        data.starts_with(&path) || matches!(path.strip_prefix(data), Some("vox/" | "video/"))
    })
}

/// Whether a folder inside a game is a project or another game, such as an earlier build.
fn is_foreign(entry: &DirEntry) -> bool {
    let marks = [Manifest::FILE, "ress.hqr", "RESS.HQR", "Common/RESS.HQR"];
    entry.file_type().is_dir() && marks.iter().any(|mark| entry.path().join(mark).exists())
}

fn find_archives(root: &Path, paths: &[String]) -> Result<BTreeMap<ArchiveName, String>, Error> {
    let within = |data: &str| -> Vec<(ArchiveName, &String)> {
        let name = |path: &str| ArchiveName::parse(path.to_ascii_lowercase().strip_prefix(data)?);
        paths.iter().filter_map(|path| Some((name(path)?, path))).collect()
    };
    let candidates: Vec<_> = DATA_FOLDERS.iter().map(|data| within(data)).collect();
    let main =
        candidates.iter().find(|found| found.iter().any(|(name, _)| *name == ArchiveName::RESS));
    let Some(found) = main.or(candidates.iter().find(|found| !found.is_empty())) else {
        let cause = "no game here: found no archive such as RESS.HQR, and no lba2kit.toml";
        return Err(Error::unfit(root, cause));
    };
    let mut archives = BTreeMap::new();
    for (name, path) in found {
        if name.as_str() == FIRST_GAME_MARK {
            return Err(Error::unfit(root, format!("{path} belongs to the first game, not LBA2")));
        }
        if let Some(other) = archives.insert(name.clone(), (*path).clone()) {
            let cause = format!("{other} and {path} differ only in letter case; remove one");
            return Err(Error::unfit(root, cause));
        }
    }
    Ok(archives)
}
