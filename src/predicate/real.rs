//! Rounded arithmetic for measurements, written once for ordinary and extreme scales.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, RangeInclusive, Sub};

use super::exact::{contact_cross_sign, exact_cross};
use super::extended::Extended;
use crate::bounds::Bounds;
use crate::scalar::{Point, max_of, power_of_two};

/// When every coordinate is zero or has a magnitude in this range, no product of four differences
/// overflows or underflows, so measurements can run in `f64`. Every `f32` qualifies.
pub(crate) const SAFE_RANGE: RangeInclusive<f64> = power_of_two(-150)..=power_of_two(150);

pub(crate) fn is_in_safe_range([x, y]: Point) -> bool {
    let is_safe = |value: f64| {
        (value == 0.0) | ((value.abs() >= *SAFE_RANGE.start()) & (value.abs() <= *SAFE_RANGE.end()))
    };
    is_safe(x) & is_safe(y)
}

/// The number type of a measurement: `f64` for coordinates in the [`SAFE_RANGE`], and [`Extended`]
/// for all others.
pub(crate) trait Real:
    Copy
    + PartialOrd
    + From<f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    fn from_extended(value: Extended) -> Self;
    /// A value greater than any measurement.
    fn huge() -> Self;
    fn rounded(self) -> f64;
    fn square_root(self) -> Self;

    #[inline(always)]
    fn sum([a, b, c]: [f64; 3]) -> Self {
        Self::from(a) + Self::from(b) + Self::from(c)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        max_of(self, -self)
    }
}

impl Real for f64 {
    #[inline(always)]
    fn from_extended(value: Extended) -> Self {
        value.rounded()
    }

    #[inline(always)]
    fn huge() -> Self {
        f64::INFINITY
    }

    #[inline(always)]
    fn rounded(self) -> f64 {
        self
    }

    #[inline(always)]
    fn square_root(self) -> Self {
        num_traits::Float::sqrt(self)
    }
}

/// A compensated sum. It accumulates its rounding errors separately, so that its error does not
/// grow with the number of terms.
#[derive(Clone, Copy)]
pub(crate) struct Sum<R> {
    total: R,
    compensation: R,
}

impl<R: Real> Sum<R> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { total: R::from(0.0), compensation: R::from(0.0) }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, term: R) {
        let (total, error) = two_sum(self.total, term);
        *self = Self { total, compensation: self.compensation + error };
    }

    #[inline(always)]
    pub(crate) fn total(self) -> R {
        self.total + self.compensation
    }
}

/// `a + b` and its rounding error.
#[inline(always)]
pub(crate) fn two_sum<N: Copy + Add<Output = N> + Sub<Output = N>>(a: N, b: N) -> (N, N) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// The vector `to - from`.
#[inline(always)]
pub(crate) fn offset<R: Real>(from: Point, to: Point) -> [R; 2] {
    [R::from(to[0]) - R::from(from[0]), R::from(to[1]) - R::from(from[1])]
}

#[inline(always)]
pub(crate) fn dot<R: Real>(u: [R; 2], v: [R; 2]) -> R {
    u[0] * v[0] + u[1] * v[1]
}

#[inline(always)]
pub(crate) fn cross<R: Real>(u: [R; 2], v: [R; 2]) -> R {
    u[0] * v[1] - u[1] * v[0]
}

/// `(b - a) × (d - c)` with its exact sign.
///
/// The error is at most 4u times the sum of the two products' magnitudes. If the products cancel by
/// more than 20 bits, the value is recomputed exactly, so the relative error stays below 2^-31.
#[inline(always)]
pub(crate) fn cross_value<R: Real>(a: Point, b: Point, c: Point, d: Point) -> R {
    let (u, v): ([R; 2], [R; 2]) = (offset(a, b), offset(c, d));
    let (left, right) = (u[0] * v[1], u[1] * v[0]);
    let value = left - right;
    if value.magnitude() >= (left + right).magnitude() * R::from(power_of_two(-20)) {
        value
    } else {
        exact_cross_value(a, b, c, d)
    }
}

#[cold]
fn exact_cross_value<R: Real>(a: Point, b: Point, c: Point, d: Point) -> R {
    match contact_cross_sign(a, b, c, d) {
        Some(Ordering::Equal) => R::from(0.0),
        _ => R::from_extended(exact_cross(a, b, c, d)),
    }
}

/// The distance from `point` to the segment between two points.
#[inline(always)]
pub(crate) fn segment_distance<R: Real>([start, end]: [Point; 2], point: Point) -> R {
    let along: [R; 2] = offset(start, end);
    let (from_start, from_end) = (offset(start, point), offset(end, point));
    if dot(along, from_start) <= R::from(0.0) {
        dot(from_start, from_start).square_root()
    } else if dot(along, from_end) >= R::from(0.0) {
        dot(from_end, from_end).square_root()
    } else {
        cross_value::<R>(start, end, start, point).magnitude() / dot(along, along).square_root()
    }
}

/// The point of a segment that is nearest to `point`.
pub(crate) fn nearest_on_segment<R: Real>([start, end]: [Point; 2], point: Point) -> Point {
    let along: [R; 2] = offset(start, end);
    let progress = dot(along, offset(start, point));
    if progress <= R::from(0.0) {
        start
    } else {
        interpolate([start, end], progress / dot(along, along))
    }
}

/// The point at a fraction of the way along a segment. A fraction of 1 or more gives exactly the
/// end.
#[inline(always)]
pub(crate) fn interpolate<R: Real>([start, end]: [Point; 2], fraction: R) -> Point {
    if fraction >= R::from(1.0) {
        return end;
    }
    let along: [R; 2] = offset(start, end);
    let (x, y) = (R::from(start[0]) + along[0] * fraction, R::from(start[1]) + along[1] * fraction);
    Bounds::between(start, end).clamp([x.rounded(), y.rounded()])
}

/// The point of a segment at which a linear function is zero, given the function's values at the
/// endpoints. If there is no such point, this is the endpoint whose value is nearer to zero.
/// Reversing the segment does not change how the result rounds.
#[inline(always)]
pub(crate) fn zero_crossing<R: Real>([start, end]: [Point; 2], [first, last]: [R; 2]) -> Point {
    let (from, to, near, far) = if first.magnitude() <= last.magnitude() {
        (start, end, first, last)
    } else {
        (end, start, last, first)
    };
    let zero = R::from(0.0);
    if near == zero || (near > zero) == (far > zero) {
        from
    } else {
        interpolate([from, to], near / (near - far))
    }
}

/// The intersection point of two segments. They must cross or touch, and must not be parallel.
#[inline(always)]
pub(crate) fn crossing_point<R: Real>(p: [Point; 2], [start, end]: [Point; 2]) -> Point {
    let height = |point: Point| cross_value::<R>(start, end, start, point);
    Bounds::between(start, end).clamp(zero_crossing(p, [height(p[0]), height(p[1])]))
}

/// Splits a nonzero vector into a unit vector and a length.
#[inline(always)]
pub(crate) fn normalise<R: Real>(vector: [R; 2]) -> (Point, R) {
    let length = dot(vector, vector).square_root();
    ([(vector[0] / length).rounded(), (vector[1] / length).rounded()], length)
}

/// The unit normal on the right of a segment, and the segment's length.
#[inline(always)]
pub(crate) fn right_normal<R: Real>([from, to]: [Point; 2]) -> (Point, R) {
    normalise(offset([from[1], to[0]], [to[1], from[0]]))
}
