//! The area of the intersection of two cores. It is a shoelace sum along the parts of each boundary
//! that are inside the other core.
//!
//! As for convex polygons, `b` is perturbed by (ε, ε²), so that the boundaries only ever cross
//! properly. Exact predicates decide which edges cross. Both boundaries use the same rounded point
//! for each crossing, so the pieces join into closed rings that are within rounding error of the
//! true ones.
//!
//! There can be O(nm) crossings. When there are too many to store, the sum along each boundary
//! finds them again one edge at a time, so memory stays O(n + m).

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use super::locate::contains_perturbed;
use super::{Core, any_edge_near, locate};
use crate::bounds::Bounds;
use crate::convex::{convex_area, exact_area, iou_from_areas};
use crate::predicate::{
    Extended, Real, Sum, cross_value, dot, find_perturbed_crossing, offset, with_real,
};
use crate::scalar::{Point, max_of, min_of, narrow_positive};
use crate::sort::sort_by;

/// This many crossings may be stored even for small cores. Storing them saves finding them twice.
const STORED_CROSSINGS: usize = 1 << 14;

/// The area of the intersection of two cores, which must overlap. The result is never zero.
pub(crate) fn common_area(a: &Core<'_>, b: &Core<'_>) -> f64 {
    let in_safe_range = a.is_in_safe_range() && b.is_in_safe_range();
    with_real!(in_safe_range, R => narrow_positive(intersection_area::<R>(a, b).rounded()))
}

/// Whether the common area of two overlapping cores exceeds `limit` by more than its rounding
/// error.
#[cold]
pub(crate) fn common_area_exceeds(a: &Core<'_>, b: &Core<'_>, limit: f64) -> bool {
    let sides = [a, b].map(|core| offset::<Extended>(core.bounds().min, core.bounds().max));
    let size = sides.into_iter().flatten().fold(Extended::from(0.0), max_of);
    // The tests allow an error of 1e-14 times the squared size. Subtracting half of that leaves the
    // other half for the error of the sum itself.
    let error = Extended::from(5e-15) * size * size;
    intersection_area::<Extended>(a, b) - error > Extended::from(limit)
}

/// The intersection over union of two cores, which must overlap.
pub(crate) fn iou(a: &Core<'_>, b: &Core<'_>) -> f64 {
    let in_safe_range = a.is_in_safe_range() && b.is_in_safe_range();
    with_real!(in_safe_range, R => iou_from_areas(intersection_area::<R>(a, b), area(a), area(b)))
}

/// The fraction of the area of `a` that `b` covers. The cores must overlap.
pub(crate) fn fraction_covered(a: &Core<'_>, b: &Core<'_>) -> f64 {
    let in_safe_range = a.is_in_safe_range() && b.is_in_safe_range();
    with_real!(in_safe_range, R => (intersection_area::<R>(a, b) / area::<R>(a)).rounded())
}

fn area<R: Real>(core: &Core<'_>) -> R {
    match core {
        Core::Point(_) => R::from(0.0),
        Core::Convex(convex) => convex_area(convex),
        Core::Edges(edges) if edges.in_safe_range => R::from(edges.moments::<false>().area),
        Core::Edges(edges) => R::from_extended(exact_area(edges.path(), edges.rings())),
    }
}

/// The lesser of `common` and the core's area. A lower bound on that area usually decides, which
/// avoids a pass over a large core.
fn clamp_to_core_area<R: Real>(common: R, core: &Core<'_>) -> R {
    match core {
        Core::Edges(edges)
            if common
                < R::from(0.999)
                    * R::from(edges.area_lower_bound.get_or(|| edges.moments::<false>().area)) =>
        {
            common
        }
        _ => min_of(common, area(core)),
    }
}

/// A crossing of an edge of `a` with an edge of `b`.
struct Crossing<R> {
    edges: [u32; 2],
    /// Whether `a`'s boundary enters `b` here. If so, `b`'s boundary leaves `a`.
    enters: bool,
    /// The crossing point, relative to the origin of the sum.
    point: [R; 2],
    /// A sort key that increases along the crossing's edge, in the boundary that is being summed.
    progress: R,
}

