//! The point at which two segments cross. It can be compared exactly, or rounded to within an ulp.

use core::cmp::Ordering;

use super::exact::{ExactSum, exact_cross, exact_offset};
use super::{Extended, Real, crossing_point, is_in_safe_range, with_real};
use crate::bounds::Bounds;
use crate::scalar::{ORIGIN, Point, Precision, power_of_two};

/// The crossing point of segments `p` and `q`. It must not be an endpoint of either.
pub(crate) struct Crossing {
    p: [Point; 2],
    q: [Point; 2],
    /// The crossing point, computed in floating point.
    estimate: Point,
    /// A bound on the error in each coordinate of `estimate`.
    error: Point,
}

impl Crossing {
    /// Estimates the crossing point and bounds the error.
    ///
    /// The estimate interpolates between the heights of the endpoints of `p` above `q`. Each height
    /// has a relative error of at most 2^-31, so the fraction along `p` is off by at most 2^-30.
    /// The remaining error is a few roundings of a coordinate.
    pub(crate) fn new(p: [Point; 2], q: [Point; 2]) -> Self {
        let in_safe_range = p.into_iter().chain(q).all(is_in_safe_range);
        let estimate = with_real!(in_safe_range, R => crossing_point::<R>(p, q));
        let error = [0, 1].map(|k| {
            // A horizontal or vertical segment gives one coordinate exactly.
            let is_exact = p[0][k] == p[1][k] || q[0][k] == q[1][k];
            let error_along_p = (p[1][k] - p[0][k]).abs() * power_of_two(-29);
            if is_exact {
                0.0
            } else {
                error_along_p + estimate[k].abs() * f64::EPSILON + f64::MIN_POSITIVE
            }
        });
        Self { p, q, estimate, error }
    }

    /// Whether the crossing comes strictly before `point`, by x and then by y. Exact.
    pub(crate) fn precedes(&self, point: Point) -> bool {
        let sign = |k: usize| -> Ordering {
            let (gap, error) = (self.estimate[k] - point[k], self.error[k]);
            if gap.abs() > error || error == 0.0 {
                (gap > 0.0).cmp(&(gap < 0.0))
            } else {
                self.offset_from(point, k).sign()
            }
        };
        sign(0).then_with(|| sign(1)).is_lt()
    }

    /// Rounds the crossing to a point of the caller's float type that lies in the bounding boxes of
    /// both segments. Each coordinate is off by at most one ulp of that coordinate, and is almost
    /// always the nearest value.
    pub(crate) fn rounded(&self, precision: &Precision) -> Point {
        let clamp = |point: Point| {
            Bounds::between(self.q[0], self.q[1])
                .clamp(Bounds::between(self.p[0], self.p[1]).clamp(point))
        };
        let refine =
            |from: Point, k: usize| (Extended::from(from[k]) + self.offset_from(from, k)).rounded();
        let coordinate = |k: usize| {
            let (estimate, error) = (self.estimate[k], self.error[k]);
            let lowest = (precision.round)([estimate - error; 2]);
            let highest = (precision.round)([estimate + error; 2]);
            if lowest == highest {
                estimate
            } else if 16.0 * error < estimate.abs() {
                refine(self.estimate, k)
            } else {
                // The coordinate may be far smaller than its error bound, so get a better estimate
                // first.
                refine(clamp([refine(ORIGIN, k); 2]), k)
            }
        };
        (precision.round)(clamp([coordinate(0), coordinate(1)]))
    }

    /// The crossing minus `point`, along one axis. The sign is exact, and the relative error is at
    /// most 3u.
    ///
    /// If `h₀` and `h₁` are the heights of the endpoints of `p` above `q`, the offset is
    /// `(h₀ (p₁ - point) - h₁ (p₀ - point)) / (h₀ - h₁)`.
    fn offset_from(&self, point: Point, axis: usize) -> Extended {
        let Self { p, q, .. } = *self;
        let ([x, y], mut sum) = (exact_offset(q[0], q[1]), ExactSum::new());
        for (end, weight) in [(p[0], exact_offset(point, p[1])), (p[1], exact_offset(p[0], point))]
        {
            let [u, v] = exact_offset(q[0], end);
            sum.add_expanded(&[&x, &v, &weight[axis]]);
            sum.add_expanded(&[&y.map(|term| -term), &u, &weight[axis]]);
        }
        sum.total() / exact_cross(q[0], q[1], p[1], p[0])
    }
}
