//! Constant-time filters on the [proxies](super::proxy) of convex cores, at rest or under a pose.
//! Each returns `None` if it is inconclusive.
//!
//! They are all the separating axis test. The edges of one proxy are in eight lanes, in the frame
//! of the other proxy, whose vertices are broadcast from memory. The *separation* of an edge is the
//! least signed distance of those vertices outside it, times its length.
//!
//! - If every separation is negative the cores overlap, because the proxies lie inside them.
//! - If a separation exceeds the deviations of both cores, the edge's normal separates them.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use fearless_simd::{f32x8, prelude::*};

use super::proxy::{DISTANCE_ERROR, MIN_EXTENT, Proxy, compute_extent};
use crate::convex::{Convex, Frame};
use crate::predicate::{LANES, Segments, lane_max, lane_min, offset, vectorized};
use crate::scalar::{Point, max_of};

/// A bound on the error of a separation, as a fraction of r·S. Here r is the extent of the edge's
/// own core, and S is the sum of both extents and the 1-norm of the offset between the origins.
/// With ε = 2⁻²⁴, whether or not multiply-adds are fused:
///
/// - A stored coordinate is off by ε·r. A rotated one is at most 1.42r and is off by 6ε·r, from
///   that error, the rounded cosine and sine, and three roundings.
/// - A component of an edge is at most 1.42r, and is off by 13.5ε·r.
/// - A component of the vector from an edge to a vertex is at most 1.42S, and is off by 7.5ε·S.
/// - So each of the two products is off by 30ε·r·S. Rounding them and their sums adds 9ε·r·S.
/// - An edge's own deviation is such a product too, within one core, and is off by 15ε·r·S.
/// - The edge's length is off by 19ε·r. It multiplies the other core's deviation, under 1.42S, and
///   a radius, which can only matter up to 2S. That adds 65ε·r·S.
///
/// The total is 149ε·r·S, and the constant is 160ε.
///
/// The rounded vertices of a posed shape are within [`Frame::error`] δ of the exact ones, and so is
/// their hull. That changes a separation by at most δ times the edge's length, which adds 1.5r·δ.
const SEPARATION_ERROR: f32 = 80.0 * f32::EPSILON;

/// Squared distances do not overflow while S is below this.
const MAX_JOINT_EXTENT: f32 = 1e15;

/// A convex core, and its frame unless it is at rest.
pub(crate) type Operand<'a> = (&'a Convex, Option<&'a Frame>);

/// The vector from a point to the origin of a proxy, in that proxy's frame, and the error of the
/// core's pose. Unlike a [`Point`], it can be passed to a vector kernel in registers.
#[derive(Clone, Copy)]
pub(crate) struct PointOffset(pub(crate) [f32; 2], pub(crate) Option<f32>);

impl PointOffset {
    #[inline(always)]
    pub(crate) fn new(operand @ (_, frame): Operand<'_>, point: Point) -> Self {
        let vector = compute_segment_vector(frame, [point, find_origin(operand)]);
        Self(vector, frame.map(|frame| frame.error as f32))
    }
}

fn find_origin((convex, frame): Operand<'_>) -> Point {
    frame.map_or(convex.bounds.min, |frame| frame.origin)
}

/// The vector of a segment in the frame of a proxy.
#[inline(always)]
pub(crate) fn compute_segment_vector(frame: Option<&Frame>, [start, end]: [Point; 2]) -> [f32; 2] {
    let [x, y] = frame.map_or(offset(start, end), |frame| frame.compute_offset(start, end));
    [x as f32, y as f32]
}

/// The edges of one proxy, in the frame of another proxy or of a point.
pub(crate) struct ProxyEdges<'a, S: Simd> {
    convex: &'a Convex,
    edges: Segments<f32x8<S>>,
    /// The quantities that are called S and δ at [`SEPARATION_ERROR`].
    joint_extent: f32,
    pose_error: f32,
    /// A bound on the error of a separation.
    error: f32,
}

