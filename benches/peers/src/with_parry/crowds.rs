//! A crowd in which every body moves and 1% respawn, with all the pairs found in each frame.

use std::any::type_name;

use polyhit::{Circle, Polygon, Pose, ShapeIndex};

use super::T;
use super::parry::bounding_volume::Aabb;
use super::parry::math::{self, Rotation, Vector};
use super::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use super::parry::query::details;
use super::parry::shape::{Ball, Cuboid};
use crate::common::oriented_box::OrientedBox;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::cast;

const RADIUS: T = 0.5;

/// A box just fits in a circle of that radius.
const HALF_SIZE: [T; 2] = [0.4, 0.3];

pub fn run() {
    for (kind, has_boxes) in [("circles", false), ("mixed", true)] {
        for count in [500, 3000, 20_000] {
            let name = format!("crowd {} {kind} {count}", type_name::<T>());
            if !is_selected(&name) {
                continue;
            }
            let crowd = || Crowd::new(count, has_boxes);
            let ours = || if has_boxes { with_two_indexes(crowd()) } else { with_circles(crowd()) };
            let pairs = ours()(0);
            for (rival, frame) in [("parry", with_bvh as fn(Crowd) -> Frame), ("grid", with_grid)] {
                assert!(frame(crowd())(0).abs_diff(pairs) <= 2, "{rival} finds other pairs");
                Comparison::new(&format!("{name} {rival}"), 1)
                    .enter("polyhit", ours())
                    .enter(rival, frame(crowd()))
                    .run();
            }
        }
    }
}

/// Plays one frame, and counts the pairs that meet.
type Frame = Box<dyn FnMut(usize) -> u32>;

#[derive(Clone, Copy)]
struct Body {
    center: Vector,
    /// A unit vector. The body walks this way, and a box points this way.
    heading: Vector,
    is_box: bool,
}

struct Crowd {
    bodies: Vec<Body>,
    /// The bodies that respawned in the last step.
    respawned: Vec<usize>,
    side: T,
    random: Random,
}

impl Crowd {
    fn new(count: usize, has_boxes: bool) -> Self {
        let body = |k: usize| Body {
            center: Vector::ZERO,
            heading: Vector::X,
            is_box: has_boxes && k % 2 == 1,
        };
        let (bodies, side) = ((0..count).map(body).collect(), 2.0 * (count as T).sqrt());
        let mut crowd = Self { bodies, respawned: Vec::new(), side, random: Random(5) };
        (0..count).for_each(|body| crowd.respawn(body));
        crowd
    }

    fn respawn(&mut self, body: usize) {
        let spot = Vector::from(cast::<T>([(); 2].map(|()| self.random.between(0.0, 1.0))));
        self.bodies[body].center = spot * self.side;
        self.bodies[body].heading = cast::<T>(self.random.angle().sin_cos().into()).into();
    }

    fn step(&mut self) -> &[Body] {
        self.respawned.clear();
        for _ in 0..self.bodies.len() / 100 {
            let body = self.random.below(self.bodies.len());
            self.respawn(body);
            self.respawned.push(body);
        }
        let far_corner = Vector::splat(self.side);
        for body in &mut self.bodies {
            body.center = (body.center + body.heading * 0.05).max(Vector::ZERO).min(far_corner);
        }
        &self.bodies
    }
}

fn circle(body: &Body) -> Circle<T> {
    Circle::new(body.center, RADIUS).unwrap()
}

fn with_circles(mut crowd: Crowd) -> Frame {
    Box::new(move |_| ShapeIndex::new(crowd.step().iter().map(circle)).pairs().count() as u32)
}

/// Each kind of body has an index of its own, so that every test is dispatched statically.
fn with_two_indexes(mut crowd: Crowd) -> Frame {
    let rectangle = Polygon::rectangle([0.0; 2], HALF_SIZE.map(|half| 2.0 * half), 0.0).unwrap();
    let model: &Polygon<T> = Box::leak(Box::new(rectangle));
    let (mut circles, mut boxes) = (ShapeIndex::default(), ShapeIndex::default());
    Box::new(move |_| {
        let bodies = crowd.step();
        circles.update_shapes(|shapes| {
            shapes.clear();
            shapes.extend(bodies.iter().filter(|body| !body.is_box).map(circle));
        });
        boxes.update_shapes(|shapes| {
            let create_box =
                |body: &Body| model.as_posed(Pose::facing(body.center, body.heading)).unwrap();
            shapes.clear();
            shapes.extend(bodies.iter().filter(|body| body.is_box).map(create_box));
        });
        (circles.pairs().count() + boxes.pairs().count() + boxes.join(&circles).count()) as u32
    })
}

