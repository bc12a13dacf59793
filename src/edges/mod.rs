//! The core of regions and polylines, which is a list of edges. This file defines its storage, and
//! each submodule is a kernel.

mod cast;
mod clip;
mod common_area;
mod contact;
mod corners;
mod distance;
mod hit_point;
mod line_ends;
mod locate;
mod memo;
mod moved;
mod penetration;
mod pruning;
mod runs;
mod scan_lines;
mod simple;
mod sweep;
mod touch_point;
mod view;
mod wedge;

use alloc::vec::Vec;
use core::ops::Range;

pub(crate) use cast::{cast_ray, for_each_edge_in_sweep, ray_from_boundary};
pub(crate) use clip::clip_lines;
pub(crate) use common_area::{common_area, common_area_exceeds, fraction_covered, iou};
pub(crate) use contact::{common_point, covers, overlap_sign};
pub(crate) use distance::{gap_sign, nearest, simd_distance_to_point};
pub(crate) use hit_point::RayHit;
pub(crate) use locate::{any_edge_near, locate};
use memo::Memo;
pub(crate) use penetration::{PenetratedEdge, penetrated_edge};
use runs::{run_bounds, tree_of_runs};
pub(crate) use simple::is_clearly_simple;
pub(crate) use sweep::{Surface, sweep};
use touch_point::{TouchPoint, link_touch_points};
pub(crate) use view::Core;
pub(crate) use wedge::is_strictly_within;

use crate::bounds::Bounds;
use crate::convex::{Moments, moments};
use crate::predicate::{LANES, Path, is_in_safe_range, vectorized};
use crate::scalar::Point;
use crate::tree::BoxTree;

/// A single ring of at most this many edges is faster to query without a tree.
const FEW_EDGES: usize = 2 * LANES;

/// The edges of a region or of a set of polylines. A region's rings have the inside on their left.
/// In this module an open line is called a ring too.
#[derive(Clone)]
pub(crate) struct Edges {
    /// The coordinates of a [`Path`]. Each closed ring is stored between a copy of its last point
    /// and a copy of its first, so that every vertex is next to both of its neighbours. An open
    /// line has only the leading copy. Where rings touch, each of them has a vertex.
    coordinates: Vec<f64>,
    /// For each ring, the index in the path just past its points and their copies.
    ring_ends: Vec<u32>,
    /// The bounding box tree of the [runs](runs::Run), or `None` for a single short ring.
    tree: Option<BoxTree>,
    /// The vertices at which rings touch, sorted by index.
    touch_points: Vec<TouchPoint>,
    /// Both endpoints of every line, in lexicographic order. Empty for a region.
    line_ends: Vec<Point>,
    pub(crate) bounds: Bounds<f64>,
    in_safe_range: bool,
    /// True for a region, and false for lines.
    has_inside: bool,
    /// The area, rounded down.
    area_lower_bound: Memo,
    /// See [`Edges::clearance`].
    clearance: Memo,
}

impl Edges {
    /// Builds a region from valid rings. `ends` gives the index in `points` at which each ring
    /// ends. `touch_points` lists the points that the rings pass more than once, in lexicographic
    /// order.
    pub(crate) fn of_rings(points: &[Point], ends: &[u32], touch_points: &[Point]) -> Self {
        let mut edges = Self::new(points, ends, true);
        if !touch_points.is_empty() {
            edges.touch_points = link_touch_points(edges.path(), &edges.ring_ends, touch_points);
        }
        edges
    }

    /// Builds lines of two or more points each. `ends` gives the index in `points` at which each
    /// line ends. Consecutive points must differ, except that a line which is a single point lists
    /// that point twice.
    pub(crate) fn of_lines(points: &[Point], ends: &[u32]) -> Self {
        let mut edges: Self = Self::new(points, ends, false);
        edges.sort_line_ends();
        edges
    }

    fn new(points: &[Point], ends: &[u32], has_inside: bool) -> Self {
        let copies_per_ring = 1 + usize::from(has_inside);
        let length = (points.len() + copies_per_ring * ends.len()).max(LANES + 1);
        let mut coordinates: Vec<f64> = alloc::vec![0.0; 2 * length];
        let (xs, ys) = coordinates.split_at_mut(length);
        let mut ring_ends: Vec<u32> = Vec::with_capacity(ends.len());
        let mut start: usize = 0;
        for ring in ranges(ends).map(|ring| &points[ring]) {
            [xs[start], ys[start]] = ring[ring.len() - 1];
            for ((x, y), &point) in xs[start + 1..].iter_mut().zip(&mut ys[start + 1..]).zip(ring) {
                [*x, *y] = point;
            }
            start += ring.len() + copies_per_ring;
            if has_inside {
                [xs[start - 1], ys[start - 1]] = ring[0];
            }
            ring_ends.push(start as u32);
        }
        // Pad a short path with a real point.
        xs[start..].fill(points[0][0]);
        ys[start..].fill(points[0][1]);
        let path = Path::new(&coordinates);
        let is_short = ends.len() == 1 && start - 2 <= FEW_EDGES;
        let tree = (!is_short).then(|| tree_of_runs(path, &ring_ends));
        let bounds = tree.as_ref().map_or_else(|| run_bounds(path, 1..start - 1), BoxTree::bounds);
        let in_safe_range = points.iter().fold(true, |all, &point| all & is_in_safe_range(point));
        Self {
            coordinates,
            ring_ends,
            tree,
            touch_points: Vec::new(),
            line_ends: Vec::new(),
            bounds,
            in_safe_range,
            has_inside,
            area_lower_bound: Memo::default(),
            clearance: Memo::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn path(&self) -> Path<'_> {
        Path::new(&self.coordinates)
    }

    /// The range of edge indices of each ring.
    pub(crate) fn rings(&self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
        rings(&self.ring_ends)
    }

    /// Finds the two edges that are next in angular order to the edge that leaves `vertex`, and
    /// returns the index of the far endpoint of each. The first is counter-clockwise from it,
    /// across the inside. The second is clockwise, across the outside. Unless rings touch at the
    /// vertex, both are the incoming edge.
    #[inline(always)]
    fn neighbours(&self, vertex: usize) -> [usize; 2] {
        let found = self.touch_points.binary_search_by_key(&(vertex as u32), |touch| touch.vertex);
        match found {
            Ok(index) => self.touch_points[index].neighbours.map(|neighbour| neighbour as usize),
            Err(_) => [vertex - 1; 2],
        }
    }

    /// The area, and the centroid if `CENTROID` is true.
    pub(crate) fn moments<const CENTROID: bool>(&self) -> Moments {
        vectorized!(|simd| {
            let (path, rings) = (self.path(), self.rings());
            moments::<_, CENTROID>(simd, path, rings, &self.bounds, self.in_safe_range)
        })
    }
}

/// The consecutive ranges that start from 0 and end at each of `ends`.
pub(crate) fn ranges(ends: &[u32]) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
    (0..ends.len()).map(|index| range(ends, index))
}

#[inline(always)]
fn range(ends: &[u32], index: usize) -> Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[index] as usize
}

/// The range of edge indices of each ring, which leaves out the copied points.
fn rings(ends: &[u32]) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
    ranges(ends).map(|stored| stored.start + 1..stored.end - 1)
}
