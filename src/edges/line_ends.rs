//! The boundary of one or more lines, which is the set of points where an odd number of lines end.
//!
//! This is the OGC's mod-2 rule. A closed line or a single point has both of its ends in one
//! place, so it adds nothing to the boundary.

use super::{Core, Edges, rings};
use crate::predicate::{Crossing, Path, is_on_segment};
use crate::scalar::{Point, point_order};

impl Edges {
    /// Rebuilds `line_ends` from the coordinates, reusing its storage.
    pub(super) fn sort_line_ends(&mut self) {
        self.line_ends.clear();
        if self.has_inside {
            return;
        }
        let path: Path<'_> = Path::new(&self.coordinates);
        self.line_ends.reserve_exact(2 * self.ring_ends.len());
        for line in rings(&self.ring_ends) {
            self.line_ends.extend([path.point(line.start), path.point(line.end)]);
        }
        self.line_ends.sort_unstable_by(point_order);
    }
}

impl Core<'_> {
    /// Whether the point is on the boundary of a core that is made of lines. O(log n).
    pub(super) fn is_line_boundary(&self, point: Point) -> bool {
        self.with_line_ends(|ends| {
            let before: usize = ends.partition_point(|end| point_order(end, &point).is_lt());
            ends[before..].partition_point(|&end| end == point) % 2 == 1
        })
    }

    /// Whether the crossing of two segments is on the boundary of a core that is made of lines.
    /// The segments must cross at a point that is an endpoint of neither. Exact, O(log n).
    pub(super) fn is_line_boundary_at_crossing(&self, p: [Point; 2], q: [Point; 2]) -> bool {
        // The endpoints are sorted, so only the last one that does not come after the crossing can
        // equal it.
        let crossing: Crossing = Crossing::new(p, q);
        self.with_line_ends(|ends| {
            let last = ends[..ends.partition_point(|&end| !crossing.precedes(end))].last();
            last.is_some_and(|&end| {
                is_on_segment(p, end) && is_on_segment(q, end) && self.is_line_boundary(end)
            })
        })
    }

    /// Calls `test` with the ends of all the lines, in lexicographic order.
    fn with_line_ends(&self, test: impl FnOnce(&[Point]) -> bool) -> bool {
        match self {
            Self::Edges(edges) => test(&edges.line_ends),
            _ => test(&self.segment_ends()),
        }
    }
}
