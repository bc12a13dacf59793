//! The circle: a point with a radius.

use num_traits::Float;

use super::{Shape, ShapeRef, View};
use crate::error::Error;
use crate::pose::Pose;
use crate::rings::check_points;
use crate::scalar::{is_usable, widen, widen_point};

/// All the points within a radius of a centre. It includes its boundary.
///
/// ```
/// let ball = polyhit::Circle::new([0.0, 0.0], 5.0)?;
/// assert!(ball.contains_point([3.0, 4.0]) && !ball.contains_point([3.0, 4.0_f64.next_up()]));
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle<T> {
    center: [T; 2],
    radius: T,
}

/// # Construction and parts
impl<T: Float> Circle<T> {
    /// The circle with this centre and radius. O(1).
    ///
    /// # Errors
    /// A centre that is not finite, or a radius that is not positive and finite.
    #[inline]
    pub fn new(center: impl Into<[T; 2]>, radius: T) -> Result<Self, Error> {
        let center = center.into();
        check_points(&[center])?;
        Ok(Self { center, radius: checked_radius(radius)? })
    }

    /// The centre.
    #[must_use]
    pub fn center(&self) -> [T; 2] {
        self.center
    }

    /// The radius.
    #[must_use]
    pub fn radius(&self) -> T {
        self.radius
    }
}

/// # Posing
impl<T: Float> Circle<T> {
    /// A copy whose centre is rotated, translated and then rounded. O(1).
    ///
    /// # Errors
    /// A pose or a result that is not finite.
    pub fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        Self::new(pose.apply(self.center), self.radius).map_err(|_| Error::PlacedOutOfRange)
    }

    /// Replaces this shape with [`shape.posed(pose)`](Self::posed).
    ///
    /// # Errors
    /// The same as [`posed`](Self::posed). On an error, `self` is unchanged.
    pub fn set_posed(&mut self, shape: &Self, pose: Pose<T>) -> Result<(), Error> {
        shape.posed(pose).map(|posed| *self = posed)
    }
}

#[inline]
pub(super) fn checked_radius<T: Float>(radius: T) -> Result<T, Error> {
    if radius > T::zero() && is_usable([radius; 2]) {
        Ok(radius)
    } else {
        Err(Error::InvalidRadius)
    }
}

impl<T: Float> Shape for Circle<T> {
    type Scalar = T;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::new(View::point(widen_point(self.center)).with_radius(widen(self.radius)))
    }
}
