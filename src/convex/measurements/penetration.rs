//! The minimum translation that separates two convex cores. It is given by the face of their
//! Minkowski difference that is nearest to the origin.

use core::hint::select_unpredictable;

use fearless_simd::{f64x4, prelude::*};

use crate::convex::predicates::difference::{Difference, Span};
use crate::convex::{Chains, Convex};
use crate::predicate::{Path, Real, Segments, cross, dot, offset, vectorized, with_real};
use crate::scalar::{Point, max_of, min_of, negate, power_of_two};

/// The shortest translation of the second shape that ends its overlap with the first.
#[derive(Clone, Copy)]
pub(crate) struct MinTranslation {
    /// The unit direction of the translation, which is the inward normal of the nearest face.
    pub(crate) normal: Point,
    pub(crate) depth: f64,
}

/// The vector kernel tests every edge against every vertex, so it takes only shapes whose edge
/// counts have at most this product.
const MAX_PAIRS_IN_LANES: usize = 576;

/// [`min_translation`] in vector lanes, for polygons or segments whose bounding boxes intersect.
/// The depth is zero if they are disjoint.
///
/// Returns `None` if the shapes are large, outside the safe range, or within rounding error of
/// touching.
pub(crate) fn simd_min_translation(a: &Convex, b: &Convex) -> Option<MinTranslation> {
    vectorized!(|simd| {
        let (lhs, rhs) = (a.chains(), b.chains());
        if !(lhs.in_safe_range && rhs.in_safe_range && lhs.len() * rhs.len() <= MAX_PAIRS_IN_LANES)
        {
            return None;
        }
        let of_a = Shallowest::new(simd, &lhs, rhs.path.part(0, rhs.len()));
        let of_b = Shallowest::new(simd, &rhs, lhs.path.part(0, lhs.len()));
        // The translation moves `b`, so the edges of `b` are reversed to give normals that point into
        // it.
        let of_b = Shallowest { dx: -of_b.dx, dy: -of_b.dy, ..of_b };
        let (min_translation, squared_depth) = of_a.or_shallower(of_b).min_translation();
        // No difference of coordinates exceeds twice the max coordinate, so the error in a depth is
        // under 2^-48 times the max coordinate.
        let error_bound = power_of_two(-48) * max_of(lhs.max_coordinate, rhs.max_coordinate);
        (squared_depth.abs() > error_bound * error_bound).then_some(min_translation)
    })
}

/// In each lane, the edge with the least penetration depth so far. The depth of an edge is how far
/// the other polygon extends behind it.
#[derive(Clone, Copy)]
struct Shallowest<S: Simd> {
    /// The signed squared depth, which is negative if the edge separates the polygons.
    squared_depth: f64x4<S>,
    dx: f64x4<S>,
    dy: f64x4<S>,
}

impl<S: Simd> Shallowest<S> {
    /// The translation for the lane with the least depth, and that lane's signed squared depth.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn min_translation(self) -> (MinTranslation, f64) {
        let least = self.squared_depth.reduce_min();
        let lane = self.squared_depth.simd_eq(least).to_bitmask().trailing_zeros() as usize % 4;
        let (dx, dy) = (self.dx[lane], self.dy[lane]);
        let length = (dx * dx + dy * dy).square_root();
        // Adding zero, and subtracting from zero, both avoid a negative zero.
        let normal = [dy / length + 0.0, 0.0 - dx / length];
        (MinTranslation { normal, depth: max_of(least, 0.0).square_root() }, least)
    }

    /// Tests every edge of `polygon` against all of the other polygon's `vertices`.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn new(simd: S, polygon: &Chains<'_>, vertices: Path<'_>) -> Self {
        let infinity = f64x4::splat(simd, f64::INFINITY);
        let mut best = Self { squared_depth: infinity, dx: infinity, dy: infinity };
        for window in polygon.path.windows_of_four(0..polygon.len()) {
            let Segments { x, y, dx, dy } = Segments::<f64x4<S>>::new(simd, window);
            let mut height = -infinity;
            for (&vertex_x, &vertex_y) in vertices.xs.iter().zip(vertices.ys) {
                height = height.max(dy.mul_sub(x - vertex_x, dx * (y - vertex_y)));
            }
            let is_padding = dx.simd_eq(0.0) & dy.simd_eq(0.0);
            // A height is the edge's depth times its length.
            let squared_depth =
                is_padding.select(infinity, height * height.abs() / dx.mul_add(dx, dy * dy));
            best = best.or_shallower(Self { squared_depth, dx, dy });
        }
        best
    }

    #[cfg_attr(not(no_forced_inlining), inline(always))]
    fn or_shallower(self, other: Self) -> Self {
        let is_less = other.squared_depth.simd_lt(self.squared_depth);
        Self {
            squared_depth: other.squared_depth.min(self.squared_depth),
            dx: is_less.select(other.dx, self.dx),
            dy: is_less.select(other.dy, self.dy),
        }
    }
}

