//! Exact comparisons of a distance with a sum of radii.
//!
//! Squaring both sides gives a polynomial. Its degree is two for the distance between points, and
//! four for the distance from a line.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use num_traits::Float;

use super::exact::{ExactSum, exact_offset};
use super::sign::dot_sign;
use crate::scalar::{Point, ROUNDOFF, is_finite, power_of_two};

/// Three lengths that stand for their exact, unrounded sum. Each is finite and not negative.
pub(crate) type Radii = [f64; 3];

/// An upper bound on the sum of the radii, which exceeds that sum only by rounding error.
pub(crate) fn upper_bound([a, b, c]: Radii) -> f64 {
    (a + b + c) * (1.0 + 8.0 * ROUNDOFF)
}

/// How the distance from a point to a segment compares with the radii.
#[inline]
pub(crate) fn segment_gap_sign([start, end]: [Point; 2], point: Point, radii: Radii) -> Ordering {
    if start == end || dot_sign(start, end, start, point).is_le() {
        point_gap_sign(start, point, radii)
    } else if dot_sign(start, end, end, point).is_ge() {
        point_gap_sign(end, point, radii)
    } else {
        line_gap_sign([start, end], start, point, radii)
    }
}

/// How the distance between two points compares with the radii. `Greater` if one is not finite.
#[inline(always)]
pub(crate) fn point_gap_sign(a: Point, b: Point, radii: Radii) -> Ordering {
    filtered_point_gap_sign(a, b, radii).unwrap_or_else(|| {
        let ([x, y], [u, v], [r, s, t]) = (a, b, radii);
        exact_point_gap_sign(x, y, u, v, r, s, t)
    })
}

/// The filter for [`point_gap_sign`]. `None` if rounding could have changed the sign.
///
/// The squared distance has four roundings, and the squared sum of the radii has five. A bound of
/// 8u times their total covers both, and the rounding of the bound itself. Underflow and overflow
/// are handled as in [`cross_error`](super::cross_error).
#[inline(always)]
pub(super) fn filtered_point_gap_sign(a: Point, b: Point, [r, s, t]: Radii) -> Option<Ordering> {
    let (x, y, sum) = (b[0] - a[0], b[1] - a[1], r + s + t);
    let (gap, allowed) = (x * x + y * y, sum * sum);
    let sign = select_unpredictable(gap > allowed, Ordering::Greater, Ordering::Less);
    let error = 8.0 * ROUNDOFF * (gap + allowed) + f64::MIN_POSITIVE;
    ((gap - allowed).abs() > error).then_some(sign)
}

/// The exact stage of [`point_gap_sign`].
///
/// The arguments are scalars so that they are passed in registers. The caller would write arrays to
/// the stack even when it does not make this call.
#[cold]
fn exact_point_gap_sign(x: f64, y: f64, u: f64, v: f64, r: f64, s: f64, t: f64) -> Ordering {
    let (a, b, radii) = ([x, y], [u, v], [r, s, t]);
    if !(is_finite(a) && is_finite(b)) {
        return Ordering::Greater;
    }
    let [x, y] = exact_offset(a, b);
    exact_length_sign([&x, &y], radii)
}

/// How the length of a vector compares with the radii. Each coordinate is a sum of floats.
fn exact_length_sign([x, y]: [&[f64]; 2], radii: Radii) -> Ordering {
    let mut sum = ExactSum::new();
    sum.add_expanded(&[x, x]);
    sum.add_expanded(&[y, y]);
    sum.add_expanded(&[&radii.map(|radius| -radius), &radii]);
    sum.total().sign()
}

/// How the distance between two parallel lines compares with the radii. One line passes through `c`
/// and the other through `d`. Both are parallel to the segment `along`, which must have a positive
/// length.
#[inline]
pub(crate) fn line_gap_sign(along: [Point; 2], c: Point, d: Point, radii: Radii) -> Ordering {
    filtered_line_gap_sign(along, c, d, radii)
        .unwrap_or_else(|| exact_line_gap_sign(along, c, d, radii))
}

