//! Wagons on rails.
//!
//! A wagon keeps its course in its `info` words and its route through points in `sprite`, where
//! scenes, scripts and saves expect them.

mod rails;
mod undercarriage;

use lba2_formats::{Angle, Vec3};

use self::rails::{Bend, Compass, Rail};
pub(super) use self::undercarriage::Undercarriage;
use super::room::CELL;
use super::{Actor, ActorId, Outcome, World};
use crate::Assets;
use crate::rate::{Rate, Turn};

/// The `info` words: the [`Bend::sense`] or 0 on a straight, a phase, and the bend's centre.
const SENSE: usize = 0;
const PHASE: usize = 1;
const CENTRE_X: usize = 2;
const CENTRE_Z: usize = 3;

/// The phases. On a straight, any but the first makes the wagon take up its speed afresh.
const CRUISING: i32 = 0;
const TURNING: i32 = 1;
const TURNED: i32 = -1;

/// The routes through points, of which a wagon keeps to one until it meets another kind of rail.
const NO_ROUTE: i16 = 0;
const TRAILING: i16 = 1;
const BRANCHING: i16 = 2;
const THROUGH: i16 = 3;
const JOINING: i16 = 4;

const BEND_RADIUS: i32 = 768;
/// Steps of turning for so many units of travel round a bend.
const BEND_GEARING: (i32, i32) = (51_200, 60_319);

/// What a wagon knows of the railway.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wagon {
    rail: Option<Rail>,
    /// Whether the front axle, and the rear one, were last below their rest.
    hanging: [bool; 2],
}

/// Sets a wagon's course by the rail that it is on.
#[cold]
pub(super) fn steer(world: &mut World, _assets: &Assets<'_>, id: ActorId) -> Outcome {
    let wagon = &world.actors[id];
    let rail = Rail::at(world, wagon.position - Vec3::new(0, 1, 0));
    let zone = wagon.rail_zone.and_then(|index| world.zones.get(index));
    let (is_switched, wagon) = (zone.is_some_and(|zone| zone.info1 != 0), &mut world.actors[id]);
    wagon.wagon.rail = rail;
    match rail {
        Some(Rail::Straight(way) | Rail::Slope(way)) => {
            wagon.sprite = NO_ROUTE;
            go_straight(wagon, way);
        }
        Some(Rail::Curve(bend, forwards)) if wagon.info[PHASE] != TURNING => {
            let way = Compass::before(wagon.heading);
            (wagon.heading, wagon.sprite) = (way.heading(), NO_ROUTE);
            go_round(wagon, if forwards.contains(&way) { bend } else { bend.backwards() });
        }
        Some(Rail::Points(branch)) => cross_points(wagon, branch, is_switched),
        _ => {}
    }
    Ok(())
}

fn cross_points(wagon: &mut Actor, branch: Bend, is_switched: bool) {
    let Bend(main, _) = branch;
    let is_trailing = wagon.heading == main.opposite().heading();
    if wagon.sprite == NO_ROUTE {
        wagon.sprite = match (wagon.heading == main.heading(), is_switched) {
            (true, true) => BRANCHING,
            (true, false) => THROUGH,
            _ if is_trailing => TRAILING,
            _ => JOINING,
        };
    }
    match wagon.sprite {
        TRAILING | THROUGH => go_straight(wagon, main),
        _ if wagon.info[PHASE] == TURNING => {}
        BRANCHING => go_round(wagon, branch),
        // Only these points notice that a wagon has already joined.
        JOINING if is_trailing && branch == Bend(Compass::South, Compass::East) => {}
        JOINING => go_round(wagon, branch.backwards()),
        _ => {}
    }
}

fn cell_edge(at: i32) -> i32 {
    at / CELL.x * CELL.x
}

fn go_straight(wagon: &mut Actor, way: Compass) {
    (wagon.info[SENSE], wagon.info[CENTRE_X]) = (0, 0);
    let across = if way.is_along_x() { &mut wagon.position.z } else { &mut wagon.position.x };
    *across = cell_edge(*across) + CELL.x / 2 + 1;
}

fn go_round(wagon: &mut Actor, bend: Bend) {
    let [x, z] = bend.centre();
    wagon.info[SENSE] = bend.sense();
    wagon.info[CENTRE_X] = cell_edge(wagon.position.x) + x;
    wagon.info[CENTRE_Z] = cell_edge(wagon.position.z) + z;
}

/// Where a wagon goes, given where its animation would take it.
#[cold]
pub(super) fn advance(
    world: &mut World,
    _assets: &Assets<'_>,
    id: ActorId,
    proposed: Vec3,
) -> Outcome<Vec3> {
    world.actors[id].playback.show();
    undercarriage::adjust(world, id);
    let (now, wagon) = (world.clock.now, &mut world.actors[id]);
    let (speed, [sense, phase, x, z]) = (i32::from(wagon.speed), wagon.info);
    let Vec3 { x, z, .. } = match sense {
        _ if speed == 0 => proposed,
        0 => {
            if phase != CRUISING {
                (wagon.turn.rate, wagon.info[PHASE]) = (Rate::new(speed, now), CRUISING);
            }
            let (from, heading, gone) = (wagon.position, wagon.heading, wagon.turn.rate.take(now));
            from + world.turned([0, gone], heading)
        }
        -1 | 1 => {
            if phase != TURNING {
                let goal = wagon.heading + Angle::wrapping(sense * i32::from(Compass::QUARTER));
                wagon.turn =
                    Turn::new(speed * BEND_GEARING.0 / BEND_GEARING.1, wagon.heading, goal, now);
            }
            wagon.heading = wagon.turn.advance(now);
            wagon.info[PHASE] = if wagon.turn.rate.speed == 0 { TURNED } else { TURNING };
            let heading = wagon.heading;
            Vec3::new(x, 0, z) - world.turned([BEND_RADIUS * sense, 0], heading)
        }
        _ => proposed,
    };
    Ok(Vec3 { x, z, ..proposed })
}

/// Has a wagon go straight on at a new speed.
pub(super) fn set_off(wagon: &mut Actor) {
    (wagon.info[SENSE], wagon.info[PHASE]) = (0, TURNING);
}

/// For a wagon that has been put somewhere else.
pub(super) fn forget_course(wagon: &mut Actor) {
    (wagon.sprite, wagon.info) = (NO_ROUTE, [0; 4]);
}

/// For a wagon that has been turned to face the other way.
pub(super) fn turned_about(world: &mut World, id: ActorId) {
    world.actors[id].info[PHASE] = TURNING;
    undercarriage::adjust(world, id);
}
