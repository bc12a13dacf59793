//! Runs one comparison over a grid of families, sizes and placings.

use std::any::type_name;

use geo::CoordsIter;
use polyhit::Polygon;

use crate::common::oriented_box::OrientedBox;
use crate::common::timer::{Comparison, Ratios, is_selected};
use crate::common::workloads::{
    Family, MIXED_ROWS, Placing, Ring, Sizes, UNTUNED_SIZES, mixed_pairs, pairs, placed_pairs,
    size_label, wide,
};
use crate::files::shape_files;
use crate::rivals::{Scalar, Shape};

/// One cell's pairs, in every library's form. Each form has an array of its own, as it would in use.
pub struct Cell<T: Scalar> {
    pub name: String,
    pub ours: Vec<[Polygon<T>; 2]>,
}

impl<T: Scalar> Cell<T> {
    pub fn comparison<'a>(&self) -> Comparison<'a> {
        Comparison::new(&self.name, self.ours.len())
    }

    /// Whether every shape is a rectangle, so that the box test and parry's cuboid routines apply.
    pub fn is_all_boxes(&self) -> bool {
        self.ours.iter().flatten().all(|polygon| {
            let &[a, b, c, d] = polygon.vertices() else { return false };
            let length = |p: [T; 2], q: [T; 2]| wide(p[0] - q[0]).hypot(wide(p[1] - q[1]));
            let pairs = [(length(a, c), length(b, d)), (length(a, b), length(c, d))];
            pairs.iter().all(|(first, second)| (first - second).abs() < 1e-2 * pairs[0].0)
        })
    }

    /// The pairs as the box test stores them. It is quicker with no bounding boxes.
    pub fn oriented_boxes(&self) -> Vec<[OrientedBox<T>; 2]> {
        let convert = |polygon: &Polygon<T>| OrientedBox::from_corners(polygon.vertices());
        self.ours.iter().map(|pair| pair.each_ref().map(convert)).collect()
    }

    pub fn prepare<S>(&self, build: impl Fn(&[[T; 2]]) -> S) -> Vec<[Shape<T, S>; 2]> {
        let shape = |polygon: &Polygon<T>| Shape {
            bounds: polygon.bounds(),
            inner: build(polygon.vertices()),
        };
        self.ours.iter().map(|pair| pair.each_ref().map(shape)).collect()
    }
}

/// Hulls of the real outlines, centred and scaled to a radius of 1.
fn hulls() -> Vec<Ring> {
    let hull = |shape: &geo::MultiPolygon| {
        let hull = Polygon::convex_hull(shape.coords_iter()).unwrap();
        let [x, y]: [f64; 2] = hull.centroid();
        let radius = hull.vertices().iter().map(|p| (p[0] - x).hypot(p[1] - y)).fold(0.0, f64::max);
        hull.vertices().iter().map(|p| [(p[0] - x) / radius, (p[1] - y) / radius]).collect()
    };
    shape_files().iter().flat_map(|(_, shapes)| shapes).map(hull).collect()
}

/// Runs the wanted cells, then prints the least ratio and the geometric mean of each group.
pub fn grid<T: Scalar>(
    method: &str,
    sizes: &[Sizes],
    placings: &[Placing],
    comparison: impl Fn(&Cell<T>) -> Ratios,
) {
    use Family::{Circles, Hulls, Map, Ovals, Slivers, Tiles, Unequal};
    let hulls = hulls();
    let groups: [(&str, &[Family]); 2] =
        [("tuned", &[Ovals]), ("untuned", &[Slivers, Circles, Tiles, Map, Unequal, Hulls])];
    for (group, families) in groups {
        let title = format!("{method} {} {group}", type_name::<T>());
        let mut ratios: Vec<Ratios> = Vec::new();
        for &family in families {
            let sizes: &[Sizes] = match family {
                Ovals => sizes,
                Hulls if hulls.is_empty() => &[],
                Hulls => &[[16..=16, 16..=16]],
                _ => &UNTUNED_SIZES[..sizes.len().min(4)],
            };
            for (size, &placing) in
                sizes.iter().flat_map(|size| placings.iter().map(move |placing| (size, placing)))
            {
                let [n, m] = size.each_ref().map(|range| *range.end());
                let is_fixed = size.iter().all(|range| range.start() == range.end());
                let label = if family == Hulls { "real".to_owned() } else { size_label(size) };
                let name = format!("{title} {family:?} {label} {placing:?}").to_lowercase();
                if is_selected(&name) {
                    let ours = match family {
                        Hulls => placed_pairs(family, n, placing, |random| {
                            [(); 2].map(|()| hulls[random.below(hulls.len())].clone())
                        }),
                        _ if is_fixed => pairs(family, [n, m], placing),
                        _ => mixed_pairs(family, size.clone(), placing),
                    };
                    ratios.push(comparison(&Cell { name, ours }));
                }
            }
        }
        print_summary(&title, &ratios);
    }
}

/// Runs [`grid`], and then the wanted rows of mixed sizes as a group of their own.
pub fn grid_and_mixed<T: Scalar>(
    method: &str,
    sizes: &[Sizes],
    placings: &[Placing],
    comparison: impl Fn(&Cell<T>) -> Ratios,
) {
    grid(method, sizes, placings, &comparison);
    let title = format!("{method} {} mixed", type_name::<T>());
    let mut ratios: Vec<Ratios> = Vec::new();
    for (family, sizes) in MIXED_ROWS {
        for &placing in placings {
            let name =
                format!("{title} {family:?} {} {placing:?}", size_label(sizes)).to_lowercase();
            if is_selected(&name) {
                let ours = mixed_pairs(*family, sizes.clone(), placing);
                ratios.push(comparison(&Cell { name, ours }));
            }
        }
    }
    print_summary(&title, &ratios);
}

/// Summarises a group against the fastest rivals. If the box test was entered, summarises it again
/// with the plain loop as the rival in those rows.
fn print_summary(title: &str, rows: &[Ratios]) {
    if rows.is_empty() {
        return;
    }
    let summary = |ratio_of: fn(&Ratios) -> f64| {
        let least = rows.iter().map(ratio_of).fold(f64::INFINITY, f64::min);
        let mean = (rows.iter().map(ratio_of).map(f64::ln).sum::<f64>() / rows.len() as f64).exp();
        format!("least {least:.2}x | geometric mean {mean:.2}x of {} rows", rows.len())
    };
    print!("| **{title}** | {} |", summary(|row| row.fastest_rival));
    if rows.iter().any(|row| row.loop_on_boxes.is_some()) {
        let against_loop = summary(|row| row.loop_on_boxes.unwrap_or(row.fastest_rival));
        print!(" with box rows against the loop: {against_loop} |");
    }
    println!();
}
