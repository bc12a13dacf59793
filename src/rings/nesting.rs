//! The fill rule for rings that must be nested or have disjoint interiors: outlines, holes, and
//! islands in the holes.
//!
//! The magnitude of a gap's label is one more than the index of the innermost ring around it, and
//! the label is negative if that ring is a hole. A ring's parent is recorded when the sweep line
//! first enters the ring. The rings nest if and only if every later entry and exit agrees with that
//! record.

use alloc::vec::Vec;

use super::graph::Graph;
use crate::error::Error;
use crate::predicate::ExactMagnitude;
use crate::scalar::Point;
use crate::sort::sort_by;

/// The label of a gap between two edges. It is positive inside the filled area, and zero outside
/// every ring.
pub(super) type Label = i32;

pub(super) struct Nesting<'a> {
    graph: &'a Graph,
    /// The placement of each ring, or `None` until the sweep line has entered the ring.
    placements: Vec<Option<Placement>>,
    /// The cached area of each ring. Areas are needed only for rings that share an edge and lie on
    /// the same side of it.
    areas: Vec<Option<ExactMagnitude>>,
}

/// A ring's position in the nesting hierarchy.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    parent: Label,
    /// The [`Step::direction`] of the steps that lead into the ring.
    inward: i32,
}

/// A step across one edge.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) ring: usize,
    pub(super) edge: u32,
    /// 1 for a step from the right of the edge to its left, and -1 for the opposite.
    pub(super) direction: i32,
}

impl<'a> Nesting<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        Self { graph, placements: alloc::vec![None; graph.chains.len()], areas: Vec::new() }
    }

    /// Crosses a group of coincident edges that leave `point`, and returns the label on the far side.
    /// It first leaves rings from the innermost outwards, and then enters rings from the largest
    /// inwards.
    ///
    /// If an edge contradicts its ring's [`Placement`], the error names that edge twice, and the
    /// crossing itself may be elsewhere than `point`.
    pub(super) fn cross(
        &mut self,
        mut label: Label,
        steps: &mut Vec<Step>,
        point: Point,
    ) -> Result<Label, Error> {
        let graph = self.graph;
        let make_overlap_error = |edges: [u32; 2]| {
            let [first, second] = graph.input_indices(edges);
            Error::EdgesOverlap { first, second, at: point }
        };
        if steps.len() > 1 {
            sum_by_ring(steps).map_err(make_overlap_error)?;
        }
        while let Ok(index) =
            steps.binary_search_by_key(&label.abs(), |step| step.ring as Label + 1)
            && let Some(placement) = self.placements[steps[index].ring]
            && placement.inward == -steps[index].direction
        {
            // Leave the innermost ring. A direction of zero marks the step as used.
            (label, steps[index].direction) = (placement.parent, 0);
        }
        steps.retain(|step| step.direction != 0);
        if steps.len() > 1 {
            self.sort_by_area(steps).map_err(make_overlap_error)?;
        }
        for &Step { ring, edge, direction } in steps.iter() {
            let (placement, is_hole) = (Placement { parent: label, inward: direction }, label > 0);
            // If a ring is inside the filled area of another part, the two parts overlap. The ring
            // is not a hole in that part.
            let get_part = |ring: usize| graph.chains[ring].tag.first_ring;
            let is_in_other_part = is_hole && get_part(label as usize - 1) != get_part(ring);
            if is_in_other_part || *self.placements[ring].get_or_insert(placement) != placement {
                return Err(graph.make_crossing_error([edge; 2], Some(point)));
            }
            label = (ring as Label + 1) * if is_hole { -1 } else { 1 };
        }
        Ok(label)
    }

    /// Sorts the steps by the area of their rings, largest first. The error is the edges of two rings
    /// of equal area, because neither can be strictly inside the other.
    #[cold]
    fn sort_by_area(&mut self, steps: &mut [Step]) -> Result<(), [u32; 2]> {
        self.areas.resize(self.graph.chains.len(), None);
        for &Step { ring, .. } in steps.iter() {
            let chain = &self.graph.chains[ring..=ring];
            self.areas[ring]
                .get_or_insert_with(|| self.graph.compute_twice_area(chain).magnitude());
        }
        let area = |step: &Step| &self.areas[step.ring];
        sort_by(steps, |a, b| area(b).cmp(area(a)));
        let repeat = steps.windows(2).find(|pair| area(&pair[0]) == area(&pair[1]));
        repeat.map_or(Ok(()), |pair| Err([pair[0].edge, pair[1].edge]))
    }
}

/// Merges the steps into one for each ring, sorted by ring. The directions of a ring's edges are
/// summed, so the two sides of a spike or a keyhole cut cancel. The error is two edges of a ring that
/// encloses the same area twice.
fn sum_by_ring(steps: &mut Vec<Step>) -> Result<(), [u32; 2]> {
    sort_by(steps, |a, b| a.ring.cmp(&b.ring));
    for of_ring in steps.chunk_by_mut(|a, b| a.ring == b.ring) {
        of_ring[0].direction = of_ring.iter().map(|step| step.direction).sum();
        if of_ring[0].direction.abs() > 1 {
            return Err([of_ring[0].edge, of_ring[1].edge]);
        }
    }
    steps.dedup_by_key(|step| step.ring);
    Ok(())
}
