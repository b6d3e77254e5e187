//! Moments of a run.

use std::ops::{Add, Sub};

/// A reading of the clock, in milliseconds. It wraps, as the engine's does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub(crate) u32);

impl Add<i32> for Time {
    type Output = Self;

    fn add(self, millis: i32) -> Self {
        Self(self.0.wrapping_add_signed(millis))
    }
}

impl Sub for Time {
    type Output = i32;

    fn sub(self, earlier: Self) -> i32 {
        self.0.wrapping_sub(earlier.0) as i32
    }
}
