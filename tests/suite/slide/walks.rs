//! What `slide` promises, over long runs in which each frame starts where the last one ended.

use super::scenes::Level;
use crate::common::adversarial::cast;
use crate::common::kinds::AnyShapeExt;
use crate::common::random::Random;
use crate::common::{
    Scalar, aligned_box, cases, circle, corners_of_box, oracle, polygon, quick_or_full, symmetries,
    wide,
};
use polyhit::{
    AnyShape, Capsule, Circle, Polygon, Polyline, Pose, Region, Relation, ShapeIndex, Slide,
};

for_both_floats!(
    a_wander_through_a_maze_never_overlaps_or_tunnels,
    a_floor_of_tiles_is_one_slab,
    bodies_slide_down_every_kind_of_slope,
    bodies_come_to_rest_in_corners,
    a_box_falls_down_a_shaft_of_its_own_width,
    a_sunk_body_gets_out_or_goes_no_deeper,
    a_crusher_that_covers_the_centre_is_not_passed_through,
    a_ball_smaller_than_an_ulp_stays_on_its_side_of_a_line,
);

/// A box, a ball, two capsules and a wheel, each about `size` across.
fn movers<T: Scalar>(size: f64) -> [AnyShape<T>; 5] {
    let (half, radius) = (size / 2.0, T::from(size / 4.0).unwrap());
    [
        AnyShape::Polygon(aligned_box(-half, -half, half, half)),
        AnyShape::Circle(Circle::new([T::zero(); 2], radius + radius).unwrap()),
        AnyShape::Capsule(
            Capsule::new(cast::<T>([0.0, -half / 2.0]), cast::<T>([0.0, half / 2.0]), radius)
                .unwrap(),
        ),
        AnyShape::Capsule(
            Capsule::new(cast::<T>([-half / 2.0, 0.0]), cast::<T>([half / 2.0, 0.0]), radius)
                .unwrap(),
        ),
        AnyShape::Polygon(polygon(&circle(12, [0.0, 0.0], half))),
    ]
}

pub fn overlaps<T: Scalar>(level: &Level<T>, mover: &AnyShape<T>, at: [T; 2]) -> bool {
    if_convex!(mover, mover => {
        let body = mover.posed(Pose::translation(at)).unwrap();
        level.intersecting(&body).any(|index| body.relate(&level.shapes()[index]) == Relation::Overlapping)
    })
    .unwrap()
}

/// One frame, which must end clear.
#[track_caller]
pub fn frame<T: Scalar>(
    level: &Level<T>,
    mover: &AnyShape<T>,
    at: [T; 2],
    motion: [T; 2],
) -> Slide<T> {
    let slide = if_convex!(mover, mover => level.slide(mover, at, motion, |_| true)).unwrap();
    assert!(!overlaps(level, mover, slide.position), "{mover:?} {at:?} {motion:?} {slide:?}");
    slide
}

/// Built from its centre, as people do, so that neighbours are out by an ulp.
pub fn tile<T: Scalar>(centre: [T; 2], size: f64, angle: f64) -> AnyShape<T> {
    AnyShape::Polygon(
        Polygon::rectangle(centre, cast::<T>([size; 2]), T::from(angle).unwrap()).unwrap(),
    )
}

