//! Whether two cores intersect, touch or cover each other, decided from their edges.
//!
//! Each of these questions asks whether two sets share a point: either the two interiors, or one
//! interior and the other core's exterior. If they do, their common part has a boundary, and there
//! are two cases.
//!
//! - That boundary passes through a point where the cores' edges intersect. Comparing the wedges of
//!   the two cores at that point detects it.
//! - That boundary is a whole ring of one core. Locating any point of the ring detects it.

use core::cmp::Ordering;

use super::wedge::{Corner, Wedge, is_strictly_within, wedges_overlap};
use super::{Core, locate};
use crate::predicate::{
    crossing_point, is_on_segment, orientation, segments_cross, segments_intersect, with_real,
};
use crate::scalar::{Point, precedes};

/// `Less` if the cores are disjoint, `Equal` if they only touch, and `Greater` if their interiors
/// intersect. Unless `distinguish_touching` is set, touching gives `Greater` too.
pub(crate) fn overlap_sign(a: &Core<'_>, b: &Core<'_>, distinguish_touching: bool) -> Ordering {
    let (a, b) = if a.has_inside() { (a, b) } else { (b, a) };
    let goal = if distinguish_touching { Goal::BothInteriors } else { Goal::AnyPoint };
    let search = search_contacts(a, b, goal);
    match (search.witness, search.edges_intersect) {
        (Some(_), _) => Ordering::Greater,
        (None, true) => Ordering::Equal,
        (None, false) => Ordering::Less,
    }
}

/// Whether `a` covers `b`. The core `a` must have an inside, and its bounding box must cover that
/// of `b`.
pub(crate) fn covers(a: &Core<'_>, b: &Core<'_>) -> bool {
    search_contacts(a, b, Goal::OutsideA).witness.is_none()
}

/// A point that is in both cores, rounded, or `None` if they are disjoint.
pub(crate) fn common_point(a: &Core<'_>, b: &Core<'_>) -> Option<Point> {
    let (i, j) = match search_contacts(a, b, Goal::AnyPoint).witness? {
        Witness::Point(point) => return Some(point),
        Witness::Edges(i, j) => (i, j),
    };
    let (p, q) = (a.path().edge(i), b.path().edge(j));
    let mut ends = [(p[0], q), (p[1], q), (q[0], p), (q[1], p)].into_iter();
    let end = ends.find(|&(end, edge)| is_on_segment(edge, end));
    Some(end.map_or_else(
        || with_real!(a.is_in_safe_range() && b.is_in_safe_range(), R => crossing_point::<R>(p, q)),
        |(end, _)| end,
    ))
}

/// The kind of point to search for. For `BothInteriors` and `OutsideA`, `a` must have an inside if
/// `b` has one.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// A point of both cores.
    AnyPoint,
    /// A point of both interiors.
    BothInteriors,
    /// A point of `b` outside `a`.
    OutsideA,
}

/// Where the search found its goal: at a point, or at the intersection of an edge of `a` and an
/// edge of `b`.
#[derive(Clone, Copy)]
enum Witness {
    Point(Point),
    Edges(usize, usize),
}

/// The state, and then the result, of a search for a [`Goal`].
struct ContactSearch<'a> {
    a: &'a Core<'a>,
    b: &'a Core<'a>,
    goal: Goal,
    witness: Option<Witness>,
    /// Whether any edges were seen to intersect. The search stops at the first witness, so this is
    /// reliable only if there is none.
    edges_intersect: bool,
}

/// Searches for the goal where edges intersect, and then at one point of each ring.
fn search_contacts<'a>(a: &'a Core<'a>, b: &'a Core<'a>, goal: Goal) -> ContactSearch<'a> {
    let mut search = ContactSearch { a, b, goal, witness: None, edges_intersect: false };
    // There are points of every kind of goal near a proper crossing. The exception is when both cores
    // are lines, because the crossing may then be the endpoint of a line.
    let is_crossing_enough = goal == Goal::AnyPoint || a.has_inside();
    let is_found = a.any_pair_of_edges(b, &mut |[i, j], is_crossing| {
        let is_goal = (is_crossing && is_crossing_enough) || search.is_goal_at(i, j);
        search.witness = is_goal.then_some(Witness::Edges(i, j));
        is_goal
    });
    if !is_found {
        search.search_rings();
    }
    search
}

