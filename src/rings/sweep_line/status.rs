//! The sweep line status: the edges that the line crosses, from bottom to top.
//!
//! The status is a doubly linked list with stable handles, so the most common event, where one edge
//! replaces another, needs no search. Searches use a splay tree over the same entries. In the
//! amortised analysis, adding a leaf raises the tree's potential by O(log n) and unlinking a node
//! lowers it. So neither operation needs to splay, and any m operations take O(m log n) for every
//! input.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// A handle for an entry.
pub(super) type Slot = u32;

/// The sentinel. In the list it is both below the lowest entry and above the highest. In the tree
/// it is the parent of the root, which is its lower child, and it also stands for a missing child.
pub(super) const END: Slot = 0;

pub(super) struct Status<E> {
    entries: Vec<(E, Links)>,
    /// The head of the list of free slots, which are linked through `parent`.
    free: Slot,
}

#[derive(Clone, Copy, Default)]
struct Links {
    /// The list neighbours, as `[below, above]`.
    neighbours: [Slot; 2],
    /// The tree children, as `[lower, upper]`.
    children: [Slot; 2],
    parent: Slot,
}

impl<E> Index<Slot> for Status<E> {
    type Output = E;

    fn index(&self, slot: Slot) -> &E {
        &self.entries[slot as usize].0
    }
}

impl<E> IndexMut<Slot> for Status<E> {
    fn index_mut(&mut self, slot: Slot) -> &mut E {
        &mut self.entries[slot as usize].0
    }
}

impl<E> Status<E> {
    /// Creates an empty status, with `end` as the value of the sentinel [`END`].
    pub(super) fn new(end: E) -> Self {
        let mut entries = Vec::with_capacity(12);
        entries.push((end, Links::default()));
        Self { entries, free: END }
    }

    /// The entries below and above.
    pub(super) fn neighbours(&self, slot: Slot) -> [Slot; 2] {
        self.entries[slot as usize].1.neighbours
    }

    fn links(&mut self, slot: Slot) -> &mut Links {
        &mut self.entries[slot as usize].1
    }

    fn set_child(&mut self, parent: Slot, side: usize, child: Slot) {
        self.links(parent).children[side] = child;
        self.links(child).parent = parent;
    }

    /// An entry's parent, and the entry's index in that parent's `children`.
    fn parent_and_side(&mut self, slot: Slot) -> (Slot, usize) {
        let parent = self.links(slot).parent;
        (parent, usize::from(self.links(parent).children[1] == slot))
    }

    /// The highest entry for which `is_below` is true, or [`END`] if there is none.
    pub(super) fn highest(&mut self, is_below: impl Fn(&E) -> bool) -> Slot {
        let (mut slot, mut side) = (END, 0);
        while let child @ 1.. = self.links(slot).children[side] {
            (slot, side) = (child, usize::from(is_below(&self[child])));
        }
        if slot != END {
            self.splay(slot);
        }
        if side == 1 { slot } else { self.neighbours(slot)[0] }
    }

    fn splay(&mut self, slot: Slot) {
        while let (parent @ 1.., side) = self.parent_and_side(slot) {
            if let (1.., parent_side) = self.parent_and_side(parent) {
                self.rotate_up(if side == parent_side { parent } else { slot });
            }
            self.rotate_up(slot);
        }
    }

    /// Rotates an entry above its parent.
    fn rotate_up(&mut self, slot: Slot) {
        let (parent, side) = self.parent_and_side(slot);
        let (grandparent, parent_side) = self.parent_and_side(parent);
        let inner = self.links(slot).children[1 - side];
        self.set_child(parent, side, inner);
        self.set_child(slot, 1 - side, parent);
        self.set_child(grandparent, parent_side, slot);
    }

    pub(super) fn insert_above(&mut self, below: Slot, value: E) -> Slot {
        let above = self.neighbours(below)[1];
        let entry = (value, Links { neighbours: [below, above], ..Links::default() });
        let mut slot = self.free;
        if slot == END {
            slot = self.entries.len() as Slot;
            self.entries.push(entry);
        } else {
            self.free = core::mem::replace(&mut self.entries[slot as usize], entry).1.parent;
        }
        self.links(below).neighbours[1] = slot;
        self.links(above).neighbours[0] = slot;
        // Of two list neighbours, one always has no child on the side that faces the other. The new
        // entry becomes that child.
        if self.links(above).children[0] == END {
            self.set_child(above, 0, slot);
        } else {
            self.set_child(below, 1, slot);
        }
        slot
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        let [below, above] = self.neighbours(slot);
        self.links(below).neighbours[1] = above;
        self.links(above).neighbours[0] = below;
        let [lower, upper] = self.links(slot).children;
        let mut replacement = lower;
        if upper != END {
            // The in-order successor has no lower child, so it can be unlinked and take the place
            // of the removed entry.
            let (parent, side) = self.parent_and_side(above);
            let orphan = self.links(above).children[1];
            self.set_child(parent, side, orphan);
            let upper = self.links(slot).children[1];
            self.set_child(above, 0, lower);
            self.set_child(above, 1, upper);
            replacement = above;
        }
        let (parent, side) = self.parent_and_side(slot);
        self.set_child(parent, side, replacement);
        self.links(slot).parent = core::mem::replace(&mut self.free, slot);
    }
}
