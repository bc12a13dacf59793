//! The matrix of `1 - iou` between two lists of rotated boxes, beside powerboxesrs.
//!
//! Both sides start from the raw detections and run on one thread. powerboxesrs has no `f32` form.

use std::hint::black_box;

use polyhit::{Polygon, ShapeIndex};
use powerboxesrs::iou::{parallel_rotated_iou_distance_slice, rotated_iou_distance_slice};

use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};

const COUNT: usize = 1000;

/// The centre's x and y, the width, the height and the angle in degrees.
type Detection = [f64; 5];

type MatrixFn = fn(&[Detection], &[Detection]) -> Vec<f64>;

pub fn run() {
    let methods: [(&str, MatrixFn); 2] = [("all_pairs", all_pairs), ("join", join)];
    // About 0.1% of the pairs overlap in the sparse scene, and 15% in the crowded one.
    for (scene, side) in [("sparse", 4000.0), ("crowded", 300.0)] {
        for (method, matrix) in methods {
            let name = format!("iou_matrix f64 {scene} {method}");
            if is_selected(&name) {
                comparison(&name, side, matrix);
            }
        }
    }
}

fn comparison(name: &str, side: f64, matrix: MatrixFn) {
    let mut random = Random(12);
    let limits = [(0.0, side), (0.0, side), (40.0, 120.0), (20.0, 60.0), (0.0, 180.0)];
    let [rows, columns]: [Vec<Detection>; 2] = [(); 2].map(|()| {
        (0..COUNT).map(|_| limits.map(|(low, high)| random.between(low, high))).collect()
    });
    let (flat_rows, flat_columns) = (rows.as_flattened(), columns.as_flattened());
    // Its serial call joins two R-trees, and its parallel call tests every pair of bounding boxes.
    // Either can be the faster, so both are entered.
    let with_trees = || rotated_iou_distance_slice(flat_rows, flat_columns, COUNT, COUNT);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let with_all_pairs = || {
        one_thread
            .install(|| parallel_rotated_iou_distance_slice(flat_rows, flat_columns, COUNT, COUNT))
    };
    let mut entries = matrix(&rows, &columns).into_iter().zip(with_trees());
    assert!(entries.all(|(ours, theirs)| (ours - theirs).abs() < 1e-6), "the matrices differ");
    Comparison::new(name, 1)
        .enter("polyhit", |_| black_box(matrix(&rows, &columns))[0])
        .enter("powerboxesrs R-tree", |_| black_box(with_trees())[0])
        .enter("powerboxesrs all pairs", |_| black_box(with_all_pairs())[0])
        .run();
}

fn rectangles(detections: &[Detection]) -> Vec<Polygon<f64>> {
    let rectangle = |&[x, y, width, height, degrees]: &Detection| {
        Polygon::rectangle([x, y], [width, height], degrees.to_radians()).unwrap()
    };
    detections.iter().map(rectangle).collect()
}

/// Calls `iou` on every pair.
fn all_pairs(rows: &[Detection], columns: &[Detection]) -> Vec<f64> {
    let (rows, columns) = (rectangles(rows), rectangles(columns));
    let mut matrix = Vec::with_capacity(rows.len() * columns.len());
    for row in &rows {
        matrix.extend(columns.iter().map(|column| 1.0 - row.iou(column)));
    }
    matrix
}

/// Calls `iou` only on the pairs that a join of two indexes finds.
fn join(rows: &[Detection], columns: &[Detection]) -> Vec<f64> {
    let (rows, columns) = (rectangles(rows), rectangles(columns));
    let mut matrix = vec![1.0; rows.len() * columns.len()];
    for (i, j) in ShapeIndex::new(&rows).join(&ShapeIndex::new(&columns)) {
        matrix[i * columns.len() + j] = 1.0 - rows[i].iou(&columns[j]);
    }
    matrix
}
