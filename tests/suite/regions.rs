//! Regions against brute force on a lattice, and against `Polygon` where they are convex.

use crate::common::lattice::{self, Rings, embedding};
use crate::common::oracle::{self, Grid, assert_close, ulp};
use crate::common::random::Random;
use crate::common::{
    Scalar, adversarial, adversarial_pairs, aligned_box, cases, corners_of_box, extent, outlines,
    quick_or_full, reach, scaled,
};
use polyhit::{Error, Location, Polygon, Region, Relation};

for_both_floats!(
    validation_matches_brute_force,
    lattice_queries_match_brute_force,
    convex_regions_agree_with_polygons,
    large_outlines_match_brute_force,
);

fn region<T: Scalar>(
    rings: &Rings,
    embed: &impl Fn([i128; 2], f64) -> [T; 2],
) -> Result<Region<T>, Error> {
    Region::from_rings(rings.iter().map(|ring| ring.iter().map(|&spot| embed(spot, 1.0))))
}

fn validation_matches_brute_force<T: Scalar>() {
    let mut relations = [0; 2];
    for mut random in cases(250) {
        let (size, embed) = (random.pick(&[3, 5, 8]), embedding::<T>(&mut random));
        let valid = lattice::grow(&mut random, &Vec::new(), size);
        for _ in 0..20 {
            let mut rings = lattice::change(&mut random, &valid, &Vec::new(), size);
            if random.below(2) == 0 {
                rings = lattice::change(&mut random, &rings, &valid, size);
            }
            let built = region(&rings, &embed);
            assert_eq!(built.is_ok(), lattice::has_one_reading(&rings), "{rings:?} {built:?}");
            assert!(built.is_ok() || !lattice::is_valid(&rings), "{rings:?} {built:?}");
            relations[usize::from(built.is_ok())] += 1;
            if let Err(
                Error::EdgesCross { first, second, .. } | Error::EdgesOverlap { first, second, .. },
            ) = built
            {
                let edge = |(ring, index): (usize, usize)| {
                    vec![vec![rings[ring][index], rings[ring][(index + 1) % rings[ring].len()]]]
                };
                assert!(
                    first != second && lattice::boundaries_meet(&edge(first), &edge(second)),
                    "{rings:?} {built:?}"
                );
            }
            let Ok(built) = built else { continue };
            let plain = Region::from_rings(
                rings.iter().map(|ring| ring.iter().map(|p| p.map(|v| (v * lattice::FINE) as f64))),
            )
            .unwrap();
            for probe in lattice::probes(&rings) {
                let turns: i128 = rings.iter().map(|ring| lattice::winding(ring, probe)).sum();
                assert!(
                    plain.locate(probe.map(|v| v as f64)) != Location::Inside || turns % 2 != 0,
                    "{rings:?} {probe:?}"
                );
                assert!(
                    plain.contains_point(probe.map(|v| v as f64)) || turns % 2 == 0,
                    "{rings:?} {probe:?}"
                );
            }
            random.shuffle(&mut rings);
            for ring in &mut rings {
                let start = random.below(ring.len());
                ring.rotate_left(start);
                ring.extend(vec![ring[0]; random.below(2)]);
                if random.below(2) == 0 {
                    ring.reverse();
                }
            }
            assert_eq!(region(&rings, &embed).as_ref(), Ok(&built), "{rings:?}");
            assert_eq!(Region::from_rings(built.rings().map(<[_]>::to_vec)), Ok(built));
        }
    }
    assert!(relations.iter().all(|&count| count > scaled(500)), "{relations:?}");
}

fn check_measures<T: Scalar>(region: &Region<T>) {
    let rings: Vec<&[[T; 2]]> = region.rings().collect();
    let grid = Grid::holding(&rings);
    let (area, centroid) =
        oracle::moments(&rings.iter().map(|ring| grid.ring(ring)).collect::<Vec<_>>());
    assert_close(region.area(), &grid.unscale(area, 2), 4.0 * ulp(region.area()), region);
    for (actual, expected) in region.centroid().into_iter().zip(centroid) {
        assert_close(actual, &grid.unscale(expected, 1), 4.0 * ulp(reach(&rings.concat())), region);
    }
}

fn check_distance<T: Scalar>(a: &Region<T>, b: &Region<T>) {
    let all: Vec<&[[T; 2]]> = a.rings().chain(b.rings()).collect();
    let grid = Grid::holding(&all);
    let gaps = a.rings().flat_map(|p| {
        b.rings().map(move |q| oracle::boundary_distance(&grid.ring(p), &grid.ring(q)))
    });
    let expected = grid.unscale(gaps.min_by(oracle::by_value).unwrap(), 1);
    for actual in [a.distance(b), b.distance(a)] {
        assert!(actual > T::zero());
        assert_close(actual, &expected, 1e-14 * extent(&all) + ulp(actual), &(a, b));
    }
}

