//! The distance between two convex cores, which is the distance from the origin to the nearest
//! point of their Minkowski difference.
//!
//! The nearest point is on one of the [`facing_chains`]. Along that chain the distance falls and
//! then rises, so a binary search with exact signs finds the point. Searching any other chain gives
//! a point that is further away. The interiors of the cores must not intersect.

use fearless_simd::{f64x4, prelude::*};

use crate::convex::predicates::difference::{Difference, Face, VertexPair, facing_chains};
use crate::convex::{Chains, Convex, Nearest};
use crate::predicate::{Real, Segments, bits, dot_sign, segment_distance, vectorized, with_real};
use crate::scalar::Point;

/// Up to this many edges, a point is measured against all of them. Larger polygons are searched.
const MAX_EDGES_WITHOUT_SEARCH: usize = 20;

/// The distance, without the nearest points, computed in vector lanes. Both cores must be in the
/// safe range.
///
/// The error is under 10u·(d + L), where d is the distance and L is the length of the longest edge.
/// [`Segments::squared_distances`] derives this bound.
pub(crate) fn simd_distance(a: &Convex, b: &Convex) -> f64 {
    vectorized!(|simd| {
        let (lhs, rhs) = (a.chains(), b.chains());
        let difference = Difference { a: &lhs, b: &rhs };
        let mut least = f64x4::splat(simd, f64::INFINITY);
        for quadrant in bits(facing_chains(a.extremes(), b.extremes())) {
            let span = difference.shrink(difference.chain(quadrant), 4, is_nearing);
            // No edge and vertex are nearer than the cores are, so the lanes outside the span need no
            // mask.
            let (lhs, rhs) = (lhs.path.window_of(4, span.a), rhs.path.window_of(4, span.b));
            for (edges, vertices) in [(lhs, rhs), (rhs, lhs)] {
                let edges: Segments<f64x4<_>> = Segments::new(simd, edges);
                for vertex in 0..5 {
                    least = least.min(edges.squared_distances(vertices.points.point(vertex)));
                }
            }
        }
        least.reduce_min().square_root()
    })
}

/// [`simd_distance`] from a point. The coordinates are separate arguments so that they are passed
/// in registers, whereas an array would go through memory.
pub(crate) fn simd_distance_to_point(convex: &Convex, x: f64, y: f64) -> f64 {
    vectorized!(|simd| {
        let (point, chains) = ([x, y], convex.chains());
        let mut least = f64x4::splat(simd, f64::INFINITY);
        if chains.len() <= MAX_EDGES_WITHOUT_SEARCH {
            for edges in chains.path.windows_of_four(0..chains.len().max(1)) {
                least = least.min(Segments::<f64x4<_>>::new(simd, edges).squared_distances(point));
            }
        } else {
            let point_chains = Chains::point(&point);
            let difference = Difference { a: &point_chains, b: &chains };
            for quadrant in bits(facing_chains([[x; 4], [y; 4]], chains.extremes())) {
                let span = difference.shrink(difference.chain(quadrant), 4, is_nearing);
                let edges = chains.path.window_of(4, span.b);
                least = least.min(Segments::<f64x4<_>>::new(simd, edges).squared_distances(point));
            }
        }
        least.reduce_min().square_root()
    })
}

/// The edge and the vertex at which the cores come nearest. They are chosen exactly, and their
/// distance is rounded.
pub(crate) fn nearest(a: &Chains<'_>, b: &Chains<'_>) -> Nearest {
    let difference = Difference { a, b };
    let Some(quadrant) = nearest_chain(difference) else { return Nearest::default() };
    let Face { edge, vertex, of_a, .. } = difference.find(difference.chain(quadrant), is_nearing);
    let in_safe_range = a.in_safe_range && b.in_safe_range;
    let distance = with_real!(in_safe_range, R => segment_distance::<R>(edge, vertex).rounded());
    Nearest { edge, corner: vertex, of_a, distance }
}

/// The chain of the difference that contains the point nearest to the origin.
///
/// Both sides of a sliver can be [`facing_chains`], and rounded distances cannot tell them apart.
/// The chords that join the ends of the chains can: the origin is on or outside the chord of the
/// near chain, and inside the chord of the far one.
fn nearest_chain(difference: Difference<'_>) -> Option<usize> {
    bits(facing_chains(difference.a.extremes(), difference.b.extremes()))
        .reduce(|chosen, next| if difference.is_inside_chord(chosen) { next } else { chosen })
}

/// Whether the distance from the origin is still decreasing at a vertex of the difference, along an
/// edge in the given direction.
fn is_nearing([from, to]: [Point; 2], [a, b]: VertexPair) -> bool {
    dot_sign(from, to, a, b).is_lt()
}
