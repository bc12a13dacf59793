//! Tests of individual filters and kernels against the exact oracle.

use fearless_simd::f64x4;

use super::Chains;
use crate::Polygon;
use crate::convex::measurements::small_overlap::{MAX_EDGE_PAIRS, small_common_area};
use crate::convex::predicates::difference::{Difference, facing_chains};
use crate::convex::predicates::round_sweep::RoundSweep;
use crate::convex::predicates::separating_axes::{filter, test_faces};
use crate::predicate::vectorized;
use crate::support::adversarial;
use crate::support::oracle::{self, exact_pair};
use crate::support::random::{Random, cases, scaled};

fn pairs() -> impl Iterator<Item = (Polygon<f64>, Polygon<f64>, Random)> {
    cases(3000).filter_map(|mut random| {
        let [a, b] = adversarial::pair::<f64>(&mut random).map(Polygon::convex_hull);
        Some((a.ok()?, b.ok()?, random))
    })
}

#[test]
fn the_vector_filter_is_right_whenever_it_answers() {
    let (mut answered, mut declined) = (0, 0);
    for (a, b, _) in pairs().filter(|(a, b, _)| a.convex.is_inline() && b.convex.is_inline()) {
        let (exact_a, exact_b, _) = exact_pair(a.vertices(), b.vertices());
        let (lhs, rhs) = (a.convex.chains(), b.convex.chains());
        let max_coordinate = lhs.max_coordinate.max(rhs.max_coordinate);
        let [negative, uncertain] = vectorized!(|simd| filter::<_, f64x4<_>>(
            simd,
            lhs.path.window_of(4, 0..lhs.len().min(4)),
            rhs.path,
            max_coordinate
        ));
        for (lane, (start, end)) in oracle::edges(&exact_a).take(4).enumerate() {
            let edge_sign = exact_b.iter().map(|p| oracle::turn(start, end, p)).max().unwrap();
            if uncertain >> lane & 1 == 1 {
                declined += usize::from(lhs.in_safe_range && rhs.in_safe_range);
            } else {
                answered += 1;
                assert_eq!(
                    edge_sign as i32,
                    if negative >> lane & 1 == 1 { -1 } else { 1 },
                    "{a:?} {b:?}"
                );
            }
        }
    }
    assert!(answered > declined && declined > scaled(100), "{answered} {declined}");
}

#[test]
fn only_the_chain_that_faces_a_point_is_searched() {
    let diamond = Polygon::new([[-4.0, 0.0], [0.0, -4.0], [4.0, 0.0], [0.0, 4.0]]).unwrap();
    for (chain, [x, y]) in
        [[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0]].into_iter().enumerate()
    {
        assert_eq!(facing_chains([[x; 4], [y; 4]], diamond.convex.chains().extremes()), 1 << chain);
    }
}

#[test]
fn the_small_common_area_is_right_whenever_it_answers() {
    let (mut answered, mut declined) = (0, 0);
    let is_small = |shape: &Polygon<f64>| {
        shape.vertices().len().pow(2) <= MAX_EDGE_PAIRS && shape.convex.is_in_safe_range()
    };
    // Most of the pairs touch, and this filter declines those. So each pair is also tested with `b`
    // perturbed.
    let perturbed = pairs().filter_map(|(a, b, mut random)| {
        let by = [0, 1].map(|_| random.between(-0.1, 0.1) * b.convex.bounds.half_perimeter());
        Some((a, b.posed(crate::Pose::translation(by)).ok()?, random))
    });
    for (a, b, _) in pairs().chain(perturbed).filter(|(a, b, _)| {
        is_small(a) && is_small(b) && a.convex.bounds.intersects_box(&b.convex.bounds)
    }) {
        let (exact_a, exact_b, grid) = exact_pair(a.vertices(), b.vertices());
        let expected =
            grid.unscale(oracle::twice_common_area(&exact_a, &exact_b), 2) / oracle::rational(2.0);
        let sides = [a.convex.bounds, b.convex.bounds]
            .map(|it| (it.max[0] - it.min[0]).max(it.max[1] - it.min[1]));
        let (lhs, rhs) = (a.convex.chains(), b.convex.chains());
        match vectorized!(|simd| small_common_area(simd, &lhs, &rhs)) {
            Some(found) => {
                answered += 1;
                assert_eq!(found.area == 0.0, !oracle::intersects(&exact_a, &exact_b));
                let error = 1e-14 * sides[0].max(sides[1]).powi(2);
                oracle::assert_close(found.area, &expected, error, &(&a, &b));
            }
            None => declined += 1,
        }
    }
    assert!(answered > scaled(100) && declined > scaled(100), "{answered} {declined}");
}

#[test]
fn the_round_sweep_filters_answer_ordinary_cases_and_decline_at_contact() {
    let wall = Polygon::new([[3.0, -4.0], [9.0, 0.0], [3.0, 4.0]]).unwrap();
    let (center, wall) = (Chains::point(&[0.0, 0.0]), wall.convex.chains());
    let difference = Difference { a: &center, b: &wall };
    // A circle of radius 1 touches the wall after moving by 2 along x.
    for (step, expected) in [
        (20.0, [true, false]),
        (2.0 + 1e-12, [true, false]),
        (2.0_f64.next_up(), [false, false]),
        (2.0, [false, false]),
        (2.0_f64.next_down(), [false, false]),
        (2.0 - 1e-12, [false, true]),
    ] {
        let sweep = RoundSweep { difference, motion: [step, 0.5], radii: [1.0, 0.0, 0.0] };
        let hits = sweep.certainly_hits::<f64>(&difference.face([0, 2], false), 2.0 / step);
        assert_eq!([hits, sweep.certainly_misses::<f64>([-1.0, 0.0])], expected, "{step}");
    }
}

#[test]
fn the_test_for_targets_without_vectors_agrees_with_the_oracle() {
    let mut seen = [0; 3];
    for (a, b, _) in pairs().filter(|(a, b, _)| a.convex.bounds.intersects_box(&b.convex.bounds)) {
        let (exact_a, exact_b, _) = exact_pair(a.vertices(), b.vertices());
        let least_sign = |edges, vertices: &[_]| {
            let sign = |(start, end)| vertices.iter().map(|p| oracle::turn(start, end, p)).max();
            oracle::edges(edges).filter_map(sign).min().unwrap()
        };
        let expected = least_sign(&exact_a, &exact_b).min(least_sign(&exact_b, &exact_a)) as i32;
        assert_eq!(test_faces(&a.convex, &b.convex) as i32, expected, "{a:?} {b:?}");
        seen[(expected + 1) as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > scaled(50)), "{seen:?}");
}
