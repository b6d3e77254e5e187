//! Records: the smallest pieces of a game that a source file or a mod replaces.

use std::collections::BTreeMap;
use std::fmt;

use bytes::Bytes;
use lba2_formats::{ArchiveName, EntryId, Namespace};
use serde::{Deserialize, Serialize};

use crate::cache::wire;
use crate::table::{Section, Table};

/// New content for some records of a game. `None` removes one.
pub(crate) type Changes = BTreeMap<RecordId, Option<Bytes>>;

/// Entries sort before items, so that an item can change an entry that is itself replaced.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum RecordId {
    /// The entry of a slot (part 0) or one of the hidden entries that follow it.
    Entry {
        #[serde(with = "wire")]
        entry: EntryId,
        part: usize,
    },
    /// One of the items of a table.
    Item {
        #[serde(with = "wire")]
        table: Table,
        index: usize,
    },
}

/// Where the members of a namespace are stored.
enum Home {
    /// Consecutive slots, from this one.
    Slots(EntryId),
    /// Every other slot.
    Pairs(ArchiveName),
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
            Namespace::Entity => Self::Table(Table::Entities),
            Namespace::Character => Self::Slots(ArchiveName::BODY.entry(0)),
            Namespace::Animation => Self::Slots(ArchiveName::ANIM.entry(0)),
            Namespace::ActorSprite => Self::Slots(ArchiveName::SPRITES.entry(0)),
            Namespace::Video => Self::Slots(ArchiveName::VIDEO.entry(0)),
            Namespace::Picture => Self::Pairs(ArchiveName::SCREEN),
            Namespace::Frame => Self::Table(Table::Section(Section::Frames)),
            Namespace::Room => Self::Table(Table::Section(Section::Grids)),
            Namespace::Fragment => Self::Table(Table::Section(Section::Fragments)),
            Namespace::Library => Self::Table(Table::Section(Section::Libraries)),
            Namespace::Brick => Self::Table(Table::Section(Section::Bricks)),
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
            Home::Pairs(archive) => Self::entry(archive.entry(2 * number)),
            Home::Table(table) => Self::Item { table, index: number },
        })
    }

    /// The numbered asset that this record holds, if it is one.
    pub(crate) fn asset(&self) -> Option<(Namespace, usize)> {
        Namespace::ALL.iter().find_map(|&namespace| Some((namespace, self.number_in(namespace)?)))
    }

    /// Which member of `namespace` this record holds, if any.
    pub(crate) fn number_in(&self, namespace: Namespace) -> Option<usize> {
        match (Home::of(namespace)?, self) {
            (Home::Pairs(archive), Self::Entry { entry, part: 0 }) if entry.archive == archive => {
                entry.slot.is_multiple_of(2).then_some(entry.slot / 2)
            }
            (Home::Slots(first), Self::Entry { entry, part: 0 })
                if entry.archive == first.archive =>
            {
                entry.slot.checked_sub(first.slot)
            }
            (Home::Table(home), &Self::Item { table, index }) if home == table => Some(index),
            _ => None,
        }
    }

    pub(crate) fn archive(&self) -> ArchiveName {
        match self {
            Self::Entry { entry, .. } => entry.archive.clone(),
            Self::Item { table, .. } => table.archive(),
        }
    }

    /// The slot, if this is the first part of an entry of `archive`.
    pub(crate) fn slot_in(&self, archive: &ArchiveName) -> Option<usize> {
        match self {
            Self::Entry { entry, part: 0 } if entry.archive == *archive => Some(entry.slot),
            _ => None,
        }
    }

    /// The index, if this is an item of `table`.
    pub(crate) fn index_in(&self, table: Table) -> Option<usize> {
        match *self {
            Self::Item { table: own, index } if own == table => Some(index),
            _ => None,
        }
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            _ if let Some(number) = self.number_in(Namespace::Scene) => write!(f, "scene {number}"),
            Self::Entry { entry, part: 0 } => write!(f, "{entry}"),
            Self::Entry { entry, part } => write!(f, "{entry} part {part}"),
            Self::Item { table, index } => write!(f, "{table} {index}"),
        }
    }
}
