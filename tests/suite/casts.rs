//! Rays, sweeps and pushes as a game uses them: each result is fed into the next call.

use crate::common::adversarial::cast;
use crate::common::{
    Scalar, adversarial, aligned_box, cases, circle, polygon, scaled, symmetries, wide,
};
use polyhit::{
    Capsule, Circle, ConvexShape, Hit, Location, Polygon, Pose, Posed, Region, Relation,
};

for_both_floats!(
    a_corner_tie_takes_away_the_least_motion,
    casts_are_the_same_in_every_turn_and_mirror,
    a_ricochet_never_hits_the_same_wall,
    rays_do_not_leak_between_tiles,
    a_slide_square_to_the_normal_of_an_overlap_is_free,
    a_push_survives_any_translation_up_to_the_largest_coordinate,
    a_region_vertex_that_overlaps_a_side_stops_a_sweep,
    repeated_sweeps_never_enter_a_region,
    a_buried_shape_can_only_sweep_out_of_a_floor,
);

fn mapped<T: Scalar>(shape: &Polygon<T>, map: &impl Fn([T; 2]) -> [T; 2]) -> Polygon<T> {
    Polygon::new(shape.vertices().iter().map(|&corner| map(corner))).unwrap()
}

fn a_corner_tie_takes_away_the_least_motion<T: Scalar>() {
    let (body, tile) = (aligned_box::<T>(0.0, 0.0, 1.0, 1.0), aligned_box(1.0, -1.0, 2.0, 0.0));
    for map in symmetries::<T>() {
        for (motion, normal) in [([0.5, -0.125], [0.0, 1.0]), ([0.125, -0.5], [-1.0, 0.0])] {
            let hit = mapped(&body, &map).sweep(map(cast(motion)), &mapped(&tile, &map)).unwrap();
            assert_eq!((hit.time, hit.normal), (T::zero(), map(cast(normal))));
        }
    }
}

fn casts_are_the_same_in_every_turn_and_mirror<T: Scalar>() {
    let mut hits = 0;
    for mut random in cases(1500) {
        let unit = random.pick(&[1.0, 1.0, 0.1]);
        let mut generate_point = |reach: i32, x: f64| {
            cast::<T>(
                [x + random.whole(-reach, reach), random.whole(-reach, reach)].map(|v| v * unit),
            )
        };
        let [a, b] =
            [0.0, 4.0].map(|x| Polygon::convex_hull([(); 6].map(|()| generate_point(2, x))));
        let (motion, origin) = (generate_point(3, 3.0), generate_point(2, 0.0));
        let (Ok(a), Ok(b)) = (a, b) else { continue };
        let casts = |map: &dyn Fn([T; 2]) -> [T; 2]| {
            let (a, b) = (mapped(&a, &map), mapped(&b, &map));
            [a.sweep(map(motion), &b), b.cast_ray(map(origin), map(motion))]
        };
        let plain = casts(&|point| point);
        hits += plain.iter().flatten().count();
        for map in symmetries::<T>() {
            for (plain, mirrored) in plain.into_iter().zip(casts(&map)) {
                let context = (&a, &b, origin, motion, plain, mirrored);
                assert_eq!(plain.is_some(), mirrored.is_some(), "{context:?}");
                let (Some(plain), Some(mirrored)) = (plain, mirrored) else { continue };
                let near = |p: [T; 2], q: [T; 2]| {
                    (p[0] - q[0]).hypot(p[1] - q[1]) <= T::epsilon() * T::from(8).unwrap()
                };
                let rounding = T::epsilon() * T::from(if unit == 1.0 { 0 } else { 8 }).unwrap();
                assert!((plain.time - mirrored.time).abs() <= rounding * plain.time, "{context:?}");
                assert!(near(map(plain.point), mirrored.point), "{context:?}");
                // A tie that is itself symmetric may go either way, and takes away as much.
                let taken = |hit: Hit<T>, by: [T; 2]| hit.normal[0] * by[0] + hit.normal[1] * by[1];
                let same =
                    [taken(plain, motion), taken(mirrored, map(motion))].map(|v| [v, T::zero()]);
                assert!(near(same[0], same[1]), "{context:?}");
            }
        }
    }
    assert!(hits > scaled(500), "{hits}");
}

