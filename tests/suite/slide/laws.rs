//! The first four laws of `slide`, for every kind of mover and obstacle, rotated and far from the origin.

use super::scenes::{
    Frame, any_motion, free_share, length, overlapped, pose_mover, slide, three_forms,
};
use crate::common::kinds::AnyShapeExt;
use crate::common::{Scalar, cases, scaled};
use polyhit::{AnyShape, Capsule, Pose, ShapeIndex, Slide};

for_both_floats!(
    it_stays_clear_and_gets_at_least_as_far_as_a_sweep,
    it_passes_through_nothing_however_thin_or_distant,
    clear_stays_clear_at_any_scale,
    tiles_a_region_and_lines_give_the_same_path,
    at_rest_it_stays_at_rest,
);

fn it_stays_clear_and_gets_at_least_as_far_as_a_sweep<T: Scalar>() {
    let mut blocked = 0;
    for mut random in cases(60) {
        let frame = Frame::new(&mut random);
        let (level, mover) = (frame.any_level::<T>(&mut random), frame.any_mover(&mut random));
        let (mut at, mut wish) = (frame.point([0.0; 2]), [0.0; 2]);
        for count in 0..150 {
            wish = if count % 5 == 0 { any_motion(&mut random) } else { wish };
            let mut motion = frame.vector::<T>(wish);
            let body = pose_mover(&mover, at);
            // Now and then the motion is head-on, or ends just at the surface.
            if let Some((_, hit)) =
                if_convex!(&body, body => level.sweep(body, motion, |_| true)).unwrap()
            {
                let speed = motion[0].hypot(motion[1]);
                motion = random.pick(&[
                    motion,
                    motion,
                    motion.map(|v| v * hit.time),
                    hit.normal.map(|v| -v * speed),
                ]);
            }
            let (end, share) =
                (slide(&level, &mover, at, motion), free_share(&level, &body, motion, |_| true));
            let context = (frame, &mover, at, motion, end, share);
            assert!(overlapped(&level, &mover, end.position).is_empty(), "{context:?}");
            let (way, wanted) =
                (frame.between(at, end.position), frame.between([T::zero(); 2], motion));
            let gain = (way[0] * wanted[0] + way[1] * wanted[1]) / length(wanted).max(1e-300);
            let error = frame.rounding::<T>() * (1.0 + length(wanted));
            assert!(gain >= share.unwrap_or(1.0) * length(wanted) - error, "{gain} {context:?}");
            assert!(length(way) <= length(wanted) + error, "{context:?}");
            assert!(
                length(frame.between(frame.point([0.0; 2]), end.position)) < 7.0,
                "{context:?}"
            );
            let goal = [at[0] + motion[0], at[1] + motion[1]];
            if level
                .within_distance(
                    &body,
                    motion[0].hypot(motion[1]) + T::from(error * frame.unit).unwrap(),
                )
                .next()
                .is_none()
            {
                assert_eq!((end.position, end.contacts()), (goal, &[][..]), "{context:?}");
            }
            blocked += usize::from(share.is_some());
            at = end.position;
        }
    }
    assert!(blocked > scaled(2000), "{blocked}");
}

fn it_passes_through_nothing_however_thin_or_distant<T: Scalar>() {
    for mut random in cases(200) {
        let frame = Frame::new(&mut random);
        let ends = [[-40.0, 0.0], [40.0, 0.0]].map(|end| frame.point::<T>(end));
        let level = ShapeIndex::new([AnyShape::Polyline(polyhit::Polyline::new(ends).unwrap())]);
        let speck =
            T::from(frame.unit * frame.rounding::<T>() * random.pick(&[1e-6, 1e-2, 0.2])).unwrap();
        let tip = frame.vector::<T>(random.pick(&[[0.4, 0.0], [0.0, 0.0], [0.3, 0.1]]));
        let needle = AnyShape::Capsule(Capsule::new(tip, tip.map(|v| -v), speck).unwrap());
        let (mover, height) = match random.below(3) {
            0 if frame.angle == 0.0 => {
                (frame.mover(random.below(3), 0.5), random.pick(&[1e9, 1e16, 1e30]))
            }
            _ => (needle, 1.0),
        };
        let mut at = frame.point::<T>([0.0, height]);
        for count in 0..30 {
            let fall = if count == 0 {
                height * random.between(1.1, 3.0)
            } else {
                random.between(0.0, 1.0)
            };
            at = slide(&level, &mover, at, frame.vector([random.between(-0.5, 0.5), -fall]))
                .position;
            assert_eq!(
                polyhit::side_of_line(ends[0], ends[1], at),
                Some(polyhit::Side::Left),
                "{frame:?} {mover:?} {at:?}"
            );
            let gap =
                pose_mover(&mover, at).as_shape().distance(&level.shapes()[0]).to_f64().unwrap();
            assert!(
                gap <= 4.0 * frame.rounding::<T>() * frame.unit
                    && overlapped(&level, &mover, at).is_empty(),
                "{frame:?} {mover:?} {at:?} {gap}"
            );
        }
    }
}

