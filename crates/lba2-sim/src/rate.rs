//! Steady motion, in whole steps that lose nothing between ticks.

use lba2_formats::Angle;

use crate::time::Time;

const MILLIS: i32 = 1000;
/// A motion starts with half a step covered, whichever way it goes, which rounds what it covers.
const HEAD_START: i32 = MILLIS / 2;

/// So many steps a second.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rate {
    pub(crate) speed: i32,
    /// Thousandths of a step that have been covered and not yet taken.
    pub(crate) owed: i32,
    pub(crate) since: Time,
}

impl Rate {
    pub(crate) fn new(speed: i32, now: Time) -> Self {
        Self { speed, owed: HEAD_START, since: now }
    }

    pub(crate) fn running_since_zero(speed: i32, now: Time) -> Self {
        let mut rate = Self::new(speed, Time(0));
        rate.take(now);
        rate
    }

    /// Forgets what has been covered.
    pub(crate) fn restart(&mut self, now: Time) {
        *self = Self::new(self.speed, now);
    }

    pub(crate) fn set_speed(&mut self, speed: i32, now: Time) {
        let owed = self.owed.wrapping_add((now - self.since).wrapping_mul(self.speed));
        *self = Self { speed, owed, since: now };
    }

    /// The whole steps covered since they were last taken.
    #[inline(always)]
    pub(crate) fn take(&mut self, now: Time) -> i32 {
        if self.speed == 0 && (now == self.since || self.owed.unsigned_abs() < MILLIS as u32) {
            self.since = now;
            return 0;
        }
        self.set_speed(self.speed, now);
        let steps = self.owed / MILLIS;
        self.owed %= MILLIS;
        steps
    }
}

/// A turn towards a heading, the shorter way round.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Turn {
    /// A sprite does not turn, and travels at this rate instead.
    pub(crate) rate: Rate,
    pub(crate) current: Angle,
    pub(crate) goal: Angle,
}

impl Turn {
    pub(crate) fn resting(heading: Angle, now: Time) -> Self {
        Self::new(0, heading, heading, now)
    }

    pub(crate) fn new(speed: i32, from: Angle, to: Angle, now: Time) -> Self {
        let [current, goal] = [from, to].map(|angle| Angle::wrapping(angle.steps()));
        Self { rate: Rate::new(signed(speed, current, goal), now), current, goal }
    }

    /// Heads for another goal from where it is.
    #[inline(always)]
    pub(crate) fn aim(&mut self, speed: i32, goal: Angle, now: Time) {
        self.goal = Angle::wrapping(goal.steps());
        self.rate.set_speed(signed(speed, self.current, self.goal), now);
    }

    /// The heading that it has now reached.
    #[inline(always)]
    pub(crate) fn advance(&mut self, now: Time) -> Angle {
        let steps = self.rate.take(now);
        if steps != 0 {
            let ahead = self.goal.steps() - self.current.steps();
            let arrived = if self.rate.speed > 0 {
                steps >= ahead.rem_euclid(Angle::TURN)
            } else {
                steps <= -(-ahead).rem_euclid(Angle::TURN)
            };
            self.current = Angle::wrapping(self.current.steps() + steps);
            if arrived {
                (self.current, self.rate.speed) = (self.goal, 0);
            }
        }
        self.current
    }
}

fn signed(speed: i32, from: Angle, to: Angle) -> i32 {
    let gap = to.steps() - from.steps();
    speed * gap.signum() * if gap.abs() < Angle::TURN / 2 { 1 } else { -1 }
}
