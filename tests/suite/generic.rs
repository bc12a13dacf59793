//! Calls through the traits, and `Option` as a shape.

use crate::common::aligned_box;
use polyhit::{
    Circle, ConvexShape, Polygon, Polygonal, Pose, Posed, Region, Relation, Shape, ShapeIndex,
};

fn find_depth<A: ConvexShape<Scalar = f64>>(
    a: A,
    b: &impl ConvexShape<Scalar = f64>,
) -> Option<f64> {
    a.penetration(b).map(|contact| contact.depth)
}

fn build_polygon<P: Into<[f64; 2]>>(points: impl IntoIterator<Item = P>) -> Polygon<f64> {
    Polygon::new(points).unwrap()
}

#[test]
fn the_traits_can_be_called() {
    let tile = build_polygon([(0.0, 0.0), (2.0, 0.0), (2.0, 2.0), (0.0, 2.0)]);
    let ball: Box<dyn ConvexShape<Scalar = f64>> = Box::new(Circle::new([2.5, 1.0], 1.0).unwrap());
    assert_eq!(
        (find_depth(&tile, &ball), ball.penetration(&tile).unwrap().depth),
        (Some(0.5), 0.5)
    );
    assert_eq!(ball.sweep((2.0, 0.0), &[4.5, 1.0]).unwrap().time, 0.5);
    let area: Box<dyn Polygonal<Scalar = f64>> =
        Box::new(Region::from(aligned_box(0.0, 0.0, 4.0, 2.0)));
    assert_eq!([area.area(), area.intersection_area(&tile), area.iou(&tile)], [8.0, 4.0, 0.5]);
    assert!(area.covers(&tile) && !area.covers(&[5.0, 1.0]));
}

#[test]
fn none_is_an_empty_shape() {
    let (tile, none) = (Some(aligned_box::<f64>(-1.0, -1.0, 1.0, 1.0)), None::<Polygon<f64>>);
    let (ball, posed) =
        (Circle::new([0.0; 2], 1.0).unwrap(), Posed::new(&none, Pose::new([0.0; 2], 1.0)).unwrap());
    for empty in [none.as_shape(), posed.as_shape()] {
        for other in [tile.as_shape(), ball.as_shape(), empty] {
            assert_eq!([empty.relate(&other), other.relate(&empty)], [Relation::Disjoint; 2]);
            assert!(!empty.within_distance(&other, 9.0) && empty.distance(&other).is_nan());
        }
        assert!(
            empty.cast_ray([-3.0, 0.0], [1.0, 0.0]).is_none()
                && empty.signed_distance([0.0; 2]).is_nan()
        );
    }
    assert_eq!(
        [
            none.area(),
            none.iou(&none),
            tile.iou(&none),
            none.intersection_area(&tile),
            tile.iou(&tile)
        ],
        [0.0, 0.0, 0.0, 0.0, 1.0]
    );
    assert!(!none.covers(&tile) && !tile.covers(&none));
    assert!(none.penetration(&ball).is_none() && tile.penetration(&none).is_none());
    assert!(none.sweep([1.0, 0.0], &tile).is_none() && tile.sweep([1.0, 0.0], &none).is_none());

    let index = ShapeIndex::new([&none, &tile, &none, &tile]);
    assert!(index.pairs().eq([(1, 3)]) && index.nearest([0.0; 2]).count() == 2);
    assert!(
        index.intersecting(&none).next().is_none()
            && index.sweep(&none, [1.0, 0.0], |_| true).is_none()
    );
    assert_eq!(index.slide(&none, [-3.0, 0.0], [6.0, 0.0], |_| true).position, [3.0, 0.0]);
}
