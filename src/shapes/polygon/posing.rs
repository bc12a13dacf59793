//! Rotating and translating a polygon.

use num_traits::Float;

use super::Polygon;
use crate::error::Error;
use crate::pose::Pose;
use crate::predicate::vectorized;
use crate::shapes::placement::Placement;

/// # Posing
impl<T: Float> Polygon<T> {
    /// A copy that is rotated and translated.
    ///
    /// The vertices are computed in `f64` and rounded. If rounding dents the outline, the result is
    /// its convex hull, which may have fewer vertices. Rounding errors add up, so pose the original
    /// polygon each time. O(n).
    ///
    /// Use this for a shape that stays where it is through many queries, or whose vertices you need.
    /// For one that moves in every frame, [`as_posed`](Self::as_posed) gives the same answers faster.
    ///
    /// # Errors
    /// A pose or a result that is not finite, or vertices that all round onto one line.
    ///
    /// ```
    /// use polyhit::{Polygon, Pose};
    ///
    /// let tile = Polygon::rectangle([0.0, 0.0], [2.0, 2.0], 0.0)?;
    /// assert_eq!(tile.posed(Pose::translation([5.0, 1.0]))?.bounds().min, [4.0, 0.0]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    pub fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        let mut posed = Self::blank();
        posed.set_posed(self, pose).map(|()| posed)
    }

    /// Replaces this polygon with [`shape.posed(pose)`](Self::posed). It does not allocate if this
    /// polygon has had at least as many vertices before.
    ///
    /// # Errors
    /// The same as [`posed`](Self::posed). On an error, `self` is unchanged.
    ///
    /// ```
    /// use polyhit::{Polygon, Pose};
    ///
    /// let blade = Polygon::rectangle([0.0, 0.0], [6.0, 1.0], 0.0)?;
    /// let mut spinning = blade.clone();
    /// for frame in 0..60 {
    ///     spinning.set_posed(&blade, Pose::new([4.0, 4.0], 0.1 * f64::from(frame)))?;
    ///     assert!(spinning.contains_point([4.0, 4.0]));
    /// }
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    pub fn set_posed(&mut self, shape: &Self, pose: Pose<T>) -> Result<(), Error> {
        Placement::new(&shape.convex, &pose)?;
        self.write_posed(shape, &pose);
        Ok(())
    }

    fn write_posed(&mut self, shape: &Self, pose: &Pose<T>) {
        let target = &mut *self;
        if !vectorized!(
            |simd| target.convex.write_posed(simd, &shape.convex, pose) && target.copy_vertices()
        ) {
            // Rounding has dented the outline, or changed which vertex is leftmost.
            let points = self.vertices.slots(shape.vertices().len());
            for (point, &vertex) in points.iter_mut().zip(shape.vertices()) {
                *point = pose.apply(vertex);
            }
            let has_area = Self::write_hull(&mut self.convex, points) && self.copy_vertices();
            debug_assert!(has_area);
        }
    }
}
