//! The regions that intersect a viewport, beside rstar with geo.

use std::ops::ControlFlow;

use geo::{Intersects, MultiPolygon, Rect, Translate};
use polyhit::{Bounds, Region, ShapeIndex};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};

use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::files::shape_files;
use crate::regions::islands;

pub fn run() {
    // Copies of one sheet of 300 islands, side by side.
    let sheet = islands(30);
    let copy_sheet = |k: u8| {
        sheet
            .iter()
            .map(move |shape| shape.translate(25.0 * f64::from(k % 6), 25.0 * f64::from(k / 6)))
    };
    let generated = ("islands".to_owned(), (0..36).flat_map(copy_sheet).collect());
    for (workload, shapes) in [generated].into_iter().chain(shape_files()) {
        for width in [1, 30] {
            let name = format!("viewport f64 {workload} {width} wide");
            if is_selected(&name) {
                compare_libraries(&name, &shapes, f64::from(width));
            }
        }
    }
}

/// `relative_width` is the side of a viewport, in units of the median width of a shape.
fn compare_libraries(name: &str, shapes: &[MultiPolygon], relative_width: f64) {
    let convert = |shape| Some((Region::try_from(shape).ok()?, shape));
    let (index, shapes): (ShapeIndex<Region<f64>>, Vec<&MultiPolygon>) =
        shapes.iter().filter_map(convert).unzip();
    let boxes: Vec<Bounds<f64>> = index.shapes().iter().map(Region::bounds).collect();
    let to_entry = |(item, bounds): (usize, &Bounds<f64>)| {
        GeomWithData::new(Rectangle::from_corners(bounds.min, bounds.max), item)
    };
    let tree = RTree::bulk_load(boxes.iter().enumerate().map(to_entry).collect());
    let mut widths: Vec<f64> = boxes.iter().map(|bounds| bounds.max[0] - bounds.min[0]).collect();
    widths.sort_by(f64::total_cmp);
    let (side, mut random) = (relative_width * widths[widths.len() / 2], Random(5));
    let generate_viewport = |_| {
        let Bounds { min, max } = random.pick(&boxes);
        let min = [0, 1].map(|k| random.between(min[k], max[k]) - side / 2.0);
        Bounds { min, max: min.map(|value| value + side) }
    };
    let viewports: Vec<Bounds<f64>> = (0..1000).map(generate_viewport).collect();
    Comparison::new(name, viewports.len())
        .enter("polyhit", |i| index.intersecting(viewports[i]).count() as u32)
        .enter("rstar with geo", |i| {
            let Bounds { min, max } = viewports[i];
            let (envelope, rectangle, mut count) =
                (AABB::from_corners(min, max), Rect::new(min, max), 0_u32);
            let _ = tree.locate_in_envelope_intersecting_int(envelope, |found| {
                let is_inside = envelope.contains_envelope(&found.envelope());
                count += u32::from(is_inside || rectangle.intersects(shapes[found.data]));
                ControlFlow::<()>::Continue(())
            });
            count
        })
        .run();
}
