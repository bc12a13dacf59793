//! Large concave outlines, shared by the tests and the benchmarks. Each has about `count` vertices.

use std::f64::consts::TAU;

use super::random::Random;

pub type Rings = Vec<Vec<[f64; 2]>>;

/// A coastline with bays of every size, about the origin, with a radius of about 1.
pub fn island(random: &mut Random, count: usize) -> Rings {
    let waves: Vec<(f64, f64)> =
        (1..count.ilog2()).map(|octave| (f64::from(1 << octave) + 1.0, random.angle())).collect();
    let corner = |k: usize| {
        let angle = (k as f64 + random.between(0.0, 0.6)) * TAU / count as f64;
        let radius = waves
            .iter()
            .map(|(rate, phase)| (angle * rate + phase).sin() / rate)
            .sum::<f64>()
            .exp();
        [0.7 * radius * angle.cos(), 0.7 * radius * angle.sin()]
    };
    vec![(0..count).map(corner).collect()]
}

/// A band with 100 vertices to a turn.
pub fn spiral(count: usize) -> Rings {
    let point = |k: usize, offset: f64| {
        let turns = k as f64 / 50.0;
        [(turns * TAU).cos(), (turns * TAU).sin()].map(|part| part * (1.0 + turns + offset))
    };
    vec![
        (0..count / 2)
            .map(|k| point(k, 0.4))
            .chain((0..count / 2).rev().map(|k| point(k, 0.0)))
            .collect(),
    ]
}

/// Long diagonal teeth, whose boxes all overlap.
pub fn comb(count: usize) -> Rings {
    let length = count as f64;
    let teeth = (0..count / 2).flat_map(|k| [[k as f64, 0.0], [k as f64 + length, length]]);
    vec![teeth.chain([[(count / 2) as f64, 0.0], [0.0, -1.0]]).collect()]
}

/// A square plate with a grid of triangular holes.
pub fn sieve(count: usize) -> Rings {
    let across = (count / 3).isqrt();
    let side = 3.0 * across as f64 + 1.0;
    let holes = (0..across * across).map(|k| {
        let [x, y] = [k / across, k % across].map(|cell| 3.0 * cell as f64 + 1.0);
        vec![[x, y], [x + 2.0, y + 0.5], [x + 0.5, y + 2.0]]
    });
    holes.chain([vec![[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]]]).collect()
}

/// Unit squares at x = 4i + offset.
pub fn row_of_squares(count: usize, offset: f64) -> Rings {
    let square = |x: f64| vec![[x, 0.0], [x + 1.0, 0.0], [x + 1.0, 1.0], [x, 1.0]];
    (0..count / 4).map(|i| square(4.0 * i as f64 + offset)).collect()
}

/// A square spiral band. Those with offsets 0 and 2 interleave.
pub fn coil(count: usize, offset: f64) -> Rings {
    let point = |k: usize, side: f64| {
        let radius = 4.0 + k as f64 + offset + side;
        [
            [radius, 1.0 - radius],
            [radius - 1.0, radius],
            [-radius, radius - 1.0],
            [1.0 - radius, -radius],
        ][k % 4]
    };
    let (out, back) =
        ((0..count / 2).map(|k| point(k, 1.0)), (0..count / 2).rev().map(|k| point(k, 0.0)));
    vec![out.chain(back).collect()]
}

/// The nested rectangles [-i, i] × [0, i], which all stand on one line.
pub fn arches(count: usize) -> Rings {
    let arch = |size: f64| vec![[-size, 0.0], [size, 0.0], [size, size], [-size, size]];
    (1..=count / 4).map(|i| arch(i as f64)).collect()
}

/// Bars of height 1, each of which overlaps all the others.
pub fn bars(count: usize) -> Rings {
    let length = (count / 4) as f64;
    let bar = |x: f64| vec![[x, 0.0], [x + length, 0.0], [x + length, 1.0], [x, 1.0]];
    (0..count / 4).map(|i| bar(i as f64)).collect()
}

/// A ring that jumps back and forth along a line, and is off it only by rounding.
pub fn nearly_straight(count: usize) -> Rings {
    let along = (0..count as u64).map(|i| (7919 * i * i % 10_007) as f64 / 5003.0 - 1.0);
    vec![along.map(|t| [t, 0.7 * t + 0.1]).collect()]
}

/// Squares of side 10, each at a random offset within the unit square.
pub fn stacked_squares(count: usize) -> Rings {
    let mut random = Random(1);
    let square = |_| {
        let [x, y] = [(); 2].map(|()| random.between(0.0, 1.0));
        vec![[x, y], [x + 10.0, y], [x + 10.0, y + 10.0], [x, y + 10.0]]
    };
    (0..count / 4).map(square).collect()
}
