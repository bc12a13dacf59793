//! Computes convex hulls in place.

use core::hint::select_unpredictable;

use fearless_simd::f64x8;
use num_traits::Float;

use crate::convex::Convex;
use crate::predicate::{LANES, Lines, orientation, vectorized};
use crate::scalar::{find_first_vertex, max_of, point_order, precedes, widen_point};

/// Moves the points that may be hull vertices to the front, and returns their count. O(n).
///
/// This is the Akl-Toussaint heuristic. The extreme points in eight directions span an octagon, and
/// any point that is certainly inside the octagon is dropped.
pub(crate) fn drop_inner_points<T: Float>(points: &mut [[T; 2]]) -> usize {
    if points.len() < 2 * LANES {
        return points.len();
    }
    let (mut best, mut indices) = ([f64::NEG_INFINITY; LANES], [0; LANES]);
    for (index, &point) in points.iter().enumerate() {
        let [x, y] = widen_point(point);
        for (k, score) in [x, x + y, y, y - x, -x, -x - y, -y, x - y].into_iter().enumerate() {
            indices[k] = select_unpredictable(score > best[k], index, indices[k]);
            best[k] = max_of(score, best[k]);
        }
    }
    let mut extremes = indices.map(|index| widen_point(points[index]));
    let count = hull(&mut extremes);
    if count < 3 {
        return points.len();
    }
    let octagon = Convex::from_hull(&extremes[..count]);
    let chains = &octagon.chains();
    vectorized!(|simd| {
        let edges = chains.path.window(0..count);
        // The octagon has the same bounding box as the points, so it has the same max coordinate.
        let lines: Lines<_, f64x8<_>> = Lines::new(simd, edges, chains.max_coordinate);
        let mut kept: usize = 0;
        for index in 0..points.len() {
            let [left, uncertain] = lines.sides(lines.projection(widen_point(points[index])));
            points[kept] = points[index];
            kept += usize::from(edges.active & (uncertain | !left) != 0);
        }
        kept
    })
}

/// Moves the vertices of the convex hull to the front, and returns their count. They run
/// counter-clockwise from the lowest of the leftmost points.
///
/// The count is below 3 if the points are collinear. This is Andrew's monotone chain algorithm,
/// without allocation. It takes O(n log n), or O(n) if the points nearly form a counter-clockwise
/// outline already.
pub(crate) fn hull<T: Float>(points: &mut [[T; 2]]) -> usize {
    let orient = |a: [T; 2], b: [T; 2], c: [T; 2]| {
        orientation(widen_point(a), widen_point(b), widen_point(c))
    };
    points.rotate_left(find_first_vertex(points.iter().copied()));
    let first = points[0];
    let last = points.iter().fold(first, |last, &p| if precedes(last, p) { p } else { last });

    // Order the points as a closed tour: from `first` to `last` through the points below the line
    // between them, and back through the rest.
    let mut below: usize = 1;
    for index in 1..points.len() {
        let goes_below = points[index] == last || orient(first, last, points[index]).is_lt();
        points.swap(select_unpredictable(goes_below, below, index), index);
        below += usize::from(goes_below);
    }
    points[1..below].sort_unstable_by(point_order);
    // Both sorts use one comparison, so that they share their machine code. The first reversal
    // leaves the points of a counter-clockwise outline already sorted.
    points[below..].reverse();
    points[below..].sort_unstable_by(point_order);
    points[below..].reverse();

    // Keep only the left turns. The first `fixed` vertices are never dropped: at the start that is
    // only `first`, and on the way back it is the whole lower hull.
    let (mut count, mut fixed): (usize, usize) = (1, 1);
    for index in 1..=points.len() {
        let point = points.get(index).copied().unwrap_or(first);
        if index == below {
            fixed = count;
        }
        while count > fixed && orient(points[count - 2], points[count - 1], point).is_le() {
            count -= 1;
        }
        if index < points.len() {
            points[count] = point;
            count += 1;
        }
    }
    count
}
