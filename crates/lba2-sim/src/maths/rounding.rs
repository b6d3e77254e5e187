//! The two rounding modes, worked out without touching the processor's own.

use super::Extended;

/// A floating-point rounding mode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearest, and to even on a tie: the 1997 code.
    Nearest,
    /// Toward zero: the reference engine, once it has drawn a triangle.
    TowardZero,
}

/// Adding this to a double below 2^34 leaves it in the low bits, with 16 of them after the point.
const FIXED_POINT: f64 = (3u64 << 35) as f64;
const SIGN_BIT: u32 = 50;

impl Rounding {
    /// The low 32 bits of a result that the engine forms in extended precision and then rounds.
    ///
    /// `estimate` must be within 2^-18 of it. That settles the answer unless it is next to a
    /// point where the rounding changes, so `exact` is seldom needed.
    #[inline]
    pub(crate) fn integer(self, estimate: f64, exact: impl FnOnce() -> Extended) -> i32 {
        self.plainly(estimate).unwrap_or_else(|| self.settle(exact))
    }

    #[inline]
    fn plainly(self, estimate: f64) -> Option<i32> {
        let bias = if self == Self::Nearest { FIXED_POINT + 0.5 } else { FIXED_POINT };
        let fixed = (estimate + bias).to_bits();
        let floor = (fixed >> 16) as i32;
        let negative = (fixed >> SIGN_BIT) as i32;
        (fixed as u16 != 0)
            .then(|| floor.wrapping_add(negative & i32::from(self == Self::TowardZero)))
    }

    #[cold]
    #[inline(never)]
    fn settle(self, exact: impl FnOnce() -> Extended) -> i32 {
        exact().to_integer(self)
    }

    /// The rounded sum of `values` times `weights`, which are no larger than about 1.
    #[inline]
    pub fn dot<const N: usize>(self, values: [i32; N], weights: [f32; N]) -> i32 {
        let estimate = (0..N).map(|n| f64::from(values[n]) * f64::from(weights[n])).sum();
        self.plainly(estimate).unwrap_or_else(move || self.settle_dot(values, weights, estimate))
    }

    #[cold]
    #[inline(never)]
    fn settle_dot<const N: usize>(self, values: [i32; N], weights: [f32; N], estimate: f64) -> i32 {
        // No offset, or a quarter turn, leaves nothing to round.
        if (0..N).all(|n| values[n] == 0 || weights[n] == 0.0 || weights[n].abs() == 1.0) {
            return estimate as i64 as i32;
        }
        self.settle(move || {
            let term = |n: usize| Extended::from(weights[n]).times(values[n], self);
            (0..N).map(term).fold(Extended::ZERO, |sum, term| sum.plus(term, self))
        })
    }

    /// The rounded product of a value below 2^29, which a double holds exactly.
    #[inline]
    pub(crate) fn scale(self, value: i32, weight: f32) -> i32 {
        let product = f64::from(value) * f64::from(weight);
        match self {
            Self::Nearest => (product + (3u64 << 51) as f64).to_bits() as i32,
            Self::TowardZero => product as i32,
        }
    }

    /// `a * b` in single precision.
    #[inline]
    pub(crate) fn product(self, a: f32, b: f32) -> f32 {
        const SPARE_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
        match self {
            Self::Nearest => a * b,
            Self::TowardZero => {
                let exact = f64::from(a) * f64::from(b);
                f64::from_bits(exact.to_bits() >> SPARE_BITS << SPARE_BITS) as f32
            }
        }
    }

    /// `a + b` in single precision.
    #[inline]
    pub(crate) fn sum(self, a: f32, b: f32) -> f32 {
        let sum = a + b;
        if self == Self::Nearest {
            return sum;
        }
        // Knuth's two-sum gives what the rounding left out, and so the way that it went.
        let b_part = sum - a;
        let lost = (a - (sum - b_part)) + (b - b_part);
        let overshot = lost != 0.0 && (lost < 0.0) != (sum < 0.0);
        f32::from_bits(sum.to_bits() - u32::from(overshot))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Rounding::{Nearest, TowardZero};
    use super::*;

    #[test]
    fn halves_go_to_even_or_toward_zero() {
        let halved = |mode: Rounding| [-5, -3, -1, 1, 3, 5].map(|n| mode.dot([n], [0.5]));
        assert_eq!(halved(Nearest), [-2, -2, 0, 0, 2, 2]);
        assert_eq!(halved(TowardZero), [-2, -1, 0, 0, 1, 2]);
    }

    #[test]
    fn a_term_too_small_for_a_double_still_counts_toward_zero() {
        assert_eq!(TowardZero.dot([7, 1], [1.0, -1e-30]), 6);
        assert_eq!(Nearest.dot([7, 1], [1.0, -1e-30]), 7);
        assert_eq!(TowardZero.sum(1.0, -1e-30), 1f32.next_down());
        assert_eq!(TowardZero.sum(-1.0, -1e-30), -1.0);
    }

    #[test]
    fn extended_precision_drops_what_lies_past_64_bits() {
        let above_half = |bit| Nearest.dot([1, 1], [0.5, 0.5f32.powi(bit)]);
        assert_eq!([above_half(64), above_half(65)], [1, 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn dot_agrees_with_whole_number_arithmetic(
            values: [i32; 3],
            weights in prop::array::uniform3(-(1i32 << 24)..=1 << 24),
        ) {
            let terms = values.iter().zip(weights).map(|(&v, w)| i64::from(v) * i64::from(w));
            let exact = terms.sum::<i64>() / (1 << 24);
            let weights = weights.map(|weight| weight as f32 / (1 << 24) as f32);
            prop_assert_eq!(TowardZero.dot(values, weights), exact as i32);
        }
    }
}
