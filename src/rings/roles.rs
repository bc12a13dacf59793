//! Decides which rings are outlines and which are holes, in a part whose rings cross or repeat.
//!
//! Rings are taken from the largest down, and each has the opposite role to the smallest ring that
//! contains it. An outline contains a ring if it covers more than half of the ring. A hole contains
//! a ring if it covers all but a sliver. The search for that ring starts from the smallest and stops
//! at the first match, so most pairs of overlapping rings are never compared.

use alloc::vec::Vec;

use super::enclosure::{Enclosure, Overlap};
use super::graph::Graph;
use super::noding::node;
use super::overlay::{flatten_layers, unite};
use super::ring_index::RingIndex;
use super::sweep_line::FillRule;
use crate::bounds::Bounds;
use crate::edges::{Core, fraction_covered};
use crate::error::Error;
use crate::predicate::{ExactMagnitude, Extended, Real, offset};
use crate::scalar::{Point, Precision, power_of_two};
use crate::sort::sort_by;

/// The largest fraction of a ring that counts as a sliver.
const MAX_SLIVER: f64 = 1.0 / 256.0;

/// The most rings that are examined to choose the layer of a ring.
const MAX_NEIGHBORS: usize = 64;

/// Whether a ring adds its area or removes it. The value is the parity of the ring's layer.
#[derive(Clone, Copy)]
enum Role {
    Outline,
    Hole,
}

struct Ring {
    enclosure: Enclosure,
    twice_area: Extended,
    /// The sort key. It is the exact area, unless [`declare_roles`] has lowered it.
    rank: ExactMagnitude,
    declared_role: Option<Role>,
    /// How far rounding can move a point of the boundary, along x and along y.
    max_shift: Point,
    /// The fraction of the area that `max_shift` can add or remove. Fractions that differ by no more
    /// than this are equal.
    tolerance: f64,
}

/// Assigns a role to each ring of `part`, and returns a graph whose winding number is 1 where the
/// ring of lowest rank around a point is an outline. If `has_exterior` is set, the caller has
/// declared the part's first ring to be its exterior.
pub(super) fn combine_rings(
    part: &Graph,
    mut has_exterior: bool,
    precision: &Precision,
) -> Result<Graph, Error> {
    let mut rings: Vec<Ring> = Vec::with_capacity(part.chains.len());
    for chain in part.chains.chunks(1) {
        let enclosure: Option<Enclosure> = Enclosure::new(part.select(chain), precision)?;
        let is_first: bool = chain[0].tag.ring == chain[0].tag.first_ring;
        // An exterior that encloses no area declares nothing.
        has_exterior &= !rings.is_empty() || (is_first && enclosure.is_some());
        rings.extend(enclosure.map(|enclosure| Ring::new(enclosure, precision)));
    }
    if has_exterior {
        declare_roles(&mut rings, precision)?;
    }
    sort_by(&mut rings, |lhs, rhs| rhs.rank.cmp(&lhs.rank));
    flatten_layers(&mut assign_layers(rings), 0, precision)
}

/// Divides `rings` into layers, each of which overrides the earlier ones.
///
/// Even layers contain outlines and odd layers contain holes. A ring is above every earlier ring of
/// the opposite role that it may overlap, so there are seldom more than three layers.
fn assign_layers(mut rings: Vec<Ring>) -> Vec<Vec<Graph>> {
    let mut layers: Vec<Vec<Graph>> = Vec::new();
    let mut ring_layers: Vec<usize> = alloc::vec![0; rings.len()];
    // The earlier rings of each role.
    let mut indexes: [RingIndex; 2] = Default::default();
    for index in 0..rings.len() {
        let ring: &Ring = &rings[index];
        let role = ring.declared_role.or_else(|| ring.infer_role(&rings, &indexes));
        let Some(parity) = role.map(|role| role as usize) else { continue };
        let bounds: Bounds<f64> = ring.enclosure.edges.bounds;
        let neighbors = indexes[1 - parity].search(|_| bounds).take(MAX_NEIGHBORS + 1).enumerate();
        // The top layer is at least as high as those of the neighbors that are not examined.
        let neighbor_layers = neighbors.map(|(count, other)| {
            if count < MAX_NEIGHBORS { ring_layers[other] } else { layers.len() - 1 }
        });
        let lowest: usize = neighbor_layers.max().unwrap_or(0);
        let layer: usize = lowest + (lowest + parity) % 2;
        indexes[parity].push(index, bounds);
        ring_layers[index] = layer;
        layers.resize_with(layers.len().max(layer + 1), Vec::new);
        layers[layer].push(core::mem::take(&mut rings[index].enclosure.boundary));
    }
    layers
}

/// Makes a hole of each ring that crosses the exterior, `rings[0]`, and ranks it after the exterior.
/// The outside parts of those that are more than half outside become one new outline.
fn declare_roles(rings: &mut Vec<Ring>, precision: &Precision) -> Result<(), Error> {
    let Some((exterior, interiors)) = rings.split_first_mut() else { return Ok(()) };
    let mut mostly_outside: Vec<Graph> = Vec::new();
    for ring in interiors {
        if ring.enclosure.relate(&exterior.enclosure) == Overlap::Crosses {
            let is_mostly_outside = ring.measure_outside(exterior) - ring.tolerance > 0.5;
            mostly_outside.extend(is_mostly_outside.then(|| ring.enclosure.boundary.clone()));
            if is_mostly_outside || ring.rank > exterior.rank {
                ring.rank = exterior.rank.clone();
            }
            ring.declared_role = Some(Role::Hole);
        }
    }
    if !mostly_outside.is_empty() {
        let mut difference: Graph = unite(mostly_outside, precision)?.to_graph();
        difference.append(&exterior.enclosure.boundary, -1);
        let outside = node(&mut difference, FillRule::Positive, precision)?;
        if let Some(enclosure) = Enclosure::from_boundary(outside) {
            let (rank, declared_role) = (exterior.rank.clone(), Some(Role::Outline));
            rings.push(Ring { rank, declared_role, ..Ring::new(enclosure, precision) });
        }
    }
    Ok(())
}

