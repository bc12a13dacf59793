//! `Penetration::point`.

use crate::common::figure::Figure;
use crate::common::kinds::{AnyShapeExt, pairs};
use crate::common::oracle::{self, Grid, rational};
use crate::common::{Scalar, aligned_box, quick_or_full, wide};
use num_traits::Signed;
use polyhit::{Capsule, Circle, ConvexShape, Pose};

for_both_floats!(the_point_is_half_the_depth_from_each_surface);

fn the_point_is_half_the_depth_from_each_surface<T: Scalar>() {
    for case in pairs::<T>(quick_or_full(4000, 20_000)) {
        let (Some(a), Some(b)) = (case.a.as_convex(), case.b.as_convex()) else { continue };
        let Some(contact) = ConvexShape::penetration(&a, b)
            .filter(|_| case.size < T::max_value().to_f64().unwrap() / 8.0)
        else {
            continue;
        };
        let (point, normal, depth) =
            (wide(contact.point), wide(contact.normal), contact.depth.to_f64().unwrap());
        for (shape, sign) in [(&case.a, 0.5), (&case.b, -0.5)] {
            let on_surface = [0, 1].map(|k| point[k] + sign * depth * normal[k]);
            let vertices: Vec<[f64; 2]> = shape.paths().concat().into_iter().map(wide).collect();
            let grid = Grid::holding(&[&vertices, &[on_surface, wide([shape.radius(); 2])]]);
            let squared =
                Figure::point(&grid.point(on_surface)).squared_clearance(&shape.figure(grid));
            let error = oracle::root(&grid.unscale(squared, 2)) - rational(shape.radius());
            assert!(
                error.abs() <= rational(1e-14 * case.size + 8.0 * case.rounding),
                "{contact:?} {case:?}"
            );
        }
    }
}

#[test]
fn parallel_sides_meet_in_the_middle_of_their_common_extent() {
    let (a, b) = (aligned_box::<f64>(0.0, 0.0, 10.0, 10.0), aligned_box(9.0, 4.0, 19.0, 14.0));
    assert_eq!(
        [a.penetration(&b), b.penetration(&a)].map(|contact| contact.unwrap().point),
        [[9.5, 7.0]; 2]
    );
    for turn in 0..100 {
        let pose = Pose::new([0.0; 2], f64::from(turn));
        let point =
            a.as_posed(pose).unwrap().penetration(&b.as_posed(pose).unwrap()).unwrap().point;
        let expected = pose.apply([9.5, 7.0]);
        assert!((point[0] - expected[0]).hypot(point[1] - expected[1]) < 1e-13, "{turn}");
    }
    let capsule = Capsule::new([8.0, 10.5], [20.0, 10.5], 1.0).unwrap();
    assert_eq!(a.penetration(&capsule).unwrap().point, [9.0, 9.75]);
    assert_eq!(
        Circle::new([14.0, 14.5], 4.0).unwrap().penetration(&capsule).unwrap().point,
        [14.0, 11.0]
    );
}
