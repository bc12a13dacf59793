//! Any shape in exact arithmetic, and brute-force answers about pairs of them.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use polyhit::{Location, Relation};

use super::oracle::{self, Exact, by_value, dot, fraction, height, minus, on_segment, turn};

pub type Edge<'a> = (&'a Exact, &'a Exact);

/// Rings with the inside on their left, or lines, any of which may be one point; and a radius.
#[derive(Clone)]
pub struct Figure {
    pub paths: Vec<Vec<Exact>>,
    pub has_inside: bool,
    pub radius: BigInt,
}

/// A point with a positive denominator.
type LatticePoint = (Exact, BigInt);

fn along((p, q): Edge<'_>, share: &BigRational) -> LatticePoint {
    let point = [0, 1].map(|k| &p[k] * share.denom() + (&q[k] - &p[k]) * share.numer());
    (point, share.denom().clone())
}

impl Figure {
    pub fn point(point: &Exact) -> Self {
        Self { paths: vec![vec![point.clone()]], has_inside: false, radius: BigInt::zero() }
    }

    /// A point has one edge of no length.
    pub fn edges(&self) -> Vec<Edge<'_>> {
        let count = |path: &[Exact]| (path.len() - usize::from(!self.has_inside)).max(1);
        self.paths.iter().flat_map(|path| oracle::edges(path).take(count(path))).collect()
    }

    /// Where a point lies in the core, by the OGC's definitions.
    fn place(&self, (point, scale): &LatticePoint) -> Location {
        let scaled = |p: &Exact| [&p[0] * scale, &p[1] * scale];
        let edges: Vec<[Exact; 2]> =
            self.edges().iter().map(|(p, q)| [scaled(p), scaled(q)]).collect();
        let is_on = edges.iter().any(|[p, q]| on_segment(p, q, point));
        let ends = self.paths.iter().flat_map(|path| [&path[0], &path[path.len() - 1]]);
        let is_end = ends.filter(|end| scaled(end) == *point).count() % 2 == 1;
        let is_above = |[p, q]: &&[Exact; 2]| {
            (p[0] <= point[0]) != (q[0] <= point[0]) && turn(p.min(q), p.max(q), point).is_lt()
        };
        if is_on {
            if self.has_inside || is_end { Location::Boundary } else { Location::Inside }
        } else if self.has_inside && edges.iter().filter(is_above).count() % 2 == 1 {
            Location::Inside
        } else {
            Location::Outside
        }
    }

    /// The shares of the way along a segment at which it meets the core's edges, and 0 and 1.
    fn cuts(&self, (p, q): Edge<'_>) -> Vec<BigRational> {
        let mut cuts = vec![BigRational::zero(), BigRational::one()];
        for (r, s) in
            self.edges().into_iter().filter(|&edge| p != q && oracle::segments_meet((p, q), edge))
        {
            let (first, last, run) = (height(r, s, p), height(r, s, q), minus(q, p));
            if first != last {
                cuts.push(fraction(first.clone(), first - last));
            }
            let ends = [r, s].into_iter().filter(|end| on_segment(p, q, end));
            cuts.extend(ends.map(|end| fraction(dot(&run, &minus(end, p)), dot(&run, &run))));
        }
        cuts.sort_by(by_value);
        cuts.dedup_by(|a, b| by_value(a, b).is_eq());
        cuts
    }

    /// Each cut of each edge by the other core, and a point between each two, with its edge.
    fn samples<'a>(&'a self, other: &Self) -> Vec<(LatticePoint, Edge<'a>, bool)> {
        let mut samples = Vec::new();
        for edge in self.edges() {
            let cuts = other.cuts(edge);
            samples.extend(cuts.iter().map(|cut| (along(edge, cut), edge, false)));
            samples.extend(
                cuts.windows(2).map(|pair| (along(edge, &between(&pair[0], &pair[1])), edge, true)),
            );
        }
        samples
    }

    /// The parts of these lines that lie in the closed `area`. A part lists the vertices that it passes
    /// and its two ends, and may repeat a point.
    pub fn clip(&self, area: &Self) -> Vec<Vec<[BigRational; 2]>> {
        let mut parts: Vec<Vec<[BigRational; 2]>> = Vec::new();
        let is_inside = |point: &LatticePoint| area.place(point) != Location::Outside;
        for path in &self.paths {
            let mut is_open = false;
            for edge in oracle::edges(path).take((path.len() - 1).max(1)) {
                let cuts = area.cuts(edge);
                for (index, cut) in cuts.iter().enumerate() {
                    let point = along(edge, cut);
                    let is_next_inside = cuts
                        .get(index + 1)
                        .map(|next| is_inside(&along(edge, &between(cut, next))));
                    let is_passed = is_open && index > 0 && is_next_inside == Some(true);
                    if is_inside(&point) && !is_passed {
                        parts.extend((!is_open).then(Vec::new));
                        parts
                            .last_mut()
                            .unwrap()
                            .push([0, 1].map(|k| fraction(point.0[k].clone(), point.1.clone())));
                    }
                    is_open = is_next_inside.unwrap_or(is_inside(&point));
                }
            }
        }
        parts
    }

    /// Whether the core has an edge through the point that runs the same way, or the opposite way.
    fn runs_along(&self, (point, scale): &LatticePoint, (p, q): Edge<'_>, way: Ordering) -> bool {
        self.edges().into_iter().any(|(r, s)| {
            let [start, end] = [r, s].map(|end| [&end[0] * scale, &end[1] * scale]);
            on_segment(&start, &end, point)
                && dot(&minus(q, p), &minus(s, r)).cmp(&BigInt::zero()) == way
        })
    }

    fn cores_meet(&self, other: &Self) -> bool {
        let has_start_in = |a: &Self, b: &Self| {
            a.paths
                .iter()
                .any(|path| b.place(&(path[0].clone(), BigInt::one())) != Location::Outside)
        };
        has_start_in(self, other)
            || has_start_in(other, self)
            || self
                .edges()
                .into_iter()
                .any(|e| other.edges().into_iter().any(|f| oracle::segments_meet(e, f)))
    }

    fn has_sample_inside(&self, other: &Self) -> bool {
        self.samples(other).iter().any(|(spot, edge, is_between)| match other.place(spot) {
            Location::Inside => other.has_inside || self.place(spot) == Location::Inside,
            Location::Boundary => {
                self.has_inside
                    && other.has_inside
                    && *is_between
                    && other.runs_along(spot, *edge, Ordering::Greater)
            }
            Location::Outside => false,
        })
    }

    /// The squared distance between the two sets of edges, if they do not cross.
    pub fn squared_clearance(&self, other: &Self) -> BigRational {
        let one_way = |a: &Self, b: &Self| {
            let edges = b.edges();
            let pairs =
                a.paths.iter().flatten().flat_map(|p| edges.iter().map(move |&edge| (p, edge)));
            pairs.map(|(p, edge)| oracle::squared_distance(p, edge)).min_by(by_value).unwrap()
        };
        std::cmp::min_by(one_way(self, other), one_way(other, self), by_value)
    }

    fn squared_distance(&self, other: &Self) -> BigRational {
        if self.cores_meet(other) { BigRational::zero() } else { self.squared_clearance(other) }
    }

    /// How the distance between the shapes, negative if they overlap, compares with `length`.
    pub fn gap_sign(&self, other: &Self, length: &BigInt) -> Ordering {
        by_value(
            &self.squared_distance(other),
            &(&self.radius + &other.radius + length).pow(2).into(),
        )
    }

    /// The distance between the cores, less the radii.
    pub fn gap(&self, other: &Self) -> BigRational {
        oracle::root(&self.squared_distance(other)) - (&self.radius + &other.radius)
    }

    pub fn relate(&self, other: &Self) -> Relation {
        match self.gap_sign(other, &BigInt::zero()) {
            Ordering::Greater => Relation::Disjoint,
            Ordering::Less => Relation::Overlapping,
            _ if (&self.radius + &other.radius).is_positive() => Relation::Touching,
            _ if self.has_sample_inside(other) || other.has_sample_inside(self) => {
                Relation::Overlapping
            }
            _ => Relation::Touching,
        }
    }

    pub fn covers(&self, other: &Self) -> bool {
        let pokes_out = other.samples(self).iter().any(|(spot, edge, is_between)| {
            self.place(spot) == Location::Outside
                || (other.has_inside && *is_between && self.runs_along(spot, *edge, Ordering::Less))
        });
        let surrounds_a_gap = other.has_inside
            && self.samples(other).iter().any(|(spot, ..)| other.place(spot) == Location::Inside);
        !pokes_out
            && !surrounds_a_gap
            && by_value(&self.squared_clearance(other), &other.radius.pow(2).into()).is_ge()
    }

    /// Each shape is a signed sum of triangles, and those are clipped pair by pair.
    pub fn common_area(&self, other: &Self) -> BigRational {
        let fan = |figure: &Self| -> Vec<(Vec<Exact>, i32)> {
            let apex = &figure.paths[0][0];
            let triangle = |(p, q): Edge<'_>| match turn(apex, p, q) {
                Ordering::Greater => Some((vec![apex.clone(), p.clone(), q.clone()], 1)),
                Ordering::Less => Some((vec![apex.clone(), q.clone(), p.clone()], -1)),
                Ordering::Equal => None,
            };
            figure.edges().into_iter().filter_map(triangle).collect()
        };
        let mut total = BigRational::zero();
        for (a, a_sign) in fan(self) {
            for (b, b_sign) in fan(other) {
                total += oracle::twice_common_area(&a, &b) * BigInt::from(a_sign * b_sign);
            }
        }
        total / BigInt::from(2)
    }

    /// When a ray first meets the core, not counting a start from which it leaves at once.
    pub fn first_ray_time(&self, origin: &Exact, direction: &Exact) -> Option<BigRational> {
        let size =
            self.paths.iter().flatten().chain([origin]).flatten().map(|v| v.abs()).max().unwrap();
        let span: BigInt = 2 * size + 1;
        let far = [0, 1].map(|k| &origin[k] + &direction[k] * &span);
        let cuts = self.cuts((origin, &far));
        let is_in =
            |share: &BigRational| self.place(&along((origin, &far), share)) != Location::Outside;
        if is_in(&between(&cuts[0], &cuts[1])) {
            return Some(BigRational::zero());
        }
        cuts[1..].iter().find(|cut| is_in(cut)).map(|cut| cut * span)
    }

    /// All that a convex shape passes over in a motion.
    pub fn swept(&self, motion: &Exact) -> Self {
        let moved = self.paths[0].iter().map(|p| [&p[0] + &motion[0], &p[1] + &motion[1]]);
        let points: Vec<Exact> = self.paths[0].iter().cloned().chain(moved).collect();
        let hull: Vec<Exact> =
            oracle::hull(&points).into_iter().map(|index| points[index].clone()).collect();
        Self { has_inside: hull.len() > 2, paths: vec![hull], radius: self.radius.clone() }
    }

    /// The shape scaled by the denominator of `time`, and moved by that part of a motion.
    pub fn at_time(&self, time: &BigRational, motion: &Exact) -> Self {
        let place = |p: &Exact| [0, 1].map(|k| &p[k] * time.denom() + &motion[k] * time.numer());
        let paths = self.paths.iter().map(|path| path.iter().map(place).collect()).collect();
        Self { paths, has_inside: self.has_inside, radius: &self.radius * time.denom() }
    }

    /// How far two convex cores that meet must move to part.
    pub fn core_depth(&self, other: &Self) -> BigRational {
        let axes = oracle::separating_axes(&self.paths[0], &other.paths[0]).into_iter();
        let squares = axes.map(|(run, reach)| fraction(reach.pow(2), dot(&run, &run)));
        let is_inside = self.cores_meet(other);
        squares
            .min_by(by_value)
            .filter(|_| is_inside)
            .map_or_else(BigRational::zero, |least| oracle::root(&least))
    }
}

/// The mediant, which is strictly between two fractions.
fn between(a: &BigRational, b: &BigRational) -> BigRational {
    fraction(a.numer() + b.numer(), a.denom() + b.denom())
}
