//! Records: the smallest pieces of a game that a source file or a mod replaces.

use std::collections::BTreeMap;
use std::fmt;

use bytes::Bytes;
use lba2_formats::{ArchiveName, EntryId, Namespace};

use crate::table::Table;

/// New content for some records of a game. `None` removes one.
pub(crate) type Changes = BTreeMap<RecordId, Option<Bytes>>;

/// Entries sort before items, so that an item can change an entry that is itself replaced.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum RecordId {
    /// The entry of a slot (part 0) or one of the hidden entries that follow it.
    Entry { entry: EntryId, part: usize },
    /// One of the items that share an entry.
    Item { table: Table, index: usize },
}

/// Where the members of a namespace are stored.
enum Home {
    /// Consecutive slots, from this one.
    Slots(EntryId),
    Table(Table),
}

impl Home {
    fn of(namespace: Namespace) -> Option<Self> {
        Some(match namespace {
            Namespace::Impact => Self::Table(Table::Impacts),
            Namespace::Flow => Self::Table(Table::Flows),
            Namespace::Shape => Self::Table(Table::Shapes),
            Namespace::Sprite => Self::Slots(ArchiveName::SPRIRAW.entry(0)),
            Namespace::FixedBody => Self::Slots(ArchiveName::OBJFIX.entry(0)),
            Namespace::Sample => Self::Slots(ArchiveName::SAMPLES.entry(0)),
            Namespace::Scene => Self::Slots(ArchiveName::SCENE.entry(1)),
            _ => return None,
        })
    }
}

impl RecordId {
    /// The highest slot or item number that a project may use.
    pub(crate) const MAX_NUMBER: usize = u16::MAX as usize;

    pub(crate) fn entry(entry: EntryId) -> Self {
        Self::Entry { entry, part: 0 }
    }

    /// The record that holds a numbered asset.
    pub(crate) fn of(namespace: Namespace, number: usize) -> Option<Self> {
        Some(match Home::of(namespace)? {
            Home::Slots(first) => Self::entry(first.archive.entry(first.slot + number)),
            Home::Table(table) => Self::Item { table, index: number },
        })
    }

    /// The numbered asset that this record holds, if it is one.
    pub(crate) fn asset(&self) -> Option<(Namespace, usize)> {
        let number = |namespace| match (Home::of(namespace)?, self) {
            (Home::Slots(first), Self::Entry { entry, part: 0 })
                if entry.archive == first.archive =>
            {
                entry.slot.checked_sub(first.slot)
            }
            (Home::Table(home), &Self::Item { table, index }) if home == table => Some(index),
            _ => None,
        };
        Namespace::ALL.iter().find_map(|&namespace| Some((namespace, number(namespace)?)))
    }

    /// The entry that holds this record.
    pub(crate) fn home(&self) -> EntryId {
        match self {
            Self::Entry { entry, .. } => entry.clone(),
            Self::Item { table, .. } => table.entry(),
        }
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry { entry, part: 0 } => write!(f, "{entry}"),
            Self::Entry { entry, part } => write!(f, "{entry} part {part}"),
            Self::Item { table, index } => write!(f, "{} {index}", table.noun()),
        }
    }
}
