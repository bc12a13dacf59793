//! Spinning rocks. Each frame goes from positions and angles to the penetration of every pair.

use std::any::type_name;
use std::hint::black_box;
use std::rc::Rc;

use polyhit::{Polygon, Pose, Posed, ShapeIndex};

use super::T;
use super::parry::math::{self, Vector};
use super::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use super::parry::query::details;
use super::parry::shape::ConvexPolygon;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::{Family, cast, ring};

const ROCK_COUNT: usize = 400;

/// The name of each row, and the side of its square field. A rock has a radius of about 1.
const FIELDS: [(&str, f64); 2] = [("sparse", 120.0), ("dense", 45.0)];

/// The ratio of a row is that to the fastest of these.
const RIVALS: [(&str, BvhUpdate); 4] = [
    ("parry refit", BvhUpdate::Refit { optimization_interval: 1 }),
    ("parry refit 1 in 8", BvhUpdate::Refit { optimization_interval: 8 }),
    ("parry binned", BvhUpdate::Rebuild(BvhBuildStrategy::Binned)),
    ("parry ploc", BvhUpdate::Rebuild(BvhBuildStrategy::Ploc)),
];

/// The frames in one timed batch. It is a multiple of each `optimization_interval`.
const BATCH_SIZE: usize = 8;

/// How parry's tree follows the rocks.
#[derive(Clone, Copy)]
enum BvhUpdate {
    /// Refits in each frame, and optimizes once in `optimization_interval` frames.
    Refit {
        optimization_interval: usize,
    },
    Rebuild(BvhBuildStrategy),
}

pub fn run() {
    for (density, side) in FIELDS {
        let name = format!("rocks {} {density}", type_name::<T>());
        if !is_selected(&name) {
            continue;
        }
        let field = Field::new(side);
        assert_rivals_agree(&field);
        let mut simulate = simulate_with_polyhit(field.clone());
        let mut comparison =
            Comparison::new(&name, BATCH_SIZE).enter("polyhit", move |_| simulate().total_depth);
        for (rival, update) in RIVALS {
            let mut simulate = simulate_with_parry(field.clone(), update);
            comparison = comparison.enter(rival, move |_| simulate().total_depth);
        }
        comparison.run();
    }
}

/// Compares the contacts of the first frames. parry rounds, so a grazing pair may differ.
fn assert_rivals_agree(field: &Field) {
    for (rival, update) in RIVALS {
        let mut with_polyhit = simulate_with_polyhit(field.clone());
        let mut with_parry = simulate_with_parry(field.clone(), update);
        for _ in 0..2 * BATCH_SIZE {
            let (expected, actual) = (with_polyhit(), with_parry());
            let depth_error = (actual.total_depth - expected.total_depth).abs();
            assert!(
                actual.count.abs_diff(expected.count) <= 2
                    && depth_error < 0.01 * expected.total_depth,
                "{rival} finds {actual:?}, and polyhit finds {expected:?}"
            );
        }
    }
}

/// The overlapping pairs of one frame.
#[derive(Debug, Default)]
struct Contacts {
    count: u32,
    total_depth: T,
}

impl Contacts {
    #[inline(always)]
    fn add(&mut self, depth: T, normal: [T; 2]) {
        black_box(normal);
        self.count += 1;
        self.total_depth += depth;
    }
}

#[derive(Clone, Copy)]
struct Rock {
    position: Vector,
    /// The translation in one frame.
    velocity: Vector,
    angle: T,
    /// The rotation in one frame.
    angular_velocity: T,
}

/// Rocks that rebound from the sides of a square but not from each other, so that every library
/// sees the same frames.
#[derive(Clone)]
struct Field {
    models: Vec<Polygon<T>>,
    rocks: Vec<Rock>,
    side: T,
}