impl ContactSearch<'_> {
    /// Whether edge `i` of `a` and edge `j` of `b` intersect, with a point of the goal at or near
    /// the intersection.
    fn is_goal_at(&mut self, i: usize, j: usize) -> bool {
        let (p, q) = (self.a.path().edge(i), self.b.path().edge(j));
        if self.goal == Goal::AnyPoint {
            segments_intersect(p, q)
        } else if self.b.has_inside() {
            self.is_goal_between_areas(p, i, q, j)
        } else if self.a.has_inside() {
            self.is_goal_along_line(p, i, q)
        } else {
            self.is_goal_between_lines(p, q)
        }
    }

    /// The wedge at a corner of `a` in which the goal lies: the inside or the outside of `a`.
    fn sought_wedge(&self, corner: Corner) -> Wedge {
        if self.goal == Goal::BothInteriors { corner.inside() } else { corner.outside() }
    }

    /// [`is_goal_at`](Self::is_goal_at) for two cores that both have an inside.
    ///
    /// Each edge includes its start but not its end. So a contact is examined once for each pair of
    /// edges that leave it.
    fn is_goal_between_areas(&mut self, p: [Point; 2], i: usize, q: [Point; 2], j: usize) -> bool {
        let (apex, a, b) = if p[0] == q[0] {
            (p[0], self.a.corner(i), self.b.corner(j))
        } else if is_strictly_on_edge(p, q[0]) {
            (q[0], Corner::straight(p), self.b.corner(j))
        } else if is_strictly_on_edge(q, p[0]) {
            (p[0], self.a.corner(i), Corner::straight(q))
        } else {
            return p[1] != q[0] && p[0] != q[1] && segments_cross(p, q);
        };
        self.edges_intersect = true;
        wedges_overlap(apex, self.sought_wedge(a), b.inside())
    }

    /// [`is_goal_at`](Self::is_goal_at) when only `a` has an inside. From each contact, the line's
    /// edge `q` is followed in both directions.
    fn is_goal_along_line(&mut self, p: [Point; 2], i: usize, q: [Point; 2]) -> bool {
        let contacts = [
            is_on_segment(q, p[0]).then(|| (p[0], self.a.corner(i))),
            is_strictly_on_edge(p, q[0]).then(|| (q[0], Corner::straight(p))),
            is_strictly_on_edge(p, q[1]).then(|| (q[1], Corner::straight(p))),
        ];
        self.edges_intersect |= contacts.iter().any(Option::is_some);
        let enters_wedge = |(apex, corner): (Point, Corner)| {
            q.iter()
                .any(|&end| end != apex && is_strictly_within(apex, self.sought_wedge(corner), end))
        };
        contacts.into_iter().flatten().any(enters_wedge) || segments_cross(p, q)
    }

    /// [`is_goal_at`](Self::is_goal_at) for two cores that are lines. Where two edges intersect, so
    /// do the interiors, unless the only common point is a boundary point of either core.
    fn is_goal_between_lines(&mut self, p: [Point; 2], q: [Point; 2]) -> bool {
        if !segments_intersect(p, q) {
            return false;
        }
        self.edges_intersect = true;
        let is_shared = |point: &Point| is_on_segment(p, *point) && is_on_segment(q, *point);
        let mut shared_endpoints = p.into_iter().chain(q).filter(is_shared);
        let cores: [&Core<'_>; 2] = [self.a, self.b];
        let Some(point) = shared_endpoints.next() else {
            return !cores.iter().any(|core| core.is_line_boundary_at_crossing(p, q));
        };
        let share_a_segment: bool = shared_endpoints.any(|other| other != point);
        share_a_segment || !cores.iter().any(|core| core.is_line_boundary(point))
    }

    /// Searches for the goal by locating one point of each ring in the other core. A ring that
    /// touches the other boundary was already decided at that contact.
    fn search_rings(&mut self) {
        let b_location =
            if self.goal == Goal::OutsideA { Ordering::Less } else { Ordering::Greater };
        for (rings, other, location) in
            [(self.b, self.a, b_location), (self.a, self.b, Ordering::Greater)]
        {
            let ruled_out = !other.has_inside()
                || (rings.has_one_ring()
                    && (self.edges_intersect || !other.bounds().covers(&rings.bounds())));
            let is_sought = &mut |edge: usize| {
                let [x, y] = rings.path().point(edge);
                self.witness = (locate(other, x, y) == location).then_some(Witness::Point([x, y]));
                self.witness.is_some()
            };
            if !ruled_out && rings.any_ring(other, location.reverse(), is_sought) {
                return;
            }
        }
    }
}

/// Whether the point is on the edge, and is neither of its endpoints.
fn is_strictly_on_edge([start, end]: [Point; 2], point: Point) -> bool {
    let between = (precedes(start, point) & precedes(point, end))
        | (precedes(end, point) & precedes(point, start));
    between && orientation(start, end, point).is_eq()
}
