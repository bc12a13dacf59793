//! The exact comparison of a distance with a sum of radii.
//!
//! It answers `within_distance`, and every yes-or-no question about a circle or a capsule: two round
//! shapes meet when their cores are within the sum of their radii.

use core::cmp::Ordering;

use crate::convex::{self, filter};
use crate::edges;
use crate::predicate::{Radii, Real, point_gap_sign, segment_gap_sign, upper_bound};
use crate::shapes::{Core, LazyCore, Resolved, View};

impl View<'_> {
    /// Compares the distance between the cores with the sum of both radii and `extra`, which must be
    /// positive. Unless `distinguish_touching` is set, the result may be `Equal` in place of `Less`.
    ///
    /// It tries the bounding boxes, then the constant-time filter, and then the exact test.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn compare_distance(
        &self,
        other: &Self,
        extra: f64,
        distinguish_touching: bool,
    ) -> Ordering {
        let radii: Radii = [self.radius, other.radius, extra];
        if let (Some(a), Some(b)) = (self.find_nearest_point(other), other.find_nearest_point(self))
        {
            return point_gap_sign(a, b, radii);
        }
        let ([x_gap, y_gap], limit) = (self.bounds.gaps(&other.bounds), upper_bound(radii));
        if !((x_gap <= limit) & (y_gap <= limit)) {
            return Ordering::Greater;
        }
        self.filter_distance(other, f64::sum(radii) as f32)
            .unwrap_or_else(|| compare_exactly(*self, *other, radii, distinguish_touching))
    }

    /// Compares the distance between the cores with `radius`, if one of them is a polygon, the other
    /// is convex, and the filter is conclusive.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(super) fn filter_distance(&self, other: &Self, radius: f32) -> Option<Ordering> {
        let (polygon, other) = match (self.get_operand(), other.get_operand()) {
            (Some(lhs), Some(rhs)) => return filter::compare_distance(lhs, rhs, radius),
            (Some(polygon), None) => (polygon, other),
            (None, polygon) => (polygon?, self),
        };
        let ends = other.get_segment_ends();
        let (offset, vector) = (
            filter::PointOffset::new(polygon, ends[0]),
            filter::compute_segment_vector(polygon.1, ends),
        );
        match other.core {
            LazyCore::Stored(Core::Point(_)) => {
                filter::compare_point_distance(polygon.0, offset, radius)
            }
            LazyCore::Segment { .. } => {
                filter::compare_segment_distance(polygon.0, offset, vector, radius)
            }
            _ => None,
        }
    }
}

#[inline(never)]
fn compare_exactly(
    lhs: View<'_>,
    rhs: View<'_>,
    radii: Radii,
    distinguish_touching: bool,
) -> Ordering {
    if lhs.is_empty() || rhs.is_empty() {
        return Ordering::Greater;
    }
    for (segment, point) in [(lhs, rhs), (rhs, lhs)] {
        if let (LazyCore::Segment { .. }, Some(point)) = (segment.core, point.get_point()) {
            return segment_gap_sign(segment.get_segment_ends(), point, radii);
        }
    }
    let (lhs, rhs) = if matches!(rhs.core, LazyCore::Box) { (rhs, lhs) } else { (lhs, rhs) };
    let mut buffers = (None, None);
    let a: Resolved<'_> = lhs.resolve(&mut buffers.0);
    // These pairs have not been filtered, because a filter needs a stored core.
    if let (LazyCore::Box, _) | (LazyCore::Segment { .. }, LazyCore::Segment { .. }) =
        (lhs.core, rhs.core)
        && let Some(sign) = a.to_view().filter_distance(&rhs, f64::sum(radii) as f32)
    {
        return sign;
    }
    let b: Resolved<'_> = rhs.resolve(&mut buffers.1);
    if a.cores_meet(&b) {
        Ordering::Less
    } else if let (Some(lhs), Some(rhs)) = (a.core.chains(), b.core.chains()) {
        let nearest = convex::nearest(&lhs, &rhs);
        segment_gap_sign(nearest.edge, nearest.corner, radii)
    } else {
        edges::gap_sign(&a.core, &b.core, radii, distinguish_touching)
    }
}
