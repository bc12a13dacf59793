//! Circles and capsules beside parry's own routine for each pair, and `within_distance`.

use std::hint::black_box;

use geo::{Distance, Euclidean};
use polyhit::{Capsule, Circle, ConvexShape, Polygon};

use super::T;
use super::parry::math::{Pose, Vector};
use super::parry::query::{ShapeCastOptions, details};
use super::parry::shape::{self, Ball, ConvexPolygon, SupportMap};
use crate::cells::{Cell, grid, grid_and_mixed};
use crate::common::timer::Ratios;
use crate::common::workloads::{Placing, SIZES, Sizes};
use crate::motion::aims;
use crate::parry::Parry;
use crate::rivals::{Shape, boxes_meet, geo_polygon, swept_boxes_meet};

const SMALL: &[Sizes] =
    &[[4..=4, 4..=4], [8..=8, 8..=8], [12..=12, 12..=12], [24..=24, 24..=24], [64..=64, 64..=64]];

/// A circle about as large as the polygon.
fn circle(polygon: &Polygon<T>) -> (Circle<T>, (Ball, Pose)) {
    let (center, bounds) = (polygon.centroid(), polygon.bounds());
    let radius = (bounds.max[0] - bounds.min[0] + bounds.max[1] - bounds.min[1]) / 5.0;
    (
        Circle::new(center, radius).unwrap(),
        (Ball::new(radius), Pose::from_translation(center.into())),
    )
}

fn capsule(polygon: &Polygon<T>) -> (Capsule<T>, (shape::Capsule, Pose)) {
    let (center, radius) = (Vector::from(polygon.centroid()), circle(polygon).0.radius() / 2.0);
    let half = (Vector::from(polygon.vertices()[1]) - center) * 0.7;
    let theirs = (shape::Capsule::new(-half, half, radius), Pose::from_translation(center));
    (Capsule::new(center - half, center + half, radius).unwrap(), theirs)
}

/// The first polygon of each pair, replaced by a round shape in both libraries.
fn rounded<A: ConvexShape<Scalar = T>, B>(
    cell: &Cell<T>,
    make: impl Fn(&Polygon<T>) -> (A, B),
) -> (Vec<A>, Vec<Shape<T, B>>) {
    let both = cell.ours.iter().map(|pair| make(&pair[0]));
    both.map(|(ours, inner)| {
        let bounds = ours.as_shape().bounds();
        (ours, Shape { bounds, inner })
    })
    .unzip()
}

/// Times one call, with the cached box test before parry's.
macro_rules! comparison {
    ($grid:ident, $name:literal, $make:ident, |$a:ident, $b:ident| $ours:expr, |$pose:ident, $p:ident, $q:ident| $theirs:expr) => {
        $grid($name, SMALL, &[Placing::Boxes], |cell: &Cell<T>| {
            let ((ours, rivals), walls) = (rounded(cell, $make), cell.prepare(T::body));
            cell.comparison()
                .enter("polyhit", |i| {
                    let ($a, $b) = (&ours[i], &cell.ours[i][1]);
                    $ours
                })
                .enter("parry", |i| {
                    let (($p, at), ($q, wall_at)) = (&rivals[i].inner, &walls[i][1].inner);
                    boxes_meet(rivals[i].bounds, walls[i][1].bounds) && {
                        let $pose = &wall_at.inv_mul(at);
                        $theirs
                    }
                })
                .run()
        })
    };
}

