//! One square of an island, and the six entries that hold it.

use std::fmt;

use super::{CELLS, Decor, Half, Settings, Triangle, VERTICES};
use crate::Error;
use crate::reader::Reader;

/// A cube's number within its island: 1 to 127.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CubeId(u8);

impl CubeId {
    /// How many cubes of an island the engine's caches are sized for.
    pub const MAX_PER_ISLAND: usize = 20;

    /// The cube with this number, if a map can hold it.
    pub fn new(number: usize) -> Option<Self> {
        (1..=127).contains(&number).then_some(Self(number as u8))
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The slot of one of its entries.
    pub const fn slot(self, part: CubePart) -> usize {
        CubePart::ALL.len() * self.0 as usize - 3 + part as usize
    }
}

impl fmt::Display for CubeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cube {}", self.0)
    }
}

/// One of a cube's entries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the field of `Cube` with that name")]
pub enum CubePart {
    Settings,
    Decor,
    Triangles,
    Coordinates,
    Heights,
    Vertices,
}

impl CubePart {
    /// In stored order.
    pub const ALL: [Self; 6] = [
        Self::Settings,
        Self::Decor,
        Self::Triangles,
        Self::Coordinates,
        Self::Heights,
        Self::Vertices,
    ];

    /// What a slot of an `.ile` archive holds, if it belongs to a cube.
    pub fn at(slot: usize) -> Option<(CubeId, Self)> {
        let (place, parts) = (slot.checked_add(3)?, Self::ALL.len());
        Some((CubeId::new(place / parts)?, Self::ALL[place % parts]))
    }

    /// Its size in bytes, unless it is a list.
    pub const fn size(self) -> Option<usize> {
        match self {
            Self::Settings => Some(Settings::SIZE),
            Self::Triangles => Some(CELLS * CELLS * 8),
            Self::Heights => Some(VERTICES * VERTICES * 2),
            Self::Vertices => Some(VERTICES * VERTICES),
            Self::Decor | Self::Coordinates => None,
        }
    }
}

/// A square of values, in rows that follow x.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lattice<T, const SIDE: usize>(Box<[T]>);

impl<T, const SIDE: usize> Lattice<T, SIDE> {
    /// The lattice that holds `value(x, z)`.
    pub fn from_fn(mut value: impl FnMut(usize, usize) -> T) -> Self {
        Self((0..SIDE * SIDE).map(|index| value(index % SIDE, index / SIDE)).collect())
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.0
    }

    /// Every value, to change.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.0
    }

    fn read<const N: usize>(
        data: &[u8],
        what: &str,
        value: impl Fn([u8; N]) -> T,
    ) -> Result<Self, Error> {
        let bytes = Reader::new(data).bytes(SIDE * SIDE * N, what)?;
        Ok(Self(bytes.as_chunks().0.iter().copied().map(value).collect()))
    }
}

/// The value at `[x, z]`.
impl<T, const SIDE: usize> std::ops::Index<[usize; 2]> for Lattice<T, SIDE> {
    type Output = T;

    #[inline]
    fn index(&self, [x, z]: [usize; 2]) -> &T {
        &self.0[SIDE * z + x]
    }
}

/// What a vertex has beside its height.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Vertex {
    /// Its light: 0 to 15.
    pub light: u8,
    /// The depth of the water over it: 0 to 15, in steps of [`Self::DEPTH_STEP`].
    pub depth: u8,
}

impl Vertex {
    /// World units to a step of depth.
    pub const DEPTH_STEP: i32 = 200;
}

/// `[u, v]` on the ground page for each corner of a triangle, in 256ths of a texel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TextureCoordinates(pub [[u16; 2]; 3]);

impl TextureCoordinates {
    /// The stored size in bytes.
    pub const SIZE: usize = 12;
}

/// A cube. Neighbours each have their own copy of the edge that they share.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cube {
    /// Its light, sea, sky and fog.
    pub settings: Settings,
    /// Every stored record. See [`Self::live_decor`].
    pub decor: Vec<Decor>,
    /// The halves of each cell, in the order of [`Half::ALL`].
    pub triangles: Lattice<[Triangle; 2], CELLS>,
    /// What textured triangles choose from. Files may hold an index that is past them.
    pub coordinates: Vec<TextureCoordinates>,
    /// The height of each vertex.
    pub heights: Lattice<i16, VERTICES>,
    /// The light and water depth of each vertex.
    pub vertices: Lattice<Vertex, VERTICES>,
}

impl Cube {
    /// Reads a cube from its entries, in the order of [`CubePart::ALL`]. A blank one is empty.
    pub fn read(entries: [&[u8]; 6]) -> Result<Self, Error> {
        let [settings, decor, triangles, coordinates, heights, vertices] = entries;
        let corner = |r: &mut Reader<'_>| Ok([r.u16("a corner's u")?, r.u16("a corner's v")?]);
        let corners =
            |r: &mut Reader<'_>| Ok(TextureCoordinates([corner(r)?, corner(r)?, corner(r)?]));
        Ok(Self {
            settings: Settings::read(settings)?,
            decor: Decor::read_all(decor)?,
            triangles: Lattice::read(triangles, "the triangles", |cell| {
                let words = u64::from_le_bytes(cell);
                [words as u32, (words >> 32) as u32].map(Triangle::from)
            })?,
            coordinates: Reader::new(coordinates)
                .list(coordinates.len() / TextureCoordinates::SIZE, corners)?,
            heights: Lattice::read(heights, "the heights", i16::from_le_bytes)?,
            vertices: Lattice::read(vertices, "the vertex bytes", |[byte]| Vertex {
                light: byte & 15,
                depth: byte >> 4,
            })?,
        })
    }

    /// The stored entries, in the order of [`CubePart::ALL`].
    pub fn to_entries(&self) -> [Vec<u8>; 6] {
        let triangles = self.triangles.0.as_flattened().iter();
        let coordinates = self.coordinates.iter().flat_map(|corners| corners.0.as_flattened());
        [
            self.settings.to_bytes(),
            self.decor.iter().flat_map(Decor::to_bytes).collect(),
            triangles.flat_map(|&triangle| u32::from(triangle).to_le_bytes()).collect(),
            coordinates.flat_map(|value| value.to_le_bytes()).collect(),
            self.heights.0.iter().flat_map(|height| height.to_le_bytes()).collect(),
            self.vertices.0.iter().map(|vertex| vertex.depth << 4 | vertex.light & 15).collect(),
        ]
    }

    /// The decor that the settings count. The engine ignores any record after it.
    pub fn live_decor(&self) -> &[Decor] {
        let count = usize::try_from(self.settings.decor_count).unwrap_or(0);
        self.decor.get(..count).unwrap_or(&self.decor)
    }

    /// The vertices `[x, z]` of one half of a cell, in the order of its texture coordinates.
    #[inline]
    pub fn corners(&self, [x, z]: [usize; 2], half: Half) -> [[usize; 2]; 3] {
        self.triangles[[x, z]][0].diagonal.corners(half).map(|[dx, dz]| [x + dx, z + dz])
    }

    /// Every triangle with its vertices, in stored order.
    pub fn faces(&self) -> impl Iterator<Item = (Triangle, [[usize; 2]; 3])> {
        let cells = (0..CELLS).flat_map(|z| (0..CELLS).map(move |x| [x, z]));
        cells.flat_map(|cell| {
            Half::ALL.map(|half| (self.triangles[cell][half as usize], self.corners(cell, half)))
        })
    }
}
