//! Whether one polygon covers another.

use crate::convex::Convex;
use crate::predicate::{cross_sign, orientation};

/// Whether `outer` covers `inner`. Exact.
///
/// Tests each edge of `outer` against the support point of `inner` along that edge's outward
/// normal. The support point advances as the edges rotate, so one pass over both polygons is
/// enough.
pub(crate) fn covers(outer: &Convex, inner: &Convex) -> bool {
    let (outer, inner) = (outer.chains(), inner.chains());
    (0..4).all(|quadrant| {
        let mut rest = inner.chain(quadrant);
        outer.chain(quadrant).all(|edge| {
            let [start, end] = outer.path.edge(edge);
            let heads_outwards = |[from, to]: [_; 2]| cross_sign(from, to, start, end).is_gt();
            while !rest.is_empty() && heads_outwards(inner.path.edge(rest.start)) {
                rest.start += 1;
            }
            orientation(start, end, inner.path.point(rest.start)).is_ge()
        })
    })
}
