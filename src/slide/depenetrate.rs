//! Moves the mover out of an overlap, along the normals of the [surfaces](super::surfaces) that it
//! penetrates or is pushed against.

use super::contact::{compute_length, direction_and_length};
use super::half_planes::{
    HalfPlane, HalfPlanes, MAX_HALF_PLANES, MAX_WEDGE_RATIO, find_shortest_shift,
};
use super::path::STALL_STEPS;
use super::scene::Scene;
use super::surfaces::Surface;
use super::{Contacts, MAX_CONTACTS, add_contact};
use crate::predicate::offset;
use crate::scalar::{ORIGIN, Point, add_scaled, float_key, max_of, min_of, negate};

/// The maximum number of pushes. One resolves an overlap with flat surfaces, but a curved surface
/// can need several, and so does a push that is blocked on its way.
const MAX_PUSHES: usize = 8;

/// A penetration of this many step heights counts as rounding error, and so never as a crush.
const TOLERATED_STEPS: f64 = 3.0;

/// The state in which depenetration leaves the mover.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overlap {
    Clear,
    /// The gap is too narrow by only a rounding error.
    Tight,
    Crushed,
    /// Crushed, and with no gap to move along.
    Buried,
}

impl Scene<'_> {
    /// Moves `position`, at which the mover overlaps something, as far out of the overlap as is
    /// allowed. Afterwards the scene's surfaces are those that the mover still penetrates.
    #[cold]
    pub(super) fn depenetrate(&mut self, position: &mut Point, contacts: &mut Contacts) -> Overlap {
        let start = *position;
        for push_count in 0..=MAX_PUSHES {
            self.surfaces.clear();
            self.mover.viewpoint = self.mover.centre;
            let clear_position = self.round_to_clear(*position, &|_| true);
            let is_buried = clear_position.is_none() && !self.update_surfaces(*position);
            if push_count == 0 {
                self.add_overlapped_shapes(start, contacts);
            }
            if let Some(clear_position) = clear_position {
                *position = clear_position;
                return Overlap::Clear;
            } else if is_buried {
                return Overlap::Buried;
            }
            let distance = compute_length(offset(start, *position));
            let end = self.plan_push(*position, self.mover.compute_diameter() - distance, contacts);
            match end.map(self.mover.precision.round) {
                Some(end) if end == *position => return Overlap::Tight,
                Some(end) if self.mover.is_finite_at(end) && push_count < MAX_PUSHES => {
                    *position = end
                }
                _ => break,
            }
        }
        Overlap::Crushed
    }

    /// Follows the shortest translation out of the scene's surfaces until it is blocked, and returns
    /// the position reached. Each surface that blocks it at once becomes one more constraint.
    /// Returns `None` if the constraints have no solution within `max_length`.
    fn plan_push(&self, start: Point, max_length: f64, contacts: &mut Contacts) -> Option<Point> {
        let mut planes: HalfPlanes = self.surfaces.iter().map(|surface| surface.plane).collect();
        loop {
            planes.iter().for_each(|plane| add_contact(contacts, plane.shape, plane.normal));
            let shift = choose_shift(&planes, max_length)?;
            let impact = if shift == ORIGIN { None } else { self.find_first_impact(start, shift) };
            let Some(impact) = impact else { return Some(add_scaled(start, shift, 1.0)) };
            // Closing a gap that rounding has left would make a crushed mover jitter.
            if impact.distance > STALL_STEPS * impact.step_height.largest() {
                add_contact(contacts, impact.edge.shape, impact.normal);
                return Some(add_scaled(start, direction_and_length(shift).0, impact.distance));
            } else if planes.iter().any(|plane| plane.normal == impact.normal) {
                // The translation enters this surface only as far as is tolerated.
                return Some(add_scaled(start, shift, 1.0));
            } else if planes.len() == MAX_HALF_PLANES {
                return None;
            }
            planes.push(HalfPlane::of_impact(&impact, 0.0, self.mover.thickness));
        }
    }

    /// Reports the scene's surfaces, and each other overlapped shape with the normal of the surface
    /// that it lies behind. If there are no surfaces, the normal is that of the shape's own minimum
    /// translation.
    fn add_overlapped_shapes(&self, position: Point, contacts: &mut Contacts) {
        let planes = self.surfaces.iter().map(|surface| &surface.plane);
        planes.for_each(|plane| add_contact(contacts, plane.shape, plane.normal));
        self.any_overlap(position, &mut |index, shape, mover| {
            if contacts.iter().all(|contact| contact.0 != index) {
                let centre = shape.bounds.centre();
                let height_key = |surface: &&Surface| float_key(surface.compute_height(centre));
                let normal = match self.surfaces.iter().min_by_key(height_key) {
                    Some(surface) => surface.plane.normal,
                    None => negate(mover.min_translation(shape).normal),
                };
                add_contact(contacts, index, normal);
            }
            // The rest of the list is left for the surfaces that block the mover.
            contacts.len() >= MAX_CONTACTS - 4
        });
    }
}

/// The shortest translation out of all the half-planes, or `None` if there is none within
/// `max_length`, even to within rounding error.
///
/// Between two nearly parallel surfaces, the exact solution for an overlap of a few ulps can be far
/// away. The translation that tolerates that overlap is then chosen.
fn choose_shift(planes: &[HalfPlane], max_length: f64) -> Option<Point> {
    let find_within = |gap: f64, limit: f64| {
        find_shortest_shift(planes, gap).filter(|&shift| compute_length(shift) <= limit)
    };
    let tolerant = find_within(-TOLERATED_STEPS, max_length)?;
    let step_height = planes.iter().map(|plane| plane.gap_unit).fold(0.0, max_of);
    let limit = 2.0 * compute_length(tolerant) + MAX_WEDGE_RATIO * step_height;
    find_within(0.0, min_of(limit, max_length)).or(Some(tolerant))
}