fn a_ricochet_never_hits_the_same_wall<T: Scalar>() {
    for mut random in cases(2000) {
        let centre = [0, 1].map(|_| random.pick(&[0.0, 3.0, 900.0]));
        let wall = Polygon::rectangle(
            cast::<T>(centre),
            cast::<T>([9.0, 2.0]),
            T::from(random.angle()).unwrap(),
        )
        .unwrap();
        let (y, x) = random.angle().sin_cos();
        let direction = [random.between(-0.5, 0.5) - 9.0 * x, -9.0 * y];
        let origin = cast::<T>([centre[0] + 9.0 * x, centre[1] + 9.0 * y]);
        let hit = wall.cast_ray(origin, cast::<T>(direction)).unwrap();
        assert_ne!(wall.locate(hit.point), Location::Inside);
        let normal = wide(hit.normal);
        let along = direction[0] * normal[0] + direction[1] * normal[1];
        let bounced = cast::<T>([0, 1].map(|k| direction[k] - 2.0 * along * normal[k]));
        assert_eq!(wall.cast_ray(hit.point, bounced), None, "{wall:?} {hit:?}");
    }
}

fn rays_do_not_leak_between_tiles<T: Scalar>() {
    let tile = aligned_box::<T>(1.0, 0.0, 2.0, 1.0);
    let time = |origin, direction| {
        tile.cast_ray(cast::<T>(origin), cast::<T>(direction)).map(|hit| hit.time)
    };
    assert_eq!(time([0.0, 0.0], [1.0, 1.0]), Some(T::one()));
    assert_eq!(time([1.0, -1.0], [0.0, 1.0]), Some(T::one()));
    assert_eq!(time([1.0, 0.0], [0.0, 1.0]), Some(T::zero()));
    assert_eq!([time([1.0, 1.0], [0.0, 1.0]), time([1.0, 1.0], [1.0, 1.0])], [None; 2]);
}

fn a_slide_square_to_the_normal_of_an_overlap_is_free<T: Scalar>() {
    for mut random in cases(1000) {
        let wall = polygon::<T>(&circle(3 + random.below(9), [0.0, 0.0], 2.0));
        let body = polygon(&circle(5, [random.between(-1.5, 1.5), random.between(-1.5, 1.5)], 1.0));
        let Some([x, y]) = body.penetration(&wall).map(|penetration| penetration.normal) else {
            continue;
        };
        let speed = T::from(random.between(-9.0, 9.0)).unwrap();
        assert_eq!(body.sweep([-y * speed, x * speed], &wall), None);
        assert_eq!(body.sweep([x, y], &wall).unwrap().normal, [-x, -y]);
    }
}

fn a_push_survives_any_translation_up_to_the_largest_coordinate<T: Scalar>() {
    let mut heights = vec![(50.0, 0.1)];
    heights
        .extend(cases(500).map(|mut random| (random.whole(-1000, 1000), random.between(0.0, 0.4))));
    for (lift, top) in heights {
        let floor = aligned_box::<T>(0.0, -1.0, 2000.0, top);
        let body = aligned_box::<T>(0.0, -lift, 1.0, 1.0 - lift);
        let place = adversarial::cast::<T>([1000.0, lift]);
        let push =
            floor.penetration(&body.posed(Pose::translation(place)).unwrap()).unwrap().push();
        let pushed =
            body.posed(Pose::translation([place[0] + push[0], place[1] + push[1]])).unwrap();
        assert_ne!(floor.relate(&pushed), Relation::Overlapping, "{lift} {top}");
    }
}

