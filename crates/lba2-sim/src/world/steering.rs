//! The move types: what turns or places an actor before it moves.

use lba2_formats::vocabulary::{MoveType, WorkFlags};
use lba2_formats::{Angle, Vec3};

use super::actor::{bearing, level_distance};
use super::{ActorId, Outcome, Time, World, controls, penguin, wagon};
use crate::Assets;
use lba2_formats::vocabulary::GenericAnimation;

/// Milliseconds times this, over an actor's speed, is how far round its circle it has gone.
const CIRCLE_SCALE: u32 = 320;

#[inline(always)]
pub(super) fn steer(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let (now, actor) = (world.clock.now, &mut world.actors[id]);
    if actor.body.is_none() {
        return Ok(());
    }
    let move_type = actor.move_type.known();
    if actor.is(WorkFlags::FALLING) && actor.animation != GenericAnimation::Dock {
        if move_type == Some(MoveType::Manual) {
            controls::while_falling(world, id);
        }
        return Ok(());
    }
    if actor.is(WorkFlags::SKATING) {
        actor.heading = actor.turn.advance(now);
    }
    if !actor.is_sprite()
        && !matches!(move_type, Some(MoveType::Wagon | MoveType::Manual | MoveType::BuggyManual))
    {
        if actor.is(WorkFlags::ANIMATION_TURNS) {
            actor.turn.rate.restart(now);
        } else {
            actor.heading = actor.turn.advance(now);
        }
    }
    match move_type {
        Some(MoveType::Manual) => controls::obey(world, assets, id)?,
        Some(MoveType::Follow) => follow(world, id)?,
        Some(MoveType::Track) => _ = actor.cursors.track.get_or_insert(0),
        Some(MoveType::SameXz) => shadow(world, id, false)?,
        Some(MoveType::SameXzAngle) => shadow(world, id, true)?,
        Some(MoveType::Penguin) => penguin::steer(world, assets, id)?,
        Some(MoveType::Wagon) => wagon::steer(world, assets, id)?,
        Some(MoveType::Buggy) => world.buggy.motor.since = now,
        Some(MoveType::BuggyManual) => controls::drive(world, assets, id)?,
        Some(MoveType::Circle) => circle(world, id, Angle(1024))?,
        Some(MoveType::Circle2) => circle(world, id, Angle(2048))?,
        _ => {}
    }
    Ok(())
}

#[inline(always)]
fn follow(world: &mut World, id: ActorId) -> Outcome {
    let target = world.actors[world.actors.id(world.actors[id].info[3])?].position;
    let actor = &mut world.actors[id];
    let towards = bearing(actor.position, target);
    if actor.is_sprite() || actor.speed == 0 {
        actor.heading = towards;
    } else if !actor.is(WorkFlags::TRACK_TURNS) {
        actor.turn.aim(actor.speed.into(), towards, world.clock.now);
    }
    Ok(())
}

fn shadow(world: &mut World, id: ActorId, with_heading: bool) -> Outcome {
    let other = &world.actors[world.actors.id(world.actors[id].info[3])?];
    let (position, heading, actor) = (other.position, other.heading, &mut world.actors[id]);
    actor.position = Vec3 { y: actor.position.y, ..position };
    if with_heading {
        actor.heading = heading;
        actor.stop_turning(world.clock.now);
    }
    Ok(())
}

/// Notes an actor's distance and bearing from the point that it is to circle.
pub(super) fn start_circle(world: &mut World, id: ActorId) -> Outcome {
    let centre = world.point(world.actors[id].info[3])?;
    let actor = &mut world.actors[id];
    let [radius, angle] =
        [level_distance(centre, actor.position), bearing(centre, actor.position).steps()];
    actor.info[..3].copy_from_slice(&[radius, angle, 0]);
    Ok(())
}

/// `facing` is relative to the line from the centre.
#[cold]
fn circle(world: &mut World, id: ActorId, facing: Angle) -> Outcome {
    let (now, actor) = (world.clock.now, &mut world.actors[id]);
    if actor.speed == 0 {
        return Ok(());
    }
    if actor.info[2] == 0 {
        actor.info[2] = now.0 as i32;
    }
    let ([radius, start, since, point], speed) = (actor.info, actor.speed);
    let gone = ((now - Time(since as u32)) as u32).wrapping_mul(CIRCLE_SCALE) / speed as u32;
    let angle = Angle::wrapping(start.wrapping_add_unsigned(gone));
    let place = world.point(point)? + world.turned([0, radius], angle);
    let actor = &mut world.actors[id];
    (actor.position, actor.heading) = (Vec3 { y: actor.position.y, ..place }, angle + facing);
    Ok(())
}
