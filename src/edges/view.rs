//! The core of any shape, as a list of edges, and the traversals of its runs.

use core::cmp::Ordering;
use core::ops::Range;

use fearless_simd::{f64x8, prelude::*};

use super::pruning::{RunQuery, locate_box};
use super::runs::{Run, run_bounds};
use super::wedge::Corner;
use super::{Edges, FEW_EDGES, range};
use crate::bounds::Bounds;
use crate::convex::{Chains, Convex};
use crate::predicate::{
    LANES, Path, Window, bits, chunks_of_eight, filter_edge_pairs, is_in_safe_range,
    nth_chunk_of_eight, vectorized,
};
use crate::scalar::{Point, max_of};
use crate::tree::{Node, Root, Search, WIDTH, best_first};

/// A shape without its radius, which decides the kernels that answer a query. Those in this module
/// take every core, as edges that may or may not enclose an area.
#[derive(Clone, Copy)]
pub(crate) enum Core<'a> {
    Point(Point),
    /// A polygon or a segment.
    Convex(&'a Convex),
    /// A region, or lines.
    Edges(&'a Edges),
}

impl Core<'_> {
    /// The input to the convex kernels, if they can take this core.
    #[inline(always)]
    pub(crate) fn chains(&self) -> Option<Chains<'_>> {
        match self {
            Self::Point(point) => Some(Chains::point(point)),
            Self::Convex(convex) => Some(convex.chains()),
            Self::Edges(_) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn path(&self) -> Path<'_> {
        match self {
            Self::Point(point) => Path::new(point),
            Self::Convex(convex) => convex.chains().path,
            Self::Edges(edges) => edges.path(),
        }
    }

    pub(crate) fn bounds(&self) -> Bounds<f64> {
        match *self {
            Self::Point(point) => Bounds { min: point, max: point },
            Self::Convex(convex) => convex.bounds,
            Self::Edges(edges) => edges.bounds,
        }
    }

    pub(crate) fn is_in_safe_range(&self) -> bool {
        match *self {
            Self::Point(point) => is_in_safe_range(point),
            Self::Convex(convex) => convex.is_in_safe_range(),
            Self::Edges(edges) => edges.in_safe_range,
        }
    }

    #[inline(always)]
    pub(crate) fn has_inside(&self) -> bool {
        match self {
            Self::Point(_) => false,
            Self::Convex(convex) => convex.chains().len() > 2,
            Self::Edges(edges) => edges.has_inside,
        }
    }

    /// The endpoints of a core that is a segment. A core that is a point gives that point twice.
    #[inline(always)]
    pub(crate) fn segment_ends(&self) -> [Point; 2] {
        match self {
            Self::Point(point) => [*point; 2],
            _ => self.path().edge(0),
        }
    }

    /// The range of edge indices of the first ring. A segment has one edge in this view, and a
    /// point has none.
    #[inline(always)]
    pub(super) fn first_ring(&self) -> Range<usize> {
        match self {
            Self::Point(_) => 0..0,
            Self::Convex(convex) if self.has_inside() => 0..convex.chains().len(),
            Self::Convex(_) => 0..1,
            Self::Edges(edges) => 1..edges.ring_ends[0] as usize - 1,
        }
    }

    /// The range of edge indices of the ring that contains `edge`.
    #[inline(always)]
    pub(super) fn ring_of(&self, edge: usize) -> Range<usize> {
        let Self::Edges(edges) = self else { return self.first_ring() };
        let ring = edges.ring_ends.partition_point(|&end| end as usize <= edge);
        let stored = range(&edges.ring_ends, ring);
        stored.start + 1..stored.end - 1
    }

    pub(super) fn has_one_ring(&self) -> bool {
        !matches!(self, Self::Edges(edges) if edges.ring_ends.len() > 1)
    }

    /// The edge that leaves `vertex`, and its two neighbours in angular order. The core must have
    /// an inside.
    #[inline(always)]
    pub(super) fn corner(&self, vertex: usize) -> Corner {
        let [inner, outer] = match self {
            Self::Edges(edges) => edges.neighbours(vertex),
            _ => [vertex.checked_sub(1).unwrap_or(self.first_ring().end - 1); 2],
        };
        let path = self.path();
        Corner { next: path.point(vertex + 1), inner: path.point(inner), outer: path.point(outer) }
    }

    /// The root of the tree of runs. A core with few edges has no tree.
    ///
    /// A large convex polygon stores no tree, because its nodes are quick to compute on demand.
    /// Those nodes are numbered from 0 within each level, so the child at a position has that
    /// position as its index.
    #[inline(always)]
    fn root(&self) -> Option<Root> {
        match self {
            Self::Edges(edges) => edges.tree.as_ref().map(|tree| tree.root),
            _ => {
                let count = self.first_ring().end;
                (count > FEW_EDGES)
                    .then(|| Root { node: 0, level: (count - 1).ilog2() as usize / 3 - 1 })
            }
        }
    }

    /// The node below a position of the tree.
    fn child(&self, position: usize) -> usize {
        match self {
            Self::Edges(Edges { tree: Some(tree), .. }) => tree.child(position),
            _ => position,
        }
    }

    /// A node of the tree, which is computed in `buffer` unless it is stored.
    #[inline(always)]
    fn get_node<'a>(
        &'a self,
        level: usize,
        index: usize,
        buffer: &'a mut Option<Node>,
    ) -> &'a Node {
        match self {
            Self::Edges(Edges { tree: Some(tree), .. }) => tree.node(index),
            _ => buffer.insert(self.convex_node(level, index)),
        }
    }

    /// Computes a node of a convex polygon's implicit tree.
    ///
    /// Each chain is monotone. So the bounding box of consecutive edges is the box of their first
    /// and last vertices and of any chain starts between those two.
    #[inline(never)]
    fn convex_node(&self, level: usize, index: usize) -> Node {
        let (edges_per_slot, path) = (LANES << (3 * level), self.path());
        let chain_starts =
            if let Self::Convex(convex) = self { convex.chains().chain_starts } else { [0; 5] };
        let starts = (index * WIDTH * edges_per_slot..chain_starts[4]).step_by(edges_per_slot);
        let boxes = starts.map(|start| {
            let end = start + edges_per_slot;
            Bounds::around(
                chain_starts.iter().map(|&chain_start| path.point(chain_start.clamp(start, end))),
            )
        });
        Node::new(boxes.enumerate())
    }

    /// The run at a position in a leaf of the tree, and its bounding box.
    #[inline(always)]
    fn run_at(&self, position: usize) -> (Range<usize>, Bounds<f64>) {
        if let Self::Edges(Edges { tree: Some(tree), .. }) = self {
            return (Run(tree.child(position)).edges(), tree.bounds_at(position));
        }
        let edges = nth_chunk_of_eight(&self.first_ring(), position);
        (edges.clone(), run_bounds(self.path(), edges))
    }

    /// Whether `test` passes for some run, among those in the slots whose bits `select` returns for
    /// each node. The test receives the run's edges and a box that contains them.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn any_run(
        &self,
        select: impl Fn(&Node) -> u64,
        mut test: impl FnMut(Range<usize>, Bounds<f64>) -> bool,
    ) -> bool {
        let mut search = self.root().map(Search::new);
        // Without a tree, every run is tested.
        let mut all = chunks_of_eight(if search.is_some() { 0..0 } else { self.first_ring() });
        loop {
            let found = match &mut search {
                Some(search) => search
                    .next(
                        |position| self.child(position),
                        #[inline(always)]
                        |level, index| select(self.get_node(level, index, &mut None)),
                    )
                    .map(|position| self.run_at(position)),
                None => all.next().map(|edges| (edges, self.bounds())),
            };
            let Some((edges, bounds)) = found else { return false };
            if test(edges, bounds) {
                return true;
            }
        }
    }

    /// Whether `test` passes for some run of this core and some run of `other` whose bounding boxes
    /// may intersect. The test receives the two runs in that order, and a bound on the magnitude of
    /// their coordinates.
    pub(super) fn any_pair_of_runs(
        &self,
        other: &Self,
        test: &mut dyn FnMut(&Window<'_>, &Window<'_>, f64) -> bool,
    ) -> bool {
        // The outer loop is over the smaller core, and looks up each of its runs in the larger one.
        let self_is_outer = self.path().xs.len() <= other.path().xs.len();
        let (outer_core, inner_core) = if self_is_outer { (self, other) } else { (other, self) };
        let (outer_path, inner_path) = (outer_core.path(), inner_core.path());
        let max_coordinate =
            max_of(outer_core.bounds().max_coordinate(), inner_core.bounds().max_coordinate());
        // A core with no tree reports its whole box for each run, which is too loose for searching
        // a tree.
        let needs_box = outer_core.root().is_none() && inner_core.root().is_some();
        vectorized!(|simd| outer_core.any_run(
            #[inline(always)]
            |node| node.hits(simd, &inner_core.bounds()),
            #[inline(always)]
            |edges, bounds| {
                let bounds = if needs_box { run_bounds(outer_path, edges.clone()) } else { bounds };
                let first = outer_path.window(edges.clone());
                let run = RunQuery::new([outer_core, inner_core], edges, bounds);
                inner_core.any_run(
                    #[inline(always)]
                    |node| run.select_intersected(simd, node),
                    |edges, _| {
                        let second = inner_path.window(edges);
                        let (lhs, rhs) =
                            if self_is_outer { (&first, &second) } else { (&second, &first) };
                        test(lhs, rhs, max_coordinate)
                    },
                )
            }
        ))
    }

    /// Whether `test` passes for some edge of this core and some edge of `other` that may intersect.
    /// The test receives their indices, and whether they certainly cross away from their endpoints.
    pub(super) fn any_pair_of_edges(
        &self,
        other: &Self,
        test: &mut dyn FnMut([usize; 2], bool) -> bool,
    ) -> bool {
        self.any_pair_of_runs(other, &mut |a, b, max_coordinate| {
            let [candidates, crossings] = filter_edge_pairs(a, b, max_coordinate);
            // The crossings go first, because they need no exact arithmetic.
            let mut pairs = bits(crossings).chain(bits(candidates & !crossings));
            pairs.any(|bit| test([a.first + bit / 8, b.first + bit % 8], crossings >> bit & 1 == 1))
        })
    }

    /// Visits the runs and their bounding boxes in [`best_first`] order, and returns the final
    /// limit. A point counts as one run with no edges.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn best_runs<S: Simd>(
        &self,
        simd: S,
        mut limit: f64,
        keys: impl Fn(&Node) -> f64x8<S>,
        mut visit: impl FnMut(Range<usize>, Bounds<f64>, f64) -> f64,
    ) -> f64 {
        let Some(root) = self.root() else {
            let (all, bounds) = (self.first_ring(), self.bounds());
            for index in 0..all.len().div_ceil(LANES).max(1) {
                limit = visit(nth_chunk_of_eight(&all, index), bounds, limit);
            }
            return limit;
        };
        best_first(
            simd,
            root,
            limit,
            |position| self.child(position),
            #[inline(always)]
            |level, index| keys(self.get_node(level, index, &mut None)),
            #[inline(always)]
            |position, limit| {
                let (edges, bounds) = self.run_at(position);
                visit(edges, bounds, limit)
            },
        )
    }

    /// Whether `test` passes for some ring whose first vertex is in the bounding box of `other`. The
    /// test receives the index of the ring's first edge. Rings whose first vertex has the location
    /// `skipped` in `other`, as `locate` gives it, may be left out.
    pub(super) fn any_ring(
        &self,
        other: &Self,
        skipped: Ordering,
        test: &mut dyn FnMut(usize) -> bool,
    ) -> bool {
        let query = other.bounds();
        let mut passes = |edge: usize| query.contains(self.path().point(edge)) && test(edge);
        let tree = match self {
            Self::Edges(Edges { tree: Some(tree), .. }) if !self.has_one_ring() => tree,
            _ => return passes(self.first_ring().start),
        };
        // Locating a box costs about as much as visiting the 64 runs below a slot at level 2.
        let is_skipped = |level: usize, bounds: &Bounds<f64>| {
            level >= 2 && query.covers(bounds) && locate_box(other, bounds) == skipped
        };
        tree.any_item_intersecting(&query, Some(&is_skipped), &mut |run| {
            Run(run).starts_ring() && passes(Run(run).edges().start)
        })
    }
}
