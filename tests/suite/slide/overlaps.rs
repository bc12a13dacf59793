//! The fifth law of `slide`: what it does from an overlap.

use super::scenes::{Frame, Level, length, overlapped, pose_mover, slide, three_forms};
use crate::common::kinds::AnyShapeExt;
use crate::common::{Scalar, cases, quick_or_full, scaled};
use polyhit::{AnyShape, ShapeIndex};

for_both_floats!(
    an_overlap_is_resolved_within_the_size_of_the_mover_or_is_a_crush,
    one_convex_obstacle_pushes_by_about_its_penetration,
    sunk_into_tiles_it_comes_out_upwards,
    a_vertex_sunk_into_a_slope_of_tiles_comes_out_along_the_normal,
    crushed_it_stays_in_the_gap_and_can_move_along_it,
    a_piston_never_pushes_it_under_a_slope_of_tiles,
    a_push_ends_at_the_first_wall,
    a_mover_that_fits_is_never_crushed,
    a_buried_mover_stays_and_is_crushed,
);

/// The penetration depth of the posed mover in a convex shape, in the units of `frame`.
fn compute_depth<T: Scalar>(frame: Frame, body: &AnyShape<T>, shape: &AnyShape<T>) -> Option<f64> {
    let penetration = if_convex!(body, body => if_convex!(shape, shape => shape.penetration(body)));
    let depth = penetration.flatten()?.map_or(T::zero(), |penetration| penetration.depth);
    Some(depth.to_f64().unwrap() / frame.unit)
}

fn an_overlap_is_resolved_within_the_size_of_the_mover_or_is_a_crush<T: Scalar>() {
    let mut counts = [0; 2];
    for mut random in cases(1500) {
        let frame = Frame::new(&mut random);
        let (level, mover) = (frame.any_level::<T>(&mut random), frame.mover(random.below(5), 0.7));
        let start = frame.point::<T>([0, 1].map(|_| random.between(-4.0, 4.0)));
        let initial = overlapped(&level, &mover, start);
        if initial.is_empty() {
            continue;
        }
        let end = slide(&level, &mover, start, [T::zero(); 2]);
        let context = (frame, &mover, start, end, &initial);
        assert!(length(frame.between(start, end.position)) < 1.0, "{context:?}");
        let remaining = overlapped(&level, &mover, end.position);
        assert_eq!(end.is_crushed(), !remaining.is_empty(), "{context:?}");
        let is_reported = |&index: &usize| end.contacts().iter().any(|contact| contact.0 == index);
        assert!(initial.iter().all(is_reported), "{context:?}");
        let bodies = [start, end.position].map(|position| pose_mover(&mover, position));
        // Around a covered centre, `penetration` can measure to another side than the surface.
        let is_center_free = level.containing(start).next().is_none();
        for index in remaining.into_iter().filter(|_| is_center_free) {
            let [before, after] =
                bodies.each_ref().map(|body| compute_depth(frame, body, &level.shapes()[index]));
            let tolerance = frame.rounding::<T>();
            assert!(
                before.map(|depth| depth + tolerance) >= after,
                "{index} {before:?} {after:?} {context:?}"
            );
        }
        counts[usize::from(end.is_crushed())] += 1;
    }
    assert!(counts[0] > scaled(300) && counts[1] > scaled(30), "{counts:?}");
}

fn one_convex_obstacle_pushes_by_about_its_penetration<T: Scalar>() {
    let mut push_count = 0;
    for mut random in cases(2000) {
        let frame = Frame::new(&mut random);
        let obstacle = frame.mover::<T>(random.below(7), random.pick(&[0.3, 1.0, 4.0]));
        let obstacle = pose_mover(&obstacle, frame.point([0.0; 2]));
        let mover = frame.mover::<T>(random.pick(&[0, 1, 2, 4]), 1.0);
        let start = frame.point::<T>([0, 1].map(|_| random.between(-1.0, 1.0)));
        let depth = compute_depth(frame, &pose_mover(&mover, start), &obstacle).unwrap();
        if (1e-3..0.2).contains(&depth) {
            let level = ShapeIndex::new([obstacle]);
            let end = slide(&level, &mover, start, [T::zero(); 2]);
            let error = (length(frame.between(start, end.position)) - depth).abs();
            // A side of the obstacle other than the nearest can decide, where a vertex is sunk in it.
            let excess = if mover.radius() > T::zero() { 0.0 } else { 0.25 * depth };
            assert!(
                error < excess + frame.rounding::<T>() && !end.is_crushed(),
                "{frame:?} {mover:?} {start:?} {end:?} {depth} {:?}",
                level.shapes()
            );
            assert!(overlapped(&level, &mover, end.position).is_empty());
            push_count += 1;
        }
    }
    assert!(push_count > scaled(150), "{push_count}");
}

