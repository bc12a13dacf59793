//! Poses, push-out, distances and casts, against brute force.

use crate::common::oracle::{self, Grid, assert_close, exact_pair, rational, ulp};
use crate::common::{
    Scalar, adversarial, adversarial_pairs, aligned_box, circle, extent, polygon, reach, wide,
};
use num_rational::BigRational;
use num_traits::{One, Zero};
use polyhit::{Error, Hit, Location, Polygon, Pose, Relation};

for_both_floats!(
    poses_give_the_hull_of_the_moved_corners,
    a_failed_pose_changes_nothing,
    quarter_turns_are_exact,
    distances_match_brute_force,
    penetration_is_the_shortest_way_out,
    rays_match_brute_force,
    sweeps_match_brute_force,
    sliding_and_leaving_are_not_hits,
    non_finite_and_zero_motions_have_defined_answers,
);

fn poses_give_the_hull_of_the_moved_corners<T: Scalar>() {
    let mut reused = aligned_box::<T>(0.0, 0.0, 1.0, 1.0);
    for (shape, other, mut random) in adversarial_pairs::<T>(2000) {
        let far = T::from(random.pick(&[0.0, 1.0, 1e4])).unwrap();
        let (by, angle) =
            (other.vertices()[0].map(|value| value * far), T::from(random.angle()).unwrap());
        let ((sin, cos), [dx, dy]) = (libm::sincos(angle.to_f64().unwrap()), wide(by));
        let moved = shape.vertices().iter().map(|&corner| {
            let [x, y] = wide(corner);
            [x * cos - y * sin + dx, x * sin + y * cos + dy].map(|value| T::from(value).unwrap())
        });
        let expected = Polygon::convex_hull(moved).map_err(|error| match error {
            Error::Collinear => Error::Collapsed,
            _ => Error::PlacedOutOfRange,
        });
        let pose = Pose::new(by, angle);
        assert_eq!(shape.posed(pose), expected, "{shape:?} {pose:?}");
        assert_eq!(reused.set_posed(&shape, pose).map(|()| reused.clone()), expected);
        // Storage left over from a larger shape must answer as fresh storage does.
        if let Ok(fresh) = expected {
            let answers = |a: &Polygon<T>| {
                (
                    a.bounds(),
                    a.relate(&other),
                    a.distance(&other),
                    a.locate(fresh.centroid()),
                    a.iou(&other) > T::zero(),
                )
            };
            assert_eq!(answers(&reused), answers(&fresh), "{fresh:?} {other:?}");
        }
    }
}

fn a_failed_pose_changes_nothing<T: Scalar>() {
    for count in [4, 30] {
        let shape = polygon::<T>(&circle(count, [0.0, 0.0], 1.0));
        let mut target = shape.clone();
        let failures = [
            (Pose::new([T::zero(); 2], T::nan()), Error::PlacedOutOfRange),
            (Pose::translation([T::infinity(), T::zero()]), Error::PlacedOutOfRange),
            (Pose::translation([T::max_value(), T::zero()]), Error::Collapsed),
        ];
        for (pose, error) in failures {
            assert_eq!(target.set_posed(&shape, pose), Err(error));
            assert!(target == shape && target.covers(&shape));
        }
    }
}

fn quarter_turns_are_exact<T: Scalar>() {
    for (shape, ..) in adversarial_pairs::<T>(300) {
        let mut corners = shape.vertices().to_vec();
        for count in -4..=4 {
            assert_eq!(
                shape.posed(Pose::quarter_turns([T::zero(); 2], count)),
                Polygon::from_slice(&corners)
            );
            corners.iter_mut().for_each(|p| *p = [-p[1], p[0]]);
        }
    }
}

#[track_caller]
fn assert_on<T: Scalar>(shape: &Polygon<T>, point: [T; 2], error: f64) {
    assert!(
        shape.distance_to_point(point).to_f64().unwrap() <= error,
        "{point:?} is off {shape:?}"
    );
}

