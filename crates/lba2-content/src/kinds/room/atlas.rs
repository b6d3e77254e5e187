//! The bricks of a room, side by side in one picture.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec3;
use lba2_formats::sprite::RunLengthSprite;
use lba2_formats::{BrickId, Namespace};

use crate::forms::picture::Picture;
use crate::{Cause, Game};

/// The pixels that a cell covers on screen.
const CELL: [i32; 2] = [48, 39];
/// Those, and a margin of one.
const TILE: [usize; 2] = [50, 41];
/// A brick's outline is stepped and a cell's is straight. This much is filled in between them.
const RIM: i32 = 2;

pub(super) struct Atlas {
    pub(super) picture: Picture,
    tiles: BTreeMap<BrickId, Tile>,
}

struct Tile {
    corner: [usize; 2],
    full: bool,
}

impl Atlas {
    pub(super) fn of(game: &Game, bricks: impl Iterator<Item = BrickId>) -> Result<Self, Cause> {
        let bricks = BTreeSet::from_iter(bricks);
        let columns = bricks.len().isqrt() + 1;
        let (width, height) = (columns * TILE[0], bricks.len().div_ceil(columns) * TILE[1]);
        let mut picture = Picture { width, height, pixels: vec![None; width * height] };
        let mut tiles = BTreeMap::new();
        for (index, id) in bricks.into_iter().enumerate() {
            let brick =
                super::read(game, Namespace::Brick, id.0.into(), RunLengthSprite::read_brick)
                    .ok_or_else(|| format!("its {id} is missing or cannot be read"))?;
            let (corner, mut full) = ([index % columns * TILE[0], index / columns * TILE[1]], true);
            for (across, down) in (0..TILE[1]).flat_map(|y| (0..TILE[0]).map(move |x| (x, y))) {
                let (x, y) = (across as i32 - 1, down as i32 - 1);
                let pixel = pixel(&brick, x, y).or_else(|| {
                    let x = x.clamp(RIM, CELL[0] - 1 - RIM);
                    let inset = (2 * x + 1 - CELL[0]).abs() / 4 + RIM;
                    pixel(&brick, x, y.clamp(inset, CELL[1] - 1 - inset))
                });
                full &= pixel.is_some();
                picture.pixels[(corner[1] + down) * width + corner[0] + across] = pixel;
            }
            tiles.insert(id, Tile { corner, full });
        }
        Ok(Self { picture, tiles })
    }

    /// Whether nothing shows through a box with this brick.
    pub(super) fn is_full(&self, brick: BrickId) -> bool {
        self.tiles[&brick].full
    }

    /// The texture coordinates of a corner of a cell of size 1.
    pub(super) fn project(&self, brick: BrickId, IVec3 { x, y, z }: IVec3) -> [f32; 2] {
        let (pixel, corner) =
            ([24 + 24 * (x - z), 12 * (x + z) + 15 * (1 - y)], self.tiles[&brick].corner);
        let size = [self.picture.width, self.picture.height];
        [0, 1].map(|axis| (corner[axis] as i32 + 1 + pixel[axis]) as f32 / size[axis] as f32)
    }
}

/// What a brick shows at a place within its cell.
fn pixel(brick: &RunLengthSprite, x: i32, y: i32) -> Option<u8> {
    let x = u8::try_from(x - i32::from(brick.hot[0])).ok().filter(|&x| x < brick.width)?;
    let y = usize::try_from(y - i32::from(brick.hot[1])).ok()?;
    *brick.pixels.get(y * usize::from(brick.width) + usize::from(x))?
}
