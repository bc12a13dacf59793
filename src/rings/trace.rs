//! Links the edges that separate inside from outside into rings, in a canonical form.
//!
//! Where two components of the interior touch, a boundary walk stays with the component that it is
//! following. Where a walk returns to a point, it is cut into separate loops. The result is simple
//! rings with one outline for each component, as the OGC model requires. So equal point sets get
//! equal rings.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::graph::Graph;
use crate::edges::Edges;
use crate::predicate::orientation;
use crate::scalar::Point;
use crate::sort::sort_by;

/// Marks a missing index, such as that of a node or an event.
pub(super) const NONE: u32 = u32::MAX;

/// Closed walks that have the interior on their left. Nodes are numbered in sweep order.
pub(super) struct Boundary {
    nodes: Vec<Node>,
}

/// One visit of a walk to a vertex.
#[derive(Clone, Copy)]
struct Node {
    point: Point,
    /// The next node of the walk, or [`NONE`] once this node has been walked.
    next: u32,
    /// Before this node is walked: a node of the component just below its point, if there is one.
    /// Afterwards: the first node of its own component.
    component: u32,
    /// If several nodes share this point, the first of them. Otherwise [`NONE`].
    touch_point: u32,
}

/// A simple closed part of a walk, which becomes one ring.
struct Loop {
    component: u32,
    is_hole: bool,
    /// The nodes, starting from the first in sweep order.
    nodes: Vec<u32>,
}

impl Boundary {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { nodes: Vec::with_capacity(capacity) }
    }

    /// Adds a node for each of `count` wedges of the interior at `point`, and returns the index of
    /// the first. `beneath` is a node of the component just below `point`, or [`NONE`].
    pub(super) fn add_wedges(&mut self, point: Point, beneath: u32, count: usize) -> u32 {
        let first = self.nodes.len() as u32;
        let touch_point = if count > 1 { first } else { NONE };
        let node = Node { point, next: NONE, component: beneath, touch_point };
        self.nodes.extend(core::iter::repeat_n(node, count));
        first
    }

    /// Links the nodes at the two ends of an edge. The edge runs from `earlier` to `later` if the
    /// interior is above it, and otherwise in the opposite direction.
    pub(super) fn link(&mut self, earlier: u32, later: u32, is_inside_above: bool) {
        let (from, to) = if is_inside_above { (earlier, later) } else { (later, earlier) };
        self.nodes[from as usize].next = to;
    }

    /// Converts the closed walks to rings of weight 1. Collinear vertices are kept, so that a later
    /// crossing bends only the edge that it lies on.
    pub(super) fn to_graph(&self) -> Graph {
        let mut graph = Graph::default();
        let mut is_walked: Vec<bool> = alloc::vec![false; self.nodes.len()];
        for start in 0..self.nodes.len() {
            let mut next = start;
            graph.add_oriented_ring(core::iter::from_fn(|| {
                let node = self.nodes[next];
                let was_walked = core::mem::replace(&mut is_walked[next], true);
                next = node.next as usize;
                (!was_walked).then_some(node.point)
            }));
        }
        graph
    }

    /// Converts the closed walks to canonical rings, each outline followed by its holes. Collinear
    /// vertices are dropped, except at touch points. Returns `None` if there are no rings.
    pub(super) fn into_edges(mut self) -> Option<Edges> {
        let mut loops: Vec<Loop> = Vec::new();
        let mut visits: Vec<u32> = alloc::vec![NONE; self.nodes.len()];
        for start in 0..self.nodes.len() {
            if self.nodes[start].next != NONE {
                self.follow_walk(start, &mut visits, &mut loops);
            }
        }
        sort_by(&mut loops, |a, b| (a.component, a.is_hole).cmp(&(b.component, b.is_hole)));
        let mut points: Vec<Point> = Vec::with_capacity(self.nodes.len());
        let mut ends: Vec<u32> = Vec::with_capacity(loops.len());
        for Loop { nodes, .. } in loops {
            for (index, &node) in nodes.iter().enumerate() {
                let Node { point, touch_point, .. } = self.nodes[node as usize];
                if touch_point != NONE || self.compute_turn(&nodes, index).is_ne() {
                    points.push(point);
                }
            }
            ends.push(points.len() as u32);
        }
        let touch_nodes = (0..).zip(self.nodes).filter(|(index, node)| node.touch_point == *index);
        let touch_points: Vec<Point> = touch_nodes.map(|(_, node)| node.point).collect();
        (!ends.is_empty()).then(|| Edges::of_rings(&points, &ends, &touch_points))
    }

    /// Follows the walk from the node `start`, cuts it into simple loops, and appends them to `loops`.
    /// `visits` has the position in the walk at which each touch point was last visited.
    fn follow_walk(&mut self, start: usize, visits: &mut [u32], loops: &mut Vec<Loop>) {
        let first_loop: usize = loops.len();
        // The walk so far, without the loops already cut from it.
        let mut open: Vec<u32> = Vec::new();
        let mut node: usize = start;
        while self.nodes[node].next != NONE {
            let touch_point = self.nodes[node].touch_point;
            if touch_point != NONE {
                let last = visits[touch_point as usize] as usize;
                let is_here = |&other: &u32| self.nodes[other as usize].touch_point == touch_point;
                if open.get(last).is_some_and(is_here) {
                    loops.push(self.make_loop(open.drain(last..).collect()));
                }
                visits[touch_point as usize] = open.len() as u32;
            }
            open.push(node as u32);
            node = core::mem::replace(&mut self.nodes[node].next, NONE) as usize;
        }
        loops.push(self.make_loop(open));
        // A walk with no outline consists of holes. They belong to the component just below the
        // walk's first point.
        let has_outline = loops[first_loop..].iter().any(|ring| !ring.is_hole);
        let beneath = self.nodes[start].component as usize;
        let component = if has_outline { start as u32 } else { self.nodes[beneath].component };
        for ring in &mut loops[first_loop..] {
            ring.component = component;
            ring.nodes.iter().for_each(|&node| self.nodes[node as usize].component = component);
        }
    }

    fn make_loop(&self, mut nodes: Vec<u32>) -> Loop {
        let first = (0..nodes.len()).min_by_key(|&index| nodes[index]).unwrap_or(0);
        nodes.rotate_left(first);
        Loop { component: NONE, is_hole: self.compute_turn(&nodes, 0).is_lt(), nodes }
    }

    /// The orientation of the turn at `ring[index]`, where `ring` lists the nodes of a loop.
    fn compute_turn(&self, ring: &[u32], index: usize) -> Ordering {
        let before = ring[index.checked_sub(1).unwrap_or(ring.len() - 1)];
        let after = *ring.get(index + 1).unwrap_or(&ring[0]);
        let point = |node: u32| self.nodes[node as usize].point;
        orientation(point(before), point(ring[index]), point(after))
    }
}
