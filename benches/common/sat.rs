//! The plain loop, a rival in both benchmark programs.

use num_traits::Float;
use polyhit::Bounds;

/// The separating-axis loop that people write themselves, with each edge's line precomputed.
pub struct Sat<T> {
    corners: Vec<[T; 2]>,
    lines: Vec<[T; 3]>,
}

impl<T: Float> Sat<T> {
    pub fn new(corners: &[[T; 2]]) -> Self {
        let line = |(p, q): (&[T; 2], &[T; 2])| {
            let (x, y) = (q[1] - p[1], p[0] - q[0]);
            [x, y, x * p[0] + y * p[1]]
        };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        Self { corners: corners.to_vec(), lines: edges.map(line).collect() }
    }

    /// Becomes `model`, rotated and then translated, and returns the new bounding box.
    #[inline]
    pub fn set_posed(&mut self, model: &Self, [dx, dy]: [T; 2], radians: T) -> Bounds<T> {
        let (sin, cos) = radians.sin_cos();
        let rotate = |x: T, y: T| [x * cos - y * sin, x * sin + y * cos];
        self.corners.clear();
        self.corners.extend(model.corners.iter().map(|&[x, y]| {
            let [x, y] = rotate(x, y);
            [x + dx, y + dy]
        }));
        self.lines.clear();
        self.lines.extend(model.lines.iter().map(|&[x, y, offset]| {
            let [x, y] = rotate(x, y);
            [x, y, offset + x * dx + y * dy]
        }));
        let (mut min, mut max) = (self.corners[0], self.corners[0]);
        for corner in &self.corners[1..] {
            min = [0, 1].map(|k| if corner[k] < min[k] { corner[k] } else { min[k] });
            max = [0, 1].map(|k| if corner[k] > max[k] { corner[k] } else { max[k] });
        }
        Bounds { min, max }
    }

    /// With unit normals, so that depths compare.
    pub fn normalised(corners: &[[T; 2]]) -> Self {
        let mut shape = Self::new(corners);
        shape
            .lines
            .iter_mut()
            .for_each(|line| *line = line.map(|part| part / line[0].hypot(line[1])));
        shape
    }

    /// The least depth and its normal, for [normalised](Self::normalised) shapes.
    #[inline]
    pub fn penetration(&self, other: &Self) -> Option<(T, [T; 2])> {
        let mut best = (T::infinity(), [T::zero(); 2]);
        for (ours, theirs, sign) in [(self, other, T::one()), (other, self, -T::one())] {
            for &[x, y, offset] in &ours.lines {
                let levels = theirs.corners.iter().map(|p| x * p[0] + y * p[1]);
                let depth = offset - levels.fold(T::infinity(), |a, b| if a < b { a } else { b });
                if depth <= T::zero() {
                    return None;
                }
                if depth < best.0 {
                    best = (depth, [x * sign, y * sign]);
                }
            }
        }
        Some(best)
    }

    #[inline]
    fn excludes(&self, other: &Self) -> bool {
        self.lines
            .iter()
            .any(|&[x, y, offset]| other.corners.iter().all(|p| x * p[0] + y * p[1] > offset))
    }

    #[inline]
    pub fn contains_point(&self, p: [T; 2]) -> bool {
        self.lines.iter().all(|&[x, y, offset]| x * p[0] + y * p[1] <= offset)
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        !self.excludes(other) && !other.excludes(self)
    }
}
