//! Tests of the filters in [`filter`], [`Frame`] and [`boxes`], without their exact fallbacks. Every answer
//! must agree with the oracle, and each layout of shapes has a limit on how often the filters may
//! decline.

use core::cmp::Ordering;
use std::{format, println, vec, vec::Vec};

use super::{boxes, filter};
use crate::bounds::Bounds;
use crate::convex::{Convex, Frame, Kind, Operand};
use crate::predicate::{on_baseline, vectorized};
use crate::scalar::Point;
use crate::support::adversarial;
use crate::support::oracle::{self, Exact, Grid};
use crate::support::random::{Random, cases, quick_or_full};
use crate::{Polygon, Pose};

type Ring = Vec<Point>;

/// Evaluates a call on the best instruction set, and on the baseline.
macro_rules! on_both {
    ($simd:ident => $call:expr) => {
        [vectorized!(|$simd| $call), on_baseline!(|$simd| $call)]
    };
}

/// A model, and the vertices that it has after its pose, if any.
struct Shape {
    model: Convex,
    frame: Option<Frame>,
    vertices: Ring,
    bounds: Bounds<f64>,
}

impl Shape {
    /// The segment between two points, or the hull of more.
    fn new(points: Ring) -> Option<Self> {
        let (vertices, model) = if let [start, end] = points[..] {
            (start != end).then(|| (points, Convex::segment([start, end])))?
        } else {
            let hull = Polygon::convex_hull(points).ok()?;
            (hull.vertices().to_vec(), hull.convex.clone())
        };
        Some(Self {
            model,
            frame: None,
            bounds: Bounds::around(vertices.iter().copied()),
            vertices,
        })
    }

    /// Nearly the same shape as [`new`](Self::new) gives, half the time as a model under a pose.
    fn with_random_pose(points: Ring, random: &mut Random) -> Option<Self> {
        if points.len() < 3 || random.below(2) == 0 {
            return Self::new(points);
        }
        let pose = Pose::new(mean(&points), random.angle());
        let model = Polygon::convex_hull(points.iter().map(|&point| pose.inverse().apply(point)));
        Self::from_model(&model.ok()?, pose)
    }

    fn from_model(model: &Polygon<f64>, pose: Pose<f64>) -> Option<Self> {
        let error = pose.max_rounding_error(model.convex.bounds.max_coordinate());
        let posed = Self::new(model.posed(pose).ok()?.vertices().to_vec())?;
        let frame = Some(Frame::new(&model.convex, &pose, error));
        Some(Self { model: model.convex.clone(), frame, ..posed })
    }

    fn operand(&self) -> Operand<'_> {
        (&self.model, self.frame.as_ref())
    }
}

/// For each filter in [`FILTERS`], how often it declined and how often it was asked.
#[derive(Default)]
struct Tally([[u32; 2]; FILTERS.len()]);

const FILTERS: [&str; 7] =
    ["overlap", "locate", "covers", "distance", "point distance", "box overlap", "rectangles"];

/// The percentage of its calls that each filter may decline.
type Limits = [u32; FILTERS.len()];

const ANY: Limits = [100; _];

impl Tally {
    fn count(&mut self, filter: &str, has_declined: bool) {
        let [declined, asked] = &mut self.0[FILTERS.iter().position(|&it| it == filter).unwrap()];
        (*declined, *asked) = (*declined + u32::from(has_declined), *asked + 1);
    }

    #[track_caller]
    fn answers<T: PartialEq, const N: usize>(
        &mut self,
        filter: &str,
        answers: [Option<T>; N],
        expected: T,
    ) {
        for answer in answers {
            self.count(filter, answer.is_none());
            assert!(answer.is_none_or(|answer| answer == expected), "{filter} is wrong");
        }
    }

    /// Checks `compare` with radii on both sides of the true `distance`, down to rounding. Only the
    /// radii that differ from it by a twentieth of `size` count towards the rate.
    #[track_caller]
    fn distances(
        &mut self,
        filter: &str,
        compare: impl Fn(f32) -> [Option<Ordering>; 1],
        distance: f64,
        size: f64,
    ) {
        for difference in [0.05, -0.05, 1e-3, -1e-3, 1e-6, -1e-6, 1e-9, -1e-9] {
            let radius = distance + difference * size;
            if radius > 0.0 && radius != distance {
                let mut uncounted = Self::default();
                let tally = if difference.abs() == 0.05 { &mut *self } else { &mut uncounted };
                tally.answers(filter, compare(radius as f32), distance.total_cmp(&radius));
            }
        }
    }
}

