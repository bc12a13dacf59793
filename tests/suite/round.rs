//! Circles, capsules, polylines and points: what they take, and cases that can be seen on paper.

use crate::common::adversarial::{self, cast, nudge};
use crate::common::figure::Figure;
use crate::common::kinds::{AnyShapeExt, pairs};
use crate::common::oracle::{Exact, Grid, rational, ulp};
use crate::common::random::Random;
use crate::common::{Scalar, aligned_box, cases, extent, reach, scaled, symmetries, wide};
use approx::{assert_relative_eq, assert_relative_ne};
use num_bigint::BigInt;
use num_traits::Signed;
use polyhit::{
    AnyShape, Capsule, Circle, Error, Location, Polygon, Polyline, Pose, Region, Relation,
};

for_both_floats!(
    pythagorean_contact_is_exact_at_every_scale,
    the_sum_of_the_radii_is_not_rounded,
    bounds_hold_the_shape_with_no_float_to_spare,
    round_shapes_slide_freely_along_flat_runs,
    grazing_sweeps_hit_exactly_when_the_oracle_does,
    sweeps_that_end_at_contact_hit_exactly_when_the_oracle_does,
);

fn pythagorean_contact_is_exact_at_every_scale<T: Scalar>() {
    let tiny = (T::min_positive_value() * T::epsilon()).to_f64().unwrap();
    for scale in [
        1.0,
        tiny,
        tiny.sqrt().log2().round().exp2(),
        1.0 / 64.0 / T::min_positive_value().to_f64().unwrap(),
    ] {
        for map in symmetries::<T>() {
            let at = |x: f64, y: f64| map(cast([x * scale, y * scale]));
            let radius = T::from(5.0 * scale).unwrap();
            let (centre, line) =
                (at(0.0, 0.0), Polyline::new([at(-1.0, 7.0), at(11.0, -2.0)]).unwrap());
            for (radius, relation) in [
                (radius, Relation::Touching),
                (nudge(radius, false), Relation::Disjoint),
                (nudge(radius, true), Relation::Overlapping),
            ] {
                let (ball, pill) = (
                    Circle::new(centre, radius).unwrap(),
                    Capsule::new(at(-4.0, 3.0), at(4.0, -3.0), radius).unwrap(),
                );
                assert_eq!(
                    [ball.relate(&at(3.0, 4.0)), ball.relate(&line), pill.relate(&line)],
                    [relation; 3]
                );
                assert_eq!(line.within_distance(&centre, radius), relation != Relation::Disjoint);
            }
        }
    }
}

fn the_sum_of_the_radii_is_not_rounded<T: Scalar>() {
    let (one, speck) = (T::one(), T::epsilon() * T::epsilon());
    let ball = Circle::new([T::zero(); 2], one).unwrap();
    assert_eq!(ball.relate(&Circle::new([one, T::zero()], speck).unwrap()), Relation::Overlapping);
    let beyond = Circle::new([one + T::epsilon(), T::zero()], T::epsilon() - speck).unwrap();
    assert!(!ball.intersects(&beyond) && ball.within_distance(&beyond, speck));
    let [left, right] = [-one, one]
        .map(|side| Circle::new([side * T::max_value(), T::zero()], T::max_value()).unwrap());
    assert_eq!(left.relate(&right), Relation::Touching);
}

fn bounds_hold_the_shape_with_no_float_to_spare<T: Scalar>() {
    for mut random in cases(500) {
        let [x, radius] = cast::<T>([random.between(-4.0, 4.0), random.between(0.0, 2.0)]);
        let (ball, bounds) = Circle::new([x, x], radius).map(|ball| (ball, ball.bounds())).unwrap();
        for (side, inwards) in [(bounds.min[0], true), (bounds.max[0], false)] {
            assert_ne!(ball.locate([side, x]), Location::Inside);
            assert_eq!(ball.locate([nudge(side, inwards), x]), Location::Inside);
        }
    }
}

fn round_shapes_slide_freely_along_flat_runs<T: Scalar>() {
    let radius = T::from(0.5).unwrap();
    let ball = Circle::new(cast::<T>([0.25, 0.5]), radius).unwrap();
    let pill = Capsule::new(cast::<T>([-1.0, 0.5]), cast::<T>([0.25, 0.5]), radius).unwrap();
    let ground = Polyline::new([-3.0, 0.1, 0.7, 9.0].map(|x| cast::<T>([x, 0.0]))).unwrap();
    let (tile, motion) = (aligned_box(1.0, -1.0, 2.0, 0.0), cast::<T>([3.3, 0.0]));
    assert_eq!(
        [
            ball.sweep(motion, &tile),
            ball.sweep(motion, &ground),
            pill.sweep(motion, &tile),
            pill.sweep(motion, &ground)
        ],
        [None; 4]
    );
    let slope = Polyline::new([[-1.0, 7.0], [3.0, 4.0], [11.0, -2.0]].map(cast::<T>)).unwrap();
    let wheel = Circle::new(cast::<T>([-2.0, 1.5]), T::from(5).unwrap()).unwrap();
    assert_eq!(wheel.sweep(cast::<T>([8.0, -6.0]), &slope), None);
}

