//! The exact separating axis test for two convex polygons.
//!
//! The *sign* of an edge is the maximum orientation sign of the other polygon's vertices, where
//! left of the edge is positive. The polygons are disjoint if some edge's sign is negative, overlap
//! if all the signs are positive, and otherwise touch. So the minimum edge sign is the overlap
//! sign.
//!
//! For small polygons, every edge is tested against every vertex in vector lanes. For large ones, a
//! search of the Minkowski difference first finds the few edges that matter.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use fearless_simd::{f64x4, f64x8, prelude::*};

use super::difference::{Difference, Face, Span, facing_chains};
use crate::convex::{Chains, Convex};
use crate::predicate::{
    LANES, Lanes, Lines, Path, Window, bits, certainly_greater, lane_max, lanes_at, orientation,
    vectorized,
};
use crate::scalar::{Point, max_of};

/// For each chain, an axis along which it strictly advances.
pub(super) static AXES: [Point; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// The minimum edge sign of two polygons or segments that are stored inline and have at most four
/// edges each.
#[inline(never)]
pub(crate) fn test_small(a: &Convex, b: &Convex, distinguish_touching: bool) -> Ordering {
    vectorized!(|simd| {
        let (a, b) = (a.inline_chains(), b.inline_chains());
        let whole = Span { a: 0..a.len(), b: 0..b.len() };
        min_edge_sign::<_, f64x4<_>>(simd, &a, &b, whole, 0, distinguish_touching)
    })
}

/// The minimum edge sign of two polygons of any size, whose bounding boxes must intersect.
///
/// Only the chains of the difference that face the origin are tested. Usually there is at most one.
#[inline(never)]
pub(crate) fn test_chains(a: &Convex, b: &Convex, distinguish_touching: bool) -> Ordering {
    vectorized!(|simd| {
        let quadrants = facing_chains(a.extremes(), b.extremes());
        let (a, b) = (&a.chains(), &b.chains());
        let difference = Difference { a, b };
        let mut least = Ordering::Greater;
        for quadrant in bits(quadrants) {
            let span = deciding_span(difference, quadrant, LANES);
            if span.len() == 0 {
                // The chain is a single vertex, which can only face the origin by coinciding with it.
                return Ordering::Equal;
            }
            least = least.min(if span.a.len().max(span.b.len()) <= 4 {
                min_edge_sign::<_, f64x4<_>>(simd, a, b, span, 1, distinguish_touching)
            } else {
                min_edge_sign::<_, f64x8<_>>(simd, a, b, span, 1, distinguish_touching)
            });
        }
        least
    })
}

/// [`test_chains`] for targets without vector instructions.
pub(crate) fn test_faces(a: &Convex, b: &Convex) -> Ordering {
    let mut least = Ordering::Greater;
    for quadrant in bits(facing_chains(a.extremes(), b.extremes())) {
        let (a, b) = (a.chains(), b.chains());
        let difference = Difference { a: &a, b: &b };
        if difference.is_inside_chord(quadrant) {
            continue;
        }
        let mut span = deciding_span(difference, quadrant, 3);
        if span.len() == 0 {
            // The chain is a single vertex, which can only face the origin by coinciding with it.
            return Ordering::Equal;
        }
        while let Some(Face { edge: [start, end], vertex, .. }) = difference.next_face(&mut span) {
            least = least.min(orientation(start, end, vertex));
            if least.is_lt() {
                return least;
            }
        }
    }
    least
}

/// The part of a chain of the difference that determines its minimum edge sign, with at most
/// `limit` edges of each polygon.
///
/// The search finds the edge at which the chain passes the origin along its axis in [`AXES`], or
/// the nearer end of the chain if it does not pass. If any edge of the chain excludes the origin,
/// this edge does. So a span that contains this edge has the same minimum sign as the whole chain.
/// The span's other edges may be tested against too few vertices, but they still bound a convex
/// chain that contains the deciding edge.
#[inline(always)]
fn deciding_span(difference: Difference<'_>, quadrant: usize, limit: usize) -> Span {
    let along: &Point = &AXES[quadrant % 4];
    difference.shrink(difference.chain(quadrant), limit, |_, [p, q]| {
        q[0] * along[0] + q[1] * along[1] <= p[0] * along[0] + p[1] * along[1]
    })
}

/// The minimum sign of the span's edges. Each edge is tested against `V::LEN + extra_vertices`
/// vertices. `extra_vertices` is 1 for part of a chain, which has one more vertex than it has
/// edges, and 0 for a whole polygon.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn min_edge_sign<S: Simd, V: Lanes<S>>(
    simd: S,
    a: &Chains<'_>,
    b: &Chains<'_>,
    span: Span,
    extra_vertices: usize,
    distinguish_touching: bool,
) -> Ordering {
    let max_coordinate = max_of(a.max_coordinate, b.max_coordinate);
    let (a_edges, b_edges) = (a.path.window_of(V::LEN, span.a), b.path.window_of(V::LEN, span.b));
    let (a_vertices, b_vertices) = (
        a_edges.points.part(0, V::LEN + extra_vertices),
        b_edges.points.part(0, V::LEN + extra_vertices),
    );
    let [a_negative, a_uncertain] = filter::<S, V>(simd, a_edges, b_vertices, max_coordinate);
    let [b_negative, b_uncertain] = filter::<S, V>(simd, b_edges, a_vertices, max_coordinate);
    let mut least =
        select_unpredictable(a_negative | b_negative == 0, Ordering::Greater, Ordering::Less);
    if a_uncertain | b_uncertain == 0 {
        return least;
    }
    // A shared vertex settles the commonest uncertain case without exact arithmetic.
    if !distinguish_touching && share_vertex::<S, V>(simd, a_vertices, b_vertices) {
        return Ordering::Equal;
    }
    for edge in bits(a_uncertain) {
        least = least.min(exact_edge_sign::<S, V>(simd, a_edges, edge, b_vertices));
    }
    for edge in bits(b_uncertain) {
        least = least.min(exact_edge_sign::<S, V>(simd, b_edges, edge, a_vertices));
    }
    least
}

