//! Commands on an actor's looks, flags and life.

use lba2_formats::GameVarId;
use lba2_formats::script::life as op;
use lba2_formats::vocabulary::{
    ActorFlags, Bonuses, EngineVariable, GenericAnimation, GenericBody, HeroMode, WorkFlags,
};

use super::{Command, Run, inventory};
use crate::world::actor::{AnimationNumber, BodyNumber};
use crate::world::appearance::{self, Repetition};
use crate::world::hero::{self, Acting};
use crate::world::{Actor, ActorId, Happening, Outcome, bonus, combat, dialogue};

/// The demonstration shows a new behaviour in its menu, which sets it again on closing.
const DEMO_MENU_MILLIS: i32 = 2000;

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
            let before = run.own().flags;
            switch(run, ActorFlags::BACKGROUND)?;
            run.world.camera.redraw |= run.own().flags != before && run.own().is(WorkFlags::DRAWN);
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

        op::SET_ARMOUR | op::SET_ARMOUR_OF => {
            if let (Some(id), armour) = (run.subject(opcode == op::SET_ARMOUR_OF)?, run.u8()?) {
                run.world.actors[id].armour = armour;
            }
        }
        op::SET_LIFE_OF | op::ADD_LIFE_OF => {
            let (id, amount) = (run.actor()?, run.u8()?);
            revive(run, id)?;
            let life = &mut run.world.actors[id].life_points;
            let base = if opcode == op::ADD_LIFE_OF { *life } else { 0 };
            *life = base.saturating_add(amount.into()).min(Actor::FULL_LIFE);
        }
        op::SUB_LIFE_OF => {
            let (id, amount) = (run.actor()?, run.u8()?);
            let life = &mut run.world.actors[id].life_points;
            *life = life.saturating_sub(amount.into()).max(0);
        }
        op::HIT => {
            if let (Some(id), force) = (run.living()?, run.u8()?) {
                let heading = run.world.actors[id].heading;
                combat::hit(run.world, assets, own, id, force.into(), Some(heading))?;
            }
        }
        op::KILL => {
            let id = run.actor()?;
            kill(run, id);
        }
        op::DIE => {
            kill(run, own);
            return Ok(Command::EndsTurn);
        }
        op::DROP_BONUS => {
            let again = run.flag()?;
            if Bonuses::all().bits() & run.own().bonus as u32 != 0 {
                bonus::drop(run.world, assets, own)?;
            }
            run.own().bonus |= i16::from(!again);
        }

        op::SET_HERO_MODE => {
            let mode = HeroMode::from_number(run.u8()?.into());
            idle(run, ActorId::HERO)?;
            if let Some(mode) = mode {
                hero::set_mode(run.world, assets, mode)?;
                run.world.emit(Happening::Mode(mode));
            }
            if run.world.demo && !run.world.camera.redraw {
                dialogue::in_pause(run.world, DEMO_MENU_MILLIS, |world| {
                    hero::set_mode(world, assets, world.hero.mode)
                })?;
            }
        }
        op::SAVE_HERO => {
            run.world.hero.saved = (run.world.hero.mode, run.world.actors.hero().generic_body)
        }
        op::RESTORE_HERO => {
            let (mode, body) = run.world.hero.saved;
            hero::set_mode(run.world, assets, mode)?;
            appearance::set_body(run.world, assets, ActorId::HERO, body)?;
            run.world.emit(Happening::Mode(mode));
        }
        op::PRESS_ACTION => run.world.hero.acting = Acting::Yes,
        op::GAME_OVER => {
            let hero = run.world.actors.hero_mut();
            hero.life_points = 0;
            hero.work |= WorkFlags::ANIMATION_ENDED;
            inventory::assign(run.world, GameVarId(EngineVariable::Clovers as u8), 0);
            return Ok(Command::EndsTurn);
        }
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

fn animation(run: &mut Run<'_, '_>) -> Outcome<AnimationNumber> {
    run.cursor.u16(run.world).map(AnimationNumber)
}

fn idle(run: &mut Run<'_, '_>, id: ActorId) -> Outcome {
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

/// It leaves no bonus, and whoever stood on it is not let go.
fn kill(run: &mut Run<'_, '_>, id: ActorId) {
    // The script's owner is reported at the end of its turn.
    if id != run.id && !run.world.actors[id].is_dead() {
        run.world.emit(Happening::Died(id));
    }
    let actor = &mut run.world.actors[id];
    (actor.body, actor.zone, actor.life_points) = (None, None, 0);
    actor.work |= WorkFlags::DEAD;
}

fn revive(run: &mut Run<'_, '_>, id: ActorId) -> Outcome {
    if run.world.actors[id].is_dead() {
        run.world.actors[id].work -= WorkFlags::DEAD;
        appearance::set_body(run.world, run.assets, id, GenericBody::Normal)?;
        idle(run, id)?;
    }
    Ok(())
}
