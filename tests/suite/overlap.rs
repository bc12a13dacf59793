//! `relate`, `covers`, rectangles and the common part, against exact clipping.

use crate::common::kinds::AnyShapeExt;
use crate::common::oracle::{self, Grid, assert_close, exact_pair, rational, ulp};
use crate::common::random::Random;
use crate::common::{
    Scalar, adversarial, adversarial_pairs, aligned_box, cases, circle, extent, polygon, reach,
    scaled,
};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use polyhit::{AnyShape, Error, Polygon, Region, Relation};

for_both_floats!(
    relations_and_common_areas_match_exact_clipping,
    iou_of_boxes_is_accurate_at_every_scale,
    iou_with_a_region_is_within_its_stated_error,
    many_crossings_are_all_found,
    axis_parallel_sides_cross_exactly,
    bad_rectangles_are_refused,
);

/// Checks everything that holds for any pair, and returns the exact `iou`.
fn check<T: Scalar>(a: &Polygon<T>, b: &Polygon<T>) -> f64 {
    let (exact_a, exact_b, grid) = exact_pair(a.vertices(), b.vertices());
    let twice = oracle::twice_common_area(&exact_a, &exact_b);
    let relation = match oracle::intersects(&exact_a, &exact_b) {
        false => Relation::Disjoint,
        true if twice.is_zero() => Relation::Touching,
        true => Relation::Overlapping,
    };
    assert_eq!([a.relate(b), b.relate(a)], [relation; 2], "{a:?} {b:?}");
    assert_eq!(
        a.covers(b),
        exact_b.iter().all(|p| oracle::locate(&exact_a, p).is_ge()),
        "{a:?} {b:?}"
    );

    let (area, iou, part) = (a.intersection_area(b), a.iou(b), a.intersection(b));
    assert_eq!(
        (area, iou, &part),
        (b.intersection_area(a), b.iou(a), &b.intersection(a)),
        "{a:?} {b:?}"
    );
    assert!(iou <= T::one() && a.iou(a) == T::one(), "{a:?} {b:?}");
    if relation != Relation::Overlapping {
        assert_eq!((area, iou, part), (T::zero(), T::zero(), None), "{a:?} {b:?}");
        return 0.0;
    }
    assert!(area <= a.area().min(b.area()), "{a:?} {b:?}");
    assert!(area > T::zero() && iou > T::zero(), "{a:?} {b:?}");

    let common = BigRational::new_raw(twice.numer().clone(), twice.denom() * 2);
    let size = extent(&[a.vertices()]).max(extent(&[b.vertices()]));
    if (1e-150..1e150).contains(&size) {
        let expected = grid.unscale(common.clone(), 2);
        assert_close(area, &expected, 1e-14 * size * size + ulp(area), &(a, b));
        // In `f64`, since the rounded corners of a sliver can enclose more than `T` can hold.
        let widened = |part: &Polygon<T>| {
            Polygon::new(part.vertices().iter().map(|p| p.map(|v| v.to_f64().unwrap()))).unwrap()
        };
        let part_area = part.as_ref().map_or(0.0, |part| widened(part).area());
        let rounding = ulp(reach(&[a.vertices(), b.vertices()].concat()));
        assert_close(part_area, &expected, 16.0 * size * rounding + 4.0 * ulp(part_area), &(a, b));
    }
    if a.covers(b) {
        assert_eq!(part.as_ref(), Some(b), "{a:?} {b:?}");
    }
    let [a_twice, b_twice] =
        [exact_a, exact_b].map(|ring| oracle::moments(&[ring]).0.numer().clone());
    BigRational::new_raw(twice.numer().clone(), (a_twice + b_twice) * twice.denom() - twice.numer())
        .to_f64()
        .unwrap()
}

fn relations_and_common_areas_match_exact_clipping<T: Scalar>() {
    let overlapping = adversarial_pairs::<T>(1200).filter(|(a, b, _)| check(a, b) > 0.0).count();
    assert!(overlapping > scaled(200));
}

#[track_caller]
fn check_iou<T: Scalar>(a: &Polygon<T>, b: &Polygon<T>) {
    let (actual, expected) = (a.iou(b).to_f64().unwrap(), check(a, b));
    let tolerance = if size_of::<T>() == 4 { 1e-6 } else { 1e-10 };
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} for {a:?} {b:?}");
}

