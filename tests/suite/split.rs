//! `split_by_line` against the oracle.

use crate::common::adversarial::{cast, point_near};
use crate::common::oracle::{self, Grid, rational};
use crate::common::random::Random;
use crate::common::{Scalar, adversarial_pairs, aligned_box, quick_or_full, reach};
use num_rational::BigRational;
use num_traits::Signed;
use polyhit::{Polygon, Relation};

for_both_floats!(pieces_touch_and_add_up_to_the_polygon, repeated_splits_conserve_the_area);

fn pieces_touch_and_add_up_to_the_polygon<T: Scalar>() {
    for (polygon, other, mut random) in adversarial_pairs::<T>(quick_or_full(1500, 3000)) {
        let a = point_near(&mut random, polygon.vertices());
        let vertices = random.pick(&[polygon.vertices(), other.vertices()]);
        let b = point_near(&mut random, vertices);
        let pieces = polygon.split_by_line(a, b);
        let context = (&polygon, a, b, &pieces);
        if polygon.side_of_line(a, b).is_none() {
            assert_eq!(pieces, [None, None]);
            continue;
        }
        let [left, right] =
            pieces.each_ref().map(|piece| piece.as_ref().map_or(&[][..], Polygon::vertices));
        if let [Some(left), Some(right)] = &pieces {
            assert_eq!(left.relate(right), Relation::Touching, "{context:?}");
            assert_eq!(
                left.vertices().iter().filter(|vertex| right.vertices().contains(vertex)).count(),
                2,
                "{context:?}"
            );
        } else {
            assert!(pieces.contains(&Some(polygon.clone())), "{context:?}");
        }

        // Each piece has the area of the exact one, to within a sliver along the polygon.
        let grid = Grid::holding(&[polygon.vertices(), left, right, &[a, b]]);
        let (ring, line) = (grid.ring(polygon.vertices()), grid.ring(&[a, b]));
        let tolerance =
            rational(oracle::ulp(reach(polygon.vertices()).max(reach(&[a])))) * rational(32.0);
        let bounds = polygon.bounds();
        let size: BigRational =
            (0..2).map(|k| rational(bounds.max[k]) - rational(bounds.min[k])).sum();
        for (piece, [from, to]) in [(left, [&line[0], &line[1]]), (right, [&line[1], &line[0]])] {
            let actual = if piece.is_empty() {
                rational(0.0)
            } else {
                compute_area_on_left(&grid.ring(piece), None)
            };
            let error = grid.unscale(actual - compute_area_on_left(&ring, Some([from, to])), 2);
            assert!(error.abs() <= &tolerance * &size, "{context:?}");
        }
    }
}

/// The area of the part of a convex ring that is on the left of a line, or of all of it.
fn compute_area_on_left(ring: &[oracle::Exact], line: Option<[&oracle::Exact; 2]>) -> BigRational {
    let mut points: Vec<[BigRational; 2]> = Vec::new();
    for (start, end) in oracle::edges(ring) {
        let [first, last] =
            [start, end].map(|point| line.map_or(1.into(), |[a, b]| oracle::height(a, b, point)));
        if !first.is_negative() {
            points.push(start.clone().map(BigRational::from));
        }
        if (&first * &last).is_negative() {
            points.push(
                [0, 1].map(|k| {
                    oracle::fraction(&first * &end[k] - &last * &start[k], &first - &last)
                }),
            );
        }
    }
    oracle::edges(&points).map(|(p, q)| &p[0] * &q[1] - &p[1] * &q[0]).sum::<BigRational>()
        / rational(2.0)
}

fn repeated_splits_conserve_the_area<T: Scalar>() {
    let mut random = Random(5);
    let mut pieces = vec![aligned_box::<T>(100.0, 100.0, 164.0, 164.0)];
    for _ in 0..2000 {
        let rock = pieces.swap_remove(random.below(pieces.len()));
        let far_point = cast::<T>([(); 2].map(|()| random.between(0.0, 264.0)));
        pieces.extend(rock.split_by_line(rock.centroid(), far_point).into_iter().flatten());
    }
    let total: f64 = pieces.iter().map(|piece| piece.area().to_f64().unwrap()).sum();
    assert!(
        pieces.len() > 1900 && (total - 4096.0).abs() <= 1e5 * T::epsilon().to_f64().unwrap(),
        "{total}"
    );
}
