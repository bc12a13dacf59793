//! Whether a convex polygon contains a point.

use core::cmp::Ordering;

use super::difference::facing_chains;
use super::separating_axes::AXES;
use crate::convex::Convex;
use crate::convex::filters::filter::{self, PointOffset};
use crate::convex::storage::chains::partition_point;
use crate::predicate::{bits, dot, on_baseline, orientation};

/// Returns `Greater` if the point is inside the polygon, `Equal` if it is on the boundary, and
/// `Less` if it is outside. Exact. The point must lie in the bounding box.
///
/// The filter is so short that it runs on the baseline instruction set, which costs less than
/// detecting a better one. The coordinates are separate arguments so that they are passed in
/// registers, whereas an array would go through memory.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn locate(convex: &Convex, x: f64, y: f64) -> Ordering {
    on_baseline!(|simd| filter::locate(simd, convex, PointOffset::new((convex, None), [x, y])))
        .unwrap_or_else(|| locate_exactly(convex, x, y))
}

/// Tests the point against one edge of each chain that faces it: the edge that passes it along the axis on which
/// the chain strictly advances. If any edge of the chain excludes the point, that edge does.
#[inline(never)]
fn locate_exactly(convex: &Convex, x: f64, y: f64) -> Ordering {
    let (chains, point) = (convex.chains(), [x, y]);
    let mut least = Ordering::Greater;
    for quadrant in bits(facing_chains([[x; 4], [y; 4]], chains.extremes())) {
        let (chain, axis) = (chains.chain(quadrant), AXES[quadrant % 4]);
        if chain.is_empty() {
            // The chain is a single vertex, which can only face the point by coinciding with it.
            return Ordering::Equal;
        }
        let is_before = |edge: usize| dot(chains.path.point(edge + 1), axis) <= dot(point, axis);
        let [start, end] = chains.path.edge(partition_point(chain.start..chain.end - 1, is_before));
        least = least.min(orientation(start, end, point));
    }
    least
}
