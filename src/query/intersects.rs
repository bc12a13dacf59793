//! Whether two shapes meet.

use core::cmp::Ordering;

use num_traits::Float;

use crate::convex::{self, Convex, Frame, Operand, filter};
use crate::edges::{self, Core};
use crate::predicate::vectorized;
use crate::scalar::is_finite;
use crate::shapes::{LazyCore, Resolved, Shape, View};

// `Polygon` forwards to these two methods from `src/polygon.rs`.
share!(
    /// # Intersection tests
    impl<T: Float> AllButPolygon {
        /// Whether the two shapes have a point in common. Touching counts.
        ///
        /// Exact and symmetric. Shapes that are far apart cost one bounding-box test, and convex ones
        /// at most O(log n + log m). Otherwise the cost follows the edges that come near each other:
        /// about O(m log n) with m the smaller count, and O(nm) where long slanted edges interleave.
        ///
        /// ```
        /// use polyhit::Polygon;
        ///
        #[doc = example_shape!()]
        /// let touching = Polygon::rectangle([2.0, 0.0], [2.0, 2.0], 0.0)?;
        /// let apart = Polygon::rectangle([2.5, 0.0], [2.0, 2.0], 0.0)?;
        /// assert!(shape.intersects(&touching));
        /// assert!(!shape.intersects(&apart));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn intersects(&self, other: &(impl Shape<Scalar = T> + ?Sized)) -> bool {
            self.as_shape().view.overlap_sign(&other.as_shape().view, false).is_ge()
        }

        /// Whether the point is inside the shape or on its boundary.
        ///
        /// False for a point that is not finite. Exact, at the cost of [`locate`](Self::locate).
        ///
        /// ```
        #[doc = example_shape!()]
        /// assert!(shape.contains_point([1.0, 0.0]));
        /// assert!(!shape.contains_point([1.0_f64.next_up(), 0.0]));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn contains_point(&self, point: impl Into<[T; 2]>) -> bool {
            self.intersects(&point.into())
        }
    }
);

impl View<'_> {
    /// Returns `Less` if the shapes are disjoint, `Equal` if they only touch, and `Greater` if they
    /// overlap. Unless `distinguish_touching` is set, shapes that meet may give either of the last two.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn overlap_sign(&self, other: &View<'_>, distinguish_touching: bool) -> Ordering {
        if self.is_round || other.is_round {
            // The extra distance is negative zero because the compiler can drop an addition of that.
            self.compare_distance(other, -0.0, distinguish_touching).reverse()
        } else if !self.bounds.intersects_box(&other.bounds) {
            Ordering::Less
        } else if let (LazyCore::Stored(a), LazyCore::Stored(b)) = (self.core, other.core) {
            core_overlap_sign(a, b, distinguish_touching)
        } else if self.is_box_around_vertex(other) || other.is_box_around_vertex(self) {
            Ordering::Greater
        } else if self.is_box() & other.is_box() {
            self.bounds.compute_overlap_sign(&other.bounds)
        } else {
            self.filter_posed(other)
                .unwrap_or_else(|| resolve_overlap_sign(*self, *other, distinguish_touching))
        }
    }

    /// Whether this shape is a [`LazyCore::Box`] whose interior contains a whole side of the bounding
    /// box of `other`, and so a vertex of `other`.
    #[inline(always)]
    fn is_box_around_vertex(&self, other: &View<'_>) -> bool {
        let (outer, inner) = (&self.bounds, &other.bounds);
        let is_between = |k: usize, value: f64| (outer.min[k] < value) & (value < outer.max[k]);
        let count = |k: usize| {
            u8::from(is_between(k, inner.min[k])) + u8::from(is_between(k, inner.max[k]))
        };
        // The box of a posed polygon may be too large, so all of it must be inside.
        matches!(self.core, LazyCore::Box) && count(0) + count(1) >= 3 + u8::from(other.is_posed())
    }

    /// The filter for two polygons of which at least one is posed. Returns `None` for any other
    /// pair, and if it is inconclusive.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn filter_posed(&self, other: &View<'_>) -> Option<Ordering> {
        match (self.get_operand()?, other.get_operand()?) {
            ((_, None), (_, None)) => None,
            ((_, Some(a)), (_, Some(b))) if a.is_rectangle & b.is_rectangle => {
                a.filter_rectangles(b)
            }
            ((_, Some(posed)), (at_rest, None)) | ((at_rest, None), (_, Some(posed)))
                if posed.is_rectangle & at_rest.is_rectangle() =>
            {
                filter_rectangles(posed, at_rest)
            }
            (lhs, rhs) => filter_polygons(lhs, rhs),
        }
    }
}

