//! The pose between two key frames.

use lba2_formats::Angle;
use lba2_formats::animation::Key;

/// Progress from one frame to the next is counted in 65536ths.
pub(crate) const WHOLE: i32 = 1 << 16;

pub(crate) fn blend(from: Key, to: Key, progress: i32) -> Key {
    let value = |axis: usize| {
        let (start, gap) =
            (from.values[axis], i32::from(to.values[axis]) - i32::from(from.values[axis]));
        match shortest(gap) {
            _ if to.is_translation() => {
                start.wrapping_add((gap.wrapping_mul(progress) >> 16) as i16)
            }
            0 => start,
            turn => Angle::wrapping(i32::from(start) + ((turn * progress) >> 16)).0,
        }
    };
    Key { values: std::array::from_fn(value), ..to }
}

/// The same turn, from -2048 to 2047.
pub(crate) fn shortest(steps: i32) -> i32 {
    (steps << 20) >> 20
}
