//! Each kind of fault that published outlines have. The areas given to `check` were computed with GEOS.

use polyhit::{Error, Region};

#[track_caller]
fn check(parts: &[&[&[[f64; 2]]]], as_parts: f64, as_rings: Option<f64>) {
    let repaired =
        Region::from_parts(parts.iter().map(|part| part.iter().map(|ring| ring.to_vec()))).unwrap();
    assert!((repaired.area() - as_parts).abs() <= 1e-12, "{repaired:?}");
    match (Region::from_rings(parts.concat().into_iter().map(<[_]>::to_vec)), as_rings) {
        (Ok(region), Some(area)) => assert!((region.area() - area).abs() <= 1e-12, "{region:?}"),
        (Err(error @ (Error::EdgesCross { .. } | Error::EdgesOverlap { .. })), None) => {
            assert!(error.to_string().contains("`Region::from_parts`"));
        }
        (built, _) => panic!("{built:?}"),
    }
}

#[test]
fn spike_outwards() {
    check(
        &[&[&[[0.0, 0.0], [4.0, 0.0], [9.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]]],
        16.0,
        Some(16.0),
    );
}

#[test]
fn spike_doubling_back_along_a_side() {
    check(&[&[&[[0.0, 0.0], [100.0, 0.0], [1.0, 0.0], [0.0, 1.0]]]], 0.5, Some(0.5));
}

#[test]
fn crack_inwards() {
    check(
        &[&[&[[0.0, 0.0], [2.0, 0.0], [2.0, 3.0], [2.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]]],
        16.0,
        Some(16.0),
    );
}

#[test]
fn two_lobes_joined_by_a_line() {
    check(
        &[&[&[
            [0.0, 0.0],
            [2.0, 0.0],
            [2.0, 1.0],
            [5.0, 1.0],
            [5.0, 0.0],
            [7.0, 0.0],
            [7.0, 2.0],
            [5.0, 2.0],
            [5.0, 1.0],
            [2.0, 1.0],
            [2.0, 2.0],
            [0.0, 2.0],
        ]]],
        8.0,
        Some(8.0),
    );
}

#[test]
fn hole_along_its_outline() {
    check(
        &[&[
            &[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]],
            &[[2.0, 0.0], [4.0, 0.0], [4.0, 3.0], [2.0, 3.0]],
        ]],
        30.0,
        Some(30.0),
    );
}

#[test]
fn parts_sharing_part_of_a_wall() {
    check(
        &[
            &[&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]],
            &[&[[4.0, 1.0], [6.0, 1.0], [6.0, 7.0], [4.0, 7.0]]],
        ],
        28.0,
        Some(28.0),
    );
}

#[test]
fn ring_with_no_area_beside_a_sound_one() {
    check(
        &[
            &[&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]],
            &[&[[7.0, 7.0], [8.0, 8.0], [7.0, 7.0], [7.0, 7.0]]],
        ],
        16.0,
        Some(16.0),
    );
}

#[test]
fn island_listed_as_a_hole() {
    check(
        &[&[
            &[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]],
            &[[6.0, 0.0], [7.0, 0.0], [7.0, 1.0], [6.0, 1.0]],
        ]],
        17.0,
        Some(17.0),
    );
}

#[test]
fn hole_listed_before_its_outline() {
    check(
        &[&[
            &[[2.0, 2.0], [4.0, 2.0], [4.0, 4.0], [2.0, 4.0]],
            &[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]],
        ]],
        32.0,
        Some(32.0),
    );
}

#[test]
fn island_in_a_lake_listed_as_a_hole() {
    check(
        &[&[
            &[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]],
            &[[1.0, 1.0], [8.0, 1.0], [8.0, 8.0], [1.0, 8.0]],
            &[[3.0, 3.0], [5.0, 3.0], [5.0, 5.0], [3.0, 5.0]],
        ]],
        36.0,
        Some(36.0),
    );
}

#[test]
fn small_twist() {
    check(
        &[&[&[
            [0.0, 0.0],
            [10.0, 0.0],
            [10.0, 10.0],
            [4.9, 10.0],
            [5.0, 10.3],
            [5.1, 9.7],
            [0.0, 10.0],
        ]]],
        99.265,
        None,
    );
}

#[test]
fn twist_at_a_point_that_no_float_holds() {
    check(&[&[&[[0.0, 0.0], [3.0, 1.0], [3.0, 0.0], [0.0, 1.1]]]], 1.5785714285714287, None);
}

