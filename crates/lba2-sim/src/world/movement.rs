//! Moving one actor: from where it would go to where it can.

mod carrying;
mod contact;
mod ground;
mod indoors;
mod rest;

use lba2_formats::Vec3;
use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, HeroMode, MoveType, WorkFlags};

pub(super) use self::rest::Rest;
use super::appearance::{self, Repetition};
use super::room::{CELL, WIDTH};
use super::{Actor, ActorId, Outcome, World, animate, checkpoint, extras, wagon};
use crate::{Assets, Error};

/// How near an actor can come to the edge of the scene.
const MARGIN: i32 = CELL.x / 2;
/// Far above any scene, and far below where sums would overflow.
pub(super) const FARTHEST: i32 = 1 << 28;
const HALF_LAYER: Vec3 = Vec3::new(0, CELL.y / 2, 0);
const HAIR: Vec3 = Vec3::new(0, 1, 0);
const HARD_FALL: i32 = 8 * CELL.y;
const FATAL_FALL: i32 = 16 * CELL.y;
const FALL_DAMAGE: i16 = 5;

/// What an actor stands on and moves with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Carrier {
    Actor(ActorId),
}

/// How far things fall and belts run in this tick.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    pub(super) fall: i32,
    pub(super) belt: i32,
}

/// What one actor's move leaves behind in the engine, and later steps pick up.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Leftovers {
    /// Shadows on slopes depend on whether this actor is weightless.
    pub(super) mover: ActorId,
    /// An actor that ignores the scenery takes this for its own.
    grazed: bool,
}

/// A move in the making.
struct Move<'a, 'b> {
    world: &'a mut World,
    assets: &'a Assets<'b>,
    id: ActorId,
    from: Vec3,
    to: Vec3,
    /// Whether the hero could be put back here after a death.
    safe: bool,
}

#[inline(always)]
pub(super) fn advance(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    drift: Drift,
) -> Outcome {
    world.leftovers.mover = id;
    if world.actors[id].body.is_none() {
        return Ok(());
    }
    let from = world.actors[id].previous;
    let mut to = animate::propose(world, assets, id)?;
    if world.actors[id].move_type == MoveType::Wagon {
        to = wagon::advance(world, assets, id, to)?;
    }
    let is_idle = rest::is_idle(world, id, to);
    if is_idle && rest::repeat(world, id) {
        return Ok(());
    }
    let mut step = Move { world, assets, id, from, to, safe: true };
    if to.to_array().iter().any(|n| n.unsigned_abs() > FARTHEST as u32) {
        return Err(Error::new("it has left the world far behind"));
    }
    if let Some(carrier) = step.actor().carried_by() {
        carrying::ride(&mut step, carrier);
    }
    if step.actor().is(WorkFlags::FALLING) {
        (step.to, step.safe) = (from + Vec3::new(0, drift.fall, 0), false);
    }
    ground::feel(&mut step, drift)?;
    let allowed = if step.actor().has(ActorFlags::HITS_SCENERY) {
        indoors::collide(&mut step)?
    } else {
        step.meet_actors()?;
        true
    };
    if allowed {
        step.arrive();
    }
    rest::note(&mut step, is_idle && allowed);
    if id == ActorId::HERO {
        step.world.hero.aimed_at = step.to;
        let safe = step.safe && allowed && step.is_resting_place();
        checkpoint::note(world, safe);
    }
    Ok(())
}

impl Move<'_, '_> {
    fn actor(&self) -> &Actor {
        &self.world.actors[self.id]
    }

    #[inline(always)]
    fn actor_mut(&mut self) -> &mut Actor {
        &mut self.world.actors[self.id]
    }

    fn is_hero(&self) -> bool {
        self.id == ActorId::HERO
    }

    fn play(&mut self, animation: GenericAnimation, how: Repetition) -> Outcome {
        appearance::play(self.world, self.assets, self.id, animation, how).map(drop)
    }

    fn meet_actors(&mut self) -> Outcome {
        if self.actor().has(ActorFlags::HITS_ACTORS) { contact::resolve(self) } else { Ok(()) }
    }

    #[inline(always)]
    fn arrive(&mut self) {
        let grazed = self.world.leftovers.grazed;
        let actor = &mut self.world.actors[self.id];
        let [x, z] = [self.to.x, self.to.z].map(|at| at.clamp(MARGIN, WIDTH - MARGIN));
        let may_sink = actor.has(ActorFlags::DEPTH_BUFFERED);
        self.to = Vec3::new(x, if may_sink { self.to.y } else { self.to.y.max(0) }, z);
        (actor.position, actor.grazed) = (self.to, actor.grazed || grazed);
    }

    fn is_resting_place(&self) -> bool {
        let (world, hero) = (&*self.world, self.actor());
        let dying = !world.checkpoint.is_safe && hero.life_points <= 0;
        let flying =
            world.hero.mode == HeroMode::Protopack && hero.animation == GenericAnimation::Walk;
        let adrift =
            hero.carried_by().is_some_and(|id| world.actors[id].has(ActorFlags::INVALID_POSITION));
        !(dying || flying || adrift)
    }

    #[inline]
    fn land_if_falling(&mut self) -> Outcome {
        if self.actor().is(WorkFlags::FALLING) { self.land() } else { Ok(()) }
    }

    #[cold]
    fn land(&mut self) -> Outcome {
        if self.is_hero() && self.actor().is(WorkFlags::SKATING) {
            return Ok(());
        }
        if self.is_hero() {
            self.land_hero()?;
        } else {
            self.play(GenericAnimation::Land, Repetition::Insistent)?;
        }
        self.actor_mut().work -= WorkFlags::FALLING;
        Ok(())
    }

    fn land_hero(&mut self) -> Outcome {
        let damage = match std::mem::take(&mut self.world.hero.fell_from) - self.to.y {
            FATAL_FALL.. => self.actor().life_points,
            HARD_FALL.. => FALL_DAMAGE,
            2.. => return self.play(GenericAnimation::Land, Repetition::Insistent),
            _ => return self.play(GenericAnimation::Idle, Repetition::Loop),
        };
        extras::hit_stars(self.world, self.assets, self.id, damage.into())?;
        self.actor_mut().life_points = self.actor().life_points.wrapping_sub(damage);
        self.play(GenericAnimation::LandHard, Repetition::Insistent)
    }
}

/// Starts an actor's fall from `height`.
pub(super) fn start_falling(
    world: &mut World,
    assets: &Assets<'_>,
    id: ActorId,
    height: i32,
) -> Outcome {
    appearance::play(world, assets, id, GenericAnimation::Fall, Repetition::Meanwhile)?;
    world.actors[id].work |= WorkFlags::FALLING;
    if id == ActorId::HERO && world.hero.fell_from == 0 {
        world.hero.fell_from = height;
    }
    Ok(())
}
