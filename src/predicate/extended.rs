//! A float with the precision of `f64` and an exponent that cannot overflow or underflow.
//!
//! Few inputs need this type, so its arithmetic is never inlined. Inlining would double the size of
//! every kernel.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use num_traits::Float;

use super::Real;
use crate::scalar::power_of_two;

/// `mantissa * 2^exponent`, with the mantissa's magnitude in [1, 2) unless it is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extended {
    mantissa: f64,
    exponent: i32,
}

impl Extended {
    /// Zero has an exponent below all others, so that addition needs no special case.
    const ZERO: Self = Self { mantissa: 0.0, exponent: -(1 << 20) };

    /// `value * 2^exponent`, for a finite value.
    #[inline(never)]
    pub(super) fn new(value: f64, exponent: i32) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let (digits, scale, sign) = Float::integer_decode(value);
        let top = digits.ilog2() as i32;
        Self {
            mantissa: digits as f64 * f64::from(sign) * power_of_two(-top),
            exponent: exponent + i32::from(scale) + top,
        }
    }

    pub(crate) fn sign(self) -> Ordering {
        (self.mantissa > 0.0).cmp(&(self.mantissa < 0.0))
    }

    /// The mantissa, rescaled to a greater exponent. The shift is capped at 100 bits, where the
    /// value is already too small to affect a sum.
    fn aligned_to(self, exponent: i32) -> f64 {
        self.mantissa * power_of_two((self.exponent - exponent).max(-100))
    }
}

impl Real for Extended {
    fn from_extended(value: Extended) -> Self {
        value
    }

    fn huge() -> Self {
        Self::new(1.0, 1 << 20)
    }

    /// The result may overflow or underflow.
    #[inline(never)]
    fn rounded(self) -> f64 {
        // Scale in two steps, because each power of two must be a normal number.
        let exponent = self.exponent.clamp(-2000, 2000);
        self.mantissa * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
    }

    #[inline(never)]
    fn square_root(self) -> Self {
        let mantissa = self.mantissa * power_of_two(self.exponent & 1);
        Self::new(Float::sqrt(mantissa), self.exponent >> 1)
    }
}

impl From<f64> for Extended {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl PartialOrd for Extended {
    #[inline(never)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some((*self - *other).sign())
    }
}

impl Neg for Extended {
    type Output = Self;

    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl Add for Extended {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.aligned_to(exponent) + other.aligned_to(exponent), exponent)
    }
}

impl Sub for Extended {
    type Output = Self;

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Extended {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Extended {
    type Output = Self;

    #[inline(never)]
    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}
