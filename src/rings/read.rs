//! Collects the caller's points and checks their coordinates.

use alloc::vec::Vec;

use num_traits::Float;

use super::graph::{Graph, Tag};
use crate::error::{Error, MAX_POINTS};
use crate::predicate::LANES;
use crate::scalar::{Point, is_finite, is_usable, widen_point};

/// A point, or a reference to one. `Marker` tells the two apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a point",
    note = "a point is anything that converts into `[T; 2]`, or a reference to that"
)]
pub trait IntoPoint<T, Marker> {
    fn into_point(self) -> [T; 2];
}

#[derive(Debug)]
pub struct Owned;
#[derive(Debug)]
pub struct Borrowed;

#[diagnostic::do_not_recommend]
impl<T, P: Into<[T; 2]>> IntoPoint<T, Owned> for P {
    #[inline(always)]
    fn into_point(self) -> [T; 2] {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl<T, P: Into<[T; 2]> + Copy> IntoPoint<T, Borrowed> for &P {
    #[inline(always)]
    fn into_point(self) -> [T; 2] {
        (*self).into()
    }
}

/// The size of the stack buffer. Inputs with fewer points than this need no allocation.
const STACK_POINTS: usize = LANES + 2;

/// The capacity to reserve for `items`. It is capped, because a `size_hint` can be arbitrarily
/// large.
fn capacity_hint(items: &impl Iterator) -> usize {
    items.size_hint().0.min(1 << 16)
}

/// Collects the points, checks that they are valid and number at least `min_count`, and passes them
/// to `build`.
#[inline(always)]
pub(crate) fn gather<T: Float, M, B>(
    points: impl IntoIterator<Item = impl IntoPoint<T, M>>,
    min_count: usize,
    build: impl FnOnce(&mut [[T; 2]]) -> Result<B, Error>,
) -> Result<B, Error> {
    let mut input = points.into_iter().map(IntoPoint::into_point);
    let mut stack = [[T::zero(); 2]; STACK_POINTS];
    let mut heap: Vec<[T; 2]>;
    let count = stack.iter_mut().zip(&mut input).map(|(slot, point)| *slot = point).count();
    // Checking the padding too saves a loop of unpredictable length.
    let are_usable = count < STACK_POINTS && check_points(&stack).is_ok();
    let points = if count < STACK_POINTS {
        &mut stack[..count]
    } else {
        heap = Vec::with_capacity(count + capacity_hint(&input));
        heap.extend(stack);
        input.take(MAX_POINTS + 1 - count).for_each(|point| heap.push(point));
        &mut heap[..]
    };
    if points.len() > MAX_POINTS {
        return Err(Error::TooManyPoints);
    }
    if !are_usable {
        check_points(points)?;
    }
    if points.len() < min_count {
        return Err(Error::TooFewPoints { count: points.len() });
    }
    build(points)
}

/// Checks that every coordinate is finite and exactly representable as an `f64`.
#[inline(always)]
pub(crate) fn check_points<T: Float>(points: &[[T; 2]]) -> Result<(), Error> {
    if points.iter().fold(true, |usable, &point| usable & is_usable(point)) {
        return Ok(());
    }
    let index = points.iter().take_while(|&&point| is_usable(point)).count();
    Err(if is_finite(points[index]) {
        Error::TooPrecise { index }
    } else {
        Error::NotFinite { index }
    })
}

/// Collects and checks the rings of every part.
pub(crate) fn read_parts<T: Float, M>(
    parts: impl IntoIterator<
        Item = impl IntoIterator<Item = impl IntoIterator<Item = impl IntoPoint<T, M>>>,
    >,
) -> Result<Graph, Error> {
    let (mut graph, mut points): (Graph, Vec<Point>) = (Graph::default(), Vec::new());
    // An empty ring or part counts as one point, so that an endless iterator of them still hits the
    // limit.
    let (mut count, mut ring, mut has_points): (usize, usize, bool) = (0, 0, false);
    let within_limit =
        |count: usize| if count > MAX_POINTS { Err(Error::TooManyPoints) } else { Ok(count) };
    for rings in parts {
        let (count_before, first_ring) = (count, ring as u32);
        for input in rings {
            let input = input.into_iter().take(MAX_POINTS + 1 - count).map(IntoPoint::into_point);
            points.clear();
            points.reserve(capacity_hint(&input));
            for point in input {
                if !is_usable(point) {
                    return Err(Error::BadRingPoint { ring, index: points.len() });
                }
                points.push(widen_point(point));
            }
            graph.add_ring(Tag { first_ring, ring: ring as u32, weight: 1 }, &points);
            has_points |= !points.is_empty();
            (count, ring) = (within_limit(count + points.len().max(1))?, ring + 1);
        }
        count = within_limit(count.max(count_before + 1))?;
    }
    if has_points { Ok(graph) } else { Err(Error::TooFewPoints { count: 0 }) }
}
