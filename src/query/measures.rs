//! Areas, centres, interior points and enclosing rectangles.

use num_traits::Float;

use crate::convex::{convex_moments, find_min_area_rectangle};
use crate::predicate::{ExactSum, Extended, Real, with_real};
use crate::scalar::{narrow, narrow_point, narrow_positive};
use crate::shapes::{Core, Polygon, Polygonal, Region, View};

share!(
    /// # Area
    impl<T: Float> Polygonal {
        /// The area, within 4 ulps at every scale. It is never zero, and is infinity if too large for
        /// `T`. O(n).
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert!((1.5..=2.0).contains(&shape.area()));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn area(&self) -> T {
            Polygonal::area(self)
        }
    }
);

impl View<'_> {
    #[inline(always)]
    pub(crate) fn compute_area<T: Float>(&self) -> T {
        match self.resolve(&mut None).core {
            Core::Point(_) => T::zero(),
            Core::Convex(convex) => narrow_positive(convex_moments::<false>(convex).area),
            Core::Edges(edges) => narrow_positive(edges.moments::<false>().area),
        }
    }
}

/// # Centre
impl<T: Float> Polygon<T> {
    /// The mean of the corners, within 4 ulps of the largest coordinate at every scale. O(n).
    ///
    /// ```
    /// let kite = polyhit::Polygon::new([[0.0, 0.0], [1.0, -1.0], [5.0, 0.0], [1.0, 1.0]])?;
    /// assert_eq!(kite.vertex_mean(), [1.75, 0.0]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn vertex_mean(&self) -> [T; 2] {
        let chains = self.convex.chains();
        let mean = [chains.path.xs, chains.path.ys].map(|coordinates| {
            let mut sum = ExactSum::new();
            coordinates[..chains.len()].iter().for_each(|&value| sum.add_product(value, 1.0));
            (sum.total() / Extended::from(chains.len() as f64)).rounded()
        });
        narrow_point(self.convex.bounds.clamp(mean))
    }

    /// A point well inside the polygon, and never outside it. O(n).
    ///
    /// It is the [`centroid`](Self::centroid), unless the polygon is so thin that rounding moves
    /// that outside. It is then a vertex.
    ///
    /// ```
    /// let kite = polyhit::Polygon::new([[0.0, 0.0], [1.0, -1.0], [5.0, 0.0], [1.0, 1.0]])?;
    /// assert!(kite.contains_point(kite.interior_point()));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn interior_point(&self) -> [T; 2] {
        let centroid = self.centroid();
        if self.contains_point(centroid) { centroid } else { self.vertices()[0] }
    }
}

/// # Enclosing rectangle
impl<T: Float> Polygon<T> {
    /// The enclosing rectangle of least area, as the `(center, size, radians)` that
    /// [`rectangle`](Self::rectangle) takes. The angle is from -45° to 45°. O(n).
    ///
    /// The rectangle that these rounded values describe is within 16 ulps of the largest coordinate
    /// from an exact one, so a vertex can be outside it by that much. A side that is too long for `T` is
    /// infinite.
    ///
    /// ```
    /// let hull = polyhit::Polygon::new([[0.0, 0.0], [6.0, 0.0], [5.0, 2.0], [1.0, 2.0]])?;
    /// assert_eq!(hull.min_area_rectangle(), ([3.0, 1.0], [6.0, 2.0], 0.0));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn min_area_rectangle(&self) -> ([T; 2], [T; 2], T) {
        let polygon = &self.convex.chains();
        let [center, [width, height], [x, y]] =
            with_real!(polygon.in_safe_range, R => find_min_area_rectangle::<R>(polygon));
        let (size, slope) =
            if x.abs() >= y.abs() { ([width, height], y / x) } else { ([height, width], -x / y) };
        (narrow_point(center), size.map(narrow_positive), narrow(libm::atan(slope) + 0.0))
    }
}

/// # Centre
impl<T: Float> Region<T> {
    /// The centre of area, which may lie outside the region. Within 4 ulps of the largest
    /// coordinate. O(n).
    ///
    /// ```
    /// let arrow = polyhit::Region::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [2.0, 2.0]])?;
    /// assert_eq!(arrow.centroid(), [2.0, 2.0]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn centroid(&self) -> [T; 2] {
        narrow_point(self.edges.moments::<true>().centroid)
    }

    /// A point well inside the region, and never outside it, like the OGC's *point on surface*. It
    /// suits a label on a map. O(n log n), so keep the result.
    ///
    /// The candidates are the centroid and the middle of the widest span on each of ten scan lines.
    /// The one furthest from the boundary wins. If the region is so thin that rounding moves them
    /// all outside, the result is a vertex.
    ///
    /// In a nesting search, most poses can be rejected by posing this one point, before any vertex
    /// moves:
    ///
    /// ```
    /// use polyhit::{Pose, Region, ShapeIndex};
    ///
    /// let part = Region::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [2.0, 2.0]])?;
    /// let (sheet, inside) = (ShapeIndex::new([part.clone()]), part.interior_point());
    /// let mut moved = part.clone();
    /// let mut fits = |pose: Pose<f64>| {
    ///     sheet.containing(pose.apply(inside)).next().is_none()
    ///         && moved.set_posed(&part, pose).is_ok()
    ///         && sheet.intersecting(&moved).next().is_none()
    /// };
    /// assert!(!fits(Pose::translation([0.25, 0.0])) && fits(Pose::translation([2.5, 0.0])));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn interior_point(&self) -> [T; 2] {
        let middles = self.edges.span_midpoints().into_iter().map(narrow_point);
        // The signed distance is negative inside, and NaN for a candidate that is not finite.
        let mut best: ([T; 2], T) = (narrow_point(self.edges.path().point(0)), T::zero());
        for candidate in [self.centroid()].into_iter().chain(middles) {
            let distance = self.signed_distance(candidate);
            if distance < best.1 {
                best = (candidate, distance);
            }
        }
        best.0
    }
}
