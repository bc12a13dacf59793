//! The time of each public method. `cargo bench -- intersects f32` runs the rows with those words.

mod common;

use std::any::type_name;
use std::hint::black_box;

use common::bounded::{Shape, boxes_meet, if_boxes_meet};
use common::oriented_box::OrientedBox;
use common::posing::PosingWorkload;
use common::sat::Sat;
use common::timer::{BOX_TEST, Comparison, LOOP, is_selected};
use common::workloads::{
    Family, MIXED_ROWS, Placing, Sizes, cast, mixed_pairs, moved, pairs, points, ring, size_label,
    wide,
};
use common::{outlines, random::Random};
use num_traits::Float;
use polyhit::{Capsule, Circle, Polygon, Polyline, Pose, Region, ShapeIndex, Side, side_of_line};

fn time<A: Into<f64>>(name: &str, questions: usize, answer: impl FnMut(usize) -> A) {
    if is_selected(name) {
        Comparison::new(name, questions).enter("polyhit", answer).run();
    }
}

/// The pairs in the form of the plain loop, with cached bounding boxes.
fn prepare_loop<T: Float>(
    pairs: &[[Polygon<T>; 2]],
    build: fn(&[[T; 2]]) -> Sat<T>,
) -> Vec<[Shape<T, Sat<T>>; 2]> {
    let prepare =
        |polygon: &Polygon<T>| Shape { bounds: polygon.bounds(), inner: build(polygon.vertices()) };
    pairs.iter().map(|pair| pair.each_ref().map(prepare)).collect()
}

/// Compares with the plain loop, which builds for every target, WebAssembly included.
fn intersects<T: Float>(name: &str, make_pairs: impl FnOnce() -> Vec<[Polygon<T>; 2]>) {
    if !is_selected(name) {
        return;
    }
    let pairs = make_pairs();
    let sat = prepare_loop(&pairs, Sat::new);
    Comparison::new(name, pairs.len())
        .enter("polyhit", |i| pairs[i][0].intersects(&pairs[i][1]))
        .enter(LOOP, |i| if_boxes_meet(&sat[i], Sat::intersects))
        .run();
}

fn mixed_sizes<T: Float>() {
    for (family, sizes) in MIXED_ROWS {
        for placing in [Placing::Boxes, Placing::Near] {
            let (float, label) = (type_name::<T>(), size_label(sizes));
            let name = format!("intersects {float} mixed {family:?} {label} {placing:?}");
            intersects::<T>(&name.to_lowercase(), || mixed_pairs(*family, sizes.clone(), placing));
        }
        time_posing_and_construction::<T>(*family, sizes);
    }
}

/// The rows of mixed sizes other than `intersects`.
fn time_posing_and_construction<T: Float>(family: Family, sizes: &Sizes) {
    let (float, label) = (type_name::<T>(), size_label(sizes));
    let name = |method: &str| format!("{method} {float} mixed {family:?} {label}").to_lowercase();
    let pairs: Vec<[Polygon<T>; 2]> = mixed_pairs(family, sizes.clone(), Placing::Boxes);
    let (workload, count) = (PosingWorkload::new(&pairs), pairs.len());
    let poses: Vec<Pose<T>> = (0..count).map(|i| workload.compute_pose(i)).collect();
    let models = &workload.models;
    if is_selected(&name("pose_and_test")) {
        workload
            .create_benchmark(&name("pose_and_test"))
            .expect(0.0, |i| pairs[i][0].intersects(&models[i].posed(poses[i]).unwrap()))
            .run();
    }
    if is_selected(&name("contains_point")) {
        let (points, sat) = (points(&pairs), prepare_loop(&pairs, Sat::new));
        let contains_point = |i: usize| pairs[i][0].contains_point(points[i]);
        Comparison::new(&name("contains_point"), count)
            .enter("polyhit", contains_point)
            .enter(LOOP, |i| sat[i][0].inner.contains_point(points[i]))
            .expect(0.0, contains_point)
            .run();
    }

    // The poses of these rows are computed outside the timer.
    let mut output = models[0].clone();
    time(&name("set_posed"), count, |i| {
        black_box(&mut output).set_posed(&models[i], poses[i]).is_ok()
    });
    time(&name("as_posed"), count, |i| black_box(&models[i].as_posed(poses[i])).is_ok());
    // A posed ring starts at an arbitrary vertex, as a caller's does.
    let rings: Vec<Vec<[T; 2]>> = (0..count)
        .map(|i| models[i].vertices().iter().map(|&vertex| poses[i].apply(vertex)).collect())
        .collect();
    time(&name("new"), count, |i| black_box(&Polygon::new(rings[i].iter().copied())).is_ok());
    time(&name("from_slice"), count, |i| black_box(&Polygon::from_slice(&rings[i])).is_ok());
}

