//! The protection spell: two rings of sparks, within which nothing hurts the hero.

use lba2_formats::vocabulary::ActorFlags;
use lba2_formats::{Angle, SampleId, SpriteId, Vec3};

use super::{SPARKS, Spark};
use crate::maths::fixed_sin;
use crate::world::extras::{self, Extra, Fate, Flags, Kind};
use crate::world::{ActorId, Rate, World};

const SPRITE: SpriteId = SpriteId(30);
/// In points of magic a second.
const COST: i32 = 2;
/// With no more magic than this, the sparks blink.
const LOW_MAGIC: u8 = 15;
const RADIUS: i32 = 500;
const HUM: SampleId = SampleId(90);
const ALARM: SampleId = SampleId(91);

#[derive(Debug, Clone, Default)]
pub(in crate::world) struct Protection {
    pub(in crate::world) is_on: bool,
    /// Where the first slots last had a spark. A new one starts from whatever its slot held.
    left_at: [Vec3; SPARKS as usize],
}

pub(super) fn cast(world: &mut World) {
    world.hero.magic.protection.is_on = true;
    world.actors.hero_mut().flags |= ActorFlags::NO_SHOCK;
    let (now, feet) = (world.now(), world.actors.hero().position);
    for spark in (0..SPARKS).map(Spark) {
        let kind = Kind::Sprite { sprite: SPRITE, scale: 70 + 7 * spark.rank() };
        let left_at = world.hero.magic.protection.left_at[spark.0 as usize];
        let extra = Extra {
            flags: Flags::PROTECTION | Flags::TRANSPARENT,
            owner: Some(ActorId::HERO),
            amount: spark.0,
            rate: Rate::new(COST, now),
            ..Extra::new(kind, left_at, now + spark.lag())
        };
        extras::add(world, extra);
    }
    extras::sound_at(world, HUM, feet);
}

pub(super) fn end(world: &mut World) {
    world.hero.magic.protection.is_on = false;
    world.actors.hero_mut().flags -= ActorFlags::NO_SHOCK;
    super::dispel(world, Flags::PROTECTION);
}

/// The leading spark pays for the spell.
pub(in crate::world) fn advance(world: &mut World, slot: usize, extra: &mut Extra) -> Fate {
    let (now, spark) = (world.now(), Spark(extra.amount));
    if spark.leads() {
        let points = &mut world.progress.magic_points;
        *points = points.wrapping_sub(extra.rate.take(now) as u8);
        if *points == 0 {
            end(world);
            return Fate::Ends;
        }
        world.actors.hero_mut().flags |= ActorFlags::NO_SHOCK;
    }
    let is_low = world.progress.magic_points <= LOW_MAGIC;
    if is_low && spark.leads() && !extra.has(Flags::BLINKS) {
        extras::sound_at(world, ALARM, world.actors.hero().position);
    }
    extra.flags.set(Flags::BLINKS, is_low);

    let age = now - extra.start;
    let (height, spin) = if spark.is_in_second_string() { (400, -5) } else { (900, 5) };
    let y = height + (fixed_sin(Angle::wrapping(age.wrapping_mul(13))) >> 6);
    let around = world.turned([0, RADIUS], Angle::wrapping(age.wrapping_mul(spin)));
    extra.position = world.actors.hero().position + Vec3 { y, ..around };
    if let Some(left_at) = world.hero.magic.protection.left_at.get_mut(slot) {
        *left_at = extra.position;
    }
    Fate::Lives
}
