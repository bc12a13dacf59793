//! Conversions to and from the shapes of geo-types. Each accepts its input by value or by
//! reference.

use alloc::borrow::{Borrow, Cow};
use alloc::vec::Vec;

use geo_types::{
    CoordFloat, Geometry, Line, LineString, MultiLineString, MultiPolygon, Rect, Triangle,
};

use crate::error::Error;
use crate::predicate::{Side, side_of_line};
use crate::rings::{RingSource, read_parts};
use crate::shapes::{AnyShape, MultiPolyline, Polygon, Polyline, Region, Shape, ShapeRef};

fn region<T: CoordFloat>(parts: &[impl Borrow<geo_types::Polygon<T>>]) -> Result<Region<T>, Error> {
    let rings =
        read_parts(parts.iter().map(Borrow::borrow).map(|part| {
            [part.exterior()].into_iter().chain(part.interiors()).map(|ring| &ring.0)
        }))?;
    Region::read(rings, RingSource::Polygons)
}

/// Calls `take` on each member of a collection in order, flattening nested collections. If
/// `geometry` is not a collection, calls `take` on the geometry itself.
///
/// Returns an error if `take` returns false for a member that is not empty.
fn take_members<'a, T: CoordFloat>(
    geometry: &'a Geometry<T>,
    mut take: impl FnMut(&'a Geometry<T>) -> bool,
) -> Result<(), Error> {
    let is_collection: bool = matches!(geometry, Geometry::GeometryCollection(_));
    let mut pending: Vec<&Geometry<T>> = alloc::vec![geometry];
    let mut position: usize = 0;
    while let Some(member) = pending.pop() {
        if let Geometry::GeometryCollection(members) = member {
            pending.extend(members.0.iter().rev());
        } else if take(member) || is_empty(member) {
            position += 1;
        } else {
            let kind: &'static str = kind_name(member);
            return Err(Error::WrongGeometry { kind, member: is_collection.then_some(position) });
        }
    }
    Ok(())
}

/// Whether a geometry other than a collection has no points, so that leaving it out loses nothing.
fn is_empty<T: CoordFloat>(geometry: &Geometry<T>) -> bool {
    let is_empty_line = |line: &LineString<T>| -> bool { line.0.is_empty() };
    let is_empty_polygon = |part: &geo_types::Polygon<T>| -> bool {
        is_empty_line(part.exterior()) && part.interiors().iter().all(is_empty_line)
    };
    match geometry {
        Geometry::MultiPoint(points) => points.0.is_empty(),
        Geometry::LineString(line) => is_empty_line(line),
        Geometry::MultiLineString(lines) => lines.iter().all(is_empty_line),
        Geometry::Polygon(part) => is_empty_polygon(part),
        Geometry::MultiPolygon(parts) => parts.iter().all(is_empty_polygon),
        _ => false,
    }
}

fn kind_name<T: CoordFloat>(geometry: &Geometry<T>) -> &'static str {
    match geometry {
        Geometry::Point(_) => "Point",
        Geometry::Line(_) => "Line",
        Geometry::LineString(_) => "LineString",
        Geometry::Polygon(_) => "Polygon",
        Geometry::MultiPoint(_) => "MultiPoint",
        Geometry::MultiLineString(_) => "MultiLineString",
        Geometry::MultiPolygon(_) => "MultiPolygon",
        Geometry::GeometryCollection(_) => "GeometryCollection",
        Geometry::Rect(_) => "Rect",
        Geometry::Triangle(_) => "Triangle",
    }
}

/// Collects the polygons of a geometry. Returns an error if it has a non-empty member that is not
/// an area.
fn areas<T: CoordFloat>(
    geometry: &Geometry<T>,
) -> Result<Vec<Cow<'_, geo_types::Polygon<T>>>, Error> {
    let mut parts: Vec<Cow<'_, geo_types::Polygon<T>>> = Vec::new();
    take_members(geometry, |member| {
        match member {
            Geometry::Polygon(part) => parts.push(Cow::Borrowed(part)),
            Geometry::MultiPolygon(many) => parts.extend(many.iter().map(Cow::Borrowed)),
            Geometry::Rect(rect) => parts.push(Cow::Owned(rect.to_polygon())),
            Geometry::Triangle(triangle) => parts.push(Cow::Owned(triangle.to_polygon())),
            _ => return false,
        }
        true
    })?;
    Ok(parts)
}

