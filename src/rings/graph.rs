//! The input of the sweep line: chains of directed edges, each with a weight.

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Error;
use crate::predicate::{Crossing, ExactSum, spans_area};
use crate::scalar::{Point, Precision};

/// A vertex of a chain. An edge is identified by the index of the vertex at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) point: Point,
    /// At an end of an open chain, the missing neighbour is the vertex itself.
    pub(super) previous: u32,
    pub(super) next: u32,
    pub(super) chain: u32,
    /// The index of the outgoing edge within its ring, in the caller's input.
    pub(super) source: u32,
}

/// The data that all the edges of a chain share.
#[derive(Clone, Copy, Default)]
pub(super) struct Tag {
    /// The `ring` of the first ring of the part, which identifies the part.
    pub(super) first_ring: u32,
    /// The index of the ring in the caller's input, counted across all the parts.
    pub(super) ring: u32,
    /// How much greater the winding number is on the left of the chain than on its right.
    pub(super) weight: i32,
}

/// A closed ring, or an open polyline that remains of a ring after overlapping edges are merged.
#[derive(Clone)]
pub(super) struct Chain {
    pub(super) vertices: Range<u32>,
    pub(super) tag: Tag,
}

/// A set of chains. No edge has zero length.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub(super) vertices: Vec<Vertex>,
    pub(super) chains: Vec<Chain>,
}

impl Graph {
    /// Adds a ring of weight 1, whose interior is on its left.
    pub(crate) fn add_oriented_ring(&mut self, points: impl Iterator<Item = Point>) {
        self.add_ring(Tag { weight: 1, ..Tag::default() }, &points.collect::<Vec<Point>>());
    }

    /// Adds a ring, dropping repeated points and any closing point. A ring whose points are all
    /// collinear is not added.
    pub(super) fn add_ring(&mut self, tag: Tag, points: &[Point]) {
        if !spans_area(points.iter().copied()) {
            return;
        }
        self.vertices.reserve(points.len());
        self.start_chain(tag);
        let first = self.vertices.len();
        for (index, &point) in points.iter().enumerate() {
            // Of repeated points, the last one starts the edge.
            let is_repeated = points.get(index + 1) == Some(&point);
            let is_closing = index + 1 == points.len() && point == points[0];
            if !is_repeated && !is_closing {
                self.extend_chain(point, index as u32);
            }
        }
        let last = self.vertices.len() - 1;
        (self.vertices[first].previous, self.vertices[last].next) = (last as u32, first as u32);
    }

    /// Adds one edge. If the edge continues the last chain, that chain is extended, which saves the
    /// sweep line one vertex.
    pub(super) fn add_edge(&mut self, [from, to]: [Point; 2], weight: i32) {
        let extends_last_chain = self.vertices.last().is_some_and(|last| {
            let is_open = last.next as usize == self.vertices.len() - 1;
            is_open && last.point == from && self.tag(last.next).weight == weight
        });
        if !extends_last_chain {
            self.start_chain(Tag { weight, ..Tag::default() });
            self.extend_chain(from, 0);
        }
        self.extend_chain(to, 0);
    }

    fn start_chain(&mut self, tag: Tag) {
        let start = self.vertices.len() as u32;
        self.chains.push(Chain { vertices: start..start, tag });
    }

    /// Appends a vertex to the last chain, which must be open.
    fn extend_chain(&mut self, point: Point, source: u32) {
        let (index, chain) = (self.vertices.len() as u32, self.chains.len() as u32 - 1);
        let range = &mut self.chains[chain as usize].vertices;
        let previous = if range.start == index { index } else { index - 1 };
        range.end += 1;
        self.vertices.push(Vertex { point, previous, next: index, chain, source });
        self.vertices[previous as usize].next = index;
    }

    /// Adds the chains of another graph, with their weights multiplied by `factor`.
    pub(super) fn append(&mut self, other: &Self, factor: i32) {
        for chain in &other.chains {
            self.copy_chain(other, chain, chain.tag.weight * factor);
        }
    }

    /// Returns a new graph with copies of the given chains of this graph.
    pub(super) fn select(&self, chains: &[Chain]) -> Self {
        let mut selection = Self::default();
        chains.iter().for_each(|chain| selection.copy_chain(self, chain, chain.tag.weight));
        selection
    }

    fn copy_chain(&mut self, other: &Self, chain: &Chain, weight: i32) {
        let (start, number) = (self.vertices.len() as u32, self.chains.len() as u32);
        let renumber = |index: u32| index - chain.vertices.start + start;
        let vertices = &other.vertices[chain.vertices.start as usize..chain.vertices.end as usize];
        self.vertices.extend(vertices.iter().map(|vertex| Vertex {
            previous: renumber(vertex.previous),
            next: renumber(vertex.next),
            chain: number,
            ..*vertex
        }));
        let vertices = start..renumber(chain.vertices.end);
        self.chains.push(Chain { vertices, tag: Tag { weight, ..chain.tag } });
    }

    pub(super) fn point(&self, vertex: u32) -> Point {
        self.vertices[vertex as usize].point
    }

    /// The start and the end of an edge.
    pub(super) fn ends(&self, edge: u32) -> [Point; 2] {
        [self.point(edge), self.point(self.vertices[edge as usize].next)]
    }

    pub(super) fn tag(&self, edge: u32) -> Tag {
        self.chains[self.vertices[edge as usize].chain as usize].tag
    }

    /// The incoming and the outgoing edge of a vertex, each as (edge, other endpoint).
    pub(super) fn edges_at(&self, vertex: u32) -> [(u32, Point); 2] {
        let Vertex { previous, next, .. } = self.vertices[vertex as usize];
        [(previous, self.point(previous)), (vertex, self.point(next))]
    }

    /// (ring, edge index) in the caller's input for each of two edges, in input order.
    pub(super) fn input_indices(&self, [a, b]: [u32; 2]) -> [(usize, usize); 2] {
        [a.min(b), a.max(b)].map(|edge| {
            (self.tag(edge).ring as usize, self.vertices[edge as usize].source as usize)
        })
    }

    /// The error for two edges that cross at `vertex`, or if that is `None`, at a point interior to
    /// both.
    #[cold]
    pub(super) fn make_crossing_error(&self, [a, b]: [u32; 2], vertex: Option<Point>) -> Error {
        let [first, second] = self.input_indices([a, b]);
        let interior =
            || Crossing::new(self.ends(a), self.ends(b)).rounded(&Precision::of::<f64>());
        Error::EdgesCross { first, second, at: vertex.unwrap_or_else(interior) }
    }

    /// Twice the signed area that the closed `chains` enclose, by the shoelace formula. Their
    /// weights are ignored.
    pub(super) fn compute_twice_area(&self, chains: &[Chain]) -> ExactSum {
        let mut sum = ExactSum::new();
        for edge in chains.iter().flat_map(|chain| chain.vertices.clone()) {
            let [start, end] = self.ends(edge);
            sum.add_cross(start, end);
        }
        sum
    }
}
