//! Where a ray first meets a shape.

use core::cmp::Ordering;

use num_traits::Float;

use super::Hit;
use crate::bounds::Bounds;
use crate::convex::{self, Impact};
use crate::edges::{self, RayHit};
use crate::scalar::{ORIGIN, Point, Precision, add_scaled, is_finite, negate, widen_point};
use crate::shapes::{Core, Resolved, View};

share!(
    /// # Rays
    impl<T: Float> EveryShape {
        /// Where the ray `origin + time * direction` first meets the shape. Grazing it counts.
        ///
        /// A ray from inside hits at time 0, even with a zero direction, and gets the normal of the
        /// nearest side. A ray from the boundary hits at time 0 unless it leaves at once, so a
        /// ricochet can start from [`Hit::point`] with no offset. `None` if a coordinate is not
        /// finite. Whether it hits is exact. About O(log n), and up to O(n) from inside.
        ///
        /// ```
        #[doc = example_shape!()]
        /// let hit = shape.cast_ray([5.0, 0.0], [-2.0, 0.0]).unwrap();
        /// assert_eq!((hit.time, hit.point), (2.0, [1.0, 0.0]));
        /// // A ray that bounces back from there does not hit the shape again.
        /// assert_eq!(shape.cast_ray(hit.point, [2.0, 0.0]), None);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn cast_ray(
            &self,
            origin: impl Into<[T; 2]>,
            direction: impl Into<[T; 2]>,
        ) -> Option<Hit<T>> {
            let (ray, mut buffer) = (Ray::new(origin.into(), direction.into())?, None);
            let view = self.as_shape().view;
            let shape = view.resolve(&mut buffer);
            ray.impact(&shape, f64::INFINITY).map(|impact| ray.hit(impact, &view, &shape))
        }
    }
);

/// A finite origin and direction. The direction may be zero.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) origin: Point,
    pub(crate) direction: Point,
}

impl Ray {
    /// Returns `None` if a coordinate is not finite.
    #[inline(always)]
    pub(crate) fn new<T: Float>(origin: [T; 2], direction: [T; 2]) -> Option<Self> {
        let (origin, direction) = (widen_point(origin), widen_point(direction));
        (is_finite(origin) & is_finite(direction)).then_some(Self { origin, direction })
    }

    /// The first impact on a shape. The result may be `None` if that is later than the time `limit`.
    #[inline(always)]
    pub(crate) fn impact(self, shape: &Resolved<'_>, limit: f64) -> Option<Impact> {
        let Self { origin, direction } = self;
        let start_sign = shape.overlap_sign(&Resolved::of_point(origin), true);
        if start_sign.is_ge()
            && let Some(normal) = self.normal_at_start(shape, start_sign)
        {
            return Some(Impact::new(0.0, origin, normal));
        }
        match shape.core {
            _ if direction == ORIGIN || !shape.is_finite() => None,
            Core::Edges(_) => edges::cast_ray(&shape.core, origin, direction, limit),
            // A ray that leaves a convex shape does not come back.
            _ if start_sign.is_ge() => None,
            Core::Convex(_) if !shape.is_round => {
                edges::cast_ray(&shape.core, origin, direction, limit)
            }
            _ => Resolved::of_point(origin).round_impact(direction, shape, false, false),
        }
    }

    /// The normal to report for a ray that starts inside the shape (`Greater`) or on its boundary
    /// (`Equal`). Returns `None` if the ray leaves the shape at once.
    #[inline(never)]
    fn normal_at_start(self, shape: &Resolved<'_>, start_sign: Ordering) -> Option<Point> {
        let Self { origin, direction } = self;
        let (start, boundary) = (Resolved::of_point(origin), shape.core);
        if start_sign.is_gt() && shape.has_area() {
            Some(negate(start.min_translation(shape).normal))
        } else if shape.is_round {
            let (nearest, ends) = (start.nearest(shape), boundary.segment_ends());
            convex::ray_from_round_boundary(&nearest, ends, origin, direction)
        } else if let Core::Point(_) = shape.core {
            // A point has no normal of its own, so it reports one that points up.
            (direction == ORIGIN).then_some([0.0, 1.0])
        } else {
            edges::ray_from_boundary(&boundary, origin, direction)
        }
    }

    /// Rounds this ray's impact on a shape to the caller's float type.
    #[inline(always)]
    pub(crate) fn hit<T: Float>(
        self,
        impact: Impact,
        view: &View<'_>,
        shape: &Resolved<'_>,
    ) -> Hit<T> {
        let precision = &Precision::of::<T>();
        let point = if view.is_unbounded() {
            self.find_point_on_unbounded(&impact, view, precision)
        } else {
            self.round_point(&impact, shape, precision)
        };
        Hit::rounded(Impact { point, ..impact }, self.direction)
    }

    #[inline(always)]
    fn round_point(self, impact: &Impact, shape: &Resolved<'_>, precision: &Precision) -> Point {
        let (Self { origin, direction }, Resolved { core, radius, .. }) = (self, *shape);
        RayHit { origin, direction, impact, core, radius }.rounded_point(precision)
    }

    /// The error of a point on an edge grows with the edge's length, so this casts the ray again, at
    /// the part of the shape near the impact.
    #[cold]
    fn find_point_on_unbounded(
        self,
        impact: &Impact,
        view: &View<'_>,
        precision: &Precision,
    ) -> Point {
        let path =
            Bounds::between(self.origin, add_scaled(self.origin, self.direction, impact.time));
        let mut buffer = None;
        let shape = view.crop_unbounded(&path).resolve(&mut buffer);
        self.impact(&shape, f64::INFINITY)
            .map_or(impact.point, |impact| self.round_point(&impact, &shape, precision))
    }
}
