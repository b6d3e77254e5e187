//! Curves and repeatable randomness.

use std::f32::consts::TAU;

use glam::Vec2;

pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// How far `value` is on the way from `from` to `to`, held within 0 to 1.
pub(crate) fn progress(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// Goes from 0 to 1, fast at first.
pub(crate) fn ease_out(time: f32) -> f32 {
    1.0 - (1.0 - time) * (1.0 - time) * (1.0 - time)
}

/// Goes from 0 up to 1 and back as `time` goes from 0 to 1.
pub(crate) fn swell(time: f32) -> f32 {
    4.0 * time * (1.0 - time)
}

pub(crate) fn sine(turns: f32) -> f32 {
    libm::sinf(turns % 1.0 * TAU)
}

pub(crate) fn direction(turns: f32) -> Vec2 {
    Vec2::new(sine(turns + 0.25), sine(turns))
}

/// The direction of `point`, in turns.
pub(crate) fn bearing(point: Vec2) -> f32 {
    libm::atan2f(point.y, point.x) / TAU
}

/// A number from 0 to 1 that depends only on its arguments.
pub(crate) fn random(stream: i32, index: i32) -> f32 {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    let bits = stir(stir(stir(stream as u32 ^ 0x9e37_79b9).wrapping_add(index as u32)));
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with features about one unit across.
pub(crate) fn noise(point: Vec2) -> f32 {
    let cell = point.floor();
    let within = (point - cell).map(|part| part * part * (3.0 - 2.0 * part));
    let (x, y) = (cell.x as i32, cell.y as i32);
    let row = |y| mix(random(x, y), random(x + 1, y), within.x);
    mix(row(y), row(y + 1), within.y)
}
