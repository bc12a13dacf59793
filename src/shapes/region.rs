//! The region: any polygonal shape.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use num_traits::Float;

use super::{Core, Polygon, Shape, ShapeRef};
use crate::edges::Edges;
use crate::error::Error;
use crate::pose::Pose;
use crate::predicate::orientation;
use crate::rings::{Graph, IntoPoint, RingSource, read_parts, region_edges};
use crate::scalar::{Point, Precision, is_finite, narrow_point, point_order, widen_point};

/// Any polygonal shape: concave, with holes, in several parts. It includes its boundary.
///
/// Features with no area, such as a spike, a cut or a wall between two parts, are removed. Two
/// regions are equal when they are the same set of points.
///
/// ```
/// use polyhit::{Polygon, Region, Relation};
///
/// let field = [[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]];
/// let pond = [[2.0, 2.0], [4.0, 2.0], [4.0, 4.0], [2.0, 4.0]];
/// let land = Region::from_rings([field, pond])?;
/// assert!(!land.contains_point([3.0, 3.0]));
/// assert_eq!(land.relate(&Polygon::new(pond)?), Relation::Touching);
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone)]
pub struct Region<T: Float> {
    pub(crate) edges: Edges,
    corners: Vec<[T; 2]>,
    rings: Vec<Ring>,
}

#[derive(Clone)]
struct Ring {
    /// The range of this ring's corners in `Region::corners`.
    corners: Range<u32>,
    /// Where the corners of its outline start: the outline around it for a hole, and otherwise itself.
    outline: u32,
}

