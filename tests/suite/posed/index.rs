//! Posed shapes in a `ShapeIndex`, as its queries, and as the mover of `slide`.

use std::sync::Arc;

use polyhit::{AnyShape, ConvexShape, Polygon, Posed, Shape, ShapeIndex, ShapeRef};

use super::bodies::{Body, DynPosed, Scene, compute_center, generate_pair};
use super::comparison::Comparison;
use crate::common::adversarial::cast;
use crate::common::kinds::AnyShapeExt;
use crate::common::{Scalar, cases};

for_both_floats!(index_queries_match_an_index_of_copies, indexed_bodies_can_share_one_model);

fn collect_sorted<V: Ord>(values: impl Iterator<Item = V>) -> Vec<V> {
    let mut values: Vec<V> = values.collect();
    values.sort_unstable();
    values
}

fn index_queries_match_an_index_of_copies<T: Scalar>() {
    let mut contact_count = 0;
    for mut random in cases(150) {
        let random = &mut random;
        let scene = Scene::new::<T>(random);
        let (first, mut bodies) = generate_pair::<T>(random, &scene);
        bodies.extend((0..16).map(|index| scene.generate_body(random, 6.0, index % 4 > 0)));
        bodies.push(first.clone());
        let posed: Vec<Option<DynPosed<'_, T>>> = bodies.iter().map(Body::as_posed).collect();
        let copies: Vec<&AnyShape<T>> = bodies.iter().map(|body| &body.copy).collect();
        let expected: ShapeIndex<ShapeRef<'_, T>> = copies.iter().map(|c| c.as_shape()).collect();
        let actual: ShapeIndex<ShapeRef<'_, T>> = (posed.iter().zip(expected.shapes()))
            .map(|(posed, &copy)| posed.as_ref().map_or(copy, Shape::as_shape))
            .collect();
        let check = Comparison::new(&copies, &bodies);
        check.assert_equal(collect_sorted(actual.pairs()), collect_sorted(expected.pairs()));
        let joined = collect_sorted(expected.join(&expected));
        for (lhs, rhs) in [(&actual, &actual), (&actual, &expected), (&expected, &actual)] {
            check.assert_equal(&collect_sorted(lhs.join(rhs)), &joined);
        }

        for query in [first, scene.generate_body(random, 6.0, true)] {
            let motion: [T; 2] = cast(scene.generate_vector(random, 6.0));
            let context = (&bodies, &query, motion);
            let check = Comparison::new(&[&copies[..], &[&query.copy]].concat(), &context);
            check_index_searches(&check, [&actual, &expected], &query, motion);
            // `slide` takes a mover in local coordinates, and its position.
            let Some(mover) = query.centered_at([0.0; 2]) else { continue };
            let position: [T; 2] = cast(compute_center(&query.copy));
            let (mover_posed, mover_copy) = (mover.as_posed().unwrap(), mover.copy.as_convex());
            let slide = |index: &ShapeIndex<_>, mover: &dyn ConvexShape<Scalar = T>| {
                let slide = index.slide(mover, position, motion, |_| true);
                // The order of simultaneous contacts depends on the layout of the tree.
                let obstacles = collect_sorted(slide.contacts().iter().map(|contact| contact.0));
                (slide.position, (obstacles, slide.is_crushed()))
            };
            let (expected_end, expected_contacts) = slide(&expected, mover_copy.unwrap());
            for (end, contacts) in [slide(&actual, &mover_posed), slide(&expected, &mover_posed)] {
                check.assert_point(end, expected_end, 4.0 * check.coordinate_ulp);
                check.assert_equal(&contacts, &expected_contacts);
            }
            contact_count += expected_contacts.0.len();
        }
    }
    assert!(contact_count > 0, "no slide hit an obstacle");
}

/// Checks the searches of `actual` for the `Posed` of `query` against those of `expected` for its copy.
fn check_index_searches<T: Scalar>(
    check: &Comparison<'_>,
    [actual, expected]: [&ShapeIndex<ShapeRef<'_, T>>; 2],
    query: &Body<T>,
    motion: [T; 2],
) {
    let (posed, origin) = (query.as_posed().unwrap(), cast::<T>(compute_center(&query.copy)));
    let copy = query.copy.as_convex().unwrap();
    let mut distances = vec![None; expected.shapes().len()];
    expected.nearest(copy).for_each(|(index, distance)| distances[index] = Some(distance));
    // One shape is within an ulp of this distance.
    let limit = distances[distances.len() / 2].unwrap();
    let search = |index: &ShapeIndex<_>, shape: &dyn ConvexShape<Scalar = T>| {
        let indices = [
            collect_sorted(index.intersecting(shape)),
            collect_sorted(index.within_distance(shape, limit)),
            collect_sorted(index.containing(origin)),
        ];
        let is_obstacle = |index: usize| distances[index] > Some(T::zero());
        let ray_hit = index.cast_ray(origin, motion, T::infinity(), is_obstacle);
        (indices, [ray_hit, index.sweep(shape, motion, is_obstacle)])
    };
    let ((indices, hits), (expected_indices, expected_hits)) =
        (search(actual, &posed), search(expected, copy));
    check.assert_equal(indices, expected_indices);
    for (hit, expected_hit) in hits.into_iter().zip(expected_hits) {
        check.assert_equal(hit.map(|hit| hit.0), expected_hit.map(|hit| hit.0));
        check.assert_hit(hit.map(|hit| hit.1), expected_hit.map(|hit| hit.1));
    }
    let nearest: Vec<(usize, T)> = actual.nearest(&posed as &dyn ConvexShape<Scalar = T>).collect();
    check.assert_equal(nearest.is_sorted_by_key(|&(index, distance)| (distance, index)), true);
    check.assert_equal(nearest.len(), distances.len());
    for (index, distance) in nearest {
        check.assert_length(distance, distances[index].take().unwrap());
    }
}

fn indexed_bodies_can_share_one_model<T: Scalar>() {
    for mut random in cases(200) {
        let random = &mut random;
        let scene = Scene::new::<T>(random);
        let body = scene.generate_body::<T>(random, 1.0, true);
        let AnyShape::Polygon(model) = &body.model else { continue };
        let model = Arc::new(model.clone());
        let bodies: Vec<Body<T>> =
            (0..6).filter_map(|_| body.centered_at(scene.generate_point(random, 1.5))).collect();
        let shared: ShapeIndex<Posed<Arc<Polygon<T>>>> =
            bodies.iter().map(|body| Posed::new(Arc::clone(&model), body.pose).unwrap()).collect();
        let copies = ShapeIndex::from_iter(bodies.iter().map(|body| body.copy.as_shape()));
        assert!(shared.shapes().iter().all(|posed| Arc::ptr_eq(posed.shape(), &model)));
        assert_eq!(collect_sorted(shared.pairs()), collect_sorted(copies.pairs()), "{bodies:?}");
    }
}
