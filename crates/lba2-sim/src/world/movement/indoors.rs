//! Moving through a room: walls, slopes, landing, and starting to fall.

use lba2_formats::room::Collision;
use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, MoveType, WorkFlags};
use lba2_formats::{Bounds, Vec3};

use super::{Drift, HAIR, HALF_LAYER, MARGIN, Move, contact, ground, rest};
use crate::Assets;
use crate::world::room::{CELL, Probe, Room, WIDTH};
use crate::world::{ActorId, Outcome, World, animate, wagon};

#[inline(always)]
pub(super) fn travel(world: &mut World, assets: &Assets<'_>, id: ActorId, drift: Drift) -> Outcome {
    let mut goal = animate::propose_indoors(world, assets, id)?;
    if world.actors[id].move_type == MoveType::Wagon {
        goal = wagon::advance(world, assets, id, goal)?;
    }
    let is_idle = rest::is_idle(world, id, goal);
    if is_idle && rest::repeat(world, id) {
        return Ok(());
    }
    let mut step = Move::new(world, assets, id);
    step.aim(goal, drift)?;
    let allowed = cross(&mut step, drift)?;
    rest::note(&mut step, is_idle && allowed);
    step.finish(allowed);
    Ok(())
}

/// Tells whether the move could be made at all.
#[inline(always)]
fn cross(step: &mut Move<'_, '_>, drift: Drift) -> Outcome<bool> {
    ground::feel(step, drift)?;
    if !step.actor().has(ActorFlags::HITS_SCENERY) {
        step.meet_actors()?;
    } else if !collide(step)? {
        return Ok(false);
    }
    let [x, z] = [step.to.x, step.to.z].map(|at| at.clamp(MARGIN, WIDTH - MARGIN));
    let may_sink = step.actor().has(ActorFlags::DEPTH_BUFFERED);
    step.to = Vec3::new(x, if may_sink { step.to.y } else { step.to.y.max(0) }, z);
    step.arrive();
    Ok(true)
}

#[inline(always)]
fn collide(step: &mut Move<'_, '_>) -> Outcome<bool> {
    let Some(room) = step.world.land.room() else { return Ok(true) };
    if !is_uneventful(step, room) {
        let room = room.clone();
        return negotiate(step, &room);
    }
    let actor = step.actor_mut();
    if actor.has(ActorFlags::HITS_ACTORS) {
        actor.touching = None;
    }
    (actor.collision, actor.grazed) = (Collision::FREE, false);
    step.world.leftovers.grazed = false;
    Ok(true)
}

/// Most moves cross level floor with no wall or actor near, and nothing would come of the tests.
#[inline(always)]
fn is_uneventful(step: &Move<'_, '_>, room: &Room) -> bool {
    let actor = step.actor();
    let own = actor.bounds.moved(step.to);
    !step.is_hero()
        && !actor.is(WorkFlags::FALLING | WorkFlags::HITTING | WorkFlags::SUPER_HITTING)
        && room.is_level_floor(step.to)
        && (step.from == step.to || room.collision(step.from) == Collision::FREE)
        && room.has_corners_free(own)
        && contact::next_obstacle(&step.world.actors, step.id, own, 0).is_none()
}

#[inline(never)]
fn negotiate(step: &mut Move<'_, '_>, room: &Room) -> Outcome<bool> {
    let start = room.probe(step.from);
    if start.collision == Collision::SOLID {
        step.to.y = (step.to.y / CELL.y + 1) * CELL.y;
        step.actor_mut().position.y = step.to.y;
    } else if !is_wagon_on_bend(step) {
        step.to.y = settled(step, start, step.to);
    }
    step.meet_actors()?;
    if step.actor().carrier.is_some() {
        step.land_if_falling()?;
    }

    let before = step.to;
    keep_corners_out(step, room);
    if step.to != before && contact::is_blocked(step) {
        step.to = step.from;
    }

    let end = room.probe(step.to);
    (step.actor_mut().collision, step.actor_mut().grazed) = (end.collision, false);
    match end.collision {
        Collision::FREE => return seek_floor(step, room).map(|()| true),
        Collision::SOLID if step.actor().is(WorkFlags::FALLING) => {
            step.land_if_falling()?;
            step.to.y = end.top();
        }
        Collision::SOLID if !slide_along_wall(step, room, end) => return Ok(false),
        Collision::SOLID => {}
        _ => {
            step.land_if_falling()?;
            if step.actor().carrier.is_none() && !is_wagon_on_bend(step) {
                step.to.y = settled(step, end, step.to);
            }
        }
    }
    step.actor_mut().work -= WorkFlags::FALLING;
    Ok(true)
}

fn is_wagon_on_bend(step: &Move<'_, '_>) -> bool {
    step.actor().move_type == MoveType::Wagon && step.actor().info[0] != 0
}

fn settled(step: &Move<'_, '_>, cell: Probe, point: Vec3) -> i32 {
    cell.settle(point, step.actor().is(WorkFlags::WEIGHTLESS))
}

