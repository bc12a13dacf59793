//! polyhit beside its rivals. Words on the command line pick rows, and `.wkt` paths add real outlines.

#[path = "../../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../../../tests/common/oracle.rs"]
mod oracle;

mod cells;
mod files;
mod growth;
mod iou_matrix;
mod lines;
mod motion;
mod nesting;
mod overlap;
mod parry;
mod predicates;
mod regions;
mod repair;
mod rivals;
mod scenes;
mod suppression;
mod viewports;

/// parry is one crate for each float type, so the rows that use much of it are compiled for each.
#[path = "with_parry"]
mod in_f32 {
    type T = f32;
    use parry2d as parry;
    use rapier2d as rapier;
    pub mod crowds;
    pub mod footprints;
    pub mod outlines;
    pub mod parking;
    pub mod rocks;
    pub mod round;
    pub mod walks;
    pub mod worlds;
}

#[path = "with_parry"]
#[allow(clippy::duplicate_mod)]
mod in_f64 {
    type T = f64;
    use parry2d_f64 as parry;
    use rapier2d_f64 as rapier;
    pub mod crowds;
    pub mod footprints;
    pub mod outlines;
    pub mod parking;
    pub mod rocks;
    pub mod round;
    pub mod walks;
    pub mod worlds;
}

fn main() {
    println!("| row | fastest rival / polyhit | median time of a call |\n|---|---|---|");
    predicates::run::<f32>();
    predicates::run::<f64>();
    overlap::run::<f32>();
    overlap::run::<f64>();
    motion::run::<f32>();
    motion::run::<f64>();
    in_f32::round::run();
    in_f64::round::run();
    regions::run::<f32>();
    regions::run::<f64>();
    in_f32::outlines::run();
    in_f64::outlines::run();
    lines::run::<f32>();
    lines::run::<f64>();
    repair::run::<f32>();
    repair::run::<f64>();
    nesting::run();
    scenes::run::<f32>();
    scenes::run::<f64>();
    viewports::run();
    in_f32::worlds::run();
    in_f64::worlds::run();
    in_f32::crowds::run();
    in_f64::crowds::run();
    in_f32::footprints::run();
    in_f64::footprints::run();
    in_f32::rocks::run();
    in_f64::rocks::run();
    in_f32::parking::run();
    in_f64::parking::run();
    in_f32::walks::run();
    in_f64::walks::run();
    growth::run();
    scenes::ten_million();
    suppression::run();
    iou_matrix::run();
}
