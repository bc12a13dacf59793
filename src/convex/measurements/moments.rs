//! The area and centroid of any set of closed rings.
//!
//! An edge from `p` to `q` adds `w = p × q` to twice the area, and `w (p + q)` to six times the
//! first moment. These sums suffer from cancellation on slivers, so the vector pass keeps each sum
//! as an exact coarse part and a small remainder. If the error bound is still too large, the sums
//! are recomputed exactly.

use core::ops::Range;

use fearless_simd::{f64x4, mask64x4, prelude::*};

use crate::bounds::Bounds;
use crate::convex::Convex;
use crate::predicate::{
    ExactSum, Extended, Path, Real, has_fused_multiply_add, two_sum, vectorized,
};
use crate::scalar::{ORIGIN, Point, ROUNDOFF, leading_power, max_of, min_of, power_of_two};

/// How many windows are summed between two calls of [`SplitSum::carry`].
const CARRY_INTERVAL: usize = 8;

pub(crate) struct Moments {
    pub(crate) area: f64,
    /// Meaningful only if the `CENTROID` parameter was true.
    pub(crate) centroid: Point,
}

/// The area of a convex core. Outside the safe range, `R` must be [`Extended`] to represent it.
#[inline]
pub(crate) fn convex_area<R: Real>(convex: &Convex) -> R {
    let chains = convex.chains();
    if chains.in_safe_range {
        R::from(convex_moments::<false>(convex).area)
    } else {
        R::from_extended(exact_area(chains.path, core::iter::once(0..chains.len())))
    }
}

/// The area of a convex core, and its centroid if `CENTROID` is true.
pub(crate) fn convex_moments<const CENTROID: bool>(convex: &Convex) -> Moments {
    vectorized!(|simd| {
        let chains = convex.chains();
        let ring = core::iter::once(0..chains.len());
        moments::<_, CENTROID>(simd, chains.path, ring, &convex.bounds, chains.in_safe_range)
    })
}

/// The area enclosed by `rings`, and the centroid if `CENTROID` is true. Each ring is a range of edges
/// of `path`, with the interior on its left.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn moments<S: Simd, const CENTROID: bool>(
    simd: S,
    path: Path<'_>,
    rings: impl Iterator<Item = Range<usize>> + Clone,
    bounds: &Bounds<f64>,
    in_safe_range: bool,
) -> Moments {
    let (origin_x, size_x) = exact_origin(bounds.min[0], bounds.max[0]);
    let (origin_y, size_y) = exact_origin(bounds.min[1], bounds.max[1]);
    let terms = path.xs.len() as f64;
    // An area term is at most `2 * size_x * size_y`. A moment term is at most `4 * size_x * size_y`
    // times the size along its own axis.
    let limit = 4.0 * terms * size_x * size_y;
    let mut area: SplitSum<S> = SplitSum::new(simd, limit);
    let mut moment: [SplitSum<S>; 2] =
        [SplitSum::new(simd, limit * size_x), SplitSum::new(simd, limit * size_y)];
    let mut windows: usize = 0;
    for ring in rings.clone() {
        for window in path.windows_of_four(ring) {
            let active = mask64x4::from_bitmask(simd, window.active);
            let [x, y]: [f64x4<S>; 2] = window.points.load(simd, 0);
            let [next_x, next_y]: [f64x4<S>; 2] = window.points.load(simd, 1);
            let zero = f64x4::splat(simd, 0.0);
            let p = [active.select(x - origin_x, zero), active.select(y - origin_y, zero)];
            let q = [next_x - origin_x, next_y - origin_y];
            let ([left, left_rest], [right, right_rest]) =
                (area.split(p[0], q[1]), area.split(p[1], q[0]));
            let (weight, weight_rest) = (left - right, left_rest - right_rest);
            area.add(weight, weight_rest);
            for axis in 0..2 * usize::from(CENTROID) {
                let (sum, sum_rest) = two_sum(p[axis], q[axis]);
                let [term, rest] = moment[axis].split(weight, sum);
                moment[axis].add(term, weight.mul_add(sum_rest, weight_rest.mul_add(sum, rest)));
            }
            windows += 1;
            if windows.is_multiple_of(CARRY_INTERVAL) {
                area.carry();
                moment[0].carry();
                moment[1].carry();
            }
        }
    }
    // Each remainder is below 32u times the limit of its sum, and at most `depth` remainders
    // accumulate between carries. So the total error is under 32u·u·terms·depth·limit. The test
    // below keeps that error under u/8 of the area, and its effect on the centroid under u/8 of the
    // size.
    let (twice_area, depth) = (area.total(), min_of(terms, 2.0 * CARRY_INTERVAL as f64));
    let is_accurate = in_safe_range && twice_area > 256.0 * ROUNDOFF * terms * depth * limit;
    if !is_accurate {
        return exact_moments::<CENTROID>(path, rings, bounds);
    }
    if !CENTROID {
        return Moments { area: twice_area / 2.0, centroid: ORIGIN };
    }
    let centroid = [
        origin_x + moment[0].total() / (3.0 * twice_area),
        origin_y + moment[1].total() / (3.0 * twice_area),
    ];
    Moments { area: twice_area / 2.0, centroid: bounds.clamp(centroid) }
}

