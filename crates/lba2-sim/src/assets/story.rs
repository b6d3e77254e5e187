//! What scripts need to know of texts, videos and planets. A game may lack any of them.

use lba2_formats::font::Font;
use lba2_formats::holomap::Place;
use lba2_formats::text::{self, Bank, BankId, BoxStyle};
use lba2_formats::video::VideoNames;
use lba2_formats::{EntryId, SceneId, TextId};

use super::{Assets, Bytes, Lazy, Slots, fault};
use crate::Error;

const ZEELICH: u8 = 2;

pub(super) struct StoryAssets {
    banks: Slots<Bank>,
    font: Lazy<Font>,
    videos: Lazy<VideoNames>,
    places: Lazy<Bytes>,
}

impl StoryAssets {
    pub(super) fn new() -> Self {
        let banks = Slots::new(BankId::all().count() / text::LANGUAGES);
        Self { banks, font: Lazy::new(), videos: Lazy::new(), places: Lazy::new() }
    }
}

impl Assets<'_> {
    pub(super) fn read_or_nothing(&self, entry: &EntryId) -> Result<Bytes, Error> {
        if self.entries.slot_count(&entry.archive) <= entry.slot {
            return Ok(Bytes::new());
        }
        Ok(self.entries.read(entry).map_err(|cause| fault(entry, cause))?.unwrap_or_default())
    }

    /// How a line is shown in English, if the island has it.
    pub(crate) fn box_style(&self, island: u8, id: TextId) -> Result<Option<BoxStyle>, Error> {
        let Some(bank) = BankId::of_island(0, island.into()) else { return Ok(None) };
        Ok(self.line(bank, id)?.map(text::Line::style))
    }

    /// The same for a line that belongs to no island.
    pub(crate) fn general_box_style(&self, id: TextId) -> Result<Option<BoxStyle>, Error> {
        Ok(self.line(BankId::GENERAL, id)?.map(text::Line::style))
    }

    /// A line of an English bank, if the game has it.
    pub(crate) fn line(&self, bank: BankId, id: TextId) -> Result<Option<&text::Line>, Error> {
        let entry = bank.ids_entry();
        let Some((_, bank)) = self.story.banks.slot((entry.slot / 2) as _) else { return Ok(None) };
        let bank = bank.get(|| {
            let ids = self.read_or_nothing(&entry)?;
            if ids.is_empty() {
                return Ok(Bank::default());
            }
            let strings = self.read_or_nothing(&entry.archive.clone().entry(entry.slot + 1))?;
            Bank::read(&ids, &strings).map_err(|cause| fault(&entry, cause))
        })?;
        Ok(bank.line(id.0.cast_unsigned()))
    }

    /// The font. That of a game without one has no glyphs.
    pub fn font(&self) -> Result<&Font, Error> {
        self.story.font.get(|| match &self.read_or_nothing(&EntryId::FONT)?[..] {
            [] => Ok(Font::default()),
            data => Font::read(data).map_err(|cause| fault(EntryId::FONT, cause)),
        })
    }

    pub(crate) fn video_names(&self) -> Result<&VideoNames, Error> {
        self.story
            .videos
            .get(|| Ok(VideoNames::read(&self.read_or_nothing(&EntryId::VIDEO_NAMES)?)))
    }

    /// Whether an island's money is the second planet's.
    pub(crate) fn is_on_zeelich(&self, island: u8) -> Result<bool, Error> {
        Ok(Place::at(self.places()?, island.into()).is_some_and(|place| place.planet >= ZEELICH))
    }

    /// Whether the holomap lists a scene as out of doors, which is all that exits go by.
    pub(crate) fn is_listed_outdoors(&self, scene: SceneId) -> Result<bool, Error> {
        Ok(Place::of_scene(self.places()?, scene).is_some_and(|place| place.is_exterior()))
    }

    fn places(&self) -> Result<&Bytes, Error> {
        self.story.places.get(|| self.read_or_nothing(&EntryId::PLACES))
    }
}
