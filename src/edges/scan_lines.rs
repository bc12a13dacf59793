//! Candidates for a point well inside a region: the midpoints of spans along a few scan lines.

use alloc::vec::Vec;
use core::iter::once;

use super::Edges;
use super::runs::run_bounds;
use crate::convex::exact_area;
use crate::scalar::{Point, max_of, min_of};
use crate::sort::sort_by;

/// The number of horizontal scan lines, and of vertical ones.
const LINES_PER_AXIS: u8 = 5;

impl Edges {
    /// The midpoint of the widest span of the region on each scan line. The points are rounded, so
    /// the caller must check that they are inside. O(n log n).
    ///
    /// The scan lines cross the ring with the largest area, so they cannot all pass between
    /// scattered islands.
    pub(crate) fn span_midpoints(&self) -> Vec<Point> {
        let areas = self.rings().map(|ring| (exact_area(self.path(), once(ring.clone())), ring));
        let largest = areas.reduce(|best, next| if next.0 >= best.0 { next } else { best });
        let bounds = largest.map_or(self.bounds, |(_, ring)| run_bounds(self.path(), ring));
        let mut midpoints: Vec<Point> = Vec::new();
        for axis in [0, 1] {
            for line in 0..LINES_PER_AXIS {
                let fraction = (f64::from(line) + 0.5) / f64::from(LINES_PER_AXIS);
                let offset = lerp(bounds.min[axis], bounds.max[axis], fraction);
                let offset = self.between_vertices(axis, offset);
                midpoints.extend(self.midpoint_of_widest_span(axis, offset));
            }
        }
        midpoints
    }

    /// Moves a scan line's `offset` to halfway between the nearest vertices on its two sides, so
    /// that no edge lies along the line.
    fn between_vertices(&self, axis: usize, offset: f64) -> f64 {
        let (mut below, mut above) = (self.bounds.min[axis], self.bounds.max[axis]);
        for &value in [self.path().xs, self.path().ys][axis] {
            if value <= offset {
                below = max_of(below, value);
            } else {
                above = min_of(above, value);
            }
        }
        lerp(below, above, 0.5)
    }

    /// The midpoint of the region's widest span on the scan line whose coordinate on `axis` is
    /// `offset`.
    fn midpoint_of_widest_span(&self, axis: usize, offset: f64) -> Option<Point> {
        let along = 1 - axis;
        let crossing = |[start, end]: [Point; 2]| {
            let fraction =
                (0.5 * offset - 0.5 * start[axis]) / (0.5 * end[axis] - 0.5 * start[axis]);
            lerp(start[along], end[along], fraction)
        };
        let edges = self.rings().flatten().map(|edge| self.path().edge(edge));
        let crossed = edges.filter(|[start, end]| (start[axis] > offset) != (end[axis] > offset));
        let mut crossings: Vec<f64> = crossed.map(crossing).collect();
        sort_by(&mut crossings, f64::total_cmp);
        let half_width = |span: &[f64]| 0.5 * span[1] - 0.5 * span[0];
        let widest =
            crossings.chunks_exact(2).max_by(|a, b| half_width(a).total_cmp(&half_width(b)))?;
        let mut midpoint = [offset; 2];
        midpoint[along] = lerp(widest[0], widest[1], 0.5);
        Some(midpoint)
    }
}

/// Linear interpolation, in a form that does not overflow.
fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from * (1.0 - fraction) + to * fraction
}
