//! Macros for the two choices that a kernel makes at run time: the instruction set and the number type.

/// Evaluates the body with `simd` bound to the best available instruction set.
///
/// On x86 the body is compiled for AVX2 and for the baseline. Further copies would cost more build
/// time than they gain in speed. Without `std` there is no detection, and the body uses the
/// instruction set that the build targets. Every function that the body calls with `simd` must be
/// forced inline, or that function is compiled for the baseline.
macro_rules! vectorized {
    (|$simd:ident| $body:expr) => {
        'dispatch: {
            #[cfg(all(target_feature = "sse2", not(disable_dispatch_avx2)))]
            {
                use fearless_simd::{Level, Simd};
                if let Some($simd) = Level::try_detect().unwrap_or(Level::baseline()).as_avx2() {
                    break 'dispatch $simd.vectorize(
                        #[inline(always)]
                        move || $body,
                    );
                }
            }
            break 'dispatch $crate::predicate::call_out_of_line(
                #[inline(always)]
                move || $crate::predicate::on_baseline!(|$simd| $body),
            );
        }
    };
}

/// Evaluates the body inline, with `simd` bound to an instruction set that needs no detection.
#[cfg(target_feature = "sse2")]
macro_rules! on_baseline {
    (|$simd:ident| $body:expr) => {{
        let $simd = fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2");
        $body
    }};
}

#[cfg(not(target_feature = "sse2"))]
macro_rules! on_baseline {
    (|$simd:ident| $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $body)
    };
}

/// Whether the target has vector instructions. Without them, each lane costs as much as a scalar.
pub(crate) const HAS_VECTORS: bool =
    cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128"));

/// Calls `body` without inlining it. Otherwise the caller would set up the body's stack frame on
/// every call, even when the body does not run.
#[inline(never)]
pub(crate) fn call_out_of_line<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Whether the instruction set has a fused multiply-add. This is a constant in each compiled copy of a
/// kernel.
#[inline(always)]
pub(crate) fn has_fused_multiply_add<S: fearless_simd::Simd>(_simd: S) -> bool {
    #[cfg(target_feature = "sse2")]
    return _simd.level().as_avx2().is_some();
    #[cfg(not(target_feature = "sse2"))]
    cfg!(target_feature = "neon")
}

/// Evaluates the body with `R` as a [`Real`](super::Real) type: `f64` if the coordinates are in the
/// safe range, and `Extended` otherwise.
macro_rules! with_real {
    ($in_safe_range:expr, $R:ident => $body:expr) => {
        if $in_safe_range {
            type $R = f64;
            $body
        } else {
            type $R = $crate::predicate::Extended;
            $body
        }
    };
}

pub(crate) use {on_baseline, vectorized, with_real};
