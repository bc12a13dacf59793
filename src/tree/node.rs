//! One node of the tree: eight boxes side by side, so that one vector operation covers them all.

use fearless_simd::{f64x8, prelude::*};

use crate::bounds::Bounds;
use crate::scalar::{max_of, min_of, power_of_two};

/// The number of slots in a node.
pub(crate) const WIDTH: usize = 8;

/// A node of the tree. A free slot has the box [`Bounds::EMPTY`], which intersects nothing.
#[derive(Clone)]
#[repr(C, align(32))]
pub(crate) struct Node {
    /// For each slot: an item if this node is a leaf, and otherwise the index of a node.
    pub(crate) children: [u32; WIDTH],
    /// The lower bounds of the boxes, indexed by axis and then by slot. `max` has the upper bounds.
    pub(crate) min: [[f64; WIDTH]; 2],
    pub(crate) max: [[f64; WIDTH]; 2],
}

impl Node {
    pub(crate) const EMPTY: Self = Self {
        children: [0; WIDTH],
        min: [[f64::INFINITY; WIDTH]; 2],
        max: [[f64::NEG_INFINITY; WIDTH]; 2],
    };

    /// A node with the first eight of these (child, box) entries.
    pub(crate) fn new(entries: impl Iterator<Item = (usize, Bounds<f64>)>) -> Self {
        let mut node = Self::EMPTY;
        for (slot, (child, bounds)) in (0..WIDTH).zip(entries) {
            node.children[slot] = child as u32;
            node.set_slot(slot, &bounds);
        }
        node
    }

    /// The box in a slot.
    pub(crate) fn slot(&self, slot: usize) -> Bounds<f64> {
        Bounds {
            min: [self.min[0][slot], self.min[1][slot]],
            max: [self.max[0][slot], self.max[1][slot]],
        }
    }

    pub(super) fn set_slot(&mut self, slot: usize, bounds: &Bounds<f64>) {
        [self.min[0][slot], self.min[1][slot]] = bounds.min;
        [self.max[0][slot], self.max[1][slot]] = bounds.max;
    }

    pub(super) fn is_free(&self, slot: usize) -> bool {
        self.min[0][slot] > self.max[0][slot]
    }

    /// The (child, box) entries of the slots that are in use.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, Bounds<f64>)> + Clone {
        let used = (0..WIDTH).filter(|&slot| !self.is_free(slot));
        used.map(|slot| (self.children[slot] as usize, self.slot(slot)))
    }

    /// The box around all the slots.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds<f64> {
        Bounds {
            min: [reduce(&self.min[0], min_of), reduce(&self.min[1], min_of)],
            max: [reduce(&self.max[0], max_of), reduce(&self.max[1], max_of)],
        }
    }

    /// The boxes as vectors: `[min x, min y]` and `[max x, max y]`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn lanes<S: Simd>(&self, simd: S) -> [[f64x8<S>; 2]; 2] {
        [
            [f64x8::simd_from(simd, self.min[0]), f64x8::simd_from(simd, self.min[1])],
            [f64x8::simd_from(simd, self.max[0]), f64x8::simd_from(simd, self.max[1])],
        ]
    }

    /// A bit mask of the boxes that intersect `query`, which must be finite or empty.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn hits<S: Simd>(&self, simd: S, query: &Bounds<f64>) -> u64 {
        let [[min_x, min_y], [max_x, max_y]] = self.lanes(simd);
        let along_x = min_x.simd_le(query.max[0]) & max_x.simd_ge(query.min[0]);
        let along_y = min_y.simd_le(query.max[1]) & max_y.simd_ge(query.min[1]);
        (along_x & along_y).to_bitmask()
    }

    /// The gap between each box and the finite box `from`, along x and along y. A gap is zero where
    /// the boxes overlap along that axis.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn gaps<S: Simd>(&self, simd: S, from: &Bounds<f64>) -> [f64x8<S>; 2] {
        let [[min_x, min_y], [max_x, max_y]] = self.lanes(simd);
        [
            (min_x - from.max[0]).max(-max_x + from.min[0]).max(0.0),
            (min_y - from.max[1]).max(-max_y + from.min[1]).max(0.0),
        ]
    }

    /// A bit mask of the slots in use whose boxes have a half perimeter below `limit`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn select_smaller<S: Simd>(&self, simd: S, limit: f64) -> u64 {
        let [min, max] = self.lanes(simd);
        let half_perimeters = (max[0] - min[0]) + (max[1] - min[1]);
        (half_perimeters.simd_lt(limit) & half_perimeters.simd_ge(0.0)).to_bitmask()
    }

    /// A bit mask of the boxes that are certainly further than `distance` from the finite box
    /// `from`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn beyond<S: Simd>(&self, simd: S, from: &Bounds<f64>, distance: f64) -> u64 {
        // The margins cover a few roundings on each side of the comparison, and underflow in the
        // squares.
        let limit = distance * distance * (1.0 + power_of_two(-40)) + f64::MIN_POSITIVE;
        let [x, y] = self.gaps(simd, from);
        x.mul_add(x, y * y).simd_gt(limit).to_bitmask()
    }
}

/// Combines the values pairwise, so that the compiler can use vectors.
#[inline(always)]
fn reduce(values: &[f64; WIDTH], combine: impl Fn(f64, f64) -> f64) -> f64 {
    let pair = |lane: usize| combine(values[lane], values[lane + 4]);
    combine(combine(pair(0), pair(2)), combine(pair(1), pair(3)))
}
