//! Which side of a line a polygon is on.

use core::cmp::Ordering;

use crate::convex::Convex;
use crate::predicate::{Side, orientation};
use crate::scalar::Point;

/// The side of the directed line from `a` to `b` on which the whole polygon lies, or `On` if the
/// line intersects the polygon. Exact.
pub(crate) fn side(convex: &Convex, a: Point, b: Point) -> Side {
    let chains = convex.chains();
    let is_wholly_left = |line: [Point; 2]| {
        let rightmost = chains.path.point(chains.support_vertex(line, Ordering::Less));
        orientation(line[0], line[1], rightmost).is_gt()
    };
    // The polygon can only be on the same side as its first vertex, so one search is enough.
    match orientation(a, b, chains.path.point(0)) {
        Ordering::Greater if is_wholly_left([a, b]) => Side::Left,
        Ordering::Less if is_wholly_left([b, a]) => Side::Right,
        _ => Side::On,
    }
}
