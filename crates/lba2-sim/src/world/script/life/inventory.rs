//! Commands on the variables, and on what the hero owns.

use lba2_formats::script::life as op;
use lba2_formats::vocabulary::EngineVariable;
use lba2_formats::{GameVarId, SampleId};

use super::{Command, Run, no_such, sounds};
use crate::Pixel;
use crate::world::overlay::{self, Badge};
use crate::world::progress::{ITEMS, Mark};
use crate::world::{Actor, Happening, Outcome, Progress, World, bonus};

const MOST_MONEY: i32 = 999;
const MOST_CLOVER_BOXES: u8 = 10;
const MOST_SLATE_PICTURES: usize = 5;
const KEY_SPRITE: i16 = 6;
/// The coin of the first planet. That of the second comes next.
const COIN_SPRITE: i16 = 18;
const CHIME: SampleId = SampleId(2);

#[inline(always)]
pub(super) fn execute(run: &mut Run<'_, '_>, opcode: u8) -> Outcome<Command> {
    let progress = &mut run.world.progress;
    match opcode {
        op::SET_GAME_VAR => change_game_var(run, |_, value| value)?,
        op::ADD_GAME_VAR => change_game_var(run, |old, more| (old + more).min(i16::MAX.into()))?,
        op::SUB_GAME_VAR => change_game_var(run, |old, less| (old - less).max(i16::MIN.into()))?,
        op::SET_SCENE_VAR => change_scene_var(run, |_, value| value)?,
        op::ADD_SCENE_VAR => change_scene_var(run, u8::saturating_add)?,
        op::SUB_SCENE_VAR => change_scene_var(run, u8::saturating_sub)?,
        op::NEXT_CHAPTER => {
            let next = progress.get(EngineVariable::Chapter).wrapping_add(1);
            assign(run.world, GameVarId(EngineVariable::Chapter as u8), next);
        }

        op::SET_MAGIC_LEVEL => {
            run.world.progress.magic_level = run.u8()?;
            run.world.progress.magic_points = run.world.progress.full_magic();
        }
        op::SUB_MAGIC => {
            run.world.progress.magic_points = progress.magic_points.saturating_sub(run.u8()?)
        }
        op::REFILL_HERO => {
            progress.magic_points = progress.full_magic();
            if progress.owns(EngineVariable::Conch) {
                progress.conch = bonus::CONCH_CAPACITY;
            }
            run.world.actors.hero_mut().life_points = Actor::FULL_LIFE;
        }
        op::ADD_CLOVER_BOX => {
            progress.clover_boxes += u8::from(progress.clover_boxes < MOST_CLOVER_BOXES)
        }
        op::USE_KEY => {
            if let Some(left) = progress.keys.checked_sub(1) {
                progress.keys = left;
                show_spending(run.world, KEY_SPRITE, [i16::from(left) + 1, left.into()], 2000);
            }
        }
        op::TAKE_MONEY => {
            let (amount, coin, [purse, _]) = (run.i16()?, coin(run)?, purses(run)?);
            let before = std::mem::replace(purse, purse.saturating_sub(amount.into()).max(0));
            let counts = [before as i16, *purse as i16];
            run.world.overlays.remove(|overlay| matches!(overlay.badge, Badge::Counter { .. }));
            show_spending(run.world, coin, counts, 3000);
        }
        op::GIVE_MONEY => {
            let (amount, coin, [purse, _]) = (run.i16()?, coin(run)?, purses(run)?);
            *purse = purse.saturating_add(amount.into()).min(MOST_MONEY);
            sounds::play(run, CHIME);
            overlay::show(run.world, Badge::Sprite(coin), Pixel { x: 10, y: 30 }, true, 2000);
        }
        op::ADD_FUEL | op::SUB_FUEL => _ = run.u8()?,

        op::MARK_ITEM_USED => {
            let item = usize::from(run.u8()?);
            if let Some(used) = run.world.progress.items_used.get_mut(item) {
                *used = true;
            }
        }
        op::SET_ITEM_STATE => {
            let (item, form) = (item(run)?, run.u8()?);
            run.world.progress.item_forms[usize::from(item)] = form;
        }
        op::ADD_SLATE_PICTURE => {
            let (picture, progress) = (run.u8()?, &mut run.world.progress);
            if progress.owns(EngineVariable::Slate) {
                if !progress.slate.contains(&picture) && progress.slate.len() < MOST_SLATE_PICTURES
                {
                    progress.slate.push(picture);
                }
                overlay::show_item(run.world, EngineVariable::Slate as u8);
            }
        }
        op::SET_HOLOMAP_MARK => mark(run, Mark::Shown)?,
        op::CLEAR_HOLOMAP_MARK => mark(run, Mark::Cleared)?,
        _ => return Ok(Command::Unknown),
    }
    Ok(Command::Done)
}