#[test]
fn hole_poking_out() {
    check(
        &[&[
            &[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]],
            &[[3.0, 3.0], [7.0, 3.1], [3.0, 4.0]],
        ]],
        34.125,
        None,
    );
}

#[test]
fn overlapping_parts() {
    check(
        &[
            &[&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]],
            &[&[[3.0, 1.0], [7.0, 2.0], [3.3, 5.0]]],
        ],
        21.3125,
        None,
    );
}

#[test]
fn part_listed_twice() {
    check(
        &[
            &[&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]],
            &[&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]],
        ],
        16.0,
        None,
    );
}

#[test]
fn part_inside_another() {
    check(
        &[
            &[&[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]]],
            &[&[[2.0, 2.0], [4.0, 2.0], [4.0, 4.0], [2.0, 4.0]]],
        ],
        36.0,
        Some(32.0),
    );
}

#[test]
fn holes_that_overlap() {
    check(
        &[&[
            &[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]],
            &[[1.0, 1.0], [4.0, 1.0], [4.0, 4.0], [1.0, 4.0]],
            &[[3.0, 3.0], [6.0, 3.0], [6.0, 7.0], [3.0, 7.0]],
        ]],
        44.0,
        None,
    );
}

#[test]
fn hole_traced_twice_a_little_apart() {
    check(
        &[&[
            &[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]],
            &[[1.0, 1.0], [5.0, 1.0], [5.0, 5.0], [1.0, 5.0]],
            &[[1.125, 1.125], [5.125, 1.125], [5.125, 5.0], [1.125, 5.0]],
        ]],
        47.515625,
        None,
    );
}

#[test]
fn hole_listed_twice() {
    check(
        &[&[
            &[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]],
            &[[2.0, 2.0], [5.0, 2.0], [5.0, 6.0], [2.0, 6.0]],
            &[[2.0, 2.0], [5.0, 2.0], [5.0, 6.0], [2.0, 6.0]],
        ]],
        52.0,
        None,
    );
}

#[test]
fn neighbour_listed_as_a_hole_and_overlapping_by_a_sliver() {
    check(
        &[&[
            &[[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]],
            &[[1.875, 1.0], [9.0, 1.0], [9.0, 9.0], [1.875, 9.0]],
        ]],
        60.875,
        None,
    );
}

#[test]
fn a_spike_does_not_bend_the_border_that_it_crosses() {
    let spiked = [[0.0, 0.0], [9.0, 27.0], [0.0, 32.0], [0.0, 4.0], [8.0, 18.0], [0.0, 4.0]];
    let (ours, neighbour) = (
        Region::from_parts([[spiked]]).unwrap(),
        Region::new([[0.0, 0.0], [9.0, 0.0], [9.0, 27.0]]).unwrap(),
    );
    assert!(ours.rings().eq([&spiked[..3]]));
    assert_eq!(ours.relate(&neighbour), polyhit::Relation::Touching);
}

#[test]
fn a_ring_that_goes_round_twice_is_refused_for_that() {
    let twice = [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]].repeat(2);
    for built in [Region::from_parts([[twice.clone()]]), Region::new(twice)] {
        let message = built.unwrap_err().to_string();
        assert!(message.contains("ring 0 goes round the same area twice"), "{message}");
    }
}

#[test]
fn nested_rings_are_told_apart_though_their_areas_round_to_the_same() {
    let outer = [[0.0, 0.0], [1.0, -1e-30], [1.0, 1.0], [0.0, 1.0]];
    let inner = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    assert_eq!(Region::from_rings([inner, outer]).map(|sliver| sliver.area()), Ok(5e-31));
}

fn square(low: f64, high: f64) -> Vec<[f64; 2]> {
    crate::common::corners_of_box(low, low, high, high)
}

#[test]
fn a_ring_inside_two_holes_that_overlap_is_an_island() {
    let rings = [square(0.0, 10.0), square(1.0, 6.0), square(2.0, 7.0), square(3.0, 5.0)];
    assert_eq!(Region::from_parts([rings]).unwrap().area(), 100.0 - 34.0 + 4.0);
}

#[test]
fn a_ring_is_a_hole_only_if_more_than_half_of_it_is_covered() {
    for (right, area) in [(5.0, 18.0), (4.75, 14.0)] {
        let rings = [square(0.0, 4.0), crate::common::corners_of_box(3.0, 1.0, right, 3.0)];
        assert_eq!(Region::from_parts([rings]).unwrap().area(), area);
    }
}

