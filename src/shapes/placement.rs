//! A pose of one convex core, checked and prepared so that the posed vertices are seldom needed.

use num_traits::Float;
use smallvec::SmallVec;

use crate::bounds::Bounds;
use crate::convex::{Convex, Frame};
use crate::error::Error;
use crate::pose::Pose;
use crate::predicate::{LANES, spans_area, vectorized};
use crate::rings::hull;
use crate::scalar::{Point, is_finite, narrow_point, widen_point};

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// A box that contains the posed core.
    pub(crate) bounds: Bounds<f64>,
    pub(crate) frame: Frame,
    /// Whether the posed core is exactly `bounds`, as a tile is after a translation.
    pub(crate) is_box: bool,
    translation: Point,
    /// [`write_posed`] for the caller's float type.
    writer: fn(&Convex, &Pose<f64>, &mut Convex),
}

impl Placement {
    /// Checks that the polygon `model` is finite and has an area under `pose`. O(1), unless it is
    /// within rounding error of failing.
    #[inline(always)]
    pub(super) fn new<T: Float>(model: &Convex, pose: &Pose<T>) -> Result<Self, Error> {
        let error = pose.max_rounding_error(model.bounds.max_coordinate());
        let frame = Frame::new(model, &pose.to_f64(), error);
        let is_box = model.is_box() & ((pose.sin == 0.0) | (pose.cos == 0.0));
        let bounds = if !frame.keeps_area(model) {
            check_vertices(model, *pose)?
        } else if is_box {
            let transform = |point: Point| widen_point(pose.transform_point(point));
            Bounds::between(transform(model.bounds.min), transform(model.bounds.max))
        } else {
            frame.compute_bounds()
        };
        Ok(Self {
            bounds,
            frame,
            is_box,
            translation: widen_point(pose.translation),
            writer: write_posed::<T>,
        })
    }

    /// Computes the posed and rounded `model` in `buffer`. Every query that needs the vertices of a
    /// posed shape gets them here.
    #[inline]
    pub(crate) fn resolve<'a>(&self, model: &Convex, buffer: &'a mut Option<Convex>) -> &'a Convex {
        let ([cos, sin], posed) = (self.frame.rotation, buffer.insert(Convex::BLANK));
        (self.writer)(model, &Pose { translation: self.translation, cos, sin }, posed);
        posed
    }
}

/// The vertices of `model` under `pose`, rounded to `T`.
fn transform_vertices<T: Float>(
    model: &Convex,
    pose: Pose<T>,
) -> impl Iterator<Item = Point> + Clone {
    let chains = model.chains();
    (0..chains.len()).map(move |index| widen_point(pose.transform_point(chains.path.point(index))))
}

/// The bounding box of the posed vertices, if they are finite and span an area.
#[cold]
fn check_vertices<T: Float>(model: &Convex, pose: Pose<T>) -> Result<Bounds<f64>, Error> {
    let vertices = transform_vertices(model, pose);
    if !vertices.clone().all(is_finite) {
        return Err(Error::PlacedOutOfRange);
    }
    spans_area(vertices.clone()).then(|| Bounds::around(vertices)).ok_or(Error::Collapsed)
}

fn write_posed<T: Float>(model: &Convex, pose: &Pose<f64>, posed: &mut Convex) {
    let Pose { translation, cos, sin } = *pose;
    let (pose, target) =
        (&Pose::<T> { translation: narrow_point(translation), cos, sin }, &mut *posed);
    if !vectorized!(|simd| target.write_posed(simd, model, pose)) {
        let mut points: SmallVec<[Point; LANES]> = transform_vertices(model, *pose).collect();
        let count = hull(&mut points);
        *posed = Convex::from_hull(&points[..count]);
    }
}
