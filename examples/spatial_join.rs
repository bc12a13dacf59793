//! Lines against areas: the length of railway in each state, and the states in a viewport.

use polyhit::{Bounds, Error, Polyline, Region, ShapeIndex};

/// The total length of the `lines` within each of the `areas`.
fn sum_lengths(areas: &ShapeIndex<Region<f64>>, lines: &ShapeIndex<Polyline<f64>>) -> Vec<f64> {
    let mut lengths = vec![0.0; areas.len()];
    for (area, line) in areas.join(lines) {
        lengths[area] += lines[line].clip(&areas[area]).map_or(0.0, |parts| parts.length());
    }
    lengths
}

fn main() -> Result<(), Error> {
    let names = ["West", "East", "Enclave"];
    let enclave = [[2.0, 2.0], [4.0, 2.0], [4.0, 4.0], [2.0, 4.0]];
    let states = ShapeIndex::new([
        Region::from_rings([[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]], enclave])?,
        Region::new([[6.0, 0.0], [12.0, 0.0], [9.0, 3.0], [12.0, 6.0], [6.0, 6.0]])?,
        Region::new(enclave)?,
    ]);
    let railways = ShapeIndex::new([
        Polyline::new([[1.0, 3.0], [11.0, 3.0]])?,
        Polyline::new([[5.0, 5.0], [7.0, 5.0], [7.0, -1.0]])?,
    ]);
    for (name, length) in names.iter().zip(sum_lengths(&states, &railways)) {
        println!("{name} has {length} km of railway");
    }

    let viewport = Bounds { min: [2.5, 2.5], max: [5.0, 3.5] };
    for state in states.intersecting(viewport) {
        println!("{} is in the viewport", names[state]);
    }
    Ok(())
}
