//! Lines in several parts, and lines that are a single point.

use std::iter::{empty, repeat};

use crate::common::kinds::{AnyShapeExt, pairs};
use crate::common::{Scalar, aligned_box, cases};
use approx::{assert_relative_eq, assert_relative_ne};
use polyhit::{
    AnyShape, Circle, Error, Location, MultiPolyline, Polyline, Pose, Relation, Shape, ShapeRef,
};

for_both_floats!(
    a_line_of_equal_points_answers_as_that_point,
    a_posed_shape_answers_as_a_rebuilt_one
);

fn multi(lines: &[&[[f64; 2]]]) -> MultiPolyline<f64> {
    MultiPolyline::new(lines.iter().map(|line| line.iter().copied())).unwrap()
}

#[test]
fn two_parts_that_each_touch_a_line_cross_it_together() {
    let parts = [[[0.0, 0.0], [1.0, 0.0]], [[1.0, 0.0], [2.0, 0.0]]];
    let border = Polyline::new([[1.0, -1.0], [1.0, 1.0]]).unwrap();
    for part in parts {
        assert_eq!(Polyline::new(part).unwrap().relate(&border), Relation::Touching);
    }
    let whole = MultiPolyline::new(parts).unwrap();
    assert_eq!([whole.relate(&border), border.relate(&whole)], [Relation::Overlapping; 2]);
}

#[test]
fn the_boundary_is_where_an_odd_number_of_lines_end() {
    let (closed, point) = ([[0.0, 0.0], [-1.0, 1.0], [-1.0, 2.0], [0.0, 0.0]], [[0.0, 0.0]]);
    for count in 1..40 {
        // Zeros of either sign are the same point.
        let spoke = |k: usize| vec![[[0.0, -0.0][k % 2], 0.0], [1.0, k as f64]];
        let lines = (0..count).map(spoke).chain([closed.to_vec(), point.to_vec()]);
        let expected = if count % 2 == 1 { Location::Boundary } else { Location::Inside };
        assert_eq!(MultiPolyline::new(lines).unwrap().locate([0.0, 0.0]), expected, "{count}");
    }
}

#[test]
fn edges_that_cross_at_the_end_of_another_line_only_touch() {
    let (rising, falling) = ([[0.0, 0.0], [2.0, 2.0]], [[0.0, 2.0], [2.0, 0.0]]);
    let other = Polyline::new(falling).unwrap();
    let branch = [[1.0, 1.0], [1.0, 5.0]];
    let near_branch = [[1.0, 1.0_f64.next_up()], [1.0, 5.0]];
    for (shape, expected) in [
        (multi(&[&rising, &branch]), Relation::Touching),
        (multi(&[&rising, &near_branch]), Relation::Overlapping),
        (multi(&[&rising, &branch, &branch]), Relation::Overlapping),
        (multi(&[&rising, &[[1.0, 1.0]]]), Relation::Overlapping),
    ] {
        assert_eq!([shape.relate(&other), other.relate(&shape)], [expected; 2], "{shape:?}");
    }
}

fn a_line_of_equal_points_answers_as_that_point<T: Scalar>() {
    for case in pairs::<T>(1500) {
        let point: [T; 2] = case.b.paths()[0][0];
        let line = Polyline::new([point; 3]).unwrap();
        assert_eq!(line.vertices(), [point]);
        let [one, many] = [1, 20].map(|count| MultiPolyline::new(vec![[point; 2]; count]).unwrap());
        let answers = |shape: ShapeRef<'_, T>| {
            let hits = [
                shape.cast_ray(case.point, case.motion),
                shape.cast_ray(point, case.motion),
                if_convex!(&case.a, mover => mover.sweep(case.motion, &shape)).flatten(),
            ];
            (
                (shape.relate(&case.a), shape.within_distance(&case.a, case.length)),
                (shape.locate(point), shape.locate(case.point), shape.signed_distance(point)),
                (shape.bounds(), if_polygonal!(&case.a, area => area.covers(&shape))),
                (hits.map(|hit| hit.is_some()), hits[2], shape.cast_ray(point, [T::zero(); 2])),
            )
        };
        for shape in [line.as_shape(), one.as_shape(), many.as_shape()] {
            assert_eq!(answers(shape), answers(point.as_shape()), "{case:?}");
        }
    }
}

