//! A robot's footprint among concave obstacles, beside parry on their convex parts.

use std::any::type_name;

use polyhit::{Polygon, Pose, Region, ShapeIndex};

use super::T;
use super::parry::math::{self, Vector};
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::parry::query::details;
use super::parry::shape::{ConvexPolygon, Cuboid, TriMesh};
use super::parry::transformation::hertel_mehlhorn;
use crate::common::outlines;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::cast;

pub fn run() {
    for vertices in [12, 40, 200] {
        let name = format!("footprint {} {vertices}", type_name::<T>());
        if is_selected(&name) {
            compare(&name, vertices);
        }
    }
}

fn compare(name: &str, vertices: usize) {
    let mut random = Random(8);
    let obstacle = |cell: u32| -> Vec<[T; 2]> {
        let site = [cell % 10, cell / 10].map(|k| 10.0 * f64::from(k) + random.between(3.0, 7.0));
        let outline = &outlines::island(&mut random, vertices)[0];
        outline.iter().map(|p| cast([0, 1].map(|k| site[k] + 4.0 * p[k]))).collect()
    };
    let obstacles: Vec<Vec<[T; 2]>> = (0..100).map(obstacle).collect();
    let convex_parts = |outline: &Vec<[T; 2]>| {
        let mesh =
            TriMesh::from_polygon(outline.iter().map(|&p| Vector::from(p)).collect()).unwrap();
        hertel_mehlhorn(mesh.vertices(), mesh.indices())
    };
    let parts: Vec<ConvexPolygon> = obstacles
        .iter()
        .flat_map(convex_parts)
        .filter_map(ConvexPolygon::from_convex_polyline)
        .collect();
    let bvh = Bvh::from_iter(
        BvhBuildStrategy::Binned,
        parts.iter().map(ConvexPolygon::local_aabb).enumerate(),
    );
    let index: ShapeIndex<Region<T>> =
        obstacles.iter().map(|outline| Region::from_slice(outline).unwrap()).collect();

    let poses: Vec<([T; 2], T)> = (0..4000)
        .map(|_| (cast([(); 2].map(|()| random.between(0.0, 100.0))), random.angle() as T))
        .collect();
    let model = Polygon::rectangle([0.0; 2], [1.6, 1.0], 0.0).unwrap();
    let cuboid = Cuboid::new(Vector::new(0.8, 0.5));
    Comparison::new(name, poses.len())
        .enter("polyhit", |i| {
            let robot = model.as_posed(Pose::new(poses[i].0, poses[i].1));
            robot.is_ok_and(|robot| index.intersecting(&robot).next().is_some())
        })
        .enter("parry", |i| {
            let pose = math::Pose::new(poses[i].0.into(), poses[i].1);
            bvh.intersect_aabb(&cuboid.aabb(&pose)).any(|part| {
                details::intersection_test_support_map_support_map(
                    &pose,
                    &parts[part as usize],
                    &cuboid,
                )
            })
        })
        .run();
}
