//! The workload of the `pose_and_test` rows: one polygon of each pair is posed, and then tested.

use num_traits::Float;
use polyhit::{Polygon, Pose};

use super::bounded::{Shape, boxes_meet};
use super::random::Random;
use super::sat::Sat;
use super::timer::{Comparison, LOOP};

/// The second polygon of each pair, as a centered model with a position and a random angle.
pub struct PosingWorkload<'a, T: Float> {
    pairs: &'a [[Polygon<T>; 2]],
    pub models: Vec<Polygon<T>>,
    pub placements: Vec<([T; 2], T)>,
}

impl<'a, T: Float> PosingWorkload<'a, T> {
    pub fn new(pairs: &'a [[Polygon<T>; 2]]) -> Self {
        let mut random = Random(11);
        let (models, placements) = (pairs.iter())
            .map(|[_, polygon]| {
                let center = polygon.vertex_mean();
                let model = polygon.posed(Pose::translation(center.map(T::neg))).unwrap();
                (model, (center, T::from(random.angle()).unwrap()))
            })
            .unzip();
        Self { pairs, models, placements }
    }

    #[inline(always)]
    pub fn compute_pose(&self, index: usize) -> Pose<T> {
        let (position, angle) = self.placements[index];
        Pose::new(position, angle)
    }

    /// A benchmark of polyhit and the plain loop. Both compute the sine and cosine inside the timer.
    pub fn create_benchmark(&self, name: &str) -> Comparison<'_> {
        let (pairs, models, placements) = (self.pairs, &self.models[..], &self.placements[..]);
        let prepare = |[polygon, _]: &[Polygon<T>; 2]| Shape {
            bounds: polygon.bounds(),
            inner: Sat::new(polygon.vertices()),
        };
        let sat_obstacles: Vec<_> = pairs.iter().map(prepare).collect();
        let sat_models: Vec<_> = models.iter().map(|model| Sat::new(model.vertices())).collect();
        let mut sat_posed = Sat::new(models[0].vertices());
        Comparison::new(name, pairs.len())
            .enter("polyhit", move |i| {
                let posed = models[i].as_posed(self.compute_pose(i));
                posed.is_ok_and(|posed| pairs[i][0].intersects(&posed))
            })
            .enter(LOOP, move |i| {
                let (obstacle, (position, angle)) = (&sat_obstacles[i], placements[i]);
                let bounds = sat_posed.set_posed(&sat_models[i], position, angle);
                boxes_meet(obstacle.bounds, bounds) && obstacle.inner.intersects(&sat_posed)
            })
    }
}
