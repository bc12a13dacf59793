//! Large regions inside the bounding box of a shape with few, long edges, which searches skip in
//! whole branches.

use crate::common::adversarial::{cast, nudge};
use crate::common::random::Random;
use crate::common::{Scalar, cases, oracle, outlines};
use polyhit::{Polygon, Region, Relation};

for_both_floats!(a_triangle_around_a_large_region_matches_the_oracle);

/// The outline of an island, or 700 small islands.
fn generate_rings(random: &mut Random) -> outlines::Rings {
    let generate_islet = |k: i32| {
        let [x, y] = [k % 25 - 12, k / 25 - 14].map(|cell| f64::from(cell) / 16.0);
        vec![[x, y], [x + 0.03125, y], [x, y + 0.03125]]
    };
    if random.below(2) == 0 {
        outlines::island(random, 2000)
    } else {
        (0..700).map(generate_islet).collect()
    }
}

/// One side of the triangle is on the line x + y = `offset`, which passes through the region's extreme
/// vertex, an ulp from it, or far from it. The region's vertices then decide every answer.
fn a_triangle_around_a_large_region_matches_the_oracle<T: Scalar>() {
    for mut random in cases(60) {
        let snap =
            |point: &[f64; 2]| cast::<T>(point.map(|value| (value * 65536.0).round() / 65536.0));
        let rings = generate_rings(&mut random);
        let region = Region::from_parts([rings.iter().map(|ring| ring.iter().map(snap))]).unwrap();
        let vertices: Vec<[T; 2]> = region.rings().flatten().copied().collect();
        let sums = vertices.iter().map(|&[x, y]| x + y);
        let (min_sum, max_sum) =
            (sums.clone().reduce(T::min).unwrap(), sums.reduce(T::max).unwrap());
        let (gap, size) =
            (T::from(random.pick(&[0.0, 0.0, 0.01, 3.0])).unwrap(), T::from(16.0).unwrap());
        let offset = random.pick(&[min_sum - gap, max_sum + gap]);
        let end = size + offset;
        let end = random.pick(&[end, nudge(end, true), nudge(end, false)]);
        let triangle = Polygon::new([[-size, -size], [end, -size], [-size, end]]).unwrap();

        let (exact_triangle, exact_vertices, _) =
            oracle::exact_pair(triangle.vertices(), &vertices);
        let signs = exact_vertices.iter().map(|vertex| oracle::locate(&exact_triangle, vertex));
        let relations = [Relation::Disjoint, Relation::Touching, Relation::Overlapping];
        let relation = relations[(signs.clone().max().unwrap() as i8 + 1) as usize];
        let is_covered = signs.min().unwrap().is_ge();
        let as_region = Region::from(triangle.clone());
        assert_eq!([triangle.relate(&region), region.relate(&as_region)], [relation; 2]);
        assert_eq!([triangle.covers(&region), as_region.covers(&region)], [is_covered; 2]);

        let distances = vertices.iter().map(|&vertex| triangle.distance_to_point(vertex));
        let (expected, tolerance) =
            (distances.reduce(T::min).unwrap(), T::from(100.0).unwrap() * T::epsilon());
        assert!((triangle.distance(&region) - expected).abs() <= tolerance);
        assert!(triangle.within_distance(&region, expected + tolerance));
        assert!(!triangle.within_distance(&region, expected - tolerance));
        let expected_area = if relation == Relation::Overlapping && offset > T::zero() {
            region.area()
        } else {
            T::zero()
        };
        assert!((triangle.intersection_area(&region) - expected_area).abs() <= tolerance);
    }
}
