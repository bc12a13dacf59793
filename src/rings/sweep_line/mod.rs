//! A sweep line that moves from left to right over edges that may touch, overlap and cross.
//!
//! Each vertex is an event. Events are handled in the order of [`precedes`], as if the line were
//! tilted slightly so that no edge is parallel to it. Collinear edges that overlap are stored as
//! one [`Bundle`], so the cost does not depend on how many edges coincide.
//!
//! Two bundles that cross become neighbours on the line before their crossing, and swap places just
//! before the first event past it. Every other contact between edges is at an event. So every
//! decision is exact, and a sweep with k crossings and contacts takes O((n + k) log n).
//!
//! Until the first crossing, a [`FillRule`] labels the gaps between the bundles, and the bundles
//! that separate inside from outside are linked into the [`Boundary`].

mod junction;
mod status;
mod swaps;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use junction::Junction;
use status::{END, Slot, Status};

use super::graph::Graph;
use super::nesting::{Label, Nesting};
use super::trace::{Boundary, NONE};
use crate::error::Error;
use crate::predicate::orientation;
use crate::scalar::{Point, float_key, max_of, min_of, precedes};

/// How the [`Label`] of a gap changes across an edge. Under every rule, a positive label is inside.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FillRule {
    /// Any two rings must be nested or have disjoint interiors. See [`Nesting`].
    Nested,
    /// The label is the parity of the winding number.
    EvenOdd,
    /// The label is the winding number.
    Positive,
}

impl FillRule {
    /// Reduces a weight to what matters under this rule: its parity for the even-odd rule, and
    /// otherwise the weight itself.
    pub(super) fn reduce(self, weight: i32) -> i32 {
        if self == Self::EvenOdd { weight & 1 } else { weight }
    }
}

/// The results of one sweep.
///
/// Splits divide the edges into pieces that do not overlap. The first piece of an edge has the same
/// number as the edge. The piece that starts at split `k` has the number `vertex count + k`.
#[derive(Default)]
pub(super) struct SweepOutput {
    /// The traced boundary. It is `None` if tracing was not requested, or if any edges cross.
    pub(super) boundary: Option<Boundary>,
    /// Pairs of pieces that cross. A piece of weight zero bounds nothing, so it is not listed.
    pub(super) crossings: Vec<[u32; 2]>,
    /// The splits, in sweep order.
    pub(super) splits: Vec<Split>,
}

/// Records that `edge` has the given `weight` from `vertex` rightwards. The leading edge of a
/// bundle carries the weight of the whole bundle, and the other edges get zero.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) edge: u32,
    pub(super) vertex: u32,
    pub(super) weight: i32,
}

/// Collinear edges that coincide where the sweep line crosses them. Most bundles have only one
/// edge.
#[derive(Clone, Copy)]
struct Bundle {
    /// The last vertex that the line has passed on the bundle, and the right endpoint of the
    /// leading edge.
    ends: [Point; 2],
    /// The leading edge, which is the one that extends furthest to the right.
    edge: u32,
    /// How much greater the winding number is above the bundle than below it.
    weight: i32,
    /// The index of the event before which this bundle swaps with the one above, or [`NONE`].
    swap_at: u32,
    /// The bundle's latest node in the [`Boundary`], or [`NONE`] if it is not on the boundary.
    node: u32,
    /// The label of the gap above the bundle.
    label: Label,
    /// A boundary node of the connected component that contains the gap above the bundle, or
    /// [`NONE`] if that gap is outside.
    component: u32,
}

impl Bundle {
    fn new(ends: [Point; 2], edge: u32, weight: i32) -> Self {
        Self { ends, edge, weight, swap_at: NONE, node: NONE, label: 0, component: NONE }
    }

    /// The least and the greatest y.
    fn y_range(&self) -> [f64; 2] {
        [min_of(self.ends[0][1], self.ends[1][1]), max_of(self.ends[0][1], self.ends[1][1])]
    }

    fn is_inside_above(&self) -> bool {
        self.label > 0
    }
}

/// A vertex that the sweep line visits, as (sort key, vertex index).
type Event = ([u64; 2], u32);

/// A callback that receives the endpoints of each pair of crossing pieces. Returning an error ends
/// the sweep.
pub(super) type OnCrossing<'a> = &'a mut dyn FnMut([Point; 2], [Point; 2]) -> Result<(), Error>;

