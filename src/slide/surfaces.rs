//! Finds the surfaces that the mover penetrates, as opposed to the seams between tiles.
//!
//! Shrink the mover until it fits: the edge that it touches last is the one that it penetrates most
//! deeply, and no other obstacle hides that edge. So the deepest edge is a true surface. Every edge
//! behind its line is then ignored, seams included, and the deepest of the rest is the next surface.
//!
//! Depth is measured only along axes that have the mover's *viewpoint* on their outer side. That is
//! its centre or, if an obstacle covers the centre, an uncovered point near it.

use core::cell::Cell;
use core::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use super::contact::{Axis, EdgePair, Impact, compute_length, direction_and_length};
use super::half_planes::HalfPlane;
use super::rounding::{MAX_STEP_FRACTION, MAX_TILT};
use super::scene::Scene;
use crate::bounds::Bounds;
use crate::predicate::{Real, dot, offset};
use crate::scalar::{ORIGIN, Point, add_scaled, min_of, negate};
use crate::shapes::Resolved;

/// The maximum number of surfaces that are found at one position.
pub(super) const MAX_SURFACES: usize = 8;

/// A viewpoint is sought at these fractions of the way from the centre to the outline, along and
/// against each of these directions.
const VIEWPOINT_FRACTIONS: [f64; 4] = [0.25, 0.5, 0.75, 0.9375];
const VIEWPOINT_DIRECTIONS: [Point; 4] =
    [[0.0, -1.0], [1.0, 0.0], [DIAGONAL, -DIAGONAL], [DIAGONAL, DIAGONAL]];

/// A line that bounds the obstacles which the mover penetrates. The mover may pass through every
/// edge behind the line, but may not move towards the line.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// The contact with the edge that defines the line, as an impact at zero distance.
    pub(super) impact: Impact,
    pub(super) plane: HalfPlane,
    /// A point of the line, moved outwards by `tolerance`.
    point: Point,
    tolerance: f64,
}

impl Surface {
    fn new(pair: &EdgePair<'_>, Axis { normal, separation }: Axis) -> Self {
        let vertex = pair.edge.find_support(normal);
        let (impact, depth) = (pair.to_impact(0.0, normal), -separation);
        // A step that is negligible beside the depth is part of the same surface.
        let relative_error = pair.mover.precision.epsilon.square_root();
        let tolerance = 3.0 * pair.step_height.along(normal) + depth * relative_error;
        let point = add_scaled(vertex, normal, pair.edge.radius + tolerance);
        let plane = HalfPlane::of_impact(&impact, depth, pair.measure_viewpoint().1);
        Self { impact, plane, point, tolerance }
    }

    /// The signed distance of `point` in front of the line, less the rounding error of the line.
    pub(super) fn compute_height(&self, point: Point) -> f64 {
        let [x, y]: Point = offset(self.point, point);
        dot(self.impact.normal, [x, y]) - self.plane.tilt * (x.abs() + y.abs())
    }

    /// Whether a whole box is behind the line, by more than `margin`.
    pub(super) fn hides_box(&self, Bounds { min, max }: &Bounds<f64>, margin: f64) -> bool {
        let normal = self.impact.normal;
        let support = [0, 1].map(|k| if normal[k] > 0.0 { max[k] } else { min[k] });
        dot::<f64>(normal, offset(self.point, support)) < -margin
    }

    /// Whether `motion` would increase the penetration. A motion that `is_projected` onto another
    /// surface has that surface's tilt too, which is larger if its edges are shorter.
    pub(super) fn blocks(&self, motion: Point, is_projected: bool) -> bool {
        let tolerance = if is_projected { min_of(16.0 * self.plane.tilt, MAX_TILT) } else { 0.0 };
        dot(self.impact.normal, direction_and_length(motion).0) < -tolerance
    }
}

/// Whether an edge with these ends and this radius is behind one of the surfaces.
pub(super) fn is_hidden(surfaces: &[Surface], ends: [Point; 2], radius: f64) -> bool {
    surfaces.iter().any(|surface| ends.iter().all(|&end| surface.compute_height(end) <= -radius))
}

