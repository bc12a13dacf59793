//! A growing list of the bounding boxes of rings, which is searched from the last ring backwards.

use alloc::vec::Vec;

use crate::bounds::Bounds;
use crate::sort::sort_by;
use crate::tree::BoxTree;

/// The boxes are grouped in blocks of consecutive entries, with one or two blocks of each
/// power-of-two size. A block is no larger than its distance from the end of the list plus one, so
/// a search that stops at a recent entry never visits the many older entries.
#[derive(Default)]
pub(super) struct RingIndex {
    rings: Vec<usize>,
    boxes: Vec<Bounds<f64>>,
    /// (first entry, entry count, tree) for each block, oldest first.
    blocks: Vec<(usize, usize, BoxTree)>,
}

impl RingIndex {
    /// Adds a ring. `ring` must be greater than that of every earlier call. Amortized O(log n).
    pub(super) fn push(&mut self, ring: usize, bounds: Bounds<f64>) {
        self.blocks.push((self.rings.len(), 1, BoxTree::new(&[bounds])));
        self.rings.push(ring);
        self.boxes.push(bounds);
        let mut last: usize = self.blocks.len() - 1;
        // Of three blocks with equal sizes, merge the older two.
        while last >= 2 && self.blocks[last - 2].1 == self.blocks[last].1 {
            last -= 2;
            let (first, count, _) = self.blocks.remove(last);
            self.blocks[last] = (first, 2 * count, BoxTree::new(&self.boxes[first..][..2 * count]));
        }
    }

    /// The rings whose boxes intersect a query box, in descending order. `make_query` receives the
    /// first ring of a block and returns the query box for that block.
    ///
    /// Along an axis where the query's `min` exceeds its `max`, a box must contain both values.
    pub(super) fn search(
        &self,
        make_query: impl Fn(usize) -> Bounds<f64>,
    ) -> impl Iterator<Item = usize> {
        self.blocks.iter().rev().flat_map(move |(first, _, tree)| {
            let mut found: Vec<usize> = Vec::new();
            tree.any_item_intersecting(&make_query(self.rings[*first]), None, &mut |item| {
                found.push(self.rings[first + item]);
                false
            });
            sort_by(&mut found, |a, b| b.cmp(a));
            found
        })
    }
}
