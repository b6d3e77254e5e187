//! Shots that fly straight at an actor, through the scenery.

use lba2_formats::{Bounds, SpriteId, Vec3};

use super::{Extra, Fate, Flags, Kind, Moment, add, contact};
use crate::Assets;
use crate::effects::Surroundings;
use crate::maths::{heading, velocity};
use crate::world::actor::{bearing, level_distance};
use crate::world::{ActorId, Outcome, Rate, Time, World, bonus};

/// `speed` is in steps a second. A shot with no owner hits nobody.
pub(in crate::world) fn home_in(
    world: &mut World,
    owner: Option<ActorId>,
    from: Vec3,
    sprite: SpriteId,
    target: ActorId,
    speed: i32,
    force: u8,
) -> Option<usize> {
    let (now, flags) = (world.now(), Flags::HOMES);
    let (target, rate) = (target.0, Rate::new(speed, now));
    let shot = Extra::new(Kind::sprite(sprite), from, now);
    add(world, Extra { flags, owner, force, target, rate, ..shot })
}

pub(in crate::world) fn centre(Bounds { min, max }: Bounds) -> Vec3 {
    min + (max - min).map(|size| size / 2)
}

/// Moves it at its rate, and gives the way that it went.
pub(in crate::world) fn step_towards(world: &World, extra: &mut Extra, goal: Vec3) -> Vec3 {
    let from = extra.position;
    let rise = heading(goal.y.wrapping_sub(from.y), level_distance(from, goal));
    let way = velocity(extra.rate.take(world.now()), rise, bearing(from, goal), world.rounding);
    extra.position = from + way;
    way
}

/// It hurts whoever else is in its way, on every tick, and flies on.
pub(super) fn advance(
    world: &mut World,
    assets: &Assets<'_>,
    slot: usize,
    extra: &mut Extra,
) -> Outcome<Fate> {
    let target = ActorId(extra.target);
    if let Some(actor) = world.actors.get(usize::from(target.0)) {
        let way = step_towards(world, extra, centre(actor.world_bounds()));
        if actor.life_points > 0 && meet(world, assets, extra, way)? != Some(target) {
            return Ok(Fate::Lives);
        }
    }
    if extra.has(Flags::CONCH) {
        bonus::fill_conch(world, extra.amount);
    }
    Ok(world.intervene(assets, slot, extra, Moment::Struck(target))?.unwrap_or(Fate::Ends))
}

fn meet(
    world: &mut World,
    assets: &Assets<'_>,
    extra: &mut Extra,
    way: Vec3,
) -> Outcome<Option<ActorId>> {
    let bounds = extra.bounds(assets)?;
    let met = contact::first_met(world, extra, |actor| contact::sweeps(bounds, way, actor));
    let Some(id) = met else { return Ok(None) };
    if contact::hit(world, assets, extra, id)? {
        return Ok(met);
    }
    // The engine keeps the target where a deflection writes the clock, and the rate where it
    // writes the position.
    let Vec3 { x, y, z } = extra.position;
    extra.target = world.now().0 as u8;
    extra.rate = Rate { speed: x, owed: y, since: Time(z as u32) };
    Ok(None)
}
