//! The keys that act at once, before anything moves.

use lba2_formats::vocabulary::{
    EngineVariable, GenericAnimation, GenericBody, HeroMode, Inputs, MoveType, WorkFlags,
};

use super::appearance::{self, Repetition};
use super::{ActorId, Happening, Outcome, World, camera, dialogue, hero, magic, overlay, penguin};
use crate::{Assets, Error};

const SCREENS: Inputs = Inputs::MENUS
    .union(Inputs::INVENTORY)
    .union(Inputs::HOLOMAP)
    .union(Inputs::PAUSE)
    .union(Inputs::BEHAVIOUR);

const WEAPONS: [(Inputs, EngineVariable); 7] = [
    (Inputs::WEAPON_1, EngineVariable::MagicBall),
    (Inputs::WEAPON_2, EngineVariable::Darts),
    (Inputs::WEAPON_3, EngineVariable::Blowgun),
    (Inputs::WEAPON_4, EngineVariable::Conch),
    (Inputs::WEAPON_5, EngineVariable::Glove),
    (Inputs::WEAPON_6, EngineVariable::LaserPistol),
    (Inputs::WEAPON_7, EngineVariable::Sword),
];

#[derive(Debug, Clone, Default)]
pub(super) struct Keys {
    pub(super) held: Inputs,
    pub(super) before: Inputs,
    /// Keys that have had their effect, and do not count again until they have been let go.
    spent: Inputs,
    /// An item that the host has had the hero take from the inventory.
    chosen_item: Option<EngineVariable>,
}

impl Keys {
    /// Whether `key` is down. It then counts no more until it has been let go.
    pub(super) fn take(&mut self, key: Inputs) -> bool {
        let down = self.held & key;
        (self.held, self.spent) = (self.held - down, self.spent | down);
        !down.is_empty()
    }
}

impl World {
    /// Has the hero use an item at the start of the next tick, as from the inventory.
    ///
    /// He need not own it.
    pub fn use_item(&mut self, item: EngineVariable) -> Result<(), Error> {
        if usize::from(item as u8) >= self.progress.item_forms.len() {
            return Err(Error::new(format_args!("`{}` is not an item", item.name())));
        }
        self.keys.chosen_item = Some(item);
        Ok(())
    }
}

pub(super) fn press(world: &mut World, assets: &Assets<'_>, down: Inputs) -> Outcome {
    let keys = &mut world.keys;
    keys.spent &= down;
    (keys.before, keys.held) = (keys.held, down - keys.spent);
    if world.is_dark {
        return Ok(());
    }
    let screens = keys.held & SCREENS;
    if keys.take(SCREENS) {
        world.emit(Happening::Screen(screens));
    }

    world.hero.used_item = None;
    let chosen = world.keys.chosen_item.take();
    let actor = world.actors.hero();
    if actor.body.is_some() && !actor.is(WorkFlags::SKATING) && actor.move_type == MoveType::Manual
    {
        if world.hero.can_use_items() {
            if let Some(item) = chosen {
                use_item(world, assets, item)?;
            }
            draw_weapons(world, assets)?;
        }
        change_behaviour(world, assets)?;
    }
    if !world.camera.in_zone && !world.camera.is_cinema() && world.keys.take(Inputs::RECENTRE) {
        camera::recentre(world);
    }
    Ok(())
}

fn draw_weapons(world: &mut World, assets: &Assets<'_>) -> Outcome {
    const WORKING_PISTOL: u8 = 2;
    for (key, weapon) in WEAPONS {
        let works = weapon != EngineVariable::LaserPistol
            || world.progress.form_of(weapon) == WORKING_PISTOL;
        if world.keys.take(key) && world.progress.owns(weapon) && works {
            let flourish = world.hero.weapon != weapon;
            wield(world, assets, weapon, flourish)?;
        }
    }
    Ok(())
}

fn wield(
    world: &mut World,
    assets: &Assets<'_>,
    weapon: EngineVariable,
    flourish: bool,
) -> Outcome {
    if weapon == EngineVariable::Conch {
        return toggle_mode(world, assets, HeroMode::Conch);
    }
    world.hero.weapon = weapon;
    stand_and_dress(world, assets)?;
    if weapon == EngineVariable::Sword && flourish {
        appearance::play(
            world,
            assets,
            ActorId::HERO,
            GenericAnimation::DrawWeapon,
            Repetition::Once,
        )?;
    }
    Ok(())
}

fn use_item(world: &mut World, assets: &Assets<'_>, item: EngineVariable) -> Outcome {
    world.hero.used_item = Some(item as u8);
    match item {
        _ if WEAPONS.iter().any(|&(_, weapon)| weapon == item) => wield(world, assets, item, true),
        EngineVariable::Protopack if world.progress.form_of(item) == 1 => {
            toggle_mode(world, assets, HeroMode::Jetpack)
        }
        EngineVariable::Protopack => toggle_mode(world, assets, HeroMode::Protopack),
        EngineVariable::BurgomasterNote => dialogue::read_note(world, assets),
        EngineVariable::MecaPenguin => penguin::release(world, assets),
        EngineVariable::ProtectionSpell => magic::toggle_protection(world, assets),
        EngineVariable::LightningRing => {
            stand_and_dress(world, assets)?;
            appearance::play(
                world,
                assets,
                ActorId::HERO,
                GenericAnimation::Lightning,
                Repetition::Insistent,
            )
            .map(drop)
        }
        _ => Ok(()),
    }
}

fn stand_and_dress(world: &mut World, assets: &Assets<'_>) -> Outcome {
    if !world.hero.is_on_foot() {
        hero::set_mode(world, assets, HeroMode::Normal)?;
    }
    appearance::set_body(world, assets, ActorId::HERO, GenericBody::Tunic)
}

fn toggle_mode(world: &mut World, assets: &Assets<'_>, mode: HeroMode) -> Outcome {
    let mode = if world.hero.mode == mode { HeroMode::Normal } else { mode };
    world.emit(Happening::Mode(mode));
    hero::set_mode(world, assets, mode)
}

fn change_behaviour(world: &mut World, assets: &Assets<'_>) -> Outcome {
    use HeroMode::*;
    let choices: &[_] = match world.hero.mode {
        DivingInside => &[(Inputs::ATHLETIC, DivingInsideAthletic)],
        DivingInsideAthletic => &[(Inputs::NORMAL, DivingInside)],
        DivingOutside => &[(Inputs::ATHLETIC, DivingOutsideAthletic)],
        DivingOutsideAthletic => &[(Inputs::NORMAL, DivingOutside)],
        Double | Buggy | Skeleton => &[],
        _ => &[
            (Inputs::NORMAL, Normal),
            (Inputs::ATHLETIC, Athletic),
            (Inputs::AGGRESSIVE, Aggressive),
            (Inputs::DISCREET, Discreet),
        ],
    };
    let Some(&(_, mode)) = choices.iter().find(|(key, _)| world.keys.held.contains(*key)) else {
        return Ok(());
    };
    if mode != world.hero.mode {
        world.emit(Happening::Mode(mode));
    }
    hero::set_mode(world, assets, mode)?;
    overlay::name_mode(world);
    Ok(())
}
