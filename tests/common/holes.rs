//! The rule that tells outlines from holes, applied literally to exact areas.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::oracle::{self, Exact, height};

/// (ring, whether it is an outline), from the largest ring down.
pub type Roles = Vec<(usize, bool)>;

/// The area that lies in just each set of rings, by the even-odd rule. A set has a bit for each ring.
///
/// Between two neighbouring x of vertices and crossings, the edges are stacked, and bound trapezoids.
fn areas(rings: &[Vec<Exact>]) -> BTreeMap<u32, BigRational> {
    let tagged = (0..)
        .zip(rings)
        .flat_map(|(k, ring)| oracle::edges(ring).map(move |(p, q)| (p.min(q), p.max(q), 1 << k)));
    let edges: Vec<(&Exact, &Exact, u32)> = tagged.collect();
    let mut xs: Vec<BigRational> = rings.iter().flatten().map(|p| p[0].clone().into()).collect();
    for (index, &(p, q, _)) in edges.iter().enumerate() {
        for &(r, s, _) in
            edges[..index].iter().filter(|e| oracle::segments_meet((p, q), (e.0, e.1)))
        {
            let (from, to) = (height(r, s, p), height(r, s, q));
            if from != to {
                xs.push(BigRational::new(&q[0] * &from - &p[0] * &to, from - to));
            }
        }
    }
    xs.sort_by(oracle::by_value);
    xs.dedup();
    let mut areas = BTreeMap::new();
    for slab in xs.windows(2) {
        let (x, width) =
            ((&slab[0] + &slab[1]) / BigRational::from_integer(2.into()), &slab[1] - &slab[0]);
        let mut stack: Vec<(BigRational, u32)> = Vec::new();
        for &(p, q, bit) in &edges {
            let [before, after] = [x.numer() - &p[0] * x.denom(), &q[0] * x.denom() - x.numer()];
            if before.is_positive() && after.is_positive() {
                stack.push((
                    oracle::fraction(&p[1] * &after + &q[1] * &before, before + after),
                    bit,
                ));
            }
        }
        stack.sort_by(|a, b| oracle::by_value(&a.0, &b.0));
        let mut set = 0;
        for pair in stack.windows(2) {
            set ^= pair[0].1;
            *areas.entry(set).or_insert_with(BigRational::zero) +=
                (&pair[1].0 - &pair[0].0) * &width;
        }
    }
    areas
}

/// `None` if an error of `margin` in an area could change the order of two rings that overlap, or
/// whether one contains the other. Also `None` if a sliver of a ring is outside a hole, where the
/// rule depends on more than areas.
pub fn roles(rings: &[Vec<Exact>], margin: &BigRational) -> Option<Roles> {
    let areas = areas(rings);
    let common = |a: usize, b: usize| -> BigRational {
        areas.iter().filter(|&(set, _)| set >> a & set >> b & 1 == 1).map(|(_, area)| area).sum()
    };
    let mut order: Vec<usize> = (0..rings.len()).collect();
    order.sort_by_cached_key(|&ring| -common(ring, ring));
    let mut roles = Roles::new();
    for ring in order {
        let (own, mut is_in_outline, mut is_repeat) = (common(ring, ring), false, false);
        for &(larger, is_outline) in &roles {
            let (shared, excess) = (common(ring, larger), common(larger, larger) - &own);
            let (lead, outside) = (&shared + &shared - &own, &own - &shared);
            let max_sliver = &own / BigRational::from_integer(256.into()) + margin;
            let is_sliver = !is_outline && outside.is_positive() && outside < max_sliver;
            if lead.abs() < *margin || (lead.is_positive() && excess < *margin) || is_sliver {
                return None;
            }
            // The rings come from the largest down, so the smallest container is the last to match.
            if if is_outline { lead.is_positive() } else { outside.is_zero() } {
                is_in_outline = is_outline;
            }
            is_repeat |= outside.is_zero() && excess.is_zero();
        }
        if !is_repeat {
            roles.push((ring, !is_in_outline));
        }
    }
    Some(roles)
}

/// Whether a point is on the ground, given which rings hold it.
pub fn is_ground(roles: &Roles, holds: impl Fn(usize) -> bool) -> bool {
    roles.iter().rfind(|role| holds(role.0)).is_some_and(|role| role.1)
}