fn sunk_into_tiles_it_comes_out_upwards<T: Scalar>() {
    for mut random in cases(300) {
        let (frame, side) = (Frame::new(&mut random), random.pick(&[0.125, 0.25, 1.0, 3.0]));
        let cells = (0..17 * 8).map(|k| [f64::from(k % 17 - 8), -0.5 - f64::from(k / 17)]);
        let tiles = cells.map(|cell| frame.tile::<T>(cell.map(|v| v * side), [side; 2]));
        let level = three_forms(tiles.collect())[random.below(2)].clone();
        let size = random.pick(&[0.1, 1.0]);
        let depth = size * random.pick(&[1e-2, 0.03, 0.2, 0.4, 0.5, 0.7, 0.9]);
        let mover = frame.mover::<T>(random.below(3), size);
        let across =
            random.pick(&[0.5 * side, 0.0]) + random.pick(&[0.0, 1.0]) * random.between(-0.2, 0.2);
        let start = frame.point::<T>([across, size / 2.0 - depth]);
        let end = slide(&level, &mover, start, [T::zero(); 2]);
        let [aside, up] = frame.between(start, end.position);
        let context = (frame, &mover, start, end, side, depth);
        assert!(
            (up - depth).abs() < frame.rounding::<T>()
                && aside.abs() < 0.1 * depth + frame.rounding::<T>(),
            "{aside} {up} {context:?}"
        );
        assert!(overlapped(&level, &mover, end.position).is_empty(), "{context:?}");
    }
}

fn a_vertex_sunk_into_a_slope_of_tiles_comes_out_along_the_normal<T: Scalar>() {
    for mut random in cases(300) {
        let (frame, side) = (Frame::new(&mut random), random.pick(&[0.0625, 0.25, 1.0]));
        let cells = (0..33 * 3).map(|k| [f64::from(k % 33 - 16), -0.5 - f64::from(k / 33)]);
        let tiles = cells.map(|cell| frame.tile::<T>(cell.map(|v| v * side), [side; 2]));
        let level = three_forms(tiles.collect())[random.below(2)].clone();
        let (angle, depth) = (random.between(0.1, 1.4), random.between(0.01, 0.15));
        let mover = Frame { angle: frame.angle + angle, ..frame }.mover::<T>(0, 1.0);
        let height = 0.3 * angle.sin() + 0.5 * angle.cos() - depth;
        let start = frame.point::<T>([random.between(-0.3, 0.3), height]);
        let end = slide(&level, &mover, start, [T::zero(); 2]);
        let [aside, up] = frame.between(start, end.position);
        let tolerance = frame.rounding::<T>();
        assert!(
            aside.hypot(up - depth) < tolerance,
            "{aside} {up} {depth} {side} {angle} {frame:?} {end:?}"
        );
    }
}

/// A floor at y = 0 and a ceiling at `height`, made of square tiles.
fn build_corridor<T: Scalar>(frame: Frame, height: f64, side: f64) -> Vec<AnyShape<T>> {
    let column_count = (7.0 / side) as i32;
    let rows = [-0.5 * side, height + 0.5 * side];
    let centers =
        (-column_count..=column_count).flat_map(|x| rows.map(|y| [f64::from(x) * side, y]));
    centers.map(|center| frame.tile::<T>(center, [side; 2])).collect()
}

fn crushed_it_stays_in_the_gap_and_can_move_along_it<T: Scalar>() {
    for mut random in cases(60) {
        let frame = Frame::new(&mut random);
        let depth = random.pick(&[0.1 * frame.rounding::<T>(), 0.02, 0.3, 0.45]);
        let tiles = build_corridor::<T>(frame, 1.0 - depth, random.pick(&[1.0, 0.0625]));
        let (level, mover) =
            (three_forms(tiles)[random.below(3)].clone(), frame.mover::<T>(random.below(3), 1.0));
        let start = frame.point::<T>([random.between(-1.0, 1.0), 0.5]);
        let (mut position, speed) = (start, random.pick(&[0.06, -0.13]));
        for _ in 0..quick_or_full(5, 40) {
            let motion = frame.vector([speed, random.pick(&[0.0, -0.1, 0.1])]);
            let end = slide(&level, &mover, position, motion);
            let context = (frame, &mover, depth, position, motion, end);
            let ([along, _], [_, up]) =
                (frame.between(position, end.position), frame.between(start, end.position));
            assert!(up.abs() < frame.rounding::<T>(), "{up} {context:?}");
            assert!((along - speed).abs() < frame.rounding::<T>(), "{along} {context:?}");
            if depth > frame.rounding::<T>() {
                let normals = end.contacts().iter().map(|contact| contact.1);
                let heights =
                    normals.map(|normal| frame.between([T::zero(); 2], normal)[1] * frame.unit);
                assert!(end.is_crushed(), "{context:?}");
                assert!(
                    heights.clone().any(|y| y > 0.9) && heights.clone().any(|y| y < -0.9),
                    "{context:?}"
                );
            }
            position = end.position;
        }
    }
}

