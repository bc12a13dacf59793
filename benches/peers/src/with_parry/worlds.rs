//! Questions about a whole scene, beside parry's `Bvh` and rstar with parry's shapes.

use std::any::type_name;
use std::hint::black_box;

use polyhit::{Polygon, Pose, ShapeIndex};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::T;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::{self, Vector};
use super::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use super::parry::query::{PointQuery, Ray, RayCast, ShapeCastOptions, details};
use super::parry::shape::{Cuboid, Shape, SupportMap};
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::{cast, wide};
use crate::parry::Parry;
use crate::scenes::scene;

const METHODS: [&str; 4] = ["cast_ray", "sweep", "nearest", "within_distance"];

pub fn run() {
    let name = |method: &str, workload: &str| {
        format!("index_{method} scene {} {workload}", type_name::<T>())
    };
    for (workload, count) in [("2000", 2000), ("200000", 200_000), ("tiles", 0)] {
        let names = METHODS.map(|method| name(method, workload));
        if !names.iter().any(|name| is_selected(name)) {
            continue;
        } else if count > 0 {
            compare(&names, scene("sparse", count, 1), T::body);
        } else {
            let mut random = Random(2);
            let cells = (0..40_000)
                .filter(|_| random.below(5) == 0)
                .map(|k| [k % 200 - 100, k / 200 - 100].map(f64::from));
            let tiles =
                cells.map(|cell| Polygon::rectangle(cast::<T>(cell), [1.0; 2], 0.0).unwrap());
            compare(&names, tiles.collect(), T::cuboid);
        }
    }
    if is_selected(&name("rebuild", "5000")) {
        rebuild(&name("rebuild", "5000"));
    }
}

fn aabb(polygon: &Polygon<T>) -> Aabb {
    Aabb::new(polygon.bounds().min.into(), polygon.bounds().max.into())
}

fn compare<S: Shape + SupportMap + RayCast + PointQuery>(
    names: &[String; 4],
    shapes: Vec<Polygon<T>>,
    prepare: fn(&[[T; 2]]) -> (S, math::Pose),
) {
    let bodies: Vec<(S, math::Pose)> =
        shapes.iter().map(|shape| prepare(shape.vertices())).collect();
    let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, shapes.iter().map(aabb).enumerate());
    let entry = |(index, shape): (usize, &Polygon<T>)| {
        GeomWithData::new(Rectangle::from_corners(shape.bounds().min, shape.bounds().max), index)
    };
    let rtree = RTree::bulk_load(shapes.iter().enumerate().map(entry).collect());
    let (index, half, mut random) =
        (ShapeIndex::new(shapes), wide(bvh.root_aabb().maxs.x), Random(3));
    let mover = Cuboid::new(Vector::new(0.2, 0.3));
    let trials = std::iter::repeat_with(|| {
        let (origin, heading) =
            (cast::<T>([(); 2].map(|()| random.between(-half, half))), random.angle().sin_cos());
        (
            Ray::new(origin.into(), cast::<T>(heading.into()).into()),
            Polygon::rectangle(origin, [0.4, 0.6], 0.0).unwrap(),
        )
    });
    let (rays, movers): (Vec<Ray>, Vec<Polygon<T>>) =
        trials.filter(|(_, mover)| index.intersecting(mover).next().is_none()).take(2000).unzip();
    let point = |i: usize| rays[i].origin.to_array();
    let gap = |i: usize, shape: usize| {
        bodies[shape].0.distance_to_point(&bodies[shape].1, rays[i].origin, true)
    };
    let (travel, reach): (T, T) = (5.0, 3.0);

    for (method, name) in METHODS.into_iter().zip(names).filter(|(_, name)| is_selected(name)) {
        let comparison = Comparison::new(name, rays.len());
        match method {
            "cast_ray" => comparison
                .enter("polyhit", |i| {
                    black_box(index.cast_ray(rays[i].origin, rays[i].dir, 50.0, |_| true)).is_some()
                })
                .enter("parry", |i| {
                    let hit = |shape: u32, limit: T| {
                        bodies[shape as usize].0.cast_ray_and_get_normal(
                            &bodies[shape as usize].1,
                            &rays[i],
                            limit,
                            true,
                        )
                    };
                    black_box(bvh.find_best(
                        50.0,
                        |node, limit| node.cast_ray(&rays[i], limit),
                        hit,
                    ))
                    .is_some()
                }),
            "sweep" => comparison
                .enter("polyhit", |i| {
                    black_box(index.sweep(&movers[i], rays[i].dir * travel, |_| true)).is_some()
                })
                .enter("parry", |i| {
                    let (ray, start) = (
                        Ray::new(rays[i].origin, rays[i].dir * travel),
                        math::Pose::from_translation(rays[i].origin),
                    );
                    let hit = |shape: u32, limit: T| {
                        let (body, pose) = &bodies[shape as usize];
                        let options = ShapeCastOptions::with_max_time_of_impact(limit);
                        details::cast_shapes_support_map_support_map(
                            &start.inv_mul(pose),
                            -ray.dir,
                            &mover,
                            body,
                            options,
                        )
                    };
                    let arrival = |aabb: Aabb, limit: T| {
                        aabb.add_half_extents(mover.half_extents).cast_local_ray(&ray, limit, true)
                    };
                    black_box(bvh.find_best(
                        1.0,
                        |node, limit| arrival(node.aabb(), limit).unwrap_or(T::MAX),
                        hit,
                    ))
                    .is_some()
                }),
            "nearest" => comparison
                .enter("polyhit", |i| wide(index.nearest(point(i)).next().unwrap().1))
                .enter("parry", |i| {
                    let to_box = |aabb: Aabb| aabb.distance_to_local_point(rays[i].origin, true);
                    wide(
                        bvh.find_best(
                            T::MAX,
                            |node, _| to_box(node.aabb()),
                            |shape, _| Some(gap(i, shape as usize)),
                        )
                        .unwrap()
                        .1,
                    )
                })
                .enter("rstar", |i| {
                    let mut least = T::INFINITY;
                    for (found, squared) in rtree.nearest_neighbor_iter_with_distance_2(point(i)) {
                        if squared >= least * least {
                            break;
                        }
                        least = least.min(gap(i, found.data));
                    }
                    wide(least)
                }),
            _ => comparison
                .enter("polyhit", |i| index.within_distance(point(i), reach).count() as u32)
                .enter("parry", |i| {
                    let around = Aabb::new(rays[i].origin, rays[i].origin).loosened(reach);
                    bvh.intersect_aabb(&around)
                        .filter(|&shape| gap(i, shape as usize) <= reach)
                        .count() as u32
                })
                .enter("rstar", |i| {
                    rtree
                        .locate_within_distance(point(i), reach * reach)
                        .filter(|found| gap(i, found.data) <= reach)
                        .count() as u32
                }),
        }
        .run();
    }
}