/// The distance between two disjoint rings.
fn distance(grid: Grid, a: &[Exact], b: &[Exact]) -> f64 {
    num_traits::ToPrimitive::to_f64(&grid.unscale(oracle::boundary_distance(a, b), 1)).unwrap()
}

/// Checks the filters for two shapes. The rates count only pairs whose bounding boxes intersect.
fn check_pair(tally: &mut Tally, a: &Shape, b: &Shape) {
    let (lhs, rhs, grid) = oracle::exact_pair(&a.vertices, &b.vertices);
    let (p, q) = (a.operand(), b.operand());
    let mut expected = Ordering::Less;
    if a.bounds.intersects_box(&b.bounds) {
        let depths = oracle::separating_axes(&lhs, &rhs).into_iter().map(|(_, depth)| depth);
        expected = depths.min().unwrap_or_default().cmp(&0.into());
        tally.answers("overlap", on_both!(simd => filter::overlap(simd, p, q)), expected);
        if let [(p, None), (q, None)] = [p, q]
            && p.header().kind.max(q.header().kind) <= Kind::Box
        {
            tally.answers("box overlap", on_both!(simd => boxes::overlap(simd, p, q)), expected);
            let [has_shared, on_baseline] = on_both!(simd => boxes::share_vertex(simd, p, q));
            assert_eq!(has_shared, on_baseline);
            assert!(!has_shared || a.vertices.iter().any(|vertex| b.vertices.contains(vertex)));
        }
    } else {
        Tally::default().answers(
            "overlap",
            on_both!(simd => filter::overlap(simd, p, q)),
            expected,
        );
    }
    let [lhs_frame, rhs_frame] = [a, b].map(|it| it.frame.unwrap_or(Frame::at_rest(&it.model)));
    if lhs_frame.is_rectangle && rhs_frame.is_rectangle {
        tally.answers("rectangles", [lhs_frame.filter_rectangles(&rhs_frame); 2], expected);
    }
    let true_distance = if expected.is_lt() { distance(grid, &lhs, &rhs) } else { 0.0 };
    let size = a.bounds.half_perimeter() + b.bounds.half_perimeter() + true_distance;
    let compare = |radius: f32| [filter::compare_distance(p, q, radius)];
    tally.distances("distance", compare, true_distance, size);
    if let [start, end] = b.vertices[..] {
        let (offset, vector) =
            (filter::PointOffset::new(p, start), filter::compute_segment_vector(p.1, [start, end]));
        let compare = |radius: f32| [filter::compare_segment_distance(p.0, offset, vector, radius)];
        tally.distances("distance", compare, true_distance, size);
        Tally::default().answers("overlap", compare(0.0), expected.reverse());
    }
}

fn check_point(tally: &mut Tally, a: &Shape, point: Point) {
    let (ring, exact_point, grid) = oracle::exact_pair(&a.vertices, &[point]);
    let (p, mut expected) = (a.operand(), Ordering::Less);
    let offset = filter::PointOffset::new(p, point);
    if a.bounds.contains(point) {
        expected = oracle::locate(&ring, &exact_point[0]);
        tally.answers("locate", on_both!(simd => filter::locate(simd, p.0, offset)), expected);
    }
    let true_distance = if expected.is_lt() { distance(grid, &ring, &exact_point) } else { 0.0 };
    let compare = |radius: f32| [filter::compare_point_distance(p.0, offset, radius)];
    tally.distances(
        "point distance",
        compare,
        true_distance,
        a.bounds.half_perimeter() + true_distance,
    );
}

fn check_cover(tally: &mut Tally, a: &Shape, b: &Shape) {
    if a.bounds.covers(&b.bounds) && a.vertices.len() > 2 {
        let (outer, inner, _) = oracle::exact_pair(&a.vertices, &b.vertices);
        let expected = inner.iter().all(|vertex| oracle::locate(&outer, vertex).is_ge());
        tally.answers("covers", [filter::covers(a.operand(), b.operand())], expected);
    }
}

