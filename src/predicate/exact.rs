//! The exact stage of the predicates: sums of products of floats, computed in integers on the
//! stack.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::extended::Extended;
use crate::scalar::Point;

/// The exponent of the lowest bit of a product of four subnormals.
const LOWEST_EXPONENT: i32 = -4 * 1074;

/// The number of base 2^32 digits in a sum: the padding, 8,392 bits for the products, and room
/// above them for carries.
const DIGITS: usize = 270;

/// The number of unused digits at the low end. Rounding reads three digits below the leading one.
const PADDING: usize = 3;

/// An exact sum of products of up to four finite floats.
///
/// The sum is a fixed-point number in base 2^32. Each digit is stored in an `i64`, so up to 2^29
/// terms can be added before the carries have to be propagated.
pub(crate) struct ExactSum {
    digits: [i64; DIGITS],
    /// Every digit outside `lowest..=highest` is zero.
    lowest: usize,
    highest: usize,
}

impl ExactSum {
    pub(crate) fn new() -> Self {
        Self { digits: [0; DIGITS], lowest: DIGITS, highest: 0 }
    }

    #[inline]
    pub(crate) fn add_product(&mut self, a: f64, b: f64) {
        let (mantissa, exponent) = product(a, b);
        self.add(mantissa, exponent);
    }

    /// Adds the product of up to four factors, each of which is a sum of floats.
    pub(crate) fn add_expanded(&mut self, factors: &[&[f64]]) {
        self.add_scaled_product(1, 0, factors);
    }

    /// Adds `mantissa * 2^exponent` times the product of the factors.
    fn add_scaled_product(&mut self, mantissa: i128, exponent: i32, factors: &[&[f64]]) {
        let Some((terms, rest)) = factors.split_first() else {
            return self.add(mantissa, exponent);
        };
        // Split the mantissa in two, so that each half can be multiplied by 53 more bits without
        // overflow.
        let high = mantissa / (1 << 53);
        for (half, place) in [(mantissa - (high << 53), exponent), (high, exponent + 53)] {
            for &term in terms.iter().filter(|&&term| term != 0.0 && half != 0) {
                let (digits, scale) = decompose(term);
                self.add_scaled_product(half * i128::from(digits), place + scale, rest);
            }
        }
    }

    /// Adds `a × b`.
    pub(crate) fn add_cross(&mut self, a: Point, b: Point) {
        self.add_product(a[0], b[1]);
        self.add_product(-a[1], b[0]);
    }

    /// Adds `mantissa * 2^exponent`, where the mantissa has at most 107 bits.
    #[inline]
    fn add(&mut self, mantissa: i128, exponent: i32) {
        if mantissa == 0 {
            return;
        }
        let position = (exponent - LOWEST_EXPONENT) as usize;
        let (index, shift) = (PADDING + position / 32, position % 32);
        let low = u64::from(mantissa as u32) << shift;
        let high = (mantissa >> 32) << shift;
        let digits = &mut self.digits[index..index + 5];
        digits[0] += i64::from(low as u32);
        digits[1] += (low >> 32) as i64 + i64::from(high as u32);
        digits[2] += i64::from((high >> 32) as u32);
        digits[3] += i64::from((high >> 64) as u32);
        digits[4] += (high >> 96) as i64;
        self.lowest = self.lowest.min(index);
        self.highest = self.highest.max(index + 5);
    }

    /// The sum, rounded once. Its sign is exact.
    pub(crate) fn total(&mut self) -> Extended {
        // Propagate the carries so that every digit is in -2^31..2^31. The leading digit then has
        // the sign of the whole sum.
        let mut leading: Option<usize> = None;
        for index in self.lowest..=self.highest {
            let balanced = i64::from(self.digits[index] as i32);
            self.digits[index + 1] += (self.digits[index] - balanced) >> 32;
            self.digits[index] = balanced;
            if balanced != 0 {
                leading = Some(index);
            }
        }
        let Some(leading) = leading else {
            return Extended::from(0.0);
        };
        let digit = |below: usize| i128::from(self.digits[leading - below]);
        let head = (digit(0) << 94) + (digit(1) << 62) + (digit(2) << 30) + (digit(3) >> 2);
        Extended::new(head as f64, 32 * (leading - PADDING) as i32 + LOWEST_EXPONENT - 94)
    }