/// The filter for [`line_gap_sign`]. It compares a cross product with the sum of the radii times
/// the segment's length.
///
/// The error of the cross product is at most 4u times the magnitudes of its two products. The
/// length has a relative error of 3u and the sum of 2u, so their product has one of 6u. A bound of
/// 8u covers both sides. If the squares underflow they lose less than 2^-1073, which changes the
/// length by less than 2^-536. After an overflow the bound is infinite or NaN, so the filter
/// declines.
#[inline(always)]
pub(super) fn filtered_line_gap_sign(
    [a, b]: [Point; 2],
    c: Point,
    d: Point,
    [r, s, t]: Radii,
) -> Option<Ordering> {
    let (x, y, sum) = (b[0] - a[0], b[1] - a[1], r + s + t);
    let (left, right) = (x * (d[1] - c[1]), y * (d[0] - c[0]));
    let (gap, allowed) = ((left - right).abs(), sum * Float::sqrt(x * x + y * y));
    let error = 8.0 * ROUNDOFF * (left.abs() + right.abs() + allowed) + sum * power_of_two(-535);
    let sign = if gap > allowed { Ordering::Greater } else { Ordering::Less };
    ((gap - allowed).abs() > error + f64::MIN_POSITIVE).then_some(sign)
}

#[cold]
fn exact_line_gap_sign(along: [Point; 2], c: Point, d: Point, radii: Radii) -> Ordering {
    let [u, v] = exact_offset(c, d);
    exact_height_sign(along, [&u, &v], radii)
}

/// How the component of a vector perpendicular to a segment compares with the radii. Each
/// coordinate of the vector is a sum of floats.
fn exact_height_sign([a, b]: [Point; 2], [u, v]: [&[f64]; 2], radii: Radii) -> Ordering {
    let [x, y] = exact_offset(a, b);
    let (minus_y, minus_radii) = (y.map(|term| -term), radii.map(|radius| -radius));
    let mut sum = ExactSum::new();
    // (xv - yu)² - R²(x² + y²)
    sum.add_expanded(&[&x, &x, v, v]);
    sum.add_expanded(&[&x, v, &minus_y, u]);
    sum.add_expanded(&[&x, v, &minus_y, u]);
    sum.add_expanded(&[&y, &y, u, u]);
    sum.add_expanded(&[&x, &x, &minus_radii, &radii]);
    sum.add_expanded(&[&y, &y, &minus_radii, &radii]);
    sum.total().sign()
}

/// How the distance from the point `motion` to a segment compares with the radii. Each end of the
/// segment is a difference `q - p`, given as `[p, q]`, and the segment runs parallel to `along`.
///
/// There is no filter here, so call this only for cases that the caller's own filters cannot
/// decide.
pub(crate) fn moved_segment_gap_sign(
    along: [Point; 2],
    [start, end]: [[Point; 2]; 2],
    motion: Point,
    radii: Radii,
) -> Ordering {
    let is_before_start: bool = moved_dot_sign(along, start, motion).is_ge();
    let is_past_end: bool = !is_before_start && moved_dot_sign(along, end, motion).is_le();
    let [x, y] = moved_offset(if is_past_end { end } else { start }, motion);
    if is_before_start || is_past_end {
        exact_length_sign([&x, &y], radii)
    } else {
        exact_height_sign(along, [&x, &y], radii)
    }
}

/// The exact sign of `(b - a) · (q - (p + motion))`, with no filter.
#[inline(never)]
pub(crate) fn moved_dot_sign([a, b]: [Point; 2], [p, q]: [Point; 2], motion: Point) -> Ordering {
    let ([x, y], [u, v]) = (exact_offset(a, b), moved_offset([p, q], motion));
    let mut sum = ExactSum::new();
    sum.add_expanded(&[&x, &u]);
    sum.add_expanded(&[&y, &v]);
    sum.total().sign()
}

/// `q - (p + motion)`, with each coordinate as a sum of floats.
fn moved_offset([p, q]: [Point; 2], motion: Point) -> [[f64; 3]; 2] {
    let [x, y] = exact_offset(p, q);
    [[x[0], x[1], -motion[0]], [y[0], y[1], -motion[1]]]
}
