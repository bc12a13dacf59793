//! Point sets chosen to break floating-point geometry.

use std::f64::consts::TAU;
use std::vec::Vec;

use num_traits::Float;

use super::random::Random;

/// Common corner counts. They straddle 4 and 8 lanes, the 17-point stack buffer, and 8 edges a chain.
pub const SIZES: [usize; 18] = [3, 3, 4, 4, 4, 5, 6, 7, 8, 9, 10, 16, 17, 18, 28, 33, 40, 90];

/// Pairs of corner counts on both sides of the other limits at which the library changes its method.
pub const THRESHOLD_SIZES: [[usize; 2]; 9] = [
    [12, 13], // faces that `penetration` walks without splitting
    [20, 21], // edges that `distance_to_point` measures without a search
    [48, 49], // corners that `cast_ray` tests in lanes
    [60, 61], // edges in one block of the convexity check
    [64, 65], // bits in a mask, and edges under one node of a tree
    [10, 16], // 160 pairs of edges in `intersection_area`
    [7, 23],
    [24, 24], // 576 pairs of edges in `penetration`
    [24, 25],
];

pub fn cast<T: Float>(point: [f64; 2]) -> [T; 2] {
    point.map(|value| T::from(value).unwrap().max(T::min_value()).min(T::max_value()))
}

/// The next float up or down.
pub fn nudge<T: Float>(value: T, up: bool) -> T {
    let step = T::from(super::oracle::ulp(value)).unwrap();
    (if up { value + step } else { value - step }).max(T::min_value()).min(T::max_value())
}

/// Any finite value, with every exponent equally likely.
pub fn any_value<T: Float>(random: &mut Random) -> T {
    let smallest = T::min_positive_value() * T::epsilon();
    let [low, high] = [smallest, T::max_value()].map(|limit| limit.to_f64().unwrap().log2());
    let size = match random.below(8) {
        0 => random.pick(&[T::zero(), smallest, T::min_positive_value(), T::one(), T::max_value()]),
        _ => cast([random.between(low, high).exp2(), 0.0])[0],
    };
    random.pick(&[size, -size])
}

/// Points of arbitrary bits, NaN and infinity included. Most coordinates are small changes to earlier
/// ones, or they would never be near each other.
pub fn bit_patterns<T: Float>(random: &mut Random, count: usize) -> Vec<[T; 2]> {
    let width = if size_of::<T>() == 8 { 64 } else { 32 };
    let (mut words, variety) = (std::vec![random.bits(), random.bits()], 3 + random.below(8));
    while words.len() < 2 * count {
        let (word, bit) = (random.pick(&words), 1_u64 << random.below(width));
        words.push(match random.below(variety) {
            0 => word,
            1 => word ^ bit,
            2 => word.wrapping_add(random.bits() % 7).wrapping_sub(3),
            3 => word ^ (random.bits() % bit),
            4 => word ^ 1 << (width - 1),
            5 => word & !(bit - 1),
            6 => word | (bit - 1),
            7 => word & (bit - 1),
            _ => random.bits(),
        });
    }
    let value = |word: u64| match width {
        64 => T::from(f64::from_bits(word)).unwrap(),
        _ => T::from(f32::from_bits(word as u32)).unwrap(),
    };
    words.chunks(2).take(count).map(|pair| [value(pair[0]), value(pair[1])]).collect()
}

/// A convex ring of whole numbers with about `size` corners, and many parallel sides.
fn lattice_ring(random: &mut Random, size: usize) -> Vec<[f64; 2]> {
    let reach = 1 + size as i32 / 8;
    let mut steps: Vec<[f64; 2]> =
        (1..size).map(|_| [random.whole(-reach, reach), random.whole(-reach, reach)]).collect();
    steps.push([0, 1].map(|k| -steps.iter().map(|step| step[k]).sum::<f64>()));
    steps.sort_by(|a, b| a[1].atan2(a[0]).total_cmp(&b[1].atan2(b[0])));
    let mut at = [0.0; 2];
    steps
        .iter()
        .map(|step| {
            at = [at[0] + step[0], at[1] + step[1]];
            at
        })
        .collect()
}

/// `size` points on a rotated ellipse with a major radius of 1, which may be a sliver.
pub fn oval(random: &mut Random, size: usize) -> Vec<[f64; 2]> {
    let thickness = random.pick(&[1.0, 1.0, 0.5, 1e-2, 1e-4, 1e-9]);
    let ((sin, cos), jitter) = (random.angle().sin_cos(), random.pick(&[0.0, 0.9]));
    let corner = |k: usize| {
        let (y, x) = ((k as f64 + random.between(0.0, jitter)) * TAU / size as f64).sin_cos();
        [x * cos - y * thickness * sin, x * sin + y * thickness * cos]
    };
    (0..size).map(corner).collect()
}

