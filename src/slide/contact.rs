//! Tests the mover against one edge by separating axes, with a tolerance for rounding.
//!
//! The positions at which the mover overlaps the edge form a convex set, their Minkowski
//! difference. Its flat *faces* are parallel to the edge or to a side of the mover. If either shape
//! has a radius, the faces are joined by arcs. A moving position enters the set when it crosses the
//! last of the faces that it approaches.

use super::mover::Mover;
use super::rounding::{AxisErrors, MAX_STEP_FRACTION, MAX_TILT, MIN_THICKNESS, STEP_EPSILONS};
use crate::predicate::{Real, cross, dot, offset, orientation};
use crate::scalar::{ORIGIN, Point, add_scaled, max_of, min_of, negate, scaled_direction};

/// An edge of an obstacle. A point or a circle is one edge of zero length.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [Point; 2],
    /// The unit normal on the edge's right, which points outwards if the edge bounds an area.
    pub(super) normal: Point,
    pub(super) radius: f64,
    /// The magnitudes of x and y that determine the rounding error of the edge's coordinates.
    pub(super) magnitudes: Point,
    /// Whether the edge belongs to a core with an interior, and so can only be hit from outside.
    pub(super) bounds_area: bool,
    /// The index of the shape that the edge belongs to.
    pub(super) shape: usize,
}

/// A candidate separating axis. The normal is a unit vector from the edge towards the mover. The
/// separation is the gap between their projections onto it, and is negative if those overlap.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) normal: Point,
    pub(super) separation: f64,
}

/// The point in a straight motion at which the mover hits an edge.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub(super) edge: Edge,
    /// How far the mover travels before the impact.
    pub(super) distance: f64,
    pub(super) normal: Point,
    /// The edge's own normal, if it differs from `normal` and the mover touches that face as well.
    /// Where a vertex of the mover hits an end of the edge, only the neighbouring edges can show
    /// which of the two is the true surface.
    pub(super) alternative: Option<Point>,
    /// The key by which impacts are ordered. It is the distance, plus a step height if the impact
    /// is on an arc, so that at a seam the flat surface comes first.
    pub(super) sort_key: f64,
    /// The height of the largest step that may be only a rounding error.
    pub(super) step_height: AxisErrors,
}

/// The mover at one position and one edge, with the tolerances that apply between them.
pub(super) struct EdgePair<'a> {
    pub(super) mover: &'a Mover,
    position: Point,
    pub(super) edge: &'a Edge,
    /// The normal of the edge on the mover's side.
    pub(super) front: Point,
    /// The sum of the mover's radius, the edge's radius and the padding.
    radius: f64,
    /// The extra radius given to a very thin mover. See [`MIN_THICKNESS`].
    pub(super) padding: f64,
    pub(super) resolution: AxisErrors,
    pub(super) step_height: AxisErrors,
}

/// Splits a vector into a unit vector and a length. Scaling first keeps the squares from
/// overflowing or underflowing.
#[inline(always)]
pub(super) fn direction_and_length(vector: Point) -> (Point, f64) {
    let [x, y] = scaled_direction(vector);
    let scale = (x * x + y * y).square_root();
    ([x / scale, y / scale], scale * max_of(vector[0].abs(), vector[1].abs()))
}

/// The length of a vector, which may be zero.
pub(super) fn compute_length(vector: Point) -> f64 {
    if vector == ORIGIN { 0.0 } else { direction_and_length(vector).1 }
}

/// The vector rotated counter-clockwise by 90°.
pub(super) fn left_perpendicular([x, y]: Point) -> Point {
    [0.0 - y, x]
}

impl Edge {
    /// The end that is furthest along `direction`.
    pub(super) fn find_support(&self, direction: Point) -> Point {
        let [start, end] = self.ends;
        if dot(direction, offset(start, end)) > 0.0 { end } else { start }
    }
}

impl<'a> EdgePair<'a> {
    /// Returns `None` if the edge bounds an area and faces away from the mover, because the mover
    /// would have to hit another edge first.
    #[inline(always)]
    pub(super) fn new(mover: &'a Mover, position: Point, edge: &'a Edge) -> Option<Self> {
        let [start, end] = edge.ends;
        let viewpoint = add_scaled(position, mover.viewpoint, 1.0);
        let is_behind = start != end && orientation(start, end, viewpoint).is_gt();
        if is_behind && edge.bounds_area {
            return None;
        }
        let front = if is_behind { negate(edge.normal) } else { edge.normal };
        let resolution = mover.resolution(position, edge.magnitudes);
        let normal_resolution =
            if start == end { resolution.largest() } else { resolution.along(front) };
        let thickness = max_of(mover.thickness, MIN_THICKNESS * normal_resolution);
        let padding = 0.5 * (thickness - mover.thickness);
        let step_factor = if mover.is_confined { 2.0 } else { 1.0 };
        let mover_magnitudes = mover.magnitudes(position);
        let step_height = AxisErrors([0, 1].map(|k| {
            let magnitude = max_of(mover_magnitudes[k], edge.magnitudes[k]);
            let misalignment = STEP_EPSILONS * mover.precision.epsilon * magnitude;
            let capped = min_of(misalignment, MAX_STEP_FRACTION * thickness);
            let resolvable = step_factor * max_of(capped, 2.0 * resolution.0[k]);
            // The mover can sink in by two step heights, which must leave its centre well outside.
            min_of(resolvable, 2.0 * thickness / MIN_THICKNESS)
        }));
        let radius = mover.radius + edge.radius + padding;
        Some(Self { mover, position, edge, front, radius, padding, resolution, step_height })
    }

