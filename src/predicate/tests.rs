//! Tests of which stage decides each sign, and of the exact arithmetic behind the last stage.

use std::cmp::Ordering;

use fearless_simd::{Level, dispatch, f64x8};

use super::exact::{contact_cross_sign, exact_cross};
use super::gap::{
    filtered_line_gap_sign, filtered_point_gap_sign, point_gap_sign, segment_gap_sign, upper_bound,
};
use super::real::segment_distance;
use super::sign::filtered_cross_sign;
use super::{ExactSum, Extended, Path, Real, Segments, SideGrid, is_in_safe_range, transpose};
use crate::scalar::{Point, ROUNDOFF};
use crate::support::adversarial;
use crate::support::oracle::{self, Grid, assert_close, rational, ulp};
use crate::support::random::{Random, cases, scaled};

#[test]
fn each_stage_is_right_whenever_it_answers() {
    for mut random in cases(20_000) {
        let [first, second] = adversarial::pair::<f64>(&mut random);
        let (a, b) = (random.pick(&first), random.pick(&first));
        let source = random.pick(&[&[a, b][..], &second]).to_vec();
        let [c, d] = [(); 2].map(|()| adversarial::point_near(&mut random, &source));
        let exact = Grid::holding(&[&[a, b, c, d]]).ring(&[a, b, c, d]);
        let value = oracle::cross(
            &oracle::minus(&exact[1], &exact[0]),
            &oracle::minus(&exact[3], &exact[2]),
        );
        let sign = value.cmp(&0.into());
        for answer in [filtered_cross_sign(a, b, c, d), contact_cross_sign(a, b, c, d)] {
            assert_eq!(answer.unwrap_or(sign), sign, "{:?}", [a, b, c, d]);
        }
        assert_eq!(exact_cross(a, b, c, d).sign(), sign, "{:?}", [a, b, c, d]);
    }
}

#[test]
fn the_cheap_stages_take_the_common_cases() {
    let (a, b) = ([0.1, 0.2], [7.3, 5.9]);
    assert_eq!(filtered_cross_sign(a, b, a, [0.0, 1.0]), Some(Ordering::Greater));
    let contacts = [
        [a, b, a, b],
        [a, b, b, a],
        [a, b, a, a],
        [a, a, a, [7.3, 0.2]],
        [a, a, a, [0.1, 5.9]],
        [a, a, a, a],
        [a, [7.3, 0.2], a, [3.7, 0.2]],
        [[1.0, 1.0], [7.0, 10.0], [1.0, 1.0], [3.0, 4.0]],
    ];
    for [a, b, c, d] in contacts {
        assert_eq!(filtered_cross_sign(a, b, c, d), None);
        assert_eq!(contact_cross_sign(a, b, c, d), Some(Ordering::Equal));
    }
}

#[test]
fn sums_and_extended_floats_round_once() {
    for mut random in cases(1000) {
        let [a, b, c] = [(); 3].map(|()| adversarial::any_value::<f64>(&mut random));
        let mut sum = ExactSum::new();
        sum.add_expanded(&[&[a], &[b], &[c, a], &[c]]);
        sum.add_product(a, 1.0);
        sum.add_expanded(&[&[-c], &[a, c], &[a], &[b]]);
        assert_eq!(sum.total().rounded(), a);

        let (extended_a, extended_b) = (Extended::from(a.abs()), Extended::from(b.abs()));
        assert_eq!((extended_a - extended_b).rounded(), a.abs() - b.abs());
        assert_eq!(extended_a.partial_cmp(&extended_b), a.abs().partial_cmp(&b.abs()));
        assert_eq!(extended_a.square_root().rounded(), a.abs().sqrt());
        let product = (extended_a * extended_b).rounded();
        assert_close(product, &(rational(a.abs()) * rational(b.abs())), ulp(product), &[a, b]);
    }
}

#[test]
fn a_sum_keeps_every_bit_that_rounding_needs() {
    for mut random in cases(100_000) {
        let (a, b) =
            (random.between(1.0, 2.0), random.between(1.0, 2.0) * random.whole(0, 31).exp2());
        let mut sum = ExactSum::new();
        sum.add_product(a, b);
        assert_eq!(sum.total().rounded(), a * b);
    }
}

