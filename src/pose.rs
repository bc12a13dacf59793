//! Rigid motions of the plane.

use num_traits::Float;

use crate::scalar::{
    Point, epsilon, narrow_point, negate, scaled_direction, smallest, widen, widen_point,
};

/// A bound on the errors of `f64` arithmetic on a posed shape, as a fraction of m, which bounds its
/// coordinates and its size. With u = 2⁻⁵³, a posed vertex and the posed centre are each off by
/// 4.3u·m. A separation of two rectangles is off by 56u·m for each of them, which includes a
/// rotation whose length differs from 1 by 9u. A rectangle whose sides are slanted by rounding noise
/// is within 23u·m of its bounding box. The constant is 128u.
pub(crate) const ROUNDING_ERROR: f64 = 64.0 * f64::EPSILON;

/// A rigid motion: a rotation about the origin, followed by a translation.
///
/// Define a shape once in its own coordinates, and pass a pose to its `posed` or `as_posed` method to
/// put it in the world. The default pose is the identity.
///
/// ```
/// use polyhit::{Polygon, Pose};
///
/// let ship = Polygon::new([[2.0, 0.0], [-1.0, 1.0], [-1.0, -1.0]])?;
///
/// // Rotate the ship to face up the y axis, then move it to (10, 0).
/// let pose = Pose::facing([10.0, 0.0], [0.0, 1.0]);
/// assert!(ship.posed(pose)?.contains_point([10.0, 2.0]));
///
/// // Convert a point from the ship's coordinates to the world's, and back.
/// assert_eq!(pose.apply([2.0, 0.0]), [10.0, 2.0]);
/// assert_eq!(pose.inverse().apply([10.0, 2.0]), [2.0, 0.0]);
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<T> {
    pub(crate) translation: [T; 2],
    pub(crate) cos: f64,
    pub(crate) sin: f64,
}

