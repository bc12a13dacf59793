//! Non-maximum suppression of rotated boxes: keep each detection that no better one overlaps much.

use polyhit::{Polygon, Polygonal, ShapeIndex};

/// The positions of the boxes to keep, best first.
pub fn suppress(
    boxes: &[impl Polygonal<Scalar = f32>],
    scores: &[f32],
    max_iou: f32,
) -> Vec<usize> {
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let index = ShapeIndex::new(boxes);
    let mut is_settled = vec![false; boxes.len()];
    order.retain(|&best| {
        if std::mem::replace(&mut is_settled[best], true) {
            return false;
        }
        // Only the boxes that are kept search, and they skip those that are gone.
        for other in index.intersecting(&boxes[best]) {
            is_settled[other] = is_settled[other] || boxes[best].iou(&boxes[other]) > max_iou;
        }
        true
    });
    order
}

fn main() {
    // Centre, size, degrees and score. Angles turn from x towards y: clockwise in an image with y down.
    let detections: [([f32; 2], [f32; 2], f32, f32); 6] = [
        ([100.0, 100.0], [80.0, 20.0], 30.0, 0.80),
        ([102.0, 101.0], [78.0, 22.0], 32.0, 0.95),
        ([100.0, 100.0], [80.0, 20.0], 120.0, 0.70),
        ([300.0, 180.0], [40.0, 40.0], 0.0, 0.60),
        ([301.0, 180.0], [40.0, 40.0], 88.0, 0.55),
        ([200.0, 150.0], [0.0, 30.0], 10.0, 0.50),
    ];
    // A box with no area becomes `None`, which overlaps nothing and keeps the list in step with the scores.
    let boxes = detections.map(|(center, size, degrees, _)| {
        Polygon::rectangle(center, size, degrees.to_radians()).ok()
    });
    let scores = detections.map(|(.., score)| score);
    for index in suppress(&boxes, &scores, 0.5) {
        println!("keep box {index}, with score {}", scores[index]);
    }
}
