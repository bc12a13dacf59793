//! `clip` and `length` against the oracle.

use crate::common::kinds::AnyShapeExt;
use crate::common::oracle::{self, Grid};
use crate::common::random::Random;
use crate::common::{Scalar, adversarial, aligned_box, cases, circle, lattice, outlines};
use num_rational::BigRational;
use num_traits::Signed;
use polyhit::{AnyShape, MultiPolyline, Polygon, Polyline, Region};

for_both_floats!(clip_matches_the_oracle, length_is_within_four_ulps);

/// An area and lines, on one small lattice or with adversarial coordinates.
fn generate_case<T: Scalar>(random: &mut Random) -> Option<(AnyShape<T>, MultiPolyline<T>)> {
    let (area, points): (AnyShape<T>, Vec<[T; 2]>) = if random.below(4) > 0 {
        let (size, embed) = (random.pick(&[3, 4, 6, 9]), lattice::embedding::<T>(random));
        let rings = lattice::grow(random, &Vec::new(), size);
        let region = Region::from_rings(
            rings.iter().map(|ring| ring.iter().map(|&point| embed(point, 1.0))),
        );
        (
            region.ok()?.into(),
            (0..9).map(|_| embed(lattice::generate_point(random, size), 1.0)).collect(),
        )
    } else {
        let [vertices, points] = adversarial::pair::<T>(random);
        (Polygon::convex_hull(vertices.iter().take(20)).ok()?.into(), points)
    };
    let generate_line = |random: &mut Random| {
        Vec::from_iter((0..random.pick(&[1, 2, 2, 5, 20])).map(|_| random.pick(&points)))
    };
    let lines = Vec::from_iter((0..random.pick(&[1, 1, 3])).map(|_| generate_line(random)));
    Some((area, MultiPolyline::new(lines).unwrap()))
}

fn clip_matches_the_oracle<T: Scalar>() {
    for (area, lines) in cases(2000).filter_map(|mut random| generate_case::<T>(&mut random)) {
        let (polygonal, shape) = (area.as_polygonal().unwrap(), AnyShape::from(lines.clone()));
        let grid = Grid::holding(&[&area.paths().concat(), &shape.paths().concat()]);
        let expected = shape.figure(grid).clip(&area.figure(grid));
        let clipped = lines.clip(polygonal);
        let parts: Vec<&[[T; 2]]> = clipped.iter().flat_map(MultiPolyline::lines).collect();
        assert_eq!(clipped.is_some(), lines.intersects(&area), "{area:?} {lines:?}");
        assert_eq!(parts.len(), expected.len(), "{area:?} {lines:?} {parts:?}");
        for (part, exact_part) in parts.iter().zip(expected) {
            // Points that round to the one before are left out of the result.
            let is_close = |point: Option<&[T; 2]>, exact: &[BigRational; 2]| {
                let error = |point: &[T; 2], k: usize| {
                    (oracle::rational(point[k]) - grid.unscale(exact[k].clone(), 1)).abs()
                };
                point.is_some_and(|point| {
                    (0..2).all(|k| error(point, k) <= oracle::rational(oracle::ulp(point[k])))
                })
            };
            let mut indices: Vec<usize> = vec![0];
            for exact in &exact_part {
                indices = indices.iter().flat_map(|&index| [index, index + 1]).collect();
                indices.dedup();
                indices.retain(|&index| index > 0 && is_close(part.get(index - 1), exact));
            }
            assert!(indices.contains(&part.len()), "{area:?} {lines:?} {parts:?}");
        }
        if let [line] = shape.paths().as_slice() {
            assert_eq!(Polyline::new(line).unwrap().clip(polygonal), clipped);
        }
    }
}

fn length_is_within_four_ulps<T: Scalar>() {
    for (_, lines) in cases(500).filter_map(|mut random| generate_case::<T>(&mut random)) {
        let edges = lines.lines().flat_map(|line| line.windows(2));
        let square = |ends: &[[T; 2]], k: usize| {
            (oracle::rational(ends[1][k]) - oracle::rational(ends[0][k])).pow(2)
        };
        let expected: BigRational =
            edges.map(|ends| oracle::root(&(square(ends, 0) + square(ends, 1)))).sum();
        oracle::assert_close(lines.length(), &expected, 4.0 * oracle::ulp(lines.length()), &lines);
    }
}

#[test]
fn a_stretch_along_the_boundary_and_an_isolated_touch_are_kept() {
    let track =
        Polyline::new([[6.0, 4.0], [2.0, 4.0], [2.0, 6.0], [-2.0, 2.0], [1.0, 2.0]]).unwrap();
    let expected = [vec![[4.0, 4.0], [2.0, 4.0]], vec![[0.0, 4.0]], vec![[0.0, 2.0], [1.0, 2.0]]];
    assert_eq!(
        track.clip(&aligned_box::<f64>(0.0, 0.0, 4.0, 4.0)),
        MultiPolyline::new(expected).ok()
    );
    assert_eq!(track.clip(&None::<Region<f64>>), None);
}

#[test]
fn a_long_line_is_shared_out_between_an_area_and_its_complement() {
    let random = &mut Random(3);
    let (coast, frame) =
        (outlines::island(random, 5000).remove(0), aligned_box::<f64>(-9.0, -9.0, 9.0, 9.0));
    let (land, sea) =
        (Region::new(&coast).unwrap(), Region::from_rings([frame.vertices(), &coast]).unwrap());
    let route = Polyline::new(circle(7000, [0.0; 2], 0.7)).unwrap();
    let [on_land, at_sea] = [land, sea].map(|area| route.clip(&area).unwrap());
    assert!(on_land.lines().len() > 5 && on_land.lines().len().abs_diff(at_sea.lines().len()) == 1);
    assert!((on_land.length() + at_sea.length() - route.length()).abs() < 1e-12);
}
