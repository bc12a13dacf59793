//! How many times as long a job takes at ten times the size, on the layouts that hurt it most.

use std::hint::black_box;
use std::time::Instant;

use polyhit::{Circle, Polygon, Pose, Region, ShapeIndex};

use crate::common::outlines::{self, Rings};
use crate::common::random::Random;
use crate::common::timer::is_selected;
use crate::common::workloads::{Family, moved, ring};

fn row<I, A>(name: &str, size: usize, prepare: impl Fn(usize) -> I, work: impl Fn(&I) -> A) {
    let name = format!("growth {name}");
    if !is_selected(&name) {
        return;
    }
    let [small, large] = [size, 10 * size].map(|count| {
        let input = prepare(count);
        let mut times = [(); 5].map(|()| {
            let start = Instant::now();
            black_box(work(&input));
            start.elapsed()
        });
        times.sort();
        times[2]
    });
    println!(
        "| {name:<46} | {:.1} times | {size}: {small:.2?} | {}: {large:.2?} |",
        large.div_duration_f64(small),
        10 * size
    );
}

fn flipped_comb(count: usize) -> Rings {
    vec![outlines::comb(count)[0].iter().map(|p| [p[0], -p[1]]).collect()]
}

/// Every hundredth tooth leans across its neighbours.
fn tangled_comb(count: usize) -> Rings {
    let mut rings = outlines::comb(count);
    rings[0].iter_mut().skip(1).step_by(200).for_each(|tip| tip[0] += 2.5);
    rings
}

fn nested_diamonds(count: usize) -> Rings {
    let diamond = |r: f64| vec![[r, 0.0], [0.0, r], [-r, 0.0], [0.0, -r]];
    (1..=count / 4).map(|k| diamond(k as f64)).collect()
}

fn bars(count: usize, height: f64, both_ways: bool) -> Vec<Polygon<f64>> {
    let mut random = Random(1);
    let bar = |row: usize| {
        let (x, pitch) = (random.between(1.5e7, 4.5e7), height / count as f64);
        let (centre, size) = ([x, row as f64 * pitch], [3e7, pitch / 2.0]);
        if both_ways && row.is_multiple_of(2) {
            Polygon::rectangle([-centre[1] - pitch, x], [size[1], size[0]], 0.0).unwrap()
        } else {
            Polygon::rectangle(centre, size, 0.0).unwrap()
        }
    };
    (0..count).map(bar).collect()
}

/// A region far inside a triangle, and one outside it but inside its bounding box.
fn run_nested_regions() {
    let triangle = Polygon::new([[-100.0, -100.0], [100.0, -100.0], [-100.0, 100.0]]).unwrap();
    for (layout, center) in [("inside", [-50.0; 2]), ("outside", [50.0; 2])] {
        let build = |count: usize| {
            Region::new(moved(&outlines::island(&mut Random(1), count)[0], center)).unwrap()
        };
        let query = |region: &Region<f64>| {
            for _ in 0..100 {
                let region = black_box(region);
                black_box((
                    triangle.relate(region),
                    triangle.covers(region),
                    triangle.within_distance(region, 1.0),
                ));
            }
        };
        row(&format!("region {layout} a triangle"), 20_000, build, query);
    }
}

/// `pairs` after pushes of which 1% are near `f64::MAX`.
fn run_outlier_pushes() {
    let build = |count: usize| {
        let (mut index, mut random) = (ShapeIndex::default(), Random(1));
        for item in 0..count {
            let side = if item % 100 == 0 { f64::MAX } else { 4.0 * (count as f64).sqrt() };
            let center = [(); 2].map(|()| side * random.between(-1.0, 1.0));
            index.push(Circle::new(center, 1.0).unwrap());
        }
        index
    };
    row("pairs after outlier pushes", 20_000, build, |index| index.pairs().count());
    let repack = |count: usize| ShapeIndex::new(build(count));
    row("pairs with outliers, packed", 20_000, repack, |index| index.pairs().count());
}