/// Two point sets whose hulls are likely to touch, nearly touch, share sides or nest.
pub fn pair<T: Float>(random: &mut Random) -> [Vec<[T; 2]>; 2] {
    let is_at_threshold = random.below(6) == 0;
    let sizes = if is_at_threshold {
        random.pick(&THRESHOLD_SIZES)
    } else {
        [random.pick(&SIZES), random.pick(&SIZES)]
    };
    if random.below(10) == 0 {
        return sizes.map(|size| {
            (0..size.min(12)).map(|_| [any_value(random), any_value(random)]).collect()
        });
    }
    if random.below(10) == 0 {
        let finite = |value: T| value.max(T::min_value()).min(T::max_value());
        let mut a: Vec<[T; 2]> =
            bit_patterns(random, sizes[0] + sizes[1]).iter().map(|p| p.map(finite)).collect();
        let b = a.split_off(sizes[0]);
        return [a, b];
    }
    // Only an oval has exactly the number of corners that is asked for.
    let on_lattice = !is_at_threshold && random.below(5) < 3;
    let [a, mut b] =
        sizes.map(|size| if on_lattice { lattice_ring(random, size) } else { oval(random, size) });
    let index = random.below(a.len());
    let (corner, next) = (a[index], a[(index + 1) % a.len()]);
    let outwards = |p: &[f64; 2]| p[0] * (next[1] - corner[1]) - p[1] * (next[0] - corner[0]);
    let nearest = *b.iter().min_by(|p, q| outwards(p).total_cmp(&outwards(q))).unwrap();
    let middle = [0, 1].map(|k| (corner[k] + next[k]) / 2.0);
    let (from, to, factor) = match random.below(8) {
        0 => (nearest, corner, 1.0),
        1 => (nearest, middle, 1.0),
        2 => (nearest, middle, random.pick(&[0.25, 1e-6, 1e6])),
        3 => (random.pick(&b), corner, random.pick(&[1.0, 0.125])),
        4 => {
            b = a.clone();
            random.pick(&[
                (corner, corner, 1.0),
                (corner, corner, 0.5),
                (corner, next, -1.0),
                (corner, next, 1.0),
            ])
        }
        _ if on_lattice => (nearest, corner.map(|value| value + random.whole(-3, 3)), 1.0),
        _ => (
            [0.0; 2],
            [random.between(-2.0, 2.0), random.between(-2.0, 2.0)],
            random.pick(&[1.0, 0.2]),
        ),
    };
    b.iter_mut().for_each(|p| *p = [0, 1].map(|k| (p[k] - from[k]) * factor + to[k]));

    let [least, most] =
        [T::min_positive_value(), T::max_value()].map(|v| v.to_f64().unwrap().log2().round());
    let exponents = [
        least - 12.0,
        least / 2.0,
        least / 7.0,
        most / 7.0,
        most / 2.0 - 12.0,
        most / 2.0,
        most - 4.0,
    ];
    let scale = if random.below(3) == 0 {
        (random.pick(&exponents).round() + random.whole(-3, 3)).exp2()
    } else {
        1.0
    };
    let shift = random.pick(&[
        0.0,
        0.0,
        0.0,
        3.0,
        -1000.0,
        (0.01 / T::epsilon().to_f64().unwrap()).sqrt().round(),
    ]);
    let mut both = [a, b].map(|ring| {
        ring.iter().map(|p| cast(p.map(|v| (v + shift) * scale))).collect::<Vec<[T; 2]>>()
    });
    if random.below(3) == 0 {
        both[1]
            .iter_mut()
            .flatten()
            .filter(|_| random.below(2) == 0)
            .enumerate()
            .for_each(|(k, v)| *v = nudge(*v, k % 3 != 0));
    }
    random.shuffle(&mut both);
    both
}

/// A corner, or a point on, next to or away from a side.
pub fn point_near<T: Float>(random: &mut Random, ring: &[[T; 2]]) -> [T; 2] {
    let index = random.below(ring.len());
    let (p, q) =
        (ring[index], ring[(index + random.pick(&[0, 1, 1, 1, 2, ring.len() / 2])) % ring.len()]);
    let half = T::from(0.5).unwrap();
    let point = [p[0] * half + q[0] * half, p[1] * half + q[1] * half];
    match random.below(8) {
        0 | 1 => point.map(|value| nudge(value, random.below(2) == 0)),
        2 => [p[0], random.pick(ring)[1]],
        3 => [any_value(random), p[1]],
        _ => point,
    }
}
