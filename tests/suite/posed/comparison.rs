//! Assertions that a result for a `Posed` matches the result for its copy.

use std::fmt::Debug;

use polyhit::{AnyShape, Bounds, Hit, Shape};

use crate::common::kinds::AnyShapeExt;
use crate::common::oracle::ulp;
use crate::common::{Scalar, extent, reach};

/// Compares measurements of a `Posed` with those of its copy. Each of the two is within the stated
/// error of the exact value, so the tolerances here are twice the stated errors.
pub struct Comparison<'a> {
    /// The longer side of the bounding box around all the shapes.
    pub size: f64,
    /// The ulp of the largest coordinate.
    pub coordinate_ulp: f64,
    has_radius: bool,
    context: &'a dyn Debug,
}

impl<'a> Comparison<'a> {
    pub fn new<T: Scalar>(shapes: &[&AnyShape<T>], context: &'a dyn Debug) -> Self {
        let bounds = shapes.iter().map(|shape| shape.as_shape().bounds());
        let points: Vec<[T; 2]> = bounds.flat_map(|Bounds { min, max }| [min, max]).collect();
        let has_radius = shapes.iter().any(|shape| shape.radius() > T::zero());
        Self { size: extent(&[&points]), coordinate_ulp: ulp(reach(&points)), has_radius, context }
    }

    #[track_caller]
    pub fn assert_equal<V: PartialEq + Debug>(&self, actual: V, expected: V) {
        assert_eq!(actual, expected, "{:?}", self.context);
    }

    /// Asserts that the values differ by at most `tolerance`, apart from their rounding to `T`.
    #[track_caller]
    pub fn assert_near<T: Scalar>(&self, actual: T, expected: T, tolerance: f64) {
        let difference = (actual - expected).abs().to_f64().unwrap();
        assert!(
            actual == expected || difference <= tolerance + ulp(expected),
            "got {actual:?}, expected {expected:?} ± {tolerance:e} for {:?}",
            self.context
        );
    }

    /// Like `assert_near`, for a measurement whose sign is exact.
    #[track_caller]
    pub fn assert_measurement<T: Scalar>(&self, actual: T, expected: T, tolerance: f64) {
        self.assert_equal(actual.partial_cmp(&T::zero()), expected.partial_cmp(&T::zero()));
        self.assert_near(actual, expected, tolerance);
    }

    #[track_caller]
    pub fn assert_length<T: Scalar>(&self, actual: T, expected: T) {
        self.assert_measurement(actual, expected, 2e-14 * self.size);
    }

    #[track_caller]
    pub fn assert_point<T: Scalar>(&self, actual: [T; 2], expected: [T; 2], tolerance: f64) {
        self.assert_near(actual[0], expected[0], tolerance);
        self.assert_near(actual[1], expected[1], tolerance);
    }

    #[track_caller]
    pub fn assert_hit<T: Scalar>(&self, actual: Option<Hit<T>>, expected: Option<Hit<T>>) {
        self.assert_equal(actual.is_some(), expected.is_some());
        let Some((actual, expected)) = actual.zip(expected) else { return };
        // With a radius the stated error is on the gap, and a grazing hit takes its square root.
        let error = 2.0 * if self.has_radius { 1e-13_f64.sqrt() } else { 1e-9 };
        let time_tolerance = error * expected.time.to_f64().unwrap();
        self.assert_measurement(actual.time, expected.time, time_tolerance);
        self.assert_point(actual.point, expected.point, error * self.size + self.coordinate_ulp);
        self.assert_point(actual.normal, expected.normal, error);
    }
}
