//! The path of a slide: straight legs, each of which ends where the mover hits an edge.
//!
//! After a contact, all the remaining motion is projected onto the surface that was hit. So the
//! mover always makes progress along the motion, and stops where no surface allows any more.

use smallvec::SmallVec;

use super::contact::{EdgePair, Impact, direction_and_length, left_perpendicular};
use super::rounding::{AxisErrors, RESTING_GAP};
use super::scene::Scene;
use super::{Contacts, add_contact};
use crate::predicate::{dot, offset};
use crate::scalar::{ORIGIN, Point, add_scaled, is_finite, max_of, power_of_two};

pub(super) const MAX_LEGS: usize = 32;

/// The maximum number of surfaces tried at one place: the two surfaces of a corner and a seam in
/// each, with an alternative normal for each of those four.
const MAX_TRIED_SURFACES: usize = 8;

/// A leg that is shorter than this many step heights counts as no progress. The mover sinks in by
/// at most two step heights, and the rest allows for a slanted approach.
pub(super) const STALL_STEPS: f64 = 4.0;

/// If the cosine of the angle between two legs is above this, the mover has only been lifted over a
/// step, and is still on the same surface.
const SAME_SURFACE_COSINE: f64 = 0.9999;

/// If the resolution at the start of a leg is over this many times coarser than at its end, the
/// computed impact is too imprecise to use. The leg then stops short by [`SHORTFALL`] of its
/// length, and the impact is computed again from there.
const MAX_RESOLUTION_RATIO: f64 = 16.0;
const SHORTFALL: f64 = power_of_two(-20);

pub(super) struct Path {
    /// The start, and the end of each leg. Only the start is rounded to the caller's float type.
    pub(super) points: SmallVec<[Point; MAX_LEGS + 1]>,
    /// The motion that was requested.
    pub(super) motion: Point,
    /// Whether nothing was in the way.
    pub(super) is_unobstructed: bool,
}

/// The impacts whose surfaces have been tried since the mover last made progress.
///
/// A surface that allowed no progress may be the hidden side of a tile. So only the last surface is
/// reported as a contact, or the last two if the mover is stuck in a corner.
type TriedSurfaces = SmallVec<[Impact; MAX_TRIED_SURFACES]>;

impl Path {
    pub(super) fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }
}

