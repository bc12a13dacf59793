//! How to separate a convex shape from a region or a line that it overlaps.
//!
//! The true minimum translation of a concave shape is costly to find. This kernel picks one edge
//! and separates the convex shape from that edge alone. That is enough for a sweep to tell whether
//! a motion increases the penetration.

use core::cmp::Ordering;

use super::{Core, any_edge_near, locate, nearest};
use crate::convex::{MinTranslation, convex_moments};
use crate::predicate::{Extended, Real, cross_value, dot, right_normal, segment_distance};
use crate::scalar::{Point, negate};

/// An edge that a convex shape penetrates.
#[derive(Clone, Copy)]
pub(crate) struct PenetratedEdge {
    pub(crate) edge: [Point; 2],
    /// The translation of the edge that separates it from the convex shape.
    pub(crate) translation: MinTranslation,
}

/// Among the edges of `obstacle` that overlap a convex shape, finds the one nearest to that shape's
/// centre. If no edge overlaps it, the shape is wholly inside the obstacle, and the result is the
/// nearest of all the edges.
///
/// While the centre is outside the obstacle, the edges that face the shape take precedence. Where a
/// vertex of the obstacle enters a side of the shape, one of its two edges can face away, and the
/// normal of that edge is not the normal of the contact.
///
/// The convex shape is `core` with `radius`. `translation_of_edge` gives the minimum translation
/// that separates an edge from that shape, or `None` if they do not overlap.
pub(crate) fn penetrated_edge(
    core: &Core<'_>,
    radius: f64,
    obstacle: &Core<'_>,
    translation_of_edge: &dyn Fn([Point; 2]) -> Option<MinTranslation>,
) -> PenetratedEdge {
    let centre @ [x, y] = match core {
        Core::Convex(convex) if core.has_inside() => convex_moments::<true>(convex).centroid,
        _ => core.bounds().centre(),
    };
    let is_centre_outside = locate(obstacle, x, y).is_lt();
    let mut best: Option<((bool, Extended), PenetratedEdge)> = None;
    any_edge_near(obstacle, &core.bounds().padded(radius), &mut |_, edge| {
        let Some(shortest) = translation_of_edge(edge) else { return false };
        // The shortest translation is no use if it leaves the shape on the inner side of the edge.
        let outwards = translation_past(core, radius, edge);
        let faces_away = obstacle.has_inside() && dot(shortest.normal, outwards.normal) <= 0.0;
        let rank = (faces_away && is_centre_outside, segment_distance(edge, centre));
        if best.is_none_or(|(least, _)| rank < least) {
            let translation = if faces_away { outwards } else { shortest };
            best = Some((rank, PenetratedEdge { edge, translation }));
        }
        false
    });
    best.map(|(_, penetrated)| penetrated).unwrap_or_else(|| {
        let nearest = nearest(&Core::Point(centre), obstacle);
        let translation = if radius > 0.0 || core.has_inside() {
            translation_past(core, radius, nearest.edge)
        } else {
            MinTranslation { normal: negate(nearest.normal()), depth: nearest.distance }
        };
        PenetratedEdge { edge: nearest.edge, translation }
    })
}

/// The translation of an edge's line that leaves the whole convex shape on its right, which is the
/// outer side.
fn translation_past(core: &Core<'_>, radius: f64, [start, end]: [Point; 2]) -> MinTranslation {
    let (normal, length) = right_normal::<Extended>([end, start]);
    let support: Point = match core {
        Core::Convex(convex) => {
            let chains = convex.chains();
            chains.path.point(chains.support_vertex([end, start], Ordering::Less))
        }
        _ => core.path().point(0),
    };
    let depth = (cross_value::<Extended>(start, end, start, support) / length).rounded();
    MinTranslation { normal, depth: depth + radius }
}
