//! The game's three angles, and the rotations that they stand for.

use std::array::from_fn;
use std::f64::consts::TAU;

use glam::{DQuat, EulerRot};
use lba2_formats::Angle;

use super::curve::{EXACT, Value};

/// Steps about x, y and z. They are not reduced to one turn.
pub(super) type Angles = [i32; 3];

/// One step, in radians.
pub(super) const STEP: f64 = TAU / Angle::TURN as f64;
const HALF: i32 = Angle::TURN / 2;

/// The shortest turn that has the effect of `steps`.
pub(super) fn signed(steps: i32) -> i32 {
    (steps + HALF).rem_euclid(Angle::TURN) - HALF
}

pub(super) fn rotation(angles: Angles) -> DQuat {
    let [alpha, beta, gamma] = angles.map(|steps| f64::from(steps) * STEP);
    DQuat::from_euler(EulerRot::XZY, alpha, gamma, beta)
}

/// Of the angles that give `wanted`, those that are nearest to `near`.
pub(super) fn nearest(wanted: DQuat, near: Angles) -> Angles {
    if rotation(near).gap(wanted) < EXACT {
        return near;
    }
    let steps = |radians: f64| (radians / STEP).round() as i32;
    let (alpha, gamma, beta) = wanted.to_euler(EulerRot::XZY);
    let [alpha, beta, gamma] = [alpha, beta, gamma].map(steps);
    let spellings = if gamma.abs() == HALF / 2 {
        // Alpha and beta now turn about the same axis, so either can stay as it is.
        let y = rotation([near[0], 0, gamma]).inverse() * wanted;
        let x = wanted * rotation([0, near[1], gamma]).inverse();
        [
            [near[0], steps(2.0 * y.y.atan2(y.w)), gamma],
            [steps(2.0 * x.x.atan2(x.w)), near[1], gamma],
        ]
    } else {
        [[alpha, beta, gamma], [alpha + HALF, beta + HALF, HALF - gamma]]
    };
    let [a, b] = spellings.map(|angles| from_fn::<_, 3, _>(|n| signed(angles[n] - near[n])));
    let turn = std::cmp::min_by_key(a, b, |turn| turn.map(i32::abs).iter().sum::<i32>());
    from_fn(|axis| near[axis] + turn[axis])
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_point_is_turned_about_y_then_z_then_x() {
        assert!((rotation([0, 1024, 0]) * DVec3::Z).abs_diff_eq(DVec3::X, 1e-9));
        assert!((rotation([1024, 1024, 1024]) * DVec3::Z).abs_diff_eq(DVec3::Z, 1e-9));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_edit_of_one_angle_leaves_the_others(
            alpha in -4096..4096,
            beta in -4096..4096,
            gamma in prop_oneof![-4096..4096, Just(1024), Just(3072)],
            axis in 1..3usize,
            change in -900..900,
        ) {
            let (before, mut after) = ([alpha, beta, gamma], [alpha, beta, gamma]);
            after[axis] += change;
            prop_assert_eq!(nearest(rotation(after).as_quat().as_dquat(), before), after);
        }
    }
}