impl Scene<'_> {
    /// Plans the path of a motion, and adds the surfaces that the mover slides on to `contacts`. If
    /// the mover is at rest, the path contains only its start.
    pub(super) fn plan_path(&self, start: Point, motion: Point, contacts: &mut Contacts) -> Path {
        let mut path = Path { points: SmallVec::new(), motion, is_unobstructed: true };
        path.points.push(start);
        // `remaining` is the motion that is left, and `leg` is the part of it that the current
        // surface allows.
        let (mut remaining, mut leg) = (motion, motion);
        let (mut tried, mut is_cornered) = (TriedSurfaces::new(), false);
        while leg != ORIGIN && is_finite(leg) && !is_cornered {
            let position = path.end();
            let surface =
                self.surfaces.iter().find(|surface| surface.blocks(leg, !path.is_unobstructed));
            let blocked = surface.map(|surface| surface.impact);
            let Some(impact) = blocked.or_else(|| self.find_first_impact(position, leg)) else {
                // An unobstructed slide ends at exactly `start + motion`, even if a leg stopped
                // short on the way.
                let (from, by) =
                    if path.is_unobstructed { (start, motion) } else { (position, leg) };
                path.points.push(add_scaled(from, by, 1.0));
                break;
            };
            let (direction, length) = direction_and_length(leg);
            let mut fraction = impact.distance / length;
            let end = add_scaled(position, leg, fraction);
            if !is_finite(end) {
                break;
            }
            let [before, after] =
                [position, end].map(|point| self.mover.resolution(point, impact.edge.magnitudes));
            let is_coarse =
                before.along(impact.normal) > MAX_RESOLUTION_RATIO * after.along(impact.normal);
            fraction *= if is_coarse { 1.0 - SHORTFALL } else { 1.0 };
            remaining = add_scaled(ORIGIN, remaining, 1.0 - fraction);
            if is_coarse {
                path.points.push(add_scaled(position, leg, fraction));
                leg = add_scaled(ORIGIN, leg, 1.0 - fraction);
            } else {
                let end = if blocked.is_some() { end } else { self.snap_to_surface(end, &impact) };
                path.points.push(end);
                path.is_unobstructed = false;
                if impact.distance > STALL_STEPS * impact.step_height.largest() {
                    if let Some(last) = tried.last() {
                        add_contact(contacts, last.edge.shape, last.normal);
                    }
                    tried.clear();
                }
                let project = |normal: Point| self.project_onto_surface(remaining, normal);
                let cosine = || dot(direction_and_length(project(impact.normal)).0, direction);
                if !tried.is_empty() && cosine() > SAME_SURFACE_COSINE {
                    tried.pop();
                }
                let next = push_next_surface(&mut tried, &impact);
                (leg, is_cornered) = (next.map_or(ORIGIN, project), next.is_none());
            }
            is_cornered |= path.points.len() > MAX_LEGS;
        }
        let surfaces = &tried[tried.len().saturating_sub(if is_cornered { 2 } else { 1 })..];
        surfaces.iter().for_each(|last| add_contact(contacts, last.edge.shape, last.normal));
        if self.was_at_rest(start, path.end(), surfaces) {
            path.points.truncate(1);
        }
        path
    }

    /// Moves the end of a leg onto the surface that was hit. This removes the leg's rounding error,
    /// and lifts the mover over a step that it has grazed.
    fn snap_to_surface(&self, position: Point, impact: &Impact) -> Point {
        EdgePair::new(self.mover, position, &impact.edge).map_or(position, |pair| {
            let axis = pair.axis(impact.normal);
            // A deeper penetration is not a step: it remains from a crush.
            let depth = if pair.is_penetrating(axis, 3.0) { 0.0 } else { -axis.separation };
            add_scaled(position, axis.normal, depth)
        })
    }

    /// Projects `motion` onto the surface with this `normal`, unless it leads away from the surface.
    /// The result is zero if `motion` is head-on to within its own rounding error.
    fn project_onto_surface(&self, motion: Point, normal: Point) -> Point {
        if dot(motion, normal) > 0.0 {
            return motion;
        }
        let (tangent, epsilon) = (left_perpendicular(normal), self.mover.precision.epsilon);
        let tolerance = AxisErrors(motion.map(|part| 4.0 * epsilon * part.abs())).along(tangent);
        let amount = dot(motion, tangent);
        if amount.abs() > tolerance { add_scaled(ORIGIN, tangent, amount) } else { ORIGIN }
    }

    /// Whether the move from `start` to `end` only closes the gaps at `surfaces` that were left when
    /// `start` was rounded. Repeating such a move in every frame would make the mover jitter.
    fn was_at_rest(&self, start: Point, end: Point, surfaces: &[Impact]) -> bool {
        let moved_along = |direction: Point| dot::<f64>(offset(start, end), direction).abs();
        let resolution = |surface: &Impact| self.mover.resolution(end, surface.edge.magnitudes);
        // In a corner, the gap at one surface can widen the gap at the other.
        let gaps = surfaces.iter().map(|surface| resolution(surface).along(surface.normal));
        let max_gap = RESTING_GAP * gaps.fold(0.0, max_of);
        let closes_gaps = surfaces.iter().all(|surface| moved_along(surface.normal) <= max_gap);
        let [surface] = surfaces else { return closes_gaps && !surfaces.is_empty() };
        // A quarter of the resolution is under half an ulp, which rounding would drop anyway.
        let tangent = left_perpendicular(surface.normal);
        closes_gaps && moved_along(tangent) <= 0.25 * resolution(surface).along(tangent)
    }
}

/// Adds the surface to follow after `impact` to `tried` and returns its normal, or `None` if the
/// mover is stuck in a corner. If the normal of `impact` was already tried, the first alternative
/// normal that was not is followed.
fn push_next_surface(tried: &mut TriedSurfaces, impact: &Impact) -> Option<Point> {
    let is_new = |normal: Point| tried.iter().all(|surface| surface.normal != normal);
    let alternatives = tried.iter().filter_map(|surface| Some((surface, surface.alternative?)));
    let mut candidates = core::iter::once((impact, impact.normal)).chain(alternatives);
    let next = candidates.find(|next| tried.len() + 1 < MAX_TRIED_SURFACES && is_new(next.1));
    let ((surface, normal), is_found) = (next.unwrap_or((impact, impact.normal)), next.is_some());
    tried.push(Impact { normal, ..*surface });
    is_found.then_some(normal)
}
