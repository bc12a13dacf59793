//! Finds the pairs of items whose boxes intersect, within one tree or across two.
//!
//! The search starts from the pairs of intersecting slots in the two roots. Each *stage* then moves
//! one side of every pair down a level, by testing the eight children on that side against the box
//! on the other side. A stage works through a batch of pairs without branching on the results,
//! which is several times as fast as a recursive search.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::{BoxTree, WIDTH};
use crate::predicate::{bits, on_baseline, vectorized};

/// A stage is full once it has more than this many pairs. The last node tested can add up to
/// `WIDTH` more.
const BATCH: usize = 256;

/// For each mask of eight bits, the indices of its set bits, followed by zeros.
static SET_BITS: [[u32; WIDTH]; 256] = {
    let mut table = [[0; WIDTH]; 256];
    let mut mask: usize = 1;
    while mask < table.len() {
        let highest = mask.ilog2();
        table[mask] = table[mask - (1 << highest)];
        table[mask][mask.count_ones() as usize - 1] = highest;
        mask += 1;
    }
    table
};

/// A search for intersecting pairs. The order of the pairs does not depend on how they fall into
/// batches.
pub(crate) struct BoxPairs<'a> {
    trees: [&'a BoxTree; 2],
    /// Whether there is only one tree. The first position of a pair is then never after the second.
    is_one_tree: bool,
    stages: Vec<Stage>,
}

/// A batch of pairs of positions, one in each tree, whose boxes intersect. They are the input of
/// the next stage.
struct Stage {
    positions: [[u32; BATCH + WIDTH]; 2],
    /// The pairs in `taken..count` have yet to be processed.
    taken: usize,
    count: usize,
    /// The level of the positions in each tree.
    levels: [usize; 2],
}

impl Stage {
    fn new(levels: [usize; 2]) -> Self {
        Self { positions: [[0; _]; 2], taken: 0, count: 0, levels }
    }

    /// The side that the next stage descends: the one at the higher level, or the first on a tie.
    fn higher_side(&self) -> usize {
        usize::from(self.levels[1] > self.levels[0])
    }

    fn push(&mut self, [first, second]: [u32; 2]) {
        (self.positions[0][self.count], self.positions[1][self.count]) = (first, second);
        self.count += 1;
    }
}

impl<'a> BoxPairs<'a> {
    /// Searches the pairs of distinct items of one tree. Each pair is reported once.
    pub(crate) fn within(tree: &'a BoxTree) -> Self {
        Self::from_roots([tree; 2], true, 0)
    }

