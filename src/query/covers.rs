//! Whether one shape contains all of another, or one of its vertices.

use num_traits::Float;

use crate::convex::{self, filter};
use crate::edges;
use crate::shapes::{Core, Polygon, Polygonal, Resolved, Shape, View};

share!(
    /// # Containment
    impl<T: Float> Polygonal {
        /// Whether every point of `other` is in this shape. Their boundaries may touch.
        ///
        /// Exact. At most O(n + m) for two polygons, and otherwise the cost of
        /// [`intersects`](Self::intersects).
        ///
        /// ```
        /// use polyhit::Circle;
        ///
        #[doc = example_shape!()]
        /// assert!(shape.covers(&Circle::new([0.0, 0.0], 0.25)?));
        /// assert!(!shape.covers(&Circle::new([0.0, 0.0], 0.5)?));
        /// # Ok::<(), polyhit::Error>(())
        /// ```
        #[inline]
        #[must_use]
        pub fn covers(&self, other: &(impl Shape<Scalar = T> + ?Sized)) -> bool {
            Polygonal::covers(self, other)
        }
    }
);

/// # Vertex containment
impl<T: Float> Polygon<T> {
    /// Whether a corner of `other` is inside this polygon or on its boundary. Exact, O(m log n).
    ///
    /// This is **not** an overlap test; [`Polygon::intersects`] is. It misses bars that cross like
    /// a plus sign, and a polygon that lies inside `other`.
    ///
    /// ```
    /// use polyhit::Polygon;
    ///
    /// let wide = Polygon::new([[-3.0, -1.0], [3.0, -1.0], [3.0, 1.0], [-3.0, 1.0]])?;
    /// let tall = Polygon::new([[-1.0, -3.0], [1.0, -3.0], [1.0, 3.0], [-1.0, 3.0]])?;
    /// assert!(!wide.contains_vertex_of(&tall) && !tall.contains_vertex_of(&wide));
    /// assert!(wide.intersects(&tall));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn contains_vertex_of(&self, other: &Self) -> bool {
        self.convex.bounds.intersects_box(&other.convex.bounds)
            && other.vertices().iter().any(|&corner| self.contains_point(corner))
    }
}

impl View<'_> {
    /// Whether this polygon or region covers `inner`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn covers(&self, inner: &View<'_>) -> bool {
        let may_cover = if inner.is_posed() {
            self.bounds.intersects_box(&inner.bounds)
        } else {
            self.bounds.covers(&inner.bounds)
        };
        if !may_cover {
            return false;
        } else if inner.get_point().is_some() && !inner.is_round {
            return self.overlap_sign(inner, false).is_ge();
        }
        let operands = self.get_operand().zip(inner.get_operand());
        match operands.and_then(|(outer, inner)| filter::covers(outer, inner)) {
            Some(is_covered) if !(is_covered && inner.is_round) => is_covered,
            _ => self.with_cores(inner, covers_exactly),
        }
    }
}

/// A round shape is covered if its core is, and is at least its radius away from the boundary.
pub(super) fn covers_exactly(outer: &Resolved<'_>, inner: &Resolved<'_>) -> bool {
    let covers_core = || match (outer.core, inner.core) {
        (Core::Convex(outer), Core::Convex(inner)) => convex::covers(outer, inner),
        (outer, Core::Point([x, y])) => edges::locate(&outer, x, y).is_ge(),
        (outer, inner) => edges::covers(&outer, &inner),
    };
    let radii = [inner.radius, 0.0, 0.0];
    outer.bounds.covers(&inner.bounds)
        && covers_core()
        && (!inner.is_round || edges::gap_sign(&outer.core, &inner.core, radii, true).is_ge())
}
