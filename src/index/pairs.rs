//! Pairs of shapes that intersect. The tree finds pairs of bounding boxes, and each gets the exact test.

use alloc::vec::Vec;

use super::ShapeIndex;
use crate::shapes::{Core, LazyCore, Shape};
use crate::tree::BoxPairs;

/// # Intersecting pairs
impl<S: Shape> ShapeIndex<S> {
    /// Every `(i, j)` with `i < j` whose shapes intersect, once each. Touching counts.
    ///
    /// It costs about O(n log n), plus one exact test for each pair of bounding boxes that meet.
    /// The iterator holds only a few hundred pairs at a time.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.select_own_pairs(BoxPairs::within(&self.tree))
    }

    /// [`pairs`](Self::pairs) on rayon's threads. When collected, they come in the same order.
    ///
    /// Needs the `rayon` feature.
    ///
    /// ```
    /// use polyhit::{Polygon, ShapeIndex};
    /// use rayon::iter::ParallelIterator;
    ///
    /// let tile = Polygon::rectangle([0.0, 0.0], [2.0, 2.0], 0.0)?;
    /// assert_eq!(ShapeIndex::new(vec![tile; 100]).par_pairs().count(), 4950);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn par_pairs(&self) -> impl rayon::iter::ParallelIterator<Item = (usize, usize)>
    where
        S: Sync,
    {
        use rayon::prelude::*;
        BoxPairs::par_within(&self.tree).flat_map_iter(|boxes| self.select_own_pairs(boxes))
    }

    /// Every `(i, j)` where shape `i` of this index intersects shape `j` of the other.
    ///
    /// The two may hold different kinds of shape. The cost is like that of [`pairs`](Self::pairs).
    ///
    /// ```
    /// use polyhit::{Polygon, Region, ShapeIndex};
    ///
    /// let zones = ShapeIndex::new(vec![Region::new([[0.0, 0.0], [4.0, 2.0], [0.0, 4.0], [2.0, 2.0]])?]);
    /// let hut = |x: f64| Polygon::rectangle([x, 2.0], [1.0, 1.0], 0.0);
    /// let huts = ShapeIndex::new(vec![hut(0.5)?, hut(3.0)?]);
    /// assert!(zones.join(&huts).eq([(0, 1)]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    pub fn join<'a, O: Shape<Scalar = S::Scalar>>(
        &'a self,
        other: &'a ShapeIndex<O>,
    ) -> impl Iterator<Item = (usize, usize)> {
        select_intersecting(
            &self.shapes,
            &other.shapes,
            BoxPairs::across([&self.tree, &other.tree]),
        )
    }

    fn select_own_pairs<'a>(&'a self, boxes: BoxPairs<'a>) -> impl Iterator<Item = (usize, usize)> {
        select_intersecting(&self.shapes, &self.shapes, boxes).map(|(i, j)| (i.min(j), i.max(j)))
    }
}

/// The pairs of `candidates` whose shapes intersect. They are tested in batches.
fn select_intersecting<'a, A: Shape, B: Shape<Scalar = A::Scalar>>(
    lhs: &'a [A],
    rhs: &'a [B],
    mut candidates: BoxPairs<'a>,
) -> impl Iterator<Item = (usize, usize)> {
    let (mut batch, mut taken): (Vec<[u32; 2]>, usize) = (Vec::new(), 0);
    core::iter::from_fn(move || {
        while taken == batch.len() {
            taken = 0;
            candidates.next_batch(&mut batch)?;
            retain_intersecting(lhs, rhs, &mut batch);
        }
        taken += 1;
        Some((batch[taken - 1][0] as usize, batch[taken - 1][1] as usize))
    })
}

fn retain_intersecting<A: Shape>(
    lhs: &[A],
    rhs: &[impl Shape<Scalar = A::Scalar>],
    batch: &mut Vec<[u32; 2]>,
) {
    // The shapes are scattered in memory. Reading a little of each first lets their cache misses
    // overlap.
    for &[i, j] in &*batch {
        prefetch(&lhs[i as usize]);
        prefetch(&rhs[j as usize]);
    }
    // Keeping pairs without a branch lets one test start before the last has ended.
    let (pairs, mut kept): (&mut [[u32; 2]], usize) = (batch, 0);
    for index in 0..pairs.len() {
        let [i, j] = pairs[index];
        pairs[kept] = [i, j];
        kept += usize::from(lhs[i as usize].as_shape().intersects(&rhs[j as usize]));
    }
    batch.truncate(kept);
}

/// Starts to load the parts of a shape that a test reads first.
#[inline(always)]
fn prefetch(shape: &impl Shape) {
    let shape = shape.as_shape().view;
    core::hint::black_box(shape.bounds.min[0]);
    if let LazyCore::Stored(Core::Convex(convex)) | LazyCore::Posed(convex, _) = shape.core {
        convex.prefetch();
    }
}
