//! `ShapeIndex::slide`.

mod laws;
mod overlaps;
mod progress;
mod scenes;
mod single_moves;
mod walks;