/// A rectangle's center, size and angle.
type Rectangle<T> = ([T; 2], [T; 2], T);

/// Times pairs of rectangles whose bounding boxes intersect, at rest and as `Posed`. Every
/// implementation prepares its shapes outside the timer.
fn time_rectangle_pairs<T: Float>(kind: &str, generate: fn(&mut Random) -> Rectangle<T>) {
    let build = |&(center, size, angle): &Rectangle<T>| {
        let model = Polygon::rectangle([T::zero(); 2], size, T::zero()).unwrap();
        let (pose, (sin, cos)) = (Pose::new(center, angle), angle.sin_cos());
        let half_size = cast(size.map(|length| wide(length) / 2.0));
        (model.posed(pose).unwrap(), model, pose, OrientedBox::new(center, [cos, sin], half_size))
    };
    let mut random = Random(15);
    let bodies: Vec<_> = std::iter::repeat_with(|| [(); 2].map(|()| build(&generate(&mut random))))
        .filter(|[(lhs, ..), (rhs, ..)]| boxes_meet(lhs.bounds(), rhs.bounds()))
        .take(1024)
        .collect();
    let (mut copies, mut posed, mut oriented) = (Vec::new(), Vec::new(), Vec::new());
    for pair in bodies.iter().map(<[_; 2]>::each_ref) {
        copies.push(pair.map(|(copy, ..)| copy.clone()));
        posed.push(pair.map(|(_, model, pose, _)| model.as_posed(*pose).unwrap()));
        oriented.push(pair.map(|&(.., oriented)| oriented));
    }
    let bounds: Vec<_> = copies.iter().map(|pair| pair.each_ref().map(Polygon::bounds)).collect();
    let is_axis_aligned = bodies.iter().flatten().all(|(.., oriented)| oriented.angle().is_zero());
    let (sat, normalised) =
        (prepare_loop(&copies, Sat::new), prepare_loop(&copies, Sat::normalised));

    // The two forms have different types, and each needs static dispatch.
    macro_rules! time_form {
        ($form:literal, $pairs:ident) => {
            let name = |method: &str| format!("{kind} {method} {} {}", type_name::<T>(), $form);
            if is_selected(&name("intersects")) {
                Comparison::new(&name("intersects"), copies.len())
                    .enter("polyhit", |i| $pairs[i][0].intersects(&$pairs[i][1]))
                    .enter(LOOP, |i| if_boxes_meet(&sat[i], Sat::intersects))
                    .enter(BOX_TEST, |i| oriented[i][0].intersects(&oriented[i][1]))
                    .enter_if(is_axis_aligned, "bounds", |i| boxes_meet(bounds[i][0], bounds[i][1]))
                    .expect(0.0, |i| copies[i][0].intersects(&copies[i][1]))
                    .run();
            }
            if is_selected(&name("penetration")) {
                Comparison::new(&name("penetration"), copies.len())
                    .enter("polyhit", |i| {
                        black_box($pairs[i][0].penetration(&$pairs[i][1])).is_some()
                    })
                    .enter(LOOP, |i| {
                        black_box(if_boxes_meet(&normalised[i], Sat::penetration)).is_some()
                    })
                    .enter(BOX_TEST, |i| {
                        black_box(oriented[i][0].penetration(&oriented[i][1])).is_some()
                    })
                    .expect(0.0, |i| copies[i][0].penetration(&copies[i][1]).is_some())
                    .run();
            }
        };
    }
    time_form!("at_rest", copies);
    time_form!("posed", posed);
}

