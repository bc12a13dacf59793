//! Regions beside geo, on generated outlines and on the files named on the command line.

use std::any::type_name;

use geo::indexed::IntervalTreeMultiPolygon;
use geo::{
    Area, BooleanOps, Centroid, Contains, Distance, Euclidean, Intersects, MapCoords,
    MonotoneChainMultiPolygon, MultiPolygon, PreparedGeometry, Relate, Validation,
};
use polyhit::{Region, Relation};

use crate::common::outlines;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::{cast, moved, wide};
use crate::files::shape_files;
use crate::rivals::{Scalar, boxes_meet};

/// geo takes minutes to compare, without preparation, shapes larger than this.
const QUADRATIC_LIMIT: usize = 20_000;

pub fn run<T: Scalar>() {
    let methods = [
        "build",
        "contains_point",
        "intersects",
        "relate",
        "covers",
        "distance",
        "within_distance",
        "intersection_area",
        "area",
        "centroid",
        "check",
    ];
    for_each_workload(&methods, compare::<T>);
}

/// Gives each wanted workload's name, the methods that are wanted of it, and its shapes.
pub fn for_each_workload<T: Scalar>(
    methods: &[&str],
    run: impl Fn(&str, &[&str], Vec<MultiPolygon<T>>),
) {
    let offer = |workload: String, shapes: &dyn Fn() -> Vec<MultiPolygon>| {
        let workload = format!("{} {workload}", type_name::<T>());
        let is_listed = |method: &&str| is_selected(&format!("region_{method} region {workload}"));
        let wanted: Vec<&str> = methods.iter().copied().filter(is_listed).collect();
        if !wanted.is_empty() {
            run(
                &workload,
                &wanted,
                shapes()
                    .iter()
                    .map(|shape| shape.map_coords(|c| cast::<T>(c.into()).into()))
                    .collect(),
            );
        }
    };
    for count in [6, 30, 1000, 100_000] {
        offer(format!("islands {count}"), &|| islands(count));
    }
    for count in [8, 32, 1000] {
        offer(format!("parcels {count}"), &|| parcels(count));
    }
    for (name, shapes) in shape_files() {
        offer(name, &|| shapes.clone());
    }
}

pub fn shape(outline: Vec<[f64; 2]>) -> MultiPolygon {
    MultiPolygon(vec![geo::Polygon::new(outline.into(), Vec::new())])
}

/// Scattered so that about half the pairs with overlapping boxes meet.
pub fn islands(count: usize) -> Vec<MultiPolygon> {
    let mut random = Random(count as u64);
    let shapes = (100_000 / count).clamp(12, 300);
    let side = 1.4 * (shapes as f64).sqrt();
    let island = |_| {
        let site = [random.between(0.0, side), random.between(0.0, side)];
        shape(moved(&outlines::island(&mut random, count)[0], site))
    };
    (0..shapes).map(island).collect()
}

/// A grid of plots with crooked walls, each shared exactly with a neighbour.
fn parcels(count: usize) -> Vec<MultiPolygon> {
    let (steps, across) = (count / 4, if count > 100 { 6 } else { 16 });
    let point = |x: usize, y: usize| {
        let mut random = Random((x << 32 | y) as u64);
        [x, y].map(|value| value as f64 + random.between(-0.3, 0.3))
    };
    let parcel = |cell: usize| {
        let (x, y) = (cell / across * steps, cell % across * steps);
        let walls = (0..4 * steps).map(|k| match (k / steps, k % steps) {
            (0, step) => point(x + step, y),
            (1, step) => point(x + steps, y + step),
            (2, step) => point(x + steps - step, y + steps),
            (_, step) => point(x, y + steps - step),
        });
        shape(walls.collect())
    };
    (0..across * across).map(parcel).collect()
}

fn build<T: Scalar>(shape: &MultiPolygon<T>) -> Result<Region<T>, polyhit::Error> {
    let rings = shape.iter().flat_map(|part| [part.exterior()].into_iter().chain(part.interiors()));
    Region::from_rings(rings.map(|ring| ring.0.iter().copied()))
}

fn relation(matrix: &geo::relate::IntersectionMatrix) -> Relation {
    match (matrix.is_disjoint(), matrix.is_touches()) {
        (true, _) => Relation::Disjoint,
        (_, true) => Relation::Touching,
        _ => Relation::Overlapping,
    }
}

