//! The *proxy* of a convex core: up to eight of its vertices, in `f32`, relative to the minimum of
//! its bounding box. The [filters](super::filter) run on proxies, at rest or under a pose.
//!
//! A core of up to eight vertices is its own proxy. A larger one gives every (n / 8)th vertex, and
//! records how far its outline *deviates* from the proxy.
//!
//! In the error bounds, ε is 2⁻²⁴ and r is a core's [`compute_extent`].

use fearless_simd::{f32x8, f64x8, prelude::*};

use crate::bounds::Bounds;
use crate::predicate::{LANES, Path, Segments, gather_points};
use crate::scalar::{max_of, power_of_two};

/// A bound on the error of a distance from a vertex to an edge, as a fraction of the S that is
/// defined at `SEPARATION_ERROR` in the filters. The errors derived there move the vertex by 11ε·S
/// and the edge by 19ε·S. [`Segments::squared_distances`] adds 10ε·(2S + 1.42S). That makes 65ε·S,
/// and the rest of 80ε covers the rounding of the comparison.
pub(crate) const DISTANCE_ERROR: f32 = 40.0 * f32::EPSILON;

/// A lower limit on an extent, which makes the error bounds exceed any error from underflow.
pub(crate) const MIN_EXTENT: f32 = power_of_two(-40) as f32;

/// Unused lanes repeat the first vertex.
#[derive(Clone, Copy)]
pub(crate) struct Proxy {
    pub(crate) xs: [f32; LANES],
    pub(crate) ys: [f32; LANES],
}

#[derive(Clone, Copy)]
pub(crate) struct Deviations {
    /// How far the outline extends beyond each edge of the proxy, times the edge's length.
    pub(crate) of_edges: [f32; LANES],
    /// An upper bound on the distance from any point of the outline to the proxy.
    pub(crate) max: f32,
}

/// An upper bound on a proxy's coordinates: the longer side of the bounding box.
#[inline(always)]
pub(crate) fn compute_extent(Bounds { min, max }: &Bounds<f64>) -> f32 {
    max_of(max_of(max[0] - min[0], max[1] - min[1]) as f32, MIN_EXTENT)
}

impl Deviations {
    pub(crate) const ZERO: Self = Self { of_edges: [0.0; LANES], max: 0.0 };
}

impl Proxy {
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn new<S: Simd>([xs, ys]: [f64x8<S>; 2], bounds: &Bounds<f64>) -> Self {
        let [x, y] = bounds.min;
        let ((x_low, x_high), (y_low, y_high)) = ((xs - x).split(), (ys - y).split());
        Self { xs: x_low.narrow(x_high).into(), ys: y_low.narrow(y_high).into() }
    }

    /// The proxy of a closed path of `count` edges, its deviations, and a bit for each of its edges
    /// that is not padding. Each lane follows the part of the outline that one edge cuts off.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn of_path<S: Simd>(
        simd: S,
        path: Path<'_>,
        count: usize,
        bounds: &Bounds<f64>,
    ) -> (Self, Deviations, u8) {
        let proxy = Self::gather(simd, path, count, 0, bounds);
        let edges: Segments<f32x8<S>> = Self::to_edges(proxy.load(simd));
        let (mut of_edges, mut squares) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
        for step in 1..count.div_ceil(LANES) {
            let [x, y] = Self::gather(simd, path, count, step, bounds).load(simd);
            of_edges = of_edges.max(edges.dy.mul_sub(x - edges.x, edges.dx * (y - edges.y)));
            squares = squares.max(edges.squared_distances([x, y]));
        }
        let max = squares.sqrt().reduce_max() + DISTANCE_ERROR * compute_extent(bounds);
        let is_edge = |lane: usize| lane * count / LANES < (lane + 1) * count / LANES;
        let edge_mask = (0..LANES).map(|lane| u8::from(is_edge(lane)) << lane).sum();
        (proxy, Deviations { of_edges: of_edges.into(), max }, edge_mask)
    }

    /// For each lane, the vertex that is `step` after the proxy's vertex, but not after its next one.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn gather<S: Simd>(
        simd: S,
        path: Path<'_>,
        count: usize,
        step: usize,
        bounds: &Bounds<f64>,
    ) -> Self {
        let index = |lane: usize| (lane * count / LANES + step).min((lane + 1) * count / LANES);
        Self::new(gather_points(simd, |lane| path.point(index(lane))), bounds)
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> [f32x8<S>; 2] {
        [f32x8::simd_from(simd, self.xs), f32x8::simd_from(simd, self.ys)]
    }

    /// The vertices, rotated by the angle with this cosine and sine.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn load_rotated<S: Simd>(&self, simd: S, [cos, sin]: [f32; 2]) -> [f32x8<S>; 2] {
        let [x, y] = self.load(simd);
        [x.mul_sub(cos, y * sin), x.mul_add(sin, y * cos)]
    }

    /// The edge from each vertex to the next.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn to_edges<S: Simd>([x, y]: [f32x8<S>; 2]) -> Segments<f32x8<S>> {
        Segments {
            x,
            y,
            dx: x.rotate_elements_left::<1>() - x,
            dy: y.rotate_elements_left::<1>() - y,
        }
    }
}
