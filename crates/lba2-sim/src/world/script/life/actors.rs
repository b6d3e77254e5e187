//! Commands on an actor's looks and flags.

use lba2_formats::script::life as op;
use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, WorkFlags};

use super::{Command, Run};
use crate::world::actor::{AnimationNumber, BodyNumber};
use crate::world::appearance::{self, Repetition};
use crate::world::{ActorId, Outcome, sight};

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    let (assets, own) = (run.assets, run.id);
    match opcode {
        op::SET_BODY | op::SET_BODY_OF => {
            if let (Some(id), body) = (run.subject(opcode == op::SET_BODY_OF)?, run.u8()?) {
                appearance::set_body(run.world, assets, id, BodyNumber(body))?;
            }
        }
        op::REMOVE_BODY => appearance::set_body(run.world, assets, own, BodyNumber::NONE)?,
        op::SET_ANIM | op::SET_ANIM_OF => {
            if let (Some(id), number) = (run.subject(opcode == op::SET_ANIM_OF)?, animation(run)?) {
                appearance::play(run.world, assets, id, number, Repetition::Loop)?;
            }
        }
        op::FORCE_ANIM => {
            let number = animation(run)?;
            appearance::restart(run.world, assets, own, number)?;
        }
        op::SET_TALK_ANIM => run.own().talk_animation = animation(run)?,
        op::SET_FRAME => {
            let frame = run.u8()?.into();
            if !run.own().is_sprite() {
                appearance::set_frame(run.world, assets, own, frame)?;
            }
        }
        op::SET_SPRITE => {
            let sprite = run.i16()?;
            if run.own().is_sprite() {
                appearance::set_sprite(run.own(), assets, sprite)?;
            }
        }
        op::SET_FILM_FRAME => {
            let (frame, actor) = (run.u8()?, run.own());
            if actor.has(ActorFlags::FILM) {
                let clip = assets.clip(actor.film.clip)?;
                let sprite = clip.first.0.saturating_add(frame.into()).min(clip.last.0);
                appearance::set_sprite(actor, assets, sprite)?;
            }
        }

        op::SET_OBJECT_COLLISION => switch(run, ActorFlags::HITS_ACTORS)?,
        op::SET_INVISIBLE => switch(run, ActorFlags::INVISIBLE)?,
        op::SET_NO_SHOCK => switch(run, ActorFlags::NO_SHOCK)?,
        op::SET_BACKGROUND => {
            let on = run.flag()?;
            sight::set_background(run.world, own, on);
        }
        op::SET_SHADOW_OF => {
            if let (Some(id), on) = (run.living()?, run.flag()?) {
                run.world.actors[id].flags.set(ActorFlags::NO_SHADOW, !on);
            }
        }
        op::SET_SCENERY_COLLISION => {
            let (mode, flags) = (run.u8()?, &mut run.own().flags);
            flags.set(ActorFlags::HITS_SCENERY, matches!(mode, 1 | 2));
            flags.set(ActorFlags::LOW_COLLISION, mode == 2);
        }
        op::SET_CAN_FALL => set_can_fall(run)?,
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

fn animation(run: &mut Run<'_, '_>) -> Outcome<AnimationNumber> {
    run.cursor.u16(run.world).map(AnimationNumber)
}

pub(super) fn idle(run: &mut Run<'_, '_>, id: ActorId) -> Outcome {
    appearance::play(run.world, run.assets, id, GenericAnimation::Idle, Repetition::Loop).map(drop)
}

fn switch(run: &mut Run<'_, '_>, flag: ActorFlags) -> Outcome {
    run.flag().map(|on| run.own().flags.set(flag, on))
}

/// 0 is off and 1 is on. 2 is off, and also ends a fall that has begun.
fn set_can_fall(run: &mut Run<'_, '_>) -> Outcome {
    let mode = run.u8()?;
    if mode == 2 && run.own().is(WorkFlags::FALLING) {
        run.own().work -= WorkFlags::FALLING;
        idle(run, run.id)?;
    }
    if mode <= 2 {
        run.own().flags.set(ActorFlags::CAN_FALL, mode == 1);
    }
    Ok(())
}
