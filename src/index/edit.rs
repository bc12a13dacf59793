//! Adding, removing and replacing shapes.

use alloc::vec::Vec;

use super::{ShapeIndex, check_count};
use crate::shapes::Shape;
use crate::tree::{BoxTree, Editor, Refitter};

/// # Editing
/// Each edit of one shape takes O(log n), amortised. The first edit takes O(n), and so does the rebuild that follows
/// about every n / 8 changes. Rebuilding keeps queries within about 1.5 times their cost on a new index.
impl<S: Shape> ShapeIndex<S> {
    /// Lets `edit` change, add, remove or reorder any of the shapes, indexes them again, and returns
    /// the result of `edit`. About O(n). The index stays consistent if `edit` panics.
    ///
    /// While the shapes keep their positions in the list and move little, the tree keeps its layout
    /// and the call does not allocate.
    ///
    /// # Panics
    /// If there are more than 2<sup>30</sup> shapes.
    ///
    /// ```
    /// let mut drops = polyhit::ShapeIndex::new([[0.0, 0.5], [4.0, 3.0]]);
    /// drops.update_shapes(|drops| {
    ///     drops.iter_mut().for_each(|[_, y]| *y -= 1.0);
    ///     drops.retain(|&[_, y]| y > 0.0);
    /// });
    /// assert!(drops.containing([4.0, 2.0]).eq([0]));
    /// ```
    pub fn update_shapes<R>(&mut self, edit: impl FnOnce(&mut Vec<S>) -> R) -> R {
        let guard = ReindexOnDrop(self);
        edit(&mut guard.0.shapes)
    }

    /// Adds a shape at the end of the list, like [`Vec::push`](alloc::vec::Vec::push).
    ///
    /// # Panics
    /// If the index already holds 2<sup>30</sup> shapes.
    ///
    /// ```
    /// use polyhit::{Circle, ShapeIndex};
    ///
    /// let mut coins = ShapeIndex::default();
    /// coins.push(Circle::new([4.0, 0.0], 0.5)?);
    /// assert!(coins.containing([4.0, 0.5]).eq([0]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[track_caller]
    pub fn push(&mut self, shape: S) {
        check_count(self.shapes.len() + 1);
        let bounds = shape.as_shape().view.padded_bounds();
        let (editor, tree) = self.editor();
        editor.push(tree, &bounds);
        self.shapes.push(shape);
    }

    /// Removes and returns the shape at a position, and moves the last shape there, like
    /// [`Vec::swap_remove`](alloc::vec::Vec::swap_remove). Do the same to any list of your own.
    ///
    /// # Panics
    /// If the position is out of range. The index is then unchanged.
    ///
    /// ```
    /// let mut wells = polyhit::ShapeIndex::new([[0.0, 0.0], [5.0, 0.0], [9.0, 0.0]]);
    /// let mut names = vec!["west", "middle", "east"];
    /// assert_eq!((wells.swap_remove(0), names.swap_remove(0)), ([0.0, 0.0], "west"));
    /// assert!(wells.containing([9.0, 0.0]).map(|well| names[well]).eq(["east"]));
    /// ```
    #[track_caller]
    pub fn swap_remove(&mut self, position: usize) -> S {
        self.check_position(position);
        let (editor, tree) = self.editor();
        editor.swap_remove(tree, position);
        self.shapes.swap_remove(position)
    }

    /// Puts a shape in place of the one at a position, and returns the old one.
    ///
    /// # Panics
    /// If the position is out of range. The index is then unchanged.
    ///
    /// ```
    /// use polyhit::{Polygon, Pose, ShapeIndex};
    ///
    /// let lift = Polygon::rectangle([0.0, 0.0], [2.0, 0.5], 0.0)?;
    /// let mut level = ShapeIndex::new([lift.clone()]);
    /// level.replace(0, lift.posed(Pose::translation([0.0, 3.0]))?);
    /// assert!(level.containing([0.0, 3.0]).eq([0]));
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[track_caller]
    pub fn replace(&mut self, position: usize, shape: S) -> S {
        self.check_position(position);
        let bounds = shape.as_shape().view.padded_bounds();
        let (editor, tree) = self.editor();
        editor.replace(tree, position, &bounds);
        core::mem::replace(&mut self.shapes[position], shape)
    }

    #[track_caller]
    fn check_position(&self, position: usize) {
        let count = self.shapes.len();
        assert!(position < count, "position {position} is out of range for {count} shapes");
    }

    fn editor(&mut self) -> (&mut Editor, &mut BoxTree) {
        let editor = self.editor.get_or_insert_with(|| {
            self.refitter = Refitter::default();
            Editor::new(&self.tree, self.shapes.len())
        });
        (editor, &mut self.tree)
    }
}

/// Appends shapes in O(log n) each, amortised.
impl<S: Shape> Extend<S> for ShapeIndex<S> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, shapes: I) {
        let shapes = shapes.into_iter();
        // Packing a shape costs about a sixteenth as much as inserting it.
        if shapes.size_hint().0 > self.shapes.len() / 16 {
            self.update_shapes(|list| list.extend(shapes));
        } else {
            shapes.for_each(|shape| self.push(shape));
        }
    }
}

/// Indexes the shapes again when it is dropped, which also happens during a panic.
struct ReindexOnDrop<'a, S: Shape>(&'a mut ShapeIndex<S>);

impl<S: Shape> Drop for ReindexOnDrop<'_, S> {
    fn drop(&mut self) {
        let ShapeIndex { shapes, tree, editor, refitter } = self.0;
        check_count(shapes.len());
        *editor = None;
        refitter.update(tree, shapes.iter().map(|shape| shape.as_shape().view.padded_bounds()));
    }
}
