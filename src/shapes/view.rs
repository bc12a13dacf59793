//! The view that queries have of any shape: a core and a radius, in `f64`.

use core::fmt;
use core::marker::PhantomData;

use num_traits::Float;

use super::Shape;
use super::placement::Placement;
use crate::bounds::Bounds;
use crate::convex::{Convex, Operand};
use crate::edges::Core;
use crate::predicate::upper_bound;
use crate::scalar::{Point, is_finite, max_of, widen_point};

/// A borrowed view of any shape, from [`Shape::as_shape`]. A list of views can mix kinds of shape.
///
/// ```
/// use polyhit::{Circle, Polygon, Shape};
///
/// let (ball, tile) = (Circle::new([0.0, 0.0], 1.0)?, Polygon::rectangle([2.0, 0.0], [2.0, 2.0], 0.0)?);
/// let views = [ball.as_shape(), tile.as_shape()];
/// assert!(views.iter().all(|view| view.contains_point([1.0, 0.0])));
/// # Ok::<(), polyhit::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct ShapeRef<'a, T> {
    pub(crate) view: View<'a>,
    scalar: PhantomData<T>,
}

/// A core and a radius. Code that takes this is compiled once for all float types.
#[derive(Clone, Copy)]
pub(crate) struct ShapeF64<C> {
    /// The bounding box of the core, without the radius. For [`LazyCore::Posed`] it may be larger.
    pub(crate) bounds: Bounds<f64>,
    pub(crate) core: C,
    pub(crate) radius: f64,
    /// Whether the radius is positive. When the type of shape is known, the compiler folds this away.
    pub(crate) is_round: bool,
}

/// A shape whose core may not have been computed yet.
pub(crate) type View<'a> = ShapeF64<LazyCore<'a>>;

/// A shape whose core the kernels can read.
pub(crate) type Resolved<'a> = ShapeF64<Core<'a>>;

/// A core, or the few numbers from which [`View::resolve`] computes one.
#[derive(Clone, Copy)]
pub(crate) enum LazyCore<'a> {
    Stored(Core<'a>),
    /// The diagonal of the bounding box that rises from left to right, or the one that falls.
    Segment {
        is_rising: bool,
    },
    /// The bounding box itself, which has an area.
    Box,
    /// A polygon under a pose.
    Posed(&'a Convex, &'a Placement),
}

impl<'a, T: Float> ShapeRef<'a, T> {
    pub(crate) fn new(view: View<'a>) -> Self {
        Self { view, scalar: PhantomData }
    }

    pub(crate) fn of_core(core: Core<'a>) -> Self {
        Self::new(View::new(core.bounds(), LazyCore::Stored(core)))
    }

    pub(crate) fn point(point: [T; 2]) -> Self {
        Self::new(View::point(widen_point(point)))
    }
}

impl<C> ShapeF64<C> {
    pub(crate) fn new(bounds: Bounds<f64>, core: C) -> Self {
        Self { bounds, core, radius: 0.0, is_round: false }
    }

    pub(crate) fn with_radius(self, radius: f64) -> Self {
        Self { radius, is_round: true, ..self }
    }

    /// The bounding box including the radius, rounded outwards.
    #[inline(always)]
    pub(crate) fn padded_bounds(&self) -> Bounds<f64> {
        self.bounds.padded(self.radius)
    }
}

impl<'a> View<'a> {
    pub(crate) fn point(point: Point) -> Self {
        Self::new(Bounds { min: point, max: point }, LazyCore::Stored(Core::Point(point)))
    }

    #[inline(always)]
    pub(crate) fn segment([a, b]: [Point; 2]) -> Self {
        Self::new(
            Bounds::between(a, b),
            LazyCore::Segment { is_rising: (a[0] < b[0]) == (a[1] < b[1]) },
        )
    }

