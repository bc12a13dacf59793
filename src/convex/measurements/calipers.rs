//! The enclosing rectangle of least area, by rotating calipers.

use crate::convex::Chains;
use crate::predicate::{Real, cross, dot, normalise, offset};
use crate::scalar::Point;

/// The centre, the size and the unit direction of the width. One side of the rectangle lies along an
/// edge, and the vertices that touch the other three only advance from each edge to the next.
pub(crate) fn find_min_area_rectangle<R: Real>(polygon: &Chains<'_>) -> [Point; 3] {
    let (path, count) = (polygon.path, polygon.len());
    // The three indices count on past the last vertex, so that they stay in order.
    let wrap = |index: usize| index.min(index.wrapping_sub(count));
    let (mut front, mut top, mut back, zero) = (0, 0, 0, R::from(0.0));
    let (mut min_area, mut best): (R, (usize, [R; 3])) = (R::huge(), (0, [zero; 3]));
    for edge in 0..count {
        let [start, end] = path.edge(edge);
        let along: [R; 2] = offset(start, end);
        let measure_edge = |index: usize| {
            let [from, to] = path.edge(wrap(index));
            [dot(along, offset(from, to)), cross(along, offset(from, to))]
        };
        // A rounded sign is wrong only for an edge that changes the measured extent by rounding error.
        while measure_edge(front)[0] > zero {
            front += 1;
        }
        top = top.max(front);
        while matches!(measure_edge(top), [run, rise] if (run <= zero) & (rise > zero)) {
            top += 1;
        }
        back = back.max(top);
        while measure_edge(back)[0] < zero {
            back += 1;
        }
        // These three are distances times the length of the edge.
        let find_offset = |index: usize| offset::<R>(start, path.point(wrap(index)));
        let (min, max) = (dot(along, find_offset(back)), dot(along, find_offset(front)));
        let height = cross(along, find_offset(top)).magnitude();
        let area = (max - min) * height / dot(along, along);
        if area < min_area {
            (min_area, best) = (area, (edge, [min, max, height]));
        }
    }
    let ([start, end], [min, max, height]) = (path.edge(best.0), best.1);
    let (direction, length) = normalise::<R>(offset(start, end));
    let ([x, y], half) = (direction.map(R::from), R::from(0.5) / length);
    let (middle, half_height) = ((min + max) * half, height * half);
    let center = [
        R::from(start[0]) + (x * middle - y * half_height),
        R::from(start[1]) + (y * middle + x * half_height),
    ];
    [center.map(R::rounded), [(max - min) / length, height / length].map(R::rounded), direction]
}
