//! The first contact of a moving convex shape with a region or a line.
//!
//! An overlap can only begin with some edge entering the moving shape, so the edges are tested one
//! by one, as segments.

use super::{Core, PenetratedEdge, for_each_edge_in_sweep};
use crate::bounds::Bounds;
use crate::convex::Impact;
use crate::predicate::{dot, offset};
use crate::scalar::Point;

/// The surface that a moving shape penetrates at the start of a sweep. Edges that continue this
/// surface or lie under it do not block the shape, so the shape can slide along a floor that it
/// overlaps slightly.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(crate) penetrated: PenetratedEdge,
    /// How far above the surface a point may be, because of rounding, and still count as on it.
    pub(crate) tolerance: f64,
}

impl Surface {
    /// Whether the point is on or under the surface, within the tolerance.
    fn covers(&self, point: Point) -> bool {
        let PenetratedEdge { edge, translation } = self.penetrated;
        let depth_below = |end: Point| dot::<f64>(offset(end, point), translation.normal);
        edge.into_iter().any(|end| depth_below(end) >= -self.tolerance)
    }
}

/// The earliest impact on any edge of `obstacle` that is not under `surface`.
///
/// `mover` is the padded bounding box of the moving shape, and `impact_on` sweeps that shape
/// against one edge.
pub(crate) fn sweep(
    mover: &Bounds<f64>,
    motion: Point,
    obstacle: &Core<'_>,
    surface: Option<Surface>,
    impact_on: &dyn Fn([Point; 2]) -> Option<Impact>,
) -> Option<Impact> {
    let mut first: Option<Impact> = None;
    for_each_edge_in_sweep(obstacle, mover, motion, &mut |edge| {
        let is_under_surface =
            surface.is_some_and(|surface| edge.into_iter().all(|end| surface.covers(end)));
        if !is_under_surface && let Some(impact) = impact_on(edge) {
            first = Some(first.map_or(impact, |first| first.join(impact, motion)));
        }
        first.map_or(f64::INFINITY, |first| first.time * Impact::TIE)
    });
    first
}