/// Collects the lines of a geometry. Returns an error if it has a non-empty member that is not a
/// line. If `accepts_points` is set, each point is a line of one point.
fn lines<T: CoordFloat>(
    geometry: &Geometry<T>,
    accepts_points: bool,
) -> Result<Vec<Cow<'_, LineString<T>>>, Error> {
    let convert_point = |point: &geo_types::Point<T>| Cow::Owned(LineString(alloc::vec![point.0]));
    let mut lines: Vec<Cow<'_, LineString<T>>> = Vec::new();
    take_members(geometry, |member| {
        match member {
            Geometry::Point(point) if accepts_points => lines.push(convert_point(point)),
            Geometry::MultiPoint(many) if accepts_points => {
                lines.extend(many.iter().map(convert_point))
            }
            Geometry::Line(line) => lines.push(Cow::Owned(line.into())),
            Geometry::LineString(line) => lines.push(Cow::Borrowed(line)),
            Geometry::MultiLineString(many) => lines.extend(many.iter().map(Cow::Borrowed)),
            _ => return false,
        }
        true
    })?;
    Ok(lines)
}

fn polyline<T: CoordFloat>(lines: &[impl Borrow<LineString<T>>]) -> Result<Polyline<T>, Error> {
    let mut non_empty = lines.iter().map(Borrow::borrow).filter(|line| !line.0.is_empty());
    match (non_empty.next(), non_empty.next()) {
        (None, _) => Err(Error::TooFewPoints { count: 0 }),
        (Some(line), None) => Polyline::new(&line.0),
        (Some(_), Some(_)) => Err(Error::SeveralLines),
    }
}

fn multi_polyline<T: CoordFloat>(
    lines: &[impl Borrow<LineString<T>>],
) -> Result<MultiPolyline<T>, Error> {
    MultiPolyline::new(lines.iter().map(|line| &line.borrow().0))
}

/// A point stays a point, one line becomes a `Polyline`, several lines or points a `MultiPolyline`, and
/// areas a `Region`.
fn convert_geometry<T: CoordFloat>(geometry: &Geometry<T>) -> Result<AnyShape<T>, Error> {
    match (geometry, lines(geometry, true)) {
        (Geometry::Point(point), _) => Ok(Polyline::new([point.0])?.vertices()[0].into()),
        (Geometry::Line(_) | Geometry::LineString(_), Ok(lines)) => Ok(polyline(&lines)?.into()),
        (_, Ok(lines)) => Ok(multi_polyline(&lines)?.into()),
        (_, Err(_)) => Ok(region(&areas(geometry)?)?.into()),
    }
}

fn polygon<T: CoordFloat>(
    parts: &[impl Borrow<geo_types::Polygon<T>>],
) -> Result<Polygon<T>, Error> {
    match parts {
        [] => Err(Error::TooFewPoints { count: 0 }),
        [part] if part.borrow().interiors().is_empty() => Polygon::new(&part.borrow().exterior().0),
        _ => Err(Error::SeveralRings),
    }
}

/// Implements `TryFrom` for a geo-types shape, by reference and by value.
///
/// The first form takes an expression for the shape's polygons, and converts them to both `Polygon`
/// and `Region`. The second form takes one target type and the whole conversion.
macro_rules! try_from {
    ($source:ty, |$shape:ident| $parts:expr) => {
        try_from!($source, Polygon, |$shape| polygon($parts));
        try_from!($source, Region, |$shape| region($parts));
    };
    ($source:ty, $target:ident, |$shape:ident| $convert:expr) => {
        /// Needs the `geo-types` feature.
        impl<T: CoordFloat> TryFrom<&$source> for $target<T> {
            type Error = Error;

            fn try_from($shape: &$source) -> Result<Self, Error> {
                $convert
            }
        }

        /// Needs the `geo-types` feature.
        impl<T: CoordFloat> TryFrom<$source> for $target<T> {
            type Error = Error;

            fn try_from(shape: $source) -> Result<Self, Error> {
                Self::try_from(&shape)
            }
        }
    };
}

try_from!(geo_types::Polygon<T>, |shape| core::slice::from_ref(shape));
try_from!(MultiPolygon<T>, |shape| &shape.0);
try_from!(Geometry<T>, |shape| &areas(shape)?);
try_from!(Rect<T>, |shape| &[shape.to_polygon()]);
try_from!(Triangle<T>, |shape| &[shape.to_polygon()]);

