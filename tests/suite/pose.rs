//! `Pose::facing`, for directions of every length.

use crate::common::random::Random;
use crate::common::{Scalar, cases};
use polyhit::{Capsule, Circle, Error, MultiPolyline, Polygon, Polyline, Pose, Region};

for_both_floats!(
    a_direction_along_an_axis_is_an_exact_quarter_turn,
    the_x_axis_turns_towards_a_direction_of_any_length,
    a_zero_or_non_finite_direction_is_refused_by_every_shape,
);

fn cast<T: Scalar>(point: [f64; 2]) -> [T; 2] {
    point.map(|value| T::from(value).unwrap())
}

/// Every power of two in `T`, from the smallest subnormal upwards.
fn powers_of_two<T: Scalar>() -> impl Iterator<Item = T> {
    let smallest = T::min_positive_value() * T::epsilon();
    std::iter::successors(Some(smallest), |&power| Some(power + power))
        .take_while(|power| power.is_finite())
}

/// A rounded cosine and sine, as an engine would hold them.
fn cos_and_sin<T: Scalar>(random: &mut Random) -> [T; 2] {
    let (sin, cos) = T::from(random.angle()).unwrap().sin_cos();
    [cos, sin]
}

fn a_direction_along_an_axis_is_an_exact_quarter_turn<T: Scalar>() {
    let (translation, mut random) = (cast::<T>([3.0, -2.0]), Random(1));
    let near_one = (-8..=8).map(|k| T::one() + T::epsilon() * T::from(0.5 * f64::from(k)).unwrap());
    let any_size = powers_of_two::<T>()
        .flat_map(|power| [power, power * T::from(random.between(1.0, 1.99)).unwrap()]);
    for length in any_size.chain(near_one).chain([T::max_value()]) {
        for zero in [T::zero(), T::neg_zero()] {
            let directions = [[length, zero], [zero, length], [-length, zero], [zero, -length]];
            for (count, direction) in (0..).zip(directions) {
                // Unlike `==`, the printed form tells the two zeros apart.
                assert_eq!(
                    format!("{:?}", Pose::<T>::facing(translation, direction)),
                    format!("{:?}", Pose::<T>::quarter_turns(translation, count)),
                    "{direction:?}"
                );
            }
        }
    }
}

fn the_x_axis_turns_towards_a_direction_of_any_length<T: Scalar>() {
    let check = |direction: [T; 2], expected: [f64; 2]| {
        let axis = Pose::<T>::facing([T::zero(); 2], direction).apply([T::one(), T::zero()]);
        for (found, expected) in axis.into_iter().zip(cast::<T>(expected)) {
            assert!((found - expected).abs() <= T::epsilon() + T::epsilon(), "{direction:?}");
        }
    };
    for scale in powers_of_two::<T>() {
        let direction = cast::<T>([-3.0, 4.0]).map(|part| part * scale);
        if direction[1].is_finite() {
            check(direction, [-0.6, 0.8]);
        }
    }
    let diagonal = std::f64::consts::FRAC_1_SQRT_2;
    check([T::max_value(), T::min_value()], [diagonal, -diagonal]);
    for mut random in cases(1000) {
        let direction = cos_and_sin::<T>(&mut random);
        check(direction, direction.map(|part| part.to_f64().unwrap()));
    }
}

fn a_zero_or_non_finite_direction_is_refused_by_every_shape<T: Scalar>() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]].map(cast::<T>);
    let parabola = (0..20).map(f64::from).map(|x| cast::<T>([x, x * x]));
    let (inf, nan) = (f64::INFINITY, f64::NAN);
    for [x, y] in
        [[0.0, 0.0], [-0.0, 0.0], [inf, 0.0], [-inf, 1.0], [inf, inf], [nan, 0.0], [nan, 1.0]]
    {
        for direction in [[x, y], [y, x]] {
            let pose = Pose::<T>::facing([T::zero(); 2], cast::<T>(direction));
            let errors = [
                Polygon::new(corners).unwrap().posed(pose).err(),
                Polygon::new(parabola.clone()).unwrap().posed(pose).err(),
                Region::new(corners).unwrap().posed(pose).err(),
                Polyline::new(corners).unwrap().posed(pose).err(),
                MultiPolyline::new([corners]).unwrap().posed(pose).err(),
                Circle::new(corners[0], T::one()).unwrap().posed(pose).err(),
                Capsule::new(corners[0], corners[1], T::one()).unwrap().posed(pose).err(),
            ];
            for error in errors {
                assert_eq!(error, Some(Error::PlacedOutOfRange), "{direction:?}");
                assert!(error.unwrap().to_string().contains("`direction` of `Pose::facing`"));
            }
        }
    }
}

#[test]
fn a_cosine_and_a_sine_give_the_pose_of_their_angle() {
    for mut random in cases(1000) {
        let radians = random.angle();
        let (sin, cos) = libm::sincos(radians);
        assert_eq!(Pose::facing([1.0, 2.0], [cos, sin]), Pose::new([1.0, 2.0], radians));
    }
}

#[test]
fn a_component_that_underflows_leaves_no_negative_zero() {
    let pose = Pose::facing([0.0; 2], [f64::MAX, -f64::MIN_POSITIVE]);
    assert_eq!(format!("{pose:?}"), format!("{:?}", Pose::<f64>::default()));
}

#[cfg(feature = "serde")]
#[test]
fn a_serde_round_trip_changes_nothing() {
    for mut random in cases(2000) {
        let unit = cos_and_sin::<f64>(&mut random);
        let near_one = 1.0 + random.whole(-8, 8) * f64::EPSILON;
        let any_length = random.between(-1070.0, 1023.0).exp2();
        for length in [1.0, near_one, any_length] {
            let pose = Pose::facing([1.5, -0.1], unit.map(|part| part * length));
            let text = serde_json::to_string(&pose).unwrap();
            assert_eq!(serde_json::from_str::<Pose<f64>>(&text).unwrap(), pose);
        }
        let pose = Pose::facing([1.5, -0.1], cos_and_sin::<f32>(&mut random));
        let text = serde_json::to_string(&pose).unwrap();
        assert_eq!(serde_json::from_str::<Pose<f32>>(&text).unwrap(), pose);
    }
}

#[test]
fn the_sine_and_cosine_are_those_of_libm_in_every_build() {
    for mut random in cases(500) {
        let angle: f64 = random.between(-10.0, 10.0);
        let expected: [f64; 2] = [libm::cos(angle), libm::sin(angle)];
        assert_eq!(Pose::new([0.0, 0.0], angle).apply([1.0, 0.0]), expected, "{angle}");
    }
}

#[test]
fn a_pose_gives_back_its_parts_and_rotates_a_vector_without_translating_it() {
    let pose = Pose::facing([1e30, -7.0], [3.0, 4.0]);
    assert_eq!((pose.position(), pose.direction()), ([1e30, -7.0], [0.6_f32, 0.8]));
    assert_eq!(pose.rotate_vector([5.0, 10.0]), [-5.0, 10.0]);
}
