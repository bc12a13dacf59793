//! The first shape that a ray or a sweep meets.

use num_traits::{Float, One};

use super::ShapeIndex;
use crate::bounds::Bounds;
use crate::convex::Impact;
use crate::query::{Hit, Ray};
use crate::scalar::{
    ORIGIN, Point, epsilon, is_finite, narrow_non_negative, smallest, widen, widen_point,
};
use crate::shapes::{ConvexShape, Shape, View};

/// # Rays and sweeps
impl<S: Shape> ShapeIndex<S> {
    /// The first [hit of a ray](crate::Polygon::cast_ray) at a time up to `max_time`, which may be
    /// infinite, and the shape that it hits.
    ///
    /// `filter` gets a shape's position before each exact test, and returns false to ignore the shape.
    /// If several shapes are hit at the same time, the first in the list wins. About O(log n), plus a
    /// test for each bounding box that the ray passes through.
    ///
    /// ```
    /// use polyhit::{Circle, ShapeIndex};
    ///
    /// let pillars = ShapeIndex::new([Circle::new([0.0, 0.0], 1.0)?, Circle::new([6.0, 0.0], 1.0)?]);
    /// let (index, hit) = pillars.cast_ray([0.0, 0.0], [1.0, 0.0], 50.0, |index| index != 0).unwrap();
    /// assert_eq!((index, hit.time), (1, 5.0));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn cast_ray(
        &self,
        origin: impl Into<[S::Scalar; 2]>,
        direction: impl Into<[S::Scalar; 2]>,
        max_time: S::Scalar,
        filter: impl FnMut(usize) -> bool,
    ) -> Option<(usize, Hit<S::Scalar>)> {
        let ray = Ray::new(origin.into(), direction.into())?;
        let start = Bounds { min: ray.origin, max: ray.origin };
        let (index, impact) =
            self.first_impact(&start, ray.direction, max_time, filter, |shape, limit| {
                ray.impact(&shape.resolve(&mut None), limit)
            })?;
        let view = self.shapes[index].as_shape().view;
        Some((index, ray.hit(impact, &view, &view.resolve(&mut None))))
    }

    /// The first [hit of a sweep](crate::Polygon::sweep), and the shape that it hits.
    ///
    /// `filter`, ties and cost are as for [`cast_ray`](Self::cast_ray). To move a character
    /// along the obstacles that it hits, use [`slide`](Self::slide).
    #[must_use]
    pub fn sweep(
        &self,
        mover: impl ConvexShape<Scalar = S::Scalar>,
        motion: impl Into<[S::Scalar; 2]>,
        filter: impl FnMut(usize) -> bool,
    ) -> Option<(usize, Hit<S::Scalar>)> {
        let mut buffer = None;
        let mover = mover.as_shape().view.resolve(&mut buffer).to_view();
        let motion: Point = widen_point(motion.into());
        if !is_finite(motion) {
            return None;
        }
        let impact_on = |shape: &View<'_>, _| mover.impact(motion, shape, epsilon::<S::Scalar>());
        let (index, impact) =
            self.first_impact(&mover.padded_bounds(), motion, S::Scalar::one(), filter, impact_on)?;
        Some((index, Hit::rounded(impact, motion)))
    }

    /// The earliest impact of something that starts in the box `mover`. `impact_on` tests one shape, and
    /// is told the latest time that still matters.
    ///
    /// Times are compared after rounding to the caller's type, so that ties break as in a loop over
    /// all the shapes.
    #[inline(always)]
    fn first_impact(
        &self,
        mover: &Bounds<f64>,
        motion: Point,
        max_time: S::Scalar,
        mut filter: impl FnMut(usize) -> bool,
        impact_on: impl Fn(&View<'_>, f64) -> Option<Impact>,
    ) -> Option<(usize, Impact)> {
        // Pad the limit, so that hits which round to a tie are still visited.
        let padded = |time: S::Scalar| -> f64 {
            let factor = Impact::TIE * Impact::TIE + epsilon::<S::Scalar>();
            widen(time) * factor + widen(smallest::<S::Scalar>())
        };
        let limit: f64 = if max_time.is_nan() {
            -1.0
        } else if motion == ORIGIN {
            0.0
        } else {
            padded(max_time)
        };
        let mut best: Option<Impact> = None;
        // (rounded time, position in the list) of the best impact so far.
        let mut best_rank: (S::Scalar, usize) = (max_time, usize::MAX);
        let mut visit = |index: usize, limit: f64| -> f64 {
            let found: Option<Impact> = if filter(index) {
                impact_on(&self.shapes[index].as_shape().view, limit)
            } else {
                None
            };
            match found.map(|impact| (narrow_non_negative(impact.time), index)) {
                Some(rank) if rank < best_rank => {
                    (best, best_rank) = (found, rank);
                    padded(rank.0)
                }
                _ => limit,
            }
        };
        self.tree.visit_swept_items(mover, motion, limit, &mut visit);
        best.map(|impact| (best_rank.1, impact))
    }
}
