//! Sorts boxes along a Hilbert curve, so that neighbours in the list are neighbours in the plane.

use alloc::vec::Vec;

use num_traits::Float;

use super::WIDTH;
use crate::bounds::Bounds;
use crate::predicate::offset;
use crate::scalar::{ORIGIN, Point, max_of, min_of, power_of_two};

/// A box is thin if one side is more than this many times as long as the other.
const THIN_ASPECT: f64 = 16.0;

/// Up to this many thin boxes do little harm wherever they are placed, so they are sorted with the
/// rest.
const MAX_UNGROUPED_THIN: usize = WIDTH * WIDTH;

/// A grid has at most `2^MAX_GRID_BITS` cells along each side.
const MAX_GRID_BITS: u32 = 12;

/// A cell with more items than this is crowded, and is sorted again on a finer grid.
const MAX_CELL_ITEMS: usize = 8;

/// The numbers `0..boxes.len()`, in the order in which a Hilbert curve passes the boxes' centres.
pub(super) fn hilbert_order(boxes: &[Bounds<f64>]) -> Vec<u32> {
    let mut items: Vec<u32> = (0..boxes.len() as u32).collect();
    Sorter { boxes, keyed: Vec::new(), cell_ends: Vec::new() }.sort(&mut items);
    items
}

/// The boxes to sort, and scratch buffers that the recursive sorts share.
struct Sorter<'a> {
    boxes: &'a [Bounds<f64>],
    /// (Hilbert key, item) for each item being sorted.
    keyed: Vec<(u32, u32)>,
    /// For each cell, first its number of items, and then the index at which its next item goes.
    cell_ends: Vec<u32>,
}

impl Sorter<'_> {
    /// The box around the items' centres, and the number of items that are thin.
    fn measure(&self, items: &[u32]) -> (Bounds<f64>, usize) {
        let mut thin_count: usize = 0;
        let extent = Bounds::around(items.iter().map(|&item| {
            let (centre, size) = get_centre_and_size(&self.boxes[item as usize]);
            thin_count += usize::from(thin_direction(size, 0.0) != 0);
            centre
        }));
        (extent, thin_count)
    }

    /// Sorts items along one Hilbert curve, or along up to three if many of them are long and thin.
    ///
    /// Long thin boxes, like the bars of a timeline, group well only when they lie side by side. So
    /// the horizontal ones and the vertical ones each get a curve of their own, stretched to their
    /// proportions.
    fn sort(&mut self, items: &mut [u32]) {
        let (extent, thin_count) = self.measure(items);
        if thin_count <= MAX_UNGROUPED_THIN {
            return self.sort_on_grid(items, &extent, 1.0);
        }
        // Estimate the spacing of the centres. A thin box only needs its own curve if it is much
        // longer than that.
        let side_roots = [0, 1].map(|axis| Float::sqrt(extent.max[axis] - extent.min[axis]));
        let spacing = side_roots[0] * side_roots[1] / Float::sqrt(items.len() as f64);
        let boxes = self.boxes;
        let size = |item: &u32| get_centre_and_size(&boxes[*item as usize]).1;
        let direction = |item: &u32| thin_direction(size(item), 8.0 * spacing);
        if items.iter().filter(|item| direction(item) != 0).count() <= MAX_UNGROUPED_THIN {
            return self.sort_on_grid(items, &extent, 1.0);
        }
        items.sort_unstable_by_key(direction);
        for group in items.chunk_by_mut(|a, b| direction(a) == direction(b)) {
            let total = |axis: usize| group.iter().map(|item| size(item)[axis]).sum::<f64>();
            let aspect = (total(0) / total(1)).clamp(1e-18, 1e18);
            let stretch = if direction(&group[0]) == 0 { 1.0 } else { aspect };
            self.sort_on_grid(group, &self.measure(group).0, stretch);
        }
    }

    /// A counting sort by the cells of a grid, which are `stretch` times as wide as they are high.
    ///
    /// There are one or two cells for each item. The items of a crowded cell are sorted again on a
    /// grid of their own, so that clusters of any scale spread out.
    fn sort_on_grid(&mut self, items: &mut [u32], extent: &Bounds<f64>, stretch: f64) {
        if extent.min == extent.max {
            return;
        }
        let key_bits = items.len().next_power_of_two().ilog2().clamp(4, 2 * MAX_GRID_BITS);
        let [width, height]: Point = offset(extent.min, extent.max);
        let sides = [max_of(width, height * stretch), max_of(height, width / stretch)];
        let scales = sides.map(|side| min_of(f64::from(u16::MAX) / side, f64::MAX));
        let Self { boxes, keyed, cell_ends } = self;
        keyed.clear();
        keyed.extend(items.iter().map(|&item| {
            let position: Point = offset(extent.min, get_centre_and_size(&boxes[item as usize]).0);
            // Adding 2^52 leaves the nearest whole number in the low bits, which is quicker than a cast.
            let cell = |k: usize| (position[k] * scales[k] + power_of_two(52)).to_bits() as u16;
            (hilbert_key(cell(0), cell(1), key_bits), item)
        }));
        cell_ends.clear();
        cell_ends.resize(1 << key_bits, 0);
        keyed.iter().for_each(|&(key, _)| cell_ends[key as usize] += 1);
        let mut crowded: Vec<core::ops::Range<usize>> = Vec::new();
        let mut start: u32 = 0;
        for cell in cell_ends.iter_mut() {
            let count = core::mem::replace(cell, start);
            if count as usize > MAX_CELL_ITEMS {
                crowded.push(start as usize..(start + count) as usize);
            }
            start += count;
        }
        for &(key, item) in keyed.iter() {
            items[cell_ends[key as usize] as usize] = item;
            cell_ends[key as usize] += 1;
        }
        if crowded.first() != Some(&(0..items.len())) {
            crowded.into_iter().for_each(|cell| self.sort(&mut items[cell]));
        }
    }
}

