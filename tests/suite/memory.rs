//! Sizes and allocations.

use std::hint::black_box;

use crate::common::random::Random;
use crate::common::{circle, outlines, polygon, quick_or_full};
use allocation_counter::{AllocationInfo, measure};
use polyhit::{
    Capsule, Circle, ConvexShape, MultiPolyline, Polygon, Polyline, Pose, Posed, Region, ShapeIndex,
};

/// What `work` allocates, counted while its result is still alive.
fn allocations<R>(work: impl FnOnce() -> R) -> AllocationInfo {
    let mut result = None;
    measure(|| result = Some(black_box(work())))
}

#[test]
fn eight_corners_need_no_heap_and_at_most_384_bytes() {
    assert!(size_of::<Polygon<f64>>() <= 384);
    let mut closed = circle(8, [0.0, 0.0], 1.0);
    closed.push(closed[0]);
    assert_eq!(allocations(|| Polygon::from_slice(&closed).unwrap()).count_total, 0);
}

#[test]
fn larger_polygons_keep_32_bytes_a_corner() {
    for count in [9, 100, 1000] {
        let points = circle(count, [0.0, 0.0], 1.0);
        // Up to four more copies of the first corner close the outline and pad it.
        assert!(
            allocations(|| Polygon::from_slice(&points).unwrap()).bytes_current as usize
                <= 32 * count + 64
        );
    }
}

