//! Laying changed records over a game. Builds and mods both come through here, so they agree.

use std::collections::BTreeMap;

use bytes::Bytes;
use lba2_formats::{ArchiveName, Entries, EntryId};
use lba2_hqr::{Entry, Method, Rules};

use crate::record::{Changes, RecordId};
use crate::table::{Section, Table, skeleton};
use crate::{Game, GameError, kinds};

/// New contents by slot and part.
pub(crate) type Parts = BTreeMap<(usize, usize), Option<Bytes>>;
/// New contents by index.
type Items = BTreeMap<usize, Option<Bytes>>;

impl Game {
    /// This game with `changes` made. Every other entry keeps its bytes.
    pub(crate) fn with(&self, changes: &Changes) -> Result<Self, GameError> {
        let mut archives = BTreeMap::<&ArchiveName, Parts>::new();
        let mut tables = BTreeMap::<Table, Items>::new();
        for (record, content) in changes {
            let content = content.clone();
            match record {
                RecordId::Entry { entry, part } => {
                    archives.entry(&entry.archive).or_default().insert((entry.slot, *part), content)
                }
                RecordId::Item { table, index } => {
                    tables.entry(*table).or_default().insert(*index, content)
                }
            };
        }
        let mut game = self.clone();
        for (name, parts) in archives {
            game.set_parts(name, parts)?;
        }
        for (table, items) in tables {
            game.start_archive_of(table)?;
            match table {
                Table::Section(section) => game.set_section(section, items)?,
                _ => game.set_items(table, items)?,
            }
        }
        for kind in kinds::all() {
            for (entry, content) in kind.derive(&game, changes) {
                game.set_entry(&entry, content)?;
            }
        }
        Ok(game)
    }

    /// Sections and their header need an archive that says where they are.
    fn start_archive_of(&mut self, table: Table) -> Result<(), GameError> {
        let name = table.archive();
        if matches!(table, Table::Section(_) | Table::HiddenBrick) && self.slot_count(&name) == 0 {
            let entries = skeleton(&name).into_iter().enumerate();
            self.set_parts(&name, entries.map(|(n, new)| ((n, 0), Some(new.into()))).collect())?;
        }
        Ok(())
    }

    fn set_section(&mut self, section: Section, mut changes: Items) -> Result<(), GameError> {
        let (table, name) = (Table::Section(section), section.archive());
        let slots = self.slots(table)?;
        let wanted = changes.iter().rfind(|(_, item)| item.is_some()).map_or(0, |(n, _)| n + 1);
        changes.retain(|&index, _| index < wanted.max(slots.len()));
        if wanted > slots.len() {
            let archive = self.archive(&name)?.cloned().unwrap_or_default();
            let header = section.grown(&archive, wanted - slots.len());
            let header = header.map_err(|cause| GameError::new(self.path(&name), cause))?;
            self.insert_slots(&name, slots.end, wanted - slots.len())?;
            header.map(|header| self.set_entry(&name.clone().entry(0), header)).transpose()?;
            (slots.len()..wanted).for_each(|gap| _ = changes.entry(gap).or_default());
        }
        let filler = Some(table.filler()).filter(|filler| !filler.is_empty());
        let part =
            |(index, item): (usize, Option<_>)| ((slots.start + index, 0), item.or(filler.clone()));
        self.set_parts(&name, changes.into_iter().map(part).collect())
    }

    /// Gives an entry this content, unless it has it already and can keep its stream.
    fn set_entry(&mut self, entry: &EntryId, content: Vec<u8>) -> Result<(), GameError> {
        if self.read(entry).is_ok_and(|old| old.is_some_and(|old| old == content)) {
            return Ok(());
        }
        self.set_parts(&entry.archive, [((entry.slot, 0), Some(content.into()))].into())
    }

    fn set_items(&mut self, table: Table, changes: Items) -> Result<(), GameError> {
        let mut items: Vec<_> = self.items(table)?.iter().cloned().map(Some).collect();
        for (index, item) in changes {
            items.resize(items.len().max(index + 1), None);
            items[index] = item;
        }
        while items.pop_if(|item| item.is_none()).is_some() {}
        let items: Vec<_> = items.into_iter().map(|item| item.unwrap_or(table.filler())).collect();
        let contents = table.join(&items, &self.packed(table)?)?;
        table.entries().iter().zip(contents).try_for_each(|(entry, new)| self.set_entry(entry, new))
    }

    fn set_parts(&mut self, name: &ArchiveName, changes: Parts) -> Result<(), GameError> {
        let mut archive = self.archive(name)?.cloned().unwrap_or_default();
        let mut to_pack = BTreeMap::new();
        for ((slot, part), content) in kinds::audio::end_cut_chains(name, &archive, changes) {
            let record = RecordId::Entry { entry: name.clone().entry(slot), part };
            let fail =
                |cause: &dyn ToString| GameError::new(self.describe(&record), cause.to_string());
            let mut parts = archive.parts(slot).to_vec();
            match content {
                None => parts.truncate(part),
                Some(_) if part > parts.len() => {
                    return Err(fail(&"the part before it is missing"));
                }
                Some(content) => {
                    let method = parts.get(part).and_then(Entry::method).unwrap_or(Method::Lzss);
                    // Videos are compressed already, and stay stored so that they can be streamed.
                    if *name != ArchiveName::VIDEO {
                        to_pack.insert((slot, part), method);
                    }
                    let entry = Entry::pack(content, Method::Stored, Rules::default());
                    let old = part..parts.len().min(part + 1);
                    parts.splice(old, [entry.map_err(|cause| fail(&cause))?]);
                }
            }
            archive.set(slot, parts);
        }
        if *name == ArchiveName::SCENE && archive.parts(0).first().is_none_or(|e| e.size() == 0) {
            // The size of the largest scene, which is raised below.
            let size = Entry::pack(Bytes::from_static(&[0; 4]), Method::Stored, Rules::default());
            archive.set(0, vec![size.map_err(|cause| GameError::new(self.path(name), cause))?]);
        }
        archive.fill_first_slot(name.as_str());
        archive.raise_declared_sizes(name.as_str());
        self.replace(name, archive, to_pack);
        Ok(())
    }
}
