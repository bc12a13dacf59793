//! What the constructors accept, what they refuse, and how polygons compare.

use crate::common::{
    Scalar, adversarial, adversarial_pairs, aligned_box, cases, circle, corners_of_box, polygon,
    quick_or_full,
};
use approx::{assert_abs_diff_eq, assert_abs_diff_ne, assert_relative_eq, assert_relative_ne};
use polyhit::{Error, Polygon};

for_both_floats!(
    any_winding_start_and_repeats_give_the_same_polygon,
    turned_boxes_with_points_on_their_sides_are_accepted,
    circles_sampled_to_360_degrees_inclusive_are_accepted,
    circles_whose_last_angle_overshoots_are_accepted,
    a_dent_is_forgiven_up_to_eight_ulps,
    each_fault_has_its_own_error,
    arbitrary_outlines_give_an_error_or_their_hull,
);

fn any_winding_start_and_repeats_give_the_same_polygon<T: Scalar>() {
    for (clean, _, mut random) in adversarial_pairs::<T>(1500) {
        let mut points = clean.vertices().to_vec();
        for _ in 0..random.pick(&[0, 0, 1, 3]) {
            let index = random.below(points.len());
            points.insert(index, points[index]);
        }
        let start = random.below(points.len());
        points.rotate_left(start);
        if random.below(2) == 0 {
            points.reverse();
        }
        points.extend(vec![points[0]; random.below(3)]);
        assert_eq!(Polygon::from_slice(&points).as_ref(), Ok(&clean), "{points:?}");
    }
}

fn assert_gives_hull<T: Scalar>(mut points: Vec<[T; 2]>) {
    let hull = Polygon::convex_hull(points.clone()).unwrap();
    for _ in 0..2 {
        assert_eq!(Polygon::from_slice(&points).as_ref(), Ok(&hull), "{points:?}");
        points.reverse();
    }
}

fn turned_boxes_with_points_on_their_sides_are_accepted<T: Scalar>() {
    for mut random in cases(1000) {
        let corners = corners_of_box(0.0, 0.0, 10.0, random.pick(&[0.5, 3.0, 10.0]));
        let (steps, (sin, cos)) = (1 + random.below(9), random.angle().sin_cos());
        let [sin, cos] = adversarial::cast::<T>([sin, cos]);
        let shift = T::from(random.between(-100.0, 100.0)).unwrap();
        let points = (0..4 * steps).map(|k| {
            let (p, q, along) = (
                corners[k / steps],
                corners[(k / steps + 1) % 4],
                (k % steps) as f64 / steps as f64,
            );
            let [x, y] =
                adversarial::cast::<T>([0, 1].map(|axis| p[axis] + (q[axis] - p[axis]) * along));
            [x * cos - y * sin + shift, x * sin + y * cos - shift]
        });
        assert_gives_hull(points.collect());
    }
}

fn circles_sampled_to_360_degrees_inclusive_are_accepted<T: Scalar>() {
    for count in [3, 4, 5, 8, 12, 36, 360, quick_or_full(1000, 20_000)] {
        for (center, radius) in [(0.0, 1.0), (0.0, 1.99), (5.0, 0.3), (-700.0, 41.0)] {
            let [center, radius] = adversarial::cast::<T>([center, radius]);
            let angles = (0..=count)
                .map(|k| T::from(360.0 * f64::from(k) / f64::from(count)).unwrap().to_radians());
            assert_gives_hull(
                angles
                    .clone()
                    .map(|a| [center + radius * a.cos(), center + radius * a.sin()])
                    .collect(),
            );
            assert_gives_hull(
                angles.map(|a| [center - radius * a.cos(), radius * a.sin()]).collect(),
            );
        }
    }
}

fn circles_whose_last_angle_overshoots_are_accepted<T: Scalar>() {
    let full_turn = T::from(std::f64::consts::TAU).unwrap();
    for (count, radius) in
        (3..=120).flat_map(|count| [100.0, 127.0, 500.0].map(|radius| (count, radius)))
    {
        let [parts, radius] = adversarial::cast::<T>([f64::from(count), radius]);
        let steps = || (0..=count).map(|k| T::from(k).unwrap());
        let point = |angle: T| [radius * angle.cos(), radius * angle.sin()];
        assert_gives_hull(steps().map(|k| point(full_turn * k / parts)).collect());
        assert_gives_hull(steps().map(|k| point(k * (full_turn / parts))).collect());
        let summed =
            std::iter::successors(Some(T::zero()), |&angle| Some(angle + full_turn / parts));
        assert_gives_hull(summed.take(count as usize + 1).map(point).collect());
    }
    let too_far = [0.0, 1.5, 3.0, 4.5, 6.284]
        .map(|angle: f64| adversarial::cast::<T>([angle.cos(), angle.sin()]));
    assert!(Polygon::new(too_far).is_err());
}

