//! Random levels and movers, rotated, scaled and far from the origin.

use crate::common::adversarial::cast;
use crate::common::kinds::AnyShapeExt;
use crate::common::oracle::ulp;
use crate::common::random::Random;
use crate::common::{Scalar, circle, polygon, wide};
use polyhit::{
    AnyShape, Capsule, Circle, MultiPolyline, Polygon, Pose, Region, Relation, ShapeIndex, Slide,
};

pub type Level<T> = ShapeIndex<AnyShape<T>>;

/// Where a scene is put: turned, scaled and moved.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub angle: f64,
    pub unit: f64,
    pub far: [f64; 2],
}

impl Frame {
    pub fn new(random: &mut Random) -> Self {
        let angle = random.pick(&[0.0, 1.0]) * random.angle();
        let far = random.pick(&[[0.0, 0.0], [0.0, 0.0], [30.0, -70.0], [-500.0, 0.0]]);
        Self { angle, unit: random.pick(&[0.1, 1.0, 16.0]), far }
    }

    pub fn vector<T: Scalar>(self, [x, y]: [f64; 2]) -> [T; 2] {
        let (sin, cos) = self.angle.sin_cos();
        cast([x * cos - y * sin, x * sin + y * cos].map(|v| v * self.unit))
    }

    pub fn point<T: Scalar>(self, p: [f64; 2]) -> [T; 2] {
        self.vector([p[0] + self.far[0], p[1] + self.far[1]])
    }

    /// The way from one position to another, in the scene's own units.
    pub fn between<T: Scalar>(self, from: [T; 2], to: [T; 2]) -> [f64; 2] {
        let (sin, cos) = self.angle.sin_cos();
        let [x, y] = [0, 1].map(|k| (wide(to)[k] - wide(from)[k]) / self.unit);
        [x * cos + y * sin, y * cos - x * sin]
    }

    /// What counts as rounding, in the scene's own units.
    pub fn rounding<T: Scalar>(self) -> f64 {
        let size = T::from((self.far[0].hypot(self.far[1]) + 10.0) * self.unit).unwrap();
        (32.0 * ulp(size)).max(256.0 * ulp(size.to_f64().unwrap())) / self.unit
    }

    /// Built from its centre, as people do, so that neighbours are out by an ulp.
    pub fn tile<T: Scalar>(self, centre: [f64; 2], size: [f64; 2]) -> AnyShape<T> {
        let size = cast::<T>(size.map(|v| v * self.unit));
        let angle = T::from(self.angle).unwrap();
        AnyShape::Polygon(Polygon::rectangle(self.point::<T>(centre), size, angle).unwrap())
    }

    /// The first three kinds are exactly `size` high.
    pub fn mover<T: Scalar>(self, kind: usize, size: f64) -> AnyShape<T> {
        let (half, length) = (size / 2.0, |v: f64| T::from(v * self.unit).unwrap());
        let outline = |points: &[[f64; 2]]| {
            AnyShape::Polygon(polygon(&points.iter().map(|&p| self.vector(p)).collect::<Vec<_>>()))
        };
        let capsule = |[x, y]: [f64; 2], radius: f64| {
            let ends = [[x, y], [-x, -y]].map(|end| self.vector::<T>(end));
            AnyShape::Capsule(Capsule::new(ends[0], ends[1], length(radius)).unwrap())
        };
        match kind {
            0 => outline(&crate::common::corners_of_box(-0.6 * half, -half, 0.6 * half, half)),
            1 => AnyShape::Circle(Circle::new([T::zero(); 2], length(half)).unwrap()),
            2 => capsule([0.0, 0.5 * half], 0.5 * half),
            3 => capsule([0.7 * half, 0.2 * half], 0.2 * half),
            4 => outline(&circle(12, [0.0, 0.0], half)),
            5 => outline(&[[-half, -0.6 * half], [0.9 * half, -0.3 * half], [0.0, 0.9 * half]]),
            _ => Self { angle: 0.0, ..self }.mover(0, 0.8 * size),
        }
    }

