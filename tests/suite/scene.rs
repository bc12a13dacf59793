//! Rays, sweeps and nearest shapes through an index, against a loop over all the shapes.

use crate::common::adversarial::{self, cast};
use crate::common::kinds::AnyShapeExt;
use crate::common::random::Random;
use crate::common::{Scalar, aligned_box, cases};
use polyhit::{AnyShape, Capsule, Circle, Hit, Polyline, Shape, ShapeIndex};

for_both_floats!(
    every_query_gives_what_a_loop_gives,
    round_shapes_may_extend_beyond_the_finite_range
);

/// Shapes of every kind: on a lattice, so that there are ties, or at one scale, or at all scales.
fn scene<T: Scalar>(
    random: &mut Random,
    count: usize,
) -> (Vec<AnyShape<T>>, impl FnMut(&mut Random) -> [T; 2] + use<T>) {
    let style = random.below(4);
    let scale =
        if style == 2 { adversarial::any_value::<T>(random).to_f64().unwrap() / 16.0 } else { 1.0 };
    let point = move |random: &mut Random| -> [T; 2] {
        match style {
            0 => cast([random.whole(-9, 9), random.whole(-9, 9)]),
            3 => [adversarial::any_value(random), adversarial::any_value(random)],
            _ => cast([0, 1].map(|_| random.between(-9.0, 9.0) * scale)),
        }
    };
    let shape = |_| {
        let (centre, share) = (point(random), T::from(0.125).unwrap());
        let mut near = || [0, 1].map(|k| centre[k] * (T::one() - share) + point(random)[k] * share);
        let (ring, radius) =
            (vec![near(), near(), near(), near()], point(random)[0].abs() * share * share);
        AnyShape::generate(random, &[ring], radius)
    };
    ((0..count).filter_map(shape).collect(), point)
}

fn first<T: Scalar>(
    hits: impl Iterator<Item = (usize, Option<Hit<T>>)>,
    max_time: T,
) -> Option<(usize, Hit<T>)> {
    let hits = hits
        .filter_map(|(index, hit)| Some((index, hit?)))
        .filter(|(index, hit)| index % 7 != 0 && hit.time <= max_time);
    hits.min_by(|a, b| a.1.time.partial_cmp(&b.1.time).unwrap())
}

fn every_query_gives_what_a_loop_gives<T: Scalar>() {
    for mut random in cases(40) {
        let count = random.pick(&[0, 1, 9, 70, 600]);
        let (mut shapes, mut point) = scene::<T>(&mut random, count + 12);
        let probes = shapes.split_off(shapes.len().saturating_sub(12));
        let road = Polyline::new([(); 3].map(|()| point(&mut random))).map(AnyShape::Polyline);
        shapes.push(AnyShape::Point([T::nan(); 2]));
        let index = ShapeIndex::new(&shapes);
        for probe in probes.iter().chain(&road) {
            let (origin, motion, view) = (point(&mut random), point(&mut random), probe.as_shape());
            let motion =
                random.pick(&[motion, motion, motion, [motion[0], T::zero()], [T::zero(); 2]]);
            let max_time =
                random.pick(&[T::infinity(), T::infinity(), T::one(), T::zero(), T::nan()]);
            let rays = shapes.iter().map(|shape| shape.as_shape().cast_ray(origin, motion));
            assert_eq!(
                index.cast_ray(origin, motion, max_time, |i| i % 7 != 0),
                first(rays.enumerate(), max_time),
                "{origin:?} {motion:?}"
            );
            if_convex!(probe, mover => {
                let sweeps = shapes.iter().map(|shape| mover.sweep(motion, shape));
                assert_eq!(index.sweep(mover, motion, |i| i % 7 != 0), first(sweeps.enumerate(), T::one()), "{mover:?} {motion:?}");
            });
            let mut by_distance: Vec<(usize, T)> =
                shapes.iter().map(|shape| view.distance(shape)).enumerate().collect();
            by_distance.retain(|(_, distance)| !distance.is_nan());
            by_distance.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
            assert_eq!(index.nearest(probe).collect::<Vec<_>>(), by_distance, "{probe:?}");
            let reach = by_distance.get(random.below(30)).map_or(max_time, |found| found.1);
            let mut found: Vec<usize> = index.within_distance(probe, reach).collect();
            found.sort_unstable();
            assert!(
                found
                    .into_iter()
                    .eq((0..shapes.len()).filter(|&i| view.within_distance(&shapes[i], reach))),
                "{probe:?}"
            );
        }
    }
}

