//! Builds valid rings from the caller's points: convex hulls, validation and repair.

mod enclosure;
mod graph;
mod hull;
mod locate_crossing;
mod nearly_convex;
mod nesting;
mod noding;
mod overlay;
mod read;
mod repair;
mod ring_index;
mod roles;
mod stored;
mod sweep_line;
mod trace;

pub(crate) use graph::Graph;
pub(crate) use hull::{drop_inner_points, hull};
pub(crate) use nearly_convex::check_follows_hull;
pub(crate) use read::{IntoPoint, check_points, gather, read_parts};
pub(crate) use repair::{RingSource, region_edges};
