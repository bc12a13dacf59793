//! A point well inside a shape.

use crate::common::random::Random;
use crate::common::{
    Scalar, adversarial, adversarial_pairs, cases, corners_of_box, lattice, outlines,
};
use polyhit::{Location, Region};

for_both_floats!(it_is_never_outside, it_is_inside_a_lattice_region_at_every_scale);

fn it_is_never_outside<T: Scalar>() {
    for (a, b, _) in adversarial_pairs::<T>(1000) {
        assert!(a.contains_point(a.interior_point()), "{a:?}");
        let parts = [&a, &b].map(|polygon| [polygon.vertices().to_vec()]);
        for region in Region::from_parts(parts).into_iter().chain([b.into()]) {
            assert!(region.contains_point(region.interior_point()), "{region:?}");
        }
    }
}

fn it_is_inside_a_lattice_region_at_every_scale<T: Scalar>() {
    let unit = |value: T| value.to_f64().unwrap().log2().floor().exp2();
    for mut random in cases(300) {
        let rings = lattice::grow(&mut random, &Vec::new(), 6);
        let scale = random.pick(&[
            1.0,
            unit(T::min_positive_value()),
            unit(T::max_value() / T::from(64).unwrap()),
        ]);
        let point = |p: &[i128; 2]| adversarial::cast::<T>(p.map(|value| value as f64 * scale));
        let region = Region::from_rings(rings.iter().map(|ring| ring.iter().map(point))).unwrap();
        assert_eq!(region.locate(region.interior_point()), Location::Inside, "{region:?}");
    }
}

#[test]
fn it_is_well_inside_where_the_centroid_is_not() {
    let depth = |rings: outlines::Rings| {
        let region = Region::from_rings(rings).unwrap();
        -region.signed_distance(region.interior_point())
    };
    // A frame, a speck far from a large square, and a checkerboard.
    assert_eq!(
        depth(vec![corners_of_box(0.0, 0.0, 10.0, 10.0), corners_of_box(1.0, 1.0, 9.0, 9.0)]),
        0.5
    );
    assert_eq!(
        depth(vec![
            corners_of_box(0.0, 0.0, 2.0, 2.0),
            corners_of_box(1e6, 1e6, 1e6 + 0.1, 1e6 + 0.1)
        ]),
        1.0
    );
    let squares = (0..100).map(|k| [k % 10, k / 10]).filter(|[x, y]| (x + y) % 2 == 0);
    let square = |[x, y]: [f64; 2]| corners_of_box(x, y, x + 1.0, y + 1.0);
    assert_eq!(depth(squares.map(|cell| square(cell.map(f64::from))).collect()), 0.5);
    assert!(depth(outlines::spiral(3000)) > 0.15);
    assert!((0..50).all(|seed| depth(outlines::island(&mut Random(seed), 500)) > 0.25));
}