fn iou_of_boxes_is_accurate_at_every_scale<T: Scalar>() {
    let huge = T::max_value().to_f64().unwrap() / 1e8;
    for mut random in cases(2000) {
        let scale = random.pick(&[1.0, 1.0, 1.0, huge, 1.0 / huge]);
        let center = [0, 1].map(|_| random.pick(&[0.0, 100.0, 1e7]) * random.between(0.5, 1.0));
        let (size, angle) = (
            [100.0, random.pick(&[100.0, 30.0, 1.0, 0.01])],
            random.pick(&[0.0, 1.0, 1.0]) * random.angle(),
        );
        let slide = random.pick(&[0.0, 1e-12, 1e-5, 10.0, 60.0]);
        let lift = random.pick(&[0.0, 0.0, 1e-9, 0.3]) * size[1];
        let moved = [
            center[0] + slide * angle.cos() - lift * angle.sin(),
            center[1] + slide * angle.sin() + lift * angle.cos(),
        ];
        let twist = random.pick(&[0.0, 0.0, 1e-15, 1e-11, 1e-7, 1e-4, 0.5, std::f64::consts::PI]);
        let rectangle = |center: [f64; 2], angle: f64| {
            let [center, size] =
                [center, size].map(|pair| adversarial::cast::<T>(pair.map(|value| value * scale)));
            Polygon::rectangle(center, size, T::from(angle).unwrap())
        };
        if let (Ok(a), Ok(b)) = (rectangle(center, angle), rectangle(moved, angle + twist)) {
            check_iou(&a, &b);
            let nudged = a
                .vertices()
                .iter()
                .map(|p| p.map(|value| adversarial::nudge(value, random.below(2) == 0)));
            if let Ok(nudged) = Polygon::convex_hull(nudged) {
                check_iou(&a, &nudged);
            }
        }
    }
}

/// A star with random radii, squeezed along y by `thickness` and then turned by `angle`.
fn star(random: &mut Random, thickness: f64, angle: f64) -> Vec<[f64; 2]> {
    let (sin, cos) = angle.sin_cos();
    let place = |[x, y]: [f64; 2]| {
        let radius = random.pick(&[1.0, 0.6, 1e-3]);
        [radius * (x * cos - thickness * y * sin), radius * (x * sin + thickness * y * cos)]
    };
    circle(7, [0.0; 2], 1.0).into_iter().map(place).collect()
}

fn iou_with_a_region_is_within_its_stated_error<T: Scalar>() {
    let huge = (T::max_value().to_f64().unwrap().log2() - 30.0).round().exp2();
    let mut overlapping = 0;
    for mut random in cases(100) {
        let (thickness, angle) = (random.pick(&[1.0, 1e-2, 1e-4, 1e-8]), random.angle());
        let scale = random.pick(&[1.0, 1.0, huge, 1.0 / huge]);
        let shift = random.pick(&[0.0, 0.0, 100.0]);
        let place = |ring: Vec<[f64; 2]>| -> Vec<[T; 2]> {
            ring.iter().map(|p| adversarial::cast(p.map(|v| (v + shift) * scale))).collect()
        };
        let first = place(star(&mut random, thickness, angle));
        let second = if random.below(3) == 0 {
            first.iter().map(|p| p.map(|v| v + v * T::epsilon())).collect()
        } else {
            let twist = random.pick(&[0.0, thickness, 1.0]);
            place(star(&mut random, thickness, angle + twist))
        };
        let Ok(a) = Region::new(first) else { continue };
        let b = match random.below(2) {
            0 => Region::new(second).map(|b| (a.iou(&b), AnyShape::Region(b))),
            _ => Polygon::convex_hull(second).map(|b| (a.iou(&b), AnyShape::Polygon(b))),
        };
        let Ok((iou, b)) = b else { continue };
        overlapping += usize::from(iou > T::zero());

        let shapes = [AnyShape::Region(a), b];
        let vertices = shapes.each_ref().map(|shape| shape.paths().concat());
        let grid = Grid::holding(&[&vertices[0], &vertices[1]]);
        let [p, q] = shapes.each_ref().map(|shape| shape.figure(grid));
        let common = p.common_area(&q);
        let union = oracle::moments(&p.paths).0 + oracle::moments(&q.paths).0 - &common;
        let edges = [p.edges(), q.edges()].concat().into_iter();
        let length: BigRational =
            edges.map(|(from, to)| oracle::root(&oracle::squared_distance(from, (to, to)))).sum();
        let size = rational(extent(&[&vertices[0]]).max(extent(&[&vertices[1]])));
        let ratio = size * grid.unscale(length, 1) / grid.unscale(union.clone(), 2);
        let error = 2e-14 * ratio.to_f64().unwrap() + 3e-15 + ulp(iou);
        assert_close(iou, &(common / union), error, &shapes);
    }
    assert!(overlapping > scaled(50), "{overlapping}");
}