/// Twice a box's centre, and its size. Both are scaled down so that sums of them stay finite.
#[inline]
fn get_centre_and_size(&Bounds { min, max }: &Bounds<f64>) -> (Point, Point) {
    let scale = |[x, y]: Point| [x * power_of_two(-40), y * power_of_two(-40)];
    let [low, high] = if min[0] <= max[0] { [scale(min), scale(max)] } else { [ORIGIN; 2] };
    ([low[0] + high[0], low[1] + high[1]], [high[0] - low[0], high[1] - low[1]])
}

/// Returns 1 for a thin horizontal box and -1 for a thin vertical one, provided that the box is
/// longer than `min_length`. Returns 0 for any other box.
fn thin_direction([width, height]: Point, min_length: f64) -> i8 {
    let is_thin = |long: f64, short: f64| long > max_of(min_length, THIN_ASPECT * short);
    i8::from(is_thin(width, height)) - i8::from(is_thin(height, width))
}

/// The leading `key_bits` bits of a cell's index along the Hilbert curve.
fn hilbert_key(x: u16, y: u16, key_bits: u32) -> u32 {
    let (mut key, mut state, mut known_bits): (u32, u16, u32) = (0, 0, 0);
    for shift in [12, 8, 4] {
        if known_bits < key_bits {
            let index = state | (x >> shift & 15) << 4 | (y >> shift & 15);
            let entry = HILBERT_TABLE[usize::from(index) % HILBERT_TABLE.len()];
            (key, state, known_bits) =
                (key << 8 | u32::from(entry & 255), entry & 0x300, known_bits + 8);
        }
    }
    key >> (known_bits - key_bits)
}

/// A state table that descends four levels of the Hilbert curve at once.
///
/// A table index consists of a state, four bits of x and four bits of y. An entry consists of the
/// next state and eight bits of the key. A state says whether x and y are swapped (bit 0) and
/// whether they are mirrored (bit 1).
static HILBERT_TABLE: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut index: usize = 0;
    while index < table.len() {
        let (mut state, mut key, mut level) = (index >> 8, 0, 4);
        while level > 0 {
            level -= 1;
            let mirror = state >> 1;
            let (x, y) = ((index >> (4 + level) ^ mirror) & 1, (index >> level ^ mirror) & 1);
            let (x, y) = if state & 1 == 1 { (y, x) } else { (x, y) };
            // The curve visits the quadrants (0, 0), (0, 1), (1, 1) and (1, 0) in that order. The
            // first and the last contain reflected copies of the curve.
            let quadrant = 2 * x + (x ^ y);
            state ^= [1, 0, 0, 3][quadrant];
            key = 4 * key + quadrant;
        }
        table[index] = (state << 8 | key) as u16;
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_moves_one_cell_at_a_time() {
        let mut cells: Vec<[u16; 2]> = (0..64 * 64).map(|cell| [cell / 64, cell % 64]).collect();
        cells.sort_by_key(|&[x, y]| hilbert_key(x << 4, y << 4, 24));
        assert!(
            cells.windows(2).all(|p| p[0][0].abs_diff(p[1][0]) + p[0][1].abs_diff(p[1][1]) == 1)
        );
    }

    #[test]
    fn a_cluster_beside_an_outlier_is_still_sorted() {
        let x = |item: usize| if item == 0 { f64::MAX } else { (item * 37 % 101) as f64 * 1e-200 };
        let boxes: Vec<_> =
            (0..101).map(|item| Bounds::between([x(item), 0.0], [x(item), 0.0])).collect();
        let places: Vec<f64> = hilbert_order(&boxes).iter().map(|&item| x(item as usize)).collect();
        assert!(places.windows(WIDTH + 1).all(|run| run[0] < run[WIDTH]));
    }
}
