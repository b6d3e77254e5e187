//! The buggy's speed and steering.

use lba2_formats::save;
use lba2_formats::vocabulary::Inputs;

use crate::world::Time;

/// In units a second.
const TOP_SPEED: i32 = 3800;
const TOP_SPEED_IN_REVERSE: i32 = -2000;
const RUNAWAY_SPEED: i32 = 3000;
/// What each millisecond does to the speed.
const THROTTLE: i32 = 4;
const BRAKE: i32 = -12;
const DRAG: i32 = 7;
/// Steps a second, at any speed but 0.
const TURN_SPEED: i32 = 1024;
/// The angle of the front wheels in a turn.
const LOCK: i16 = 300;
const MILLIS: i32 = 1000;

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::world) struct Motor {
    pub(in crate::world) speed: i32,
    /// When it was last driven. The time of a fall is made up for on landing.
    pub(in crate::world) since: Time,
    /// How far it goes on its next move.
    pub(super) stride: i32,
    pub(super) steering: i16,
    turn_speed: i32,
}

impl Motor {
    pub(super) fn saved(saved: &save::Buggy) -> Self {
        Self {
            speed: saved.speed,
            since: Time(saved.timer.0 as u32),
            stride: saved.acceleration,
            steering: saved.steering as i16,
            turn_speed: saved.turn_speed,
        }
    }

    /// It keeps the speed that it was left with.
    pub(super) fn start(&mut self, now: Time) {
        (self.turn_speed, self.since) = (TURN_SPEED, now);
    }

    /// Runs until `now` with these keys down, and gives the steps by which the buggy turns.
    pub(in crate::world) fn run(&mut self, keys: Inputs, has_grip: bool, now: Time) -> i32 {
        let elapsed = now - std::mem::replace(&mut self.since, now);
        self.stride = 0;
        if has_grip {
            self.speed = self.speed_after(elapsed, keys).clamp(TOP_SPEED_IN_REVERSE, TOP_SPEED);
            self.stride = self.speed.wrapping_mul(elapsed) / MILLIS;
        }
        let side =
            if keys.contains(Inputs::RIGHT) { -1 } else { i16::from(keys.contains(Inputs::LEFT)) };
        self.steering = side * LOCK;
        let turn = self.turn_speed.wrapping_mul(side.into()).wrapping_mul(self.stride);
        turn.checked_div(self.speed.saturating_abs()).unwrap_or(0)
    }

    /// Overrides a run that began at `since`.
    pub(in crate::world) fn run_away(&mut self, since: Time) {
        self.speed = RUNAWAY_SPEED;
        self.stride = RUNAWAY_SPEED.wrapping_mul(self.since - since) / MILLIS;
    }

    fn speed_after(&self, elapsed: i32, keys: Inputs) -> i32 {
        let changed = |rate: i32| self.speed.wrapping_add(elapsed.wrapping_mul(rate));
        match self.speed {
            _ if keys.contains(Inputs::UP) => changed(THROTTLE),
            _ if keys.contains(Inputs::DOWN) => changed(BRAKE),
            0 => 0,
            1.. => changed(-DRAG).max(0),
            _ => changed(DRAG).min(0),
        }
    }
}
