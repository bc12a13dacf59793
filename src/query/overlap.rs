//! The intersection of two shapes, and its area.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::hint::select_unpredictable;

use num_traits::Float;

use super::Relation;
use super::covers::covers_exactly;
use crate::convex::{self, Convex, for_each_common_vertex};
use crate::edges;
use crate::scalar::{narrow_non_negative, narrow_point, widen};
use crate::shapes::{Core, Polygon, Polygonal, Resolved, View};

share!(
    /// # Area of overlap
    impl<T: Float> Polygonal {
        /// The area of the common part: positive if the shapes overlap, and otherwise zero.
        ///
        /// Symmetric, and at most the smaller area. Let D be the longest side of the two bounding
        /// boxes. Before rounding to `T`, the area of two polygons is within 4e-14 D², and the tests
        /// hold it to 1e-14 D². That takes about O(n + m) and no allocation. With a region it is within
        /// 1e-14 D times the length of the two boundaries, at the cost of
        /// [`intersects`](Self::intersects) and of the common part's edges.
        ///
        /// ```
        /// use polyhit::Polygon;
        ///
        #[doc = example_shape!()]
        /// let window = Polygon::rectangle([1.0, 0.0], [2.0, 2.0], 0.0)?;
        /// assert_eq!(shape.intersection_area(&window), 0.5);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn intersection_area(&self, other: &(impl Polygonal<Scalar = T> + ?Sized)) -> T {
            Polygonal::intersection_area(self, other)
        }

        /// Intersection over union: the common area divided by the area that either covers.
        ///
        /// Symmetric and within [0, 1]: exactly 1 for equal shapes, and 0 exactly when they do not
        /// overlap. It costs an [`intersection_area`](Self::intersection_area) and two areas.
        ///
        /// Before rounding to `T` it is within 2E / U + 3e-15 at every scale, where E is the error
        /// bound of `intersection_area` and U is the area of the union. With a region that is
        /// 2e-14 D L / U + 3e-15, where D is the longest side of the two bounding boxes and L is the
        /// length of the two boundaries. For polygons with aspect ratios up to 10,000, the tests hold
        /// it to 1e-10 in `f64` and 1e-6 in `f32`.
        ///
        /// ```
        /// use polyhit::Polygon;
        ///
        #[doc = example_shape!()]
        /// assert_eq!(shape.iou(&shape), 1.0);
        /// let square = Polygon::rectangle([0.0, 0.0], [2.0, 2.0], 0.0)?;
        /// assert_eq!(shape.iou(&square), shape.area() / 4.0);
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn iou(&self, other: &(impl Polygonal<Scalar = T> + ?Sized)) -> T {
            Polygonal::iou(self, other)
        }
    }
);

impl View<'_> {
    #[inline(always)]
    pub(crate) fn compute_intersection_area<T: Float>(&self, other: &View<'_>) -> T {
        measure_overlap(self, other, |a, b| {
            let area: T =
                narrow_non_negative(run_kernel(a, b, convex::common_area, edges::common_area));
            // On slivers that span the whole range of `T`, the rounding error alone can overflow.
            let is_false_overflow = area.is_infinite()
                && !edges::common_area_exceeds(&a.core, &b.core, widen(T::max_value()));
            if is_false_overflow { T::max_value() } else { area }
        })
    }

    #[inline(always)]
    pub(crate) fn compute_iou<T: Float>(&self, other: &View<'_>) -> T {
        measure_overlap(self, other, |a, b| {
            let are_equal = a.bounds == b.bounds && covers_exactly(a, b) && covers_exactly(b, a);
            if are_equal {
                T::one()
            } else {
                narrow_non_negative(run_kernel(a, b, convex::iou, edges::iou))
            }
        })
    }
}

/// Returns zero if the bounding boxes or a filter show that the shapes are disjoint, and otherwise
/// the result of `measure`.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn measure_overlap<T: Float>(
    lhs: &View<'_>,
    rhs: &View<'_>,
    measure: impl FnOnce(&Resolved<'_>, &Resolved<'_>) -> T,
) -> T {
    if !lhs.bounds.intersects_box(&rhs.bounds) || lhs.filter_posed(rhs).is_some_and(Ordering::is_lt)
    {
        return T::zero();
    }
    lhs.with_cores(
        rhs,
        |a, b| if a.bounds.intersects_box(&b.bounds) { measure(a, b) } else { T::zero() },
    )
}

/// Runs whichever of two kernels suits the shapes, in an order that makes the result symmetric.
#[inline(always)]
fn run_kernel(
    a: &Resolved<'_>,
    b: &Resolved<'_>,
    of_polygons: fn(&Convex, &Convex) -> f64,
    of_edges: fn(&Core<'_>, &Core<'_>) -> f64,
) -> f64 {
    let is_first = a.goes_before(b);
    match (a.core, b.core) {
        (Core::Convex(a), Core::Convex(b)) => {
            of_polygons(select_unpredictable(is_first, a, b), select_unpredictable(is_first, b, a))
        }
        (a, b) if edges::overlap_sign(&a, &b, true).is_le() => 0.0,
        (a, b) if is_first => of_edges(&a, &b),
        (a, b) => of_edges(&b, &a),
    }
}

/// # Clipping
impl<T: Float> Polygon<T> {
    /// The common part, or `None` if it has no area once its vertices are rounded.
    ///
    /// Exact tests decide which edges cross. The crossing points are rounded and the result is their
    /// convex hull, so an overlap thinner than rounding can give `None`, although
    /// [`relate`](Self::relate) reports the overlap. If one polygon covers the other, the inner one is
    /// returned unchanged. About O(n + m), plus the cost of the hull.
    ///
    /// ```
    /// use polyhit::Polygon;
    ///
    /// let a = Polygon::rectangle([0.0, 0.0], [4.0, 4.0], 0.0)?;
    /// let b = Polygon::rectangle([2.0, 2.0], [4.0, 4.0], 0.0)?;
    /// assert_eq!(a.intersection(&b), Some(Polygon::rectangle([1.0, 1.0], [2.0, 2.0], 0.0)?));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        if self.relate(other) != Relation::Overlapping {
            return None;
        }
        for (outer, inner) in [(self, other), (other, self)] {
            if outer.covers(inner) {
                return Some(inner.clone());
            }
        }
        let (a, b) = (&self.convex, &other.convex);
        let is_first =
            Resolved::of_core(Core::Convex(a)).goes_before(&Resolved::of_core(Core::Convex(b)));
        let (a, b) = if is_first { (a, b) } else { (b, a) };
        let mut corners: Vec<[T; 2]> = Vec::with_capacity(a.chains().len() + b.chains().len());
        for_each_common_vertex(a, b, &mut |corner| corners.push(narrow_point(corner)));
        Self::from_hull(&mut corners).ok()
    }
}
