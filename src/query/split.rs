//! The two pieces of a polygon on either side of a line.

use core::cmp::Ordering;

use num_traits::Float;
use smallvec::SmallVec;

use crate::convex::Chains;
use crate::predicate::{
    Extended, LANES, Real, Side, cross_value, dot_sign, is_in_safe_range, normalise, offset,
    orientation, with_real, zero_crossing,
};
use crate::scalar::{Point, Precision, max_of, narrow_point, widen_point};
use crate::shapes::Polygon;

/// A vertex within this many ulps of the line can replace a rounded crossing as an end of the cut.
const SNAP_ULPS: f64 = 8.0;

/// # Splitting
impl<T: Float> Polygon<T> {
    /// The piece on the left of the line from `a` through `b`, and the piece on its right. O(n log n).
    ///
    /// The pieces share the two ends of their cut, so they touch and never overlap. Those ends are
    /// within 8 ulps of the line, counted at the largest coordinate of the polygon and `a`. If the line
    /// cuts off nothing, or a sliver that rounding cannot represent, one piece is the whole polygon
    /// and the other is `None`. Both are `None` if `a` and `b` are equal or not finite.
    ///
    /// A piece that is a few ulps wide can give [`Error::Collapsed`](crate::Error::Collapsed) when it is posed.
    ///
    /// ```
    /// let rock = polyhit::Polygon::rectangle([0.0, 0.0], [4.0, 2.0], 0.0)?;
    /// let pieces = rock.split_by_line([1.0, 0.0], [1.0, 1.0]);
    /// assert_eq!(pieces.map(|piece| piece.unwrap().area()), [6.0, 2.0]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn split_by_line(&self, a: impl Into<[T; 2]>, b: impl Into<[T; 2]>) -> [Option<Self>; 2] {
        let (a, b): ([T; 2], [T; 2]) = (a.into(), b.into());
        let Some(side) = self.side_of_line(a, b) else { return [None, None] };
        let line @ [a, b] = [widen_point(a), widen_point(b)];
        let cut = (side == Side::On)
            .then(|| find_cut(&self.convex.chains(), line, &Precision::of::<T>()));
        let build_piece = |[start, end]: [Point; 2]| {
            let on_left = self
                .vertices()
                .iter()
                .filter(|&&vertex| orientation(start, end, widen_point(vertex)).is_gt());
            let mut points: SmallVec<[[T; 2]; 2 * LANES]> = on_left.copied().collect();
            points.extend([narrow_point(start), narrow_point(end)]);
            Self::from_hull(&mut points).ok()
        };
        if let Some([start, end]) = cut.flatten()
            && let pieces @ [Some(_), Some(_)] =
                [build_piece([start, end]), build_piece([end, start])]
        {
            return pieces;
        }
        // The whole polygon goes to the side of the vertex that is furthest from the line.
        let vertices = self.vertices().iter().copied().map(widen_point);
        let heights = vertices.map(|vertex| cross_value::<Extended>(a, b, a, vertex));
        let furthest = heights.reduce(|a, b| if b.magnitude() > a.magnitude() { b } else { a });
        let is_left = furthest.is_some_and(|height| height.sign().is_gt());
        [is_left, !is_left].map(|is_chosen| is_chosen.then(|| self.clone()))
    }
}

/// The rounded points at which a line enters and leaves a polygon, or `None` if it cuts off at most a
/// sliver.
fn find_cut(polygon: &Chains<'_>, [a, b]: [Point; 2], precision: &Precision) -> Option<[Point; 2]> {
    let in_safe_range = polygon.in_safe_range & is_in_safe_range(a) & is_in_safe_range(b);
    let edges = (0..polygon.len()).map(|index| polygon.path.edge(index));
    let find_crossing = |start_side: Ordering| {
        let edge = edges.clone().find(|&[start, end]| {
            orientation(a, b, start) == start_side && orientation(a, b, end) != start_side
        })?;
        let point = with_real!(in_safe_range, R => zero_crossing::<R>(edge, edge.map(|end| cross_value(a, b, a, end))));
        Some((precision.round)([0, 1].map(|k| if a[k] == b[k] { a[k] } else { point[k] })))
    };
    let mut cut = [find_crossing(Ordering::Greater)?, find_crossing(Ordering::Less)?];
    // Rounding tilts the cut, which can put a vertex beyond one of its ends on the wrong side. That
    // vertex becomes the end, and since this tilts the cut again, there are two passes.
    for [vertex, _] in edges.clone().chain(edges) {
        let side = orientation(a, b, vertex);
        if cut.contains(&vertex) || orientation(cut[0], cut[1], vertex) == side {
            continue;
        }
        let ulp = precision.ulp(max_of(polygon.max_coordinate, max_of(a[0].abs(), a[1].abs())));
        let distance = cross_value::<Extended>(a, b, a, vertex) / normalise(offset(a, b)).1;
        if distance.magnitude().rounded() > SNAP_ULPS * ulp {
            return None;
        } else if dot_sign(a, b, cut[0], vertex).is_lt() {
            cut[0] = vertex;
        } else if dot_sign(a, b, cut[1], vertex).is_gt() {
            cut[1] = vertex;
        }
    }
    Some(cut)
}
