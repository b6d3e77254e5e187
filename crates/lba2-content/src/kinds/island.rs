//! Islands: a map with two texture pages, and the cubes that the map places.

mod caches;
mod check;
mod cube;
mod decor;
mod defaults;
pub(crate) mod export;
mod heights;
mod layers;
mod map;
mod settings;
mod uv;

use bytes::Bytes;
use lba2_formats::island::{Cube, CubeId, CubePart, IslandFiles};

use super::Kind;
use crate::record::RecordId;
use crate::{Cause, Game, GameError};

pub(super) const KINDS: &[&dyn Kind] = &[&map::Islands, &cube::Cubes];

const FOLDER: &str = "islands";

/// The `.ile` archive of one island.
#[derive(Clone, Copy)]
struct Terrain(IslandFiles);

impl Terrain {
    /// The archive that `record` is an entry of, and its slot there.
    fn holding(record: &RecordId) -> Option<(Self, usize)> {
        let files = IslandFiles::of(&record.archive())?;
        Some((Self(files), record.slot_in(&files.terrain())?))
    }

    fn record(self, slot: usize) -> RecordId {
        RecordId::entry(self.0.terrain().entry(slot))
    }

    fn model(self, number: u16) -> RecordId {
        RecordId::entry(self.0.models().entry(number.into()))
    }

    /// An entry's content, which is empty if the game lacks it.
    fn entry(self, game: &Game, slot: usize) -> Result<Bytes, GameError> {
        Ok(game.record(&self.record(slot))?.unwrap_or_default())
    }

    fn cube(self, game: &Game, id: CubeId) -> Result<Cube, Cause> {
        let mut entries = <[Bytes; 6]>::default();
        for (entry, part) in entries.iter_mut().zip(CubePart::ALL) {
            *entry = self.entry(game, id.slot(part))?;
        }
        Ok(Cube::read(entries.each_ref().map(|entry| &entry[..]))?)
    }
}