    /// The finite points of a box, which may have infinite sides or be empty.
    #[inline(always)]
    pub(crate) fn of_box(Bounds { min, max }: Bounds<f64>) -> Self {
        // A NaN stays a NaN, and a side at the wrong infinity leaves `min` above `max`.
        let min = min.map(|side| if side < f64::MIN { f64::MIN } else { side });
        let max = max.map(|side| if side > f64::MAX { f64::MAX } else { side });
        if (min[0] < max[0]) & (min[1] < max[1]) {
            Self::new(Bounds { min, max }, LazyCore::Box)
        } else if min == max {
            Self::point(min)
        } else if (min[0] <= max[0]) & (min[1] <= max[1]) {
            Self::segment([min, max])
        } else {
            Self::point([f64::NAN; 2])
        }
    }

    /// Whether the shape is a box, a line or a half-line that has an infinite side.
    #[inline(always)]
    pub(crate) fn is_unbounded(&self) -> bool {
        let Bounds { min, max } = self.bounds;
        let is_box = match self.core {
            LazyCore::Segment { .. } => !self.is_round && (min[0] == max[0] || min[1] == max[1]),
            core => matches!(core, LazyCore::Box),
        };
        is_box && self.bounds.max_coordinate() == f64::MAX
    }

    /// The same shape, with any infinite side moved to a few times the finite coordinates of the
    /// shape and of `window`. From `window` that side is still the furthest, and rounding errors no
    /// longer scale with `f64::MAX`.
    #[inline(always)]
    pub(crate) fn crop_unbounded(&self, window: &Bounds<f64>) -> Self {
        if !self.is_unbounded() {
            return *self;
        }
        let Bounds { min, max } = self.bounds;
        let sides = [min, max, window.min, window.max].into_iter().flatten().map(f64::abs);
        let limit = 8.0 * sides.filter(|&side| side < f64::MAX).fold(f64::MIN_POSITIVE, max_of);
        let (min, max) = (self.bounds.clamp([-limit; 2]), self.bounds.clamp([limit; 2]));
        Self { bounds: Bounds { min, max }, ..*self }
    }

    pub(crate) fn get_point(&self) -> Option<Point> {
        if let LazyCore::Stored(Core::Point(point)) = self.core { Some(point) } else { None }
    }

