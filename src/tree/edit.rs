//! Insertions and removals, in amortised O(log n).
//!
//! An item goes into the leaf that it enlarges least, and a full node splits in two. Edits leave
//! the tree a little looser than a packed one, so it is repacked once a fixed fraction of its items
//! have changed.

use alloc::vec::Vec;

use super::placement::{choose_leaf, choose_split};
use super::{BoxTree, Entry, MAX_LEVELS, Node, Root, WIDTH, add_node};
use crate::bounds::Bounds;
use crate::scalar::max_of;

/// The tree is repacked once more than one item in this many has been added, removed or moved to
/// another leaf.
const ITEMS_PER_CHANGE: usize = 8;

/// An item keeps its leaf until its total movement exceeds this, in units of its own size.
const MAX_DRIFT: f32 = 1.0;

/// Stands for the position of something that is in no slot: the root, or an item whose box is
/// empty.
const NOWHERE: u32 = u32::MAX;

/// The links from children to parents, which edits need and searches do not. The items are numbered
/// `0..count`, like the elements of a `Vec`.
#[derive(Clone)]
pub(crate) struct Editor {
    /// For each item, its position in its leaf.
    item_positions: Vec<u32>,
    /// For each item, its total [`drift`] since it was put in its leaf.
    drifts: Vec<f32>,
    /// For each node, its position in its parent.
    node_positions: Vec<u32>,
    /// The number of changes since the tree was packed.
    changes: usize,
}

impl Editor {
    /// Creates the editor for a tree of `count` items that has just been packed. O(n).
    pub(crate) fn new(tree: &BoxTree, count: usize) -> Self {
        let mut editor = Self {
            item_positions: alloc::vec![NOWHERE; count],
            drifts: alloc::vec![0.0; count],
            node_positions: alloc::vec![NOWHERE; tree.nodes.len()],
            changes: 0,
        };
        let leaf_count = tree.leaves().len();
        for node in 0..tree.nodes.len() {
            editor.link_children(tree, node, node < leaf_count);
        }
        editor
    }

    /// Adds an item after the last one.
    pub(crate) fn push(&mut self, tree: &mut BoxTree, bounds: &Bounds<f64>) {
        self.item_positions.push(NOWHERE);
        self.drifts.push(0.0);
        self.insert(tree, self.item_positions.len() - 1, bounds);
        self.count_change(tree);
    }

    /// Removes an item, and gives its number to the last one.
    pub(crate) fn swap_remove(&mut self, tree: &mut BoxTree, item: usize) {
        self.remove(tree, item);
        self.item_positions.swap_remove(item);
        self.drifts.swap_remove(item);
        if let Some(&position) = self.item_positions.get(item)
            && position != NOWHERE
        {
            tree.nodes[position as usize / WIDTH].children[position as usize % WIDTH] = item as u32;
        }
        self.count_change(tree);
    }

    /// Gives an item a new box.
    pub(crate) fn replace(&mut self, tree: &mut BoxTree, item: usize, bounds: &Bounds<f64>) {
        let position = self.item_positions[item];
        if position != NOWHERE {
            self.drifts[item] += drift(&tree.bounds_at(position as usize), bounds);
            if self.drifts[item] <= MAX_DRIFT {
                return self.set_box(tree, position, *bounds);
            }
        }
        self.drifts[item] = 0.0;
        self.remove(tree, item);
        self.insert(tree, item, bounds);
        // An item that returns to the same leaf does not count as a change, so a few moving items
        // seldom cause a repack.
        if self.item_positions[item] as usize / WIDTH != position as usize / WIDTH {
            self.count_change(tree);
        }
    }

    /// Counts one change, and repacks the tree if it has changed too much or grown too deep.
    fn count_change(&mut self, tree: &mut BoxTree) {
        self.changes += 1;
        let count = self.item_positions.len();
        if self.changes * ITEMS_PER_CHANGE > count || tree.root.level + 1 == MAX_LEVELS {
            let bounds_of = |&position: &u32| match position {
                NOWHERE => Bounds::EMPTY,
                _ => tree.bounds_at(position as usize),
            };
            let boxes: Vec<Bounds<f64>> = self.item_positions.iter().map(bounds_of).collect();
            *tree = BoxTree::new(&boxes);
            *self = Self::new(tree, count);
        }
    }

    /// Frees an item's slot. A node that is left empty gets an empty box, which in turn frees its
    /// slot in its parent.
    fn remove(&mut self, tree: &mut BoxTree, item: usize) {
        let position = core::mem::replace(&mut self.item_positions[item], NOWHERE);
        self.set_box(tree, position, Bounds::EMPTY);
    }

    /// Writes the box at a position, and refits the boxes above it.
    fn set_box(&self, tree: &mut BoxTree, mut position: u32, mut bounds: Bounds<f64>) {
        while position != NOWHERE && tree.bounds_at(position as usize) != bounds {
            let node = position as usize / WIDTH;
            tree.nodes[node].set_slot(position as usize % WIDTH, &bounds);
            (position, bounds) = (self.node_positions[node], tree.nodes[node].bounds());
        }
    }

