//! `ShapeIndex` beside box trees followed by a separating-axis loop.

use std::any::type_name;
use std::time::Instant;

use polyhit::{Polygon, ShapeIndex};
use rayon::iter::ParallelIterator;
use rstar::primitives::{GeomWithData, Rectangle};
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::{Family, cast, ring};
use crate::rivals::{Sat, Scalar};

/// Polygons of 3 to 8 corners, listed in no spatial order.
pub fn scene<T: Scalar>(kind: &str, count: usize, seed: u64) -> Vec<Polygon<T>> {
    let mut random = Random(count as u64);
    let half = (count as f64).sqrt() * if kind == "dense" { 1.0 } else { 2.5 };
    let generate_point =
        |random: &mut Random| [random.between(-half, half), random.between(-half, half)];
    let towns: Vec<[f64; 2]> =
        (0..count.div_ceil(500)).map(|_| generate_point(&mut random)).collect();
    let mut random = Random(seed);
    let shapes = std::iter::repeat_with(|| {
        let center = match kind {
            "clustered" => random
                .pick(&towns)
                .map(|value| value + (0..4).map(|_| random.between(-12.0, 12.0)).sum::<f64>()),
            _ => generate_point(&mut random),
        };
        // Mixed sizes follow a power law over three decades.
        let size = if kind == "mixed" {
            (0.3 / random.between(0.0, 1.0).powf(0.55)).min(300.0)
        } else {
            1.0
        };
        let corners = 3 + random.below(6);
        let ring = ring(&mut random, Family::Ovals, corners);
        Polygon::convex_hull(
            ring.iter().map(|p| cast::<T>([0, 1].map(|k| center[k] + size * p[k]))),
        )
    });
    let mut scene = Vec::with_capacity(count);
    scene.extend(shapes.flatten().take(count));
    scene
}

/// The rivals read their boxes from a compact list, made outside the timer.
fn boxes<T: Scalar>(shapes: &[Polygon<T>]) -> Vec<[[T; 2]; 2]> {
    shapes.iter().map(|shape| [shape.bounds().min, shape.bounds().max]).collect()
}

fn loops<T: Scalar>(shapes: &[Polygon<T>]) -> Vec<Sat<T>> {
    shapes.iter().map(|shape| Sat::new(shape.vertices())).collect()
}

fn flatbush<T: Scalar>(boxes: &[[[T; 2]; 2]]) -> StaticAABB2DIndex<T> {
    let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
    for [min, max] in boxes {
        builder.add(min[0], min[1], max[0], max[1]);
    }
    builder.build().unwrap()
}

pub fn run<T: Scalar>() {
    for count in [100, 3000, 100_000, 1_000_000] {
        for kind in ["sparse", "dense", "clustered", "mixed"] {
            let comparisons: [(&str, RunComparison<T>); 5] = [
                ("pairs", pairs),
                ("intersecting", intersecting),
                ("containing", containing),
                ("edited", edited),
                ("threads", threads),
            ];
            for (method, comparison) in comparisons {
                let name = format!("index_{method} {} {kind} {count}", type_name::<T>());
                if is_selected(&name)
                    && (method != "threads" || count >= 100_000)
                    && (method != "edited" || count <= 100_000)
                {
                    comparison(&name, &scene(kind, count, 1), kind);
                }
            }
        }
    }
}

type RunComparison<T> = fn(&str, &[Polygon<T>], &str);

fn pairs<T: Scalar>(name: &str, shapes: &[Polygon<T>], kind: &str) {
    // Small scenes take turns, or the branch predictor would learn one by heart.
    let others: Vec<Vec<Polygon<T>>> = (2..=20_000 / shapes.len() as u64)
        .take(40)
        .map(|seed| scene(kind, shapes.len(), seed))
        .collect();
    let scenes: Vec<&[Polygon<T>]> = others.iter().map(Vec::as_slice).chain([shapes]).collect();
    let prepared: Vec<_> = scenes.iter().map(|shapes| (boxes(shapes), loops(shapes))).collect();
    let ours = |scene: usize| ShapeIndex::new(scenes[scene]).pairs().count() as u32;
    Comparison::new(&format!("{name}, {} pairs", ours(0)), scenes.len())
        .enter("polyhit", ours)
        .enter("broccoli", |scene| {
            let ((boxes, loops), mut count) = (&prepared[scene], 0_u32);
            let entry = |([min, max], index): (&[[T; 2]; 2], u32)| {
                (broccoli::rect(min[0], max[0], min[1], max[1]), index)
            };
            let mut entries: Vec<_> = boxes.iter().zip(0..).map(entry).collect();
            broccoli::Tree::new(&mut entries).find_colliding_pairs(|a, b| {
                count += u32::from(loops[a.1 as usize].intersects(&loops[b.1 as usize]))
            });
            count
        })
        .enter("parry", |scene| {
            let ((boxes, loops), mut count) = (&prepared[scene], 0_u32);
            T::box_pairs(boxes, |i, j| {
                count += u32::from(loops[i as usize].intersects(&loops[j as usize]))
            });
            count
        })
        .enter("static_aabb2d_index", |scene| {
            let ((boxes, loops), mut count, mut stack) = (&prepared[scene], 0_u32, Vec::new());
            let tree = flatbush(boxes);
            for (b, &i) in tree.item_boxes().iter().zip(tree.item_indices()) {
                let mut test =
                    |j: usize| count += u32::from(i < j && loops[i].intersects(&loops[j]));
                tree.visit_query_with_stack(
                    b.min_x, b.min_y, b.max_x, b.max_y, &mut test, &mut stack,
                );
            }
            count
        })
        .run();
}

