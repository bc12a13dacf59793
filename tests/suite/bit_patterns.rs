//! Constructors and exact queries on arbitrary bit patterns, against the big-number oracle.

use crate::common::adversarial::bit_patterns;
use crate::common::oracle::{self, Exact, Grid, assert_close, edges, turn, ulp};
use crate::common::{Scalar, cases, scaled};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use polyhit::{Error, Location, Polygon, Pose, Region, Relation};

for_both_floats!(polygons_agree_with_the_oracle, regions_agree_with_the_oracle);

fn is_finite<T: Scalar>(point: &[T; 2]) -> bool {
    point[0].is_finite() && point[1].is_finite()
}

/// Checks both convex constructors, and gives the hull.
fn checked_hull<T: Scalar>(points: &[[T; 2]]) -> Option<Polygon<T>> {
    let (hull, outline) = (Polygon::convex_hull(points.to_vec()), Polygon::from_slice(points));
    let expected = match points.iter().position(|point| !is_finite(point)) {
        Some(index) => Err(Error::NotFinite { index }),
        None => {
            let corners = oracle::hull(&Grid::holding(&[points]).ring(points));
            let corners: Vec<_> = corners.iter().map(|&index| points[index]).collect();
            if corners.len() < 3 { Err(Error::Collinear) } else { Ok(corners) }
        }
    };
    assert_eq!(hull.clone().map(|hull| hull.vertices().to_vec()), expected, "{points:?}");
    if outline.is_ok() || hull.is_err() {
        assert_eq!(outline, hull, "{points:?}");
    }
    let hull = hull.ok()?;
    assert_eq!(Polygon::new(hull.vertices().iter().rev().copied()).as_ref(), Ok(&hull));
    Some(hull)
}

fn polygons_agree_with_the_oracle<T: Scalar>() {
    let mut seen = [0; 3];
    for mut random in cases(1500) {
        let sizes = [(); 2].map(|()| random.pick(&[3, 3, 4, 4, 6, 12, 40]));
        let mut points = bit_patterns::<T>(&mut random, sizes[0] + sizes[1] + 2);
        random.shuffle(&mut points);
        let (point, motion) = (points.pop().unwrap(), points.pop().unwrap());
        // Sorted, the two halves lie side by side, and a point or two in both make them touch.
        if random.below(2) == 0 {
            points.sort_by(|p, q| p[0].to_f64().unwrap().total_cmp(&q[0].to_f64().unwrap()));
        }
        let (ours, theirs) = (&points[..sizes[0] + random.below(3)], &points[sizes[0]..]);
        let (Some(a), Some(b)) = (checked_hull(ours), checked_hull(theirs)) else { continue };
        let context = (&a, &b, point, motion);
        let placed =
            [a.posed(Pose::new(point, motion[0])), Polygon::rectangle(point, motion, ours[0][0])];
        for shape in placed.into_iter().flatten().chain(a.intersection(&b)) {
            assert_eq!(checked_hull(shape.vertices()), Some(shape), "{context:?}");
        }
        if !(is_finite(&point) && is_finite(&motion)) {
            assert_eq!((a.cast_ray(point, motion), a.side_of_line(point, motion)), (None, None));
            continue;
        }

        let grid = Grid::holding(&[a.vertices(), b.vertices(), &[point, motion]]);
        let (p, q) = (grid.ring(a.vertices()), grid.ring(b.vertices()));
        let (start, step) = (grid.point(point), grid.point(motion));
        let meets = oracle::intersects(&p, &q);
        let overlaps = oracle::separating_axes(&p, &q).iter().all(|(_, reach)| reach.is_positive());
        let relation = usize::from(meets) + usize::from(overlaps);
        seen[relation] += 1;
        assert_eq!((a.intersects(&b), a.relate(&b) as usize), (meets, relation), "{context:?}");
        assert_eq!(a.covers(&b), q.iter().all(|c| oracle::locate(&p, c).is_ge()), "{context:?}");
        assert_eq!(a.locate(point) as i32 - 1, oracle::locate(&p, &start) as i32, "{context:?}");
        let positive =
            [a.distance(&b), a.intersection_area(&b), a.iou(&b)].map(|size| size > T::zero());
        assert_eq!(positive, [!meets, overlaps, overlaps], "{context:?}");
        assert_eq!(a.penetration(&b).is_some(), overlaps, "{context:?}");
        assert!(a.closest_points(&b).iter().all(is_finite), "{context:?}");

        let ray = oracle::ray_contact(&start, &step, &p);
        assert_eq!(a.cast_ray(point, motion).is_some(), ray.is_some(), "{context:?}");
        let hits = oracle::first_contact(&p, &step, &q, true)
            .is_some_and(|time| time <= BigRational::one());
        assert!(a.sweep(motion, &b).is_some() == hits || overlaps, "{context:?}");
    }
    assert!(seen.iter().all(|&count| count > scaled(100)), "{seen:?}");
}

type Edge<'a> = (&'a Exact, &'a Exact);

fn all_edges(rings: &[Vec<Exact>]) -> Vec<Edge<'_>> {
    rings.iter().flat_map(|ring| edges(ring)).filter(|(from, to)| from != to).collect()
}

