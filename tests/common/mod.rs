//! Generators of inputs, and the exact oracle that results are checked against.

pub mod figure;
pub mod holes;
pub mod adversarial;
#[macro_use]
pub mod kinds;
pub mod lattice;
pub mod oracle;
pub mod outlines;
pub mod random;

use std::fmt::Debug;

use num_traits::Float;
use polyhit::Polygon;
use random::Random;
pub use random::{cases, quick_or_full, scaled};

pub trait Scalar: Float + Debug {}

impl<T: Float + Debug> Scalar for T {}

/// Runs a generic check as one test in `f32` and one in `f64`.
macro_rules! for_both_floats {
    ($($check:ident),* $(,)?) => {
        mod in_f32 { $(#[test] fn $check() { super::$check::<f32>() })* }
        mod in_f64 { $(#[test] fn $check() { super::$check::<f64>() })* }
    };
}

pub fn adversarial_pairs<T: Scalar>(
    count: u64,
) -> impl Iterator<Item = (Polygon<T>, Polygon<T>, Random)> {
    cases(count).filter_map(|mut random| {
        let [a, b] = adversarial::pair::<T>(&mut random).map(Polygon::convex_hull);
        Some((a.ok()?, b.ok()?, random))
    })
}

pub fn polygon<T: Scalar>(points: &[[f64; 2]]) -> Polygon<T> {
    Polygon::new(points.iter().map(|&point| adversarial::cast::<T>(point))).unwrap()
}

pub fn corners_of_box(left: f64, bottom: f64, right: f64, top: f64) -> Vec<[f64; 2]> {
    vec![[left, bottom], [right, bottom], [right, top], [left, top]]
}

pub fn aligned_box<T: Scalar>(left: f64, bottom: f64, right: f64, top: f64) -> Polygon<T> {
    polygon(&corners_of_box(left, bottom, right, top))
}

pub fn circle(count: usize, center: [f64; 2], radius: f64) -> Vec<[f64; 2]> {
    let angles = (0..count).map(|k| k as f64 * std::f64::consts::TAU / count as f64);
    angles
        .map(|angle| [center[0] + radius * angle.cos(), center[1] + radius * angle.sin()])
        .collect()
}

/// The largest magnitude of any coordinate.
pub fn reach<T: Scalar>(points: &[[T; 2]]) -> T {
    points.iter().flatten().fold(T::zero(), |reach, value| reach.max(value.abs()))
}

/// The longer side of the box around some points, at most `f64::MAX`.
pub fn extent<T: Scalar>(lists: &[&[[T; 2]]]) -> f64 {
    let side = |k: usize| {
        let values = || lists.iter().copied().flatten().map(|p| p[k].to_f64().unwrap());
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    };
    side(0).max(side(1)).min(f64::MAX)
}

pub fn wide<T: Scalar>(point: [T; 2]) -> [f64; 2] {
    point.map(|value| value.to_f64().unwrap())
}

/// The eight turns and mirrors of the square.
pub fn symmetries<T: Scalar>() -> impl Iterator<Item = impl Fn([T; 2]) -> [T; 2] + Copy> {
    (0..8).map(|bits| {
        move |[x, y]: [T; 2]| {
            let [x, y] = [if bits & 1 == 0 { x } else { -x }, if bits & 2 == 0 { y } else { -y }];
            if bits & 4 == 0 { [x, y] } else { [y, x] }
        }
    })
}
