//! The convex core. This file defines its storage, and the submodules hold the kernels that work on
//! it. All coordinates are `f64`.
//!
//! In the error bounds of these modules, u is the unit roundoff of `f64`, 2⁻⁵³.

mod filters;
mod measurements;
mod predicates;
mod storage;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub(crate) use filters::filter::{self, Operand};
pub(crate) use filters::frame::Frame;
use filters::proxy::{Deviations, Proxy};
pub(crate) use measurements::calipers::find_min_area_rectangle;
pub(crate) use measurements::cast::{ray_impact, sweep};
pub(crate) use measurements::common_area::{common_area, iou, iou_from_areas};
pub(crate) use measurements::common_part::for_each_common_vertex;
pub(crate) use measurements::contact_point::find_contact_point;
pub(crate) use measurements::distance::{nearest, simd_distance, simd_distance_to_point};
pub(crate) use measurements::impact::{Impact, moves_along};
pub(crate) use measurements::moments::{Moments, convex_area, convex_moments, exact_area, moments};
pub(crate) use measurements::nearest::Nearest;
pub(crate) use measurements::penetration::{MinTranslation, min_translation, simd_min_translation};
pub(crate) use measurements::round_cast::{ray_from_round_boundary, round_impact};
pub(crate) use predicates::covers::covers;
pub(crate) use predicates::intersect::overlap_sign;
pub(crate) use predicates::locate::locate;
pub(crate) use predicates::side::side;
pub(crate) use storage::chains::Chains;

use crate::bounds::Bounds;
use crate::predicate::{LANES, Path};

/// A convex polygon or a segment.
#[derive(Clone)]
#[repr(C)] // Keeps the fields that the filters read on as few cache lines as possible.
pub(crate) struct Convex {
    proxy: Proxy,
    pub(crate) bounds: Bounds<f64>,
    storage: Storage,
}

#[derive(Clone, Copy)]
struct Header {
    kind: Kind,
    /// A bit for each edge of the proxy that is not padding.
    edge_mask: u8,
    /// [`IN_SAFE_RANGE`] and [`IS_RECTANGLE`]. They share a byte to keep a polygon within 384 bytes.
    flags: u8,
}

const IN_SAFE_RANGE: u8 = 1;
const IS_RECTANGLE: u8 = 2;

/// Selects the kernels that can handle a shape. A pair of shapes uses the kernels for the greater
/// of its two kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// An axis-aligned rectangle that is stored inline.
    Aligned,
    /// Stored inline, with exactly one edge in each chain, as a rotated rectangle has.
    Box,
    /// Stored inline, with at most four edges.
    Small,
    General,
}

/// The coordinates of a [`Path`]. Copies of the first vertex close the path and pad it.
#[derive(Clone)]
#[repr(u8)] // Puts `header` at the same offset in both variants.
enum Storage {
    Inline {
        header: Header,
        chain_ends: [u8; 4],
        coordinates: [f64; 2 * (LANES + 1)],
    },
    /// `extremes` holds a copy of four vertices, so that a query can start without waiting for a
    /// load from the heap.
    Heap {
        header: Header,
        deviations: Deviations,
        chain_ends: [u32; 4],
        extremes: Extremes,
        coordinates: Vec<f64>,
    },
}

/// The x and y coordinates of the vertices at which the chains start, in the order west, south,
/// east, north.
pub(crate) type Extremes = [[f64; 4]; 2];

impl Convex {
    /// Unpacks the storage into the view that the kernels read.
    #[inline(always)]
    pub(crate) fn chains(&self) -> Chains<'_> {
        let (ends, coordinates): ([u32; 4], &[f64]) = match &self.storage {
            Storage::Inline { chain_ends: [a, b, c, d], coordinates, .. } => {
                ([(*a).into(), (*b).into(), (*c).into(), (*d).into()], coordinates)
            }
            Storage::Heap { chain_ends, coordinates, .. } => (*chain_ends, coordinates),
        };
        let [south, east, north, count] = ends;
        Chains {
            path: Path::new(coordinates),
            chain_starts: [0, south as usize, east as usize, north as usize, count as usize],
            max_coordinate: self.bounds.max_coordinate(),
            in_safe_range: self.is_in_safe_range(),
        }
    }

    fn header(&self) -> &Header {
        let (Storage::Inline { header, .. } | Storage::Heap { header, .. }) = &self.storage;
        header
    }

    fn deviations(&self) -> &Deviations {
        match &self.storage {
            Storage::Inline { .. } => &Deviations::ZERO,
            Storage::Heap { deviations, .. } => deviations,
        }
    }

    #[inline(always)]
    pub(crate) fn extremes(&self) -> Extremes {
        match &self.storage {
            Storage::Inline { .. } => self.chains().extremes(),
            Storage::Heap { extremes, .. } => *extremes,
        }
    }

    /// Reads one word from each cache line that a filter will need. Safe Rust has no prefetch
    /// instruction, but a load whose result is not needed has the same effect.
    pub(crate) fn prefetch(&self) {
        core::hint::black_box((self.bounds.min[0], self.proxy.ys[0], self.header().kind));
    }

    /// Whether every coordinate is in the [safe range](crate::predicate::SAFE_RANGE).
    pub(crate) fn is_in_safe_range(&self) -> bool {
        self.header().flags & IN_SAFE_RANGE != 0
    }

    /// Whether this is an axis-aligned rectangle, apart from a few ulps of `f64`.
    pub(crate) fn is_rectangle(&self) -> bool {
        self.header().flags & IS_RECTANGLE != 0
    }

    /// Whether the core is exactly its bounding box, and has an area.
    pub(crate) fn is_box(&self) -> bool {
        self.header().kind == Kind::Aligned
    }

    /// Whether the outline is stored inline, and so has at most [`LANES`] vertices.
    pub(crate) fn is_inline(&self) -> bool {
        matches!(self.storage, Storage::Inline { .. })
    }

    /// [`chains`](Self::chains) of a core that is stored inline, with a path whose length is known at
    /// compile time.
    #[inline(always)]
    fn inline_chains(&self) -> Chains<'_> {
        assert!(self.is_inline());
        self.chains()
    }
}

/// The bounding box of a convex path, given the index at which each chain ends.
#[inline(always)]
fn find_bounds(Path { xs, ys }: Path<'_>, [south, east, north, _]: [u32; 4]) -> Bounds<f64> {
    Bounds { min: [xs[0], ys[south as usize]], max: [xs[east as usize], ys[north as usize]] }
}
