//! The parts of lines that lie in a closed area.
//!
//! A line enters or leaves the area only where it meets the boundary. Those *events* are ordered
//! along each edge by exact signs, and each tells whether the line is in the area just after it.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::wedge::is_strictly_within;
use super::{Core, Edges, locate};
use crate::error::MAX_POINTS;
use crate::predicate::{Crossing, dot_sign, is_on_segment, orientation, segments_cross};
use crate::scalar::{Point, Precision};

/// Where an edge of a line meets the boundary.
#[derive(Clone, Copy)]
enum Position {
    /// At a vertex of the line or of the area.
    Vertex(Point),
    /// At a proper crossing with this edge of the area, directed so that the line starts on its right.
    Crossing([Point; 2]),
}

/// A position, and whether the line is in the area just after it.
type Event = (Position, bool);

/// The points of the parts, and the index at which each part ends. Consecutive points may be equal.
#[derive(Default)]
pub(crate) struct Parts {
    pub(crate) points: Vec<Point>,
    pub(crate) ends: Vec<u32>,
}

/// Clips `lines` to `area`, and rounds the crossings to `precision`. Returns `None` if far more than
/// [`MAX_POINTS`] pairs of their edges meet.
pub(crate) fn clip_lines(lines: &Edges, area: &Core<'_>, precision: &Precision) -> Option<Parts> {
    let mut pairs: Vec<[u32; 2]> = Vec::new();
    let is_too_long = Core::Edges(lines).any_pair_of_edges(area, &mut |[i, j], _| {
        pairs.push([i as u32, j as u32]);
        pairs.len() > 8 * MAX_POINTS
    });
    if is_too_long {
        return None;
    }
    pairs.sort_unstable();
    let mut groups = pairs.chunk_by(|a, b| a[0] == b[0]).peekable();
    let (path, mut parts, mut events) = (lines.path(), Parts::default(), Vec::new());
    for line in lines.rings() {
        let (first @ [x, y], mut next_vertex) = (path.point(line.start), line.start);
        let mut is_inside = area.bounds().contains(first) && locate(area, x, y).is_ge();
        while let Some(group) = groups.next_if(|group| (group[0][0] as usize) < line.end) {
            let (index, edge) = (group[0][0] as usize, path.edge(group[0][0] as usize));
            if is_inside {
                parts.points.extend((next_vertex..=index).map(|vertex| path.point(vertex)));
            }
            next_vertex = index + 1;
            events.clear();
            events.extend(group.iter().flat_map(|pair| find_events(edge, area, pair[1] as usize)));
            is_inside = parts.add_events(edge, &mut events, is_inside, precision);
        }
        if is_inside {
            parts.points.extend((next_vertex..=line.end).map(|vertex| path.point(vertex)));
            parts.ends.push(parts.points.len() as u32);
        }
    }
    Some(parts)
}

/// The events at which `edge` meets the edge of `area` with this `index`. The end of the area's edge is
/// left to the edge that starts there. An event at the end of `edge` counts as inside, because the
/// next edge of the line decides what follows.
fn find_events(
    edge @ [start, end]: [Point; 2],
    area: &Core<'_>,
    index: usize,
) -> impl Iterator<Item = Event> {
    let side @ [from, to] = area.path().edge(index);
    let is_end_inside = orientation(from, to, end).is_ge();
    let is_within_side = |point: Point| point != from && point != to && is_on_segment(side, point);
    let is_inside_corner =
        || from == end || !is_strictly_within(from, area.corner(index).outside(), end);
    [
        segments_cross(edge, side).then_some((
            Position::Crossing(if is_end_inside { side } else { [to, from] }),
            is_end_inside,
        )),
        is_on_segment(edge, from).then(|| (Position::Vertex(from), is_inside_corner())),
        is_within_side(start).then_some((Position::Vertex(start), is_end_inside)),
        is_within_side(end).then_some((Position::Vertex(end), true)),
    ]
    .into_iter()
    .flatten()
}

/// The order of two positions along `edge`. Exact.
fn compare_positions([start, end]: [Point; 2], a: Position, b: Position) -> Ordering {
    match (a, b) {
        (Position::Vertex(a), Position::Vertex(b)) => dot_sign(start, end, b, a),
        (Position::Vertex(a), Position::Crossing([from, to])) => orientation(from, to, a),
        (Position::Crossing([from, to]), Position::Vertex(b)) => orientation(to, from, b),
        (Position::Crossing(a), Position::Crossing(b)) => {
            // The area's edges do not cross, so one of the two lies on one side of the other's line.
            let find_side = |[from, to]: [Point; 2], other: [Point; 2]| {
                (orientation(from, to, other[0]) as i8 + orientation(from, to, other[1]) as i8)
                    .cmp(&0)
            };
            find_side(b, a).then_with(|| find_side(a, b).reverse())
        }
    }
}

impl Parts {
    /// Starts and ends parts at the events of one edge. Returns whether the edge ends in the area.
    fn add_events(
        &mut self,
        edge: [Point; 2],
        events: &mut [Event],
        mut is_inside: bool,
        precision: &Precision,
    ) -> bool {
        events.sort_unstable_by(|a, b| compare_positions(edge, a.0, b.0));
        // Where rings touch, several events share a position.
        for group in events.chunk_by(|a, b| compare_positions(edge, a.0, b.0).is_eq()) {
            let was_inside = core::mem::replace(&mut is_inside, group.iter().all(|event| event.1));
            if !(was_inside && is_inside) {
                self.points.push(match group[0].0 {
                    Position::Vertex(point) => point,
                    Position::Crossing(side) => Crossing::new(edge, side).rounded(precision),
                });
            }
            if !is_inside {
                self.ends.push(self.points.len() as u32);
            }
        }
        is_inside
    }
}
