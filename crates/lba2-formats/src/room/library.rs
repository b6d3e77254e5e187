//! The blocks that rooms are built from.

use std::collections::BTreeSet;

use super::{BlockSet, Cell, Code, Collision};
use crate::reader::Reader;
use crate::{BrickId, Error, offset_table};

/// A set of blocks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Library {
    /// Block 1 and those after it.
    pub blocks: Vec<Block>,
}

/// Something that takes one or more cells, such as a tile or a table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Block {
    /// Its cells along x, y and z.
    pub size: [u8; 3],
    /// One for each of them.
    pub parts: Vec<Part>,
}

/// One cell of a block.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Part {
    /// Its shape.
    pub collision: Collision,
    /// Read for the first part only; see [`Block::code`].
    pub code: Code,
    /// Its picture.
    pub brick: Option<BrickId>,
}

impl Block {
    /// The footstep and the ground of all its parts.
    pub fn code(&self) -> Code {
        self.parts.first().map(|part| part.code).unwrap_or_default()
    }

    fn read_from(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let size: [u8; 3] = reader.array("a block's size")?;
        let parts = reader.list(size.map(usize::from).iter().product(), |reader| {
            let [collision, code, low, high] = reader.array("a part of a block")?;
            let brick = u16::from_le_bytes([low, high]).checked_sub(1).map(BrickId);
            Ok(Part { collision: Collision(collision), code: Code(code), brick })
        })?;
        Ok(Self { size, parts })
    }

    fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        if self.parts.len() != self.size.map(usize::from).iter().product() {
            return Err(Error::new(0, "a block's parts do not fill its size"));
        }
        let mut out = self.size.to_vec();
        for part in &self.parts {
            let brick = part.brick.map_or(Some(0), |brick| brick.0.checked_add(1));
            let brick = brick.ok_or_else(|| Error::new(0, "brick numbers end at 65534"))?;
            out.extend([[part.collision.0, part.code.0], brick.to_le_bytes()].as_flattened());
        }
        Ok(out)
    }
}

impl Library {
    /// Reads an entry, whose offset table may lack the closing slot.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        let slots = Reader::new(data).u32("the size of the offset table")? as usize / 4;
        let mut starts = Reader::new(data).list(slots, |reader| reader.u32("a block's offset"))?;
        starts.pop_if(|&mut last| last == 0 || last as usize >= data.len());
        let mut parts = 0;
        let read = |start: u32| {
            let block = Block::read_from(&mut Reader::at(data, start as usize))?;
            // Slots may share one large block, which would then be held once for each.
            parts += block.parts.len();
            if parts > 16 * data.len() {
                return Err(Error::new(start as usize, "too many slots share a block"));
            }
            Ok(block)
        };
        Ok(Self { blocks: starts.into_iter().map(read).collect::<Result<_, _>>()? })
    }

    /// The stored entry. Fails unless each block has one part for each cell of its size.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let blocks = self.blocks.iter().map(Block::to_bytes);
        offset_table::write(&blocks.collect::<Result<Vec<_>, _>>()?)
    }

    /// The block that cells call `number`.
    #[inline]
    pub fn block(&self, number: u8) -> Option<&Block> {
        self.blocks.get(usize::from(number.checked_sub(1)?))
    }

    /// The part that a cell shows.
    #[inline]
    pub fn part(&self, cell: Cell) -> Option<&Part> {
        self.block(cell.block)?.parts.get(usize::from(cell.part))
    }

    /// The shape of a cell, visible or not. A part that the library lacks is free.
    #[inline]
    pub fn collision(&self, cell: Cell) -> Collision {
        match cell.block {
            0 => Collision(cell.part),
            _ => self.part(cell).map_or(Collision::FREE, |part| part.collision),
        }
    }

    /// The bricks that the engine loads for these blocks.
    pub fn bricks(&self, blocks: BlockSet) -> BTreeSet<BrickId> {
        let parts = blocks.iter().filter_map(|block| self.block(block)).flat_map(|b| &b.parts);
        parts.filter_map(|part| part.brick).collect()
    }
}
