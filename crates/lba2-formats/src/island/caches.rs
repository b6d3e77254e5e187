//! The sizes that a game promises for the caches through which islands load.

use super::CubePart;
use crate::reader::Reader;
use crate::{ArchiveName, EntryId, Error};

/// One of the sizes in [`CacheSizes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cache {
    /// The largest list of decor.
    Decor,
    /// The largest model.
    Model,
    /// The largest list of texture coordinates.
    Coordinates,
    /// The largest total of one island's models.
    AllModels,
}

impl Cache {
    /// The cache that has to hold `entry` in one piece.
    pub fn of(entry: &EntryId) -> Option<Self> {
        match (entry.archive.as_str().rsplit('.').next()?, CubePart::at(entry.slot)) {
            ("obl", _) => Some(Self::Model),
            ("ile", Some((_, CubePart::Decor))) => Some(Self::Decor),
            ("ile", Some((_, CubePart::Coordinates))) => Some(Self::Coordinates),
            _ => None,
        }
    }
}

/// A size in bytes for each [`Cache`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CacheSizes([u32; 4]);

impl CacheSizes {
    /// Where they are stored.
    pub const ENTRY: EntryId = ArchiveName::RESS.entry(2);

    /// Reads the sizes from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let mut size = || reader.u32("a cache's size");
        Ok(Self([size()?, size()?, size()?, size()?]))
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.map(u32::to_le_bytes).concat()
    }

    /// The size of one cache.
    pub const fn get(&self, cache: Cache) -> usize {
        self.0[cache as usize] as usize
    }

    /// Makes a cache at least `size` bytes large.
    pub fn raise(&mut self, cache: Cache, size: usize) {
        self.0[cache as usize] = size.max(self.get(cache)).try_into().unwrap_or(u32::MAX);
    }
}
