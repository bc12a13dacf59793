//! The constructors of a convex core.

use alloc::vec::Vec;

use fearless_simd::{f64x8, prelude::*};
use num_traits::Float;

use super::validate::Scan;
use crate::bounds::Bounds;
use crate::convex::filters::proxy::{Deviations, Proxy};
use crate::convex::{Convex, Header, IN_SAFE_RANGE, IS_RECTANGLE, Kind, Storage, find_bounds};
use crate::pose::Pose;
use crate::predicate::{
    LANES, Path, SAFE_RANGE, gather_points, is_in_safe_range, on_baseline, vectorized,
};
use crate::scalar::{ORIGIN, Point, ROUNDOFF, find_first_vertex, precedes, widen_point};

/// For each vertex count, first vertex and direction, the index in the input of each stored vertex.
/// The padding repeats the first.
static VERTEX_ORDERS: [[[[u8; LANES]; 2]; LANES]; LANES] = {
    let mut orders = [[[[0; LANES]; 2]; LANES]; LANES];
    let mut entry: usize = 0;
    while entry < LANES.pow(3) {
        let (count, first, slot) = (entry / LANES.pow(2) + 1, entry / LANES % LANES, entry % LANES);
        let steps = if slot < count { slot } else { 0 };
        orders[count - 1][first][0][slot] = ((first + steps) % count) as u8;
        orders[count - 1][first][1][slot] = ((first + count - steps) % count) as u8;
        entry += 1;
    }
    orders
};

impl Convex {
    /// A placeholder, which must be written before it is used.
    pub(crate) const BLANK: Self = Self {
        bounds: Bounds { min: ORIGIN, max: ORIGIN },
        proxy: Proxy { xs: [0.0; LANES], ys: [0.0; LANES] },
        storage: Storage::Inline {
            header: Header { kind: Kind::Aligned, edge_mask: 0, flags: 0 },
            chain_ends: [0; 4],
            coordinates: [0.0; _],
        },
    };

    /// Builds the polygon with these vertices, which run counter-clockwise from the lowest of the
    /// leftmost ones and are strictly convex. One or two vertices give a segment.
    pub(crate) fn from_hull(vertices: &[Point]) -> Self {
        if vertices.len() < 3 {
            return Self::segment([vertices[0], vertices[vertices.len() - 1]]);
        }
        let mut convex = Self::BLANK;
        let (target, point) = (&mut convex, |index: usize| vertices[index]);
        let is_convex = vectorized!(|simd| target.write(simd, vertices.len(), false, point));
        debug_assert!(is_convex);
        convex
    }

    /// Builds a segment, as a polygon with two opposite edges. If the ends are equal it has no
    /// edges, like a point.
    pub(crate) fn segment([a, b]: [Point; 2]) -> Self {
        let [start, end] = if precedes(b, a) { [b, a] } else { [a, b] };
        let ([x, y], bounds) = (start, Bounds::between(start, end));
        let coordinates = [x, end[0], x, x, x, x, x, x, x, y, end[1], y, y, y, y, y, y, y];
        // The forward edge is in chain 1 if it rises, and otherwise in chain 0.
        let has_length = u8::from(start != end);
        let first_end = has_length * u8::from(end[1] <= y);
        let chain_ends = [first_end, has_length, has_length + first_end, 2 * has_length];
        let in_safe_range = is_in_safe_range(start) & is_in_safe_range(end);
        let header = Header {
            kind: Kind::Small,
            edge_mask: 0b11,
            flags: IN_SAFE_RANGE * u8::from(in_safe_range),
        };
        let proxy = on_baseline!(|simd| Proxy::new(Path::new(&coordinates).load(simd, 0), &bounds));
        Self { bounds, proxy, storage: Storage::Inline { header, chain_ends, coordinates } }
    }

