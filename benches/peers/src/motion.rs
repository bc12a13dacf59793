//! Poses, push-out, distances and casts.

use geo::{Distance, Euclidean};
use num_traits::Signed;
use polyhit::Polygon;

use crate::cells::{Cell, grid, grid_and_mixed};
use crate::common::posing::PosingWorkload;
use crate::common::random::Random;
use crate::common::timer::{BOX_TEST, LOOP, Ratios};
use crate::common::workloads::{EQUAL_SIZES, Placing, SIZES, cast, points, wide};
use crate::oracle::{self, exact_pair};
use crate::rivals::{Sat, Scalar, geo_polygon, if_boxes_meet, sepax_polygon, swept_boxes_meet};

pub fn run<T: Scalar>() {
    grid("penetration", SIZES, &[Placing::Boxes], penetration::<T>);
    grid("distance", SIZES, &[Placing::Apart], distance::<T>);
    grid("closest_points", SIZES, &[Placing::Far], closest_points::<T>);
    grid("distance_to_point", EQUAL_SIZES, &[Placing::Apart], distance_to_point::<T>);
    grid("cast_ray", EQUAL_SIZES, &[Placing::Apart], cast_ray::<T>);
    grid("sweep", SIZES, &[Placing::Far], sweep::<T>);
    grid_and_mixed("pose_and_test", SIZES, &[Placing::Boxes], pose_and_test::<T>);
}

fn penetration<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, sepax) = (cell.prepare(T::body), cell.prepare(sepax_polygon));
    let (sat, boxes) = (cell.prepare(Sat::normalised), cell.prepare(T::cuboid));
    let oriented = cell.oriented_boxes();
    let comparison = cell
        .comparison()
        .enter("polyhit", |i| {
            std::hint::black_box(cell.ours[i][0].penetration(&cell.ours[i][1])).is_some()
        })
        .enter(LOOP, |i| std::hint::black_box(if_boxes_meet(&sat[i], Sat::penetration)).is_some())
        .enter_if(cell.is_all_boxes(), BOX_TEST, |i| {
            std::hint::black_box(oriented[i][0].penetration(&oriented[i][1])).is_some()
        })
        .enter("parry", |i| if_boxes_meet(&parry[i], T::contact))
        .enter_if(cell.is_all_boxes(), "parry cuboid", |i| {
            if_boxes_meet(&boxes[i], T::cuboid_contact)
        })
        .enter_if(T::IS_F32, "sepax2d", |i| {
            if_boxes_meet(&sepax[i], sepax2d::sat_collision) != (0.0, 0.0)
        });
    if !cell.is_all_boxes() {
        return comparison.run();
    }
    // An answer is wrong if it mistakes whether the interiors overlap.
    comparison
        .expect(0.0, |i| {
            let (a, b, _) = exact_pair(cell.ours[i][0].vertices(), cell.ours[i][1].vertices());
            oracle::twice_common_area(&a, &b).is_positive()
        })
        .run()
}

fn distance<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, geo) = (cell.prepare(T::body), cell.prepare(geo_polygon));
    let boxes = cell.prepare(T::cuboid);
    cell.comparison()
        .enter("polyhit", |i| wide(cell.ours[i][0].distance(&cell.ours[i][1])))
        .enter("parry", |i| wide(T::distance(&parry[i][0].inner, &parry[i][1].inner)))
        .enter_if(cell.is_all_boxes(), "parry cuboid", |i| {
            wide(T::cuboid_distance(&boxes[i][0].inner, &boxes[i][1].inner))
        })
        .enter("geo", |i| wide(Euclidean.distance(&geo[i][0].inner, &geo[i][1].inner)))
        .run()
}

fn closest_points<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let parry = cell.prepare(T::body);
    cell.comparison()
        .enter("polyhit", |i| {
            wide(std::hint::black_box(cell.ours[i][0].closest_points(&cell.ours[i][1]))[0][0])
        })
        .enter("parry", |i| T::closest_points(&parry[i][0].inner, &parry[i][1].inner))
        .run()
}