/// Checks every filter on pairs from `layout`. The first point of the second ring also serves as
/// the query point. Run with `--nocapture` to print how often each filter declines.
fn check(name: &str, limits: Limits, layout: impl Fn(&mut Random) -> [Ring; 2]) {
    let mut tally = Tally::default();
    // The rates need 400 cases, even in a quick run.
    for mut random in cases(quick_or_full(4000, 2000)) {
        let [a, b] = layout(&mut random);
        let point = b[0];
        let [Some(a), Some(b)] = [a, b].map(|ring| Shape::with_random_pose(ring, &mut random))
        else {
            continue;
        };
        let [first, second] = random.pick(&[[&a, &b], [&b, &a]]);
        check_pair(&mut tally, first, second);
        check_point(&mut tally, &a, point);
        check_cover(&mut tally, &a, &b);
        // Build a shape whose vertices are all well inside `a`, except for the query point.
        let (vertices, middle) = (&a.vertices, mean(&a.vertices));
        let inside = (0..random.pick(&[1, 2, 6])).map(|_| mean(&[random.pick(vertices), middle]));
        if let Some(inner) = Shape::new(inside.chain([point]).collect()) {
            check_cover(&mut tally, &a, &inner);
        }
    }
    println!("{name}: {:.1?}", tally.0.map(|[declined, all]| 100.0 * declined as f32 / all as f32));
    for ((filter, [declined, asked]), limit) in FILTERS.iter().zip(tally.0).zip(limits) {
        // A rate means nothing over only a few cases, as when one seed is replayed.
        let is_rare = asked < 20 || 100 * declined <= limit * asked;
        assert!(is_rare, "{name}: {filter} declined {declined} of {asked}");
    }
}

fn mean(points: &[Point]) -> Point {
    [0, 1].map(|k| points.iter().map(|p| p[k] / points.len() as f64).sum())
}

fn transform_ring(ring: Ring, scale: f64, [x, y]: Point) -> Ring {
    ring.into_iter().map(|p| [p[0] * scale + x, p[1] * scale + y]).collect()
}

/// A random rectangle, a perturbed rectangle, or 3 to 70 vertices on an ellipse, counter-clockwise.
fn oval(width: f64, random: &mut Random) -> Ring {
    let mut angles: Vec<f64> = if random.below(5) < 2 {
        let skew = random.pick(&[0.0, 0.3]);
        [0.5, 1.5, 2.5, 3.5]
            .map(|it| (it + random.between(-skew, skew)) * 90_f64.to_radians())
            .into()
    } else {
        let most = random.pick(&[3, 8, 8, 8, 16, 16, 24, 70]);
        (0..3 + random.below(most - 2)).map(|_| random.angle()).collect()
    };
    angles.sort_by(f64::total_cmp);
    let (sin, cos) = random.angle().sin_cos();
    let upright = angles.iter().map(|angle| [angle.cos(), angle.sin() * width]);
    upright.map(|[x, y]| [x * cos - y * sin, x * sin + y * cos]).collect()
}

fn wide_oval(random: &mut Random) -> Ring {
    oval(random.between(0.3, 1.0), random)
}

/// A polygon whose edges all run along the slopes 0, ±1/2, ±1, ±2 or a vertical, or very nearly so.
fn along_lattice(random: &mut Random) -> Ring {
    let half = [[1, -2], [1, -1], [2, -1], [1, 0], [2, 1], [1, 1], [1, 2], [0, 1]];
    let lengths = [0; 8].map(|_| random.pick(&[0.0, 0.0, 0.125, 0.25]));
    let (tilt, mut vertex) = (random.pick(&[0.0, 0.0, 1e-16, -1e-16, 1e-7, -1e-7]), [0.0; 2]);
    let ring = (0..16).map(|i| {
        let step = if i < 8 { lengths[i] } else { -lengths[i - 8] };
        vertex = [0, 1].map(|k| vertex[k] + step * f64::from(half[i % 8][k]));
        [vertex[0] - tilt * vertex[1], vertex[1] + tilt * vertex[0]]
    });
    ring.collect()
}

/// A polygon with some vertices cut off by very short edges.
fn chamfered(random: &mut Random) -> Ring {
    let (ring, mut cut) = (wide_oval(random), Vec::new());
    for (i, &p) in ring.iter().enumerate() {
        let share = 10_f64.powf(random.between(-14.0, -4.0));
        let neighbours = [i + ring.len() - 1, i + 1].map(|j| ring[j % ring.len()]);
        let ends = neighbours.map(|q| [0, 1].map(|k| p[k] + (q[k] - p[k]) * share));
        cut.extend(if random.below(ring.len()) < 2 { ends.to_vec() } else { vec![p] });
    }
    cut
}

