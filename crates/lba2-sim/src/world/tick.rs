//! The order of a tick.

use std::ops::ControlFlow;

use lba2_formats::vocabulary::{
    ActorFlags, EngineVariable, GenericAnimation, Inputs, MoveType, WorkFlags,
};

use super::appearance::{self, Repetition};
use super::hero::Acting;
use super::{Actor, ActorId, Ending, Happening, Outcome, World};
use super::{
    bonus, camera, checkpoint, combat, darts, entering, extras, movement, penguin, rain, script,
    shortcuts, sight, steering, zones,
};
use crate::Assets;

pub(super) fn play(world: &mut World, assets: &Assets<'_>, keys: Inputs) -> Outcome {
    world.ticks += 1;
    world.clock.advance();
    shortcuts::press(world, assets, keys)?;
    let flow = simulate(world, assets)?;
    if let Some(ending) = world.ending {
        world.emit(Happening::Ended(ending));
    } else if let Some(passage) = world.passage.take() {
        entering::enter(world, assets, passage)?;
    } else if flow.is_continue() {
        camera::follow(world);
        draw(world, assets)?;
        (world.first_tick, world.is_dark) = (false, false);
    }
    Ok(())
}

/// All that drawing the scene does to the game.
pub(super) fn draw(world: &mut World, assets: &Assets<'_>) -> Outcome {
    if world.camera.redraw {
        world.clock.catch_up();
    }
    sight::observe(world, assets)?;
    world.clock.update_screen();
    world.rounding = world.profile.rounding;
    Ok(())
}

/// Everything that moves. A break abandons the tick, with its drawing.
#[inline(never)]
fn simulate(world: &mut World, assets: &Assets<'_>) -> Outcome<ControlFlow<()>> {
    let now = world.now();
    let drift = movement::Drift { fall: world.fall.take(now), belt: world.belts.take(now) };
    world.leftovers.drift = drift;
    world.camera.in_zone = false;
    world.actors.forget_hits();
    extras::advance(world, assets)?;
    if world.land.is_outdoors() {
        rain::fall(world);
        sight::advance_tiles(world, assets)?;
    }
    // His turn stands apart, so that everybody else's is compiled without his special cases.
    if turn(world, assets, ActorId::HERO, drift)?.is_break() {
        return Ok(ControlFlow::Break(()));
    }
    for id in world.actors.ids().filter(|&id| id != ActorId::HERO) {
        if turn(world, assets, id, drift)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

#[inline(always)]
fn turn(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    drift: movement::Drift,
) -> Outcome<ControlFlow<()>> {
    // A clover may have gone back to a scene with fewer actors.
    if world.actors.get(usize::from(id.0)).is_none_or(Actor::is_dead) {
        return Ok(ControlFlow::Continue(()));
    }
    let flow = act(world, assets, id, drift).map_err(|error| error.of_actor(id, world.running))?;
    Ok(if world.passage.is_some() || world.ending.is_some() {
        ControlFlow::Break(())
    } else {
        flow
    })
}

/// One actor's turn.
#[inline(always)]
fn act(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    drift: movement::Drift,
) -> Outcome<ControlFlow<()>> {
    if world.actors[id].life_points == 0 {
        succumb(world, assets, id)?;
    }
    let actor = &mut world.actors[id];
    if actor.carrier.is_none() {
        actor.previous_heading = actor.heading;
    }
    steering::steer(world, assets, id)?;
    let actor = &mut world.actors[id];
    actor.previous = actor.position;
    script::run_track(world, assets, id)?;
    if !world.first_tick {
        movement::advance(world, assets, id, drift)?;
    }
    if world.actors[id].has(ActorFlags::TESTS_ZONES) {
        zones::visit(world, assets, id)?;
    }
    if id == ActorId::HERO {
        world.actors[id].work -= WorkFlags::FLYING | WorkFlags::CHECK_FALLING;
        darts::collect(world, assets)?;
        if world.actors[id].move_type == MoveType::BuggyManual {
            zones::reach_ahead(world, assets)?;
        }
        if world.demo {
            world.hero.acting = Acting::No;
        }
    }
    script::run_life(world, assets, id)?;
    if world.actors[id].life_points > 0 || world.ending.is_some() {
        return Ok(ControlFlow::Continue(()));
    }
    if id != ActorId::HERO {
        combat::remove(world, id);
    } else if world.actors[id].is(WorkFlags::ANIMATION_ENDED) {
        if world.progress.get(EngineVariable::Clovers) > 0 {
            checkpoint::use_clover(world, assets)?;
        } else {
            world.ending = Some(Ending::GameOver);
        }
        return Ok(ControlFlow::Break(()));
    }
    Ok(ControlFlow::Continue(()))
}

/// For an actor whose turn starts with no life left.
#[cold]
fn succumb(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    match id {
        ActorId::HERO if world.progress.get(EngineVariable::Clovers) > 0 => {
            // This tick goes on, and so is drawn twice.
            world.clock.lengthen_next_tick();
            checkpoint::use_clover(world, assets)
        }
        ActorId::HERO => {
            appearance::play(world, assets, id, GenericAnimation::Die, Repetition::Final)?;
            world.actors[id].move_type = MoveType::Still.into();
            Ok(())
        }
        ActorId::PENGUIN => penguin::explode(world, assets),
        _ => {
            combat::cry(world, id);
            bonus::drop_if_any(world, assets, id)
        }
    }
}
