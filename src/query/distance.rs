//! How far apart shapes are, and where they come nearest.

use core::hint::select_unpredictable;

use num_traits::Float;

use crate::convex::{self, Nearest};
use crate::edges;
use crate::predicate::{Extended, Real, dot, interpolate, is_in_safe_range, offset};
use crate::scalar::{Point, add_scaled, narrow_non_negative, narrow_point, narrow_positive, widen};
use crate::shapes::{Core, Resolved, Shape, ShapeRef, View};

share!(
    /// # Distances
    impl<T: Float> EveryShape {
        /// Whether the gap between the shapes is at most `distance`. False if that is negative or NaN.
        ///
        /// Exact, unlike a comparison with [`distance`](Self::distance), and usually quicker: it
        /// stops at the first edge that is near enough. A rounded `distance` can be just under the
        /// true gap, so this can be false for that value.
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert!(shape.within_distance(&[3.0, 0.0], 2.0));
        /// assert!(!shape.within_distance(&[3.0, 0.0], 2.0_f64.next_down()));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn within_distance(
            &self,
            other: &(impl Shape<Scalar = T> + ?Sized),
            distance: T,
        ) -> bool {
            self.as_shape().view.is_within(&other.as_shape().view, widen(distance))
        }

        /// The least distance between the shapes. It is zero exactly when they intersect.
        ///
        /// Symmetric. Before rounding to `T`, the error is at most 1e-14 of the size of the bounding
        /// box around both shapes. O(log n + log m) for convex shapes. For others it costs about as
        /// much as [`intersects`](Self::intersects), and up to O(nm) when many edges are equally near.
        ///
        /// ```
        /// use polyhit::Polygon;
        ///
        #[doc = example_shape!()]
        /// let wall = Polygon::rectangle([4.0, 0.0], [2.0, 8.0], 0.0)?;
        /// assert_eq!(shape.distance(&wall), 2.0);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn distance(&self, other: &(impl Shape<Scalar = T> + ?Sized)) -> T {
            narrow_non_negative(self.as_shape().view.compute_distance(&other.as_shape().view))
        }

        /// A point of this shape and a point of `other` that are [`distance`](Self::distance) apart.
        ///
        /// Shapes that intersect give one common point twice. The points are rounded. It costs as much
        /// as `distance`, plus a search along the edges if the shapes intersect.
        ///
        /// ```
        /// use polyhit::Polygon;
        ///
        #[doc = example_shape!()]
        /// let wall = Polygon::rectangle([4.0, 0.0], [2.0, 8.0], 0.0)?;
        /// assert_eq!(shape.closest_points(&wall), [[1.0, 0.0], [3.0, 0.0]]);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn closest_points(&self, other: &(impl Shape<Scalar = T> + ?Sized)) -> [[T; 2]; 2] {
            let (a, b) = (self.as_shape().view, other.as_shape().view);
            let (a, b) = (a.crop_unbounded(&b.bounds), b.crop_unbounded(&a.bounds));
            a.with_cores(&b, |a, b| a.nearest_points(b)).map(narrow_point)
        }

        /// The [`distance`](Self::distance) to a point. It is zero exactly when the shape contains
        /// the point, and NaN if the point is not finite. About O(log n).
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert_eq!(shape.distance_to_point([3.0, 0.0]), 2.0);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn distance_to_point(&self, point: impl Into<[T; 2]>) -> T {
            self.distance(&ShapeRef::point(point.into()))
        }

        /// The distance from a point to the boundary, negative inside. Its sign is exact.
        ///
        /// A polyline has no inside, so the result is zero all along it. Outside, this is
        /// [`distance_to_point`](Self::distance_to_point). From inside it takes up to O(n).
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert_eq!(shape.signed_distance([3.0, 0.0]), 2.0);
        /// assert_eq!(shape.signed_distance([1.0, 0.0]), 0.0);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[must_use]
        pub fn signed_distance(&self, point: impl Into<[T; 2]>) -> T {
            let (shape, point) = (self.as_shape().view, ShapeRef::point(point.into()).view);
            let depth = shape.with_cores(&point, |shape, point| {
                let is_inside = shape.has_area() && shape.overlap_sign(point, true).is_gt();
                is_inside.then(|| point.min_translation(shape).depth)
            });
            depth.map_or_else(
                || narrow_non_negative(shape.compute_distance(&point)),
                |depth| -narrow_positive::<T>(depth),
            )
        }
    }
);

