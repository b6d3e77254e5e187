//! Lists of items, each of which is a record of its own, and how the archives store them.

mod packing;
mod section;

use std::fmt;
use std::ops::Range;

use bytes::Bytes;
use lba2_formats::flow::Flow;
use lba2_formats::sprite::SpriteBox;
use lba2_formats::text::BankId;
use lba2_formats::{ArchiveName, EntryId};

use self::packing::Packing;
pub(crate) use self::section::{Section, skeleton};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Table {
    Impacts,
    Flows,
    Shapes,
    Entities,
    /// The boxes of `spriraw.hqr`.
    SpriteBoxes,
    /// The boxes of `sprites.hqr`.
    ActorSpriteBoxes,
    /// The boxes of `anim3ds.hqr`.
    FrameBoxes,
    /// The holomap's places.
    Places,
    /// By position in the bank. An item is the id (two bytes), the attribute and the glyphs.
    Lines(BankId),
    /// One item: the one field of the header of `lba_bkg.hqr` that is not derived.
    HiddenBrick,
    /// Whole entries whose slots shift as an earlier section grows.
    Section(Section),
}

const PLACE_SIZE: usize = 32;

impl Table {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        use Table::*;
        let single = [Impacts, Flows, Shapes, Entities, SpriteBoxes, ActorSpriteBoxes, FrameBoxes];
        let others = BankId::all().map(Lines).chain(super::table::Section::ALL.map(Section));
        single.into_iter().chain([Places, HiddenBrick]).chain(others)
    }

    pub(crate) fn in_archive(archive: &ArchiveName) -> impl Iterator<Item = Self> {
        Self::all().filter(move |table| table.archive() == *archive)
    }

    /// The table whose items are called `noun`.
    pub(crate) fn named(noun: &str) -> Option<Self> {
        Self::all().find(|table| table.to_string().eq_ignore_ascii_case(noun))
    }

    pub(crate) fn archive(self) -> ArchiveName {
        self.storage().map_or_else(Section::archive, |(entry, _)| entry.archive)
    }

    /// The entries into which the items are packed. A section has none that stay put.
    pub(crate) fn entries(self) -> Vec<EntryId> {
        let Ok((first, packing)) = self.storage() else { return Vec::new() };
        (first.slot..).take(packing.entries()).map(|n| first.archive.clone().entry(n)).collect()
    }

    /// The slots that say what the items are or where: those entries, or the header of a section.
    pub(crate) fn layout_slots(self) -> Range<usize> {
        self.storage().map_or(0..1, |(first, packing)| first.slot..first.slot + packing.entries())
    }

    /// Whether replacing `entry` as a whole may replace items of this table.
    pub(crate) fn overlaps(self, entry: &EntryId) -> bool {
        self.storage().map_or_else(
            |section| section.archive() == entry.archive,
            |_| self.entries().contains(entry),
        )
    }

    fn storage(self) -> Result<(EntryId, Packing), Section> {
        let boxes = Packing::Stride(SpriteBox::SIZE);
        Ok(match self {
            Self::Impacts => (EntryId::IMPACTS, Packing::Offsets),
            Self::Flows => (EntryId::FLOWS, Packing::Stride(Flow::SIZE)),
            Self::Shapes => (EntryId::SHAPES, Packing::Offsets),
            Self::Entities => (EntryId::ENTITIES, Packing::Offsets),
            Self::SpriteBoxes => (EntryId::RAW_SPRITE_BOXES, boxes),
            Self::ActorSpriteBoxes => (EntryId::ACTOR_SPRITE_BOXES, boxes),
            Self::FrameBoxes => (EntryId::FRAME_BOXES, boxes),
            Self::Places => (EntryId::PLACES, Packing::Stride(PLACE_SIZE)),
            Self::Lines(bank) => (bank.ids_entry(), Packing::Lines),
            Self::HiddenBrick => (ArchiveName::BACKGROUNDS.entry(0), Packing::HiddenBrick),
            Self::Section(section) => return Err(section),
        })
    }

    /// How many items the operands that refer to them can reach.
    pub(crate) fn capacity(self) -> usize {
        match self {
            Self::HiddenBrick | Self::Section(Section::CubeGrids | Section::Clips) => 1,
            Self::Flows | Self::Section(Section::Grids | Section::Libraries) => 1 << 8,
            _ => 1 << 15,
        }
    }

    /// An item that does nothing. It fills a gap, so that later items keep their numbers.
    pub(crate) fn filler(self) -> Bytes {
        match (self, self.storage()) {
            (_, Ok((_, Packing::Stride(size)))) => vec![0; size].into(),
            (Self::Impacts, _) => Bytes::from_static(&[0]),
            (Self::Shapes, _) => Bytes::from_static(&[0; 3]),
            (Self::Entities, _) => Bytes::from_static(&[0xff]),
            (Self::Lines(_), _) => Bytes::from_static(&[0xff, 0xff, 1]),
            (Self::Section(Section::Bricks), _) => Bytes::from_static(&[0; 4]),
            _ => Bytes::new(),
        }
    }
}

/// What one item is called. Mods store these words.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Impacts => "impact",
            Self::Flows => "flow",
            Self::Shapes => "shape",
            Self::Entities => "entity",
            Self::SpriteBoxes => "sprite_box",
            Self::ActorSpriteBoxes => "actor_sprite_box",
            Self::FrameBoxes => "frame_box",
            Self::Places => "place",
            Self::Lines(bank) => return write!(f, "{}_{}_line", bank.language(), bank.name()),
            Self::HiddenBrick => "hidden_brick",
            Self::Section(Section::Grids) => "room",
            Self::Section(Section::Fragments) => "fragment",
            Self::Section(Section::Libraries) => "library",
            Self::Section(Section::Bricks) => "brick",
            Self::Section(Section::CubeGrids) => "room_list",
            Self::Section(Section::Frames) => "frame",
            Self::Section(Section::Clips) => "clip_list",
        })
    }
}