/// Whether the mover touches some edge by time 1, and would overlap that edge by going on.
fn oracle_hits(mover: &Figure, motion: &Exact, target: &Figure) -> bool {
    let (path, longer_path) = (mover.swept(motion), mover.swept(&motion.clone().map(|v| 2 * v)));
    target.edges().into_iter().any(|(start, end)| {
        let paths = vec![vec![start.clone(), end.clone()]];
        let edge = Figure { paths, has_inside: false, radius: target.radius.clone() };
        path.gap_sign(&edge, &BigInt::ZERO).is_le()
            && longer_path.gap_sign(&edge, &BigInt::ZERO).is_lt()
    })
}

/// Checks a sweep against the oracle, and returns whether it hits. `None` unless the mover is
/// convex, one shape is round, and the two do not start overlapping.
fn check_sweep<T: Scalar>(
    mover: &AnyShape<T>,
    motion: [T; 2],
    target: &AnyShape<T>,
) -> Option<bool> {
    let radii = [mover.radius(), target.radius()];
    if radii == [T::zero(); 2] || mover.as_shape().relate(target) == Relation::Overlapping {
        return None;
    }
    let hit = if_convex!(mover, shape => shape.sweep(motion, target))?;
    let vertices = [mover.paths().concat(), target.paths().concat()].concat();
    let point = hit.map_or([T::zero(); 2], |hit| cast(wide(hit.point)));
    let grid = Grid::holding(&[&vertices, &[motion, radii, point]]);
    let (ours, theirs, exact_motion) =
        (mover.figure(grid), target.figure(grid), grid.point(motion));
    let context = (mover, motion, target, hit);
    assert_eq!(hit.is_some(), oracle_hits(&ours, &exact_motion, &theirs), "{context:?}");

    // A contact whose time was rounded down to 1 must be where the mover ends, not further on.
    if hit.is_some_and(|hit| hit.time == T::one() && hit.point == point) {
        let moved = ours.at_time(&rational(1.0), &exact_motion);
        let gap = grid.unscale(moved.gap(&Figure::point(&grid.point(point))), 1);
        let size = rational(extent(&[&vertices])) + rational(radii[0]) + rational(radii[1]);
        let rounding = rational(ulp(reach(&[&vertices[..], &[motion, point]].concat())));
        let allowed = size * rational(1e-13) + rounding * rational(16.0);
        assert!(gap.abs() <= allowed, "{context:?}");
    }
    Some(hit.is_some())
}

/// A circle or a capsule a few ulps from a target, and a motion almost along the tangent there.
fn grazing_sweep<T: Scalar>(random: &mut Random) -> Option<(AnyShape<T>, [T; 2], AnyShape<T>)> {
    let [ours, theirs] = adversarial::pair::<T>(random);
    let theirs: Vec<[T; 2]> = theirs.iter().copied().step_by(theirs.len() / 12 + 1).collect();
    let size = T::from(extent(&[&theirs]))?;
    let target = AnyShape::generate(random, &[theirs], size / T::from(8)?)?;
    let shift = [(); 2].map(|()| size * T::from(random.between(-1.0, 1.0)).unwrap());
    let [start, other] =
        [(); 2].map(|()| random.pick(&ours)).map(|p| [0, 1].map(|k| p[k] + shift[k]));
    let end = random.pick(&[start, other]);
    let thin = Capsule::new(start, end, nudge(T::zero(), true)).ok()?;
    let radius =
        (0..random.below(4)).fold(thin.distance(&target), |radius, _| nudge(radius, false));
    let mover = if start == end {
        AnyShape::Circle(Circle::new(start, radius).ok()?)
    } else {
        AnyShape::Capsule(Capsule::new(start, end, radius).ok()?)
    };
    let [from, to] = thin.closest_points(&target).map(wide);
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let along = random.pick(&[1.0, -1.0]) * random.pick(&[1e-9, 1e-7, 1e-3, 0.3, 2.0]);
    let inwards = random.between(-1.0, 5.0) * ulp(T::one());
    Some((mover, cast([inwards * x - along * y, inwards * y + along * x]), target))
}

