//! The convex polygon.

mod build;
mod posing;

use alloc::vec::Vec;

use num_traits::Float;

use super::{Core, Shape, ShapeRef};
use crate::convex::Convex;
use crate::predicate::{LANES, Path};
use crate::scalar::narrow_point;

/// A convex polygon with at least three vertices and a positive area. It includes its boundary.
///
/// For a concave outline, or one with holes, use [`Region`](crate::Region).
///
/// Up to 8 vertices need no heap. Points go in as anything that converts to `[T; 2]`.
///
/// ```
/// use polyhit::Polygon;
///
/// let triangle = Polygon::new([(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)])?;
/// let square = Polygon::new([[2.0, 2.0], [3.0, 2.0], [3.0, 3.0], [2.0, 3.0]])?;
/// assert!(triangle.intersects(&square)); // a vertex on an edge counts
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone)]
#[repr(C, align(32))] // Keeps what the filters read within two cache lines.
pub struct Polygon<T: Float> {
    pub(crate) convex: Convex,
    vertices: Vertices<T>,
}

/// The vertices in the caller's type. Only the first `convex.chains().len()` are in use.
#[derive(Clone)]
enum Vertices<T> {
    Inline([[T; 2]; LANES]),
    Heap(Vec<[T; 2]>),
}

impl<T: Float> Vertices<T> {
    /// Room for `count` vertices. A heap buffer is kept for reuse, even when the vertices would fit inline.
    #[inline(always)]
    fn slots(&mut self, count: usize) -> &mut [[T; 2]] {
        let blank = [T::zero(); 2];
        match self {
            Self::Inline(_) if count > LANES => *self = Self::Heap(alloc::vec![blank; count]),
            Self::Heap(vertices) if count > vertices.len() => *vertices = alloc::vec![blank; count],
            _ => {}
        }
        match self {
            Self::Inline(vertices) => &mut vertices[..count],
            Self::Heap(vertices) => &mut vertices[..count],
        }
    }
}

impl<T: Float> Polygon<T> {
    /// Empty storage, which is not a valid polygon until its outline is written.
    #[inline(always)]
    fn blank() -> Self {
        Self { convex: Convex::BLANK, vertices: Vertices::Inline([[T::zero(); 2]; LANES]) }
    }

    /// Copies the vertices of the core to the list in the caller's type. Returns whether they span
    /// an area.
    #[inline(always)]
    fn copy_vertices(&mut self) -> bool {
        let chains = self.convex.chains();
        if let Vertices::Inline(vertices) = &mut self.vertices
            && self.convex.is_inline()
        {
            // Copying the padding too saves a branch on the count.
            copy_points(chains.path, vertices);
        } else {
            copy_points(chains.path, self.vertices.slots(chains.len()));
        }
        chains.len() >= 3
    }
}

#[inline(always)]
fn copy_points<T: Float>(path: Path<'_>, points: &mut [[T; 2]]) {
    for (index, point) in points.iter_mut().enumerate() {
        *point = narrow_point(path.point(index));
    }
}

/// # Vertices
impl<T: Float> Polygon<T> {
    /// The vertices, counter-clockwise from the leftmost, or from the lower one if two are leftmost.
    ///
    /// Repeated points and points along a side are removed, so equal shapes give equal lists. O(1).
    ///
    /// ```
    /// let polygon = polyhit::Polygon::new([[0.0, 2.0], [2.0, 0.0], [1.0, 0.0], [0.0, 0.0]])?;
    /// assert_eq!(polygon.vertices(), [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn vertices(&self) -> &[[T; 2]] {
        let count = self.convex.chains().len();
        match &self.vertices {
            Vertices::Inline(vertices) => &vertices[..count],
            Vertices::Heap(vertices) => &vertices[..count],
        }
    }
}

impl<T: Float> Shape for Polygon<T> {
    type Scalar = T;

    #[inline(always)]
    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::of_core(Core::Convex(&self.convex))
    }
}
