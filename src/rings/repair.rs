//! Converts the caller's rings to the edges of a valid region, repairing them where that is
//! allowed.
//!
//! Valid input takes one pass of the sweep line. Other input is repaired in three stages: each ring
//! alone, then the rings of each part together, and finally the union of the parts.

use super::enclosure::{Enclosure, simple_ring};
use super::graph::Graph;
use super::locate_crossing::locate_crossing;
use super::noding::node;
use super::overlay::unite;
use super::roles::combine_rings;
use super::stored::weight_by_orientation;
use super::sweep_line::{FillRule, sweep};
use super::trace::Boundary;
use crate::edges::Edges;
use crate::error::{Error, MAX_POINTS};
use crate::scalar::Precision;

/// How to interpret the rings.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RingSource {
    /// Outlines, holes and islands, which must not cross.
    Rings,
    /// The union of the parts, where each part is its outlines minus its holes.
    Parts,
    /// The same as `Parts`, but the first ring of each part is declared to be its exterior.
    #[cfg_attr(not(feature = "geo-types"), allow(dead_code))]
    Polygons,
    /// The rings of a deserialized region. If rings cross, their orientation decides which are
    /// outlines and which are holes.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    Stored,
    /// The rings of a valid region after a pose, whose vertices have been perturbed by rounding.
    Moved,
}

/// Builds the edges of a valid region from the rings in `graph`. New vertices are rounded to
/// `precision`.
pub(crate) fn region_edges(
    mut graph: Graph,
    source: RingSource,
    precision: &Precision,
) -> Result<Edges, Error> {
    if graph.chains.len() == 1
        && let Some((edges, _)) = simple_ring(&graph.vertices)
    {
        return Ok(edges);
    }
    let boundary = match source {
        RingSource::Rings => nest(&graph).map_err(|error| locate_crossing(&graph, error))?,
        RingSource::Moved => node(&mut graph, FillRule::Positive, precision)?,
        _ => repair(&graph, source, precision)?,
    };
    // If no area is left because a ring winds twice, report that cause instead of `NoArea`.
    boundary.into_edges().ok_or_else(|| match (source != RingSource::Moved).then(|| nest(&graph)) {
        Some(Err(error @ Error::EdgesOverlap { first, second, .. })) if first.0 == second.0 => {
            error
        }
        _ => Error::NoArea,
    })
}

/// The boundary of the area that is meant by rings which may cross or overlap. It may be empty.
fn repair(graph: &Graph, source: RingSource, precision: &Precision) -> Result<Boundary, Error> {
    if graph.chains.len() == 1 {
        node(&mut graph.clone(), FillRule::EvenOdd, precision)
    } else if let Ok(boundary) = nest(graph) {
        Ok(boundary)
    } else if source == RingSource::Stored {
        node(&mut weight_by_orientation(graph, precision)?, FillRule::Positive, precision)
    } else {
        let parts = graph.chains.chunk_by(|a, b| a.tag.first_ring == b.tag.first_ring);
        let areas = parts.map(|chains| repair_part(graph.select(chains), source, precision));
        unite(areas.collect::<Result<_, _>>()?, precision)
    }
}

/// A graph whose winding number is 1 inside `part` and 0 outside.
fn repair_part(part: Graph, source: RingSource, precision: &Precision) -> Result<Graph, Error> {
    if part.chains.len() == 1 {
        Ok(Enclosure::new(part, precision)?.map_or_else(Graph::default, |ring| ring.boundary))
    } else if let Ok(boundary) = nest(&part) {
        Ok(boundary.to_graph())
    } else {
        combine_rings(&part, source == RingSource::Polygons, precision)
    }
}

/// Checks that the rings nest, and finds the boundary of what they enclose.
fn nest(graph: &Graph) -> Result<Boundary, Error> {
    let output = sweep(graph, FillRule::Nested, true, MAX_POINTS, &mut |_, _| Ok(()))?;
    output.boundary.ok_or(Error::NoArea)
}
