//! A lazily computed number, for values that too few users need to justify computing them for every
//! shape.

use core::sync::atomic::{AtomicU32, Ordering};

/// A cache for an `f64` that is not negative. It stores the leading 32 bits plus one, so that zero
/// can mean "not yet computed". Threads that race to fill it all write the same value.
#[derive(Default)]
pub(super) struct Memo(AtomicU32);

impl Memo {
    /// The value, rounded towards zero. The first call gets it from `compute`.
    pub(super) fn get_or(&self, compute: impl FnOnce() -> f64) -> f64 {
        let mut stored = self.0.load(Ordering::Relaxed);
        if stored == 0 {
            stored = (compute().min(f64::MAX).to_bits() >> 32) as u32 + 1;
            self.0.store(stored, Ordering::Relaxed);
        }
        f64::from_bits(u64::from(stored - 1) << 32)
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(AtomicU32::new(self.0.load(Ordering::Relaxed)))
    }
}
