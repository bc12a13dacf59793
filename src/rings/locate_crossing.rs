//! Finds where rings cross, for the error message.
//!
//! The sweep line stops at the first vertex that contradicts the nesting, which can be far to the
//! left of the crossing that causes the contradiction.

use alloc::vec::Vec;

use super::graph::Graph;
use super::sweep_line::{FillRule, sweep};
use crate::edges::is_strictly_within;
use crate::error::{Error, MAX_POINTS};
use crate::scalar::{Point, point_order, precedes};
use crate::sort::sort_by;

/// Each pass through a point is compared with at most this many others, which bounds the cost where
/// thousands of edges meet.
const MAX_COMPARISONS: usize = 256;

/// One pass of a ring through a point, as (point, outgoing edge, [previous point, next point]).
type Pass = (Point, u32, [Point; 2]);

/// If `error` names one edge twice, replaces it with an error that names a crossing. O(n log n).
#[cold]
pub(super) fn locate_crossing(graph: &Graph, error: Error) -> Error {
    let Error::EdgesCross { first, second, at } = error else { return error };
    if first != second {
        return error;
    }
    // A sweep that traces no boundary ignores the nesting, and stops only where two edges cross.
    let splits = match sweep(graph, FillRule::Nested, false, MAX_POINTS, &mut |_, _| Ok(())) {
        Ok(output) => output.splits,
        Err(crossing) => return crossing,
    };
    // The rings cross at a vertex, or along edges that overlap.
    let at_vertices = (0..graph.vertices.len() as u32)
        .map(|vertex| (graph.point(vertex), vertex, graph.edges_at(vertex).map(|(_, end)| end)));
    let on_edges = splits
        .iter()
        .map(|split| (graph.point(split.vertex), split.edge, graph.ends(split.edge)))
        .filter(|(point, _, ends)| !ends.contains(point));
    let mut passes: Vec<Pass> = at_vertices.chain(on_edges).collect();
    sort_by(&mut passes, |lhs, rhs| point_order(&lhs.0, &rhs.0));
    let pairs = passes.iter().enumerate().flat_map(|(index, lhs)| {
        let later = passes[index + 1..].iter().take(MAX_COMPARISONS);
        later.take_while(|rhs| rhs.0 == lhs.0).map(move |rhs| (lhs, rhs))
    });
    // Prefer passes that cross. Otherwise take the first overlap of the reported ring from `at` on.
    let best = pairs.min_by_key(|&(&(point, lhs, [from, to]), &(_, rhs, ends))| {
        let [left, right] = [[to, from], [from, to]]
            .map(|wedge| ends.iter().filter(|&&end| is_strictly_within(point, wedge, end)).count());
        let is_other_ring = graph.input_indices([lhs, rhs]).iter().all(|edge| edge.0 != first.0);
        ((left, right) != (1, 1), is_other_ring, left + right != 1, precedes(point, at))
    });
    best.map_or(error, |(lhs, rhs)| graph.make_crossing_error([lhs.1, rhs.1], Some(lhs.0)))
}
