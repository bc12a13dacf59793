//! Noding: merges edges that overlap and cuts edges that cross, until no edges cross.
//!
//! The sweep line reports two things. A *split* divides an edge at an existing vertex, where an
//! overlap with other edges starts or ends. One of the overlapping pieces then carries the weight of
//! them all, and the rest are dropped. A *crossing* needs a cut at a new vertex. The *weight* of an
//! edge is the change in winding number across it.
//!
//! Edges are cut at their crossing point, rounded to the caller's float type. Rounding bends them
//! slightly, which can create new crossings. So the sweep is repeated until it finds no crossing,
//! and only that last sweep is used. The result is therefore always valid.
//!
//! The loop always terminates. Define the size of an edge as the number of floats that it spans in
//! x plus the number in y. The cut points of an edge are floats that advance monotonically in both
//! x and y, so each piece is smaller than the edge was. Every round either drops an overlapping
//! edge or replaces an edge with smaller ones, because a cut point cannot be an endpoint of both
//! crossing edges. A finite list of natural numbers cannot be reduced in that way forever. Each loop
//! calls [`Noder::node_halves`] at most once, and that recurses on half as many edges.

use alloc::vec::Vec;

use super::graph::Graph;
use super::sweep_line::{FillRule, Split, SweepOutput, sweep};
use super::trace::Boundary;
use crate::bounds::Bounds;
use crate::error::{Error, MAX_POINTS};
use crate::predicate::{Crossing, Real, cross_value, is_in_safe_range, offset, with_real};
use crate::scalar::{Point, Precision, point_order, precedes};
use crate::sort::sort_by;

/// A sweep may find this many grazing crossings, plus one for each vertex, before it gives way to
/// [`Noder::node_halves`]. A crossing is *grazing* if an endpoint of one edge is within rounding
/// error of the other edge.
const EXTRA_GRAZING_CROSSINGS: usize = 64;

/// Nodes a graph of closed walks in place, and returns the boundary of its filled area. `rule` must
/// be `EvenOdd` or `Positive`.
pub(super) fn node(
    graph: &mut Graph,
    rule: FillRule,
    precision: &Precision,
) -> Result<Boundary, Error> {
    Noder { rule, precision, max_points: MAX_POINTS, snaps: false }.node(graph, true)
}

/// The same as [`node`] with the `Positive` rule, but fails with [`Error::TooManyPoints`] as soon as
/// it needs more than `max_points` vertices.
pub(super) fn try_node(
    mut graph: Graph,
    max_points: usize,
    precision: &Precision,
) -> Result<Boundary, Error> {
    Noder { rule: FillRule::Positive, precision, max_points, snaps: false }.node(&mut graph, true)
}

struct Noder<'a> {
    rule: FillRule,
    precision: &'a Precision,
    max_points: usize,
    /// Whether a grazing crossing is snapped to an existing vertex. This is set after the first
    /// round of cuts, and when halving. The crossings are then due to rounding, and new vertices would
    /// create more of them than they remove.
    snaps: bool,
}

/// A part of an edge that overlaps no other piece.
#[derive(Clone, Copy)]
struct Piece {
    /// The left endpoint and the right endpoint.
    ends: [Point; 2],
    weight: i32,
    /// Whether the original edge runs from right to left.
    is_reversed: bool,
    /// The number of the piece in the [`SweepOutput`]. The first piece of an edge has the edge's
    /// number, and the pieces that splits start are numbered on from the last edge.
    number: u32,
}