#[test]
fn queries_do_not_allocate() {
    for count in [4, 8, 100] {
        let [a, b, far] =
            [0.0, 1.0, 5.0].map(|x| polygon::<f64>(&circle(count, [x, 0.5 * x], 1.0)));
        let used = allocations(|| {
            black_box((a.intersects(&b), a.contains_vertex_of(&b), a.contains_point([0.5, 0.5])));
            black_box((a.relate(&b), a.covers(&b), a.intersection_area(&b), a.iou(&b)));
            black_box((
                a.penetration(&b),
                a.distance(&far),
                a.closest_points(&b),
                a.closest_points(&far),
            ));
            black_box((
                a.sweep([9.0, 4.0], &far),
                a.sweep([1.0, 0.0], &b),
                a.cast_ray([5.0, 0.0], [-1.0, 0.0]),
            ));
            (
                a.distance_to_point([4.0, 4.0]),
                a.area(),
                a.centroid(),
                a.vertex_mean(),
                a.side_of_line([0.0, 0.0], [1.0, 1.0]),
            )
        });
        assert_eq!(used.count_total, 0);
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it has no threads")]
fn shapes_can_be_shared_between_threads() {
    let shape = polygon::<f32>(&circle(20, [0.0, 0.0], 1.0));
    let copy = shape.clone();
    assert!(std::thread::scope(|scope| scope
        .spawn(|| shape.intersects(&{ copy }))
        .join()
        .unwrap()));
}

#[test]
fn posing_reuses_storage_even_when_rounding_dents_the_shape() {
    let [small, large] = [4, 500].map(|count| polygon::<f32>(&circle(count, [0.0, 0.0], 1.0)));
    let mut moving = large.clone();
    let used = allocations(|| {
        for (shape, x) in [(&small, 1.0), (&large, 1e4), (&small, 2.0), (&large, 0.0)] {
            moving.set_posed(shape, Pose::new([x, 0.0], 0.3)).unwrap();
            assert_eq!(moving.vertices().len() < shape.vertices().len(), x == 1e4);
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn large_regions_keep_at_most_64_bytes_a_vertex() {
    for rings in [outlines::spiral(10_000), outlines::comb(10_000), outlines::sieve(30_000)] {
        let count = rings.iter().map(Vec::len).sum::<usize>();
        let kept = allocations(|| {
            Region::from_rings(rings.iter().map(|ring| ring.iter().copied())).unwrap()
        })
        .bytes_current;
        assert!(kept as usize <= 64 * count, "{kept} bytes for {count} vertices");
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn coils_and_touching_rings_keep_more_and_a_build_has_a_bounded_peak() {
    let triangle = |[x, y]: [f64; 2]| vec![[x, y], [x + 1.0, y], [x, y + 1.0]];
    let touching = (0..10_000).map(|k| triangle([k % 100, k / 100].map(f64::from))).collect();
    for rings in [
        touching,
        outlines::coil(33_000, 0.0),
        outlines::comb(33_000),
        outlines::comb(66_000),
        outlines::sieve(30_000),
        outlines::row_of_squares(30_000, 0.0),
    ] {
        let count = rings.iter().map(Vec::len).sum::<usize>() as u64;
        let used = allocations(|| {
            Region::from_rings(rings.iter().map(|ring| ring.iter().copied())).unwrap()
        });
        assert!(
            used.bytes_current as u64 <= 80 * count && used.bytes_max <= 300 * count,
            "{used:?} for {count} vertices"
        );
    }
}

#[test]
fn overlapping_parts_and_rings_peak_below_600_bytes_a_vertex() {
    let count: usize = quick_or_full(2000, 48_000);
    for rings in [outlines::stacked_squares(count), outlines::bars(count)] {
        let points = || rings.iter().map(|ring| ring.iter().copied());
        for used in [
            allocations(|| Region::from_parts(points().map(|ring| [ring]))),
            allocations(|| Region::from_parts([points()])),
        ] {
            assert!(used.bytes_max as usize <= 600 * count, "{used:?} for {count} vertices");
        }
    }
}

#[test]
fn an_index_peaks_below_96_bytes_a_shape_and_streams_its_pairs() {
    let shapes = vec![polygon::<f32>(&circle(4, [0.0, 0.0], 1.0)); 20_000];
    let used =
        allocations(|| assert_eq!(ShapeIndex::new(&shapes).pairs().take(300_000).count(), 300_000));
    assert!(used.bytes_max <= 96 * 20_000, "{used:?}");
    let kept = allocations(|| ShapeIndex::new(&shapes)).bytes_current as usize;
    assert!(kept <= (42 + size_of::<&Polygon<f32>>()) * 20_000, "{kept}");
}

#[test]
fn an_update_that_moves_shapes_a_little_does_not_allocate() {
    let mut index = ShapeIndex::new((0..20_000).map(|k| [k % 100, k / 100].map(f64::from)));
    let translate =
        |points: &mut Vec<[f64; 2]>| points.iter_mut().for_each(|point| point[0] += 0.5);
    index.update_shapes(translate);
    assert_eq!(allocations(|| index.update_shapes(translate)).count_total, 0);
    assert_eq!(allocations(|| index.nearest([3.0, 4.0]).take(9).count()).count_total, 0);
}

#[test]
fn an_edited_index_keeps_under_160_bytes_a_shape() {
    let mut random = Random(1);
    let mut point = || [(); 2].map(|()| random.between(0.0, 1.0));
    let points: Vec<[f64; 2]> = (0..20_000).map(|_| point()).collect();
    let edited = allocations(|| {
        let mut index = ShapeIndex::new(&points);
        (0..2490).for_each(|position| _ = index.replace(position, &points[19_999 - position]));
        index
    });
    assert!(edited.bytes_current as usize <= (160 + size_of::<&[f64; 2]>()) * 20_000, "{edited:?}");
}

#[test]
fn round_shapes_and_single_segments_need_no_heap() {
    assert_eq!(size_of::<Circle<f64>>(), 24);
    let wall = polygon::<f64>(&circle(30, [0.0, 0.0], 1.0));
    let used = allocations(|| {
        let (ball, pill) = (
            Circle::new([1.0, 0.0], 0.5).unwrap(),
            Capsule::new([3.0, 0.0], [3.0, 1.0], 0.5).unwrap(),
        );
        let line = Polyline::new([[0.0, 0.0], [5.0, 0.0]]).unwrap();
        (
            ball.penetration(&wall),
            pill.sweep([-3.0, 0.0], &wall),
            line.relate(&pill),
            line.distance(&wall),
        )
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_capsule_is_two_points_and_a_radius() {
    fn get_size_of_copy<S: Copy>() -> usize {
        size_of::<S>()
    }
    assert_eq!([get_size_of_copy::<Capsule<f32>>(), get_size_of_copy::<Capsule<f64>>()], [20, 40]);
}

#[test]
fn as_posed_and_set_pose_do_not_allocate_at_any_vertex_count() {
    for vertex_count in [3, 4, 8, 9, 100] {
        let model = polygon::<f64>(&circle(vertex_count, [0.0, 0.0], 1.0));
        let used = allocations(|| {
            let mut posed = model.as_posed(Pose::new([4.0, 2.0], 0.3)).unwrap();
            posed.set_pose(Pose::new([-1.0, 7.0], 2.0)).unwrap();
            posed
        });
        assert_eq!(used.count_total, 0, "{vertex_count} vertices");
    }
}

#[test]
fn queries_on_a_posed_shape_of_up_to_eight_vertices_do_not_allocate() {
    let polygons = [3, 4, 8].map(|count| polygon::<f64>(&circle(count, [0.0, 0.0], 1.0)));
    let rectangle = Polygon::rectangle([0.0, 0.0], [2.0, 1.0], 0.0).unwrap();
    let ball = Circle::new([0.0, 0.0], 1.0).unwrap();
    let capsule = Capsule::new([-0.5, 0.0], [0.5, 0.0], 0.5).unwrap();
    let models: [&dyn ConvexShape<Scalar = f64>; 6] =
        [&polygons[0], &polygons[1], &polygons[2], &rectangle, &ball, &capsule];
    // Overlap, exact contact where the filter is inconclusive, and separation.
    let poses = [
        Pose::new([0.5, 0.25], 0.3),
        Pose::quarter_turns([2.0, 0.0], 2),
        Pose::new([5.0, 0.0], 1.0),
    ];
    let level = ShapeIndex::new([Region::from_rings(outlines::sieve(300)).unwrap()]);
    let used = allocations(|| {
        for (model, pose) in models.into_iter().flat_map(|model| poses.map(|pose| (model, pose))) {
            let lhs = Posed::new(model, pose).unwrap();
            black_box((lhs.bounds(), lhs.locate([1.0, 0.0]), lhs.signed_distance([0.5, 0.25])));
            black_box(lhs.cast_ray([9.0, 0.0], [-1.0, 0.0]));
            for other in models {
                let rhs = Posed::new(other, Pose::default()).unwrap();
                let view = rhs.as_shape();
                black_box((lhs.intersects(&view), lhs.relate(&view)));
                black_box((lhs.within_distance(&view, 3.0), lhs.distance(&view)));
                black_box((lhs.closest_points(&view), lhs.sweep([-9.0, 0.0], &view)));
                black_box(lhs.penetration(&rhs as &dyn ConvexShape<Scalar = f64>));
            }
            let mover: &dyn ConvexShape<Scalar = f64> = &lhs;
            assert!(!level.slide(mover, [5.0, 33.0], [1.0, -4.0], |_| true).contacts().is_empty());
        }
        for (model, pose) in polygons.iter().flat_map(|model| poses.map(|pose| (model, pose))) {
            let (lhs, rhs) = (model.as_posed(pose).unwrap(), rectangle.as_posed(pose).unwrap());
            black_box((lhs.covers(&rhs), lhs.intersection_area(&rhs), lhs.iou(&rhs)));
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn slides_and_casts_do_not_allocate() {
    let level = ShapeIndex::new([Region::from_rings(outlines::sieve(300)).unwrap()]);
    for (count, y) in [(4, 33.0), (8, 33.0), (8, 31.5)] {
        let mover = polygon::<f64>(&circle(count, [0.0, 0.0], 1.0));
        let used = allocations(|| {
            assert!(level.cast_ray([5.0, y], [1.0, -2.0], 9.0, |_| true).is_some());
            assert!(!level.slide(&mover, [5.0, y], [1.0, -2.0], |_| true).contacts().is_empty());
        });
        assert_eq!(used.count_total, 0);
    }
}

#[test]
fn posing_a_region_reuses_its_storage() {
    let count = quick_or_full(1000, 30_000);
    for rings in [
        outlines::sieve(300),
        outlines::sieve(count),
        outlines::island(&mut Random(1), count),
        outlines::coil(count, 0.0),
        outlines::row_of_squares(count, 0.0),
    ] {
        let part = Region::from_rings(rings).unwrap();
        let mut placed = part.clone();
        let used = allocations(|| placed.set_posed(&part, Pose::new([4.0, 2.0], 0.3)).unwrap());
        assert_eq!(used.count_total, 0);
    }
}

#[test]
fn posing_a_multi_polyline_reuses_its_storage() {
    let lines = outlines::sieve(300).into_iter().chain([vec![[0.5, 0.5]]]);
    let part = MultiPolyline::new(lines).unwrap();
    let mut placed = part.clone();
    let used = allocations(|| placed.set_posed(&part, Pose::new([4.0, 2.0], 0.3)).unwrap());
    assert_eq!(used.count_total, 0);
}

#[test]
fn the_common_area_of_crossed_combs_needs_memory_only_for_their_vertices() {
    for teeth in [100, quick_or_full(120, 400)] {
        let length = 2.0 * teeth as f64;
        let tooth = |x: f64| [[x, -1.0], [x, length], [x + 1.0, length], [x + 1.0, -1.0]];
        let back = [[length - 1.0, -2.0], [0.0, -2.0]];
        let comb: Vec<_> = (0..teeth).flat_map(|k| tooth(2.0 * k as f64)).chain(back).collect();
        let upright = Region::from_slice(&comb).unwrap();
        let level = Region::new(comb.iter().map(|&[x, y]| [y, x])).unwrap();
        let mut area = 0.0;
        let used = allocations(|| area = upright.intersection_area(&level));
        approx::assert_relative_eq!(area, (teeth * teeth) as f64, max_relative = 1e-13);
        // Up to 16,384 crossings of 40 bytes are stored, and a list that grows is briefly there twice.
        assert!(used.bytes_max as usize <= (1 << 20) + 200 * 2 * comb.len(), "{used:?}");
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it has no threads")]
fn two_quads_are_tested_on_a_small_stack_even_in_a_debug_build() {
    let test = || {
        let [a, b] = [0.0, 1.0].map(|x| Polygon::rectangle([x, 0.0], [2.0, 1.0], x).unwrap());
        a.intersects(&b)
            && a.relate(&b) == polyhit::Relation::Overlapping
            && a.contains_point([1.0, 0.0])
    };
    assert!(std::thread::Builder::new().stack_size(56 << 10).spawn(test).unwrap().join().unwrap());
}
