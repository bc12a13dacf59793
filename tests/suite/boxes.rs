//! `Bounds` as a shape, and the queries of an index by box.

use std::cell::Cell;

use crate::common::adversarial::nudge;
use crate::common::kinds::{AnyShapeExt, pairs};
use crate::common::oracle::Grid;
use crate::common::random::Random;
use crate::common::{Scalar, aligned_box, cases};
use polyhit::{
    AnyShape, Bounds, Capsule, Circle, Location, Polygon, Polyline, Pose, Relation, Shape,
    ShapeIndex, ShapeRef,
};

for_both_floats!(
    a_box_matches_the_oracle,
    an_infinite_side_is_no_limit,
    a_box_with_a_nan_or_reversed_sides_is_empty,
    viewports_match_a_loop,
    large_convex_queries_match_a_loop,
    query_bounds_uses_the_rounded_bounds_of_a_circle,
);

/// Converts a point, and keeps its infinities.
fn cast<T: Scalar>(point: [f64; 2]) -> [T; 2] {
    point.map(|value| T::from(value).unwrap())
}

/// The polygon, segment or point that a finite box stands for.
fn convert_box<T: Scalar>(Bounds { min, max }: Bounds<T>) -> AnyShape<T> {
    match Polygon::new([min, [max[0], min[1]], max, [min[0], max[1]]]) {
        Ok(polygon) => AnyShape::Polygon(polygon),
        Err(_) if min == max => AnyShape::Point(min),
        Err(_) => AnyShape::Polyline(Polyline::new([min, max]).unwrap()),
    }
}

fn a_box_matches_the_oracle<T: Scalar>() {
    for case in pairs::<T>(3000) {
        let points = case.a.paths().concat();
        let (a, b) = (points[0], points[points.len() / 2]);
        let bounds =
            Bounds { min: [0, 1].map(|k| a[k].min(b[k])), max: [0, 1].map(|k| a[k].max(b[k])) };
        let (expected, other) = (convert_box(bounds), case.b.as_shape());
        let all_points = [points, case.b.paths().concat()].concat();
        let grid = Grid::holding(&[&all_points, &[[case.b.radius(); 2]]]);
        let relation = expected.figure(grid).relate(&case.b.figure(grid));
        assert_eq!([bounds.relate(&other), other.relate(&bounds)], [relation; 2], "{case:?}");
        assert_eq!(bounds.intersects(&other), relation != Relation::Disjoint, "{case:?}");

        let expected = expected.as_shape();
        assert_eq!(bounds.bounds(), bounds);
        assert_eq!(bounds.locate(case.point), expected.locate(case.point), "{case:?}");
        assert_eq!(
            bounds.within_distance(&other, case.length),
            expected.within_distance(&other, case.length),
            "{case:?}"
        );
        let (actual, distance) = (bounds.distance(&other), expected.distance(&other));
        let error = (actual - distance).abs().to_f64().unwrap();
        assert!(actual == distance || error <= 1e-14 * case.size + 2.0 * case.rounding, "{case:?}");
        let cast_ray =
            |shape: ShapeRef<'_, T>| shape.cast_ray(case.point, case.motion).map(|hit| hit.time);
        assert_eq!(cast_ray(bounds.as_shape()), cast_ray(expected), "{case:?}");
        if_polygonal!(&case.b, area => assert_eq!(area.covers(&bounds), area.covers(&expected), "{case:?}"));
    }
}

fn an_infinite_side_is_no_limit<T: Scalar>() {
    let (infinity, number) = (f64::INFINITY, |value: f64| T::from(value).unwrap());
    let create_box = |min, max| Bounds { min: cast::<T>(min), max: cast::<T>(max) };
    let ground = create_box([-infinity; 2], [infinity, 1.0]);
    assert_eq!(ground.locate([T::max_value() / number(2.0), T::zero()]), Location::Inside);
    assert_eq!(ground.locate(cast::<T>([7.0, 1.0])), Location::Boundary);
    assert_eq!(ground.signed_distance(cast::<T>([7.0, -3.0])), number(-4.0));

    let triangle = Polygon::new([[3.0, 3.5], [5.0, 6.0], [2.0, 6.0]].map(cast::<T>)).unwrap();
    let expected_points = [[3.0, 1.0], [3.0, 3.5]].map(cast::<T>);
    let horizon = create_box([-infinity, 1.0], [infinity, 1.0]);
    for shape in [ground, horizon] {
        assert_eq!(shape.distance(&triangle), number(2.5));
        assert_eq!(shape.closest_points(&triangle), expected_points);
        assert!(shape.within_distance(&triangle, number(2.5)));
        assert!(!shape.within_distance(&triangle, nudge(number(2.5), false)));
        let hit = triangle.sweep(cast::<T>([4.0, -10.0]), &shape).unwrap();
        assert_eq!((hit.time, hit.point), (number(0.25), cast([4.0, 1.0])));

        let index = ShapeIndex::new([shape]);
        let (origin, direction) = (cast::<T>([3.0, 5.0]), cast::<T>([100.0, -2.0]));
        let hit = shape.cast_ray(origin, direction).unwrap();
        assert_eq!((hit.time, hit.normal), (number(2.0), cast([0.0, 1.0])));
        assert!(
            hit.point[1] == T::one() && (hit.point[0] - number(203.0)).abs() < number(1e-4),
            "{hit:?}"
        );
        assert_eq!(index.cast_ray(origin, direction, T::infinity(), |_| true), Some((0, hit)));
        let player = aligned_box::<T>(0.0, 0.0, 1.0, 2.0);
        let slide = index.slide(&player, cast::<T>([0.0, 2.0]), cast::<T>([3.0, -4.0]), |_| true);
        assert_eq!(slide.position, cast::<T>([3.0, 1.0]));
    }
    assert_eq!(ground.distance(&create_box([-infinity, 4.0], [infinity; 2])), number(3.0));
}

