//! Models with poses, at every scale and within an ulp of contact, each with its posed copy.

use polyhit::{AnyShape, Capsule, Circle, ConvexShape, Polygon, Pose, Posed};

use crate::common::adversarial::{self, cast};
use crate::common::kinds::AnyShapeExt;
use crate::common::random::Random;
use crate::common::{Scalar, corners_of_box, outlines, wide};

/// The one type that tests use for a `Posed` of any kind, so that each query is compiled once.
pub type DynPosed<'a, T> = Posed<&'a dyn ConvexShape<Scalar = T>>;

/// A model, a pose, and the copy that `posed` returns for them.
#[derive(Clone, Debug)]
pub struct Body<T: Scalar> {
    pub model: AnyShape<T>,
    pub pose: Pose<T>,
    pub copy: AnyShape<T>,
    translation: [T; 2],
    rotation: Pose<T>,
}

impl<T: Scalar> Body<T> {
    /// Returns `None` if `posed` fails.
    fn new(model: AnyShape<T>, rotation: Pose<T>, translation: [T; 2]) -> Option<Self> {
        let pose = rotation.then(Pose::translation(translation));
        Some(Self { copy: model.posed(pose).ok()?, model, pose, translation, rotation })
    }

    /// The same model and rotation, translated so that the center of the model is near `position`.
    pub fn centered_at(&self, position: [f64; 2]) -> Option<Self> {
        let center = wide(self.rotation.apply(cast::<T>(compute_center(&self.model))));
        let translation = cast([0, 1].map(|axis| position[axis] - center[axis]));
        Self::new(self.model.clone(), self.rotation, translation)
    }

    /// Returns `None` if the model is not a `ConvexShape`.
    pub fn as_posed(&self) -> Option<DynPosed<'_, T>> {
        Some(Posed::new(self.model.as_convex()?, self.pose).unwrap())
    }

    /// Translates the body along `axis`, by at most `offset`, to where `predicate` of its copy
    /// changes. Returns the bodies on either side, whose translations are adjacent floats.
    pub fn bisect_translation(
        &self,
        axis: usize,
        offset: f64,
        predicate: &dyn Fn(&AnyShape<T>) -> bool,
    ) -> Option<[Self; 2]> {
        let translate = |coordinate: T| {
            let mut translation = self.translation;
            translation[axis] = coordinate;
            Self::new(self.model.clone(), self.rotation, translation)
        };
        let end = cast::<T>(wide(self.translation).map(|value| value + offset))[axis];
        let mut interval = [self.clone(), translate(end)?];
        let end_result = predicate(&interval[1].copy);
        if predicate(&self.copy) == end_result {
            return None;
        }
        // Only an interval that converges on zero needs more iterations.
        for _ in 0..80 {
            let [start, end] = interval.each_ref().map(|body| body.translation[axis]);
            let midpoint = start + (end - start) / T::from(2).unwrap();
            if midpoint == start || midpoint == end {
                return Some(interval);
            }
            let body = translate(midpoint)?;
            let side = usize::from(predicate(&body.copy) == end_result);
            interval[side] = body;
        }
        None
    }
}

/// The mean of the vertices.
pub fn compute_center<T: Scalar>(shape: &AnyShape<T>) -> [f64; 2] {
    let vertices = shape.paths().concat();
    [0, 1].map(|axis| vertices.iter().map(|&p| wide(p)[axis] / vertices.len() as f64).sum())
}

/// What the bodies of one test case have in common.
pub struct Scene {
    /// The approximate radius of a body.
    pub scale: f64,
    /// The point that the bodies are near.
    origin: [f64; 2],
    /// The greatest distance from an origin, as a multiple of `scale`.
    max_offset: f64,
    /// An angle that many bodies share, so that their edges are parallel.
    shared_angle: f64,
}

impl Scene {
    pub fn new<T: Scalar>(random: &mut Random) -> Self {
        let [min, max] = wide([T::min_positive_value(), T::max_value()]).map(|v| v.log2().round());
        // The limits of `f32` also matter in `f64`, because the filter computes in `f32`.
        let f32_limits = [-140.0, -126.0, -63.0, -31.0, 31.0, 63.0, 126.0];
        let exponent = match random.below(6) {
            0 => random.pick(&[min - 8.0, min, min / 2.0, max / 2.0, max - 30.0, max - 7.0]),
            1 => random.pick(&f32_limits),
            _ => 0.0,
        };
        let scale = (exponent + random.whole(-3, 3)).min(max - 5.0).exp2();
        let inverse_epsilon = 1.0 / T::epsilon().to_f64().unwrap();
        let max_offset = random.pick(&[30.0, inverse_epsilon.sqrt(), inverse_epsilon / 256.0]);
        let max_offset = max_offset.min((max - 4.0).exp2() / scale);
        let offset = random.pick(&[0.0, max_offset]) * scale;
        let origin = [(); 2].map(|()| offset * random.between(-1.0, 1.0));
        Self { scale, origin, max_offset, shared_angle: random.angle() }
    }

