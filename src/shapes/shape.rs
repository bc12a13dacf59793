//! The traits that shapes implement.

use alloc::boxed::Box;
use alloc::rc::Rc;

use num_traits::Float;

use super::{Capsule, Circle, Polygon, Posed, Region, ShapeRef, View};
use crate::bounds::Bounds;
use crate::query::{Hit, Penetration};
use crate::scalar::widen_point;

/// Anything that can be the argument of a query such as `intersects`, or go into a
/// [`ShapeIndex`](crate::ShapeIndex).
///
/// This crate's shapes implement it, and so do references and smart pointers to a shape. So does a
/// point that is an array `[x, y]`, a tuple `(x, y)` or, with the `geo-types` feature, a `Point` or a
/// `Coord`. For a vector of glam or nalgebra, pass its array. A type of your own takes one line:
///
/// ```
/// use polyhit::{Polygon, Shape, ShapeRef};
///
/// struct Crate { weight: u32, outline: Polygon<f32> }
///
/// impl Shape for Crate {
///     type Scalar = f32;
///     fn as_shape(&self) -> ShapeRef<'_, f32> { self.outline.as_shape() }
/// }
///
/// let floor = Polygon::rectangle([0.0, -1.0], [20.0, 2.0], 0.0)?;
/// let cargo = Crate { weight: 9, outline: Polygon::rectangle([0.0, 1.0], [2.0, 2.0], 0.0)? };
/// assert!(floor.intersects(&cargo) && cargo.as_shape().contains_point([0.0, 1.0]));
/// # Ok::<(), polyhit::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape",
    note = "a point is a shape as `[x, y]` or `(x, y)`, so convert a vector to an array",
    note = "for a type of your own, implement `polyhit::Shape`"
)]
pub trait Shape {
    /// The type of the coordinates.
    type Scalar: Float;

    /// A borrowed view, which has all the methods that every shape has. O(1).
    fn as_shape(&self) -> ShapeRef<'_, Self::Scalar>;
}

/// A [`Polygon`], which may be [`Posed`], or a [`Region`], or a pointer to one: the shapes that `intersection_area` and `iou` take.
///
/// ```compile_fail,E0277
/// let tile = polyhit::Polygon::rectangle([0.0, 0.0], [2.0, 2.0], 0.0).unwrap();
/// tile.iou(&tile.as_shape()); // a view could be of any shape
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `Polygon` or a `Region`")]
pub trait Polygonal: Shape + sealed::Polygonal {
    /// See [`Polygon::area`]. It is zero for `None`.
    #[inline(always)]
    #[must_use]
    fn area(&self) -> Self::Scalar {
        self.as_shape().view.compute_area()
    }

    /// See [`Polygon::covers`]. It is false if either shape is empty.
    #[inline(always)]
    #[must_use]
    fn covers(&self, other: &(impl Shape<Scalar = Self::Scalar> + ?Sized)) -> bool
    where
        Self: Sized,
    {
        self.as_shape().view.covers(&other.as_shape().view)
    }

    /// See [`Polygon::intersection_area`].
    #[inline(always)]
    #[must_use]
    fn intersection_area(
        &self,
        other: &(impl Polygonal<Scalar = Self::Scalar> + ?Sized),
    ) -> Self::Scalar
    where
        Self: Sized,
    {
        self.as_shape().view.compute_intersection_area(&other.as_shape().view)
    }

    /// See [`Polygon::iou`].
    #[inline(always)]
    #[must_use]
    fn iou(&self, other: &(impl Polygonal<Scalar = Self::Scalar> + ?Sized)) -> Self::Scalar
    where
        Self: Sized,
    {
        self.as_shape().view.compute_iou(&other.as_shape().view)
    }
}

/// A [`Polygon`], [`Circle`] or [`Capsule`], which may be [`Posed`], or a pointer to one: the shapes
/// that can be swept and pushed apart.
///
/// Other types cannot implement it. For a mover that is one of several kinds, use
/// `Box<dyn ConvexShape<Scalar = T>>`:
///
/// ```
/// use polyhit::{Circle, ConvexShape, Polygon, ShapeIndex};
///
/// let level = ShapeIndex::new([Polygon::rectangle([0.0, -1.0], [20.0, 2.0], 0.0)?]);
/// let movers: [Box<dyn ConvexShape<Scalar = f32>>; 2] = [
///     Box::new(Circle::new([0.0, 3.0], 1.0)?),
///     Box::new(Polygon::rectangle([5.0, 3.0], [2.0, 2.0], 0.0)?),
/// ];
/// for mover in &movers {
///     let (_, hit) = level.sweep(mover, [0.0, -4.0], |_| true).unwrap();
///     assert_eq!(hit.time, 0.5);
/// }
/// # Ok::<(), polyhit::Error>(())
/// ```
///
/// Rust cannot call a generic method on a plain `&dyn ConvexShape`, so there write
/// `ConvexShape::penetration(&shape, other)`.
///
/// A region is not one, even if it happens to be convex:
///
/// ```compile_fail,E0277
/// let tile = polyhit::Polygon::rectangle([0.0, 0.0], [2.0, 2.0], 0.0).unwrap();
/// tile.penetration(&polyhit::Region::from(tile.clone()));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Polygon`, `Circle` or `Capsule`",
    note = "for a mover that is one of several kinds, use `Box<dyn ConvexShape<Scalar = T>>`"
)]
pub trait ConvexShape: Shape + sealed::ConvexShape {
    /// See [`Polygon::penetration`].
    #[inline(always)]
    #[must_use]
    fn penetration(
        &self,
        other: &(impl ConvexShape<Scalar = Self::Scalar> + ?Sized),
    ) -> Option<Penetration<Self::Scalar>>
    where
        Self: Sized,
    {
        Penetration::find(&self.as_shape().view, &other.as_shape().view)
    }

