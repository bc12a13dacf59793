//! The sign of a cross product: a floating-point filter, then exact arithmetic.

use core::cmp::Ordering;
use core::ops::{Add, Mul};

use num_traits::Float;

use super::exact::{contact_cross_sign, exact_cross_sign};
use crate::bounds::Bounds;
use crate::scalar::{Point, ROUNDOFF, is_finite, widen_point};

/// Where something lies, seen along a directed line with y pointing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Strictly to the left of the line.
    Left,
    /// On the line. For a polygon, this means that the line intersects it.
    On,
    /// Strictly to the right of the line.
    Right,
}

/// Which side of the line from `a` to `b` the point `p` is on.
///
/// Exact: [`Side::On`] means on the line, not near it. `None` if `a` equals `b` or a coordinate is
/// not finite. O(1).
///
/// ```
/// use polyhit::{Side, side_of_line};
///
/// assert_eq!(side_of_line([0.0, 0.0], [1.0, 0.0], [5.0, 1e-300]), Some(Side::Left));
/// ```
#[inline]
#[must_use]
pub fn side_of_line<T: Float>(
    a: impl Into<[T; 2]>,
    b: impl Into<[T; 2]>,
    p: impl Into<[T; 2]>,
) -> Option<Side> {
    let (a, b, p) = (widen_point(a.into()), widen_point(b.into()), widen_point(p.into()));
    // The filter always declines a degenerate line or a point that is not finite, so the input
    // needs checking only when it declines.
    let sign = match filtered_cross_sign(a, b, a, p) {
        Some(sign) => sign,
        None if is_line(a, b) && is_finite(p) => exact_cross_sign(a, b, a, p),
        None => return None,
    };
    Some(match sign {
        Ordering::Greater => Side::Left,
        Ordering::Equal => Side::On,
        Ordering::Less => Side::Right,
    })
}

/// Whether two points define a line.
#[inline]
pub(crate) fn is_line(a: Point, b: Point) -> bool {
    is_finite(a) && is_finite(b) && a != b
}

/// Whether the points do not all lie on one line.
#[inline(always)]
pub(crate) fn spans_area(mut points: impl Iterator<Item = Point>) -> bool {
    let Some(first) = points.next() else { return false };
    let Some(second) = points.find(|&point| point != first) else { return false };
    for point in points {
        if orientation(first, second, point).is_ne() {
            return true;
        }
    }
    false
}

/// Whether two segments cross at a single point that is an endpoint of neither.
#[inline(always)]
pub(crate) fn segments_cross(p: [Point; 2], q: [Point; 2]) -> bool {
    p[0] != q[0] && p[1] != q[1] && side_product(p, q) < 0 && side_product(q, p) < 0
}

/// If edge `p` crosses edge `q` once `q` is perturbed by (ε, ε²), for an infinitely small ε, returns
/// whether it crosses to the left of `q`. Exact. `is_crossing` tells that they are known to cross.
#[inline]
pub(crate) fn find_perturbed_crossing(
    p: [Point; 2],
    q: [Point; 2],
    is_crossing: bool,
) -> Option<bool> {
    let is_left = |[start, end]: [Point; 2], point: Point, is_point_perturbed: bool| {
        // Whether (ε, ε²) points to the left of this edge.
        let moves_left = (end[1] < start[1]) | ((end[1] == start[1]) & (end[0] > start[0]));
        let side = orientation(start, end, point);
        side.is_gt() | (side.is_eq() & (moves_left == is_point_perturbed))
    };
    let ends_left = is_left(q, p[1], false);
    let crosses = is_crossing
        || (is_left(q, p[0], false) != ends_left
            && is_left(p, q[0], true) != is_left(p, q[1], true));
    crosses.then_some(ends_left)
}

/// Whether two segments have a point in common.
#[inline(always)]
pub(crate) fn segments_intersect(p: [Point; 2], q: [Point; 2]) -> bool {
    let share_endpoint = (p[0] == q[0]) | (p[0] == q[1]) | (p[1] == q[0]) | (p[1] == q[1]);
    share_endpoint
        || (Bounds::between(p[0], p[1]).intersects_box(&Bounds::between(q[0], q[1]))
            && side_product(p, q) <= 0
            && side_product(q, p) <= 0)
}

/// Whether the point is on the segment.
#[inline(always)]
pub(crate) fn is_on_segment([start, end]: [Point; 2], point: Point) -> bool {
    Bounds::between(start, end).contains(point) && orientation(start, end, point).is_eq()
}

/// Whether a cheap test proves that the point is exactly on the line. False if only the full exact
/// stage could tell.
#[inline(always)]
pub(crate) fn is_clearly_on_line([a, b]: [Point; 2], p: Point) -> bool {
    // Measure from both endpoints, so that a mirror image gets the same answer.
    [a, b].into_iter().any(|end| {
        (b[0] - a[0]) * (p[1] - end[1]) == (b[1] - a[1]) * (p[0] - end[0])
            && contact_cross_sign(a, b, end, p) == Some(Ordering::Equal)
    })
}

/// The product of the orientations of two points. It is negative if they are on opposite sides of
/// the line, and zero if either is on the line.
#[inline(always)]
fn side_product([start, end]: [Point; 2], [a, b]: [Point; 2]) -> i8 {
    orientation(start, end, a) as i8 * orientation(start, end, b) as i8
}

/// `Greater` if `p` is left of the line from `a` to `b`, `Less` if right, `Equal` if on it.
#[inline(always)]
pub(crate) fn orientation(a: Point, b: Point, p: Point) -> Ordering {
    cross_sign(a, b, a, p)
}

/// The exact sign of `(b - a) × (d - c)`, for all finite points.
#[inline(always)]
pub(crate) fn cross_sign(a: Point, b: Point, c: Point, d: Point) -> Ordering {
    match filtered_cross_sign(a, b, c, d) {
        Some(sign) => sign,
        None => exact_cross_sign(a, b, c, d),
    }
}

/// The exact sign of `(b - a) · (d - c)`, computed as a cross product with the second vector
/// rotated by a right angle.
#[inline(always)]
pub(crate) fn dot_sign(a: Point, b: Point, c: Point, d: Point) -> Ordering {
    cross_sign(a, b, [d[1], c[0]], [c[1], d[0]])
}

/// The sign of `(b - a) × (d - c)` if rounding cannot have changed it.
pub(crate) fn filtered_cross_sign(a: Point, b: Point, c: Point, d: Point) -> Option<Ordering> {
    let left = (b[0] - a[0]) * (d[1] - c[1]);
    let right = (b[1] - a[1]) * (d[0] - c[0]);
    let value = left - right;
    let sign = if value > 0.0 { Ordering::Greater } else { Ordering::Less };
    (value.abs() > cross_error(left.abs() + right.abs())).then_some(sign)
}

/// How far from zero `left - right` must be for its sign to be certain, given `|left| + |right|`.
///
/// Each product has three roundings: two differences and the multiplication. The final subtraction
/// cannot change the sign. That gives 3u, and a fourth u covers the higher-order terms and this
/// bound's own rounding. A product that underflows is off by less than 2^-1074, far below
/// `MIN_POSITIVE`. After an overflow the bound is infinite or NaN, and no value exceeds it.
pub(crate) fn cross_error<N: Mul<f64, Output = N> + Add<f64, Output = N>>(magnitude: N) -> N {
    magnitude * (4.0 * ROUNDOFF) + f64::MIN_POSITIVE
}
