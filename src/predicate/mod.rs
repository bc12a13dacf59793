//! Exact predicates and rounded measurements on points and segments. Nothing here depends on a
//! shape type.

mod crossing;
mod dispatch;
mod exact;
mod extended;
mod gap;
mod grid;
mod lanes;
mod real;
mod sign;

pub(crate) use crossing::Crossing;
pub(crate) use dispatch::*;
pub(crate) use exact::{ExactMagnitude, ExactSum};
pub(crate) use extended::Extended;
pub(crate) use gap::*;
pub(crate) use grid::*;
pub(crate) use lanes::*;
pub(crate) use real::*;
pub(crate) use sign::*;
pub use sign::{Side, side_of_line};

#[cfg(test)]
mod tests;
