//! A game as records: entries, and the items of its tables.

use std::collections::BTreeSet;
use std::ops::Range;

use bytes::Bytes;
use lba2_formats::{ArchiveName, EntryId, Namespace};
use lba2_hqr::Entry;

use super::Read;
use crate::record::RecordId;
use crate::table::Table;
use crate::{Game, GameError};

/// What a table holds in one game.
pub(super) enum Items {
    Packed(Vec<Bytes>),
    Slots(Range<usize>),
}

static NO_ITEMS: Items = Items::Slots(0..0);

impl Game {
    /// The content of a record, or the stand-in of a video.
    pub(crate) fn record(&self, record: &RecordId) -> Result<Option<Bytes>, GameError> {
        if let &RecordId::Item { table, index } = record
            && let Items::Packed(items) = self.table(table)?
        {
            return Ok(items.get(index).cloned());
        }
        let content = self.stored(record)?.map(Entry::content).transpose();
        match content.map_err(|cause| GameError::new(self.describe(record), cause))? {
            // A video that is compressed, or in an odd archive, has no stand-in yet.
            Some(content) if self.stand_ins.find(&content).is_none() => {
                self.hold(record, content).map(Some)
            }
            content => Ok(content),
        }
    }

    /// A record that is a whole entry, as its archive stores it.
    pub(crate) fn stored(&self, record: &RecordId) -> Result<Option<&Entry>, GameError> {
        Ok(match *record {
            RecordId::Entry { ref entry, part } => self.parts(entry)?.get(part),
            RecordId::Item { table, index } => match self.slots(table)?.nth(index) {
                Some(slot) => self.parts(&table.archive().entry(slot))?.first(),
                None => None,
            },
        })
    }

    /// Whether there is such a record, without unpacking it. An empty entry is as good as none.
    pub(crate) fn has(&self, record: &RecordId) -> bool {
        match *record {
            RecordId::Item { table, index } if let Ok(Items::Packed(items)) = self.table(table) => {
                index < items.len()
            }
            _ => matches!(self.stored(record), Ok(Some(entry)) if entry.size() > 0),
        }
    }

    /// The items that share a table's entry: none if that is missing or empty.
    pub(crate) fn items(&self, table: Table) -> Result<&[Bytes], GameError> {
        Ok(if let Items::Packed(items) = self.table(table)? { items } else { &[] })
    }

    /// The slots of a table that is a section.
    pub(crate) fn slots(&self, table: Table) -> Result<Range<usize>, GameError> {
        Ok(if let Items::Slots(slots) = self.table(table)? { slots.clone() } else { 0..0 })
    }

    pub(crate) fn len(&self, table: Table) -> Result<usize, GameError> {
        Ok(self.items(table)?.len() + self.slots(table)?.len())
    }

    /// The contents of the entries into which a table is packed.
    pub(crate) fn packed(&self, table: Table) -> Result<Vec<Bytes>, GameError> {
        let content = |entry| Ok(self.record(&RecordId::entry(entry))?.unwrap_or_default());
        table.entries().into_iter().map(content).collect()
    }

    fn table(&self, table: Table) -> Result<&Items, GameError> {
        let name = table.archive();
        // The items are made once, so each job that uses them notes what they were made of.
        self.note(&name, Read::Length);
        table.layout_slots().for_each(|slot| self.note(&name, Read::Slot(slot)));
        let (Some(member), Some(archive)) = (self.archives.get(&name), self.opened(&name)?) else {
            return Ok(&NO_ITEMS);
        };
        let open = |table| match table {
            Table::Section(section) => (section.slots(archive).map(Items::Slots))
                .map_err(|cause| GameError::new(&member.path, cause)),
            _ => Ok(Items::Packed(table.split(&self.untraced().packed(table)?)?)),
        };
        let all = || Table::in_archive(&name).map(|table| (table, open(table))).collect();
        member.tables.get_or_init(all)[&table].as_ref().map_err(Clone::clone)
    }

    /// Every record of an archive. An entry is listed only if it is not made of items.
    pub(crate) fn records_in(&self, name: &ArchiveName) -> Result<Vec<RecordId>, GameError> {
        let Some(archive) = self.archive(name)? else { return Ok(Vec::new()) };
        let (mut records, mut split) = (Vec::new(), BTreeSet::new());
        for table in Table::in_archive(name) {
            let Ok(len) = self.len(table) else { continue };
            split.extend(self.slots(table)?.chain(table.entries().iter().map(|entry| entry.slot)));
            records.extend((0..len).map(|index| RecordId::Item { table, index }));
        }
        for slot in 0..archive.len() {
            let parts = usize::from(split.contains(&slot))..archive.parts(slot).len();
            records.extend(
                parts.map(|part| RecordId::Entry { entry: name.clone().entry(slot), part }),
            );
        }
        records.retain(|record| self.has(record));
        Ok(records)
    }

    /// The entries that hold a record.
    pub(crate) fn homes(&self, record: &RecordId) -> Vec<EntryId> {
        match *record {
            RecordId::Entry { ref entry, .. } => vec![entry.clone()],
            RecordId::Item { table, index } => {
                let slot = self.slots(table).ok().and_then(|mut slots| slots.nth(index));
                slot.map_or_else(|| table.entries(), |slot| vec![table.archive().entry(slot)])
            }
        }
    }

    /// How many numbers a namespace has, unless the archive that would say is absent or unreadable.
    pub(crate) fn count(&self, namespace: Namespace) -> Option<usize> {
        let first = RecordId::of(namespace, 0)?;
        let slots = self.reading(&first.archive(), Read::Length).ok()??.len();
        match (first, RecordId::of(namespace, 1)?) {
            (RecordId::Entry { entry, .. }, RecordId::Entry { entry: next, .. }) => {
                Some(slots.saturating_sub(entry.slot).div_ceil(next.slot - entry.slot))
            }
            (RecordId::Item { table, .. }, _) => self.len(table).ok(),
            _ => None,
        }
    }

    /// A record's place in words, with the archive's name as it is on disk.
    pub(crate) fn describe(&self, record: &RecordId) -> String {
        let slot = self.homes(record).last().map(|home| format!(" entry {}", home.slot));
        let entry = self.path(&record.archive()) + &slot.unwrap_or_default();
        match record {
            RecordId::Entry { part: 0, .. } => entry,
            RecordId::Entry { part, .. } => format!("{entry} part {part}"),
            RecordId::Item { .. } => format!("{entry}, {record}"),
        }
    }
}
