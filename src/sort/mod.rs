//! A stable sort for code that seldom runs.
//!
//! The standard library's sort compiles to about 8 KiB for each element type and comparison. This one
//! sorts indices, so all its callers share one copy.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Sorts `items` by `compare`, and keeps the order of equal ones. O(n log n), with one allocation.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sort_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Follow each cycle of the permutation. An index that is its own source is finished.
    for start in 0..items.len() {
        let mut target = start;
        while sources[target] != start && sources[target] != target {
            items.swap(target, sources[target]);
            target = core::mem::replace(&mut sources[target], target);
        }
        sources[target] = target;
    }
}

fn sort_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}

#[cfg(test)]
mod tests;