/// The minimum translation of `b` out of `a`, or of `a` out of `b` if `swapped` is set. The cores
/// must intersect, and at least one must have edges.
pub(crate) fn min_translation(a: &Chains<'_>, b: &Chains<'_>, swapped: bool) -> MinTranslation {
    let difference = Difference { a, b };
    with_real!(difference.is_in_safe_range(), R => search_difference::<R>(difference, swapped))
}

fn search_difference<R: Real>(difference: Difference<'_>, swapped: bool) -> MinTranslation {
    let mut search: NearestFace<'_, R> =
        NearestFace { difference, least: R::huge(), start: [0; 2], of_a: false };
    if difference.a.len() + difference.b.len() <= 2 * MAX_UNSPLIT_FACES {
        (0..4).for_each(|quadrant| search.walk(difference.chain(quadrant)));
    } else {
        search.search_spans([0, 1, 2, 3].map(|quadrant| difference.chain(quadrant)));
    }
    let (Difference { a, b, .. }, [i, j]) = (difference, search.start);
    let (a, b, start) = select_unpredictable(swapped, (b, a, [j, i]), (a, b, [i, j]));
    let face = Difference { a, b }.face(start, search.of_a ^ swapped);
    let (outwards, length) = face.normal::<R>();
    MinTranslation { normal: negate(outwards), depth: (face.height::<R>() / length).rounded() }
}

/// A span of up to this many faces is searched face by face. A longer span is split.
const MAX_UNSPLIT_FACES: usize = 12;

/// A branch-and-bound search for the face of the difference whose line is nearest to the origin.
struct NearestFace<'a, R> {
    difference: Difference<'a>,
    /// The squared distance of the nearest face so far. `start` and `of_a` identify that face.
    least: R,
    start: [usize; 2],
    of_a: bool,
}

impl<R: Real> NearestFace<'_, R> {
    /// Measures every face of the span.
    fn walk(&mut self, mut span: Span) {
        while let Some(face) = self.difference.next_face(&mut span) {
            let along: [R; 2] = offset(face.edge[0], face.edge[1]);
            let height = cross(along, offset(face.edge[0], face.vertex));
            let squared = height * height / dot(along, along);
            // Keep the face's indices rather than its coordinates, because integers can be selected
            // without a branch.
            let is_nearer = squared < self.least;
            let start =
                [span.a.start - usize::from(face.of_a), span.b.start - usize::from(!face.of_a)];
            self.start[0] = select_unpredictable(is_nearer, start[0], self.start[0]);
            self.start[1] = select_unpredictable(is_nearer, start[1], self.start[1]);
            self.of_a = select_unpredictable(is_nearer, face.of_a, self.of_a);
            self.least = min_of(squared, self.least);
        }
    }

    /// Searches the spans in order of their lower bounds, and skips those that cannot contain a
    /// nearer face. A span bulges outwards from its chord, so none of its faces is nearer than the
    /// chord's line.
    fn search_spans<const N: usize>(&mut self, spans: [Span; N]) {
        let mut bounded = spans.map(|span| (self.squared_chord_height(&span), span));
        bounded
            .sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(core::cmp::Ordering::Equal));
        for (bound, span) in bounded {
            if self.least <= bound {
                return;
            } else if span.len() <= MAX_UNSPLIT_FACES {
                self.walk(span);
            } else {
                self.search_spans(self.difference.split(span));
            }
        }
    }

    /// The signed squared distance from the origin to the line of the span's chord. It is negative
    /// if the origin is on the outer side.
    fn squared_chord_height(&self, span: &Span) -> R {
        if span.len() == 0 {
            return R::from(0.0);
        }
        let ([a0, b0], [a1, b1]) = (self.difference.start(span), self.difference.end(span));
        let (a_part, b_part): ([R; 2], [R; 2]) = (offset(a1, a0), offset(b0, b1));
        let chord = [a_part[0] + b_part[0], a_part[1] + b_part[1]];
        let height = cross(chord, offset(b0, a0));
        height * height.magnitude() / dot(chord, chord)
    }
}
