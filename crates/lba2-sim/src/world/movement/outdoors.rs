//! Moving over an island. The ground is tested under an actor's middle, and decor against its box.

mod cliffs;
mod decor;
mod edges;
mod sliding;

use lba2_formats::Vec3;
use lba2_formats::room::{Collision, Ground};
use lba2_formats::vocabulary::{ActorFlags, WorkFlags};

pub(in crate::world) use self::sliding::Slide;
use super::{Carrier, Drift, HAIR, HALF_LAYER, Move, contact, ground};
use crate::world::{ActorId, Outcome, World, animate, placement};
use crate::{Assets, Obstacle, Terrain};

/// What scripts read as the collision of an actor that has ended up under walkable ground.
const UNDERGROUND: Collision = Collision(3);

/// A move, with what it crosses and how the last one ended.
struct Crossing<'s, 'a, 'b> {
    step: &'s mut Move<'a, 'b>,
    terrain: Terrain,
    was_carried: bool,
    was_weightless: bool,
}

#[cold]
#[inline(never)]
pub(super) fn travel(world: &mut World, assets: &Assets<'_>, id: ActorId, drift: Drift) -> Outcome {
    let mut step = Move::new(world, assets, id);
    let allowed = Crossing::of(&mut step).map_or(Ok(true), |mut it| it.travel(drift))?;
    if !step.is_hero() {
        step.world.leftovers.held_at_edge = [false; 2];
    }
    step.finish(allowed);
    Ok(())
}

/// Starts a slide if the move ends on a cliff, and tells whether it does.
pub(super) fn slide_if_steep(step: &mut Move<'_, '_>) -> Outcome<bool> {
    Crossing::of(step).map_or(Ok(false), |mut it| it.slide_if_steep(it.step.to))
}

impl<'s, 'a, 'b> Crossing<'s, 'a, 'b> {
    fn of(step: &'s mut Move<'a, 'b>) -> Option<Self> {
        let (terrain, actor) = (step.world.land.terrain()?.clone(), step.actor());
        let (was_carried, was_weightless) =
            (actor.carrier.is_some(), actor.is(WorkFlags::WEIGHTLESS));
        Some(Self { step, terrain, was_carried, was_weightless })
    }
}