/// Whether one of the first `V::LEN` points of `a` equals a point of `b`.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn share_vertex<S: Simd, V: Lanes<S>>(simd: S, a: Path<'_>, b: Path<'_>) -> bool {
    let (points, mut shared): ([V; 2], u64) = (a.load(simd, 0), 0);
    for vertex in 0..b.xs.len() {
        shared |= lanes_at(points, b.point(vertex));
    }
    shared != 0
}

/// Returns two masks: the edges whose sign is certainly negative, and the edges whose sign is
/// uncertain.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn filter<S: Simd, V: Lanes<S>>(
    simd: S,
    edges: Window<'_>,
    vertices: Path<'_>,
    max_coordinate: f64,
) -> [u64; 2] {
    let lines: Lines<_, V> = Lines::new(simd, edges, max_coordinate);
    let mut max_projections =
        [lines.projection(vertices.point(0)), lines.projection(vertices.point(1))];
    for vertex in 2..vertices.xs.len() {
        max_projections[vertex % 2] =
            lane_max(max_projections[vertex % 2], lines.projection(vertices.point(vertex)));
    }
    let [positive, uncertain] = lines.sides(lane_max(max_projections[0], max_projections[1]));
    [edges.active & !(positive | uncertain), edges.active & uncertain]
}

/// The exact sign of one edge. Here the lanes hold the other polygon's vertices. A vertex that
/// equals an endpoint of the edge needs no arithmetic.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn exact_edge_sign<S: Simd, V: Lanes<S>>(
    simd: S,
    edges: Window<'_>,
    edge: usize,
    vertices: Path<'_>,
) -> Ordering {
    let [start, end] = edges.points.edge(edge % V::LEN);
    let [x, y]: [V; 2] = vertices.load(simd, 0);
    let (left, right) =
        ((y - start[1]) * (end[0] - start[0]), (x - start[0]) * (end[1] - start[1]));
    let outside = certainly_greater(right, left);
    let shared = lanes_at([x, y], start) | lanes_at([x, y], end);
    let mut sign = if shared == 0 { Ordering::Less } else { Ordering::Equal };
    for vertex in bits(!(outside | shared) & ((1 << vertices.xs.len()) - 1)) {
        sign = sign.max(orientation(start, end, vertices.point(vertex)));
    }
    sign
}