impl Ring {
    fn new(enclosure: Enclosure, precision: &Precision) -> Self {
        let (bounds, mut exact_area) = (enclosure.edges.bounds, enclosure.compute_twice_area());
        let twice_area: Extended = exact_area.total().magnitude();
        // Two ulps cover the rounding of both rings' vertices. `fraction_covered` computes its
        // points about this box, within a few 2⁻⁵³ of its size, which 2⁻⁴⁴ covers.
        let max_shift: Point = [0, 1].map(|k| {
            let size_error = power_of_two(-44) * bounds.max[k] - power_of_two(-44) * bounds.min[k];
            2.0 * precision.ulp(bounds.magnitudes()[k]) + size_error
        });
        let edges = enclosure.edges.rings().flatten().map(|edge| enclosure.edges.path().edge(edge));
        let swept_area = edges.fold(Extended::from(0.0), |sum, [start, end]| {
            let [dx, dy] = offset::<Extended>(start, end).map(Real::magnitude);
            sum + dx * max_shift[1].into() + dy * max_shift[0].into()
        });
        // The cap applies to a ring that is only some ulps wide.
        let tolerance: f64 = (2.0 * (swept_area / twice_area).rounded()).min(MAX_SLIVER / 4.0);
        let rank: ExactMagnitude = exact_area.magnitude();
        Self { enclosure, twice_area, rank, declared_role: None, max_shift, tolerance }
    }

    /// The role of this ring, or `None` if it repeats an earlier one. `indexes` holds the earlier
    /// outlines and holes of `rings`.
    fn infer_role(&self, rings: &[Self], [outlines, holes]: &[RingIndex; 2]) -> Option<Role> {
        let core_box: Bounds<f64> = self.compute_core_box();
        let outline = outlines.search(|_| core_box).find_map(|index| {
            self.test_containment(&rings[index], 0.5).map(|containment| (index, containment))
        });
        let Some((outline, containment)) = outline else { return Some(Role::Outline) };
        let in_hole: Option<Overlap> = holes
            .search(|largest| self.compute_sliver_box(&rings[largest]))
            .take_while(|&index| index > outline || rings[index].rank == self.rank)
            .map(|index| &rings[index])
            .filter(|hole| {
                hole.enclosure.edges.bounds.intersects_box(&self.compute_sliver_box(hole))
            })
            .find_map(|hole| self.test_containment(hole, self.compute_sliver_limit(hole)));
        let role: Role = if in_hole.is_some() { Role::Outline } else { Role::Hole };
        (in_hole.unwrap_or(containment) == Overlap::Within).then_some(role)
    }

    /// Returns `Equals` if the two rings differ at most by rounding, and otherwise `Within` if the
    /// fraction of this ring outside `larger` is zero or below `limit`.
    fn test_containment(&self, larger: &Self, limit: f64) -> Option<Overlap> {
        match self.enclosure.relate(&larger.enclosure) {
            Overlap::Disjoint | Overlap::Covers => None,
            overlap @ (Overlap::Within | Overlap::Equals) => Some(overlap),
            Overlap::Crosses => {
                let outside: f64 = self.measure_outside(larger);
                if 2.0 * outside + self.measure_excess(larger) <= self.tolerance {
                    return Some(Overlap::Equals);
                }
                (outside + self.tolerance < limit).then_some(Overlap::Within)
            }
        }
    }

    /// The fraction of this ring that is outside `other`. The two must overlap.
    fn measure_outside(&self, other: &Self) -> f64 {
        let [lhs, rhs] = [self, other].map(|ring| Core::Edges(&ring.enclosure.edges));
        1.0 - fraction_covered(&lhs, &rhs)
    }

    /// How much larger `other` is than this ring, as a fraction of this ring.
    fn measure_excess(&self, other: &Self) -> f64 {
        (other.twice_area / self.twice_area).rounded() - 1.0
    }

    /// The fraction of this ring that may be outside `hole`. It shrinks to zero as the two areas
    /// become equal, so that a second tracing of a hole is not an island in the first.
    fn compute_sliver_limit(&self, hole: &Self) -> f64 {
        MAX_SLIVER * self.measure_excess(hole).clamp(0.0, 1.0)
    }

    /// An inverted box, which `hole` must span if no more than a sliver of this ring's width and
    /// height extends beyond it.
    fn compute_sliver_box(&self, hole: &Self) -> Bounds<f64> {
        let (Bounds { min, max }, limit) =
            (self.enclosure.edges.bounds, self.compute_sliver_limit(hole));
        let [x, y] = [0, 1].map(|k| limit * max[k] - limit * min[k] + self.max_shift[k]);
        Bounds { min: [max[0] - x, max[1] - y], max: [min[0] + x, min[1] + y] }
    }

    /// A box that intersects every box that covers half of this ring. A strip of the bounding box
    /// that is narrower than half the area divided by its length cannot hold that much.
    fn compute_core_box(&self) -> Bounds<f64> {
        let Bounds { min, max } = self.enclosure.edges.bounds;
        let [width, height] = offset::<Extended>(min, max);
        let [x, y] = [height, width].map(|side| (self.twice_area / side * 0.249.into()).rounded());
        Bounds { min: [min[0] + x, min[1] + y], max: [max[0] - x, max[1] - y] }
    }
}
