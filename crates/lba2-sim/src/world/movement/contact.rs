//! Meeting other actors: standing on them, pushing them, being kept out of them, hitting them.

use std::ops::{ControlFlow, Range};

use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, MoveType, WorkFlags};
use lba2_formats::{Angle, Bounds, Vec3};

use super::Move;
use super::carrying::{self, rests_on};
use crate::world::actor::bearing;
use crate::world::hero::Pushing;
use crate::world::room::CELL;
use crate::world::{Actor, ActorId, Actors, Outcome, combat, land};

/// How far in front of an actor its blows land.
const REACH: i32 = 200;
/// How far a crate that moves in steps goes for one push.
const NUDGE: i32 = CELL.x / 8;
/// Sliding off one head takes a step or two. The engine would try for ever.
const MOST_SLIDES: usize = 100;

fn is_obstacle(other: &Actor, other_id: ActorId, id: ActorId) -> bool {
    other_id != id && other.body.is_some() && other.carried_by() != Some(id)
}

/// The first actor from this number on that is in the way of `space`.
#[inline(always)]
pub(in crate::world) fn next_obstacle(
    actors: &Actors,
    mover: ActorId,
    space: Bounds,
    from: u8,
) -> Option<ActorId> {
    let mut near = actors.near(space).without(mover);
    loop {
        let id = near.next()?;
        if id.0 >= from && actors[id].overlaps(space) && is_obstacle(&actors[id], id, mover) {
            return Some(id);
        }
    }
}

/// Whether the move ends inside another actor.
pub(super) fn is_blocked(step: &Move<'_, '_>) -> bool {
    next_obstacle(&step.world.actors, step.id, box_at(step, step.to.y), 0).is_some()
}

pub(super) fn resolve(step: &mut Move<'_, '_>) -> Outcome {
    // Being lifted onto one actor does not change the height at which the next is met.
    let height = step.to.y;
    step.actor_mut().touching = None;
    let (mut own, mut from) = (box_at(step, height), 0);
    loop {
        let met = next_obstacle(&step.world.actors, step.id, own, from);
        if step.is_hero() {
            let_go(step, from..met.map_or(u8::MAX, |id| id.0));
        }
        let Some(other) = met else { return strike(step, own) };
        if meet(step, other, height, &mut own)?.is_break() {
            return Ok(());
        }
        from = other.0 + 1;
    }
}

/// A break ends the search, blows and all.
#[inline(never)]
fn meet(
    step: &mut Move<'_, '_>,
    other: ActorId,
    height: i32,
    own: &mut Bounds,
) -> Outcome<ControlFlow<()>> {
    for _ in 0..MOST_SLIDES {
        let actor = &step.world.actors[other];
        let (is_sprite, carries, deck) =
            (actor.is_sprite(), actor.has(ActorFlags::CARRIER), actor.world_bounds());
        step.actor_mut().touching = Some(other);
        if step.actor().move_type == MoveType::Wagon && !is_sprite {
            return Ok(ControlFlow::Break(()));
        }
        if carries && rests_on(*own, deck) {
            step.to.y = deck.max.y - step.actor().bounds.min.y + 1;
            carrying::board(step, other);
            return Ok(ControlFlow::Continue(()));
        }
        let try_again = bump(step, other, *own)?;
        *own = box_at(step, height);
        let actor = &step.world.actors[other];
        if !(try_again && actor.overlaps(*own) && is_obstacle(actor, other, step.id)) {
            break;
        }
    }
    if step.is_hero() {
        let_go(step, other.0..other.0 + 1);
    }
    Ok(ControlFlow::Continue(()))
}

/// The hero stops pushing an actor that he does not face, when the search comes to its number.
fn let_go(step: &mut Move<'_, '_>, searched: Range<u8>) {
    if let Pushing::Actor(id) = step.world.hero.pushing
        && searched.contains(&id.0)
        && step.world.actors.id(id.0.into()).is_ok()
        && !faces(step, id)
    {
        step.world.hero.pushing = Pushing::LetGo;
    }
}

fn box_at(step: &Move<'_, '_>, y: i32) -> Bounds {
    step.actor().bounds.moved(Vec3 { y, ..step.to })
}