pub(super) fn assign(world: &mut World, var: GameVarId, new: i16) {
    let old = std::mem::replace(&mut world.progress.game_vars[usize::from(var.0)], new);
    if old != new {
        world.emit(Happening::GameVar { var, old, new });
    }
}

/// A result is limited only in the direction of its command, and wraps in the other.
fn change_game_var(run: &mut Run<'_, '_>, change: fn(i32, i32) -> i32) -> Outcome {
    let (var, operand) = (run.u8()?, run.i16()?);
    let new = change(run.world.progress.game_vars[usize::from(var)].into(), operand.into()) as i16;
    assign(run.world, GameVarId(var), new);
    if var == EngineVariable::Money as u8 {
        // This item is the money that cannot be spent here.
        *purses(run)?[1] = new.into();
    }
    Ok(())
}

#[inline]
pub(super) fn scene_var(world: &World, var: u8) -> Outcome<u8> {
    let value = world.progress.scene_vars.get(usize::from(var));
    value.copied().ok_or_else(|| no_such("scene variable", var))
}

#[inline]
fn change_scene_var(run: &mut Run<'_, '_>, change: fn(u8, u8) -> u8) -> Outcome {
    let var = run.u8()?;
    let old = scene_var(run.world, var)?;
    let new = change(old, run.u8()?);
    if old != new {
        run.world.progress.scene_vars[usize::from(var)] = new;
        run.world.emit(Happening::SceneVar { var, old, new });
    }
    Ok(())
}

pub(super) fn item(run: &mut Run<'_, '_>) -> Outcome<u8> {
    match run.u8()? {
        item if usize::from(item) < ITEMS => Ok(item),
        item => Err(no_such("item", item)),
    }
}

/// Whether the hero uses the item that the next operand names. The demonstration always does.
pub(super) fn is_using(run: &mut Run<'_, '_>) -> Outcome<bool> {
    if run.world.demo {
        // It opens the inventory, which counts the other planet's money.
        let foreign = *purses(run)?[1] as i16;
        assign(run.world, GameVarId(EngineVariable::Money as u8), foreign);
        run.world.clock.pause();
    }
    let (item, world) = (item(run)?, &mut *run.world);
    let (index, progress) = (usize::from(item), &mut world.progress);
    let is_kept_on = progress.items_used[index] && progress.game_vars[index] > 0;
    let is_using = world.demo || world.hero.used_item == Some(item) || is_kept_on;
    if is_using {
        progress.items_used[index] |= item == EngineVariable::Translator as u8;
        overlay::show_item(world, item);
    }
    Ok(is_using)
}

/// The money of this planet, then that of the other.
pub(super) fn purses<'r>(run: &'r mut Run<'_, '_>) -> Outcome<[&'r mut i32; 2]> {
    let is_zeelich = run.assets.is_on_zeelich(run.world.settings.island)?;
    let Progress { gold, zlitos, .. } = &mut run.world.progress;
    Ok(if is_zeelich { [zlitos, gold] } else { [gold, zlitos] })
}

fn coin(run: &Run<'_, '_>) -> Outcome<i16> {
    Ok(COIN_SPRITE + i16::from(run.assets.is_on_zeelich(run.world.settings.island)?))
}

fn show_spending(world: &mut World, sprite: i16, [from, to]: [i16; 2], millis: i32) {
    overlay::show(world, Badge::Sprite(sprite), Pixel { x: 12, y: 15 }, true, millis);
    overlay::show(
        world,
        Badge::Counter { from, to, shown: from },
        Pixel { x: 32, y: 20 },
        true,
        millis,
    );
}

/// An arrow that has been cleared never comes back.
fn mark(run: &mut Run<'_, '_>, new: Mark) -> Outcome {
    let (place, world, on) = (run.u8()?, &mut *run.world, new == Mark::Shown);
    let old = world.progress.marks[usize::from(place)];
    if old == Mark::Cleared {
        return Ok(());
    }
    world.progress.marks[usize::from(place)] = new;
    if on != (old == Mark::Shown) {
        world.emit(Happening::HolomapMark { place, on });
    }
    if on && world.progress.owns(EngineVariable::Holomap) {
        overlay::show_item(world, EngineVariable::Holomap as u8);
    }
    Ok(())
}