    pub fn any_mover<T: Scalar>(self, random: &mut Random) -> AnyShape<T> {
        self.mover(random.below(7), random.pick(&[0.2, 0.7, 0.95]))
    }

    /// A walled room of tiles, which is free around the origin.
    pub fn room<T: Scalar>(self, random: &mut Random) -> Vec<AnyShape<T>> {
        let cells = (0..121).map(|k| [k % 11 - 5, k / 11 - 5]);
        let ring = |[x, y]: [i32; 2]| x.abs().max(y.abs());
        let solid =
            cells.filter(|&cell| ring(cell) == 5 || (ring(cell) > 1 && random.below(4) == 0));
        solid.map(|cell| self.tile(cell.map(f64::from), [1.0; 2])).collect()
    }

    /// Shapes of every kind inside a fence, which are clear of the origin.
    pub fn clutter<T: Scalar>(self, random: &mut Random) -> Vec<AnyShape<T>> {
        let fence = circle(random.pick(&[4, 7, 50]), [0.0, 0.0], 7.0);
        let closed = fence.iter().chain(&fence[..1]).map(|&p| self.point::<T>(p));
        let mut shapes = vec![AnyShape::Polyline(polyhit::Polyline::new(closed).unwrap())];
        while shapes.len() < 30 {
            let (turn, away) = (random.angle(), random.between(2.2, 6.0));
            let mut near =
                || [turn.cos(), turn.sin()].map(|v| v * away + random.between(-0.8, 0.8));
            let ring: Vec<_> = (0..5).map(|_| self.point::<T>(near())).collect();
            shapes.extend(AnyShape::generate(random, &[ring], T::from(0.3 * self.unit).unwrap()));
        }
        shapes
    }

    pub fn any_level<T: Scalar>(self, random: &mut Random) -> Level<T> {
        match random.below(5) {
            form @ 0..3 => three_forms(self.room(random))[form].clone(),
            _ => ShapeIndex::new(self.clutter(random)),
        }
    }
}

pub fn three_forms<T: Scalar>(tiles: Vec<AnyShape<T>>) -> [Level<T>; 3] {
    let region = Region::from_parts(tiles.iter().map(AnyShape::paths)).unwrap();
    let closed = region.rings().map(|ring| ring.iter().chain(&ring[..1]).copied());
    let lines = MultiPolyline::new(closed).unwrap();
    [tiles, vec![AnyShape::Region(region)], vec![AnyShape::MultiPolyline(lines)]]
        .map(ShapeIndex::new)
}

pub fn pose_mover<T: Scalar>(mover: &AnyShape<T>, at: [T; 2]) -> AnyShape<T> {
    mover.posed(Pose::translation(at)).unwrap()
}

pub fn overlapped<T: Scalar>(level: &Level<T>, mover: &AnyShape<T>, at: [T; 2]) -> Vec<usize> {
    let body = pose_mover(mover, at);
    let overlaps =
        |&index: &usize| body.as_shape().relate(&level.shapes()[index]) == Relation::Overlapping;
    level.intersecting(&body).filter(overlaps).collect()
}

pub fn slide<T: Scalar>(
    level: &Level<T>,
    mover: &AnyShape<T>,
    at: [T; 2],
    motion: [T; 2],
) -> Slide<T> {
    if_convex!(mover, mover => level.slide(mover, at, motion, |_| true)).unwrap()
}

/// The share of a motion that is free of the shapes that count.
pub fn free_share<T: Scalar>(
    level: &Level<T>,
    body: &AnyShape<T>,
    motion: [T; 2],
    counts: impl FnMut(usize) -> bool,
) -> Option<f64> {
    let hit = if_convex!(body, body => level.sweep(body, motion, counts)).unwrap();
    hit.map(|(_, hit)| hit.time.to_f64().unwrap())
}

pub fn length([x, y]: [f64; 2]) -> f64 {
    x.hypot(y)
}

pub fn any_motion(random: &mut Random) -> [f64; 2] {
    let speed = random.pick(&[0.01, 0.3, 0.3, 3.0, 30.0]);
    [0, 1].map(|_| speed * random.pick(&[0.0, 1.0, 1.0, 1.0]) * random.between(-1.0, 1.0))
}