/// # Construction and parts
impl<T: Float> Region<T> {
    /// The region inside one ring. See [`from_rings`](Self::from_rings).
    ///
    /// # Errors
    /// The same as [`from_rings`](Self::from_rings).
    ///
    /// ```
    /// let arrow = polyhit::Region::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]])?;
    /// assert_eq!(arrow.area(), 6.0);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn new<M>(outline: impl IntoIterator<Item = impl IntoPoint<T, M>>) -> Result<Self, Error> {
        Self::from_rings([outline])
    }

    /// [`Region::new`] for borrowed points.
    ///
    /// # Errors
    /// The same as [`from_rings`](Self::from_rings).
    pub fn from_slice(outline: &[impl Into<[T; 2]> + Copy]) -> Result<Self, Error> {
        Self::new(outline.iter().copied())
    }

    /// The points that an odd number of the rings enclose: outlines, their holes, and islands in those.
    ///
    /// Rings may come in any order and winding. Accepts any unambiguous input that needs no new vertex:
    /// closing and repeated points, spikes, cracks, keyhole cuts, rings that touch or share walls,
    /// and rings with no area among valid ones. O(n log n).
    ///
    /// # Errors
    /// Edges that cross, even at a shared vertex, or a ring that is given twice. To repair those, use
    /// [`from_parts`](Self::from_parts). Also returns the errors of `from_parts`.
    ///
    /// ```
    /// use polyhit::{Error, Region};
    ///
    /// let bow_tie = Region::from_rings([[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]]);
    /// assert_eq!(bow_tie, Err(Error::EdgesCross { first: (0, 0), second: (0, 2), at: [1.0, 1.0] }));
    /// ```
    pub fn from_rings<M>(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = impl IntoPoint<T, M>>>,
    ) -> Result<Self, Error> {
        Self::read(read_parts([rings])?, RingSource::Rings)
    }

    /// The union of some parts. Each part is a list of rings, and means its outlines minus its holes.
    ///
    /// Accepts outlines as they are published, and the tiles of a map: edges may cross and overlap,
    /// and rings may come in any order and winding. The rings of a part are read from the largest to
    /// the smallest:
    ///
    /// - A ring has the opposite role to the smallest ring that contains it, and is an outline if there
    ///   is none. An outline contains a ring if it covers more than half of it. A hole contains a ring
    ///   if it covers all but a sliver, which is at most 1/256 of the ring.
    /// - A repeated ring counts once.
    /// - In the same order, each outline adds its area and each hole removes its area.
    /// - A ring that crosses itself is read by the even-odd rule.
    ///
    /// No vertex moves, and an edge that nothing crosses never moves. Where edges cross, a new vertex
    /// is rounded to `T`, which bends both edges slightly. O((n + k) log n) for k crossings. Parts
    /// that overlap heavily are united by halves, which skips most crossings inside the result. If rings
    /// of one part cross each other, each is also compared with the larger ones that may contain it.
    ///
    /// # Errors
    /// A coordinate that is not finite, no points, no area at all, or more than 2<sup>24</sup> points, with
    /// each crossing counted on both its edges. If no area is left because a ring goes round twice,
    /// the error is [`Error::EdgesOverlap`].
    ///
    /// ```
    /// let tile = |x: f64| [[[x, 0.0], [x + 2.0, 0.0], [x + 2.0, 2.0], [x, 2.0]]];
    /// let floor = polyhit::Region::from_parts([tile(0.0), tile(2.0), tile(3.0)])?;
    /// assert!(floor.rings().eq([[[0.0, 0.0], [5.0, 0.0], [5.0, 2.0], [0.0, 2.0]]]));
    ///
    /// // Points are taken by value. To keep your own nested lists, pass a clone.
    /// let parts: Vec<Vec<Vec<[f64; 2]>>> = vec![vec![vec![[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]]];
    /// let wedge = polyhit::Region::from_parts(parts.clone())?;
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn from_parts<M>(
        parts: impl IntoIterator<
            Item = impl IntoIterator<Item = impl IntoIterator<Item = impl IntoPoint<T, M>>>,
        >,
    ) -> Result<Self, Error> {
        Self::read(read_parts(parts)?, RingSource::Parts)
    }

    pub(crate) fn read(rings: Graph, source: RingSource) -> Result<Self, Error> {
        region_edges(rings, source, &Precision::of::<T>()).map(Self::from_edges)
    }

    fn from_edges(edges: Edges) -> Self {
        let mut region = Self { edges, corners: Vec::new(), rings: Vec::new() };
        region.list_corners();
        region
    }

    /// Rebuilds `corners` and `rings` from the edges.
    fn list_corners(&mut self) {
        let Self { edges, corners, rings, .. } = self;
        let path = edges.path();
        let orientation_at = |vertex: usize| -> Ordering {
            orientation(path.point(vertex - 1), path.point(vertex), path.point(vertex + 1))
        };
        corners.clear();
        rings.clear();
        corners.reserve_exact(edges.rings().map(|ring| ring.len()).sum());
        rings.reserve_exact(edges.rings().len());
        let mut outline: u32 = 0;
        for ring in edges.rings() {
            let (first, are_all_corners) = edges.first_vertex(ring.clone());
            let start = corners.len() as u32;
            for part in [first..ring.end, ring.start..first] {
                if are_all_corners {
                    let points = path.xs[part.clone()].iter().zip(&path.ys[part]);
                    corners.extend(points.map(|(&x, &y)| narrow_point::<T>([x, y])));
                } else {
                    let kept = part.filter(|&vertex| orientation_at(vertex).is_ne());
                    corners.extend(kept.map(|vertex| narrow_point(path.point(vertex))));
                }
            }
            // An outline runs counter-clockwise, and the edges store its holes straight after it.
            if orientation_at(first).is_gt() {
                outline = start;
            }
            rings.push(Ring { corners: start..corners.len() as u32, outline });
        }
        self.sort_rings();
    }

    /// Puts the rings in the order that [`rings`](Self::rings) documents.
    fn sort_rings(&mut self) {
        let corner = |index: u32| -> Point { widen_point(self.corners[index as usize]) };
        // Rings that start at the same point are ordered by the direction of their first edges.
        let by_start = |a: u32, b: u32| -> Ordering {
            point_order(&corner(a), &corner(b))
                .then_with(|| orientation(corner(a), corner(b + 1), corner(a + 1)))
        };
        let is_hole = |ring: &Ring| ring.corners.start != ring.outline;
        self.rings.sort_unstable_by(|a, b| {
            if a.outline == b.outline {
                is_hole(a).cmp(&is_hole(b)).then_with(|| by_start(a.corners.start, b.corners.start))
            } else {
                by_start(a.outline, b.outline)
            }
        });
    }

    /// The corners of each ring, starting from its leftmost corner, or the lowest if several tie.
    ///
    /// Outlines run counter-clockwise and come from left to right. Each is followed by its holes,
    /// which run clockwise. No ring touches itself, and pieces that meet only at points have an
    /// outline each. Repeated points and points along a side are removed. O(1) for each ring.
    ///
    /// ```
    /// let wedge = polyhit::Region::new([[0.0, 2.0], [2.0, 0.0], [0.0, 0.0], [0.0, 2.0]])?;
    /// assert!(wedge.rings().eq([[[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]]));
    ///
    /// // A ring does not repeat its first point. To trace all its edges, close it.
    /// let ring = wedge.rings().next().unwrap();
    /// let border = polyhit::Polyline::new(ring.iter().chain(ring.first()))?;
    /// assert!(border.contains_point([0.0, 1.0]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[[T; 2]]> + Clone {
        self.rings
            .iter()
            .map(|ring| &self.corners[ring.corners.start as usize..ring.corners.end as usize])
    }
}

