//! Conversions between the caller's float type and the `f64` that all the geometry runs in.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use num_traits::Float;

/// A point or a vector inside the crate.
pub(crate) type Point = [f64; 2];

pub(crate) const ORIGIN: Point = [0.0; 2];

/// The largest relative error of one rounding in `f64`, written u in the error bounds.
pub(crate) const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// Converts to `f64`. A value that cannot be converted becomes NaN.
#[inline(always)]
pub(crate) fn widen<T: Float>(value: T) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

#[inline(always)]
pub(crate) fn widen_point<T: Float>([x, y]: [T; 2]) -> Point {
    [widen(x), widen(y)]
}

/// Rounds to `T`. A value too large for `T` becomes infinity.
#[inline(always)]
pub(crate) fn narrow<T: Float>(value: f64) -> T {
    T::from(value).unwrap_or_else(|| match value.partial_cmp(&0.0) {
        Some(Ordering::Less) => T::neg_infinity(),
        Some(_) => T::infinity(),
        None => T::nan(),
    })
}

#[inline(always)]
pub(crate) fn narrow_point<T: Float>([x, y]: Point) -> [T; 2] {
    [narrow(x), narrow(y)]
}

/// Rounds a quantity that is known to be positive, without letting it become zero.
#[inline(always)]
pub(crate) fn narrow_positive<T: Float>(value: f64) -> T {
    narrow(max_of(value, widen(smallest::<T>())))
}

/// Rounds a quantity that is positive or zero. A positive value stays positive, and zero and NaN
/// stay as they are. There is no branch on which case applies.
#[inline(always)]
pub(crate) fn narrow_non_negative<T: Float>(value: f64) -> T {
    let floor = widen(smallest::<T>()).to_bits() * u64::from(value > 0.0);
    narrow(max_of(f64::from_bits(floor), value) + 0.0)
}

/// A run-time description of the caller's float type. Code that rounds to that type takes this
/// instead of a type parameter, so that it is compiled only once.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    pub(crate) epsilon: f64,
    pub(crate) smallest: f64,
    /// Rounds a point to the float type, and converts it back to `f64`.
    pub(crate) round: fn(Point) -> Point,
}

impl Precision {
    #[inline(always)]
    pub(crate) fn of<T: Float>() -> Self {
        let round: fn(Point) -> Point = |point| widen_point(narrow_point::<T>(point));
        Self { epsilon: epsilon::<T>(), smallest: widen(smallest::<T>()), round }
    }

    /// The gap between floats of about this magnitude.
    #[inline(always)]
    pub(crate) fn ulp(&self, magnitude: f64) -> f64 {
        max_of(leading_power(magnitude) * self.epsilon, self.smallest)
    }
}

/// The least value of `T` that is at least `a + b`.
#[inline]
pub(crate) fn sum_rounded_up<T: Float>(a: T, b: T) -> T {
    let sum = a + b;
    // Subtracting the larger operand from the sum is exact, so one of these tests detects a sum
    // that was rounded down.
    if sum - a < b || sum - b < a {
        // The step is between 0.6 and 1.2 of the gap to the next value, so adding it rounds to that
        // value.
        let step = max_of(sum.abs() * narrow(epsilon::<T>()) * narrow(0.6), smallest());
        sum + step
    } else {
        sum
    }
}

pub(crate) fn negate([x, y]: Point) -> Point {
    // Unlike `-x`, this leaves no negative zero.
    [0.0 - x, 0.0 - y]
}

/// `point + direction * length`.
pub(crate) fn add_scaled(point: Point, direction: Point, length: f64) -> Point {
    [point[0] + direction[0] * length, point[1] + direction[1] * length]
}

/// Scales a vector so that its larger component has magnitude 1, which keeps products with it from
/// overflowing or underflowing. The zero vector gives NaN.
#[inline(always)]
pub(crate) fn scaled_direction([x, y]: Point) -> Point {
    let size = max_of(x.abs(), y.abs());
    [x / size, y / size]
}

