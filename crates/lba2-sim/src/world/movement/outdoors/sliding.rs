//! Sliding down a cliff. The animation does the moving; this aims it, and ends it.

use lba2_formats::vocabulary::{GenericAnimation, WorkFlags};
use lba2_formats::{Angle, Vec3};

use super::Crossing;
use crate::rate::Turn;
use crate::world::appearance::{self, Repetition};
use crate::world::{ActorId, Outcome, Time};

/// A slide ends after this many milliseconds without a step of `PROGRESS` along some axis.
const PATIENCE: i32 = 500;
const PROGRESS: u32 = 10;

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct Slide {
    backwards: bool,
    stuck_at: Time,
}

impl Slide {
    fn animation(self) -> GenericAnimation {
        if self.backwards { GenericAnimation::SkateLeft } else { GenericAnimation::Skate }
    }

    fn facing(self, downhill: Angle) -> Angle {
        if self.backwards { downhill + Angle(2048) } else { downhill }
    }
}

impl Crossing<'_, '_, '_> {
    /// Tells whether `place` is on a cliff.
    pub(super) fn slide_if_steep(&mut self, place: Vec3) -> Outcome<bool> {
        let is_steep = self.terrain.is_blocked(place);
        if !is_steep || self.is(WorkFlags::SKATING) {
            return Ok(is_steep);
        }
        let (downhill, now) = (self.downhill(self.step.from, place), self.step.world.now());
        let gap = Angle::wrapping(self.step.actor().heading.steps() - downhill.steps()).steps();
        let slide = Slide {
            backwards: gap.min(Angle::TURN - gap) > Angle::TURN / 4,
            stuck_at: now + PATIENCE,
        };
        self.play_on_hero(slide.animation(), Repetition::Insistent)?;
        (self.step.world.hero.slide, self.step.world.hero.fell_from) = (slide, 0);
        let actor = self.step.actor_mut();
        actor.work |= WorkFlags::SKATING;
        actor.turn = Turn::new(actor.speed.into(), actor.heading, slide.facing(downhill), now);
        Ok(true)
    }

    pub(super) fn steer_slide(&mut self) -> Outcome {
        let (is_steep, to) = (self.is_steep(), self.step.to);
        self.step.safe &= !is_steep;
        if !self.is(WorkFlags::SKATING) {
            return Ok(());
        }
        if !is_steep {
            return self.end_slide();
        }
        let (slide, downhill, now) =
            (self.step.world.hero.slide, self.downhill(to, to), self.step.world.now());
        let actor = self.step.actor_mut();
        actor.turn.aim(actor.speed.into(), slide.facing(downhill), now);
        self.step.play(slide.animation(), Repetition::Loop)?;
        self.step.to.y = self.ground();
        Ok(())
    }

    pub(super) fn end_slide_if_stuck(&mut self) -> Outcome {
        if !self.is(WorkFlags::SKATING) {
            return Ok(());
        }
        let (now, slide) = (self.step.world.clock.now, &mut self.step.world.hero.slide);
        if (self.step.to - self.step.from).to_array().iter().any(|n| n.unsigned_abs() >= PROGRESS) {
            slide.stuck_at = now + PATIENCE;
        }
        if now > slide.stuck_at { self.end_slide() } else { Ok(()) }
    }

    fn end_slide(&mut self) -> Outcome {
        self.play_on_hero(GenericAnimation::Idle, Repetition::Loop)?;
        self.step.actor_mut().work -= WorkFlags::SKATING;
        Ok(())
    }

    /// The engine takes the heights from one cell, the diagonal from the one that it last `tested`,
    /// and the half from where the move ends.
    fn downhill(&self, heights: Vec3, tested: Vec3) -> Angle {
        let (diagonal, half) =
            (self.terrain.halves(tested)[0].diagonal, self.terrain.half(self.step.to));
        self.terrain.downhill(heights, diagonal, half)
    }

    /// Whoever it is that slides.
    fn play_on_hero(&mut self, animation: GenericAnimation, how: Repetition) -> Outcome {
        appearance::play(self.step.world, self.step.assets, ActorId::HERO, animation, how).map(drop)
    }
}