fn a_region_vertex_that_overlaps_a_side_stops_a_sweep<T: Scalar>() {
    let spike = polygon::<T>(&[[-1.0, -3.0], [1.0, -3.0], [0.0, 0.0]]);
    // The centre of the second mover's bounding box is inside the spike.
    for (apex, depth) in [([-1.0, 2.0], 1e-3), ([-2.0, 0.999], 1e-3), ([-1.0, 2.0], 1e-6)] {
        let mover = polygon::<T>(&[[-2.0, -1.0 - depth], [2.0, 1.0 - depth], apex]);
        for map in symmetries::<T>() {
            let (mover, spike) = (mapped(&mover, &map), mapped(&spike, &map));
            let region = Region::new(spike.vertices()).unwrap();
            let [inwards, outwards] = [[4.0, -4.0], [4.0, 4.0]].map(|motion| map(cast(motion)));
            assert_eq!(mover.sweep(inwards, &region).map(|hit| hit.time), Some(T::zero()));
            assert_eq!(mover.sweep(outwards, &region), None);
        }
    }
}

fn repeated_sweeps_never_enter_a_region<T: Scalar>() {
    let mut overlap_count = 0;
    for mut random in cases(1000) {
        let vertex_count = 5 + random.below(12);
        let outline = circle(vertex_count, [0.0, 0.0], 1.0).into_iter().map(|direction| {
            let radius = random.pick(&[0.3, 3.0]) * random.between(0.5, 1.0);
            cast::<T>(direction.map(|component| component * radius))
        });
        let region = Region::new(outline.collect::<Vec<_>>()).unwrap();
        // Each mover has a core that is at least 0.01 inside its boundary.
        let [mover, core] = {
            let (kind, vertex_count) = (random.below(4), 3 + random.below(3));
            [1.0, 0.95].map(|scale| -> Box<dyn ConvexShape<Scalar = T>> {
                let radius = T::from(0.5 * scale).unwrap();
                let [start, end] = [-1.0, 1.0].map(|x| cast::<T>([x, 0.0]));
                match kind {
                    0 => Box::new(Circle::new([T::zero(); 2], radius).unwrap()),
                    1 => Box::new(Capsule::new(start, end, radius).unwrap()),
                    _ => Box::new(polygon::<T>(&circle(vertex_count, [0.0, 0.0], 2.0 * scale))),
                }
            })
        };
        let (angle, mut position) = (T::from(random.angle()).unwrap(), [6.0, 0.0]);
        for _ in 0..12 {
            let motion = position.map(|value| random.between(-4.0, 4.0) - value);
            let posed = Posed::new(&*mover, Pose::new(cast::<T>(position), angle)).unwrap();
            overlap_count += usize::from(posed.relate(&region) == Relation::Overlapping);
            let hit = posed.sweep(cast::<T>(motion), &region);
            let time = hit.map_or(1.0, |hit| hit.time.to_f64().unwrap());
            let start = position;
            for step in 1..=8 {
                position = [0, 1].map(|k| start[k] + motion[k] * time * f64::from(step) / 8.0);
                let core = Posed::new(&*core, Pose::new(cast::<T>(position), angle)).unwrap();
                assert!(!core.intersects(&region), "{region:?} {start:?} {motion:?} {hit:?}");
            }
        }
    }
    assert!(overlap_count > scaled(1000), "{overlap_count}");
}

fn a_buried_shape_can_only_sweep_out_of_a_floor<T: Scalar>() {
    let outline = [[-9.0, 0.0], [-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [1.0, 9.0], [1.0, 0.0]];
    let room = Region::new(outline.map(cast::<T>)).unwrap();
    // The box also overlaps the wall slightly.
    let mover = aligned_box::<T>(-1.0, -1.5, 1.001, 0.5);
    assert_eq!(mover.sweep(cast::<T>([0.0, -1.0]), &room).map(|hit| hit.time), Some(T::zero()));
    assert_eq!(mover.sweep(cast::<T>([-1.0, 1.0]), &room), None);
}
