//! The Minkowski difference `b - a` of two convex polygons, traversed without being built.
//!
//! The difference contains the origin exactly when the polygons intersect. Its boundary consists of
//! the edges of `b` and the reversed edges of `a`, merged in order of direction. Each of its
//! vertices is a vertex of `b` minus a vertex of `a`.

use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::Range;

use crate::convex::Extremes;
use crate::convex::storage::chains::{Chains, partition_point};
use crate::predicate::{Real, cross_sign, cross_value, right_normal};
use crate::scalar::{ORIGIN, Point, precedes};

#[derive(Clone, Copy)]
pub(crate) struct Difference<'a> {
    pub(crate) a: &'a Chains<'a>,
    pub(crate) b: &'a Chains<'a>,
}

/// A part of the difference's boundary within one quadrant of directions, given as the range of
/// edges that each polygon contributes.
#[derive(Clone)]
pub(crate) struct Span {
    pub(crate) a: Range<usize>,
    pub(crate) b: Range<usize>,
}

/// A vertex of the difference, as a vertex of `a` and a vertex of `b`. They are not subtracted, so
/// it stays exact.
pub(crate) type VertexPair = [Point; 2];

/// A bit for each chain of the difference that faces the origin, meaning that the origin may be on
/// the chain or outside it.
///
/// The first chain runs east and south, so it faces the origin only if the origin is no higher than
/// its start and no further east than its end. The conditions for the other chains are rotations of
/// this one.
#[inline(always)]
pub(crate) fn facing_chains([ax, ay]: Extremes, [bx, by]: Extremes) -> u64 {
    // One coordinate of each extreme vertex of the difference. Only the signs matter, and rounding
    // does not change the sign of a subtraction.
    let [west_y, south_x, east_y, north_x] =
        [by[0] - ay[2], bx[1] - ax[3], by[2] - ay[0], bx[3] - ax[1]];
    u64::from((west_y >= 0.0) & (south_x >= 0.0))
        | u64::from((south_x <= 0.0) & (east_y >= 0.0)) << 1
        | u64::from((east_y <= 0.0) & (north_x <= 0.0)) << 2
        | u64::from((north_x >= 0.0) & (west_y <= 0.0)) << 3
}

/// An edge of the difference. It is formed by an edge of one polygon and the support point of the
/// other polygon that faces that edge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Face {
    /// The edge, directed as in its own polygon.
    pub(crate) edge: [Point; 2],
    /// The same edge, directed as in the difference: reversed if it belongs to `a`.
    pub(crate) direction: [Point; 2],
    /// The support point of the other polygon.
    pub(crate) vertex: Point,
    /// Whether the edge belongs to `a`.
    pub(crate) of_a: bool,
    /// The indices, in `a` and in `b`, of the vertices at which the face starts.
    pub(crate) start: [usize; 2],
}

impl Span {
    pub(crate) fn len(&self) -> usize {
        (self.a.end - self.a.start) + (self.b.end - self.b.start)
    }
}

impl Face {
    /// The signed distance of the origin from the face's line, positive on the inner side, times
    /// the face's length. The sign is exact.
    #[inline(always)]
    pub(crate) fn height<R: Real>(&self) -> R {
        // Measure from the nearer endpoint, so that a mirror image rounds the same way.
        let ([start, end], [x, y]) = (self.edge, self.vertex);
        let distance_to = |end: Point| (end[0] - x).abs() + (end[1] - y).abs();
        let nearer_end = select_unpredictable(distance_to(start) <= distance_to(end), start, end);
        cross_value(start, end, nearer_end, self.vertex)
    }

    /// The vertices of the difference at which the face starts and ends.
    #[inline(always)]
    pub(crate) fn ends(&self) -> [VertexPair; 2] {
        let ([start, end], vertex) = (self.edge, self.vertex);
        select_unpredictable(
            self.of_a,
            [[start, vertex], [end, vertex]],
            [[vertex, start], [vertex, end]],
        )
    }

    /// The outward unit normal, and the face's length.
    #[inline(always)]
    pub(crate) fn normal<R: Real>(&self) -> (Point, R) {
        right_normal(self.direction)
    }
}