fn a_wander_through_a_maze_never_overlaps_or_tunnels<T: Scalar>() {
    for mut random in cases(25) {
        let (unit, far) = (random.pick(&[0.1, 1.0, 16.0]), random.pick(&[0.0, 300.0]));
        let at = |p: [f64; 2]| cast::<T>(p.map(|v| (v + far) * unit));
        // Only a line keeps the mover in.
        let fence = circle(random.pick(&[3, 4, 30]), [0.0, 0.0], 7.0);
        let mut shapes = vec![AnyShape::Polyline(
            Polyline::new(fence.iter().chain(&fence[..1]).map(|&p| at(p))).unwrap(),
        )];
        while shapes.len() < 40 {
            let cell = [random.whole(-6, 6), random.whole(-6, 6)];
            let ring: Vec<_> =
                (0..4).map(|_| at(cell.map(|v| v + random.between(-0.8, 0.8)))).collect();
            let odd = AnyShape::generate(&mut random, &[ring], T::from(0.3 * unit).unwrap())
                .filter(|_| random.below(2) == 0);
            shapes.extend(
                (cell[0].hypot(cell[1]) > 2.0).then(|| odd.unwrap_or(tile(at(cell), unit, 0.0))),
            );
        }
        let (level, yard) =
            (ShapeIndex::new(shapes), Region::new(fence.iter().map(|&p| at(p))).unwrap());
        let mover = movers::<T>(unit * random.pick(&[0.1, 0.8, 1.0]))[random.below(5)].clone();
        let (mut position, mut motion, mut travelled) = (at([0.0; 2]), [0.0; 2], 0.0);
        for count in 0..400 {
            if count % 8 == 0 {
                let speed = unit * random.pick(&[0.01, 0.3, 3.0, 100.0]);
                motion = [0, 1]
                    .map(|_| speed * random.pick(&[0.0, 1.0, 1.0]) * random.between(-1.0, 1.0));
            }
            let (from, to) =
                (wide(position), frame(&level, &mover, position, cast(motion)).position);
            let distance = (wide(to)[0] - from[0]).hypot(wide(to)[1] - from[1]);
            assert!(
                yard.contains_point(to) && distance <= motion[0].hypot(motion[1]) + 0.01 * unit,
                "{from:?} {to:?}"
            );
            (position, travelled) = (to, travelled + distance);
        }
        assert!(travelled > 10.0 * unit, "{travelled}");
    }
}

fn a_floor_of_tiles_is_one_slab<T: Scalar>() {
    let maps = symmetries::<T>().step_by(quick_or_full(7, 1));
    for (map, unit) in maps.flat_map(|map| [0.1, 1.0, 16.0].map(|unit| (map, unit))) {
        let centres =
            (-3..24).flat_map(|x| [-0.5, -1.5].map(|y| cast([f64::from(x) * unit, y * unit])));
        let level: Level<T> = centres.map(|centre| tile(map(centre), unit, 0.0)).collect();
        for (mover, (pace, gravity)) in movers::<T>(unit)
            .iter()
            .flat_map(|mover| [(0.125, 0.01), (0.37, 0.5), (0.004, 20.0)].map(|walk| (mover, walk)))
        {
            let (mut position, motion) =
                (map(cast([0.2 * unit, 0.505 * unit])), map(cast([pace * unit, -gravity * unit])));
            let [forwards, up] = [[1.0, 0.0], [0.0, 1.0]].map(|axis| wide(map(cast(axis))));
            let measure = |p: [T; 2], axis: [f64; 2]| wide(p)[0] * axis[0] + wide(p)[1] * axis[1];
            for count in 0..if pace < 0.01 { 120 } else { 50 } {
                let slide = frame(&level, mover, position, motion);
                let gain = measure(slide.position, forwards) - measure(position, forwards);
                assert!(gain >= 0.99 * pace * unit, "{mover:?} {position:?} {motion:?} {slide:?}");
                assert!(count < 30 || !slide.contacts().is_empty());
                assert!(
                    slide.contacts().iter().all(|&(_, normal)| measure(normal, up) > 0.999),
                    "{mover:?} {position:?} {motion:?} {slide:?}"
                );
                position = slide.position;
            }
        }
    }
}

