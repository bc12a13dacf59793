//! Rays and point distances on regions, beside parry's `Polyline`.

use std::hint::black_box;

use geo::MultiPolygon;
use polyhit::Region;

use super::T;
use super::parry::math::Vector;
use super::parry::query::{PointQuery, Ray, RayCast};
use super::parry::shape::Polyline;
use crate::common::random::Random;
use crate::common::timer::Comparison;
use crate::common::workloads::{cast, wide};
use crate::regions::for_each_workload;

pub fn run() {
    for_each_workload(&["cast_ray", "distance_to_point"], compare);
}

fn polyline(region: &Region<T>) -> Polyline {
    let (mut points, mut edges): (Vec<Vector>, Vec<[u32; 2]>) = (Vec::new(), Vec::new());
    for ring in region.rings() {
        let (first, count) = (points.len() as u32, ring.len() as u32);
        points.extend(ring.iter().map(|&point| Vector::from(point)));
        edges.extend((0..count).map(|k| [first + k, first + (k + 1) % count]));
    }
    Polyline::new(points, Some(edges))
}

fn compare(workload: &str, wanted: &[&str], shapes: Vec<MultiPolygon<T>>) {
    let ours: Vec<Region<T>> = shapes.iter().map(|shape| shape.try_into().unwrap()).collect();
    let (parry, mut random): (Vec<Polyline>, _) = (ours.iter().map(polyline).collect(), Random(3));
    // From outside the region, up to half its size beyond its box, towards a point of that box.
    let aim = |shape: usize| {
        let bounds = ours[shape].bounds();
        let mut generate_point = |margin: f64| {
            cast::<T>([0, 1].map(|k| {
                wide(bounds.min[k])
                    + wide(bounds.max[k] - bounds.min[k]) * random.between(-margin, 1.0 + margin)
            }))
        };
        let (origin, target) = (generate_point(0.5), generate_point(0.0));
        (!ours[shape].contains_point(origin))
            .then(|| (shape, Ray::new(origin.into(), Vector::from(target) - Vector::from(origin))))
    };
    let rays: Vec<(usize, Ray)> = (0..ours.len()).cycle().filter_map(aim).take(4000).collect();
    for &method in wanted {
        let comparison = Comparison::new(&format!("region_{method} {workload}"), rays.len());
        if method == "cast_ray" {
            comparison
                .enter("polyhit", |i| {
                    black_box(ours[rays[i].0].cast_ray(rays[i].1.origin, rays[i].1.dir)).is_some()
                })
                .enter("parry", |i| {
                    black_box(parry[rays[i].0].cast_local_ray_and_get_normal(
                        &rays[i].1,
                        T::MAX,
                        true,
                    ))
                    .is_some()
                })
                .run()
        } else {
            comparison
                .enter("polyhit", |i| wide(ours[rays[i].0].distance_to_point(rays[i].1.origin)))
                .enter("parry", |i| {
                    wide(parry[rays[i].0].distance_to_local_point(rays[i].1.origin, true))
                })
                .run()
        };
    }
}
