//! Queries on one shape and on pairs.

use std::fmt::Debug;

use polyhit::{
    AnyShape, Bounds, ConvexShape, Hit, Penetration, Polygonal, Pose, Relation, Shape, ShapeRef,
};

use super::bodies::{Body, Scene, compute_offset, generate_pair, generate_point_near};
use super::comparison::Comparison;
use crate::common::adversarial::{self, cast};
use crate::common::kinds::AnyShapeExt;
use crate::common::oracle::{Grid, assert_close, ulp};
use crate::common::random::Random;
use crate::common::{Scalar, cases, wide};

for_both_floats!(
    point_and_ray_queries_match_the_copy,
    pair_queries_match_the_copy_on_both_sides_of_contact,
    relations_and_distances_match_the_oracle,
);

type ConvexResults<T> = (Option<Hit<T>>, Option<Penetration<T>>);

// These two are macros because the queries are inherent methods of each type of shape.

/// The results of `sweep` against `$view`, and of `penetration` if `$convex` is `Some`.
macro_rules! measure_convex {
    ($shape:expr, $motion:expr, $view:expr, $convex:expr) => {
        ($shape.sweep($motion, &$view), $convex.and_then(|other| $shape.penetration(other)))
    };
}

/// The results of `covers` for `$view`, and of `intersection_area` and `iou` if `$polygonal` is `Some`.
macro_rules! measure_polygonal {
    ($shape:expr, $view:expr, $polygonal:expr) => {
        (
            $shape.covers(&$view),
            $polygonal.map(|rhs| [$shape.intersection_area(rhs), $shape.iou(rhs)]),
        )
    };
}

fn point_and_ray_queries_match_the_copy<T: Scalar>() {
    for mut random in cases(800) {
        let body = Scene::new::<T>(&mut random).generate_body::<T>(&mut random, 1.0, true);
        check_point_queries(&mut random, body.as_posed().unwrap().as_shape(), &body.copy, &body);
    }
}

fn pair_queries_match_the_copy_on_both_sides_of_contact<T: Scalar>() {
    let (mut case_count, mut boundary_count) = (0, 0);
    for mut random in cases(800) {
        let scene = Scene::new::<T>(&mut random);
        let (lhs, others) = generate_pair::<T>(&mut random, &scene);
        for rhs in &others {
            check_pair_queries(&mut random, &lhs, rhs);
            check_pair_queries(&mut random, rhs, &lhs);
        }
        case_count += 1;
        boundary_count += usize::from(others.len() == 2);
    }
    assert!(3 * boundary_count > case_count, "{boundary_count} of {case_count} are at a boundary");
}

fn relations_and_distances_match_the_oracle<T: Scalar>() {
    for mut random in cases(150) {
        let scene = Scene::new::<T>(&mut random);
        let (lhs, others) = generate_pair::<T>(&mut random, &scene);
        for rhs in &others {
            let (copies, context) = ([&lhs.copy, &rhs.copy], (&lhs, rhs));
            let vertices = copies.map(|copy| copy.paths().concat());
            // The oracle takes quadratic time.
            if vertices[0].len() * vertices[1].len() > 200 {
                continue;
            }
            let grid =
                Grid::holding(&[&vertices[0], &vertices[1], &[copies.map(AnyShape::radius)]]);
            let [lhs_exact, rhs_exact] = copies.map(|copy| copy.figure(grid));
            let (lhs_posed, rhs_posed) = (lhs.as_posed().unwrap(), rhs.as_posed());
            let other = rhs_posed.as_ref().map_or(rhs.copy.as_shape(), Shape::as_shape);
            let relation = lhs_exact.relate(&rhs_exact);
            assert_eq!(lhs_posed.relate(&other), relation, "{context:?}");
            assert_eq!(lhs_posed.intersects(&other), relation != Relation::Disjoint, "{context:?}");
            if relation == Relation::Disjoint {
                let actual = lhs_posed.distance(&other);
                let expected = grid.unscale(lhs_exact.gap(&rhs_exact), 1);
                let tolerance = 1e-14 * Comparison::new(&copies, &context).size + ulp(actual);
                assert_close(actual, &expected, tolerance, &context);
            }
        }
    }
}