fn grazing_sweeps_hit_exactly_when_the_oracle_does<T: Scalar>() {
    let mut counts = [0; 2];
    for mut random in cases(2500) {
        let Some((mover, motion, target)) = grazing_sweep::<T>(&mut random) else { continue };
        if let Some(hits) = check_sweep(&mover, motion, &target) {
            counts[usize::from(hits)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > scaled(100)), "{counts:?}");
}

fn sweeps_that_end_at_contact_hit_exactly_when_the_oracle_does<T: Scalar>() {
    let mut counts = [0; 2];
    for case in pairs::<T>(6000) {
        check_sweep(&case.a, case.motion, &case.b);
        let [from, to] = case.a.as_shape().closest_points(&case.b).map(wide);
        let head_on = cast::<T>([2.0 * (to[0] - from[0]), 2.0 * (to[1] - from[1])]);
        for motion in [case.motion, head_on] {
            let hit = if_convex!(&case.a, shape => shape.sweep(motion, &case.b)).flatten();
            let Some(hit) = hit.filter(|hit| hit.time > T::zero()) else { continue };
            for time in [nudge(hit.time, false), hit.time, nudge(hit.time, true)] {
                let shortened = cast(wide(motion.map(|v| v * time)));
                if let Some(hits) = check_sweep(&case.a, shortened, &case.b) {
                    counts[usize::from(hits)] += 1;
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > scaled(100)), "{counts:?}");
}

#[test]
fn a_circle_misses_a_wall_that_it_approaches_by_less_than_their_gap() {
    // The gap is 2^-55, or about 2.8e-17.
    let ball = Circle::new([0.30000000000000004, 0.0], 0.4).unwrap();
    let (wall, gap) = (aligned_box::<f64>(-1.0, -1.0, -0.1, 1.0), (-55.0_f64).exp2());
    for (step, hits) in [(1e-18, false), (gap.next_down(), false), (gap, true), (1e-16, true)] {
        assert_eq!(ball.sweep([-step, 0.001], &wall).is_some(), hits, "{step}");
    }
}

#[test]
fn a_circle_slides_along_a_sliver_whose_sides_are_equally_near_after_rounding() {
    for map in symmetries::<f64>() {
        for thickness in [1e-20, 1e-17, 1e-16] {
            // The long side passes through the origin, and the circle touches it.
            let corners = [[-8.0, 6.0], [8.0, -6.0], [-thickness, -thickness]];
            let sliver = AnyShape::Polygon(Polygon::new(corners.map(map)).unwrap());
            for x in [-1.0, 1.0] {
                let ball =
                    AnyShape::Circle(Circle::new(map([x + 0.75, 1.0 - 0.75 * x]), 1.25).unwrap());
                for motion in [[4.0, -3.0], [-4.0, 3.0]] {
                    assert_eq!(check_sweep(&ball, map(motion), &sliver), Some(false));
                }
            }
        }
    }
}

#[test]
fn constructors_name_what_is_wrong() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(Circle::new([0.0, 0.0], bad), Err(Error::InvalidRadius));
        assert_eq!(Capsule::new([0.0, 0.0], [1.0, 0.0], bad), Err(Error::InvalidRadius));
    }
    assert_eq!(Capsule::new([0.0, 0.0], [f64::NAN, 0.0], 1.0), Err(Error::NotFinite { index: 1 }));
    assert_eq!(Polyline::new([[1.0, 1.0]; 0]), Err(Error::TooFewPoints { count: 0 }));
    for count in [1, 3] {
        assert_eq!(Polyline::new(vec![[1.0, 1.0]; count]).unwrap().vertices(), [[1.0, 1.0]]);
    }
    let track =
        Polyline::new([[0.0, 0.0], [0.0, 0.0], [2.0, 0.0], [2.0, 0.0], [0.0, 0.0]]).unwrap();
    assert_eq!(track.vertices(), [[0.0, 0.0], [2.0, 0.0], [0.0, 0.0]]);
    assert_eq!(track.posed(Pose::translation([1e300, 0.0])).unwrap().vertices(), [[1e300, 0.0]]);
}

#[test]
fn a_line_has_two_ends_unless_it_is_closed() {
    let corners = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 0.0]];
    let (open, closed) =
        (Polyline::from_slice(&corners[..3]).unwrap(), Polyline::new(corners).unwrap());
    assert_eq!(
        corners.map(|corner| open.locate(corner)),
        [Location::Boundary, Location::Inside, Location::Boundary, Location::Boundary]
    );
    assert_eq!(
        [closed.locate([0.0, 0.0]), closed.locate([3.0, 1.0])],
        [Location::Inside, Location::Outside]
    );
    let zone = Region::new([[3.0, 7.0], [5.0, 7.0], [4.0, 9.0]]).unwrap();
    assert_eq!(open.closest_points(&zone), [[4.0, 4.0], [4.0, 7.0]]);
}

