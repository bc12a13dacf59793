//! Sweeps, which find where a ray from the origin enters the Minkowski difference.

use core::cmp::Ordering;

use crate::convex::predicates::difference::{Difference, Face, VertexPair};
use crate::convex::{Chains, Impact};
use crate::predicate::{
    ExactSum, Real, bits, cross_sign, cross_value, interpolate, is_in_safe_range, with_real,
    zero_crossing,
};
use crate::scalar::{ORIGIN, Point, min_of, narrow_positive, power_of_two};

/// The first impact on core `b` as core `a` moves by `motion`. They must not overlap at the start,
/// and `motion` must not be zero. A sweep ends at time 1 and ignores grazing contact.
pub(crate) fn sweep(a: &Chains<'_>, motion: Point, b: &Chains<'_>) -> Option<Impact> {
    let cast = Cast { difference: Difference { a, b }, motion };
    let face = cast.entry_face(Ordering::Equal)?;
    let in_safe_range = cast.difference.is_in_safe_range() && is_in_safe_range(motion);
    with_real!(in_safe_range, R => cast.impact::<R>(face))
}

/// Whether the motion reaches, by time 1, the face through which its line enters the interior of
/// the difference. Exact. The difference must have a vertex strictly on each side of that line.
pub(crate) fn reaches_interior(difference: Difference<'_>, motion: Point) -> bool {
    let cast = Cast { difference, motion };
    cast.entry_face(Ordering::Equal).is_some_and(|face| cast.reaches_face(face))
}

/// The impact of a ray on an edge that crosses the ray's line from left to right. Returns `None` if
/// the edge is behind the ray's origin.
#[inline(always)]
pub(crate) fn ray_impact<R: Real>(
    origin: Point,
    motion: Point,
    edge: [Point; 2],
) -> Option<Impact> {
    let face = Face { edge, direction: edge, vertex: origin, ..Face::default() };
    let time = time_to_reach::<R>(&face, motion)?;
    Some(Impact {
        edge,
        ..Impact::new(time, contact_point::<R>(origin, motion, edge), face.normal::<R>().0)
    })
}

/// The time at which the ray from the origin reaches the line of a face, or `None` if the origin is
/// already past that line. The time is zero only if the origin is exactly on the line.
#[inline(always)]
fn time_to_reach<R: Real>(face: &Face, motion: Point) -> Option<f64> {
    let (height, zero, [from, to]) = (face.height::<R>(), R::from(0.0), face.direction);
    (height <= zero).then(|| {
        let time = (-height / cross_value(from, to, ORIGIN, motion)).rounded();
        if height == zero { 0.0 } else { narrow_positive(time) }
    })
}

/// The point at which a moving vertex reaches an edge. If the vertex misses the edge, this is the
/// nearer endpoint.
#[inline(always)]
fn contact_point<R: Real>(vertex: Point, motion: Point, edge: [Point; 2]) -> Point {
    let side_offset = |end: Point| cross_value::<R>(ORIGIN, motion, vertex, end);
    zero_crossing(edge, [side_offset(edge[0]), side_offset(edge[1])])
}

/// A ray from the origin towards a Minkowski difference. The origin must not be in the interior of
/// the difference.
#[derive(Clone, Copy)]
struct Cast<'a> {
    difference: Difference<'a>,
    motion: Point,
}

impl Cast<'_> {
    /// The orientation of a vertex of the difference relative to the ray's line. `Greater` means
    /// left.
    #[inline(always)]
    fn side(self, [a, b]: VertexPair) -> Ordering {
        cross_sign(ORIGIN, self.motion, a, b)
    }

    /// The face through which the ray's line enters the difference, or `None` if the line misses.
    /// If the line enters at a vertex, this is the face on the left when `tie` is `Equal`, and the
    /// face on the right when it is `Greater`.
    fn entry_face(self, tie: Ordering) -> Option<Face> {
        let difference = self.difference;
        let is_left = |point: VertexPair| self.side(point).then(tie).is_gt();
        let middle = difference.front_span(self.motion, 1);
        let (first, second) =
            (self.side(difference.start(&middle)), self.side(difference.end(&middle)));
        // A bit for each of the three front spans that can contain the entry.
        let possible = u64::from(first.is_le())
            | u64::from(first.is_ge() & second.is_le()) << 1
            | u64::from(second.is_ge()) << 2;
        for part in bits(possible) {
            let span = difference.front_span(self.motion, part);
            if span.len() > 0
                && self.side(difference.start(&span)).is_ge() & !is_left(difference.end(&span))
            {
                return Some(difference.find(span, |_, point| is_left(point)));
            }
        }
        None
    }

    #[inline(always)]
    fn impact<R: Real>(self, face: Face) -> Option<Impact> {
        let [start, end] = face.ends();
        if self.side(start).is_eq() | self.side(end).is_eq() {
            self.vertex_impact::<R>(face)
        } else {
            self.face_impact::<R>(face)
        }
    }

    /// The impact when the ray's line passes through an endpoint of `face`. If the difference has
    /// no face on one side of the line, the contact is only a graze.
    #[cold]
    fn vertex_impact<R: Real>(self, face: Face) -> Option<Impact> {
        let right =
            self.entry_face(Ordering::Greater).filter(|_| self.side(face.ends()[0]).is_gt())?;
        let [left, right] = [face, right].map(|face| self.face_impact::<R>(face));
        let (left, right) = (left?, right?);
        let normals = [left.normals[0], right.normals[1]];
        Some(Impact { time: min_of(left.time, right.time), normals, ..left })
    }

    /// The impact on the line of `face`. Where two parallel edges make contact, the point of impact
    /// is the middle of their common part.
    #[inline(always)]
    fn face_impact<R: Real>(self, face: Face) -> Option<Impact> {
        let parallel = self.difference.parallel_edges(&face);
        let face = parallel.map_or(face, |(_, face)| face);
        let time = time_to_reach::<R>(&face, self.motion)?;
        // The error in the time is far smaller than this tolerance, so the exact test is needed only for
        // times this close to 1.
        let is_near_end = (time - 1.0).abs() < power_of_two(-20);
        let stops_short = if is_near_end { !self.reaches_face(face) } else { time > 1.0 };
        if stops_short {
            return None;
        }
        let contact_point = |vertex: Point| contact_point::<R>(vertex, self.motion, face.edge);
        let point = match parallel {
            Some(([first, second], _)) => {
                interpolate([contact_point(first), contact_point(second)], R::from(0.5))
            }
            None if face.of_a => face.vertex,
            None => contact_point(face.vertex),
        };
        Some(Impact::new(min_of(time, 1.0), point, face.normal::<R>().0))
    }

    /// Whether the motion reaches the line of the face by time 1. Exact.
    #[cold]
    fn reaches_face(self, face: Face) -> bool {
        let ([start, end], [from, to]) = (face.edge, face.direction);
        let mut height = ExactSum::new();
        for (left, right) in [
            (start, end),
            (end, face.vertex),
            (face.vertex, start),
            (to, self.motion),
            (self.motion, from),
        ] {
            height.add_cross(left, right);
        }
        height.total().sign().is_ge()
    }
}
