//! Turning keys into animations, for an actor whose move type is manual.

mod behaviour;
mod driving;
mod walking;
mod weapons;

use lba2_formats::vocabulary::{GenericAnimation, Inputs, WorkFlags};

pub(super) use self::driving::drive;
use super::appearance::{self, Repetition};
use super::hero::{Acting, Jump};
use super::{Actor, ActorId, Outcome, World};
use crate::Assets;

const ARROWS: Inputs = Inputs::UP.union(Inputs::DOWN).union(Inputs::LEFT).union(Inputs::RIGHT);
/// While one of these is down, the arrows do not walk.
const BUTTONS: Inputs = Inputs::ACTION.union(Inputs::THROW).union(Inputs::RECENTRE);
const TURN_SPEED: i32 = 1024;

/// An actor that the player is steering.
struct Steered<'a, 'b> {
    world: &'a mut World,
    assets: &'a Assets<'b>,
    id: ActorId,
}

#[inline(never)]
pub(super) fn obey(world: &mut World, assets: &Assets<'_>, id: ActorId) -> Outcome {
    let mut steered = Steered { world, assets, id };
    if steered.holds(Inputs::TALK) && steered.is_free_to_act() {
        steered.world.hero.acting = Acting::Yes;
    } else if !steered.world.demo {
        steered.world.hero.acting = Acting::No;
    }
    if id == ActorId::HERO {
        behaviour::act(&mut steered)?;
        weapons::attack(&mut steered)?;
    } else if steered.holds(Inputs::ACTION) && !steered.actor().is(WorkFlags::WEIGHTLESS) {
        steered.world.hero.acting = Acting::Yes;
    }
    if steered.plays(GenericAnimation::Dock) || steered.actor().is(WorkFlags::SKATING) {
        return Ok(());
    }
    walking::walk(&mut steered)?;
    set_turning(world, id);
    world.hero.steered_with = world.keys.held & (ARROWS | BUTTONS);
    Ok(())
}

pub(super) fn while_falling(world: &mut World, id: ActorId) {
    set_turning(world, id);
    world.hero.steered_with = (world.hero.steered_with & BUTTONS) | (world.keys.held & ARROWS);
}

fn set_turning(world: &mut World, id: ActorId) {
    let (now, keys, actor) = (world.clock.now, world.keys.held, &mut world.actors[id]);
    let side =
        if keys.contains(Inputs::LEFT) { 1 } else { -i32::from(keys.contains(Inputs::RIGHT)) };
    actor.turn.rate.set_speed(side * TURN_SPEED, now);
    if matches!(world.hero.jump, Jump::Started(_)) || actor.is(WorkFlags::ANIMATION_TURNS) {
        actor.turn.rate.restart(now);
    }
}

impl Steered<'_, '_> {
    fn actor(&self) -> &Actor {
        &self.world.actors[self.id]
    }

    fn holds(&self, any: Inputs) -> bool {
        self.world.keys.held.intersects(any)
    }

    fn plays(&self, animation: GenericAnimation) -> bool {
        self.actor().animation == animation
    }

    fn is_free_to_act(&self) -> bool {
        !self.actor().is(WorkFlags::WEIGHTLESS) && self.actor().repetition != Repetition::Insistent
    }

    fn play(&mut self, animation: GenericAnimation, how: Repetition) -> Outcome {
        appearance::play(self.world, self.assets, self.id, animation, how).map(drop)
    }

    fn stand(&mut self) -> Outcome {
        self.play(GenericAnimation::Idle, Repetition::Loop)
    }

    fn turn(&mut self) {
        let actor = &mut self.world.actors[self.id];
        let steps = actor.turn.rate.take(self.world.clock.now);
        actor.turn_by(steps);
    }

    fn turn_unless_animated(&mut self) {
        if !self.actor().is(WorkFlags::ANIMATION_TURNS) {
            self.turn();
        }
    }
}
