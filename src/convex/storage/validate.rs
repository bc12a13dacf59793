//! A single pass over an outline that checks its convexity and divides it into chains.
//!
//! The outline must be strictly convex and start at the lowest of its leftmost vertices. It is enough
//! to check two things: it turns left at every vertex but the first, and in the order of x and then y
//! it goes only forwards and then only backwards. Together they imply a left turn at the first vertex.

use fearless_simd::{f64x8, prelude::*};

use crate::predicate::{Path, SAFE_RANGE, Window, bits, certainly_greater, orientation};
use crate::scalar::max_of;

/// What is known about the edges that have been scanned.
#[derive(Default)]
pub(crate) struct Scan {
    /// The number of edges in the first chain, in the first two, and so on.
    pub(crate) chain_ends: [u32; 4],
    pub(crate) is_invalid: bool,
    /// The most that an edge moves along its minor axis. It is zero for an axis-aligned rectangle.
    pub(crate) max_slant: f64,
    /// Whether some coordinate is nonzero and below the [`SAFE_RANGE`].
    pub(crate) has_tiny_coordinate: bool,
}

impl Scan {
    /// Checks the turns between the active edges of `window`, whose `starts` and `ends` are given,
    /// and adds the edges in the mask `counted`, which must follow those added so far.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn add_window<S: Simd>(
        &mut self,
        window: Window<'_>,
        [starts, ends]: [[f64x8<S>; 2]; 2],
        counted: u64,
    ) {
        // Each step is a function of its own, which keeps the stack of a debug build small.
        let [dx, dy] = compute_vectors(starts, ends);
        self.check_turns(window, [dx, dy]);
        self.count_chains([dx, dy], counted);
        self.measure_edges(starts, [dx, dy]);
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn check_turns<S: Simd>(&mut self, window: Window<'_>, [dx, dy]: [f64x8<S>; 2]) {
        let [left, right] = compute_turn_products([dx, dy]);
        let uncertain = window.active & window.active >> 1 & !certainly_greater(left, right);
        self.is_invalid |= uncertain != 0 && !are_left_turns(window.points, uncertain);
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn count_chains<S: Simd>(&mut self, [dx, dy]: [f64x8<S>; 2], counted: u64) {
        let (east, west) = (dx.simd_gt(0.0).to_bitmask(), dx.simd_lt(0.0).to_bitmask());
        let (north, south) = (dy.simd_gt(0.0).to_bitmask(), dy.simd_lt(0.0).to_bitmask());
        let forwards = (east | (north & !west)) & counted;
        let leading = forwards >> counted.trailing_zeros();
        let has_gone_backwards = self.chain_ends[1] < self.chain_ends[3];
        self.is_invalid |= (leading & (leading + 1) != 0) | (has_gone_backwards & (leading != 0));
        let chains = [east & !north, forwards, forwards | (west & !south), counted];
        for (end, edges) in self.chain_ends.iter_mut().zip(chains) {
            *end += (edges & counted).count_ones();
        }
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn measure_edges<S: Simd>(&mut self, starts: [f64x8<S>; 2], [dx, dy]: [f64x8<S>; 2]) {
        self.max_slant = max_of(dx.abs().min(dy.abs()).reduce_max(), self.max_slant);
        for sizes in [starts[0].abs(), starts[1].abs()] {
            self.has_tiny_coordinate |=
                (sizes.simd_gt(0.0) & sizes.simd_lt(*SAFE_RANGE.start())).any_true();
        }
    }
}

/// The vector of each edge. As a separate function, this keeps the stack of a debug build small.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn compute_vectors<S: Simd>(starts: [f64x8<S>; 2], ends: [f64x8<S>; 2]) -> [f64x8<S>; 2] {
    [ends[0] - starts[0], ends[1] - starts[1]]
}

/// The two products whose difference is the cross product of each edge with the next.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn compute_turn_products<S: Simd>([dx, dy]: [f64x8<S>; 2]) -> [f64x8<S>; 2] {
    [dx * dy.rotate_elements_left::<1>(), dy * dx.rotate_elements_left::<1>()]
}

/// Whether the path turns left at the end of each edge in the mask. Exact.
#[cold]
fn are_left_turns(path: Path<'_>, edges: u64) -> bool {
    bits(edges).all(|i| orientation(path.point(i), path.point(i + 1), path.point(i + 2)).is_gt())
}
