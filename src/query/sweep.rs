//! The first contact of a convex shape that moves in a straight line.

use num_traits::Float;

use super::Hit;
use crate::convex::{self, Impact, moves_along};
use crate::edges::{self, Surface};
use crate::predicate::upper_bound;
use crate::scalar::{ORIGIN, Point, epsilon, is_finite, negate, widen_point};
use crate::shapes::{ConvexShape, Resolved, Shape, View};

share!(
    /// # Sweeps
    impl<T: Float> ConvexShape {
        /// The first contact with `other` while this shape moves by `motion`, at a time in [0, 1].
        ///
        /// The shapes hit when they touch and further motion would make them overlap. So nothing
        /// tunnels, and grazing, sliding along and moving away are not hits. Whether they hit is
        /// exact, even when the motion barely grazes or ends just at contact. A vertex between two
        /// edges of `other` does not snag a shape that slides over it. `None` for a zero or non-finite
        /// motion.
        ///
        /// Shapes that start overlapping hit at time 0 only if the motion takes them deeper: it must
        /// point along the normal of their [penetration](Self::penetration), by more than rounding.
        /// If `other` is a region or a line, that is the normal of the penetration by the overlapped
        /// edge nearest to this shape's centre, among those that face the shape if there are any.
        ///
        /// The time is rounded, so a shape moved by that much may overlap slightly, and the next sweep
        /// takes it no deeper. Two convex shapes take O(log n + log m), or O(n + m) from an overlap. For other shapes, each edge in the way
        /// costs as much as a convex shape.
        ///
        /// ```
        /// use polyhit::Polygon;
        ///
        #[doc = example_shape!()]
        /// let foil = Polygon::rectangle([251.5, 0.0], [1.0, 50.0], 0.0)?;
        /// assert_eq!(shape.sweep([1000.0, 0.0], &foil).unwrap().time, 0.25);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn sweep(
            &self,
            motion: impl Into<[T; 2]>,
            other: &(impl Shape<Scalar = T> + ?Sized),
        ) -> Option<Hit<T>> {
            ConvexShape::sweep(self, motion, other)
        }
    }
);

impl View<'_> {
    #[inline(always)]
    pub(crate) fn sweep<T: Float>(&self, motion: [T; 2], other: &View<'_>) -> Option<Hit<T>> {
        let motion = widen_point(motion);
        self.impact(motion, other, epsilon::<T>()).map(|impact| Hit::rounded(impact, motion))
    }

    /// `sweep`, before rounding. `epsilon` is the machine epsilon of the caller's float type.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn impact(&self, motion: Point, other: &View<'_>, epsilon: f64) -> Option<Impact> {
        let mut swept = self.bounds.swept(motion);
        if self.is_round || other.is_round {
            let rounding = f64::EPSILON * swept.max_coordinate();
            swept = swept.grown(upper_bound([self.radius, other.radius, rounding]));
        }
        let is_valid =
            is_finite(motion) && motion != ORIGIN && !other.is_empty() && !self.is_empty();
        if swept.intersects_box(&other.bounds) && is_valid {
            self.with_cores(&other.crop_unbounded(&swept), |mover, obstacle| {
                mover.impact_on_nearby(motion, obstacle, epsilon)
            })
        } else {
            None
        }
    }
}

impl Resolved<'_> {
    /// The part of [`View::impact`] after the bounding-box test, which is not inlined.
    fn impact_on_nearby(
        &self,
        motion: Point,
        other: &Resolved<'_>,
        epsilon: f64,
    ) -> Option<Impact> {
        let start_sign = self.overlap_sign(other, true);
        let going_deeper = |inwards: Point| {
            let impact = || Impact::new(0.0, self.nearest_points(other)[1], negate(inwards));
            moves_along(motion, inwards, epsilon).then(impact)
        };
        let (Some(lhs), Some(rhs)) = (self.core.chains(), other.core.chains()) else {
            let penetrated = start_sign.is_gt().then(|| self.penetrated_edge(other));
            let tolerance = 4.0 * epsilon * self.bounds.max_coordinate();
            let surface = penetrated.map(|penetrated| Surface { penetrated, tolerance });
            let impact_on =
                |edge: [Point; 2]| self.to_view().impact(motion, &View::segment(edge), epsilon);
            return penetrated
                .and_then(|penetrated| going_deeper(penetrated.translation.normal))
                .or_else(|| {
                    edges::sweep(&self.padded_bounds(), motion, &other.core, surface, &impact_on)
                });
        };
        if start_sign.is_gt() {
            going_deeper(self.min_translation(other).normal)
        } else if self.is_round || other.is_round {
            self.round_impact(motion, other, start_sign.is_eq(), true)
        } else {
            convex::sweep(&lhs, motion, &rhs)
        }
    }

    /// Passes two convex shapes that do not overlap to [`convex::round_impact`].
    pub(super) fn round_impact(
        &self,
        motion: Point,
        other: &Resolved<'_>,
        is_touching: bool,
        is_sweep: bool,
    ) -> Option<Impact> {
        let (lhs, rhs) = (self.core.chains()?, other.core.chains()?);
        let radii = [self.radius, other.radius, 0.0];
        convex::round_impact([&lhs, &rhs], motion, radii, is_touching, is_sweep)
    }
}
