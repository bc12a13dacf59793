//! The vector orientation filter for two windows: every edge of one against every point of the
//! other.

use fearless_simd::{f64x8, prelude::*, u64x8};

use super::lanes::{LANES, Lines, Window};
use super::vectorized;

/// The orientations of one window's nine points relative to another window's eight edges. Each pair
/// has bit `8 * point + edge`.
///
/// Consecutive points are the endpoints of an edge. So the low 64 bits describe the starts of the
/// eight edges in the points' window, and a shift right by 8 gives the same for their ends.
pub(crate) struct SideGrid {
    /// Set if the point is left of the edge. A bit is meaningful only if it is clear in
    /// `uncertain`.
    pub(crate) left: u128,
    /// Set if the filter cannot decide the orientation. Only active edges and the endpoints of
    /// active edges have such bits.
    pub(crate) uncertain: u128,
    /// Bit `8 * j + i` is set if edge `j` of the points' window and edge `i` of the edges' window
    /// are both active.
    pub(crate) active: u64,
}

impl SideGrid {
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn new<S: Simd>(
        simd: S,
        edges: Window<'_>,
        points: Window<'_>,
        max_coordinate: f64,
    ) -> Self {
        let lines: Lines<_, f64x8<S>> = Lines::new(simd, edges, max_coordinate);
        // Accumulate the bits in the lanes, because moving each mask out of a vector is slow.
        let zero = u64x8::splat(simd, 0);
        let (mut left, mut certain) = (zero, zero);
        for point in 0..LANES {
            let [is_left, is_certain] =
                lines.side_masks(lines.projection(points.points.point(point)));
            let bit = u64x8::from_fn(simd, |edge| 1 << (8 * point + edge));
            (left, certain) =
                (is_left.select(left | bit, left), is_certain.select(certain | bit, certain));
        }
        let (left, uncertain) = (left.reduce_sum(), !certain.reduce_sum());
        // The last point does not fit in 64 bits.
        let [is_left, is_uncertain] = lines.sides(lines.projection(points.points.point(LANES)));
        let left = u128::from(left) | u128::from(is_left) << (8 * LANES);
        let uncertain = u128::from(uncertain) | u128::from(is_uncertain & 0xff) << (8 * LANES);
        // Copy the mask of active edges into every byte. The active lanes of `points` are
        // consecutive, so two shifts then clear the bytes of its inactive lanes.
        let inactive_below = points.active.trailing_zeros();
        let inactive_above = (points.active as u8).leading_zeros();
        let in_every_byte = edges.active * 0x0101_0101_0101_0101;
        let active =
            in_every_byte >> (8 * (inactive_above + inactive_below)) << (8 * inactive_below);
        let active_endpoints = u128::from(active) | u128::from(active) << 8;
        Self { left, uncertain: uncertain & active_endpoints, active }
    }

    /// Bit `8 * j + i` is set if an endpoint of edge `j` has an uncertain orientation relative to
    /// edge `i`.
    pub(crate) fn uncertain_pairs(&self) -> u64 {
        (self.uncertain | (self.uncertain >> 8)) as u64 & self.active
    }

    /// Bit `8 * j + i` is clear if edge `j` certainly does not intersect the line through edge `i`.
    pub(crate) fn may_intersect_line(&self) -> u64 {
        ((self.left ^ (self.left >> 8)) as u64 & self.active) | self.uncertain_pairs()
    }
}

/// Two masks, in which bit `8 * i + j` is for edge `i` of `a` and edge `j` of `b`: the pairs that may
/// intersect, and those that certainly cross at a point that is an endpoint of neither.
pub(crate) fn filter_edge_pairs(a: &Window<'_>, b: &Window<'_>, max_coordinate: f64) -> [u64; 2] {
    vectorized!(|simd| {
        let a_points = SideGrid::new(simd, *b, *a, max_coordinate);
        if a_points.may_intersect_line() == 0 {
            return [0; 2];
        }
        let b_points = SideGrid::new(simd, *a, *b, max_coordinate);
        let candidates = a_points.may_intersect_line() & transpose(b_points.may_intersect_line());
        [
            candidates,
            candidates & !(a_points.uncertain_pairs() | transpose(b_points.uncertain_pairs())),
        ]
    })
}

/// Moves bit `8 * i + j` to `8 * j + i`, by swapping the off-diagonal blocks of size 1, 2 and 4.
#[inline(always)]
pub(crate) fn transpose(mut grid: u64) -> u64 {
    for (distance, mask) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
    {
        let change: u64 = (grid ^ (grid >> distance)) & mask;
        grid ^= change ^ (change << distance);
    }
    grid
}
