//! A `Posed` is the shape that `posed` returns: every query is compared with that of the copy.

mod bodies;
mod comparison;
mod construction;
mod index;
mod queries;
