//! What a script can ask about the world.

use lba2_formats::Angle;
use lba2_formats::script::conditions as op;
use lba2_formats::vocabulary::{EngineVariable, HeroMode, WorkFlags, ZoneKind};

use super::questions::{Literal, Question};
use super::{Run, inventory, is_no, no_such};
use crate::world::actor::{bearing, level_distance};
use crate::world::script::cursor::Cursor;
use crate::world::{Actor, ActorId, Outcome, World};
use crate::{Assets, maths};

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

/// A condition's value, which is not cut to the size of its literal.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct Reading {
    pub(in crate::world) value: i32,
    pub(in crate::world) literal: Literal,
}

/// The value of any condition, for the instruction at `cursor`.
#[inline(always)]
pub(super) fn ask(
    world: &mut World,
    assets: &Assets<'_>,
    cursor: Cursor,
    question: &Question,
) -> Outcome<i32> {
    match question.condition {
        op::RANDOM => Ok(world.random.below(question.operand)),
        _ => enquire(&mut Run::begin(world, assets, cursor, cursor.start + 2), question),
    }
}

/// The cursor is at the condition's operand.
#[inline(never)]
fn enquire(run: &mut Run<'_, '_>, question: &Question) -> Outcome<i32> {
    match question.condition {
        op::MONEY => Ok(*inventory::purses(run)?[0]),
        op::USING_ITEM => inventory::is_using(run).map(i32::from),
        _ => look(run.world, &run.world.actors[run.id], question),
    }
}

/// The value of a condition that does not [act](Question::acts).
#[inline(always)]
pub(super) fn look(world: &World, own: &Actor, question: &Question) -> Outcome<i32> {
    let &Question { condition, operand, .. } = question;
    let progress = &world.progress;
    let number = |id: Option<ActorId>| id.map_or(NOBODY, |id| id.0.into());
    let touching = |actor: &Actor| if actor.life_points > 0 { number(actor.touching) } else { -1 };
    let grazed = |actor: &Actor| if actor.life_points > 0 { actor.grazed.into() } else { 255 };
    let carrier = |actor: &Actor| actor.carrier.map_or(-1, |it| it.number());
    Ok(match condition {
        op::COLLISION => touching(own),
        op::COLLISION_OF => touching(named(world, operand)?),
        op::ZONE => own.zone.unwrap_or(-1).into(),
        op::ZONE_OF => named(world, operand)?.zone.unwrap_or(-1).into(),
        op::BODY => own.generic_body.0.into(),
        op::BODY_OF => named(world, operand)?.generic_body.0.into(),
        op::ANIM => own.animation.0.into(),
        op::ANIM_OF => named(world, operand)?.animation.0.into(),
        op::LABEL => own.cursors.label.unwrap_or(-1).into(),
        op::LABEL_OF => named(world, operand)?.cursors.label.unwrap_or(-1).into(),
        op::LIFE => own.life_points.into(),
        op::LIFE_OF => named(world, operand)?.life_points.into(),
        op::ANGLE => own.heading.0.into(),
        op::ANGLE_OF => named(world, operand)?.heading.0.into(),
        op::HIT_BY => number(own.hit_by),
        op::HITTER_OF => number(named(world, operand)?.hit_by),
        op::CARRIED_BY => carrier(own),
        op::CARRIER_OF => carrier(named(world, operand)?),
        op::SCENERY_COLLISION => grazed(own),
        op::SCENERY_COLLISION_OF => grazed(named(world, operand)?),
        op::IS_DRAWN => named(world, operand)?.is(WorkFlags::DRAWN).into(),
        op::DISTANCE => distance(own, named(world, operand)?, Notice::Always),
        op::VIEW_DISTANCE => {
            let is_heard = operand == ActorId::HERO.0 && world.hero.mode != HeroMode::Discreet;
            let notice = if is_heard { Notice::Always } else { Notice::InView };
            distance(own, named(world, operand)?, notice)
        }
        op::TALK_DISTANCE => distance(own, named(world, operand)?, Notice::FaceToFace),
        op::DISTANCE_3D | op::ANGLE_TO | op::SIGNED_ANGLE_TO | op::ANGLE_FROM => {
            let other = named(world, operand)?;
            match condition {
                _ if other.is_dead() => FAR,
                op::DISTANCE_3D => distance_3d(own, other),
                op::ANGLE_TO => deviation(own, other).abs(),
                op::SIGNED_ANGLE_TO => -deviation(own, other),
                _ => deviation(other, own).abs(),
            }
        }
        op::ACTION => world.hero.acting as i32,
        op::HERO_MODE => world.hero.mode as i32,
        op::KEYS => progress.keys.into(),
        op::MAGIC_LEVEL => progress.magic_level.into(),
        op::MAGIC => progress.magic_points.into(),
        op::CHAPTER => progress.get(EngineVariable::Chapter).into(),
        op::GAME_VAR => progress.game_vars[usize::from(operand)].into(),
        op::SCENE_VAR => inventory::scene_var(world, operand)?.into(),
        op::CHOICE => world.conversation.answer.0.cast_unsigned().into(),
        op::LADDER_ZONE => zone_state(world, ZoneKind::Ladder, operand),
        op::RAIL_ZONE => zone_state(world, ZoneKind::Rail, operand),
        op::DEMO => 2 * i32::from(world.demo),
        op::CDROM => 1,
        op::PROCESSOR => 0,
        // There is no fuel in this game, and the engine leaves the last value standing.
        op::FUEL => world.last_reading,
        _ => return Err(is_no("condition", condition)),
    })
}

/// The actor that an operand names.
#[inline(always)]
fn named(world: &World, number: u8) -> Outcome<&Actor> {
    world.actors.get(usize::from(number)).ok_or_else(|| no_such("actor", number))
}

#[inline(always)]
fn distance(own: &Actor, other: &Actor, notice: Notice) -> i32 {
    if own.position.y.abs_diff(other.position.y) >= OTHER_FLOOR || other.is_dead() {
        return FAR;
    }
    let is_noticed = match notice {
        Notice::Always => true,
        Notice::InView => deviation(own, other).abs() <= HALF_VIEW,
        Notice::FaceToFace => TALKS_WITHIN.contains(&deviation(own, other)),
    };
    if is_noticed { level_distance(own.position, other.position).min(FAR) } else { FAR }
}

/// Where another actor has to be for its distance to count.
#[derive(Clone, Copy)]
enum Notice {
    Always,
    InView,
    FaceToFace,
}

#[inline(always)]
fn distance_3d(own: &Actor, other: &Actor) -> i32 {
    maths::length((other.position - own.position).to_array()).min(FAR)
}

/// An actor's heading less its bearing to another, from -2047 to 2048.
#[inline(always)]
fn deviation(actor: &Actor, to: &Actor) -> i32 {
    const MOST: i32 = Angle::TURN / 2;
    let gap = actor.heading.steps() - bearing(actor.position, to.position).steps();
    MOST - Angle::wrapping(MOST - gap).steps()
}

fn zone_state(world: &World, kind: ZoneKind, number: u8) -> i32 {
    let zones = world
        .zones
        .iter()
        .filter(|zone| zone.known_kind() == Some(kind) && zone.id() == i32::from(number));
    zones.map(|zone| zone.info1).find(|&state| state != NO_SUCH_ZONE).unwrap_or(NO_SUCH_ZONE)
}