pub fn run() {
    comparison!(
        grid_and_mixed,
        "circle_intersects",
        circle,
        |a, b| a.intersects(b),
        |pose, ball, wall| {
            details::intersection_test_point_query_ball(pose, wall, ball).intersecting
        }
    );
    comparison!(grid, "capsule_intersects", capsule, |a, b| a.intersects(b), |pose, pill, wall| {
        details::intersection_test_support_map_support_map(pose, wall, pill)
    });
    comparison!(
        grid,
        "circle_penetration",
        circle,
        |a, b| black_box(b.penetration(a)).is_some(),
        |pose, ball, wall| black_box(details::contact_convex_polyhedron_ball(
            pose, wall, ball, 0.0
        ))
        .is_some()
    );
    comparison!(
        grid,
        "capsule_penetration",
        capsule,
        |a, b| black_box(b.penetration(a)).is_some(),
        |pose, pill, wall| black_box(details::contact_support_map_support_map(
            pose, wall, pill, 0.0
        ))
        .is_some()
    );
    grid("circle_sweep", SMALL, &[Placing::Far], |cell| {
        sweep(cell, circle, |a, motion, b| black_box(a.sweep(motion, b)).is_some())
    });
    grid("capsule_sweep", SMALL, &[Placing::Far], |cell| {
        sweep(cell, capsule, |a, motion, b| black_box(a.sweep(motion, b)).is_some())
    });
    grid("two_circles", &SMALL[..1], &[Placing::Boxes], two_circles);
    grid_and_mixed("within_distance", SIZES, &[Placing::Apart], within_distance);
}

fn sweep<A: ConvexShape<Scalar = T>, B: SupportMap>(
    cell: &Cell<T>,
    make: impl Fn(&Polygon<T>) -> (A, (B, Pose)),
    sweep: impl Fn(&A, [T; 2], &Polygon<T>) -> bool,
) -> Ratios {
    let ((ours, rivals), aims) = (rounded(cell, make), aims(cell));
    let walls: Vec<[Shape<T, (ConvexPolygon, Pose)>; 2]> = cell.prepare(T::body);
    cell.comparison()
        .enter("polyhit", |i| sweep(&ours[i], aims[i][1], &cell.ours[i][1]))
        .enter("parry", |i| {
            let ((mover, at), (wall, wall_at), motion) =
                (&rivals[i].inner, &walls[i][1].inner, aims[i][1]);
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            swept_boxes_meet(rivals[i].bounds, motion, walls[i][1].bounds)
                && black_box(details::cast_shapes_support_map_support_map(
                    &at.inv_mul(wall_at),
                    -Vector::from(motion),
                    mover,
                    wall,
                    options,
                ))
                .is_some()
        })
        .run()
}

fn two_circles(cell: &Cell<T>) -> Ratios {
    let ours: Vec<[Circle<T>; 2]> =
        cell.ours.iter().map(|pair| pair.each_ref().map(|polygon| circle(polygon).0)).collect();
    let parry: Vec<_> = ours
        .iter()
        .map(|pair| pair.map(|it| (Ball::new(it.radius()), Vector::from(it.center()))))
        .collect();
    cell.comparison()
        .enter("polyhit", |i| ours[i][0].intersects(&ours[i][1]))
        .enter("parry", |i| {
            details::intersection_test_ball_ball(
                parry[i][1].1 - parry[i][0].1,
                &parry[i][0].0,
                &parry[i][1].0,
            )
        })
        .run()
}

fn within_distance(cell: &Cell<T>) -> Ratios {
    let (parry, geo) = (cell.prepare(T::body), cell.prepare(geo_polygon));
    let reach: Vec<T> = cell.ours.iter().map(|[a, _]| 3.0 * circle(a).0.radius()).collect();
    let is_near = |i: usize, [a, b]: [polyhit::Bounds<T>; 2]| {
        boxes_meet(
            polyhit::Bounds { min: a.min.map(|v| v - reach[i]), max: a.max.map(|v| v + reach[i]) },
            b,
        )
    };
    cell.comparison()
        .enter("polyhit", |i| cell.ours[i][0].within_distance(&cell.ours[i][1], reach[i]))
        .enter("parry", |i| {
            let [a, b] = &parry[i];
            is_near(i, [a.bounds, b.bounds])
                && <T as Parry>::distance(&a.inner, &b.inner) <= reach[i]
        })
        .enter("geo", |i| {
            let [a, b] = &geo[i];
            is_near(i, [a.bounds, b.bounds]) && Euclidean.distance(&a.inner, &b.inner) <= reach[i]
        })
        .run()
}
