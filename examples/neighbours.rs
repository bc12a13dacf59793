//! Lists which shapes touch and which overlap, in a file with one WKT shape a line.
//! The shapes may be areas, lines or points, each in one part or several.
//!
//! `cargo run --release --features geo-types --example neighbours -- shapes.wkt`. Without a path it uses a small built-in map.

use std::process::ExitCode;

use geo_types::Geometry;
use polyhit::{AnyShape, Relation, ShapeIndex};
use wkt::TryFromWkt;

const BUILT_IN_MAP: &str = "\
POLYGON((0 0, 6 0, 6 6, 0 6, 0 0), (2 2, 4 2, 4 4, 2 4, 2 2))
POLYGON((2 2, 4 2, 4 4, 2 4, 2 2))
POLYGON((6 1, 10 0, 8 3, 10 6, 6 5, 6 1))
MULTIPOLYGON(((9 4, 12 4, 12 7, 9 7, 9 4)), ((0 6, 1 8, -1 8, 0 6)))
POLYGON((9.5 2, 11 3, 11 2, 9.5 3, 9.5 2))";

fn read_shape(line: &str) -> Result<AnyShape<f64>, String> {
    let geometry =
        Geometry::try_from_wkt_str(line).map_err(|cause| format!("this is not WKT: {cause}"))?;
    // The parser stops at the end of the first shape, and would drop whatever follows.
    let mut depth: i32 = 0;
    let rest = line.trim_start_matches(|letter| letter != '(').trim_start_matches(|letter| {
        let is_within = depth > 0 || letter == '(';
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        is_within
    });
    if rest.contains('(') {
        return Err("put one shape on each line".into());
    }
    AnyShape::try_from(geometry).map_err(|error| error.to_string())
}

/// The findings, and a complaint for each line that was left out.
fn report(text: &str) -> (Vec<String>, Vec<String>) {
    let (mut shapes, mut line_numbers, mut complaints) = (Vec::new(), Vec::new(), Vec::new());
    // Editors differ in their line ends, and some start a file with a byte order mark.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1_usize..).zip(text.split(['\n', '\r'])) {
        if line.trim().is_empty() {
            continue;
        }
        match read_shape(line) {
            Ok(shape) => {
                shapes.push(shape);
                line_numbers.push(number);
            }
            Err(cause) => complaints.push(format!("line {number} is left out: {cause}")),
        }
    }
    if shapes.is_empty() {
        complaints.push("there are no shapes to compare".into());
    }
    let mut pairs: Vec<(usize, usize)> = ShapeIndex::new(&shapes).pairs().collect();
    pairs.sort_unstable();
    let describe = |(i, j): (usize, usize)| {
        let relation: Relation = shapes[i].relate(&shapes[j]);
        let verb: &str = if relation == Relation::Touching { "touch" } else { "overlap" };
        format!("lines {} and {} {verb}", line_numbers[i], line_numbers[j])
    };
    (pairs.into_iter().map(describe).collect(), complaints)
}

fn main() -> ExitCode {
    let (findings, complaints) = match std::env::args_os().nth(1) {
        None => report(BUILT_IN_MAP),
        Some(path) => match std::fs::read_to_string(&path) {
            Ok(text) => report(&text),
            Err(error) => (Vec::new(), vec![format!("cannot read {}: {error}", path.display())]),
        },
    };
    findings.iter().for_each(|finding| println!("{finding}"));
    complaints.iter().for_each(|complaint| eprintln!("{complaint}"));
    if complaints.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_map_reads_the_same_with_any_line_ends() {
        let expected = [
            "lines 1 and 2 touch",
            "lines 1 and 3 touch",
            "lines 1 and 4 touch",
            "lines 3 and 4 overlap",
        ];
        for text in [
            BUILT_IN_MAP.to_owned(),
            BUILT_IN_MAP.replace('\n', "\r"),
            format!("\u{feff}{}\r\n\r\n", BUILT_IN_MAP.replace('\n', "\r\n")),
        ] {
            assert_eq!(report(&text), (expected.map(String::from).to_vec(), Vec::new()));
        }
    }

    #[test]
    fn lines_and_points_are_compared_too() {
        let text = "\
MULTILINESTRING((0 0, 1 0), (1 0, 2 0))
LINESTRING(1 -1, 1 1)
POINT(2 0)
MULTIPOINT((1 0.5), (9 9))
POLYGON((9 9, 10 9, 9 10, 9 9))
GEOMETRYCOLLECTION(POINT EMPTY, LINESTRING(1 1, 5 5), LINESTRING(7 7, 7 7))";
        let expected = [
            "lines 1 and 2 overlap",
            "lines 1 and 3 touch",
            "lines 2 and 4 overlap",
            "lines 2 and 6 touch",
            "lines 4 and 5 touch",
        ];
        assert_eq!(report(text), (expected.map(String::from).to_vec(), Vec::new()));
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("POLYGON((0 0, 1 1, 2 2, 0 0))", "no area"),
            ("LINESTRING EMPTY", "got 0"),
            ("GEOMETRYCOLLECTION(POLYGON((0 0, 1 0, 0 1, 0 0)), LINESTRING(0 0, 1 1))", "member 1"),
            ("name;shape", "not WKT"),
            ("POLYGON((0 0, 1 0, 0 1, 0 0)) POLYGON((5 5, 6 5, 5 6, 5 5))", "one shape"),
        ] {
            let (findings, complaints) = report(&format!("{BUILT_IN_MAP}\n{line}"));
            assert_eq!((findings.len(), complaints.len()), (4, 1), "{line}");
            assert!(
                complaints[0].starts_with("line 6") && complaints[0].contains(cause),
                "{complaints:?}"
            );
        }
    }
}
