//! The game's clock.

use lba2_formats::Millis;

use super::Time;

const FADE: i32 = 200;

#[derive(Debug, Clone)]
pub(super) struct Clock {
    pub(super) now: Time,
    tick: Millis,
    /// The engine's fixed clock counts a screen update outside the usual one as a tick's time.
    extra_ticks: i32,
    /// Whether this tick has had its usual update.
    updated: bool,
    /// Whether the screen is black, so that the next drawing fades in.
    pub(super) fades_in: bool,
}

impl Clock {
    pub(super) fn new(now: Time, tick: Millis) -> Self {
        Self { now, tick, extra_ticks: 0, updated: false, fades_in: false }
    }

    pub(super) fn tick(&self) -> Millis {
        self.tick
    }

    pub(super) fn advance(&mut self) {
        (self.now, self.extra_ticks, self.updated) = (self.after(1 + self.extra_ticks), 0, false);
    }

    /// The time so many ticks from now.
    pub(super) fn after(&self, ticks: i32) -> Time {
        self.now + self.tick.0.wrapping_mul(ticks)
    }

    /// How many ticks it takes for more than `millis` to pass.
    pub(super) fn ticks_past(&self, millis: i32) -> i32 {
        millis / self.tick.0.max(1) + 1
    }

    /// Counts a drawing of the scene. Only a tick's first update of the screen takes no time.
    pub(super) fn update_screen(&mut self) {
        self.extra_ticks += i32::from(std::mem::replace(&mut self.updated, true));
        if std::mem::take(&mut self.fades_in) {
            self.catch_up();
        }
    }

    /// Adds the time of the updates so far to this tick, rather than to the next.
    pub(super) fn catch_up(&mut self) {
        self.now = self.after(self.extra_ticks);
        self.extra_ticks = 0;
    }

    /// Catches up, then stands still through any number of updates.
    pub(super) fn pause(&mut self) {
        self.catch_up();
        self.updated = true;
    }

    /// The time that [`Self::pause`] would stop at.
    pub(super) fn after_pause(&self) -> Time {
        self.after(self.extra_ticks)
    }

    /// The time at which the engine sets a scene up, having perhaps faded the last one out. The
    /// clock goes back afterwards, so animations that start then stand still for a tick.
    pub(super) fn after_blanking(&self, fade: bool) -> Time {
        let (mut ticks, mut free) = (0, !self.updated);
        let mut update = |ticks: &mut i32| *ticks += i32::from(!std::mem::take(&mut free));
        let mut fading = fade;
        while fading {
            ticks += 1;
            fading = self.tick.0.max(1).saturating_mul(ticks) < FADE;
            update(&mut ticks);
        }
        update(&mut ticks);
        self.after(self.extra_ticks + ticks)
    }

    /// Makes the next tick longer by one.
    pub(super) fn lengthen_next_tick(&mut self) {
        self.extra_ticks += 1;
    }
}