fn time_rectangles<T: Float>() {
    time_rectangle_pairs::<T>("rectangles", |random| {
        let center = cast([(); 2].map(|()| random.between(-4.0, 4.0)));
        let size = cast([(); 2].map(|()| random.between(0.5, 2.0)));
        (center, size, T::from(random.angle()).unwrap())
    });
    // Tiles have integer centers and sizes, so many pairs are flush.
    time_rectangle_pairs::<T>("tiles", |random| {
        let center = cast([(); 2].map(|()| random.whole(-4, 4)));
        (center, cast([(); 2].map(|()| random.whole(1, 3))), T::zero())
    });
}

/// The ways to make a rotated box. The poses are made outside the timer. `rectangle` takes an angle,
/// so its time includes that of the `sin_cos` row.
fn boxes<T: Float>() {
    const COUNT: usize = 1024;
    let mut random = Random(4);
    let mut draw = |low: f64, high: f64| -> Vec<[T; 2]> {
        (0..COUNT).map(|_| cast([random.between(low, high), random.between(low, high)])).collect()
    };
    let (centers, sizes) = (draw(-4.0, 4.0), draw(0.5, 2.0));
    let angles: Vec<T> = (0..COUNT).map(|_| T::from(random.angle()).unwrap()).collect();
    let poses: Vec<Pose<T>> = (0..COUNT).map(|i| Pose::new(centers[i], angles[i])).collect();
    let model = |&size: &[T; 2]| Polygon::rectangle([T::zero(); 2], size, T::zero()).unwrap();
    let models: Vec<Polygon<T>> = sizes.iter().map(model).collect();
    let posed_corners = |i: usize| [0, 1, 2, 3].map(|k| poses[i].apply(models[i].vertices()[k]));
    let corners: Vec<[[T; 2]; 4]> = (0..COUNT).map(posed_corners).collect();
    let mut moving = models[0].clone();

    let name = |method: &str| format!("box {method} {}", type_name::<T>());
    time(&name("set_posed"), COUNT, |i| {
        black_box(&mut moving).set_posed(&models[i], poses[i]).is_ok()
    });
    time(&name("new"), COUNT, |i| black_box(&Polygon::new(corners[i])).is_ok());
    time(&name("posed"), COUNT, |i| black_box(&models[i].posed(poses[i])).is_ok());
    time(&name("rectangle"), COUNT, |i| {
        black_box(&Polygon::rectangle(centers[i], sizes[i], angles[i])).is_ok()
    });
    // A pose computes its sine and cosine in `f64`, whatever `T` is.
    time(&name("sin_cos"), COUNT, |i| black_box(wide(angles[i]).sin_cos()).0);
}

