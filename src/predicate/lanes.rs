//! Paths and windows, which load edges into vector lanes, and the vector orientation filter, which
//! tests one point against up to eight directed lines at a time.

use core::marker::PhantomData;
use core::ops::Range;

use fearless_simd::{f64x8, prelude::*};
use num_traits::{Float, One, Zero};

use super::sign::cross_error;
use crate::scalar::{Point, ROUNDOFF, power_of_two};

/// The number of edges in a full [`Window`].
pub(crate) const LANES: usize = 8;

/// A vector of four or eight `f64`.
pub(crate) trait Lanes<S: Simd>: SimdFloat<S, Element = f64> {}

impl<S: Simd, V: SimdFloat<S, Element = f64>> Lanes<S> for V {}

/// The positions of the set bits, lowest first.
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Cuts a range of edges into pieces that each fit a [`Window`].
pub(crate) fn chunks_of_eight(
    Range { start, end }: Range<usize>,
) -> impl DoubleEndedIterator<Item = Range<usize>> + ExactSizeIterator + Clone {
    (0..(end - start).div_ceil(LANES)).map(move |index| nth_chunk_of_eight(&(start..end), index))
}

/// One of the [`chunks_of_eight`] of a range.
#[inline(always)]
pub(crate) fn nth_chunk_of_eight(edges: &Range<usize>, index: usize) -> Range<usize> {
    let start = edges.start + index * LANES;
    start..edges.end.min(start + LANES)
}

/// A sequence of points with x and y in separate arrays, padded to more than [`LANES`] points. Edge
/// `i` joins points `i` and `i + 1`.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    pub(crate) xs: &'a [f64],
    pub(crate) ys: &'a [f64],
}

impl<'a> Path<'a> {
    /// The path whose x coordinates fill the first half of `coordinates`, and y the second.
    #[inline(always)]
    pub(crate) fn new(coordinates: &'a [f64]) -> Self {
        let count = coordinates.len() / 2;
        Self { xs: &coordinates[..count], ys: &coordinates[coordinates.len() - count..] }
    }

    pub(crate) fn point(self, index: usize) -> Point {
        [self.xs[index], self.ys[index]]
    }

    #[inline(always)]
    pub(crate) fn edge(self, index: usize) -> [Point; 2] {
        [self.point(index), self.point(index + 1)]
    }

    /// The `count` points from `start` on.
    #[inline(always)]
    pub(crate) fn part(self, start: usize, count: usize) -> Self {
        Self { xs: &self.xs[start..start + count], ys: &self.ys[start..start + count] }
    }

    /// A window onto at most [`LANES`] edges.
    #[inline(always)]
    pub(crate) fn window(self, edges: Range<usize>) -> Window<'a> {
        self.window_of(LANES, edges)
    }

    /// A window of `width` lanes, onto at most that many edges.
    #[inline(always)]
    pub(crate) fn window_of(self, width: usize, edges: Range<usize>) -> Window<'a> {
        // Near the end of the path the window starts early, so that its loads stay in bounds.
        let first = edges.start.min(self.xs.len().saturating_sub(width + 1));
        let active = (1 << (edges.end - first)) - (1 << (edges.start - first));
        Window { points: self.part(first, width + 1), first, active }
    }

    /// Windows of four lanes onto a range of edges.
    #[inline(always)]
    pub(crate) fn windows_of_four(self, edges: Range<usize>) -> impl Iterator<Item = Window<'a>> {
        (0..edges.len().div_ceil(4)).map(move |index| {
            let start = edges.start + 4 * index;
            self.window_of(4, start..edges.end.min(start + 4))
        })
    }

    /// Loads the x and y coordinates of `V::LEN` points, from `start` on.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn load<S: Simd, V: Lanes<S>>(self, simd: S, start: usize) -> [V; 2] {
        let lanes = start..start + V::LEN;
        [V::from_slice(simd, &self.xs[lanes.clone()]), V::from_slice(simd, &self.ys[lanes])]
    }
}

