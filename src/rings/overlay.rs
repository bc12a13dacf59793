//! Combines many areas into one. Each area is a graph whose winding number is 1 inside and 0 outside.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem::take;

use super::graph::Graph;
use super::noding::{node, try_node};
use super::sweep_line::FillRule;
use super::trace::Boundary;
use crate::error::{Error, MAX_POINTS};
use crate::scalar::{Point, Precision, point_order};
use crate::sort::sort_by;

/// A union is computed in one pass if noding multiplies the vertex count by at most this.
const MAX_GROWTH: usize = 8;

/// The boundary of the union of `areas`.
///
/// Among n areas that all overlap, about n² pairs of edges cross, nearly all inside the union. If
/// one pass finds too many crossings, each half is united first, which removes those edges.
pub(super) fn unite(areas: Vec<Graph>, precision: &Precision) -> Result<Boundary, Error> {
    let vertex_count: usize = areas.iter().map(|area| area.vertices.len()).sum();
    let mut sum = Graph { vertices: Vec::with_capacity(vertex_count), chains: Vec::new() };
    areas.iter().for_each(|area| sum.append(area, 1));
    let max_points: usize = if areas.len() > 2 { MAX_GROWTH * vertex_count } else { MAX_POINTS };
    match try_node(sum, max_points.min(MAX_POINTS), precision) {
        Err(Error::TooManyPoints) if areas.len() > 2 => {}
        result => return result,
    }
    // Sorting keeps nearby areas together, and makes the rounding independent of the input order.
    let mut keyed: Vec<(Vec<Point>, Graph)> =
        areas.into_iter().map(|area| (sort_points(&area), area)).collect();
    sort_by(&mut keyed, |lhs, rhs| lhs.0.partial_cmp(&rhs.0).unwrap_or(Ordering::Equal));
    let mut left: Vec<Graph> = keyed.into_iter().map(|(_, area)| area).collect();
    let right: Vec<Graph> = left.split_off(left.len() / 2);
    let halves = [unite(left, precision)?.to_graph(), unite(right, precision)?.to_graph()];
    unite(halves.into(), precision)
}

/// The distinct points of `graph`, in lexicographic order.
fn sort_points(graph: &Graph) -> Vec<Point> {
    let mut points: Vec<Point> = graph.vertices.iter().map(|vertex| vertex.point).collect();
    points.sort_unstable_by(point_order);
    points.dedup();
    points
}

/// Returns a graph whose winding number is 1 where the last of `layers` that covers a point is even,
/// and -1 where it is odd. `first` is the index of `layers[0]`. If that is 0, there is nothing below
/// to override, and the negative area is omitted.
///
/// The upper half is doubled so that it overrides the lower. Halving keeps the cost near linear when
/// the rings are deeply nested.
pub(super) fn flatten_layers(
    layers: &mut [Vec<Graph>],
    first: usize,
    precision: &Precision,
) -> Result<Graph, Error> {
    let (mut sum, mut result) = (Graph::default(), Graph::default());
    if layers.len() <= 1 {
        let union: Boundary = unite(layers.first_mut().map_or_else(Vec::new, take), precision)?;
        result.append(&union.to_graph(), if first.is_multiple_of(2) { 1 } else { -1 });
        return Ok(result);
    }
    let (lower, upper) = layers.split_at_mut(layers.len() / 2);
    sum.append(&flatten_layers(lower, first, precision)?, 1);
    sum.append(&flatten_layers(upper, first + lower.len(), precision)?, 2);
    result = node(&mut sum, FillRule::Positive, precision)?.to_graph();
    if first > 0 {
        // The positive and the negative area are traced from the same noded graph, so that their
        // boundaries fit together.
        sum.chains.iter_mut().for_each(|chain| chain.tag.weight *= -1);
        result.append(&node(&mut sum, FillRule::Positive, precision)?.to_graph(), -1);
    }
    Ok(result)
}
