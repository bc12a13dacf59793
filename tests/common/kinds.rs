//! The parts of an `AnyShape`, and random pairs of shapes that are apt to touch.

use num_bigint::BigInt;
use polyhit::{
    AnyShape, Capsule, Circle, ConvexShape, Error, MultiPolyline, Polygon, Polygonal, Polyline,
    Pose, Region,
};

use super::figure::Figure;
use super::oracle::Grid;
use super::random::Random;
use super::{Scalar, adversarial, cases, lattice};

/// `Some` of the body if the shape is a polygon or a region.
macro_rules! if_polygonal {
    ($any:expr, $shape:ident => $body:expr) => {
        match $any {
            AnyShape::Polygon($shape) => Some($body),
            AnyShape::Region($shape) => Some($body),
            _ => None,
        }
    };
}

/// `Some` of the body if the shape is convex.
macro_rules! if_convex {
    ($any:expr, $shape:ident => $body:expr) => {
        match $any {
            AnyShape::Polygon($shape) => Some($body),
            AnyShape::Circle($shape) => Some($body),
            AnyShape::Capsule($shape) => Some($body),
            _ => None,
        }
    };
}

pub trait AnyShapeExt<T: Scalar>: Sized {
    fn paths(&self) -> Vec<Vec<[T; 2]>>;
    fn posed(&self, pose: Pose<T>) -> Result<Self, Error>;
    fn as_convex(&self) -> Option<&dyn ConvexShape<Scalar = T>>;
    fn as_polygonal(&self) -> Option<&dyn Polygonal<Scalar = T>>;
    fn radius(&self) -> T;
    fn figure(&self, grid: Grid) -> Figure;
    /// A shape of a random kind, from the rings of a valid region or from any points.
    fn generate(random: &mut Random, rings: &[Vec<[T; 2]>], radius: T) -> Option<Self>;
}

impl<T: Scalar> AnyShapeExt<T> for AnyShape<T> {
    fn paths(&self) -> Vec<Vec<[T; 2]>> {
        match self {
            Self::Polygon(shape) => vec![shape.vertices().to_vec()],
            Self::Region(shape) => shape.rings().map(<[_]>::to_vec).collect(),
            Self::Polyline(shape) => vec![shape.vertices().to_vec()],
            Self::MultiPolyline(shape) => shape.lines().map(<[_]>::to_vec).collect(),
            Self::Circle(shape) => vec![vec![shape.center()]],
            Self::Capsule(shape) => vec![vec![shape.a(), shape.b()]],
            Self::Point(point) => vec![vec![*point]],
        }
    }

    fn posed(&self, pose: Pose<T>) -> Result<Self, Error> {
        match self {
            Self::Polygon(shape) => shape.posed(pose).map(Self::Polygon),
            Self::Region(shape) => shape.posed(pose).map(Self::Region),
            Self::Polyline(shape) => shape.posed(pose).map(Self::Polyline),
            Self::MultiPolyline(shape) => shape.posed(pose).map(Self::MultiPolyline),
            Self::Circle(shape) => shape.posed(pose).map(Self::Circle),
            Self::Capsule(shape) => shape.posed(pose).map(Self::Capsule),
            Self::Point(point) => Ok(Self::Point(pose.apply(*point))),
        }
    }

    fn as_convex(&self) -> Option<&dyn ConvexShape<Scalar = T>> {
        if_convex!(self, shape => shape)
    }

    fn as_polygonal(&self) -> Option<&dyn Polygonal<Scalar = T>> {
        if_polygonal!(self, shape => shape)
    }

    fn radius(&self) -> T {
        match self {
            Self::Circle(shape) => shape.radius(),
            Self::Capsule(shape) => shape.radius(),
            _ => T::zero(),
        }
    }

    fn figure(&self, grid: Grid) -> Figure {
        let [radius, _]: [BigInt; 2] = grid.point([self.radius(); 2]);
        let has_inside = matches!(self, Self::Polygon(_) | Self::Region(_));
        Figure {
            paths: self.paths().iter().map(|path| grid.ring(path)).collect(),
            has_inside,
            radius,
        }
    }

    fn generate(random: &mut Random, rings: &[Vec<[T; 2]>], radius: T) -> Option<Self> {
        let points = rings.concat();
        let mut walk = |count| (0..count).map(|_| random.pick(&points)).collect::<Vec<_>>();
        let (few, some) = (walk(2), walk(5));
        match random.below(13) {
            0 | 1 => Polygon::convex_hull(points).ok().map(Self::Polygon),
            2..=4 => Region::from_parts([rings.to_vec()]).ok().map(Self::Region),
            5 => Polyline::new(few).ok().map(Self::Polyline),
            6 => Polyline::new(some).ok().map(Self::Polyline),
            7 => Polyline::new([&points[..], &points[..random.below(2)]].concat())
                .ok()
                .map(Self::Polyline),
            8 => Circle::new(few[0], radius).ok().map(Self::Circle),
            9 => Capsule::new(few[0], few[1], radius).ok().map(Self::Capsule),
            10 | 11 => MultiPolyline::new(lines(random, &points)).ok().map(Self::MultiPolyline),
            _ => Some(Self::Point(few[0])),
        }
    }
}