fn clear_stays_clear_at_any_scale<T: Scalar>() {
    let mut slides = 0;
    for case in crate::common::kinds::pairs::<T>(1500) {
        let (level, start) = (ShapeIndex::new([case.b.clone()]), [T::zero(); 2]);
        if if_convex!(&case.a, _mover => ()).is_none() {
            continue;
        }
        let end = slide(&level, &case.a, start, case.motion).position;
        let is_clear = |at| overlapped(&level, &case.a, at).is_empty();
        let can_be_posed =
            if_convex!(&case.a, mover => mover.posed(Pose::translation(end)).is_ok());
        assert!(end.iter().all(|v| v.is_finite()), "{case:?}");
        assert!(
            can_be_posed == Some(false) || !is_clear(start) || is_clear(end),
            "{end:?} {case:?}"
        );
        slides += 1;
    }
    assert!(slides > scaled(200), "{slides}");
}

fn tiles_a_region_and_lines_give_the_same_path<T: Scalar>() {
    for mut random in cases(40) {
        let frame = Frame::new(&mut random);
        let (forms, mover) =
            (three_forms(frame.room::<T>(&mut random)), frame.any_mover(&mut random));
        let (mut at, mut wish) = (frame.point([0.0; 2]), [0.0; 2]);
        for count in 0..150 {
            if count % 10 == 0 {
                wish = [0, 1].map(|_| random.pick(&[0.05, 0.5]) * random.between(-1.0, 1.0));
            }
            let ends = forms.each_ref().map(|level| slide(level, &mover, at, frame.vector(wish)));
            // Where a path forks at a corner, rounding may decide. Such a frame is not compared.
            let nudged =
                [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|by: [f64; 2]| {
                    let nudge = frame.vector::<T>(by.map(|v| v * frame.rounding::<T>() / 4.0));
                    let from = slide(&forms[0], &mover, at, nudge).position;
                    slide(&forms[0], &mover, from, frame.vector(wish)).position
                });
            let error =
                |end: [T; 2]| length(frame.between(ends[0].position, end)) / frame.rounding::<T>();
            // It also decides where a round mover starts to roll off a flat surface.
            let tilts = ends
                .iter()
                .flat_map(Slide::contacts)
                .flat_map(|contact| frame.between([T::zero(); 2], contact.1));
            let brink = frame.rounding::<T>() * 10.0..(frame.rounding::<T>() * 10.0).sqrt();
            let is_on_brink = mover.radius() > T::zero()
                && tilts.map(|v| v.abs() * frame.unit).any(|tilt| brink.contains(&tilt));
            if !is_on_brink && nudged.into_iter().all(|end| error(end) < 2.0) {
                assert!(
                    ends.iter().all(|end| error(end.position) < 4.0),
                    "{frame:?} {mover:?} {at:?} {wish:?} {ends:?}"
                );
            }
            at = ends[count % 3].position;
        }
    }
}

fn at_rest_it_stays_at_rest<T: Scalar>() {
    let mut rested = 0;
    for mut random in cases(120) {
        let frame = Frame::new(&mut random);
        let (level, mover) = (frame.any_level::<T>(&mut random), frame.any_mover(&mut random));
        let (pull, strength) =
            ((random.whole(0, 35) + 0.3).to_radians() * 10.0, random.pick(&[0.3, 2.0]));
        let (motion, mut at) = (
            frame.vector::<T>([pull.cos() * strength, pull.sin() * strength]),
            frame.point([0.0; 2]),
        );
        let mut history = Vec::new();
        for _ in 0..80 {
            at = slide(&level, &mover, at, motion).position;
            history.push(at);
        }
        assert_eq!(slide(&level, &mover, at, [T::zero(); 2]).position, at);
        if length(frame.between(history[40], at)) < frame.rounding::<T>() {
            let end = slide(&level, &mover, at, motion);
            assert!(
                history[60..].iter().all(|&earlier| earlier == end.position),
                "{frame:?} {mover:?} {:?}",
                &history[70..]
            );
            assert!(!end.contacts().is_empty());
            rested += 1;
        }
    }
    assert!(rested > scaled(60), "{rested}");
}