impl Field {
    fn new(side: f64) -> Self {
        let mut random = Random(12);
        let generate_rock = |_| {
            let vertex_count = 5 + random.below(8);
            let vertices = ring(&mut random, Family::Ovals, vertex_count);
            let rock = Rock {
                position: cast::<T>([(); 2].map(|()| random.between(0.0, side))).into(),
                velocity: cast::<T>([(); 2].map(|()| random.between(-0.05, 0.05))).into(),
                angle: random.angle() as T,
                angular_velocity: random.between(-0.05, 0.05) as T,
            };
            (Polygon::new(vertices.into_iter().map(cast::<T>)).unwrap(), rock)
        };
        let (models, rocks) = (0..ROCK_COUNT).map(generate_rock).unzip();
        Self { models, rocks, side: side as T }
    }

    fn advance_frame(&mut self) {
        for rock in &mut self.rocks {
            rock.position += rock.velocity;
            rock.angle += rock.angular_velocity;
            for axis in 0..2 {
                if !(0.0..=self.side).contains(&rock.position[axis]) {
                    rock.velocity[axis] = -rock.velocity[axis];
                }
            }
        }
    }
}

fn simulate_with_polyhit(mut field: Field) -> impl FnMut() -> Contacts {
    let pose_model = |model: &Polygon<T>| {
        Posed::new(Rc::new(model.clone()), Pose::translation([0.0; 2])).unwrap()
    };
    let mut index = ShapeIndex::new(field.models.iter().map(pose_model));
    move || {
        field.advance_frame();
        index.update_shapes(|shapes| {
            for (shape, rock) in shapes.iter_mut().zip(&field.rocks) {
                shape.set_pose(Pose::new(rock.position, rock.angle)).unwrap();
            }
        });
        let mut contacts = Contacts::default();
        for (i, j) in index.pairs() {
            if let Some(contact) = index[i].penetration(&index[j]) {
                contacts.add(contact.depth, contact.normal);
            }
        }
        contacts
    }
}

fn simulate_with_parry(mut field: Field, update: BvhUpdate) -> impl FnMut() -> Contacts {
    let convert = |model: &Polygon<T>| {
        let vertices = model.vertices().iter().map(|&vertex| Vector::from(vertex)).collect();
        ConvexPolygon::from_convex_polyline_unmodified(vertices).unwrap()
    };
    let compute_pose = |rock: &Rock| math::Pose::new(rock.position, rock.angle);
    let models: Vec<ConvexPolygon> = field.models.iter().map(convert).collect();
    let mut poses: Vec<math::Pose> = field.rocks.iter().map(compute_pose).collect();
    let leaves = models.iter().zip(&poses).map(|(model, pose)| model.aabb(pose));
    let mut bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate());
    let (mut workspace, mut frame_count) = (BvhWorkspace::default(), 0_usize);
    move || {
        field.advance_frame();
        frame_count += 1;
        for (((rock, model), pose), index) in
            field.rocks.iter().zip(&models).zip(&mut poses).zip(0..)
        {
            *pose = compute_pose(rock);
            let _ = bvh.insert_or_update_partially(model.aabb(pose), index, 0.0);
        }
        match update {
            BvhUpdate::Refit { optimization_interval } => {
                bvh.refit(&mut workspace);
                if frame_count.is_multiple_of(optimization_interval) {
                    bvh.optimize_incremental(&mut workspace);
                }
            }
            BvhUpdate::Rebuild(strategy) => bvh.rebuild(&mut workspace, strategy),
        }
        let mut contacts = Contacts::default();
        bvh.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |i, j| {
            let (i, j) = (i as usize, j as usize);
            let relative = poses[i].inv_mul(&poses[j]);
            if let Some(contact) =
                details::contact_support_map_support_map(&relative, &models[i], &models[j], 0.0)
            {
                contacts.add(-contact.dist, (poses[i].rotation * contact.normal1).into());
            }
        });
        contacts
    }
}

#[test]
fn parry_finds_the_same_contacts() {
    for (_, side) in FIELDS {
        assert_rivals_agree(&Field::new(side));
    }
}
