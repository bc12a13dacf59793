//! The public queries on one or two shapes. Each file documents a group of methods, and chooses the
//! kernel in `convex` or `edges` that answers them.

mod intersects;
mod relate;
mod covers;
mod distance;
mod within;
mod measures;
mod overlap;
mod split;
mod lines;
mod penetration;
mod sweep;
mod ray;
mod hit;
mod bounds;

pub use hit::Hit;
pub use penetration::Penetration;
pub(crate) use ray::Ray;
pub use relate::{Location, Relation};
