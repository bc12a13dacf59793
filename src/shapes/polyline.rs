//! The polyline: edges with no inside.

use alloc::borrow::Cow;

use num_traits::Float;

use super::{MultiPolyline, Shape, ShapeRef, View};
use crate::error::Error;
use crate::pose::Pose;
use crate::rings::{IntoPoint, gather};
use crate::scalar::widen_point;

/// A line through some points: a road, a track or a thin wall. It has no inside, even when closed.
///
/// Its boundary is its two ends, and all the rest is its interior. A closed line has no ends, and
/// neither does a line that is a single point. Two polylines are equal when their
/// [`vertices`](Self::vertices) are.
///
/// ```
/// use polyhit::{Polygon, Polyline, Relation};
///
/// let park = Polygon::rectangle([0.0, 0.0], [4.0, 4.0], 0.0)?;
/// let road = Polyline::new([[-5.0, 2.0], [3.0, 2.0], [3.0, -9.0]])?;
/// assert_eq!(road.relate(&park), Relation::Touching);
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone)]
pub struct Polyline<T: Float>(Storage<T>);

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would cost every query a load")]
enum Storage<T: Float> {
    Segment([[T; 2]; 2]),
    /// One line of three or more vertices.
    Line(MultiPolyline<T>),
}

/// # Construction and parts
impl<T: Float> Polyline<T> {
    /// The line through these points. It may be closed, and may cross or retrace itself.
    ///
    /// A line whose points are all the same is that point. A point or one segment needs no heap.
    /// O(n log n).
    ///
    /// # Errors
    /// No points, too many points, or a coordinate that is not finite.
    pub fn new<M>(points: impl IntoIterator<Item = impl IntoPoint<T, M>>) -> Result<Self, Error> {
        gather(points, 1, |points| {
            // Remove consecutive duplicates in place.
            let mut count: usize = 1;
            for index in 1..points.len() {
                points[count] = points[index];
                count += usize::from(points[count] != points[count - 1]);
            }
            match points[..count] {
                [only] => Ok(Self(Storage::Segment([only; 2]))),
                [a, b] => Ok(Self(Storage::Segment([a, b]))),
                ref vertices => Ok(Self(Storage::Line(MultiPolyline::from_line(vertices)))),
            }
        })
    }

    /// [`Polyline::new`] for borrowed points.
    ///
    /// # Errors
    /// The same as [`Polyline::new`].
    pub fn from_slice(points: &[impl Into<[T; 2]> + Copy]) -> Result<Self, Error> {
        Self::new(points.iter().copied())
    }

    /// The points in the order given, without any that repeat the one before. A line that is a single
    /// point has one vertex. O(1).
    #[must_use]
    pub fn vertices(&self) -> &[[T; 2]] {
        match &self.0 {
            Storage::Segment(ends) if ends[0] == ends[1] => &ends[..1],
            Storage::Segment(ends) => ends,
            Storage::Line(line) => &line.vertices,
        }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &[[T; 2]]> + Clone {
        core::iter::once(self.vertices())
    }

    pub(crate) fn to_multi_polyline(&self) -> Cow<'_, MultiPolyline<T>> {
        match &self.0 {
            Storage::Line(line) => Cow::Borrowed(line),
            Storage::Segment(_) => Cow::Owned(MultiPolyline::from_line(self.vertices())),
        }
    }
}

/// # Posing
impl<T: Float> Polyline<T> {
    /// A copy whose vertices are rotated, translated and then rounded. If they all round to one point,
    /// the copy is that point. O(n).
    ///
    /// # Errors
    /// A pose or a result that is not finite.
    pub fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        let mut posed = self.clone();
        posed.set_posed(self, pose)?;
        Ok(posed)
    }

    /// Replaces this shape with [`shape.posed(pose)`](Self::posed). It reuses its storage, unless
    /// rounding merges vertices.
    ///
    /// # Errors
    /// The same as [`posed`](Self::posed). On an error, `self` is unchanged.
    pub fn set_posed(&mut self, shape: &Self, pose: Pose<T>) -> Result<(), Error> {
        let posed = match (&mut self.0, &shape.0) {
            (Storage::Line(line), Storage::Line(source)) => {
                line.set_posed(source, pose)?;
                if line.vertices.len() > 2 {
                    return Ok(());
                }
                Self::new(&line.vertices)
            }
            _ => Self::new(shape.vertices().iter().map(|&vertex| pose.apply(vertex))),
        };
        *self = posed.map_err(|_| Error::PlacedOutOfRange)?;
        Ok(())
    }
}

impl<T: Float> Shape for Polyline<T> {
    type Scalar = T;

    fn as_shape(&self) -> ShapeRef<'_, T> {
        match &self.0 {
            Storage::Segment(ends) => ShapeRef::new(View::segment(ends.map(widen_point))),
            Storage::Line(line) => line.as_shape(),
        }
    }
}
