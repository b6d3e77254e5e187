//! The first three entries of an island: its map and its two texture pages.

use super::CubeId;
use crate::Error;
use crate::reader::Reader;

/// Which cube lies at each place, as `[y][x]`. Map y follows world z.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Map(pub [[u8; Self::SIDE]; Self::SIDE]);

impl Map {
    /// Its slot in the archive.
    pub const SLOT: usize = 0;
    /// Places along each side.
    pub const SIDE: usize = 16;
    /// The bit of a place that the engine ignores.
    pub const SPARE: u8 = 0x80;

    /// Reads a map from the start of `data`.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let places: [u8; Self::SIDE * Self::SIDE] = Reader::new(data).array("the map")?;
        Ok(Self(std::array::from_fn(|y| places.as_chunks().0[y])))
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.concat()
    }

    /// The cube at a place. `None` is open sea, as is all that lies off the map.
    pub fn cube(&self, x: usize, y: usize) -> Option<CubeId> {
        CubeId::new(usize::from(self.0.get(y)?.get(x)? & !Self::SPARE))
    }

    /// Each place `[x, y]` that has a cube, row by row.
    pub fn cubes(&self) -> impl Iterator<Item = ([usize; 2], CubeId)> {
        let places = (0..Self::SIDE).flat_map(|y| (0..Self::SIDE).map(move |x| [x, y]));
        places.filter_map(|[x, y]| Some(([x, y], self.cube(x, y)?)))
    }
}

/// A texture page of an island: palette indexes, row by row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    /// The terrain's.
    Ground = 1,
    /// The decor models'.
    Decor = 2,
}

impl Page {
    /// Both pages.
    pub const ALL: [Self; 2] = [Self::Ground, Self::Decor];
    /// Texels along each side.
    pub const SIDE: usize = 256;
    /// The stored size in bytes.
    pub const SIZE: usize = Self::SIDE * Self::SIDE;

    /// Its slot in the archive.
    pub const fn slot(self) -> usize {
        self as usize
    }
}
