//! Building an index, and reading its shapes back.

use alloc::vec::{self, Vec};
use core::ops::Index;
use core::slice;

use super::{ShapeIndex, check_count};
use crate::bounds::Bounds;
use crate::shapes::Shape;
use crate::tree::{BoxTree, Refitter};

/// # Construction and parts
impl<S: Shape> ShapeIndex<S> {
    /// Indexes shapes, or references to them: `new(&list)` borrows. About O(n).
    ///
    /// # Panics
    /// If there are more than 2<sup>30</sup> shapes.
    #[must_use]
    pub fn new(shapes: impl IntoIterator<Item = S>) -> Self {
        let shapes: Vec<S> = shapes.into_iter().collect();
        check_count(shapes.len());
        let boxes: Vec<Bounds<f64>> =
            shapes.iter().map(|shape| shape.as_shape().view.padded_bounds()).collect();
        Self { tree: BoxTree::new(&boxes), shapes, editor: None, refitter: Refitter::default() }
    }

    /// Gives the shapes back.
    #[must_use]
    pub fn into_shapes(self) -> Vec<S> {
        self.shapes
    }

    /// The list of shapes that results refer to.
    #[must_use]
    pub fn shapes(&self) -> &[S] {
        &self.shapes
    }

    /// The number of shapes.
    #[must_use]
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether the index has no shapes.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub(crate) fn tree(&self) -> &BoxTree {
        &self.tree
    }
}

impl<S: Shape> FromIterator<S> for ShapeIndex<S> {
    fn from_iter<I: IntoIterator<Item = S>>(shapes: I) -> Self {
        Self::new(shapes)
    }
}

impl<S> Index<usize> for ShapeIndex<S> {
    type Output = S;

    #[inline]
    #[track_caller]
    fn index(&self, position: usize) -> &S {
        &self.shapes[position]
    }
}

impl<S> IntoIterator for ShapeIndex<S> {
    type Item = S;
    type IntoIter = vec::IntoIter<S>;

    fn into_iter(self) -> Self::IntoIter {
        self.shapes.into_iter()
    }
}

impl<'a, S> IntoIterator for &'a ShapeIndex<S> {
    type Item = &'a S;
    type IntoIter = slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.shapes.iter()
    }
}

impl<S: Shape> Default for ShapeIndex<S> {
    fn default() -> Self {
        Self::new([])
    }
}
