//! The edge and the vertex at which two cores come nearest, and the gap, points and normal derived
//! from them.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use crate::predicate::{
    Extended, Radii, Real, cross_sign, dot_sign, is_in_safe_range, nearest_on_segment, normalise,
    offset, orientation, right_normal, segment_distance, with_real,
};
use crate::scalar::{ORIGIN, Point, negate};

/// An edge of one core and a vertex of the other. The edge may have zero length.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nearest {
    pub(crate) edge: [Point; 2],
    pub(crate) corner: Point,
    /// Whether the edge belongs to the first core.
    pub(crate) of_a: bool,
    pub(crate) distance: f64,
}

impl Nearest {
    /// Returns the nearer of `self` and `best`. A tie goes to `best`.
    pub(crate) fn or_nearer(self, best: Option<Self>) -> Self {
        // Distances that overflow `f64` are compared in extended range, because they can become
        // finite once the radii are subtracted.
        let is_nearer = |best: &Self| {
            best.distance < self.distance
                || (best.distance == self.distance
                    && (self.distance < f64::INFINITY
                        || best.extended_distance() <= self.extended_distance()))
        };
        best.filter(is_nearer).unwrap_or(self)
    }

    fn is_in_safe_range(&self) -> bool {
        is_in_safe_range(self.edge[0])
            & is_in_safe_range(self.edge[1])
            & is_in_safe_range(self.corner)
    }

    /// The distance minus the sum of the radii.
    #[inline(always)]
    pub(crate) fn gap(&self, radii: Radii) -> f64 {
        let gap = self.distance - f64::sum(radii);
        if gap.is_finite() {
            gap
        } else {
            (self.extended_distance() - Extended::sum(radii)).rounded()
        }
    }

    /// The distance, in a type that cannot overflow.
    #[cold]
    fn extended_distance(&self) -> Extended {
        segment_distance(self.edge, self.corner)
    }

    /// The nearest point of the first core, and of the second.
    pub(crate) fn points(&self) -> [Point; 2] {
        let foot = with_real!(self.is_in_safe_range(), R => {
            nearest_on_segment::<R>(self.edge, self.corner)
        });
        select_unpredictable(self.of_a, [foot, self.corner], [self.corner, foot])
    }

    /// The endpoint of the edge that is nearest to the vertex. Returns `None` if the vertex
    /// projects onto the edge, even if it projects exactly onto an endpoint.
    fn nearest_end(&self) -> Option<Point> {
        let [start, end] = self.edge;
        if start == end || dot_sign(start, end, start, self.corner).is_lt() {
            Some(start)
        } else {
            dot_sign(start, end, end, self.corner).is_gt().then_some(end)
        }
    }

    /// The edge, directed so that the vertex is on its right.
    fn facing_edge(&self) -> [Point; 2] {
        let [start, end] = self.edge;
        if orientation(start, end, self.corner).is_gt() { [end, start] } else { [start, end] }
    }

    /// The unit vector from the first core to the second. The cores must be disjoint.
    pub(crate) fn normal(&self) -> Point {
        let to_vertex = with_real!(self.is_in_safe_range(), R => match self.nearest_end() {
            Some(end) => normalise::<R>(offset(end, self.corner)).0,
            None => right_normal::<R>(self.facing_edge()).0,
        });
        if self.of_a { to_vertex } else { negate(to_vertex) }
    }

    /// Returns `Greater` if `motion` starts to bring the first core nearer to the second, `Less` if
    /// it takes it away, and `Equal` if it is perpendicular to the normal. Exact.
    pub(crate) fn approach(&self, motion: Point) -> Ordering {
        let [start, end] = self.facing_edge();
        let to_vertex = match self.nearest_end() {
            Some(end) => dot_sign(end, self.corner, ORIGIN, motion),
            None => cross_sign(ORIGIN, motion, start, end),
        };
        if self.of_a { to_vertex } else { to_vertex.reverse() }
    }
}