try_from!(Geometry<T>, AnyShape, |shape| convert_geometry(shape));

try_from!(Line<T>, Polyline, |line| Polyline::new([line.start, line.end]));
try_from!(LineString<T>, Polyline, |line| Polyline::new(&line.0));
try_from!(MultiLineString<T>, Polyline, |many| polyline(&many.0));
try_from!(Geometry<T>, Polyline, |shape| polyline(&lines(shape, false)?));

try_from!(Line<T>, MultiPolyline, |line| MultiPolyline::new([[line.start, line.end]]));
try_from!(LineString<T>, MultiPolyline, |line| multi_polyline(core::slice::from_ref(line)));
try_from!(MultiLineString<T>, MultiPolyline, |many| multi_polyline(&many.0));
try_from!(Geometry<T>, MultiPolyline, |shape| multi_polyline(&lines(shape, false)?));

/// Converts a line's vertices. A `LineString` needs two coordinates, so a single point is listed
/// twice.
fn open_line_string<T: CoordFloat>(vertices: &[[T; 2]]) -> LineString<T> {
    match *vertices {
        [only] => [only; 2].into_iter().collect(),
        _ => vertices.iter().copied().collect(),
    }
}

fn closed_line_string<T: CoordFloat>(ring: &[[T; 2]]) -> LineString<T> {
    ring.iter().chain(ring.first()).copied().collect()
}

/// Groups the rings of `region` into one polygon for each outline.
fn group_rings<T: CoordFloat>(region: &Region<T>) -> Vec<geo_types::Polygon<T>> {
    let mut parts: Vec<geo_types::Polygon<T>> = Vec::new();
    for ring in region.rings() {
        match parts.last_mut() {
            Some(part) if is_hole(ring) => part.interiors_push(closed_line_string(ring)),
            _ => parts.push(geo_types::Polygon::new(closed_line_string(ring), Vec::new())),
        }
    }
    parts
}

/// Whether a ring of a region is a hole, which means that it runs clockwise. The first vertex is an
/// extreme point, so the turn at that vertex gives the orientation of the whole ring.
fn is_hole<T: CoordFloat>(ring: &[[T; 2]]) -> bool {
    side_of_line(ring[ring.len() - 1], ring[0], ring[1]) == Some(Side::Right)
}

/// Implements `From` for a geo-types shape, by reference and by value.
macro_rules! from {
    ($(#[$doc:meta])* $source:ident, $target:ty, |$shape:ident| $convert:expr) => {
        $(#[$doc])*
        ///
        /// Needs the `geo-types` feature.
        impl<T: CoordFloat> From<&$source<T>> for $target {
            fn from($shape: &$source<T>) -> Self {
                $convert
            }
        }

        /// Needs the `geo-types` feature.
        impl<T: CoordFloat> From<$source<T>> for $target {
            fn from(shape: $source<T>) -> Self {
                Self::from(&shape)
            }
        }
    };
}

from! {
    /// If the line is a single point, that point is listed twice.
    Polyline, LineString<T>, |line| open_line_string(line.vertices())
}
from! {
    /// If a line is a single point, that point is listed twice.
    MultiPolyline, MultiLineString<T>, |shape| shape.lines().map(open_line_string).collect()
}
from! {
    Polygon, geo_types::Polygon<T>,
    |shape| Self::new(closed_line_string(shape.vertices()), Vec::new())
}
from! {
    /// Returns one polygon for each outline, with that outline's holes. The result is valid by the
    /// OGC's rules.
    Region, MultiPolygon<T>, |region| Self(group_rings(region))
}

/// A `Coord` can be used in queries as a point, like `[T; 2]`.
///
/// Needs the `geo-types` feature.
impl<T: CoordFloat> Shape for geo_types::Coord<T> {
    type Scalar = T;

    fn as_shape(&self) -> ShapeRef<'_, T> {
        ShapeRef::point([self.x, self.y])
    }
}

/// A `Point` can be used in queries, like `[T; 2]`.
///
/// Needs the `geo-types` feature.
impl<T: CoordFloat> Shape for geo_types::Point<T> {
    type Scalar = T;

    fn as_shape(&self) -> ShapeRef<'_, T> {
        self.0.as_shape()
    }
}
