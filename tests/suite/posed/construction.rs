//! Creating a `Posed` and changing its pose.

use polyhit::{AnyShape, ConvexShape, Error, Polygon, Pose, Posed, Shape};

use super::bodies::{DynPosed, Scene, compute_offset};
use super::comparison::Comparison;
use super::queries::{check_point_queries, check_shape_queries};
use crate::common::adversarial::{self, cast};
use crate::common::kinds::AnyShapeExt;
use crate::common::{Scalar, cases, wide};

for_both_floats!(
    errors_and_bounds_are_those_of_the_copy,
    a_nested_posed_equals_posing_twice,
    a_posed_can_own_a_boxed_model_of_any_kind,
);

fn errors_and_bounds_are_those_of_the_copy<T: Scalar>() {
    let mut outcomes: Vec<Result<(), Error>> = Vec::new();
    for mut random in cases(2000) {
        let random = &mut random;
        let mut body = Scene::new::<T>(random).generate_body::<T>(random, 1.0, true);
        if random.below(3) == 0 {
            let [points, _] = adversarial::pair::<T>(random);
            let Ok(polygon) = Polygon::convex_hull(points) else { continue };
            (body.model, body.pose) = (AnyShape::Polygon(polygon), Pose::default());
        }
        let mut posed: DynPosed<'_, T> = body.as_posed().unwrap();
        let bounds = body.model.as_shape().bounds();
        let [width, _] = wide(compute_offset(bounds.min, bounds.max));
        let [max, epsilon] = wide([T::max_value(), T::epsilon()]);
        for _ in 0..6 {
            let translation: [T; 2] = match random.below(4) {
                0 => adversarial::bit_patterns(random, 1)[0],
                // At these distances the vertices start to collapse, and to overflow.
                1 => cast([(); 2].map(|()| width / epsilon * random.between(-12.0, 3.0).exp2())),
                2 => cast([max - width * random.between(0.0, 2.0), 0.0]),
                _ => [T::zero(), random.pick(&[T::zero(), T::one(), T::infinity(), T::nan()])],
            };
            let pose = match random.below(8) {
                0 => Pose::facing(translation, random.pick(&[[T::zero(); 2], [T::one(); 2]])),
                1 | 2 => Pose::quarter_turns(translation, random.below(4) as i32),
                _ => Pose::new(translation, T::from(random.angle()).unwrap()),
            };
            let expected = body.model.posed(pose).map(|copy| copy.as_shape().bounds());
            let actual = if_convex!(&body.model, model => {
                model.as_posed(pose).map(|posed| posed.as_shape().bounds())
            });
            assert_eq!(actual, Some(expected), "{body:?} under {pose:?}");

            let previous = (posed.pose(), posed.bounds());
            let outcome = posed.set_pose(pose);
            assert_eq!(outcome, expected.map(|_| ()), "{body:?} under {pose:?}");
            let expected_state = expected.map_or(previous, |bounds| (pose, bounds));
            assert_eq!((posed.pose(), posed.bounds()), expected_state, "{body:?} under {pose:?}");
            outcomes.push(outcome);
        }
        let copy = body.model.posed(posed.pose()).unwrap();
        check_point_queries(random, posed.as_shape(), &copy, &(&body.model, posed.pose()));
    }
    for outcome in [Ok(()), Err(Error::Collapsed), Err(Error::PlacedOutOfRange)] {
        assert!(outcomes.contains(&outcome), "no pose gave {outcome:?}");
    }
}

fn a_nested_posed_equals_posing_twice<T: Scalar>() {
    for mut random in cases(600) {
        let random = &mut random;
        let scene = Scene::new::<T>(random);
        let (body, other) =
            (scene.generate_body::<T>(random, 1.0, true), scene.generate_body(random, 1.0, true));
        let inner = body.as_posed().unwrap();
        let nearby = Pose::translation(cast::<T>(scene.generate_vector(random, 1.0)));
        let [first, second] =
            [(); 2].map(|()| random.pick(&[nearby, other.pose, body.pose.inverse()]));
        let context = (&body, first, second, &other);

        let (nested, copy) = (Posed::new(&inner as _, first), body.copy.posed(first));
        assert_eq!(nested.as_ref().err(), copy.as_ref().err(), "{context:?}");
        let (Ok(mut nested), Ok(mut copy)): (Result<DynPosed<'_, T>, _>, _) = (nested, copy) else {
            continue;
        };
        assert_eq!(nested.bounds(), copy.as_shape().bounds(), "{context:?}");
        let expected = body.copy.posed(second).map(|posed| copy = posed);
        assert_eq!(nested.set_pose(second), expected, "{context:?}");

        check_point_queries(random, nested.as_shape(), &copy, &context);
        let (copies, other_posed) = ([&copy, &other.copy], other.as_posed().unwrap());
        let check = Comparison::new(&copies, &context);
        check_shape_queries(&check, [nested.as_shape(), other_posed.as_shape()], copies);
    }
}

fn a_posed_can_own_a_boxed_model_of_any_kind<T: Scalar>() {
    for mut random in cases(200) {
        let random = &mut random;
        let scene = Scene::new::<T>(random);
        let body = scene.generate_body::<T>(random, 1.0, true);
        let boxed: Option<Box<dyn ConvexShape<Scalar = T>>> =
            if_convex!(body.model.clone(), model => Box::new(model));
        let posed = Posed::new(boxed.unwrap(), body.pose).unwrap();
        assert_eq!(posed.shape().as_shape().bounds(), body.model.as_shape().bounds());
        check_point_queries(random, posed.as_shape(), &body.copy, &body);
    }
}