    /// A vector whose components are at most `limit` times the scale.
    pub fn generate_vector(&self, random: &mut Random, limit: f64) -> [f64; 2] {
        [(); 2].map(|()| self.scale * random.between(-limit, limit))
    }

    /// A point within `limit` times the scale of the origin of the scene, along each axis.
    pub fn generate_point(&self, random: &mut Random, limit: f64) -> [f64; 2] {
        let offset = self.generate_vector(random, limit);
        [0, 1].map(|axis| self.origin[axis] + offset[axis])
    }

    /// A body centered on a [point](Self::generate_point). Unless `is_convex` is set, it may be of
    /// any kind.
    pub fn generate_body<T: Scalar>(
        &self,
        random: &mut Random,
        limit: f64,
        is_convex: bool,
    ) -> Body<T> {
        let mut generate = || {
            let (model, zero) = (self.generate_model(random, is_convex)?, [T::zero(); 2]);
            let angle = match random.below(8) {
                0 | 1 => None,
                2 | 3 => Some(self.shared_angle),
                4 => Some(random.pick(&[1e-17, -1e-8, 1e-4, std::f64::consts::FRAC_PI_2])),
                _ => Some(random.angle()),
            };
            let rotation = match angle {
                Some(angle) => Pose::new(zero, T::from(angle).unwrap()),
                None => Pose::quarter_turns(zero, random.below(4) as i32),
            };
            Body::new(model, rotation, zero)?.centered_at(self.generate_point(random, limit))
        };
        std::iter::repeat_with(&mut generate).flatten().next().unwrap()
    }

    fn generate_model<T: Scalar>(
        &self,
        random: &mut Random,
        is_convex: bool,
    ) -> Option<AnyShape<T>> {
        // Some models are far from their own origin, so that the pose has to cancel the offset.
        let offset = random.pick(&[0.0, 0.0, 0.0, 1.0, self.max_offset]);
        let (center, size) = (self.generate_vector(random, offset), random.pick(&[1.0, 1.0, 0.25]));
        let transform = |ring: &[[f64; 2]]| -> Vec<[T; 2]> {
            let scale = size * self.scale;
            ring.iter().map(|p| cast([0, 1].map(|axis| center[axis] + scale * p[axis]))).collect()
        };
        let radius = T::from(size * self.scale * random.pick(&[0.5, 0.3, 1e-3])).unwrap();
        if !is_convex {
            let ring = transform(&outlines::island(random, 12)[0]);
            return AnyShape::generate(random, &[ring], radius);
        }
        let vertex_count = match random.below(6) {
            0 => 9 + random.below(62),
            1 => 8 + random.below(10),
            _ => 3 + random.below(6),
        };
        let oval = transform(&adversarial::oval(random, vertex_count));
        match random.below(8) {
            0 => Circle::new(oval[0], radius).ok().map(AnyShape::Circle),
            1 => Capsule::new(oval[0], random.pick(&oval), radius).ok().map(AnyShape::Capsule),
            2 | 3 => {
                let half_height = random.pick(&[1.0, 0.5, 0.3, 1e-4]);
                let vertices = transform(&corners_of_box(-1.0, -half_height, 1.0, half_height));
                Polygon::convex_hull(vertices).ok().map(AnyShape::Polygon)
            }
            _ => Polygon::convex_hull(oval).ok().map(AnyShape::Polygon),
        }
    }
}

/// A convex body and some positions of a second body, which may be of any kind. If a search finds
/// them, there are two: one ulp apart, on either side of contact or of containment.
pub fn generate_pair<T: Scalar>(random: &mut Random, scene: &Scene) -> (Body<T>, Vec<Body<T>>) {
    let lhs = scene.generate_body::<T>(random, 1.0, true);
    let is_convex = random.below(3) > 0;
    let rhs = scene.generate_body::<T>(random, 1.5, is_convex);
    let (axis, offset) = (random.below(2), random.pick(&[-6.0, 6.0]) * scene.scale);
    let bisect = |predicate: &dyn Fn(&AnyShape<T>) -> bool| {
        rhs.centered_at(compute_center(&lhs.copy))?.bisect_translation(axis, offset, predicate)
    };
    let bisect_contact = || bisect(&|copy| lhs.copy.as_shape().intersects(&copy.as_shape()));
    let boundary = match (random.below(4), &lhs.copy) {
        (0, _) => None,
        (1, AnyShape::Polygon(outer)) => {
            bisect(&|copy| outer.covers(&copy.as_shape())).or_else(bisect_contact)
        }
        _ => bisect_contact(),
    };
    (lhs, boundary.map_or(vec![rhs], Vec::from))
}

/// The vector from `start` to `end`, limited to the finite range.
pub fn compute_offset<T: Scalar>(start: [T; 2], end: [T; 2]) -> [T; 2] {
    cast(wide([end[0] - start[0], end[1] - start[1]]))
}

pub fn generate_point_near<T: Scalar>(random: &mut Random, shape: &AnyShape<T>) -> [T; 2] {
    adversarial::point_near(random, &shape.paths().concat())
}
