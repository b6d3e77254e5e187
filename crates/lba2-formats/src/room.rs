//! Interiors in `lba_bkg.hqr`: grids of blocks, whose parts are drawn with bricks.

use std::collections::BTreeSet;

use crate::Error;
use crate::field::record;
use crate::reader::Reader;

record! {
    /// Entry 0: where each section of the archive starts, and the sizes of the engine's buffers.
    Header {
        /// The slot of grid 0.
        first_grid: u16,
        /// The slot of fragment 0.
        first_fragment: u16,
        /// The slot of block library 0.
        first_library: u16,
        /// The slot of brick 0.
        first_brick: u16,
        /// The number of bricks.
        bricks: u16,
        /// The brick that collides and is never drawn.
        hidden_brick: u16,
        /// The size of the largest grid.
        largest_grid: u32,
        /// The size of the largest block library.
        largest_library: u32,
        /// The most bytes of bricks that one grid uses, with their offset table.
        brick_room: u32,
        /// The same for the masks that the engine makes of them.
        mask_room: u32,
    }
}

impl Header {
    /// Reads entry 0.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        Self::read_from(&mut Reader::new(data))
    }
}

/// The bricks, counted from 0, that the engine loads for `grid`, given that grid's library.
pub fn used_bricks(grid: &[u8], library: &[u8]) -> Result<BTreeSet<usize>, Error> {
    let used: [u8; 32] = Reader::at(grid, 2).array("the used blocks")?;
    let mut bricks = BTreeSet::new();
    for block in (1..256).filter(|block| used[block / 8] & (0x80 >> (block % 8)) != 0) {
        let start = Reader::at(library, 4 * (block - 1)).u32("a block's offset")?;
        let mut reader = Reader::at(library, start as usize);
        let size: [u8; 3] = reader.array("a block's size")?;
        for _ in 0..size.map(usize::from).iter().product() {
            let [_, _, low, high] = reader.array("a part of a block")?;
            bricks.extend(usize::from(u16::from_le_bytes([low, high])).checked_sub(1));
        }
    }
    Ok(bricks)
}

/// The size of the mask that the engine makes of a brick: per row, a count and the lengths of
/// spans that are clear and solid in turn, starting with a clear one.
pub fn mask_size(brick: &[u8]) -> Result<usize, Error> {
    let mut reader = Reader::new(brick);
    let header @ [_, height, _, _] = reader.array("the picture's size")?;
    let mut size = header.len();
    for _ in 0..height {
        let (mut spans, mut was_solid) = (1, false);
        for _ in 0..reader.u8("a row")? {
            let run = reader.u8("a run")?;
            let pixels = [0, usize::from(run & 0x3f) + 1, 1, 1][usize::from(run >> 6)];
            reader.bytes(pixels, "a run's pixels")?;
            spans += usize::from((pixels > 0) != was_solid);
            was_solid = pixels > 0;
        }
        size += 1 + spans;
    }
    Ok(size)
}
