//! What rays and sweeps return.

use num_traits::Float;

use crate::convex::Impact;
use crate::scalar::{Point, narrow_non_negative, narrow_point};

/// The first contact of a [ray](crate::Polygon::cast_ray) or a [sweep](crate::Polygon::sweep).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// The time of contact, as a multiple of the direction or the motion.
    ///
    /// It is zero only for contact at the start. Otherwise its relative error is under 1e-9 before
    /// rounding to `T`. If either shape is round, the bound is on the gap instead: at this time it is
    /// within 1e-13 of the size of the bounding box around both shapes.
    pub time: T,
    /// The point of contact on the shape that is hit. If two sides lie flush, it is the middle of
    /// their contact. A ray's point is rounded out of the shape, so it is inside only if the ray
    /// starts there.
    pub point: [T; 2],
    /// The unit normal of the contact, pointing out of the shape that is hit. At a corner, it is the
    /// normal of whichever side opposes the motion less.
    pub normal: [T; 2],
}

impl<T: Float> Hit<T> {
    /// Rounds an impact to the caller's float type.
    #[inline(always)]
    pub(crate) fn rounded(impact: Impact, motion: Point) -> Self {
        Self {
            time: narrow_non_negative(impact.time),
            point: narrow_point(impact.point),
            normal: narrow_point(impact.normal(motion)),
        }
    }
}
