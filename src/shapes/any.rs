//! An owned shape of any kind.

use num_traits::Float;

use super::{Capsule, Circle, MultiPolyline, Polygon, Polyline, Region, Shape, ShapeRef};

/// Defines [`AnyShape`] and its conversions from a list of variants.
macro_rules! define_any_shape {
    ($($variant:ident($shape:ty)),+) => {
        /// A point or a shape of any kind, for lists that mix them.
        ///
        /// It has the methods of every shape. With the `geo-types` feature it is `TryFrom` a `Geometry`.
        ///
        /// ```
        /// use polyhit::{AnyShape, Circle, Polyline, ShapeIndex};
        ///
        /// let (pond, road) = (Circle::new([0.0, 0.0], 2.0)?, Polyline::new([[1.0, 0.0], [9.0, 0.0]])?);
        /// let map = ShapeIndex::<AnyShape<f64>>::new([pond.into(), road.into(), [5.0, 5.0].into()]);
        /// assert!(map.pairs().eq([(0, 1)]));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyShape<T: Float> {
            $(
                #[doc = concat!("A `", stringify!($shape), "`.")]
                $variant($shape),
            )+
        }

        $(impl<T: Float> From<$shape> for AnyShape<T> {
            fn from(shape: $shape) -> Self {
                Self::$variant(shape)
            }
        })+

        impl<T: Float> Shape for AnyShape<T> {
            type Scalar = T;

            #[inline]
            fn as_shape(&self) -> ShapeRef<'_, T> {
                match self {
                    $(Self::$variant(shape) => shape.as_shape(),)+
                }
            }
        }
    };
}

define_any_shape!(
    Point([T; 2]),
    Polygon(Polygon<T>),
    Region(Region<T>),
    Polyline(Polyline<T>),
    MultiPolyline(MultiPolyline<T>),
    Circle(Circle<T>),
    Capsule(Capsule<T>)
);