/// # Posing
impl<T: Float> Region<T> {
    /// A copy that is rotated and translated.
    ///
    /// The vertices are computed in `f64` and rounded. If that makes edges cross, they are repaired
    /// as in [`from_parts`](Self::from_parts). Rounding errors add up, so pose the original each time.
    ///
    /// O(n), but O(n log n) the first time that a region is posed, and whenever its edges are within
    /// rounding of each other or many long slanted edges interleave.
    ///
    /// # Errors
    /// A pose or a result that is not finite, or a shape that rounding leaves with no area.
    ///
    /// ```
    /// use polyhit::{Pose, Region};
    ///
    /// let arrow = Region::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]])?;
    /// assert!(arrow.posed(Pose::quarter_turns([2.0, 0.0], 1))?.contains_point([0.0, 4.0]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        let mut posed = self.clone();
        posed.set_posed(self, pose)?;
        Ok(posed)
    }

    /// Replaces this shape with [`shape.posed(pose)`](Self::posed). It reuses its storage, unless
    /// the edges of `shape` are within rounding of each other.
    ///
    /// # Errors
    /// The same as [`posed`](Self::posed). On an error, `self` is unchanged.
    pub fn set_posed(&mut self, shape: &Self, pose: Pose<T>) -> Result<(), Error> {
        // Edges cannot come to cross if each moves by less than half of the smallest gap between them.
        let rounding_error: f64 = pose.max_rounding_error(shape.edges.bounds.max_coordinate());
        if 2.0 * rounding_error < shape.edges.clearance() {
            self.edges.set_posed(&shape.edges, &pose);
            self.list_corners();
            return Ok(());
        }
        let moved = |vertex: usize| -> Point {
            widen_point(pose.transform_point(shape.edges.path().point(vertex)))
        };
        if !shape.edges.rings().flatten().map(moved).all(is_finite) {
            return Err(Error::PlacedOutOfRange);
        }
        let mut rings = Graph::default();
        shape.edges.rings().for_each(|ring| rings.add_oriented_ring(ring.map(moved)));
        *self = Self::read(rings, RingSource::Moved)
            .map_err(|error| if error == Error::NoArea { Error::Collapsed } else { error })?;
        Ok(())
    }
}

impl<T: Float> Shape for Region<T> {
    type Scalar = T;

    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::of_core(Core::Edges(&self.edges))
    }
}

impl<T: Float> From<Polygon<T>> for Region<T> {
    fn from(polygon: Polygon<T>) -> Self {
        let points: Vec<Point> = polygon.vertices().iter().copied().map(widen_point).collect();
        Self::from_edges(Edges::of_rings(&points, &[points.len() as u32], &[]))
    }
}
