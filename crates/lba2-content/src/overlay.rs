//! Laying changed records over a game. Builds and mods both come through here, so they agree.

use std::collections::BTreeMap;

use bytes::Bytes;
use lba2_formats::ArchiveName;
use lba2_hqr::{Entry, Method, Rules};

use crate::record::{Changes, RecordId};
use crate::table::Table;
use crate::{Game, GameError};

/// New contents by slot and part.
type Parts = BTreeMap<(usize, usize), Option<Bytes>>;

impl Game {
    /// This game with `changes` made. Every other entry keeps its bytes.
    pub(crate) fn with(&self, changes: &Changes) -> Result<Self, GameError> {
        let mut archives = BTreeMap::<&ArchiveName, Parts>::new();
        let mut tables = BTreeMap::<Table, BTreeMap<usize, Option<Bytes>>>::new();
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
            game.set_items(table, items)?;
        }
        Ok(game)
    }

    fn set_items(
        &mut self,
        table: Table,
        changes: BTreeMap<usize, Option<Bytes>>,
    ) -> Result<(), GameError> {
        let mut items: Vec<_> = self.items(table)?.iter().cloned().map(Some).collect();
        for (index, item) in changes {
            items.resize(items.len().max(index + 1), None);
            items[index] = item;
        }
        while items.pop_if(|item| item.is_none()).is_some() {}
        let items: Vec<_> = items.into_iter().map(|item| item.unwrap_or(table.filler())).collect();
        let entry = table.entry();
        self.set_parts(&entry.archive, [((entry.slot, 0), Some(table.join(&items)?))].into())
    }

    fn set_parts(&mut self, name: &ArchiveName, changes: Parts) -> Result<(), GameError> {
        let mut archive = self.archive(name)?.cloned().unwrap_or_default();
        let mut to_pack = BTreeMap::new();
        for ((slot, part), content) in changes {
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
                    to_pack.insert((slot, part), method);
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
