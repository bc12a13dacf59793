//! The laws of `slide` about progress, where rounding is coarse: tight gaps and small tiles far from
//! the origin, and the ends of the float range.

use super::scenes::{Frame, Level, length, overlapped, slide};
use crate::common::adversarial::cast;
use crate::common::kinds::AnyShapeExt;
use crate::common::{Scalar, cases, quick_or_full, scaled, wide};
use polyhit::{AnyShape, Polygon, Polyline, ShapeIndex};

for_both_floats!(
    in_a_tight_gap_it_never_moves_backwards_and_reports_what_stopped_it,
    a_hill_of_narrow_tiles_is_the_same_as_its_surface,
    no_overlap_at_the_end_of_the_range_panics,
);

fn in_a_tight_gap_it_never_moves_backwards_and_reports_what_stopped_it<T: Scalar>() {
    let mut stop_count = 0;
    for mut random in cases(quick_or_full(100, 300)) {
        let far = [0, 1].map(|_| random.pick(&[0.0, 100.0, 1e4]));
        let frame = Frame { angle: random.angle(), unit: 1.0, far };
        let taper = random.pick(&[0.0, 1e-4, 0.02, 0.1]);
        let half_width = 0.5 + random.pick(&[0.0, 0.01, 0.05]) * frame.rounding::<T>();
        let walls = [-1.0, 1.0].map(|side| {
            let ends = [-9.0, 9.0].map(|x| frame.point::<T>([x, side * (half_width - taper * x)]));
            AnyShape::Polyline(Polyline::new(ends).unwrap())
        });
        let (level, mover) = (ShapeIndex::new(walls), frame.mover::<T>(random.below(3), 1.0));
        let mut position = frame.point::<T>([-random.between(0.0, 1.0), 0.0]);
        for _ in 0..60 {
            let drift = random.pick(&[0.0, 0.0, 0.01, -0.05]);
            let motion = frame.vector::<T>([random.pick(&[0.05, 0.05, -0.02]), drift]);
            let end = slide(&level, &mover, position, motion);
            if overlapped(&level, &mover, position).is_empty() {
                let context = (frame, &mover, position, motion, end);
                let [x, y] =
                    [0, 1].map(|k| (wide(end.position)[k] - wide(position)[k]) * wide(motion)[k]);
                assert!(x + y >= -1e-15 * x.abs(), "{context:?}");
                assert!(overlapped(&level, &mover, end.position).is_empty(), "{context:?}");
                if end.position != [position[0] + motion[0], position[1] + motion[1]] {
                    assert!(!end.contacts().is_empty(), "{context:?}");
                    stop_count += 1;
                }
            }
            position = end.position;
        }
    }
    assert!(stop_count > scaled(quick_or_full(1000, 3000)), "{stop_count}");
}

fn a_hill_of_narrow_tiles_is_the_same_as_its_surface<T: Scalar>() {
    let mut fork_count = 0;
    for mut random in cases(40) {
        let far = [random.pick(&[0.0, 1000.0]), random.pick(&[0.0, 1000.0])];
        let frame = Frame { angle: 0.0, unit: 1.0, far };
        let (height, wave_number) = (random.between(0.05, 0.6), random.between(0.2, 1.0));
        let surface: Vec<_> = (-160..=160)
            .map(|k| f64::from(k) / 16.0)
            .map(|x| frame.point::<T>([x, height * (wave_number * x).sin()]))
            .collect();
        let bottom = frame.point::<T>([0.0, -random.pick(&[1.0, 3.0])])[1];
        let columns = surface.windows(2).map(|ends| {
            Polygon::new([ends[0], ends[1], [ends[1][0], bottom], [ends[0][0], bottom]]).unwrap()
        });
        let tiles: Level<T> = columns.map(AnyShape::Polygon).collect();
        let line = ShapeIndex::new([AnyShape::Polyline(Polyline::new(surface).unwrap())]);
        let mover = frame.mover::<T>(random.pick(&[0, 1, 1, 2]), 0.8);
        let side = random.pick(&[-1.0, 1.0]);
        let mut position = frame.point::<T>([-8.0 * side, 1.2]);
        for _ in 0..40 {
            let motion = cast::<T>([0.3 * side, -random.pick(&[0.02, 0.1, 0.3])]);
            let ends = [&tiles, &line].map(|level| slide(level, &mover, position, motion));
            let error = length(frame.between(ends[0].position, ends[1].position));
            assert!(
                error < 4.0 * frame.rounding::<T>() + 0.002,
                "{error} {frame:?} {mover:?} {position:?} {motion:?} {ends:?}"
            );
            // A mover that lands just at a vertex of the hill may go on along either edge.
            fork_count += usize::from(error > 4.0 * frame.rounding::<T>());
            position = ends[0].position;
        }
    }
    assert!(fork_count <= scaled(2), "{fork_count}");
}

fn no_overlap_at_the_end_of_the_range_panics<T: Scalar>() {
    let mut overlap_count = 0;
    for mut random in cases(4000) {
        let scale = T::max_value().to_f64().unwrap() * random.pick(&[1.0, 0.5, 0.1]);
        let radius = T::from(scale * random.between(0.01, 0.9)).unwrap();
        let mut draw_point = || cast::<T>([0, 1].map(|_| scale * random.between(-1.0, 1.0)));
        let rings = [0; 4].map(|_| [0; 4].map(|_| draw_point()).to_vec());
        let (start, motion) = (draw_point().map(|v| v / T::from(9).unwrap()), draw_point());
        let mut shapes =
            rings.into_iter().filter_map(|ring| AnyShape::generate(&mut random, &[ring], radius));
        let Some(mover) = shapes.find(|shape| if_convex!(shape, _mover => ()).is_some()) else {
            continue;
        };
        let end = slide(&shapes.collect(), &mover, start, motion);
        let normals = end.contacts().iter().flat_map(|contact| contact.1);
        assert!(normals.chain(end.position).all(T::is_finite), "{mover:?} {end:?}");
        overlap_count += usize::from(end.is_crushed());
    }
    assert!(overlap_count > scaled(40), "{overlap_count}");
}
