//! The shortest translation that satisfies a set of half-plane constraints.

use smallvec::SmallVec;

use super::contact::{Impact, compute_length, left_perpendicular};
use super::rounding::MAX_TILT;
use crate::predicate::{dot, offset};
use crate::scalar::{ORIGIN, Point, add_scaled, max_of, min_of, negate};

/// The maximum number of half-planes that are kept for one position.
pub(super) const MAX_HALF_PLANES: usize = 12;

/// The largest allowed ratio of a translation's length to the rounding error that it corrects.
/// Leaving a narrow wedge takes a translation much longer than the depth, and this ratio is enough
/// for a wedge of 2°.
pub(super) const MAX_WEDGE_RATIO: f64 = 64.0;

/// The constraint that a surface of the shape with index `shape` puts on the mover.
#[derive(Clone, Copy)]
pub(super) struct HalfPlane {
    pub(super) shape: usize,
    pub(super) normal: Point,
    /// The mover's penetration along `normal`, which is negative if there is a gap.
    pub(super) depth: f64,
    /// The unit in which the gap to leave at this surface is given.
    pub(super) gap_unit: f64,
    /// The angle by which rounding may have rotated the normal.
    pub(super) tilt: f64,
}

pub(super) type HalfPlanes = SmallVec<[HalfPlane; MAX_HALF_PLANES]>;

impl HalfPlane {
    /// The constraint of the surface of an impact, which the mover penetrates by `depth`. The gap
    /// unit is the step height. `baseline` is the distance between the points that define the
    /// normal, unless those are the ends of the edge.
    pub(super) fn of_impact(impact: &Impact, depth: f64, mut baseline: f64) -> Self {
        let Impact { edge, normal, step_height, .. } = *impact;
        if [normal, negate(normal)].contains(&edge.normal) {
            baseline = min_of(compute_length(offset(edge.ends[0], edge.ends[1])), baseline);
        }
        let tilt = min_of(step_height.largest() / baseline, MAX_TILT);
        Self { shape: edge.shape, normal, depth, gap_unit: step_height.along(normal), tilt }
    }

    /// How far the mover must move along the normal to leave `gap` units.
    pub(super) fn compute_deficit(&self, gap: f64) -> f64 {
        gap * self.gap_unit + self.depth
    }
}

/// The shortest translation that leaves `gap` units at each half-plane, or `None` if there is none.
/// A negative `gap` allows a penetration.
///
/// The half-planes are added one at a time. If the current translation violates the next one, the
/// new optimum lies on its boundary, as near to the foot of the perpendicular from the origin as
/// the earlier half-planes allow.
pub(super) fn find_shortest_shift(planes: &[HalfPlane], gap: f64) -> Option<Point> {
    let mut shift = ORIGIN;
    for (index, plane) in planes.iter().enumerate() {
        let (normal, deficit) = (plane.normal, plane.compute_deficit(gap));
        if dot(normal, shift) >= deficit {
            continue;
        }
        let (foot, tangent) = (add_scaled(ORIGIN, normal, deficit), left_perpendicular(normal));
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in &planes[..index] {
            let slope = dot(earlier.normal, tangent);
            let deficit = earlier.compute_deficit(gap) - dot(earlier.normal, foot);
            // Opposite surfaces that are parallel to within rounding do not form a wedge.
            let is_parallel =
                slope.abs() <= plane.tilt + earlier.tilt && dot(earlier.normal, normal) < 0.0;
            if slope > 0.0 && !is_parallel {
                low = max_of(deficit / slope, low);
            } else if slope < 0.0 && !is_parallel {
                high = min_of(deficit / slope, high);
            } else if deficit > 0.0 {
                return None;
            }
        }
        if low > high {
            return None;
        }
        shift = add_scaled(foot, tangent, min_of(max_of(low, 0.0), high));
    }
    Some(shift)
}
