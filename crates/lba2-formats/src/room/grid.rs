//! A room's cells, which are stored as columns of runs.

use std::collections::HashMap;

use super::{Cell, Cells};
use crate::reader::Reader;
use crate::{Error, FragmentId, LibraryId};

const WIDTH: usize = Grid::SIZE[0] as usize;
const HEIGHT: usize = Grid::SIZE[1] as usize;
const COLUMNS: usize = WIDTH * Grid::SIZE[2] as usize;
const LENGTH: u8 = 0x3f;
const LISTED: u8 = 0x40;
const REPEATED: u8 = 0x80;

/// Some of the blocks 1 to 255.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BlockSet([u8; 32]);

impl BlockSet {
    /// Whether `block` is one of them.
    pub fn contains(&self, block: u8) -> bool {
        self.0[usize::from(block / 8)] & (0x80 >> (block % 8)) != 0
    }

    /// The blocks, in rising order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=u8::MAX).filter(move |&block| self.contains(block))
    }
}

impl Extend<u8> for BlockSet {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, blocks: I) {
        for block in blocks.into_iter().filter(|&block| block > 0) {
            self.0[usize::from(block / 8)] |= 0x80 >> (block % 8);
        }
    }
}

impl FromIterator<u8> for BlockSet {
    fn from_iter<I: IntoIterator<Item = u8>>(blocks: I) -> Self {
        let mut set = Self::default();
        set.extend(blocks);
        set
    }
}

/// What comes before a grid's cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GridHeader {
    /// Where its blocks are.
    pub library: LibraryId,
    /// The fragment that its scenes call 0.
    pub first_fragment: u8,
    /// The blocks whose bricks are loaded. Those of its fragments have to be among them.
    pub loaded: BlockSet,
}

impl GridHeader {
    /// Its size in bytes.
    pub const SIZE: usize = 34;

    /// Reads the start of a grid.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(data);
        Ok(Self {
            library: LibraryId(reader.u8("the library")?),
            first_fragment: reader.u8("the first fragment")?,
            loaded: BlockSet(reader.array("the used blocks")?),
        })
    }

    /// The stored bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&[self.library.0, self.first_fragment][..], &self.loaded.0].concat()
    }

    /// The fragment that a zone of one of its scenes means by `number`.
    pub fn fragment(&self, number: i32) -> Option<FragmentId> {
        number.checked_add(self.first_fragment.into())?.try_into().ok().map(FragmentId)
    }
}

/// A room.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    /// What it is built from.
    pub header: GridHeader,
    /// Its cells: [`Grid::SIZE`] of them.
    pub cells: Cells,
}

impl Grid {
    /// The cells of every room along x, y and z.
    pub const SIZE: [u8; 3] = [64, 25, 64];

    /// Reads an entry. A column that is too tall is cut, and one that is too short ends empty.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let header = GridHeader::read(data)?;
        let mut cells = Cells::filled(Self::SIZE, Cell::EMPTY);
        for (index, column) in cells.cells.chunks_mut(HEIGHT).enumerate() {
            read_column(data, index, column)?;
        }
        Ok(Self { header, cells })
    }

    /// The `[x, z]` and the height of the first column of an entry that is not as tall as a room.
    pub fn uneven_column(data: &[u8]) -> Option<([usize; 2], usize)> {
        (0..COLUMNS).find_map(|index| {
            let height = read_column(data, index, &mut []).ok()?;
            (height != HEIGHT).then_some(([index % WIDTH, index / WIDTH], height))
        })
    }

    /// The stored entry, in which equal columns are shared. Fails if they still pass 64 KiB.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        if self.cells.size() != Self::SIZE {
            return Err(Error::new(GridHeader::SIZE, "a room has 64 × 25 × 64 cells"));
        }
        let (mut out, mut columns, mut starts) =
            (self.header.to_bytes(), Vec::new(), HashMap::new());
        for (index, column) in self.cells.cells.chunks(HEIGHT).enumerate() {
            let start = *starts.entry(column).or_insert_with(|| {
                let start = 2 * COLUMNS + columns.len();
                write_column(column, &mut columns);
                start
            });
            let start = u16::try_from(start).map_err(|_| {
                let (x, z) = (index % WIDTH, index / WIDTH);
                let cause = format!("the column at x {x}, z {z} lies past the 64 KiB of a room");
                Error::new(out.len(), cause)
            })?;
            out.extend(start.to_le_bytes());
        }
        out.extend(columns);
        Ok(out)
    }
}

/// Fills as much of `column` as there is, and gives the height that the runs add up to.
fn read_column(data: &[u8], index: usize, column: &mut [Cell]) -> Result<usize, Error> {
    let start = Reader::at(data, GridHeader::SIZE + 2 * index).u16("a column's offset")?;
    let reader = &mut Reader::at(data, GridHeader::SIZE + usize::from(start));
    let mut height = 0;
    for _ in 0..reader.u8("the number of runs")? {
        let run = reader.u8("a run")?;
        let levels = height..height + usize::from(run & LENGTH) + 1;
        height = levels.end;
        let within = levels.start.min(column.len())..levels.end.min(column.len());
        if run & LISTED != 0 {
            let listed = reader.bytes(2 * levels.len(), "a run's cells")?.as_chunks().0;
            for (cell, &[block, part]) in column[within].iter_mut().zip(listed) {
                *cell = Cell { block, part };
            }
        } else if run & REPEATED != 0 {
            column[within].fill(Cell::read_from(reader)?);
        }
    }
    Ok(height)
}

fn write_column(column: &[Cell], out: &mut Vec<u8>) {
    let count = out.len();
    out.push(0);
    // Where the run of single cells starts that the next one can join.
    let mut list: Option<usize> = None;
    for run in column.chunk_by(PartialEq::eq) {
        let (cell, more) = (run[0], run.len() as u8 - 1);
        let single = more == 0 && cell != Cell::EMPTY;
        match list {
            Some(start) if single => out[start] += 1,
            _ => {
                list = single.then_some(out.len());
                out[count] += 1;
                out.push(match cell {
                    Cell::EMPTY => more,
                    _ if single => LISTED,
                    _ => REPEATED | more,
                });
            }
        }
        if cell != Cell::EMPTY {
            out.extend(cell.to_bytes());
        }
    }
}
