//! A shape's bounding box, and its borrowed view.

use num_traits::Float;

use crate::bounds::Bounds;
use crate::scalar::{narrow, sum_rounded_up};
use crate::shapes::{Shape, ShapeRef};

share!(
    /// # Bounding box and view
    impl<T: Float> EveryShape {
        /// [`Shape::as_shape`], with no need to import the trait.
        #[must_use]
        pub fn as_shape(&self) -> ShapeRef<'_, T> {
            Shape::as_shape(self)
        }

        /// The smallest axis-aligned box that contains the shape. O(1), or O(n) for a posed polygon.
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert_eq!(shape.bounds().max[0], 1.0);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn bounds(&self) -> Bounds<T> {
            let (view, mut buffer) = (self.as_shape().view, None);
            let bounds =
                if view.is_posed() { view.resolve(&mut buffer).bounds } else { view.bounds };
            let (Bounds { min, max }, radius) = (bounds.narrow::<T>(), narrow(view.radius));
            // Round outwards, so that the box still contains the whole shape.
            let grow = |side: T| if view.is_round { sum_rounded_up(side, radius) } else { side };
            Bounds { min: min.map(|side| T::zero() - grow(-side)), max: max.map(grow) }
        }
    }
);
