//! The files and games of `vectors/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use lba2_content::{Content, File, Game, Manifest, MemoryFiles};
use lba2_formats::{ArchiveName, EntryId};
use lba2_hqr::Archive;
use walkdir::WalkDir;

/// The files under a folder of `vectors/` whose names end with `ending`, in any letter case.
pub fn vectors(folder: &str, ending: &str) -> Vec<File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../vectors").join(folder);
    let found = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let read = |path: &Path| {
        let name = path.strip_prefix(&root).ok()?.to_str()?.replace('\\', "/");
        let is_wanted = path.is_file() && name.to_lowercase().ends_with(ending);
        is_wanted.then(|| File::new(name, fs::read(path).unwrap()))
    };
    found.filter_map(|entry| read(entry.path())).collect()
}

/// The game that the archives among `files` make.
pub fn game(files: Vec<File>) -> Game {
    let name = |file: &File| Some((ArchiveName::parse(&file.path)?, file.path.clone()));
    let names = Vec::from_iter(files.iter().filter_map(name));
    Game::new(Arc::new(MemoryFiles::from_iter(files)), names)
}

/// The project that `files` make over `base`.
pub fn project(base: &Game, files: impl IntoIterator<Item = File>) -> Content {
    Content::compile(Arc::new(MemoryFiles::from_iter(files)), Manifest::default(), base.clone())
}

/// The content of each entry of the game in a folder of `vectors/`.
pub fn entries(folder: &str) -> BTreeMap<EntryId, Bytes> {
    let mut entries = BTreeMap::new();
    for file in vectors(folder, "") {
        let Some(name) = ArchiveName::parse(&file.path) else { continue };
        let archive = Archive::parse(file.content).unwrap();
        let content = |slot| archive.parts(slot).first()?.content().ok();
        let filled = (0..archive.len()).filter_map(|slot| Some((slot, content(slot)?)));
        entries.extend(filled.map(|(slot, content)| (name.clone().entry(slot), content)));
    }
    entries
}
