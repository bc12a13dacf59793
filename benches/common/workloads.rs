//! Seeded pairs of convex polygons.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use num_traits::Float;
use polyhit::Polygon;

use super::random::Random;

pub type Ring = Vec<[f64; 2]>;

/// The range of corner counts of each polygon in a pair.
pub type Sizes = [RangeInclusive<usize>; 2];

/// Both sides of each step in the code, and unequal pairs.
pub const SIZES: &[Sizes] = &[
    [3..=3, 3..=3],
    [4..=4, 4..=4],
    [6..=6, 6..=6],
    [8..=8, 8..=8],
    [9..=9, 9..=9],
    [10..=10, 10..=10],
    [12..=12, 12..=12],
    [16..=16, 16..=16],
    [20..=20, 20..=20],
    [24..=24, 24..=24],
    [64..=64, 64..=64],
    [1000..=1000, 1000..=1000],
    [5..=5, 7..=7],
    [10..=10, 12..=12],
    [13..=13, 19..=19],
    [4..=4, 300..=300],
];

/// For questions about one polygon.
pub const EQUAL_SIZES: &[Sizes] = SIZES.split_at(12).0;

/// For the families that the code was not tuned on.
pub const UNTUNED_SIZES: &[Sizes] =
    &[[4..=4, 4..=4], [7..=7, 7..=7], [11..=11, 21..=21], [100..=100, 100..=100]];

/// The rows for [`mixed_pairs`]. Rows of a single size hide the cost of mispredicted branches.
pub const MIXED_ROWS: &[(Family, Sizes)] = &[
    (Family::Ovals, [3..=8, 3..=8]),
    (Family::Ovals, [3..=24, 3..=24]),
    (Family::Slivers, [3..=24, 3..=24]),
    (Family::Ovals, [57..=57, 70..=70]),
    (Family::Ovals, [4..=4, 20..=20]),
];

/// The sizes as one word of a row's name, such as `8`, `4v20` or `3to8`.
pub fn size_label(sizes: &Sizes) -> String {
    let [first, second] = sizes.each_ref().map(|range| match (range.start(), range.end()) {
        (start, end) if start == end => start.to_string(),
        (start, end) => format!("{start}to{end}"),
    });
    if first == second { first } else { format!("{first}v{second}") }
}

/// The code was tuned on `Ovals`. The other families check it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// Uneven corners on an ellipse. With four corners, rotated rectangles, except in mixed rows.
    Ovals,
    /// The same, 200 times as long as they are wide.
    Slivers,
    /// Regular polygons.
    Circles,
    /// Whole-number coordinates.
    Tiles,
    /// Kilometre-sized shapes around (1e7, 1e7).
    Map,
    /// One shape a thousandth the size of the other.
    Unequal,
    /// Hulls of the outlines in the files named on the command line.
    Hulls,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    /// At random, with bounding boxes that overlap.
    Boxes,
    /// Within 0.1% of touching, on either side.
    Near,
    /// The second at half size, over the first.
    Nested,
    /// Sharing one corner.
    Vertex,
    /// Sharing one side.
    Edge,
    /// At random, up to a few diameters apart.
    Apart,
    /// With bounding boxes that do not overlap.
    Far,
}

pub fn cast<T: Float>(point: [f64; 2]) -> [T; 2] {
    point.map(|value| T::from(value).unwrap())
}

pub fn wide<T: Float>(value: T) -> f64 {
    value.to_f64().unwrap()
}

/// A convex ring about the origin, with a radius of about 1. Four corners make a rectangle.
pub fn ring(random: &mut Random, family: Family, corners: usize) -> Ring {
    ring_on_ellipse(random, family, corners, corners == 4)
}

fn ring_on_ellipse(
    random: &mut Random,
    family: Family,
    corners: usize,
    evenly_spaced: bool,
) -> Ring {
    let (thickness, jitter) = match family {
        Family::Slivers => (0.005, 0.7),
        Family::Circles => (1.0, 0.0),
        _ => (random.between(0.4, 1.0), 0.7),
    };
    let (radius, (sin, cos)) = (random.between(0.7, 1.3), random.angle().sin_cos());
    let corner = |k: usize| {
        let step = if evenly_spaced { 0.5 } else { random.between(0.0, jitter) };
        let (y, x) = ((k as f64 + step) * TAU / corners as f64).sin_cos();
        [radius * (x * cos - y * thickness * sin), radius * (x * sin + y * thickness * cos)]
    };
    (0..corners).map(corner).collect()
}

pub fn moved(ring: &[[f64; 2]], by: [f64; 2]) -> Ring {
    ring.iter().map(|p| [p[0] + by[0], p[1] + by[1]]).collect()
}