/// The machine epsilon of `T`: the gap between 1 and the next value. A type that is more precise
/// than `f64` gets the epsilon of `f64`, in which its results are computed.
///
/// `Float::epsilon` cannot be trusted, because it returns the epsilon of `f32` unless a type
/// overrides it. In binary, 4/3 is 1.0101…, so at any precision it lies a third of a gap from the
/// nearest float. The steps after that rounding are exact, and triple the error to one whole gap.
/// For `f32` and `f64` the compiler folds all of this to a constant.
#[inline(always)]
pub(crate) fn epsilon<T: Float>() -> f64 {
    let four_thirds: f64 = widen(narrow::<T>(4.0 / 3.0));
    (3.0 * (four_thirds - 1.0) - 1.0).abs()
}

/// The smallest positive value of `T`, a subnormal.
#[inline(always)]
pub(crate) fn smallest<T: Float>() -> T {
    T::min_positive_value() * narrow(epsilon::<T>())
}

#[inline(always)]
pub(crate) fn is_finite<T: Float>([x, y]: [T; 2]) -> bool {
    x.is_finite() & y.is_finite()
}

/// Whether both coordinates are finite, and unchanged by a conversion to `f64` and back.
#[inline(always)]
pub(crate) fn is_usable<T: Float>(point: [T; 2]) -> bool {
    let [x, y]: [T; 2] = narrow_point(widen_point(point));
    // Infinity minus itself is NaN, so this also rejects coordinates that are not finite.
    ((x - point[0]).is_zero()) & ((y - point[1]).is_zero())
}

/// Whether `a` comes strictly before `b`, by x and then by y.
#[inline(always)]
pub(crate) fn precedes<T: Float>(a: [T; 2], b: [T; 2]) -> bool {
    (a[0] < b[0]) | ((a[0] == b[0]) & (a[1] < b[1]))
}

/// The order of [`precedes`], for sorting.
#[inline(always)]
pub(crate) fn point_order<T: Float>(a: &[T; 2], b: &[T; 2]) -> Ordering {
    precedes(*b, *a).cmp(&precedes(*a, *b))
}

/// The lesser of two numbers that are not NaN. This is one instruction, whereas `f64::min` is
/// several.
#[inline(always)]
pub(crate) fn min_of<N: PartialOrd>(a: N, b: N) -> N {
    if a < b { a } else { b }
}

/// The greater of two numbers that are not NaN.
#[inline(always)]
pub(crate) fn max_of<N: PartialOrd>(a: N, b: N) -> N {
    if a > b { a } else { b }
}

/// 2 to the given power, which must lie in -1022..=1023.
pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The greatest power of two that is at most `|value|`, or zero for a subnormal.
pub(crate) fn leading_power(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits())
}

/// An integer key that orders floats as `<` does. The compiler selects between integers without a
/// branch, which it does not do for floats.
pub(crate) fn float_key(value: f64) -> u64 {
    // Adding zero turns -0 into +0.
    let bits = (value + 0.0).to_bits();
    // Flip every bit of a negative value, and only the sign bit of any other.
    let flipped_bits = (bits as i64 >> 63) as u64 | 1 << 63;
    bits ^ flipped_bits
}

/// The index of the lowest of the leftmost points.
#[inline(always)]
pub(crate) fn find_first_vertex<T: Float>(points: impl Iterator<Item = [T; 2]>) -> usize {
    let (mut first, mut least): (usize, u128) = (0, u128::MAX);
    for (index, point) in points.enumerate() {
        let [x, y] = widen_point(point).map(float_key);
        let key = u128::from(x) << 64 | u128::from(y);
        (first, least) = select_unpredictable(key < least, (index, key), (first, least));
    }
    first
}

#[cfg(test)]
mod tests {
    use half::{bf16, f16};

    use super::{epsilon, smallest};

    #[test]
    fn the_derived_limits_are_those_of_each_format() {
        assert_eq!((epsilon::<f64>(), smallest()), (f64::EPSILON, f64::from_bits(1)));
        assert_eq!((epsilon::<f32>(), smallest()), (f32::EPSILON.into(), f32::from_bits(1)));
        assert_eq!((epsilon::<f16>(), smallest()), (f16::EPSILON.into(), f16::from_bits(1)));
        assert_eq!((epsilon::<bf16>(), smallest()), (bf16::EPSILON.into(), bf16::from_bits(1)));
    }
}
