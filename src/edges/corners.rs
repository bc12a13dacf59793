//! Finds the vertex at which a ring's list of corners starts, and whether every vertex is a corner.
//! A corner is a vertex that is not collinear with its neighbours.

use core::ops::Range;

use fearless_simd::{f64x4, prelude::*};

use super::Edges;
use crate::predicate::{cross_error, vectorized};
use crate::scalar::{find_first_vertex, float_key};

impl Edges {
    /// The index of the lowest of a ring's leftmost vertices, and whether the filter proves that
    /// the ring turns left or right at every vertex.
    pub(crate) fn first_vertex(&self, ring: Range<usize>) -> (usize, bool) {
        let path = self.path();
        if ring.len() < 4 {
            return (ring.start + find_first_vertex(ring.map(|vertex| path.point(vertex))), false);
        }
        let (least_x, all_turn) = vectorized!(|simd| {
            let mut least = f64x4::splat(simd, f64::INFINITY);
            let mut all_turn = least.simd_eq(least);
            for start in (ring.start..ring.end).step_by(4) {
                // The last four vertices may overlap the four before them.
                let points = path.part(start.min(ring.end - 4) - 1, 6);
                let [before_x, before_y]: [f64x4<_>; 2] = points.load(simd, 0);
                let [x, y]: [f64x4<_>; 2] = points.load(simd, 1);
                let [after_x, after_y]: [f64x4<_>; 2] = points.load(simd, 2);
                let (left, right) =
                    ((x - before_x) * (after_y - y), (y - before_y) * (after_x - x));
                all_turn &= (left - right).abs().simd_gt(cross_error(left.abs() + right.abs()));
                least = least.min(x);
            }
            (least.reduce_min(), all_turn.all_true())
        });
        let leftmost = ring.clone().zip(&path.xs[ring.start..]).filter(|&(_, &x)| x == least_x);
        let lowest = leftmost.min_by_key(|&(vertex, _)| float_key(path.ys[vertex]));
        (lowest.map_or(ring.start, |(vertex, _)| vertex), all_turn)
    }
}
