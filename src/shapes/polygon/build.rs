//! The constructors.

use alloc::vec::Vec;

use num_traits::Float;

use super::Polygon;
use crate::convex::Convex;
use crate::error::Error;
use crate::pose::Pose;
use crate::predicate::{orientation, vectorized};
use crate::rings::{IntoPoint, check_follows_hull, drop_inner_points, gather, hull};
use crate::scalar::{Point, Precision, is_finite, widen_point};

/// # Other constructors
impl<T: Float> Polygon<T> {
    /// [`Polygon::new`] for borrowed points.
    ///
    /// # Errors
    /// The same as [`Polygon::new`].
    ///
    /// ```
    /// let points = vec![(0.0, 0.0), (2.0, 0.0), (0.0, 2.0)];
    /// assert_eq!(polyhit::Polygon::from_slice(&points)?.area(), 2.0);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn from_slice(points: &[impl Into<[T; 2]> + Copy]) -> Result<Self, Error> {
        Self::new(points.iter().copied())
    }

    /// The smallest convex polygon that contains these points, given in any order. Exact, O(n log n).
    ///
    /// # Errors
    /// Too few or too many points, a coordinate that is not finite, or collinear points.
    ///
    /// ```
    /// let hull = polyhit::Polygon::convex_hull([[1.0, 1.0], [0.0, 4.0], [4.0, 0.0], [0.0, 0.0]])?;
    /// assert_eq!(hull.vertices(), [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn convex_hull<M>(
        points: impl IntoIterator<Item = impl IntoPoint<T, M>>,
    ) -> Result<Self, Error> {
        gather(points, 3, |points| {
            let count = drop_inner_points(points);
            Self::from_hull(&mut points[..count])
        })
    }

    /// A rectangle of the full width and height `size`, rotated counter-clockwise about its centre.
    ///
    /// The vertices are computed in `f64` and rounded once. O(1).
    ///
    /// # Errors
    /// A size that is not positive and finite, a centre or angle that is not finite, or a rectangle
    /// that rounding takes out of range or flattens to a line.
    ///
    /// ```
    /// let tile = polyhit::Polygon::rectangle([1.0, 1.0], [4.0, 2.0], 0.0)?;
    /// assert_eq!(tile.vertices(), [[-1.0, 0.0], [3.0, 0.0], [3.0, 2.0], [-1.0, 2.0]]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    pub fn rectangle(
        center: impl Into<[T; 2]>,
        size: impl Into<[T; 2]>,
        radians: T,
    ) -> Result<Self, Error> {
        let size = widen_point(size.into());
        if !(is_finite(size) && size[0] > 0.0 && size[1] > 0.0) {
            return Err(Error::InvalidSize);
        }
        let [x, y] = [size[0] / 2.0, size[1] / 2.0];
        let pose = Pose::new(center, radians);
        let vertex = |x: f64, y: f64| -> [T; 2] { pose.transform_point([x, y]) };
        let mut vertices = [vertex(-x, -y), vertex(x, -y), vertex(x, y), vertex(-x, y)];
        if !vertices.into_iter().all(is_finite) {
            return Err(Error::PlacedOutOfRange);
        }
        let mut polygon = Self::blank();
        if polygon.write(&vertices, false) {
            return Ok(polygon);
        }
        Self::from_hull(&mut vertices).map_err(|_| Error::Collapsed)
    }

    /// The body of [`Polygon::new`], for at least three finite points.
    #[inline(always)]
    pub(crate) fn from_outline(points: &[[T; 2]]) -> Result<Self, Error> {
        let open = points.strip_suffix(&points[..1]).unwrap_or(points);
        // Every turn of a strictly convex outline gives its winding.
        let [a, b, c] = [widen_point(points[0]), widen_point(points[1]), widen_point(points[2])];
        // Writing inside the `Result` saves a copy of the polygon.
        let mut result = Ok(Self::blank());
        let is_clockwise = orientation(a, b, c).is_lt();
        if open.len() < 3 || !result.as_mut().is_ok_and(|polygon| polygon.write(open, is_clockwise))
        {
            result = Self::from_untidy_outline(points);
        }
        result
    }

    /// Handles an outline with repeated points, points along its sides, rounding noise or a real fault.
    /// Takes the convex hull, and then checks that the outline follows it.
    #[cold]
    fn from_untidy_outline(points: &[[T; 2]]) -> Result<Self, Error> {
        let polygon = Self::from_hull(&mut points.to_vec())?;
        let ulp = Precision::of::<T>().ulp(polygon.convex.bounds.max_coordinate());
        let outline: Vec<Point> = points.iter().copied().map(widen_point).collect();
        check_follows_hull(&outline, &polygon.convex.chains(), ulp)?;
        Ok(polygon)
    }

    /// The convex hull of at least one finite point.
    pub(crate) fn from_hull(points: &mut [[T; 2]]) -> Result<Self, Error> {
        let mut polygon = Self::blank();
        let has_area = Self::write_hull(&mut polygon.convex, points) && polygon.copy_vertices();
        has_area.then_some(polygon).ok_or(Error::Collinear)
    }

    /// Writes the convex hull of `points` to `convex`. Returns false if they are collinear.
    #[inline(never)]
    pub(super) fn write_hull(convex: &mut Convex, points: &mut [[T; 2]]) -> bool {
        let count = hull(points);
        let point = |index: usize| widen_point(points[index]);
        count >= 3 && vectorized!(|simd| convex.write(simd, count, false, point))
    }

    /// Stores at least three `points`. Returns whether they form a strictly convex polygon.
    #[inline(never)]
    fn write(&mut self, points: &[[T; 2]], is_clockwise: bool) -> bool {
        vectorized!(|simd| {
            let point = |index: usize| widen_point(points[index]);
            self.convex.write(simd, points.len(), is_clockwise, point) && self.copy_vertices()
        })
    }
}
