//! The area of the intersection of two convex polygons.

use super::common_part::trace;
use super::moments::convex_area;
use super::small_overlap::{MAX_EDGE_PAIRS, SmallOverlap, small_common_area};
use crate::convex::{Convex, overlap_sign};
use crate::predicate::{Real, Sum, cross, offset, vectorized, with_real};
use crate::scalar::{Point, max_of, min_of, narrow_positive};

/// The area of the intersection, which is positive exactly when the polygons overlap. `a` must be
/// the smaller polygon.
pub(crate) fn common_area(a: &Convex, b: &Convex) -> f64 {
    match small_overlap(a, b) {
        Some(overlap) if !overlap.is_nearly_whole => overlap.area,
        Some(overlap) => clamp_to_areas(overlap.area, a, b),
        None if overlap_sign(a, b, true).is_le() => 0.0,
        None => with_real!(a.is_in_safe_range() && b.is_in_safe_range(), R => {
            narrow_positive(clamp_to_areas(traced_area::<R>(a, b), a, b).rounded())
        }),
    }
}

/// The area of the intersection divided by the area of the union.
pub(crate) fn iou(a: &Convex, b: &Convex) -> f64 {
    let overlap = small_overlap(a, b);
    if let Some(SmallOverlap { area, whole_areas: [a_area, b_area], .. }) = overlap
        && a.is_inline() & b.is_inline()
    {
        // The filter has already computed both polygons' areas, and with so few vertices the result
        // stays within the error bound of `iou_from_areas`. Disjoint polygons give zero without a
        // branch, which would often be mispredicted.
        let union_area = max_of(a_area + (b_area - area), f64::MIN_POSITIVE);
        return min_of(area / union_area, 1.0);
    }
    let filtered: Option<f64> = overlap.map(|overlap| overlap.area);
    if filtered.map_or_else(|| overlap_sign(a, b, true).is_le(), |area| area == 0.0) {
        return 0.0;
    }
    with_real!(a.is_in_safe_range() && b.is_in_safe_range(), R => {
        let (a_area, b_area): (R, R) = (convex_area(a), convex_area(b));
        let common = filtered.map_or_else(|| traced_area(a, b), R::from);
        iou_from_areas(min_of(common, min_of(a_area, b_area)), a_area, b_area)
    })
}

/// The intersection over union of two overlapping shapes. `common` is the area of their
/// intersection, and must be at most the smaller of their areas.
///
/// An error E in `common` changes the result by E (A + B) / (U U'), where A and B are the areas, U
/// is the area of their union and U' is its computed value. U' is at least the larger area, so the
/// change is at most 2E / U. The areas are off by 4 ulps each, or 16u of U', and the three
/// operations here add 3u. Those 19u are below 3e-15.
pub(crate) fn iou_from_areas<R: Real>(common: R, a_area: R, b_area: R) -> f64 {
    narrow_positive(min_of((common / (a_area + (b_area - common))).rounded(), 1.0))
}

/// Runs the filter for small polygons. Returns `None` if it does not apply, or declines.
fn small_overlap(a: &Convex, b: &Convex) -> Option<SmallOverlap> {
    vectorized!(|simd| {
        let (a, b) = (a.chains(), b.chains());
        let is_small = a.in_safe_range & b.in_safe_range & (a.len() * b.len() <= MAX_EDGE_PAIRS);
        if is_small { small_common_area(simd, &a, &b) } else { None }
    })
}

/// The least of `area` and the areas of the two polygons.
fn clamp_to_areas<R: Real>(area: R, a: &Convex, b: &Convex) -> R {
    min_of(area, min_of(convex_area(a), convex_area(b)))
}

/// The area of the intersection of two overlapping polygons, found by tracing its boundary. If the
/// boundaries do not cross, one polygon lies inside the other, and this returns a huge value for the
/// caller to clamp to the smaller area.
fn traced_area<R: Real>(a: &Convex, b: &Convex) -> R {
    // A vertex of the smaller polygon is near the intersection, so coordinates relative to that
    // vertex lose little precision.
    let origin = a.chains().path.point(0);
    let zero = R::from(0.0);
    let (mut first, mut previous, mut sum) = (None, [zero; 2], Sum::new());
    let crossed = trace(&a.chains(), &b.chains(), |base: Point, [dx, dy]: [R; 2], _| {
        let [x, y]: [R; 2] = offset(origin, base);
        let [x0, y0] = *first.get_or_insert([x + dx, y + dy]);
        let vertex = [(x + dx) - x0, (y + dy) - y0];
        sum.add(cross(previous, vertex));
        previous = vertex;
    });
    if crossed { max_of(sum.total(), zero) * R::from(0.5) } else { R::huge() }
}