/// Four or eight consecutive edges of a [`Path`], one to a lane.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub(crate) points: Path<'a>,
    /// The index in the path of the edge in lane 0.
    pub(crate) first: usize,
    /// A bit for each lane whose edge was requested. The other lanes contain neighbouring edges or
    /// padding.
    pub(crate) active: u64,
}

/// The edges of a [`Window`], each as its start and its vector.
#[derive(Clone, Copy)]
pub(crate) struct Segments<V> {
    pub(crate) x: V,
    pub(crate) y: V,
    pub(crate) dx: V,
    pub(crate) dy: V,
}

impl<V> Segments<V> {
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn new<S: Simd>(simd: S, window: Window<'_>) -> Self
    where
        V: Lanes<S>,
    {
        let [x, y]: [V; 2] = window.points.load(simd, 0);
        let [next_x, next_y]: [V; 2] = window.points.load(simd, 1);
        Self { x, y, dx: next_x - x, dy: next_y - y }
    }

    /// The squared length of each edge. A tiny constant keeps it from being zero, so that it is a
    /// safe divisor even in a lane of padding.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn squared_lengths<S: Simd>(&self) -> V
    where
        V: SimdFloat<S, Element: Float>,
    {
        let tiny = V::splat(self.dx.token(), Float::min_positive_value());
        self.dx.mul_add(self.dx, self.dy.mul_add(self.dy, tiny))
    }

    /// The squared distance from a point to each edge. All coordinates must be in the safe range.
    /// The rounded square root of the result is off by less than 10u·(d + L), where d is the
    /// distance, L is the edge's length and u is the unit roundoff of the lanes.
    ///
    /// The vector w from the point to the edge's start is at most d + L long. These are the errors
    /// when no multiply-add is fused. Fusing only removes roundings.
    ///
    /// - Rounding w and the edge's vector moves the edge by at most u·(d + L) + u·L.
    /// - The fraction along the edge has a relative error of 4u: two roundings in the squared
    ///   length, one in its reciprocal and one in the sum. The fraction is clamped to a magnitude
    ///   of 1, so that moves the nearest point by at most 4u·L. Each term of the sum has two more
    ///   roundings, which move that point by at most 2u·(d + L).
    /// - The vector to that point is off by u·L from the product and u·d from the subtraction.
    /// - The sum of the squares and the square root each add u·d.
    ///
    /// The total is 6u·d + 9u·L, and 10u covers the terms of higher order. In the safe range, a
    /// nonzero difference of coordinates is at least 2^-202, so underflow and the constant in
    /// [`squared_lengths`](Self::squared_lengths) are negligible. Nothing overflows.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn squared_distances<S: Simd>(&self, [x, y]: [impl SimdInto<V, S>; 2]) -> V
    where
        V: SimdFloat<S, Element: Float>,
    {
        let simd = self.x.token();
        let (x, y) = (self.x - x.simd_into(simd), self.y - y.simd_into(simd));
        let (zero, one) = (V::splat(simd, Zero::zero()), V::splat(simd, One::one()));
        let scale = self.squared_lengths().recip();
        // The nearest point's fraction along the edge, negated because (x, y) points at the start.
        let minus_fraction = x.mul_add(self.dx * scale, y * (self.dy * scale)).min(zero).max(-one);
        let (x, y) = (self.dx.mul_sub(minus_fraction, x), self.dy.mul_sub(minus_fraction, y));
        x.mul_add(x, y * y)
    }
}

/// Masks of the window's points, from `start` on, that are certainly left and certainly right of
/// the line through `origin`. The line's `direction` may be a rounded difference of two points.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn line_sides<S: Simd, V: Lanes<S>>(
    simd: S,
    window: Window<'_>,
    start: usize,
    origin: Point,
    direction: Point,
) -> [u64; 2] {
    let [x, y]: [V; 2] = window.points.load(simd, start);
    let (left, right) = ((y - origin[1]) * direction[0], (x - origin[0]) * direction[1]);
    [certainly_greater(left, right), certainly_greater(right, left)]
}

/// The lanes in which `left` is certainly greater than `right`. Each must be a product of two
/// rounded differences.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn certainly_greater<S: Simd, V: Lanes<S>>(left: V, right: V) -> u64 {
    (left - right).simd_gt(cross_error(left.abs() + right.abs())).to_bitmask()
}

