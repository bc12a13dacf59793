//! Building, `intersects`, `contains_point`, `centroid` and their relatives.

use std::any::type_name;

use geo::{Area, Centroid, ConvexHull, Intersects};
use polyhit::Polygon;

use crate::cells::{Cell, grid, grid_and_mixed};
use crate::common::random::Random;
use crate::common::timer::{BOX_TEST, Comparison, LOOP, Ratios, is_selected};
use crate::common::workloads::{EQUAL_SIZES, Placing, SIZES, cast, points, wide};
use crate::oracle::{self, exact_pair};
use crate::rivals::{Sat, Scalar, geo_polygon, if_boxes_meet, sepax_polygon};

pub fn run<T: Scalar>() {
    grid_and_mixed("intersects", SIZES, &[Placing::Boxes, Placing::Near], intersects::<T>);
    grid_and_mixed("contact", SIZES, &[Placing::Vertex, Placing::Edge], intersects::<T>);
    grid("rejection", &SIZES[1..2], &[Placing::Far], intersects::<T>);
    grid("build_and_test", SIZES, &[Placing::Boxes], build_and_test::<T>);
    grid_and_mixed("contains_point", EQUAL_SIZES, &[Placing::Boxes], contains_point::<T>);
    grid("centroid", EQUAL_SIZES, &[Placing::Boxes], centroid::<T>);
    grid("area", EQUAL_SIZES, &[Placing::Boxes], area::<T>);
    grid("convex_hull", EQUAL_SIZES, &[Placing::Boxes], convex_hull::<T>);
    for count in [10, 100, 10_000] {
        cloud_hull::<T>(count);
    }
}

fn intersects<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let ours = &cell.ours;
    let (sat, parry) = (cell.prepare(Sat::new), cell.prepare(T::body));
    let (sepax, geo) = (cell.prepare(sepax_polygon), cell.prepare(geo_polygon));
    let (boxes, oriented) = (cell.prepare(T::cuboid), cell.oriented_boxes());
    cell.comparison()
        .enter("polyhit", |i| ours[i][0].intersects(&ours[i][1]))
        .enter(LOOP, |i| if_boxes_meet(&sat[i], Sat::intersects))
        .enter_if(cell.is_all_boxes(), BOX_TEST, |i| oriented[i][0].intersects(&oriented[i][1]))
        .enter("parry", |i| if_boxes_meet(&parry[i], T::intersects))
        .enter_if(cell.is_all_boxes(), "parry cuboid", |i| {
            if_boxes_meet(&boxes[i], T::cuboids_intersect)
        })
        .enter_if(T::IS_F32, "sepax2d", |i| if_boxes_meet(&sepax[i], sepax2d::sat_overlap))
        .enter("geo", |i| if_boxes_meet(&geo[i], |a, b| a.intersects(b)))
        .expect(0.0, |i| {
            let (a, b, _) = exact_pair(ours[i][0].vertices(), ours[i][1].vertices());
            oracle::intersects(&a, &b)
        })
        .run()
}

fn build_and_test<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let mut random = Random(3);
    let from_any_corner = |polygon: &Polygon<T>| {
        let mut points = polygon.vertices().to_vec();
        points.rotate_left(random.below(polygon.vertices().len()));
        points
    };
    let raw: Vec<Vec<[T; 2]>> = cell.ours.iter().flatten().map(from_any_corner).collect();
    cell.comparison()
        .enter("polyhit", |i| {
            Polygon::from_slice(&raw[2 * i])
                .unwrap()
                .intersects(&Polygon::from_slice(&raw[2 * i + 1]).unwrap())
        })
        .enter("parry", |i| T::intersects(&T::raw_body(&raw[2 * i]), &T::raw_body(&raw[2 * i + 1])))
        .enter("geo", |i| geo_polygon(&raw[2 * i]).intersects(&geo_polygon(&raw[2 * i + 1])))
        .run()
}

fn contains_point<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (ours, points) = (&cell.ours, points(&cell.ours));
    let (parry, geo) = (cell.prepare(T::points), cell.prepare(geo_polygon));
    let (sat, boxes) = (cell.prepare(Sat::new), cell.prepare(T::cuboid));
    let oriented = cell.oriented_boxes();
    cell.comparison()
        .enter("polyhit", |i| ours[i][0].contains_point(points[i]))
        .enter(LOOP, |i| sat[i][0].inner.contains_point(points[i]))
        .enter_if(cell.is_all_boxes(), BOX_TEST, |i| oriented[i][0].contains_point(points[i]))
        .enter("parry", |i| T::contains_point(&parry[i][0].inner, points[i]))
        .enter_if(cell.is_all_boxes(), "parry cuboid", |i| {
            T::cuboid_contains_point(&boxes[i][0].inner, points[i])
        })
        .enter("geo", |i| geo[i][0].inner.intersects(&geo::Coord::from(points[i])))
        .expect(0.0, |i| {
            let (ring, point, _) = exact_pair(ours[i][0].vertices(), &points[i..=i]);
            oracle::locate(&ring, &point[0]).is_ge()
        })
        .run()
}

fn centroid<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let geo = cell.prepare(geo_polygon);
    let sum = |[x, y]: [T; 2]| wide(x + y);
    cell.comparison()
        .enter("polyhit", |i| sum(cell.ours[i][0].centroid()))
        .enter("geo", |i| sum(geo[i][0].inner.centroid().unwrap().into()))
        .run()
}

fn area<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let geo = cell.prepare(geo_polygon);
    cell.comparison()
        .enter("polyhit", |i| wide(cell.ours[i][0].area()))
        .enter("geo", |i| wide(geo[i][0].inner.signed_area()))
        .run()
}

fn convex_hull<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let mut random = Random(5);
    let cloud = |[a, b]: &[Polygon<T>; 2]| {
        let mut points = [a.vertices(), b.vertices()].concat();
        random.shuffle(&mut points);
        points
    };
    race_hulls(&cell.name, &cell.ours.iter().map(cloud).collect::<Vec<_>>())
}

/// Points spread over a square, so that few of them are corners.
fn cloud_hull<T: Scalar>(count: usize) {
    let (name, mut random) = (format!("convex_hull {} cloud {count}", type_name::<T>()), Random(6));
    let mut point = || cast([random.between(0.0, 1.0), random.between(0.0, 1.0)]);
    if is_selected(&name) {
        let clouds = (0..(10_000 / count).max(8)).map(|_| (0..count).map(|_| point()).collect());
        race_hulls::<T>(&name, &clouds.collect::<Vec<_>>());
    }
}

fn race_hulls<T: Scalar>(name: &str, clouds: &[Vec<[T; 2]>]) -> Ratios {
    let geo: Vec<geo::LineString<T>> =
        clouds.iter().map(|cloud| cloud.iter().copied().collect()).collect();
    Comparison::new(name, clouds.len())
        .enter("polyhit", |i| {
            Polygon::convex_hull(clouds[i].iter().copied()).unwrap().vertices().len() as u32
        })
        .enter("geo", |i| geo[i].convex_hull().exterior().0.len() as u32)
        .run()
}
