//! The distance between the edges of two cores, found by a nearest-first search over the runs of
//! both.
//!
//! Two edges that do not intersect are nearest at an endpoint of one of them, so it is enough to
//! compare vertices with edges.

use core::cell::Cell;
use core::cmp::Ordering;
use core::ops::Range;

use fearless_simd::{f64x8, mask64x8, prelude::*};

use super::pruning::RunQuery;
use super::{Core, Edges};
use crate::bounds::Bounds;
use crate::convex::Nearest;
use crate::predicate::{
    Path, Radii, Real, Segments, bits, lanes_at, segment_distance, segment_gap_sign, upper_bound,
    vectorized, with_real,
};
use crate::scalar::{Point, max_of, min_of, power_of_two};

/// The work that [`clearance`] may do for each vertex, counted in visits to tree nodes. Outlines
/// from maps need about 5, and a square spiral about 90. Where long slanted edges interleave, their
/// bounding boxes all overlap and a complete search would be quadratic.
const CLEARANCE_WORK_PER_VERTEX: usize = 128;

/// Comparing two runs costs about as much as visiting this many tree nodes.
const WORK_PER_PAIR_OF_RUNS: usize = 8;

/// The distance from a point to the nearest edge, computed in vector lanes without tracking which
/// edge that is. All coordinates must be in the safe range.
pub(crate) fn simd_distance_to_point(edges: &Edges, x: f64, y: f64) -> f64 {
    vectorized!(|simd| {
        let (path, point_bounds) = (edges.path(), Bounds { min: [x, y], max: [x, y] });
        Core::Edges(edges).best_runs(
            simd,
            f64::INFINITY,
            #[inline(always)]
            |node| node.distances(simd, &point_bounds),
            #[inline(always)]
            |run, _, limit| {
                let window = path.window(run);
                let squares = Segments::<f64x8<_>>::new(simd, window).squared_distances([x, y]);
                let is_active = mask64x8::from_bitmask(simd, window.active);
                let active_squares = is_active.select(squares, f64x8::splat(simd, f64::INFINITY));
                min_of(limit, active_squares.reduce_min().square_root())
            },
        )
    })
}

/// The edge of one core and the vertex of the other that are nearest to each other.
pub(crate) fn nearest(a: &Core<'_>, b: &Core<'_>) -> Nearest {
    let in_safe_range = a.is_in_safe_range() && b.is_in_safe_range();
    let mut best: Option<Nearest> = None;
    for_each_near_pair(a, b, f64::INFINITY, None, &mut |edge, corner, of_a| {
        let distance =
            with_real!(in_safe_range, R => segment_distance::<R>(edge, corner).rounded());
        best = Some(Nearest { edge, corner, of_a, distance }.or_nearer(best));
        distance
    });
    best.unwrap_or_default()
}

/// How the least distance between the edges compares with the radii. Exact. The search stops at the
/// first pair that gives `Less`. Unless `distinguish_touching` is set, it stops at `Equal` too.
pub(crate) fn gap_sign(
    a: &Core<'_>,
    b: &Core<'_>,
    radii: Radii,
    distinguish_touching: bool,
) -> Ordering {
    let mut least = Ordering::Greater;
    for_each_near_pair(a, b, upper_bound(radii), None, &mut |edge, vertex, _| {
        least = least.min(segment_gap_sign(edge, vertex, radii));
        if least.is_lt() || (least.is_eq() && !distinguish_touching) {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        }
    });
    least
}

/// The least distance from a vertex to an edge that does not end at that vertex, reduced to allow
/// for rounding error. The search gives up after a linear amount of work, and the result is then
/// zero.
pub(super) fn clearance(core: &Core<'_>) -> f64 {
    let budget: Cell<usize> = Cell::new(CLEARANCE_WORK_PER_VERTEX * core.path().xs.len());
    let mut least = f64::INFINITY;
    for_each_near_pair(core, core, least, Some(&budget), &mut |edge, vertex, _| {
        let distance =
            with_real!(core.is_in_safe_range(), R => segment_distance::<R>(edge, vertex).rounded());
        least = min_of(least, distance);
        least
    });
    if budget.get() == 0 { 0.0 } else { 0.999 * least }
}

/// A callback that takes an edge, a vertex of the other core, and whether the edge belongs to the
/// first core. It may return a lower limit for the search.
type Visit<'a> = &'a mut dyn FnMut([Point; 2], Point, bool) -> f64;