fn bodies_slide_down_every_kind_of_slope<T: Scalar>() {
    for mut random in cases(60) {
        let (angle, far) =
            (random.between(0.03, 1.54) * random.pick(&[1.0, -1.0]), random.pick(&[0.0, 50.0]));
        let (sin, cos) = angle.sin_cos();
        let at = |along: f64, up: f64| {
            cast::<T>([far + along * cos - up * sin, far + along * sin + up * cos])
        };
        let top = || (-30..=30).map(|k| at(f64::from(k), 0.0));
        let level: Level<T> = match random.below(4) {
            0 => (-30..30).map(|k| tile(at(f64::from(k), -0.5), 1.0, angle)).collect(),
            1 => ShapeIndex::new([tile(at(0.0, -30.0), 60.0, angle)]),
            2 => ShapeIndex::new([AnyShape::Polyline(Polyline::new(top()).unwrap())]),
            _ => ShapeIndex::new([AnyShape::Region(
                Region::new(top().chain([at(0.0, -9.0)])).unwrap(),
            )]),
        };
        let turned = tile([T::zero(); 2], 1.0, angle);
        let mover = movers::<T>(1.0).into_iter().chain([turned]).nth(random.below(6)).unwrap();
        let (mut position, fall) = (at(0.0, 0.8), random.pick(&[0.05, 0.2]) / sin.abs());
        for _ in 0..100 {
            let next = frame(&level, &mover, position, cast([0.0, -fall])).position;
            let descent = (wide(position)[0] - wide(next)[0]) * cos
                + (wide(position)[1] - wide(next)[1]) * sin;
            assert!(
                descent / sin >= 0.99 * fall,
                "{angle} {mover:?} {position:?} {next:?} {:?}",
                level.shapes()[0]
            );
            position = next;
        }
    }
}

fn bodies_come_to_rest_in_corners<T: Scalar>() {
    for mut random in cases(150) {
        let far = random.pick(&[0.0, 50.0]);
        let ends = [random.between(1.7, 3.0), random.between(0.15, 1.57)]
            .map(|angle: f64| [20.0 * angle.cos(), 20.0 * angle.sin()]);
        let at = |p: [f64; 2]| cast::<T>(p.map(|v| v + far));
        let level: Level<T> = match random.below(2) {
            0 => ShapeIndex::new([AnyShape::Polyline(
                Polyline::new([ends[0], [0.0; 2], ends[1]].map(at)).unwrap(),
            )]),
            _ => ends
                .iter()
                .map(|&end| {
                    AnyShape::Polygon(
                        Polygon::new([end, [0.0; 2], [end[0], -9.0]].map(at)).unwrap(),
                    )
                })
                .collect(),
        };
        let (mover, motion) =
            (movers::<T>(0.5)[random.below(5)].clone(), cast([0.0, -random.pick(&[1.0, 3.0])]));
        let start = at([0, 1].map(|k| 0.2 * (ends[0][k] + ends[1][k]) + 0.5 * k as f64));
        let rest =
            (0..80).fold(start, |position, _| frame(&level, &mover, position, motion).position);
        let slide = frame(&level, &mover, rest, motion);
        assert!(
            slide.position == rest && slide.contacts().len() >= 2,
            "{ends:?} {mover:?} {rest:?} {slide:?}"
        );
    }
}

fn a_box_falls_down_a_shaft_of_its_own_width<T: Scalar>() {
    for (mut random, map) in cases(40).zip(std::iter::repeat_with(symmetries::<T>).flatten()) {
        let left = 16.0 * random.pick(&[0.0, -1.0, 40.0]);
        let wall = (-12..3).map(|row| [left + 24.0, 16.0 * f64::from(row) - 8.0]);
        let ledge =
            (-12..1).flat_map(|row| [-8.0, -24.0].map(|x| [left + x, 16.0 * f64::from(row) - 8.0]));
        let level: Level<T> =
            wall.chain(ledge).map(|centre| tile(map(cast(centre)), 16.0, 0.0)).collect();
        let (mover, motion) = (
            movers::<T>(16.0)[0].clone(),
            map(cast([random.between(0.5, 3.0), -random.between(2.0, 3.0)])),
        );
        let start = map(cast([left - random.between(0.0, 9.0), 9.0]));
        let end =
            (0..60).fold(start, |position, _| frame(&level, &mover, position, motion).position);
        let [across, up] = [[1.0, 0.0], [0.0, 1.0]]
            .map(|axis| wide(map(cast(axis))))
            .map(|axis| wide(end)[0] * axis[0] + wide(end)[1] * axis[1]);
        assert!(across == left + 8.0 && up < -40.0, "{start:?} {motion:?} {end:?}");
    }
}