fn distances_match_brute_force<T: Scalar>() {
    for (a, b, mut random) in adversarial_pairs::<T>(700) {
        let b = b.posed(Pose::quarter_turns([T::zero(); 2], random.pick(&[0, 0, 1, 2]))).unwrap();
        let point = adversarial::point_near(&mut random, b.vertices());
        for (theirs, actual) in
            [(b.vertices(), a.distance(&b)), (&[point][..], a.distance_to_point(point))]
        {
            let (exact_a, exact_b, grid) = exact_pair(a.vertices(), theirs);
            let meets = if theirs.len() == 1 { a.contains_point(point) } else { a.intersects(&b) };
            assert_eq!(actual == T::zero(), meets, "{a:?} {theirs:?}");
            if !meets {
                let expected = grid.unscale(oracle::boundary_distance(&exact_a, &exact_b), 1);
                assert_close(
                    actual,
                    &expected,
                    1e-14 * extent(&[a.vertices(), theirs]) + ulp(actual),
                    &(&a, theirs),
                );
            }
        }
        assert_eq!(a.distance(&b), b.distance(&a));
        let [ours, theirs] = a.closest_points(&b);
        let error = 8.0 * ulp(reach(&[a.vertices(), b.vertices()].concat()));
        assert_on(&a, ours, error);
        assert_on(&b, theirs, error);
        let gap = (wide(ours)[0] - wide(theirs)[0]).hypot(wide(ours)[1] - wide(theirs)[1]);
        assert!(
            gap.is_infinite() || gap <= a.distance(&b).to_f64().unwrap() + 2.0 * error,
            "{a:?} {b:?}"
        );
        assert!(!a.intersects(&b) || ours == theirs);
    }
}

fn assert_unit<T: Scalar>(normal: [T; 2]) {
    assert!(
        (normal[0].hypot(normal[1]) - T::one()).abs() <= T::epsilon() * T::from(4).unwrap(),
        "{normal:?}"
    );
}

fn penetration_is_the_shortest_way_out<T: Scalar>() {
    let wheels = [0.0, 1e-3, 0.5, 1.9].map(|x| {
        (polygon(&circle(150, [0.0, 0.0], 1.0)), polygon(&circle(131, [x, 0.3 * x], 1.0)))
    });
    for (a, b) in adversarial_pairs::<T>(1500).map(|(a, b, _)| (a, b)).chain(wheels) {
        assert_eq!(a.penetration(&b).is_some(), a.relate(&b) == Relation::Overlapping);
        let Some(penetration) = a.penetration(&b) else { continue };
        let (exact_a, exact_b, grid) = exact_pair(a.vertices(), b.vertices());
        let squares = oracle::separating_axes(&exact_a, &exact_b)
            .into_iter()
            .map(|(along, reach)| oracle::fraction(reach.pow(2), oracle::dot(&along, &along)));
        let expected = grid.unscale(oracle::root(&squares.min_by(oracle::by_value).unwrap()), 1);
        let error = 1e-14 * extent(&[a.vertices(), b.vertices()]) + ulp(penetration.depth);
        assert_close(penetration.depth, &expected, error, &(&a, &b));
        assert!(penetration.depth > T::zero());
        assert_unit(penetration.normal);

        let swapped = b.penetration(&a).unwrap();
        assert!(
            a == b
                || (swapped.depth, swapped.normal.map(T::neg))
                    == (penetration.depth, penetration.normal),
            "{a:?} {b:?}"
        );
        if let Ok(pushed) = b.posed(Pose::translation(penetration.push())) {
            assert_ne!(a.relate(&pushed), Relation::Overlapping, "{a:?} {b:?}");
            let rounding = ulp(reach(&[a.vertices(), b.vertices(), pushed.vertices()].concat()));
            assert!(a.distance(&pushed).to_f64().unwrap() <= 64.0 * rounding, "{a:?} {b:?}");
        }
    }
}

