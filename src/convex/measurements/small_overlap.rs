//! A filter for the intersection area of two small polygons, with no branch on their relative
//! position.
//!
//! Twice the area is the sum of `start × end` over the pieces of each boundary that are inside the
//! other polygon. The filter first counts each edge in full if it starts inside. It then corrects
//! the sum at each crossing `x`. Where an edge with end `p` leaves the other polygon and an edge
//! with end `q` takes over, it adds `x × (q - p)`. Where the edge with end `p` enters, it subtracts
//! the same term. Both edges share one rounded `x`, so nearly parallel edges do no harm.

use fearless_simd::{f64x4, mask64x4, prelude::*};

use crate::convex::Chains;
use crate::predicate::{Segments, cross_error};
use crate::scalar::{min_of, power_of_two};

#[derive(Clone, Copy)]
pub(crate) struct SmallOverlap {
    /// The area of the intersection.
    pub(crate) area: f64,
    /// Whether rounding may have made `area` exceed the area of one of the polygons.
    pub(crate) is_nearly_whole: bool,
    /// The areas of the two polygons. For up to eight vertices each, their errors add up to under
    /// 50u·D², and `area` is off by under 220u·D², by the analysis at [`small_common_area`].
    pub(crate) whole_areas: [f64; 2],
}

/// The filter tests every edge against every other, so it takes only polygons whose edge counts
/// have at most this product.
pub(crate) const MAX_EDGE_PAIRS: usize = 160;

