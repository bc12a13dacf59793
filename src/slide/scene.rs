//! The obstacles near the mover, as edges for planning and as shapes for exact tests.

use core::cell::Cell;

use smallvec::SmallVec;

use super::contact::{Edge, EdgePair, Impact, direction_and_length};
use super::mover::{Mover, unit_normal};
use super::rounding::MIN_THICKNESS;
use super::surfaces::{MAX_SURFACES, Surface, is_hidden};
use crate::bounds::Bounds;
use crate::edges;
use crate::predicate::two_sum;
use crate::scalar::{ORIGIN, Point, add_scaled, min_of};
use crate::shapes::{Core, Resolved, View};
use crate::tree::{BoxTree, Exclusion};

/// If fewer than this many edges are near the mover, they are cached, which saves every later stage
/// of the planning a search of the index.
const MAX_CACHED_EDGES: usize = 32;

pub(super) type EdgeCache = SmallVec<[Edge; MAX_CACHED_EDGES]>;

/// Returns the shape with a given index, or `None` if the caller's filter rejects it.
type Lookup<'a> = &'a dyn Fn(usize) -> Option<View<'a>>;

/// The mover and its obstacles, for the duration of one slide.
pub(super) struct Scene<'a> {
    pub(super) mover: &'a mut Mover,
    tree: &'a BoxTree,
    lookup: Lookup<'a>,
    /// `edges` contains every edge that intersects this box. It is empty if the cache overflowed.
    cached_bounds: Bounds<f64>,
    edges: &'a [Edge],
    /// The surfaces that the mover penetrates. The edges behind them are not obstacles.
    pub(super) surfaces: SmallVec<[Surface; MAX_SURFACES]>,
}

