//! A search of a box tree, which can pause at each item.
//!
//! It is breadth first while few nodes are waiting, so that the loads and comparisons of one level
//! overlap. Otherwise it is depth first, which bounds the queue and reaches the first item early.
//! No branch depends on how many slots of a node are selected.

use super::{MAX_LEVELS, Root, WIDTH};

/// With more nodes than this in the queue, the search continues with the newest one.
const MAX_BREADTH: usize = 4;

/// Each level of a depth-first descent adds one node.
const CAPACITY: usize = (MAX_BREADTH + MAX_LEVELS).next_power_of_two();

pub(crate) struct Search {
    /// A ring buffer of tested nodes, in `head..tail`. From its lowest byte up, an entry has the
    /// nonzero mask of the slots still to visit, the node's level, and the node's index.
    queue: [u64; CAPACITY],
    head: usize,
    tail: usize,
    /// The root, until it has been tested.
    root: Option<Root>,
}

impl Search {
    pub(crate) fn new(root: Root) -> Self {
        Self { queue: [0; CAPACITY], head: 0, tail: 0, root: Some(root) }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.head == self.tail && self.root.is_none()
    }

    /// Tests nodes until [`pop_item`](Self::pop_item) has an item, or the search is finished.
    ///
    /// `child(position)` returns the child node in a slot, and `select(level, node)` returns a bit
    /// mask of the node's slots to visit.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        child: impl Fn(usize) -> usize,
        mut select: impl FnMut(usize, usize) -> u64,
    ) {
        let pop_node = |search: &mut Self| {
            search
                .pop_slot(false)
                .map(|(level, position)| Root { node: child(position), level: level - 1 })
        };
        let mut next = self.root.take().or_else(|| pop_node(self));
        while let Some(Root { node, level }) = next {
            let slots = select(level, node);
            self.queue[self.tail % CAPACITY] = (node as u64) << 16 | (level as u64) << 8 | slots;
            self.tail += usize::from(slots != 0);
            next = pop_node(self);
        }
    }

    /// The position of the next item, unless more nodes must be tested first.
    #[inline(always)]
    pub(crate) fn pop_item(&mut self) -> Option<usize> {
        self.pop_slot(true).map(|(_, position)| position)
    }

    /// [`advance`](Self::advance), and then [`pop_item`](Self::pop_item).
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        child: impl Fn(usize) -> usize,
        select: impl FnMut(usize, usize) -> u64,
    ) -> Option<usize> {
        self.advance(child, select);
        self.pop_item()
    }

    /// Takes the level and position of the next slot, if whether it is in a leaf equals `is_item`.
    #[inline(always)]
    fn pop_slot(&mut self, is_item: bool) -> Option<(usize, usize)> {
        let (mut index, is_depth_first) = (self.head, self.tail - self.head > MAX_BREADTH);
        if is_depth_first {
            mark_cold();
            index = self.tail - 1;
        }
        let entry = self.queue[index % CAPACITY];
        let level = usize::from((entry >> 8) as u8);
        if self.head == self.tail || (level == 0) != is_item {
            return None;
        }
        let rest = entry & (entry - 1);
        self.queue[index % CAPACITY] = rest;
        if is_depth_first {
            self.tail -= usize::from(rest as u8 == 0);
        } else {
            self.head += usize::from(rest as u8 == 0);
        }
        Some((level, (entry >> 16) as usize * WIDTH + entry.trailing_zeros() as usize % WIDTH))
    }
}

/// Keeps a branch from becoming a conditional move, which would make each node wait for the last.
#[cold]
fn mark_cold() {}