fn lattice_queries_match_brute_force<T: Scalar>() {
    let mut seen = [0; 4];
    for mut random in cases(150) {
        let (size, embed) = (random.pick(&[3, 4, 6, 6, 14]), embedding::<T>(&mut random));
        let ours = lattice::grow(&mut random, &Vec::new(), size);
        let a = region(&ours, &embed).unwrap();
        check_measures(&a);
        let doubled: Rings =
            ours.iter().map(|ring| ring.iter().map(|p| p.map(|v| 2 * v)).collect()).collect();
        for _ in 0..40 {
            let spot = lattice::generate_point(&mut random, 2 * size);
            let (point, expected) = (embed(spot, 0.5), lattice::locate(&doubled, spot));
            assert_eq!(
                (a.locate(point), a.contains_point(point)),
                (expected, expected != Location::Outside),
                "{ours:?} {spot:?}"
            );
        }
        for _ in 0..6 {
            let theirs = lattice::grow(&mut random, &ours, size);
            let b = region(&theirs, &embed).unwrap();
            let [_, only_a, only_b, both] = lattice::patches(&ours, &theirs);
            let relation = match (both, lattice::boundaries_meet(&ours, &theirs)) {
                (true, _) => Relation::Overlapping,
                (_, true) => Relation::Touching,
                _ => Relation::Disjoint,
            };
            let expected = (relation, relation != Relation::Disjoint, !only_b);
            assert_eq!(
                (a.relate(&b), a.intersects(&b), a.covers(&b)),
                expected,
                "{ours:?} {theirs:?}"
            );
            assert_eq!(
                (b.relate(&a), b.intersects(&a), b.covers(&a)),
                (relation, expected.1, !only_a),
                "{ours:?} {theirs:?}"
            );
            if let (1, Ok(convex)) =
                (b.rings().len(), Polygon::from_slice(b.rings().next().unwrap()))
                && Region::from(convex.clone()) == b
            {
                assert_eq!(
                    (a.relate(&convex), a.intersects(&convex), a.covers(&convex)),
                    expected,
                    "{ours:?} {theirs:?}"
                );
            }
            if expected.1 {
                assert_eq!(a.distance(&b), T::zero());
            } else {
                check_distance(&a, &b);
            }
            seen[if only_b { relation as usize } else { 3 }] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > scaled(30)), "{seen:?}");
}

fn convex_regions_agree_with_polygons<T: Scalar>() {
    for (a, b, mut random) in adversarial_pairs::<T>(1500) {
        let (ours, theirs) = (Region::from(a.clone()), Region::from(b.clone()));
        assert!(ours.rings().eq([a.vertices()]) && ours.bounds() == a.bounds());
        let expected = (a.relate(&b), a.intersects(&b), a.covers(&b));
        assert_eq!(
            (ours.relate(&b), ours.intersects(&b), ours.covers(&b)),
            expected,
            "{a:?} {b:?}"
        );
        assert_eq!(
            (ours.relate(&theirs), ours.intersects(&theirs), ours.covers(&theirs)),
            expected,
            "{a:?} {b:?}"
        );
        let point = adversarial::point_near(&mut random, a.vertices());
        assert_eq!(ours.locate(point), a.locate(point), "{a:?} {point:?}");
        for actual in [ours.distance(&b), ours.distance(&theirs)] {
            let error = 2e-14 * extent(&[a.vertices(), b.vertices()]) + ulp(actual);
            assert_close(
                actual,
                &oracle::rational(a.distance(&b).min(T::max_value())),
                error,
                &(&a, &b),
            );
        }
    }
}

/// Deep trees and many rings, probed with small triangles.
fn large_outlines_match_brute_force<T: Scalar>() {
    let mut random = Random(4);
    let embed = |spot: [i128; 2], _| adversarial::cast::<T>(spot.map(|value| value as f64));
    for (rings, scale) in [
        (outlines::island(&mut random, 700), 1e4),
        (outlines::spiral(600), 100.0),
        (outlines::comb(200), 8.0),
        (outlines::sieve(300), 8.0),
    ] {
        let ours: Rings = rings
            .iter()
            .map(|ring| ring.iter().map(|p| p.map(|v| (v * scale) as i128)).collect())
            .collect();
        let a = region(&ours, &embed).unwrap();
        check_measures(&a);
        assert!(a.covers(&a) && a.relate(&a) == Relation::Overlapping);
        for round in 0..quick_or_full(8, 30) {
            let (base, size) = (random.pick(&ours.concat()), random.pick(&[3, 12, 40]));
            let spot = lattice::generate_point(&mut random, 2 * size as usize);
            let [x, y] = [0, 1].map(|k| base[k] + spot[k] - size);
            assert_eq!(a.locate(embed([x, y], 1.0)), lattice::locate(&ours, [x, y]));
            let theirs = vec![vec![[x, y], [x + size, y + 1], [x, y + size]]];
            let (b, [.., only_b, both]) =
                (region(&theirs, &embed).unwrap(), lattice::patches(&ours, &theirs));
            assert_eq!(
                (a.relate(&b) == Relation::Overlapping, a.covers(&b)),
                (both, !only_b),
                "{theirs:?}"
            );
            if round < 10 && !a.intersects(&b) {
                check_distance(&a, &b);
            }
        }
    }
}

