//! A parking planner's clearance test: whether a car at a pose is within 0.3 of any parked car.

use std::any::type_name;

use polyhit::{Polygon, Pose, ShapeIndex};

use super::T;
use super::parry::bounding_volume::{Aabb, BoundingVolume};
use super::parry::math::{self, Vector};
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::parry::query::{ClosestPoints, details};
use super::parry::shape::{ConvexPolygon, Cuboid, RoundShape, Shape, SupportMap};
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::cast;

const POSE_COUNT: usize = 100_000;
const CLEARANCE: T = 0.3;
const CAR_HALF_SIZE: [T; 2] = [2.25, 0.9];

/// Each aisle runs along the x axis and has a row of stalls on either side, for 228 cars in all.
const AISLE_COUNT: usize = 6;
const STALLS_PER_ROW: usize = 19;
const AISLE_WIDTH: f64 = 6.5;
const STALL_WIDTH: f64 = 2.6;
const STALL_DEPTH: f64 = 5.2;
const AISLE_SPACING: f64 = AISLE_WIDTH + 2.0 * STALL_DEPTH;

/// A position and an angle.
type Placement = ([T; 2], T);

pub fn run() {
    // The greatest distance of a pose from the center line of an aisle, and its greatest angle.
    let distributions = [
        ("aisles", [AISLE_WIDTH / 2.0, 0.6]),
        ("uniform", [AISLE_SPACING / 2.0, std::f64::consts::PI]),
    ];
    for (outline, is_rectangle) in [("rectangle", true), ("octagon", false)] {
        for (distribution, limits) in distributions {
            let name = format!("parking {} {outline} {distribution}", type_name::<T>());
            if is_selected(&name) {
                compare_libraries(&name, is_rectangle, &generate_placements(limits));
            }
        }
    }
}

fn generate_placements([max_offset, max_angle]: [f64; 2]) -> Vec<Placement> {
    let mut random = Random(13);
    let generate_placement = |_| {
        let x = random.between(0.0, STALL_WIDTH * STALLS_PER_ROW as f64);
        let center_line = AISLE_SPACING * random.below(AISLE_COUNT) as f64;
        let y = center_line + random.between(-max_offset, max_offset);
        (cast([x, y]), random.between(-max_angle, max_angle) as T)
    };
    (0..POSE_COUNT).map(generate_placement).collect()
}

/// One car in each stall, slightly off center and askew.
fn generate_parked_cars() -> Vec<Placement> {
    let mut random = Random(14);
    let generate_car = |index: usize| {
        let (row, column) = (index / STALLS_PER_ROW, index % STALLS_PER_ROW);
        let offset = [-0.5, 0.5][row % 2] * (AISLE_WIDTH + STALL_DEPTH);
        let center =
            [STALL_WIDTH * (column as f64 + 0.5), AISLE_SPACING * (row / 2) as f64 + offset];
        let angle = std::f64::consts::FRAC_PI_2 + random.between(-0.05, 0.05);
        (cast(center.map(|value| value + random.between(-0.2, 0.2))), angle as T)
    };
    (0..2 * AISLE_COUNT * STALLS_PER_ROW).map(generate_car).collect()
}

fn compare_libraries(name: &str, is_rectangle: bool, placements: &[Placement]) {
    let ([x, y], chamfer) = (CAR_HALF_SIZE, if is_rectangle { 0.0 } else { 0.3 });
    let vertices = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
        .map(|[sx, sy]| [[sx * x, sy * (y - chamfer)], [sx * (x - chamfer), sy * y]]);
    let model: Polygon<T> = Polygon::convex_hull(vertices.concat()).unwrap();
    let copy_model = |&(position, angle): &Placement| model.posed(Pose::new(position, angle));
    let parked = generate_parked_cars();
    let index = ShapeIndex::new(parked.iter().map(|car| copy_model(car).unwrap()));

    let comparison = Comparison::new(name, placements.len())
        .enter("polyhit", |i| {
            let car = model.as_posed(Pose::new(placements[i].0, placements[i].1));
            car.is_ok_and(|car| index.within_distance(&car, CLEARANCE).next().is_some())
        })
        // The exact answer is that for the vertices as polyhit rounds them.
        .expect(0.0, |i| {
            let car = copy_model(&placements[i]).unwrap();
            index.shapes().iter().any(|other| car.within_distance(other, CLEARANCE))
        });
    if is_rectangle {
        let lot = ParryLot::new(Cuboid::new(CAR_HALF_SIZE.into()), &parked);
        let is_near = |relative: &math::Pose| {
            details::closest_points_cuboid_cuboid(relative, &lot.car, &lot.car, CLEARANCE)
                != ClosestPoints::Disjoint
        };
        lot.enter_support_map_queries(comparison, placements)
            .enter("parry cuboid", |i| lot.has_nearby_car(placements[i], is_near))
            .run();
    } else {
        let vertices = model.vertices().iter().map(|&vertex| Vector::from(vertex)).collect();
        let car = ConvexPolygon::from_convex_polyline_unmodified(vertices).unwrap();
        ParryLot::new(car, &parked).enter_support_map_queries(comparison, placements).run();
    }
}

/// The parked cars in parry's form.
struct ParryLot<S> {
    car: S,
    poses: Vec<math::Pose>,
    /// The bounding boxes of the parked cars, enlarged by the clearance.
    bvh: Bvh,
}

impl<S: Shape + SupportMap + Clone> ParryLot<S> {
    fn new(car: S, parked: &[Placement]) -> Self {
        let poses: Vec<math::Pose> = parked
            .iter()
            .map(|&(position, angle)| math::Pose::new(position.into(), angle))
            .collect();
        let leaves = poses.iter().map(|pose| car.compute_aabb(pose).loosened(CLEARANCE));
        let bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate());
        Self { car, poses, bvh }
    }

    /// Whether `is_near` holds for the pose of some parked car, relative to the moving one.
    #[inline(always)]
    fn has_nearby_car(
        &self,
        (position, angle): Placement,
        is_near: impl Fn(&math::Pose) -> bool,
    ) -> bool {
        let pose = math::Pose::new(position.into(), angle);
        let aabb: Aabb = self.car.compute_aabb(&pose);
        let mut candidates = self.bvh.intersect_aabb(&aabb);
        candidates.any(|index| is_near(&pose.inv_mul(&self.poses[index as usize])))
    }

    /// Enters the two forms of GJK that can stop before they have found the distance.
    fn enter_support_map_queries<'a>(
        &'a self,
        comparison: Comparison<'a>,
        placements: &'a [Placement],
    ) -> Comparison<'a> {
        let car = &self.car;
        let dilated = RoundShape { inner_shape: car.clone(), border_radius: CLEARANCE };
        comparison
            .enter("parry margin", move |i| {
                self.has_nearby_car(placements[i], |relative| {
                    details::closest_points_support_map_support_map(relative, car, car, CLEARANCE)
                        != ClosestPoints::Disjoint
                })
            })
            .enter("parry dilated", move |i| {
                self.has_nearby_car(placements[i], |relative| {
                    details::intersection_test_support_map_support_map(relative, &dilated, car)
                })
            })
    }
}
