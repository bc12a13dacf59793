//! A filter that proves most single rings simple without a sweep line. It checks that no edge
//! intersects any other, except its two neighbours.

use super::{Core, Edges};
use crate::predicate::{LANES, Window, bits, filter_edge_pairs, segments_intersect};

/// The filter gives up after comparing this many pairs of runs for each run of the ring. By then
/// the bounding boxes are pruning too little, and the sweep line is faster.
const PAIRS_PER_RUN: usize = 10;

/// Whether a single ring is certainly simple.
///
/// A spike, where an edge doubles back along its neighbour, is detected too: the edge before or
/// after the spike touches one of its two sides.
pub(crate) fn is_clearly_simple(ring: &Edges) -> bool {
    let core = Core::Edges(ring);
    let count = core.first_ring().len();
    let mut budget = PAIRS_PER_RUN * count.div_ceil(LANES);
    // Each pair of runs is visited in both orders, and only one order needs testing.
    let start = |run: &Window<'_>| run.first + run.active.trailing_zeros() as usize;
    !core.any_pair_of_runs(&core, &mut |a, b, max_coordinate| {
        budget -= 1;
        budget == 0 || (start(a) <= start(b) && any_edges_intersect(a, b, count, max_coordinate))
    })
}

/// Whether an edge of `a` intersects a later edge of `b` that is not adjacent to it in a ring of
/// `count` edges.
fn any_edges_intersect(a: &Window<'_>, b: &Window<'_>, count: usize, max_coordinate: f64) -> bool {
    // Bit `8 * i + j` is set if edge `j` of `b` comes at least two places after edge `i` of `a`.
    let mut later: u64 = 0;
    for i in 0..LANES {
        let first_lane = (a.first + i + 2).saturating_sub(b.first).min(LANES);
        later |= (0xff << first_lane & 0xff) << (8 * i);
    }
    bits(later & filter_edge_pairs(a, b, max_coordinate)[0]).any(|bit| {
        let (i, j) = (bit / 8, bit % 8);
        // The first and last edges of the ring are adjacent too.
        let is_adjacent = b.first + j - (a.first + i) == count - 1;
        !is_adjacent && segments_intersect(a.points.edge(i), b.points.edge(j))
    })
}
