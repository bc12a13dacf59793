//! Runs of consecutive edges, and the bounding box tree that stores them.

use alloc::vec::Vec;
use core::ops::Range;

use super::rings;
use crate::bounds::Bounds;
use crate::predicate::{Path, chunks_of_eight};
use crate::tree::BoxTree;

/// Up to eight consecutive edges of one ring, packed into an integer. Bit 0 tells whether the run
/// starts its ring, bits 1 to 3 are the number of edges minus one, and the higher bits are the
/// index of the first edge.
#[derive(Clone, Copy)]
pub(super) struct Run(pub(super) usize);

impl Run {
    fn new(edges: Range<usize>, starts_ring: bool) -> Self {
        Self(edges.start << 4 | (edges.len() - 1) << 1 | usize::from(starts_ring))
    }

    pub(super) fn edges(self) -> Range<usize> {
        let start = self.0 >> 4;
        start..start + (self.0 >> 1 & 7) + 1
    }

    pub(super) fn starts_ring(self) -> bool {
        self.0 & 1 == 1
    }
}

#[inline(always)]
pub(super) fn run_bounds(path: Path<'_>, edges: Range<usize>) -> Bounds<f64> {
    let Path { xs, ys } = path.part(edges.start, edges.len() + 1);
    Bounds::around(xs.iter().zip(ys).map(|(&x, &y)| [x, y]))
}

/// Cuts the rings into runs, and builds their tree.
///
/// In spirals and mazes, the bounding boxes of whole runs overlap heavily although each is almost
/// empty. Such runs are split into single edges.
pub(super) fn tree_of_runs(path: Path<'_>, ring_ends: &[u32]) -> BoxTree {
    let mut runs: Vec<Run> =
        Vec::with_capacity(rings(ring_ends).map(|ring| chunks_of_eight(ring).len()).sum());
    for ring in rings(ring_ends) {
        let first = ring.start;
        runs.extend(
            chunks_of_eight(ring).map(|edges| Run::new(edges.clone(), edges.start == first)),
        );
    }
    let bounds_of = |run: Run| run_bounds(path, run.edges());
    let build =
        |runs: &[Run]| BoxTree::new(&runs.iter().copied().map(bounds_of).collect::<Vec<_>>());
    let (mut tree, whole_runs) = (build(&runs), runs.len());
    for leaf in tree.leaves() {
        // Skip a leaf unless its boxes cover it more than four times over.
        let total_area: f64 = leaf.entries().map(|(_, bounds)| bounds.area()).sum();
        if total_area <= 4.0 * leaf.bounds().area() {
            continue;
        }
        for (index, bounds) in leaf.entries() {
            let (run, first) = (runs[index], runs[index].edges().start);
            let single = |edge: usize| Run::new(edge..edge + 1, run.starts_ring() && edge == first);
            // Split a run if the boxes of its edges cover less than a quarter of its own box.
            let area_of_edges: f64 = run.edges().map(|edge| bounds_of(single(edge)).area()).sum();
            if 4.0 * area_of_edges < bounds.area() {
                runs[index] = single(first);
                runs.extend(run.edges().skip(1).map(single));
            }
        }
    }
    if runs.len() > whole_runs {
        tree = build(&runs);
    }
    tree.relabel(|run| runs[run].0);
    tree
}