/// Moves `b` beside `a`. Both start about the origin.
fn place(random: &mut Random, a: &Ring, b: &Ring, placing: Placing) -> Ring {
    let (sin, cos) = random.angle().sin_cos();
    let along = |p: &[f64; 2]| p[0] * cos + p[1] * sin;
    match placing {
        Placing::Boxes => moved(b, [random.between(-2.5, 2.5), random.between(-2.5, 2.5)]),
        Placing::Apart | Placing::Far => {
            moved(b, [random.between(-6.0, 6.0), random.between(-6.0, 6.0)])
        }
        Placing::Nested => b.iter().map(|p| p.map(|value| value / 2.0)).collect(),
        Placing::Near => {
            let fixed = Polygon::convex_hull(a.clone()).unwrap();
            let (mut low, mut high) = (0.0, 4.0);
            for _ in 0..18 {
                let middle = (low + high) / 2.0;
                let trial = Polygon::convex_hull(moved(b, [middle * cos, middle * sin])).unwrap();
                *(if fixed.intersects(&trial) { &mut low } else { &mut high }) = middle;
            }
            let distance = high * random.between(0.999, 1.001);
            moved(b, [distance * cos, distance * sin])
        }
        Placing::Vertex => {
            let to = a.iter().max_by(|p, q| along(p).total_cmp(&along(q))).unwrap();
            let from = b.iter().min_by(|p, q| along(p).total_cmp(&along(q))).unwrap();
            moved(&moved(b, [-from[0], -from[1]]), *to)
        }
        Placing::Edge => {
            // Turn and scale `b` until its first side lies back along a side of `a`.
            let side = random.below(a.len());
            let (from, to) = (a[(side + 1) % a.len()], a[side]);
            let local = moved(b, [-b[0][0], -b[0][1]]);
            let ([x, y], [u, v]) = (local[1], [to[0] - from[0], to[1] - from[1]]);
            let [c, s] = [u * x + v * y, v * x - u * y].map(|part| part / (x * x + y * y));
            let mut placed = moved(
                &local.iter().map(|p| [p[0] * c - p[1] * s, p[0] * s + p[1] * c]).collect::<Ring>(),
                from,
            );
            placed[1] = to;
            placed
        }
    }
}

/// Pairs made from the rings that `source` gives, as many as keep the data in the second-level cache.
pub fn placed_pairs<T: Float>(
    family: Family,
    corners: usize,
    placing: Placing,
    mut source: impl FnMut(&mut Random) -> [Ring; 2],
) -> Vec<[Polygon<T>; 2]> {
    let mut random = Random(corners as u64);
    let attempts = std::iter::repeat_with(|| {
        let [a, mut b] = source(&mut random);
        if family == Family::Unequal {
            b.iter_mut().flatten().for_each(|value| *value *= 1e-3);
        }
        let b = place(&mut random, &a, &b, placing);
        let site = [random.between(-4.0, 4.0), random.between(-4.0, 4.0)];
        let to_world = |p: [f64; 2]| match family {
            Family::Tiles => p.map(|value| (value * (corners * corners) as f64).round()),
            Family::Map => p.map(|value| 1e7 + value * 1e3),
            _ => p,
        };
        let [a, b] = [a, b].map(|ring| {
            Polygon::convex_hull(moved(&ring, site).into_iter().map(to_world).map(cast::<T>))
        });
        let (a, b) = (a.ok()?, b.ok()?);
        let (p, q) = (a.bounds(), b.bounds());
        let boxes_meet = (0..2).all(|k| p.min[k] <= q.max[k] && q.min[k] <= p.max[k]);
        (placing == Placing::Apart || boxes_meet != (placing == Placing::Far)).then_some([a, b])
    });
    attempts.flatten().take((16_384 / corners).clamp(32, 1024)).collect()
}

/// Pairs with fixed numbers of corners. Four corners make a rectangle.
pub fn pairs<T: Float>(
    family: Family,
    sizes: [usize; 2],
    placing: Placing,
) -> Vec<[Polygon<T>; 2]> {
    placed_pairs(family, sizes[0].max(sizes[1]), placing, |random| {
        sizes.map(|size| ring(random, family, size))
    })
}

/// Pairs whose corner counts are drawn from the ranges. Four corners make a general quadrilateral.
pub fn mixed_pairs<T: Float>(
    family: Family,
    sizes: Sizes,
    placing: Placing,
) -> Vec<[Polygon<T>; 2]> {
    let most_corners = *sizes[0].end().max(sizes[1].end());
    placed_pairs(family, most_corners, placing, |random| {
        sizes.each_ref().map(|range| {
            let corners = range.start() + random.below(range.end() - range.start() + 1);
            ring_on_ellipse(random, family, corners, false)
        })
    })
}

/// A point in the bounding box of the first polygon of each pair.
pub fn points<T: Float>(pairs: &[[Polygon<T>; 2]]) -> Vec<[T; 2]> {
    let mut random = Random(7);
    let inside = |[a, _]: &[Polygon<T>; 2]| {
        cast([0, 1].map(|k| random.between(wide(a.bounds().min[k]), wide(a.bounds().max[k]))))
    };
    pairs.iter().map(inside).collect()
}
