//! The tests of the public interface. They are modules of one program, so that the library's generic
//! code and the oracle are compiled once.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod bit_patterns;
mod boxes;
mod casts;
mod clip;
mod construction;
mod contact_point;
mod edits;
#[cfg(feature = "geo-types")]
mod geo_types;
mod generic;
mod imperfect;
mod index;
mod interior_point;
mod large_regions;
mod lines;
mod memory;
mod min_area_rectangle;
mod moments;
mod motion;
mod nested;
mod overlap;
mod pairs;
mod points;
mod pose;
mod posed;
mod predicates;
mod properties;
mod regions;
mod repair;
mod reported;
mod round;
mod scene;
#[cfg(feature = "serde")]
mod serde;
mod shapes;
mod slide;
mod split;
mod updates;
mod wrapper;
