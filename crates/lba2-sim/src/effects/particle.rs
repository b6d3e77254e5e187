//! One dot's flight, which is a closed formula of its cloud's age.

use lba2_formats::{Bounds, Millis, Vec3};

use super::Dot;
use crate::flight::{DOT_LIGHTNESS, STEP, dot_position};

/// A dot that has not died.
#[derive(Debug, Clone)]
pub(super) struct Particle {
    /// What it is at an age before its delay has run out.
    pub(super) dot: Dot,
    pub(super) velocity: Vec3,
    pub(super) weight: i32,
    pub(super) delay: i32,
    /// Whether it is unseen at such an age. It is, unless the clock has been put back.
    pub(super) waiting: bool,
}

impl Particle {
    /// The dot that it shows at an age of its cloud.
    #[inline]
    pub(super) fn at(&self, origin: Vec3, age: i32) -> Option<Dot> {
        if age < self.delay {
            return (!self.waiting).then_some(self.dot);
        }
        let position = dot_position(origin, self.velocity, self.weight, Millis(age - self.delay));
        Some(Dot { position, ..self.dot })
    }

    /// An age of its cloud below which it is sure not to have flown out of `bounds`.
    pub(super) fn safe_until(&self, origin: Vec3, bounds: Bounds) -> i32 {
        if !bounds.contains(origin) {
            return self.delay;
        }
        let (Bounds { min, max }, Vec3 { x, y, z }) = (bounds, self.velocity);
        let gap = |from: i32, to: i32| (f64::from(to) - f64::from(from)).abs();
        let level = |from, speed: i32, least, most| {
            gap(from, if speed < 0 { least } else { most }) / gap(0, speed)
        };
        // Heights are scaled so that every term is whole.
        let (scale, weight) = (f64::from(DOT_LIGHTNESS), f64::from(self.weight));
        let rise = scale * f64::from(y);
        let limits = [
            level(origin.x, x, min.x, max.x),
            level(origin.z, z, min.z, max.z),
            steps_to_pass(scale * gap(origin.y, max.y), rise, -weight),
            steps_to_pass(scale * gap(origin.y, min.y), -rise, weight),
            // After this its fall overflows.
            (f64::from(i32::MAX) / weight.abs()).sqrt(),
        ];
        let earlier = |first: f64, limit: f64| if limit < first { limit } else { first };
        let steps = limits.into_iter().fold(f64::from(i32::MAX / STEP), earlier);
        self.delay.saturating_add(steps as i32 * STEP)
    }
}

/// The least `n` after which `speed * n + pull * n * n` exceeds `gap`, which is not negative.
fn steps_to_pass(gap: f64, speed: f64, pull: f64) -> f64 {
    let steps = if pull == 0.0 {
        gap / speed
    } else {
        ((speed * speed + 4.0 * pull * gap).sqrt() - speed) / (2.0 * pull)
    };
    if steps >= 0.0 { steps } else { f64::INFINITY }
}

#[cfg(test)]
mod tests {
    use lba2_formats::Colour;
    use proptest::array::uniform3;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_dot_is_inside_for_as_long_as_it_is_safe(
            velocity in uniform3(prop_oneof![Just(0), -200..200]),
            weight in prop_oneof![Just(0), -50..200],
            min in uniform3(prop_oneof![Just(0), -3000..9]),
            max in uniform3(prop_oneof![Just(0), -9..3000]),
        ) {
            let dot = Dot { index: 0, position: Vec3::ZERO, colour: Colour(0) };
            let velocity = velocity.into();
            let particle = Particle { dot, velocity, weight, delay: 7, waiting: true };
            let bounds = Bounds { min: min.into(), max: max.into() };
            for age in (7..particle.safe_until(Vec3::ZERO, bounds)).step_by(20).take(4000) {
                prop_assert!(bounds.contains(particle.at(Vec3::ZERO, age).unwrap().position));
            }
        }
    }
}