fn compare<T: Scalar>(workload: &str, wanted: &[&str], mut plain: Vec<MultiPolygon<T>>) {
    let given = plain.len();
    let is_repaired = |shape: &&MultiPolygon<T>| {
        Region::try_from(*shape).is_ok_and(|ours| MultiPolygon::from(ours).is_valid())
    };
    let repaired =
        if wanted.contains(&"check") { plain.iter().filter(is_repaired).count() } else { 0 };
    plain.retain(|shape| build(shape).is_ok());
    let ours: Vec<Region<T>> = plain.iter().map(|shape| build(shape).unwrap()).collect();
    let modest = ours.iter().all(|region| region.rings().flatten().count() <= QUADRATIC_LIMIT);
    let all_pairs = || (0..ours.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    let boxes_meet = |&(i, j): &(usize, usize)| boxes_meet(ours[i].bounds(), ours[j].bounds());
    // Every library gets the cached box test for free: only pairs and points that pass it are timed.
    let pairs: Vec<(usize, usize)> = all_pairs().filter(boxes_meet).take(2000).collect();
    let mut random = Random(2);
    let point_in = |shape: usize| {
        let bounds = ours[shape].bounds();
        (shape, cast::<T>([0, 1].map(|k| random.between(wide(bounds.min[k]), wide(bounds.max[k])))))
    };
    let points: Vec<(usize, [T; 2])> = (0..ours.len()).cycle().take(4000).map(point_in).collect();
    let prepare = || plain.iter().map(PreparedGeometry::from).collect::<Vec<_>>();

    for &method in wanted {
        let name = format!("region_{method} {workload}");
        let (each, pair) =
            (Comparison::new(&name, ours.len()), Comparison::new(&name, pairs.len()));
        let (a, b) = (|i: usize| pairs[i].0, |i: usize| pairs[i].1);
        match method {
            "build" => each
                .enter("polyhit", |i| build(&plain[i]).is_ok())
                .enter("geo", |i| {
                    std::hint::black_box(MonotoneChainMultiPolygon::from(&plain[i]));
                    plain[i].is_valid()
                })
                .run(),
            "contains_point" => {
                let trees: Vec<_> = plain.iter().map(IntervalTreeMultiPolygon::new).collect();
                let at = |i: usize| geo::Coord::from(points[i].1);
                Comparison::new(&name, points.len())
                    .enter("polyhit", |i| ours[points[i].0].contains_point(points[i].1))
                    .enter("geo", |i| plain[points[i].0].intersects(&at(i)))
                    .enter("geo interval tree", |i| trees[points[i].0].contains(&at(i)))
                    .run()
            }
            "intersects" => {
                let chains: Vec<_> = plain.iter().map(MonotoneChainMultiPolygon::from).collect();
                pair.enter("polyhit", |i| ours[a(i)].intersects(&ours[b(i)]))
                    .enter_if(modest, "geo", |i| plain[a(i)].intersects(&plain[b(i)]))
                    .enter("geo chains", |i| chains[a(i)].intersects(&chains[b(i)]))
                    .run()
            }
            "relate" => {
                let prepared = prepare();
                pair.enter("polyhit", |i| ours[a(i)].relate(&ours[b(i)]) as u8)
                    .enter("geo prepared", |i| prepared[a(i)].relate(&prepared[b(i)]).is_touches())
                    .run()
            }
            "covers" => {
                let prepared = prepare();
                let box_covers = |i: usize| {
                    let (p, q) = (ours[a(i)].bounds(), ours[b(i)].bounds());
                    (0..2).all(|k| p.min[k] <= q.min[k] && q.max[k] <= p.max[k])
                };
                pair.enter("polyhit", |i| ours[a(i)].covers(&ours[b(i)]))
                    .enter("geo prepared", |i| {
                        box_covers(i) && prepared[a(i)].relate(&prepared[b(i)]).is_covers()
                    })
                    .run()
            }
            "distance" => {
                let next = |i: usize| (i + 2) % ours.len();
                each.enter("polyhit", |i| wide(ours[i].distance(&ours[next(i)])))
                    .enter_if(modest, "geo", |i| {
                        wide(Euclidean.distance(&plain[i], &plain[next(i)]))
                    })
                    .run()
            }
            "within_distance" => {
                let reach = |i: usize| {
                    (ours[a(i)].bounds().max[0] - ours[a(i)].bounds().min[0]) / T::from(16).unwrap()
                };
                pair.enter("polyhit", |i| ours[a(i)].within_distance(&ours[b(i)], reach(i)))
                    .enter_if(modest, "geo", |i| {
                        Euclidean.distance(&plain[a(i)], &plain[b(i)]) <= reach(i)
                    })
                    .run()
            }
            "intersection_area" => pair
                .enter("polyhit", |i| wide(ours[a(i)].intersection_area(&ours[b(i)])))
                .enter("geo", |i| wide(plain[a(i)].intersection(&plain[b(i)]).unsigned_area()))
                .run(),
            "area" => each
                .enter("polyhit", |i| wide(ours[i].area()))
                .enter("geo", |i| wide(plain[i].unsigned_area()))
                .run(),
            "centroid" => each
                .enter("polyhit", |i| wide(ours[i].centroid()[0]))
                .enter("geo", |i| wide(plain[i].centroid().unwrap().x()))
                .run(),
            _ => {
                let prepared = prepare();
                let differs = |&(i, j): &(usize, usize)| {
                    let matrix = prepared[i].relate(&prepared[j]);
                    let expected = (
                        relation(&matrix),
                        matrix.is_intersects(),
                        matrix.is_covers(),
                        matrix.is_coveredby(),
                    );
                    (
                        ours[i].relate(&ours[j]),
                        ours[i].intersects(&ours[j]),
                        ours[i].covers(&ours[j]),
                        ours[j].covers(&ours[i]),
                    ) != expected
                };
                let different: Vec<(usize, usize)> = all_pairs().filter(differs).collect();
                println!(
                    "| {name} | of {given}, {repaired} load and come back valid, {} with no crossing | {} pairs, differing from geo: {different:?} |",
                    ours.len(),
                    all_pairs().count()
                );
                continue;
            }
        };
    }
}
