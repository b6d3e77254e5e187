//! One update of an extra: its flight, and what stops it.

use lba2_formats::{Angle, Millis, Vec3};

use super::Flags;
use super::extra::{Extra, Flight, Kind};
use super::surroundings::{CELL, Fate, GRID_CELLS, Moment, Surroundings};
use crate::flight::{STEP, extra_position};
use crate::maths::{heading, length};
use crate::{Assets, Error};

/// How far along x and z an extra can go.
const EDGE: i32 = (GRID_CELLS - 1) * CELL.x;

/// Moves the extras, then the dots.
#[inline(never)]
pub(crate) fn update(
    surroundings: &mut impl Surroundings,
    assets: &Assets<'_>,
) -> Result<(), Error> {
    let mut next = 0;
    while let Some((slot, held)) = surroundings.effects().extras.next_from(next) {
        next = slot + 1;
        if held.is_waiting() {
            continue;
        }
        let mut extra = held.clone();
        // It holds its slot meanwhile, so whatever it sets off takes another.
        let fate =
            advance(surroundings, assets, slot, &mut extra).map_err(|error| extra.blame(error))?;
        let extras = &mut surroundings.effects().extras;
        if fate == Fate::Ends {
            extras.remove(slot);
        } else if let Some(held) = extras.get_mut(slot) {
            *held = extra;
        }
    }
    let now = surroundings.now();
    surroundings.effects().clouds.retain(|_, cloud| Ok(cloud.advance(now)))
}

fn advance(
    surroundings: &mut impl Surroundings,
    assets: &Assets<'_>,
    slot: usize,
    extra: &mut Extra,
) -> Result<Fate, Error> {
    macro_rules! consult {
        ($moment:expr) => {
            surroundings.intervene(assets, slot, extra, $moment)?
        };
    }
    let (age, before) = (surroundings.now() - extra.start, extra.position);
    if extra.has(Flags::EXPIRES) && age >= extra.lifetime {
        return Ok(Fate::Ends);
    }
    if let Some(fate) = consult!(Moment::Turn) {
        return Ok(fate);
    }
    if extra.has(Flags::FLIES) {
        fly(extra, age);
        let outside = has_left_the_world(extra);
        if let Some(fate) = consult!(Moment::Flown { outside }) {
            return Ok(fate);
        } else if outside {
            return Ok(Fate::Ends);
        }
    }
    if extra.has(Flags::ENDS_ON_ACTOR)
        && let Some(actor) = surroundings.strike(assets, extra)?
    {
        if extra.has(Flags::HAS_IMPACT) {
            surroundings.fire(assets, extra.impact, before, extra.owner)?;
        }
        if consult!(Moment::Struck(actor)) != Some(Fate::Lives) {
            return Ok(Fate::Ends);
        }
    }
    if extra.has(Flags::ENDS_ON_SCENERY) && extra.is_stopped(surroundings.is_solid(extra.position))
    {
        if extra.flags.contains(Flags::SPARKS | Flags::HAS_IMPACT) {
            surroundings.fire(assets, extra.impact, before, extra.owner)?;
        } else if extra.has(Flags::SPARKS) {
            let spark = Extra { source: extra.source, ..Extra::spark(before, surroundings.now()) };
            surroundings.effects().extras.insert(spark);
        }
        return Ok(consult!(Moment::Landed { before }).unwrap_or(Fate::Ends));
    }
    Ok(Fate::Lives)
}

/// Follows its path, `age` after its launch.
pub(crate) fn fly(extra: &mut Extra, age: i32) {
    let flight = extra.flight;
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

/// The nearest place that an extra can be at.
pub(crate) fn within_the_world(Vec3 { x, y, z }: Vec3) -> Vec3 {
    Vec3::new(x.clamp(0, EDGE), y.max(0), z.clamp(0, EDGE))
}

fn has_left_the_world(extra: &Extra) -> bool {
    match extra.kind {
        Kind::Shape(_) => extra.position.y < 0,
        _ => within_the_world(extra.position) != extra.position,
    }
}
