//! Every question, on every pair of kinds, against brute force in exact arithmetic.

use std::collections::HashSet;
use std::mem::discriminant;

use crate::common::figure::Figure;
use crate::common::kinds::{AnyShapeExt, Case, pairs};
use crate::common::oracle::{self, Grid, assert_close, rational, ulp};
use crate::common::{Scalar, quick_or_full, scaled, wide};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use polyhit::{AnyShape, Hit, Location, Pose, Relation};

for_both_floats!(
    relations_and_distances_match,
    point_queries_match,
    common_areas_match,
    rays_match,
    sweeps_match,
    penetrations_match,
);

/// Checks a point against the exact shape, unless it is beyond the range of the type.
#[track_caller]
fn assert_on<T: Scalar>(shape: &AnyShape<T>, point: [T; 2], case: &Case<T>) {
    if point.iter().any(|value| value.is_infinite()) && shape.radius() > T::zero() {
        return;
    }
    let grid = Grid::holding(&[&shape.paths().concat(), &[point, [shape.radius(); 2]]]);
    let gap = grid.unscale(shape.figure(grid).gap(&Figure::point(&grid.point(point))), 1);
    assert!(gap <= rational(16.0 * case.rounding), "{point:?} is off {shape:?} in {case:?}");
}

fn relations_and_distances_match<T: Scalar>() {
    let mut seen = HashSet::new();
    for case in pairs::<T>(4000) {
        let (a, b, [p, q]) = (case.a.as_shape(), case.b.as_shape(), &case.figures);
        let relation = p.relate(q);
        let meets = relation != Relation::Disjoint;
        seen.insert((discriminant(&case.a), discriminant(&case.b), relation));
        assert_eq!([a.relate(&b), b.relate(&a)], [relation; 2], "{case:?}");
        assert_eq!([a.intersects(&b), b.intersects(&a)], [meets; 2], "{case:?}");
        let is_within = p.gap_sign(q, &case.grid.point([case.length; 2])[0]).is_le();
        assert_eq!(
            [a.within_distance(&b, case.length), b.within_distance(&a, case.length)],
            [is_within; 2],
            "{case:?}"
        );
        if let Some(covers) = if_polygonal!(&case.a, shape => shape.covers(&b)) {
            assert_eq!(covers, p.covers(q), "{case:?}");
        }

        let (distance, [ours, theirs]) = (a.distance(&b), a.closest_points(&b));
        assert_eq!((distance, distance.is_zero()), (b.distance(&a), meets), "{case:?}");
        assert_on(&case.a, ours, &case);
        assert_on(&case.b, theirs, &case);
        if meets {
            assert_eq!(ours, theirs, "{case:?}");
        } else {
            assert_close(
                distance,
                &case.grid.unscale(p.gap(q), 1),
                1e-14 * case.size + ulp(distance),
                &case,
            );
            let apart = (wide(ours)[0] - wide(theirs)[0]).hypot(wide(ours)[1] - wide(theirs)[1]);
            assert!(
                apart.is_infinite() || apart <= wide([distance; 2])[0] + 16.0 * case.rounding,
                "{case:?}"
            );
        }
    }
    // A short run misses some of the rarer combinations of kinds and relations.
    assert!(seen.len() >= quick_or_full(100, 140), "{}", seen.len());
}

fn point_queries_match<T: Scalar>() {
    for case in pairs::<T>(1500) {
        let (shape, figure) = (case.a.as_shape(), &case.figures[0]);
        let spot = Figure::point(&case.grid.point(case.point));
        let place =
            [Location::Outside, Location::Boundary, Location::Inside][match figure.relate(&spot) {
                Relation::Disjoint => 0,
                Relation::Touching => 1,
                Relation::Overlapping => 2,
            }];
        assert_eq!(shape.locate(case.point), place, "{case:?}");
        assert_eq!(shape.contains_point(case.point), place != Location::Outside, "{case:?}");
        let signed = shape.signed_distance(case.point);
        assert_eq!(shape.distance_to_point(case.point), signed.max(T::zero()), "{case:?}");
        let is_inside =
            place == Location::Inside && (figure.has_inside || figure.radius.is_positive());
        assert_eq!(
            (signed < T::zero(), signed > T::zero()),
            (is_inside, place == Location::Outside),
            "{case:?}"
        );
        let expected = (oracle::root(&figure.squared_clearance(&spot)) - &figure.radius).abs();
        assert_close(
            signed.abs(),
            &case.grid.unscale(expected, 1),
            1e-14 * case.size + ulp(signed),
            &case,
        );
    }
}