/// Often a corner of `a` aimed exactly at a corner or side of `b`, or along a side.
fn aim<T: Scalar>(
    random: &mut crate::common::random::Random,
    a: &[[T; 2]],
    b: &[[T; 2]],
) -> [T; 2] {
    let (source, target) = random.pick(&[(a, b), (a, b), (a, b), (a, a), (b, b)]);
    let (from, to) = (wide(random.pick(source)), wide(adversarial::point_near(random, target)));
    let factor = random.pick(&[1.0, 1.0, 1.0, 2.0, 0.5, -1.0, 1e-30]);
    adversarial::cast([0, 1].map(|k| (to[k] - from[k]) * factor))
}

fn check_hit<T: Scalar>(
    hit: Option<Hit<T>>,
    expected: Option<BigRational>,
    b: &Polygon<T>,
    a: &[[T; 2]],
    motion: [T; 2],
) {
    let context = (a, motion, b);
    assert_eq!(hit.is_some(), expected.is_some(), "{context:?}");
    let (Some(hit), Some(time)) = (hit, expected) else { return };
    assert_eq!(hit.time == T::zero(), time.is_zero(), "{context:?}");
    assert_close(hit.time, &time, 1e-9 * hit.time.to_f64().unwrap() + ulp(hit.time), &context);
    assert_unit(hit.normal);
    let size = reach(&[a, b.vertices()].concat());
    assert_on(b, hit.point, 8.0 * ulp(size));
    if time.is_zero() || size > T::max_value().sqrt() {
        return;
    }
    // Taken back by the motion, the point is on the moving shape; and the normal supports `b` there.
    let error = 1e-8 * extent(&[a, b.vertices()]) + 16.0 * ulp(size);
    let back = [0, 1].map(|k| rational(hit.point[k]) - &time * rational(motion[k]));
    let back =
        adversarial::cast::<T>(back.map(|value| num_traits::ToPrimitive::to_f64(&value).unwrap()));
    match Polygon::from_slice(a) {
        Ok(shape) => assert_on(&shape, back, error),
        Err(_) => {
            assert!((0..2).all(|k| (wide(back)[k] - wide(a[0])[k]).abs() <= error), "{context:?}")
        }
    }
    let height = |p: [T; 2]| {
        (0..2).map(|k| (wide(p)[k] - wide(hit.point)[k]) * wide(hit.normal)[k]).sum::<f64>()
    };
    assert!(b.vertices().iter().all(|&corner| height(corner) <= error), "{context:?}");
}

fn rays_match_brute_force<T: Scalar>() {
    for (a, b, mut random) in adversarial_pairs::<T>(3000) {
        let origin = adversarial::point_near(&mut random, a.vertices());
        let direction = aim(&mut random, &[origin], b.vertices());
        let grid = Grid::holding(&[&[origin, direction], b.vertices()]);
        let expected = oracle::ray_contact(
            &grid.point(origin),
            &grid.point(direction),
            &grid.ring(b.vertices()),
        );
        let hit = b.cast_ray(origin, direction);
        assert!(
            hit.is_none_or(|hit| hit.point == origin || b.locate(hit.point) != Location::Inside)
        );
        check_hit(hit, expected, &b, &[origin], direction);
    }
}

fn sweeps_match_brute_force<T: Scalar>() {
    for (a, b, mut random) in adversarial_pairs::<T>(2000) {
        let b = b.posed(Pose::quarter_turns([T::zero(); 2], random.pick(&[0, 0, 1, 2]))).unwrap();
        let motion = aim(&mut random, a.vertices(), b.vertices());
        let hit = a.sweep(motion, &b);
        let grid = Grid::holding(&[a.vertices(), &[motion], b.vertices()]);
        let expected = if let Some(penetration) = a.penetration(&b) {
            let parts = [0, 1].map(|k| wide(motion)[k] / 4.0 * wide(penetration.normal)[k]);
            if (parts[0] + parts[1]).abs()
                <= 1e-5 * (wide(motion)[0].abs() + wide(motion)[1].abs()) + 1e-320
            {
                continue;
            }
            assert!(hit.is_none_or(|hit| hit.normal.map(T::neg) == penetration.normal));
            (parts[0] + parts[1] > 0.0).then(BigRational::zero)
        } else {
            let first = oracle::first_contact(
                &grid.ring(a.vertices()),
                &grid.point(motion),
                &grid.ring(b.vertices()),
                true,
            );
            first.filter(|time| *time <= BigRational::one())
        };
        assert!(hit.is_none_or(|hit| hit.time <= T::one()));
        check_hit(hit, expected, &b, a.vertices(), motion);
    }
}

