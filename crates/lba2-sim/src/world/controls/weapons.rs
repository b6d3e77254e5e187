//! The throw key. The animation that it starts does the rest, through its actions.

use lba2_formats::vocabulary::{
    EngineVariable as Item, GenericAnimation as Animation, GenericBody, Inputs,
};

use super::Steered;
use crate::world::Outcome;
use crate::world::appearance::{self, Repetition};
use crate::world::magic::{self, Throw};

pub(super) fn attack(hero: &mut Steered<'_, '_>) -> Outcome {
    if hero.world.hero.wears_pack() && hero.plays(Animation::Walk) {
        return Ok(());
    }
    if hero.holds(Inputs::THROW) && hero.world.hero.can_attack() {
        if !swing(hero)? {
            return hero.stand();
        }
        hero.turn_unless_animated();
        return Ok(());
    }
    let throw = &mut hero.world.hero.magic.throw;
    if *throw == Throw::Held {
        *throw = Throw::Released;
    }
    if hero.world.keys.before.contains(Inputs::THROW) { hero.stand() } else { Ok(()) }
}

/// Tells whether he has something to attack with.
fn swing(hero: &mut Steered<'_, '_>) -> Outcome<bool> {
    let (weapon, progress) = (hero.world.hero.weapon, &hero.world.progress);
    let (animation, how) = match weapon {
        Item::MagicBall => return throw_ball(hero),
        Item::Sword => {
            if hero.actor().generic_body != GenericBody::Sword {
                appearance::set_body(hero.world, hero.assets, hero.id, GenericBody::Sword)?;
            }
            (Animation::Sword, Repetition::Once)
        }
        Item::Darts if progress.get(weapon) > 0 => (Animation::Dart, Repetition::Once),
        Item::Darts => {
            if hero.plays(Animation::Idle) && progress.owns(Item::MagicBall) {
                hero.world.hero.weapon = Item::MagicBall;
            }
            return Ok(false);
        }
        Item::Conch => (Animation::Throw, Repetition::Loop),
        Item::Blowgun if progress.form_of(weapon) == 0 => (Animation::Blowgun, Repetition::Loop),
        Item::Blowgun => (Animation::Blowtron, Repetition::Loop),
        Item::Glove => (magic::parry(hero.world), Repetition::Once),
        Item::LaserPistol => (Animation::LaserPistol, Repetition::Once),
        Item::DivingSuit => (Animation::Throw, Repetition::Once),
        _ => return Ok(false),
    };
    hero.play(animation, how)?;
    hero.world.hero.held_by_keys |= matches!(weapon, Item::Sword | Item::Darts);
    Ok(true)
}

/// A second press calls the ball back.
fn throw_ball(hero: &mut Steered<'_, '_>) -> Outcome<bool> {
    if hero.world.hero.magic.throw == Throw::Released {
        hero.world.hero.magic.throw = Throw::Recalled;
        return Ok(false);
    }
    if hero.world.progress.get(Item::MagicBall) != 1 {
        return Ok(false);
    }
    if hero.world.hero.magic.ball.is_none() {
        hero.play(Animation::Throw, Repetition::Once)?;
        hero.world.hero.magic.throw = Throw::Held;
    }
    hero.world.hero.held_by_keys = true;
    Ok(true)
}