    /// The unit vector and the distance from the nearest point of the edge to the mover's viewpoint.
    pub(super) fn measure_viewpoint(&self) -> (Point, f64) {
        let viewpoint = add_scaled(self.position, self.mover.viewpoint, 1.0);
        let [from_start, from_end] = self.edge.ends.map(|end| offset(end, viewpoint));
        let tangent = left_perpendicular(self.edge.normal);
        if dot(tangent, from_end) > 0.0 {
            direction_and_length(from_end)
        } else if dot(tangent, from_start) < 0.0 || (tangent == ORIGIN && from_start != ORIGIN) {
            direction_and_length(from_start)
        } else {
            let normal = if self.front == ORIGIN { [0.0, 1.0] } else { self.front };
            (normal, dot(normal, from_start).abs())
        }
    }

    /// Whether the viewpoint is beyond the whole edge along `normal`, by more than rounding error.
    pub(super) fn separates_viewpoint(&self, normal: Point) -> bool {
        let min_gap = self.edge.radius + self.step_height.along(normal);
        let viewpoint = add_scaled(self.position, self.mover.viewpoint, 1.0);
        dot(normal, offset(self.edge.find_support(normal), viewpoint)) > min_gap
    }

    /// Whether the penetration along `axis` exceeds the padding plus `step_count` step heights.
    pub(super) fn is_penetrating(&self, axis: Axis, step_count: f64) -> bool {
        -axis.separation > self.padding + step_count * self.step_height.along(axis.normal)
    }

    /// Whether the mover passes the edge without a contact, given an axis along which it is not
    /// approaching the edge. A penetration of one step height is allowed, and is removed when the
    /// final position is rounded.
    fn can_pass(&self, axis: Axis) -> bool {
        axis.separation >= -self.step_height.along(axis.normal)
    }

    /// The axis along a normal, given the minimum projection of the mover's core onto that normal.
    #[inline(always)]
    fn axis_from(&self, normal: Point, mover_min: f64) -> Axis {
        let edge_max = max_of(dot(normal, self.edge.ends[0]), dot(normal, self.edge.ends[1]));
        // With the operations in this order, a surface parallel to x or y gives the same flush
        // position wherever the mover starts.
        let flush = (edge_max - mover_min) + self.radius;
        Axis { normal, separation: dot(normal, self.position) - flush }
    }

    /// The axis along a unit normal.
    #[inline(always)]
    pub(super) fn axis(&self, normal: Point) -> Axis {
        let projections = self.mover.vertices.iter().map(|vertex| dot(normal, vertex.point));
        self.axis_from(normal, projections.fold(f64::INFINITY, min_of))
    }

    /// Visits the axis of each flat face of the Minkowski difference.
    #[inline(always)]
    fn for_each_face(&self, mut visit: impl FnMut(Axis)) {
        if self.front != ORIGIN {
            visit(self.axis(self.front));
        }
        for vertex in self.mover.vertices.iter().filter(|vertex| vertex.inward != ORIGIN) {
            visit(self.axis_from(vertex.inward, dot(vertex.inward, vertex.point)));
        }
    }

    /// The vector from the displaced position to the centre of the nearest arc, in units of the
    /// radius. Each arc pairs a vertex of the mover with an end of the edge.
    #[inline(always)]
    fn to_nearest_arc(&self, displacement: Point) -> Point {
        let mut nearest: Point = [f64::INFINITY; 2];
        for vertex in &self.mover.vertices {
            for end in self.edge.ends.map(|end| offset(self.position, end)) {
                let gap: Point = offset(add_scaled(vertex.point, displacement, 1.0), end);
                let gap = gap.map(|part| part / self.radius);
                if dot(gap, gap) <= dot(nearest, nearest) {
                    nearest = gap;
                }
            }
        }
        nearest
    }

    /// Visits the axes of the faces, and that of the arc which is nearest once the mover has moved
    /// by `displacement`.
    #[inline(always)]
    pub(super) fn for_each_axis(&self, displacement: Point, mut visit: impl FnMut(Axis)) {
        self.for_each_face(&mut visit);
        if self.radius > 0.0 {
            let (towards_arc, _) = direction_and_length(self.to_nearest_arc(displacement));
            visit(self.axis(negate(towards_arc)));
        }
    }

