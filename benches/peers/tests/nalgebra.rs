//! nalgebra's points work with no feature. It takes long to build, so it is tested from here.

use nalgebra::{Point2, Vector2};

#[test]
fn points_and_vectors_go_in_and_come_out() {
    let corners = [Point2::new(0.0, 0.0), Point2::new(6.0, 0.0), Point2::new(0.0, 3.0)];
    let triangle = polyhit::Polygon::new(corners).unwrap();
    let hit = triangle.cast_ray(Point2::new(-1.0, 1.0), Vector2::new(1.0, 0.0)).unwrap();
    assert_eq!(
        (Point2::from(hit.point), Vector2::from(hit.normal)),
        (Point2::new(0.0, 1.0), -Vector2::x())
    );
}
