//! `Polygon::new`, `intersects`, `contains_point`, `side_of_line` and `centroid`. They are gathered here
//! so that `Polygon`'s page in the documentation opens on them. Its storage is in `shapes/polygon/`.

use num_traits::Float;

use crate::convex;
use crate::error::Error;
use crate::predicate::{Side, is_line};
use crate::rings::{IntoPoint, gather};
use crate::scalar::{narrow_point, widen_point};
use crate::shapes::{Polygon, Shape};

/// # Essentials
impl<T: Float> Polygon<T> {
    /// The polygon with this convex outline.
    ///
    /// Accepts either winding, any starting point, a closing point, repeated points and points
    /// along a side. O(n) for a list of corners, and at worst O(n log n). The list may be owned or borrowed.
    ///
    /// An outline that is convex apart from rounding gives its convex hull. For a concave outline,
    /// use [`Region::new`](crate::Region::new).
    ///
    /// # Errors
    /// Too few or too many points, a coordinate that is not finite, collinear points, or an outline
    /// that is dented, crosses itself or goes round twice. See [`Error`].
    ///
    /// ```
    /// use polyhit::{Error, Polygon};
    ///
    /// assert!(Polygon::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0]]).is_ok());
    /// let arrow = Polygon::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]]);
    /// assert_eq!(arrow, Err(Error::Dent { index: 3 }));
    /// ```
    pub fn new<M>(points: impl IntoIterator<Item = impl IntoPoint<T, M>>) -> Result<Self, Error> {
        gather(points, 3, |points| Self::from_outline(points))
    }

    /// Whether this polygon and another shape have a point in common. Touching counts.
    ///
    /// Exact and symmetric. Two polygons take O(1), or O(log n + log m) if they nearly touch.
    /// [`Region::intersects`](crate::Region::intersects) gives the cost for other shapes.
    ///
    /// ```
    /// use polyhit::Polygon;
    ///
    /// let ramp = Polygon::new([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]])?;
    /// let resting = Polygon::new([[2.0, 2.0], [2.0, 3.0], [1.0, 3.0]])?;
    /// let lifted = Polygon::new([[2.0, 2.0_f64.next_up()], [2.0, 3.0], [1.0, 3.0]])?;
    /// assert!(ramp.intersects(&resting));
    /// assert!(!ramp.intersects(&lifted));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn intersects(&self, other: &(impl Shape<Scalar = T> + ?Sized)) -> bool {
        self.as_shape().intersects(other)
    }

    /// Whether the point is inside the polygon or on its boundary.
    ///
    /// False for a point that is not finite. Exact. O(1), or O(log n) near the boundary.
    ///
    /// ```
    /// let triangle = polyhit::Polygon::new([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]])?;
    /// assert!(triangle.contains_point([2.0, 2.0]));
    /// assert!(!triangle.contains_point([2.0, 2.0_f64.next_up()]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn contains_point(&self, point: impl Into<[T; 2]>) -> bool {
        self.as_shape().contains_point(point)
    }

    /// The side of the line from `a` to `b` that the whole polygon is on.
    ///
    /// [`Side::On`] if the line meets the polygon, even at one corner. `None` if `a` equals `b` or
    /// a coordinate is not finite. Exact, O(log n).
    ///
    /// ```
    /// use polyhit::{Polygon, Side};
    ///
    /// let triangle = Polygon::new([[0.0, 1.0], [2.0, 1.0], [1.0, 3.0]])?;
    /// assert_eq!(triangle.side_of_line([0.0, 0.0], [1.0, 0.0]), Some(Side::Left));
    /// assert_eq!(triangle.side_of_line([0.0, 3.0], [1.0, 3.0]), Some(Side::On));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn side_of_line(&self, a: impl Into<[T; 2]>, b: impl Into<[T; 2]>) -> Option<Side> {
        let (a, b) = (widen_point(a.into()), widen_point(b.into()));
        is_line(a, b).then(|| convex::side(&self.convex, a, b))
    }

    /// The centre of the area, within 4 ulps of the largest coordinate at every scale. O(n).
    ///
    /// ```
    /// let kite = polyhit::Polygon::new([[0.0, 0.0], [1.0, -1.0], [5.0, 0.0], [1.0, 1.0]])?;
    /// assert_eq!(kite.centroid(), [2.0, 0.0]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn centroid(&self) -> [T; 2] {
        narrow_point(convex::convex_moments::<true>(&self.convex).centroid)
    }
}
