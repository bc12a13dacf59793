//! Rounded results: areas, distances, translations and times of impact.

pub(super) mod calipers;
pub(super) mod cast;
pub(super) mod common_area;
pub(super) mod common_part;
pub(super) mod contact_point;
pub(super) mod distance;
pub(super) mod impact;
pub(super) mod moments;
pub(super) mod nearest;
pub(super) mod penetration;
pub(super) mod round_cast;
pub(super) mod small_overlap;
