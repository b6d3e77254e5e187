//! Extras meeting actors.

use lba2_formats::vocabulary::{ActorFlags, WorkFlags};
use lba2_formats::{Angle, Bounds, SampleId, Vec3};

use super::{Extra, Flags, sound_at};
use crate::Assets;
use crate::maths::overlap;
use crate::world::actor::bearing;
use crate::world::actors::Company;
use crate::world::{ActorId, Outcome, World, combat};

const BALL_BURST: SampleId = SampleId(8);
/// The glove covers the half of the circle that its wearer faces.
const GLOVE_REACH: i32 = Angle::TURN / 4;
/// The fraction bits of a time along a sweep.
const PRECISION: u32 = 12;

/// The first actor that the extra reaches into.
pub(in crate::world) fn touched(
    world: &World,
    assets: &Assets<'_>,
    extra: &mut Extra,
) -> Outcome<Option<ActorId>> {
    let bounds = extra.bounds(assets)?;
    // Its owner matters even when far away, as it may then come back and hit them.
    let owner = extra.owner.and_then(|id| world.actors.id(id.0.into()).ok());
    let near = owner.into_iter().fold(world.actors.near(bounds), Company::with);
    Ok(first_among(world, near, extra, |actor| overlap(bounds, actor)))
}

pub(super) fn first_met(
    world: &World,
    extra: &mut Extra,
    meets: impl Fn(Bounds) -> bool,
) -> Option<ActorId> {
    first_among(world, world.actors.ids(), extra, meets)
}

/// Bonuses and homing shots pass through actors that are invisible.
fn first_among(
    world: &World,
    actors: impl Iterator<Item = ActorId>,
    extra: &mut Extra,
    meets: impl Fn(Bounds) -> bool,
) -> Option<ActorId> {
    let by_sight = extra.has(Flags::BONUS | Flags::HOMES);
    for id in actors {
        let actor = &world.actors[id];
        let present = actor.body.is_some() && !(by_sight && actor.has(ActorFlags::INVISIBLE));
        if present && extra.can_hit(id, meets(actor.world_bounds())) {
            return Some(id);
        }
    }
    None
}

/// Tells whether the blow lands, as it does unless the actor deflects it.
pub(super) fn hit(
    world: &mut World,
    assets: &Assets<'_>,
    extra: &mut Extra,
    id: ActorId,
) -> Outcome<bool> {
    let Some(owner) = extra.owner else { return Ok(true) };
    let actor = &mut world.actors[id];
    if extra.force == 0 {
        actor.hit_by = Some(owner);
    } else {
        let aside = actor.heading.steps() - bearing(actor.position, extra.position).steps();
        let ahead = (aside + GLOVE_REACH).rem_euclid(Angle::TURN) <= 2 * GLOVE_REACH;
        if extra.has(Flags::DEFLECTABLE) && actor.is(WorkFlags::DEFLECTING) && ahead {
            deflect(world, extra, id);
            return Ok(false);
        }
        combat::hit(world, assets, owner, id, extra.force.into(), None)?;
    }
    if extra.has(Flags::BALL) && world.actors[id].is_sprite() {
        sound_at(world, BALL_BURST, extra.position);
    }
    Ok(true)
}

/// Sends it back in a low arc, as a shot of the actor's own.
fn deflect(world: &World, extra: &mut Extra, id: ActorId) {
    let Vec3 { x, z, .. } = extra.flight.velocity;
    extra.flight.velocity = Vec3::new(-x, 10, -z);
    extra.flight.weight = 2;
    extra.restart(extra.position, world.now());
    (extra.owner, extra.force) = (Some(id), extra.deflected_force);
    extra.flags -= Flags::HAS_IMPACT;
}

/// Whether a box that has just moved by `way` is in `target`, or had a corner in it at a moment
/// when a face of each was level.
pub(in crate::world) fn sweeps(moved: Bounds, way: Vec3, target: Bounds) -> bool {
    if overlap(moved, target) {
        return true;
    }
    let wide = |Vec3 { x, y, z }| [i64::from(x), i64::from(y), i64::from(z)];
    let (from, way, size) = (wide(moved.min - way), wide(way), wide(moved.max - moved.min));
    let (low, high) = (wide(target.min), wide(target.max));
    let apart =
        |n: usize| from[n] + way[n].min(0) > high[n] || from[n] + way[n].max(0) + size[n] < low[n];
    let inside = |n: usize, at: i64| {
        [at, at + size[n]].iter().any(|corner| (low[n]..=high[n]).contains(corner))
    };
    let crosses = |axis: usize| {
        let (near, far) = (low[axis], high[axis]);
        [near, near - size[axis], far, far - size[axis]].into_iter().enumerate().any(|(nth, at)| {
            // The engine takes the time of the second height for the fourth too.
            let timed = if (axis, nth) == (1, 3) { near - size[axis] } else { at };
            let time = ((timed - from[axis]) << PRECISION) / way[axis];
            let place = |n| if n == axis { at } else { from[n] + ((time * way[n]) >> PRECISION) };
            (0..=1 << PRECISION).contains(&time) && (0..3).all(|n| inside(n, place(n)))
        })
    };
    !(0..3).any(apart) && (0..3).any(|axis| way[axis] != 0 && crosses(axis))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cube(x: i32, y: i32, side: i32) -> Bounds {
        Bounds { min: Vec3::ZERO, max: Vec3::new(side, side, side) }.moved(Vec3::new(x, y, 0))
    }

    #[test]
    fn a_fast_shot_meets_what_it_jumps_over_but_not_what_it_passes() {
        let (target, way) = (cube(0, 0, 100), Vec3::new(1000, 0, 0));
        assert!(sweeps(cube(500, 40, 10), way, target));
        assert!(!sweeps(cube(500, 140, 10), way, target));
        assert!(!sweeps(cube(1500, 40, 10), way, target));
    }
}
