//! The animated tiles of an island's ground, which only the picture shows.

use lba2_formats::island::{IslandFiles, Page, Settings};

use crate::world::land::Land;
use crate::world::{Outcome, World};
use crate::{Assets, Terrain};

/// In milliseconds.
const FRAME_TIME: u32 = 250;
/// For each tile, the column of the sky page at which its frames start, and how many there are.
const STRIPS: [(usize, u32); 4] = [(0, 8), (0, 8), (64, 6), (64, 6)];
/// The row of the sky page at which the first tile's frames are.
const FIRST_ROW: usize = 128;

/// A square of the sky page that is copied over the ground page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileFrame {
    /// The offset of its first texel in the sky page.
    pub from: usize,
    /// The same in the ground page. Part or all of it may lie beyond the end.
    pub to: usize,
}

/// How far the animated ground has got since all was last drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TileProgress {
    /// How often the tiles have moved on.
    pub steps: u32,
    /// How many drawings there have been since they last did. Each renews a quarter of the ground.
    pub drawings: u8,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tiles {
    pub(super) step: u32,
    drawings: u8,
    due: u32,
    /// What has been copied over an island's ground page since it was loaded, oldest first.
    frames: Vec<TileFrame>,
    island: Option<IslandFiles>,
}

impl Tiles {
    pub(super) fn frames(&self, island: IslandFiles) -> &[TileFrame] {
        if self.island == Some(island) { &self.frames } else { &[] }
    }

    pub(super) fn count_drawing(&mut self) {
        self.drawings = self.drawings.saturating_add(1);
    }

    pub(super) fn since(&self, step: u32) -> TileProgress {
        TileProgress { steps: self.step - step, drawings: self.drawings }
    }
}

/// Moves the tiles on when it is time, provided that the last picture showed any.
#[inline(never)]
pub(in crate::world) fn advance(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let (Land::Island(island), Some(sight)) = (&world.land, assets.sight()) else { return Ok(()) };
    let (now, tiles) = (world.clock.now.0, &mut world.sight.tiles);
    if tiles.island.replace(island.files) != Some(island.files) {
        tiles.frames.clear();
    }
    let Some(landscape) = world.sight.landscape.as_ref().filter(|_| now > tiles.due) else {
        return Ok(());
    };
    if sight.shows_animation(landscape, assets)? {
        (tiles.step, tiles.drawings, tiles.due) = (tiles.step + 1, 0, now.wrapping_add(FRAME_TIME));
        for frame in frames_at(&island.terrain, tiles.step) {
            tiles.frames.retain(|older| older.to != frame.to);
            tiles.frames.push(frame);
        }
    }
    Ok(())
}

/// Makes the tiles move on in the next tick, whenever they last did.
pub(in crate::world) fn hasten(world: &mut World) {
    world.sight.tiles.due = 0;
}

pub(super) fn frames_at(terrain: &Terrain, step: u32) -> impl Iterator<Item = TileFrame> {
    STRIPS.into_iter().enumerate().filter_map(move |(tile, (column, count))| {
        let to = usize::try_from(terrain.cube().settings.animated_tile(tile)?).ok()?;
        let (row, frame) = (FIRST_ROW + tile * Settings::TILE_SIDE, (step % count) as usize);
        Some(TileFrame { from: row * Page::SIDE + column + frame * Settings::TILE_SIDE, to })
    })
}
