//! Applies a pose to edges, reusing their rings and the layout of their tree.

use num_traits::Float;

use super::distance::clearance;
use super::memo::Memo;
use super::runs::{Run, run_bounds};
use super::{Core, Edges};
use crate::pose::Pose;
use crate::predicate::{Path, SAFE_RANGE, is_in_safe_range, vectorized};
use crate::scalar::{smallest, widen, widen_point};

impl Edges {
    /// A lower bound on the distance from any vertex to an edge that does not end at that vertex.
    /// The rings stay valid if every vertex moves by less than half of this bound. The bound is
    /// zero if rings touch, or if finding a better one would take more than linear time.
    pub(crate) fn clearance(&self) -> f64 {
        self.clearance.get_or(|| {
            if self.touch_points.is_empty() { clearance(&Core::Edges(self)) } else { 0.0 }
        })
    }

    /// Overwrites `self` with `source`, posed and rounded to `T`. The caller must know that the
    /// result is valid.
    pub(crate) fn set_posed<T: Float>(&mut self, source: &Self, pose: &Pose<T>) {
        self.coordinates.resize(source.coordinates.len(), 0.0);
        let (edges, pose) = (&mut *self, *pose);
        vectorized!(|_simd| edges.place_vertices(source.path(), pose));
        self.refit(source);
    }

    /// Applies the pose to every point of `from`. The compiler vectorises this plain loop.
    #[inline(always)]
    fn place_vertices<T: Float>(&mut self, from: Path<'_>, pose: Pose<T>) {
        let (xs, ys) = self.coordinates.split_at_mut(from.xs.len());
        let is_always_in_range = SAFE_RANGE.contains(&widen(smallest::<T>()))
            && SAFE_RANGE.contains(&widen(T::max_value()));
        let mut in_safe_range = true;
        for ((x, y), (&old_x, &old_y)) in xs.iter_mut().zip(ys).zip(from.xs.iter().zip(from.ys)) {
            [*x, *y] = widen_point(pose.transform_point([old_x, old_y]));
            in_safe_range &= is_always_in_range || is_in_safe_range([*x, *y]);
        }
        self.in_safe_range = in_safe_range;
    }

    /// Updates all the other fields to match the new coordinates.
    fn refit(&mut self, source: &Self) {
        self.ring_ends.clone_from(&source.ring_ends);
        self.touch_points.clone_from(&source.touch_points);
        self.has_inside = source.has_inside;
        self.area_lower_bound = Memo::default();
        self.clearance = Memo::default();
        self.sort_line_ends();
        if let Some(layout) = &source.tree {
            let path = Path::new(&self.coordinates);
            let tree = self.tree.get_or_insert_with(|| layout.clone());
            tree.copy_from(layout);
            self.bounds = tree.refit(|run| run_bounds(path, Run(run).edges()));
        } else {
            self.tree = None;
            self.bounds = run_bounds(self.path(), Core::Edges(source).first_ring());
        }
    }
}