impl<'a, S: Simd> ProxyEdges<'a, S> {
    /// Translates `vertices`, which are those of the proxy of `convex`, by `offset`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn new(
        convex: &'a Convex,
        vertices: [f32x8<S>; 2],
        [x, y]: [f32; 2],
        other_extent: f32,
        pose_error: Option<f32>,
    ) -> Self {
        let extent = compute_extent(&convex.bounds);
        let (edges, joint_extent) =
            (Proxy::to_edges(vertices), extent + other_extent + (x.abs() + y.abs()));
        let error = compute_error(extent, joint_extent, pose_error);
        let edges = Segments { x: edges.x + x, y: edges.y + y, ..edges };
        Self { convex, edges, joint_extent, pose_error: pose_error.unwrap_or(-0.0), error }
    }

    /// The edges of `lhs` in the frame of `rhs`, and those of `rhs` in the frame of `lhs`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn of_pair(simd: S, lhs: Operand<'a>, rhs: Operand<'a>) -> [Self; 2] {
        let ((a, a_frame), (b, b_frame)) = (lhs, rhs);
        let (a_extent, b_extent) = (compute_extent(&a.bounds), compute_extent(&b.bounds));
        let origins @ [a_origin, b_origin] = [find_origin(lhs), find_origin(rhs)];
        let (a_offset, b_offset) = (
            compute_segment_vector(b_frame, [b_origin, a_origin]),
            compute_segment_vector(a_frame, origins),
        );
        let ([cos, sin], error) = match (a_frame, b_frame) {
            (None, None) => {
                let [x, y] = a_offset;
                return [
                    Self::new(a, a.proxy.load(simd), [x, y], b_extent, None),
                    Self::new(b, b.proxy.load(simd), [-x, -y], a_extent, None),
                ];
            }
            (Some(a), None) => (a.rotation, a.error),
            (None, Some(b)) => ([b.rotation[0], -b.rotation[1]], b.error),
            (Some(a), Some(b)) => (a.compute_rotation(b), a.error + b.error),
        };
        let (cos, sin, error) = (cos as f32, sin as f32, Some(error as f32));
        [
            Self::new(a, a.proxy.load_rotated(simd, [cos, sin]), a_offset, b_extent, error),
            Self::new(b, b.proxy.load_rotated(simd, [cos, -sin]), b_offset, a_extent, error),
        ]
    }

    /// The separation of each edge from the origin.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn separate_origin(&self) -> f32x8<S> {
        self.edges.dx.mul_sub(self.edges.y, self.edges.dy * self.edges.x)
    }

    /// The separation of each edge from the nearest vertex of `other`, or from the furthest one.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn separate(&self, other: &Self, is_furthest: bool) -> f32x8<S> {
        let (Segments { dx, dy, .. }, Proxy { xs, ys }) = (self.edges, &other.convex.proxy);
        let mut best = [dy.mul_sub(xs[0], dx * ys[0]), dy.mul_sub(xs[1], dx * ys[1])];
        for vertex in 2..LANES {
            let (old, new) = (best[vertex % 2], dy.mul_sub(xs[vertex], dx * ys[vertex]));
            best[vertex % 2] = if is_furthest { lane_max(old, new) } else { lane_min(old, new) };
        }
        let best =
            if is_furthest { lane_max(best[0], best[1]) } else { lane_min(best[0], best[1]) };
        best + self.separate_origin()
    }

    /// A mask of the edges whose separation certainly exceeds their own deviation plus `margins`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn select_outside(&self, separations: f32x8<S>, margins: f32x8<S>) -> u32 {
        let deviations = f32x8::simd_from(margins.token(), self.convex.deviations().of_edges);
        separations.simd_gt(margins + deviations + self.error).to_bitmask() as u32
    }

    /// A mask of the edges whose separation is not certainly negative.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn select_uncertain(&self, separations: f32x8<S>) -> u32 {
        let inside = separations.simd_lt(-self.error).to_bitmask() as u32;
        u32::from(self.convex.header().edge_mask) & !inside
    }

    /// The deviation of `other`, times an upper bound on the length of each edge.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn scale_deviation(&self, other: &Self) -> f32x8<S> {
        (self.edges.dx.abs() + self.edges.dy.abs()) * other.convex.deviations().max
    }

    /// Compares a distance between cores with `radius`. `squares` are the squared distances between
    /// their proxies' edges and vertices, and `deviation` is the sum of their deviations.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn compare_squares(
        &self,
        squares: f32x8<S>,
        deviation: f32,
        radius: f32,
        [is_overlapping, is_disjoint]: [bool; 2],
    ) -> Option<Ordering> {
        let error = DISTANCE_ERROR * (self.joint_extent + radius) + self.pose_error;
        let (low, high) = (radius - error, radius + error + deviation);
        let is_near = is_overlapping | squares.simd_lt(low * low.abs()).any_true();
        let is_far = is_disjoint & squares.simd_gt(high * high).all_true();
        let sign = select_unpredictable(is_near, Ordering::Less, Ordering::Greater);
        ((is_near != is_far) & (self.joint_extent < MAX_JOINT_EXTENT)).then_some(sign)
    }
}

