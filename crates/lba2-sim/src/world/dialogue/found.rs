//! The hero holding up an item that he has found.

use lba2_formats::Angle;
use lba2_formats::vocabulary::{EngineVariable, GenericAnimation};

use crate::world::actor::bearing;
use crate::world::camera::Range;
use crate::world::{ActorId, Happening, Outcome, World, appearance, camera, darts, entering};
use crate::{Assets, maths};

/// The heading at which he faces a room's camera, and the one opposite.
const FRONT: i32 = 512;
const BACK: i32 = 2560;
/// How long he takes to turn back.
const TURN_MILLIS: i32 = 400;

pub(in crate::world) fn show(world: &mut World, assets: &Assets<'_>, item: u8) -> Outcome {
    use EngineVariable::{Blowgun, Darts, Glove, MagicBall};
    super::clear_words(world);
    super::forget_keys(world);
    world.emit(Happening::Found(item));
    world.sight.relit = true;
    world.clock.pause();
    world.camera.boom.distance = Range::Near.distance();
    camera::look_at(world, camera::cell_at(world, ActorId::HERO));
    turn_and_back(world, assets)?;
    entering::forget_arrival(world);

    // The engine knows an item by its model, and only a first form has the item's own number.
    let is_first_form = world.progress.item_forms[usize::from(item)] == 0;
    if let Some(weapon @ (Darts | MagicBall | Blowgun | Glove)) =
        EngineVariable::from_number(item.into()).filter(|_| is_first_form)
    {
        if weapon == Darts {
            darts::take_all(world);
        }
        if !world.progress.owns(world.hero.weapon) {
            world.hero.weapon = weapon;
        }
    }
    Ok(())
}

/// The heading at which he faces the camera, counted the short way round from his own.
fn front(world: &World) -> i32 {
    let hero = world.actors.hero();
    let heading = hero.heading.steps();
    if !world.land.is_outdoors() {
        return if heading > BACK { FRONT + Angle::TURN } else { FRONT };
    }
    let past = Angle::wrapping(heading - bearing(hero.position, world.view().eye()).steps());
    heading - past.steps() + if past.steps() > Angle::TURN / 2 { Angle::TURN } else { 0 }
}

/// He ends up idle, at a time that the game's clock has yet to reach.
fn turn_and_back(world: &mut World, assets: &Assets<'_>) -> Outcome {
    let (heading, front) = (world.actors.hero().heading.steps(), front(world));
    let (clock, hero) = (&world.clock, world.actors.hero_mut());
    let turn =
        if heading > front { GenericAnimation::TurnRight } else { GenericAnimation::TurnLeft };
    for (animation, frame) in [(turn, 0), (GenericAnimation::Idle, 1)] {
        if let Some(entry) = appearance::look_up(assets, hero.entity, animation.into())?.entry {
            hero.playback.start(entry, clock.after(frame), assets)?;
        }
    }
    let Some(idle) = hero.playback.animation(assets)? else { return Ok(()) };
    for frame in 1..=TURN_MILLIS {
        hero.playback.advance(idle, clock.after(frame));
        if maths::ramp(front, heading, TURN_MILLIS, clock.after(frame) - clock.after(1)) == heading
        {
            break;
        }
    }
    Ok(())
}