#[test]
fn a_ray_hits_the_part_of_a_circle_that_is_beyond_the_finite_range() {
    let max: f64 = f64::MAX;
    let circle = Circle::new([-max, max], 0.9 * max).unwrap();
    let (origin, direction) = ([-max, 0.0], [-max / 2.0, max / 4.0]);
    let expected = (0, circle.cast_ray(origin, direction).unwrap());
    let index = ShapeIndex::new([circle]);
    assert_eq!(index.cast_ray(origin, direction, f64::INFINITY, |_| true), Some(expected));
}

fn round_shapes_may_extend_beyond_the_finite_range<T: Scalar>() {
    let point = |random: &mut Random| -> [T; 2] {
        let fractions = [-1.0, 1.0, 0.0, random.between(-1.0, 1.0), random.between(-1.0, 1.0)];
        cast::<T>([(); 2].map(|()| random.pick(&fractions))).map(|value| value * T::max_value())
    };
    for mut random in cases(300) {
        let shapes = [(); 12].map(|()| {
            let (start, end) = (point(&mut random), point(&mut random));
            let radius: T = T::from(random.between(0.0, 1.0).powi(2)).unwrap() * T::max_value();
            Capsule::new(start, random.pick(&[start, start, start, end]), radius).unwrap()
        });
        let (mover, shapes) = (&shapes[0], &shapes[1..2 + random.pick(&[1, 1, 10])]);
        let (index, origin, motion) =
            (ShapeIndex::new(shapes), point(&mut random), point(&mut random));
        let context = (mover, shapes, origin, motion);
        let rays = shapes.iter().map(|shape| shape.cast_ray(origin, motion));
        let hit = index.cast_ray(origin, motion, T::infinity(), |i| i % 7 != 0);
        assert_eq!(hit, first(rays.enumerate(), T::infinity()), "{context:?}");
        let sweeps = shapes.iter().map(|shape| mover.sweep(motion, shape));
        let hit = index.sweep(mover, motion, |i| i % 7 != 0);
        assert_eq!(hit, first(sweeps.enumerate(), T::one()), "{context:?}");
        for probe in [mover.as_shape(), origin.as_shape()] {
            let mut expected: Vec<(usize, T)> =
                shapes.iter().map(|shape| probe.distance(shape)).enumerate().collect();
            expected.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
            assert_eq!(index.nearest(probe).collect::<Vec<_>>(), expected, "{context:?}");
            for distance in [T::zero(), motion[0].abs()] {
                let is_near = |shape: &&Capsule<T>| probe.within_distance(*shape, distance);
                let count: usize = index.within_distance(probe, distance).count();
                assert_eq!(count, shapes.iter().filter(is_near).count(), "{context:?}");
            }
        }
        let meets =
            |i: usize| shapes[..i].iter().filter(|other| shapes[i].intersects(*other)).count();
        assert_eq!(
            index.pairs().count(),
            (0..shapes.len()).map(meets).sum::<usize>(),
            "{context:?}"
        );
    }
}

/// Counts how often the index looks at it.
struct Watched<'a>(polyhit::Polygon<f64>, &'a std::cell::Cell<usize>);

impl Shape for Watched<'_> {
    type Scalar = f64;

    fn as_shape(&self) -> polyhit::ShapeRef<'_, f64> {
        self.1.set(self.1.get() + 1);
        self.0.as_shape()
    }
}

#[test]
fn a_long_diagonal_query_visits_only_what_is_near_it() {
    let looks = std::cell::Cell::new(0);
    let cells = (0..40_000).map(|k| [k % 200, k / 200].map(f64::from));
    let index =
        ShapeIndex::new(cells.map(|[x, y]| Watched(aligned_box(x, y, x + 0.2, y + 0.2), &looks)));
    let road = Polyline::new([[0.6, 0.1], [100.6, 100.1], [199.6, 199.1]]).unwrap();
    let queries: [&dyn Fn() -> bool; 5] = [
        &|| index.cast_ray([0.6, 0.1], [1.0, 1.0], f64::INFINITY, |_| true).is_none(),
        &|| index.sweep(&aligned_box(0.6, 0.1, 0.61, 0.11), [200.0, 200.0], |_| true).is_none(),
        &|| index.intersecting(&road).count() == 0,
        &|| index.within_distance(&road, 0.1).count() == 0,
        &|| index.nearest(&road).next().is_some(),
    ];
    for query in queries {
        looks.set(0);
        assert!(query() && looks.get() < 4000, "{}", looks.get());
    }
}