/// A bound on the error of a separation. See [`SEPARATION_ERROR`].
#[inline(always)]
fn compute_error(extent: f32, joint_extent: f32, pose_error: Option<f32>) -> f32 {
    // The first product overflows before a separation can, and then no lane is conclusive.
    let rounding_error = (32.0 * extent) * joint_extent * (SEPARATION_ERROR / 32.0);
    pose_error.map_or(rounding_error, |error| rounding_error + 1.5 * extent * error)
}

/// Returns `Greater` if two cores certainly overlap, and `Less` if they are certainly disjoint.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn overlap<S: Simd>(simd: S, lhs: Operand<'_>, rhs: Operand<'_>) -> Option<Ordering> {
    let [a, b] = &ProxyEdges::of_pair(simd, lhs, rhs);
    let (a_separations, b_separations) = (a.separate(b, false), b.separate(a, false));
    let outside = a.select_outside(a_separations, a.scale_deviation(b))
        | b.select_outside(b_separations, b.scale_deviation(a));
    decide(outside, a.select_uncertain(a_separations) | b.select_uncertain(b_separations))
}

/// Returns `Greater` if a point is certainly inside a core, and `Less` if it is certainly outside.
#[cfg_attr(not(no_forced_inlining), inline(always))]
pub(crate) fn locate<S: Simd>(
    simd: S,
    convex: &Convex,
    PointOffset(offset, error): PointOffset,
) -> Option<Ordering> {
    let edges = ProxyEdges::new(convex, convex.proxy.load(simd), offset, -0.0, error);
    let separations = edges.separate_origin();
    decide(
        edges.select_outside(separations, f32x8::splat(simd, -0.0)),
        edges.select_uncertain(separations),
    )
}

/// Whether the polygon `outer` covers `inner`.
pub(crate) fn covers(outer: Operand<'_>, inner: Operand<'_>) -> Option<bool> {
    vectorized!(|simd| {
        let [outer, inner] = &ProxyEdges::of_pair(simd, outer, inner);
        let separations = outer.separate(inner, true);
        let outside = outer.select_outside(separations, f32x8::splat(simd, -0.0));
        let uncertain = outer.select_uncertain(separations + outer.scale_deviation(inner));
        decide(outside, uncertain).map(Ordering::is_gt)
    })
}