fn convex<T: Float>(corners: usize) {
    let pairs: Vec<[Polygon<T>; 2]> = pairs(Family::Ovals, [corners; 2], Placing::Boxes);
    let points = points(&pairs);
    macro_rules! time {
        ($method:literal, |$a:pat_param, $b:pat_param, $p:pat_param| $answer:expr) => {
            time(&format!("{} {} {corners}", $method, type_name::<T>()), pairs.len(), |i| {
                let ([$a, $b], $p) = (&pairs[i], points[i]);
                $answer
            });
        };
    }
    time!("new", |a, _, _| black_box(Polygon::from_slice(a.vertices())).is_ok());
    time!("convex_hull", |a, b, _| Polygon::convex_hull(
        a.vertices().iter().chain(b.vertices()).copied()
    )
    .is_ok());
    time!("area", |a, _, _| wide(a.area()));
    time!("centroid", |a, _, _| wide(a.centroid()[0]));
    time!("vertex_mean", |a, _, _| wide(a.vertex_mean()[0]));
    time!("side_of_line point", |a, b, p| side_of_line(a.bounds().min, b.bounds().max, p)
        == Some(Side::Left));
    time!("side_of_line polygon", |a, b, p| b.side_of_line(a.bounds().min, p) == Some(Side::Left));
    time!("contains_point", |a, _, p| a.contains_point(p));
    time!("contains_vertex_of", |a, b, _| a.contains_vertex_of(b));
    intersects(&format!("intersects {} {corners}", type_name::<T>()), || pairs.clone());
    time!("locate", |a, _, p| a.locate(p) as u8);
    time!("relate", |a, b, _| a.relate(b) as u8);
    time!("covers", |a, b, _| a.covers(b));
    time!("intersection", |a, b, _| a.intersection(b).is_some());
    time!("intersection_area", |a, b, _| wide(a.intersection_area(b)));
    time!("iou", |a, b, _| wide(a.iou(b)));
    time!("posed", |a, _, p| black_box(a.posed(Pose::new(p, p[0]))).is_ok());
    time!("penetration", |a, b, _| a.penetration(b).map_or(0.0, |way_out| wide(way_out.push()[0])));
    time!("distance", |a, b, _| wide(a.distance(b)));
    time!("closest_points", |a, b, _| wide(a.closest_points(b)[0][0]));
    time!("distance_to_point", |_, b, p| wide(b.distance_to_point(p)));
    time!("signed_distance", |a, _, p| wide(a.signed_distance(p)));
    time!("within_distance", |a, b, p| a.within_distance(b, p[0].abs()));
    time!("cast_ray", |_, b, p| b.cast_ray(p, p).is_some());
    time!("sweep", |a, b, p| a.sweep(p, b).is_some());
    time!("rectangle", |a, _, p| black_box(Polygon::rectangle(
        p,
        [T::one(); 2],
        a.bounds().min[0]
    ))
    .is_ok());
}

fn round<T: Float>(corners: usize) {
    let pairs: Vec<[Polygon<T>; 2]> = pairs(Family::Ovals, [corners; 2], Placing::Boxes);
    let (points, [radius, _]) = (points(&pairs), cast::<T>([0.3; 2]));
    macro_rules! time {
        ($kind:literal, $make:expr) => {
            let shapes: Vec<_> = pairs.iter().map(|[a, _]| $make(a.vertices()).unwrap()).collect();
            let name = |method: &str| format!("{} {method} {} {corners}", $kind, type_name::<T>());
            let (count, wall) = (pairs.len(), |i: usize| &pairs[i][1]);
            time(&name("intersects"), count, |i| shapes[i].intersects(wall(i)));
            time(&name("distance"), count, |i| wide(shapes[i].distance(wall(i))));
            time(&name("penetration"), count, |i| shapes[i].penetration(wall(i)).is_some());
            time(&name("sweep"), count, |i| shapes[i].sweep(points[i], wall(i)).is_some());
            time(&name("cast_ray"), count, |i| shapes[i].cast_ray(points[i], points[0]).is_some());
        };
    }
    time!("circle", |at: &[[T; 2]]| Circle::new(at[0], radius));
    time!("capsule", |at: &[[T; 2]]| Capsule::new(at[0], at[corners / 2], radius));
}