impl Crossing<'_, '_, '_> {
    /// Tells whether the move could be made at all.
    fn travel(&mut self, drift: Drift) -> Outcome<bool> {
        let goal = animate::propose_outdoors(
            self.step.world,
            self.step.assets,
            &self.terrain,
            self.step.id,
        )?;
        self.step.aim(goal, drift)?;
        self.steer_slide()?;
        if !self.step.actor().has(ActorFlags::HITS_SCENERY) {
            self.step.meet_actors()?;
        } else if !self.collide()? {
            return Ok(false);
        }
        let beyond = edges::hold_in(self.step);
        ground::feel(self.step, drift)?;
        edges::put_to_sea(self.step, beyond)?;
        self.end_slide_if_stuck()?;
        self.step.arrive();
        Ok(true)
    }

    fn collide(&mut self) -> Outcome<bool> {
        if let Some(obstacle) = self.obstacle(self.step.from).filter(|_| !self.is_carried()) {
            self.settle(Some(obstacle))?;
        }
        self.step.meet_actors()?;
        if self.is_carried() {
            self.step.land_if_falling()?;
        }

        let before = self.step.to;
        self.keep_out_of_decor();
        self.keep_off_cliffs();
        if self.step.to != before && contact::is_blocked(self.step) {
            self.step.to = self.step.from;
        }

        let end = self.obstacle(self.step.to);
        let actor = self.step.actor_mut();
        (actor.collision, actor.grazed) = (end.map_or(Collision::FREE, collision), false);
        match end {
            None => return self.seek_ground().map(|()| true),
            Some(Obstacle::Ground) => {
                self.step.land_if_falling()?;
                if !self.is_carried() {
                    self.settle(end)?;
                }
            }
            Some(_) if self.is(WorkFlags::FALLING) => {
                self.step.land_if_falling()?;
                self.settle(end)?;
            }
            Some(_) if self.is_walking() && !self.slide_along_wall()? => return Ok(false),
            Some(_) => {}
        }
        self.step.actor_mut().work -= WorkFlags::FALLING;
        Ok(true)
    }

    /// Gives up the move along one axis. Tells whether that helps.
    fn slide_along_wall(&mut self) -> Outcome<bool> {
        let Move { from, to, .. } = *self.step;
        let ways = [Vec3 { z: from.z, ..to }, Vec3 { x: from.x, ..to }];
        match ways.into_iter().find(|&way| self.obstacle(way).is_none()) {
            Some(way) => self.step.to = way,
            // What dives without falling is put back on top.
            None if self.is(WorkFlags::WEIGHTLESS)
                && !self.step.actor().has(ActorFlags::CAN_FALL) =>
            {
                self.settle(self.obstacle(ways[1]))?;
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    /// For an actor that has ended up in the open.
    fn seek_ground(&mut self) -> Outcome {
        if !self.step.actor().has(ActorFlags::CAN_FALL) || self.is_carried() {
            return Ok(());
        }
        if let under @ Some(_) = self.obstacle(self.step.to - HAIR) {
            self.step.land_if_falling()?;
            return self.settle(under);
        }
        self.step.safe = false;
        if self.is(WorkFlags::WEIGHTLESS) {
            return Ok(());
        }
        self.step.step_onto_actor()?;
        if self.step.actor().touching.is_some() {
            return self.step.land_if_falling();
        }
        if self.step.actor().is_sprite() {
            let holds = |point| self.obstacle(point).map(collision) == Some(Collision::SOLID);
            if !self.step.under_corners().into_iter().any(holds) {
                self.step.actor_mut().work |= WorkFlags::FALLING;
            }
            return Ok(());
        }
        let near = self.obstacle(self.step.to - HALF_LAYER);
        if near.is_none() && self.has_cause_to_fall() {
            return self.step.start_falling();
        }
        self.settle(near)?;
        contact::resolve(self.step)
    }

    /// Without one, an actor keeps to the ground however fast that drops away.
    fn has_cause_to_fall(&self) -> bool {
        let in_the_air = WorkFlags::FALLING | WorkFlags::FLYING | WorkFlags::CHECK_FALLING;
        !self.is(WorkFlags::SKATING)
            && self.step.actor().ground.ground() == Ground::PLAIN
            && (self.is_steep() || self.was_carried || self.was_weightless || self.is(in_the_air))
    }

    /// Puts the actor on top of what it has `met`, or else on the ground or whatever stands there.
    fn settle(&mut self, met: Option<Obstacle>) -> Outcome {
        let ground = self.ground();
        match met {
            Some(Obstacle::Decor(id)) => match self.box_of(id).max.y {
                top if top < ground => {
                    (self.step.to.y, self.step.actor_mut().carrier) = (ground, None)
                }
                top => self.step.to.y = top.wrapping_add(1),
            },
            _ if self.step.to.y < ground => {
                if self.step.is_hero() && !self.is_carried() {
                    let Move { from, to, .. } = *self.step;
                    self.slide_if_steep(if self.is(WorkFlags::WEIGHTLESS) { to } else { from })?;
                }
                self.step.to.y = ground;
            }
            _ if self.is_carried() => {}
            _ => self.drop_to(ground)?,
        }
        Ok(())
    }

    fn drop_to(&mut self, ground: i32) -> Outcome {
        let to = self.step.to;
        if self.step.actor().drives() {
            self.slide_if_steep(to)?;
        }
        let under =
            placement::top_of_actors(self.step.world, Vec3 { y: ground, ..to }, to.y, |_| true);
        let ledge = self.ledge_above(ground);
        match under {
            Some((id, _)) if id == self.step.id => {
                let met_decor = self.step.world.leftovers.decor.is_some();
                self.step.to = if met_decor { self.step.from } else { Vec3 { y: ground, ..to } };
            }
            _ => {
                self.step.to.y = under.map_or(ledge, |(_, top)| top.max(ledge));
                self.step.actor_mut().carrier = under.map(|(id, _)| Carrier::Actor(id));
            }
        }
        Ok(())
    }

    /// Gives up the move, but for its height.
    fn go_back(&mut self) {
        self.step.to = Vec3 { y: self.step.to.y, ..self.step.from };
    }

    fn obstacle(&self, point: Vec3) -> Option<Obstacle> {
        self.terrain.obstacle(point, self.step.actor().is_wading())
    }

    fn ground(&self) -> i32 {
        self.terrain.height(self.step.to, self.step.actor().is_wading())
    }

    fn is_steep(&self) -> bool {
        self.terrain.is_blocked(self.step.to)
    }

    fn is(&self, work: WorkFlags) -> bool {
        self.step.actor().is(work)
    }

    fn is_carried(&self) -> bool {
        self.step.actor().carrier.is_some()
    }

    /// Whether walls stop it. A jump passes over them, but a jet pack does not.
    fn is_walking(&self) -> bool {
        !self.is_carried() && (!self.is(WorkFlags::WEIGHTLESS) || self.is(WorkFlags::FLYING))
    }
}

fn collision(obstacle: Obstacle) -> Collision {
    if obstacle == Obstacle::Ground { UNDERGROUND } else { Collision::SOLID }
}
