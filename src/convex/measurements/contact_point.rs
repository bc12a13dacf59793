//! The point of contact between two overlapping convex shapes.

use core::cmp::Ordering;

use fearless_simd::{f64x4, prelude::*};

use crate::bounds::Bounds;
use crate::convex::Chains;
use crate::predicate::{LANES, Path, dot, offset};
use crate::scalar::{ORIGIN, Point, add_scaled, max_of, min_of, power_of_two, smallest};

/// Vertices whose heights differ by less than this fraction of the shapes' size form one side. It is
/// 32 times the roundoff, which covers the errors of a unit normal and of a height.
const LEVEL_TOLERANCE: f64 = power_of_two(-48);

/// Up to this many vertices are all projected, which is faster than a binary search.
const MAX_SCANNED_VERTICES: usize = 32;

/// The point midway between the two surfaces along the unit `normal` of their minimum translation,
/// and in the middle of their common extent across it. `bounds` must contain both cores.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn find_contact_point<S: Simd>(
    simd: S,
    cores: [&Chains<'_>; 2],
    bounds: &Bounds<f64>,
    radii: [f64; 2],
    normal @ [x, y]: Point,
) -> Point {
    // The coordinates are scaled down if a sum of them could overflow.
    let scale = if bounds.max_coordinate() > power_of_two(1020) { 0.125 } else { 1.0 };
    let [origin, far_corner] =
        [bounds.min, bounds.max].map(|corner| corner.map(|value| value * scale));
    let tolerance =
        LEVEL_TOLERANCE * dot(offset(origin, far_corner), [1.0; 2]) + 4.0 * smallest::<f64>();
    let [a_height, a_min, a_max] = find_support(simd, cores[0], scale, origin, tolerance, normal);
    let [b_height, b_min, b_max] = find_support(simd, cores[1], scale, origin, tolerance, [-x, -y]);
    let lateral = 0.5 * (max_of(a_min, -b_max) + min_of(a_max, -b_min));
    let height = 0.5 * (a_height - b_height) + 0.5 * scale * (radii[0] - radii[1]);
    add_scaled(add_scaled(origin, normal, height), [-y, x], lateral).map(|value| value / scale)
}

/// The vertex or the side of `core` that is furthest along the unit vector `[dx, dy]`: its projection
/// onto that vector, and its least and greatest projections onto the left perpendicular. The
/// vertices are multiplied by `scale` and taken relative to `origin`, and those within `tolerance` of
/// the furthest form the side.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn find_support<S: Simd>(
    simd: S,
    core: &Chains<'_>,
    scale: f64,
    origin: Point,
    tolerance: f64,
    [dx, dy]: Point,
) -> [f64; 3] {
    let nearby: [f64; 2 * LANES];
    // A point's path has no padding. The padding of the others repeats a vertex.
    let (path, count) = match core.len() {
        0 => (Path { xs: &[core.path.xs[0]; 4], ys: &[core.path.ys[0]; 4] }, 1),
        1..=MAX_SCANNED_VERTICES => (core.path, core.len()),
        _ => {
            nearby = search_vertices(core, [dx, dy]);
            (Path::new(&nearby), LANES)
        }
    };
    let infinity = f64x4::splat(simd, f64::INFINITY);
    let (mut heights, mut least, mut greatest) = (-infinity, infinity, -infinity);
    for chunk in 0..count.div_ceil(4) {
        let [x, y]: [f64x4<S>; 2] = path.load(simd, 4 * chunk);
        let (x, y) = (x * scale - origin[0], y * scale - origin[1]);
        heights = heights.max(x * dx + y * dy);
    }
    let height = heights.reduce_max();
    for chunk in 0..count.div_ceil(4) {
        let [x, y]: [f64x4<S>; 2] = path.load(simd, 4 * chunk);
        let (x, y) = (x * scale - origin[0], y * scale - origin[1]);
        let (is_level, laterals) = ((x * dx + y * dy).simd_ge(height - tolerance), y * dx - x * dy);
        least = least.min(is_level.select(laterals, infinity));
        greatest = greatest.max(is_level.select(laterals, -infinity));
    }
    [height, least.reduce_min(), greatest.reduce_max()]
}

/// The x and then the y coordinates of eight vertices around the one that is furthest along `[dx, dy]`.
fn search_vertices(core: &Chains<'_>, [dx, dy]: Point) -> [f64; 2 * LANES] {
    let first = core.support_vertex([ORIGIN, [-dy, dx]], Ordering::Less) + core.len() - LANES / 2;
    let mut coordinates = [0.0; 2 * LANES];
    for lane in 0..LANES {
        [coordinates[lane], coordinates[LANES + lane]] =
            core.path.point((first + lane) % core.len());
    }
    coordinates
}
