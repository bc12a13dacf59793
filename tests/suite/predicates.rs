//! Every yes-or-no answer against the big-number oracle.

use std::cmp::Ordering;

use crate::common::oracle::{self, Grid, exact_pair};
use crate::common::{
    Scalar, adversarial, adversarial_pairs, aligned_box, cases, circle, polygon, quick_or_full,
    scaled,
};
use polyhit::{Location, Polygon, Side, side_of_line};

for_both_floats!(
    side_of_line_is_exact,
    intersects_is_exact_and_symmetric,
    point_queries_are_exact,
    side_of_polygon_is_exact,
    hull_is_exact,
    large_polygons_one_ulp_apart_are_told_apart,
    non_finite_queries_say_no,
);

fn side(sign: Ordering) -> Side {
    [Side::Right, Side::On, Side::Left][(sign as i32 + 1) as usize]
}

fn side_of_line_is_exact<T: Scalar>() {
    for mut random in cases(4000) {
        let [ring, _] = adversarial::pair::<T>(&mut random);
        let line = [random.pick(&ring), random.pick(&ring)];
        let point = adversarial::point_near(&mut random, &line);
        let (ends, p, _) = exact_pair(&line, &[point]);
        let expected = (line[0] != line[1]).then(|| side(oracle::turn(&ends[0], &ends[1], &p[0])));
        assert_eq!(side_of_line(line[0], line[1], point), expected, "{line:?} {point:?}");
    }
}

fn intersects_is_exact_and_symmetric<T: Scalar>() {
    let mut answers = [0; 2];
    for (a, b, _) in adversarial_pairs::<T>(4000) {
        let (exact_a, exact_b, _) = exact_pair(a.vertices(), b.vertices());
        let expected = oracle::intersects(&exact_a, &exact_b);
        assert_eq!([a.intersects(&b), b.intersects(&a)], [expected; 2], "{a:?} {b:?}");
        let holds_corner = exact_b.iter().any(|p| oracle::locate(&exact_a, p).is_ge());
        assert_eq!(a.contains_vertex_of(&b), holds_corner, "{a:?} {b:?}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > scaled(500)), "{answers:?}");
}

fn point_queries_are_exact<T: Scalar>() {
    for (a, _, mut random) in adversarial_pairs::<T>(1000) {
        let points = [(); 10].map(|()| adversarial::point_near(&mut random, a.vertices()));
        let (ring, exact_points, _) = exact_pair(a.vertices(), &points);
        for (point, exact) in points.into_iter().zip(&exact_points) {
            let expected = oracle::locate(&ring, exact);
            let places = [Location::Outside, Location::Boundary, Location::Inside];
            assert_eq!(a.locate(point), places[(expected as i32 + 1) as usize], "{a:?} {point:?}");
            assert_eq!(a.contains_point(point), expected.is_ge(), "{a:?} {point:?}");
        }
    }
}

fn side_of_polygon_is_exact<T: Scalar>() {
    for (a, b, mut random) in adversarial_pairs::<T>(2000) {
        let source = random.pick(&[&a, &b, &b]).vertices();
        let index = random.below(source.len());
        let mut line = [source[index], source[(index + 1) % source.len()]];
        random.shuffle(&mut line);
        let (ring, ends, _) = exact_pair(a.vertices(), &line);
        let mut sides = ring.iter().map(|p| side(oracle::turn(&ends[0], &ends[1], p)));
        let first = sides.next().unwrap();
        let expected = if sides.all(|side| side == first) { first } else { Side::On };
        assert_eq!(a.side_of_line(line[0], line[1]), Some(expected), "{a:?} {line:?}");
    }
}

fn hull_is_exact<T: Scalar>() {
    for mut random in cases(500) {
        let mut points = adversarial::pair::<T>(&mut random).concat();
        random.shuffle(&mut points);
        points.truncate(3 + random.below(40));
        let corners: Vec<_> = oracle::hull(&Grid::holding(&[&points]).ring(&points))
            .iter()
            .map(|&i| points[i])
            .collect();
        match Polygon::convex_hull(points.clone()) {
            Ok(hull) => {
                assert_eq!(hull.vertices(), corners, "{points:?}");
                let extreme = |pick: fn(T, T) -> T| {
                    [0, 1].map(|k| points.iter().map(|p| p[k]).reduce(pick).unwrap())
                };
                assert_eq!(
                    [hull.bounds().min, hull.bounds().max],
                    [extreme(T::min), extreme(T::max)]
                );
            }
            Err(error) => assert!(corners.len() < 3, "{error} {points:?}"),
        }
    }
}

fn large_polygons_one_ulp_apart_are_told_apart<T: Scalar>() {
    let wheel = polygon::<T>(&circle(1000, [0.0, 0.0], 1.0));
    for &corner in wheel.vertices().iter().step_by(7) {
        let mirrored =
            wheel.vertices().iter().map(|p| [0, 1].map(|k| corner[k] + (corner[k] - p[k])));
        assert!(wheel.intersects(&Polygon::convex_hull(mirrored.clone()).unwrap()));
        let outside = corner.map(|value| adversarial::nudge(value, value > T::zero()));
        let parted = mirrored.map(|p| if p == corner { outside } else { p });
        assert!(!wheel.intersects(&Polygon::convex_hull(parted).unwrap()), "{corner:?}");
    }
}

fn non_finite_queries_say_no<T: Scalar>() {
    let square = aligned_box::<T>(-1.0, -1.0, 1.0, 1.0);
    let (zero, one) = ([T::zero(); 2], [T::one(); 2]);
    for bad in [T::nan(), T::infinity(), T::neg_infinity()] {
        for point in [[bad, T::zero()], [T::zero(), bad], [bad, bad]] {
            assert!(!square.contains_point(point));
            assert_eq!(
                [square.side_of_line(point, one), square.side_of_line(one, point)],
                [None; 2]
            );
            assert_eq!(side_of_line(point, zero, one), None);
            assert_eq!(side_of_line(zero, point, one), None);
            assert_eq!(side_of_line(zero, one, point), None);
        }
    }
    assert_eq!(square.side_of_line(one, one), None);
}

#[test]
fn half_floats_are_exact_too() {
    intersects_is_exact_and_symmetric::<half::f16>();
    point_queries_are_exact::<half::bf16>();
}

#[test]
fn generated_polygons_have_sizes_on_both_sides_of_every_threshold() {
    let sizes: Vec<[usize; 2]> = adversarial_pairs::<f64>(quick_or_full(7000, 700))
        .map(|(a, b, _)| [a, b].map(|p| p.vertices().len()))
        .collect();
    for [n, m] in adversarial::THRESHOLD_SIZES {
        assert!(sizes.contains(&[n, m]) || sizes.contains(&[m, n]), "{n} {m}");
    }
}
