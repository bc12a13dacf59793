//! Support for optional dependencies. Each file covers one crate, behind the feature of the same
//! name.

#[cfg(feature = "geo-types")]
mod geo_types;
#[cfg(feature = "serde")]
mod serde;
