//! The keys at the wheel of the buggy.

use lba2_formats::vocabulary::{
    ActorFlags, EngineVariable, GenericAnimation as Animation, GenericBody, Inputs, WorkFlags,
};

use super::{ARROWS, BUTTONS, Steered, set_turning};
use crate::Assets;
use crate::world::appearance::{self, Repetition};
use crate::world::hero::{Acting, Pushing};
use crate::world::{ActorId, Outcome, World};

/// Whoever the `driver` is, the bodies and animations are the hero's.
#[inline(never)]
pub(in crate::world) fn drive(world: &mut World, assets: &Assets<'_>, driver: ActorId) -> Outcome {
    act(world, driver);
    let hero = &mut Steered { world, assets, id: ActorId::HERO };
    let fires = hero.holds(Inputs::THROW) && hero.world.hero.can_attack();
    if fires {
        fire(hero, driver)?;
    } else if hero.world.keys.before.contains(Inputs::THROW) {
        appearance::set_body(hero.world, assets, hero.id, GenericBody::Tunic)?;
        hero.stand()?;
    }
    let has_grip = !hero.world.actors[driver].is(WorkFlags::FALLING | WorkFlags::WEIGHTLESS);
    if has_grip && !fires {
        hero.world.actors[driver].stop_turning(hero.world.clock.now);
        mime(hero)?;
    }

    let (keys, motor) = (world.keys.held, &mut world.buggy.motor);
    let (since, driver) = (motor.since, &mut world.actors[driver]);
    let turn = motor.run(if fires { Inputs::empty() } else { keys }, has_grip, world.clock.now);
    // The engine means to test for a slide, but looks for that bit among the wrong flags.
    if driver.has(ActorFlags::BACKGROUND) && !fires {
        motor.run_away(since);
    } else {
        driver.turn_by(turn);
    }
    world.hero.steered_with = keys & (ARROWS | BUTTONS);
    Ok(())
}

fn act(world: &mut World, driver: ActorId) {
    let keys = &mut world.keys;
    world.hero.acting = if world.actors[driver].is(WorkFlags::WEIGHTLESS) {
        Acting::No
    } else if keys.held.contains(Inputs::ACTION) {
        keys.take(Inputs::ACTION | Inputs::TALK);
        Acting::Driving
    } else if keys.held.contains(Inputs::TALK) && world.hero.acting != Acting::Driving {
        Acting::Yes
    } else {
        Acting::No
    };
}

/// While he fires, the buggy coasts, and can turn on the spot.
fn fire(hero: &mut Steered<'_, '_>, driver: ActorId) -> Outcome {
    let body = match hero.world.progress.form_of(EngineVariable::Tunic) {
        0 => GenericBody::TunicFiring,
        _ => GenericBody::WizardFiring,
    };
    appearance::set_body(hero.world, hero.assets, hero.id, body)?;
    hero.play(Animation::Throw, Repetition::Loop)?;
    hero.world.hero.held_by_keys = true;
    if !hero.world.actors[driver].is(WorkFlags::ANIMATION_TURNS) {
        Steered { world: hero.world, assets: hero.assets, id: driver }.turn();
        set_turning(hero.world, driver);
    }
    Ok(())
}

/// Chooses the animation that goes with the pedals.
fn mime(hero: &mut Steered<'_, '_>) -> Outcome {
    let (keys, state) = (hero.world.keys.held, &mut hero.world.hero);
    let has_changed = (state.steered_with ^ keys).intersects(ARROWS | BUTTONS);
    let was_held =
        std::mem::replace(&mut state.held_by_keys, keys.intersects(Inputs::UP | Inputs::DOWN));
    if (was_held && has_changed) || state.pushing == Pushing::LetGo {
        state.pushing = Pushing::No;
        hero.stand()?;
    }
    match (keys.contains(Inputs::UP), hero.world.hero.pushing) {
        (true, Pushing::No) => hero.play(Animation::Walk, Repetition::Loop),
        (true, _) => hero.play(Animation::Push, Repetition::Meanwhile),
        _ if keys.contains(Inputs::DOWN) => hero.play(Animation::BackUp, Repetition::Loop),
        _ => Ok(()),
    }
}
