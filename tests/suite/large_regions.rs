//! Regions whose edges cross or interleave so much that the ordinary methods give way to others.

use std::collections::HashSet;

use crate::common::random::Random;
use crate::common::{cases, corners_of_box, outlines};
use approx::assert_relative_eq;
use polyhit::{Pose, Region};

const SIZE: usize = 270;

/// Long parallel bars and some small squares, as `[left, bottom, right, top]`. The squares join
/// bars, enclose holes and lie flush with the edges of other such shapes.
fn bars(random: &mut Random, is_upright: bool) -> Vec<[usize; 4]> {
    let mut boxes: Vec<[usize; 4]> = Vec::new();
    for row in (0..SIZE).step_by(3) {
        let (start, end, top) = (random.below(20), SIZE - random.below(20), row + 1);
        boxes.push(if is_upright { [row, start, top, end] } else { [start, row, end, top] });
    }
    for _ in 0..150 {
        let (x, y, side) = (random.below(SIZE + 20), random.below(SIZE), 1 + random.below(4));
        boxes.push([x, y, x + side, y + side]);
    }
    boxes
}

fn cells(boxes: &[[usize; 4]]) -> HashSet<[usize; 2]> {
    let cells_of = |&[left, bottom, right, top]: &[usize; 4]| {
        (left..right).flat_map(move |x| (bottom..top).map(move |y| [x, y]))
    };
    boxes.iter().flat_map(cells_of).collect()
}

/// The pair has over 20,000 crossings, which is too many to store.
#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn the_common_area_of_crossed_bars_is_that_of_their_common_cells() {
    for mut random in cases(1) {
        let boxes = [false, true].map(|is_upright| bars(&mut random, is_upright));
        let common_cells = cells(&boxes[0]).intersection(&cells(&boxes[1])).count() as f64;
        let aligned = boxes.map(|boxes| {
            let part = |sides: &[usize; 4]| {
                let [left, bottom, right, top] = sides.map(|side| side as f64);
                [corners_of_box(left, bottom, right, top)]
            };
            Region::from_parts(boxes.iter().map(part)).unwrap()
        });
        for scale in [1.0, 2.0_f64.powi(-300)] {
            // This map slants every edge, is exact, and multiplies areas by 13 times scale squared.
            let map = |&[x, y]: &[f64; 2]| [3.0 * x - y + 1e9, x + 4.0 * y].map(|v| v * scale);
            let [a, b] = aligned.each_ref().map(|region| {
                Region::from_rings(region.rings().map(|ring| ring.iter().map(map))).unwrap()
            });
            let area = a.intersection_area(&b);
            assert_eq!(area, b.intersection_area(&a));
            let expected = 13.0 * common_cells * scale * scale;
            assert_relative_eq!(area, expected, epsilon = 0.0, max_relative = 1e-12);
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn a_comb_whose_clearance_is_too_costly_to_find_is_still_posed() {
    let (rings, pose) = (outlines::comb(4000), Pose::new([4.0, 2.0], 0.3));
    let moved = Region::new(rings[0].iter().map(|&point| pose.apply(point)));
    assert_eq!(Region::from_rings(rings).unwrap().posed(pose), moved);
}