impl Noder<'_> {
    /// Sweeps and cuts until no edges cross. `is_closed` says that the graph consists of closed
    /// walks. Otherwise the returned boundary is empty.
    fn node(&mut self, graph: &mut Graph, is_closed: bool) -> Result<Boundary, Error> {
        // A caller that sets a lower limit divides the graph itself.
        let mut may_halve: bool = self.max_points == MAX_POINTS;
        loop {
            let (precision, allowed) =
                (self.precision, graph.vertices.len() + EXTRA_GRAZING_CROSSINGS);
            let mut grazes: usize = 0;
            // The closure is called with the two edges of each crossing.
            let outcome = sweep(graph, self.rule, is_closed, self.max_points, &mut |p, q| {
                grazes += usize::from(may_halve && grazed_end(p, q, precision).is_some());
                // This error only stops the sweep. It is not returned to the caller.
                if grazes > allowed { Err(Error::TooManyPoints) } else { Ok(()) }
            });
            if grazes > allowed {
                (*graph, may_halve) = (self.node_halves(graph)?, false);
                continue;
            }
            let output = outcome?;
            // There is a boundary only if the graph is closed and no edges cross.
            if let Some(boundary) = output.boundary {
                return Ok(boundary);
            }
            // With no crossings, `cut` still applies the splits, which merges overlapping edges.
            let is_done = !is_closed && output.crossings.is_empty();
            *graph = self.cut(graph, output);
            if is_done {
                return Ok(Boundary::with_capacity(0));
            }
            self.snaps = true;
        }
    }

    /// Nodes each half of the edges separately, and joins the results.
    ///
    /// Among n edges that lie within rounding error of one line, about n² pairs cross. Snapping
    /// merges each half into a few chains, so few crossings remain between the two halves.
    fn node_halves(&mut self, graph: &Graph) -> Result<Graph, Error> {
        self.snaps = true;
        let mut edges = self.pieces(graph, Vec::new());
        sort_by(&mut edges, |a, b| {
            let by_start = point_order(&a.ends[0], &b.ends[0]);
            by_start.then(point_order(&a.ends[1], &b.ends[1])).then(a.weight.cmp(&b.weight))
        });
        let mut joined = Graph::default();
        for edges in edges.chunks(edges.len().div_ceil(2)) {
            let mut half = Graph::default();
            edges.iter().for_each(|edge| half.add_edge(edge.ends, edge.weight));
            self.node(&mut half, false)?;
            joined.append(&half, 1);
        }
        Ok(joined)
    }

    /// Divides the edges at `splits`, and returns the pieces of nonzero weight and length, in the
    /// order in which the graph's chains pass through them.
    fn pieces(&self, graph: &Graph, splits: Vec<Split>) -> Vec<Piece> {
        // Edges have the numbers of the vertices at which they start.
        let edge_count = graph.vertices.len() as u32;
        let mut splits: Vec<(Split, u32)> = splits.into_iter().zip(edge_count..).collect();
        sort_by(&mut splits, |a, b| a.0.edge.cmp(&b.0.edge));
        let mut splits = splits.into_iter().peekable();
        let mut pieces: Vec<Piece> = Vec::with_capacity(edge_count as usize);
        for edge in 0..edge_count {
            let ([start, end], first) = (graph.ends(edge), pieces.len());
            let is_reversed = precedes(end, start);
            let (ends, sign) = if is_reversed { ([end, start], -1) } else { ([start, end], 1) };
            let weight = self.rule.reduce(sign * graph.tag(edge).weight);
            let mut rest = Piece { ends, weight, is_reversed, number: edge };
            while let Some((split, number)) = splits.next_if(|(split, _)| split.edge == edge) {
                let point = graph.point(split.vertex);
                pieces.push(Piece { ends: [rest.ends[0], point], ..rest });
                rest = Piece { ends: [point, ends[1]], weight: split.weight, is_reversed, number };
            }
            pieces.push(rest);
            if is_reversed {
                pieces[first..].reverse();
            }
        }
        pieces.retain(|piece| piece.weight != 0 && piece.ends[0] != piece.ends[1]);
        pieces
    }

    /// Builds a new graph from the pieces, cutting each piece at its crossings.
    fn cut(&self, graph: &Graph, output: SweepOutput) -> Graph {
        // Maps the number of a piece to its index in `pieces`.
        let mut positions: Vec<u32> = alloc::vec![0; graph.vertices.len() + output.splits.len()];
        let pieces = self.pieces(graph, output.splits);
        for (piece, position) in pieces.iter().zip(0..) {
            positions[piece.number as usize] = position;
        }
        let mut cut_points: Vec<Vec<Point>> = alloc::vec![Vec::new(); pieces.len()];
        for numbers in output.crossings {
            let [a, b] = numbers.map(|number| positions[number as usize] as usize);
            let point = self.cut_point(pieces[a].ends, pieces[b].ends);
            cut_points[a].push(point);
            cut_points[b].push(point);
        }
        let (mut result, mut path): (Graph, Vec<Point>) = (Graph::default(), Vec::new());
        result.vertices.reserve(pieces.len() + cut_points.iter().map(Vec::len).sum::<usize>() + 1);
        for (piece, cut_points) in pieces.iter().zip(cut_points) {
            path.clear();
            path.extend(piece.ends);
            if !cut_points.is_empty() {
                path.extend(cut_points);
                make_monotone(&mut path);
            }
            let mut weight = piece.weight;
            if piece.is_reversed {
                path.reverse();
                weight = self.rule.reduce(-weight);
            }
            path.windows(2).for_each(|ends| result.add_edge([ends[0], ends[1]], weight));
        }
        result
    }

    /// The point at which to cut two crossing pieces. It lies in the bounding boxes of both.
    fn cut_point(&self, p: [Point; 2], q: [Point; 2]) -> Point {
        // A fixed order makes the result independent of the order of the input.
        let (p, q) = if q < p { (q, p) } else { (p, q) };
        let existing = if self.snaps { grazed_end(p, q, self.precision) } else { None };
        existing.unwrap_or_else(|| Crossing::new(p, q).rounded(self.precision))
    }
}

