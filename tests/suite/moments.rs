//! Areas and centres against exact fractions.

use crate::common::oracle::{self, Grid, assert_close, ulp};
use crate::common::{Scalar, adversarial_pairs, circle, polygon, reach};
use num_bigint::BigInt;
use num_rational::BigRational;
use polyhit::Polygon;

for_both_floats!(area_and_centres_are_within_four_ulps, many_corners_lose_no_accuracy);

fn check<T: Scalar>(shape: &Polygon<T>) {
    let grid = Grid::holding(&[shape.vertices()]);
    let ring = grid.ring(shape.vertices());
    let (area, centroid) = oracle::moments(std::slice::from_ref(&ring));
    assert!(shape.area() > T::zero());
    assert_close(shape.area(), &grid.unscale(area, 2), 4.0 * ulp(shape.area()), shape);
    let error = 4.0 * ulp(reach(shape.vertices()));
    for (k, centroid) in centroid.into_iter().enumerate() {
        assert_close(shape.centroid()[k], &grid.unscale(centroid, 1), error, shape);
        let mean = BigRational::new(ring.iter().map(|p| &p[k]).sum::<BigInt>(), ring.len().into());
        assert_close(shape.vertex_mean()[k], &grid.unscale(mean, 1), error, shape);
    }
}

fn area_and_centres_are_within_four_ulps<T: Scalar>() {
    adversarial_pairs::<T>(1500).for_each(|(shape, ..)| check(&shape));
}

fn many_corners_lose_no_accuracy<T: Scalar>() {
    for count in [1000, 30_000] {
        check(&polygon::<T>(&circle(count, [0.3, -2.0], 1.0)));
    }
}
