//! The index against the double loop.

use crate::common::random::Random;
use crate::common::{Scalar, adversarial, aligned_box, cases, lattice, quick_or_full};
use polyhit::{Polygon, Region, ShapeIndex};

for_both_floats!(every_scene_matches_the_double_loop, regions_and_polygons_mix);

fn scene<T: Scalar>(random: &mut Random, kind: usize, count: usize) -> Vec<Polygon<T>> {
    let side = (count as f64).sqrt();
    let shape = |_| {
        let spot = [random.between(0.0, side), random.between(0.0, side)];
        let (center, size, angle) = match kind {
            0 => (spot, [1.0, 0.5], random.angle()),
            1 => ([1.0, 1.0], [2.0, 2.0], 0.0),
            2 => (spot, if random.below(count) == 0 { [side; 2] } else { [0.01; 2] }, 0.3),
            3 => (spot, [side, 0.01], random.pick(&[0.8, 0.8, 0.8, -0.8])),
            4 => (
                spot.map(|value| value * 0.01 + 1000.0 * random.whole(-1, 1)),
                [0.03; 2],
                random.angle(),
            ),
            5 => (spot.map(f64::round), [1.0; 2], 0.0),
            _ => {
                let scale = adversarial::any_value::<T>(random).to_f64().unwrap();
                (
                    [scale, scale * random.between(-1.0, 1.0)],
                    [scale.abs() * random.between(0.1, 2.2); 2],
                    0.0,
                )
            }
        };
        Polygon::rectangle(
            adversarial::cast::<T>(center),
            adversarial::cast::<T>(size),
            T::from(angle).unwrap(),
        )
        .ok()
    };
    (0..count).filter_map(shape).collect()
}

fn sorted<V: Ord>(values: impl Iterator<Item = V>) -> Vec<V> {
    let mut values: Vec<V> = values.collect();
    values.sort();
    values
}

fn double_loop(counts: [usize; 2], test: impl Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
    (0..counts[0])
        .flat_map(|i| (0..counts[1]).map(move |j| (i, j)))
        .filter(|&(i, j)| test(i, j))
        .collect()
}

fn every_scene_matches_the_double_loop<T: Scalar + Sync>() {
    let mut random = Random(6);
    for (kind, count) in (0..7).flat_map(|kind| {
        [0, 1, 2, 8, 9, 64, 65, 150, quick_or_full(100, 600)].map(|count| (kind, count))
    }) {
        let count = if count == 600 && [1, 3, 6].contains(&kind) { 270 } else { count };
        let (shapes, others) =
            (scene::<T>(&mut random, kind, count), scene::<T>(&mut random, kind, 30));
        let (index, other_index) = (ShapeIndex::new(&shapes), ShapeIndex::new(&others[..]));
        let expected =
            double_loop([shapes.len(); 2], |i, j| i < j && shapes[i].intersects(&shapes[j]));
        assert_eq!(sorted(index.pairs()), expected, "scene {kind} of {count}");
        assert!(index.pairs().eq(ShapeIndex::new(shapes.clone()).pairs()));
        #[cfg(feature = "rayon")]
        assert!(
            index.pairs().eq(rayon::iter::ParallelIterator::collect::<Vec<_>>(index.par_pairs()))
        );

        let across =
            double_loop([shapes.len(), others.len()], |i, j| shapes[i].intersects(&others[j]));
        assert_eq!(sorted(index.join(&other_index)), across, "scene {kind} of {count}");
        assert_eq!(sorted(other_index.join(&index).map(|(j, i)| (i, j))), across);
        for (j, probe) in others.iter().enumerate() {
            assert!(
                sorted(index.intersecting(probe))
                    .into_iter()
                    .eq(across.iter().filter(|pair| pair.1 == j).map(|pair| pair.0))
            );
            let point = probe.vertices()[0];
            assert!(
                sorted(index.containing(point))
                    .into_iter()
                    .eq((0..shapes.len()).filter(|&i| shapes[i].contains_point(point)))
            );
        }
        for bad in [T::nan(), T::infinity()] {
            assert_eq!(index.containing([bad, bad]).count(), 0);
        }
    }
}

fn regions_and_polygons_mix<T: Scalar>() {
    let place = |mut random: Random| {
        let (rings, shift) =
            (lattice::grow(&mut random, &Vec::new(), 4), lattice::generate_point(&mut random, 12));
        let point =
            |p: &[i128; 2]| adversarial::cast::<T>([0, 1].map(|k| (p[k] + shift[k]) as f64));
        Region::from_rings(rings.iter().map(|ring| ring.iter().map(point))).unwrap()
    };
    let regions: Vec<Region<T>> = cases(40).take(200).map(place).collect();
    let polygons = scene::<T>(&mut Random(1), 5, 200);
    let (zones, tiles) = (ShapeIndex::new(&regions), ShapeIndex::new(&polygons));
    assert_eq!(
        sorted(zones.pairs()),
        double_loop([regions.len(); 2], |i, j| i < j && regions[i].intersects(&regions[j]))
    );
    let across =
        double_loop([regions.len(), polygons.len()], |i, j| regions[i].intersects(&polygons[j]));
    assert_eq!(sorted(zones.join(&tiles)), across);
    assert_eq!(sorted(tiles.join(&zones).map(|(j, i)| (i, j))), across);
    assert_eq!(
        tiles.intersecting(&regions[0]).count(),
        across.iter().filter(|pair| pair.0 == 0).count()
    );
    let point = adversarial::cast::<T>([7.0, 7.5]);
    assert_eq!(
        zones.containing(point).count(),
        regions.iter().filter(|region| region.contains_point(point)).count()
    );
}

#[test]
fn an_index_joined_with_itself_gives_both_orders_and_the_diagonal() {
    let index = ShapeIndex::new(vec![aligned_box::<f64>(0.0, 0.0, 1.0, 1.0); 2]);
    assert_eq!(sorted(index.join(&index)), [(0, 0), (0, 1), (1, 0), (1, 1)]);
    assert_eq!(index.shapes().len(), 2);
}
