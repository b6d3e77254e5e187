//! Standing on another actor, and moving with it.

use lba2_formats::vocabulary::{ActorFlags, MoveType};
use lba2_formats::{Angle, Bounds, Vec3};

use super::{Carrier, HAIR, Move};
use crate::terrain::touches;
use crate::world::ActorId;
use crate::world::actor::{bearing, level_distance};
use crate::world::room::CELL;

/// A carrier that turns further in one tick, as it does across north, takes nobody with it.
const MOST_TURN: i32 = 1024;

/// Whether the bottom of `upper` is on the top of `lower`, or less than a layer into it.
pub(super) fn rests_on(upper: Bounds, lower: Bounds) -> bool {
    (lower.max.y - CELL.y + 1..=lower.max.y + 1).contains(&upper.min.y)
}

pub(super) fn board(step: &mut Move<'_, '_>, carrier: ActorId) {
    if step.actor().move_type != MoveType::Wagon && step.actor().carried_by() != Some(carrier) {
        take_bearing(step, carrier);
        step.actor_mut().carrier = Some(Carrier::Actor(carrier));
    }
}

fn take_bearing(step: &mut Move<'_, '_>, carrier: ActorId) {
    let carrier = &step.world.actors[carrier];
    let angle =
        Angle::wrapping(bearing(carrier.position, step.to).steps() - carrier.heading.steps());
    let radius = level_distance(carrier.position, step.to);
    let actor = step.actor_mut();
    (actor.previous_heading, actor.carried_radius) = (angle, radius);
}

/// Adds the motion of the actor's carrier, and lets go of one that it is no longer on.
pub(super) fn ride(step: &mut Move<'_, '_>, carrier: Carrier) {
    let terrain = step.world.land.terrain();
    match carrier {
        Carrier::Actor(id) => {
            let deck = step.world.actors[id].world_bounds().max.y;
            if terrain.is_none_or(|it| it.height(step.to, step.actor().is_wading()) <= deck) {
                return ride_actor(step, id);
            }
        }
        Carrier::Decor(id) => {
            let decor = terrain.and_then(|terrain| terrain.piece(id));
            if decor
                .is_some_and(|decor| touches(step.space().moved(Vec3::ZERO - HAIR), decor.bounds))
            {
                return;
            }
        }
    }
    step.actor_mut().carrier = None;
}

fn ride_actor(step: &mut Move<'_, '_>, id: ActorId) {
    let (position, move_type) = (step.actor().position, step.actor().move_type);
    if (step.to.x, step.to.z) != (position.x, position.z) && move_type != MoveType::Wagon {
        take_bearing(step, id);
    }
    let (carrier, actor) = (&step.world.actors[id], &step.world.actors[step.id]);
    let (deck, own, is_unsafe) =
        (carrier.world_bounds(), actor.bounds, carrier.has(ActorFlags::INVALID_POSITION));
    let turned = i32::from(carrier.heading.0) - i32::from(carrier.previous_heading.0);
    step.to = step.to - carrier.previous + carrier.position;

    if !carrier.is_sprite() && turned != 0 && turned.abs() <= MOST_TURN {
        let place = carrier.position
            + step
                .world
                .turned([0, actor.carried_radius], carrier.heading + actor.previous_heading);
        // The turn may not swing it off.
        let [least, most] = [deck.min - own.max, deck.max - own.min];
        let keep = |at: i32, least: i32, most: i32| at.max(least + 1).min(most - 1);
        step.to =
            Vec3::new(keep(place.x, least.x, most.x), step.to.y, keep(place.z, least.z, most.z));
        let (now, actor) = (step.world.now(), step.actor_mut());
        actor.turn_by(turned);
        if move_type != MoveType::Manual && move_type != MoveType::Wagon {
            actor.stop_turning(now);
        }
    } else if !is_aboard(own.moved(step.to), deck) {
        step.actor_mut().carrier = None;
        return;
    }
    step.safe &= !is_unsafe;
}

fn is_aboard(own: Bounds, deck: Bounds) -> bool {
    let across = own.min.x < deck.max.x
        && own.max.x > deck.min.x
        && own.min.z < deck.max.z
        && own.max.z > deck.min.z;
    across && rests_on(own, deck) && own.max.y > deck.min.y
}