fn cross_properly(e: Edge<'_>, f: Edge<'_>) -> bool {
    let straddles =
        |(a, b): Edge<'_>, (c, d): Edge<'_>| turn(a, b, c) as i32 * (turn(a, b, d) as i32) < 0;
    straddles(e, f) && straddles(f, e)
}

/// `None` where that depends on flat rings or on how rings touch, which the lattice tests cover.
fn is_valid(rings: &[Vec<Exact>]) -> Option<bool> {
    let all = all_edges(rings);
    let pairs =
        || (0..all.len()).flat_map(|i| (0..i).map(move |j| (i, j))).map(|(i, j)| (all[i], all[j]));
    if rings.iter().any(|ring| oracle::hull(ring).len() < 3) {
        return None;
    } else if pairs().any(|(e, f)| cross_properly(e, f)) {
        return Some(false);
    }
    (pairs().filter(|&(e, f)| oracle::segments_meet(e, f)).count() == all.len()).then_some(true)
}

fn locate(rings: &[Vec<Exact>], p: &Exact) -> Location {
    let all = all_edges(rings);
    let is_above = |&&(a, b): &&Edge<'_>| {
        (a[0] <= p[0]) != (b[0] <= p[0]) && turn(a.min(b), a.max(b), p).is_lt()
    };
    match (
        all.iter().any(|(a, b)| oracle::on_segment(a, b, p)),
        all.iter().filter(is_above).count() % 2,
    ) {
        (true, _) => Location::Boundary,
        (_, 1) => Location::Inside,
        _ => Location::Outside,
    }
}

fn checked_region<T: Scalar>(rings: &[&[[T; 2]]]) -> Option<Region<T>> {
    let built = Region::from_rings(rings.iter().map(|ring| ring.to_vec()));
    if !rings.concat().iter().all(is_finite) {
        assert!(built.is_err(), "{rings:?}");
        return None;
    }
    let grid = Grid::holding(rings);
    let valid = is_valid(&rings.iter().map(|ring| grid.ring(ring)).collect::<Vec<_>>());
    assert!(valid.is_none_or(|valid| valid == built.is_ok()), "{rings:?} {built:?}");
    let region = built.ok()?;
    let (area, _) =
        oracle::moments(&region.rings().map(|ring| grid.ring(ring)).collect::<Vec<_>>());
    assert!(!area.is_zero() && is_finite(&region.centroid()), "{rings:?}");
    assert_close(region.area(), &grid.unscale(area, 2), 4.0 * ulp(region.area()), &rings);
    Some(region)
}

fn regions_agree_with_the_oracle<T: Scalar>() {
    let mut compared = 0;
    for mut random in cases(1500) {
        let mut points = bit_patterns::<T>(&mut random, 40);
        random.shuffle(&mut points);
        let [ours, theirs]: [Vec<&[[T; 2]]>; 2] = [&points[..20], &points[20..]].map(|half| {
            half.chunks(random.pick(&[3, 4, 4, 5, 6])).take(random.pick(&[1, 1, 1, 2, 3])).collect()
        });
        let (Some(a), Some(b)) = (checked_region(&ours), checked_region(&theirs)) else { continue };
        let probes: Vec<[T; 2]> = points.iter().copied().filter(is_finite).collect();
        let grid = Grid::holding(&[&probes]);
        let [p, q]: [Vec<_>; 2] =
            [&a, &b].map(|region| region.rings().map(|ring| grid.ring(ring)).collect());
        let given: Vec<_> = ours.iter().map(|ring| grid.ring(ring)).collect();
        assert!(
            is_valid(&given).is_none()
                || probes.iter().all(|&at| a.locate(at) == locate(&given, &grid.point(at))),
            "{ours:?}"
        );
        for &probe in probes.iter().step_by(4) {
            assert_eq!(a.locate(probe), locate(&p, &grid.point(probe)), "{a:?} {probe:?}");
        }
        let any_edges = |test: fn(Edge<'_>, Edge<'_>) -> bool| {
            all_edges(&p).iter().any(|&e| all_edges(&q).iter().any(|&f| test(e, f)))
        };
        let has_corner = |place, rings: &[Vec<Exact>], host| {
            rings.iter().flatten().any(|c| locate(host, c) == place)
        };
        let nested = has_corner(Location::Inside, &q, &p) || has_corner(Location::Inside, &p, &q);
        let meets = nested || any_edges(oracle::segments_meet);
        let (relation, context) = (a.relate(&b), (&a, &b));
        assert_eq!(
            [a.intersects(&b), relation != Relation::Disjoint, a.distance(&b).is_zero()],
            [meets; 3],
            "{context:?}"
        );
        assert_eq!(relation, b.relate(&a), "{context:?}");
        assert!(relation == Relation::Overlapping || !(nested || a.covers(&b)), "{context:?}");
        assert!(!(a.covers(&b) && has_corner(Location::Outside, &q, &p)), "{context:?}");
        compared += 1;
    }
    assert!(compared > scaled(50), "{compared}");
}
