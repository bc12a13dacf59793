//! The capsule: a segment with a radius.

use num_traits::Float;

use super::circle::checked_radius;
use super::{Shape, ShapeRef, View};
use crate::error::Error;
use crate::pose::Pose;
use crate::rings::check_points;
use crate::scalar::{widen, widen_point};

/// All the points within a radius of a segment. It includes its boundary.
///
/// ```
/// use polyhit::{Capsule, Polygon, Relation};
///
/// let player = Capsule::new([0.0, 0.5], [0.0, 1.5], 0.5)?;
/// let floor = Polygon::rectangle([0.0, -1.0], [20.0, 2.0], 0.0)?;
/// assert_eq!(player.relate(&floor), Relation::Touching);
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Capsule<T> {
    a: [T; 2],
    b: [T; 2],
    radius: T,
}

/// # Construction and parts
impl<T: Float> Capsule<T> {
    /// The capsule around the segment from `a` to `b`, which may be equal. O(1).
    ///
    /// # Errors
    /// An end that is not finite, or a radius that is not positive and finite.
    #[inline]
    pub fn new(a: impl Into<[T; 2]>, b: impl Into<[T; 2]>, radius: T) -> Result<Self, Error> {
        let (a, b) = (a.into(), b.into());
        check_points(&[a, b])?;
        Ok(Self { a, b, radius: checked_radius(radius)? })
    }

    /// The first end of the segment.
    #[must_use]
    pub fn a(&self) -> [T; 2] {
        self.a
    }

    /// The second end of the segment.
    #[must_use]
    pub fn b(&self) -> [T; 2] {
        self.b
    }

    /// The radius.
    #[must_use]
    pub fn radius(&self) -> T {
        self.radius
    }
}

/// # Posing
impl<T: Float> Capsule<T> {
    /// A copy whose ends are rotated, translated and then rounded. O(1).
    ///
    /// # Errors
    /// A pose or a result that is not finite.
    pub fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        Self::new(pose.apply(self.a()), pose.apply(self.b()), self.radius)
            .map_err(|_| Error::PlacedOutOfRange)
    }

    /// Replaces this shape with [`shape.posed(pose)`](Self::posed).
    ///
    /// # Errors
    /// The same as [`posed`](Self::posed). On an error, `self` is unchanged.
    pub fn set_posed(&mut self, shape: &Self, pose: Pose<T>) -> Result<(), Error> {
        shape.posed(pose).map(|posed| *self = posed)
    }
}

impl<T: Float> Shape for Capsule<T> {
    type Scalar = T;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, T> {
        let core = View::segment([widen_point(self.a), widen_point(self.b)]);
        ShapeRef::new(core.with_radius(widen(self.radius)))
    }
}

/// The ends may come in either order.
impl<T: Float> PartialEq for Capsule<T> {
    fn eq(&self, other: &Self) -> bool {
        let ends = [self.a, self.b];
        self.radius == other.radius && (ends == [other.a, other.b] || ends == [other.b, other.a])
    }
}
