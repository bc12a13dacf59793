//! The shapes that intersect one shape, or are within a distance of it.

use super::ShapeIndex;
use crate::bounds::Bounds;
use crate::predicate::{bits, on_baseline, vectorized};
use crate::scalar::{ORIGIN, add_scaled, epsilon, smallest, widen};
use crate::shapes::{Core, LazyCore, Shape, ShapeRef, View};
use crate::tree::{BoxTree, Node, Search};

/// After this many nodes, a search tests branches against the shape itself.
const NODES_BEFORE_BRANCH_TESTS: usize = 16;

/// After this many items, a search looks for a box inside a convex query.
const ITEMS_BEFORE_INNER_BOX: usize = 32;

/// # Shapes near one shape
/// Each of these takes its shape by value or by reference.
impl<S: Shape> ShapeIndex<S> {
    /// The shapes that intersect one shape. About O(log n), plus one exact test for each shape
    /// whose bounding box is near it.
    #[inline]
    pub fn intersecting(
        &self,
        shape: impl Shape<Scalar = S::Scalar>,
    ) -> impl Iterator<Item = usize> {
        self.search(shape, 0.0, |shape, other| shape.intersects(other))
    }

    /// The shapes that contain a point, inside or on their boundary.
    ///
    /// Empty for a point that is not finite. About O(log n), plus one exact test for each bounding box
    /// that contains the point.
    #[inline]
    pub fn containing(&self, point: impl Into<[S::Scalar; 2]>) -> impl Iterator<Item = usize> {
        self.intersecting(point.into())
    }

    /// The shapes that are at most `distance` from one shape. Exact, at the cost of
    /// [`intersecting`](Self::intersecting). Empty if the distance is negative or NaN.
    ///
    /// ```
    /// let wells = polyhit::ShapeIndex::new([[3.0, 4.0], [9.0, 0.0]]);
    /// assert!(wells.within_distance([0.0, 0.0], 5.0).eq([0]));
    /// ```
    #[inline(always)]
    pub fn within_distance(
        &self,
        shape: impl Shape<Scalar = S::Scalar>,
        distance: S::Scalar,
    ) -> impl Iterator<Item = usize> {
        self.search(shape, widen(distance), move |shape, other| {
            shape.within_distance(other, distance)
        })
    }

    /// The shapes within `distance` of `shape`. `is_within` is the exact test.
    #[inline(always)]
    fn search(
        &self,
        shape: impl Shape<Scalar = S::Scalar>,
        distance: f64,
        is_within: impl Fn(&ShapeRef<'_, S::Scalar>, &S) -> bool,
    ) -> impl Iterator<Item = usize> {
        let mut candidates = Candidates::new(&self.tree, &shape.as_shape().view, distance);
        core::iter::from_fn(move || {
            let shape = shape.as_shape();
            loop {
                let (index, is_inside) = candidates.next(&shape.view)?;
                if is_inside || is_within(&shape, &self.shapes[index]) {
                    return Some(index);
                }
            }
        })
    }

    /// The shapes whose own [bounding boxes](crate::Polygon::bounds) intersect `bounds`, for culling.
    /// About O(log n), plus O(1) for each result. For the shapes that themselves intersect a box, pass
    /// it to [`intersecting`](Self::intersecting).
    ///
    /// ```
    /// use polyhit::{Bounds, Circle, ShapeIndex};
    ///
    /// let sprites = ShapeIndex::new([Circle::new([0.0, 0.0], 1.0)?, Circle::new([0.0, 9.0], 1.0)?]);
    /// let viewport = Bounds { min: [0.9, 0.9], max: [5.0, 5.0] };
    /// assert!(sprites.query_bounds(viewport).eq([0]));
    /// assert_eq!(sprites.intersecting(viewport).count(), 0);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[inline]
    pub fn query_bounds(&self, bounds: Bounds<S::Scalar>) -> impl Iterator<Item = usize> {
        let view = bounds.as_shape().view;
        let query = view.bounds_within(0.0);
        // The `bounds` of a round shape are rounded outwards to its float type, and its box in the tree
        // is not.
        let add_ulp = |side: f64| {
            side + (side.abs() * epsilon::<S::Scalar>() + widen(smallest::<S::Scalar>()))
        };
        let outer = View::of_box(Bounds {
            min: query.min.map(|side| -add_ulp(-side)),
            max: query.max.map(add_ulp),
        });
        let mut candidates =
            Candidates { inner_box: query, ..Candidates::new(&self.tree, &outer, 0.0) };
        core::iter::from_fn(move || candidates.next(&outer)).filter_map(
            move |(index, is_inside)| {
                (is_inside || self.shapes[index].as_shape().bounds().intersects_box(&bounds))
                    .then_some(index)
            },
        )
    }
}

/// A search for the items whose boxes may be within a distance of a shape.
struct Candidates<'a> {
    tree: &'a BoxTree,
    distance: f64,
    query: Bounds<f64>,
    /// Every point of this box is within `distance` of the shape.
    inner_box: Bounds<f64>,
    search: Search,
    /// The number of items and of nodes so far.
    item_count: usize,
    node_count: usize,
}