fn a_sunk_body_gets_out_or_goes_no_deeper<T: Scalar>() {
    let block = |x: i32, y: i32| tile::<T>(cast([x, y].map(|v| f64::from(v) + 0.5)), 1.0, 0.0);
    let tiles: Level<T> =
        (-9..9).flat_map(|x| [block(x, -1), block(x, -2), block(2, x.abs())]).collect();
    let solid = Region::from_parts(
        [corners_of_box(-9.0, -2.0, 9.0, 0.0), corners_of_box(2.0, 0.0, 3.0, 9.0)]
            .map(|ring| [ring.into_iter().map(cast::<T>)]),
    );
    let levels = [tiles, ShapeIndex::new([AnyShape::Region(solid.unwrap())])];
    let vice: Level<T> =
        [-1.0, 1.0].into_iter().map(|side| tile(cast([side * 20.2, 0.0]), 40.0, 0.0)).collect();
    for mut random in cases(200) {
        let mover = movers::<T>(1.0)[random.below(5)].clone();
        let start = [random.between(-3.0, 1.8), 0.5 - random.pick(&[1e-6, 0.1, 0.7])];
        let end =
            wide(frame(&levels[random.below(2)], &mover, cast(start), [T::zero(); 2]).position);
        assert!(
            (end[0] - start[0]).abs() < 0.8 && (0.24..0.6).contains(&end[1]),
            "{mover:?} {start:?} {end:?}"
        );

        let motion = cast::<T>([random.between(-1.0, 1.0), random.between(-1.0, 1.0)]);
        let slide =
            if_convex!(&mover, mover => vice.slide(mover, [T::zero(); 2], motion, |_| true))
                .unwrap();
        assert_eq!(slide.position, [T::zero(), motion[1]], "{mover:?} {motion:?}");
    }
}

fn a_crusher_that_covers_the_centre_is_not_passed_through<T: Scalar>() {
    for angle in [0.0, 0.5, 0.785, 2.0_f64] {
        let (sin, cos) = angle.sin_cos();
        let up = |height: f64| cast::<T>([-sin * height, cos * height]);
        let block = |height: f64, size: [f64; 2]| {
            Polygon::rectangle(up(height), cast::<T>(size), T::from(angle).unwrap()).unwrap()
        };
        let ball = Circle::new([T::zero(); 2], T::from(0.5).unwrap()).unwrap();
        for mover in [AnyShape::Polygon(block(0.0, [0.6, 1.0])), AnyShape::Circle(ball)] {
            for gap in [0.49, 0.3, 0.15] {
                let blocks = [block(-1.0, [20.0, 2.0]), block(gap + 0.6, [20.0, 1.2])];
                let (level, at) = (ShapeIndex::new(blocks), up(0.5));
                let end = if_convex!(&mover, mover => level.slide(mover, at, up(0.0), |_| true));
                assert_eq!(end.unwrap().position, at, "{angle} {gap} {mover:?}");
            }
        }
    }
}

fn a_ball_smaller_than_an_ulp_stays_on_its_side_of_a_line<T: Scalar>() {
    let ends = [[900.0, 1000.0], [1100.0, 1077.0]].map(cast::<T>);
    let level = ShapeIndex::new([AnyShape::Polyline(Polyline::new(ends).unwrap())]);
    let ball = AnyShape::Circle(
        Circle::new([T::zero(); 2], T::from(oracle::ulp(ends[0][0]) / 100.0).unwrap()).unwrap(),
    );
    let (mut random, mut position) = (Random(3), cast::<T>([1000.0, 1040.0]));
    for _ in 0..500 {
        position = frame(&level, &ball, position, cast([random.between(-0.1, 0.1), -0.1])).position;
        assert_eq!(polyhit::side_of_line(ends[0], ends[1], position), Some(polyhit::Side::Left));
    }
    assert!(level.shapes()[0].as_shape().distance_to_point(position) < T::from(0.01).unwrap());
}
