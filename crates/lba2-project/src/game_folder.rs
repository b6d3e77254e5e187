//! Finding a game's archives in a folder or a disc image, in any letter case and any release's layout.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use lba2_content::{Files, Game, Manifest};
use lba2_formats::ArchiveName;
use walkdir::DirEntry;

use crate::Error;
use crate::disc::{self, Listing};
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

/// Opens the game in the folder or disc image at `path`. Its archives are read when first needed.
pub fn open_game(path: &Path) -> Result<Game, Error> {
    Ok(GameFolder::open(path)?.game)
}

impl GameFolder {
    /// The game as it now is.
    pub(crate) fn open(root: &Path) -> Result<Self, Error> {
        Self::view(root, false)
    }

    /// The game as it was before anything was installed in it.
    pub(crate) fn originals(root: &Path) -> Result<Self, Error> {
        Self::view(root, true)
    }

    fn view(root: &Path, originals: bool) -> Result<Self, Error> {
        if root.is_file() {
            let cause =
                "this is neither a folder nor a disc image; give the one that holds the game";
            let disc = disc::list(root)?.ok_or_else(|| Error::unfit(root, cause))?;
            let mut folder = Folder::empty(root);
            folder.mount(game_on(root, disc)?);
            return Self::of(folder);
        }
        let prefix = data_folder(root)?;
        let data = root.join(&prefix);
        let store = Store::new(&RealDisk, &data);
        store.settle()?;
        let mut folder = scan(root)?;
        if originals {
            for (path, original) in store.originals()? {
                folder.substitute(&format!("{prefix}{path}"), original);
            }
        }
        mount_image(&mut folder, &prefix)?;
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
        let cause = "this is a file, which cannot be changed in place; give the game's folder";
        return Err(Error::unfit(root, cause));
    }
    if root.join(Manifest::FILE).exists() {
        return Err(Error::unfit(root, "this is a project, and a game is needed here"));
    }
    let mut nearby =
        Folder::scan(root, |entry| !entry.file_type().is_dir() || leads_to_archives(root, entry))?;
    if prefix_among(root, nearby.paths()).is_err() {
        mount_image(&mut nearby, "")?;
    }
    prefix_among(root, nearby.paths())
}

fn prefix_among(root: &Path, paths: &[String]) -> Result<String, Error> {
    let first = find_archives(root, paths)?.pop_first();
    Ok(first
        .map_or_else(String::new, |(name, path)| path[..path.len() - name.as_str().len()].into()))
}

/// The part of a disc that is the game's data folder. Installers and the like are left out.
fn game_on(image: &Path, disc: Listing) -> Result<Listing, Error> {
    let prefix = prefix_among(image, &Vec::from_iter(disc.iter().map(|(path, _)| path.clone())))?;
    let within = |(path, extent): (String, _)| Some((path.strip_prefix(&prefix)?.into(), extent));
    Ok(disc.into_iter().filter_map(within).collect())
}

/// Shows the game in the first image that holds one, beside the loose archives under `prefix`.
fn mount_image(folder: &mut Folder, prefix: &str) -> Result<(), Error> {
    let near = |path: &&String| disc::may_be_image(path.strip_prefix(prefix).unwrap_or(path));
    for image in Vec::from_iter(folder.paths().iter().filter(near).map(|path| folder.locate(path)))
    {
        if let Some(Ok(game)) = disc::list(&image)?.map(|disc| game_on(&image, disc)) {
            folder.mount(
                game.into_iter().map(|(path, at)| (format!("{prefix}{path}"), at)).collect(),
            );
            break;
        }
    }
    Ok(())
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
