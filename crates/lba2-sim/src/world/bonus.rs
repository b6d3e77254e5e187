//! Hearts, magic, money, keys and clovers: how they come out, and where they land.

mod choice;
mod collection;

use lba2_formats::vocabulary::MoveType;
use lba2_formats::{Angle, SampleId, SpriteId, Vec3};

pub(super) use self::collection::{CONCH_CAPACITY, fill_conch};
use super::actor::bearing;
use super::extras::{self, Extra, Fate, Flags, Kind, Launch};
use super::room::CELL;
use super::{ActorId, Outcome, World, land};
use crate::Assets;
use crate::effects::{Surroundings, fly, within_the_world};

pub(super) const HEART: SpriteId = SpriteId(4);
const MAGIC: SpriteId = SpriteId(5);
/// Any extra that shows this is a key, whoever threw it.
pub(super) const KEY: SpriteId = SpriteId(6);
const CLOVER: SpriteId = SpriteId(7);
const GOLD: SpriteId = SpriteId(18);
const ZLITOS: SpriteId = SpriteId(19);

pub(super) const JUMP: SampleId = SampleId(3);
const LIFETIME: i32 = 20_000;
/// How widely bonuses scatter around the hero's direction.
const SPREAD: i32 = 300;
/// The bit of an actor's bonuses that says it has dropped one.
const GIVEN: i16 = 1;
const AIRBORNE: Flags = Flags::FLIES.union(Flags::RESTS_ON_SCENERY).union(Flags::DROPPING);

/// Has an actor drop its bonus, if it has one and has not already.
pub(super) fn drop_if_any(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    if world.actors[id].bonus & GIVEN == 0 { drop(world, assets, id) } else { Ok(()) }
}

/// It jumps straight up from the dead, and towards the hero from the living.
pub(super) fn drop(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let offered = world.actors[id].bonus.into();
    let Some(sprite) = choice::choose(world, assets, offered)? else { return Ok(()) };
    let actor = &world.actors[id];
    let (mut from, amount) = (actor.position, actor.bonus_amount);
    let aim = if actor.is_dead() || actor.life_points <= 0 {
        [Angle(1024), Angle(0)]
    } else {
        from.y = from.y.wrapping_add(actor.bounds.max.y);
        [Angle(800), towards_hero(world, from)]
    };
    scatter(world, sprite, amount, from, aim);
    extras::sound_at(world, JUMP, from);
    Ok(())
}

/// A zone gives once, but a search that finds no free slot does not count.
pub(super) fn find_in_zone(world: &mut World, assets: &Assets<'_>, index: usize) -> Outcome {
    let zone = world.zones[index];
    if zone.info2 != 0 {
        return Ok(());
    }
    let Some(sprite) = choice::choose(world, assets, zone.info0)? else { return Ok(()) };
    let middle = |low: i32, high: i32| low.wrapping_add(high) / 2;
    let from = Vec3::new(middle(zone.x0, zone.x1), zone.y1, middle(zone.z0, zone.z1));
    let aim = [Angle(720), towards_hero(world, from)];
    let slot = scatter(world, sprite, zone.info1 as i16, from, aim);
    if let Some(bonus) = slot.and_then(|slot| world.effects.extras.get_mut(slot)) {
        bonus.flags |= Flags::HIDDEN;
        world.zones[index].info2 = 1;
    }
    Ok(())
}

fn towards_hero(world: &mut World, from: Vec3) -> Angle {
    let stray = world.random.below(SPREAD) - SPREAD / 2;
    Angle::wrapping(bearing(from, world.actors.hero().position).steps() + stray)
}

/// A key never expires, and with no slot free it takes that of the first picture that is no key.
pub(super) fn scatter(
    world: &mut World,
    sprite: SpriteId,
    amount: i16,
    from: Vec3,
    [alpha, beta]: [Angle; 2],
) -> Option<usize> {
    let mut bonus = Extra {
        flags: Flags::BONUS | Flags::COLLECTABLE | Flags::RESTS_ON_SCENERY | Flags::EMERGING,
        amount: if amount == 0 { 1 } else { amount },
        ..Extra::new(Kind::sprite(sprite), from, world.now())
    };
    let extras = &mut world.effects.extras;
    if sprite != KEY {
        bonus = bonus.lasting(LIFETIME);
        bonus.flags |= Flags::FADES;
    } else if extras.is_full() {
        let spare = |extra: &Extra| extra.sprite().is_some_and(|sprite| sprite != KEY);
        let slot = extras.iter().find(|(_, extra)| spare(extra))?.0;
        extras.remove(slot);
    }
    extras.insert(bonus.launched(Launch { alpha, beta, speed: 40, weight: 15 }, world.rounding))
}

/// How long a bonus that has been found stays hidden.
pub(super) fn hidden_for(world: &World) -> i32 {
    if world.actors.hero().move_type == MoveType::BuggyManual { 1400 } else { 700 }
}

/// Sounds the bonuses that are about to come out of hiding.
pub(super) fn announce(world: &mut World, hidden_for: i32) {
    let now = world.now();
    let due = world.effects.extras.iter().filter(|(_, extra)| extra.is_found(now, hidden_for));
    for position in due.map(|(_, extra)| extra.position).collect::<Vec<_>>() {
        extras::sound_at(world, JUMP, position);
    }
}

pub(super) fn advance(world: &mut World, assets: &Assets<'_>, bonus: &mut Extra) -> Outcome<Fate> {
    if bonus.has(Flags::FLIES) {
        let before = bonus.position;
        fly(bonus, world.now() - bonus.start);
        if bonus.position == within_the_world(bonus.position) {
            if bonus.is_stopped(world.is_solid(bonus.position)) {
                land(world, assets, bonus, before)?;
            }
            return Ok(Fate::Lives);
        }
        bonus.position = within_the_world(bonus.position);
        bonus.flags -= AIRBORNE;
    }
    collection::offer(world, assets, bonus)
}

/// What has more scenery above it is a wall, from which a bonus drops.
fn land(world: &mut World, assets: &Assets<'_>, bonus: &mut Extra, before: Vec3) -> Outcome {
    if !bonus.has(Flags::DROPPING) && world.is_solid(bonus.position + Vec3::new(0, CELL.y, 0)) {
        bonus.plummet(before, world.now());
        bonus.flags |= Flags::DROPPING;
        extras::sound_at(world, JUMP, before);
    } else {
        let bottom = bonus.bounds(assets)?.min.y.wrapping_sub(bonus.position.y);
        bonus.position.y = land::resting_height(world, bonus.position, bottom);
        bonus.flags -= AIRBORNE;
    }
    Ok(())
}
