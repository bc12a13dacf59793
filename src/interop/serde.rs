//! Serde support. A deserialized shape is validated as by its constructor, except that a region
//! whose rings cross is repaired.

use alloc::vec::Vec;
use core::fmt;

use num_traits::Float;
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, MAX_POINTS};
use crate::pose::Pose;
use crate::rings::{RingSource, read_parts};
use crate::shapes::{Capsule, Circle, MultiPolyline, Polygon, Polyline, Region};

/// Implements `Serialize` and `Deserialize` for a shape that is stored as the list that one of its
/// methods returns.
macro_rules! stored_as_list {
    ($(#[$doc:meta])* $shape:ident::$list:ident, |$input:ident: $element:ty| $build:expr) => {
        #[doc = concat!("Writes the [`", stringify!($list), "`](Self::", stringify!($list), "). Each point is a pair `[x, y]`.")]
        ///
        /// Needs the `serde` feature.
        impl<T: Float + Serialize> Serialize for $shape<T> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.$list())
            }
        }

        $(#[$doc])*
        ///
        /// Needs the `serde` feature.
        impl<'de, T: Float + Deserialize<'de>> Deserialize<'de> for $shape<T> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $input = LimitedList::<$element>::deserialize(deserializer)?.0.into_iter();
                $build.map_err(D::Error::custom)
            }
        }
    };
}

stored_as_list! {
    /// Reads a list of `[x, y]` pairs, and validates it as [`Polygon::new`] does.
    Polygon::vertices, |points: [T; 2]| Self::new(points)
}
stored_as_list! {
    /// Reads a list of `[x, y]` pairs, and validates it as [`Polyline::new`] does.
    Polyline::vertices, |points: [T; 2]| Self::new(points)
}
stored_as_list! {
    /// Reads a list of lines, and validates it as [`MultiPolyline::new`] does.
    MultiPolyline::lines, |lines: LimitedList<[T; 2]>| Self::new(lines.map(|line| line.0))
}
stored_as_list! {
    /// Reads a list of rings. Rings that nest are interpreted as in [`Region::from_rings`].
    ///
    /// Rings may also cross, which can happen if the format rounded their coordinates. A ring that
    /// crosses another is an outline if it runs counter-clockwise, and a hole if it runs clockwise.
    Region::rings, |rings: LimitedList<[T; 2]>| read_parts([rings.map(|ring| ring.0)])
        .and_then(|graph| Self::read(graph, RingSource::Stored))
}

/// Implements `Serialize` and `Deserialize` for shapes that are stored as the arguments of their
/// `new`. Each argument must have a getter of the same name.
macro_rules! stored_by_name {
    ($($shape:ident { $($field:ident: $type:ty),+ })+) => {
        mod stored {
            $(
                #[derive(serde::Serialize, serde::Deserialize)]
                pub(super) struct $shape<T> { $(pub(super) $field: $type),+ }
            )+
        }

        $(
            /// Writes the arguments of `new` as named fields.
            ///
            /// Needs the `serde` feature.
            impl<T: Float + Serialize> Serialize for $shape<T> {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    stored::$shape { $($field: self.$field()),+ }.serialize(serializer)
                }
            }

            /// Reads the arguments of `new` as named fields, and validates them as `new` does.
            ///
            /// Needs the `serde` feature.
            impl<'de, T: Float + Deserialize<'de>> Deserialize<'de> for $shape<T> {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let stored = stored::$shape::<T>::deserialize(deserializer)?;
                    Self::new($(stored.$field),+).map_err(D::Error::custom)
                }
            }
        )+
    };
}

stored_by_name! {
    Circle { center: [T; 2], radius: T }
    Capsule { a: [T; 2], b: [T; 2], radius: T }
}

/// The serialized form of a pose. It stores the cosine and sine, because an angle could not
/// represent quarter turns exactly.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose")]
struct StoredPose<T> {
    translation: [T; 2],
    cos: f64,
    sin: f64,
}

/// Writes `translation`, and the `cos` and `sin` of the rotation.
///
/// Needs the `serde` feature.
impl<T: Float + Serialize> Serialize for Pose<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { translation, cos, sin } = *self;
        StoredPose { translation, cos, sin }.serialize(serializer)
    }
}

/// Reads `translation`, `cos` and `sin`.
///
/// The length of `[cos, sin]` must be within 0.001 of 1, so values that were rounded to three or
/// more decimal places are accepted. Such values are scaled back to unit length.
///
/// Needs the `serde` feature.
impl<'de, T: Float + Deserialize<'de>> Deserialize<'de> for Pose<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPose { translation, cos, sin } = StoredPose::deserialize(deserializer)?;
        let length = libm::hypot(cos, sin);
        match (length - 1.0).abs() {
            ..1e-15 => Ok(Self { translation, cos, sin }),
            ..1e-3 => Ok(Self { translation, cos: cos / length, sin: sin / length }),
            _ => Err(D::Error::custom("a pose's cos and sin must be those of one angle")),
        }
    }
}

/// A list whose deserialization fails as soon as it has more than [`MAX_POINTS`] points.
struct LimitedList<E>(Vec<E>);

/// The number of points that a list element counts towards the limit.
trait PointCount {
    fn point_count(&self) -> usize;
}

impl<T> PointCount for [T; 2] {
    fn point_count(&self) -> usize {
        1
    }
}

impl<E> PointCount for LimitedList<E> {
    /// An empty ring or line counts as one point, so that an endless list of them still hits the
    /// limit.
    fn point_count(&self) -> usize {
        self.0.len().max(1)
    }
}

impl<'de, E: Deserialize<'de> + PointCount> Deserialize<'de> for LimitedList<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

/// An empty list is the visitor that fills itself.
impl<'de, E: Deserialize<'de> + PointCount> Visitor<'de> for LimitedList<E> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a list of [x, y] pairs for a polygon, line or ring, a list of rings for a region, or \
             a list of lines for a multi-polyline",
        )
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut input: A) -> Result<Self, A::Error> {
        let mut points: usize = 0;
        while let Some(element) = input.next_element::<E>()? {
            points += element.point_count();
            if points > MAX_POINTS {
                return Err(A::Error::custom(Error::TooManyPoints));
            }
            self.0.push(element);
        }
        Ok(self)
    }
}