    /// Puts an item in the best leaf, splitting full nodes from there up towards the root.
    fn insert(&mut self, tree: &mut BoxTree, item: usize, bounds: &Bounds<f64>) {
        if bounds.is_empty() {
            return;
        }
        // If every item has been removed, reuse the root as a leaf.
        if tree.bounds().is_empty() {
            tree.root.level = 0;
        }
        let (mut node, mut entry, mut is_leaf) = (choose_leaf(tree, bounds), (item, *bounds), true);
        loop {
            if let Some(slot) = (0..WIDTH).find(|&slot| tree.nodes[node].is_free(slot)) {
                tree.nodes[node].children[slot] = entry.0 as u32;
                tree.nodes[node].set_slot(slot, &entry.1);
                self.positions(is_leaf)[entry.0] = (node * WIDTH + slot) as u32;
                return self.set_box(tree, self.node_positions[node], tree.nodes[node].bounds());
            }
            entry = self.split(tree, node, entry, is_leaf);
            if node == tree.root.node {
                // Put a new root above the old one and its new sibling.
                let (node, _) = self.add_linked_node(tree, &[(node, tree.bounds()), entry], false);
                tree.root = Root { node, level: tree.root.level + 1 };
                return;
            }
            let (position, remaining) =
                (self.node_positions[node] as usize, tree.nodes[node].bounds());
            (node, is_leaf) = (position / WIDTH, false);
            tree.nodes[node].set_slot(position % WIDTH, &remaining);
        }
    }

    /// Divides a full node's entries, plus `extra`, between that node and a new one. Returns the
    /// entry for the new node.
    fn split(&mut self, tree: &mut BoxTree, node: usize, extra: Entry, is_leaf: bool) -> Entry {
        let full = &tree.nodes[node];
        let entries: [Entry; WIDTH + 1] = core::array::from_fn(|slot| {
            if slot < WIDTH { (full.children[slot] as usize, full.slot(slot)) } else { extra }
        });
        let (sorted, count_kept) = choose_split(entries);
        let (kept, moved) = sorted.split_at(count_kept);
        tree.nodes[node] = Node::new(kept.iter().copied());
        self.link_children(tree, node, is_leaf);
        self.add_linked_node(tree, moved, is_leaf)
    }

    fn add_linked_node(&mut self, tree: &mut BoxTree, entries: &[Entry], is_leaf: bool) -> Entry {
        let entry = add_node(&mut tree.nodes, entries.iter().copied());
        self.node_positions.push(NOWHERE);
        self.link_children(tree, entry.0, is_leaf);
        entry
    }

    /// Records the position of each child of a node.
    fn link_children(&mut self, tree: &BoxTree, node: usize, is_leaf: bool) {
        let (parent, positions) = (&tree.nodes[node], self.positions(is_leaf));
        for slot in (0..WIDTH).filter(|&slot| !parent.is_free(slot)) {
            positions[parent.children[slot] as usize] = (node * WIDTH + slot) as u32;
        }
    }

    /// The table of positions for a node's children: items if the node is a leaf, and otherwise
    /// nodes.
    fn positions(&mut self, is_leaf: bool) -> &mut [u32] {
        if is_leaf { &mut self.item_positions } else { &mut self.node_positions }
    }
}

/// How far a box has moved or changed along x, as a fraction of its new width, plus the same along
/// y. The result is infinite or NaN if the new box has no area.
fn drift(old: &Bounds<f64>, new: &Bounds<f64>) -> f32 {
    let along = |axis: usize| {
        let shifts = [new.min[axis] - old.min[axis], new.max[axis] - old.max[axis]];
        max_of(shifts[0].abs(), shifts[1].abs()) / (new.max[axis] - new.min[axis])
    };
    (along(0) + along(1)) as f32
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Bounds, BoxTree, Editor};

    fn square(x: f64, y: f64) -> Bounds<f64> {
        Bounds { min: [x, y], max: [x + 1.0, y + 1.0] }
    }

    fn row_of_80() -> (BoxTree, Editor) {
        let boxes: Vec<_> = (0..80).map(|x| square(f64::from(x), 50.0)).collect();
        let tree = BoxTree::new(&boxes);
        let editor = Editor::new(&tree, 80);
        (tree, editor)
    }

    #[test]
    fn the_tree_is_repacked_once_more_than_an_eighth_of_its_items_change_leaf() {
        let (mut tree, mut editor) = row_of_80();
        for item in 0..10 {
            editor.replace(&mut tree, item, &square(70.0, 50.0));
            assert_eq!(editor.changes, item + 1);
        }
        editor.replace(&mut tree, 10, &square(70.0, 50.0));
        assert_eq!((editor.changes, tree.leaves().len()), (0, 10));
    }

    #[test]
    fn small_moves_add_up_and_a_return_to_the_same_leaf_is_no_change() {
        let (mut tree, mut editor) = row_of_80();
        for (step, drift) in [(0.25, 0.5), (0.5, 1.0), (0.75, 0.0)] {
            editor.replace(&mut tree, 43, &square(43.0 + step, 50.0 + step));
            assert_eq!((editor.drifts[43], editor.changes), (drift, 0));
        }
    }
}