impl View<'_> {
    /// `within_distance` in `f64`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn is_within(&self, other: &View<'_>, distance: f64) -> bool {
        if distance == f64::INFINITY {
            !self.is_empty() && !other.is_empty()
        } else if distance > 0.0 {
            self.compare_distance(other, distance, false).is_le()
        } else {
            distance == 0.0 && self.overlap_sign(other, false).is_ge()
        }
    }

    /// `distance`, before rounding to the caller's float type.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn compute_distance(&self, other: &View<'_>) -> f64 {
        if self.overlap_sign(other, false).is_ge() {
            return 0.0;
        } else if self.is_empty() || other.is_empty() {
            return f64::NAN;
        }
        if let (Some(a), Some(b)) = (self.find_nearest_point(other), other.find_nearest_point(self))
            && is_in_safe_range(a) & is_in_safe_range(b)
        {
            let gap: Point = offset(a, b);
            return narrow_positive(dot(gap, gap).square_root() - (self.radius + other.radius));
        }
        let (mut lhs_buffer, mut rhs_buffer) = (None, None);
        let (lhs, rhs) = (self.crop_unbounded(&other.bounds), other.crop_unbounded(&self.bounds));
        let (a, b) = (lhs.resolve(&mut lhs_buffer), rhs.resolve(&mut rhs_buffer));
        narrow_positive(match a.simd_core_distance(&b) {
            Some(distance) => distance - (a.radius + b.radius),
            None => a.nearest(&b).gap([a.radius, b.radius, 0.0]),
        })
    }
}

impl Resolved<'_> {
    /// The distance between two disjoint cores, if there is a vector kernel for this pair. Those
    /// kernels are quicker than [`nearest`](Self::nearest), because they do not track where it is.
    #[inline(always)]
    fn simd_core_distance(&self, other: &Resolved<'_>) -> Option<f64> {
        if !(self.core.is_in_safe_range() & other.core.is_in_safe_range()) {
            return None;
        }
        match (self.core, other.core) {
            (Core::Convex(a), Core::Convex(b)) => {
                let (first, second) = select_unpredictable(self.goes_before(other), (a, b), (b, a));
                Some(convex::simd_distance(first, second))
            }
            (Core::Point([x, y]), core) | (core, Core::Point([x, y])) => match core {
                Core::Convex(convex) => Some(convex::simd_distance_to_point(convex, x, y)),
                Core::Edges(edges) => Some(edges::simd_distance_to_point(edges, x, y)),
                Core::Point(_) => None,
            },
            _ => None,
        }
    }

    /// The edge and the vertex at which two cores come nearest. Their interiors must not meet.
    pub(super) fn nearest(&self, other: &Resolved<'_>) -> Nearest {
        let is_first = self.goes_before(other);
        let (a, b) =
            select_unpredictable(is_first, (&self.core, &other.core), (&other.core, &self.core));
        let nearest = match (a.chains(), b.chains()) {
            (Some(a), Some(b)) => convex::nearest(&a, &b),
            _ => edges::nearest(a, b),
        };
        Nearest { of_a: nearest.of_a == is_first, ..nearest }
    }

    /// `closest_points`, before rounding to the caller's float type.
    pub(super) fn nearest_points(&self, other: &Resolved<'_>) -> [Point; 2] {
        if !(self.is_finite() && other.is_finite()) {
            return [[f64::NAN; 2]; 2];
        }
        if self.cores_meet(other) {
            let common: Point = match (self.core, other.core) {
                (Core::Point(point), _) | (_, Core::Point(point)) => point,
                (a, b) => edges::common_point(&a, &b).unwrap_or_default(),
            };
            return [common; 2];
        }
        let nearest = self.nearest(other);
        let [lhs, rhs] = nearest.points();
        if !(self.is_round || other.is_round) {
            [lhs, rhs]
        } else if self.overlap_sign(other, false).is_ge() {
            // The point that divides the gap in the ratio of the radii lies in both shapes.
            let radii = Extended::sum([self.radius, other.radius, 0.0]);
            [interpolate([lhs, rhs], Extended::from(self.radius) / radii); 2]
        } else {
            let normal = nearest.normal();
            [add_scaled(lhs, normal, self.radius), add_scaled(rhs, normal, -other.radius)]
        }
    }
}
