//! `min_area_rectangle` against a search over every edge in exact arithmetic.

use crate::common::oracle::{self, Grid, dot, height, minus, rational};
use crate::common::{Scalar, adversarial_pairs, reach};
use num_rational::BigRational;
use num_traits::Signed;
use polyhit::Polygon;

for_both_floats!(the_rectangle_encloses_the_polygon_with_the_least_area, a_rectangle_is_its_own);

fn the_rectangle_encloses_the_polygon_with_the_least_area<T: Scalar>() {
    for (polygon, ..) in
        adversarial_pairs::<T>(1000).filter(|(polygon, ..)| polygon.vertices().len() < 70)
    {
        let (center, size, radians) = polygon.min_area_rectangle();
        let (sin, cos) = radians.to_f64().unwrap().sin_cos();
        assert!(cos >= sin.abs() - 1e-7, "{polygon:?}");
        if !center.iter().chain(&size).all(|value| value.is_finite()) {
            assert!(
                reach(polygon.vertices()) > T::max_value() / T::from(4).unwrap(),
                "{polygon:?}"
            );
            continue;
        }
        let (tolerance, size) =
            (rational(oracle::ulp(reach(polygon.vertices()))) * rational(16.0), size.map(rational));
        for vertex in polygon.vertices() {
            let [x, y] = [0, 1].map(|k| rational(vertex[k]) - rational(center[k]));
            let local =
                [&x * rational(cos) + &y * rational(sin), y * rational(cos) - x * rational(sin)];
            assert!(
                (0..2).all(|k| local[k].abs() <= &size[k] / rational(2.0) + &tolerance),
                "{polygon:?}"
            );
        }
        let grid = Grid::holding(&[polygon.vertices()]);
        let ring = grid.ring(polygon.vertices());
        let areas = oracle::edges(&ring).map(|(start, end)| {
            let along = minus(end, start);
            let projections = ring.iter().map(|vertex| dot(&along, vertex));
            let width = projections.clone().max().unwrap() - projections.min().unwrap();
            oracle::fraction(
                width * ring.iter().map(|vertex| height(start, end, vertex)).max().unwrap(),
                dot(&along, &along),
            )
        });
        let expected: BigRational = grid.unscale(areas.min_by(oracle::by_value).unwrap(), 2);
        assert!(
            (&size[0] * &size[1] - expected).abs() <= tolerance * (&size[0] + &size[1]),
            "{polygon:?}"
        );
    }
}

fn a_rectangle_is_its_own<T: Scalar>() {
    let convert = |value: f64| T::from(value).unwrap();
    let rectangle =
        Polygon::rectangle([3.0, -2.0].map(convert), [1.0, 8.0].map(convert), convert(-0.5))
            .unwrap();
    let ([x, y], [width, height], radians) = rectangle.min_area_rectangle();
    for (actual, expected) in
        [x, y, width, height, radians].into_iter().zip([3.0, -2.0, 1.0, 8.0, -0.5])
    {
        assert!((actual - convert(expected)).abs() <= convert(64.0) * T::epsilon());
    }
}