/// The intersection area of two polygons that are in the safe range and have at most
/// [`MAX_EDGE_PAIRS`] pairs of edges.
///
/// The area is zero exactly when the polygons are disjoint. Returns `None` if an orientation sign
/// is uncertain, or if the sum mostly cancels.
///
/// The area is off by under 4e-14 D², where D is the longest side of the two bounding boxes. Below,
/// |v| is the 1-norm. The edges of a convex polygon add up to at most 4D in that norm, and each is
/// crossed at most twice. Every point in the sum lies in `a`, so it is within D of the origin on each
/// axis. These are the errors in twice the area:
///
/// - A whole edge `e` adds a term of at most D·|e|, with four roundings. Both boundaries together
///   give 32u·D².
/// - Where `e` crosses an edge `f` of `b`, an error in the fraction slides `x` along `e`. That
///   changes the term by at most `f × (x - q)`, the height of the misplaced `x` above `f`. The heights
///   of the ends of `e` are off by 4u of their products, which add up to at most 2D·|f|, and the
///   fraction's own two roundings add 2u·D·|f|. All the crossings together give 80u·D².
/// - The coordinates of `x` are off by 4u·D, and the cross product with `q - p` has three more
///   roundings. Since |q - p| is at most |e| + |f|, all the crossings together give 112u·D².
/// - The magnitudes of the terms add up to at most 24D². A term passes through at most 19 rounded
///   additions: two in its lane, 14 over the windows that [`MAX_EDGE_PAIRS`] allows, and three
///   across the lanes. That gives 456u·D².
///
/// The total is 680u·D², so the area is off by 340u·D², or 3.8e-14 D². This assumes the worst case
/// for every rounding. The tests check that the error stays under 1e-14 D².
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn small_common_area<S: Simd>(
    simd: S,
    a: &Chains<'_>,
    b: &Chains<'_>,
) -> Option<SmallOverlap> {
    let (origin, zero) = (a.path.point(0), f64x4::splat(simd, 0.0));
    let (vertices, infinity) = (b.path.part(0, b.len() + 1), f64x4::splat(simd, f64::INFINITY));
    let (mut sum, mut a_whole, mut least_height, mut size) = (zero, zero, infinity, zero);
    // `any_piece` records whether any piece of the boundary of `a` is inside `b`. `outside` has a
    // bit for each vertex of `b` that is outside `a`.
    let (mut any_piece, mut outside): (_, u64) = (mask64x4::splat(simd, false), 0);
    for window in a.path.windows_of_four(0..a.len()) {
        let Segments { x, y, dx, dy } = Segments::<f64x4<S>>::new(simd, window);
        let [next_x, next_y]: [f64x4<S>; 2] = window.points.load(simd, 1);
        let active = mask64x4::from_bitmask(simd, window.active);
        let start = [x - origin[0], y - origin[1]];
        let (mut starts_inside, mut terms, mut min_height) = (active, zero, infinity);
        let mut q = vertices.point(0);
        let (mut start_from_q, mut end_from_q) =
            ([x - q[0], y - q[1]], [next_x - q[0], next_y - q[1]]);
        let mut q_height = dy * start_from_q[0] - dx * start_from_q[1];
        // Each lane holds an edge of `a`, and the loop visits the edge of `b` from `q` to `next_q`.
        // A height is the cross product that places an endpoint of one edge relative to the other
        // edge, and is positive on the left.
        for edge in 0..b.len() {
            let next_q = vertices.point(edge + 1);
            let along = [next_q[0] - q[0], next_q[1] - q[1]];
            let start_height = start_from_q[1] * along[0] - start_from_q[0] * along[1];
            let end_height = end_from_q[1] * along[0] - end_from_q[0] * along[1];
            size = size.max(start_from_q[0].abs().max(start_from_q[1].abs()));
            (start_from_q, end_from_q) =
                ([x - next_q[0], y - next_q[1]], [next_x - next_q[0], next_y - next_q[1]]);
            let next_q_height = dy * start_from_q[0] - dx * start_from_q[1];
            min_height = min_height.min(start_height.abs().min(q_height.abs()));

            let (start_left, q_left) = (start_height.simd_gt(0.0), q_height.simd_gt(0.0));
            let crosses =
                (start_left ^ end_height.simd_gt(0.0)) & (q_left ^ next_q_height.simd_gt(0.0));
            let fraction = start_height / (start_height - end_height);
            let term = dx.mul_add(fraction, start[0]) * end_from_q[1]
                - dy.mul_add(fraction, start[1]) * end_from_q[0];
            terms += crosses.select(start_left.select(-term, term), zero);
            starts_inside &= start_left;
            any_piece |= crosses;
            outside |= u64::from(!q_left.to_bitmask() & window.active != 0) << edge;
            (q, q_height) = (next_q, next_q_height);
        }
        let whole = active.select(start[0] * dy - start[1] * dx, zero);
        sum += active.select(terms, zero) + starts_inside.select(whole, zero);
        a_whole += whole;
        any_piece |= starts_inside;
        least_height = least_height.min(active.select(min_height, infinity));
    }
    let mut b_whole = zero;
    for window in b.path.windows_of_four(0..b.len()) {
        let Segments { x, y, dx, dy } = Segments::<f64x4<S>>::new(simd, window);
        let whole = (x - origin[0]) * dy - (y - origin[1]) * dx;
        sum += mask64x4::from_bitmask(simd, window.active & !(outside >> window.first))
            .select(whole, zero);
        b_whole += mask64x4::from_bitmask(simd, window.active).select(whole, zero);
    }
    let area = 0.5 * sum.reduce_sum();

    // On each axis, a vertex of `a` is within `size` of a vertex of `b`, so an edge spans at most
    // twice `size`. A height is the cross product of one vector of each kind, so its two products
    // add up to at most 4 size².
    let size = size.reduce_max();
    let are_signs_certain = least_height.reduce_min() > cross_error(4.0 * size * size);
    let is_disjoint = !any_piece.any_true() & (outside == (1 << b.len()) - 1);
    // D is at most twice `size`, so the error is at most 1360u size², which is below 2^-42 size².
    // An area above 2^-24 size² is therefore positive, and right to 18 bits. The same margin covers
    // the errors in the two whole areas, which are of the same order.
    let margin = size * size * power_of_two(-24);
    // The filter answers if the area exceeds the margin or the polygons are disjoint. Both cases
    // share one comparison, so that no branch depends on the answer. A NaN fails the comparison.
    let clearance = area - margin + size * size * f64::from(u8::from(is_disjoint));
    let whole_areas = [0.5 * a_whole.reduce_sum(), 0.5 * b_whole.reduce_sum()];
    let is_nearly_whole = area + margin > min_of(whole_areas[0], whole_areas[1]);
    let overlap = SmallOverlap { area, is_nearly_whole, whole_areas };
    (are_signs_certain && clearance > 0.0).then_some(overlap)
}
