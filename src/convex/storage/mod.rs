//! The layout of a convex core: how it is built, validated and read.

pub(super) mod build;
pub(super) mod chains;
pub(super) mod validate;
