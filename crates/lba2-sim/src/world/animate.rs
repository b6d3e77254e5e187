//! Where an actor would go this tick if nothing were in its way.

use lba2_formats::animation::Frame;
use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, MoveType, WorkFlags};
use lba2_formats::{Angle, Vec3};

use super::actor::level_distance;
use super::appearance::{self, Film, OF_ACTIONS, Repetition};
use super::hero::Jump;
use super::playback::Advance;
use super::{Actor, ActorId, Outcome, Time, World, actions, buggy};
use crate::maths::{self, Matrix};
use crate::{Assets, Rounding, Terrain};

#[inline(always)]
pub(super) fn propose_indoors(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
) -> Outcome<Vec3> {
    if world.actors[id].is_sprite() {
        sprite(world, assets, id)
    } else {
        character(world, assets, id)
    }
}

/// Outdoors no door stops and no film plays, but anything can be pushed.
pub(super) fn propose_outdoors(
    world: &mut World,
    assets: &Assets<'_>,
    terrain: &Terrain,
    id: ActorId,
) -> Outcome<Vec3> {
    let goal = if world.actors[id].is_sprite() {
        glide(&mut world.actors[id], world.clock.now, world.rounding)
    } else {
        let goal = character(world, assets, id)?;
        let drives = world.actors[id].move_type == MoveType::BuggyManual;
        if drives { buggy::roll(world, terrain, id, goal) } else { goal }
    };
    Ok(goal + take_push(&mut world.actors[id]))
}

#[inline(always)]
fn character(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome<Vec3> {
    let (now, rounding, actor) = (world.clock.now, world.rounding, &mut world.actors[id]);
    let Some(animation) = actor.playback.animation(assets)? else { return Ok(actor.position) };
    actor.body = actor.next_body;
    let Advance { step, turn, reached_frame, reached_end } = actor.playback.advance(animation, now);
    if let Some(turn) = turn {
        actor.rotate(turn);
    }
    let mut goal = actor.position;
    if step != Vec3::ZERO {
        goal = goal + along_own_axes(actor, step, rounding);
    }
    // Whatever a Track has done to its position is now part of the proposal.
    actor.position = actor.previous;
    actor.work.set(WorkFlags::ANIMATION_TURNS, actor.playback.flags & Frame::TURNS != 0);
    actor.work.set(WorkFlags::WEIGHTLESS, actor.playback.flags & Frame::WEIGHTLESS != 0);
    actor.work -= WorkFlags::ANIMATION_ENDED | WorkFlags::NEW_FRAME;
    if id == ActorId::HERO && world.hero.at_ladder && actor.animation == GenericAnimation::Ladder {
        goal.y = goal.y.min(actor.info[3]);
    }

    if reached_frame {
        actor.work = (actor.work - WorkFlags::SHIELDED) | WorkFlags::NEW_FRAME;
        let frame = actor.playback.reached;
        actions::run(world, assets, id, frame)?;
    }
    if reached_end {
        finish_animation(world, assets, id)?;
    }
    Ok(goal)
}

#[inline(always)]
fn along_own_axes(actor: &Actor, step: Vec3, rounding: Rounding) -> Vec3 {
    if (actor.pitch, actor.roll) != (Angle(0), Angle(0)) {
        return Matrix::orientation([actor.pitch, actor.heading, actor.roll], rounding).apply(step);
    }
    // The same result, without the terms that are 0.
    let [x, z] = maths::rotate([step.x, step.z], actor.heading, rounding);
    Vec3::new(x, step.y, z)
}

#[cold]
fn finish_animation(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let actor = &mut world.actors[id];
    actor.work -= OF_ACTIONS;
    if actor.repetition != Repetition::Loop {
        // Whoever's animation it is.
        world.hero.jump = Jump::None;
        let next = appearance::look_up(assets, actor.entity, actor.next_animation)?;
        appearance::switch_to(actor, next, world.clock.now, assets)?;
        (actor.repetition, actor.force) = (Repetition::Loop, 0);
    }
    actions::run(world, assets, id, actions::START)?;
    world.actors[id].work |= WorkFlags::ANIMATION_ENDED;
    Ok(())
}

#[inline(always)]
fn sprite(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome<Vec3> {
    let (now, actor) = (world.clock.now, &mut world.actors[id]);
    let mut goal = glide(actor, now, world.rounding);
    if actor.is(WorkFlags::DOOR_MOVING)
        && is_gliding(actor)
        && let Some(end) = door_stop(actor, goal)
    {
        (goal, actor.speed) = (end, 0);
        actor.work -= WorkFlags::DOOR_MOVING;
    }
    goal = goal + take_push(actor);
    if actor.has(ActorFlags::FILM) && actor.film.rate > 0 {
        let Film { first, last, rate, started, .. } = actor.film;
        let past = last + if last >= first { 1 } else { -1 };
        let mut frame =
            maths::ramp(first, past, (past - first).abs() * 1000 / i32::from(rate), now - started);
        if frame == past {
            (frame, actor.film.started) = (first, now);
        }
        if frame != i32::from(actor.sprite) {
            appearance::set_sprite(actor, assets, frame as i16)?;
        }
    }
    Ok(goal)
}

fn is_gliding(sprite: &Actor) -> bool {
    sprite.speed != 0 && !sprite.is(WorkFlags::FALLING)
}

/// Where a sprite's own speed takes it. One that has a force is always striking.
#[inline]
fn glide(sprite: &mut Actor, now: Time, rounding: Rounding) -> Vec3 {
    if sprite.force != 0 {
        sprite.work |= WorkFlags::HITTING;
    }
    if !is_gliding(sprite) {
        return sprite.position;
    }
    let [level, down] = maths::rotate([sprite.turn.rate.take(now), 0], sprite.pitch, rounding);
    let [x, z] = maths::rotate([0, level], sprite.heading, rounding);
    sprite.position + Vec3::new(x, -down, z)
}

fn take_push(actor: &mut Actor) -> Vec3 {
    let gives_way = actor.has(ActorFlags::PUSHABLE) && !actor.is(WorkFlags::FALLING);
    if gives_way { std::mem::take(&mut actor.push) } else { Vec3::ZERO }
}

/// Where a sliding door ends up, if going to `goal` takes it all the way open or shut.
fn door_stop(door: &Actor, goal: Vec3) -> Option<Vec3> {
    let (shut, width) = (door.door_origin, i32::from(door.door_width));
    let (open, is_back) = match door.heading.0 {
        0 => (Vec3 { z: shut.z + width, ..goal }, goal.z <= shut.z),
        1024 => (Vec3 { x: shut.x + width, ..goal }, goal.x <= shut.x),
        2048 => (Vec3 { z: shut.z - width, ..goal }, goal.z >= shut.z),
        3072 => (Vec3 { x: shut.x - width, ..goal }, goal.x >= shut.x),
        _ => (goal, false),
    };
    match width {
        0 => is_back.then_some(shut),
        // Compared without sign, so a negative width is never reached.
        _ => (level_distance(goal, shut) as u32 >= width as u32).then_some(open),
    }
}
