//! Point location, by the edges that a horizontal ray from the point crosses.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use fearless_simd::{f64x8, mask64x8, prelude::*};

use super::{Core, Edges};
use crate::bounds::Bounds;
use crate::convex;
use crate::predicate::{Lines, Path, bits, is_on_segment, orientation, vectorized};
use crate::scalar::{Point, max_of, min_of};

/// Counting crossings is fastest when the ray passes few runs. After this many runs the count is
/// abandoned, and the direction of the nearest crossed edge decides.
const COUNTED_RUNS: usize = 16;

/// Locates a point, which must be in the core's bounding box: `Greater` in the interior, `Equal` on
/// the boundary, and `Less` outside. The boundary of lines is the set of points where an odd number
/// of them end.
#[inline(always)]
pub(crate) fn locate(core: &Core<'_>, x: f64, y: f64) -> Ordering {
    match core {
        Core::Point(_) => Ordering::Greater,
        Core::Convex(polygon) if core.has_inside() => convex::locate(polygon, x, y),
        Core::Edges(edges) if edges.has_inside => locate_in_region(edges, x, y),
        _ if !is_on_an_edge(core, [x, y]) => Ordering::Less,
        _ if core.is_line_boundary([x, y]) => Ordering::Equal,
        _ => Ordering::Greater,
    }
}

/// Whether `test` passes for some edge whose bounding box intersects `query`. The test receives the
/// edge's index and its endpoints.
pub(crate) fn any_edge_near(
    core: &Core<'_>,
    query: &Bounds<f64>,
    test: &mut dyn FnMut(usize, [Point; 2]) -> bool,
) -> bool {
    vectorized!(|simd| {
        core.any_run(
            #[inline(always)]
            |node| node.hits(simd, query),
            |mut edges, _| {
                edges.any(|index| {
                    let edge = core.path().edge(index);
                    Bounds::between(edge[0], edge[1]).intersects_box(query) && test(index, edge)
                })
            },
        )
    })
}

fn is_on_an_edge(core: &Core<'_>, point: Point) -> bool {
    any_edge_near(core, &Bounds::between(point, point), &mut |_, edge| is_on_segment(edge, point))
}

/// Locates a point in a region by the even-odd rule.
fn locate_in_region(region: &Edges, x: f64, y: f64) -> Ordering {
    vectorized!(|simd| {
        let (core, path, Bounds { min, max }) = (Core::Edges(region), region.path(), region.bounds);
        // Cast the ray towards the nearer side of the bounding box.
        let eastwards = x - min[0] > max[0] - x;
        let ray_end_x = [min[0], max[0]][usize::from(eastwards)];
        let ray = Bounds::between([x, y], [ray_end_x, y]);
        // Only the parity of the number of bits in `crossings` matters.
        let (mut crossings, mut runs): (u64, usize) = (0, 0);
        let stopped_early = core.any_run(
            #[inline(always)]
            |node| node.hits(simd, &ray),
            #[inline(always)]
            |edges, _| {
                let edges = path.window(edges);
                let lines: Lines<_, f64x8<_>> =
                    Lines::new(simd, edges, region.bounds.max_coordinate());
                let [mut left, uncertain] = lines.sides(lines.projection([x, y]));
                if uncertain & edges.active != 0 {
                    let Some(exact_left) =
                        exact_left_mask(edges.points, uncertain & edges.active, x, y)
                    else {
                        return true;
                    };
                    left = left & !uncertain | exact_left;
                }
                let [_, start_y]: [f64x8<_>; 2] = edges.points.load(simd, 0);
                let [_, end_y]: [f64x8<_>; 2] = edges.points.load(simd, 1);
                let ends_above = end_y.simd_gt(y).to_bitmask();
                // A rising edge is east of the points on its left, and a falling edge is west of them.
                let on_ray_side = left ^ ends_above ^ select_unpredictable(eastwards, u64::MAX, 0);
                let straddling = start_y.simd_gt(y).to_bitmask() ^ ends_above;
                crossings ^= straddling & on_ray_side & edges.active;
                runs += 1;
                runs == COUNTED_RUNS
            },
        );
        // The search stops early either at an edge that contains the point, or after too many runs.
        if stopped_early && (runs < COUNTED_RUNS || is_on_an_edge(&core, [x, y])) {
            return Ordering::Equal;
        }
        let is_inside = if stopped_early {
            contains_perturbed(&core, [x, y], true)
        } else {
            crossings.count_ones() % 2 == 1
        };
        select_unpredictable(is_inside, Ordering::Greater, Ordering::Less)
    })
}

/// Whether the core contains a point that is perturbed by (ε, ε²), or by (-ε, -ε²) if `forwards` is
/// false. The point is inside exactly when the nearest edge to its east rises.
pub(super) fn contains_perturbed(core: &Core<'_>, point: Point, forwards: bool) -> bool {
    let is_above = move |[_, y]: Point| y > point[1] || (y == point[1] && !forwards);
    // The nearest edge so far, from its lower endpoint to its upper one, and whether it rises.
    let mut first: Option<([Point; 2], bool)> = None;
    // Returns the x beyond which the search can stop.
    let visit: &mut dyn FnMut(usize) -> f64 = &mut |edge| {
        let [start, end] = core.path().edge(edge);
        let rises = is_above(end);
        let [low, high] = if rises { [start, end] } else { [end, start] };
        // An edge through the point is east of it only if the perturbation is backwards.
        let is_east = || orientation(low, high, point).then(forwards.cmp(&true).reverse()).is_gt();
        if rises != is_above(start)
            && is_east()
            && first.is_none_or(|(other, _)| is_west_of([low, high], other))
        {
            first = Some(([low, high], rises));
        }
        first.map_or(f64::INFINITY, |([low, high], _)| max_of(low[0], high[0]))
    };
    vectorized!(|simd| {
        core.best_runs(
            simd,
            f64::INFINITY,
            #[inline(always)]
            |node| {
                let ray = Bounds { min: point, max: [f64::MAX, point[1]] };
                let on_ray = mask64x8::from_bitmask(simd, node.hits(simd, &ray));
                on_ray
                    .select(f64x8::simd_from(simd, node.min[0]), f64x8::splat(simd, f64::INFINITY))
            },
            |edges, _, limit| edges.map(&mut *visit).fold(limit, min_of),
        )
    });
    first.is_some_and(|(_, rises)| rises)
}

/// Whether edge `p` is west of edge `q`. Both must point upwards, their ranges of y must overlap,
/// and they must not cross.
fn is_west_of(p: [Point; 2], q: [Point; 2]) -> bool {
    let side = |[low, high]: [Point; 2], [a, b]: [Point; 2]| {
        orientation(low, high, a).then_with(|| orientation(low, high, b))
    };
    if p[0][1] >= q[0][1] { side(q, p).is_gt() } else { side(p, q).is_lt() }
}

/// A mask of those of `edges` that have the point on their left, or `None` if the point is on one
/// of them. Exact.
#[cold]
fn exact_left_mask(path: Path<'_>, edges: u64, x: f64, y: f64) -> Option<u64> {
    bits(edges).try_fold(0, |left: u64, edge| {
        let [start, end] = path.edge(edge);
        let side = orientation(start, end, [x, y]);
        (side.is_ne() || !Bounds::between(start, end).contains([x, y]))
            .then_some(left | u64::from(side.is_gt()) << edge)
    })
}