/// The x coordinates and the y coordinates of `point(0..LANES)`.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn gather_points<S: Simd>(simd: S, point: impl Fn(usize) -> Point) -> [f64x8<S>; 2] {
    let [mut xs, mut ys] = [[0.0; LANES]; 2];
    for lane in 0..LANES {
        [xs[lane], ys[lane]] = point(lane);
    }
    [f64x8::simd_from(simd, xs), f64x8::simd_from(simd, ys)]
}

/// The lanes that contain exactly this point.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn lanes_at<S: Simd, V: Lanes<S>>([x, y]: [V; 2], point: Point) -> u64 {
    (x.simd_eq(point[0]) & y.simd_eq(point[1])).to_bitmask()
}

/// The lines through the edges of a [`Window`].
///
/// Let `d` be an edge's vector and `p` its start. The *projection* of a point `q` onto the edge's
/// left normal is `d × q`. The point is left of the edge when that exceeds the edge's own
/// projection, `d × p`.
#[derive(Clone, Copy)]
pub(crate) struct Lines<S, V> {
    dx: V,
    dy: V,
    own_projection: V,
    /// An orientation is certain if the two projections differ by more than this.
    margin: V,
    simd: PhantomData<S>,
}

impl<S: Simd, V: Lanes<S>> Lines<S, V> {
    /// `max_coordinate` must be at least the magnitude of every coordinate, both of the edges and
    /// of the points to be tested.
    ///
    /// Let L be `|dx| + |dy|` and M be `max_coordinate`. Rounding `d` changes `d × (q - p)` by at
    /// most u·L·2M. Each projection rounds at most two products and one sum, so it is off by at
    /// most 2u·L·M, whether or not the multiply-add is fused. The total is 6u·L·M, and 8u·L·M also
    /// covers the higher-order terms, the last subtraction and the margin's own rounding. Underflow
    /// adds a few times 2^-1075, far below `MIN_POSITIVE`. Nothing overflows while M is below
    /// 2^500. For a larger M the margin is infinite or NaN, so no orientation counts as certain.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn new(simd: S, window: Window<'_>, max_coordinate: f64) -> Self {
        let Segments { x, y, dx, dy } = Segments::<V>::new(simd, window);
        // The first product overflows exactly when `max_coordinate` is too large, which saves a
        // branch.
        let error_per_length =
            max_coordinate * power_of_two(524) * (8.0 * ROUNDOFF * power_of_two(-524));
        let margin = (dx.abs() + dy.abs()).mul_add(error_per_length, f64::MIN_POSITIVE);
        Self { dx, dy, own_projection: dx.mul_sub(y, dy * x), margin, simd: PhantomData }
    }

    /// The projection of a point onto the left normal of each line, scaled by the edge's length.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn projection(&self, [x, y]: Point) -> V {
        self.dx.mul_sub(y, self.dy * x)
    }

    /// Two masks for a point with the given projection: the lanes in which it is left of the line,
    /// and the lanes in which its orientation is uncertain.
    ///
    /// In a lane that is not uncertain, a point that is not left of the line is strictly right of
    /// it.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn sides(&self, projection: V) -> [u64; 2] {
        let [left, certain] = self.side_masks(projection);
        [left.to_bitmask(), !certain.to_bitmask()]
    }

    /// Two masks for a point with the given projection: the lanes in which it appears to be left of
    /// the line, and the lanes in which its orientation is certain.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn side_masks(&self, projection: V) -> [V::Mask; 2] {
        [
            projection.simd_gt(self.own_projection),
            (projection - self.own_projection).abs().simd_gt(self.margin),
        ]
    }
}

/// The maximum in each lane, or either value if one is NaN. WebAssembly's own maximum is avoided,
/// because its strict handling of NaN takes eight machine instructions.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn lane_max<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    if cfg!(target_family = "wasm") { b.simd_lt(a).select(a, b) } else { a.max(b) }
}

/// The minimum in each lane, as for [`lane_max`].
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn lane_min<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    if cfg!(target_family = "wasm") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}
