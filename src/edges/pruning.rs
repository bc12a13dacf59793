//! Tests of a tree's boxes against another core's edges, which keep a search near that core's
//! boundary. The bounding box of long edges is nearly all empty, so it selects far too many boxes.

use core::cell::Cell;
use core::cmp::Ordering;
use core::ops::Range;

use fearless_simd::{f64x8, mask64x8, prelude::*};

use super::{Core, any_edge_near, locate};
use crate::bounds::Bounds;
use crate::predicate::{Real, dot, offset, orientation, vectorized};
use crate::scalar::{Point, max_of, power_of_two};
use crate::tree::{Node, WIDTH};

/// A bound on the error of a distance from a box to a line, relative to the largest coordinate M. The
/// unit normal is off by 4u, and it multiplies two offsets of at most 2M, which with their own
/// rounding gives under 32u·M. The rest covers the error of the measured distances that it bounds.
const DISTANCE_ERROR: f64 = power_of_two(-44);

/// A run that is small beside the other core measures its edges only after this many nodes.
const NODES_BEFORE_MEASURING: usize = 12;

/// A run of the first core, for which the tree of the second core is searched.
pub(super) struct RunQuery<'a> {
    cores: [&'a Core<'a>; 2],
    edges: Range<usize>,
    /// A box that contains the run.
    bounds: Bounds<f64>,
    /// How many more nodes are tested against `bounds` alone.
    nodes_left: Cell<usize>,
}

impl<'a> RunQuery<'a> {
    pub(super) fn new(cores: [&'a Core<'a>; 2], edges: Range<usize>, bounds: Bounds<f64>) -> Self {
        let is_small = bounds.half_perimeter() < cores[1].bounds().half_perimeter();
        let nodes_left = Cell::new(if is_small { NODES_BEFORE_MEASURING } else { 0 });
        Self { cores, edges, bounds, nodes_left }
    }

    /// A mask of the slots whose boxes the run may intersect.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn select_intersected<S: Simd>(&self, simd: S, node: &Node) -> u64 {
        let hits = node.hits(simd, &self.bounds);
        if self.select_small(simd, node, hits) == 0 {
            return hits;
        }
        hits & f64x8::simd_from(simd, self.measure_edges(node)).simd_le(0.0).to_bitmask()
    }

    /// Lower bounds on the distances from the run to the boxes, as [`Node::distances`] gives them.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn compute_distances<S: Simd>(&self, simd: S, node: &Node) -> f64x8<S> {
        let keys = node.distances(simd, &self.bounds);
        match self.select_small(simd, node, u64::MAX) {
            0 => keys,
            small => mask64x8::from_bitmask(simd, small)
                .select(keys.max(f64x8::simd_from(simd, self.measure_edges(node))), keys),
        }
    }

    /// Those of `slots` whose boxes are much smaller than the run, if they are enough to pay for
    /// [`measure_edges`](Self::measure_edges) and it cannot overflow. Otherwise none.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn select_small<S: Simd>(&self, simd: S, node: &Node, slots: u64) -> u64 {
        if self.nodes_left.replace(self.nodes_left.get().saturating_sub(1)) > 0 {
            return 0;
        }
        let small = slots & node.select_smaller(simd, 0.25 * self.bounds.half_perimeter());
        let is_measured =
            small.count_ones() > 2 && self.cores.iter().all(|core| core.is_in_safe_range());
        if is_measured { small } else { 0 }
    }

    /// For each slot in use, a lower bound on the distance from its box to the nearest edge.
    #[inline(never)]
    fn measure_edges(&self, node: &Node) -> [f64; WIDTH] {
        vectorized!(|simd| {
            let ([min, max], mut nearest) = (node.lanes(simd), f64x8::splat(simd, f64::INFINITY));
            for [start, end] in self.edges.clone().map(|edge| self.cores[0].path().edge(edge)) {
                let [dx, dy]: Point = offset(start, end);
                let scale = 1.0 / max_of(dot([dx, dy], [dx, dy]).square_root(), f64::MIN_POSITIVE);
                // The signed distances of the sides of the boxes along the edge's normal.
                let (left, right) =
                    ((min[0] - start[0]) * (dy * scale), (max[0] - start[0]) * (dy * scale));
                let (bottom, top) =
                    ((min[1] - start[1]) * (-dx * scale), (max[1] - start[1]) * (-dx * scale));
                let line_gaps =
                    (left.min(right) + bottom.min(top)).max(-(left.max(right) + bottom.max(top)));
                let [x_gaps, y_gaps] = node.gaps(simd, &Bounds::between(start, end));
                nearest = nearest.min(line_gaps.max(x_gaps.max(y_gaps)));
            }
            let max_coordinate =
                max_of(self.bounds.max_coordinate(), self.cores[1].bounds().max_coordinate());
            (nearest - DISTANCE_ERROR * max_coordinate).into()
        })
    }
}

/// `Greater` if a box is in the interior of `core`, `Less` if it is outside, and `Equal` if it
/// intersects an edge. Exact. The box must lie in the bounding box of `core`.
pub(super) fn locate_box(core: &Core<'_>, bounds: &Bounds<f64>) -> Ordering {
    let intersects_edge = any_edge_near(core, bounds, &mut |_, [start, end]| {
        let sides = bounds.to_corners().map(|corner| orientation(start, end, corner));
        sides != [Ordering::Less; 4] && sides != [Ordering::Greater; 4]
    });
    if intersects_edge { Ordering::Equal } else { locate(core, bounds.min[0], bounds.min[1]) }
}
