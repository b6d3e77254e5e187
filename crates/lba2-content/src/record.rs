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
    Archive(ArchiveName),
    Table(Table),
}

impl Home {
    fn of(namespace: Namespace) -> Option<Self> {
        Some(match namespace {
            Namespace::Impact => Self::Table(Table::Impacts),
            Namespace::Flow => Self::Table(Table::Flows),
            Namespace::Shape => Self::Table(Table::Shapes),
            Namespace::Sprite => Self::Archive(ArchiveName::SPRIRAW),
            Namespace::FixedBody => Self::Archive(ArchiveName::OBJFIX),
            Namespace::Sample => Self::Archive(ArchiveName::SAMPLES),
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
            Home::Archive(archive) => Self::entry(archive.entry(number)),
            Home::Table(table) => Self::Item { table, index: number },
        })
    }

    /// The numbered asset that this record holds, if it is one.
    pub(crate) fn asset(&self) -> Option<(Namespace, usize)> {
        let number = match self {
            Self::Entry { entry, .. } => entry.slot,
            Self::Item { index, .. } => *index,
        };
        let holds = |namespace: &&Namespace| Self::of(**namespace, number).as_ref() == Some(self);
        Namespace::ALL.iter().find(holds).map(|&namespace| (namespace, number))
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