fn scattered([a, b]: [Ring; 2], random: &mut Random) -> [Ring; 2] {
    [a, transform_ring(b, random.between(0.2, 1.0), [0, 1].map(|_| random.between(-1.0, 1.0)))]
}

/// Moves `b` until its nearest vertex is within `gap` of a random edge of `a`. That vertex comes
/// first in the result.
fn nearly_touching([a, mut b]: [Ring; 2], gap: f64, random: &mut Random) -> [Ring; 2] {
    let edges: Vec<_> = oracle::edges(&a).filter(|(p, q)| p != q).collect();
    let Some(&(p, q)) = edges.get(random.below(edges.len().max(1))) else { return [a, b] };
    let length = (q[0] - p[0]).hypot(q[1] - p[1]);
    let normal = [(q[1] - p[1]) / length, (p[0] - q[0]) / length];
    let height = |p: &Point| p[0] * normal[0] + p[1] * normal[1];
    b.sort_by(|p, q| height(p).total_cmp(&height(q)));
    let (along, gap) = (random.between(-0.1, 1.0).max(0.0), random.between(-gap, gap));
    let by = [0, 1].map(|k| p[k] + (q[k] - p[k]) * along + normal[k] * gap - b[0][k]);
    [a, transform_ring(b, 1.0, by)]
}

/// Checks scattered pairs against `limits`, and then pairs at every distance from touching.
fn check_far_and_near(name: &str, limits: Limits, shapes: impl Fn(&mut Random) -> [Ring; 2]) {
    check(name, limits, |random| scattered(shapes(random), random));
    check(&format!("{name}, near"), ANY, |random| {
        nearly_touching(shapes(random), 10_f64.powf(random.between(-17.0, -1.0)), random)
    });
}

fn two(shape: impl Fn(&mut Random) -> Ring) -> impl Fn(&mut Random) -> [Ring; 2] {
    move |random| [shape(random), shape(random)]
}

#[test]
fn ordinary_pairs_are_decided_wherever_they_lie() {
    check_far_and_near("ordinary", [5, 6, 8, 1, 4, 1, 0], two(wide_oval));
    check("map", [5, 8, 9, 1, 4, 1, 0], |random| {
        let (size, place) = (random.pick(&[0.01, 30.0]), [0, 1].map(|_| random.between(1e6, 1e7)));
        scattered(two(wide_oval)(random), random).map(|ring| transform_ring(ring, size, place))
    });
}

#[test]
fn pairs_that_nearly_touch_are_never_misjudged() {
    let within =
        |gap| move |random: &mut Random| nearly_touching(two(wide_oval)(random), gap, random);
    check("1e-3", [50, 36, 38, 2, 2, 3, 0], within(1e-3));
    check("1e-6", [100, 100, 100, 2, 2, 3, 0], within(1e-6));
    check("ulps", [100, 100, 100, 2, 2, 100, 0], within(4e-16));
}

#[test]
fn awkward_outlines_are_never_misjudged() {
    let sliver = |random: &mut Random| oval(10_f64.powf(random.between(-12.0, -1.0)), random);
    let segment: fn(&mut Random) -> Ring = |random| {
        random.pick::<fn(&mut Random) -> Ring>(&[wide_oval, along_lattice])(random)[..2].into()
    };
    check_far_and_near("short edges", [85, 55, 55, 5, 13, 20, 0], two(chamfered));
    check_far_and_near("slivers", [20, 6, 12, 5, 3, 2, 0], two(sliver));
    check_far_and_near("lattice", [8, 9, 10, 1, 3, 2, 0], two(along_lattice));
    check_far_and_near("segments", [5, 5, 7, 2, 3, 0, 0], |random| {
        random
            .pick(&[[wide_oval, segment], [segment, wide_oval], [segment; 2]])
            .map(|shape| shape(random))
    });
}

