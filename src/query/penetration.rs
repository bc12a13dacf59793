//! The minimum translation that separates two overlapping shapes.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use num_traits::Float;

use crate::convex::{self, MinTranslation};
use crate::edges::{self, PenetratedEdge};
use crate::predicate::vectorized;
use crate::scalar::{
    Point, epsilon, narrow, narrow_point, narrow_positive, smallest, widen, widen_point,
};
use crate::shapes::{ConvexShape, Core, Resolved, View};

/// How to separate two overlapping shapes. See [`Polygon::penetration`](crate::Polygon::penetration).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penetration<T> {
    /// The unit direction in which to move `other`, pointing from `self` towards it.
    pub normal: [T; 2],
    /// How far to move it. Positive, and rounded.
    pub depth: T,
    /// The point of contact, midway between the two surfaces along `normal`. Where sides are parallel,
    /// it is in the middle of their common extent. Before rounding, its distance from that middle
    /// line has the error bound of `depth`.
    pub point: [T; 2],
    /// A bound on how much of such a move can be lost to rounding.
    allowance: T,
}

impl<T: Float> Penetration<T> {
    /// A translation of `other` after which it no longer overlaps. O(1).
    ///
    /// Moving by exactly `normal * depth` fails about half the time, because the depth and the
    /// moved corners are rounded. This vector is longer by a few ulps of `other`'s largest coordinate.
    ///
    /// Apply it as a pose of its own, or add it to the translation of the pose that placed `other`.
    /// The second way needs both components of that translation to be no larger than that coordinate.
    #[must_use]
    pub fn push(&self) -> [T; 2] {
        let length = widen(self.depth) + widen(self.allowance);
        // An infinite length must not turn a zero component into NaN.
        let scale = |component: f64| if component == 0.0 { 0.0 } else { component * length };
        narrow_point(widen_point(self.normal).map(scale))
    }
}

share!(
    /// # Penetration
    impl<T: Float> ConvexShape {
        /// The shortest move of `other` that ends the overlap. `Some` exactly when the interiors
        /// overlap.
        ///
        /// Before rounding to `T` the depth is within 1e-14 of the size of the bounding box around
        /// both shapes. Swapping two different shapes reverses the normal, even on a tie. O(n + m).
        ///
        /// ```
        /// use polyhit::{Polygon, Pose, Relation};
        ///
        #[doc = example_shape!()]
        /// let door = Polygon::rectangle([1.25, 0.0], [1.0, 8.0], 0.0)?;
        /// let overlap = shape.penetration(&door).unwrap();
        /// assert_eq!((overlap.normal, overlap.depth), ([1.0, 0.0], 0.25));
        /// let pushed = door.posed(Pose::translation(overlap.push()))?;
        /// assert_ne!(shape.relate(&pushed), Relation::Overlapping);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn penetration(
            &self,
            other: &(impl ConvexShape<Scalar = T> + ?Sized),
        ) -> Option<Penetration<T>> {
            ConvexShape::penetration(self, other)
        }
    }
);

impl<T: Float> Penetration<T> {
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn find(fixed: &View<'_>, moved: &View<'_>) -> Option<Self> {
        let is_round = fixed.is_round || moved.is_round;
        let may_overlap = if is_round {
            fixed.overlap_sign(moved, true).is_gt()
        } else {
            fixed.bounds.intersects_box(&moved.bounds)
                && fixed.filter_posed(moved).is_none_or(Ordering::is_gt)
        };
        if !may_overlap {
            return None;
        }
        let (mut fixed_buffer, mut moved_buffer) = (None, None);
        let (a, b) = (fixed.resolve(&mut fixed_buffer), moved.resolve(&mut moved_buffer));
        let is_filtered = !is_round && a.bounds.intersects_box(&b.bounds);
        let translation = match if is_filtered { a.simd_min_translation(&b) } else { None } {
            Some(translation) if translation.depth > 0.0 => translation,
            None if is_round || a.overlap_sign(&b, true).is_gt() => a.min_translation(&b),
            _ => return None,
        };
        Some(Self::new(translation, &a, &b))
    }

