//! What the ground does to an actor: belts, shocks, and what it cannot survive.

use lba2_formats::room::{Code, Ground};
use lba2_formats::vocabulary::{
    ActorFlags, GenericAnimation as Animation, GenericBody, MoveType, WorkFlags,
};
use lba2_formats::{Angle, Vec3};

use super::{Drift, HAIR, Move};
use crate::world::appearance::{self, Repetition};
use crate::world::{ActorId, Outcome, bonus, combat, land, penguin};

/// Shallow water covers the feet of an actor that is lower than this.
const WADING: i32 = -10;

#[inline(always)]
pub(super) fn feel(step: &mut Move<'_, '_>, drift: Drift) -> Outcome {
    let flies =
        step.is_hero() && step.world.hero.wears_pack() && step.actor().animation == Animation::Walk;
    if flies || !step.actor().has(ActorFlags::READS_GROUND) {
        step.actor_mut().ground = Code::default();
        return Ok(());
    }
    let is_told = step.actor().is(WorkFlags::IGNORES_GROUND);
    let code = if is_told { step.actor().ground } else { code_under(step) };
    let actor = step.actor_mut();
    actor.ground = code;
    actor.flags -= ActorFlags::IN_WATER;
    if code.ground() == Ground::PLAIN { Ok(()) } else { suffer(step, drift) }
}

#[inline(never)]
fn suffer(step: &mut Move<'_, '_>, drift: Drift) -> Outcome {
    let on_foot = step.actor().carrier.is_none();
    match step.actor().ground.ground() {
        ground if is_deadly(ground) => perish(step, ground)?,
        Ground::SHALLOW_WATER if step.to.y < WADING => {
            step.actor_mut().flags |= ActorFlags::IN_WATER
        }
        Ground::SHOCK if on_foot => shock(step)?,
        Ground::BELT_MINUS_X => convey(step, Vec3::new(-drift.belt, 0, 0), Angle(3072)),
        Ground::BELT_PLUS_X => convey(step, Vec3::new(drift.belt, 0, 0), Angle(1024)),
        Ground::BELT_MINUS_Z => convey(step, Vec3::new(0, 0, -drift.belt), Angle(2048)),
        Ground::BELT_PLUS_Z => convey(step, Vec3::new(0, 0, drift.belt), Angle(0)),
        Ground::NO_CHECKPOINT if on_foot => step.safe = false,
        _ => {}
    }
    Ok(())
}

pub(in crate::world) fn is_deadly(ground: Ground) -> bool {
    use Ground as G;
    matches!(
        ground,
        G::WATER | G::LAVA | G::GAS | G::ANIMATED_WATER | G::ANIMATED_LAVA | G::ANIMATED_GAS
    )
}

#[inline(always)]
fn code_under(step: &Move<'_, '_>) -> Code {
    let (code, was) = (land::code_under(step.world, step.to), step.actor().ground.ground());
    let clings = was != Ground::PLAIN && code.ground() == Ground::PLAIN && has_corner_on(step, was);
    if clings { Code::new(code.footstep(), was).unwrap_or(code) } else { code }
}

/// A sprite stays on a belt until all four of its corners have left it.
#[cold]
fn has_corner_on(step: &Move<'_, '_>, ground: Ground) -> bool {
    let is_on = |corner| land::code_under(step.world, corner + HAIR).ground() == ground;
    step.actor().is_sprite() && step.under_corners().into_iter().any(is_on)
}

fn convey(step: &mut Move<'_, '_>, by: Vec3, heading: Angle) {
    step.to = step.to + by;
    if step.actor().is_sprite() {
        step.actor_mut().heading = heading;
    }
}

#[cold]
fn shock(step: &mut Move<'_, '_>) -> Outcome {
    use Animation::{Jump, JumpLeft, JumpRight, Shock, Shock2};
    step.safe = false;
    if step.is_hero() && step.actor().plays(&[Shock, Shock2, Jump, JumpLeft, JumpRight]) {
        return Ok(());
    }
    combat::cry(step.world, step.id);
    let heading = step.actor().heading;
    combat::hit(step.world, step.assets, step.id, step.id, 1, Some(heading))
}

#[cold]
fn perish(step: &mut Move<'_, '_>, ground: Ground) -> Outcome {
    match step.id {
        ActorId::HERO => sink(step, ground),
        ActorId::PENGUIN => penguin::explode(step.world, step.assets),
        id => {
            combat::cry(step.world, id);
            bonus::drop_if_any(step.world, step.assets, id)?;
            step.actor_mut().life_points = 0;
            Ok(())
        }
    }
}

fn sink(step: &mut Move<'_, '_>, ground: Ground) -> Outcome {
    if step.world.hero.waterline.is_none() {
        let (body, animation) = match ground {
            Ground::LAVA | Ground::ANIMATED_LAVA => (Some(GenericBody::Fire), Animation::Fire),
            Ground::GAS | Ground::ANIMATED_GAS => (None, Animation::Gas),
            _ if step.world.settings.labyrinth != 0 => {
                (Some(GenericBody::Labyrinth), Animation::Labyrinth)
            }
            _ => (None, Animation::Drown),
        };
        body.map(|body| appearance::set_body(step.world, step.assets, step.id, body))
            .transpose()?;
        step.play(animation, Repetition::Final)?;
        step.world.actors[step.id].stop_turning(step.world.clock.now);
        step.world.hero.waterline =
            Some(step.world.camera.view.locate(step.to).unwrap_or_default().y);
    }
    step.safe = false;
    let (outdoors, hero) = (step.world.land.is_outdoors(), step.actor_mut());
    hero.flags.set(ActorFlags::IN_WATER, outdoors);
    (hero.move_type, hero.life_points) = (MoveType::Still.into(), -1);
    hero.flags |= ActorFlags::NO_SHADOW;
    Ok(())
}