fn common_areas_match<T: Scalar>() {
    for case in pairs::<T>(600) {
        let measure = |a: &AnyShape<T>, b: &AnyShape<T>| if_polygonal!(a, a => if_polygonal!(b, b => (a.intersection_area(b), a.iou(b), a.area().min(b.area()))))?;
        let Some((area, iou, smaller)) = measure(&case.a, &case.b) else { continue };
        assert_eq!(measure(&case.b, &case.a), Some((area, iou, smaller)), "{case:?}");
        assert_eq!(measure(&case.a, &case.a).unwrap().1, T::one(), "{case:?}");
        let [p, q] = &case.figures;
        let overlaps = p.relate(q) == Relation::Overlapping;
        assert_eq!([area > T::zero(), iou > T::zero()], [overlaps; 2], "{case:?}");
        assert!(area <= smaller && iou <= T::one(), "{case:?}");
        if !overlaps || p.paths.iter().chain(&q.paths).flatten().flatten().any(|v| v.bits() > 120) {
            continue;
        }
        let common = p.common_area(q);
        if (case.size * case.size).is_infinite() {
            assert!(
                area.is_finite() || case.grid.unscale(common, 2) > rational(T::max_value()),
                "{case:?}"
            );
            continue;
        }
        // Each boundary is at least twice as long as the longer side of its box.
        let error = 2e-14 * case.size * case.size + ulp(area);
        assert_close(area, &case.grid.unscale(common.clone(), 2), error, &case);
        if p.paths.iter().chain(&q.paths).flatten().flatten().all(|v| v.bits() < 24) {
            let union = oracle::moments(&p.paths).0 + oracle::moments(&q.paths).0 - &common;
            assert_close(iou, &(common / union), 1e-10 + ulp(iou), &case);
        }
    }
}

/// At the time of the hit the shapes touch, to within its stated error; and the normal is sound.
#[track_caller]
fn check_hit<T: Scalar>(hit: Hit<T>, mover: &Figure, target: &Figure, case: &Case<T>) {
    let ([x, y], [dx, dy]) = (wide(hit.normal), wide(case.motion));
    assert!((x.hypot(y) - 1.0).abs() < 1e-6, "{hit:?} {case:?}");
    assert_on(&case.b, hit.point, case);
    if hit.time.is_zero() || hit.time.is_infinite() {
        return;
    }
    let speed = dx.abs().max(dy.abs());
    assert!(x * (dx / speed) + y * (dy / speed) <= 1e-6, "{hit:?} {case:?}");
    let (time, motion) = (rational(hit.time), case.grid.point(case.motion));
    let (mover, target) =
        (mover.at_time(&time, &motion), target.at_time(&time, &[BigInt::zero(), BigInt::zero()]));
    let is_round = (&mover.radius + &target.radius).is_positive();
    if is_round {
        let gap = case.grid.unscale(mover.gap(&target) / time.denom(), 1).abs();
        let error = rational(case.size) * rational(1e-13)
            + rational(ulp(hit.time)) * rational(speed) * rational(2.0);
        assert!(gap <= error, "{hit:?} {case:?}");
    }
}

#[track_caller]
fn assert_time<T: Scalar>(hit: Option<Hit<T>>, expected: Option<BigRational>, case: &Case<T>) {
    assert_eq!(
        hit.map(|hit| hit.time.is_zero()),
        expected.as_ref().map(Zero::is_zero),
        "{hit:?} {case:?}"
    );
    if let (Some(Hit { time, .. }), Some(expected)) = (hit, expected) {
        assert_close(time, &expected, 1e-9 * time.to_f64().unwrap() + ulp(time), case);
    }
}

