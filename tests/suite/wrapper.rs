//! Float types other than `f32` and `f64`: a wrapper with only the required methods, and half floats.

use std::num::FpCategory;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use crate::common::adversarial::{cast, nudge};
use crate::common::{Scalar, aligned_box, cases, wide};
use half::{bf16, f16};
use num_traits::{Float, Num, NumCast, One, ToPrimitive, Zero};
use polyhit::{Circle, Error, Polygon, ShapeIndex};

/// An `f64` that keeps every default method of `Float`, so it reports the epsilon of `f32`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Wrapper(f64);

macro_rules! forward_operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wrapper {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

/// Implements methods of one signature by calling those of `f64`.
macro_rules! forward {
    (fn() -> Self: $($name:ident)*) => {
        $(fn $name() -> Self { Self(<f64 as Float>::$name()) })*
    };
    (fn(self) -> Self: $($name:ident)*) => {
        $(fn $name(self) -> Self { Self(Float::$name(self.0)) })*
    };
    (fn(self, Self) -> Self: $($name:ident)*) => {
        $(fn $name(self, other: Self) -> Self { Self(Float::$name(self.0, other.0)) })*
    };
    (fn(self) -> $output:ty: $($name:ident)*) => {
        $(fn $name(self) -> $output { Float::$name(self.0) })*
    };
}

forward_operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);

impl Neg for Wrapper {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Zero for Wrapper {
    fn zero() -> Self {
        Self(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

impl One for Wrapper {
    fn one() -> Self {
        Self(1.0)
    }
}

impl Num for Wrapper {
    type FromStrRadixErr = <f64 as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        f64::from_str_radix(text, radix).map(Self)
    }
}

impl ToPrimitive for Wrapper {
    fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    fn to_f64(&self) -> Option<f64> {
        Some(self.0)
    }
}

impl NumCast for Wrapper {
    fn from<N: ToPrimitive>(value: N) -> Option<Self> {
        value.to_f64().map(Self)
    }
}

impl Float for Wrapper {
    forward!(fn() -> Self: nan infinity neg_infinity neg_zero min_value min_positive_value max_value);
    forward!(fn(self) -> Self: floor ceil round trunc fract abs signum recip sqrt cbrt exp exp2 exp_m1);
    forward!(fn(self) -> Self: ln ln_1p log2 log10 sin cos tan asin acos atan);
    forward!(fn(self) -> Self: sinh cosh tanh asinh acosh atanh);
    forward!(fn(self, Self) -> Self: powf log max min abs_sub hypot atan2);
    forward!(fn(self) -> bool: is_nan is_infinite is_finite is_normal is_sign_positive is_sign_negative);
    forward!(fn(self) -> FpCategory: classify);
    forward!(fn(self) -> (u64, i16, i8): integer_decode);

    fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0.mul_add(factor.0, term.0))
    }

    fn powi(self, power: i32) -> Self {
        Self(self.0.powi(power))
    }

    fn sin_cos(self) -> (Self, Self) {
        (self.sin(), self.cos())
    }
}

/// A square of side 1 with a dent of the given depth in its lower side.
fn dented_square<T: Scalar>(depth: f64) -> Result<Polygon<T>, Error> {
    Polygon::new([[0.0, 0.0], [0.5, depth], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(cast::<T>))
}

#[test]
fn only_dents_within_the_precision_of_the_type_are_forgiven() {
    assert_eq!(Wrapper::epsilon(), Wrapper(f32::EPSILON.into()));
    assert_eq!(dented_square::<Wrapper>(1e-9), Err(Error::Dent { index: 1 }));
    assert!(dented_square::<Wrapper>(1e-16).is_ok());
    assert!(dented_square::<f32>(1e-9).is_ok());
    assert!(dented_square::<f16>(1e-3).is_ok() && dented_square::<bf16>(1e-3).is_ok());
    assert_eq!(dented_square::<f16>(0.01), Err(Error::Dent { index: 1 }));
}

/// The results that depend on the precision of `T`, for a circle near a box.
fn rounded_results<T: Scalar>(center: [f64; 2], radius: f64) -> Vec<Option<[f64; 2]>> {
    let circle = Circle::new(cast::<T>(center), T::from(radius).unwrap()).unwrap();
    let block = aligned_box::<T>(-0.7, -0.7, 0.7, 0.7);
    // This motion leads into the block by less than the epsilon of `f32`.
    let [x, y] = block.penetration(&circle).map_or([1.0, 0.0], |overlap| wide(overlap.normal));
    let motion = cast::<T>([y - 1e-10 * x, -x - 1e-10 * y]);
    let index = ShapeIndex::new([block.clone()]);
    let speck = aligned_box::<T>(0.0, 0.0, 1e-200, 1e-200);
    let results = [
        Some(circle.bounds().min),
        Some(circle.bounds().max),
        Some([speck.area(); 2]),
        block.penetration(&circle).map(|overlap| overlap.push()),
        circle.cast_ray(cast::<T>([5.0, 0.1]), cast::<T>([-1.0, 0.0])).map(|hit| hit.point),
        circle.sweep(motion, &block).map(|hit| hit.point),
        index.sweep(&circle, motion, |_| true).map(|(_, hit)| hit.point),
    ];
    results.map(|result| result.map(wide)).to_vec()
}

#[test]
fn a_wrapper_rounds_exactly_as_f64_does() {
    for mut random in cases(300) {
        let center = [random.between(-1.5, 1.5), random.between(-1.5, 1.5)];
        let radius = random.between(0.1, 1.0);
        assert_eq!(
            rounded_results::<Wrapper>(center, radius),
            rounded_results::<f64>(center, radius)
        );
    }
}

fn results_round_to_the_next_value<T: Scalar>() {
    let (zero, one) = (T::zero(), T::one());
    let smallest = nudge(zero, true);
    let speck = Polygon::new([[zero, zero], [smallest, zero], [zero, smallest]]).unwrap();
    assert_eq!(speck.area(), smallest);
    assert_eq!(Circle::new([one, one], smallest).unwrap().bounds().max, [nudge(one, true); 2]);
}

#[test]
fn half_floats_round_up_by_one_of_their_own_ulps() {
    results_round_to_the_next_value::<f16>();
    results_round_to_the_next_value::<bf16>();
}
