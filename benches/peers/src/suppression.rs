//! The `rotated_nms` example beside powerboxesrs. Both start from the raw detections.

use polyhit::Polygon;
use powerboxesrs::nms::{rotated_nms_slice, rtree_rotated_nms_slice};

use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};

#[allow(dead_code)]
#[path = "../../../examples/rotated_nms.rs"]
mod example;

pub fn run() {
    for (count, objects) in [(300, 20), (20_000, 20), (20_000, 400)] {
        let name = format!("rotated_nms f32 {count} of {objects}");
        if !is_selected(&name) {
            continue;
        }
        let (mut random, side) = (Random(8), 150.0 * (objects as f64).sqrt());
        let limits = [(0.0, side), (0.0, side), (40.0, 120.0), (20.0, 60.0), (0.0, 180.0)];
        let truths: Vec<[f64; 5]> =
            (0..objects).map(|_| limits.map(|(low, high)| random.between(low, high))).collect();
        let found: Vec<[f32; 5]> = (0..count)
            .map(|k| truths[k % objects].map(|value| (value + random.between(-4.0, 4.0)) as f32))
            .collect();
        let scores: Vec<f32> = (0..count).map(|_| random.between(0.1, 1.0) as f32).collect();
        let wide_scores: Vec<f64> = scores.iter().map(|&score| score.into()).collect();
        let flat = found.as_flattened();
        let rectangle = |&[x, y, width, height, degrees]: &[f32; 5]| {
            Polygon::rectangle([x, y], [width, height], degrees.to_radians()).unwrap()
        };
        Comparison::new(&name, 1)
            .enter("polyhit", |_| {
                let boxes: Vec<Polygon<f32>> = found.iter().map(rectangle).collect();
                example::suppress(&boxes, &scores, 0.5).len() as u32
            })
            .enter("powerboxesrs", |_| rotated_nms_slice(flat, &wide_scores, 0.5, 0.0).len() as u32)
            .enter("its R-tree", |_| {
                rtree_rotated_nms_slice(flat, &wide_scores, 0.5, 0.0).len() as u32
            })
            .run();
    }
}
