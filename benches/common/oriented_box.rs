//! The tests that people write for rotated boxes, on a centre, an axis and half sizes.
//!
//! They round, have no branches, and need no bounding-box test ahead of them.

use std::hint::select_unpredictable;

use num_traits::Float;

use super::workloads::{cast, wide};

#[derive(Clone, Copy)]
pub struct OrientedBox<T> {
    center: [T; 2],
    /// The unit vector along the box's own x axis.
    axis: [T; 2],
    half_size: [T; 2],
}

impl<T: Float> OrientedBox<T> {
    pub fn new(center: [T; 2], axis: [T; 2], half_size: [T; 2]) -> Self {
        Self { center, axis, half_size }
    }

    /// The rectangle on the first three corners. Its axis follows the longer side, whose direction
    /// is the more accurate.
    pub fn from_corners(corners: &[[T; 2]]) -> Self {
        let [a, b, c] = [0, 1, 2].map(|k| corners[k].map(wide));
        let length = |[x, y]: [f64; 2]| x.hypot(y);
        let mut sides = [[b[0] - a[0], b[1] - a[1]], [c[0] - b[0], c[1] - b[1]]];
        if length(sides[0]) < length(sides[1]) {
            sides.reverse();
        }
        Self {
            center: cast([0, 1].map(|k| (a[k] + c[k]) / 2.0)),
            axis: cast(sides[0].map(|part| part / length(sides[0]))),
            half_size: cast(sides.map(|side| length(side) / 2.0)),
        }
    }

    pub fn angle(&self) -> T {
        self.axis[1].atan2(self.axis[0])
    }

    /// A box of the same size with this centre and angle.
    #[inline]
    pub fn placed_at(&self, center: [T; 2], radians: T) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self { center, axis: [cos, sin], half_size: self.half_size }
    }

    #[inline]
    pub fn contains_point(&self, point: [T; 2]) -> bool {
        let [x, y] = self.components([point[0] - self.center[0], point[1] - self.center[1]]);
        (x.abs() <= self.half_size[0]) & (y.abs() <= self.half_size[1])
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        let (offsets, limits) = self.projections(other);
        (0..4).fold(true, |overlaps, k| overlaps & (offsets[k].abs() <= limits[k]))
    }

    /// The penetration depth, and its normal pointing from this box towards the other.
    #[inline]
    pub fn penetration(&self, other: &Self) -> Option<(T, [T; 2])> {
        let (offsets, limits) = self.projections(other);
        let depths = [0, 1, 2, 3].map(|k| limits[k] - offsets[k].abs());
        let ([ax, ay], [bx, by]) = (self.axis, other.axis);
        let axes = [[ax, ay], [-ay, ax], [bx, by], [-by, bx]];
        let shallower = |j: usize, k: usize| select_unpredictable(depths[k] < depths[j], k, j);
        let best = shallower(shallower(0, 1), shallower(2, 3));
        let sign = T::one().copysign(offsets[best]);
        let penetration = (depths[best], axes[best].map(|part| part * sign));
        select_unpredictable(depths[best] > T::zero(), Some(penetration), None)
    }

    /// A vector's components along the box's two axes.
    #[inline(always)]
    fn components(&self, [x, y]: [T; 2]) -> [T; 2] {
        [x * self.axis[0] + y * self.axis[1], y * self.axis[0] - x * self.axis[1]]
    }

    /// Along each of the four candidate separating axes: the offset between the centres, and the
    /// offset at which the boxes would touch.
    #[inline(always)]
    fn projections(&self, other: &Self) -> ([T; 4], [T; 4]) {
        let offset = [other.center[0] - self.center[0], other.center[1] - self.center[1]];
        let ([x, y], [u, v]) = (self.components(offset), other.components(offset));
        let [cos, sin] = self.components(other.axis).map(T::abs);
        let (a, b) = (self.half_size, other.half_size);
        let limits = [
            a[0] + b[0] * cos + b[1] * sin,
            a[1] + b[0] * sin + b[1] * cos,
            b[0] + a[0] * cos + a[1] * sin,
            b[1] + a[0] * sin + a[1] * cos,
        ];
        ([x, y, u, v], limits)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_penetration_is_that_of_the_plain_loop() {
        // A benchmark without a harness drops this function, so module-level imports would be unused.
        use super::OrientedBox;
        use crate::common::sat::Sat;
        use crate::common::workloads::{Family, Placing, pairs};

        for pair in pairs::<f64>(Family::Ovals, [4, 4], Placing::Boxes) {
            let corners = pair.each_ref().map(|polygon| polygon.vertices());
            let ([a, b], [p, q]) =
                (corners.map(OrientedBox::from_corners), corners.map(Sat::normalised));
            let flatten = |(depth, [x, y]): (f64, [f64; 2])| [depth, x, y];
            let found = a.penetration(&b).map_or([0.0; 3], flatten);
            let expected = p.penetration(&q).map_or([0.0; 3], flatten);
            assert!((0..3).all(|k| (found[k] - expected[k]).abs() < 1e-12), "{pair:?}");
        }
    }
}