    /// Whether the shape has no points. It is then a point that is not finite.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.get_point().is_some_and(|point| !is_finite(point))
    }

    /// The ends of a core that is a segment or a point.
    pub(crate) fn get_segment_ends(&self) -> [Point; 2] {
        let Bounds { min, max } = self.bounds;
        match self.core {
            LazyCore::Segment { is_rising: false } => [[min[0], max[1]], [max[0], min[1]]],
            _ => [min, max],
        }
    }

    /// The same shape with its core, which is computed in `buffer` unless it is stored.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn resolve<'b>(&self, buffer: &'b mut Option<Convex>) -> Resolved<'b>
    where
        'a: 'b,
    {
        let (bounds, core) = match self.core {
            LazyCore::Stored(core) => (self.bounds, core),
            _ => {
                let core = self.compute_core(buffer);
                (core.bounds(), core)
            }
        };
        Resolved { bounds, core, radius: self.radius, is_round: self.is_round }
    }

    /// Computes a core that is not stored.
    fn compute_core(self, buffer: &mut Option<Convex>) -> Core<'_> {
        match self.core {
            LazyCore::Posed(model, placement) => Core::Convex(placement.resolve(model, buffer)),
            LazyCore::Box => {
                Core::Convex(buffer.insert(Convex::from_hull(&self.bounds.to_corners())))
            }
            // The kernels for polygons and segments need at least one edge.
            _ if self.bounds.min == self.bounds.max => Core::Point(self.bounds.min),
            _ => Core::Convex(buffer.insert(Convex::segment(self.get_segment_ends()))),
        }
    }

    /// Calls `query` on this shape and `other`, both resolved.
    #[cfg_attr(not(no_forced_inlining), inline(always))]
    pub(crate) fn with_cores<R>(
        &self,
        other: &View<'_>,
        query: impl FnOnce(&Resolved<'_>, &Resolved<'_>) -> R,
    ) -> R {
        query(&self.resolve(&mut None), &other.resolve(&mut None))
    }

    /// The input to the convex filters, if the core is a stored convex one or a posed one.
    pub(crate) fn get_operand(&self) -> Option<Operand<'a>> {
        match self.core {
            LazyCore::Stored(Core::Convex(convex)) => Some((convex, None)),
            LazyCore::Posed(model, placement) => Some((model, Some(&placement.frame))),
            _ => None,
        }
    }

    /// Whether the core is exactly `bounds`, and has an area.
    pub(crate) fn is_box(&self) -> bool {
        match self.core {
            LazyCore::Stored(Core::Convex(convex)) => convex.is_box(),
            LazyCore::Posed(_, placement) => placement.is_box,
            core => matches!(core, LazyCore::Box),
        }
    }

    /// The core as one point, if it is a point, or a box and `other` has a point as its core. For a box
    /// that is its point nearest to `other`. Exact.
    #[inline(always)]
    pub(crate) fn find_nearest_point(&self, other: &Self) -> Option<Point> {
        let on_box =
            || other.get_point().filter(|_| self.is_box()).map(|point| self.bounds.clamp(point));
        self.get_point().or_else(on_box)
    }

    /// Whether the core is a posed polygon.
    pub(crate) fn is_posed(&self) -> bool {
        matches!(self.core, LazyCore::Posed(..))
    }

    /// A box that contains every finite point within `distance` of the shape. For an empty shape or an
    /// invalid distance, the box intersects nothing.
    #[inline(always)]
    pub(crate) fn bounds_within(&self, distance: f64) -> Bounds<f64> {
        if self.is_empty() || distance < 0.0 || distance.is_nan() {
            Bounds::EMPTY
        } else if distance == 0.0 && !self.is_round {
            self.bounds
        } else {
            // Rounding is monotonic, so no box that the exact result intersects is missed.
            self.bounds.grown(upper_bound([self.radius, distance, -0.0])).clamped()
        }
    }
}

impl<'a> Resolved<'a> {
    pub(crate) fn of_core(core: Core<'a>) -> Self {
        Self::new(core.bounds(), core)
    }

    pub(crate) fn of_point(point: Point) -> Self {
        Self::of_core(Core::Point(point))
    }

    #[inline(always)]
    pub(crate) fn to_view(self) -> View<'a> {
        View {
            bounds: self.bounds,
            core: LazyCore::Stored(self.core),
            radius: self.radius,
            is_round: self.is_round,
        }
    }

    /// Whether the shape has a positive area, unlike a point or a line.
    #[inline(always)]
    pub(crate) fn has_area(&self) -> bool {
        self.is_round || self.core.has_inside()
    }

    /// Whether the coordinates are finite. Constructors check that, so only a bare point can fail.
    #[inline(always)]
    pub(crate) fn is_finite(&self) -> bool {
        !self.to_view().is_empty()
    }

    /// Whether this shape is the first operand when the pair is measured: the smaller one goes first.
    /// With a fixed order, `a.distance(b)` and `b.distance(a)` round in the same way.
    #[inline(always)]
    pub(crate) fn goes_before(&self, other: &Resolved<'_>) -> bool {
        let (lhs, rhs) = (self.bounds.half_perimeter(), other.bounds.half_perimeter());
        if lhs == rhs { self.breaks_tie(other) } else { lhs < rhs }
    }

    /// An arbitrary but fixed order for shapes of the same size.
    fn breaks_tie(&self, other: &Resolved<'_>) -> bool {
        let (lhs, rhs) = (self.core.path(), other.core.path());
        (lhs.xs, lhs.ys, self.radius) <= (rhs.xs, rhs.ys, other.radius)
    }
}

impl<T: Float> Shape for ShapeRef<'_, T> {
    type Scalar = T;

    fn as_shape(&self) -> ShapeRef<'_, T> {
        *self
    }
}

impl<T: Float + fmt::Debug> fmt::Debug for ShapeRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShapeRef").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