/// Returns an origin that can be subtracted exactly from every value in `min..=max`, and the
/// largest magnitude of such a difference.
fn exact_origin(min: f64, max: f64) -> (f64, f64) {
    // Floats within a factor of two of each other subtract exactly.
    let is_within_factor_of_two = (max <= 2.0 * min) | (min >= 2.0 * max);
    let origin = core::hint::select_unpredictable(is_within_factor_of_two, min, 0.0);
    (origin, max_of(max - origin, origin - min))
}

/// The rounding error of `a * b`, by Dekker's method: each factor is split into halves whose
/// products are exact.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn product_error<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> f64x4<S> {
    let ([a_high, a_low], [b_high, b_low]) = (halves(a), halves(b));
    ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low
}

/// Veltkamp's split of a value into a high and a low part of at most 26 bits each.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn halves<S: Simd>(value: f64x4<S>) -> [f64x4<S>; 2] {
    let scaled = value * (power_of_two(27) + 1.0);
    let high = scaled - (scaled - value);
    [high, value - high]
}

/// A sum that is kept as a coarse part and a remainder. The coarse parts of all terms are multiples
/// of one grid spacing, so they add without error.
struct SplitSum<S: Simd> {
    /// Adding and then subtracting this constant rounds a value to the grid.
    rounder: f64x4<S>,
    coarse: f64x4<S>,
    rest: f64x4<S>,
}

impl<S: Simd> SplitSum<S> {
    /// An empty sum, for terms whose magnitudes add up to at most `limit`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn new(simd: S, limit: f64) -> Self {
        let zero = f64x4::splat(simd, 0.0);
        Self { rounder: f64x4::splat(simd, 6.0 * leading_power(limit)), coarse: zero, rest: zero }
    }

    /// Splits `a * b` into a multiple of the grid spacing and a remainder.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn split(&self, a: f64x4<S>, b: f64x4<S>) -> [f64x4<S>; 2] {
        let coarse = (a * b + self.rounder) - self.rounder;
        if has_fused_multiply_add(a.token()) {
            return [coarse, a.mul_sub_precise(b, coarse)];
        }
        [coarse, (a * b - coarse) + product_error(a, b)]
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn add(&mut self, coarse: f64x4<S>, rest: f64x4<S>) {
        self.coarse += coarse;
        self.rest += rest;
    }

    /// Moves as much of the remainder as possible into the coarse part, without error, so that the
    /// remainder stays small.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn carry(&mut self) {
        let carried = (self.rest + self.rounder) - self.rounder;
        self.add(carried, -carried);
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn total(&self) -> f64 {
        self.coarse.reduce_sum() + self.rest.reduce_sum()
    }
}

#[cold]
fn exact_moments<const CENTROID: bool>(
    path: Path<'_>,
    rings: impl Iterator<Item = Range<usize>> + Clone,
    bounds: &Bounds<f64>,
) -> Moments {
    let area = exact_area(path, rings.clone());
    let mut centroid = ORIGIN;
    for (axis, coordinate) in centroid.iter_mut().enumerate().filter(|_| CENTROID) {
        let mut moment = ExactSum::new();
        for [p, q] in rings.clone().flatten().map(|edge| path.edge(edge)) {
            moment.add_expanded(&[&[p[0]], &[q[1]], &[p[axis], q[axis]]]);
            moment.add_expanded(&[&[-p[1]], &[q[0]], &[p[axis], q[axis]]]);
        }
        *coordinate = (moment.total() / (Extended::from(6.0) * area)).rounded();
    }
    Moments { area: area.rounded(), centroid: bounds.clamp(centroid) }
}

pub(crate) fn exact_area(path: Path<'_>, rings: impl Iterator<Item = Range<usize>>) -> Extended {
    let mut sum = ExactSum::new();
    for [p, q] in rings.flatten().map(|edge| path.edge(edge)) {
        sum.add_cross(p, q);
    }
    sum.total() * Extended::from(0.5)
}
