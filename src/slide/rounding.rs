//! The tolerances of a slide: how much of a measured gap or overlap may be rounding error.
//!
//! Two tolerances are used throughout. The *resolution* is the smallest distance that can be told
//! from rounding error. The *step height* is the height of the largest ledge that may be only a
//! rounding error between two tiles, and which the mover therefore passes over.

use crate::scalar::{Point, max_of};

/// The error of a separation computed in `f64`, relative to the magnitude of the coordinates. It
/// estimates the combined rounding of a normal, two offsets and their dot products.
pub(super) const ARITHMETIC_ERROR: f64 = 6.0 * f64::EPSILON;

/// The step height, in epsilons of the coordinates. Tiles that are meant to be flush can each be
/// off by an ulp: half from rounding the centre, and half from rounding the vertices. So the step
/// between two such tiles is lower than this.
pub(super) const STEP_EPSILONS: f64 = 3.0;

/// The step height is at most this fraction of the mover's thickness, unless the resolution is too
/// coarse to tell positions apart that finely.
pub(super) const MAX_STEP_FRACTION: f64 = 1.0 / 64.0;

/// A mover that is thinner than this many times the resolution could be rounded across a line, so it
/// is padded to that thickness.
pub(super) const MIN_THICKNESS: f64 = 16.0;

/// Once its position has been rounded, a mover is within this many times the resolution of the
/// surface that it rests on.
pub(super) const RESTING_GAP: f64 = 4.0;

/// An upper limit, in radians, on the angle by which rounding is taken to have rotated a normal.
pub(super) const MAX_TILT: f64 = 1.0 / 32.0;

/// An error bound along x and another along y. They are kept separate so that a floor at y = 0
/// stays exact however large the mover's x coordinate is.
#[derive(Clone, Copy)]
pub(super) struct AxisErrors(pub(super) Point);

impl AxisErrors {
    /// The error along a unit vector.
    pub(super) fn along(self, [x, y]: Point) -> f64 {
        x.abs() * self.0[0] + y.abs() * self.0[1]
    }

    pub(super) fn largest(self) -> f64 {
        max_of(self.0[0], self.0[1])
    }
}