/// Checks the queries on points and rays. The points are on or near the vertices and edges of
/// `copy`, and on the sides of its bounding box.
pub fn check_point_queries<T: Scalar>(
    random: &mut Random,
    actual: ShapeRef<'_, T>,
    copy: &AnyShape<T>,
    context: &dyn Debug,
) {
    let expected = copy.as_shape();
    assert_eq!(actual.bounds(), expected.bounds(), "{context:?}");
    for _ in 0..6 {
        let mut point = generate_point_near(random, copy);
        if random.below(3) == 0 {
            let (Bounds { min, max }, axis) = (expected.bounds(), random.below(2));
            point[axis] = cast(wide(random.pick(&[min, max])))[axis];
        }
        let direction = compute_offset(point, generate_point_near(random, copy));
        let context = (context, point, direction);
        let check = Comparison::new(&[copy, &AnyShape::Point(point)], &context);
        check.assert_equal(actual.contains_point(point), expected.contains_point(point));
        check.assert_equal(actual.locate(point), expected.locate(point));
        check.assert_length(actual.distance_to_point(point), expected.distance_to_point(point));
        check.assert_length(actual.signed_distance(point), expected.signed_distance(point));
        check.assert_hit(actual.cast_ray(point, direction), expected.cast_ray(point, direction));
    }
}

