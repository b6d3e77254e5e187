//! The last safe moment, and the clover that brings the hero back to life.

mod moment;
mod patches;
mod saved;
mod saved_actor;

use std::sync::Arc;

use lba2_formats::vocabulary::{EngineVariable, GenericAnimation, Inputs};

use self::moment::{Moment, Occasion};
use super::entering::{self, Arrival, Passage};
use super::overlay::{self, Badge};
use super::{Actor, ActorId, Happening, Outcome, World, appearance, hero, placement, sight};
use crate::{Assets, Error, Pixel};

const CLOVER: Badge = Badge::Object(60);
/// How long the game stands still after a clover if no key is pressed, and how much longer it shows.
const PAUSE: i32 = 5000;
const CLOVER_SHOWN: i32 = 1000;

#[derive(Debug, Clone, Default)]
pub(super) struct Checkpoint {
    /// Whether the hero's last move ended somewhere that he could start again from.
    pub(super) is_safe: bool,
    has_moved: bool,
    /// The hero after his last safe move, but where that move began.
    hero: Actor,
    /// Taken only when he leaves safe ground, as until then he would revive where he stands.
    moment: Option<Arc<Moment>>,
}

/// Called after each of the hero's moves.
#[inline(never)]
pub(super) fn note(world: &mut World, is_safe: bool) {
    let (checkpoint, hero) = (&mut world.checkpoint, world.actors.hero());
    let was_safe = std::mem::replace(&mut checkpoint.is_safe, is_safe);
    let is_first = !std::mem::replace(&mut checkpoint.has_moved, true);
    if is_safe {
        checkpoint.hero = Actor { position: hero.previous, ..hero.clone() };
    }
    let is_due = if is_first { is_safe } else { was_safe && !is_safe && world.passage.is_none() };
    if is_due && hero.life_points > 0 {
        let moment = Moment::of(world, world.checkpoint.hero.clone());
        world.checkpoint.moment = Some(Arc::new(moment));
    }
}

#[cold]
pub(super) fn use_clover(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let clovers = world.progress.get(EngineVariable::Clovers);
    let (scene, was_due) = (world.scene, world.camera.redraw);
    if world.checkpoint.is_safe {
        appearance::restart(world, assets, ActorId::HERO, GenericAnimation::Idle)?;
        hero::set_mode(world, assets, world.hero.mode)?;
    } else {
        go_back(world, assets)?;
    }
    *world.progress.get_mut(EngineVariable::Clovers) = clovers - 1;
    world.progress.magic_points = world.progress.full_magic();
    let (position, state) = (placement::firm_footing(world), &mut world.hero);
    (state.flies_until, state.waterline, state.magic.ball, state.fell_from) = Default::default();
    let actor = world.actors.hero_mut();
    (actor.position, actor.life_points) = (position, Actor::FULL_LIFE);
    world.buggy.motor.speed = 0;
    world.emit(Happening::UsedClover);

    // The engine draws the scene and pauses. That forgets the keys, and nothing drifts meanwhile.
    world.camera.redraw = true;
    sight::observe(world, assets)?;
    // That drawing does not stand in for one that is due, as after a change of scene.
    world.camera.redraw = was_due || world.scene != scene;
    world.rounding = world.profile.rounding;
    // The clock goes back after the pause, but the time at which the clover goes does not.
    let shown = world.clock.after(world.clock.ticks_past(PAUSE)) + CLOVER_SHOWN - world.now();
    overlay::show(world, CLOVER, Pixel::default(), true, shown);
    world.keys.held = Inputs::empty();
    for drift in [&mut world.fall, &mut world.belts] {
        drift.take(world.clock.now);
    }
    Ok(())
}

fn go_back(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let moment = world.checkpoint.moment.clone().ok_or_else(|| {
        Error::new("the hero has never stood anywhere safe, so a clover has nowhere to take him")
    })?;
    if moment.scene != world.scene {
        let before = (world.first_tick, world.is_dark);
        entering::enter(world, assets, Passage { scene: moment.scene, arrival: Arrival::NewGame })?;
        (world.first_tick, world.is_dark) = before;
    }
    moment.restore(world, assets, Occasion::Clover)?;
    sight::hasten_tiles(world);
    Ok(())
}