    /// See [`Polygon::sweep`].
    #[inline(always)]
    #[must_use]
    fn sweep(
        &self,
        motion: impl Into<[Self::Scalar; 2]>,
        other: &(impl Shape<Scalar = Self::Scalar> + ?Sized),
    ) -> Option<Hit<Self::Scalar>>
    where
        Self: Sized,
    {
        self.as_shape().view.sweep(motion.into(), &other.as_shape().view)
    }
}

/// Other crates cannot name these traits, so they cannot mark a concave shape as convex, for example.
mod sealed {
    pub trait Polygonal {}

    #[diagnostic::on_unimplemented(
        message = "only polyhit's own shapes can implement `ConvexShape`",
        note = "for a mover that is one of several kinds, use `Box<dyn ConvexShape<Scalar = T>>`"
    )]
    pub trait ConvexShape {}
}

#[diagnostic::do_not_recommend]
impl<S: Shape + sealed::Polygonal + ?Sized> Polygonal for S {}
#[diagnostic::do_not_recommend]
impl<S: Shape + sealed::ConvexShape + ?Sized> ConvexShape for S {}

impl<T: Float> sealed::Polygonal for Polygon<T> {}
impl<T: Float> sealed::Polygonal for Region<T> {}
impl<T: Float> sealed::ConvexShape for Polygon<T> {}
impl<T: Float> sealed::ConvexShape for Circle<T> {}
impl<T: Float> sealed::ConvexShape for Capsule<T> {}
impl<S: ConvexShape> sealed::ConvexShape for Posed<S> {}
impl<S: ConvexShape + Polygonal> sealed::Polygonal for Posed<S> {}

/// A point is its own interior. A point that is not finite intersects nothing, and its distances are NaN.
impl<T: Float> Shape for [T; 2] {
    type Scalar = T;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::point(*self)
    }
}

/// A point, like `[T; 2]`.
impl<T: Float> Shape for (T, T) {
    type Scalar = T;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::point([self.0, self.1])
    }
}

impl<T: Float> Shape for Bounds<T> {
    type Scalar = T;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::new(View::of_box(Bounds {
            min: widen_point(self.min),
            max: widen_point(self.max),
        }))
    }
}

/// `None` is an empty shape: it intersects nothing, its areas are zero and its distances are NaN.
///
/// ```
/// use polyhit::{Polygon, Polygonal};
///
/// let boxes = [2.0, 0.0].map(|width| Polygon::rectangle([0.0, 0.0], [width, 1.0], 0.0).ok());
/// assert_eq!((boxes[0].iou(&boxes[0]), boxes[0].iou(&boxes[1])), (1.0, 0.0));
/// ```
impl<S: Shape> Shape for Option<S> {
    type Scalar = S::Scalar;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, S::Scalar> {
        match self {
            Some(shape) => shape.as_shape(),
            None => ShapeRef::new(View::point([f64::NAN; 2])),
        }
    }
}

impl<S: Polygonal> sealed::Polygonal for Option<S> {}
impl<S: ConvexShape> sealed::ConvexShape for Option<S> {}

/// Makes a pointer to a shape a shape of the same kind.
macro_rules! forward_through {
    ($($pointer:ty),+) => {$(
        impl<S: Shape + ?Sized> Shape for $pointer {
            type Scalar = S::Scalar;

            #[inline(always)]
            fn as_shape(&self) -> ShapeRef<'_, S::Scalar> {
                S::as_shape(self)
            }
        }

        impl<S: Polygonal + ?Sized> sealed::Polygonal for $pointer {}
        impl<S: ConvexShape + ?Sized> sealed::ConvexShape for $pointer {}
    )+};
}

forward_through!(&S, &mut S, Box<S>, Rc<S>);
#[cfg(target_has_atomic = "ptr")]
forward_through!(alloc::sync::Arc<S>);