/// Builds an [`Edge`] of a shape.
///
/// A convex shape may be one tile of a floor, and tiles are misaligned by ulps of their largest
/// coordinates, so the tolerance comes from the whole shape. The edges of one region or polyline
/// join exactly, so there the tolerance comes from the edge alone.
#[inline(always)]
fn make_edge(index: usize, shape: &Resolved<'_>, ends: [Point; 2]) -> Edge {
    let is_convex = !matches!(shape.core, Core::Edges(_));
    let bounds = if is_convex { shape.bounds } else { Bounds::between(ends[0], ends[1]) };
    let magnitudes = bounds.magnitudes().map(|magnitude| magnitude + shape.radius);
    let (radius, bounds_area) = (shape.radius, shape.core.has_inside());
    Edge { ends, normal: unit_normal(ends), radius, magnitudes, bounds_area, shape: index }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn new(tree: &'a BoxTree, lookup: Lookup<'a>, mover: &'a mut Mover) -> Self {
        let (edges, surfaces) = (&[], SmallVec::new());
        Self { mover, tree, lookup, cached_bounds: Bounds::EMPTY, edges, surfaces }
    }

    /// The mover's bounding box at a position, grown to allow for its padding and for rounding.
    fn query_bounds(&self, position: Point) -> Bounds<f64> {
        let margin = MIN_THICKNESS * self.mover.resolution(position, ORIGIN).largest();
        self.mover.bounds_at(position, margin).clamped()
    }

    /// Caches the edges that the slide can reach in `edges`, if there are few enough.
    ///
    /// Each leg is a projection of the remaining motion, so the whole path stays inside the circle
    /// that has the motion as a diameter.
    pub(super) fn cache_nearby(&mut self, start: Point, motion: Point, edges: &'a mut EdgeCache) {
        let middle = add_scaled(start, motion, 0.5);
        let radius = 0.5 * (motion[0].abs() + motion[1].abs());
        let tolerance = MIN_THICKNESS * self.mover.resolution(middle, [radius; 2]).largest();
        let query = self.query_bounds(middle).grown(radius + tolerance).clamped();
        let overflows = self.any_edge_near(&query, None, |edge| {
            edges.push(*edge);
            edges.len() == MAX_CACHED_EDGES
        });
        if !overflows {
            (self.cached_bounds, self.edges) = (query, edges.as_slice());
        }
    }

    /// Visits the shapes that may intersect `query`, until `visit` returns true.
    pub(super) fn any_shape_near(
        &self,
        query: &Bounds<f64>,
        is_excluded: Exclusion<'_>,
        visit: &mut dyn FnMut(usize, &Resolved<'_>) -> bool,
    ) -> bool {
        self.tree.any_item_intersecting(query, is_excluded, &mut |index| {
            (self.lookup)(index).is_some_and(|view| visit(index, &view.resolve(&mut None)))
        })
    }

    /// Visits the edges that may intersect `query`, until `visit` returns true.
    fn any_edge_near(
        &self,
        query: &Bounds<f64>,
        is_excluded: Exclusion<'_>,
        mut visit: impl FnMut(&Edge) -> bool,
    ) -> bool {
        if self.cached_bounds.covers(query) {
            let is_near = |edge: &&Edge| {
                Bounds::between(edge.ends[0], edge.ends[1]).grown(edge.radius).intersects_box(query)
            };
            return self.edges.iter().filter(is_near).any(visit);
        }
        self.any_shape_near(query, is_excluded, &mut |index, shape| {
            let query = query.grown(shape.radius).clamped();
            let mut visit_ends = |_, ends: [Point; 2]| visit(&make_edge(index, shape, ends));
            match shape.core {
                Core::Point(point) => visit_ends(0, [point; 2]),
                core => edges::any_edge_near(&core, &query, &mut visit_ends),
            }
        })
    }

    /// Visits an [`EdgePair`] at `position` for each edge that the mover may touch along `motion` and
    /// that no surface hides, until `visit` returns true. It may skip the shapes inside any box that
    /// `is_excluded`.
    pub(super) fn any_pair(
        &self,
        position: Point,
        motion: Point,
        is_excluded: &dyn Fn(&Bounds<f64>) -> bool,
        visit: &mut dyn FnMut(&EdgePair<'_>) -> bool,
    ) -> bool {
        let query = self.query_bounds(position).swept(motion).clamped();
        let is_skipped = |_, bounds: &Bounds<f64>| {
            is_excluded(bounds)
                || self.surfaces.iter().any(|surface| surface.hides_box(bounds, 0.0))
        };
        self.any_edge_near(&query, Some(&is_skipped), |edge| {
            !is_hidden(&self.surfaces, edge.ends, edge.radius)
                && EdgePair::new(self.mover, position, edge).is_some_and(|pair| visit(&pair))
        })
    }

    /// The first impact when the mover goes in a straight line by `motion`.
    pub(super) fn find_first_impact(&self, position: Point, motion: Point) -> Option<Impact> {
        let (direction, length) = direction_and_length(motion);
        let start = self.query_bounds(position);
        // No edge that is further along the motion than `limit` can be the first impact.
        let (mut first, limit): (Option<Impact>, Cell<f64>) = (None, Cell::new(length));
        // Returns false, so that the search continues.
        let mut test_pair = |pair: &EdgePair<'_>| {
            let key = |impact: &Impact| (impact.sort_key, impact.edge.shape);
            if let Some(impact) = pair.impact(direction, limit.get())
                && first.is_none_or(|first| key(&impact) < key(&first))
            {
                first = Some(impact);
                limit.set(min_of(impact.sort_key, length));
            }
            false
        };
        // A search in order of impact would visit every shape that an overlapping mover covers.
        if self.cached_bounds.covers(&start.swept(motion)) || !self.surfaces.is_empty() {
            let reachable = || start.swept(add_scaled(ORIGIN, motion, limit.get() / length));
            let is_beyond = |bounds: &Bounds<f64>| !bounds.intersects_box(&reachable());
            self.any_pair(position, motion, &is_beyond, &mut test_pair);
            return first;
        }
        self.tree.visit_swept_items(&start, motion, 1.0, &mut |index, max_time| {
            let (Some(view), mut buffer) = ((self.lookup)(index), None) else { return max_time };
            let (shape, query) = (view.resolve(&mut buffer), start.grown(view.radius).clamped());
            let mut test_ends = |ends: [Point; 2]| {
                let edge = make_edge(index, &shape, ends);
                EdgePair::new(self.mover, position, &edge).as_ref().map(&mut test_pair);
                min_of(limit.get() / length, max_time)
            };
            match shape.core {
                Core::Point(point) => _ = test_ends([point; 2]),
                core => edges::for_each_edge_in_sweep(&core, &query, motion, &mut test_ends),
            }
            min_of(limit.get() / length, max_time)
        });
        first
    }

    /// Whether the posed mover overlaps nothing. Exact.
    pub(super) fn is_clear(&self, position: Point) -> bool {
        self.mover.is_finite_at(position) && !self.any_overlap(position, &mut |_, _, _| true)
    }

    /// Calls `visit(index, shape, posed mover)` for each shape that the posed mover overlaps, until
    /// `visit` returns true. Exact.
    pub(super) fn any_overlap(
        &self,
        position: Point,
        visit: &mut dyn FnMut(usize, &Resolved<'_>, &Resolved<'_>) -> bool,
    ) -> bool {
        let (mover, bounds) = (&*self.mover, self.mover.posed_core_bounds(position));
        let mut buffer = None;
        self.any_shape_near(&self.query_bounds(position), None, &mut |index, shape| {
            if are_boxes_apart(&bounds, &shape.bounds, [mover.radius, shape.radius]) {
                return false;
            }
            let core = if bounds.min == bounds.max {
                Core::Point(bounds.min)
            } else {
                Core::Convex(buffer.get_or_insert_with(|| mover.posed_core(position)))
            };
            let posed =
                Resolved { bounds, core, radius: mover.radius, is_round: mover.radius > 0.0 };
            posed.overlap_sign(shape, true).is_gt() && visit(index, shape, &posed)
        })
    }
}

/// Whether the bounding boxes of two cores are apart by at least the sum of the radii, along x or
/// y.
///
/// The test has no false positives. It decides the exact contact with a flat floor in which most
/// frames end, without the full overlap test.
fn are_boxes_apart(a: &Bounds<f64>, b: &Bounds<f64>, [a_radius, b_radius]: [f64; 2]) -> bool {
    // Pairs of (rounded sum, rounding error) compare lexicographically as the exact sums do.
    let radii = two_sum(a_radius, b_radius);
    let is_beyond = |low: f64, high: f64| two_sum(high, -low) >= radii;
    (0..2).any(|k| is_beyond(a.max[k], b.min[k]) || is_beyond(b.max[k], a.min[k]))
}