impl<R: Real> Crossing<R> {
    /// The crossing of edge `i` of `a` and edge `j` of `b`, if there is one, with its progress along
    /// `a`'s edge. The same edges always give the same rounded point.
    fn find(
        [a, b]: [&Core<'_>; 2],
        [i, j]: [usize; 2],
        is_crossing: bool,
        origin: Point,
    ) -> Option<Self> {
        let ([p, q], [r, s]) = (a.path().edge(i), b.path().edge(j));
        let enters = find_perturbed_crossing([p, q], [r, s], is_crossing)?;
        // The heights have exact signs and are not both zero, so the fraction is within [0, 1].
        let (p_height, q_height): (R, R) = (cross_value(r, s, r, p), cross_value(r, s, r, q));
        let progress = p_height / (p_height - q_height);
        let ([x, y], [dx, dy]) = (offset::<R>(origin, p), offset::<R>(p, q));
        let point = [x + dx * progress, y + dy * progress];
        Some(Self { edges: [i as u32, j as u32], enters, point, progress })
    }

    /// The change in the other core's winding number at this crossing, along the boundary of `a`
    /// (side 0) or of `b` (side 1).
    fn winding_change(&self, side: usize) -> i32 {
        if self.enters == (side == 0) { 1 } else { -1 }
    }
}

fn intersection_area<R: Real>(a: &Core<'_>, b: &Core<'_>) -> R {
    // The intersection lies in both bounding boxes. Summing relative to a corner of their overlap
    // keeps the terms small, so little precision is lost.
    let origin = a.bounds().clamp(b.bounds().min);
    let max_stored: usize = STORED_CROSSINGS.max(a.path().xs.len() + b.path().xs.len());
    let mut crossings: Vec<Crossing<R>> = Vec::with_capacity(16);
    let is_complete: bool = !a.any_pair_of_edges(b, &mut |edges, is_crossing| {
        crossings.extend(Crossing::find([a, b], edges, is_crossing, origin));
        crossings.len() == max_stored
    });
    let mut sum: Sum<R> = Sum::new();
    for (side, core, other) in [(0, a, b), (1, b, a)] {
        let mut boundary_sum: BoundarySum<'_, R> =
            BoundarySum { core, other, side, origin, sum: &mut sum };
        if is_complete {
            boundary_sum.add_stored(&mut crossings);
        } else {
            boundary_sum.add_edge_by_edge(&mut crossings);
        }
    }
    let common = max_of(sum.total(), R::from(0.0)) * R::from(0.5);
    clamp_to_core_area(clamp_to_core_area(common, a), b)
}

/// Adds to the shoelace sum the parts of the boundary of `core` that are inside `other`.
struct BoundarySum<'a, R> {
    core: &'a Core<'a>,
    other: &'a Core<'a>,
    /// 0 if `core` is `a`, and 1 if it is `b`.
    side: usize,
    origin: Point,
    sum: &'a mut Sum<R>,
}

/// The position on a ring up to which the sum has been taken.
struct Cursor<R> {
    edge: usize,
    /// A point on `edge`, relative to the origin of the sum.
    point: [R; 2],
    /// The winding number of the other core at this point. It rises by one where the ring enters
    /// that core, and falls by one where the ring leaves.
    winding: i32,
}

