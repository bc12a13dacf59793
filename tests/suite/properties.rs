//! Property tests of vertex containment and of the laws of the basic queries.
//!
//! Inputs are built from small whole numbers, so a failure shrinks to a pair that can be drawn.

use std::cmp::Ordering;

use crate::common::oracle::{self, edges, exact_pair, height, rational, ulp};
use crate::common::{corners_of_box as block, reach, symmetries};
use num_bigint::BigInt;
use num_traits::Signed;
use polyhit::{Polygon, Side, side_of_line};
use proptest::array::{uniform2, uniform3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Ring = Vec<[f64; 2]>;

/// A name, `a`, `b`, and: they intersect, `a` holds a corner of `b`, `b` holds a corner of `a`.
#[rustfmt::skip]
fn table() -> Vec<(&'static str, Ring, Ring, [bool; 3])> {
    let square = || block(0., 0., 4., 4.);
    let ramp = || vec![[0., 0.], [4., 0.], [4., 4.]];
    let above = 2f64.next_up();
    vec![
        ("plus sign",        block(-3., -1., 3., 1.), block(-1., -3., 1., 3.),      [true, false, false]),
        ("six-pointed star", vec![[0., 0.], [6., 0.], [3., 6.]],
                             vec![[0., 4.], [6., 4.], [3., -2.]],                   [true, false, false]),
        ("b inside a",       square(), block(1., 1., 2., 2.),                       [true, true, false]),
        ("a inside b",       block(1., 1., 2., 2.), square(),                       [true, false, true]),
        ("identical",        square(), square(),                                    [true, true, true]),
        ("shared edge",      square(), block(4., 0., 8., 4.),                       [true, true, true]),
        ("shared corner",    square(), block(4., 4., 8., 8.),                       [true, true, true]),
        ("corner on edge",   ramp(), vec![[2., 2.], [2., 3.], [1., 3.]],            [true, true, false]),
        ("collinear, gap",   square(), block(5., 0., 8., 4.),                       [false, false, false]),
        ("boxes meet, gap",  ramp(), vec![[0., 1.], [3., 4.], [0., 4.]],            [false, false, false]),
        ("one ulp apart",    ramp(), vec![[2., above], [2., 3.], [1., 3.]],         [false, false, false]),
    ]
}

fn answers(a: Ring, b: Ring) -> [bool; 3] {
    let (a, b) = (Polygon::new(a).unwrap(), Polygon::new(b).unwrap());
    assert_eq!(a.intersects(&b), b.intersects(&a));
    [a.intersects(&b), a.contains_vertex_of(&b), b.contains_vertex_of(&a)]
}

#[test]
fn the_table_holds_as_drawn() {
    for (name, a, b, expected) in table() {
        assert_eq!(answers(a, b), expected, "{name}");
    }
}

/// The textbook test: no edge has the point on the other side from the mean of the vertices.
fn textbook_contains(polygon: &Polygon<f64>, point: [f64; 2]) -> bool {
    let (ring, point, _) = exact_pair(polygon.vertices(), &[point]);
    edges(&ring).all(|(from, to)| {
        // This sum has the sign of the determinant for the mean of the vertices.
        let mean_side: BigInt = ring.iter().map(|vertex| height(from, to, vertex)).sum();
        !(height(from, to, &point[0]) * mean_side).is_negative()
    })
}

fn point(spacing: f64) -> impl Strategy<Value = [f64; 2]> {
    uniform2((-6..=6).prop_map(move |steps| f64::from(steps) * spacing))
}

/// The convex hull of 3 to 13 grid points, moved along x by up to `max_shift` steps.
fn polygon(spacing: f64, max_shift: i32) -> impl Strategy<Value = Polygon<f64>> {
    let points = prop::collection::vec(point(1.0), 3..=13);
    (points, -max_shift..=max_shift).prop_filter_map("collinear points", move |(points, shift)| {
        let place = |[x, y]: [f64; 2]| [(x + f64::from(shift)) * spacing, y * spacing];
        Polygon::convex_hull(points.into_iter().map(place)).ok()
    })
}

/// Builds a strategy on a grid of whole numbers, where contact is exact, or on a grid of tenths,
/// where contact depends on rounding.
fn on_grid<S: Strategy>(build: impl Fn(f64) -> S) -> impl Strategy<Value = S::Value> {
    prop_oneof![build(1.0), build(0.1)]
}

fn pair() -> impl Strategy<Value = (Polygon<f64>, Polygon<f64>)> {
    on_grid(|spacing| (polygon(spacing, 0), polygon(spacing, 9)))
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: crate::common::scaled(1000) as u32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100_000,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_table_holds_under_exact_transformations(
        (name, a, b, expected) in prop::sample::select(table()),
        shift in uniform2(-1000..1000_i32),
        exponents in uniform2(-1000..1000_i32),
        symmetry in 0..8_usize,
        first_vertex in 0..12_usize,
        reversed: bool,
    ) {
        // A gap of one ulp survives a move only towards zero.
        let shift = if name == "one ulp apart" { shift.map(|by| -by.rem_euclid(4)) } else { shift };
        let map = symmetries::<f64>().nth(symmetry).unwrap();
        let place = |p: [f64; 2]| {
            map([0, 1].map(|k| (p[k] + f64::from(shift[k])) * f64::from(exponents[k]).exp2()))
        };
        let transform = |mut ring: Ring| -> Ring {
            let start = first_vertex % ring.len();
            ring.rotate_left(start);
            if reversed {
                ring.reverse();
            }
            ring.into_iter().map(place).collect()
        };
        prop_assert_eq!(answers(transform(a), transform(b)), expected);
    }

    #[test]
    fn vertex_containment_is_the_textbook_test_and_implies_intersection((a, b) in pair()) {
        let expected = b.vertices().iter().any(|&vertex| textbook_contains(&a, vertex));
        prop_assert_eq!(a.contains_vertex_of(&b), expected);
        prop_assert!(!expected || a.intersects(&b));
    }

    #[test]
    fn intersection_is_reflexive_symmetric_and_exact((a, b) in pair()) {
        let (exact_a, exact_b, _) = exact_pair(a.vertices(), b.vertices());
        let expected = oracle::intersects(&exact_a, &exact_b);
        prop_assert!(a.intersects(&a));
        prop_assert_eq!([a.intersects(&b), b.intersects(&a)], [expected; 2]);
    }

    #[test]
    fn point_containment_is_the_textbook_test_and_includes_the_vertices(
        (a, p) in on_grid(|spacing| (polygon(spacing, 0), point(spacing))),
    ) {
        prop_assert_eq!(a.contains_point(p), textbook_contains(&a, p));
        prop_assert_eq!(a.contains_point(p), a.intersects(&p));
        prop_assert!(a.vertices().iter().all(|&vertex| a.contains_point(vertex)));
    }

    #[test]
    fn the_side_of_a_line_is_exact_antisymmetric_and_cyclic(
        [a, b, p] in on_grid(|spacing| uniform3(point(spacing))),
    ) {
        let (exact, ..) = exact_pair(&[a, b, p], &[]);
        let [side, opposite] = match oracle::turn(&exact[0], &exact[1], &exact[2]) {
            Ordering::Greater => [Side::Left, Side::Right],
            Ordering::Equal => [Side::On, Side::On],
            Ordering::Less => [Side::Right, Side::Left],
        };
        prop_assert_eq!(side_of_line(a, b, p), (a != b).then_some(side));
        prop_assert_eq!(side_of_line(b, a, p), (a != b).then_some(opposite));
        prop_assert_eq!(side_of_line(b, p, a), (b != p).then_some(side));
    }

    #[test]
    fn a_polygon_is_on_one_side_of_a_line_only_if_all_its_vertices_are(
        (a, [from, to]) in on_grid(|spacing| (polygon(spacing, 9), uniform2(point(spacing)))),
    ) {
        let sides = a.vertices().iter().map(|&vertex| side_of_line(from, to, vertex));
        let common = sides.reduce(|all, next| if all == next { all } else { Some(Side::On) });
        prop_assert_eq!(a.side_of_line(from, to), common.flatten());
    }

    #[test]
    fn the_centroid_is_within_four_ulps(a in on_grid(|spacing| polygon(spacing, 9))) {
        let (ring, _, grid) = exact_pair(a.vertices(), &[]);
        let allowed = rational(4.0 * ulp(reach(a.vertices())));
        for (found, exact) in a.centroid().into_iter().zip(oracle::moments(&[ring]).1) {
            prop_assert!((rational(found) - grid.unscale(exact, 1)).abs() <= allowed);
        }
    }

    #[test]
    fn the_centroid_is_inside_a_polygon_of_whole_numbers(a in polygon(1.0, 9)) {
        prop_assert!(a.contains_point(a.centroid()));
    }
}
