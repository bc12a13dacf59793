//! Rounds the point where a ray hits a shape, so that it does not end up inside the shape.
//!
//! Users can then start the next ray from the hit point, with no offset of their own.

use super::{Core, any_edge_near, locate};
use crate::bounds::Bounds;
use crate::convex::Impact;
use crate::predicate::{
    Extended, interpolate, is_clearly_on_line, segment_gap_sign, segments_cross,
};
use crate::scalar::{Point, Precision, ROUNDOFF, add_scaled, is_finite, max_of};

/// The number of steps along the normal to try before stepping back along the ray. Each is twice as
/// long as the last.
const STEPS_ALONG_NORMAL: usize = 3;

/// A ray and its impact on the shape that has this `core` and `radius`.
pub(crate) struct RayHit<'a> {
    pub(crate) origin: Point,
    pub(crate) direction: Point,
    pub(crate) impact: &'a Impact,
    pub(crate) core: Core<'a>,
    pub(crate) radius: f64,
}

impl RayHit<'_> {
    /// A point of the caller's float type that is within rounding of the impact, and that is on the
    /// boundary or on the ray's side of it.
    #[inline(always)]
    pub(crate) fn rounded_point(&self, precision: &Precision) -> Point {
        let Impact { time, point, edge, .. } = *self.impact;
        let (rounded, is_on_an_edge) = ((precision.round)(point), edge[0] != edge[1]);
        if time == 0.0
            || !is_finite(rounded)
            || (is_on_an_edge && is_clearly_on_line(edge, rounded))
        {
            return rounded;
        }
        if is_on_an_edge {
            let is_polygon = matches!(self.core, Core::Convex(_)) && self.core.has_inside();
            let outside = self.step_off_edge(is_polygon, precision);
            // A point that is outside one edge of a convex polygon is outside the whole polygon.
            if is_finite(outside) && (is_polygon || !self.is_past_boundary(outside)) {
                return outside;
            }
        }
        self.search_for_point(precision)
    }

    /// The impact point, moved along the normal just far enough to be outside the edge it hit.
    #[inline(always)]
    fn step_off_edge(&self, is_polygon: bool, precision: &Precision) -> Point {
        let Impact { point, edge: [start, end], .. } = *self.impact;
        let normal = self.impact.normal(self.direction);
        // Along each axis, the point's error is its own rounding plus less than u times the edge's
        // extent. Shapes other than convex polygons get a longer step, so that checking the result
        // seldom needs exact arithmetic.
        let error = |axis: usize| {
            let weight = if is_polygon { normal[axis].abs() } else { 2.0 };
            (ROUNDOFF * end[axis] - ROUNDOFF * start[axis]).abs() * weight
        };
        let step = 1.5 * ulp_at(point, precision) + 1.01 * (error(0) + error(1));
        (precision.round)(add_scaled(point, normal, step))
    }

    /// Tries points at increasing distances from the impact, until one is not past the boundary.
    ///
    /// A step along the normal moves the point least, so it is tried first. It can fail in a tight
    /// corner, where only the ray itself is sure to be clear of the shape.
    fn search_for_point(&self, precision: &Precision) -> Point {
        let (target, normal) = (self.impact.point, self.impact.normal(self.direction));
        let shape_size = max_of(self.core.bounds().max_coordinate(), self.radius);
        let mut step = max_of(0.75 * ulp_at(target, precision), 0.5 * f64::EPSILON * shape_size);
        let mut fraction_back = precision.epsilon;
        let mut point = (precision.round)(target);
        for attempt in 0.. {
            if (is_finite(point) && !self.is_past_boundary(point)) || fraction_back > 1.0 {
                break;
            } else if attempt < STEPS_ALONG_NORMAL {
                point = (precision.round)(add_scaled(target, normal, step));
                step *= 2.0;
            } else {
                let on_ray = interpolate([target, self.origin], Extended::from(fraction_back));
                point = (precision.round)(on_ray);
                fraction_back *= 2.0;
            }
        }
        point
    }

    /// Whether a finite point near the impact is strictly inside the shape or, if the shape is a
    /// line, on the far side of it. Exact.
    fn is_past_boundary(&self, point: Point) -> bool {
        let (core, bounds) = (&self.core, self.core.bounds());
        if self.radius > 0.0 {
            return segment_gap_sign(core.segment_ends(), point, [self.radius, 0.0, 0.0]).is_lt();
        }
        if core.has_inside() {
            return bounds.contains(point) && locate(core, point[0], point[1]).is_gt();
        }
        let nearby = Bounds::between(point, self.impact.point)
            .padded(bounds.max_coordinate() * f64::EPSILON);
        any_edge_near(core, &nearby, &mut |_, edge| segments_cross([self.origin, point], edge))
    }
}

/// One ulp of the point's larger coordinate.
#[inline(always)]
fn ulp_at([x, y]: Point, precision: &Precision) -> f64 {
    precision.ulp(max_of(x.abs(), y.abs()))
}
