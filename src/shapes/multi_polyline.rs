//! The multi-polyline: several lines that count as one shape.

use alloc::vec::Vec;

use num_traits::Float;

use super::{Core, Shape, ShapeRef};
use crate::edges::{Edges, ranges};
use crate::error::{Error, MAX_POINTS};
use crate::pose::Pose;
use crate::rings::IntoPoint;
use crate::scalar::{Point, is_finite, is_usable, widen_point};

/// Several lines that count as one shape: a river with its branches, or a border with gaps.
///
/// Its boundary is the points where an odd number of its lines end, as in the OGC model, and all
/// the rest is its interior. A closed line has no ends, and neither does a single point.
/// Two multi-polylines are equal when their [`lines`](Self::lines) are, in the same order.
///
/// ```
/// use polyhit::{Location, MultiPolyline, Polyline, Relation};
///
/// let river = MultiPolyline::new([[[0.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [2.0, 0.0]]])?;
/// let border = Polyline::new([[1.0, -1.0], [1.0, 1.0]])?;
/// // Each line only touches the border, but the river as a whole crosses it.
/// assert_eq!(river.relate(&border), Relation::Overlapping);
/// assert_eq!(river.locate([1.0, 0.0]), Location::Inside);
/// assert_eq!(river.locate([2.0, 0.0]), Location::Boundary);
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone)]
pub struct MultiPolyline<T: Float> {
    /// The vertices of all the lines, one line after another.
    pub(super) vertices: Vec<[T; 2]>,
    /// The index in `vertices` at which each line stops.
    ends: Vec<u32>,
    pub(crate) edges: Edges,
}

/// # Construction and parts
impl<T: Float> MultiPolyline<T> {
    /// The shape made of these lines, each a list of points. O(n log n).
    ///
    /// The lines may be closed, and may cross or retrace themselves and each other. A line whose
    /// points are all the same is that point. A line with no points is left out.
    ///
    /// # Errors
    /// No points at all, more than 2<sup>24</sup> points, or a coordinate that is not finite.
    pub fn new<M>(
        lines: impl IntoIterator<Item = impl IntoIterator<Item = impl IntoPoint<T, M>>>,
    ) -> Result<Self, Error> {
        let (mut vertices, mut ends): (Vec<[T; 2]>, Vec<u32>) = (Vec::new(), Vec::new());
        let mut points_read: usize = 0;
        for (line, points) in lines.into_iter().enumerate() {
            let (start, read_before): (usize, usize) = (vertices.len(), points_read);
            for (index, point) in points.into_iter().take(MAX_POINTS + 1 - points_read).enumerate()
            {
                let point: [T; 2] = point.into_point();
                if !is_usable(point) {
                    return Err(Error::BadLinePoint { line, index });
                }
                if vertices[start..].last() != Some(&point) {
                    vertices.push(point);
                }
                points_read += 1;
            }
            // An empty line counts as one point, so that an endless list of them is refused too.
            points_read = points_read.max(read_before + 1);
            if points_read > MAX_POINTS {
                return Err(Error::TooManyPoints);
            }
            if vertices.len() > start {
                ends.push(vertices.len() as u32);
            }
        }
        if vertices.is_empty() {
            return Err(Error::TooFewPoints { count: 0 });
        }
        vertices.shrink_to_fit();
        ends.shrink_to_fit();
        Ok(Self { edges: edges_of(&vertices, &ends), vertices, ends })
    }

    /// One line of finite `vertices`, none of which repeats the one before.
    pub(super) fn from_line(vertices: &[[T; 2]]) -> Self {
        let ends = alloc::vec![vertices.len() as u32];
        Self { edges: edges_of(vertices, &ends), vertices: vertices.to_vec(), ends }
    }

    pub(crate) fn to_multi_polyline(&self) -> &Self {
        self
    }

    /// The lines in the order given, each without the points that repeat the one before. A line
    /// that is a single point has one vertex. O(1) for each line.
    ///
    /// ```
    /// let marks = polyhit::MultiPolyline::new([[[0.0, 0.0], [1.0, 0.0]], [[5.0, 5.0], [5.0, 5.0]]])?;
    /// assert!(marks.lines().map(|line| line.len()).eq([2, 1]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[[T; 2]]> + Clone {
        ranges(&self.ends).map(|line| &self.vertices[line])
    }
}

/// # Posing
impl<T: Float> MultiPolyline<T> {
    /// A copy whose vertices are rotated, translated and then rounded.
    ///
    /// A line whose vertices all round to one point becomes that point, and ends that round to one
    /// point meet there. O(n + k log k) for k lines, or O(n log n) if vertices merge.
    ///
    /// # Errors
    /// A pose or a result that is not finite.
    pub fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        let mut posed: Self = self.clone();
        posed.set_posed(self, pose)?;
        Ok(posed)
    }

    /// Replaces this shape with [`shape.posed(pose)`](Self::posed). It reuses its storage, unless
    /// rounding merges vertices.
    ///
    /// # Errors
    /// The same as [`posed`](Self::posed). On an error, `self` is unchanged.
    pub fn set_posed(&mut self, shape: &Self, pose: Pose<T>) -> Result<(), Error> {
        let apply = |&vertex: &[T; 2]| -> [T; 2] { pose.apply(vertex) };
        if shape.lines().all(|line| stays_distinct_and_finite(line, &pose)) {
            self.vertices.clear();
            self.vertices.extend(shape.vertices.iter().map(apply));
            self.ends.clone_from(&shape.ends);
            self.edges.set_posed(&shape.edges, &pose);
        } else {
            let lines = shape.lines().map(|line| line.iter().map(apply));
            *self = Self::new(lines).map_err(|_| Error::PlacedOutOfRange)?;
        }
        Ok(())
    }
}

/// Whether every vertex of a line is finite once it is posed, and differs from the one before.
fn stays_distinct_and_finite<T: Float>(line: &[[T; 2]], pose: &Pose<T>) -> bool {
    let mut previous: Option<[T; 2]> = None;
    let mut posed = line.iter().map(|&vertex| pose.apply(vertex));
    posed.all(|vertex| is_finite(vertex) && previous.replace(vertex) != Some(vertex))
}

/// Builds the core, in which a line that is a single point has one edge of zero length.
fn edges_of<T: Float>(vertices: &[[T; 2]], ends: &[u32]) -> Edges {
    let mut points: Vec<Point> = Vec::with_capacity(vertices.len() + ends.len());
    let mut point_ends: Vec<u32> = Vec::with_capacity(ends.len());
    for line in ranges(ends).map(|line| &vertices[line]) {
        points.extend(line.iter().copied().map(widen_point));
        if let [only] = *line {
            points.push(widen_point(only));
        }
        point_ends.push(points.len() as u32);
    }
    Edges::of_lines(&points, &point_ends)
}

impl<T: Float> Shape for MultiPolyline<T> {
    type Scalar = T;

    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::of_core(Core::Edges(&self.edges))
    }
}
