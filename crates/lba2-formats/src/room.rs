//! Interiors in `lba_bkg.hqr`: grids of blocks, whose parts are drawn with bricks.

mod cells;
mod grid;
mod library;
mod surface;
#[cfg(test)]
mod tests;

pub use self::cells::{Cell, Cells, Fragment};
pub use self::grid::{BlockSet, Grid, GridHeader};
pub use self::library::{Block, Library, Part};
pub use self::surface::{Code, Collision, Ground};
use crate::field::record;
use crate::reader::Reader;
use crate::{Error, RoomId};

/// The size of a cell along x, y and z, in world units.
pub const CELL_SIZE: [i32; 3] = [512, 256, 512];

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
    /// The hidden brick of a game that hides none: the last one in the engine's table of bricks.
    pub const NO_HIDDEN_BRICK: u16 = 19_999;

    /// Reads entry 0.
    pub fn read(data: &[u8]) -> Result<Self, Error> {
        Self::read_from(&mut Reader::new(data))
    }
}

/// The entry after the last brick: what each scene is played in, by scene number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RoomList(pub [SceneRoom; Self::SCENES]);

/// One scene's place in the [`RoomList`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SceneRoom {
    /// The scene's type, which the engine does not read.
    pub kind: u8,
    /// The room, if the scene is an interior.
    pub room: RoomId,
}

impl RoomList {
    /// How many scenes it covers.
    pub const SCENES: usize = 256;

    /// Reads the entry. The scenes past the end of a short one get room 0.
    pub fn read(data: &[u8]) -> Self {
        let pairs: &[[u8; 2]] = data.as_chunks().0;
        Self(std::array::from_fn(|scene| {
            let [kind, room] = pairs.get(scene).copied().unwrap_or_default();
            SceneRoom { kind, room: RoomId(room) }
        }))
    }

    /// The stored entry.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|scene| [scene.kind, scene.room.0]).collect()
    }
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
