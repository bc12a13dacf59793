//! Points of other libraries go in and come out with no feature.

use polyhit::{MultiPolyline, Polygon, Polyline, Pose, Region, ShapeIndex, Side, side_of_line};

macro_rules! round_trip {
    ($name:ident, $point:ty, $make:expr) => {
        #[test]
        fn $name() {
            let point = $make;
            let corners: Vec<$point> = vec![point(0.0, 0.0), point(6.0, 0.0), point(0.0, 3.0)];
            let triangle = Polygon::from_slice(&corners).unwrap();
            assert_eq!(
                triangle.vertices().iter().map(|&p| <$point>::from(p)).collect::<Vec<_>>(),
                corners
            );
            assert_eq!(<$point>::from(triangle.centroid()), point(2.0, 1.0));
            assert_eq!(side_of_line(corners[0], corners[1], corners[2]), Some(Side::Left));
            let moved = triangle.posed(Pose::translation(point(1.0, 0.0))).unwrap();
            let hit = moved.cast_ray(point(-1.0, 1.0), point(1.0, 0.0)).unwrap();
            assert_eq!(<$point>::from(hit.point), point(1.0, 1.0));
            assert_eq!(
                Polygon::new(&corners).unwrap(),
                Polygon::convex_hull(triangle.vertices()).unwrap()
            );
            let nested = vec![vec![corners.clone()]];
            assert_eq!(Region::from_parts(&nested), Region::from_rings(&nested[0]));
            assert_eq!(
                MultiPolyline::new(&nested[0]).unwrap().length(),
                Polyline::new(&corners[..]).unwrap().length()
            );
            let index = ShapeIndex::new(vec![Region::new(corners).unwrap()]);
            assert!(index.containing(point(1.0, 1.0)).eq([0]));
        }
    };
}

round_trip!(tuples, (f64, f64), |x, y| (x, y));
round_trip!(glam_vectors, glam::Vec2, glam::vec2);
round_trip!(glam_double_vectors, glam::DVec2, glam::dvec2);
round_trip!(mint_points, mint::Point2<f32>, |x, y| mint::Point2 { x, y });
round_trip!(geo_coordinates, geo_types::Coord<f64>, |x, y| geo_types::Coord { x, y });
round_trip!(geo_points, geo_types::Point<f64>, geo_types::Point::new);

#[test]
fn an_index_takes_the_shape_of_a_query_by_value() {
    let index = ShapeIndex::new([(0.0, 0.0), (3.0, 4.0)]);
    let nearest_to = |place: glam::Vec2| index.nearest(place.to_array());
    assert!(nearest_to(glam::vec2(6.0, 8.0)).eq([(1, 5.0), (0, 10.0)]));
    let near = index.within_distance(polyhit::Circle::new([6.0, 8.0], 1.0).unwrap(), 4.0);
    assert!(near.eq([1]));
}

#[test]
fn a_tuple_or_a_geo_point_is_the_other_side_of_a_question() {
    let wedge = Polygon::new([(0.0, 0.0), (-4.0, 0.0), (0.0, -4.0)]).unwrap();
    assert_eq!(wedge.distance(&(3.0, 4.0)), 5.0);
    #[cfg(feature = "geo-types")]
    {
        assert_eq!(wedge.distance(&geo_types::Point::new(3.0, 4.0)), 5.0);
        assert!(wedge.intersects(&geo_types::Coord { x: -1.0, y: -3.0 }));
    }
}