/// Lines through some of the points: open ones, closed ones, single points, and lines that start
/// where an earlier one starts or stops.
fn lines<T: Scalar>(random: &mut Random, points: &[[T; 2]]) -> Vec<Vec<[T; 2]>> {
    let mut lines: Vec<Vec<[T; 2]>> = Vec::new();
    for _ in 0..random.pick(&[1, 2, 2, 3, 3, 4, 6, 18]) {
        let count: usize = random.pick(&[2, 2, 2, 3, 4]);
        let mut line: Vec<[T; 2]> = (0..count).map(|_| random.pick(points)).collect();
        if !lines.is_empty() && random.below(2) == 0 {
            let earlier: &[[T; 2]] = &lines[random.below(lines.len())];
            line[0] = random.pick(&[earlier[0], earlier[earlier.len() - 1]]);
        }
        match random.below(6) {
            0 => line.push(line[0]),
            1 | 2 => line = vec![line[0]; count - 1],
            _ => {}
        }
        lines.push(line);
    }
    lines
}

/// Two shapes, a point and a vector near them, and a length, with all of that in exact form.
pub struct Case<T: Scalar> {
    pub a: AnyShape<T>,
    pub b: AnyShape<T>,
    pub point: [T; 2],
    pub motion: [T; 2],
    pub length: T,
    pub grid: Grid,
    pub figures: [Figure; 2],
    /// The longer side of the box of the shapes and the point.
    pub size: f64,
    /// The gap between floats at the largest coordinate.
    pub rounding: f64,
}

impl<T: Scalar> std::fmt::Debug for Case<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (&self.a, &self.b, self.point, self.motion, self.length).fmt(f)
    }
}

type Draft<T> = ([Vec<Vec<[T; 2]>>; 2], [[T; 2]; 2], [T; 3]);

/// Whole numbers, at any scale, with whole radii so that Pythagorean triples give exact contact.
fn on_lattice<T: Scalar>(random: &mut Random) -> Draft<T> {
    let (size, embed) = (random.pick(&[3, 4, 6, 9]), lattice::embedding::<T>(random));
    let ours = lattice::grow(random, &Vec::new(), size);
    let theirs = lattice::grow(random, &ours, size);
    let shift = if random.below(2) == 0 {
        [0; 2]
    } else {
        lattice::generate_point(random, 2 * size).map(|v| v - size as i128)
    };
    let rings = [(ours, [0; 2]), (theirs, shift)].map(|(rings, by)| {
        let place = |p: &[i128; 2]| embed([p[0] + by[0], p[1] + by[1]], 1.0);
        rings.iter().map(|ring| ring.iter().map(place).collect()).collect()
    });
    let unit = embed([1, 0], 1.0)[0] - embed([0, 0], 1.0)[0];
    let point = embed(lattice::generate_point(random, 2 * size + 4).map(|v| v - 2), 0.5);
    let mut steps = |low, high| unit * T::from(random.whole(low, high)).unwrap();
    (rings, [point, [steps(-5, 5), steps(-5, 5)]], [steps(1, 3), steps(1, 2), steps(0, 5)])
}

/// Awkward floats, with radii that are within an ulp or two of making the shapes touch.
fn off_lattice<T: Scalar>(random: &mut Random) -> Draft<T> {
    let [a, b] = adversarial::pair::<T>(random)
        .map(|points| points.iter().copied().step_by(points.len() / 20 + 1).collect::<Vec<_>>());
    let (point, from, to) =
        (adversarial::point_near(random, &b), random.pick(&a), adversarial::point_near(random, &b));
    let motion: [T; 2] = adversarial::cast(super::wide([to[0] - from[0], to[1] - from[1]]));
    let length = motion[0].hypot(motion[1]).min(T::max_value());
    let lengths = [(); 3].map(|()| length * T::from(random.pick(&[1.0, 0.5, 0.1, 1e-3])).unwrap());
    ([vec![a], vec![b]], [point, motion], lengths)
}

pub fn pairs<T: Scalar>(count: u64) -> impl Iterator<Item = Case<T>> {
    cases(count).filter_map(|mut random| {
        let random = &mut random;
        let (rings, [point, motion], [first, second, mut length]) =
            if random.below(3) > 0 { on_lattice::<T>(random) } else { off_lattice(random) };
        let (a, b) = (
            AnyShape::generate(random, &rings[0], first)?,
            AnyShape::generate(random, &rings[1], second)?,
        );
        if random.below(2) == 0 {
            length = a.as_shape().distance(&b).min(T::max_value());
            length = random.pick(&[
                length,
                adversarial::nudge(length, true),
                adversarial::nudge(length, false).abs(),
            ]);
        }
        let points = [a.paths().concat(), b.paths().concat(), vec![point]].concat();
        let radii = [a.radius(), b.radius()];
        let grid = Grid::holding(&[&points, &[motion, radii, [length; 2]]]);
        let radius = radii[0].max(radii[1]);
        Some(Case {
            figures: [a.figure(grid), b.figure(grid)],
            size: (super::extent(&[&points]) + 2.0 * radius.to_f64().unwrap()).min(f64::MAX),
            rounding: super::oracle::ulp(super::reach(&points) + radius),
            a,
            b,
            point,
            motion,
            length,
            grid,
        })
    })
}