/// Tells whether the actor has slid off the other's head, and may have further to go.
fn bump(step: &mut Move<'_, '_>, id: ActorId, own: Bounds) -> Outcome<bool> {
    use GenericAnimation::{Shock, Shock2, TakeHit};
    let other = &step.world.actors[id];
    let (theirs, centre) = (other.world_bounds(), other.position);
    let on_head = !other.has(ActorFlags::CARRIER | ActorFlags::SPRITE)
        && rests_on(own, theirs)
        && !other.plays(&[Shock, Shock2, TakeHit]);
    if on_head {
        combat::hit(step.world, step.assets, step.id, id, 1, None)?;
    }
    if step.world.actors[id].has(ActorFlags::PUSHABLE)
        && !step.actor().has(ActorFlags::PUSHABLE)
        && !(step.is_hero() && step.world.buggy.is(id))
    {
        push(step, id);
    }
    if on_head && step.actor().has(ActorFlags::CARRIER) {
        step.to = step.from;
        return Ok(false);
    }

    let depth = (theirs.max - own.min).zip(own.max - theirs.min, |a, b| a.abs().min(b.abs()));
    let ways = [[-depth.x, 0, 0], [depth.x, 0, 0], [0, 0, -depth.z], [0, 0, depth.z]];
    let shortest = if depth.x < depth.z {
        usize::from(own.min.x >= theirs.min.x && step.to.x > centre.x)
    } else {
        2 + usize::from(own.min.z >= theirs.min.z && step.to.z > centre.z)
    };
    let start = step.to;
    // Off a head, each way is tried in turn until one is not into a wall.
    for tried in 0..if on_head { ways.len() } else { 1 } {
        step.to = start + ways[(shortest + tried) % ways.len()].into();
        if on_head && !land::is_solid(step.world, step.to) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the other actor is within a quarter turn of straight ahead, by the engine's sums, which
/// miss the case where the heading is just below north and the actor just past it.
fn faces(step: &Move<'_, '_>, other: ActorId) -> bool {
    let gap = i32::from(step.actor().heading.0)
        - bearing(step.to, step.world.actors[other].position).steps();
    (if gap.abs() > Angle::TURN / 2 { gap + Angle::TURN } else { gap }).abs() <= Angle::TURN / 4
}

fn push(step: &mut Move<'_, '_>, id: ActorId) {
    if step.is_hero() && faces(step, id) {
        step.world.hero.pushing = Pushing::Actor(id);
    }
    let (heading, moved) = (step.actor().heading, step.to - step.actor().previous);
    let other = &mut step.world.actors[id];
    if !other.has(ActorFlags::SMALL_BOX) {
        other.push = Vec3 { y: 0, ..moved };
        return;
    }
    let quarter = |angle: Angle| match angle.0 {
        512..1536 => 1,
        1536..2560 => 2,
        2560..3584 => 3,
        _ => 0,
    };
    match Some(quarter(heading)).filter(|&side| side == quarter(bearing(step.to, other.position))) {
        Some(0) => other.push.z = NUDGE,
        Some(1) => other.push.x = NUDGE,
        Some(2) => other.push.z = -NUDGE,
        Some(_) => other.push.x = -NUDGE,
        None => {}
    }
}

/// Lands the blows that the actor's animation has begun. One blow can hit several actors.
#[inline]
fn strike(step: &mut Move<'_, '_>, own: Bounds) -> Outcome {
    if step.actor().is(WorkFlags::HITTING) {
        let ahead = own.moved(step.world.turned([0, REACH], step.actor().heading));
        if hit_within(step, ahead)? {
            step.actor_mut().work -= WorkFlags::HITTING;
        }
    }
    if step.actor().is(WorkFlags::SUPER_HITTING) && hit_within(step, step.actor().super_hit)? {
        let work = &mut step.actor_mut().work;
        *work = (*work - WorkFlags::SUPER_HITTING) | WorkFlags::WAIT_SUPER_HIT;
    }
    Ok(())
}

#[inline(never)]
fn hit_within(step: &mut Move<'_, '_>, space: Bounds) -> Outcome<bool> {
    let mut landed = false;
    for id in step.world.actors.ids() {
        let other = &step.world.actors[id];
        if other.overlaps(space)
            && is_obstacle(other, id, step.id)
            && !other.has(ActorFlags::INVISIBLE)
        {
            let (force, facing) = (step.actor().force.into(), step.actor().heading + Angle(2048));
            combat::hit(step.world, step.assets, step.id, id, force, Some(facing))?;
            landed = true;
        }
    }
    Ok(landed)
}