impl<'a> Difference<'a> {
    pub(crate) fn is_in_safe_range(self) -> bool {
        self.a.in_safe_range && self.b.in_safe_range
    }

    /// All the edges whose directions lie in one quadrant, taken modulo 4.
    pub(crate) fn chain(self, quadrant: usize) -> Span {
        Span { a: self.a.chain(quadrant + 2), b: self.b.chain(quadrant) }
    }

    /// One of the three spans that together hold the faces that a ray along `motion` can enter
    /// through. Parts 0, 1 and 2 run from the ray's left to its right.
    #[inline(always)]
    pub(crate) fn front_span(self, motion: Point, part: usize) -> Span {
        let Self { a, b } = self;
        let (forwards, backwards) = ([ORIGIN, motion], [motion, ORIGIN]);
        let mut span = self.chain(Chains::quadrant(backwards) + part);
        if part == 0 {
            span.a.start = a.support_vertex(forwards, Ordering::Greater);
            span.b.start = b.support_vertex(backwards, Ordering::Greater);
        } else if part == 2 {
            span.a.end = a.support_vertex(backwards, Ordering::Less);
            span.b.end = b.support_vertex(forwards, Ordering::Less);
        }
        span
    }

    pub(crate) fn start(self, span: &Span) -> VertexPair {
        [self.a.path.point(span.a.start), self.b.path.point(span.b.start)]
    }

    pub(crate) fn end(self, span: &Span) -> VertexPair {
        [self.a.path.point(span.a.end), self.b.path.point(span.b.end)]
    }

    /// Whether the origin is strictly on the inner side of the chord that joins the ends of a
    /// chain. Exact.
    pub(crate) fn is_inside_chord(self, quadrant: usize) -> bool {
        let chain: Span = self.chain(quadrant);
        let ([p, q], [r, s]) = (self.start(&chain), self.end(&chain));
        cross_sign(p, q, r, s).is_gt()
    }

    /// Whether edge `i` of `a` comes before edge `j` of `b` on the boundary of the difference. Both
    /// must be in the same chain of the difference. A tie goes to `a`.
    #[inline(always)]
    fn a_is_first(self, i: usize, j: usize) -> bool {
        let ([a0, a1], [b0, b1]) = (self.a.path.edge(i), self.b.path.edge(j));
        cross_sign(a1, a0, b0, b1).is_ge()
    }

    /// Takes the first face off the span.
    #[inline(always)]
    pub(crate) fn next_face(self, span: &mut Span) -> Option<Face> {
        let (i, j) = (span.a.start, span.b.start);
        let (has_a, has_b) = (i < span.a.end, j < span.b.end);
        let of_a = match u8::from(has_a) + u8::from(has_b) {
            0 => return None,
            1 => has_a,
            _ => self.a_is_first(i, j),
        };
        span.a.start += usize::from(of_a);
        span.b.start += usize::from(!of_a);
        Some(self.face([i, j], of_a))
    }

    /// The face that starts at vertex `i` of `a` and vertex `j` of `b`. It follows an edge of `a`
    /// if `of_a` is set, and otherwise an edge of `b`.
    #[inline(always)]
    pub(crate) fn face(self, [i, j]: [usize; 2], of_a: bool) -> Face {
        let (own, other) = (
            select_unpredictable(of_a, self.a, self.b),
            select_unpredictable(of_a, self.b, self.a),
        );
        let (edge, vertex) = (select_unpredictable(of_a, i, j), select_unpredictable(of_a, j, i));
        let direction =
            [own.path.point(edge + usize::from(of_a)), own.path.point(edge + usize::from(!of_a))];
        Face {
            edge: own.path.edge(edge),
            direction,
            vertex: other.path.point(vertex),
            of_a,
            start: [i, j],
        }
    }

