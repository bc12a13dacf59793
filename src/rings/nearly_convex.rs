//! Checks that an outline is convex up to rounding error, and classifies the fault if it is not.

use alloc::vec::Vec;

use super::read::read_parts;
use super::repair::{RingSource, region_edges};
use crate::convex::Chains;
use crate::error::Error;
use crate::predicate::{
    Real, cross_sign, cross_value, dot, offset, orientation, segment_distance, with_real,
};
use crate::scalar::{Point, Precision, min_of, precedes};

/// Checks that `outline` goes around its `hull` once, in either direction, and stays close to the
/// hull. `ulp` is the spacing of floats at the outline's max coordinate.
pub(crate) fn check_follows_hull(
    outline: &[Point],
    hull: &Chains<'_>,
    ulp: f64,
) -> Result<(), Error> {
    with_real!(hull.in_safe_range, R => check_closed::<R>(outline, hull, ulp))
}

/// Chooses the tolerance and checks the outline, allowing for a closing point that overshoots.
///
/// A computed closing point, such as the last sample of a full circle, carries the rounding error
/// of its angle. It can lie on the hull and yet be many ulps past the first point. So if the check
/// fails and those two points are close, it is repeated with the two swapped.
fn check_closed<R: Real>(outline: &[Point], hull: &Chains<'_>, ulp: f64) -> Result<(), Error> {
    // The cap keeps a real dent in a small shape with large coordinates from passing as rounding.
    let cap = width::<R>(hull) / R::from(256.0);
    let [tolerance, overshoot] =
        [8.0, 1024.0].map(|ulps| min_of(R::from(ulps) * R::from(ulp), cap));
    check_one_lap(outline, hull, tolerance).or_else(|error| {
        let last = outline.len() - 1;
        if !is_near(outline[0], outline[last], overshoot) {
            return Err(error);
        }
        let mut swapped = outline.to_vec();
        swapped.swap(0, last);
        check_one_lap(&swapped, hull, tolerance).map_err(|_| error)
    })
}

/// Follows the outline forwards and then backwards. If neither direction makes exactly one lap of
/// the hull, returns the error that best describes the outline.
fn check_one_lap<R: Real>(outline: &[Point], hull: &Chains<'_>, tolerance: R) -> Result<(), Error> {
    let count = outline.len();
    let first = outline.iter().take_while(|&&point| point != hull.path.point(0)).count();
    let follow = |step: usize| {
        let tour = core::iter::successors(Some(first), |index| Some((index + step) % count));
        count_laps(outline, tour.take(count + 1), hull, tolerance)
    };
    let (forwards, backwards) = match follow(1) {
        Ok(1) => return Ok(()),
        forwards => (forwards, follow(count - 1)),
    };
    match (forwards, backwards) {
        (_, Ok(1)) => Ok(()),
        (Ok(2), _) | (_, Ok(2)) => {
            let is_at_start = |&index: &usize| is_near(outline[index], outline[0], tolerance);
            let index = (0..count).skip_while(is_at_start).find(is_at_start).unwrap_or(count / 2);
            Err(Error::WindsTwice { index })
        }
        _ => {
            let half_turns: isize = total_turning(outline);
            let counter_clockwise = if half_turns < 0 { backwards } else { forwards };
            let index = counter_clockwise.err().unwrap_or(first);
            // The message of `Dent` recommends `Region`, so `Region` must accept the outline.
            let ring = read_parts([[outline.iter().copied()]])?;
            Err(match region_edges(ring, RingSource::Rings, &Precision::of::<f64>()) {
                Ok(_) => Error::Dent { index },
                Err(Error::NoArea) => Error::NoArea,
                Err(_) if half_turns.abs() >= 4 => Error::Star { index },
                Err(_) => Error::BowTie { index },
            })
        }
    }
}

/// Counts the laps that `tour` makes around the hull, up to 2. The error is the index of the first
/// point that strays from the hull.
///
/// The hull's sides `oldest..=newest` are open, which means that the tour may be on them. A side
/// opens once the tour has followed the previous side to their shared vertex, and closes when the
/// tour has moved past it. Both ends of each edge of the tour, and so the whole edge, must be
/// within `tolerance` of one open side. The tolerance lets vertices that differ only by rounding
/// come in either order.
fn count_laps<R: Real>(
    outline: &[Point],
    tour: impl Iterator<Item = usize>,
    hull: &Chains<'_>,
    tolerance: R,
) -> Result<usize, usize> {
    let side = |number: usize| hull.path.edge(number % hull.len());
    let is_along = |number: usize, index: usize| {
        segment_distance::<R>(side(number), outline[index]) <= tolerance
    };
    let (mut oldest, mut newest): (usize, usize) = (0, 0);
    let mut last: Option<usize> = None;
    for index in tour {
        let previous = last.replace(index).unwrap_or(index);
        let follows_side = is_along(newest, previous);
        while follows_side && is_near(outline[index], side(newest)[1], tolerance) {
            newest += 1;
        }
        if newest >= 2 * hull.len() {
            return Ok(2);
        }
        let is_on_open_side = (oldest..=newest).any(|number| is_along(number, index));
        let stray = if is_on_open_side { previous } else { index };
        oldest = (oldest..=newest)
            .find(|&number| is_along(number, previous) && is_along(number, index))
            .ok_or(stray)?;
    }
    Ok(newest / hull.len())
}

fn is_near<R: Real>(a: Point, b: Point, tolerance: R) -> bool {
    let gap: [R; 2] = offset(a, b);
    dot(gap, gap).square_root() <= tolerance
}

/// The least distance between two parallel lines that enclose the hull, by rotating calipers.
fn width<R: Real>(hull: &Chains<'_>) -> R {
    let mut opposite: usize = 1;
    let heights = (0..hull.len()).map(|edge| {
        let [start, end] = hull.path.edge(edge);
        while cross_sign(start, end, hull.path.point(opposite), hull.path.point(opposite + 1))
            .is_gt()
        {
            opposite = (opposite + 1) % hull.len();
        }
        let along: [R; 2] = offset(start, end);
        cross_value::<R>(start, end, start, hull.path.point(opposite))
            / dot(along, along).square_root()
    });
    heights.reduce(min_of).unwrap_or(R::from(0.0))
}

/// Returns the total turning of the outline in half turns to the left.
///
/// The total is 2 or -2 for a simple outline. At a spike the outline doubles straight back, which is
/// neither a left nor a right turn.
fn total_turning(outline: &[Point]) -> isize {
    let mut ring: Vec<Point> = outline.to_vec();
    ring.dedup();
    if ring.last() == ring.first() {
        ring.pop();
    }
    ring.extend_from_within(..2);
    // The direction of travel passes the vertical wherever it reverses along x. That happens twice
    // in a full turn, so each reversal counts as a half turn.
    let reversals = ring.windows(3).filter(|p| precedes(p[0], p[1]) != precedes(p[1], p[2]));
    reversals.map(|p| orientation(p[0], p[1], p[2]) as isize).sum()
}
