//! Most actors stand still most of the time, and a move that came to nothing would do so again.

use lba2_formats::room::Ground;
use lba2_formats::vocabulary::{ActorFlags, MoveType, WorkFlags};
use lba2_formats::{Bounds, Vec3};

use super::{FARTHEST, Move, contact};
use crate::world::room::Room;
use crate::world::{ActorId, World, zones};

/// These give a move something to do even when it goes nowhere.
const RESTLESS: WorkFlags = WorkFlags::FALLING
    .union(WorkFlags::WEIGHTLESS)
    .union(WorkFlags::HITTING)
    .union(WorkFlags::SUPER_HITTING)
    .union(WorkFlags::IGNORES_GROUND);

/// Where an actor's last move changed nothing. It is dropped when its stance changes.
#[derive(Debug, Clone)]
pub(in crate::world) struct Rest {
    room: Room,
    pub(in crate::world) is_in_no_zone: bool,
}

impl Rest {
    #[cold]
    fn at(world: &World, place: Vec3) -> Option<Self> {
        let place = Vec3 { y: place.y.max(0), ..place };
        let is_in_no_zone = !world.zones.iter().any(|zone| zones::contains(zone, place));
        Some(Self { room: world.land.room()?.clone(), is_in_no_zone })
    }
}

/// Whether a move to `goal` would go nowhere, with nobody and nothing but the room to affect it.
#[inline(always)]
pub(super) fn is_idle(world: &World, id: ActorId, goal: Vec3) -> bool {
    let actor = &world.actors[id];
    let is_still = goal == actor.previous && goal == actor.position;
    if !is_still || id == ActorId::HERO || actor.is(RESTLESS) || actor.carrier.is_some() {
        return false;
    }
    let Bounds { min, max } = actor.world_bounds();
    let shaft = Bounds { min: Vec3 { y: -FARTHEST, ..min }, max: Vec3 { y: FARTHEST, ..max } };
    actor.move_type != MoveType::Wagon
        && contact::next_obstacle(&world.actors, id, shaft, 0).is_none()
}

/// Stands in for an idle move that is like the last, and tells whether this one is.
#[inline(always)]
pub(super) fn repeat(world: &mut World, id: ActorId) -> bool {
    world.actors.close();
    let is_same =
        world.actors[id].rest.as_ref().is_some_and(|rest| Some(&rest.room) == world.land.room());
    world.leftovers.grazed &= !is_same;
    is_same
}

/// For after any other move.
#[inline(always)]
pub(super) fn note(step: &mut Move<'_, '_>, was_idle: bool) {
    let actor = step.actor();
    let rests = was_idle
        && step.safe
        && actor.position == step.from
        && actor.has(ActorFlags::HITS_SCENERY)
        && actor.ground.ground() == Ground::PLAIN
        && !actor.grazed;
    if rests || actor.rest.is_some() {
        let rest = rests.then(|| Rest::at(step.world, step.from)).flatten();
        step.world.actors.close();
        step.world.actors.amend(step.id, |actor| actor.rest = rest);
    }
}
