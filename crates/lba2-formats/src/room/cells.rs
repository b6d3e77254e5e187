//! Boxes of cells.

use super::{BlockSet, Collision};
use crate::Error;
use crate::reader::Reader;

/// One cell of a room.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// A block of the room's library, counted from 1, or 0 for none.
    pub block: u8,
    /// Which part of that block. With no block, it is a [`Collision`].
    pub part: u8,
}

impl Cell {
    /// Nothing at all.
    pub const EMPTY: Self = Self { block: 0, part: 0 };

    /// An obstacle that is not drawn.
    pub const fn invisible(collision: Collision) -> Self {
        Self { block: 0, part: collision.0 }
    }

    pub(super) fn read_from(reader: &mut Reader<'_>) -> Result<Self, Error> {
        reader.array("a cell").map(|[block, part]| Self { block, part })
    }

    pub(super) fn to_bytes(self) -> [u8; 2] {
        [self.block, self.part]
    }
}

/// A box of cells. Places are `[x, y, z]`, and y changes fastest, then x, then z.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cells<T = Cell> {
    size: [u8; 3],
    pub(super) cells: Vec<T>,
}

impl<T: Copy> Cells<T> {
    /// A box that has `cell` everywhere.
    pub fn filled(size: [u8; 3], cell: T) -> Self {
        Self { size, cells: vec![cell; size.map(usize::from).iter().product()] }
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> [u8; 3] {
        self.size
    }

    /// The cell at a place, unless that is outside.
    #[inline]
    pub fn get(&self, place: [usize; 3]) -> Option<T> {
        self.index(place).map(|index| self.cells[index])
    }

    /// The same, to be changed.
    #[inline]
    pub fn get_mut(&mut self, place: [usize; 3]) -> Option<&mut T> {
        self.index(place).map(|index| &mut self.cells[index])
    }

    /// Every cell with its place, in the order in which the engine draws them.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; 3], T)> {
        self.in_columns(|_| true)
    }

    fn in_columns(&self, wanted: impl Fn(&[T]) -> bool) -> impl Iterator<Item = ([usize; 3], T)> {
        let [width, height, _] = self.size.map(usize::from);
        let columns = self.cells.chunks(height.max(1)).enumerate();
        columns.filter(move |(_, column)| wanted(column)).flat_map(move |(index, column)| {
            let (x, z) = (index % width, index / width);
            column.iter().enumerate().map(move |(y, &cell)| ([x, y, z], cell))
        })
    }

    #[inline]
    fn index(&self, [x, y, z]: [usize; 3]) -> Option<usize> {
        let [width, height, depth] = self.size.map(usize::from);
        (x < width && y < height && z < depth).then(|| (z * width + x) * height + y)
    }
}

impl Cells {
    /// As [`Self::iter`], without the empty cells.
    pub fn occupied(&self) -> impl Iterator<Item = ([usize; 3], Cell)> {
        // Most columns are empty, and looking at all of one at once is quicker than stopping early.
        let is_used =
            |column: &[Cell]| column.iter().fold(0, |any, it| any | it.block | it.part) != 0;
        self.in_columns(is_used).filter(|&(_, cell)| cell != Cell::EMPTY)
    }

    /// The blocks that some cell shows.
    pub fn blocks(&self) -> BlockSet {
        self.occupied().map(|(_, cell)| cell.block).collect()
    }
}

/// A piece that a scene lays over its room. Its empty cells replace the room's too.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fragment(pub Cells);

impl Fragment {
    /// Reads an entry.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        let size: [u8; 3] = reader.array("the fragment's size")?;
        let cells = reader.list(size.map(usize::from).iter().product(), Cell::read_from)?;
        Ok(Self(Cells { size, cells }))
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Cells { size, cells } = &self.0;
        size.iter().copied().chain(cells.iter().flat_map(|cell| cell.to_bytes())).collect()
    }
}