#[test]
fn island_crosses_its_lake_by_one_ulp() {
    let island = [[3.0, 3.0], [8.000000000000002, 5.0], [3.0, 7.0]];
    check(&[&[&square(0.0, 10.0), &square(2.0, 8.0), &island]], 74.0, None);
}

#[test]
fn outline_listed_twice_in_one_part() {
    check(&[&[&square(0.0, 10.0), &square(0.0, 10.0), &square(20.0, 21.0)]], 101.0, None);
}

/// The area of one part in `f64` and in `f32`.
fn compute_areas(rings: &[Vec<[f64; 2]>]) -> [f64; 2] {
    let narrow = rings.iter().map(|ring| ring.iter().map(|point| point.map(|value| value as f32)));
    let wide: f64 = Region::from_parts([rings.to_vec()]).unwrap().area();
    [wide, Region::from_parts([narrow]).unwrap().area().into()]
}

#[track_caller]
fn assert_area(rings: &[Vec<[f64; 2]>], expected: f64, tolerance: f64) {
    let areas: [f64; 2] = compute_areas(rings);
    assert!(areas.iter().all(|area| (area - expected).abs() <= tolerance), "{areas:?} {rings:?}");
}

#[test]
fn a_hole_contains_a_ring_that_crosses_it_by_a_sliver() {
    for excess in [1e-15, 1e-12, 1e-9, 1e-6, 1e-3, 1e-2] {
        let tip = vec![[3.0, 3.0], [8.0 + excess, 5.0], [3.0, 7.0]];
        let side = crate::common::corners_of_box(3.0, 4.0, 8.0 + excess, 6.0);
        for island in [tip, side] {
            assert_area(&[square(0.0, 10.0), square(2.0, 8.0), island], 74.0, 0.03);
        }
    }
    let second_lake = crate::common::corners_of_box(3.0, 4.0, 8.5, 6.0);
    assert_area(&[square(0.0, 10.0), square(2.0, 8.0), second_lake], 63.0, 0.0);
}

#[test]
fn a_hole_traced_twice_is_a_hole_at_every_offset() {
    for offset in (0..50).map(|exponent| 0.5_f64.powi(exponent)) {
        let rings = [square(0.0, 10.0), square(4.0, 7.0), square(4.0 + offset, 7.0 + offset)];
        assert_area(&rings, 91.0 - offset * (6.0 - offset), 1e-4);
    }
}

#[test]
fn a_ring_that_is_repeated_up_to_rounding_counts_once() {
    let nested = [square(1.0, 11.0), square(2.0, 8.0), square(3.0, 5.0)];
    for ring in &nested {
        let shifted = ring.iter().map(|point| point.map(f64::next_up)).collect();
        for copy in [ring.clone(), ring.iter().rev().copied().collect(), shifted] {
            assert_area(&[&nested[..], &[copy]].concat(), 68.0, 1e-12);
        }
    }
}

#[test]
fn a_ring_that_is_exactly_half_covered_is_an_outline_under_any_rotation() {
    let triangle = vec![[1.0, 6.0], [10.0, 10.0], [4.0, 8.0]];
    let rings = [triangle, crate::common::corners_of_box(4.0, 7.0, 7.0, 10.0)];
    for degrees in 0..360 {
        let pose = polyhit::Pose::new([0.0, 0.0], f64::from(degrees).to_radians());
        let rotate = |ring: &Vec<[f64; 2]>| ring.iter().map(|&point| pose.apply(point)).collect();
        assert_area(&rings.each_ref().map(rotate), 10.5, 1e-4);
    }
}

#[test]
fn the_smallest_ring_that_contains_a_ring_decides_its_role() {
    let in_two_holes = [(0.0, 10.0), (1.0, 6.0), (2.0, 7.0), (2.5, 5.5), (3.0, 4.0)];
    assert_area(&in_two_holes.map(|(low, high)| square(low, high)), 66.0 + 9.0 - 1.0, 0.0);
    let in_two_outlines = [(0.0, 10.0), (4.0, 14.0), (5.0, 9.0), (6.0, 7.0)];
    assert_area(&in_two_outlines.map(|(low, high)| square(low, high)), 164.0 - 16.0 + 1.0, 0.0);
}