fn regions<T: Float>(vertices: usize) {
    let mut random = Random(1);
    let mut island = || -> Vec<[T; 2]> {
        let site = [random.between(-1.0, 1.0), random.between(-1.0, 1.0)];
        moved(&outlines::island(&mut random, vertices)[0], site).into_iter().map(cast).collect()
    };
    let rings: Vec<Vec<[T; 2]>> = (0..65).map(|_| island()).collect();
    let regions: Vec<Region<T>> =
        rings.iter().map(|ring| Region::from_slice(ring).unwrap()).collect();
    let name = |method: &str| format!("region {method} {} {vertices}", type_name::<T>());
    time(&name("new"), 64, |i| Region::from_slice(&rings[i]).is_ok());
    time(&name("area"), 64, |i| wide(regions[i].area()));
    time(&name("centroid"), 64, |i| wide(regions[i].centroid()[0]));
    time(&name("locate"), 64, |i| regions[i].locate(rings[i + 1][0]) as u8);
    time(&name("intersects"), 64, |i| regions[i].intersects(&regions[i + 1]));
    time(&name("relate"), 64, |i| regions[i].relate(&regions[i + 1]) as u8);
    time(&name("covers"), 64, |i| regions[i].covers(&regions[i + 1]));
    time(&name("distance"), 64, |i| wide(regions[i].distance(&regions[i + 1])));
    time(&name("iou"), 64, |i| wide(regions[i].iou(&regions[i + 1])));
    time(&name("signed_distance"), 64, |i| wide(regions[i].signed_distance(rings[i + 1][0])));
    time(&name("cast_ray"), 64, |i| regions[i].cast_ray(rings[i + 1][0], rings[i][1]).is_some());
    time(&name("from_parts"), 64, |i| {
        Region::from_parts([i, i + 1].map(|k| [rings[k].iter().copied()])).is_ok()
    });
    let (mut placed, pose) = (regions[0].clone(), Pose::new(rings[0][0], T::one()));
    time(&name("set_posed"), 64, |i| placed.set_posed(&regions[i], pose).is_ok());

    let lines: Vec<Polyline<T>> =
        rings.iter().map(|ring| Polyline::from_slice(ring).unwrap()).collect();
    let name = |method: &str| format!("polyline {method} {} {vertices}", type_name::<T>());
    time(&name("new"), 64, |i| Polyline::from_slice(&rings[i]).is_ok());
    time(&name("intersects"), 64, |i| lines[i].intersects(&regions[i + 1]));
    time(&name("relate"), 64, |i| lines[i].relate(&lines[i + 1]) as u8);
    time(&name("distance"), 64, |i| wide(lines[i].distance(&lines[i + 1])));
}

fn index<T: Float>(count: usize) {
    let (mut random, side) = (Random(2), 3.0 * (count as f64).sqrt());
    let mut shape = |_| {
        let site = [random.between(0.0, side), random.between(0.0, side)];
        Polygon::convex_hull(
            moved(&ring(&mut random, Family::Ovals, 5), site).into_iter().map(cast),
        )
        .unwrap()
    };
    let [ours, theirs]: [Vec<Polygon<T>>; 2] =
        [(); 2].map(|()| (0..count).map(&mut shape).collect());
    let (index, other) = (ShapeIndex::new(&ours), ShapeIndex::new(&theirs));
    let name = |method: &str| format!("index {method} {} {count}", type_name::<T>());
    time(&name("new"), 1, |_| ShapeIndex::new(&ours).shapes().len() as u32);
    time(&name("pairs"), 1, |_| index.pairs().count() as u32);
    time(&name("join"), 1, |_| index.join(&other).count() as u32);
    time(&name("intersecting"), 1000, |i| index.intersecting(&theirs[i]).count() as u32);
    time(&name("containing"), 1000, |i| index.containing(theirs[i].vertices()[0]).count() as u32);
    let (start, step) = (|i: usize| theirs[i].vertices()[0], cast::<T>([2.0, -1.0]));
    let body = Capsule::new([T::zero(); 2], cast([0.0, 0.3]), cast::<T>([0.2; 2])[0]).unwrap();
    time(&name("within_distance"), 1000, |i| {
        index.within_distance(&theirs[i], T::one()).count() as u32
    });
    time(&name("nearest"), 1000, |i| index.nearest(&theirs[i]).take(3).count() as u32);
    time(&name("cast_ray"), 1000, |i| {
        index.cast_ray(start(i), step, T::infinity(), |_| true).is_some()
    });
    time(&name("sweep"), 1000, |i| index.sweep(&theirs[i], step, |_| true).is_some());
    time(&name("slide"), 1000, |i| wide(index.slide(&body, start(i), step, |_| true).position[0]));
}

fn main() {
    for corners in [4, 8, 64, 1000] {
        convex::<f32>(corners);
        convex::<f64>(corners);
        round::<f32>(corners);
        round::<f64>(corners);
    }
    mixed_sizes::<f32>();
    mixed_sizes::<f64>();
    boxes::<f32>();
    boxes::<f64>();
    time_rectangles::<f32>();
    time_rectangles::<f64>();
    for vertices in [8, 64, 1000] {
        regions::<f32>(vertices);
        regions::<f64>(vertices);
    }
    for count in [1000, 100_000] {
        index::<f32>(count);
        index::<f64>(count);
    }
}