    /// The axis of greatest separation after the mover has moved by `displacement`.
    #[inline(always)]
    pub(super) fn max_separation_axis(&self, displacement: Point) -> Axis {
        let (mut best, mut best_score) =
            (Axis { normal: [0.0, 1.0], separation: -self.radius }, f64::NEG_INFINITY);
        self.for_each_axis(displacement, |Axis { normal, separation }| {
            let separation = separation + dot(normal, displacement);
            // If axes tie to within rounding, prefer the one that keeps the mover on its current
            // side of the edge.
            let score = separation + self.resolution.along(normal) * dot(normal, self.front);
            if score > best_score {
                (best, best_score) = (Axis { normal, separation }, score);
            }
        });
        best
    }

    /// The mover's impact on the edge, if there is one within the distance `limit` along the unit
    /// vector `direction`.
    #[inline(always)]
    pub(super) fn impact(&self, direction: Point, limit: f64) -> Option<Impact> {
        let left = left_perpendicular(direction);
        // There is no impact if the edge lies to one side of the mover's path, or behind the mover.
        let normals = [left, negate(left), direction];
        if normals.into_iter().any(|normal| self.can_pass(self.axis(normal))) {
            return None;
        }
        let distance = max_of(self.entry_distance(direction, limit)?, 0.0);
        // Of the faces that the mover touches at the impact, take as the surface the one that it
        // approaches most slowly. If it touches no face, the impact is on an arc.
        let (mut surface, mut min_rate): (Option<Axis>, f64) = (None, f64::INFINITY);
        let mut touches_front = false;
        self.for_each_face(|Axis { normal, separation }| {
            let rate = -dot(normal, direction);
            let axis = Axis { normal, separation: separation - rate * distance };
            if axis.separation >= -2.0 * self.step_height.along(normal) {
                touches_front |= normal == self.front;
                if rate < min_rate {
                    (surface, min_rate) = (Some(axis), rate);
                }
            }
        });
        let find_nearest_axis =
            || self.max_separation_axis(add_scaled(ORIGIN, direction, distance));
        let axis = surface.unwrap_or_else(find_nearest_axis);
        // A face that is not approached is still an impact if the mover must be lifted onto it. But a
        // round mover can be level with a face while it is well clear of the nearest arc.
        let is_leaving = dot(axis.normal, direction) >= 0.0;
        let is_clear_of_arc = || find_nearest_axis().separation > self.step_height.largest();
        let is_free = is_leaving && (surface.is_none() || self.can_pass(axis) || is_clear_of_arc());
        (!is_free).then(|| Impact {
            alternative: (touches_front && axis.normal != self.front).then_some(self.front),
            sort_key: distance
                + if surface.is_none() { self.step_height.along(direction) } else { 0.0 },
            ..self.to_impact(distance, axis.normal)
        })
    }

    /// An impact on the edge after `distance`, on a surface with the given normal.
    pub(super) fn to_impact(&self, distance: f64, normal: Point) -> Impact {
        let (edge, step_height) = (*self.edge, self.step_height);
        Impact { edge, distance, normal, alternative: None, sort_key: distance, step_height }
    }

    /// How far the mover travels before it touches the edge, which is negative if that point is
    /// behind it. Returns `None` if the mover misses the edge or the distance exceeds `limit`.
    ///
    /// The caller must have checked that the edge does not lie to one side of the mover's path.
    #[inline(always)]
    fn entry_distance(&self, direction: Point, limit: f64) -> Option<f64> {
        let (mut entry, mut is_missed) = (self.axis(negate(direction)).separation, false);
        self.for_each_face(|axis| {
            let rate = -dot(axis.normal, direction);
            if rate > 0.0 {
                entry = max_of(axis.separation / rate, entry);
                // A confined mover cannot follow both sides of its gap, if rounding has tilted them.
                let at_limit = Axis { separation: axis.separation - rate * limit, ..axis };
                is_missed |= self.mover.is_confined && rate < MAX_TILT && self.can_pass(at_limit);
            } else {
                is_missed |= self.can_pass(axis);
            }
        });
        if is_missed || entry > limit {
            return None;
        }
        if self.radius > 0.0 {
            // The faces alone form sharp corners, which the arcs round off. So the mover may have
            // further to go before it reaches an arc.
            let to_arc = self.to_nearest_arc(add_scaled(ORIGIN, direction, entry));
            let lateral = cross(direction, to_arc);
            if lateral.abs() < 1.0 {
                let rate = ((1.0 - lateral) * (1.0 + lateral)).square_root();
                let backwards = add_scaled(ORIGIN, direction, -rate);
                let normal = add_scaled(backwards, left_perpendicular(direction), -lateral);
                entry = max_of(self.axis(normal).separation / rate, entry);
            }
        }
        if entry > limit { None } else { Some(entry) }
    }
}
