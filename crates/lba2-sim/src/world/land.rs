//! What a scene stands on: a room or an island. The questions here suit both.

use lba2_formats::room::{Cell, Code, Collision};
use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::{ActorFlags, WorkFlags};
use lba2_formats::{Bounds, Vec3};

use super::island::Island;
use super::movement::Carrier;
use super::room::Room;
use super::{Actor, Outcome, World, sight};
use crate::terrain::crosses;
use crate::{Assets, Obstacle, Terrain};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Land {
    Room(Room),
    Island(Island),
}

impl Default for Land {
    fn default() -> Self {
        Self::Room(Room::default())
    }
}

impl Land {
    /// That of the world's scene and settings.
    pub(super) fn load(world: &World, assets: &Assets<'_>) -> Outcome<Self> {
        match world.settings.exterior {
            0 => Room::of(world.scene, assets).map(Self::Room),
            _ => Island::load(world, assets).map(Self::Island),
        }
    }

    pub(super) fn room(&self) -> Option<&Room> {
        if let Self::Room(room) = self { Some(room) } else { None }
    }

    pub(super) fn terrain(&self) -> Option<&Terrain> {
        if let Self::Island(island) = self { Some(&island.terrain) } else { None }
    }

    pub(super) fn is_outdoors(&self) -> bool {
        matches!(self, Self::Island(_))
    }

    /// An island has no blocks.
    pub(super) fn cell(&self, point: Vec3) -> Cell {
        self.room().map(|room| room.cell(point)).unwrap_or_default()
    }

    /// Lays a zone's fragment, or takes it up. An island has none.
    pub(super) fn set_fragment(&mut self, zone: &Zone, on: bool, assets: &Assets<'_>) -> Outcome {
        match self {
            Self::Room(room) if on => room.add_fragment(zone, assets),
            Self::Room(room) => room.remove_fragment(zone, assets),
            Self::Island(_) => Ok(()),
        }
    }
}

impl Actor {
    /// Whether the ground is the bed under the water for it, going by its last step.
    pub(super) fn is_wading(&self) -> bool {
        self.ground.ground().sinks()
    }
}

/// The engine answers some questions about the land for this actor, whatever they are about.
fn last_mover(world: &World) -> &Actor {
    &world.actors[world.leftovers.mover]
}

pub(super) fn obstacle(world: &World, terrain: &Terrain, point: Vec3) -> Option<Obstacle> {
    terrain.obstacle(point, last_mover(world).is_wading())
}

pub(super) fn is_solid(world: &World, point: Vec3) -> bool {
    match &world.land {
        Land::Room(room) => room.collision(point) != Collision::FREE,
        Land::Island(island) => obstacle(world, &island.terrain, point).is_some(),
    }
}

/// A room's invisible obstacles let extras through.
pub(super) fn stops_extras(world: &World, point: Vec3) -> bool {
    is_solid(world, point) && world.land.room().is_none_or(|room| room.cell(point).block != 0)
}

/// The height at which something rests on what it has flown into, if its box starts `bottom` above
/// its position. Outdoors it is never lowered, nor lifted onto decor.
pub(super) fn resting_height(world: &World, point: Vec3, bottom: i32) -> i32 {
    match &world.land {
        Land::Room(room) => {
            let cell = room.probe(point);
            match cell.slope_under(point).unwrap_or(cell.top()) {
                0 => point.y,
                surface => surface.wrapping_sub(bottom),
            }
        }
        Land::Island(island) => island.terrain.bed(point).wrapping_sub(bottom).max(point.y),
    }
}

/// What the last actor to move would find under its feet at `point`.
#[inline(always)]
pub(super) fn code_under(world: &World, point: Vec3) -> Code {
    match &world.land {
        Land::Room(room) => room.code(point - Vec3::new(0, 1, 0)),
        Land::Island(island) => footing(last_mover(world), &island.terrain, point),
    }
}

#[inline(never)]
fn footing(actor: &Actor, terrain: &Terrain, point: Vec3) -> Code {
    let walks = actor.has(ActorFlags::CAN_FALL) && !actor.is(WorkFlags::FALLING);
    let footing = match actor.carrier {
        Some(Carrier::Decor(id)) => terrain.cube().decor.get(id.0).map(|decor| decor.footing),
        None if walks => Some(terrain.footing(point)),
        _ => None,
    };
    Code(footing.unwrap_or_default().into())
}

/// The place on the scenery under `point`, where a shadow falls.
pub(super) fn floor(world: &World, point: Vec3) -> Vec3 {
    let y = match &world.land {
        Land::Room(room) => {
            let floor = room.floor_under(point);
            floor.settle(Vec3 { y: floor.top(), ..point }, is_weightless(world))
        }
        Land::Island(Island { terrain, .. }) => {
            let ground =
                if point.y < 0 { terrain.bed(point) } else { terrain.height(point, false) };
            let is_under = |it: &Bounds| {
                crosses(Bounds { min: point, max: point }, *it) && it.min.y <= point.y
            };
            let boxes = sight::drawn_decor(world).filter(is_under);
            boxes.filter(|_| ground != point.y).map(|it| it.max.y).fold(ground, i32::max)
        }
    };
    Vec3 { y, ..point }
}

/// `point`, put on the slope of its cell, or lifted out of the ground or the decor that it is in.
pub(super) fn settled(world: &World, point: Vec3) -> Vec3 {
    let y = match &world.land {
        Land::Room(room) => room.probe(point).settle(point, is_weightless(world)),
        Land::Island(Island { terrain, .. }) => match obstacle(world, terrain, point) {
            Some(Obstacle::Decor(id)) => terrain.cube().decor[id.0].bounds.max.y.wrapping_add(1),
            Some(_) => terrain.height(point, last_mover(world).is_wading()),
            None => point.y,
        },
    };
    Vec3 { y, ..point }
}

fn is_weightless(world: &World) -> bool {
    last_mover(world).is(WorkFlags::WEIGHTLESS)
}
