//! Where the boundaries of two convex polygons cross, decided by exact signs.
//!
//! To rule out shared vertices and collinear edges, `b` is perturbed by (ε, ε²) for an infinitely
//! small ε. The boundaries then only cross properly, and the area of the intersection is unchanged
//! in the limit.

use core::ops::Range;

use crate::bounds::Bounds;
use crate::convex::storage::chains::{Chains, partition_point};
use crate::predicate::{LANES, bits, chunks_of_eight, filter_edge_pairs, find_perturbed_crossing};
use crate::scalar::{Point, max_of};

/// An edge of `a` crosses an edge of `b`.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) a_edge: usize,
    pub(crate) b_edge: usize,
    /// Whether `a`'s boundary goes into `b` here.
    pub(crate) enters: bool,
}

/// Visits the crossings in order along `a`. They alternate between entering and leaving `b`.
/// O(n + m), plus a binary search of `b` for every eight edges of `a`.
pub(crate) fn for_each_crossing(a: &Chains<'_>, b: &Chains<'_>, visit: &mut dyn FnMut(Crossing)) {
    let (is_small, max_coordinate) =
        (a.len().max(b.len()) <= LANES, max_of(a.max_coordinate, b.max_coordinate));
    // A run is up to eight consecutive edges. A small polygon is a single run, and a large one is
    // divided into runs along each monotone chain.
    let chain_count: usize = if is_small { 1 } else { 4 };
    for quadrant in 0..chain_count {
        for run in chunks_of_eight(if is_small { 0..a.len() } else { a.chain(quadrant) }) {
            // Edge `i` of the run has two slots: `2 * i` for entering `b`, and `2 * i + 1` for leaving it.
            let (mut slots, mut b_edges): (u64, [usize; 2 * LANES]) = (0, [0; _]);
            let (lhs, ends) =
                (&a.path.window(run.clone()), [a.path.point(run.start), a.path.point(run.end)]);
            for other in 0..chain_count {
                for edges in chunks_of_eight(if is_small {
                    0..b.len()
                } else {
                    find_edges_between(b, other, ends)
                }) {
                    let rhs = &b.path.window(edges);
                    let [candidates, crossings] = filter_edge_pairs(lhs, rhs, max_coordinate);
                    for bit in bits(candidates) {
                        let (i, j, is_crossing) =
                            (lhs.first + bit / 8, rhs.first + bit % 8, crossings >> bit & 1 == 1);
                        if let Some(enters) =
                            find_perturbed_crossing(a.path.edge(i), b.path.edge(j), is_crossing)
                        {
                            let slot = 2 * (i - run.start) + usize::from(!enters);
                            (slots, b_edges[slot]) = (slots | 1 << slot, j);
                        }
                    }
                }
            }
            for slot in bits(slots) {
                visit(Crossing {
                    a_edge: run.start + slot / 2,
                    b_edge: b_edges[slot],
                    enters: slot % 2 == 0,
                });
            }
        }
    }
}

/// The edges of one chain whose bounding boxes intersect that of the points `p` and `q`, and up to
/// seven more. They are consecutive, because the chain is monotone in x and in y.
fn find_edges_between(polygon: &Chains<'_>, quadrant: usize, [p, q]: [Point; 2]) -> Range<usize> {
    // Mirror the coordinates, so that both increase along the chain.
    let signs: Point = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]][quadrant];
    let mirror = |[x, y]: Point| -> Point { [x * signs[0], y * signs[1]] };
    let (Bounds { min, max }, chain) =
        (Bounds::between(mirror(p), mirror(q)), polygon.chain(quadrant));
    let is_before = |vertex: usize| matches!(mirror(polygon.path.point(vertex)), [x, y] if (x < min[0]) | (y < min[1]));
    let is_after = |vertex: usize| matches!(mirror(polygon.path.point(vertex)), [x, y] if (x > max[0]) | (y > max[1]));
    if is_before(chain.end) | is_after(chain.start) {
        return 0..0;
    }
    let first = partition_point(chain.clone(), |edge| is_before(edge + 1));
    first..(first..chain.end).step_by(LANES).find(|&edge| is_after(edge)).unwrap_or(chain.end)
}
