//! The public shapes: their constructors and storage.

mod any;
mod capsule;
mod circle;
mod equality;
mod multi_polyline;
mod placement;
mod polygon;
mod polyline;
mod posed;
mod region;
mod shape;
mod view;

pub use any::AnyShape;
pub use capsule::Capsule;
pub use circle::Circle;
pub use multi_polyline::MultiPolyline;
pub use polygon::Polygon;
pub use polyline::Polyline;
pub use posed::Posed;
pub use region::Region;
pub use shape::{ConvexShape, Polygonal, Shape};
pub use view::ShapeRef;
pub(crate) use view::{LazyCore, Resolved, View};

pub(crate) use crate::edges::Core;