/// Gives up the move along one axis. Tells whether that helps.
fn slide_along_wall(step: &mut Move<'_, '_>, room: &Room, wall: Probe) -> bool {
    let Move { from, to, .. } = &*step;
    let ways = [Vec3 { z: from.z, ..*to }, Vec3 { x: from.x, ..*to }];
    // What dives without falling is put back on top.
    let dives = !step.actor().has(ActorFlags::CAN_FALL) && step.actor().is(WorkFlags::WEIGHTLESS);
    let way = ways.into_iter().find(|&way| room.collision(way) == Collision::FREE);
    way.or(dives.then_some(Vec3 { y: wall.top(), ..*to })).map(|way| step.to = way).is_some()
}

fn keep_corners_out(step: &mut Move<'_, '_>, room: &Room) {
    step.world.leftovers.grazed = false;
    let tall = step.is_hero() && !step.actor().has(ActorFlags::LOW_COLLISION);
    if !tall && step.actor().has(ActorFlags::FLOOR_ONLY) {
        return;
    }
    let (own, weightless) = (step.actor().bounds, step.actor().is(WorkFlags::WEIGHTLESS));
    let (Bounds { min, max }, mut cell) = (own, room.probe(step.to));
    // A slope puts each corner in its own layer or the next.
    let (feet, is_flat) = (own.moved(step.to), cell.collision == Collision::FREE);
    let is_free = |y| room.has_corners_free(Bounds { min: Vec3 { y, ..feet.min }, ..feet });
    if !tall && is_free(feet.min.y) && (is_flat || is_free(cell.top()) && is_free(cell.top() - 1)) {
        return;
    }
    for (x, z) in [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)] {
        let offset = Vec3::new(x, min.y, z);
        let mut corner = step.to + offset;
        corner.y = cell.settle(corner, weightless);
        if stops(room, corner, tall.then_some(max.y))
            && (0..WIDTH).contains(&corner.x)
            && (0..WIDTH).contains(&corner.z)
        {
            keep_corner_out(step, room, corner, step.from + offset, tall);
            cell = room.probe(step.to);
        }
    }
}

#[inline]
fn stops(room: &Room, point: Vec3, height: Option<i32>) -> bool {
    let up_to = |height| room.collision_up_to(point, height);
    height.map_or_else(|| room.collision(point), up_to) == Collision::SOLID
}

/// The hero is `tall`: he is stopped by anything up to his head, and stays in the cell that he
/// came from. Others test the layer of their feet, and stop at the face of the cell that they hit.
#[inline(never)]
fn keep_corner_out(step: &mut Move<'_, '_>, room: &Room, corner: Vec3, was: Vec3, tall: bool) {
    let (own, from) = (step.actor().bounds, step.from);
    let solid = |x, z| stops(room, Vec3::new(x, corner.y, z), tall.then_some(own.max.y));
    let (stop_x, stop_z) =
        match (solid(corner.x, was.z), solid(was.x, corner.z), solid(was.x, was.z)) {
            (true, false, _) => (true, false),
            (true, true, stuck) => (!stuck, !stuck),
            (false, false, stuck) if !tall => (stuck, stuck),
            (false, ..) => (false, true),
        };
    let stop = |from: i32, corner: i32, least: i32, most: i32| {
        let (cell, going_down) = (if tall { from } else { corner } / CELL.x, from > corner);
        let face = (cell + i32::from(going_down != tall)) * CELL.x;
        if going_down { face - least } else { face - most - 1 }
    };
    if stop_x {
        step.to.x = stop(from.x, corner.x, own.min.x, own.max.x);
    }
    if stop_z {
        step.to.z = stop(from.z, corner.z, own.min.z, own.max.z);
    }
    step.safe &= !tall || stop_x || stop_z;
    step.world.leftovers.grazed = true;
}

/// For an actor that has ended up in the open.
fn seek_floor(step: &mut Move<'_, '_>, room: &Room) -> Outcome {
    if !step.actor().has(ActorFlags::CAN_FALL) || step.actor().carrier.is_some() {
        return Ok(());
    }
    let under = room.probe(step.to - HAIR);
    if under.collision != Collision::FREE {
        step.land_if_falling()?;
        step.to.y = settled(step, under, step.to);
        return Ok(());
    }
    step.safe = false;
    if step.actor().is(WorkFlags::WEIGHTLESS) {
        return Ok(());
    }
    step.step_onto_actor()?;
    if step.actor().touching.is_some() { step.land_if_falling() } else { fall(step, room) }
}

#[inline(never)]
fn fall(step: &mut Move<'_, '_>, room: &Room) -> Outcome {
    let actor = step.actor();
    if actor.move_type == MoveType::Wagon || actor.is_sprite() {
        let holds = |point| room.collision(point) == Collision::SOLID;
        let held = if actor.move_type == MoveType::Wagon {
            is_wagon_on_bend(step)
        } else {
            step.under_corners().into_iter().any(holds)
        };
        if !held {
            step.actor_mut().work |= WorkFlags::FALLING;
        }
        return Ok(());
    }
    let near = room.probe(step.to - HALF_LAYER);
    if near.collision != Collision::FREE {
        step.to.y = near.top();
        return contact::resolve(step);
    }
    if actor.animation == GenericAnimation::Dock { Ok(()) } else { step.start_falling() }
}