#[test]
fn extreme_sizes_are_never_misjudged() {
    check("tiny and huge", [70, 70, 70, 3, 3, 8, 0], |random| {
        let pair = [1e6, random.pick(&[1e-6, 1.0])]
            .map(|it| transform_ring(wide_oval(random), it, [0.0; 2]));
        nearly_touching(pair, 10_f64.powf(random.between(-2.0, 6.0)), random)
    });
    let scaled = |sizes: &[f64], random: &mut Random| {
        let (size, gap) = (random.pick(sizes), random.pick(&[1e-7, 0.1, 0.1, 0.1]));
        nearly_touching(two(wide_oval)(random), gap, random)
            .map(|ring| transform_ring(ring, size, [0.0; 2]))
    };
    check("ends of the range", [45, 42, 42, 3, 3, 3, 0], |random| scaled(&[1e-12, 1e14], random));
    check("beyond", ANY, |random| scaled(&[1e-300, 1e-45, 1e-20, 3e19, 1e39, 1e300], random));
    check("adversarial", ANY, adversarial::pair);
}

/// The boxes share a vertex, and the edges that leave it are flush apart from rounding. So one
/// contact is trivial, and the next is too close for rounded arithmetic.
#[test]
fn boxes_that_share_a_vertex_are_never_misjudged() {
    check("shared vertex", ANY, |random| {
        let (sin, cos) = random.angle().sin_cos();
        let rotated = |[x, y]: Point| [x * cos - y * sin, x * sin + y * cos];
        let [top, side] = [0; 2].map(|_| random.between(0.2, 1.8));
        let a = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(rotated);
        let b = [[0.0, 0.0], [0.0, top], [-side, top], [-side, 0.0]].map(rotated);
        [a.into(), b.into()]
    });
}

#[test]
fn a_common_vertex_of_overlapping_boxes_is_found() {
    let [a, b] = [
        vec![[0.0, 0.0], [1.0, -1.0], [2.0, 0.0], [1.0, 1.0]],
        vec![[1.0, 1.0], [1.5, -2.0], [4.5, -1.5], [4.0, 1.5]],
    ]
    .map(|ring| Shape::new(ring).unwrap().model);
    for (a, b) in [(&a, &b), (&b, &a)] {
        assert_eq!(on_both!(simd => boxes::share_vertex(simd, a, b)), [true; 2]);
    }
}

/// The lowest vertex of the diamond is level with the top of the square, and an ulp beyond its end.
#[test]
fn a_vertex_in_line_with_an_edge_is_not_a_contact() {
    let square = vec![[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [0.0, 1.0]];
    let diamond = vec![[2.0, 2.0], [3.0_f64.next_up(), 1.0], [4.0, 2.0], [3.0, 3.0]];
    let [square, diamond] = [square, diamond].map(|ring| Shape::new(ring).unwrap());
    check_pair(&mut Tally::default(), &square, &diamond);
    check_pair(&mut Tally::default(), &diamond, &square);
}

#[test]
fn posed_rectangles_are_decided_unless_they_touch() {
    let mut tallies = [Tally::default(), Tally::default()];
    for mut random in cases(2000) {
        let (scale, far) = (random.pick(&[1e-300, 1.0, 1.0, 1e300]), random.pick(&[0.0, 1e6]));
        let [a, b] = [0; 2].map(|_| {
            let size = [0; 2].map(|_| scale * random.between(0.01, 2.0));
            let center = [0; 2].map(|_| scale * random.between(-1.0, 1.0));
            Polygon::rectangle(center, size, 0.0).unwrap()
        });
        let poses =
            [0; 2].map(|_| Pose::new([far * scale; 2], random.pick(&[0.0, 1.0]) * random.angle()));
        let fixed = Shape::from_model(&a, poses[0]).unwrap();
        let scattered = Shape::from_model(&b, poses[1]).unwrap();
        check_pair(&mut tallies[0], &fixed, &scattered);
        let [target, source] = [&fixed, &scattered].map(|shape| random.pick(&shape.vertices));
        let touching = poses[1].then(Pose::translation([0, 1].map(|k| target[k] - source[k])));
        check_pair(&mut tallies[1], &fixed, &Shape::from_model(&b, touching).unwrap());
    }
    let [scattered, touching] = tallies.map(|tally| tally.0[6][0]);
    assert!(scattered == 0 && touching > 0, "{scattered} {touching}");
}

#[test]
fn small_polygons_are_seldom_inconclusive() {
    check("small", [1, 1, 1, 1, 1, 1, 0], |random| {
        scattered([0; 2].map(|_| wide_oval(random).into_iter().take(8).collect()), random)
    });
}