#[test]
fn a_point_part_stops_rays_and_sweeps() {
    let shape = multi(&[&[[0.0, 9.0], [9.0, 9.0]], &[[4.0, 0.0]; 2]]);
    let hits = [
        shape.cast_ray([0.0, 0.0], [8.0, 0.0]),
        aligned_box::<f64>(-1.0, -1.0, 0.0, 1.0).sweep([8.0, 0.0], &shape),
        Circle::new([-1.0, 0.0], 1.0).unwrap().sweep([8.0, 0.0], &shape),
    ];
    for hit in hits.map(Option::unwrap) {
        assert_eq!((hit.time, hit.point, hit.normal), (0.5, [4.0, 0.0], [-1.0, 0.0]));
    }
    assert_eq!(shape.closest_points(&[7.0, -4.0]), [[4.0, 0.0], [7.0, -4.0]]);
}

#[test]
fn posing_can_round_a_line_to_a_point_and_join_two_ends() {
    let pose = Pose::translation([1e17, 0.0]);
    let short = [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]];
    assert_eq!(Polyline::new(short).unwrap().posed(pose), Polyline::new([[1e17, 0.0]]));
    let (up, down) = ([[0.0, 5.0], [0.0, 6.0]], [[1.0, 5.0], [1.0, 4.0]]);
    let posed = multi(&[&short, &up, &down]).posed(pose).unwrap();
    assert!(posed.lines().map(<[_]>::len).eq([1, 2, 2]));
    assert_eq!(posed.locate([1e17, 0.0]), Location::Inside);
    let apart = multi(&[&up, &down]);
    assert_eq!(apart.locate([0.0, 5.0]), Location::Boundary);
    assert_eq!(apart.posed(pose).unwrap().locate([1e17, 5.0]), Location::Inside);
}

fn a_posed_shape_answers_as_a_rebuilt_one<T: Scalar>() {
    let mut posed = MultiPolyline::new([[[T::zero(); 2]]]).unwrap();
    for (case, mut random) in pairs::<T>(1500).zip(cases(1500)) {
        let AnyShape::MultiPolyline(shape) = &case.a else { continue };
        let pose = Pose::new(case.motion, T::from(random.angle()).unwrap());
        let lines = shape.lines().map(|line| line.iter().map(|&vertex| pose.apply(vertex)));
        let (before, result) = (posed.clone(), posed.set_posed(shape, pose));
        let Ok(rebuilt) = MultiPolyline::new(lines) else {
            assert_eq!((result, &posed), (Err(Error::PlacedOutOfRange), &before), "{case:?}");
            continue;
        };
        assert_eq!((result, &posed, posed.bounds()), (Ok(()), &rebuilt, rebuilt.bounds()));
        assert_eq!(posed.relate(&case.b), rebuilt.relate(&case.b), "{case:?}");
        for &vertex in rebuilt.lines().flatten() {
            assert_eq!(posed.locate(vertex), rebuilt.locate(vertex), "{case:?}");
        }
    }
}

#[test]
fn errors_count_lines_and_points_as_they_were_given() {
    let lines = [vec![[0.0, 0.0]], vec![], vec![[1.0, 1.0], [1.0, 1.0], [f64::INFINITY, 0.0]]];
    let error = MultiPolyline::new(lines).unwrap_err();
    assert_eq!(error, Error::BadLinePoint { line: 2, index: 2 });
    assert!(error.to_string().starts_with("line 2 has a coordinate at index 2"), "{error}");
    assert_eq!(MultiPolyline::new([empty::<[f64; 2]>()]), Err(Error::TooFewPoints { count: 0 }));
    assert_eq!(Polyline::new(empty::<[f64; 2]>()), Err(Error::TooFewPoints { count: 0 }));
    let point = multi(&[&[], &[[1.0, 1.0]]]);
    assert_eq!(format!("{point:?}"), "MultiPolyline([[[1.0, 1.0]]])");
    assert_eq!(point.posed(Pose::new([0.0, 0.0], f64::NAN)), Err(Error::PlacedOutOfRange));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn endless_input_is_refused() {
    assert_eq!(MultiPolyline::new([repeat([0.0_f32; 2])]), Err(Error::TooManyPoints));
    assert_eq!(MultiPolyline::new(repeat(empty::<[f32; 2]>())), Err(Error::TooManyPoints));
}

#[test]
fn comparisons_go_line_by_line() {
    let [a, b, c] = [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]];
    let shape = multi(&[&[a, b], &[c]]);
    assert_relative_eq!(shape, multi(&[&[a, b], &[[2.0_f64.next_up(), 0.0]]]));
    for other in [multi(&[&[a], &[b, c]]), multi(&[&[a, b]]), multi(&[&[a, b], &[b]])] {
        assert_ne!(shape, other);
        assert_relative_ne!(shape, other);
    }
}
