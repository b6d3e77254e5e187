//! The engine's arithmetic, with the same results on every processor.

mod extended;
mod matrix;
mod rounding;
mod trigonometry;

use lba2_formats::{Angle, Bounds, Vec3};

pub(crate) use extended::Extended;
pub use matrix::Matrix;
pub use rounding::Rounding;
pub(crate) use trigonometry::heading;
use trigonometry::{cos, sin};
pub use trigonometry::{fixed_cos, fixed_sin};

/// Turns a point of the plane.
#[inline]
pub fn rotate([x, z]: [i32; 2], angle: Angle, rounding: Rounding) -> [i32; 2] {
    if angle.steps() == 0 {
        return [x, z];
    }
    let (sin, cos) = (sin(angle), cos(angle));
    [rounding.dot([x, z], [cos, sin]), rounding.dot([z, x], [cos, -sin])]
}

#[inline]
pub(crate) fn sin_cos(angle: Angle) -> (f32, f32) {
    (sin(angle), cos(angle))
}

/// The motion per step of something launched at elevation `alpha` and heading `beta`.
pub(crate) fn velocity(speed: i32, alpha: Angle, beta: Angle, rounding: Rounding) -> Vec3 {
    let level = rounding.scale(speed, cos(alpha));
    let up = rounding.scale(speed, sin(alpha));
    Vec3::new(rounding.scale(level, sin(beta)), up, rounding.scale(level, cos(beta)))
}

/// The value that goes from `start` to `end` as `at` goes from 0 to `span`.
pub(crate) fn ramp(start: i32, end: i32, span: i32, at: i32) -> i32 {
    if at <= 0 {
        start
    } else if at >= span {
        end
    } else {
        let covered = i64::from(end.wrapping_sub(start)) * i64::from(at) / i64::from(span);
        start.wrapping_add(covered as i32)
    }
}

/// The length of a vector. Its square wraps at 32 bits, and a negative square gives 0.
#[inline]
pub(crate) fn length<const N: usize>(vector: [i32; N]) -> i32 {
    let square = vector.into_iter().fold(0i32, |sum, n| sum.wrapping_add(n.wrapping_mul(n)));
    f64::from(square.max(0)).sqrt() as i32
}

/// Whether two boxes reach into each other. Touching is not enough.
#[inline]
pub(crate) fn overlap(a: Bounds, b: Bounds) -> bool {
    let below = |a: Vec3, b: Vec3| a.x < b.x && a.z < b.z && a.y < b.y;
    below(a.min, b.max) && below(b.min, a.max)
}
