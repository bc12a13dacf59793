//! A convex shape under a pose.

use alloc::boxed::Box;
use core::fmt;

use num_traits::Float;

use super::placement::Placement;
use super::view::{LazyCore, View};
use super::{ConvexShape, Core, Shape, ShapeRef};
use crate::convex::Convex;
use crate::error::Error;
use crate::pose::Pose;
use crate::scalar::{Point, is_finite, widen_point};

/// A convex shape and a pose. It is the shape that [`posed`](crate::Polygon::posed) would return,
/// with the same answers, but its vertices are computed only when a query needs them.
///
/// Use it for shapes that move in every frame. `S` may be a shape, a reference, or a pointer that
/// many bodies share. A `Posed` of a `Posed` is the shape that is posed twice. A query on a posed
/// polygon of more than 8 vertices may allocate.
///
/// For what only a [`Polygon`](crate::Polygon) has, such as `vertices` or `split_by_line`, make the
/// copy with `body.shape().posed(body.pose())`.
///
/// ```
/// use std::sync::Arc;
/// use polyhit::{Polygon, Pose, Posed};
///
/// let rock = Arc::new(Polygon::new([[2.0, 0.0], [-1.0, 1.0], [-1.0, -1.0]])?);
/// let resting = rock.as_posed(Pose::translation([4.0, 0.0]))?;
/// let mut flying = Posed::new(Arc::clone(&rock), Pose::new([0.0, 0.0], 1.5))?;
/// assert!(!flying.intersects(&resting));
/// flying.set_pose(Pose::translation([1.0, 0.0]))?;
/// assert!(flying.intersects(&resting));
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone)]
pub struct Posed<S: ConvexShape> {
    core: PosedCore,
    shape: S,
    pose: Pose<S::Scalar>,
    /// The rounded vertices of `shape`, if that is itself a posed polygon.
    inner_model: Option<Box<Convex>>,
}

#[derive(Clone, Copy)]
enum PosedCore {
    Polygon(Placement),
    /// The posed ends of a capsule's segment, or a circle's centre twice.
    Ends([Point; 2]),
}

/// # Construction and parts
impl<T: Float, S: ConvexShape<Scalar = T>> Posed<S> {
    /// `shape` under `pose`. O(1) and with no allocation, unless `shape` is a posed polygon.
    ///
    /// # Errors
    /// The same as the `posed` method of `shape`.
    #[inline(always)]
    pub fn new(shape: S, pose: Pose<T>) -> Result<Self, Error> {
        let view = shape.as_shape().view;
        let inner_model = match view.core {
            LazyCore::Posed(model, placement) => {
                Some(Box::new(placement.resolve(model, &mut None).clone()))
            }
            _ => None,
        };
        let core = PosedCore::new(&view, inner_model.as_deref(), &pose)?;
        Ok(Self { core, shape, pose, inner_model })
    }

    /// The shape, in its own coordinates.
    #[must_use]
    pub fn shape(&self) -> &S {
        &self.shape
    }

    /// The pose.
    #[must_use]
    pub fn pose(&self) -> Pose<T> {
        self.pose
    }

    /// Replaces the pose. O(1).
    ///
    /// # Errors
    /// The same as [`new`](Self::new). On an error, `self` is unchanged.
    #[inline]
    pub fn set_pose(&mut self, pose: Pose<T>) -> Result<(), Error> {
        self.core =
            PosedCore::new(&self.shape.as_shape().view, self.inner_model.as_deref(), &pose)?;
        self.pose = pose;
        Ok(())
    }
}

share!(
    /// # Posing without a copy
    impl<T: Float> PlainConvexShape {
        /// This shape under `pose`, as a [`Posed`] that borrows it. O(1), with no allocation.
        ///
        /// It gives the same answers as [`posed`](Self::posed). Use it for a shape that moves in every
        /// frame, and `posed` for one that stays where it is through many queries.
        ///
        /// # Errors
        /// The same as [`posed`](Self::posed).
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert!(shape.as_posed(polyhit::Pose::quarter_turns([5.0, 0.0], 1))?.contains_point([5.0, 1.0]));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline(always)]
        pub fn as_posed(&self, pose: Pose<T>) -> Result<Posed<&Self>, Error> {
            Posed::new(self, pose)
        }
    }
);

/// The polygon to which the pose applies, if `view` is one.
fn find_model<'a>(view: &View<'a>, inner_model: Option<&'a Convex>) -> Option<&'a Convex> {
    match view.core {
        LazyCore::Stored(Core::Convex(model)) => Some(model),
        LazyCore::Posed(..) => inner_model,
        _ => None,
    }
}

impl PosedCore {
    #[inline(always)]
    fn new<T: Float>(
        view: &View<'_>,
        inner_model: Option<&Convex>,
        pose: &Pose<T>,
    ) -> Result<Self, Error> {
        if let Some(model) = find_model(view, inner_model) {
            return Placement::new(model, pose).map(Self::Polygon);
        }
        let [a, b] = view.get_segment_ends();
        let ends = [widen_point(pose.transform_point(a)), widen_point(pose.transform_point(b))];
        // An empty shape stays empty.
        let is_valid = (is_finite(ends[0]) & is_finite(ends[1])) | view.is_empty();
        is_valid.then_some(Self::Ends(ends)).ok_or(Error::PlacedOutOfRange)
    }
}

impl<S: ConvexShape> Shape for Posed<S> {
    type Scalar = S::Scalar;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, S::Scalar> {
        let view = self.shape.as_shape().view;
        let posed = match (find_model(&view, self.inner_model.as_deref()), &self.core) {
            (Some(model), PosedCore::Polygon(placement)) => {
                View::new(placement.bounds, LazyCore::Posed(model, placement))
            }
            (None, &PosedCore::Ends([point, _])) if view.get_point().is_some() => {
                View::point(point)
            }
            (None, &PosedCore::Ends(ends)) => View::segment(ends),
            _ => unreachable!("a convex shape cannot change its kind"),
        };
        ShapeRef::new(View { radius: view.radius, is_round: view.is_round, ..posed })
    }
}

impl<S: ConvexShape<Scalar: fmt::Debug> + fmt::Debug> fmt::Debug for Posed<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Posed").field("shape", &self.shape).field("pose", &self.pose).finish()
    }
}