    /// Searches the pairs of one item from the first tree and one from the second.
    pub(crate) fn across(trees: [&'a BoxTree; 2]) -> Self {
        Self::from_roots(trees, false, 0)
    }

    /// Splits [`within`](Self::within) into searches that together give its pairs, in its order.
    #[cfg(feature = "rayon")]
    pub(crate) fn par_within(tree: &'a BoxTree) -> impl rayon::iter::ParallelIterator<Item = Self> {
        use rayon::prelude::*;
        // Stopping one level below the root leaves between 8 and a few thousand tasks.
        let level = tree.root.level.saturating_sub(1);
        let (mut upper, mut tasks) = (Self::from_roots([tree; 2], true, level), Vec::new());
        while let Some(found) = upper.next_positions() {
            tasks.extend(found[0].iter().zip(found[1]).map(|(&first, &second)| [first, second]));
        }
        tasks.into_par_iter().map(move |pair| {
            let mut search = Self::empty([tree; 2], true, [level; 2], 0);
            search.stages[0].push(pair);
            search
        })
    }

    /// A search from the `top` levels down to `bottom`, with no pairs to start from.
    fn empty(trees: [&'a BoxTree; 2], is_one_tree: bool, top: [usize; 2], bottom: usize) -> Self {
        let steps = top[0] + top[1] - 2 * bottom;
        let mut stages: Vec<Stage> = Vec::with_capacity(steps + 1);
        stages.push(Stage::new(top));
        for above in 0..steps {
            let mut levels = stages[above].levels;
            levels[stages[above].higher_side()] -= 1;
            stages.push(Stage::new(levels));
        }
        Self { trees, is_one_tree, stages }
    }

    /// A search that starts from the pairs of intersecting slots in the two roots.
    fn from_roots(trees: [&'a BoxTree; 2], is_one_tree: bool, bottom: usize) -> Self {
        let mut search = Self::empty(trees, is_one_tree, trees.map(|tree| tree.root.level), bottom);
        let ([first, second], stage) = (trees.map(|tree| tree.root.node), &mut search.stages[0]);
        for slot in 0..WIDTH {
            let position = second * WIDTH + slot;
            let bounds = trees[1].bounds_at(position);
            let mut hits = on_baseline!(|simd| trees[0].node(first).hits(simd, &bounds));
            if is_one_tree {
                // Keep each pair in one order only. A node is paired with itself, but an item is
                // not.
                hits &= (1 << (slot + usize::from(stage.levels[0] > 0))) - 1;
            }
            bits(hits).for_each(|hit| stage.push([(first * WIDTH + hit) as u32, position as u32]));
        }
        search
    }

    /// Replaces the contents of `items` with the next batch of pairs. Returns `None` when the search is
    /// finished.
    pub(crate) fn next_batch(&mut self, items: &mut Vec<[u32; 2]>) -> Option<()> {
        items.clear();
        let ([first, second], [firsts, seconds]) = (self.trees, self.next_positions()?);
        let item = |tree: &BoxTree, position: u32| tree.child(position as usize) as u32;
        items.extend(firsts.iter().zip(seconds).map(|(&p, &q)| [item(first, p), item(second, q)]));
        Some(())
    }

    /// Refills the last stage and takes all its pairs. Returns `None` when the search is finished.
    fn next_positions(&mut self) -> Option<[&[u32]; 2]> {
        let last = self.stages.len() - 1;
        let is_waiting = |stage: &Stage| stage.taken < stage.count;
        loop {
            let lowest = self.stages.iter().rposition(is_waiting)?;
            if lowest == last {
                break;
            }
            let search = &mut *self;
            vectorized!(|simd| search.descend(simd, lowest));
        }
        let Stage { positions, taken, count, .. } = &mut self.stages[last];
        *taken = *count;
        Some([&positions[0][..*count], &positions[1][..*count]])
    }

    /// Processes pairs of stage `from` to refill the next stage, which must have no pairs waiting.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn descend<S: Simd>(&mut self, simd: S, from: usize) {
        let (above, below) = self.stages.split_at_mut(from + 1);
        let (source, target) = (&mut above[from], &mut below[0]);
        let (side, other) = (source.higher_side(), 1 - source.higher_side());
        let (descending, fixed) = (self.trees[side], self.trees[other]);
        // When both sides are in the same node of one tree, each pair would appear in both orders,
        // so only one order is kept. A node is paired with itself, but an item is not.
        let drops_reversed = self.is_one_tree && side == 1;
        let first_kept: u64 = if target.levels == [0; 2] { !0 << 1 } else { !0 };
        let (mut taken, mut count) = (source.taken, 0);
        let waiting = source.positions[side][taken..source.count].iter();
        for (&position, &partner) in waiting.zip(&source.positions[other][taken..]) {
            if count > BATCH {
                break;
            }
            let node = descending.child(position as usize);
            let hits = descending.node(node).hits(simd, &fixed.bounds_at(partner as usize));
            let is_same_node = drops_reversed & (partner as usize / WIDTH == node);
            let kept =
                core::hint::select_unpredictable(is_same_node, first_kept << (partner % 8), !0);
            let hits = (hits & kept) as u8;
            // To avoid a branch, all eight entries are written. Only the hits are counted, so the
            // next pair overwrites the rest.
            let children = SET_BITS[usize::from(hits)].map(|slot| (node * WIDTH) as u32 + slot);
            target.positions[side][count..count + WIDTH].copy_from_slice(&children);
            target.positions[other][count..count + WIDTH].fill(partner);
            (taken, count) = (taken + 1, count + hits.count_ones() as usize);
        }
        (source.taken, target.taken, target.count) = (taken, 0, count);
    }
}
