//! Commands on an actor's life and death, and on the hero's mode.

use lba2_formats::GameVarId;
use lba2_formats::script::life as op;
use lba2_formats::vocabulary::{Bonuses, EngineVariable, GenericBody, HeroMode, WorkFlags};

use super::actors::idle;
use super::{Command, Run, inventory};
use crate::world::hero::{self, Acting};
use crate::world::{Actor, ActorId, Happening, Outcome, appearance, bonus, combat, dialogue};

/// The demonstration shows a new behaviour in its menu, which sets it again on closing.
const DEMO_MENU_MILLIS: i32 = 2000;

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    let (assets, own) = (run.assets, run.id);
    match opcode {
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
