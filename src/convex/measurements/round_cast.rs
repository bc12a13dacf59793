//! Ray casts and sweeps for shapes with a radius. Both find where a ray from the origin first comes
//! within the radius of the Minkowski difference.
//!
//! Two decisions are exact: whether the ray's line comes that near, and whether a sweep gets there
//! by time 1. Everything else is rounded, in such a way that the point reached is within rounding
//! error of the true boundary, however shallow the angle of approach.

use core::cmp::Ordering;

use crate::convex::predicates::difference::{Difference, Face, VertexPair};
use crate::convex::predicates::round_sweep::RoundSweep;
use crate::convex::{Chains, Impact, Nearest, nearest};
use crate::predicate::{
    Radii, Real, cross, cross_sign, cross_value, dot, dot_sign, interpolate, is_in_safe_range,
    line_gap_sign, nearest_on_segment, normalise, offset, upper_bound, with_real,
};
use crate::scalar::{ORIGIN, Point, add_scaled, max_of, min_of, narrow_positive, negate};

/// For each chain, the outward normal at its end.
const END_NORMALS: [Point; 4] = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];

/// The first impact on core `b` as core `a` moves, where each core has one of the `radii`.
///
/// The shapes must not overlap, and `is_touching` tells whether they touch at the start. A sweep
/// ends at time 1 and ignores grazing contact, whereas a ray has no end and hits what it grazes.
#[inline(always)]
pub(crate) fn round_impact(
    [a, b]: [&Chains<'_>; 2],
    motion: Point,
    radii: Radii,
    is_touching: bool,
    is_sweep: bool,
) -> Option<Impact> {
    let (a_bounds, b_bounds) = (a.bounds(), b.bounds());
    let gaps = a_bounds.gaps(&b_bounds);
    let mut at_start: Option<Impact> = None;
    // If x or y is a separating axis, a motion that does not close the gap along that axis cannot
    // hit. This saves the search for the nearest points.
    if let Some(axis) = (0..2).find(|&axis| gaps[axis] > upper_bound(radii)) {
        let is_b_above = b_bounds.min[axis] > a_bounds.min[axis];
        if motion[axis] == 0.0 || (motion[axis] > 0.0) != is_b_above {
            return None;
        }
    } else {
        let nearest = nearest(a, b);
        if nearest.approach(motion).is_le() {
            return None;
        } else if is_touching {
            at_start = Some(Impact::new(0.0, nearest.points()[1], negate(nearest.normal())));
        }
    }
    let impact = at_start.or_else(|| round_cast(a, motion, b, radii, is_sweep))?;
    Some(Impact { point: add_scaled(impact.point, impact.normals[0], radii[1]), ..impact })
}

/// The normal for a ray that starts on the boundary of a circle or a capsule, or `None` if the ray
/// leaves the shape at once. `nearest` is measured from the ray's origin to the core, whose
/// endpoints are `ends`.
pub(crate) fn ray_from_round_boundary(
    nearest: &Nearest,
    ends: [Point; 2],
    origin: Point,
    direction: Point,
) -> Option<Point> {
    let follows_side = || {
        cross_sign(ends[0], ends[1], ORIGIN, direction).is_eq()
            && ends.iter().any(|&end| dot_sign(origin, end, ORIGIN, direction).is_gt())
    };
    let stays = match nearest.approach(direction) {
        Ordering::Greater => true,
        Ordering::Equal => direction == ORIGIN || follows_side(),
        Ordering::Less => false,
    };
    stays.then(|| negate(nearest.normal()))
}

/// The first impact, with its point on the core of `b`. The cores must be further apart than the
/// sum of the radii, and the motion must not lead away from `b`. `is_sweep` is as in
/// [`round_impact`].
fn round_cast(
    a: &Chains<'_>,
    motion: Point,
    b: &Chains<'_>,
    radii: Radii,
    is_sweep: bool,
) -> Option<Impact> {
    let difference = Difference { a, b };
    let spans = [
        difference.front_span(motion, 0),
        difference.front_span(motion, 1),
        difference.front_span(motion, 2),
    ];
    // Whether an extreme vertex, widened by the radii, extends to the ray's line or beyond it on
    // the given side. The line hits only if this holds for both extremes.
    let extends_to_side = |[p, q]: VertexPair, side: Ordering| {
        if cross_sign(ORIGIN, motion, p, q) != side.reverse() {
            return true;
        }
        let gap = line_gap_sign([ORIGIN, motion], p, q, radii);
        gap.is_lt() || (gap.is_eq() && !is_sweep)
    };
    let extremes: [VertexPair; 2] = [difference.start(&spans[0]), difference.end(&spans[2])];
    if !(extends_to_side(extremes[0], Ordering::Greater)
        && extends_to_side(extremes[1], Ordering::Less))
    {
        return None;
    }
    let in_safe_range = difference.is_in_safe_range()
        & is_in_safe_range(motion)
        & is_in_safe_range([radii[0], radii[1]]);
    with_real!(in_safe_range, R => {
        let ray: Ray<R> = Ray::new(motion, radii);
        let quadrant = Chains::quadrant([motion, ORIGIN]);
        let ends_left = |&part: &usize| {
            let [x, y] = END_NORMALS[(quadrant + part) % 4];
            ray.left_offset(difference.end(&spans[part]), [R::from(x), R::from(y)]) > R::from(0.0)
        };
        let part = (0..2).take_while(ends_left).count();
        let face = difference.find(spans[part].clone(), |edge, end| ray.is_left(edge, end));
        let impact = ray.impact(difference, face);
        if is_sweep {
            ray.limit_to_sweep(RoundSweep { difference, motion, radii }, extremes, face, impact)
        } else {
            Some(impact)
        }
    })
}

/// A ray from the origin, cast at the difference widened by `radius`. The widened boundary has a
/// straight side for each face and an arc around each vertex.
struct Ray<R> {
    motion: Point,
    unit: [R; 2],
    speed: R,
    radius: R,
}

impl<R: Real> Ray<R> {
    #[inline(always)]
    fn new(motion: Point, radii: Radii) -> Self {
        let [x, y]: [R; 2] = offset(ORIGIN, motion);
        let speed = dot([x, y], [x, y]).square_root();
        Self { motion, unit: [x / speed, y / speed], speed, radius: R::sum(radii) }
    }

    /// The signed distance to the left of the ray of a vertex of the difference, after the vertex
    /// is moved by the radius along a unit normal.
    #[inline(always)]
    fn left_offset(&self, [p, q]: VertexPair, normal: [R; 2]) -> R {
        cross(self.unit, offset(p, q)) + self.radius * cross(self.unit, normal)
    }

    /// Whether [`left_offset`](Self::left_offset) is positive for the outward normal of an edge.
    #[inline(always)]
    fn is_left(&self, [from, to]: [Point; 2], [p, q]: VertexPair) -> bool {
        let along: [R; 2] = offset(from, to);
        cross(self.unit, offset(p, q)) * dot(along, along).square_root()
            > self.radius * dot(self.unit, along)
    }

    /// The impact on the straight side of `face`, or on the arc around its start.
    fn impact(&self, difference: Difference<'_>, face: Face) -> Impact {
        let ([start, end], zero) = (face.ends(), R::from(0.0));
        let along_ray = |[p, q]: VertexPair| dot(self.unit, offset(p, q));
        let has_length = face.edge[0] != face.edge[1];
        if !(has_length && self.is_left(face.direction, start)) {
            let left_offset =
                cross_value::<R>(ORIGIN, self.motion, start[0], start[1]) / self.speed;
            let half_chord =
                max_of((self.radius - left_offset) * (self.radius + left_offset), zero)
                    .square_root();
            // The tolerance lets a tangent ray hit the arc. If the ray misses by more, the radius
            // was too small to survive the rounding in the search, and the ray hits the straight
            // side.
            if left_offset.magnitude() <= self.radius * R::from(1.0 + 1e-9) || !has_length {
                let [x, y] = self.unit;
                let inwards = if half_chord == zero && left_offset == zero {
                    [x, y]
                } else {
                    [x * half_chord - y * left_offset, y * half_chord + x * left_offset]
                };
                let time = ((along_ray(start) - half_chord) / self.speed).rounded();
                return Impact::new(narrow_positive(time), start[1], negate(normalise(inwards).0));
            }
        }
        let ([from, to], (normal, length)) = (face.direction, face.normal::<R>());
        let rate: R = cross_value(from, to, ORIGIN, self.motion);
        let time = (-face.height::<R>() - self.radius * length) / rate;
        // A shallow angle of approach magnifies rounding errors, so clamp the time to keep the
        // point between the ends of the face.
        let lead = self.radius * rate / (length * self.speed);
        let (first, last) =
            ((along_ray(start) - lead) / self.speed, (along_ray(end) - lead) / self.speed);
        let time = min_of(max_of(time, min_of(first, last)), max_of(first, last));
        let point: Point = self.contact_point(difference, face, time);
        Impact::new(narrow_positive(time.rounded()), point, normal)
    }

    /// The point of the core of `b` that is in contact at `time`, if the contact is on this face.
    fn contact_point(&self, difference: Difference<'_>, face: Face, time: R) -> Point {
        let foot = |edge: [Point; 2], vertex: Point| {
            let moved = |k: usize| (R::from(vertex[k]) + R::from(self.motion[k]) * time).rounded();
            nearest_on_segment::<R>(edge, [0, 1].map(|k| moved(k).clamp(f64::MIN, f64::MAX)))
        };
        match difference.parallel_edges(&face) {
            Some((lhs, rhs)) => interpolate(lhs.map(|end| foot(rhs.edge, end)), R::from(0.5)),
            None if face.of_a => face.vertex,
            None => foot(face.edge, face.vertex),
        }
    }

    /// Returns the ray's impact on `face` only if the sweep makes contact by time 1.
    fn limit_to_sweep(
        &self,
        sweep: RoundSweep<'_>,
        extremes: [VertexPair; 2],
        face: Face,
        impact: Impact,
    ) -> Option<Impact> {
        if impact.time <= 1.0 {
            (sweep.certainly_hits::<R>(&face, impact.time) || sweep.hits(extremes))
                .then_some(impact)
        } else if sweep.certainly_misses::<R>(impact.normals[0]) || !sweep.hits(extremes) {
            None
        } else {
            // The sweep makes contact by time 1 although the rounded time is later. So the gap at
            // time 1 is within rounding error of zero, and time 1 serves as the time of impact.
            let point = self.contact_point(sweep.difference, sweep.face_at_end(), R::from(1.0));
            Some(Impact { time: 1.0, point, ..impact })
        }
    }
}