struct SweepLine<'a> {
    graph: &'a Graph,
    events: &'a [Event],
    /// The number of events that the line has passed.
    passed: usize,
    status: Status<Bundle>,
    /// For each edge, the slot in `status` of the bundle that it leads, or [`END`] if it leads
    /// none.
    slots: Vec<Slot>,
    /// The number of the current piece of each edge.
    pieces: Vec<u32>,
    /// The scheduled swaps, as (event index, lower bundle), earliest first.
    swaps: BinaryHeap<Reverse<(u32, Slot)>>,
    /// The number of vertices after the graph is cut at the contacts and crossings found so far.
    point_count: usize,
    max_points: usize,
    junction: Junction,
    rule: FillRule,
    nesting: Nesting<'a>,
    on_crossing: OnCrossing<'a>,
    output: SweepOutput,
}

/// Sweeps once over the graph. `traces_boundary` may be set only if the graph consists of closed
/// walks.
///
/// Returns an error if cutting the edges would give more than `max_points` vertices. Under
/// [`FillRule::Nested`], also returns one if edges cross or rings do not nest.
pub(super) fn sweep(
    graph: &Graph,
    rule: FillRule,
    traces_boundary: bool,
    max_points: usize,
    on_crossing: OnCrossing<'_>,
) -> Result<SweepOutput, Error> {
    let keys = graph.vertices.iter().map(|vertex| vertex.point.map(float_key));
    let mut events: Vec<Event> = keys.zip(0..).collect();
    // Outlines mostly consist of long monotone sequences, which the stable sort detects and merges.
    events.sort_by_key(|&([x, y], _)| u128::from(x) << 64 | u128::from(y));
    let boundary = traces_boundary.then(|| Boundary::with_capacity(events.len()));
    let mut line = SweepLine {
        graph,
        events: &events,
        passed: 0,
        status: Status::new(Bundle::new([[0.0, f64::NAN]; 2], NONE, 0)),
        slots: alloc::vec![END; events.len()],
        pieces: (0..events.len() as u32).collect(),
        swaps: BinaryHeap::new(),
        point_count: events.len(),
        max_points,
        junction: Junction::default(),
        rule,
        nesting: Nesting::new(graph),
        on_crossing,
        output: SweepOutput { boundary, ..SweepOutput::default() },
    };
    for at_one_point in events.chunk_by(|a, b| a.0 == b.0) {
        line.swap_crossed()?;
        if at_one_point.len() > 1 || !line.pass_regular_vertex(at_one_point[0].1)? {
            line.pass_junction(at_one_point)?;
        }
        line.passed += at_one_point.len();
    }
    Ok(line.output)
}

impl SweepLine<'_> {
    /// Whether the bundle in `slot` passes through or ends at the event point. Always false for
    /// [`END`], whose y is NaN.
    fn passes_through(&self, slot: Slot, point: Point) -> bool {
        let bundle = &self.status[slot];
        let ([low, high], [start, end]) = (bundle.y_range(), bundle.ends);
        (low <= point[1]) & (point[1] <= high)
            && (end == point || orientation(start, end, point).is_eq())
    }

    /// Handles the most common event, where one edge ends, the next edge starts, and no other edge
    /// is present. For any other event, returns false and changes nothing.
    fn pass_regular_vertex(&mut self, vertex: u32) -> Result<bool, Error> {
        let (point, edges) = (self.graph.point(vertex), self.graph.edges_at(vertex));
        let is_behind = [precedes(edges[0].1, point), precedes(edges[1].1, point)];
        let (ending, _) = edges[usize::from(is_behind[1])];
        let (starting, far) = edges[usize::from(is_behind[0])];
        let slot = self.slots[ending as usize];
        if (is_behind[0] == is_behind[1]) | (far == point) | (slot == END) {
            return Ok(false);
        }
        let [below, above] = self.status.neighbours(slot);
        let may_touch_neighbour = (self.status[below].y_range()[1] >= min_of(point[1], far[1]))
            | (self.status[above].y_range()[0] <= max_of(point[1], far[1]));
        if may_touch_neighbour
            && (self.passes_through(below, point) || self.passes_through(above, point))
        {
            return Ok(false);
        }
        let bundle = &mut self.status[slot];
        (bundle.ends, bundle.edge) = ([point, far], starting);
        self.slots[starting as usize] = slot;
        if let Some(boundary) = self.output.boundary.as_mut().filter(|_| bundle.node != NONE) {
            let node = boundary.add_wedges(point, NONE, 1);
            let earlier = core::mem::replace(&mut bundle.node, node);
            boundary.link(earlier, node, bundle.is_inside_above());
        }
        if may_touch_neighbour {
            self.check_crossing(below, slot)?;
            self.check_crossing(slot, above)?;
        }
        Ok(true)
    }

    /// Counts `count` new vertices, and returns an error if the total exceeds `max_points`.
    fn count_points(&mut self, count: usize) -> Result<(), Error> {
        self.point_count += count;
        if self.point_count > self.max_points { Err(Error::TooManyPoints) } else { Ok(()) }
    }
}