    /// If both polygons have an edge along this face, so that they would touch edge to edge,
    /// returns the edge of `a` and the face formed by the edge of `b`.
    #[inline(always)]
    pub(crate) fn parallel_edges(self, face: &Face) -> Option<([Point; 2], Face)> {
        if self.a.len() == 0 || self.b.len() == 0 {
            return None;
        }
        // Of two parallel edges, the edge of `a` comes first in the difference.
        let [i, j] = face.start;
        let previous = i.checked_sub(1).unwrap_or(self.a.len() - 1);
        let i = select_unpredictable(face.of_a, i, previous);
        let j = if j == self.b.len() { 0 } else { j };
        let (lhs, rhs) = (self.a.path.edge(i), self.b.path.edge(j));
        let are_opposite = cross_sign(lhs[0], lhs[1], rhs[0], rhs[1]).is_eq()
            && precedes(lhs[0], lhs[1]) != precedes(rhs[0], rhs[1]);
        are_opposite.then(|| (lhs, self.face([i + 1, j], false)))
    }

    /// Splits a span at the middle edge of its longer range. That range must have at least two
    /// edges.
    pub(crate) fn split(self, Span { a, b }: Span) -> [Span; 2] {
        let (mut i, mut j) = ((a.start + a.end) / 2, (b.start + b.end) / 2);
        if a.len() > b.len() {
            j = partition_point(b.clone(), |j| !self.a_is_first(i, j));
        } else {
            i = partition_point(a.clone(), |i| self.a_is_first(i, j));
        }
        [Span { a: a.start..i, b: b.start..j }, Span { a: i..a.end, b: j..b.end }]
    }

    /// The first face of the span whose end is not `before` the target, with `before` as in
    /// [`shrink`](Self::shrink). If there is no such face, returns the span's last vertex as a face
    /// of zero length. O(log n + log m).
    #[inline(always)]
    pub(crate) fn find(self, span: Span, before: impl Fn([Point; 2], VertexPair) -> bool) -> Face {
        let mut span = self.shrink(span, 1, &before);
        while let Some(face) = self.next_face(&mut span) {
            if !before(face.direction, self.start(&span)) {
                return face;
            }
        }
        let [a, b] = self.end(&span);
        Face {
            edge: [b, b],
            direction: [b, b],
            vertex: a,
            of_a: false,
            start: [span.a.end, span.b.end],
        }
    }

    /// Narrows `span` around a target point by binary search, until each polygon has at most
    /// `limit` edges left.
    ///
    /// `before(direction, vertex)` tells whether a vertex, reached along an edge in that direction,
    /// comes before the target. It must be monotone: if true, it stays true for earlier vertices of
    /// either polygon, and if false, it stays false for later ones.
    ///
    /// Each step takes the middle edge of each polygon, and tests the point that follows the
    /// earlier of those edges and precedes the later. If that point is before the target, so is the
    /// end of the earlier edge, wherever the merge puts it. Otherwise the start of the later edge
    /// is not before the target either. So each step halves one of the two ranges, and
    /// O(log n + log m) steps suffice.
    #[inline(always)]
    pub(crate) fn shrink(
        self,
        span: Span,
        limit: usize,
        before: impl Fn([Point; 2], VertexPair) -> bool,
    ) -> Span {
        let Span { mut a, mut b } = span;
        let (a_path, b_path) = (self.a.path, self.b.path);
        while (a.end - a.start).max(b.end - b.start) > limit {
            let (i, j) = ((a.start + a.end) / 2, (b.start + b.end) / 2);
            if a.start == a.end {
                let passed = before(b_path.edge(j - 1), [a_path.point(i), b_path.point(j)]);
                b = select_unpredictable(passed, j..b.end, b.start..j);
            } else if b.start == b.end {
                let [a0, a1] = a_path.edge(i - 1);
                let passed = before([a1, a0], [a1, b_path.point(j)]);
                a = select_unpredictable(passed, i..a.end, a.start..i);
            } else {
                let ([a0, a1], [b0, b1]) = (a_path.edge(i), b_path.edge(j));
                let a_first = self.a_is_first(i, j);
                let (a_passed, b_passed) = (before([a1, a0], [a1, b0]), before([b0, b1], [a0, b1]));
                a.start = select_unpredictable(a_first & a_passed, i + 1, a.start);
                b.end = select_unpredictable(a_first & !a_passed, j, b.end);
                b.start = select_unpredictable(!a_first & b_passed, j + 1, b.start);
                a.end = select_unpredictable(!a_first & !b_passed, i, a.end);
            }
        }
        Span { a, b }
    }
}
