//! The general event of the sweep line: a point at which any number of edges start, end, merge or
//! touch.

use alloc::vec::Vec;
use core::ops::Range;

use super::status::{END, Slot};
use super::{Bundle, Event, FillRule, Split, SweepLine};
use crate::error::Error;
use crate::predicate::orientation;
use crate::rings::nesting::{Label, Step};
use crate::rings::trace::NONE;
use crate::scalar::{Point, precedes};

/// The edges at the current event point. The lists run from bottom to top, and their storage is
/// reused for every event.
#[derive(Default)]
pub(super) struct Junction {
    /// The bundles that arrive from the left.
    incoming: Vec<Bundle>,
    rays: Vec<Ray>,
    /// The bundles that leave to the right, each with its range of `rays`.
    outgoing: Vec<(Bundle, Range<usize>)>,
    steps: Vec<Step>,
}

/// An edge that starts at the event point, or a bundle that passes through that point.
#[derive(Clone, Copy)]
struct Ray {
    far_end: Point,
    edge: u32,
    weight: i32,
    passes_through: bool,
}

impl SweepLine<'_> {
    /// Replaces the bundles that arrive at a point with the bundles that leave it. `events` are all
    /// the vertices at that point.
    pub(super) fn pass_junction(&mut self, events: &[Event]) -> Result<(), Error> {
        let vertex = events[0].1;
        let point = self.graph.point(vertex);
        let below = self.highest_below(vertex, point);
        let above = self.remove_incoming(below, point);
        self.collect_rays(events, point)?;
        self.merge_rays(vertex, point);
        if self.output.boundary.is_some() {
            self.label_gaps(point, self.status[below].label)?;
            self.link_boundary(point, self.status[below].component);
        }
        let mut top = below;
        for &(bundle, _) in &self.junction.outgoing {
            top = self.status.insert_above(top, bundle);
            self.slots[bundle.edge as usize] = top;
        }
        if top != below {
            self.check_crossing(below, self.status.neighbours(below)[1])?;
        }
        self.check_crossing(top, above)
    }

    /// The highest bundle that passes strictly below the point.
    fn highest_below(&mut self, vertex: u32, point: Point) -> Slot {
        let ending = self.graph.edges_at(vertex).into_iter().find(|&(_, far)| precedes(far, point));
        let mut slot = ending.map_or(END, |(edge, _)| self.slots[edge as usize]);
        if slot == END {
            return self
                .status
                .highest(|bundle| orientation(bundle.ends[0], bundle.ends[1], point).is_gt());
        }
        while self.passes_through(slot, point) {
            slot = self.status.neighbours(slot)[0];
        }
        slot
    }

    /// Moves the bundles that contain the point from the status to `incoming`, and returns the next
    /// bundle above them.
    fn remove_incoming(&mut self, below: Slot, point: Point) -> Slot {
        self.junction.incoming.clear();
        loop {
            let slot = self.status.neighbours(below)[1];
            if !self.passes_through(slot, point) {
                return slot;
            }
            self.status[slot].swap_at = NONE;
            self.slots[self.status[slot].edge as usize] = END;
            self.junction.incoming.push(self.status[slot]);
            self.status.remove(slot);
        }
    }

    /// Lists the rays that leave the point to the right, from bottom to top.
    fn collect_rays(&mut self, events: &[Event], point: Point) -> Result<(), Error> {
        let graph = self.graph;
        let Junction { incoming, rays, .. } = &mut self.junction;
        rays.clear();
        for &Bundle { ends: [_, far_end], edge, weight, .. } in incoming.iter() {
            if far_end != point {
                rays.push(Ray { far_end, edge, weight, passes_through: true });
            }
        }
        let passing = rays.len();
        if passing > 1 && self.rule == FillRule::Nested {
            return Err(graph.make_crossing_error([rays[0].edge, rays[1].edge], None));
        }
        for &(_, vertex) in events {
            let weight = graph.tag(vertex).weight;
            // Weights are measured from left to right. An edge that extends to the right of this
            // vertex keeps its weight if it starts here, and is negated if it ends here.
            for ((edge, far_end), weight) in
                graph.edges_at(vertex).into_iter().zip([-weight, weight])
            {
                if precedes(point, far_end) {
                    rays.push(Ray { far_end, edge, weight, passes_through: false });
                } else if far_end != point {
                    // This edge lies to the left of the point. If its bundle continues, remove the
                    // edge's weight from the bundle.
                    let order = |ray: &Ray| orientation(point, far_end, ray.far_end);
                    if let Ok(index) = rays[..passing].binary_search_by(order) {
                        rays[index].weight += weight;
                    }
                }
            }
        }
        rays.sort_unstable_by(|a, b| orientation(point, b.far_end, a.far_end));
        self.count_points(passing)
    }

    /// Merges the rays that have the same direction into one outgoing bundle, and records the
    /// splits.
    fn merge_rays(&mut self, vertex: u32, point: Point) {
        let Junction { rays, outgoing, .. } = &mut self.junction;
        let splits = &mut self.output.splits;
        outgoing.clear();
        let mut start: usize = 0;
        for members in rays.chunk_by(|a, b| orientation(point, a.far_end, b.far_end).is_eq()) {
            let further = |a: Ray, &b: &Ray| if precedes(a.far_end, b.far_end) { b } else { a };
            let leader = members[1..].iter().fold(members[0], further);
            let weight = self.rule.reduce(members.iter().map(|ray| ray.weight).sum());
            let bundle = Bundle::new([point, leader.far_end], leader.edge, weight);
            if members.len() > 1 || leader.passes_through {
                let followers = members.iter().filter(|ray| ray.edge != leader.edge);
                splits.extend(followers.map(|ray| Split { edge: ray.edge, vertex, weight: 0 }));
                self.pieces[leader.edge as usize] =
                    (self.graph.vertices.len() + splits.len()) as u32;
                splits.push(Split { edge: leader.edge, vertex, weight });
            }
            outgoing.push((bundle, start..start + members.len()));
            start += members.len();
        }
    }

    /// Labels the gap above each outgoing bundle.
    ///
    /// The labels below and above the whole junction are already known, so labelling upwards from
    /// below and downwards from above can skip one bundle. If a bundle passes through the event
    /// point, that one is skipped, because its edges are not listed individually.
    fn label_gaps(&mut self, point: Point, label_below: Label) -> Result<(), Error> {
        let Junction { incoming, rays, outgoing, steps, .. } = &mut self.junction;
        let Some(last) = outgoing.len().checked_sub(1) else { return Ok(()) };
        let passing_ray = rays.iter().position(|ray| ray.passes_through);
        let skipped =
            passing_ray.map_or(last, |ray| outgoing.partition_point(|(_, range)| range.end <= ray));
        // Crosses a bundle upwards if `sign` is 1 and downwards if it is -1.
        let mut cross = |label: Label, (bundle, range): &(Bundle, Range<usize>), sign: i32| {
            if self.rule != FillRule::Nested {
                return Ok(self.rule.reduce(label + sign * bundle.weight));
            }
            steps.clear();
            steps.extend(rays[range.clone()].iter().map(|ray| Step {
                ring: self.graph.vertices[ray.edge as usize].chain as usize,
                edge: ray.edge,
                direction: sign * ray.weight,
            }));
            self.nesting.cross(label, steps, point)
        };
        let mut label = label_below;
        for entry in &mut outgoing[..skipped] {
            label = cross(label, entry, 1)?;
            entry.0.label = label;
        }
        label = incoming.last().map_or(label_below, |bundle| bundle.label);
        for entry in outgoing[skipped + 1..].iter_mut().rev() {
            entry.0.label = label;
            label = cross(label, entry, -1)?;
        }
        outgoing[skipped].0.label = label;
        Ok(())
    }

    /// Extends the boundary through the event point. `component` is that of the gap below it.
    ///
    /// In counter-clockwise order around the point, the boundary leaves along one bundle and
    /// arrives along a later one, with a wedge of the interior between them. Each such wedge gets a
    /// node.
    fn link_boundary(&mut self, point: Point, mut component: u32) {
        let Some(boundary) = &mut self.output.boundary else { return };
        let Junction { incoming, outgoing, .. } = &mut self.junction;
        let on_boundary = incoming.iter().filter(|bundle| bundle.node != NONE);
        let mut wedges = on_boundary.clone().filter(|bundle| !bundle.is_inside_above()).count();
        let mut was_inside = component != NONE;
        for (bundle, _) in outgoing.iter() {
            wedges += usize::from(bundle.is_inside_above() && !was_inside);
            was_inside = bundle.is_inside_above();
        }
        let first_node = boundary.add_wedges(point, component, wedges);
        let mut opened: u32 = 0;
        let mut wedge_node = |opens_wedge: bool| {
            opened += u32::from(opens_wedge);
            first_node + opened % wedges as u32
        };
        for (bundle, _) in outgoing.iter_mut() {
            let is_inside = bundle.is_inside_above();
            if is_inside != (component != NONE) {
                bundle.node = wedge_node(is_inside);
                component = if is_inside { bundle.node } else { NONE };
            }
            bundle.component = component;
        }
        for bundle in on_boundary.rev() {
            let is_inside = bundle.is_inside_above();
            boundary.link(bundle.node, wedge_node(!is_inside), is_inside);
        }
    }
}