/// Checks the queries that every shape has, for `lhs` and `rhs` against their `copies`.
pub fn check_shape_queries<T: Scalar>(
    check: &Comparison<'_>,
    [lhs, rhs]: [ShapeRef<'_, T>; 2],
    copies: [&AnyShape<T>; 2],
) {
    let [lhs_copy, rhs_copy] = copies.map(AnyShape::as_shape);
    check.assert_equal(lhs.intersects(&rhs), lhs_copy.intersects(&rhs_copy));
    check.assert_equal(lhs.relate(&rhs), lhs_copy.relate(&rhs_copy));
    let distance = lhs_copy.distance(&rhs_copy);
    check.assert_length(lhs.distance(&rhs), distance);
    let limits =
        [adversarial::nudge(distance, false), distance, adversarial::nudge(distance, true)];
    for limit in limits.into_iter().chain(cast::<T>([1e-3, 0.3].map(|ratio| ratio * check.size))) {
        check.assert_equal(
            lhs.within_distance(&rhs, limit),
            lhs_copy.within_distance(&rhs_copy, limit),
        );
    }
    // Closest points are not unique, so check that they are on the shapes and `distance` apart.
    let [lhs_point, rhs_point] = lhs.closest_points(&rhs);
    let tolerance = 2e-14 * check.size + 4.0 * check.coordinate_ulp;
    check.assert_near(lhs_copy.distance_to_point(lhs_point), T::zero(), tolerance);
    check.assert_near(rhs_copy.distance_to_point(rhs_point), T::zero(), tolerance);
    check.assert_near(lhs_point.as_shape().distance(&rhs_point), distance, tolerance);
}

/// Checks every query on two bodies in this order, with either or both of them as a `Posed`.
fn check_pair_queries<T: Scalar>(random: &mut Random, lhs: &Body<T>, rhs: &Body<T>) {
    let start = generate_point_near(random, &lhs.copy);
    let motion = compute_offset(start, generate_point_near(random, &rhs.copy));
    let (copies, context) = ([&lhs.copy, &rhs.copy], (lhs, rhs, motion));
    let check = Comparison::new(&copies, &context);
    let (lhs_posed, rhs_posed) = (lhs.as_posed(), rhs.as_posed());
    let (rhs_view, rhs_convex) = (rhs.copy.as_shape(), rhs.copy.as_convex());

    let expected =
        if_convex!(&lhs.copy, copy => measure_convex!(copy, motion, rhs_view, rhs_convex));
    let check_form = |views, actual: Option<ConvexResults<T>>| {
        check_shape_queries(&check, views, copies);
        if let Some((actual, expected)) = actual.zip(expected) {
            check_convex_results(&check, actual, expected, copies);
        }
    };
    if let Some(posed) = &lhs_posed {
        let actual = measure_convex!(posed, motion, rhs_view, rhs_convex);
        check_form([posed.as_shape(), rhs_view], Some(actual));
    }
    if let Some(other) = &rhs_posed {
        let (view, convex) = (other.as_shape(), Some(other as &dyn ConvexShape<Scalar = T>));
        let actual = if_convex!(&lhs.copy, copy => measure_convex!(copy, motion, view, convex));
        check_form([lhs.copy.as_shape(), view], actual);
        if let Some(posed) = &lhs_posed {
            check_form(
                [posed.as_shape(), view],
                Some(measure_convex!(posed, motion, view, convex)),
            );
        }
    }
    check_polygonal_queries(&check, lhs, rhs);
}

fn check_convex_results<T: Scalar>(
    check: &Comparison<'_>,
    (hit, penetration): ConvexResults<T>,
    (expected_hit, expected_penetration): ConvexResults<T>,
    [lhs_copy, rhs_copy]: [&AnyShape<T>; 2],
) {
    check.assert_hit(hit, expected_hit);
    check.assert_equal(penetration.is_some(), expected_penetration.is_some());
    let Some((actual, expected)) = penetration.zip(expected_penetration) else { return };
    check.assert_length(actual.depth, expected.depth);
    // The normal is not unique, so check that the push ends the overlap.
    if let Ok(pushed) = rhs_copy.posed(Pose::translation(actual.push())) {
        let relation = lhs_copy.as_shape().relate(&pushed.as_shape());
        check.assert_equal(relation == Relation::Overlapping, false);
    }
}

/// Checks the queries of `Polygonal` shapes, and the statically dispatched forms of `intersects`.
fn check_polygonal_queries<T: Scalar>(check: &Comparison<'_>, lhs: &Body<T>, rhs: &Body<T>) {
    let (rhs_view, rhs_polygonal) = (rhs.copy.as_shape(), rhs.copy.as_polygonal());
    let expected =
        if_polygonal!(&lhs.copy, copy => measure_polygonal!(copy, rhs_view, rhs_polygonal));
    let Some((expected_covers, expected_areas)) = expected else { return };
    let check_results = |(covers, areas): (bool, Option<[T; 2]>)| {
        check.assert_equal(covers, expected_covers);
        if let Some(([area, iou], [expected_area, expected_iou])) = areas.zip(expected_areas) {
            check.assert_measurement(area, expected_area, 8e-14 * check.size * check.size);
            check.assert_measurement(iou, expected_iou, 2e-10);
        }
    };
    let [lhs_posed, rhs_posed] = [lhs, rhs].map(|body| match &body.model {
        AnyShape::Polygon(model) => Some(model.as_posed(body.pose).unwrap()),
        _ => None,
    });
    if let Some(posed) = &lhs_posed {
        check_results(measure_polygonal!(posed, rhs_view, rhs_polygonal));
    }
    if let Some(other) = rhs.as_posed() {
        let view = other.as_shape();
        let polygonal = rhs_posed.as_ref().map(|posed| posed as &dyn Polygonal<Scalar = T>);
        if_polygonal!(&lhs.copy, copy => check_results(measure_polygonal!(copy, view, polygonal)));
        if let Some(posed) = &lhs_posed {
            check_results(measure_polygonal!(posed, view, polygonal));
        }
    }
    if let (Some(posed), Some(other), AnyShape::Polygon(copy), AnyShape::Polygon(other_copy)) =
        (&lhs_posed, &rhs_posed, &lhs.copy, &rhs.copy)
    {
        let actual =
            [posed.intersects(other), posed.intersects(other_copy), copy.intersects(other)];
        check.assert_equal(actual, [copy.intersects(other_copy); 3]);
    }
}
