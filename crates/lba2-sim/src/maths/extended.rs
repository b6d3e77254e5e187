//! The x87's extended precision, whose 64-bit significand no Rust type has.

use super::Rounding;

const PRECISION: u32 = 64;

/// The number `significand` × 2^`exponent`. Unless it is 0, the significand has 64 bits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Extended {
    significand: i128,
    exponent: i32,
}

impl Extended {
    pub(crate) const ZERO: Self = Self { significand: 0, exponent: 0 };

    fn rounded(value: i128, exponent: i32, rounding: Rounding) -> Self {
        let excess = (u128::BITS - value.unsigned_abs().leading_zeros()) as i32 - PRECISION as i32;
        let significand = match u32::try_from(excess) {
            Ok(excess) => shorten(value, excess, rounding),
            Err(_) => value << -excess,
        };
        Self { significand, exponent: exponent + excess }
    }

    /// The quotient of two positive numbers.
    pub(crate) fn ratio(dividend: u16, divisor: i32, rounding: Rounding) -> Self {
        const SCALE: i32 = 110;
        let (dividend, divisor) = (u128::from(dividend) << SCALE, divisor as u128);
        let quotient = dividend / divisor;
        let inexact = quotient * divisor != dividend;
        Self::rounded((quotient | u128::from(inexact)) as i128, -SCALE, rounding)
    }

    pub(crate) fn times(self, factor: i32, rounding: Rounding) -> Self {
        Self::rounded(self.significand * i128::from(factor), self.exponent, rounding)
    }

    pub(crate) fn plus(self, other: Self, rounding: Rounding) -> Self {
        const HEADROOM: i32 = 60;
        if self.significand == 0 || other.significand == 0 {
            return if self.significand == 0 { other } else { self };
        }
        let (large, small) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        // What is shifted out matters only as "not zero", which the lowest bit records.
        let gap = (large.exponent - small.exponent).min(127);
        let widened = small.significand << HEADROOM;
        let aligned = (widened >> gap) | i128::from(widened >> gap << gap != widened);
        let sum = (large.significand << HEADROOM) + aligned;
        Self::rounded(sum, large.exponent - HEADROOM, rounding)
    }

    /// The low 32 bits of the rounded value, which must be below 2^63.
    pub(crate) fn to_integer(self, rounding: Rounding) -> i32 {
        shorten(self.significand, self.exponent.unsigned_abs().min(127), rounding) as i32
    }
}

impl From<f32> for Extended {
    fn from(value: f32) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let bits = f64::from(value).to_bits();
        let magnitude = i128::from(bits << 11 | 1 << 63);
        let exponent = (bits >> 52 & 0x7ff) as i32 - 1023 - 63;
        Self { significand: if value < 0.0 { -magnitude } else { magnitude }, exponent }
    }
}

/// Rounds off the lowest `bits` of `value`.
fn shorten(value: i128, bits: u32, rounding: Rounding) -> i128 {
    let magnitude = value.unsigned_abs();
    let bias = match rounding {
        Rounding::Nearest if bits > 0 => (1 << (bits - 1)) - 1 + (magnitude >> bits & 1),
        _ => 0,
    };
    ((magnitude + bias) >> bits) as i128 * value.signum()
}
