//! The paths of dots and extras. Both are closed formulas of the time since launch.

use lba2_formats::{Millis, Vec3};

/// The time that a velocity is measured over.
pub(crate) const STEP: i32 = 20;
/// What a dot's weight is divided by.
pub(crate) const DOT_LIGHTNESS: i32 = 20;

/// Where a dot is, `age` after its delay has run out.
#[inline]
pub fn dot_position(origin: Vec3, velocity: Vec3, weight: i32, age: Millis) -> Vec3 {
    parabola(origin, velocity, weight, DOT_LIGHTNESS, age.0 / STEP)
}

/// Where a flying extra is headed, `age` after its launch. A fast one lags behind this.
#[inline]
pub fn extra_position(origin: Vec3, velocity: Vec3, weight: u8, age: Millis) -> Vec3 {
    extra_position_after(origin, velocity, weight, age.0 / STEP)
}

#[inline]
pub(crate) fn extra_position_after(origin: Vec3, velocity: Vec3, weight: u8, steps: i32) -> Vec3 {
    parabola(origin, velocity, weight.into(), 16, steps)
}

#[inline]
fn parabola(origin: Vec3, velocity: Vec3, weight: i32, lightness: i32, steps: i32) -> Vec3 {
    let fall = weight.wrapping_mul(steps).wrapping_mul(steps) / lightness;
    origin + velocity.map(|speed| speed.wrapping_mul(steps)) - Vec3::new(0, fall, 0)
}
