//! The result of a ray cast or a sweep in `f64`, and the rule for merging simultaneous impacts.

use crate::predicate::cross;
use crate::scalar::{ORIGIN, Point, power_of_two, scaled_direction};

/// The time of impact and the contact, before they are rounded to the caller's float type.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub(crate) time: f64,
    pub(crate) point: Point,
    /// The outward normals of the surfaces that block the motion, on its left and on its right.
    /// They differ only at a vertex. A normal is zero if nothing blocks that side.
    pub(crate) normals: [Point; 2],
    /// The edge that was hit, if a ray hit a straight edge. Otherwise this has zero length.
    pub(crate) edge: [Point; 2],
}

impl Impact {
    /// Two times within this factor of each other may differ only by rounding, so they count as
    /// simultaneous.
    pub(crate) const TIE: f64 = 1.0 + power_of_two(-29);

    pub(crate) fn new(time: f64, point: Point, normal: Point) -> Self {
        Self { time, point, normals: [normal; 2], edge: [ORIGIN; 2] }
    }

    /// Of the two normals, the one whose surface blocks the motion least.
    #[inline(always)]
    pub(crate) fn normal(&self, motion: Point) -> Point {
        match self.normals {
            [left, right] if left == right => left,
            [ORIGIN, only] | [only, ORIGIN] => only,
            [left, right] => {
                if tilt(left, motion) + tilt(right, motion) > 0.0 {
                    left
                } else {
                    right
                }
            }
        }
    }

    /// The earlier of two impacts. Simultaneous impacts block the motion together, so on each side
    /// the result keeps the normal that makes the obstacle wider. This is why the seam between two
    /// edges or tiles does not act as a vertex.
    pub(crate) fn join(self, other: Self, motion: Point) -> Self {
        let (mut first, second) =
            if other.time < self.time { (other, self) } else { (self, other) };
        if second.time <= first.time * Self::TIE {
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                let (lhs, rhs) = (first.normals[side], second.normals[side]);
                if rhs != ORIGIN
                    && (lhs == ORIGIN || sign * tilt(rhs, motion) < sign * tilt(lhs, motion))
                {
                    first.normals[side] = rhs;
                }
            }
        }
        first
    }
}

/// The component of a normal to the left of the motion, up to a positive factor.
fn tilt(normal: Point, motion: Point) -> f64 {
    cross(scaled_direction(motion), normal)
}

/// Whether the motion's component along `direction` is positive by more than the motion's rounding
/// error. `epsilon` is the machine epsilon of the type that the motion was rounded to.
pub(crate) fn moves_along(motion: Point, direction: Point, epsilon: f64) -> bool {
    let [x, y] = scaled_direction(motion);
    let (x_term, y_term) = (x * direction[0], y * direction[1]);
    x_term + y_term > 4.0 * epsilon * (x_term.abs() + y_term.abs())
}
