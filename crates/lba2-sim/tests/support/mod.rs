//! The games and cases under `vectors/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use lba2_formats::{ArchiveName, Entries, EntryError, EntryId};
use lba2_hqr::Archive;

pub(crate) fn vector(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../vectors").join(path)
}

/// The archives of one folder.
pub(crate) struct Game(pub(crate) BTreeMap<ArchiveName, Archive>);

impl Game {
    pub(crate) fn open(folder: &Path) -> Self {
        let archive = |path: PathBuf| {
            let name = ArchiveName::parse(path.file_name()?.to_str()?)?;
            Some((name, Archive::parse(fs::read(path).unwrap().into()).unwrap()))
        };
        Self(
            fs::read_dir(folder)
                .unwrap()
                .filter_map(|entry| archive(entry.unwrap().path()))
                .collect(),
        )
    }
}

impl Entries for Game {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.0.get(archive).map_or(0, Archive::len)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        let stored =
            self.0.get(&entry.archive).and_then(|archive| archive.parts(entry.slot).first());
        Ok(stored.map(|stored| stored.content().unwrap()).filter(|content| !content.is_empty()))
    }
}