impl Scene<'_> {
    /// Sets the viewpoint and the surfaces for a position. Returns false if the mover is *buried*,
    /// which means that it has no viewpoint.
    pub(super) fn update_surfaces(&mut self, position: Point) -> bool {
        self.surfaces.clear();
        let Some(viewpoint) = self.find_viewpoint(position) else { return false };
        self.mover.viewpoint = viewpoint;
        // Once the centre is covered, a seam can be deeper than the surface above it. The normal of
        // the nearest edge then takes precedence.
        let is_covered = viewpoint != self.mover.centre;
        let normal = if is_covered { self.find_nearest_normal(position) } else { ORIGIN };
        while self.surfaces.len() < MAX_SURFACES
            && let Some(surface) = self.find_deepest_surface(position, normal)
        {
            let surface = self.find_surface_at_seam(position, &surface).unwrap_or(surface);
            self.surfaces.push(surface);
        }
        true
    }

    /// A point of the mover that no shape covers, in local coordinates.
    fn find_viewpoint(&self, position: Point) -> Option<Point> {
        let mover = &*self.mover;
        let outer_points = VIEWPOINT_FRACTIONS.into_iter().flat_map(|fraction| {
            let directions = VIEWPOINT_DIRECTIONS.into_iter().flat_map(|d| [d, negate(d)]);
            directions.map(move |direction| mover.inner_point(direction, fraction))
        });
        core::iter::once(mover.centre).chain(outer_points).find(|&point| {
            // The radius keeps a crack between two tiles from counting as uncovered.
            let probe = Resolved::of_point(add_scaled(point, position, 1.0))
                .with_radius(MAX_STEP_FRACTION * mover.thickness);
            !self.any_shape_near(&probe.padded_bounds(), None, &mut |_, shape| {
                shape.has_area() && shape.overlap_sign(&probe, false).is_ge()
            })
        })
    }

    /// The unit vector towards the viewpoint from the nearest edge.
    fn find_nearest_normal(&self, position: Point) -> Point {
        let viewpoint = add_scaled(position, self.mover.viewpoint, 1.0);
        let (mut normal, min_distance): (Point, Cell<f64>) = (ORIGIN, Cell::new(f64::INFINITY));
        let is_further = |bounds: &Bounds<f64>| {
            compute_length(offset(bounds.clamp(viewpoint), viewpoint)) > 1.01 * min_distance.get()
        };
        self.any_pair(position, ORIGIN, &is_further, &mut |pair| {
            let (candidate, distance) = pair.measure_viewpoint();
            let distance = distance - pair.edge.radius + compute_vertex_penalty(pair, candidate);
            if distance < min_distance.get() {
                normal = candidate;
                min_distance.set(distance);
            }
            false
        });
        normal
    }

    /// The most deeply penetrated edge that is behind none of the surfaces found so far.
    /// Every edge that `preferred_normal` separates from the viewpoint is measured along it.
    fn find_deepest_surface(&self, position: Point, preferred_normal: Point) -> Option<Surface> {
        let (deepest, mut max_depth): (Cell<Option<Surface>>, f64) = (Cell::new(None), f64::MIN);
        // An edge that is well behind the deepest surface so far is less deep.
        let is_shallower = |bounds: &Bounds<f64>| {
            deepest.get().is_some_and(|surface| surface.hides_box(bounds, 2.0 * surface.tolerance))
        };

        self.any_pair(position, ORIGIN, &is_shallower, &mut |pair| {
            if !pair.is_penetrating(pair.max_separation_axis(ORIGIN), 1.0) {
                return false;
            }
            let mut best = pair.axis(pair.measure_viewpoint().0);
            if pair.separates_viewpoint(preferred_normal) {
                best = pair.axis(preferred_normal);
            } else {
                pair.for_each_axis(ORIGIN, |axis| {
                    // The mover cannot leave around an end that stands on another surface.
                    let end = [pair.edge.find_support(axis.normal); 2];
                    if axis.separation > best.separation
                        && pair.separates_viewpoint(axis.normal)
                        && !is_hidden(&self.surfaces, end, pair.edge.radius)
                    {
                        best = axis;
                    }
                });
            }
            let depth = -best.separation - compute_vertex_penalty(pair, best.normal);
            if depth > max_depth {
                max_depth = depth;
                deepest.set(Some(Surface::new(pair, best)));
            }
            false
        });
        deepest.get()
    }

    /// A vertex of the mover can dip so far into a slope that one short edge is left sooner along a
    /// side of the mover than along its own normal. If that is how `surface` arose, the slope goes on
    /// beyond its vertex, and this returns the surface of the edge that continues it.
    fn find_surface_at_seam(&self, position: Point, surface: &Surface) -> Option<Surface> {
        let Impact { edge, normal, step_height, .. } = surface.impact;
        if [normal, negate(normal)].contains(&edge.normal) {
            return None;
        }
        let (mut found, mut max_slope): (Option<Surface>, f64) = (None, surface.plane.tilt);
        let vertex = edge.find_support(normal);
        let is_elsewhere = |bounds: &Bounds<f64>| !bounds.grown(surface.tolerance).contains(vertex);
        self.any_pair(position, ORIGIN, &is_elsewhere, &mut |pair| {
            let ([a, b], axis) = (pair.edge.ends, pair.axis(pair.front));
            for [start, end] in [[a, b], [b, a]] {
                let is_joined = compute_length(offset(start, vertex)) <= step_height.largest();
                let slope = dot(normal, direction_and_length(offset(start, end)).0);
                // At a vertex of 60° or more, the two depths are within a factor of two.
                let depth_ratio = -axis.separation / surface.plane.depth;
                let is_similar = (0.5..=2.0).contains(&depth_ratio);
                if is_joined && is_similar && slope > max_slope && surface.compute_height(end) > 0.0
                {
                    (found, max_slope) = (Some(Surface::new(pair, axis)), slope);
                }
            }
            false
        });
        found
    }
}

/// One step height, unless `normal` is the edge's own. With this penalty, a vertex that protrudes
/// from a flat surface by a rounding error does not replace that surface.
fn compute_vertex_penalty(pair: &EdgePair<'_>, normal: Point) -> f64 {
    if normal == pair.front { 0.0 } else { pair.step_height.along(normal) }
}
