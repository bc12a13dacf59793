//! The wedges of inside and outside that surround a point on a shape's boundary.

use core::cmp::Ordering;

use crate::predicate::orientation;
use crate::scalar::{Point, precedes};

/// An edge that leaves a boundary point, and the two edges that are next to it in angular order
/// around that point. Each edge is given by its far endpoint.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The outgoing edge.
    pub(super) next: Point,
    /// The next edge counter-clockwise, across the inside of the shape.
    pub(super) inner: Point,
    /// The next edge clockwise, across the outside of the shape.
    pub(super) outer: Point,
}

/// An open range of directions from an apex. It extends counter-clockwise from the ray through the
/// first point to the ray through the second.
pub(super) type Wedge = [Point; 2];

impl Corner {
    /// The corner at a point that lies strictly between the endpoints of an edge.
    pub(super) fn straight([start, end]: [Point; 2]) -> Self {
        Self { next: end, inner: start, outer: start }
    }

    pub(super) fn inside(self) -> Wedge {
        [self.next, self.inner]
    }

    pub(super) fn outside(self) -> Wedge {
        [self.outer, self.next]
    }
}

/// Whether two wedges with the same apex overlap. They do exactly when one starts within the other.
pub(super) fn wedges_overlap(apex: Point, a: Wedge, b: Wedge) -> bool {
    starts_within(apex, a, b[0]) || starts_within(apex, b, a[0])
}

/// Whether the ray from `apex` through `ray` is inside the wedge or along its first side.
fn starts_within(apex: Point, [start, end]: Wedge, ray: Point) -> bool {
    // Adjacent shapes often share edges, and this test decides that case without exact arithmetic.
    if ray == end {
        return false;
    }
    let past_start = orientation(apex, start, ray);
    if past_start.is_eq() && precedes(apex, start) == precedes(apex, ray) {
        return true;
    }
    match orientation(apex, start, end) {
        Ordering::Greater => past_start.is_gt() && orientation(apex, ray, end).is_gt(),
        Ordering::Equal => past_start.is_gt(),
        Ordering::Less => past_start.is_gt() || orientation(apex, ray, end).is_gt(),
    }
}

/// Whether the ray from `apex` through `ray` is inside the wedge, and along neither of its sides.
pub(crate) fn is_strictly_within(apex: Point, wedge: Wedge, ray: Point) -> bool {
    let is_along =
        orientation(apex, wedge[0], ray).is_eq() && precedes(apex, wedge[0]) == precedes(apex, ray);
    !is_along && starts_within(apex, wedge, ray)
}
