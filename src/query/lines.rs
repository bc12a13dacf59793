//! The length of lines, and their parts within an area.

use num_traits::Float;

use crate::edges::{self, ranges};
use crate::predicate::{Extended, Real, Sum, dot, offset};
use crate::scalar::{Precision, narrow_non_negative, narrow_point, power_of_two, widen_point};
use crate::shapes::{MultiPolyline, Polygonal};

share!(
    /// # Length and clipping
    impl<T: Float> Lines {
        /// The total length of the edges, within 4 ulps. It is infinity if too large for `T`. O(n).
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert!(shape.length() > 3.0);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[must_use]
        pub fn length(&self) -> T {
            let length = sum_lengths::<T, f64>(self.lines());
            // In this range no square has overflowed, and those that underflowed are negligible.
            let is_accurate = (power_of_two(-400)..=f64::MAX).contains(&length);
            narrow_non_negative(if is_accurate {
                length
            } else {
                sum_lengths::<T, Extended>(self.lines())
            })
        }

        /// The parts that lie in the closed `area`, in the order and direction of the line. It is
        /// `Some` exactly when [`intersects`](Self::intersects) is true.
        ///
        /// A stretch along the boundary is kept, and an isolated touch is a part of one point. Which
        /// stretches are inside is decided exactly, and each coordinate of a cut point is within an ulp.
        /// So a cut point can lie just outside `area`.
        ///
        /// It costs a search for all the edges that meet, as in `intersects`, plus O(k log k) for a
        /// result of k points.
        ///
        /// # Panics
        /// If the result would exceed the limit of 2<sup>24</sup> points.
        ///
        /// ```
        #[doc = example_shape!()]
        /// let zone = polyhit::Polygon::rectangle([1.0, 0.0], [2.0, 2.0], 0.0)?;
        /// assert!(shape.clip(&zone).unwrap().lines().any(|part| part == [[0.0, 0.5], [1.0, 0.0]]));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[must_use]
        pub fn clip(
            &self,
            area: &(impl Polygonal<Scalar = T> + ?Sized),
        ) -> Option<MultiPolyline<T>> {
            let (area, mut buffer) = (area.as_shape().view, None);
            if !self.as_shape().view.bounds.intersects_box(&area.bounds) {
                return None;
            }
            let (lines, area) = (self.to_multi_polyline(), area.resolve(&mut buffer));
            let parts = edges::clip_lines(&lines.edges, &area.core, &Precision::of::<T>())
                .expect(TOO_MANY_POINTS);
            let lines = ranges(&parts.ends)
                .map(|part| parts.points[part].iter().map(|&point| narrow_point::<T>(point)));
            (!parts.ends.is_empty()).then(|| MultiPolyline::new(lines).expect(TOO_MANY_POINTS))
        }
    }
);

const TOO_MANY_POINTS: &str = "the result of `clip` has more than 2^24 points";

#[inline(always)]
fn sum_lengths<'a, T: Float + 'a, R: Real>(lines: impl Iterator<Item = &'a [[T; 2]]>) -> f64 {
    let mut sum: Sum<R> = Sum::new();
    for line in lines {
        for ends in line.windows(2) {
            let vector: [R; 2] = offset(widen_point(ends[0]), widen_point(ends[1]));
            sum.add(dot(vector, vector).square_root());
        }
    }
    sum.total().rounded()
}