#[test]
fn many_laps_past_many_tiny_corners_are_refused_at_once() {
    let (count, unit) = (60_000, 2.0_f64.powi(-95));
    let corners = (0..count).map(|i| [f64::from(i) * unit, f64::from(count - i).powi(2) * unit]);
    let lap = [[1.0, 0.0], [0.0, 1.0], [0.0, f64::from(count).powi(2) * unit]];
    assert!(matches!(
        Polygon::new(corners.chain(lap.repeat(60_000))),
        Err(Error::WindsTwice { .. })
    ));
}

fn a_dent_is_forgiven_up_to_eight_ulps<T: Scalar>() {
    let epsilon = T::epsilon().to_f64().unwrap();
    for scale in [
        1.0,
        T::min_positive_value().to_f64().unwrap(),
        1.0 / T::min_positive_value().to_f64().unwrap(),
    ] {
        let dented = |height: f64, depth: f64| {
            let points = [[0.0, 0.0], [0.5, depth], [1.0, 0.0], [1.0, height], [0.0, height]];
            Polygon::new(points.map(|p| adversarial::cast::<T>(p.map(|v| v * scale))))
                .map(|p| p.vertices().len())
        };
        assert_eq!(dented(1.0, 8.0 * epsilon), Ok(4));
        assert_eq!(dented(1.0, 9.0 * epsilon), Err(Error::Dent { index: 1 }));
        assert_eq!(dented(512.0 * epsilon, 2.0 * epsilon), Ok(4));
        assert_eq!(dented(512.0 * epsilon, 3.0 * epsilon), Err(Error::Dent { index: 1 }));
    }
}

#[test]
fn a_small_l_shape_in_map_coordinates_does_not_become_its_hull() {
    let shape = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]];
    let far = shape.map(|[x, y]: [f32; 2]| [x + 500_000.0, y + 4_000_000.0]);
    assert_eq!(Polygon::new(far), Err(Error::Dent { index: 3 }));
}

fn each_fault_has_its_own_error<T: Scalar>() {
    let error = |points: &[[f64; 2]]| {
        Polygon::new(points.iter().map(|p| p.map(|v| T::from(v).unwrap()))).unwrap_err()
    };
    let pentagon = circle(5, [0.0, 0.0], 1.0);
    let faults = [
        (error(&[[0.0, 0.0], [1.0, 1.0]]), Error::TooFewPoints { count: 2 }, "at least 3"),
        (error(&[]), Error::TooFewPoints { count: 0 }, "got 0"),
        (error(&[[0.0, 0.0], [2.0, 2.0], [1.0, 1.0]]), Error::Collinear, "one line"),
        (error(&[[1.0, 1.0]; 4]), Error::Collinear, "one line"),
        (error(&[[0.0, 0.0], [1.0, 1.0], [0.0, 0.0]]), Error::Collinear, "one line"),
        (
            error(&[[0.0, 0.0], [1.0, f64::NAN], [0.0, 1.0]]),
            Error::NotFinite { index: 1 },
            "index 1",
        ),
        (
            error(&[[0.0, 0.0], [1.0, 0.0], [f64::INFINITY, 1.0]]),
            Error::NotFinite { index: 2 },
            "infinite",
        ),
        (
            error(&[[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]]),
            Error::Dent { index: 3 },
            "convex_hull",
        ),
        (
            error(&[[1.0, 2.0], [0.0, 4.0], [4.0, 2.0], [0.0, 0.0]]),
            Error::Dent { index: 0 },
            "`Region`",
        ),
        (
            error(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),
            Error::BowTie { index: 2 },
            "bow-tie",
        ),
        (error(&[0, 2, 4, 1, 3].map(|k| pentagon[k])), Error::Star { index: 0 }, "star"),
        (
            error(&[[0.0, 0.0], [4.0, 2.0], [6.0, 2.0], [4.0, 2.0], [0.0, 4.0]]),
            Error::Dent { index: 1 },
            "dent",
        ),
        (error(&pentagon.repeat(2)), Error::WindsTwice { index: 5 }, "more than once"),
    ];
    for (actual, expected, words) in faults {
        assert_eq!(actual, expected);
        assert!(actual.to_string().contains(words), "{actual}");
    }
}

