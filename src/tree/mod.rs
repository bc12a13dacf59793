//! An R-tree with eight bounding boxes per node. A region keeps its edges in one, and a
//! `ShapeIndex` keeps its shapes in one.
//!
//! Leaves are at level 0, and their slots store *items*: numbers whose meaning is up to the caller.
//! A *position* identifies one slot of one node, as `node * WIDTH + slot`.

mod best_first;
mod edit;
mod node;
mod order;
mod pairs;
mod placement;
mod refit;
mod search;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub(crate) use best_first::{MovingBox, best_first};
pub(crate) use edit::Editor;
pub(crate) use node::{Node, WIDTH};
pub(crate) use pairs::BoxPairs;
pub(crate) use refit::Refitter;
pub(crate) use search::Search;

use crate::bounds::Bounds;
use crate::predicate::{bits, vectorized};
use crate::scalar::Point;

/// The maximum number of items in a tree. Up to this many, every position fits in a `u32`, even
/// after edits.
pub(crate) const MAX_ITEMS: usize = 1 << 30;

/// The maximum number of levels. A packed tree has at most 10, and an [`Editor`] repacks a tree
/// before it exceeds this limit.
const MAX_LEVELS: usize = 12;

/// The contents of a slot: (item or child node, its bounding box).
type Entry = (usize, Bounds<f64>);

/// Given the level of a node and the box in one of its slots, returns true to skip that slot.
pub(crate) type Exclusion<'a> = Option<&'a dyn Fn(usize, &Bounds<f64>) -> bool>;

/// The node at which a search starts, and its level.
#[derive(Clone, Copy, Default)]
pub(crate) struct Root {
    pub(crate) node: usize,
    pub(crate) level: usize,
}

#[derive(Clone)]
pub(crate) struct BoxTree {
    /// In a tree that has not been edited, the nodes are stored level by level, starting with the
    /// leaves.
    nodes: Vec<Node>,
    pub(crate) root: Root,
    /// The number of items when the tree was packed.
    packed_count: usize,
}

impl BoxTree {
    /// Packs the items `0..boxes.len()` in Hilbert order. Each box must be finite or empty. O(n),
    /// unless there are clusters within clusters.
    pub(crate) fn new(boxes: &[Bounds<f64>]) -> Self {
        let mut tree = Self { nodes: Vec::new(), root: Root::default(), packed_count: 0 };
        tree.pack(boxes);
        tree
    }

    /// [`new`](Self::new), in the memory of this tree.
    fn pack(&mut self, boxes: &[Bounds<f64>]) {
        let nodes = &mut self.nodes;
        nodes.clear();
        (self.root, self.packed_count) = (Root::default(), boxes.len());
        if boxes.len() <= WIDTH {
            nodes.reserve_exact(1);
            return nodes.push(Node::new(boxes.iter().copied().enumerate()));
        }
        let order: Vec<u32> = order::hilbert_order(boxes);
        let level_sizes = core::iter::successors(Some(boxes.len()), |&size| {
            (size > 1).then(|| size.div_ceil(WIDTH))
        });
        nodes.reserve_exact(level_sizes.skip(1).sum());
        let leaf_entry = |&item: &u32| (item as usize, boxes[item as usize]);
        // A (node, box) entry for each node of the last level that was built.
        let mut entries: Vec<(usize, Bounds<f64>)> = order
            .chunks(WIDTH)
            .map(|items| add_node(nodes, items.iter().map(leaf_entry)))
            .collect();
        let mut level: usize = 0;
        while entries.len() > 1 {
            let parents = entries.chunks(WIDTH).map(|group| add_node(nodes, group.iter().copied()));
            (entries, level) = (parents.collect(), level + 1);
        }
        self.root = Root { node: nodes.len() - 1, level };
    }

    /// Makes this tree a copy of `source`, reusing its memory.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        (self.root, self.packed_count) = (source.root, source.packed_count);
    }

    /// The leaves of a tree that has not been edited.
    pub(crate) fn leaves(&self) -> &[Node] {
        &self.nodes[..self.packed_count.div_ceil(WIDTH).max(1)]
    }

    /// Replaces each item with `label(item)`. The tree must not have been edited.
    pub(crate) fn relabel(&mut self, label: impl Fn(usize) -> usize) {
        let leaf_count = self.leaves().len();
        for item in self.nodes[..leaf_count].iter_mut().flat_map(|leaf| &mut leaf.children) {
            *item = label(*item as usize) as u32;
        }
    }

    /// The bounding box of all the items.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds<f64> {
        self.nodes[self.root.node].bounds()
    }

    pub(crate) fn node(&self, index: usize) -> &Node {
        &self.nodes[index]
    }

    /// The item or the child node stored at a position.
    pub(crate) fn child(&self, position: usize) -> usize {
        self.nodes[position / WIDTH].children[position % WIDTH] as usize
    }

    /// The box at a position.
    pub(crate) fn bounds_at(&self, position: usize) -> Bounds<f64> {
        self.nodes[position / WIDTH].slot(position % WIDTH)
    }

    /// Visits the items whose boxes the box `start` may hit by the time `limit`, as it moves by
    /// `motion` per unit of time. As in [`best_first`], `visit(item, limit)` returns the new limit.
    pub(crate) fn visit_swept_items(
        &self,
        start: &Bounds<f64>,
        motion: Point,
        limit: f64,
        visit: &mut dyn FnMut(usize, f64) -> f64,
    ) {
        vectorized!(|simd| {
            let mover = &MovingBox::new(start, motion);
            best_first(
                simd,
                self.root,
                limit,
                |position| self.child(position),
                #[inline(always)]
                |_, node| mover.entry_times(simd, self.node(node)),
                |position, limit| visit(self.child(position), limit),
            );
        });
    }

    /// Visits the items whose boxes intersect `query` and are not excluded, until `visit` returns true.
    pub(crate) fn any_item_intersecting(
        &self,
        query: &Bounds<f64>,
        is_excluded: Exclusion<'_>,
        visit: &mut dyn FnMut(usize) -> bool,
    ) -> bool {
        vectorized!(|simd| {
            let mut search = Search::new(self.root);
            while let Some(position) = search.next(
                |position| self.child(position),
                #[inline(always)]
                |level, node| {
                    let (node, hits) = (self.node(node), self.node(node).hits(simd, query));
                    let Some(is_excluded) = is_excluded else { return hits };
                    bits(hits)
                        .map(|slot| u64::from(!is_excluded(level, &node.slot(slot))) << slot)
                        .sum()
                },
            ) {
                if visit(self.child(position)) {
                    return true;
                }
            }
            false
        })
    }
}

/// Appends a node with these (child, box) entries, and returns the entry by which its parent refers
/// to it.
#[inline(always)]
fn add_node(nodes: &mut Vec<Node>, entries: impl Iterator<Item = Entry>) -> Entry {
    nodes.push(Node::new(entries));
    (nodes.len() - 1, nodes[nodes.len() - 1].bounds())
}