impl<'a> Candidates<'a> {
    #[inline(always)]
    fn new(tree: &'a BoxTree, shape: &View<'_>, distance: f64) -> Self {
        let (query, search) = (shape.bounds_within(distance), Search::new(tree.root));
        let inner_box =
            if matches!(shape.core, LazyCore::Box) { shape.bounds } else { Bounds::EMPTY };
        Self { tree, distance, query, inner_box, search, item_count: 0, node_count: 0 }
    }

    /// The next item, and whether it is known to be within the distance. `shape` must be the one that
    /// the search began with.
    #[inline(always)]
    fn next(&mut self, shape: &View<'_>) -> Option<(usize, bool)> {
        let position = match self.search.pop_item() {
            Some(position) => position,
            None if self.search.is_finished() => return None,
            None => {
                self.advance(shape);
                self.search.pop_item()?
            }
        };
        self.item_count += 1;
        if self.item_count == ITEMS_BEFORE_INNER_BOX && self.inner_box.is_empty() {
            self.inner_box = find_inner_box(*shape, self.distance);
        }
        let is_inside =
            !self.inner_box.is_empty() && self.inner_box.covers(&self.tree.bounds_at(position));
        Some((self.tree.child(position), is_inside))
    }

    #[inline]
    fn advance(&mut self, shape: &View<'_>) {
        vectorized!(|simd| {
            let (tree, distance, query) = (self.tree, self.distance, self.query);
            let (radius, node_count) = (shape.radius + distance, &mut self.node_count);
            self.search.advance(
                |position| tree.child(position),
                #[inline(always)]
                |level, node| {
                    let (node, is_large_search) =
                        (tree.node(node), *node_count >= NODES_BEFORE_BRANCH_TESTS);
                    let mut hits = node.hits(simd, &query);
                    *node_count += 1;
                    if radius > 0.0 && (level == 0 || is_large_search) {
                        hits &= !node.beyond(simd, &shape.bounds, radius);
                    }
                    if is_large_search && level > 0 {
                        hits &= !select_far_branches(hits, node, shape, distance);
                    }
                    hits
                },
            );
        });
    }
}

/// A bit for some of the `slots` whose boxes are further than `distance` from the shape.
///
/// The bounding box of a long diagonal shape is nearly all empty, so it meets many branches that are
/// far from the shape. Testing pays for a branch of less than half its size.
#[inline(never)]
fn select_far_branches(slots: u64, node: &Node, shape: &View<'_>, distance: f64) -> u64 {
    let max_size = if shape.is_box() { 0.0 } else { 0.5 * shape.bounds.half_perimeter() };
    let small = slots & on_baseline!(|simd| node.select_smaller(simd, max_size));
    let is_far = |&slot: &usize| !shape.is_within(&View::of_box(node.slot(slot)), distance);
    bits(small).filter(is_far).map(|slot| 1 << slot).sum()
}

/// A large box whose points are all within `distance` of a convex shape, or an empty box. The points
/// within that distance form a convex set, so exact tests of the four corners are enough.
#[cold]
fn find_inner_box(shape: View<'_>, distance: f64) -> Bounds<f64> {
    if matches!(shape.core, LazyCore::Stored(Core::Edges(_))) {
        return Bounds::EMPTY;
    }
    let outer = shape.bounds.grown(shape.radius + distance).clamped();
    let (centre, half_size) =
        (outer.centre(), add_scaled(add_scaled(ORIGIN, outer.max, 0.5), outer.min, -0.5));
    let mut boxes = [1.0, 0.7, 0.49, 0.3].into_iter().map(|scale| {
        Bounds::between(add_scaled(centre, half_size, -scale), add_scaled(centre, half_size, scale))
    });
    let is_inside = |inner: &Bounds<f64>| {
        inner.to_corners().into_iter().all(|corner| shape.is_within(&View::point(corner), distance))
    };
    boxes.find(is_inside).unwrap_or(Bounds::EMPTY)
}
