//! The edges of a cube, and the open sea beyond the last one.

use lba2_formats::Vec3;
use lba2_formats::vocabulary::GenericAnimation::{Shock, Shock2, TakeHit, Walk};

use crate::world::island::OPEN_SEA;
use crate::world::land::Land;
use crate::world::movement::{MARGIN, Move};
use crate::world::room::{CELL, WIDTH};
use crate::world::{Arrival, Outcome, Passage};

/// A hero who reels from a blow is kept this much further in, and takes no exit.
const REELING_MARGIN: i32 = MARGIN + 10;
/// How far into the open sea he arrives.
const OFFSHORE: i32 = MARGIN + CELL.x;

/// Keeps the move inside the cube. Tells which way it would have left: -1, 0 or 1 along x and z.
pub(super) fn hold_in(step: &mut Move<'_, '_>) -> [i32; 2] {
    // The buggy may be parked in the next cube.
    if step.world.buggy.is(step.id) {
        return [0; 2];
    }
    let reels = step.is_hero() && step.actor().plays(&[Shock, Shock2, TakeHit]);
    let margin = if reels { REELING_MARGIN } else { MARGIN };
    let beyond = [&mut step.to.x, &mut step.to.z].map(|at| {
        let wanted = std::mem::replace(at, (*at).clamp(margin, WIDTH - margin));
        (wanted - *at).signum()
    });
    step.world.leftovers.held_at_edge = beyond.map(|way| way != 0 && !reels);
    beyond
}

/// Sends the hero to the open sea if the map has no cube `beyond`, unless he sails or flies.
pub(super) fn put_to_sea(step: &mut Move<'_, '_>, beyond: [i32; 2]) -> Outcome {
    let Land::Island(island) = &step.world.land else { return Ok(()) };
    let flies = step.world.hero.wears_pack() && step.actor().animation == Walk;
    let on_foot = step.is_hero() && step.actor().carried_by().is_none() && !flies;
    if beyond == [0; 2] || !on_foot || island.has_neighbour(beyond, step.assets)? {
        return Ok(());
    }
    step.world.leftovers.adrift_at = [0, 1].map(|axis| island.place[axis] + beyond[axis]);
    let across = |way: i32, at| match way {
        0 => at,
        1 => OFFSHORE,
        _ => WIDTH - OFFSHORE,
    };
    let position = Vec3::new(across(beyond[0], step.to.x), step.to.y, across(beyond[1], step.to.z));
    let arrival = Arrival::At { position, on_floor: true };
    (step.world.passage, step.safe) = (Some(Passage { scene: OPEN_SEA, arrival }), false);
    Ok(())
}