impl<R: Real> BoundarySum<'_, R> {
    /// Sorts crossings into their order along this core's boundary.
    fn sort(&self, crossings: &mut [Crossing<R>]) {
        let side: usize = self.side;
        if side == 1 {
            for crossing in &mut *crossings {
                let [r, s] = self.core.path().edge(crossing.edges[1] as usize);
                crossing.progress = dot(offset(r, s), crossing.point);
            }
        }
        crossings.sort_unstable_by(|p, q| {
            p.edges[side]
                .cmp(&q.edges[side])
                .then_with(|| p.progress.partial_cmp(&q.progress).unwrap_or(Ordering::Equal))
        });
    }

    /// Adds this core's boundary, finding the crossings as it goes. `buffer` stores the crossings
    /// of only one edge at a time.
    #[cold]
    fn add_edge_by_edge(&mut self, buffer: &mut Vec<Crossing<R>>) {
        let (core, other, side, origin) = (self.core, self.other, self.side, self.origin);
        let cores: [&Core<'_>; 2] = if side == 0 { [core, other] } else { [other, core] };
        let mut edges: Vec<(usize, Bounds<f64>)> = Vec::new();
        any_edge_near(core, &other.bounds(), &mut |edge, [start, end]| {
            edges.push((edge, Bounds::between(start, end)));
            false
        });
        sort_by(&mut edges, |p, q| p.0.cmp(&q.0));
        for on_ring in edges.chunk_by(|p, q| q.0 < core.ring_of(p.0).end) {
            let ring: Range<usize> = core.ring_of(on_ring[0].0);
            let mut cursor: Cursor<R> =
                self.start(&ring, self.is_inside_other(core.path().point(ring.start)));
            for &(edge, bounds) in on_ring {
                buffer.clear();
                any_edge_near(other, &bounds, &mut |other_edge, _| {
                    let pair = if side == 0 { [edge, other_edge] } else { [other_edge, edge] };
                    buffer.extend(Crossing::find(cores, pair, false, origin));
                    false
                });
                self.sort(buffer);
                self.advance_through(&mut cursor, buffer);
            }
            self.finish(&mut cursor, &ring);
        }
    }

    /// Adds this core's boundary, given all the crossings.
    fn add_stored(&mut self, crossings: &mut [Crossing<R>]) {
        let (core, other, side) = (self.core, self.other, self.side);
        let edge = |crossing: &Crossing<R>| crossing.edges[side] as usize;
        self.sort(crossings);
        let mut rest: &[Crossing<R>] = crossings;
        while let Some(first) = rest.first() {
            let ring = core.ring_of(edge(first));
            let (on_ring, later) =
                rest.split_at(rest.partition_point(|crossing| edge(crossing) < ring.end));
            self.add_ring(ring, on_ring);
            rest = later;
        }
        // A ring with no crossings may still lie wholly inside the other core.
        core.any_ring(other, Ordering::Less, &mut |first_edge| {
            let ring = core.ring_of(first_edge);
            let next =
                crossings.get(crossings.partition_point(|crossing| edge(crossing) < ring.start));
            if next.is_none_or(|crossing| edge(crossing) >= ring.end) {
                self.add_ring(ring, &[]);
            }
            false
        });
    }

    /// Adds one ring, given its crossings in sorted order.
    fn add_ring(&mut self, ring: Range<usize>, crossings: &[Crossing<R>]) {
        let side: usize = self.side;
        // Find the first edge that has one endpoint inside the other core and one outside. The ring
        // starts on the same side as that edge does.
        let by_edge = crossings.chunk_by(|p, q| p.edges[side] == q.edges[side]);
        let change: Option<i32> = by_edge
            .map(|on_edge| {
                on_edge.iter().map(|crossing| crossing.winding_change(side)).sum::<i32>()
            })
            .find(|&change| change != 0);
        let starts_inside: bool = match change {
            Some(change) => change < 0,
            None => self.is_inside_other(self.core.path().point(ring.start)),
        };
        let mut cursor: Cursor<R> = self.start(&ring, starts_inside);
        self.advance_through(&mut cursor, crossings);
        self.finish(&mut cursor, &ring);
    }

    fn start(&self, ring: &Range<usize>, is_inside: bool) -> Cursor<R> {
        let point: [R; 2] = offset(self.origin, self.core.path().point(ring.start));
        Cursor { edge: ring.start, point, winding: i32::from(is_inside) }
    }

    /// Moves the cursor through some sorted crossings.
    fn advance_through(&mut self, cursor: &mut Cursor<R>, crossings: &[Crossing<R>]) {
        for crossing in crossings {
            self.advance(cursor, crossing.edges[self.side] as usize, crossing.point);
            cursor.winding += crossing.winding_change(self.side);
        }
    }

    /// Moves the cursor to the end of its ring.
    fn finish(&mut self, cursor: &mut Cursor<R>, ring: &Range<usize>) {
        self.advance(cursor, ring.end - 1, offset(self.origin, self.core.path().point(ring.end)));
    }

    /// Moves the cursor to the point `stop` on `edge`, and adds the pieces of boundary that it
    /// passes.
    ///
    /// Each piece is weighted by the winding number, so the sum is still right if rounding has put
    /// the crossings on an edge out of order.
    fn advance(&mut self, cursor: &mut Cursor<R>, edge: usize, stop: [R; 2]) {
        if cursor.winding != 0 {
            let (path, origin) = (self.core.path(), self.origin);
            let (mut from, winding): ([R; 2], R) =
                (cursor.point, R::from(f64::from(cursor.winding)));
            let passed = (cursor.edge + 1..edge + 1).map(|index| offset(origin, path.point(index)));
            for to in passed.chain([stop]) {
                self.sum.add((from[0] - to[0]) * (from[1] + to[1]) * winding);
                from = to;
            }
        }
        (cursor.edge, cursor.point) = (edge, stop);
    }

    /// Whether a point of this core is inside the other core, once `b` is perturbed.
    fn is_inside_other(&self, [x, y]: Point) -> bool {
        self.other.bounds().contains([x, y])
            && match locate(self.other, x, y) {
                Ordering::Equal => contains_perturbed(self.other, [x, y], self.side == 1),
                location => location.is_gt(),
            }
    }
}
