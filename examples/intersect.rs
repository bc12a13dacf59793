//! Reads two convex polygons from standard input, and prints `intersect` or `disjoint`.
//!
//! Each polygon is a vertex count and then that many `x y` pairs, separated by any white space. At a
//! terminal, end the input with Ctrl-D.
//!
//! ```text
//! echo "3  0 0  4 0  0 4    3  1 1  5 1  1 5" | cargo run --example intersect
//! ```

use std::process::ExitCode;

use polyhit::Polygon;

/// Reads a vertex count and that many points from `words`, each of which has its line number.
fn read_polygon<'a>(
    words: &mut impl Iterator<Item = (usize, &'a str)>,
    name: &str,
) -> Result<Polygon<f64>, String> {
    let mut line = 0;
    let mut read_number = |what: &str, kind: &str, is_valid: fn(&f64) -> bool| {
        let word;
        (line, word) =
            words.next().ok_or(format!("the input ends before {what} of the {name} polygon"))?;
        let hint = if word.contains(',') { ". Use a decimal point, and no comma" } else { "" };
        let message = || {
            format!(
                "line {line}: {what} of the {name} polygon is {word:?}, which is not {kind}{hint}"
            )
        };
        word.parse().ok().filter(is_valid).ok_or_else(message)
    };
    let is_count = |count: &f64| *count >= 3.0 && count.fract() == 0.0;
    let mut points = Vec::new();
    for vertex in
        1..=read_number("the vertex count", "a whole number of at least 3", is_count)? as usize
    {
        let mut read_coordinate = |axis: &str| {
            read_number(&format!("{axis} of vertex {vertex}"), "a finite number", |value| {
                value.is_finite()
            })
        };
        points.push([read_coordinate("x")?, read_coordinate("y")?]);
    }
    Polygon::new(points).map_err(|error| format!("line {line}: in the {name} polygon, {error}"))
}

fn compare_polygons(text: &str) -> Result<&'static str, String> {
    // Some editors start a file with a byte order mark.
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut words =
        lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
    let (first, second) = (read_polygon(&mut words, "first")?, read_polygon(&mut words, "second")?);
    match words.next() {
        Some((line, word)) => Err(format!(
            "line {line}: {word:?} comes after the second polygon; check the vertex counts"
        )),
        None => Ok(if first.intersects(&second) { "intersect" } else { "disjoint" }),
    }
}

fn main() -> ExitCode {
    let text = std::io::read_to_string(std::io::stdin()).map_err(|error| error.to_string());
    match text.and_then(|text| compare_polygons(&text)) {
        Ok(answer) => println!("{answer}"),
        Err(message) => {
            eprintln!("error: {message}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::compare_polygons;

    #[test]
    fn layout_and_line_ends_do_not_matter() {
        assert_eq!(compare_polygons("3 0 0 4 0 0 4 3 2 2 5 2 2 5"), Ok("intersect"));
        assert_eq!(
            compare_polygons("\u{feff}3\r\n0 0\r\n4\t0\r\n0 4\r\n\r\n3\r2.1 2\r5 2\r2.1 5"),
            Ok("disjoint")
        );
    }

    #[test]
    fn bad_input_gets_its_line_and_cause() {
        for (text, start, cause) in [
            ("3\n0 0\n1,5 0\n", "line 3", "comma"),
            ("3\n0 nan\n", "line 2", "not a finite number"),
            ("-3\n", "line 1", "whole number"),
            ("3\n0 0\n1 1\n2 2\n", "line 4", "one line"),
            ("3\n0 0\n", "the input ends", "vertex 2"),
            ("3 0 0 4 0 0 4\n3 2 2 5 2 2 5\n7 7", "line 3", "vertex counts"),
        ] {
            let message = compare_polygons(text).unwrap_err();
            assert!(message.starts_with(start) && message.contains(cause), "{message}");
        }
    }
}
