//! Exact and fast tests of whether two polygons meet.
//!
//! ```
//! use polyhit::{Polygon, Relation};
//!
//! let ramp = Polygon::new([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]])?;
//! let wedge = Polygon::new([[2.0, 2.0], [2.0, 3.0], [1.0, 3.0]])?;
//! assert!(ramp.intersects(&wedge));
//! assert_eq!(ramp.relate(&wedge), Relation::Touching);
//! # Ok::<(), polyhit::Error>(())
//! ```
//!
//! Shapes include their boundaries. Yes-or-no answers are exact for every finite coordinate, with
//! no epsilon. Measurements are rounded, and each states its error. y points up, and angles are
//! radians, counter-clockwise.
//!
//! # Build a shape
//! An argument that is a point takes anything that converts to `[T; 2]`: a tuple, or a vector of
//! glam, nalgebra, mint or geo-types. A list of points may be owned or borrowed. Where a point stands in for a [`Shape`], it must be an array, a
//! tuple or a point of geo-types. A shape that exists is valid, and an [`Error`] says what to fix in
//! input that is not.
//!
//! | You have | Use |
//! |---|---|
//! | a convex outline | [`Polygon::new`] |
//! | a centre, a size and an angle | [`Polygon::rectangle`] |
//! | a cloud of points | [`Polygon::convex_hull`] |
//! | a concave outline, or rings with holes, that do not cross | [`Region::new`], [`Region::from_rings`] |
//! | outlines as they are published, or tiles to join | [`Region::from_parts`] |
//! | a road, a track or one segment | [`Polyline::new`] |
//! | a river or a border in several parts | [`MultiPolyline::new`] |
//! | something round | [`Circle::new`], [`Capsule::new`] |
//! | a point | `&[x, y]` or `&(x, y)` |
//! | a viewport or a half-plane | [`Bounds`] |
//! | a list that mixes kinds, or has gaps | [`AnyShape`], or an `Option` of a shape |
//! | a type of your own | implement [`Shape`] |
//!
//! # Ask about any shapes
//! Every shape has these methods, and takes any other. The links go to [`Polygon`]'s.
//!
//! | Question | Use |
//! |---|---|
//! | Do they meet, or only touch? | [`intersects`](Polygon::intersects), [`relate`](Polygon::relate) |
//! | Are they within this distance? | [`within_distance`](Polygon::within_distance) |
//! | How far apart are they, and where? | [`distance`](Polygon::distance), [`closest_points`](Polygon::closest_points) |
//! | Is this point in it? | [`contains_point`](Polygon::contains_point), [`locate`](Polygon::locate) |
//! | How far is this point from it? | [`distance_to_point`](Polygon::distance_to_point), [`signed_distance`](Polygon::signed_distance) |
//! | Where does this ray hit it? | [`cast_ray`](Polygon::cast_ray) |
//! | What is its bounding box? | [`bounds`](Polygon::bounds) |
//!
//! # Ask about polygons and regions
//! | Question | Use |
//! |---|---|
//! | Is a shape inside it? | [`covers`](Polygon::covers) |
//! | How large is it, and where is its centre? | [`area`](Polygon::area), [`centroid`](Polygon::centroid) |
//! | Where can its label go? | [`interior_point`](Region::interior_point) |
//! | How much do they overlap? | [`intersection_area`](Polygon::intersection_area), [`iou`](Polygon::iou) |
//! | What do two convex ones have in common? | [`Polygon::intersection`] |
//! | What is the smallest box around a convex one? | [`Polygon::min_area_rectangle`] |
//! | What are its pieces on each side of a line? | [`Polygon::split_by_line`] |
//! | How much of a line is in it? | [`Polyline::clip`], then [`length`](MultiPolyline::length) |
//! | Which side of this line is it on? | [`Polygon::side_of_line`], and [`side_of_line`] for a point |
//!
//! # Move shapes
//! | Task | Use |
//! |---|---|
//! | move a convex shape in every frame | [`Pose`] with [`as_posed`](Polygon::as_posed), or a [`Posed`] that shares its shape |
//! | make a rotated and translated copy of any shape | [`Pose`] with [`posed`](Polygon::posed) or [`set_posed`](Polygon::set_posed) |
//! | push one [`ConvexShape`] out of another | [`penetration`](Polygon::penetration), then [`Penetration::push`] |
//! | stop it from tunnelling through any shape | [`sweep`](Polygon::sweep) |
//! | slide it along the obstacles that it hits | [`ShapeIndex::slide`] |
//!
//! # Search many shapes
//! | A [`ShapeIndex`] finds | With |
//! |---|---|
//! | every intersecting pair, in one list or across two | [`pairs`](ShapeIndex::pairs), [`join`](ShapeIndex::join) |
//! | the shapes that intersect a shape or contain a point | [`intersecting`](ShapeIndex::intersecting), [`containing`](ShapeIndex::containing) |
//! | the shapes whose bounding boxes intersect a box | [`query_bounds`](ShapeIndex::query_bounds) |
//! | the shapes near a shape | [`within_distance`](ShapeIndex::within_distance), [`nearest`](ShapeIndex::nearest) |
//! | the first shape in the way | [`cast_ray`](ShapeIndex::cast_ray), [`sweep`](ShapeIndex::sweep) |
//!
//! When shapes come, go or move, edit the index with [`push`](ShapeIndex::push),
//! [`swap_remove`](ShapeIndex::swap_remove) and [`replace`](ShapeIndex::replace), or all at once with
//! [`update_shapes`](ShapeIndex::update_shapes).
//!
//! # Features
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | the choice of vector instructions at run time. Without it the crate needs only `alloc` |
//! | `serde` | `Serialize` and `Deserialize` for the shapes, [`Pose`] and [`Bounds`]. Shapes and poses are validated on reading, and a region whose rings cross is repaired. `Bounds` is not, since its fields are public |
//! | `geo-types` | Conversions. Polygons and regions are `TryFrom` a `Polygon`, `MultiPolygon`, `Rect`, `Triangle` or `Geometry`. Polylines are `TryFrom` a `Line`, `LineString`, `MultiLineString` or `Geometry`. [`AnyShape`] is `TryFrom` any `Geometry`. A region is read as by [`Region::from_parts`], except that an interior ring that crosses its exterior always removes the area that they share. A collection is refused if the target cannot represent one of its members. `From` converts back |
//! | `rayon` | `ShapeIndex::par_pairs` |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

#[macro_use]
mod share;

// Rustdoc lists methods in the order of their modules, so this one comes first, though it uses the rest.
mod polygon;

// The layers, from the bottom up. Each imports only from those listed before it.
mod scalar;
mod sort;
mod bounds;
mod error;
mod pose;
mod predicate;
mod tree;
mod convex;
mod edges;
mod rings;
mod shapes;
mod query;
mod index;
mod slide;
mod interop;

pub use bounds::Bounds;
pub use error::Error;
pub use index::ShapeIndex;
pub use pose::Pose;
pub use predicate::{Side, side_of_line};
pub use query::{Hit, Location, Penetration, Relation};
pub use shapes::{
    AnyShape, Capsule, Circle, ConvexShape, MultiPolyline, Polygon, Polygonal, Polyline, Posed,
    Region, Shape, ShapeRef,
};
pub use slide::Slide;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(test)]
#[allow(dead_code)]
#[path = "../tests/common"]
mod support {
    pub(crate) mod adversarial;
    pub(crate) mod oracle;
    pub(crate) mod random;
}
