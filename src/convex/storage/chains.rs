//! The kernels' view of a convex core: a closed path, divided into four monotone chains.
//!
//! The edges run counter-clockwise from the lowest of the leftmost vertices, so their directions
//! increase from just above -90° to 270°. Chain `q` consists of the edges whose directions lie in
//! the quadrant (90°(q-1), 90°q].

use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::Range;

use crate::bounds::Bounds;
use crate::convex::Extremes;
use crate::predicate::{Path, cross_sign, is_in_safe_range};
use crate::scalar::{Point, precedes};

/// A borrowed [`Convex`](crate::convex::Convex), unpacked.
#[derive(Clone, Copy)]
pub(crate) struct Chains<'a> {
    pub(crate) path: Path<'a>,
    /// Chain `q` runs from vertex `chain_starts[q]` to vertex `chain_starts[q + 1]`.
    pub(crate) chain_starts: [usize; 5],
    /// An upper bound on the magnitude of every coordinate.
    pub(crate) max_coordinate: f64,
    /// Whether every coordinate is in the safe range.
    pub(crate) in_safe_range: bool,
}

impl<'a> Chains<'a> {
    /// A single point, as a polygon with no edges. Its path is not padded, so no window can be
    /// taken from it.
    #[inline(always)]
    pub(crate) fn point(point: &'a Point) -> Self {
        Self {
            path: Path::new(point),
            chain_starts: [0; 5],
            max_coordinate: f64::INFINITY,
            in_safe_range: is_in_safe_range(*point),
        }
    }

    /// The number of edges.
    pub(crate) fn len(&self) -> usize {
        self.chain_starts[4]
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds<f64> {
        let [xs, ys] = self.extremes();
        Bounds { min: [xs[0], ys[1]], max: [xs[2], ys[3]] }
    }

    #[inline(always)]
    pub(crate) fn extremes(&self) -> Extremes {
        let (Path { xs, ys }, [_, south, east, north, _]) = (self.path, self.chain_starts);
        [[xs[0], xs[south], xs[east], xs[north]], [ys[0], ys[south], ys[east], ys[north]]]
    }

    /// The edge indices of a chain. `quadrant` is taken modulo 4.
    pub(crate) fn chain(&self, quadrant: usize) -> Range<usize> {
        self.chain_starts[quadrant % 4]..self.chain_starts[quadrant % 4 + 1]
    }

    /// The chain that an edge from `from` to `to` would belong to.
    #[inline(always)]
    pub(crate) fn quadrant([from, to]: [Point; 2]) -> usize {
        let backwards = precedes(to, from);
        let second = select_unpredictable(backwards, to[1] < from[1], to[1] > from[1]);
        2 * usize::from(backwards) + usize::from(second)
    }

    /// The index of the vertex furthest to the right of a directed line. O(log n).
    ///
    /// If a whole edge is furthest, this is its start when `tie` is `Less`, and its end when `tie`
    /// is `Greater`.
    #[inline(always)]
    pub(crate) fn support_vertex(&self, line: [Point; 2], tie: Ordering) -> usize {
        partition_point(
            self.chain(Self::quadrant(line)),
            #[inline(always)]
            |edge| {
                let [start, end] = self.path.edge(edge);
                cross_sign(start, end, line[0], line[1]).then(tie).is_gt()
            },
        )
    }
}

/// The first index in `range` for which `before` is false, or the end of the range if there is
/// none. The binary search has no unpredictable branches.
#[inline(always)]
pub(crate) fn partition_point(range: Range<usize>, before: impl Fn(usize) -> bool) -> usize {
    let (mut first, mut count) = (range.start, range.len());
    while count > 0 {
        let half = count / 2;
        first = select_unpredictable(before(first + half), first + count - half, first);
        count = half;
    }
    first
}
