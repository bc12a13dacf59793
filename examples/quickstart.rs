//! The four calls that most programs need, and the error for an outline that is not convex.

use polyhit::{Error, Polygon};

fn main() -> Result<(), Error> {
    let ramp = Polygon::new([[0.0, 0.0], [6.0, 0.0], [6.0, 6.0]])?;
    let parcel = Polygon::new([[0.0, 2.0], [2.0, 2.0], [2.0, 4.0], [0.0, 4.0]])?;
    println!("intersects:     {}", ramp.intersects(&parcel));
    println!("contains_point: {}", ramp.contains_point([2.0, 2.0]));
    println!("side_of_line:   {:?}", parcel.side_of_line([0.0, 0.0], [6.0, 0.0]));
    println!("centroid:       {:?}", ramp.centroid());

    // The parcel rests one vertex on the slope. Answers are exact, so one ulp separates them.
    let bottom = 2.0_f64.next_up();
    let lifted = Polygon::new([[0.0, bottom], [2.0, bottom], [2.0, 4.0], [0.0, 4.0]])?;
    println!("one ulp higher: {}", ramp.intersects(&lifted));

    if let Err(error) = Polygon::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [1.0, 2.0]]) {
        println!("an arrowhead:   {error}");
    }
    Ok(())
}
