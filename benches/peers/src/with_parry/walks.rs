//! `slide` beside rapier's character controller.

use std::any::type_name;
use std::hint::black_box;

use polyhit::{Capsule, Circle, ConvexShape, Polygon, Region, Shape, ShapeIndex};

use super::T;
use super::parry::bounding_volume::Aabb;
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::rapier::control::KinematicCharacterController;
use super::rapier::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape, Vector};
use crate::common::outlines;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::cast;

const WALKERS: usize = 40;
const FRAMES: usize = 100;

pub fn run() {
    // Rolling ground of unit tiles, three deep.
    let mut random = Random(1);
    let (mut height, mut centres): (f64, Vec<[T; 2]>) = (0.0, Vec::new());
    for column in -500..500 {
        height =
            (height + random.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, -1.0])).clamp(-4.0, 0.0);
        centres.extend([0.5, 1.5, 2.5].map(|depth| cast::<T>([f64::from(column), height - depth])));
    }
    let tiles = centres.iter().map(|&centre| Polygon::rectangle(centre, [1.0; 2], 0.0).unwrap());
    let cuboids =
        centres.iter().map(|&centre| ColliderBuilder::cuboid(0.5, 0.5).translation(centre.into()));
    let (tiles, cuboids): (ShapeIndex<Polygon<T>>, Vec<ColliderBuilder>) =
        (tiles.collect(), cuboids.collect());
    lifts(tiles.clone(), cuboids.clone());
    level("tiles", &tiles, cuboids, 400.0);

    let wall: Vec<[T; 2]> =
        outlines::island(&mut random, 500)[0].iter().map(|p| cast(p.map(|v| 60.0 * v))).collect();
    let rock = [[-200.0, -200.0], [200.0, -200.0], [200.0, 200.0], [-200.0, 200.0]].to_vec();
    let line = wall.iter().chain(&wall[..1]).map(|&p| Vector::from(p)).collect();
    let cave = ShapeIndex::new([Region::from_rings([rock, wall]).unwrap()]);
    level("cave", &cave, vec![ColliderBuilder::polyline(line, None)], 15.0);
}

/// Five lifts move among the tiles in each frame, and then a walker slides. A second row times the
/// moves alone, beside parry's `Bvh`.
fn lifts(mut index: ShapeIndex<Polygon<T>>, colliders: Vec<ColliderBuilder>) {
    let name = |job: &str| format!("lifts {} {job}", type_name::<T>());
    if !is_selected(&name("and slide alone")) {
        return;
    }
    let centre = |lift: usize, frame: usize| {
        let height = (frame % FRAMES).abs_diff(FRAMES / 2) as T * 0.1;
        Vector::new(lift as T * 40.0, 3.0 + height)
    };
    let deck = Polygon::rectangle([0.0; 2], [3.0, 0.5], 0.0).unwrap();
    let (tiles, mut world) = (index.shapes().len(), PhysicsWorld::new());
    for collider in colliders {
        world.insert_collider(collider, None);
    }
    let handles = [0, 1, 2, 3, 4].map(|lift| {
        index.push(deck.posed(polyhit::Pose::translation(centre(lift, 0))).unwrap());
        world.insert_collider(ColliderBuilder::cuboid(1.5, 0.25).translation(centre(lift, 0)), None)
    });
    world.step();
    let move_ours = |index: &mut ShapeIndex<Polygon<T>>, frame: usize| {
        for lift in 0..handles.len() {
            let pose = polyhit::Pose::translation(centre(lift, frame));
            index.replace(tiles + lift, deck.posed(pose).unwrap());
        }
    };

    let aabb = |shape: &Polygon<T>| Aabb::new(shape.bounds().min.into(), shape.bounds().max.into());
    let mut bvh =
        Bvh::from_iter(BvhBuildStrategy::Binned, index.shapes().iter().map(aabb).enumerate());
    let (mut our_frames, mut their_frames) = (0.., 0..);
    Comparison::new(&name("alone"), FRAMES)
        .enter("polyhit", |_| {
            move_ours(&mut index, our_frames.next().unwrap());
            true
        })
        .enter("parry", |_| {
            let frame = their_frames.next().unwrap();
            for lift in 0..handles.len() {
                let moved = Aabb::from_half_extents(centre(lift, frame), Vector::new(1.5, 0.25));
                bvh.insert(moved, (tiles + lift) as u32);
            }
            true
        })
        .run();

    let (walker, cuboid) =
        (Polygon::rectangle([0.0; 2], [0.6, 1.4], 0.0).unwrap(), SharedShape::cuboid(0.3, 0.7));
    let controller = KinematicCharacterController { snap_to_ground: None, ..Default::default() };
    let motion = |frame: usize| Vector::new(if frame % FRAMES < 50 { 0.1 } else { -0.1 }, -0.05);
    let (mut our_place, mut their_place) = (Vector::new(6.0, 1.0), Vector::new(6.0, 1.0));
    Comparison::new(&name("and slide"), FRAMES)
        .enter("polyhit", |_| {
            let frame = our_frames.next().unwrap();
            move_ours(&mut index, frame);
            our_place = index.slide(&walker, our_place, motion(frame), |_| true).position.into();
            our_place.x
        })
        .enter("rapier", |_| {
            let frame = their_frames.next().unwrap();
            for (lift, handle) in handles.into_iter().enumerate() {
                world.colliders[handle].set_translation(centre(lift, frame));
                let moved = world.colliders[handle].compute_aabb();
                world.broad_phase.set_aabb(&world.integration_parameters, handle, moved);
            }
            let (queries, pose) = (world.query_pipeline(), Pose::from_translation(their_place));
            their_place += controller
                .move_shape(1.0 / 60.0, &queries, &*cuboid, &pose, motion(frame), |_| ())
                .translation;
            their_place.x
        })
        .run();
}

