//! What a script can ask about the world.

use lba2_formats::Angle;
use lba2_formats::script::conditions as op;
use lba2_formats::vocabulary::{EngineVariable, HeroMode, WorkFlags, ZoneKind};

use super::{Run, inventory};
use crate::world::actor::{bearing, level_distance};
use crate::world::{Actor, ActorId, Outcome};
use crate::{Error, maths};

/// The distance or angle to an actor that is dead, on another floor or out of sight.
const FAR: i32 = 32_000;
const OTHER_FLOOR: u32 = 1500;
/// An actor sees this far to each side.
const HALF_VIEW: i32 = 512;
/// It talks to those whose [`deviation`] lies between these.
const TALKS_WITHIN: std::ops::RangeInclusive<i32> = -1024..=768;
/// No signed byte equals it, so a script cannot test for it.
const NOBODY: i32 = 255;
const NO_SUCH_ZONE: i32 = 2;

/// The type of the number that a condition is compared with.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) enum Literal {
    #[default]
    I8,
    U8,
    I16,
}

/// A condition's value, which is not cut to the size of its literal.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct Reading {
    pub(in crate::world) value: i32,
    pub(in crate::world) literal: Literal,
}

#[inline]
pub(super) fn read(run: &mut Run<'_, '_>) -> Outcome<Reading> {
    use Literal::*;
    let condition = run.u8()?;
    let id = match condition {
        op::COLLISION_OF
        | op::ZONE_OF
        | op::BODY_OF
        | op::ANIM_OF
        | op::LABEL_OF
        | op::LIFE_OF
        | op::ANGLE_OF
        | op::CARRIER_OF
        | op::HITTER_OF
        | op::SCENERY_COLLISION_OF
        | op::IS_DRAWN => run.actor()?,
        _ => run.id,
    };
    let (world, number) = (&*run.world, |id: Option<ActorId>| id.map_or(NOBODY, |id| id.0.into()));
    let (actor, progress) = (&world.actors[id], &world.progress);
    let grazed = || if actor.life_points > 0 { actor.grazed.into() } else { 255 };
    let (value, literal) = match condition {
        op::COLLISION | op::COLLISION_OF => {
            (if actor.life_points > 0 { number(actor.touching) } else { -1 }, I8)
        }
        op::ZONE | op::ZONE_OF => (actor.zone.unwrap_or(-1).into(), I8),
        op::BODY | op::BODY_OF => (actor.generic_body.0.into(), I8),
        op::ANIM | op::ANIM_OF => (actor.animation.0.into(), I16),
        op::LABEL | op::LABEL_OF => (actor.cursors.label.unwrap_or(-1).into(), U8),
        op::LIFE | op::LIFE_OF => (actor.life_points.into(), I16),
        op::ANGLE | op::ANGLE_OF => (actor.heading.0.into(), I16),
        op::HIT_BY | op::HITTER_OF => (number(actor.hit_by), I8),
        op::CARRIED_BY | op::CARRIER_OF => (actor.carried_by().map_or(-1, |id| id.0.into()), I8),
        op::SCENERY_COLLISION => (grazed(), U8),
        op::SCENERY_COLLISION_OF => (grazed(), I8),
        op::IS_DRAWN => (actor.is(WorkFlags::DRAWN).into(), I8),
        op::DISTANCE
        | op::DISTANCE_3D
        | op::VIEW_DISTANCE
        | op::TALK_DISTANCE
        | op::ANGLE_TO
        | op::SIGNED_ANGLE_TO
        | op::ANGLE_FROM => (measure(run, condition)?.unwrap_or(FAR).min(FAR), I16),
        op::ACTION => (world.hero.acting as i32, I8),
        op::HERO_MODE => (world.hero.mode as i32, I8),
        op::KEYS => (progress.keys.into(), I8),
        op::MAGIC_LEVEL => (progress.magic_level.into(), I8),
        op::MAGIC => (progress.magic_points.into(), I8),
        op::CHAPTER => (progress.get(EngineVariable::Chapter).into(), I8),
        op::MONEY => (*inventory::purses(run)?[0], I16),
        op::GAME_VAR => {
            let var = run.u8()?;
            (run.world.progress.game_vars[usize::from(var)].into(), I16)
        }
        op::SCENE_VAR => ((*inventory::scene_var(run)?.1).into(), U8),
        op::USING_ITEM => (inventory::is_using(run)?.into(), I8),
        op::CHOICE => (world.conversation.answer.0.cast_unsigned().into(), I16),
        op::LADDER_ZONE => (zone_state(run, ZoneKind::Ladder)?, I8),
        op::RAIL_ZONE => (zone_state(run, ZoneKind::Rail)?, I8),
        op::RANDOM => {
            let bound = run.u8()?;
            (run.world.random.below(bound), U8)
        }
        op::DEMO => (2 * i32::from(world.demo), I8),
        op::CDROM => (1, I8),
        op::PROCESSOR => (0, I8),
        // There is no fuel in this game, and the engine leaves the last value standing.
        op::FUEL => (world.last_reading, I16),
        _ => return Err(Error::new(format_args!("{condition} is no condition"))),
    };
    run.world.last_reading = value;
    Ok(Reading { value, literal })
}

/// A distance or an angle between the script's owner and the actor that it names.
fn measure(run: &mut Run<'_, '_>, condition: u8) -> Outcome<Option<i32>> {
    let id = run.actor()?;
    let (own, other) = (&run.world.actors[run.id], &run.world.actors[id]);
    if other.is_dead() {
        return Ok(None);
    }
    let is_level = own.position.y.abs_diff(other.position.y) < OTHER_FLOOR;
    let distance =
        |seen: bool| (seen && is_level).then(|| level_distance(own.position, other.position));
    Ok(match condition {
        op::DISTANCE => distance(true),
        op::DISTANCE_3D => Some(maths::length((other.position - own.position).to_array())),
        op::VIEW_DISTANCE => {
            let is_heard = id == ActorId::HERO && run.world.hero.mode != HeroMode::Discreet;
            distance(is_heard || deviation(own, other).abs() <= HALF_VIEW)
        }
        op::TALK_DISTANCE => distance(TALKS_WITHIN.contains(&deviation(own, other))),
        op::ANGLE_TO => Some(deviation(own, other).abs()),
        op::ANGLE_FROM => Some(deviation(other, own).abs()),
        _ => Some(-deviation(own, other)),
    })
}

/// An actor's heading less its bearing to another, from -2047 to 2048.
fn deviation(actor: &Actor, to: &Actor) -> i32 {
    let gap = (actor.heading.steps() - bearing(actor.position, to.position).steps())
        .rem_euclid(Angle::TURN);
    if gap > Angle::TURN / 2 { gap - Angle::TURN } else { gap }
}

fn zone_state(run: &mut Run<'_, '_>, kind: ZoneKind) -> Outcome<i32> {
    let number = i32::from(run.u8()?);
    let zones = run
        .world
        .zones
        .iter()
        .filter(|zone| zone.known_kind() == Some(kind) && zone.id() == number);
    Ok(zones.map(|zone| zone.info1).find(|&state| state != NO_SUCH_ZONE).unwrap_or(NO_SUCH_ZONE))
}
