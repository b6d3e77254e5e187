//! Exits: plain ones, doors in an island's decor, and the edges between its cubes.

use lba2_formats::scene::Zone;
use lba2_formats::vocabulary::ZoneKind;
use lba2_formats::{Angle, SceneId, Vec3};

use super::ON;
use crate::world::ladder::CORNER_TO_FRONT;
use crate::world::movement::MARGIN;
use crate::world::room::{CELL, WIDTH};
use crate::world::{ActorId, Arrival, Happening, Outcome, Passage, World};
use crate::{Assets, Rounding, maths};

/// The arrival values that make an exit an edge, and where the hero then really arrives.
const EDGES: [(i32, i32); 2] = [(WIDTH - 2 * CELL.x, WIDTH - MARGIN), (CELL.x, MARGIN)];

/// Tells whether the hero goes through an exit that he is in.
#[inline(never)]
pub(super) fn take(world: &mut World, assets: &Assets<'_>, zone: &Zone) -> Outcome<bool> {
    let (hero, scene) = (world.actors.hero(), SceneId(zone.number));
    if world.first_tick || !is_open(zone) || hero.life_points <= 0 {
        return Ok(false);
    }
    let (leads_outdoors, is_door) = (assets.is_listed_outdoors(scene)?, is_door(zone));
    if (hero.drives() && !leads_outdoors) || (is_door && !is_at_door(world)) {
        return Ok(false);
    }
    let mut position = arrival(zone, hero.position, world.rounding);
    if !is_door && leads_outdoors && world.land.is_outdoors() {
        let [held_x, held_z] = &mut world.leftovers.held_at_edge;
        for (stated, held, at) in
            [(zone.info2, held_z, &mut position.z), (zone.info0, held_x, &mut position.x)]
        {
            match EDGES.iter().find(|edge| edge.0 == stated) {
                Some(&(_, arrival)) if std::mem::take(held) => *at = arrival,
                Some(_) => return Ok(false),
                None => {}
            }
        }
    }
    world.actors.hero_mut().turn_by(turn(zone).steps());
    let arrival = Arrival::At { position, on_floor: zone.info6 & 1 == 0 };
    world.passage = Some(Passage { scene, arrival });
    world.emit(Happening::InZone { actor: ActorId::HERO, kind: ZoneKind::Exit, number: zone.id() });
    Ok(true)
}

pub(in crate::world) fn is_open(exit: &Zone) -> bool {
    exit.info7 & ON != 0
}

/// Whether he cannot cross it. A door and an island's edge wait until he walks into something.
pub(in crate::world) fn ends_the_way(exit: &Zone, world: &World) -> bool {
    let is_edge = EDGES.iter().any(|edge| [exit.info0, exit.info2].contains(&edge.0));
    is_open(exit) && !is_door(exit) && !(is_edge && world.land.is_outdoors())
}

/// Where somebody at `place` in an exit comes out.
pub(in crate::world) fn arrival(exit: &Zone, place: Vec3, rounding: Rounding) -> Vec3 {
    let offset = place - exit.bounds().min;
    let [x, z] = maths::rotate([offset.x, offset.z], turn(exit), rounding);
    Vec3::new(exit.info0, exit.info1, exit.info2) + Vec3::new(x, offset.y, z)
}

fn turn(exit: &Zone) -> Angle {
    Angle::wrapping(exit.info3.wrapping_mul(-1024))
}

fn is_door(exit: &Zone) -> bool {
    exit.info5 & 1 != 0
}

/// Whether a step further would take the hero into decor.
fn is_at_door(world: &World) -> bool {
    let hero = world.actors.hero();
    let corner = [hero.bounds.min.x, hero.bounds.min.z];
    let ahead = hero.position + world.turned(corner, hero.heading + CORNER_TO_FRONT);
    let is_inside = [ahead.x, ahead.z].iter().all(|at| (0..WIDTH).contains(at));
    let terrain = world.land.terrain().filter(|_| is_inside);
    terrain.is_some_and(|terrain| terrain.touched(hero.bounds.moved(ahead), None).is_some())
}
