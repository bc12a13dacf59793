//! A search that visits the most promising box first: the nearest, or the first along a ray.
//!
//! Each box gets a *key*, which is a lower bound on the distance or time of impact of everything in
//! the box. The bound is valid for coordinates of any magnitude. A box whose key is infinite is
//! skipped.

use fearless_simd::{f64x8, mask64x8, prelude::*};

use super::{MAX_LEVELS, Node, Root, WIDTH};
use crate::bounds::Bounds;
use crate::scalar::{Point, ROUNDOFF, min_of, power_of_two};

/// Visits the positions of the items whose keys are at most `limit`, and returns the final limit.
///
/// Within each node, the slot with the smallest key is visited first. `child(position)` returns the
/// child node in a slot, and `keys(level, node)` returns a node's keys. `visit(position, limit)`
/// returns the new limit, and can end the search by returning negative infinity.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn best_first<S: Simd>(
    simd: S,
    root: Root,
    mut limit: f64,
    child: impl Fn(usize) -> usize,
    mut keys: impl FnMut(usize, usize) -> f64x8<S>,
    mut visit: impl FnMut(usize, f64) -> f64,
) -> f64 {
    let skipped = f64x8::splat(simd, f64::INFINITY);
    // For each level above the current one: its node, and the keys of the slots not yet visited.
    let (mut path, mut waiting) = ([0; MAX_LEVELS], [skipped; MAX_LEVELS]);
    let Root { mut level, mut node } = root;
    loop {
        let mut current = keys(level, node);
        loop {
            if current.simd_le(min_of(limit, f64::MAX)).any_true() {
                let is_least = current.simd_eq(current.reduce_min());
                let slot = is_least.to_bitmask().trailing_zeros() as usize % WIDTH;
                current = mask64x8::from_bitmask(simd, 1 << slot).select(skipped, current);
                if level > 0 {
                    (path[level], waiting[level]) = (node as u32, current);
                    (level, node) = (level - 1, child(node * WIDTH + slot));
                    break;
                }
                limit = visit(node * WIDTH + slot, limit);
            } else if level < root.level {
                level += 1;
                (node, current) = (path[level] as usize, waiting[level]);
            } else {
                return limit;
            }
        }
    }
}

impl Node {
    /// The keys for a search by distance from the finite box `from`. They are lowered slightly, to
    /// allow for the rounding error of the measured distances that they are compared with.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn distances<S: Simd>(&self, simd: S, from: &Bounds<f64>) -> f64x8<S> {
        let ([[min_x, _], [max_x, _]], [x, y]) = (self.lanes(simd), self.gaps(simd, from));
        // If the squares overflow or underflow, the larger of the two gaps serves as the bound.
        let euclidean = x.mul_add(x, y * y).min(f64::MAX).sqrt() - power_of_two(-530);
        let distance = euclidean.max(x.max(y)).min(f64::MAX) * (1.0 - power_of_two(-40));
        min_x.simd_le(max_x).select(distance, f64x8::splat(simd, f64::INFINITY))
    }
}

/// A box that moves at constant velocity, prepared for slab tests against the boxes of a node.
pub(crate) struct MovingBox([AxisMotion; 2]);

/// The motion of a box along x or along y.
struct AxisMotion {
    is_backwards: bool,
    /// The coordinates of the leading and trailing sides of the moving box.
    front: f64,
    back: f64,
    /// The last finite coordinate in the direction of motion. The box of a round shape is clamped
    /// to the finite range, so a side at either end of that range puts no bound on the exit time.
    limit: f64,
    /// The reciprocal of the velocity, with its magnitude rounded down for entry times and up for
    /// exit times.
    inverse_velocity_low: f64,
    inverse_velocity_high: f64,
    /// A tiny distance that is added before computing an exit time, so that boxes which only touch
    /// count as a hit when there is no motion along this axis. Without it, that time would be 0 ×
    /// ∞, which is NaN.
    touch_margin: f64,
}

impl MovingBox {
    #[inline(always)]
    pub(crate) fn new(mover: &Bounds<f64>, motion: Point) -> Self {
        let axis = |k: usize| {
            let (is_backwards, inverse_speed) = (motion[k] < 0.0, 1.0 / motion[k].abs());
            let (sign, front, back) = if is_backwards {
                (-1.0, mover.min[k], mover.max[k])
            } else {
                (1.0, mover.max[k], mover.min[k])
            };
            let (finite_inverse, limit) = (min_of(inverse_speed, f64::MAX), sign * f64::MAX);
            AxisMotion {
                is_backwards,
                // A distance measured from so large a coordinate could overflow, so such a side is
                // moved to infinity, where it puts no bound on the entry time.
                front: if front.abs() < power_of_two(960) { front } else { sign * f64::INFINITY },
                back: if back == -limit { -sign * f64::INFINITY } else { back },
                limit,
                inverse_velocity_low: sign * finite_inverse * (1.0 - 32.0 * ROUNDOFF),
                inverse_velocity_high: sign * inverse_speed * (1.0 + 32.0 * ROUNDOFF),
                touch_margin: sign * f64::MIN_POSITIVE,
            }
        };
        Self([axis(0), axis(1)])
    }

    /// The keys for a search by time of impact: when the moving box first touches each box of the
    /// node.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn entry_times<S: Simd>(&self, simd: S, node: &Node) -> f64x8<S> {
        let ([x_enter, x_leave], [y_enter, y_leave]) =
            (self.slab(simd, node, 0), self.slab(simd, node, 1));
        let enter = x_enter.max(y_enter).max(0.0).min(f64::MAX);
        (enter.simd_le(x_leave) & enter.simd_le(y_leave))
            .select(enter, f64x8::splat(simd, f64::INFINITY))
    }

    /// The times at which the moving box starts and stops overlapping each box along axis `k`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn slab<S: Simd>(&self, simd: S, node: &Node, k: usize) -> [f64x8<S>; 2] {
        let axis = &self.0[k];
        let (near, far) = if axis.is_backwards {
            (&node.max[k], &node.min[k])
        } else {
            (&node.min[k], &node.max[k])
        };
        let enter = (f64x8::simd_from(simd, *near) - axis.front) * axis.inverse_velocity_low;
        let far = f64x8::simd_from(simd, *far);
        let far = far.simd_eq(axis.limit).select(f64x8::splat(simd, 2.0 * axis.limit), far);
        let leave_distance = (far - axis.back) + axis.touch_margin;
        [enter, leave_distance * axis.inverse_velocity_high]
    }
}
