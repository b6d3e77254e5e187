//! The lightning spell: sparks wind up round the caster, gather, leap, and fall on all in sight.

use lba2_formats::vocabulary::{ActorFlags, WorkFlags};
use lba2_formats::{Angle, SampleId, SpriteId, Vec3};

use super::{SPARKS, Spark};
use crate::world::combat::INVULNERABLE;
use crate::world::extras::{self, Extra, Fate, Flags, Kind};
use crate::world::{ActorId, Outcome, World, overlay};

const SPRITE: SpriteId = SpriteId(21);
const RISING: i32 = 1000;
const GATHERING: i32 = 500;
const LEAPING: i32 = 500;
const FLASH: i32 = 500;
/// Where the sparks gather, above the caster's feet, and how loosely.
const CLOUD_HEIGHT: i32 = 2000;
const CLOUD_WIDTH: i32 = 300;
const BOLT_SPEED: i32 = 15_000;
const LEAP_SOUND: SampleId = SampleId(102);
const THUNDER: SampleId = SampleId(100);

/// It takes all the hero's magic, whoever casts it.
pub(in crate::world) fn cast(world: &mut World, caster: ActorId) {
    let feet = world.actors[caster].position;
    for spark in (0..SPARKS).map(Spark) {
        let kind = Kind::Sprite { sprite: SPRITE, scale: 106 - 7 * spark.rank() };
        let place = feet + spiral(world, spark, spark.lag());
        let extra = Extra::new(kind, place, world.now() + -spark.lag());
        let flags = Flags::LIGHTNING_RISES | Flags::TRANSPARENT;
        extras::add(world, Extra { flags, owner: Some(caster), amount: spark.0, ..extra });
    }
    world.progress.magic_points = 0;
}

fn spiral(world: &World, spark: Spark, age: i32) -> Vec3 {
    let opposite = if spark.is_in_second_string() { Angle::TURN / 2 } else { 0 };
    let angle = Angle::wrapping(age.wrapping_mul(8).wrapping_add(opposite));
    Vec3 { y: age.wrapping_add(1000), ..world.turned([0, 600 - age / 2], angle) }
}

pub(in crate::world) fn advance(
    world: &mut World,
    slot: usize,
    extra: &mut Extra,
) -> Outcome<Fate> {
    let caster = world.actors.id(extra.owner.unwrap_or_default().0.into())?;
    let (now, spark, feet) = (world.now(), Spark(extra.amount), world.actors[caster].position);
    match (extra.flags & Flags::LIGHTNING, now - extra.start) {
        (Flags::LIGHTNING_RISES, age @ ..=RISING) => {
            extra.position = feet + spiral(world, spark, age);
        }
        (Flags::LIGHTNING_RISES, _) => {
            extra.flags = Flags::LIGHTNING_GATHERS | Flags::TRANSPARENT;
            extra.start = now + (spark.lag() - Spark::STRING_LAG);
        }
        (Flags::LIGHTNING_GATHERS, ..=GATHERING) => {
            let [x, z] = [(); 2].map(|()| world.random.below(CLOUD_WIDTH) - CLOUD_WIDTH / 2);
            extra.position = feet + Vec3::new(x, CLOUD_HEIGHT, z);
        }
        (Flags::LIGHTNING_GATHERS, _) => {
            (extra.flags, extra.start) = (Flags::LIGHTNING_LEAPS | Flags::TRANSPARENT, now);
            if spark.leads() {
                extras::sound_at(world, LEAP_SOUND, extra.position);
            }
        }
        (_, age @ ..=LEAPING) => {
            let height = age.wrapping_mul(15).wrapping_add(CLOUD_HEIGHT + 100 * spark.rank());
            extra.position = feet + Vec3::new(0, height, 0);
        }
        _ if spark.leads() => {
            extras::sound_at(
                world,
                THUNDER,
                Vec3 { y: feet.y.wrapping_add(1000), ..extra.position },
            );
            strike(world, caster, extra.position.y);
            // A bolt may have taken the slot that this spark has just left.
            let Some(bolt) = world.effects.extras.get(slot) else { return Ok(Fate::Ends) };
            *extra = bolt.clone();
        }
        _ => return Ok(Fate::Ends),
    }
    Ok(Fate::Lives)
}

/// Drops a bolt from `height` on everyone on screen. It kills those whom the ball would hurt.
fn strike(world: &mut World, caster: ActorId, height: i32) {
    super::dispel(world, Flags::LIGHTNING);
    overlay::flash_lightning(world, FLASH);
    let ball_force = world.progress.ball_force();
    for id in world.actors.ids().filter(|&id| id != caster) {
        let victim = &mut world.actors[id];
        let shows = victim.body.is_some() && !victim.has(ActorFlags::INVISIBLE);
        if !shows || !victim.is(WorkFlags::DRAWN) || victim.armour >= INVULNERABLE {
            continue;
        }
        let force = if victim.armour <= ball_force { u8::MAX } else { ball_force };
        // One bolt's worth comes off at once if the bolt would not be enough.
        let damage = i16::from(u8::MAX - victim.armour);
        if force == u8::MAX && damage < victim.life_points {
            victim.life_points -= damage;
        }
        let from = Vec3 { y: height, ..victim.position };
        let slot = extras::home_in(world, Some(caster), from, SPRITE, id, BOLT_SPEED, force);
        if let Some(bolt) = extras::made(world, slot) {
            bolt.flags |= Flags::TRANSPARENT;
        }
    }
}
