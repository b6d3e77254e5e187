//! Palettes and pictures.

pub(crate) mod clips;
mod colour_tables;
mod font;
mod palettes;
mod quantise;
mod screens;
mod sprites;
mod textures;

use lba2_formats::{ArchiveName, EntryId};

use self::screens::Screens;
use self::sprites::Bank;
use super::Kind;
use crate::project::Stem;
use crate::record::RecordId;

pub(super) const KINDS: &[&dyn Kind] = &[
    &palettes::Palettes,
    &colour_tables::Tables,
    &textures::Pages,
    &Screens::Game,
    &Screens::Slides,
    &font::Sheet,
    &clips::Clips,
    &Bank::Effects,
    &Bank::Actors,
    &Bank::Frames,
    &Bank::Bricks,
];

/// Entries of `ress.hqr` with fixed purposes. Their files go by the slot, the name or both.
struct Slots(fn(&EntryId) -> Option<&'static str>);

impl Slots {
    /// Past the last slot that holds a picture or a palette.
    const END: usize = 43;

    fn named(&self, record: &RecordId) -> Option<(usize, &'static str)> {
        let slot = record.slot_in(&ArchiveName::RESS)?;
        Some((slot, self.0(&ArchiveName::RESS.entry(slot))?))
    }

    fn owner(&self, record: &RecordId) -> Option<RecordId> {
        self.named(record).map(|_| record.clone())
    }

    fn stem(&self, asset: &RecordId) -> String {
        self.named(asset).map(|(slot, name)| format!("{slot:03}-{name}")).unwrap_or_default()
    }

    fn recognise(&self, stem: &Stem) -> Option<RecordId> {
        let word = stem.word.replace(['-', ' '], "_");
        let fits = |(slot, name)| stem.number.map_or(word == name, |number| number == slot);
        let mut records = (0..Self::END).map(|slot| RecordId::entry(ArchiveName::RESS.entry(slot)));
        records.find(|record| self.named(record).is_some_and(fits))
    }
}

/// The methods of [`Kind`] that place the assets of these [`Slots`].
macro_rules! in_slots {
    ($slots:expr) => {
        fn owner(&self, record: &crate::record::RecordId) -> Option<crate::record::RecordId> {
            $slots.owner(record)
        }

        fn stem(&self, asset: &crate::record::RecordId) -> String {
            $slots.stem(asset)
        }

        fn recognise(&self, stem: &crate::project::Stem) -> Option<crate::record::RecordId> {
            $slots.recognise(stem)
        }
    };
}
use in_slots;
