//! One update of an extra: its flight, and what stops it.

use lba2_formats::{Angle, Bounds, Millis, Vec3};

use super::Context;
use super::extra::{Extra, Flight, Kind, Landing, Sparing, Strike};
use crate::effects::surroundings::{ActorId, CELL, GRID_CELLS};
use crate::flight::{STEP, extra_position};
use crate::maths::{heading, length};
use crate::{Error, Hit};

pub(super) enum Fate {
    Lives,
    Ends,
    /// It ends and leaves a spark there.
    Sparks(Vec3),
}

pub(super) fn advance(extra: &mut Extra, context: &mut Context<'_>) -> Result<Fate, Error> {
    if extra.is_waiting() {
        return Ok(Fate::Lives);
    }
    let (age, before) = (context.since(extra.start), extra.position);
    if extra.lifetime.is_some_and(|lifetime| age >= lifetime) {
        return Ok(Fate::Ends);
    }
    if let Some(flight) = extra.flight {
        fly(extra, flight, age);
        if has_left_the_world(extra) {
            return Ok(Fate::Ends);
        }
    }
    if let Some(mut strike) = extra.on_actor {
        if strikes_an_actor(&mut strike, extra.bounds(context.assets)?, context) {
            return Ok(Fate::Ends);
        }
        extra.on_actor = Some(strike);
    }
    Ok(match (extra.on_floor, context.world.is_solid(extra.position)) {
        (Landing::Ends, true) => Fate::Ends,
        (Landing::Sparks, true) => Fate::Sparks(before),
        (Landing::SparksOnceClear, false) => {
            extra.on_floor = Landing::Sparks;
            Fate::Lives
        }
        _ => Fate::Lives,
    })
}

fn fly(extra: &mut Extra, flight: Flight, age: i32) {
    let goal = extra_position(flight.origin, flight.velocity, flight.weight, Millis(age));
    // Less than a cell at a time, so that it cannot pass through one.
    let stride = (goal - extra.position).zip(CELL, |way, cell| way.clamp(1 - cell, cell - 1));
    extra.position = extra.position + stride;

    if let Kind::Body(debris) = &mut extra.kind {
        let steps = age / STEP;
        debris.pitch = match debris.turn {
            1.. => Angle::wrapping(steps.wrapping_mul(Angle::TURN) / debris.turn),
            0 => Angle(0),
            _ => pitch_along(flight, steps),
        };
    }
}

/// The tilt of the path over the next five steps.
fn pitch_along(Flight { velocity, weight, .. }: Flight, steps: i32) -> Angle {
    let fall = (10 * i32::from(weight)).wrapping_mul(steps).wrapping_add(25) / 16;
    let level = length([5 * velocity.x, 5 * velocity.z]);
    Angle(1024 - heading(level, fall - 5 * velocity.y).0)
}

fn has_left_the_world(extra: &Extra) -> bool {
    let Vec3 { x, y, z } = extra.position;
    let span = 0..=(GRID_CELLS - 1) * CELL.x;
    let over_the_grid = span.contains(&x) && span.contains(&z);
    y < 0 || !(over_the_grid || matches!(extra.kind, Kind::Shape(_)))
}

fn strikes_an_actor(strike: &mut Strike, bounds: Bounds, context: &mut Context<'_>) -> bool {
    for (index, actor) in context.world.actors().iter().enumerate() {
        let overlaps = actor.overlaps(bounds);
        if strike.owner == Some(ActorId(index)) && strike.spares_owner != Sparing::NoLonger {
            if strike.spares_owner == Sparing::UntilClear && !overlaps {
                strike.spares_owner = Sparing::NoLonger;
            }
        } else if overlaps {
            if strike.owner.is_some() && strike.force != 0 {
                context.events.hits.push(Hit { force: strike.force });
            }
            return true;
        }
    }
    false
}