fn a_box_with_a_nan_or_reversed_sides_is_empty<T: Scalar>() {
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    let index = ShapeIndex::new([Circle::new([T::zero(); 2], T::max_value()).unwrap()]);
    for [min, max] in [
        [[nan, 0.0], [1.0; 2]],
        [[0.0; 2], [1.0, nan]],
        [[0.0, 2.0], [1.0; 2]],
        [[infinity, 0.0], [infinity, 1.0]],
    ] {
        let empty = Bounds { min: cast::<T>(min), max: cast::<T>(max) };
        assert!(!empty.intersects(&index[0]) && !empty.intersects(&empty));
        assert!(
            !index[0].within_distance(&empty, T::infinity()) && empty.distance(&index[0]).is_nan()
        );
        assert_eq!(index.intersecting(empty).chain(index.query_bounds(empty)).count(), 0);
        assert_eq!(ShapeIndex::new([empty]).intersecting(index[0]).count(), 0);
    }
}

/// Shapes of every kind on a grid of whole numbers from 0 to 40.
fn generate_scene<T: Scalar>(random: &mut Random) -> ShapeIndex<AnyShape<T>> {
    let generate_shape = |_| {
        let center = [(); 2].map(|()| random.whole(0, 40));
        let ring =
            (0..4).map(|_| cast::<T>(center.map(|value| value + random.whole(-1, 1)))).collect();
        AnyShape::generate(random, &[ring], T::one())
    };
    (0..600).filter_map(generate_shape).collect()
}

fn assert_selects<S: Shape>(
    index: &ShapeIndex<S>,
    found: impl Iterator<Item = usize>,
    is_expected: impl Fn(ShapeRef<'_, S::Scalar>) -> bool,
) {
    let mut found: Vec<usize> = found.collect();
    found.sort();
    assert_eq!(
        found,
        Vec::from_iter((0..index.len()).filter(|&i| is_expected(index[i].as_shape())))
    );
}

fn viewports_match_a_loop<T: Scalar>() {
    for mut random in cases(10) {
        let index = generate_scene::<T>(&mut random);
        for _ in 0..30 {
            let min = [(); 2].map(|()| random.whole(0, 40));
            let max = min.map(|side| side + random.pick(&[0.0, 1.0, 3.0, 25.0, f64::INFINITY]));
            let viewport = Bounds { min: cast::<T>(min), max: cast::<T>(max) };
            let finite =
                convert_box(Bounds { max: cast(max.map(|side| side.min(99.0))), ..viewport });
            assert_selects(&index, index.intersecting(viewport), |shape| shape.intersects(&finite));
            assert_selects(&index, index.within_distance(viewport, T::one()), |shape| {
                shape.within_distance(&finite, T::one())
            });
            assert_selects(&index, index.query_bounds(viewport), |shape| {
                let Bounds { min, max } = shape.bounds();
                (0..2).all(|k| min[k] <= viewport.max[k] && viewport.min[k] <= max[k])
            });
        }
    }
}

fn large_convex_queries_match_a_loop<T: Scalar>() {
    for mut random in cases(10) {
        let index = generate_scene::<T>(&mut random);
        let (center, radius) = (cast::<T>([20.0, random.whole(0, 40)]), T::from(13.0).unwrap());
        let diamond =
            Polygon::new([[15.0, 0.0], [0.0, 15.0], [-15.0, 0.0], [0.0, -15.0]].map(cast::<T>))
                .unwrap();
        let posed = diamond
            .as_posed(Pose::new(center, T::from(random.pick(&[0.0, 0.4])).unwrap()))
            .unwrap();
        let capsule = Capsule::new(center, cast::<T>([5.0, 5.0]), radius).unwrap();
        for query in [center.as_shape(), posed.as_shape(), capsule.as_shape()] {
            for distance in [T::zero(), radius] {
                assert_selects(&index, index.within_distance(query, distance), |shape| {
                    shape.within_distance(&query, distance)
                });
            }
        }
    }
}

fn query_bounds_uses_the_rounded_bounds_of_a_circle<T: Scalar>() {
    let index =
        ShapeIndex::new([Circle::new(cast::<T>([1.0, 0.0]), T::from(1e-20).unwrap()).unwrap()]);
    let side = index[0].bounds().max[0];
    let count_from =
        |x: T| index.query_bounds(Bounds { min: [x, T::zero()], max: [T::infinity(); 2] }).count();
    assert_eq!([side, nudge(side, true)].map(count_from), [1, 0]);
}

/// A point that counts how often it is read.
struct CountedPoint<'a>([f64; 2], &'a Cell<usize>);

impl Shape for CountedPoint<'_> {
    type Scalar = f64;

    fn as_shape(&self) -> ShapeRef<'_, f64> {
        self.1.set(self.1.get() + 1);
        self.0.as_shape()
    }
}

#[test]
fn shapes_inside_a_query_and_after_its_first_result_are_not_tested() {
    let read_count = Cell::new(0);
    let points = (0..10_000).map(|k| [k % 100, k / 100].map(f64::from));
    let index = ShapeIndex::new(points.map(|point| CountedPoint(point, &read_count)));
    let (viewport, circle) =
        (Bounds { min: [9.5; 2], max: [89.5; 2] }, Circle::new([50.0; 2], 40.0).unwrap());
    read_count.set(0);
    assert_eq!((index.intersecting(viewport).count(), read_count.take()), (6400, 0));
    assert!(index.intersecting(circle).next().is_some() && read_count.take() <= 2);
    assert!(index.intersecting(circle).count() > 2 * read_count.take());
}
