//! The shape that slides.

use smallvec::SmallVec;

use super::contact::compute_length;
use super::rounding::{ARITHMETIC_ERROR, AxisErrors};
use crate::bounds::Bounds;
use crate::convex::Convex;
use crate::predicate::{LANES, dot, is_in_safe_range, offset, right_normal, with_real};
use crate::rings::hull;
use crate::scalar::{ORIGIN, Point, Precision, add_scaled, is_finite, max_of, min_of};
use crate::shapes::Resolved;

/// A convex shape in local coordinates. A *position* is a translation of it.
pub(super) struct Mover {
    /// The vertices of the core, counter-clockwise.
    pub(super) vertices: SmallVec<[Vertex; LANES]>,
    pub(super) radius: f64,
    /// The bounding box of the core.
    bounds: Bounds<f64>,
    /// The mean of the vertices.
    pub(super) centre: Point,
    /// The diameter of the largest circle about the centre that fits inside the mover.
    pub(super) thickness: f64,
    /// The caller's float type, to which positions are rounded.
    pub(super) precision: Precision,
    /// The point of the mover, in local coordinates, that decides which side of an edge it is on.
    pub(super) viewpoint: Point,
    /// Whether the mover has no room to be lifted over a step, and so must pass through higher ones.
    pub(super) is_confined: bool,
}

/// A vertex of the mover's core, with the normal of the side that starts there.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) point: Point,
    /// The side's unit normal, which points into the mover. Zero if the core is a single point.
    pub(super) inward: Point,
}

/// The unit normal on the right of a segment, or zero if it has no length.
#[inline(always)]
pub(super) fn unit_normal([start, end]: [Point; 2]) -> Point {
    if start == end {
        return ORIGIN;
    }
    with_real!(is_in_safe_range(start) & is_in_safe_range(end), R => right_normal::<R>([start, end]).0)
}

impl Mover {
    pub(super) fn new(shape: Resolved<'_>, precision: Precision) -> Self {
        let (path, count) = (shape.core.path(), shape.core.chains().map_or(0, |core| core.len()));
        // A core that is a single point has no sides, and is stored as one side of zero length.
        let mut vertices: SmallVec<[Vertex; LANES]> = SmallVec::new();
        for side in 0..count.max(1) {
            let (point, next) = (path.point(side), path.point(count.min(side + 1)));
            vertices.push(Vertex { point, inward: unit_normal([next, point]) });
        }
        let weight = 1.0 / vertices.len() as f64;
        let centre =
            vertices.iter().fold(ORIGIN, |sum, vertex| add_scaled(sum, vertex.point, weight));
        let depths = vertices.iter().map(|vertex| dot(vertex.inward, offset(vertex.point, centre)));
        let centre_depth = max_of(depths.fold(f64::MAX, min_of), 0.0);
        let thickness = 2.0 * (centre_depth + shape.radius);
        let Resolved { radius, bounds, .. } = shape;
        let (viewpoint, is_confined) = (centre, false);
        Self { vertices, radius, bounds, centre, thickness, precision, viewpoint, is_confined }
    }

    /// The mover's size: the diameter of the smallest circle about the centre that contains it.
    pub(super) fn compute_diameter(&self) -> f64 {
        let distances = self.vertices.iter().map(|v| compute_length(offset(self.centre, v.point)));
        2.0 * (distances.fold(0.0, max_of) + self.radius)
    }

    /// An upper bound on the magnitudes of the x and y values involved in posing the mover.
    pub(super) fn magnitudes(&self, position: Point) -> Point {
        let own = self.bounds.magnitudes();
        [0, 1].map(|k| position[k].abs() + own[k] + self.radius)
    }

    /// The smallest distances along x and y that can be told from rounding error, between the mover
    /// and an obstacle whose coordinates have the given magnitudes.
    ///
    /// The result covers the rounding of the position and of the posed vertices to the caller's
    /// float type, and the error of the arithmetic in `f64`.
    #[inline(always)]
    pub(super) fn resolution(&self, position: Point, obstacle_magnitudes: Point) -> AxisErrors {
        let (own, precision) = (self.magnitudes(position), &self.precision);
        AxisErrors([0, 1].map(|k| {
            let arithmetic = ARITHMETIC_ERROR * max_of(own[k], obstacle_magnitudes[k]);
            precision.epsilon * own[k] + precision.smallest + arithmetic
        }))
    }

    /// The bounding box at a position, grown by `margin`.
    pub(super) fn bounds_at(&self, position: Point, margin: f64) -> Bounds<f64> {
        let Bounds { min, max } = self.bounds;
        Bounds { min: add_scaled(min, position, 1.0), max: add_scaled(max, position, 1.0) }
            .grown(self.radius + margin)
    }

    /// A box whose sides the mover cannot reach from `start`, even after it leaves an overlap.
    pub(super) fn compute_reachable_bounds(&self, start: Point, [x, y]: Point) -> Bounds<f64> {
        let size = self.bounds.half_perimeter() + 2.0 * self.radius;
        self.bounds_at(start, 4.0 * (size + x.abs() + y.abs())).clamped()
    }

    /// Translates a point of the mover to a position, rounding exactly as `posed` does.
    fn pose_point(&self, point: Point, position: Point) -> Point {
        (self.precision.round)(add_scaled(point, position, 1.0))
    }

    /// The exact bounding box of the posed core.
    pub(super) fn posed_core_bounds(&self, position: Point) -> Bounds<f64> {
        let Bounds { min, max } = self.bounds;
        Bounds { min: self.pose_point(min, position), max: self.pose_point(max, position) }
    }

    /// The posed core, which rounding may have flattened to a segment or a point.
    pub(super) fn posed_core(&self, position: Point) -> Convex {
        let mut points: SmallVec<[Point; LANES]> =
            self.vertices.iter().map(|vertex| self.pose_point(vertex.point, position)).collect();
        let count = hull(&mut points);
        Convex::from_hull(&points[..count])
    }

    /// Whether all the mover's vertices are finite at this position.
    pub(super) fn is_finite_at(&self, position: Point) -> bool {
        let Bounds { min, max } = self.posed_core_bounds(position);
        is_finite(min) & is_finite(max)
    }

    /// The point that lies `fraction` of the way from the centre to the mover's support point in
    /// the unit `direction`.
    pub(super) fn inner_point(&self, direction: Point, fraction: f64) -> Point {
        let core_support = self.vertices.iter().fold(self.centre, |best, vertex| {
            if dot(direction, offset(best, vertex.point)) > 0.0 { vertex.point } else { best }
        });
        let support = add_scaled(core_support, direction, self.radius);
        add_scaled(self.centre, offset(self.centre, support), fraction)
    }
}