fn distance_to_point<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, geo, points) =
        (cell.prepare(T::body), cell.prepare(geo_polygon), points(&cell.ours));
    let boxes = cell.prepare(T::cuboid);
    cell.comparison()
        .enter("polyhit", |i| wide(cell.ours[i][1].distance_to_point(points[i])))
        .enter("parry", |i| wide(T::distance_to_point(&parry[i][1].inner, points[i])))
        .enter_if(cell.is_all_boxes(), "parry cuboid", |i| {
            wide(T::cuboid_distance_to_point(&boxes[i][1].inner, points[i]))
        })
        .enter("geo", |i| wide(Euclidean.distance(&geo::Point::from(points[i]), &geo[i][1].inner)))
        .run()
}

/// From the middle of the first polygon towards the second, off by up to 30 degrees and 30% in length.
pub fn aims<T: Scalar>(cell: &Cell<T>) -> Vec<[[T; 2]; 2]> {
    let mut random = Random(9);
    let aim = |[a, b]: &[Polygon<T>; 2]| {
        let [x, y] =
            [0, 1].map(|k| wide(b.centroid()[k] - a.centroid()[k]) * random.between(0.7, 1.3));
        let (sin, cos) = random.between(-0.5, 0.5).sin_cos();
        [a.centroid(), cast([x * cos - y * sin, x * sin + y * cos])]
    };
    cell.ours.iter().map(aim).collect()
}

fn cast_ray<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, boxes, aims) = (cell.prepare(T::body), cell.prepare(T::cuboid), aims(cell));
    let ours =
        |i: usize| std::hint::black_box(cell.ours[i][1].cast_ray(aims[i][0], aims[i][1])).is_some();
    cell.comparison()
        .enter("polyhit", ours)
        .enter("parry", |i| T::cast_ray(&parry[i][1].inner, aims[i]))
        .enter_if(cell.is_all_boxes(), "parry cuboid", |i| {
            T::cuboid_cast_ray(&boxes[i][1].inner, aims[i])
        })
        .run()
}

fn sweep<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, aims) = (cell.prepare(T::body), aims(cell));
    cell.comparison()
        .enter("polyhit", |i| {
            std::hint::black_box(cell.ours[i][0].sweep(aims[i][1], &cell.ours[i][1])).is_some()
        })
        .enter("parry", |i| {
            let ([a, b], motion) = (&parry[i], aims[i][1]);
            swept_boxes_meet(a.bounds, motion, b.bounds) && T::sweep(&a.inner, motion, &b.inner)
        })
        .run()
}

fn pose_and_test<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, workload) = (cell.prepare(T::body), PosingWorkload::new(&cell.ours));
    let placements = &workload.placements;
    // The box test keeps one angle for each body, so the model's own angle is added beforehand.
    let oriented = cell.oriented_boxes();
    let box_angles: Vec<T> = oriented
        .iter()
        .zip(placements)
        .map(|([_, model], (_, angle))| model.angle() + *angle)
        .collect();
    let comparison = workload
        .create_benchmark(&cell.name)
        .enter_if(cell.is_all_boxes(), BOX_TEST, |i| {
            oriented[i][0].intersects(&oriented[i][1].placed_at(placements[i].0, box_angles[i]))
        })
        .enter("parry", |i| {
            T::intersects_at(&parry[i][0].inner, &parry[i][1].inner, placements[i])
        });
    if !cell.is_all_boxes() {
        return comparison.run();
    }
    // The exact answer is that for the corners as polyhit rounds them.
    comparison
        .expect(0.0, |i| {
            workload.models[i].posed(workload.compute_pose(i)).is_ok_and(|posed| {
                let (a, b, _) = exact_pair(cell.ours[i][0].vertices(), posed.vertices());
                oracle::intersects(&a, &b)
            })
        })
        .run()
}
