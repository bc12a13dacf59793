//! Where a convex core lies under a pose, as far as the filters need to know it.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::proxy::{Proxy, compute_extent};
use crate::bounds::Bounds;
use crate::convex::Convex;
use crate::pose::{Pose, ROUNDING_ERROR};
use crate::scalar::{Point, max_of};

/// The bounding box of a core, which is called the *model*, under a pose.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The posed origin of the model's proxy, which is a vertex of the box.
    pub(crate) origin: Point,
    center: Point,
    /// The cosine and the sine of the angle of rotation.
    pub(crate) rotation: [f64; 2],
    half_size: Point,
    /// A bound on the distance between the rounded shape and the exactly posed model.
    pub(crate) error: f64,
    /// Whether the model is an axis-aligned rectangle, and so fills the box.
    pub(crate) is_rectangle: bool,
}

impl Frame {
    /// The frame of `model` under `pose`, for a shape that is rounded by at most `error`.
    #[inline(always)]
    pub(crate) fn new(model: &Convex, pose: &Pose<f64>, error: f64) -> Self {
        let at_rest = Self::at_rest(model);
        let (origin, center) =
            (pose.transform_point(at_rest.origin), pose.transform_point(at_rest.center));
        Self { origin, center, rotation: [pose.cos, pose.sin], error, ..at_rest }
    }

    #[inline(always)]
    pub(crate) fn at_rest(model: &Convex) -> Self {
        let Bounds { min, max } = model.bounds;
        Self {
            origin: min,
            center: [0.5 * min[0] + 0.5 * max[0], 0.5 * min[1] + 0.5 * max[1]],
            rotation: [1.0, 0.0],
            half_size: [0.5 * max[0] - 0.5 * min[0], 0.5 * max[1] - 0.5 * min[1]],
            error: 2.0 * ROUNDING_ERROR * model.bounds.max_coordinate(),
            is_rectangle: model.is_rectangle(),
        }
    }

    /// An axis-aligned box that contains the posed shape.
    #[inline(always)]
    pub(crate) fn compute_bounds(&self) -> Bounds<f64> {
        let ([cos, sin], [width, height]) = (self.rotation, self.half_size);
        let (cos, sin) = (cos.abs(), sin.abs());
        let x = cos * width + sin * height + self.error;
        let y = sin * width + cos * height + self.error;
        let [center_x, center_y] = self.center;
        Bounds { min: [center_x - x, center_y - y], max: [center_x + x, center_y + y] }
    }

    /// Whether the posed `model` certainly keeps an area, because a triangle of its vertices is
    /// higher than rounding can flatten.
    ///
    /// Moving three vertices by δ changes their cross product by under 6r·δ + 4δ², where r is the
    /// model's extent. The product itself is at most r², and its error in `f32` is under 2⁻¹⁷ r².
    #[inline(always)]
    pub(crate) fn keeps_area(&self, model: &Convex) -> bool {
        let (Proxy { xs, ys }, extent) = (&model.proxy, f64::from(compute_extent(&model.bounds)));
        let cross = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0]);
        cross.is_finite() & (f64::from(cross) > extent * (8.0 * self.error + 1e-5 * extent))
    }

    /// The vector from one point to another, along this frame's axes.
    pub(crate) fn compute_offset(&self, from: Point, to: Point) -> Point {
        let ([cos, sin], x, y) = (self.rotation, to[0] - from[0], to[1] - from[1]);
        [cos * x + sin * y, cos * y - sin * x]
    }

    /// The cosine and the sine of this frame's rotation relative to that of `other`.
    pub(crate) fn compute_rotation(&self, other: &Self) -> [f64; 2] {
        let ([cos, sin], [other_cos, other_sin]) = (self.rotation, other.rotation);
        [cos * other_cos + sin * other_sin, sin * other_cos - cos * other_sin]
    }

    /// The filter for two rectangles, which is the separating axis test on their four axes. Returns
    /// `Greater` if they certainly overlap, and `Less` if they are certainly disjoint.
    ///
    /// [`ROUNDING_ERROR`] includes the error of this arithmetic.
    #[inline(always)]
    pub(crate) fn filter_rectangles(&self, other: &Self) -> Option<Ordering> {
        let [cos, sin] = self.compute_rotation(other);
        let (cos, sin) = (cos.abs(), sin.abs());
        let compute_separation = |lhs: &Self, rhs: &Self| -> f64 {
            let ([x, y], [width, height]) =
                (lhs.compute_offset(lhs.center, rhs.center), rhs.half_size);
            max_of(
                x.abs() - (lhs.half_size[0] + width * cos + height * sin),
                y.abs() - (lhs.half_size[1] + width * sin + height * cos),
            )
        };
        let separation = max_of(compute_separation(self, other), compute_separation(other, self));
        let sign = select_unpredictable(separation < 0.0, Ordering::Greater, Ordering::Less);
        (separation.abs() > self.error + other.error + f64::MIN_POSITIVE).then_some(sign)
    }
}