fn filter_rectangles(posed: &Frame, at_rest: &Convex) -> Option<Ordering> {
    posed.filter_rectangles(&Frame::at_rest(at_rest))
}

fn filter_polygons(lhs: Operand<'_>, rhs: Operand<'_>) -> Option<Ordering> {
    vectorized!(|simd| filter::overlap(simd, lhs, rhs))
}

#[inline(never)]
fn resolve_overlap_sign(lhs: View<'_>, rhs: View<'_>, distinguish_touching: bool) -> Ordering {
    // For a point or a segment, the filter for a distance of zero computes no core.
    let is_unfiltered = lhs.get_operand().is_none() || rhs.get_operand().is_none();
    let filtered = is_unfiltered.then(|| lhs.filter_distance(&rhs, 0.0)).flatten();
    filtered.map_or_else(
        || lhs.with_cores(&rhs, |a, b| a.overlap_sign(b, distinguish_touching)),
        Ordering::reverse,
    )
}

impl Resolved<'_> {
    /// See [`View::overlap_sign`].
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn overlap_sign(
        &self,
        other: &Resolved<'_>,
        distinguish_touching: bool,
    ) -> Ordering {
        if self.is_round || other.is_round {
            self.compare_radii(other, distinguish_touching)
        } else if self.bounds.intersects_box(&other.bounds) {
            core_overlap_sign(self.core, other.core, distinguish_touching)
        } else {
            Ordering::Less
        }
    }

    /// The part of [`overlap_sign`](Self::overlap_sign) for round shapes, which is not inlined.
    fn compare_radii(&self, other: &Resolved<'_>, distinguish_touching: bool) -> Ordering {
        self.to_view().compare_distance(&other.to_view(), -0.0, distinguish_touching).reverse()
    }

    /// Whether the shapes would still meet without their radii.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn cores_meet(&self, other: &Resolved<'_>) -> bool {
        self.bounds.intersects_box(&other.bounds)
            && core_overlap_sign(self.core, other.core, false).is_ge()
    }
}

/// [`View::overlap_sign`] for two cores whose bounding boxes meet.
///
/// The convex kernels treat a segment as a polygon with no interior. In the OGC model all of a
/// segment but its ends is interior, so contact with one is passed on to the edge kernels.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn core_overlap_sign(a: Core<'_>, b: Core<'_>, distinguish_touching: bool) -> Ordering {
    match (a, b) {
        (Core::Convex(lhs), Core::Convex(rhs)) => {
            match convex::overlap_sign(lhs, rhs, distinguish_touching) {
                Ordering::Equal if distinguish_touching && lhs.chains().len() < 3 => {
                    edges::overlap_sign(&a, &b, true)
                }
                sign => sign,
            }
        }
        (Core::Point(point), Core::Point(_)) if !is_finite(point) => Ordering::Less,
        (Core::Convex(convex), Core::Point([x, y]))
        | (Core::Point([x, y]), Core::Convex(convex)) => match convex::locate(convex, x, y) {
            Ordering::Equal if distinguish_touching && convex.chains().len() < 3 => {
                edges::locate(&Core::Convex(convex), x, y)
            }
            sign => sign,
        },
        (core, Core::Point([x, y])) | (Core::Point([x, y]), core) => edges::locate(&core, x, y),
        _ => edges::overlap_sign(&a, &b, distinguish_touching),
    }
}