/// parry's tree is refitted in each frame, and bodies that respawn are inserted afresh.
fn with_bvh(mut crowd: Crowd) -> Frame {
    let (ball, cuboid) = (Ball::new(RADIUS), Cuboid::new(HALF_SIZE.into()));
    let pose = |body: &Body| {
        let rotation = Rotation::from_cos_sin_unchecked(body.heading.x, body.heading.y);
        math::Pose::from_parts(body.center, rotation)
    };
    let aabb = move |body: &Body| match body.is_box {
        true => cuboid.aabb(&pose(body)),
        false => Aabb::from_half_extents(body.center, Vector::splat(RADIUS)),
    };
    let mut bvh =
        Bvh::from_iter(BvhBuildStrategy::Binned, crowd.bodies.iter().map(aabb).enumerate());
    let mut workspace = BvhWorkspace::default();
    Box::new(move |_| {
        crowd.step();
        let bodies = &crowd.bodies;
        for &body in &crowd.respawned {
            bvh.remove(body as u32);
            bvh.insert(aabb(&bodies[body]), body as u32);
        }
        for (body, index) in bodies.iter().zip(0..) {
            let _ = bvh.insert_or_update_partially(aabb(body), index, 0.0);
        }
        bvh.refit(&mut workspace);
        bvh.optimize_incremental(&mut workspace);
        let mut count: u32 = 0;
        bvh.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |i, j| {
            let (a, b) = (&bodies[i as usize], &bodies[j as usize]);
            let (a, b) = if a.is_box { (a, b) } else { (b, a) };
            let relative = || pose(a).inv_mul(&pose(b));
            count += u32::from(match (a.is_box, b.is_box) {
                (false, _) => {
                    details::intersection_test_ball_ball(b.center - a.center, &ball, &ball)
                }
                (true, false) => {
                    details::intersection_test_point_query_ball(&relative(), &cuboid, &ball)
                        .intersecting
                }
                (true, true) => {
                    details::intersection_test_cuboid_cuboid(&relative(), &cuboid, &cuboid)
                }
            });
        });
        count
    })
}

/// The grid that people write by hand: cells one body wide, filled by a counting sort.
fn with_grid(mut crowd: Crowd) -> Frame {
    // A border of empty cells saves the checks at the edges.
    let columns = (crowd.side / (2.0 * RADIUS)) as usize + 3;
    let cell_of = move |body: &Body| {
        let cell = body.center / (2.0 * RADIUS);
        cell.y as usize * columns + cell.x as usize + 1
    };
    let (mut starts, mut sorted) = (vec![0_u32; columns * columns + 1], crowd.bodies.clone());
    Box::new(move |_| {
        let bodies = crowd.step();
        starts.fill(0);
        bodies.iter().for_each(|body| starts[cell_of(body)] += 1);
        let mut total: u32 = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        for body in bodies {
            let start = &mut starts[cell_of(body)];
            *start -= 1;
            sorted[*start as usize] = *body;
        }
        let mut count: u32 = 0;
        for (index, body) in sorted.iter().enumerate() {
            let cell = cell_of(body);
            let beside = index + 1..starts[cell + 2] as usize;
            let above = starts[cell + columns - 1] as usize..starts[cell + columns + 2] as usize;
            for others in [beside, above] {
                count +=
                    sorted[others].iter().map(|other| u32::from(meet(body, other))).sum::<u32>();
            }
        }
        count
    })
}

#[inline(always)]
fn meet(a: &Body, b: &Body) -> bool {
    let circles_meet = a.center.distance_squared(b.center) <= 4.0 * RADIUS * RADIUS;
    if !(a.is_box || b.is_box) || !circles_meet {
        return circles_meet;
    }
    let (a, b) = if a.is_box { (a, b) } else { (b, a) };
    if b.is_box {
        let oriented =
            |body: &Body| OrientedBox::new(body.center.into(), body.heading.into(), HALF_SIZE);
        return oriented(a).intersects(&oriented(b));
    }
    let offset = b.center - a.center;
    let local = Vector::new(offset.dot(a.heading), a.heading.perp_dot(offset));
    (local.abs() - Vector::from(HALF_SIZE)).max(Vector::ZERO).length_squared() <= RADIUS * RADIUS
}