#[test]
fn a_point_that_is_not_finite_meets_nothing() {
    let ball = Circle::new([0.0, 0.0], f64::MAX).unwrap();
    for bad in [[f64::NAN, 0.0], [f64::INFINITY, 0.0]] {
        let point = polyhit::Shape::as_shape(&bad);
        assert!(
            !ball.intersects(&bad)
                && !point.intersects(&bad)
                && !ball.within_distance(&bad, f64::INFINITY)
        );
        assert!(ball.distance(&bad).is_nan() && ball.closest_points(&bad)[0][0].is_nan());
        assert_eq!(
            [ball.sweep([1.0, 0.0], &bad), point.cast_ray([0.0, 0.0], [1.0, 0.0])],
            [None; 2]
        );
    }
    assert!(![-1.0, f64::NAN].iter().any(|&distance| ball.within_distance(&ball, distance)));
}

#[test]
fn poses_and_comparisons_work_on_every_kind() {
    let pose = Pose::new([1.0, 2.0], 0.7);
    let line = Polyline::new((0..40).map(|k| [f64::from(k), f64::from(k % 3)])).unwrap();
    let mut moved = Polyline::new([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]).unwrap();
    moved.set_posed(&line, pose).unwrap();
    let rebuilt = Polyline::from_slice(moved.vertices()).unwrap();
    assert_eq!(
        (moved.bounds(), moved.distance(&line)),
        (rebuilt.bounds(), rebuilt.distance(&line))
    );
    assert_relative_eq!(moved.posed(pose.inverse()).unwrap(), line, epsilon = 1e-13);
    let pill = Capsule::new([1.0, 2.0], [3.0, 4.0], 0.5).unwrap();
    assert_relative_eq!(
        pill.posed(pose).unwrap().posed(pose.inverse()).unwrap(),
        pill,
        epsilon = 1e-13
    );
    assert_eq!(pill, Capsule::new(pill.b(), pill.a(), 0.5).unwrap());
    let ball = Circle::new([1.0, 2.0], 0.5).unwrap();
    assert_eq!(ball.posed(pose).unwrap().center(), pose.apply([1.0, 2.0]));
    assert_relative_ne!(ball, Circle::new([1.0, 2.0], 0.6).unwrap());
}

#[test]
fn a_hit_beyond_the_range_of_the_type_is_infinitely_far_along_that_axis_only() {
    let max = f32::MAX;
    let ball = Circle::new([-max, -0.875 * max], max).unwrap();
    let hit = ball.cast_ray([0.125 * max, 0.5 * max], [-max, -0.3125 * max]).unwrap();
    assert_eq!(hit.point[0], f32::NEG_INFINITY);
    assert!(
        (hit.time - 1.212185).abs() < 1e-5 && (hit.point[1] / max - 0.121192).abs() < 1e-5,
        "{hit:?}"
    );
}

#[test]
fn a_ray_that_is_tangent_to_a_cap_hits_it_there() {
    let pill = Capsule::<f64>::new([-4.0, 2.0], [-4.0, 0.0], 4.0).unwrap();
    let hit = pill.cast_ray([4.0, 1.0], [-8.0, -6.0]).unwrap();
    let errors = [hit.time - 0.7, hit.point[0] + 1.6, hit.point[1] + 3.2, hit.normal[0] - 0.6];
    assert!(errors.iter().all(|error| error.abs() < 1e-7), "{hit:?}");
}

#[test]
fn every_ray_on_a_lattice_stops_on_the_boundary_of_a_capsule() {
    let lattice = |reach: i32| {
        (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| [x, y].map(f64::from)))
    };
    for end in [[0.0, 2.0], [3.0, 0.0], [3.0, 4.0], [-2.0, 1.0]] {
        let pill = Capsule::new([0.0, 0.0], end, 2.0).unwrap();
        for origin in lattice(6).filter(|&origin| !pill.contains_point(origin)) {
            for [x, y] in lattice(4) {
                let Some(hit) = pill.cast_ray(origin, [x, y]) else { continue };
                let at = |time: f64| [origin[0] + time * x, origin[1] + time * y];
                assert!(
                    pill.signed_distance(at(hit.time)).abs() < 1e-13,
                    "{pill:?} {origin:?} {x} {y}"
                );
                assert!(
                    pill.signed_distance(at(hit.time - 1e-3)) > 1e-12,
                    "{pill:?} {origin:?} {x} {y}"
                );
            }
        }
    }
}

#[test]
fn an_infinite_point_is_beyond_radii_whose_sum_overflows() {
    let capsule = polyhit::Capsule::new([0.0, 0.0], [1.0, 1.0], f64::MAX).unwrap();
    assert!(capsule.within_distance(&[f64::MAX, 0.0], f64::MAX));
    assert!(!capsule.within_distance(&[f64::INFINITY, 0.0], f64::MAX));
}
