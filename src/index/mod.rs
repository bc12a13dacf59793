//! Many shapes under one tree of bounding boxes.

// Rustdoc lists methods in the order of these modules.
mod build;
mod pairs;
mod near;
mod nearest;
mod cast;
mod edit;

use alloc::vec::Vec;
use core::fmt;

use crate::tree::{BoxTree, Editor, MAX_ITEMS, Refitter};

/// A list of [shapes](crate::Shape), indexed to answer questions about all of them at once.
///
/// Results are positions in the list, and are what a loop over all the shapes would give. They come
/// lazily, in an order that is the same on every run. The index takes about 42 bytes for each shape.
///
/// When a few shapes come, go or move, edit the index with [`push`](Self::push),
/// [`swap_remove`](Self::swap_remove) and [`replace`](Self::replace). It is quicker to call
/// [`update_shapes`](Self::update_shapes) if, between queries, more than about a tenth of the shapes
/// move a little, or a fiftieth move far.
///
/// ```
/// use polyhit::{Polygon, ShapeIndex};
///
/// let tile = |x: f64| Polygon::rectangle([x, 0.0], [2.0, 2.0], 0.0);
/// let tiles = vec![tile(0.0)?, tile(9.0)?, tile(2.0)?];
/// let index = ShapeIndex::new(&tiles);
/// assert!(index.pairs().eq([(0, 2)]));
/// assert!(index.containing([9.5, 0.5]).eq([1]));
/// assert!(index.intersecting(&tile(5.0)?).next().is_none());
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone)]
pub struct ShapeIndex<S> {
    shapes: Vec<S>,
    tree: BoxTree,
    /// The tables that edits need. They are built at the first edit, so an unedited index pays nothing.
    editor: Option<Editor>,
    /// The buffers of `update_shapes`. An edit discards them.
    refitter: Refitter,
}

#[track_caller]
fn check_count(count: usize) {
    assert!(count <= MAX_ITEMS, "a ShapeIndex holds at most {MAX_ITEMS} shapes, not {count}");
}

impl<S: fmt::Debug> fmt::Debug for ShapeIndex<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ShapeIndex").field(&self.shapes).finish()
    }
}
