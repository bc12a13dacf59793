//! Ray casts and sweeps against edges. Both search the runs in order of their time of impact.

use fearless_simd::f64x8;

use super::wedge::Corner;
use super::{Core, any_edge_near};
use crate::bounds::Bounds;
use crate::convex::{Impact, ray_impact};
use crate::predicate::{
    Extended, Real, bits, cross_sign, dot, dot_sign, is_in_safe_range, is_on_segment, line_sides,
    normalise, offset, orientation, right_normal, vectorized, with_real,
};
use crate::scalar::{ORIGIN, Point, min_of, narrow_positive, negate, scaled_direction};
use crate::tree::MovingBox;

/// The first impact of a ray on an edge, after time 0 and up to about `limit`. The ray must not
/// start inside the core.
pub(crate) fn cast_ray(
    core: &Core<'_>,
    origin: Point,
    direction: Point,
    limit: f64,
) -> Option<Impact> {
    let in_safe_range =
        core.is_in_safe_range() & is_in_safe_range(origin) & is_in_safe_range(direction);
    let is_two_sided = !core.has_inside();
    let mut first: Option<Impact> = None;
    let visit: &mut dyn FnMut([Point; 2]) -> f64 = &mut |edge| {
        let Some(impact) =
            with_real!(in_safe_range, R => edge_impact::<R>(origin, direction, edge, is_two_sided))
        else {
            return f64::INFINITY;
        };
        first = Some(match first {
            Some(first) if first.point == impact.point => first.join(impact, direction),
            Some(first) if first.time <= impact.time => first,
            _ => impact,
        });
        // Pad the limit, so that impacts which tie with this one are still visited.
        impact.time * Impact::TIE
    };
    vectorized!(|simd| {
        let moving = MovingBox::new(&Bounds { min: origin, max: origin }, direction);
        core.best_runs(
            simd,
            limit,
            #[inline(always)]
            |node| moving.entry_times(simd, node),
            #[inline(always)]
            |edges, _, mut limit| {
                let window = core.path().window(edges);
                let [start_left, start_right] =
                    line_sides::<_, f64x8<_>>(simd, window, 0, origin, direction);
                let [end_left, end_right] =
                    line_sides::<_, f64x8<_>>(simd, window, 1, origin, direction);
                // An edge that faces the ray runs from the ray's left to its right.
                let back_facing = if is_two_sided { !(start_left | end_right) } else { 0 };
                let front_facing = !(start_right | end_left);
                for edge in bits((front_facing | back_facing) & window.active) {
                    limit = min_of(limit, visit(window.points.edge(edge)));
                }
                limit
            },
        )
    });
    first
}

/// The impact of a ray on one edge, after time 0. Unless `is_two_sided` is set, the edge can be hit
/// only from its right, which is the outside.
fn edge_impact<R: Real>(
    origin: Point,
    direction: Point,
    [start, end]: [Point; 2],
    is_two_sided: bool,
) -> Option<Impact> {
    let side = |point: Point| cross_sign(ORIGIN, direction, origin, point);
    // Direct the edge from the ray's left to its right.
    let (edge, [left, right]) = match [side(start), side(end)] {
        [first, last] if first > last => ([start, end], [first, last]),
        _ if !is_two_sided => return None,
        [first, last] if first < last => ([end, start], [last, first]),
        [side, _] => {
            // The edge is parallel to the ray or has zero length, so only its nearer endpoint can
            // be hit.
            let near = if dot_sign(ORIGIN, direction, start, end).is_gt() { start } else { end };
            let is_hit = side.is_eq() && dot_sign(ORIGIN, direction, origin, near).is_gt();
            return is_hit.then(|| {
                let (unit, speed) = normalise::<R>(offset(ORIGIN, direction));
                let time = normalise::<R>(offset(origin, near)).1 / speed;
                Impact::new(narrow_positive(time.rounded()), near, negate(unit))
            });
        }
    };
    if left.is_lt() || right.is_gt() {
        return None;
    }
    let impact = ray_impact::<R>(origin, direction, edge).filter(|impact| impact.time > 0.0)?;
    // If the ray hits an endpoint, the edge blocks only one side of the ray.
    let normal_if = |is_blocked: bool| if is_blocked { impact.normals[0] } else { ORIGIN };
    Some(Impact { normals: [normal_if(left.is_gt()), normal_if(right.is_lt())], ..impact })
}

/// The normal at the origin of a ray that starts on an edge, or `None` if the ray leaves the core
/// immediately.
pub(crate) fn ray_from_boundary(core: &Core<'_>, origin: Point, direction: Point) -> Option<Point> {
    let side = |[from, to]: [Point; 2]| cross_sign(from, to, ORIGIN, direction);
    let normal = |edge: [Point; 2]| right_normal::<Extended>(edge).0;
    let mut found: Option<Point> = None;
    any_edge_near(core, &Bounds::between(origin, origin), &mut |index, edge| {
        if !is_on_segment(edge, origin) {
            return false;
        }
        if !core.has_inside() {
            let is_ahead = |&end: &Point| dot_sign(origin, end, ORIGIN, direction).is_gt();
            let stays = direction == ORIGIN || (side(edge).is_eq() && edge.iter().any(is_ahead));
            // A single point has no normal of its own, so it reports the same one as a point shape.
            found = stays.then(|| if edge[0] == edge[1] { [0.0, 1.0] } else { normal(edge) });
        } else if origin != edge[1] {
            let corner =
                if origin == edge[0] { core.corner(index) } else { Corner::straight(edge) };
            let sides = [[corner.inner, origin], [origin, corner.next]];
            let entered = sides.into_iter().filter(|&edge| side(edge).is_ge());
            // At a reflex vertex, the ray stays in the core if it points to the inner side of
            // either edge. At any other vertex, it must do so for both.
            let needed = if orientation(corner.inner, origin, corner.next).is_lt() { 1 } else { 2 };
            let steepness = |normal: Point| -dot(scaled_direction(direction), normal);
            let less_steep = |a: Point, b: Point| if steepness(b) < steepness(a) { b } else { a };
            found = entered
                .clone()
                .map(normal)
                .reduce(less_steep)
                .filter(|_| entered.count() >= needed);
        }
        found.is_some()
    });
    found
}

/// Visits the edges of the runs that a moving box may hit by time 1, roughly the earliest first. `visit` may return an
/// earlier time at which to stop.
pub(crate) fn for_each_edge_in_sweep(
    core: &Core<'_>,
    mover: &Bounds<f64>,
    motion: Point,
    visit: &mut dyn FnMut([Point; 2]) -> f64,
) {
    vectorized!(|simd| {
        let (moving, path) = (MovingBox::new(mover, motion), core.path());
        core.best_runs(
            simd,
            Impact::TIE,
            #[inline(always)]
            |node| moving.entry_times(simd, node),
            |edges, _, limit| edges.map(|edge| visit(path.edge(edge))).fold(limit, min_of),
        )
    });
}
