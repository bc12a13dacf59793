//! Whether two convex polygons or segments intersect. A filter runs first, and the exact test runs
//! if the filter is inconclusive.

use core::cmp::Ordering;

use super::separating_axes;
use crate::convex::filters::{boxes, filter};
use crate::convex::{Convex, Kind};
use crate::predicate::{HAS_VECTORS, vectorized};

/// Returns `Less` if the shapes are disjoint, `Equal` if they only touch, and `Greater` if they
/// overlap. Exact. Their bounding boxes must intersect.
///
/// Unless `distinguish_touching` is set, overlapping shapes that share a vertex may give `Equal`.
#[inline(always)]
pub(crate) fn overlap_sign(a: &Convex, b: &Convex, distinguish_touching: bool) -> Ordering {
    // A `match` would compile to a jump table, whose loads delay every misprediction.
    let kind = a.header().kind.max(b.header().kind);
    if kind >= Kind::Small {
        test_polygons(a, b, kind, distinguish_touching)
    } else if kind == Kind::Box {
        test_boxes(a, b, distinguish_touching)
    } else {
        a.bounds.compute_overlap_sign(&b.bounds)
    }
}

fn test_boxes(a: &Convex, b: &Convex, distinguish_touching: bool) -> Ordering {
    vectorized!(|simd| {
        match boxes::overlap(simd, a, b) {
            Some(sign) => sign,
            None if !distinguish_touching && boxes::share_vertex(simd, a, b) => Ordering::Equal,
            None => separating_axes::test_small(a, b, distinguish_touching),
        }
    })
}

fn test_polygons(a: &Convex, b: &Convex, kind: Kind, distinguish_touching: bool) -> Ordering {
    if !HAS_VECTORS {
        return separating_axes::test_faces(a, b);
    } else if kind == Kind::Small {
        // For so few vertices the exact test is as quick as a filter.
        return separating_axes::test_small(a, b, distinguish_touching);
    }
    vectorized!(|simd| {
        filter::overlap(simd, (a, None), (b, None))
            .unwrap_or_else(|| separating_axes::test_chains(a, b, distinguish_touching))
    })
}
