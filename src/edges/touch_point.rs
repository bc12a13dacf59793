//! Touch points: the points that the rings of a region pass more than once.

use alloc::vec::Vec;

use super::rings;
use crate::predicate::{Path, orientation};
use crate::scalar::{Point, point_order, precedes};
use crate::sort::sort_by;

/// A vertex that lies at a touch point.
#[derive(Clone, Copy)]
pub(super) struct TouchPoint {
    pub(super) vertex: u32,
    /// See [`Edges::neighbours`](super::Edges::neighbours).
    pub(super) neighbours: [u32; 2],
}

/// Sorts the edges around each of `points` by angle, to find the two neighbours of each outgoing
/// edge. `points` must be in lexicographic order.
pub(super) fn link_touch_points(
    path: Path<'_>,
    ring_ends: &[u32],
    points: &[Point],
) -> Vec<TouchPoint> {
    let is_touch_point = |&vertex: &usize| {
        points.binary_search_by(|point| point_order(point, &path.point(vertex))).is_ok()
    };
    let at_touch_points = rings(ring_ends).flatten().filter(is_touch_point);
    // Each ray is a vertex and the far endpoint of one of its two edges.
    let mut rays: Vec<[usize; 2]> =
        at_touch_points.flat_map(|vertex| [[vertex, vertex + 1], [vertex, vertex - 1]]).collect();
    sort_by(&mut rays, |a, b| {
        let ([centre, a_end], [b_centre, b_end]) =
            (a.map(|i| path.point(i)), b.map(|i| path.point(i)));
        // Group the rays by their centre, then by half-plane, and sort each half counter-clockwise.
        let by_half_plane = precedes(centre, a_end).cmp(&precedes(centre, b_end));
        point_order(&centre, &b_centre)
            .then(by_half_plane)
            .then_with(|| orientation(centre, b_end, a_end))
    });
    let mut touch_points: Vec<TouchPoint> = Vec::with_capacity(rays.len() / 2);
    for fan in rays.chunk_by(|a, b| path.point(a[0]) == path.point(b[0])) {
        let outgoing = fan.iter().enumerate().filter(|(_, [vertex, end])| end > vertex);
        for (index, &[vertex, _]) in outgoing {
            let neighbours =
                [1, fan.len() - 1].map(|step| fan[(index + step) % fan.len()][1] as u32);
            touch_points.push(TouchPoint { vertex: vertex as u32, neighbours });
        }
    }
    sort_by(&mut touch_points, |a, b| a.vertex.cmp(&b.vertex));
    touch_points
}
