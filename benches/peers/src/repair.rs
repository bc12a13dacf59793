//! `Region::from_parts` beside geo's `unary_union`.

use std::any::type_name;

use geo::{MapCoords, MultiPolygon, Rect, unary_union};
use polyhit::Region;

use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::cast;
use crate::files::shape_files;
use crate::regions::islands;
use crate::rivals::Scalar;

/// A twist and a spike in the first outline of each shape.
fn spoiled(mut shapes: Vec<MultiPolygon>) -> Vec<MultiPolygon> {
    let mut random = Random(5);
    for shape in shapes.iter_mut().filter(|shape| shape.0[0].exterior().0.len() > 6) {
        shape.0[0].exterior_mut(|ring| {
            let [twist, spike] = [(); 2].map(|()| 1 + random.below(ring.0.len() - 3));
            ring.0.swap(twist, twist + 1);
            let (base, tip) = (ring.0[spike], ring.0[spike] * 2.0 - ring.0[spike + 1]);
            ring.0.splice(spike..spike, [base, tip]);
        });
    }
    shapes
}

fn tiles(size: f64) -> Vec<MultiPolygon> {
    let mut random = Random(6);
    let cells =
        (0..).map(|k: u32| [k % 120, k / 120].map(f64::from)).filter(|_| random.below(10) < 7);
    vec![
        cells
            .take(10_000)
            .map(|[x, y]| Rect::new((x, y), (x + size, y + size)).to_polygon())
            .collect(),
    ]
}

pub fn run<T: Scalar>() {
    let real = shape_files().into_iter().map(|(name, shapes)| (name, spoiled(shapes)));
    let made = [
        ("islands 1000", spoiled(islands(1000))),
        ("tiles", tiles(1.0)),
        ("overlapping_tiles", tiles(1.25)),
    ];
    for (workload, shapes) in
        made.into_iter().map(|(name, shapes)| (name.to_owned(), shapes)).chain(real)
    {
        let name = format!("repair {} {workload}", type_name::<T>());
        if is_selected(&name) {
            let shapes: Vec<MultiPolygon<T>> = shapes
                .iter()
                .map(|shape| shape.map_coords(|c| cast::<T>(c.into()).into()))
                .collect();
            Comparison::new(&name, shapes.len())
                .enter("polyhit", |i| Region::try_from(&shapes[i]).is_ok())
                .enter("geo", |i| unary_union(&shapes[i]).0.is_empty())
                .run();
        }
    }
}