fn arbitrary_outlines_give_an_error_or_their_hull<T: Scalar>() {
    for mut random in cases(3000) {
        let [mut points, _] = adversarial::pair::<T>(&mut random);
        let (i, j) = (random.below(points.len()), random.below(points.len()));
        points.swap(i, j);
        if let Ok(polygon) = Polygon::from_slice(&points) {
            assert_eq!(Ok(polygon), Polygon::convex_hull(points));
        }
    }
}

#[test]
fn endless_input_is_refused() {
    assert_eq!(Polygon::new(std::iter::repeat([0.0, 0.0])), Err(Error::TooManyPoints));
    assert_eq!(
        Polygon::convex_hull(std::iter::from_fn(|| Some([0.0_f32, 0.0]))),
        Err(Error::TooManyPoints)
    );
}

/// Three points, whatever it says.
struct Boastful(std::array::IntoIter<[f64; 2], 3>);

impl Iterator for Boastful {
    type Item = [f64; 2];

    fn next(&mut self) -> Option<[f64; 2]> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn no_size_hint_is_trusted() {
    let overlong = || (0..1).flat_map(|_| (0..usize::MAX / 16).map(|i| [i as f64, 0.0]));
    assert_eq!(Polygon::new(overlong()), Err(Error::TooManyPoints));
    assert_eq!(Polygon::convex_hull(overlong()), Err(Error::TooManyPoints));
    let short = || Boastful([[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]].into_iter());
    assert_eq!(Polygon::new(short()).map(|shape| shape.area()), Ok(1.0));
    assert_eq!(polyhit::Region::new(short()).map(|shape| shape.area()), Ok(1.0));
}

#[test]
fn every_accepted_outline_on_a_small_grid_keeps_its_area() {
    let doubled_back = [[0.0, 0.0], [100.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    assert_eq!(Polygon::new(doubled_back), Err(Error::Dent { index: 2 }));
    let mut accepted = 0;
    for (count, code) in [4, 5]
        .into_iter()
        .flat_map(|n| (0..1 << (4 * n)).step_by(quick_or_full(37, 1)).map(move |code| (n, code)))
    {
        let point = |k: u32| [0, 2].map(|shift| f64::from(code >> (4 * (k % count) + shift) & 3));
        if let Ok(polygon) = Polygon::new((0..count).map(point)) {
            let term = |k| point(k)[0] * point(k + 1)[1] - point(k)[1] * point(k + 1)[0];
            assert_eq!(polygon.area(), (0..count).map(term).sum::<f64>().abs() / 2.0, "{code:x}");
            accepted += 1;
        }
    }
    assert!(accepted > quick_or_full(2500, 100_000), "{accepted}");
}

#[test]
fn debug_shows_the_vertices() {
    let triangle = polygon::<f32>(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    assert_eq!(format!("{triangle:?}"), "Polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])");
}

#[test]
fn approximate_equality_survives_a_change_of_first_corner() {
    let square = aligned_box::<f64>(1.0, 1.0, 2.0, 2.0);
    let nudged = polygon::<f64>(&[[1.0_f64.next_up(), 1.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0]]);
    assert_eq!(nudged.vertices()[0], [1.0, 2.0]);
    assert_ne!(square, nudged);
    assert_abs_diff_eq!(square, nudged, epsilon = 1e-12);
    assert_relative_eq!(square, nudged);
    assert_abs_diff_ne!(square, aligned_box(1.0, 1.0, 2.0, 2.1), epsilon = 1e-3);
    assert_relative_ne!(square, polygon(&[[1.0, 1.0], [2.0, 1.0], [2.0, 2.0]]));
}

#[test]
fn a_dent_is_reported_only_if_a_region_can_keep_it() {
    let retraced = [[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [4.0, 0.0]];
    assert_eq!(Polygon::new(retraced), Err(Error::NoArea));
    for mut random in cases(2000) {
        let outline: Vec<[f64; 2]> =
            (0..4 + random.below(4)).map(|_| [random.whole(0, 3), random.whole(0, 3)]).collect();
        let region = polyhit::Region::from_slice(&outline);
        match Polygon::from_slice(&outline) {
            Ok(_) | Err(Error::Dent { .. }) => assert!(region.is_ok(), "{outline:?}"),
            Err(Error::NoArea | Error::Collinear) => assert_eq!(region, Err(Error::NoArea)),
            Err(_) => assert!(region.is_err(), "{outline:?}"),
        }
    }
}
