//! New boxes for all the items of a tree, without changing its layout.

use alloc::vec::Vec;

use super::{BoxTree, Node, WIDTH};
use crate::bounds::Bounds;

/// A tree is packed again once the squared half perimeters of its leaves have grown by this factor,
/// in the mean.
const MAX_GROWTH: f64 = 1.5;

impl BoxTree {
    /// Gives each item a new box, and returns the bounding box of all the items. The tree must not
    /// have been edited. O(n).
    #[inline(always)]
    pub(crate) fn refit(&mut self, item_bounds: impl Fn(usize) -> Bounds<f64>) -> Bounds<f64> {
        let (mut first_node, mut slot_count) = (0, self.packed_count);
        for level in 0..=self.root.level {
            let (lower, upper) = self.nodes.split_at_mut(first_node);
            for (node, start) in upper.iter_mut().zip((0..slot_count).step_by(WIDTH)) {
                for slot in 0..WIDTH.min(slot_count - start) {
                    let child = node.children[slot] as usize;
                    let bounds =
                        if level == 0 { item_bounds(child) } else { lower[child].bounds() };
                    node.set_slot(slot, &bounds);
                }
            }
            slot_count = slot_count.div_ceil(WIDTH);
            first_node += slot_count;
        }
        self.bounds()
    }
}

/// Updates a tree whose items may all have changed. It refits the tree while that keeps the leaves
/// small, and otherwise packs it again.
#[derive(Clone, Default)]
pub(crate) struct Refitter {
    boxes: Vec<Bounds<f64>>,
    /// The half perimeter of each leaf when the tree was packed.
    packed_sizes: Vec<f64>,
}

impl Refitter {
    /// Makes `tree` a tree of `boxes`. It must not have been edited since the last call.
    #[inline]
    pub(crate) fn update(&mut self, tree: &mut BoxTree, boxes: impl Iterator<Item = Bounds<f64>>) {
        let old_count = self.boxes.len();
        self.boxes.clear();
        self.boxes.extend(boxes);
        if old_count == 0 || old_count != self.boxes.len() || self.refit(tree) > MAX_GROWTH {
            tree.pack(&self.boxes);
            self.packed_sizes.clear();
            self.packed_sizes.extend(tree.leaves().iter().map(compute_size));
        }
    }

    /// Refits `tree`, and returns the mean growth of its leaves.
    fn refit(&self, tree: &mut BoxTree) -> f64 {
        tree.refit(|item| self.boxes[item]);
        let leaves = tree.leaves().iter().zip(&self.packed_sizes);
        let ratios = leaves.map(|(leaf, packed_size)| compute_size(leaf) / packed_size);
        ratios.map(|ratio| ratio * ratio).sum::<f64>() / self.packed_sizes.len() as f64
    }
}

/// The half perimeter of a node's box, clamped so that a ratio of two is never NaN.
fn compute_size(node: &Node) -> f64 {
    node.bounds().half_perimeter().clamp(f64::MIN_POSITIVE, f64::MAX)
}