fn level(
    name: &str,
    ours: &ShapeIndex<impl Shape<Scalar = T>>,
    colliders: Vec<ColliderBuilder>,
    spread: f64,
) {
    let name = |mover: &str| format!("slide {} {name} {mover}", type_name::<T>());
    if !["box", "ball", "capsule"].iter().any(|mover| is_selected(&name(mover))) {
        return;
    }
    let mut world = PhysicsWorld::new();
    for collider in colliders {
        world.insert_collider(collider, None);
    }
    world.step();
    let level = Level { ours, world, spread };
    let body = Polygon::rectangle([0.0; 2], [0.6, 1.4], 0.0).unwrap();
    level.comparison(&name("box"), &body, &SharedShape::cuboid(0.3, 0.7));
    level.comparison(&name("ball"), &Circle::new([0.0; 2], 0.4).unwrap(), &SharedShape::ball(0.4));
    let pill = Capsule::new([0.0, -0.4], [0.0, 0.4], 0.3).unwrap();
    level.comparison(&name("capsule"), &pill, &SharedShape::capsule_y(0.4, 0.3));
}

struct Level<'a, S> {
    ours: &'a ShapeIndex<S>,
    world: PhysicsWorld,
    /// How far to either side of the origin the walkers start.
    spread: f64,
}

impl<S: Shape<Scalar = T>> Level<'_, S> {
    /// Each library plays the same walks, and is then timed on the frames that it went through.
    fn comparison(&self, name: &str, mover: &impl ConvexShape<Scalar = T>, shape: &SharedShape) {
        if !is_selected(name) {
            return;
        }
        let ours = |at: Vector, by: Vector| {
            Vector::from(black_box(self.ours.slide(mover, at, by, |_| true)).position)
        };
        // Snapping to the ground is work that `slide` does not do.
        let controller =
            KinematicCharacterController { snap_to_ground: None, ..Default::default() };
        let queries = self.world.query_pipeline();
        let theirs = |at: Vector, by: Vector| {
            let pose = Pose::from_translation(at);
            at + controller
                .move_shape(1.0 / 60.0, &queries, &**shape, &pose, by, |hit| _ = black_box(hit))
                .translation
        };
        let (our_frames, their_frames) = (self.walks(ours), self.walks(theirs));
        Comparison::new(name, our_frames.len())
            .enter("polyhit", |i| ours(our_frames[i][0], our_frames[i][1]).x)
            .enter("rapier", |i| theirs(their_frames[i][0], their_frames[i][1]).x)
            .run();
    }

    /// The position and the motion in each frame, for walkers that drop to the ground and pace about.
    fn walks(&self, go: impl Fn(Vector, Vector) -> Vector) -> Vec<[Vector; 2]> {
        let (mut random, mut frames) = (Random(2), Vec::new());
        for _ in 0..WALKERS {
            let start = cast::<T>([random.between(-self.spread, self.spread), 2.0]).into();
            let (mut at, mut pace) = (go(start, Vector::new(0.0, -100.0)), 0.0);
            for frame in 0..FRAMES {
                pace = if frame % 25 == 0 { random.between(-0.12, 0.12) } else { pace };
                let by = cast::<T>([pace, -0.05]).into();
                frames.push([at, by]);
                at = go(at, by);
            }
        }
        frames
    }
}
