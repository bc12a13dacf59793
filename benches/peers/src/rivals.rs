//! The rivals' forms of a convex polygon, each set up for its best speed.

use num_traits::Float;
use polyhit::Bounds;

pub use crate::common::bounded::{Shape, boxes_meet, if_boxes_meet};
pub use crate::common::sat::Sat;
use crate::common::workloads::wide;
use crate::parry::Parry;

pub trait Scalar:
    geo::GeoFloat
    + geo::bool_ops::BoolOpsNum
    + Parry
    + num_traits::FromPrimitive
    + static_aabb2d_index::IndexableNum
    + rstar::RTreeNum
    + Default
    + Sync
    + 'static
{
    /// sepax2d has no `f64` form.
    const IS_F32: bool = size_of::<Self>() == 4;
}

impl Scalar for f32 {}
impl Scalar for f64 {}

#[inline(always)]
pub fn swept_boxes_meet<T: Scalar>(p: Bounds<T>, motion: [T; 2], q: Bounds<T>) -> bool {
    let min = [0, 1].map(|k| p.min[k] + Float::min(motion[k], T::zero()));
    boxes_meet(Bounds { min, max: [0, 1].map(|k| p.max[k] + Float::max(motion[k], T::zero())) }, q)
}

pub fn geo_polygon<T: Scalar>(points: &[[T; 2]]) -> geo::Polygon<T> {
    geo::Polygon::new(points.iter().chain(&points[..1]).copied().collect(), Vec::new())
}

pub fn sepax_polygon<T: Scalar>(points: &[[T; 2]]) -> sepax2d::polygon::Polygon {
    let [x, y] = [0, 1]
        .map(|k| (points.iter().map(|p| wide(p[k])).sum::<f64>() / points.len() as f64) as f32);
    let local = points.iter().map(|p| (wide(p[0]) as f32 - x, wide(p[1]) as f32 - y));
    sepax2d::polygon::Polygon::from_vertices((x, y), local.collect())
}