fn sliding_and_leaving_are_not_hits<T: Scalar>() {
    let floor = aligned_box::<T>(-9.0, -1.0, 9.0, 0.0);
    let time = |bottom: f64, motion: [f64; 2]| {
        let parcel = aligned_box::<T>(0.0, bottom, 1.0, 1.0);
        parcel.sweep(adversarial::cast::<T>(motion), &floor).map(|hit| hit.time.to_f64().unwrap())
    };
    for bottom in [0.0, -0.25] {
        assert_eq!(
            [[1.0, 0.0], [-1.0, 0.0], [1.0, 1.0], [0.0, 0.0]].map(|motion| time(bottom, motion)),
            [None; 4]
        );
        assert_eq!(time(bottom, [1.0, -1e-30]), Some(0.0));
    }
    assert_eq!(time(0.5, [3.0, -0.5]), Some(1.0));
    assert_eq!(time(0.5, [3.0, -0.5 + T::epsilon().to_f64().unwrap() / 4.0]), None);
}

fn non_finite_and_zero_motions_have_defined_answers<T: Scalar>() {
    let square = aligned_box::<T>(-1.0, -1.0, 1.0, 1.0);
    let (zero, outside) = ([T::zero(); 2], adversarial::cast::<T>([3.0, 0.0]));
    for bad in [T::nan(), T::infinity()].map(|value| [value, T::zero()]) {
        assert!(square.distance_to_point(bad).is_nan());
        assert_eq!(
            [square.cast_ray(bad, outside), square.cast_ray(zero, bad), square.sweep(bad, &square)],
            [None; 3]
        );
    }
    assert_eq!(square.cast_ray(outside, zero), None);
    let inside = square.cast_ray(adversarial::cast::<T>([0.0, 0.5]), zero).unwrap();
    assert_eq!(
        (inside.time, wide(inside.point), wide(inside.normal)),
        (T::zero(), [0.0, 0.5], [0.0, 1.0])
    );
}

#[test]
fn a_thousand_frames_along_a_slanted_wall_neither_stick_nor_tunnel() {
    for (slope, start) in [(0.3_f32, 0.0), (1.1, 700.0), (-2.0, -3000.0)] {
        let (along, up) = (glam::Vec2::from_angle(slope), glam::Vec2::from_angle(slope).perp());
        let origin = glam::Vec2::splat(start);
        let wall = Polygon::rectangle(origin, [400.0, 0.05], slope).unwrap();
        let hull = Polygon::rectangle([0.0, 0.0], [1.0, 0.6], 0.0).unwrap();
        let (mut ship, mut position) = (hull.clone(), origin + up - along * 50.0);
        for frame in 0..1000 {
            let heading = 0.01 * frame as f32;
            let settle = |ship: &mut Polygon<f32>, position: &mut glam::Vec2| {
                ship.set_posed(&hull, Pose::new(*position, heading)).unwrap();
                if let Some(overlap) = wall.penetration(ship) {
                    *position += glam::Vec2::from(overlap.push());
                    ship.set_posed(&hull, Pose::new(*position, heading)).unwrap();
                }
                assert_ne!(wall.relate(ship), Relation::Overlapping, "frame {frame}");
            };
            settle(&mut ship, &mut position);
            // Each frame's motion would carry the ship right through the wall.
            let motion = along * 0.1 - up * 5.0;
            let hit = ship.sweep(motion, &wall).expect("the wall is in the way");
            position += motion * hit.time + (motion * (1.0 - hit.time)).project_onto(along);
            settle(&mut ship, &mut position);
            assert!((0.3..0.7).contains(&(position - origin).dot(up)), "frame {frame}");
        }
        assert!(((position - origin).dot(along) - 50.0).abs() < 1.0);
    }
}