pub fn run() {
    run_nested_regions();
    run_outlier_pushes();
    let build = |rings: &Rings| {
        Region::from_parts([rings.iter().map(|ring| ring.iter().copied())]).unwrap()
    };
    let families = [outlines::spiral, outlines::comb, flipped_comb, outlines::sieve, tangled_comb];
    for (name, family) in
        ["spiral", "comb", "flipped_comb", "holes", "tangled_comb"].into_iter().zip(families)
    {
        row(&format!("build {name}"), 30_000, family, build);
    }
    row("build nearly_straight", 500, outlines::nearly_straight, build);
    row("build arches", 30_000, outlines::arches, |rings| Region::from_rings(rings.clone()));
    for (name, size, family) in [
        ("bars", 48_000, outlines::bars as fn(usize) -> Rings),
        ("stacked_squares", 11_400, outlines::stacked_squares),
    ] {
        row(&format!("build {name} as parts"), size, family, |rings| {
            Region::from_parts(rings.iter().map(|ring| [ring.clone()]))
        });
        row(&format!("build {name} in one part"), size, family, |rings| {
            Region::from_parts([rings.clone()])
        });
    }
    let with_crossing_holes = |count: usize| {
        [outlines::sieve(count), vec![vec![[0.5, 0.5], [2.0, 1.5], [1.0, 2.0]]]].concat()
    };
    row("build crossing_holes", 30_000, with_crossing_holes, build);
    for (name, family) in
        ["rows", "coils"].into_iter().zip([outlines::row_of_squares, outlines::coil])
    {
        let pair = |count: usize| [0.0, 2.0].map(|offset| build(&family(count, offset)));
        row(&format!("intersects {name}"), 100_000, pair, |[a, b]| a.intersects(b));
        row(&format!("distance {name}"), 100_000, pair, |[a, b]| a.distance(b));
    }
    for (name, family) in
        ["nested_diamonds", "comb"].into_iter().zip([nested_diamonds, outlines::comb])
    {
        // A region remembers its clearance, so each round poses a fresh copy.
        let first_pose = |region: &Region<f64>| region.clone().posed(Pose::new([4.0, 2.0], 0.3));
        row(&format!("first posed {name}"), 6_400, |count| build(&family(count)), first_pose);
    }
    // The work follows the crossings, so the size of this row is their number.
    let crossed_combs = |crossings: usize| {
        let comb: Rings = outlines::comb(crossings.isqrt());
        let width: f64 = 1.5 * crossings.isqrt() as f64;
        let mirrored: Rings = vec![comb[0].iter().map(|&[x, y]| [width - x, y]).collect()];
        [build(&comb), build(&mirrored)]
    };
    row("intersection_area crossed_combs", 400_000, crossed_combs, |[a, b]| a.intersection_area(b));
    let beside_disc = |count: usize| {
        let (disc, mut random) =
            (Polygon::new(ring(&mut Random(1), Family::Circles, count)).unwrap(), Random(2));
        let specks: Vec<Region<f64>> = (0..200)
            .map(|_| {
                let speck: Vec<[f64; 2]> = outlines::island(&mut random, 12)[0]
                    .iter()
                    .map(|p| p.map(|v| v * 1e-6))
                    .collect();
                build(&vec![moved(&speck, random.pick(disc.vertices()).map(|v| v * (1.0 + 1e-6)))])
            })
            .collect();
        (disc, specks)
    };
    row("small regions and a huge polygon", 100_000, beside_disc, |(disc, specks)| {
        specks.iter().map(|speck| disc.distance(speck) + disc.intersection_area(speck)).sum::<f64>()
    });
    for (name, height, both_ways) in
        [("timeline", 100.0, false), ("square_timeline", 6e7, false), ("two_timelines", 3e7, true)]
    {
        row(
            &format!("pairs {name}"),
            100_000,
            |count| bars(count, height, both_ways),
            |bars| ShapeIndex::new(bars).pairs().count(),
        );
    }
}