fn rays_match<T: Scalar>() {
    let mut hits = 0;
    for case in pairs::<T>(2500) {
        let (shape, figure) = (case.b.as_shape(), &case.figures[1]);
        let (origin, direction) = (case.grid.point(case.point), case.grid.point(case.motion));
        let (hit, spot) = (shape.cast_ray(case.point, case.motion), Figure::point(&origin));
        if figure.radius.is_zero() {
            assert_time(hit, figure.first_ray_time(&origin, &direction), &case);
        } else if figure.relate(&spot) != Relation::Touching && case.motion != [T::zero(); 2] {
            let span: BigInt = 4
                * (figure.paths[0]
                    .iter()
                    .chain([&origin])
                    .flatten()
                    .map(|v| v.abs())
                    .max()
                    .unwrap()
                    + &figure.radius);
            let path = spot.swept(&direction.map(|part| part * &span));
            assert_eq!(hit.is_some(), path.relate(figure) != Relation::Disjoint, "{case:?}");
        }
        let Some(hit) = hit else { continue };
        hits += 1;
        check_hit(hit, &spot, figure, &case);
        // A round shape can reach past the range of `T`, where a point has no distance.
        let is_outside = wide(hit.point).iter().any(|v| v.is_infinite())
            || shape.signed_distance(hit.point) >= T::zero();
        assert!(hit.time.is_zero() || is_outside, "{case:?}");
    }
    assert!(hits > scaled(500), "{hits}");
}

fn sweeps_match<T: Scalar>() {
    let mut hits = 0;
    for case in pairs::<T>(4000) {
        let Some(hit) = if_convex!(&case.a, mover => mover.sweep(case.motion, &case.b)) else {
            continue;
        };
        let ([p, q], motion) = (&case.figures, case.grid.point(case.motion));
        if let Some(hit) = hit {
            assert!(hit.time <= T::one(), "{case:?}");
        }
        if p.relate(q) == Relation::Overlapping {
            continue;
        }
        if (&p.radius + &q.radius).is_zero() {
            let with_edge = |(r, s): (&_, &_)| {
                oracle::first_contact(
                    &p.paths[0],
                    &motion,
                    &[Clone::clone(r), Clone::clone(s)],
                    true,
                )
            };
            let first = q.edges().into_iter().filter_map(with_edge).min_by(oracle::by_value);
            assert_time(hit, first.filter(|time| time.numer() <= time.denom()), &case);
        } else if hit.is_some() != (p.swept(&motion).relate(q) == Relation::Overlapping) {
            // A contact at exactly time 1 is a hit, though the shapes have not overlapped yet.
            let end = p.at_time(&rational(1.0), &motion);
            assert!(hit.is_some() && end.relate(q) == Relation::Touching, "{case:?}");
        }
        if let Some(hit) = hit {
            hits += 1;
            check_hit(hit, p, q, &case);
        }
    }
    assert!(hits > scaled(100), "{hits}");
}

fn penetrations_match<T: Scalar>() {
    for case in pairs::<T>(4000) {
        let measure = |a: &AnyShape<T>, b: &AnyShape<T>| if_convex!(a, a => if_convex!(b, b => a.penetration(b)))?;
        let (Some(found), [p, q]) = (measure(&case.a, &case.b), &case.figures) else { continue };
        assert_eq!(found.is_some(), p.relate(q) == Relation::Overlapping, "{case:?}");
        let Some(found) = found else { continue };
        let expected = case.grid.unscale(p.core_depth(q) - p.gap(q), 1);
        assert_close(found.depth, &expected, 1e-14 * case.size + ulp(found.depth), &case);
        let swapped = measure(&case.b, &case.a).unwrap().unwrap();
        let is_same = case.a.as_shape().bounds() == case.b.as_shape().bounds();
        assert!(
            is_same || (swapped.depth, swapped.normal.map(T::neg)) == (found.depth, found.normal),
            "{case:?}"
        );
        let pushed = if_convex!(&case.b, b => b.posed(Pose::translation(found.push())).map(|b| b.relate(&case.a)));
        assert_ne!(pushed, Some(Ok(Relation::Overlapping)), "{case:?}");
    }
}
