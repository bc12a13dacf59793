//! Chooses the leaf that receives a new box, and how a full node splits.
//!
//! Both minimise a *length*: a weighted sum of a width and a height. Unlike an area, it keeps nodes
//! square where points lie in a row, and it neither overflows nor underflows.

use core::cell::Cell;

use fearless_simd::{f64x8, prelude::*};

use super::{BoxTree, Entry, Root, WIDTH, best_first};
use crate::bounds::Bounds;
use crate::predicate::{dot, offset, vectorized};
use crate::scalar::{Point, max_of, power_of_two, scaled_direction};

/// The search for a leaf tests at most this many nodes for each level of the tree.
const NODES_PER_LEVEL: usize = 8;

/// The weight of the distance between centres, relative to a leaf's growth. Among leaves that grow
/// equally, such as those that already contain the box, the one with the nearest centre is best.
const CENTRE_WEIGHT: f64 = 0.2;

/// The weight of the distance between centres above the leaves. It is so small that it only orders
/// the branches that intersect the new box.
const TIE_BREAK_WEIGHT: f64 = power_of_two(-60);

/// Each side of a split gets at least this many entries.
const MIN_AFTER_SPLIT: usize = 3;

/// The leaf that a new box enlarges least. The tree must have an item, or be a single leaf.
///
/// This is a best-first search that stops one level early, so that its items are the leaves.
/// Descending a single path would be cheaper, but where large nodes overlap, that path often ends
/// far from the new box.
pub(super) fn choose_leaf(tree: &BoxTree, new: &Bounds<f64>) -> usize {
    let Some(level) = tree.root.level.checked_sub(1) else { return tree.root.node };
    vectorized!(|simd| {
        let (weights, skipped) = (compute_weights(new), f64x8::splat(simd, f64::INFINITY));
        let (least_cost, mut leaf) = (Cell::new(0.0), tree.root.node);
        let mut nodes_left = NODES_PER_LEVEL * tree.root.level;
        best_first(
            simd,
            Root { node: tree.root.node, level },
            f64::INFINITY,
            |position| tree.child(position),
            #[inline(always)]
            |level, index| {
                if nodes_left == 0 {
                    return skipped;
                }
                nodes_left -= 1;
                let ([min, max], mut costs) =
                    (tree.node(index).lanes(simd), f64x8::splat(simd, 0.0));
                for (k, weight) in weights.into_iter().enumerate() {
                    let (low, high) = (min[k] * weight, max[k] * weight);
                    let (below, above) = (low - new.min[k] * weight, -high + new.max[k] * weight);
                    let off_centre = (below - above).abs() * 0.5;
                    costs += if level == 0 {
                        below.max(0.0) + above.max(0.0) + off_centre * CENTRE_WEIGHT
                    } else {
                        // A leaf must at least grow across the gap between its ancestor and the box.
                        below.max(above).max(0.0)
                            + off_centre.min(new.max_coordinate()) * TIE_BREAK_WEIGHT
                    };
                }
                let costs = min[0].simd_le(max[0]).select(costs, skipped);
                least_cost.set(costs.reduce_min());
                costs
            },
            |position, _| {
                leaf = tree.child(position);
                // This leaf is the cheapest in its node. Only a cheaper one can replace it.
                least_cost.get().next_down()
            },
        );
        leaf
    })
}

/// Sorts nine entries along one axis, and returns them with the number that stay in the old node.
/// The axis and the number are chosen to minimise the lengths of the two resulting boxes, each times
/// its number of entries. That leaves an outlier with as few neighbours as possible.
pub(super) fn choose_split(entries: [Entry; WIDTH + 1]) -> ([Entry; WIDTH + 1], usize) {
    let weights = compute_weights(&entries[WIDTH].1);
    let measure = |part: &[Entry]| -> f64 {
        let Bounds { min, max } = part.iter().fold(Bounds::EMPTY, |all, entry| all.union(&entry.1));
        (dot(weights, max) - dot(weights, min)) * part.len() as f64
    };
    let (mut best, mut least_cost) = ((entries, MIN_AFTER_SPLIT), f64::INFINITY);
    for axis in [0, 1] {
        let mut sorted = entries;
        sorted.sort_unstable_by(|a, b| a.1.centre()[axis].total_cmp(&b.1.centre()[axis]));
        for kept in MIN_AFTER_SPLIT..=sorted.len() - MIN_AFTER_SPLIT {
            let cost: f64 = libm::hypot(measure(&sorted[..kept]), measure(&sorted[kept..]));
            if cost < least_cost {
                (best, least_cost) = ((sorted, kept), cost);
            }
        }
    }
    best
}

/// The weights of x and of y in a length. They follow the proportions of the `new` box, because thin
/// items are best grouped side by side, and they are small enough to keep every sum finite.
fn compute_weights(new: &Bounds<f64>) -> Point {
    let [width, height] = scaled_direction(offset(new.centre(), new.max));
    [height, width].map(|side| if side.is_nan() { 1.0 } else { max_of(side, 1e-9) } / 64.0)
}