fn intersecting<T: Scalar>(name: &str, shapes: &[Polygon<T>], kind: &str) {
    let probes = probes::<T>(kind, shapes.len());
    let (index, tests, probe_tests) = (ShapeIndex::new(shapes), loops(shapes), loops(&probes));
    let comparison = Comparison::new(name, probes.len())
        .enter("polyhit", |i| index.intersecting(&probes[i]).count() as u32);
    single_queries(comparison, shapes, &boxes(&probes), |i, j| {
        probe_tests[i].intersects(&tests[j])
    });
}

fn containing<T: Scalar>(name: &str, shapes: &[Polygon<T>], kind: &str) {
    let points: Vec<[[T; 2]; 2]> =
        probes::<T>(kind, shapes.len()).iter().map(|probe| [probe.vertices()[0]; 2]).collect();
    let (index, tests) = (ShapeIndex::new(shapes), loops(shapes));
    let comparison = Comparison::new(name, points.len())
        .enter("polyhit", |i| index.containing(points[i][0]).count() as u32);
    single_queries(comparison, shapes, &points, |i, j| tests[j].contains_point(points[i][0]));
}

/// Queries just before the index would be packed again, when an eighth of the shapes have jumped.
fn edited<T: Scalar>(name: &str, shapes: &[Polygon<T>], kind: &str) {
    let (probes, mut index) = (probes::<T>(kind, shapes.len()), ShapeIndex::new(shapes.to_vec()));
    for (position, shape) in
        scene(kind, shapes.len(), 2).into_iter().enumerate().take(shapes.len() / 8)
    {
        index.replace(position, shape);
    }
    let fresh = ShapeIndex::new(index.shapes().to_vec());
    Comparison::new(name, probes.len())
        .enter("edited", |i| index.intersecting(&probes[i]).count() as u32)
        .enter("fresh", |i| fresh.intersecting(&probes[i]).count() as u32)
        .run();
}

fn probes<T: Scalar>(kind: &str, count: usize) -> Vec<Polygon<T>> {
    (100..).flat_map(|seed| scene(kind, count, seed)).take(2000).collect()
}

fn single_queries<T: Scalar>(
    comparison: Comparison<'_>,
    shapes: &[Polygon<T>],
    queries: &[[[T; 2]; 2]],
    test: impl Fn(usize, usize) -> bool,
) {
    let boxes = boxes(shapes);
    let entry = |(index, [min, max]): (usize, &[[T; 2]; 2])| {
        GeomWithData::new(Rectangle::from_corners(*min, *max), index)
    };
    let (flat, rtree) =
        (flatbush(&boxes), rstar::RTree::bulk_load(boxes.iter().enumerate().map(entry).collect()));
    let mut stack = Vec::new();
    comparison
        .enter("static_aabb2d_index", |i| {
            let ([min, max], mut count) = (queries[i], 0_u32);
            flat.visit_query_with_stack(
                min[0],
                min[1],
                max[0],
                max[1],
                &mut |j: usize| count += u32::from(test(i, j)),
                &mut stack,
            );
            count
        })
        .enter("rstar", |i| {
            let mut count = 0_u32;
            let _ = rtree.locate_in_envelope_intersecting_int(
                rstar::AABB::from_corners(queries[i][0], queries[i][1]),
                |found| {
                    count += u32::from(test(i, found.data));
                    std::ops::ControlFlow::<()>::Continue(())
                },
            );
            count
        })
        .run();
}

fn threads<T: Scalar>(name: &str, shapes: &[Polygon<T>], _: &str) {
    let (index, pool) =
        (ShapeIndex::new(shapes), rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    Comparison::new(name, 1)
        .enter("par_pairs on two threads", |_| pool.install(|| index.par_pairs().count()) as u32)
        .enter("pairs", |_| index.pairs().count() as u32)
        .run();
}

/// One run, and the process's peak memory before and after it. Only when asked for by name, on Linux.
pub fn ten_million() {
    if !std::env::args().any(|word| word == "ten_million") {
        return;
    }
    let peak = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let kilobytes =
            status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        kilobytes.unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
    };
    let shapes = scene::<f64>("sparse", 10_000_000, 1);
    let (before, start) = (peak(), Instant::now());
    let index = ShapeIndex::new(&shapes);
    let built = start.elapsed();
    let count = index.pairs().count();
    println!(
        "| ten_million f64 sparse, {count} pairs | build {built:.2?}, in all {:.2?} | peak {:.0} MB, {before:.0} MB of it shapes |",
        start.elapsed(),
        peak()
    );
}
