//! The steps that turn or place an actor. Walking is left to its animation.

use lba2_formats::vocabulary::{MoveType, WorkFlags};
use lba2_formats::{Angle, Vec3};

use super::{Step, Then};
use crate::maths;
use crate::rate::Turn;
use crate::world::actor::{bearing, level_distance, turning_speed};
use crate::world::{Outcome, script, wagon};

/// How near to its point a walk ends, and a flight.
const WALKED: i32 = 500;
const FLOWN: i32 = 50;
/// In place of a goal that has yet to be chosen.
const UNDECIDED: i16 = -1;

impl Step<'_, '_> {
    #[inline(always)]
    fn point(&mut self) -> Outcome<Vec3> {
        let number = self.byte()?;
        self.world.point(number.into())
    }

    /// `facing` is relative to the way to the point.
    #[inline(always)]
    pub(super) fn go_to(&mut self, facing: Angle) -> Outcome<Then> {
        let (point, now, actor) = (self.point()?, self.world.now(), self.actor());
        let towards = bearing(actor.position, point);
        if actor.is_sprite() {
            // The engine lets the sum exceed a turn.
            actor.heading = Angle(towards.0 + facing.0);
        } else {
            actor.turn.aim(actor.speed.into(), towards + facing, now);
        }
        Ok(Then::wait_until(level_distance(actor.position, point) <= WALKED))
    }

    pub(super) fn fly_to(&mut self) -> Outcome<Then> {
        if !self.actor().is_sprite() {
            return self.byte().map(|_| Then::Next);
        }
        let (point, actor) = (self.point()?, self.actor());
        let (up, along) =
            (point.y.wrapping_sub(actor.position.y), level_distance(actor.position, point));
        (actor.heading, actor.pitch) = (bearing(actor.position, point), maths::heading(up, along));
        let is_there = maths::length([up, along]) <= FLOWN;
        if is_there {
            (actor.position, actor.pitch) = (point, Angle(0));
        }
        Ok(Then::wait_until(is_there))
    }

    pub(super) fn teleport(&mut self) -> Outcome {
        let (point, actor) = (self.point()?, self.actor());
        actor.position = point;
        if actor.is_sprite() {
            actor.speed = 0;
        }
        script::arrive(self.world, self.assets, self.id)
    }

    pub(super) fn set_speed(&mut self) -> Outcome {
        let (speed, now, actor) = (self.word()?, self.world.now(), self.actor());
        actor.speed = speed;
        if actor.is_sprite() {
            actor.turn.rate.set_speed(speed.into(), now);
        } else if actor.move_type == MoveType::Wagon {
            wagon::set_off(actor);
        } else {
            actor.speed = turning_speed(speed);
        }
        Ok(())
    }

    pub(super) fn set_angle(&mut self) -> Outcome {
        let (angle, now, actor) = (self.word()?, self.world.now(), self.actor());
        actor.heading = Angle(angle);
        if !actor.is_sprite() {
            actor.stop_turning(now);
        }
        Ok(())
    }

    pub(super) fn turn_to(&mut self) -> Outcome<Then> {
        const STARTED: i16 = i16::MIN;
        let stored = self.word()?;
        if self.actor().is_sprite() {
            return Ok(Then::Next);
        }
        let goal = Angle(stored & !STARTED);
        if stored & STARTED == 0 {
            self.start_turning(goal, stored | STARTED)?;
        }
        self.wait_to_face(goal, goal.0)
    }

    pub(super) fn face_hero(&mut self) -> Outcome<Then> {
        self.turn_as_chosen(|step| {
            bearing(step.actor().position, step.world.actors.hero().position)
        })
    }

    pub(super) fn turn_at_random(&mut self) -> Outcome<Then> {
        let range = self.word()?;
        self.turn_as_chosen(|step| {
            let sign = if step.world.random.below(2) == 1 { 1 } else { -1 };
            let steps = step.world.random.below(range);
            Angle::wrapping(step.actor().heading.steps() + sign * steps)
        })
    }

    /// Turns to a goal that is chosen once, when the step starts.
    fn turn_as_chosen(&mut self, choose: impl FnOnce(&mut Self) -> Angle) -> Outcome<Then> {
        let mut goal = Angle(self.word()?);
        if self.actor().is_sprite() {
            return Ok(Then::Next);
        }
        if goal.0 == UNDECIDED {
            goal = choose(self);
            self.start_turning(goal, goal.0)?;
        }
        self.wait_to_face(goal, UNDECIDED)
    }

    fn start_turning(&mut self, goal: Angle, operand_meanwhile: i16) -> Outcome {
        let (now, actor) = (self.world.now(), self.actor());
        actor.turn = Turn::new(actor.speed.into(), actor.heading, goal, now);
        self.remember(&operand_meanwhile.to_le_bytes())
    }

    #[inline(always)]
    fn wait_to_face(&mut self, goal: Angle, operand_afterwards: i16) -> Outcome<Then> {
        let is_facing = self.actor().heading == goal;
        self.actor().work.set(WorkFlags::TRACK_TURNS, !is_facing);
        if is_facing {
            self.remember(&operand_afterwards.to_le_bytes())?;
        }
        Ok(Then::wait_until(is_facing))
    }
}
