//! Filters for rotated boxes, and for any other quadrilateral with one edge in each chain.
//!
//! Whether an edge separates two polygons depends only on the other polygon's support point, which
//! for a box is an end of the edge in the opposite chain. So four lanes of `f64` are enough.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use fearless_simd::{f64x4, mask64x4, prelude::*};

use crate::convex::Convex;
use crate::predicate::{Path, lane_max, lane_min};
use crate::scalar::{ROUNDOFF, max_of};

/// A bound on the error of a gap, as a fraction of S², where S is the sum of the boxes' half perimeters.
///
/// When the bounding boxes intersect, no difference of vertices exceeds S on either axis. The error
/// in a cross product of two such differences is at most 4u times the sum of its two products,
/// which is 8u·S². The cross product of two edges is at most S²/2, so it adds an error of 2u·S².
/// The final addition adds under 3u·S².
const GAP_ERROR: f64 = 16.0 * ROUNDOFF;

/// The x and y components of four vectors or points.
type Vectors<S> = [f64x4<S>; 2];

/// Returns `Greater` if two boxes certainly overlap, `Less` if they are certainly disjoint, and
/// otherwise `None`. Their bounding boxes must intersect.
///
/// Each lane holds an edge of `a` and the edge of `b` from the opposite chain, which faces it. The
/// *gap* of an edge is the signed distance by which the other box lies outside it, times its length.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn overlap<S: Simd>(simd: S, a: &Convex, b: &Convex) -> Option<Ordering> {
    let ([a_x, a_y], a_vectors) = edges(simd, a.inline_chains().path);
    let ([b_x, b_y], [b_dx, b_dy]) = edges(simd, b.inline_chains().path);
    let b_vectors = [swap_halves(b_dx), swap_halves(b_dy)];
    let between = [swap_halves(b_x) - a_x, swap_halves(b_y) - a_y];
    // `between` joins the starts of the two edges. The second terms correct a gap when the end of the
    // facing edge is nearer than its start.
    let (turns, zero) = (cross(b_vectors, a_vectors), f64x4::splat(simd, 0.0));
    let a_gaps = cross(between, a_vectors) + lane_min(turns, zero);
    let b_gaps = cross(b_vectors, between) - lane_max(turns, zero);
    let (low, high) = lane_max(a_gaps, b_gaps).split();
    let max_gap = lane_max(low, high);
    let max_gap = max_of(max_gap[0], max_gap[1]);
    let sign = select_unpredictable(max_gap < 0.0, Ordering::Greater, Ordering::Less);
    (max_gap.abs() > compute_gap_error(a, b)).then_some(sign)
}

/// Whether an edge of one box has an endpoint in common with its facing edge, which proves without
/// exact arithmetic that they intersect. The ends need not be compared with each other, because they
/// are the starts of the next lane.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn share_vertex<S: Simd>(simd: S, a: &Convex, b: &Convex) -> bool {
    let (a, b) = (a.inline_chains().path, b.inline_chains().path);
    let mut shared = mask64x4::splat(simd, false);
    for (a_start, b_start) in [(0, 0), (0, 1), (1, 0)] {
        let (p, q): (Vectors<S>, Vectors<S>) = (a.load(simd, a_start), b.load(simd, b_start));
        shared |= p[0].simd_eq(swap_halves(q[0])) & p[1].simd_eq(swap_halves(q[1]));
    }
    shared.any_true()
}

/// The start and the vector of each edge.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn edges<S: Simd>(simd: S, path: Path<'_>) -> (Vectors<S>, Vectors<S>) {
    let ([x, y], [end_x, end_y]): (Vectors<S>, Vectors<S>) =
        (path.load(simd, 0), path.load(simd, 1));
    ([x, y], [end_x - x, end_y - y])
}

/// The cross product. It uses no fused multiply-add, so swapping the two boxes gives the same
/// values in a different order of lanes.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn cross<S: Simd>(u: Vectors<S>, v: Vectors<S>) -> f64x4<S> {
    u[0] * v[1] - u[1] * v[0]
}

#[cfg_attr(not(no_forced_inlining), inline(always))]
fn swap_halves<S: Simd>(values: f64x4<S>) -> f64x4<S> {
    let (low, high) = values.split();
    high.combine(low)
}

/// [`GAP_ERROR`] for these boxes, with a term for underflow. The first product overflows before a
/// gap can, and then no gap is conclusive.
fn compute_gap_error(a: &Convex, b: &Convex) -> f64 {
    let size: f64 = a.bounds.half_perimeter() + b.bounds.half_perimeter();
    (4.0 * size * size) * (GAP_ERROR / 4.0) + f64::MIN_POSITIVE
}