#[test]
fn contacts_without_a_crossing_are_told_apart() {
    let build = |rings: &[Vec<[f64; 2]>]| Region::from_rings(rings.to_vec()).unwrap();
    let (outer, hole) = (corners_of_box(0.0, 0.0, 9.0, 9.0), corners_of_box(3.0, 3.0, 6.0, 6.0));
    let (frame, plug, plate) =
        (build(&[outer.clone(), hole.clone()]), build(&[hole]), build(&[outer]));
    assert_eq!((frame.relate(&plug), frame.covers(&plug)), (Relation::Touching, false));
    assert!(plate.covers(&frame) && !frame.covers(&plate));
    let wall_with_other_vertices =
        build(&[vec![[9.0, 1.0], [12.0, 1.0], [9.0, 11.0], [9.0, 7.0], [9.0, 2.5]]]);
    assert_eq!(frame.relate(&wall_with_other_vertices), Relation::Touching);
    let diagonal = build(&[corners_of_box(0.0, 0.0, 1.0, 1.0), corners_of_box(1.0, 1.0, 2.0, 2.0)]);
    let other_diagonal =
        build(&[corners_of_box(1.0, 0.0, 2.0, 1.0), corners_of_box(0.0, 1.0, 1.0, 2.0)]);
    assert_eq!(diagonal.relate(&other_diagonal), Relation::Touching);

    // Two long edges cross where a notch reaches each of them, and no inside meets the other.
    let level = build(&[vec![[-9.0, 0.0], [9.0, 0.0], [9.0, 1.0], [0.0, 0.0], [-9.0, 1.0]]]);
    let upright = build(&[vec![[0.0, -9.0], [0.0, 9.0], [1.0, 9.0], [0.0, 0.0], [1.0, -9.0]]]);
    assert_eq!(level.relate(&upright), Relation::Touching);
}

#[test]
fn a_shape_that_encloses_one_of_many_holes_is_not_covered() {
    let sieve = Region::from_rings(outlines::sieve(300)).unwrap();
    assert!(!sieve.covers(&aligned_box(12.5, 12.5, 15.5, 15.5)));
    assert!(sieve.covers(&aligned_box(12.0, 0.0, 13.0, 31.0)));
}

#[test]
fn each_outline_is_followed_by_its_holes() {
    let square = |left: f64, bottom: f64, side: f64| {
        corners_of_box(left, bottom, left + side, bottom + side)
    };
    let rings = [
        square(3.0, 3.0, 1.0),
        square(1.0, 21.0, 1.0),
        square(2.0, 2.0, 4.0),
        square(0.5, 20.0, 5.0),
        square(1.0, 1.0, 6.0),
        square(0.0, 0.0, 12.0),
        square(8.0, 5.0, 1.0),
    ];
    let region = Region::from_rings(rings).unwrap();
    let starts: Vec<_> = region.rings().map(|ring| (ring[0], ring[1][0] > ring[0][0])).collect();
    let expected = [
        ([0.0, 0.0], true),
        ([1.0, 1.0], false),
        ([8.0, 5.0], false),
        ([0.5, 20.0], true),
        ([1.0, 21.0], false),
        ([2.0, 2.0], true),
        ([3.0, 3.0], false),
    ];
    assert_eq!(starts, expected);
    assert_eq!(region.area(), 144.0 - 36.0 - 1.0 + 25.0 - 1.0 + 16.0 - 1.0);
}

#[test]
fn a_bow_tie_is_reported_at_its_crossing() {
    let bow_tie = [[0.0, 0.0], [4.0, 0.0], [0.0, 2.0], [4.0, 2.0]];
    let expected = Error::EdgesCross { first: (0, 1), second: (0, 3), at: [2.0, 1.0] };
    assert_eq!(Region::new(bow_tie), Err(expected));
}

