//! The area that one ring encloses, and its exact relation to that of another ring.

use alloc::vec::Vec;

use super::graph::{Graph, Vertex};
use super::noding::node;
use super::sweep_line::FillRule;
use super::trace::Boundary;
use crate::edges::{self, Core, Edges, is_clearly_simple};
use crate::error::Error;
use crate::predicate::{ExactSum, orientation};
use crate::scalar::{Point, Precision, find_first_vertex, precedes};

/// The area inside one ring, by the even-odd rule.
pub(super) struct Enclosure {
    /// A graph whose winding number is 1 inside the area and 0 outside.
    pub(super) boundary: Graph,
    pub(super) edges: Edges,
}

/// The relation of one enclosure to another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overlap {
    /// The interiors do not intersect.
    Disjoint,
    /// The interiors intersect, and neither enclosure covers the other.
    Crosses,
    Within,
    Covers,
    Equals,
}

impl Enclosure {
    /// `ring` must have one chain. Returns `None` if it encloses no area.
    pub(super) fn new(mut ring: Graph, precision: &Precision) -> Result<Option<Self>, Error> {
        if let Some((edges, orientation)) = simple_ring(&ring.vertices) {
            ring.chains[0].tag.weight = orientation;
            return Ok(Some(Self { boundary: ring, edges }));
        }
        node(&mut ring, FillRule::EvenOdd, precision).map(Self::from_boundary)
    }

    /// Returns `None` if `boundary` is empty.
    pub(super) fn from_boundary(boundary: Boundary) -> Option<Self> {
        Some(Self { boundary: boundary.to_graph(), edges: boundary.into_edges()? })
    }

    /// Twice the area. It is negative if `boundary` is one clockwise ring.
    pub(super) fn compute_twice_area(&self) -> ExactSum {
        self.boundary.compute_twice_area(&self.boundary.chains)
    }

    /// The exact relation of `self` to `other`.
    pub(super) fn relate(&self, other: &Self) -> Overlap {
        let (lhs, rhs) = (Core::Edges(&self.edges), Core::Edges(&other.edges));
        if edges::overlap_sign(&rhs, &lhs, true).is_le() {
            return Overlap::Disjoint;
        }
        let covers = |outer: &Core<'_>, inner: &Core<'_>| -> bool {
            outer.bounds().covers(&inner.bounds()) && edges::covers(outer, inner)
        };
        match (covers(&lhs, &rhs), covers(&rhs, &lhs)) {
            (false, false) => Overlap::Crosses,
            (false, true) => Overlap::Within,
            (true, false) => Overlap::Covers,
            (true, true) => Overlap::Equals,
        }
    }
}

/// The fast path for a single simple ring, which is the most common input. A SIMD test proves the
/// ring simple in less time than a sweep takes.
///
/// Returns the ring's edges and its orientation: 1 for counter-clockwise and -1 for clockwise.
/// Returns `None` if the test cannot prove that the ring is simple.
pub(super) fn simple_ring(vertices: &[Vertex]) -> Option<(Edges, i32)> {
    let mut points: Vec<Point> = Vec::with_capacity(vertices.len());
    for vertex in vertices {
        let [before, after] =
            [vertex.previous, vertex.next].map(|index| vertices[index as usize].point);
        if orientation(before, vertex.point, after).is_ne() {
            points.push(vertex.point);
        } else if precedes(before, vertex.point) != precedes(vertex.point, after) {
            // The ring doubles back on itself in a spike.
            return None;
        }
    }
    let first = find_first_vertex(points.iter().copied());
    points.rotate_left(first);
    let orientation = orientation(points[points.len() - 1], points[0], points[1]);
    if orientation.is_lt() {
        points[1..].reverse();
    }
    let edges = Edges::of_rings(&points, &[points.len() as u32], &[]);
    is_clearly_simple(&edges).then_some((edges, orientation as i32))
}