/// Every body moves, and then all the pairs that meet are found.
fn rebuild(name: &str) {
    let (models, mut random) = (scene::<T>("sparse", 5000, 1), Random(4));
    let speeds: Vec<Vector> = models
        .iter()
        .map(|_| cast::<T>([(); 2].map(|()| random.between(-0.1, 0.1))).into())
        .collect();
    let shift = |body: usize, frame: u16| speeds[body] * T::from(frame);
    let (mut index, mut polyhit_frame) = (
        ShapeIndex::new(
            models.iter().map(|model| model.as_posed(Pose::translation([0.0; 2])).unwrap()),
        ),
        0,
    );
    let (mut bodies, mut frame): (Vec<_>, u16) =
        (models.iter().map(|model| T::body(model.vertices())).collect(), 0);
    let boxes: Vec<Aabb> = models.iter().map(aabb).collect();
    let (mut bvh, mut workspace) =
        (Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), BvhWorkspace::default());
    Comparison::new(name, 1)
        .enter("polyhit", |_| {
            polyhit_frame += 1;
            index.update_shapes(|shapes| {
                for (body, shape) in shapes.iter_mut().enumerate() {
                    shape.set_pose(Pose::translation(shift(body, polyhit_frame))).unwrap();
                }
            });
            index.pairs().count() as u32
        })
        .enter("parry refit", |_| {
            frame += 1;
            for (body, (_, pose)) in bodies.iter_mut().enumerate() {
                pose.translation += speeds[body];
                let _ = bvh.insert_or_update_partially(
                    boxes[body].translated(shift(body, frame)),
                    body as u32,
                    0.0,
                );
            }
            bvh.refit(&mut workspace);
            let mut count: u32 = 0;
            bvh.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |i, j| {
                count += u32::from(T::intersects(&bodies[i as usize], &bodies[j as usize]));
            });
            count
        })
        .run();
}