/// Sorts `path` so that it is monotone in x and y. On entry it contains the two endpoints of a
/// piece, followed by the cut points.
///
/// A cut point that would lead backwards is dropped. If its crossing remains, the next sweep finds
/// it again.
fn make_monotone(path: &mut Vec<Point>) {
    let y_sign = if path[0][1] <= path[1][1] { 1.0 } else { -1.0 };
    // Mirror a falling piece while it is sorted, so that y rises.
    path.iter_mut().for_each(|point| point[1] *= y_sign);
    path.sort_unstable_by(point_order);
    path.dedup_by(|next, kept| next == kept || next[1] < kept[1]);
    path.iter_mut().for_each(|point| point[1] *= y_sign);
}

/// Finds an endpoint of either segment that is within rounding error of the other segment.
fn grazed_end(p: [Point; 2], q: [Point; 2], precision: &Precision) -> Option<Point> {
    let in_safe_range = p.into_iter().chain(q).all(is_in_safe_range);
    let is_grazed = |&candidate: &(Point, [Point; 2])| {
        let (end, segment) = candidate;
        with_real!(in_safe_range, R => is_within_rounding::<R>(end, segment, precision))
    };
    let candidates = [(p[0], q), (p[1], q), (q[0], p), (q[1], p)];
    candidates.into_iter().find(is_grazed).map(|(end, _)| end)
}

/// Whether the point is in the segment's bounding box, and the segment could be made to pass
/// through the point by moving up to one ulp of the segment's coordinates along each axis.
fn is_within_rounding<R: Real>(
    point: Point,
    [start, end]: [Point; 2],
    precision: &Precision,
) -> bool {
    let bounds = Bounds::between(start, end);
    let [width, height]: [R; 2] = offset(bounds.min, bounds.max);
    let [x_ulp, y_ulp] = bounds.magnitudes().map(|magnitude| R::from(precision.ulp(magnitude)));
    bounds.contains(point)
        && cross_value::<R>(start, end, start, point).magnitude() <= width * y_ulp + height * x_ulp
}

#[cfg(test)]
mod tests {
    use super::make_monotone;

    #[test]
    fn cut_points_that_repeat_or_lead_backwards_are_dropped() {
        for sign in [1.0, -1.0] {
            let mirrored =
                |points: &[[f64; 2]]| points.iter().map(|&[x, y]| [x, y * sign]).collect();
            let mut path = mirrored(&[[0.0, 0.0], [9.0, 9.0], [5.0, 3.0], [4.0, 4.0], [4.0, 4.0]]);
            make_monotone(&mut path);
            assert_eq!(path, mirrored(&[[0.0, 0.0], [4.0, 4.0], [9.0, 9.0]]));
        }
    }
}
