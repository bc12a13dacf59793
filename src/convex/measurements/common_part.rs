//! The vertices of the intersection of two convex polygons.

use core::hint::select_unpredictable;

use crate::bounds::Bounds;
use crate::convex::predicates::crossings::{Crossing, for_each_crossing};
use crate::convex::{Chains, Convex};
use crate::predicate::{Real, cross_value, offset, with_real};
use crate::scalar::Point;

/// Visits the rounded vertices of the intersection of two overlapping polygons.
pub(crate) fn for_each_common_vertex(a: &Convex, b: &Convex, visit: &mut dyn FnMut(Point)) {
    let (a, b) = (&a.chains(), &b.chains());
    let is_crossed =
        with_real!(a.in_safe_range && b.in_safe_range, R => trace_rounded::<R>(a, b, visit));
    if !is_crossed {
        // One polygon is inside the other. A tie goes to `b`, which is perturbed eastwards.
        let inner = if a.path.xs[0] > b.path.xs[0] { a } else { b };
        (0..inner.len()).for_each(|vertex| visit(inner.path.point(vertex)));
    }
}

/// [`trace`], with each vertex rounded to a point.
fn trace_rounded<R: Real>(a: &Chains<'_>, b: &Chains<'_>, visit: &mut dyn FnMut(Point)) -> bool {
    trace(a, b, |base: Point, step: [R; 2], crossing| {
        let point = [0, 1].map(|axis| (R::from(base[axis]) + step[axis]).rounded());
        // A crossing lies in the bounding boxes of both edges. Clamping to those boxes puts it
        // exactly on an axis-aligned edge.
        visit(crossing.map_or(base, |Crossing { a_edge, b_edge, .. }| {
            let ([p, q], [r, s]) = (a.path.edge(a_edge), b.path.edge(b_edge));
            Bounds::between(r, s).clamp(Bounds::between(p, q).clamp(point))
        }));
    })
}

/// Visits the vertices of the intersection counter-clockwise. Returns false, having visited
/// nothing, if the boundaries do not cross.
///
/// `visit` receives each vertex as a stored point plus an offset, so that the vertex need not be
/// rounded to the precision of large coordinates. Its third argument is the crossing at that
/// vertex, if there is one.
pub(crate) fn trace<R: Real>(
    a: &Chains<'_>,
    b: &Chains<'_>,
    mut visit: impl FnMut(Point, [R; 2], Option<Crossing>),
) -> bool {
    let mut first_and_last: Option<[Crossing; 2]> = None;
    for_each_crossing(a, b, &mut |crossing| {
        let [_, last] = first_and_last.get_or_insert([crossing; 2]);
        for vertex in vertices_between(a, b, core::mem::replace(last, crossing), crossing) {
            visit(vertex, [R::from(0.0); 2], None);
        }
        let ([p, q], [r, s]) = (a.path.edge(crossing.a_edge), b.path.edge(crossing.b_edge));
        // The heights of `p` and `q` above the edge of `b` have exact signs and are not both
        // zero, so the fraction is within [0, 1].
        let (p_height, q_height): (R, R) = (cross_value(r, s, r, p), cross_value(r, s, r, q));
        let (fraction, along) = (p_height / (p_height - q_height), offset::<R>(p, q));
        // If the crossing is at `q`, use `q` itself: `p` plus the rounded edge vector could
        // miss it.
        let (base, fraction) = if q_height == R::from(0.0) { (q, q_height) } else { (p, fraction) };
        visit(base, [along[0] * fraction, along[1] * fraction], Some(crossing));
    });
    let Some([first, last]) = first_and_last else { return false };
    for vertex in vertices_between(a, b, last, first) {
        visit(vertex, [R::from(0.0); 2], None);
    }
    true
}

/// The vertices of the intersection between two consecutive crossings. They belong to whichever
/// boundary is inside the other polygon there.
fn vertices_between<'a>(
    a: &Chains<'a>,
    b: &Chains<'a>,
    from: Crossing,
    to: Crossing,
) -> impl Iterator<Item = Point> {
    let (chains, mut edge, last) =
        select_unpredictable(from.enters, (a, from.a_edge, to.a_edge), (b, from.b_edge, to.b_edge));
    let (path, count) = (chains.path, chains.len());
    core::iter::from_fn(move || {
        (edge != last).then(|| {
            edge = select_unpredictable(edge + 1 == count, 0, edge + 1);
            path.point(edge)
        })
    })
}