#[test]
fn zero_and_every_f32_are_in_the_safe_range() {
    assert!(
        is_in_safe_range([0.0, f32::MAX.into()])
            && is_in_safe_range([f32::from_bits(1).into(), -1.0])
    );
    assert!(!is_in_safe_range([0.0, 1e46]) && !is_in_safe_range([-1e-46, 1.0]));
}

/// The best instruction set that this machine supports.
fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Nine points of a small lattice, where many triples are collinear and no product rounds.
fn lattice_path(random: &mut Random) -> [f64; 18] {
    [(); 18].map(|()| random.whole(-3, 3))
}

#[test]
fn the_grid_is_uncertain_only_of_collinear_points() {
    for mut random in cases(300) {
        let (first, second) = (lattice_path(&mut random), lattice_path(&mut random));
        let (edges, points) = (Path::new(&first), Path::new(&second));
        let [active_edges, active_points] = [(); 2].map(|()| random.below(4)..5 + random.below(4));
        let (a, b) = (edges.window(active_edges.clone()), points.window(active_points.clone()));
        let grid = dispatch!(best_level(), simd => SideGrid::new(simd, a, b, 3.0));
        for (i, j) in (0..64).map(|bit| (bit % 8, bit / 8)) {
            let [p, q] = edges.edge(i);
            let heights = points
                .edge(j)
                .map(|r| (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
            let (active, product) =
                (active_edges.contains(&i) && active_points.contains(&j), heights[0] * heights[1]);
            assert_eq!(grid.uncertain_pairs() >> (8 * j + i) & 1 == 1, active && product == 0.0);
            assert_eq!(
                transpose(grid.may_intersect_line()) >> (8 * i + j) & 1 == 1,
                active && product <= 0.0
            );
        }
    }
}

#[test]
fn lane_distances_are_within_their_error_bound() {
    let mut checked: usize = 0;
    for mut random in cases(1500) {
        let [lhs, rhs] = adversarial::pair::<f64>(&mut random);
        let vertices: [Point; 9] = [(); 9].map(|()| random.pick(&lhs));
        let source: &[Point] = random.pick(&[&vertices[..], &rhs]);
        let point: Point = adversarial::point_near(&mut random, source);
        if !(vertices.into_iter().all(is_in_safe_range) && is_in_safe_range(point)) {
            continue;
        }
        checked += 1;
        let coordinates = [0, 1].map(|axis| vertices.map(|vertex| vertex[axis]));
        let window = Path::new(coordinates.as_flattened()).window(0..8);
        // On x86, the baseline does not fuse multiply-adds and AVX2 does.
        let squares: [[f64; 8]; 2] = [Level::baseline(), best_level()].map(|level| {
            dispatch!(level, simd => {
                Segments::<f64x8<_>>::new(simd, window).squared_distances(point).into()
            })
        });
        let (ring, exact_point, grid) = oracle::exact_pair(&vertices, &[point]);
        for lane in 0..8 {
            let square = oracle::squared_distance(&exact_point[0], (&ring[lane], &ring[lane + 1]));
            let expected = grid.unscale(oracle::root(&square), 1);
            let [start, end] = window.points.edge(lane);
            let length: f64 = (end[0] - start[0]).hypot(end[1] - start[1]);
            for distance in squares.map(|lanes| lanes[lane].sqrt()) {
                let error: f64 = 10.0 * ROUNDOFF * (distance + length);
                assert_close(distance, &expected, error, &[start, end, point]);
            }
        }
    }
    assert!(checked > scaled(500), "{checked}");
}

#[test]
fn the_gap_filters_answer_ordinary_cases_and_decline_at_contact() {
    let (line, origin) = ([[-1.0, 7.0], [11.0, -2.0]], [0.0; 2]);
    for (radii, expected) in [
        ([2.0, 2.0, 1.001], Some(Ordering::Less)),
        ([2.0, 2.0, 0.999], Some(Ordering::Greater)),
        ([2.0, 2.0, 1.0], None),
    ] {
        assert_eq!(filtered_point_gap_sign([1.0, 2.0], [4.0, 6.0], radii), expected);
        assert_eq!(filtered_line_gap_sign(line, line[0], origin, radii), expected);
    }
}

#[test]
fn gap_signs_are_exact_within_ulps_of_contact() {
    for mut random in cases(4000) {
        let [lhs, rhs] = adversarial::pair::<f64>(&mut random);
        let (edge, point) =
            ([random.pick(&lhs), random.pick(&lhs)], adversarial::point_near(&mut random, &rhs));
        let distance = segment_distance::<Extended>(edge, point).rounded().min(f64::MAX);
        let fractions = random.pick(&[
            [1.0, 0.0, 0.0],
            [0.5, 0.25, 0.25],
            [0.3, 0.6, 0.1],
            [1.0, 1e-17, 1e-30],
        ]);
        let radii = fractions.map(|fraction| {
            random.pick(&[fraction * distance, adversarial::nudge(fraction * distance, true)])
        });
        let all = [edge[0], edge[1], point, [radii[0], radii[1]], [radii[2], 0.0]];
        let [start, end, exact_point, [r, s], [t, _]] =
            all.map(|pair| Grid::holding(&[&all]).point(pair));
        let expected = oracle::by_value(
            &oracle::squared_distance(&exact_point, (&start, &end)),
            &(r + s + t).pow(2).into(),
        );
        assert_eq!(segment_gap_sign(edge, point, radii), expected, "{all:?}");
    }
}

#[test]
fn the_bound_on_a_sum_of_radii_is_just_above_it() {
    // Added in order, these round down to 8.
    let bound = upper_bound([5.0, 3.0, 4e-16]);
    assert!(bound > 8.0 && bound < 8.0 + 1e-14);
    assert!((upper_bound([5.0, 3.0, 7.0]) - 15.0).abs() < 1e-13);
}

#[test]
fn a_point_that_is_not_finite_is_beyond_every_radius() {
    for bad in [f64::NAN, f64::INFINITY] {
        let radii = [f64::MAX; 3];
        assert_eq!(point_gap_sign([bad, 0.0], [0.0; 2], radii), Ordering::Greater);
        assert_eq!(point_gap_sign([0.0; 2], [0.0, bad], radii), Ordering::Greater);
    }
}

#[test]
fn the_line_filter_declines_within_rounding_and_when_the_length_underflows() {
    for (length, away, radius) in
        [(1e-10, 3e-10 * (1.0 + 4.0 * f64::EPSILON), 3e-10), (1e-170, 1e100, 2e100)]
    {
        let vertical = [[0.0; 2], [0.0, length]];
        assert_eq!(
            filtered_line_gap_sign(vertical, [0.0; 2], [away, 0.0], [radius, 0.0, 0.0]),
            None
        );
    }
}

#[test]
fn points_next_to_a_line_are_never_put_on_the_wrong_side() {
    for mut random in cases(2000) {
        let size = random.pick(&[1e-6, 9.0, 1e6]);
        let [start, end] = [0; 2].map(|_| [0; 2].map(|_| random.between(-size, size)));
        let direction = [end[0] - start[0], end[1] - start[1]];
        // Points 0 and 1 are well to the left and right. The rest are on the line, apart from rounding.
        let points: [Point; 9] = [1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0].map(|left| {
            let along = random.between(-3.0, 3.0);
            let across = [-direction[1], direction[0]];
            [0, 1].map(|k| start[k] + along * direction[k] + left * across[k])
        });
        let coordinates = [points.map(|p| p[0]), points.map(|p| p[1])].concat();
        let window = Path::new(&coordinates).window(0..8);
        let [left, right] = dispatch!(best_level(), simd => {
            super::line_sides::<_, f64x8<_>>(simd, window, 0, start, direction)
        });
        assert_eq!([left & 3, right & 3], [1, 2]);
        let (line, exact, _) = oracle::exact_pair(&[start, end], &points);
        for (lane, point) in exact[..8].iter().enumerate() {
            let side = oracle::turn(&line[0], &line[1], point);
            assert!(left >> lane & 1 == 0 || side.is_gt());
            assert!(right >> lane & 1 == 0 || side.is_lt());
        }
    }
}

#[test]
fn a_range_is_cut_into_chunks_of_eight() {
    assert!(super::chunks_of_eight(3..21).eq([3..11, 11..19, 19..21]));
}
