//! Axis-aligned bounding boxes.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use num_traits::Float;

use crate::scalar::{Point, is_finite, max_of, min_of, narrow_point, power_of_two};

/// An axis-aligned box, such as a viewport or the result of a shape's `bounds` method.
///
/// It is a [`Shape`](crate::Shape). With no width or height it is a segment or a point. With a NaN,
/// or `min` above `max`, it is empty: it intersects nothing, and its distances are NaN. An infinite
/// side excludes no point, because queries take it to lie at `f64::MAX`. Serializing or
/// deserializing it needs the `serde` feature.
///
/// ```
/// use polyhit::{Bounds, Polygon};
///
/// let triangle = Polygon::new([[1.0, 1.0], [5.0, 2.0], [2.0, 4.0]])?;
/// let bounds: Bounds<f64> = triangle.bounds();
/// assert_eq!(bounds, Bounds { min: [1.0, 1.0], max: [5.0, 4.0] });
///
/// let viewport = Bounds { min: [4.0, 2.5], max: [9.0, f64::INFINITY] };
/// assert!(viewport.intersects(&bounds) && viewport.intersects(&triangle));
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds<T> {
    /// The least x and the least y.
    pub min: [T; 2],
    /// The greatest x and the greatest y.
    pub max: [T; 2],
}

impl<T: Float> Bounds<T> {
    /// The bounding box of two points.
    #[inline(always)]
    pub(crate) fn between(a: [T; 2], b: [T; 2]) -> Self {
        Self {
            min: [min_of(a[0], b[0]), min_of(a[1], b[1])],
            max: [max_of(a[0], b[0]), max_of(a[1], b[1])],
        }
    }

    // These tests use `&`, not `&&`: one branch on the result predicts better than four.

    #[inline(always)]
    pub(crate) fn intersects_box(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[0] <= self.max[0])
            & (other.min[1] <= self.max[1])
    }

    #[inline(always)]
    pub(crate) fn covers(&self, other: &Self) -> bool {
        (self.min[0] <= other.min[0])
            & (self.min[1] <= other.min[1])
            & (other.max[0] <= self.max[0])
            & (other.max[1] <= self.max[1])
    }

    /// Whether the point is in the box or on its boundary. False if a coordinate is NaN.
    #[inline(always)]
    pub(crate) fn contains(&self, point: [T; 2]) -> bool {
        self.intersects_box(&Self { min: point, max: point })
    }
}

impl Bounds<f64> {
    /// The box that contains every finite point.
    const ALL: Self = Self { min: [f64::MIN; 2], max: [f64::MAX; 2] };

    /// The empty box. Its `min` exceeds its `max`, so it intersects no finite box.
    pub(crate) const EMPTY: Self = Self { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };

    /// The bounding box of the points.
    pub(crate) fn around(points: impl Iterator<Item = Point>) -> Self {
        points.fold(Self::EMPTY, |Self { min, max }, [x, y]| Self {
            min: [min_of(min[0], x), min_of(min[1], y)],
            max: [max_of(max[0], x), max_of(max[1], y)],
        })
    }

    /// The smallest box that contains both boxes.
    #[inline(always)]
    pub(crate) fn union(&self, other: &Self) -> Self {
        Self {
            min: [min_of(self.min[0], other.min[0]), min_of(self.min[1], other.min[1])],
            max: [max_of(self.max[0], other.max[0]), max_of(self.max[1], other.max[1])],
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.min[0] > self.max[0]
    }

    #[inline(always)]
    pub(crate) fn narrow<T: Float>(&self) -> Bounds<T> {
        Bounds { min: narrow_point(self.min), max: narrow_point(self.max) }
    }

    /// The bounding box of the area that this box sweeps when it moves by `[x, y]`.
    ///
    /// Rounding is monotonic, so the result still intersects every box that the exact swept box
    /// intersects.
    #[inline(always)]
    pub(crate) fn swept(&self, [x, y]: Point) -> Self {
        Self {
            min: [self.min[0] + min_of(x, 0.0), self.min[1] + min_of(y, 0.0)],
            max: [self.max[0] + max_of(x, 0.0), self.max[1] + max_of(y, 0.0)],
        }
    }

    /// A finite box that contains every point within `radius` of this box, plus a margin for the
    /// rounding errors of distances and casts.
    ///
    /// Returns [`EMPTY`](Self::EMPTY) if `min` is not finite or the margin is NaN.
    #[inline(always)]
    pub(crate) fn padded(&self, radius: f64) -> Self {
        let scaled = |[x, y]: Point| x * power_of_two(-42) + y * power_of_two(-42);
        let size = (scaled(self.max) - scaled(self.min)) + scaled([radius; 2]);
        let pad = radius + (size + self.max_coordinate() * f64::EPSILON);
        if pad.is_nan() || !is_finite(self.min) {
            return Self::EMPTY;
        }
        self.grown(pad).clamped()
    }

    /// The box with its coordinates clamped to the finite range.
    #[inline(always)]
    pub(crate) fn clamped(&self) -> Self {
        Self { min: Self::ALL.clamp(self.min), max: Self::ALL.clamp(self.max) }
    }

    /// The box with each side moved outwards by `by`.
    pub(crate) fn grown(&self, by: f64) -> Self {
        Self {
            min: [self.min[0] - by, self.min[1] - by],
            max: [self.max[0] + by, self.max[1] + by],
        }
    }

    /// The gap between the two boxes along x and along y. A gap is negative if the boxes overlap
    /// along that axis.
    #[inline(always)]
    pub(crate) fn gaps(&self, other: &Self) -> Point {
        let gap = |k: usize| max_of(other.min[k] - self.max[k], self.min[k] - other.max[k]);
        [gap(0), gap(1)]
    }

    /// `Greater` if two intersecting boxes overlap, and `Equal` if they only touch.
    #[inline(always)]
    pub(crate) fn compute_overlap_sign(&self, other: &Self) -> Ordering {
        let [x_gap, y_gap] = self.gaps(other);
        select_unpredictable(max_of(x_gap, y_gap) < 0.0, Ordering::Greater, Ordering::Equal)
    }

    #[inline(always)]
    pub(crate) fn centre(&self) -> Point {
        self.clamp([0.5 * self.min[0] + 0.5 * self.max[0], 0.5 * self.min[1] + 0.5 * self.max[1]])
    }

    /// The corners, counter-clockwise from `min`.
    pub(crate) fn to_corners(self) -> [Point; 4] {
        [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]]
    }

    pub(crate) fn area(&self) -> f64 {
        (self.max[0] - self.min[0]) * (self.max[1] - self.min[1])
    }

    /// The width plus the height.
    pub(crate) fn half_perimeter(&self) -> f64 {
        (self.max[0] - self.min[0]) + (self.max[1] - self.min[1])
    }

    /// The largest magnitude of an x coordinate, and the largest of a y coordinate.
    #[inline(always)]
    pub(crate) fn magnitudes(&self) -> Point {
        [max_of(-self.min[0], self.max[0]), max_of(-self.min[1], self.max[1])]
    }

    /// The largest magnitude of any coordinate.
    #[inline(always)]
    pub(crate) fn max_coordinate(&self) -> f64 {
        let [x, y] = self.magnitudes();
        max_of(x, y)
    }

    /// The point of the box that is nearest to `[x, y]`. Use it to correct a result that rounding
    /// has pushed outside the box.
    #[inline(always)]
    pub(crate) fn clamp(&self, [x, y]: Point) -> Point {
        [min_of(max_of(x, self.min[0]), self.max[0]), min_of(max_of(y, self.min[1]), self.max[1])]
    }
}