    pub(crate) fn magnitude(mut self) -> ExactMagnitude {
        let sign = self.total().sign() as i64;
        let (mut digits, mut carry): (Vec<u32>, i64) = (Vec::new(), 0);
        for index in self.lowest..=self.highest {
            carry += sign * self.digits[index];
            digits.push(carry as u32);
            carry >>= 32;
        }
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        let place = if digits.is_empty() { 0 } else { self.lowest + digits.len() };
        digits.reverse();
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        ExactMagnitude { place, digits }
    }
}

/// The absolute value of an [`ExactSum`], in a form that compares exactly.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ExactMagnitude {
    /// The position of the leading digit, or 0 if the value is zero.
    place: usize,
    /// The digits in base 2^32, from the leading digit down to the last nonzero one.
    digits: Vec<u32>,
}

/// The integers `m` and `e` with `value = m * 2^e`.
fn decompose(value: f64) -> (i64, i32) {
    let (mantissa, exponent, sign) = num_traits::Float::integer_decode(value);
    // For a subnormal, `integer_decode` doubles the mantissa and returns the exponent -1075. Undo
    // that, so that no exponent is below -1074.
    let excess = i32::from(exponent < -1074);
    ((mantissa >> excess) as i64 * i64::from(sign), i32::from(exponent) + excess)
}

/// The integers `m` and `e` with `a * b = m * 2^e`.
#[inline]
fn product(a: f64, b: f64) -> (i128, i32) {
    let ((a, a_exponent), (b, b_exponent)) = (decompose(a), decompose(b));
    (i128::from(a) * i128::from(b), a_exponent + b_exponent)
}

/// `(b - a) × (d - c)`, rounded once.
#[inline(never)]
pub(super) fn exact_cross(a: Point, b: Point, c: Point, d: Point) -> Extended {
    let mut sum = ExactSum::new();
    for (left, right) in [(b, d), (c, b), (d, a), (a, c)] {
        sum.add_cross(left, right);
    }
    sum.total()
}

/// The exact sign of `(b - a) × (d - c)`, for the cases that the filter cannot decide.
#[cold]
pub(super) fn exact_cross_sign(a: Point, b: Point, c: Point, d: Point) -> Ordering {
    contact_cross_sign(a, b, c, d).unwrap_or_else(|| exact_cross(a, b, c, d).sign())
}

/// The exact sign of `(b - a) × (d - c)` in the cheap cases that touching shapes produce: shared
/// points, axis-parallel edges and coordinates on a grid. `None` in other cases.
#[inline]
pub(super) fn contact_cross_sign(a: Point, b: Point, c: Point, d: Point) -> Option<Ordering> {
    let same = |p: Point, q: Point| (p[0] == q[0]) & (p[1] == q[1]);
    let left_is_zero = (a[0] == b[0]) | (c[1] == d[1]);
    let right_is_zero = (a[1] == b[1]) | (c[0] == d[0]);
    let (is_same_segment, is_reversed) = (same(a, c) & same(b, d), same(a, d) & same(b, c));
    if (left_is_zero & right_is_zero) | is_same_segment | is_reversed {
        return Some(Ordering::Equal);
    }
    let (left, left_exponent) = product(difference(a[0], b[0])?, difference(c[1], d[1])?);
    let (right, right_exponent) = product(difference(a[1], b[1])?, difference(c[0], d[0])?);
    // The products have 106 bits, so they can be aligned in an `i128` if they are close in size.
    let lowest = left_exponent.min(right_exponent);
    (left_exponent.abs_diff(right_exponent) <= 20)
        .then(|| (left << (left_exponent - lowest)).cmp(&(right << (right_exponent - lowest))))
}

/// `to - from`, or `None` if the subtraction rounds.
///
/// Undoing the subtraction from the larger operand is exact, so one of the two checks detects any
/// rounding error.
fn difference(from: f64, to: f64) -> Option<f64> {
    let difference = to - from;
    ((to - difference == from) & (from + difference == to)).then_some(difference)
}

/// `to - from`, with each coordinate as an exact sum of two floats. If the subtraction does not
/// round, the second term is zero, which saves most of the later work.
#[inline]
pub(super) fn exact_offset(from: Point, to: Point) -> [[f64; 2]; 2] {
    [0, 1].map(|k| difference(from[k], to[k]).map_or([to[k], -from[k]], |exact| [exact, 0.0]))
}
