//! The queries that tell a shape's boundary from its interior.

use core::cmp::Ordering;

use num_traits::Float;

use crate::shapes::{Shape, ShapeRef};

/// How two shapes lie with respect to each other. See [`Polygon::relate`](crate::Polygon::relate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// They have no point in common.
    Disjoint,
    /// They meet, but their interiors do not.
    Touching,
    /// Their interiors meet. One may lie inside the other.
    Overlapping,
}

/// Where a point lies with respect to a shape. See [`Polygon::locate`](crate::Polygon::locate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// Not in the shape. A point that is not finite is outside every shape.
    Outside,
    /// Exactly on the boundary.
    Boundary,
    /// In the interior.
    Inside,
}

share!(
    /// # Touching or overlapping
    impl<T: Float> EveryShape {
        /// Whether the shapes are disjoint, only touch, or overlap. Exact and symmetric, at the cost
        /// of [`intersects`](Self::intersects).
        ///
        /// `Touching` is the OGC's *touches*. The interior of a polyline is everything except its two
        /// ends. That of a multi-polyline is everything except the points where an odd number of its
        /// lines end. A point is its own interior.
        ///
        /// ```
        /// use polyhit::{Polygon, Relation};
        ///
        #[doc = example_shape!()]
        /// let wall = Polygon::rectangle([2.0, 0.0], [2.0, 8.0], 0.0)?;
        /// assert_eq!(shape.relate(&wall), Relation::Touching);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn relate(&self, other: &(impl Shape<Scalar = T> + ?Sized)) -> Relation {
            match self.as_shape().view.overlap_sign(&other.as_shape().view, true) {
                Ordering::Less => Relation::Disjoint,
                Ordering::Equal => Relation::Touching,
                Ordering::Greater => Relation::Overlapping,
            }
        }

        /// Whether the point is inside the shape, on its boundary or outside.
        ///
        /// The boundary of a polyline is its two ends, and that of a multi-polyline is the points
        /// where an odd number of its lines end. Exact. About O(log n), and O(n) among many long
        /// slanted edges.
        ///
        /// ```
        /// use polyhit::Location;
        ///
        #[doc = example_shape!()]
        /// assert_eq!(shape.locate([1.0, 0.0]), Location::Boundary);
        /// assert_eq!(shape.locate([1.0, 0.5]), Location::Outside);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn locate(&self, point: impl Into<[T; 2]>) -> Location {
            match self.as_shape().view.overlap_sign(&ShapeRef::point(point.into()).view, true) {
                Ordering::Less => Location::Outside,
                Ordering::Equal => Location::Boundary,
                Ordering::Greater => Location::Inside,
            }
        }
    }
);