impl<T: Float> Pose<T> {
    /// Rotates counter-clockwise by `radians`, then translates by `translation`.
    ///
    /// The sine and cosine come from the `libm` crate, so they do not depend on the platform's math
    /// library or on the features of the build.
    ///
    /// ```
    /// use polyhit::{Polygon, Pose};
    ///
    /// let ship = Polygon::new([[2.0, 0.0], [-1.0, 1.0], [-1.0, -1.0]])?;
    /// let upwards = ship.posed(Pose::new([10.0, 0.0], std::f64::consts::FRAC_PI_2))?;
    /// assert!(upwards.contains_point([10.0, 1.9]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn new(translation: impl Into<[T; 2]>, radians: T) -> Self {
        let (sin, cos) = libm::sincos(widen(radians));
        Self { translation: translation.into(), cos, sin }
    }

    /// Rotates the x axis to point along `direction`, then translates by `translation`.
    ///
    /// The direction may have any length. The rotation is exact for a direction along an axis, and
    /// rounded otherwise. No trigonometry is needed, so if you already have a cosine and a sine,
    /// passing `[cos, sin]` is cheaper than [`new`](Self::new).
    ///
    /// A direction that is zero or not finite defines no rotation: posing a shape with it fails
    /// with [`PlacedOutOfRange`](crate::Error::PlacedOutOfRange).
    ///
    /// ```
    /// use polyhit::{Polygon, Pose};
    ///
    /// let ship = Polygon::new([[2.0, 0.0], [-1.0, 1.0], [-1.0, -1.0]])?;
    /// let velocity = [0.0, 35.0];
    /// let upwards = ship.posed(Pose::facing([10.0, 0.0], velocity))?;
    /// assert_eq!(upwards.vertices(), [[9.0, -1.0], [11.0, -1.0], [10.0, 2.0]]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn facing(translation: impl Into<[T; 2]>, direction: impl Into<[T; 2]>) -> Self {
        let [cos, sin] = unit_vector(widen_point(direction.into()));
        // Adding zero turns -0 into +0.
        Self { translation: translation.into(), cos: cos + 0.0, sin: sin + 0.0 }
    }

    /// Translates without rotating.
    #[must_use]
    pub fn translation(by: impl Into<[T; 2]>) -> Self {
        Self::quarter_turns(by, 0)
    }

    /// Rotates by `count` right angles, counter-clockwise if positive, then translates by
    /// `translation`.
    ///
    /// The rotation is exact, so tiles stay flush. A right angle in radians is always rounded.
    ///
    /// ```
    /// use polyhit::{Polygon, Pose};
    ///
    /// let wedge = Polygon::new([[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]])?;
    /// let rotated = wedge.posed(Pose::quarter_turns([0.0, 0.0], 1))?;
    /// assert_eq!(rotated.vertices(), [[-1.0, 0.0], [0.0, 0.0], [0.0, 2.0]]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn quarter_turns(translation: impl Into<[T; 2]>, count: i32) -> Self {
        let [cos, sin] =
            [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][count.rem_euclid(4) as usize];
        Self { translation: translation.into(), cos, sin }
    }

    /// Applies the pose to a point. The result is rounded just like a vertex of a posed shape.
    ///
    /// ```
    /// let mount = polyhit::Pose::quarter_turns([10.0, 0.0], 1);
    /// assert_eq!(mount.apply([2.0, 0.0]), [10.0, 2.0]);
    /// assert_eq!(mount.inverse().apply([10.0, 2.0]), [2.0, 0.0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn apply(&self, point: impl Into<[T; 2]>) -> [T; 2] {
        self.transform_point(widen_point(point.into()))
    }

    /// The translation, which is where the pose puts the origin.
    #[must_use]
    pub fn position(&self) -> [T; 2] {
        self.translation
    }

    /// The rotation, as the unit vector `[cos, sin]` to which it turns the x axis.
    #[must_use]
    pub fn direction(&self) -> [T; 2] {
        narrow_point([self.cos, self.sin])
    }

    /// Applies only the rotation, as for a velocity or a normal. Each component is within 4 ulps of the
    /// vector's length.
    ///
    /// ```
    /// let ship = polyhit::Pose::quarter_turns([10.0, 0.0], 1);
    /// assert_eq!((ship.position(), ship.direction()), ([10.0, 0.0], [0.0, 1.0]));
    /// assert_eq!(ship.rotate_vector([2.0, 1.0]), [-1.0, 2.0]);
    /// ```
    #[must_use]
    pub fn rotate_vector(&self, vector: impl Into<[T; 2]>) -> [T; 2] {
        Self { translation: [T::zero(); 2], ..*self }.apply(vector)
    }

    /// The pose that undoes this one. Its translation is rounded.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let rotation = Self { translation: [T::zero(); 2], cos: self.cos, sin: 0.0 - self.sin };
        Self {
            translation: rotation.transform_point(negate(widen_point(self.translation))),
            ..rotation
        }
    }

    /// Composes two poses: the result applies this pose first, and then `next`.
    ///
    /// For example, `child.then(parent)` is the child's pose in the world. The result is rounded.
    ///
    /// ```
    /// use polyhit::Pose;
    ///
    /// let (sensor, robot) = (Pose::translation([2.0, 0.0]), Pose::quarter_turns([10.0, 0.0], 1));
    /// assert_eq!(sensor.then(robot), Pose::quarter_turns([10.0, 2.0], 1));
    /// ```
    #[must_use]
    pub fn then(&self, next: Self) -> Self {
        let cos = self.cos * next.cos - self.sin * next.sin;
        let sin = self.cos * next.sin + self.sin * next.cos;
        // One Newton step brings `[cos, sin]` back towards unit length, so that a long chain of
        // poses does not scale shapes.
        let scale = 1.5 - 0.5 * (cos * cos + sin * sin);
        Self { translation: next.apply(self.translation), cos: cos * scale, sin: sin * scale }
    }

    /// An upper bound on how far rounding moves a posed point whose coordinates were at most
    /// `max_coordinate` in magnitude. The bound is infinite unless the posed point is certain to be
    /// finite.
    #[inline(always)]
    pub(crate) fn max_rounding_error(&self, max_coordinate: f64) -> f64 {
        let [x, y] = widen_point(self.translation);
        let max_posed = 2.0 * max_coordinate + x.abs() + y.abs();
        if (self.cos + self.sin < 2.0) & (max_posed < 0.125 * widen(T::max_value())) {
            // Rounding to `T` adds half an ulp along each axis.
            max_posed * (epsilon::<T>() + ROUNDING_ERROR) + 8.0 * widen(smallest::<T>())
        } else {
            f64::INFINITY
        }
    }

    pub(crate) fn to_f64(self) -> Pose<f64> {
        Pose { translation: widen_point(self.translation), cos: self.cos, sin: self.sin }
    }

    /// Applies the pose to a point in `f64`, and rounds the result to `T`. The rotated point is
    /// rounded to `f64` before the translation is added.
    #[inline(always)]
    pub(crate) fn transform_point(&self, [x, y]: Point) -> [T; 2] {
        let [dx, dy] = widen_point(self.translation);
        narrow_point([(x * self.cos - y * self.sin) + dx, (x * self.sin + y * self.cos) + dy])
    }
}

impl<T: Float> Default for Pose<T> {
    fn default() -> Self {
        Self::translation([T::zero(); 2])
    }
}

/// The vector scaled to a length within 2 ulps of 1, or to exactly 1 if it lies along an axis.
/// Both components are NaN if the vector is zero or not finite.
#[inline]
fn unit_vector([x, y]: Point) -> Point {
    let squared_length = x * x + y * y;
    // A cosine and a sine that were computed in `f64` are kept as they are.
    let is_off_axis = (x != 0.0) & (y != 0.0);
    let tolerance = if is_off_axis { 2.0 * f64::EPSILON } else { 0.0 };
    if (squared_length - 1.0).abs() <= tolerance {
        return [x, y];
    }
    // Rescale first if the squares may have overflowed, or lost precision to underflow.
    let [x, y] =
        if (1e-200..1e200).contains(&squared_length) { [x, y] } else { scaled_direction([x, y]) };
    // In binary floating point the square root of `x * x` is exactly `|x|`, so an axis stays exact.
    let length = Float::sqrt(x * x + y * y);
    [x / length, y / length]
}
