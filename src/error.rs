//! The error type of the shape constructors.

use core::fmt;

/// The maximum number of points that a constructor accepts.
pub(crate) const MAX_POINTS: usize = 1 << 24;

/// The reason that a shape could not be built. Indices refer to the input as it was given, and
/// count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// Too few points were given. A polygon needs three, and a polyline or a multi-polyline needs
    /// one. A region gives this error if it has no points at all.
    TooFewPoints {
        /// The number of points that were given.
        count: usize,
    },
    /// The shape has more than 2<sup>24</sup> points, including those added where edges cross or
    /// touch.
    TooManyPoints,
    /// A coordinate is NaN or infinite.
    NotFinite {
        /// The index of the point.
        index: usize,
    },
    /// A coordinate of a type wider than `f64` has no exact `f64` value.
    TooPrecise {
        /// The index of the point.
        index: usize,
    },
    /// All the points lie exactly on one line.
    Collinear,
    /// The outline is concave by more than rounding error can explain.
    Dent {
        /// The index of a point in the dent.
        index: usize,
    },
    /// The outline crosses itself, as a figure of eight does.
    BowTie {
        /// The index of a point that is out of order.
        index: usize,
    },
    /// The outline loops across itself, like a five-pointed star drawn in one stroke.
    Star {
        /// The index of a point that is out of order.
        index: usize,
    },
    /// The outline goes around a convex shape more than once.
    WindsTwice {
        /// The index of the point at which the outline returns to its start.
        index: usize,
    },
    /// A rectangle's width or height is zero, negative or not finite.
    InvalidSize,
    /// A radius is zero, negative or not finite.
    InvalidRadius,
    /// A position or an angle is not finite, the direction of [`Pose::facing`](crate::Pose::facing)
    /// is zero or not finite, or the pose moves a vertex beyond the range of the float type.
    PlacedOutOfRange,
    /// The shape has no area left once it is placed and its vertices are rounded.
    Collapsed,
    /// A coordinate in a ring is NaN or infinite, or has no exact `f64` value.
    BadRingPoint {
        /// The index of the ring, counted across all the parts.
        ring: usize,
        /// The index of the point within the ring.
        index: usize,
    },
    /// A coordinate in a line of a multi-polyline is NaN or infinite, or has no exact `f64` value.
    BadLinePoint {
        /// The index of the line, counting empty lines too. In a collection, lines are counted
        /// across all the members.
        line: usize,
        /// The index of the point within the line.
        index: usize,
    },
    /// The rings of a region enclose no area, or the outline of a polygon only retraces its own edges.
    NoArea,
    /// Rings cross, or a ring crosses itself.
    EdgesCross {
        /// One edge, as (ring index, index of the edge's first point within the ring).
        first: (usize, usize),
        /// The other edge.
        second: (usize, usize),
        /// The point at which the edges cross, rounded.
        at: [f64; 2],
    },
    /// Two edges overlap and enclose the same area twice, as when a ring is repeated or goes around
    /// twice.
    EdgesOverlap {
        /// One edge, as (ring index, index of the edge's first point within the ring).
        first: (usize, usize),
        /// The other edge.
        second: (usize, usize),
        /// A point at which the edges overlap.
        at: [f64; 2],
    },
    /// A geo-types shape with holes or several parts cannot be converted to a convex polygon.
    ///
    /// Only the conversions of the `geo-types` feature return this error.
    SeveralRings,
    /// A geo-types shape with several lines cannot be converted to one polyline.
    ///
    /// Only the conversions of the `geo-types` feature return this error.
    SeveralLines,
    /// A geo-types geometry, or a member of a collection, is of a kind that the target type cannot
    /// represent.
    ///
    /// Only the conversions of the `geo-types` feature return this error.
    WrongGeometry {
        /// The name of the `Geometry` variant, such as `"LineString"`.
        kind: &'static str,
        /// The index of the member, if the geometry is a collection. Nested collections are
        /// flattened before the members are counted.
        member: Option<usize>,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooFewPoints { count } => {
                write!(
                    f,
                    "a polygon or a ring needs at least 3 points and a line at least 1, but got {count}"
                )
            }
            Self::TooManyPoints => {
                write!(
                    f,
                    "a shape can have at most {MAX_POINTS} points, including those added where \
                     edges cross; simplify or split it"
                )
            }
            Self::NotFinite { index } => write!(
                f,
                "the point at index {index} has a NaN or infinite coordinate; correct or remove it"
            ),
            Self::TooPrecise { index } => write!(
                f,
                "the point at index {index} has a coordinate that an f64 cannot represent \
                 exactly; round it first"
            ),
            Self::Collinear => {
                f.write_str("all the points lie on one line; a polygon needs a point off that line")
            }
            Self::Dent { index } => write!(
                f,
                "the outline has a dent at index {index}, so it is not convex; use \
                 `Region` to keep the dent, or `Polygon::convex_hull` to fill it"
            ),
            Self::BowTie { index } => write!(
                f,
                "the outline crosses itself like a bow-tie near index {index}; list the points in \
                 order around the shape, or use `Polygon::convex_hull`"
            ),
            Self::Star { index } => write!(
                f,
                "the outline loops across itself like a star near index {index}; list the points \
                 in order around the shape, or use `Polygon::convex_hull`"
            ),
            Self::WindsTwice { index } => write!(
                f,
                "the outline goes round more than once, starting again at index {index}; list each \
                 vertex only once"
            ),
            Self::InvalidSize => {
                f.write_str("a rectangle's width and height must be positive and finite")
            }
            Self::InvalidRadius => f.write_str(
                "a radius must be positive and finite; for a radius of zero, use a point or a \
                 `Polyline`",
            ),
            Self::PlacedOutOfRange => f.write_str(
                "the pose makes a coordinate NaN or infinite; the translation and the angle must \
                 be finite, and the `direction` of `Pose::facing` must be finite and nonzero",
            ),
            Self::Collapsed => f.write_str(
                "the shape is so thin that rounding at this position leaves it with no area; \
                 place it nearer to the origin, or use a wider float type",
            ),
            Self::BadRingPoint { ring, index } => write!(
                f,
                "ring {ring} has a coordinate at index {index} that is NaN, infinite or too \
                 precise for an f64; correct or remove it"
            ),
            Self::BadLinePoint { line, index } => write!(
                f,
                "line {line} has a coordinate at index {index} that is NaN, infinite or too \
                 precise for an f64; correct or remove it"
            ),
            Self::NoArea => f.write_str(
                "the shape encloses no area; each of its rings is flat, goes back over its own \
                 edges, or is covered by a hole",
            ),
            Self::SeveralRings => {
                f.write_str("a `Polygon` has one ring and no holes; convert to a `Region`")
            }
            Self::SeveralLines => {
                f.write_str("a `Polyline` is one line; convert to a `MultiPolyline`")
            }
            Self::WrongGeometry { kind, member } => {
                match member {
                    Some(member) => write!(f, "member {member} of the collection")?,
                    None => f.write_str("the geometry")?,
                }
                write!(
                    f,
                    " is a {kind}, which cannot be converted to this type of shape; convert areas \
                     to a `Region`, lines to a `MultiPolyline`, and points to `[x, y]`"
                )
            }
            Self::EdgesCross { first, second, at: [x, y] } => write!(
                f,
                "edge {} of ring {} crosses edge {} of ring {} at ({x:?}, {y:?}); correct the \
                 rings, or use `Region::from_parts`, which accepts edges that cross",
                first.1, first.0, second.1, second.0
            ),
            Self::EdgesOverlap { first, second, at: [x, y] } if first.0 == second.0 => write!(
                f,
                "ring {} goes round the same area twice: its edges {} and {} overlap at \
                 ({x:?}, {y:?}); remove the repeated part of the ring",
                first.0, first.1, second.1
            ),
            Self::EdgesOverlap { first, second, at: [x, y] } => write!(
                f,
                "edge {} of ring {} overlaps edge {} of ring {} at ({x:?}, {y:?}) and encloses the \
                 same area again; remove the repeated ring, or use `Region::from_parts`",
                first.1, first.0, second.1, second.0
            ),
        }
    }
}

impl core::error::Error for Error {}
