//! `update_shapes`, and the index as a collection.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::common::cases;
use crate::common::random::Random;
use polyhit::ShapeIndex;

type Point = [f64; 2];

fn generate_point(random: &mut Random) -> Point {
    let point = [(); 2].map(|()| random.whole(0, 30));
    if random.below(50) == 0 { [f64::NAN; 2] } else { point }
}

fn assert_matches_a_loop(index: &ShapeIndex<Point>) {
    let mut pairs: Vec<_> = index.pairs().collect();
    pairs.sort();
    let all_pairs = (0..index.len()).flat_map(|i| (i + 1..index.len()).map(move |j| (i, j)));
    assert_eq!(pairs, Vec::from_iter(all_pairs.filter(|&(i, j)| index[i] == index[j])));
    for (position, &point) in index.into_iter().enumerate() {
        assert_eq!(index.containing(point).any(|found| found == position), !point[0].is_nan());
    }
}

#[test]
fn any_sequence_of_updates_and_edits_matches_a_loop() {
    for mut random in cases(40) {
        let random = &mut random;
        let count = random.pick(&[0, 1, 8, 9, 64, 65, 200]);
        let mut index: ShapeIndex<Point> = (0..count).map(|_| generate_point(random)).collect();
        for _ in 0..40 {
            match random.below(12) {
                0 => index.push(generate_point(random)),
                1 => index.extend((0..random.pick(&[1, 30])).map(|_| generate_point(random))),
                2 => index.update_shapes(|points| random.shuffle(points)),
                3 => index.update_shapes(|points| points.truncate(points.len() / 2)),
                4..=6 if !index.is_empty() => {
                    index.update_shapes(|points| {
                        points[0] = random.pick(&[[f64::NAN; 2], [3.0; 2]])
                    });
                }
                _ => index.update_shapes(|points| {
                    points.iter_mut().for_each(|point| point[0] += 0.25 * random.whole(-1, 1));
                }),
            }
            assert_matches_a_loop(&index);
        }
    }
}

#[test]
#[cfg_attr(not(panic = "unwind"), ignore = "a panic aborts")]
fn a_panic_in_the_closure_leaves_the_index_consistent() {
    let mut index: ShapeIndex<Point> = (0..100).map(|x| [f64::from(x), 0.0]).collect();
    let edit = |points: &mut Vec<Point>| {
        points.truncate(20);
        points[3] = [7.0, 0.0];
        panic!("the edit fails");
    };
    assert!(catch_unwind(AssertUnwindSafe(|| index.update_shapes(edit))).is_err());
    assert!(index.len() == 20 && index.pairs().eq([(3, 7)]));
    assert_matches_a_loop(&index);
}

#[test]
fn an_index_is_a_collection() {
    let mut index = ShapeIndex::default();
    assert!(index.is_empty());
    index.extend([[0.0, 1.0], [2.0, 3.0], [4.0, 5.0]]);
    assert_eq!(index.update_shapes(Vec::pop), Some([4.0, 5.0]));
    assert_eq!((index.len(), index[1]), (2, [2.0, 3.0]));
    assert!((&index).into_iter().eq(index.shapes()));
    assert!(index.into_iter().eq([[0.0, 1.0], [2.0, 3.0]]));
}
