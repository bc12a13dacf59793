//! Whether a sweep with a radius makes contact by time 1. Exact.
//!
//! The rounded time of contact cannot decide this. When the motion grazes a side, a rounding error
//! in the gap is divided by a tiny rate of approach, and the time can be wrong by any factor.
//!
//! The *trajectory* is the segment from the origin to `motion`. The sweep makes contact if the
//! trajectory comes within the sum of the radii of the Minkowski difference. Two filters use the
//! rounded contact to prove a hit or a miss, and exact signs decide the remaining cases.

use core::cmp::Ordering;

use super::difference::{Difference, Face, VertexPair};
use crate::convex::measurements::cast::reaches_interior;
use crate::predicate::{
    Extended, Radii, Real, cross_sign, dot, moved_dot_sign, moved_segment_gap_sign, offset,
};
use crate::scalar::{ORIGIN, Point, ROUNDOFF, max_of, min_of};

/// A sweep that would make the shapes overlap at some positive time, if it went on without end.
#[derive(Clone, Copy)]
pub(crate) struct RoundSweep<'a> {
    pub(crate) difference: Difference<'a>,
    pub(crate) motion: Point,
    pub(crate) radii: Radii,
}

impl RoundSweep<'_> {
    /// Whether a point of the trajectory is certainly within the radii of a point of `face`. The
    /// face and the time only guide the choice of these two points, so errors in them do no harm.
    ///
    /// Let S be the 1-norm of the face's start plus the 1-norm of its edge vector. The point of the
    /// face is off by 3u·S. Neither the point of the trajectory nor the vector between the two
    /// points is longer than the point of the face, so each adds u·S. Summing the radii and
    /// comparing the squares add 5u times the sum of the radii. So 8u times S plus that sum leaves
    /// room for the terms of higher order.
    pub(crate) fn certainly_hits<R: Real>(self, face: &Face, time: f64) -> bool {
        let ([p, q], [from, to]) = (face.ends()[0], face.direction);
        let motion: [R; 2] = self.motion.map(R::from);
        let target: [R; 2] = self.nearest_on_face(face, R::from(time));
        let gap: [R; 2] = add_scaled(target, motion, -nearest_fraction(motion, target));
        let size: R = one_norm(offset::<R>(p, q)) + one_norm(offset(from, to));
        let radius: R = R::sum(self.radii);
        let allowed: R = radius - R::from(8.0 * ROUNDOFF) * (size + radius);
        (allowed > R::from(0.0)) & (dot(gap, gap) < allowed * allowed)
    }

    /// Whether the trajectory and the difference are certainly further apart than the radii along
    /// `normal`, a rounded unit vector that points from the difference towards the trajectory.
    ///
    /// The support point is exact. Its projection is off by 3u times its 1-norm, and the projection
    /// of the motion by 2u times the motion's 1-norm. The normal's length is within 3u of 1, the
    /// sum of the radii is off by 2u, and each side of the comparison is rounded once. That makes
    /// at most 7u times each of the three terms of `error`.
    pub(crate) fn certainly_misses<R: Real>(self, normal: Point) -> bool {
        let (Difference { a, b, .. }, tangent) = (self.difference, [-normal[1], normal[0]]);
        let support: [R; 2] = offset(
            a.path.point(a.support_vertex([tangent, ORIGIN], Ordering::Less)),
            b.path.point(b.support_vertex([ORIGIN, tangent], Ordering::Less)),
        );
        let (axis, motion): ([R; 2], [R; 2]) = (normal.map(R::from), self.motion.map(R::from));
        let separation: R = min_of(dot(axis, motion), R::from(0.0)) - dot(axis, support);
        let radius: R = R::sum(self.radii);
        let error: R = R::from(8.0 * ROUNDOFF) * (one_norm(support) + one_norm(motion) + radius);
        separation > radius + error
    }

    /// The exact test of whether the sweep makes contact. `extremes` are the vertices of the
    /// difference that are furthest left and furthest right of the motion. O(log n + log m).
    ///
    /// The shapes overlap during a single interval of time. One moment of that interval is known:
    /// when the trajectory's line enters the difference or, if the line misses it, when the line
    /// passes the nearer extreme. If that moment is after time 1, the interval has begun by time 1
    /// only if the trajectory ends within the radii of the difference.
    #[cold]
    pub(crate) fn hits(self, extremes: [VertexPair; 2]) -> bool {
        let Self { difference, motion, radii } = self;
        let side = |[p, q]: VertexPair| cross_sign(ORIGIN, motion, p, q);
        let passes = |vertex: VertexPair| moved_dot_sign([ORIGIN, motion], vertex, motion).is_le();
        let reaches_known_moment: bool = match extremes {
            [leftmost, _] if side(leftmost).is_le() => passes(leftmost),
            [_, rightmost] if side(rightmost).is_ge() => passes(rightmost),
            _ => reaches_interior(difference, motion),
        };
        let ends_within_radii =
            |face: Face| moved_segment_gap_sign(face.direction, face.ends(), motion, radii).is_le();
        reaches_known_moment || self.faces_near_end().any(ends_within_radii)
    }

    /// The face that is nearest to the end of the trajectory, to within rounding.
    #[cold]
    pub(crate) fn face_at_end(self) -> Face {
        let one = Extended::from(1.0);
        let with_squared_distance = |face: Face| {
            let nearest: [Extended; 2] = self.nearest_on_face(&face, one);
            let gap: [Extended; 2] = add_scaled(nearest, self.motion.map(Extended::from), -one);
            (dot(gap, gap), face)
        };
        self.faces_near_end()
            .map(with_squared_distance)
            .reduce(|best, next| if next.0 < best.0 { next } else { best })
            .map_or_else(Face::default, |(_, face)| face)
    }

    /// Finds one candidate face in each chain. If the trajectory ends outside the difference, the
    /// face nearest to its end is among them.
    fn faces_near_end(self) -> impl Iterator<Item = Face> {
        let Self { difference, motion, .. } = self;
        let is_nearing = move |edge: [Point; 2], vertex: VertexPair| {
            moved_dot_sign(edge, vertex, motion).is_lt()
        };
        (0..4).map(move |quadrant| difference.find(difference.chain(quadrant), is_nearing))
    }

    /// The point of a face that is nearest to the position on the trajectory at `time`.
    fn nearest_on_face<R: Real>(self, face: &Face, time: R) -> [R; 2] {
        let ([p, q], [from, to]) = (face.ends()[0], face.direction);
        let (start, edge): ([R; 2], [R; 2]) = (offset(p, q), offset(from, to));
        if from == to {
            return start;
        }
        let position: [R; 2] = add_scaled(start.map(|part| -part), self.motion.map(R::from), time);
        add_scaled(start, edge, nearest_fraction(edge, position))
    }
}

/// The factor t in [0, 1] for which t times a nonzero `vector` is nearest to `point`.
fn nearest_fraction<R: Real>(vector: [R; 2], point: [R; 2]) -> R {
    min_of(max_of(dot(vector, point) / dot(vector, vector), R::from(0.0)), R::from(1.0))
}

fn add_scaled<R: Real>(point: [R; 2], vector: [R; 2], factor: R) -> [R; 2] {
    [point[0] + vector[0] * factor, point[1] + vector[1] * factor]
}

fn one_norm<R: Real>([x, y]: [R; 2]) -> R {
    x.magnitude() + y.magnitude()
}
