//! An index that is edited, against a plain list that gets the same edits.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::common::adversarial::{self, cast};
use crate::common::kinds::AnyShapeExt;
use crate::common::random::Random;
use crate::common::{Scalar, aligned_box, cases, quick_or_full};
use polyhit::{AnyShape, Circle, Polygon, Pose, ShapeIndex};

for_both_floats!(any_history_of_edits_gives_what_a_loop_gives);

/// A shape of any kind near a point, or now and then a point that is not finite.
fn shape_near<T: Scalar>(random: &mut Random, [x, y]: [f64; 2], size: f64) -> AnyShape<T> {
    let mut corner = || cast::<T>([x, y].map(|value| value + size * random.whole(-2, 2)));
    let ring = vec![corner(), corner(), corner(), corner()];
    let radius = T::from(size).unwrap();
    AnyShape::generate(random, &[ring], radius)
        .filter(|_| random.below(30) > 0)
        .unwrap_or(AnyShape::Point([T::nan(); 2]))
}

fn sorted<V: Ord>(values: impl Iterator<Item = V>) -> Vec<V> {
    let mut values: Vec<V> = values.collect();
    values.sort();
    values
}

fn check_against_a_loop<T: Scalar>(
    index: &ShapeIndex<AnyShape<T>>,
    probe: &AnyShape<T>,
    distance: T,
) {
    let (shapes, view) = (index.shapes(), probe.as_shape());
    let all = || 0..shapes.len();
    let pairs = all().flat_map(|i| (i + 1..shapes.len()).map(move |j| (i, j)));
    let meeting: Vec<_> =
        pairs.filter(|&(i, j)| shapes[i].as_shape().intersects(&shapes[j])).collect();
    assert_eq!(sorted(index.pairs()), meeting);
    assert_eq!(sorted(index.join(index).filter(|(i, j)| i < j)), meeting);
    let near: Vec<_> = all().filter(|&i| view.within_distance(&shapes[i], distance)).collect();
    assert_eq!(sorted(index.within_distance(probe, distance)), near);

    let mut by_distance: Vec<(usize, T)> = all().map(|i| (i, view.distance(&shapes[i]))).collect();
    by_distance.retain(|(_, distance)| !distance.is_nan());
    by_distance.sort_by(|a, b| a.1.partial_cmp(&b.1).unwrap());
    assert_eq!(index.nearest(probe).collect::<Vec<_>>(), by_distance);

    let (origin, direction) = (view.bounds().min, cast::<T>([1.0, 0.5]));
    let hits = all().filter_map(|i| Some((i, shapes[i].as_shape().cast_ray(origin, direction)?)));
    let first = hits.min_by(|a, b| a.1.time.partial_cmp(&b.1.time).unwrap());
    assert_eq!(index.cast_ray(origin, direction, T::infinity(), |_| true), first);
}

fn any_history_of_edits_gives_what_a_loop_gives<T: Scalar>() {
    for mut random in cases(quick_or_full(8, 16)) {
        let any_scale = adversarial::any_value::<T>(&mut random).to_f64().unwrap().abs() / 64.0;
        let (scale, is_scattered) = (random.pick(&[1.0, 1.0, any_scale]), random.below(5) == 0);
        let fresh = |random: &mut Random| {
            let scale = if is_scattered {
                adversarial::any_value::<T>(random).to_f64().unwrap().abs() / 64.0
            } else {
                scale
            };
            let site = [(); 2].map(|()| scale * random.whole(-20, 20));
            shape_near::<T>(random, site, 0.5 * scale)
        };
        let mut list: Vec<AnyShape<T>> =
            (0..random.pick(&[0, 5, 150])).map(|_| fresh(&mut random)).collect();
        let mut index = ShapeIndex::new(list.clone());
        // The index grows, churns, shrinks to nothing and grows again.
        for [pushes, removals] in [[8, 1], [3, 3], [0, 9], [0, 9], [0, 9], [6, 1]] {
            for step in 0..120 {
                let (choice, shape) = (random.below(10), fresh(&mut random));
                if choice < pushes || list.is_empty() {
                    list.push(shape.clone());
                    index.push(shape);
                    continue;
                }
                let position = random.below(list.len());
                let (theirs, ours) = if choice < pushes + removals {
                    (list.swap_remove(position), index.swap_remove(position))
                } else {
                    (
                        std::mem::replace(&mut list[position], shape.clone()),
                        index.replace(position, shape),
                    )
                };
                assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
                if step % 40 == 0 {
                    check_against_a_loop(
                        &index,
                        &fresh(&mut random),
                        T::from(6.0 * scale).unwrap(),
                    );
                }
            }
            assert_eq!(format!("{:?}", index.shapes()), format!("{list:?}"));
            check_against_a_loop(&index, &fresh(&mut random), T::zero());
        }
    }
}

#[test]
fn a_rider_stays_on_a_lift_that_moves_among_tiles() {
    let mut level: ShapeIndex<Polygon<f64>> =
        (0..2000).map(|x| aligned_box(f64::from(x), -2.0, f64::from(x + 1), -1.0)).collect();
    let (deck, rider) =
        (aligned_box::<f64>(0.0, -0.5, 3.0, 0.0), Circle::new([0.0, 0.5], 0.5).unwrap());
    level.push(deck.clone());
    let mut position = [1.5, 0.0];
    for frame in 0..3000_u32 {
        let height = f64::from(100 - (frame % 200).abs_diff(100)) / 8.0;
        level.replace(2000, deck.posed(Pose::translation([0.0, height])).unwrap());
        position = level.slide(&rider, position, [0.0, -0.25], |_| true).position;
        approx::assert_abs_diff_eq!(position[1], height, epsilon = 1e-9);
        assert!(level.containing([1.0, height - 0.25]).eq([2000]));
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it cannot catch a panic")]
fn a_position_out_of_range_panics_and_changes_nothing() {
    let mut index = ShapeIndex::new([[0.0, 0.0], [1.0, 0.0]]);
    let panic = catch_unwind(AssertUnwindSafe(|| index.swap_remove(2))).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "position 2 is out of range for 2 shapes");
    assert!(catch_unwind(AssertUnwindSafe(|| index.replace(2, [5.0, 5.0]))).is_err());
    assert_eq!(index.shapes(), [[0.0, 0.0], [1.0, 0.0]]);
    assert!(index.nearest([9.0, 0.0]).eq([(1, 8.0), (0, 9.0)]));
}
