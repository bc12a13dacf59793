//! The cached bounding-box test that runs ahead of a rival's own test.

use num_traits::Float;
use polyhit::Bounds;

/// A rival's shape with its bounding box cached.
pub struct Shape<T, S> {
    pub bounds: Bounds<T>,
    pub inner: S,
}

/// The cached box test, and then `test`.
#[inline(always)]
pub fn if_boxes_meet<T: Float, S, A: Default>(
    [a, b]: &[Shape<T, S>; 2],
    test: impl FnOnce(&S, &S) -> A,
) -> A {
    if boxes_meet(a.bounds, b.bounds) { test(&a.inner, &b.inner) } else { A::default() }
}

#[inline(always)]
pub fn boxes_meet<T: Float>(p: Bounds<T>, q: Bounds<T>) -> bool {
    (p.min[0] <= q.max[0])
        & (q.min[0] <= p.max[0])
        & (p.min[1] <= q.max[1])
        & (q.min[1] <= p.max[1])
}
