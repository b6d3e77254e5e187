//! Moving one actor: from where it would go to where it can.

mod carrying;
mod contact;
mod ground;
mod indoors;
mod outdoors;
mod rest;

use lba2_formats::vocabulary::{ActorFlags, GenericAnimation, HeroMode, WorkFlags};
use lba2_formats::{Bounds, Vec3};

pub(super) use self::contact::next_obstacle;
pub(super) use self::ground::is_deadly;
pub(super) use self::outdoors::Slide;
pub(super) use self::rest::Rest;
use super::appearance::{self, Repetition};
use super::room::CELL;
use super::{Actor, ActorId, Outcome, World, checkpoint, extras};
use crate::{Assets, DecorId, Error};

/// How near an actor can come to the edge of the scene.
pub(super) const MARGIN: i32 = CELL.x / 2;
/// Far above any scene, and far below where sums would overflow.
pub(super) const FARTHEST: i32 = 1 << 28;
const HALF_LAYER: Vec3 = Vec3::new(0, CELL.y / 2, 0);
const HAIR: Vec3 = Vec3::new(0, 1, 0);
pub(super) const HARD_FALL: i32 = 8 * CELL.y;
pub(super) const FATAL_FALL: i32 = 16 * CELL.y;
const FALL_DAMAGE: i16 = 5;

/// What an actor stands on and moves with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Carrier {
    Actor(ActorId),
    Decor(DecorId),
}

impl Carrier {
    pub(super) const FIRST_DECOR: i16 = 1024;

    /// What scripts and saves know it by.
    pub(super) fn number(self) -> i32 {
        match self {
            Self::Actor(id) => id.0.into(),
            Self::Decor(id) => i32::from(Self::FIRST_DECOR) + id.0 as i32,
        }
    }
}

/// How far things fall and belts run in this tick.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Drift {
    pub(super) fall: i32,
    pub(super) belt: i32,
}

/// What one actor's move leaves behind in the engine, and later steps pick up.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Leftovers {
    /// Shadows on slopes depend on whether this actor is weightless.
    pub(super) mover: ActorId,
    /// That of the latest tick.
    pub(super) drift: Drift,
    /// An actor that ignores the scenery takes this for its own.
    grazed: bool,
    /// The decor that was last met, which the next search passes over.
    pub(super) decor: Option<DecorId>,
    /// Whether the edge of the cube has just held the hero back, along x and along z.
    pub(super) held_at_edge: [bool; 2],
    /// The column and the row of the island's map at which he last put to sea.
    pub(super) adrift_at: [i32; 2],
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
    if world.land.is_outdoors() {
        outdoors::travel(world, assets, id, drift)
    } else {
        indoors::travel(world, assets, id, drift)
    }
}

impl<'a, 'b> Move<'a, 'b> {
    #[inline(always)]
    fn new(world: &'a mut World, assets: &'a Assets<'b>, id: ActorId) -> Self {
        let from = world.actors[id].previous;
        Self { world, assets, id, from, to: from, safe: true }
    }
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

    /// Heads for `goal`, unless a carrier or a fall has a say.
    #[inline(always)]
    fn aim(&mut self, goal: Vec3, drift: Drift) -> Outcome {
        if goal.to_array().iter().any(|n| n.unsigned_abs() > FARTHEST as u32) {
            return Err(Error::new("it has left the world far behind"));
        }
        self.to = goal;
        if let Some(carrier) = self.actor().carrier {
            carrying::ride(self, carrier);
        }
        if self.actor().is(WorkFlags::FALLING) {
            (self.to, self.safe) = (self.from + Vec3::new(0, drift.fall, 0), false);
        }
        Ok(())
    }

    /// Its box, where it is heading.
    fn space(&self) -> Bounds {
        self.actor().bounds.moved(self.to)
    }

    /// Looks for an actor just below, and comes down on it if there is one.
    fn step_onto_actor(&mut self) -> Outcome {
        if !self.actor().is(WorkFlags::FALLING) {
            self.to = self.to - HALF_LAYER;
            contact::resolve(self)?;
            if self.actor().touching.is_none() {
                self.to = self.to + HALF_LAYER;
            }
        }
        Ok(())
    }

    /// The points just under the corners of its box.
    fn under_corners(&self) -> [Vec3; 4] {
        let Bounds { min, max } = self.space();
        let corners = [(min.x, min.z), (min.x, max.z), (max.x, min.z), (max.x, max.z)];
        corners.map(|(x, z)| Vec3::new(x, self.to.y - 1, z))
    }

    fn start_falling(&mut self) -> Outcome {
        if self.is_hero() && self.world.hero.climbing.is_some() {
            return Ok(());
        }
        // Whoever it is that falls.
        self.world.hero.at_ladder = false;
        start_falling(self.world, self.assets, self.id, self.to.y)
    }

    #[inline(always)]
    fn arrive(&mut self) {
        let grazed = self.world.leftovers.grazed;
        let actor = &mut self.world.actors[self.id];
        (actor.position, actor.grazed) = (self.to, actor.grazed || grazed);
    }

    /// Keeps what the hero's move means for ladders and for going back after a death.
    #[inline(always)]
    fn finish(&mut self, was_allowed: bool) {
        if self.is_hero() {
            self.world.hero.aimed_at = self.to;
            let safe = self.safe && was_allowed && self.is_resting_place();
            checkpoint::note(self.world, safe);
        }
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
        if self.is_hero() && self.actor().carrier.is_none() && outdoors::slide_if_steep(self)? {
            self.world.hero.fell_from = 0;
        } else if self.is_hero() {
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
        extras::hit_stars(self.world, self.id, damage.into());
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
