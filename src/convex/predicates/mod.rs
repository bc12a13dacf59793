//! Exact tests, and the traversals that exact signs steer.

pub(super) mod covers;
pub(super) mod crossings;
pub(super) mod difference;
pub(super) mod intersect;
pub(super) mod locate;
pub(super) mod round_sweep;
pub(super) mod separating_axes;
pub(super) mod side;
