//! Interprets the rings of a deserialized region, when they do not nest.

use alloc::vec::Vec;

use super::enclosure::{Enclosure, Overlap};
use super::graph::{Chain, Graph};
use super::ring_index::RingIndex;
use crate::error::Error;
use crate::predicate::ExactMagnitude;
use crate::scalar::Precision;
use crate::sort::sort_by;

struct Ring {
    enclosure: Enclosure,
    twice_area: ExactMagnitude,
    /// The change in winding number on entering the ring. It starts as the one that the ring's
    /// orientation gives.
    weight: i32,
}

/// Returns a graph whose winding number is positive inside the region.
///
/// A ring that crosses or repeats another is an outline if it runs counter-clockwise, and otherwise
/// a hole. The two are reversed if the total signed area of `graph` is negative. Every other ring
/// swaps inside and outside.
pub(super) fn weight_by_orientation(graph: &Graph, precision: &Precision) -> Result<Graph, Error> {
    let is_clockwise = |chains: &[Chain]| graph.compute_twice_area(chains).total().sign().is_lt();
    let is_reversed: bool = is_clockwise(&graph.chains);
    let mut rings: Vec<Ring> = Vec::with_capacity(graph.chains.len());
    for chain in graph.chains.chunks(1) {
        let Some(enclosure) = Enclosure::new(graph.select(chain), precision)? else { continue };
        let weight: i32 = if is_clockwise(chain) == is_reversed { 1 } else { -1 };
        rings.push(Ring {
            twice_area: enclosure.compute_twice_area().magnitude(),
            enclosure,
            weight,
        });
    }
    sort_by(&mut rings, |lhs, rhs| rhs.twice_area.cmp(&lhs.twice_area));
    let is_crossed: Vec<bool> = find_crossed_rings(&rings);
    // For a ring that is not crossed, the winding number just inside it.
    let mut windings: Vec<i32> = alloc::vec![0; rings.len()];
    let (mut weighted, mut earlier) = (Graph::default(), RingIndex::default());
    for index in 0..rings.len() {
        let ring: &Enclosure = &rings[index].enclosure;
        let bounds = ring.edges.bounds;
        if !is_crossed[index] {
            let mut winding: i32 = 0;
            let is_around =
                |&other: &usize| ring.relate(&rings[other].enclosure) == Overlap::Within;
            for other in earlier.search(|_| bounds).filter(is_around) {
                if !is_crossed[other] {
                    winding += windings[other];
                    break;
                }
                winding += rings[other].weight;
            }
            windings[index] = i32::from(winding <= 0);
            rings[index].weight = windings[index] - winding;
        }
        weighted.append(&rings[index].enclosure.boundary, rings[index].weight);
        earlier.push(index, bounds);
    }
    Ok(weighted)
}

/// Whether each ring crosses or repeats another. `rings` is sorted from the largest down.
fn find_crossed_rings(rings: &[Ring]) -> Vec<bool> {
    let mut is_crossed: Vec<bool> = alloc::vec![false; rings.len()];
    // The rings that cross no larger ring, and the rings that do.
    let mut indexes: [RingIndex; 2] = Default::default();
    for (index, Ring { enclosure: ring, .. }) in rings.iter().enumerate() {
        // The smallest uncrossed ring around this one. No ring larger than that can cross this one.
        let mut parent: Option<usize> = None;
        for (is_marked, candidates) in [false, true].into_iter().zip(&indexes) {
            for other in candidates.search(|_| ring.edges.bounds) {
                if Some(other) < parent || (is_marked && is_crossed[index]) {
                    break;
                }
                match ring.relate(&rings[other].enclosure) {
                    Overlap::Within if !is_crossed[other] => parent = Some(other),
                    Overlap::Within | Overlap::Disjoint => {}
                    _ => (is_crossed[index], is_crossed[other]) = (true, true),
                }
            }
        }
        indexes[usize::from(is_crossed[index])].push(index, ring.edges.bounds);
    }
    is_crossed
}