fn many_crossings_are_all_found<T: Scalar>() {
    for (n, m) in [(8, 8), (9, 8), (31, 32), (64, 65), (5, 70)] {
        check_iou::<T>(
            &polygon(&circle(n, [0.0, 0.0], 1.0)),
            &polygon(&circle(m, [1e-4, 0.0], 0.9999)),
        );
    }
}

fn axis_parallel_sides_cross_exactly<T: Scalar>() {
    let common =
        aligned_box::<T>(0.1, 0.2, 7.3, 9.7).intersection(&aligned_box(3.3, -1.9, 11.1, 4.7));
    assert_eq!(common, Some(aligned_box(3.3, 0.2, 7.3, 4.7)));
}

fn bad_rectangles_are_refused<T: Scalar>() {
    let (zero, one, nan, max) = (T::zero(), T::one(), T::nan(), T::max_value());
    for bad in [zero, -one, nan, T::infinity()] {
        assert_eq!(Polygon::rectangle([zero; 2], [bad, one], zero), Err(Error::InvalidSize));
        assert_eq!(Polygon::rectangle([zero; 2], [one, bad], zero), Err(Error::InvalidSize));
    }
    assert_eq!(Polygon::rectangle([nan, zero], [one; 2], zero), Err(Error::PlacedOutOfRange));
    assert_eq!(
        Polygon::rectangle([zero; 2], [one; 2], T::infinity()),
        Err(Error::PlacedOutOfRange)
    );
    assert_eq!(Polygon::rectangle([max, zero], [max; 2], zero), Err(Error::PlacedOutOfRange));
    assert_eq!(Polygon::rectangle([max.sqrt(), zero], [one; 2], zero), Err(Error::Collapsed));
}

#[test]
fn rectangles_turn_counter_clockwise() {
    let bar = Polygon::rectangle([0.0, 0.0], [10.0, 1.0], 0.5_f64).unwrap();
    assert!(bar.contains_point([4.0, 2.0]) && !bar.contains_point([4.0, -2.0]));
}

#[test]
fn a_shared_corner_survives_intersection_exactly() {
    for mut random in cases(500) {
        let corner = [random.between(-1.0, 1.0), random.between(-1.0, 1.0)];
        let wedge = |from: f64, to: f64| {
            let tip = |angle: f64| [corner[0] + 7.0 * angle.cos(), corner[1] + 7.0 * angle.sin()];
            polygon::<f64>(&[corner, tip(from), tip(to)])
        };
        let start = random.angle();
        let common =
            wedge(start, start + 1.0).intersection(&wedge(start + 0.5, start + 1.5)).unwrap();
        assert!(common.vertices().contains(&corner), "{common:?}");
    }
}

#[test]
fn many_corners_do_not_add_up_their_errors() {
    let block = aligned_box(0.0, -0.8, 1.0, 0.01);
    for count in [1000, 10_000, 100_000] {
        let top = (0..=count)
            .map(|i| f64::from(i) / f64::from(count))
            .map(|x| [x, 1e-20 * x * (1.0 - x)]);
        let arch = Polygon::convex_hull(top.chain([[1.0, -1.0], [0.0, -1.0]])).unwrap();
        assert!((arch.intersection_area(&block) - 0.8).abs() <= 1e-15, "{count}");
        assert!((arch.iou(&block) - 0.8 / 1.01).abs() <= 1e-15, "{count}");
    }
}

#[test]
fn a_common_area_that_fits_the_type_is_finite_whatever_its_error() {
    let a = Polygon::<f32>::new([
        [-2.448755e21, 1.174073e18],
        [0.0, f32::MIN],
        [1.0205488e37, 1.0291003e38],
    ]);
    let b = Polygon::new([
        [-1.9109127e32, f32::MAX],
        [-1540.6423, 3.1846555e-21],
        [68559700.0, 6.1638e-41],
        [-0.0012121606, 1.9778177e34],
    ]);
    check(&a.unwrap(), &b.unwrap());
    let huge = aligned_box::<f32>(0.0, 0.0, 1e30, 1e30);
    assert_eq!(huge.intersection_area(&huge), f32::INFINITY);
}