/// Compares the distance between two cores with a positive `radius`. A separation divided by its
/// edge's length is a lower bound on the distance, and decides most pairs.
pub(crate) fn compare_distance(
    lhs: Operand<'_>,
    rhs: Operand<'_>,
    radius: f32,
) -> Option<Ordering> {
    vectorized!(|simd| {
        let [a, b] = &ProxyEdges::of_pair(simd, lhs, rhs);
        let (mut outside, mut uncertain, mut is_disjoint): (u32, u32, bool) = (0, 0, false);
        for (own, other) in [(a, b), (b, a)] {
            let (separations, lengths) =
                (own.separate(other, false), own.edges.squared_lengths().sqrt());
            outside |=
                own.select_outside(separations, lengths * (radius + other.convex.deviations().max));
            uncertain |= own.select_uncertain(separations);
            is_disjoint |= separations.simd_gt(own.error).any_true();
        }
        if let Some(sign) = decide(outside, uncertain) {
            return Some(sign.reverse());
        }
        let mut squares = f32x8::splat(simd, f32::INFINITY);
        for (own, other) in [(a, b), (b, a)] {
            let Proxy { xs, ys } = &other.convex.proxy;
            for vertex in 0..LANES {
                squares = squares.min(own.edges.squared_distances([xs[vertex], ys[vertex]]));
            }
        }
        let deviation = a.convex.deviations().max + b.convex.deviations().max;
        a.compare_squares(squares, deviation, radius, [false, is_disjoint])
    })
}

/// Compares the distance from a point to a core with `radius`, which may be zero.
pub(crate) fn compare_point_distance(
    convex: &Convex,
    PointOffset(offset, error): PointOffset,
    radius: f32,
) -> Option<Ordering> {
    vectorized!(|simd| {
        let own = ProxyEdges::new(convex, convex.proxy.load(simd), offset, -0.0, error);
        let (separations, squares) =
            (own.separate_origin(), own.edges.squared_distances([0.0_f32; 2]));
        let relation =
            [own.select_uncertain(separations) == 0, separations.simd_gt(own.error).any_true()];
        own.compare_squares(squares, own.convex.deviations().max, radius, relation)
    })
}

/// Compares the distance from a segment to a core with `radius`, which may be zero. The segment
/// starts at the point of the offset, and its vector is given in the proxy's frame.
pub(crate) fn compare_segment_distance(
    convex: &Convex,
    PointOffset(offset, pose_error): PointOffset,
    [x, y]: [f32; 2],
    radius: f32,
) -> Option<Ordering> {
    vectorized!(|simd| {
        let extent = max_of(max_of(x.abs(), y.abs()), MIN_EXTENT);
        let own = ProxyEdges::new(convex, convex.proxy.load(simd), offset, extent, pose_error);
        let (edges, zero) = (own.edges, f32x8::splat(simd, 0.0));
        let separations = own.separate_origin() + lane_min(edges.dy.mul_sub(x, edges.dx * y), zero);
        // The segment's own axis is tested against the vertices in the lanes.
        let (sides, error) =
            (edges.x.mul_sub(y, edges.y * x), compute_error(extent, own.joint_extent, pose_error));
        let (right, left) = (sides.simd_gt(error), sides.simd_lt(-error));
        let is_overlapping =
            (own.select_uncertain(separations) == 0) & right.any_true() & left.any_true();
        let is_disjoint =
            separations.simd_gt(own.error).any_true() | right.all_true() | left.all_true();
        let segment = Segments { x: zero, y: zero, dx: zero + x, dy: zero + y };
        let squares = edges.squared_distances([0.0_f32; 2]).min(edges.squared_distances([x, y]));
        let squares = squares.min(segment.squared_distances([edges.x, edges.y]));
        own.compare_squares(squares, convex.deviations().max, radius, [is_overlapping, is_disjoint])
    })
}

/// Returns `Less` if an edge is `outside`, and `Greater` if none is `uncertain`. It branches only on
/// whether the filter is conclusive, because the result itself is unpredictable.
#[inline(always)]
fn decide(outside: u32, uncertain: u32) -> Option<Ordering> {
    // Two conditions would compile to two branches, so both masks are tested with one range check.
    let is_inconclusive = (1..1 << LANES).contains(&(outside << LANES | uncertain));
    (!is_inconclusive).then_some(select_unpredictable(
        outside == 0,
        Ordering::Greater,
        Ordering::Less,
    ))
}