    /// Replaces the outline with `model` under `pose`, rounded to `T`. The result must be finite.
    /// Returns what [`write`](Self::write) does.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn write_posed<S: Simd, T: Float>(
        &mut self,
        simd: S,
        model: &Self,
        pose: &Pose<T>,
    ) -> bool {
        let (source, pose) = (model.chains(), *pose);
        let point = |index: usize| widen_point(pose.transform_point(source.path.point(index)));
        self.write(simd, source.len(), false, point)
    }

    /// Replaces the outline with the finite points `point(0..count)`, of which there are at least
    /// three, in reverse if `is_clockwise`. Returns false if they are not strictly convex, and the
    /// outline must then be written again before it is used.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn write<S: Simd>(
        &mut self,
        simd: S,
        count: usize,
        is_clockwise: bool,
        point: impl Fn(usize) -> Point,
    ) -> bool {
        if count <= LANES && self.is_inline() {
            let points = gather_points(simd, |index| point(index.min(count - 1)));
            return self.write_inline(points, count, is_clockwise);
        }
        let [xs, ys] = self.reserve_heap(count);
        for (index, (x, y)) in xs.iter_mut().zip(ys).take(count).enumerate() {
            [*x, *y] = point(index);
        }
        self.finish_heap(count, is_clockwise)
    }

    /// [`write`](Self::write) in vector registers, for the first `count` points. The others
    /// must repeat some of those.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn write_inline<S: Simd>(
        &mut self,
        points: [f64x8<S>; 2],
        count: usize,
        is_clockwise: bool,
    ) -> bool {
        let Storage::Inline { header, chain_ends, coordinates } = &mut self.storage else {
            return false;
        };
        let [x, y] = reorder_vertices(points, count, is_clockwise);
        x.store_slice(&mut coordinates[..LANES]);
        y.store_slice(&mut coordinates[LANES + 1..][..LANES]);
        [coordinates[LANES], coordinates[2 * LANES + 1]] = [x[0], y[0]];

        let (path, mut scan) = (Path::new(coordinates), Scan::default());
        let (window, ends) =
            (path.window(0..count), [x.rotate_elements_left::<1>(), y.rotate_elements_left::<1>()]);
        scan.add_window(window, [[x, y], ends], window.active);
        *chain_ends = scan.chain_ends.map(|end| end as u8);
        self.bounds = find_bounds(path, scan.chain_ends);
        self.proxy = Proxy::new([x, y], &self.bounds);
        let is_box = *chain_ends == [1, 2, 3, 4];
        let rank =
            usize::from(scan.max_slant > 0.0) + usize::from(!is_box) + usize::from(count > 4);
        let kind = [Kind::Aligned, Kind::Box, Kind::Small, Kind::General][rank];
        *header = Header::new(kind, window.active as u8, &scan, &self.bounds);
        !scan.is_invalid
    }

    /// The x and y coordinates on the heap, with room for `count` vertices and their padding. A polygon
    /// that is already on the heap reuses its buffer.
    fn reserve_heap(&mut self, count: usize) -> [&mut [f64]; 2] {
        if let Storage::Inline { header, .. } = self.storage {
            let (chain_ends, extremes, deviations) = ([0; 4], [[0.0; 4]; 2], Deviations::ZERO);
            self.storage =
                Storage::Heap { header, chain_ends, deviations, extremes, coordinates: Vec::new() };
        }
        let Storage::Heap { coordinates, .. } = &mut self.storage else { unreachable!() };
        let length = count.max(LANES).next_multiple_of(4) + 1;
        coordinates.reserve_exact((2 * length).saturating_sub(coordinates.len()));
        coordinates.resize(2 * length, 0.0);
        coordinates.split_at_mut(length).into()
    }

    /// Reorders and validates `count` vertices on the heap, and derives the other fields from them.
    fn finish_heap(&mut self, count: usize, is_clockwise: bool) -> bool {
        let [xs, ys] = self.reserve_heap(count);
        let first = find_first_vertex(xs.iter().zip(&*ys).take(count).map(|(&x, &y)| [x, y]));
        for values in [xs, ys] {
            values[..count].rotate_left(first);
            if is_clockwise {
                values[1..count].reverse();
            }
            let padding = values[0];
            values[count..].fill(padding);
        }
        let Storage::Heap { header, chain_ends, deviations, extremes, coordinates } =
            &mut self.storage
        else {
            unreachable!()
        };
        let (proxy, bounds) = (&mut self.proxy, &mut self.bounds);
        vectorized!(|simd| {
            let (path, mut scan) = (Path::new(coordinates), Scan::default());
            // Consecutive windows share an edge, so that every turn lies within one of them.
            for start in (0..count - 1).step_by(LANES - 1) {
                let window = path.window(start..count.min(start + LANES));
                let counted = if start + LANES < count {
                    window.active & window.active >> 1
                } else {
                    window.active
                };
                scan.add_window(
                    window,
                    [window.points.load(simd, 0), window.points.load(simd, 1)],
                    counted,
                );
            }
            (*chain_ends, *bounds) = (scan.chain_ends, find_bounds(path, scan.chain_ends));
            let [south, east, north, _] = scan.chain_ends.map(|end| end as usize);
            *extremes = [path.xs, path.ys]
                .map(|values| [values[0], values[south], values[east], values[north]]);
            let edge_mask: u8;
            (*proxy, *deviations, edge_mask) = Proxy::of_path(simd, path, count, bounds);
            *header = Header::new(Kind::General, edge_mask, &scan, bounds);
            !scan.is_invalid
        })
    }
}

/// The first `count` points in counter-clockwise order, from the lowest of the leftmost ones.
#[cfg_attr(not(no_forced_inlining), inline(always))]
fn reorder_vertices<S: Simd>(
    [x, y]: [f64x8<S>; 2],
    count: usize,
    is_clockwise: bool,
) -> [f64x8<S>; 2] {
    let simd = x.token();
    let leftmost_y = x.simd_eq(x.reduce_min()).select(y, f64x8::splat(simd, f64::INFINITY));
    let first = leftmost_y.simd_eq(leftmost_y.reduce_min()).to_bitmask().trailing_zeros();
    let order =
        &VERTEX_ORDERS[(count - 1) % LANES][first as usize % LANES][usize::from(is_clockwise)];
    let points: [[f64; LANES]; 2] = [x.into(), y.into()];
    gather_points(simd, |slot| {
        let index = usize::from(order[slot]) % LANES;
        [points[0][index], points[1][index]]
    })
}

impl Header {
    #[inline(always)]
    fn new(kind: Kind, edge_mask: u8, scan: &Scan, bounds: &Bounds<f64>) -> Self {
        let in_safe_range =
            !scan.has_tiny_coordinate & (bounds.max_coordinate() <= *SAFE_RANGE.end());
        // `ROUNDING_ERROR` allows for this much rounding noise in a rectangle.
        let is_rectangle = (scan.chain_ends[3] == 4)
            & (scan.max_slant <= 8.0 * ROUNDOFF * bounds.max_coordinate());
        Self {
            kind,
            edge_mask,
            flags: IN_SAFE_RANGE * u8::from(in_safe_range) + IS_RECTANGLE * u8::from(is_rectangle),
        }
    }
}