fn a_piston_never_pushes_it_under_a_slope_of_tiles<T: Scalar>() {
    for mut random in cases(60) {
        let frame = Frame {
            angle: random.between(-0.6, 0.6) * random.pick(&[0.0, 0.02, 1.0, 1.0]),
            far: [0.0; 2],
            unit: random.pick(&[1.0, 16.0]),
        };
        let side = random.pick(&[0.0625, 0.25, 1.0]);
        let floor = build_corridor::<T>(frame, 50.0, side).into_iter().step_by(2);
        let mut level: Level<T> = floor.collect();
        let upright = Frame { angle: random.pick(&[0.0, frame.angle]), ..frame };
        let mover = upright.mover::<T>(random.below(5), 1.0);
        let piston = level.shapes().len();
        level.push(upright.tile([0.0, 9.0], [4.0, 4.0]));
        let (mut position, speed) = (frame.point::<T>([0.0, 0.9]), random.pick(&[0.02, 0.05, 0.2]));
        for step in 0..(3.0 / speed) as i32 {
            level.replace(piston, upright.tile([0.0, 4.0 - speed * f64::from(step)], [4.0, 4.0]));
            let end = slide(&level, &mover, position, upright.vector([0.0, -0.02]));
            let context = (frame, upright, &mover, side, step, position, end);
            assert!(length(frame.between(position, end.position)) < 1.45, "{context:?}");
            position = end.position;
            let body = pose_mover(&mover, position);
            for index in level.intersecting(&body).filter(|&index| index != piston) {
                let depth = compute_depth(frame, &body, &level.shapes()[index]).unwrap();
                assert!(depth < frame.rounding::<T>(), "{depth} {context:?}");
            }
            assert!(frame.between([T::zero(); 2], position)[1] > 0.0, "{context:?}");
        }
    }
}

fn a_push_ends_at_the_first_wall<T: Scalar>() {
    for mut random in cases(100) {
        let frame = Frame::new(&mut random);
        let shapes =
            [frame.tile::<T>([0.0, 1.7], [9.0, 3.0]), frame.tile([0.0, -0.65], [9.0, 0.1])];
        let (level, mover) = (ShapeIndex::new(shapes), frame.mover(random.below(3), 1.0));
        let start = frame.point([0.0; 2]);
        let end = slide(&level, &mover, start, [T::zero(); 2]);
        let [x, y] = frame.between(start, end.position);
        assert!(end.is_crushed() && x.hypot(y + 0.1) < frame.rounding::<T>(), "{frame:?} {end:?}");
        assert_eq!(slide(&level, &mover, end.position, [T::zero(); 2]).position, end.position);
    }
}

/// The corridor is as wide as the mover, or wider by the slack that the documentation states. With
/// that slack the mover also stays clear and never stalls.
fn a_mover_that_fits_is_never_crushed<T: Scalar>() {
    for mut random in cases(150) {
        let frame = Frame::new(&mut random);
        let magnitude = length(frame.far) + 8.0;
        let epsilons = if size_of::<T>() == 4 { 8.0 } else { 64.0 };
        let slack = random.pick(&[0.0, epsilons]) * T::epsilon().to_f64().unwrap() * magnitude;
        let tiles = build_corridor::<T>(frame, 1.0 + slack, random.pick(&[1.0, 0.25]));
        let (level, mover) =
            (three_forms(tiles)[random.below(3)].clone(), frame.mover::<T>(random.below(3), 1.0));
        let mut position = frame.point::<T>([random.between(-1.0, 1.0), 0.5 + 0.5 * slack]);
        for _ in 0..quick_or_full(10, 40) {
            let motion = frame.vector([0.1, random.pick(&[0.0, -0.1, 0.1])]);
            let end = slide(&level, &mover, position, motion);
            let context = (frame, &mover, slack, position, motion, end);
            assert!(!end.is_crushed(), "{context:?}");
            if slack > 0.0 {
                let [along, _] = frame.between(position, end.position);
                assert!((along - 0.1).abs() < frame.rounding::<T>(), "{along} {context:?}");
                assert!(overlapped(&level, &mover, end.position).is_empty(), "{context:?}");
            }
            position = end.position;
        }
    }
}

fn a_buried_mover_stays_and_is_crushed<T: Scalar>() {
    for mut random in cases(50) {
        let frame = Frame::new(&mut random);
        let cells = (0..25).map(|k| [k % 5 - 2, k / 5 - 2].map(f64::from));
        let forms = three_forms(cells.map(|cell| frame.tile::<T>(cell, [1.0; 2])).collect());
        let (level, mover) = (&forms[random.below(2)], frame.any_mover(&mut random));
        let start = frame.point::<T>([0, 1].map(|_| random.between(-1.9, 1.9)));
        let end = slide(level, &mover, start, frame.vector([0.3, 0.1]));
        assert!(end.is_crushed() && end.position == start && !end.contacts().is_empty());
        assert!(
            level.shapes()[end.contacts()[0].0].as_shape().intersects(&pose_mover(&mover, start))
        );
    }
}
