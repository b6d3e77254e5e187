//! The part of an island that a scene is on.

use lba2_formats::island::{CubeId, IslandFiles, Map};
use lba2_formats::vocabulary::EngineVariable;
use lba2_formats::{Angle, SceneId};

use super::{Outcome, Progress, World};
use crate::{Assets, Error, Terrain};

/// The scene that stands in for any place that is not on an island's map.
pub(super) const OPEN_SEA: SceneId = SceneId(94);
pub(super) const CITADEL: u8 = 0;
const CELEBRATION: u8 = 5;
/// The chapter in which the storm over the Citadel has passed.
const AFTER_THE_STORM: i16 = 2;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Island {
    pub(super) files: IslandFiles,
    /// The column and the row of its map.
    pub(super) place: [i32; 2],
    pub(super) terrain: Terrain,
}

impl Island {
    /// The one that the world's settings name.
    pub(super) fn load(world: &World, assets: &Assets<'_>) -> Outcome<Self> {
        let files = files(world)?;
        if world.scene == OPEN_SEA {
            let left = world.land.terrain().map(|terrain| &**terrain.cube());
            let place = world.leftovers.adrift_at;
            return Ok(Self { files, place, terrain: Terrain::open_sea(left) });
        }
        let place @ [x, y] = [world.settings.map_x, world.settings.map_y].map(i32::from);
        let id = cube_at(assets.island_map(files)?, place).ok_or_else(|| {
            Error::new(format_args!("the map of {} has no cube at {x}, {y}", files.terrain()))
        })?;
        let terrain = Terrain::new(assets.cube(files, id)?.clone(), |n| is_set(&world.progress, n));
        Ok(Self { files, place, terrain })
    }

    /// Decor comes and goes with its variables only when the whole picture is drawn.
    pub(super) fn refresh(&mut self, progress: &Progress) {
        self.terrain = Terrain::new(self.terrain.cube().clone(), |n| is_set(progress, n));
    }

    /// The open sea is left with the depths of the last cube that was drawn around it.
    pub(super) fn borrow_depths(&mut self, beta: Angle, assets: &Assets<'_>) -> Outcome {
        let map = assets.island_map(self.files)?;
        let on_map = |at: i32| usize::try_from(at).ok().filter(|&at| at < Map::SIDE);
        let cube =
            |[dx, dy]: [i32; 2]| map.cube(on_map(self.place[0] + dx)?, on_map(self.place[1] + dy)?);
        if let Some(id) = horizon(beta).rev().find_map(cube) {
            self.terrain = Terrain::open_sea(Some(assets.cube(self.files, id)?));
        }
        Ok(())
    }

    /// Whether the map has a cube so many columns and rows away.
    pub(super) fn has_neighbour(&self, [dx, dy]: [i32; 2], assets: &Assets<'_>) -> Outcome<bool> {
        let [x, y] = self.place;
        Ok(cube_at(assets.island_map(self.files)?, [x + dx, y + dy]).is_some())
    }
}

/// The columns and rows to the eight neighbours, in the order in which a camera draws them.
pub(super) fn horizon(beta: Angle) -> impl DoubleEndedIterator<Item = [i32; 2]> {
    let [across, down] = [[1, -1], [1, 1], [-1, 1], [-1, -1]][beta.steps() as usize / 1024];
    (0..9).filter(|&n| n != 4).map(move |n| [(n % 3 - 1) * across, (n / 3 - 1) * down])
}

/// Two islands change during the story, and have a second pair of archives for afterwards.
fn files(world: &World) -> Outcome<IslandFiles> {
    let number = world.settings.island;
    let has_changed = match number {
        CITADEL => !is_stormy(world),
        CELEBRATION => world.progress.owns(EngineVariable::StatueRisen),
        _ => false,
    };
    let mut pairs = IslandFiles::ALL.iter().filter(|files| files.number == number);
    let found = pairs.nth(has_changed.into()).copied();
    found.ok_or_else(|| Error::new(format_args!("there is no island {number}")))
}

/// A script's shower does not count, as it never lasts into the loading of a scene.
pub(super) fn is_stormy(world: &World) -> bool {
    world.progress.get(EngineVariable::Chapter) < AFTER_THE_STORM
}

/// The engine does not check the column, and so reads the next row.
fn cube_at(map: &Map, [x, y]: [i32; 2]) -> Option<CubeId> {
    let index = usize::try_from(y * Map::SIDE as i32 + x).ok()?;
    map.cube(index % Map::SIDE, index / Map::SIDE)
}

fn is_set(progress: &Progress, variable: u16) -> bool {
    progress.game_vars.get(usize::from(variable)).is_some_and(|&value| value != 0)
}