    /// Rounds the translation of `moved` out of `fixed`, and bounds the error of applying it.
    #[inline(always)]
    fn new(translation: MinTranslation, fixed: &Resolved<'_>, moved: &Resolved<'_>) -> Self {
        let MinTranslation { normal, depth } = translation;
        let (epsilon, kernel_error) = (epsilon::<T>(), 4.0 * f64::EPSILON);
        // Each coordinate of `moved` is rounded to `T` at most three times: in its old pose, in the
        // new translation and in the new pose. Either component of the translation may be as large
        // as the largest coordinate.
        let moved_error = (2.0 * epsilon + kernel_error) * moved.bounds.max_coordinate();
        let fixed_errors = fixed.bounds.magnitudes().map(|magnitude| kernel_error * magnitude);
        let along = |axis: usize| normal[axis].abs() * (moved_error + fixed_errors[axis]);
        // The translation itself is rounded too, and the radii are added in `f64`.
        let radius_error = kernel_error * fixed.radius + kernel_error * moved.radius;
        let allowance = along(0) + along(1) + 4.0 * epsilon * depth + radius_error;
        Self {
            normal: narrow_point(normal),
            depth: narrow_positive(depth),
            point: narrow_point(find_contact_point(fixed, moved, normal[0], normal[1])),
            allowance: narrow::<T>(allowance).max(narrow::<T>(4.0) * smallest()),
        }
    }
}

/// See [`Penetration::point`]. The components of the normal are separate arguments so that they are
/// passed in registers.
fn find_contact_point(a: &Resolved<'_>, b: &Resolved<'_>, x: f64, y: f64) -> Point {
    vectorized!(|simd| {
        let (Some(lhs), Some(rhs)) = (a.core.chains(), b.core.chains()) else {
            unreachable!("a `ConvexShape` has a convex core");
        };
        let bounds = a.bounds.union(&b.bounds);
        convex::find_contact_point(simd, [&lhs, &rhs], &bounds, [a.radius, b.radius], [x, y])
    })
}

impl Resolved<'_> {
    /// The minimum translation for two convex cores, unless the vector kernel declines. The depth is
    /// zero if they are disjoint. Their bounding boxes must meet.
    #[inline(always)]
    fn simd_min_translation(&self, other: &Resolved<'_>) -> Option<MinTranslation> {
        let (Core::Convex(a), Core::Convex(b)) = (self.core, other.core) else { return None };
        let is_first = self.goes_before(other);
        let (first, second) = select_unpredictable(is_first, (a, b), (b, a));
        let MinTranslation { normal, depth } = convex::simd_min_translation(first, second)?;
        // Reverse the normal if the shapes were swapped. Adding zero turns -0 into +0.
        let sign = f64::from(2 * i8::from(is_first) - 1);
        Some(MinTranslation { normal: normal.map(|component| component * sign + 0.0), depth })
    }

    /// The translation that takes `other` off this convex shape, which it overlaps. It is sure to be
    /// the shortest only if `other` is convex or this shape is a point.
    #[inline]
    pub(crate) fn min_translation(&self, other: &Resolved<'_>) -> MinTranslation {
        let (Some(lhs), Some(rhs)) = (self.core.chains(), other.core.chains()) else {
            return self.penetrated_edge(other).translation;
        };
        let radius = self.radius + other.radius;
        if radius > 0.0 && !self.cores_meet(other) {
            let nearest = self.nearest(other);
            let depth = -nearest.gap([self.radius, other.radius, 0.0]);
            return MinTranslation { normal: nearest.normal(), depth };
        }
        let MinTranslation { normal, depth } =
            self.simd_min_translation(other).unwrap_or_else(|| {
                let is_first = self.goes_before(other);
                if lhs.len() + rhs.len() == 0 {
                    // For two equal points, any direction is as short as any other.
                    let normal = [0.0, if is_first { 1.0 } else { -1.0 }];
                    return MinTranslation { normal, depth: 0.0 };
                }
                let (a, b) = select_unpredictable(is_first, (&lhs, &rhs), (&rhs, &lhs));
                convex::min_translation(a, b, !is_first)
            });
        MinTranslation { normal, depth: depth + radius }
    }

    /// The edge of `other` that this convex shape has sunk into.
    pub(super) fn penetrated_edge(&self, other: &Resolved<'_>) -> PenetratedEdge {
        let translation_of_edge = |edge: [Point; 2]| {
            let mut buffer = None;
            let edge = View::segment(edge).resolve(&mut buffer);
            self.overlap_sign(&edge, true).is_gt().then(|| self.min_translation(&edge))
        };
        edges::penetrated_edge(&self.core, self.radius, &other.core, &translation_of_edge)
    }
}
