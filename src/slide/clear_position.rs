//! Rounds a planned position to one at which an exact test shows that the mover overlaps nothing.

use super::contact::{Axis, compute_length};
use super::half_planes::{
    HalfPlane, HalfPlanes, MAX_HALF_PLANES, MAX_WEDGE_RATIO, find_shortest_shift,
};
use super::path::Path;
use super::rounding::{MIN_THICKNESS, RESTING_GAP};
use super::scene::Scene;
use super::{Contacts, add_contact};
use crate::predicate::{dot, offset};
use crate::scalar::{ORIGIN, Point, add_scaled, max_of, min_of, scaled_direction};

/// The gaps to leave at slanted surfaces, in units of the resolution, in the order tried. One unit
/// nearly always survives rounding, and zero suits a gap that the mover fits exactly. In rounded
/// arithmetic such a gap can seem too narrow, which the negative value allows for.
const GAPS: [f64; 4] = [1.0, 0.0, 2.0, -0.125];

/// Tells whether a rounded position is acceptable, apart from being clear.
type Filter<'a> = &'a dyn Fn(Point) -> bool;

impl Scene<'_> {
    /// The final position of a slide along `path`, whose start is clear. It is rounded to the
    /// caller's float type, and is not behind the start along the motion. If rounding stops the mover
    /// early, the surfaces that cause that are added to `contacts`.
    pub(super) fn find_clear_end(&self, path: &Path, contacts: &mut Contacts) -> Point {
        let (start, end) = (path.points[0], path.end());
        let rounded = (self.mover.precision.round)(end);
        let resolution = self.mover.resolution(end, ORIGIN).largest();
        let is_thin = self.mover.thickness < MIN_THICKNESS * resolution;
        if rounded == start || (path.is_unobstructed && !is_thin && self.is_clear(rounded)) {
            return rounded;
        }
        let direction = scaled_direction(path.motion);
        let is_ahead = |position: Point| dot(direction, offset::<f64>(start, position)) >= 0.0;
        let position = self
            .round_to_clear(end, &is_ahead)
            .unwrap_or_else(|| self.find_last_clear_position(path, &is_ahead));
        let tolerance = if contacts.is_empty() { 0.0 } else { RESTING_GAP * resolution };
        if compute_length(offset(rounded, position)) > tolerance {
            let (planes, _) = self.find_touched_planes(end).unwrap_or_default();
            planes.iter().for_each(|plane| add_contact(contacts, plane.shape, plane.normal));
        }
        position
    }

    /// The last clear position along a path, found by bisecting its legs from last to first. This
    /// is the fallback for a path that leads into a gap which is too narrow by only a rounding
    /// error.
    #[cold]
    fn find_last_clear_position(&self, path: &Path, filter: Filter<'_>) -> Point {
        let round = self.mover.precision.round;
        for (leg, ends) in path.points.windows(2).enumerate().rev() {
            let (mut clear, mut blocked) = (ends[0], ends[1]);
            let first = if leg == 0 { Some(clear) } else { self.round_to_clear(clear, filter) };
            let Some(mut best) = first else { continue };
            for _ in 0..f64::MANTISSA_DIGITS {
                let middle = add_scaled(add_scaled(ORIGIN, clear, 0.5), blocked, 0.5);
                match self.round_to_clear(middle, filter) {
                    Some(position) => (clear, best) = (middle, position),
                    None => blocked = middle,
                }
                if round(clear) == round(blocked) {
                    break;
                }
            }
            return best;
        }
        path.points[0]
    }

    /// The half-planes of the surfaces within rounding error of the mover, and the mover's largest
    /// padding. Returns `None` if a penetration is too deep to be a rounding error.
    fn find_touched_planes(&self, position: Point) -> Option<(HalfPlanes, f64)> {
        let (mut planes, mut padding): (HalfPlanes, f64) = (HalfPlanes::new(), 0.0);
        let is_penetrating = self.any_pair(position, ORIGIN, &|_| false, &mut |pair| {
            let Axis { normal, separation } = pair.max_separation_axis(ORIGIN);
            if separation > RESTING_GAP * pair.resolution.largest() {
                return false;
            }
            padding = max_of(padding, pair.padding);
            // The mover can lie exactly flush with a surface that is parallel to x or y, and so fit
            // into a shaft of its own width.
            let is_slanted = normal[0] * normal[1] != 0.0;
            let gap_unit = if is_slanted { pair.resolution.along(normal) } else { 0.0 };
            let depth = -separation;
            let plane = HalfPlane { shape: pair.edge.shape, normal, depth, gap_unit, tilt: 0.0 };
            // Keep only the deepest half-plane for each normal.
            let has_room = planes.len() < MAX_HALF_PLANES;
            match planes.iter_mut().find(|other| other.normal == normal) {
                Some(other) if depth > other.depth => *other = plane,
                None if has_room => planes.push(plane),
                _ => {}
            }
            // A path sinks in by at most two step heights, and the error of its arithmetic is less
            // than one more.
            depth > pair.padding + 3.0 * pair.step_height.largest()
        });
        (!is_penetrating).then_some((planes, padding))
    }

    /// A clear position within rounding error of `target` that passes `filter`, or `None` if none
    /// is found.
    pub(super) fn round_to_clear(&self, target: Point, filter: Filter<'_>) -> Option<Point> {
        let (planes, padding) = self.find_touched_planes(target)?;
        let outward = planes.iter().fold(ORIGIN, |sum, plane| add_scaled(sum, plane.normal, 1.0));
        let has_slant = planes.iter().any(|plane| plane.gap_unit > 0.0);
        // A longer shift could take the mover through an obstacle.
        let max_length = 0.25 * self.mover.thickness + 2.0 * padding;
        let (precision, magnitudes) = (self.mover.precision, self.mover.magnitudes(target));
        // The neighbours one ulp away in the direction of `outward` are tried first.
        let [x, y] = [0, 1].map(|k| precision.ulp(magnitudes[k]).copysign(outward[k]));
        let neighbours =
            [[0.0, 0.0], [0.0, y], [x, 0.0], [x, y], [0.0, -y], [-x, 0.0], [x, -y], [-x, y]];
        let gap_count = if has_slant { GAPS.len() } else { 1 };
        GAPS[..gap_count].iter().find_map(|&gap| {
            let deepest = planes.iter().map(|plane| plane.compute_deficit(gap)).fold(0.0, max_of);
            let limit = min_of(MAX_WEDGE_RATIO * deepest, max_length);
            // Without room for its padding, a thin mover could be rounded across a line.
            let unshifted = (padding == 0.0 && (gap == 0.0 || !has_slant)).then_some(ORIGIN);
            let shift = find_shortest_shift(&planes, gap)
                .filter(|[x, y]| max_of(x.abs(), y.abs()) <= limit)
                .or(unshifted)?;
            let shifted = add_scaled(target, shift, 1.0);
            let mut positions =
                neighbours.iter().map(|&step| (precision.round)(add_scaled(shifted, step, 1.0)));
            positions.find(|&position| filter(position) && self.is_clear(position))
        })
    }
}