#[test]
fn every_self_crossing_quadrilateral_reports_the_edges_that_cross() {
    let mut crossing_count: usize = 0;
    for mut random in cases(2000) {
        let ring: Vec<[i128; 2]> =
            (0..4).map(|_| lattice::generate_point(&mut random, 9)).collect();
        let height = |edge: usize, vertex: usize| -> i128 {
            let [a, b, p] = [edge, edge + 1, vertex].map(|index| ring[index % 4]);
            (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
        };
        let straddles = |edge: usize| height(edge, edge + 2) * height(edge, edge + 3) < 0;
        let Some(edge) = (0..2).find(|&edge| straddles(edge) && straddles(edge + 2)) else {
            continue;
        };
        let (from, to) = (height(edge + 2, edge), height(edge + 2, edge + 1));
        let expected = [0, 1]
            .map(|k| (ring[edge + 1][k] * from - ring[edge][k] * to) as f64 / (from - to) as f64);
        let built = Region::new(ring.iter().map(|point| point.map(|value| value as f64)));
        let Err(Error::EdgesCross { first, second, at }) = built else { panic!("{ring:?}") };
        assert_eq!((first, second), ((0, edge), (0, edge + 2)), "{ring:?}");
        assert!((0..2).all(|k| (at[k] - expected[k]).abs() < 1e-14), "{ring:?} {at:?}");
        crossing_count += 1;
    }
    assert!(crossing_count > 0);
}

#[test]
fn a_crossing_at_a_vertex_is_reported_at_that_vertex() {
    // In each case the leftmost contradiction is at (0, 2), where nothing crosses.
    let through_edge = vec![[0.0, 0.0], [4.0, 0.0], [2.0, 1.0], [0.0, 2.0], [4.0, 2.0]];
    let through_vertex = [&through_edge[..], &[[2.0, 1.0]]].concat();
    for (ring, second) in [(through_edge, (0, 4)), (through_vertex, (0, 5))] {
        let expected = Error::EdgesCross { first: (0, 2), second, at: [2.0, 1.0] };
        assert_eq!(Region::new(ring), Err(expected));
    }
}

#[test]
fn errors_name_the_callers_rings_and_edges() {
    let square = corners_of_box(0.0, 0.0, 4.0, 4.0);
    let error =
        |second: &[[f64; 2]]| Region::from_rings([square.clone(), second.to_vec()]).unwrap_err();
    let faults = [
        (
            error(&[[2.0, 1.0], [2.0, 1.0], [6.0, 3.0], [2.0, 3.5]]),
            Error::EdgesCross { first: (0, 1), second: (1, 1), at: [4.0, 2.0] },
            "edge 1 of ring 0 crosses edge 1 of ring 1 at (4.0, 2.0)",
        ),
        (
            error(&square),
            Error::EdgesOverlap { first: (0, 0), second: (1, 0), at: [0.0, 0.0] },
            "`Region::from_parts`",
        ),
        (
            error(&[[0.0, 0.0], [4.0, 4.0], [-5.0, 9.0]]),
            Error::EdgesCross { first: (0, 0), second: (1, 0), at: [0.0, 0.0] },
            "crosses",
        ),
        (
            error(&[[1.0, 1.0], [f64::NAN, 2.0]]),
            Error::BadRingPoint { ring: 1, index: 1 },
            "index 1",
        ),
    ];
    for (actual, expected, words) in faults {
        assert_eq!(actual, expected);
        assert!(actual.to_string().contains(words), "{actual}");
    }
    assert_eq!(Region::from_rings(outlines::Rings::new()), Err(Error::TooFewPoints { count: 0 }));
    assert_eq!(Region::new([[1.0, 1.0], [2.0, 2.0], [3.0, 3.0]]), Err(Error::NoArea));
    assert_eq!(Region::from_rings([[[0.0; 2]; 0]; 2]), Err(Error::TooFewPoints { count: 0 }));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn endless_input_is_refused() {
    assert_eq!(Region::from_rings(std::iter::repeat([[0.0; 2]; 0])), Err(Error::TooManyPoints));
    assert_eq!(
        Region::from_parts(std::iter::repeat([[[0.0; 2]; 0]; 0])),
        Err(Error::TooManyPoints)
    );
    assert_eq!(Region::new(std::iter::repeat([0.0, 0.0])), Err(Error::TooManyPoints));
    assert_eq!(Region::new(std::iter::from_fn(|| Some([0.0, 0.0]))), Err(Error::TooManyPoints));
}

#[test]
fn references_to_references_and_non_finite_points_are_taken() {
    let zone = Region::from_slice(&corners_of_box(0.0, 0.0, 4.0, 4.0)).unwrap();
    let tiles = [aligned_box(1.0, 1.0, 2.0, 2.0), aligned_box(7.0, 1.0, 8.0, 2.0)];
    assert_eq!(tiles.iter().filter(|tile| zone.intersects(tile)).count(), 1);
    assert_eq!(
        [zone.locate([f64::NAN, 1.0]), zone.locate([1.0, f64::INFINITY])],
        [Location::Outside; 2]
    );
}
