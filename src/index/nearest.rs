//! Shapes in order of distance: a search for the nearest, then for the next 8, the next 64 and so on.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::ShapeIndex;
use crate::bounds::Bounds;
use crate::predicate::{bits, vectorized};
use crate::scalar::{epsilon, max_of, narrow, power_of_two, smallest, widen};
use crate::shapes::{Shape, ShapeRef, View};
use crate::tree::{BoxTree, WIDTH, best_first};

/// (bits of the distance, position in the list). Non-negative floats sort in the order of their bits.
type Rank = (u64, usize);

/// The first two batches need no allocation.
type Ranks = SmallVec<[Rank; 2 * WIDTH]>;

/// # Nearest shapes
impl<S: Shape> ShapeIndex<S> {
    /// Every shape with its [distance](crate::Polygon::distance) from one shape, nearest first.
    ///
    /// Equal distances come in the order of the list. The iterator is lazy, and the first k
    /// shapes take about O(log n + k log k).
    ///
    /// ```
    /// let wells = polyhit::ShapeIndex::new([[9.0, 0.0], [3.0, 4.0]]);
    /// assert_eq!(wells.nearest([0.0, 0.0]).next(), Some((1, 5.0)));
    /// ```
    pub fn nearest(
        &self,
        shape: impl Shape<Scalar = S::Scalar>,
    ) -> impl Iterator<Item = (usize, S::Scalar)> {
        // The batch is stored in reverse. Its size becomes zero when the shapes have run out.
        let (mut batch, mut batch_size): (Ranks, usize) = (Ranks::new(), 1);
        let mut last: Option<Rank> = None;
        core::iter::from_fn(move || {
            if batch.is_empty() && batch_size > 0 {
                self.find_nearest_after(&shape.as_shape(), last, batch_size, &mut batch);
                batch_size = if batch.len() == batch_size { batch_size * WIDTH } else { 0 };
            }
            last = batch.pop();
            last.map(|(distance, index)| (index, narrow(f64::from_bits(distance))))
        })
    }

    /// Fills `best` with the `count` nearest shapes that rank after `last`, in reverse order.
    fn find_nearest_after(
        &self,
        shape: &ShapeRef<'_, S::Scalar>,
        last: Option<Rank>,
        count: usize,
        best: &mut Ranks,
    ) {
        visit_near(&self.tree, &shape.view, &mut |index, limit| {
            let rank: Rank = (widen(shape.distance(&self.shapes[index])).to_bits(), index);
            if Some(rank) <= last {
                return limit;
            }
            best.push(rank);
            if best.len() != count && best.len() != 2 * count {
                return limit;
            }
            let distance = f64::from_bits(best.select_nth_unstable(count - 1).1.0);
            best.truncate(count);
            // Pad the limit, so that shapes whose distances round to a tie with it are still visited.
            distance * (1.0 + epsilon::<S::Scalar>()) + widen(smallest::<S::Scalar>())
        });
        best.sort_unstable();
        best.truncate(count);
        best.reverse();
    }
}

/// Visits items roughly from the nearest to the furthest. `visit` gets an item and the current limit on
/// the distance, and returns a new limit. Branches beyond the limit are skipped.
fn visit_near(tree: &BoxTree, shape: &View<'_>, visit: &mut dyn FnMut(usize, f64) -> f64) {
    if !shape.is_empty() {
        vectorized!(|simd| {
            let query = shape.padded_bounds();
            best_first(
                simd,
                tree.root,
                f64::INFINITY,
                |position| tree.child(position),
                #[inline(always)]
                |level, node| {
                    let node = tree.node(node);
                    let mut keys = node.distances(simd, &query);
                    // The distance between boxes is a poor bound near a long diagonal shape, so measure to the shape.
                    if level > 0 && shape.get_point().is_none() {
                        let is_close = keys.simd_lt(query.half_perimeter()).to_bitmask();
                        for slot in bits(
                            is_close
                                & node.select_smaller(simd, 0.5 * shape.bounds.half_perimeter()),
                        ) {
                            keys[slot] =
                                max_of(keys[slot], least_distance(shape, &node.slot(slot)));
                        }
                    }
                    keys
                },
                |position, limit| visit(tree.child(position), limit),
            );
        });
    }
}

/// A lower bound on the measured distance from a shape to anything in a box.
#[inline(never)]
fn least_distance(shape: &View<'_>, branch: &Bounds<f64>) -> f64 {
    let distance: f64 = shape.compute_distance(&View::of_box(*branch)).min(f64::MAX);
    // The margin is far wider than the rounding error of a distance, which scales with this size.
    let size: f64 = distance + shape.padded_bounds().half_perimeter();
    distance - (size * power_of_two(-40) + f64::MIN_POSITIVE)
}