/// Visits pairs of an edge of one core and a vertex of the other. If the nearest pair is within
/// `limit`, it is among those visited.
///
/// `self_search` is given when a core is compared with itself. The edges that end at the vertex
/// are then left out, and the search stops when that budget of work is spent.
fn for_each_near_pair(
    a: &Core<'_>,
    b: &Core<'_>,
    limit: f64,
    self_search: Option<&Cell<usize>>,
    visit: Visit<'_>,
) {
    // The outer loop is over the runs of the smaller core, and searches the larger one for each.
    let a_is_outer = a.path().xs.len() <= b.path().xs.len();
    let (outer, inner) = if a_is_outer { (a, b) } else { (b, a) };
    let in_safe_range = a.is_in_safe_range() && b.is_in_safe_range();
    let mut visitor = PairVisitor { in_safe_range, skips_own_edges: self_search.is_some(), visit };
    let spend_work =
        |work: usize| self_search.inspect(|left| left.set(left.get().saturating_sub(work)));
    let inner_bounds = inner.bounds();
    let search_inner: &mut dyn FnMut(Range<usize>, Bounds<f64>, f64) -> f64 =
        &mut |edges, bounds, limit| {
            let run = &RunQuery::new([outer, inner], edges.clone(), bounds);
            let (lhs, visitor) =
                (&RunView { path: outer.path(), edges, bounds, of_a: a_is_outer }, &mut visitor);
            vectorized!(|simd| inner.best_runs(
                simd,
                limit,
                #[inline(always)]
                |node| {
                    spend_work(1);
                    run.compute_distances(simd, node)
                },
                |edges, bounds, limit| {
                    if spend_work(WORK_PER_PAIR_OF_RUNS).is_some_and(|left| left.get() == 0) {
                        return f64::NEG_INFINITY;
                    }
                    let rhs = &RunView { path: inner.path(), edges, bounds, of_a: !a_is_outer };
                    let limit = visitor.visit_pairs(lhs, rhs, limit);
                    visitor.visit_pairs(rhs, lhs, limit)
                }
            ))
        };
    vectorized!(|simd| outer.best_runs(
        simd,
        limit,
        #[inline(always)]
        |node| node.distances(simd, &inner_bounds),
        search_inner
    ));
}

/// A run, together with the path of its core and a box that contains it.
struct RunView<'a> {
    path: Path<'a>,
    edges: Range<usize>,
    bounds: Bounds<f64>,
    /// Whether the run belongs to the first core.
    of_a: bool,
}

/// Filters the pairs of a vertex and an edge from two runs, and passes the candidates to a
/// callback.
struct PairVisitor<'a> {
    in_safe_range: bool,
    /// Whether to leave out the edges that end at the vertex.
    skips_own_edges: bool,
    visit: Visit<'a>,
}

impl PairVisitor<'_> {
    /// Visits each vertex of `from` with the edges of `to` that may be nearest to it, and returns
    /// the new limit.
    fn visit_pairs(&mut self, from: &RunView<'_>, to: &RunView<'_>, mut limit: f64) -> f64 {
        if to.edges.is_empty() {
            return limit;
        }
        vectorized!(|simd| {
            let window = to.path.window(to.edges.clone());
            let segments: Segments<f64x8<_>> = Segments::new(simd, window);
            // A distance d computed in the lanes is off by less than 10u (d + h), where h is the half
            // perimeter of the run's box. Both distances in a comparison have that error, and
            // `(d + e)² ≤ (1 + 2^-21) d² + (1 + 2^21) e²`. So the computed square for the truly nearest
            // edge is at most `factor` times the least square, plus `slack`.
            let factor = 1.0 + power_of_two(-20);
            let slack = power_of_two(-76) * to.bounds.half_perimeter() * to.bounds.half_perimeter();
            for point in
                (from.edges.start..from.edges.end + 1).map(|vertex| from.path.point(vertex))
            {
                let [x, y] = to.bounds.gaps(&Bounds { min: point, max: point });
                if max_of(x, y) > limit || limit < 0.0 {
                    continue;
                }
                let mut candidates = window.active;
                if self.skips_own_edges {
                    let at = |start: usize| {
                        lanes_at::<_, f64x8<_>>(window.points.load(simd, start), point)
                    };
                    candidates &= !(at(0) | at(1));
                }
                if self.in_safe_range {
                    let squares: f64x8<_> = mask64x8::from_bitmask(simd, candidates).select(
                        segments.squared_distances(point),
                        f64x8::splat(simd, f64::INFINITY),
                    );
                    let threshold = min_of(squares.reduce_min(), limit * limit) * factor + slack;
                    candidates &= squares.simd_le(threshold).to_bitmask();
                }
                for edge in bits(candidates) {
                    limit = min_of(limit, (self.visit)(window.points.edge(edge), point, to.of_a));
                }
            }
            limit
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Edges, Point};

    /// The true clearance is 1 / √2 for every count above one.
    fn nested_diamonds(count: u32) -> Edges {
        let diamond = |k: u32| -> [Point; 4] {
            let (x, y) = (f64::from(k), f64::from(k) * if k % 2 == count % 2 { 1.0 } else { -1.0 });
            [[x, 0.0], [0.0, y], [-x, 0.0], [0.0, -y]]
        };
        let points: Vec<Point> = (1..=count).flat_map(diamond).collect();
        let ends: Vec<u32> = (1..=count).map(|k| 4 * k).collect();
        Edges::of_rings(&points, &ends, &[])
    }

    #[test]
    #[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
    fn the_search_for_the_clearance_gives_up_where_all_boxes_overlap() {
        assert!((0.706..0.707).contains(&nested_diamonds(10).clearance()));
        assert_eq!(nested_diamonds(1000).clearance(), 0.0);
    }
}
