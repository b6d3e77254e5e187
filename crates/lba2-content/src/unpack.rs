//! From a game to source files.

use std::collections::BTreeMap;

use bytes::Bytes;
use lba2_formats::{ArchiveName, EntryId};
use lba2_lang::Names;

use crate::project::{names_file, source_path};
use crate::record::RecordId;
use crate::table::Table;
use crate::{File, Finding, Game, GameError, Manifest, kinds};

/// A game as source files.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Unpacked {
    /// The project's files.
    pub files: Vec<File>,
    /// What could not be shown in readable form although its kind has one.
    pub findings: Vec<Finding>,
    /// How many assets there are of each kind, by its plural.
    pub counts: BTreeMap<&'static str, usize>,
    /// For each entry that is not blank, whether all of it is in readable form.
    pub(crate) readable: BTreeMap<EntryId, bool>,
    /// The names that the sources use.
    names: Names,
}

/// Turns every archive of `game` into sources. One odd entry does not stop the rest.
pub fn unpack(game: &Game) -> Result<Unpacked, GameError> {
    let has_scenes = game.archive_names().any(|name| *name == ArchiveName::SCENE);
    let (names_file, names) = names_file::initial(has_scenes);
    let mut unpacked = Unpacked { names, ..Unpacked::default() };
    for name in game.archive_names() {
        unpacked.add_archive(game, name)?;
    }
    unpacked.files.push(Manifest::file_for(game)?);
    unpacked.files.push(names_file);
    Ok(unpacked)
}

impl Unpacked {
    fn add_archive(&mut self, game: &Game, name: &ArchiveName) -> Result<(), GameError> {
        for slot in 0..game.archive(name)?.map_or(0, |archive| archive.len()) {
            let entry = name.clone().entry(slot);
            for part in 0..game.parts(&entry)?.len() {
                let record = RecordId::Entry { entry: entry.clone(), part };
                let readable = match game.record(&record) {
                    Ok(content) => self.add_entry(game, &record, content.unwrap_or_default()),
                    Err(error) => {
                        self.warn(error, "it has no source, and builds keep it as it is");
                        false
                    }
                };
                *self.readable.entry(entry.clone()).or_insert(true) &= readable;
            }
        }
        Ok(())
    }

    /// Adds the sources of an entry, and says whether they are all readable.
    fn add_entry(&mut self, game: &Game, record: &RecordId, content: Bytes) -> bool {
        let table =
            Table::in_entry(&record.home()).filter(|t| RecordId::entry(t.entry()) == *record);
        if let Some(table) = table {
            match game.items(table) {
                Ok(items) => {
                    let mut readable = true;
                    for (index, item) in items.iter().enumerate() {
                        readable &= self.add(game, &RecordId::Item { table, index }, item.clone());
                    }
                    return readable;
                }
                Err(error) => self.warn(error, "the whole entry is kept under raw/"),
            }
        }
        self.add(game, record, content)
    }

    fn add(&mut self, game: &Game, record: &RecordId, content: Bytes) -> bool {
        let path = source_path(record);
        let Some((kind, _)) = kinds::of(record) else {
            self.files.push(File::new(path, content));
            return false;
        };
        *self.counts.entry(kind.layout().plural).or_default() += 1;
        let readable = kind.is_readable(&content);
        if !readable {
            let error = GameError::new(game.describe(record), "part of it has no readable form");
            self.warn(error, format!("{path} keeps that part as raw bytes"));
        }
        self.files.push(File::new(path, kind.decompile(&content, &self.names)));
        readable
    }

    fn warn(&mut self, error: GameError, outcome: impl Into<String>) {
        self.findings
            .push(Finding::warning("kept-raw", error.place, error.cause).with_help(outcome));
    }
}
