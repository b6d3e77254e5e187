//! What the action key does in each of the hero's modes, and how his packs fly.

use lba2_formats::room::{Collision, Ground};
use lba2_formats::vocabulary::GenericAnimation::*;
use lba2_formats::vocabulary::{HeroMode, Inputs, WorkFlags};

use super::Steered;
use crate::world::appearance::{self, Repetition};
use crate::world::hero::{Acting, Jump, Pushing};
use crate::world::{Outcome, room};

/// How far above his shadow the jet pack holds him.
const JETPACK_HEIGHT: i32 = 543;
/// The frame of its flight at which it has taken off.
const JETPACK_AIRBORNE: i32 = 3;
/// In shallow water this deep, a pack does not start.
const DROWNED_PACK: i32 = -300;

pub(super) fn act(hero: &mut Steered<'_, '_>) -> Outcome {
    use HeroMode::*;
    let pressed = hero.holds(Inputs::ACTION);
    match hero.world.hero.mode {
        Athletic | DivingInsideAthletic | DivingOutsideAthletic => jump(hero),
        Aggressive if pressed => punch(hero),
        Discreet if pressed => hero.play(Hide, Repetition::Meanwhile),
        Aggressive | Discreet => Ok(()),
        _ => {
            if hero.world.hero.wears_pack() {
                fly(hero)?;
            }
            if pressed && hero.is_free_to_act() && hero.world.hero.acting != Acting::Driving {
                hero.world.hero.acting = Acting::Yes;
            }
            Ok(())
        }
    }
}

fn jump(hero: &mut Steered<'_, '_>) -> Outcome {
    let (pressed, running) = (hero.holds(Inputs::ACTION), hero.plays(Walk));
    let (state, actor) = (&mut hero.world.hero, &hero.world.actors[hero.id]);
    if state.jump == Jump::None && running && actor.playback.reached == 0 {
        state.jump = Jump::RunUp;
    }
    if !pressed || state.pushing != Pushing::No || state.climbing.is_some() {
        return Ok(());
    }
    state.held_by_keys = false;
    let animation = match state.jump {
        Jump::Started(animation) => animation,
        Jump::RunUp if !running => return Ok(()),
        Jump::RunUp if actor.is(WorkFlags::LEFT_JUMP) => JumpLeft,
        Jump::RunUp if actor.is(WorkFlags::RIGHT_JUMP) => JumpRight,
        _ => lba2_formats::vocabulary::GenericAnimation::Jump,
    };
    state.jump = Jump::Started(animation);
    hero.play(animation, Repetition::Once)
}

fn punch(hero: &mut Steered<'_, '_>) -> Outcome {
    hero.world.hero.held_by_keys = true;
    hero.turn();
    if hero.world.keys.before.contains(Inputs::ACTION) && !hero.plays(Idle) {
        return Ok(());
    }
    let blow = [Hit1, Hit2, Hit3][hero.world.random.below(3) as usize];
    hero.play(blow, Repetition::Once)
}

fn fly(hero: &mut Steered<'_, '_>) -> Outcome {
    if hero.world.now() < hero.world.hero.flies_until {
        hero.world.keys.held |= Inputs::UP;
    }
    if hero.world.hero.mode == HeroMode::Jetpack {
        hover(hero)?;
    }
    if hero.actor().ground.ground() == Ground::SHALLOW_WATER
        && hero.actor().position.y <= DROWNED_PACK
    {
        hero.world.keys.held -= Inputs::UP;
    }
    Ok(())
}

/// Keeps the jet pack at its height, and lets it glide down from higher up.
fn hover(hero: &mut Steered<'_, '_>) -> Outcome {
    let (forwards, level) =
        (hero.holds(Inputs::UP), hero.world.hero.shadow_height + JETPACK_HEIGHT);
    let over_roof = is_high_over_decor(hero);
    let actor = &mut hero.world.actors[hero.id];
    let (above, clear) =
        (actor.position.y - level, actor.collision == Collision::FREE && !actor.grazed);
    actor.work |= WorkFlags::FLYING;
    if !forwards {
        actor.work |= WorkFlags::CHECK_FALLING;
        return if hero.plays(Dock) { hero.stand() } else { Ok(()) };
    }
    if actor.animation == Walk && actor.playback.reached >= JETPACK_AIRBORNE {
        let clear = clear && !over_roof;
        if clear && above > room::CELL.y / 2 {
            hero.play(Dock, Repetition::Loop)?;
        } else if clear && above > -room::CELL.y / 2 {
            actor.position.y = level;
        }
    } else if actor.animation == Dock && (above < 0 || !clear) {
        if clear {
            actor.position.y = level;
        }
        hero.play(Walk, Repetition::Loop)?;
        appearance::set_frame(hero.world, hero.assets, hero.id, JETPACK_AIRBORNE)?;
    }
    Ok(())
}

/// Whether part of him is over decor that stands higher above his shadow than the pack flies.
fn is_high_over_decor(hero: &Steered<'_, '_>) -> bool {
    let (world, actor) = (&*hero.world, &hero.world.actors[hero.id]);
    let (own, shadow) = (actor.world_bounds(), world.hero.shadow_height);
    let ledge = world.land.terrain().and_then(|it| it.ledge(own, shadow, actor.position.y));
    ledge.is_some_and(|(_, top)| top - shadow > JETPACK_HEIGHT)
}
