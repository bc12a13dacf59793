//! Real outlines and lines, from the WKT files named on the command line.

use geo::{Geometry, LineString, MultiPolygon};
use wkt::TryFromWkt;

/// The name of each file that has shapes of one kind, and those shapes.
fn files<S>(pick: fn(Geometry) -> Option<S>) -> Vec<(String, Vec<S>)> {
    let read = |path: String| {
        let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let parse = |line: &str| {
            Geometry::try_from_wkt_str(line).unwrap_or_else(|error| panic!("{path}: {error}"))
        };
        let shapes: Vec<S> = text.lines().map(parse).filter_map(pick).collect();
        let name = std::path::Path::new(&path).file_stem().unwrap().to_string_lossy().into_owned();
        (!shapes.is_empty()).then_some((name, shapes))
    };
    std::env::args().filter(|word| word.ends_with(".wkt")).filter_map(read).collect()
}

pub fn shape_files() -> Vec<(String, Vec<MultiPolygon>)> {
    files(|geometry| match geometry {
        Geometry::Polygon(polygon) => Some(MultiPolygon(vec![polygon])),
        other => other.try_into().ok(),
    })
}

pub fn line_files() -> Vec<(String, Vec<LineString>)> {
    files(|geometry| geometry.try_into().ok())
}
