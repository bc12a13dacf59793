//! Single moves with known results.

use super::scenes::Level;
use super::walks::{frame, overlaps, tile};
use crate::common::adversarial::cast;
use crate::common::kinds::AnyShapeExt;
use crate::common::{Scalar, aligned_box, polygon, wide};
use polyhit::{AnyShape, Capsule, Circle, Polygon, Polyline, Pose, Region, ShapeIndex, Slide};

#[test]
fn a_filter_hides_shapes_and_bad_numbers_move_nothing() {
    let (level, ball) = (
        ShapeIndex::new([aligned_box::<f64>(1.0, -1.0, 2.0, 1.0)]),
        Circle::new([0.0, 0.0], 0.5).unwrap(),
    );
    assert_eq!(level.slide(&ball, [0.0, 0.0], [3.0, 0.0], |_| false).position, [3.0, 0.0]);
    let blocked = level.slide(&ball, [0.0, 0.0], [3.0, 0.0], |_| true);
    assert_eq!((blocked.position, blocked.contacts()), ([0.5, 0.0], &[(0, [-1.0, 0.0])][..]));
    assert_eq!(level.slide(&ball, [0.0, 0.0], [f64::NAN, 0.0], |_| true).position, [0.0, 0.0]);
}

#[test]
fn a_box_flush_with_a_tiled_slope_is_not_caught_between_two_tiles() {
    let angle = -0.5110795511786644f64;
    let (sin, cos) = angle.sin_cos();
    let centre = |along: f64| [along * cos + 0.5 * sin, along * sin - 0.5 * cos];
    let level: Level<f64> = (-30..30).map(|k| tile(centre(f64::from(k)), 1.0, angle)).collect();
    let start = [15.944465330853317, -8.368035929249864];
    let end = frame(&level, &tile([0.0; 2], 1.0, angle), start, [0.0, 0.2 / sin]).position;
    assert!((end[0] - start[0]).hypot(end[1] - start[1]) > 0.199);
}

/// A single slide that must end within 1e-5 of a known position, and report the given shapes.
#[track_caller]
fn check_single<T: Scalar>(
    shapes: Vec<AnyShape<T>>,
    mover: AnyShape<T>,
    [at, motion, expected]: [[f64; 2]; 3],
    contacts: &[usize],
) -> Slide<T> {
    let level = ShapeIndex::new(shapes);
    let end =
        if_convex!(&mover, mover => level.slide(mover, cast::<T>(at), cast::<T>(motion), |_| true))
            .unwrap();
    assert!((0..2).all(|k| (wide(end.position)[k] - expected[k]).abs() < 1e-5), "{end:?}");
    assert!(
        contacts.iter().all(|&shape| end.contacts().iter().any(|contact| contact.0 == shape)),
        "{end:?}"
    );
    assert!(
        overlaps(&level, &mover, cast(at)) || !overlaps(&level, &mover, end.position),
        "{end:?}"
    );
    end
}

#[test]
fn head_on_into_a_slanted_wall() {
    check_single::<f64>(
        vec![AnyShape::Polygon(polygon(&[[-8.0, 6.0], [-6.0, -8.0], [8.0, -6.0]]))],
        AnyShape::Polygon(polygon(&[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])),
        [[3.0, 4.0], [-6.0, -8.0], [0.42, 0.56]],
        &[],
    );
}

#[test]
fn motion_that_ends_just_at_a_ramp() {
    check_single::<f32>(
        vec![AnyShape::Polygon(polygon(&[[0.0, 0.0], [10.0, 7.0], [10.0, -1.0], [0.0, -1.0]]))],
        AnyShape::Polygon(polygon(&[[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]])),
        [[1.0, 1.15], [0.0, -0.1], [1.0, 1.05]],
        &[],
    );
}

#[test]
fn flat_turned_region() {
    check_single::<f32>(
        vec![AnyShape::Region(
            Region::new([
                [-11.94005, -1.198001],
                [-11.840217, -2.193005],
                [-10.845213, -2.0931718],
                [-10.945046, -1.0981675],
            ])
            .unwrap(),
        )],
        AnyShape::Polygon(Polygon::rectangle([0.0; 2], [0.6, 1.4], 0.1).unwrap()),
        [[-10.926653, -0.39280742], [-0.08208507, -0.016611153], [-11.00957, -0.4011268]],
        &[],
    );
}

#[test]
fn squeezed_between_floor_and_ceiling() {
    let end = check_single::<f32>(
        vec![
            AnyShape::Polygon(polygon(&[[-20.0, -0.3], [20.0, -0.3], [20.0, 0.0], [-20.0, 0.0]])),
            AnyShape::Polygon(polygon(&[[-4.0, 0.58], [4.0, 0.58], [4.0, 1.58], [-4.0, 1.58]])),
        ],
        AnyShape::Circle(Circle::new([0.0; 2], 0.3).unwrap()),
        [[0.0, 0.3], [0.0, -0.01], [0.0, 0.3]],
        &[1],
    );
    assert!(end.is_crushed());
}

#[test]
fn corridor_an_ulp_too_narrow() {
    let end = check_single::<f64>(
        vec![
            AnyShape::Polygon(polygon(&[[-10.0, -0.3], [10.0, -0.3], [10.0, 0.0], [-10.0, 0.0]])),
            AnyShape::Polygon(polygon(&[
                [-10.0, 0.29999999999999993],
                [10.0, 0.29999999999999993],
                [10.0, 0.6],
                [-10.0, 0.6],
            ])),
        ],
        AnyShape::Polygon(polygon(&[[-0.15, -0.15], [0.15, -0.15], [0.15, 0.15], [-0.15, 0.15]])),
        [[0.15, 0.15], [0.03, 0.0], [0.18, 0.15]],
        &[],
    );
    assert!(!end.is_crushed());
}

#[test]
fn pushed_by_a_wall() {
    check_single::<f32>(
        vec![AnyShape::Polygon(polygon(&[
            [-1.25, -2.0],
            [-0.25, -2.0],
            [-0.25, 2.0],
            [-1.25, 2.0],
        ]))],
        AnyShape::Polygon(polygon(&[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])),
        [[0.0, 0.0], [0.0, 0.0], [0.25, 0.0]],
        &[0],
    );
}

#[test]
fn thin_capsule_onto_a_line() {
    check_single::<f32>(
        vec![AnyShape::Polyline(Polyline::new([[-8.0, -5.0], [8.0, -5.0]]).unwrap())],
        AnyShape::Capsule(Capsule::new([0.4, 0.0], [-0.4, 0.0], 1e-07).unwrap()),
        [[0.0, 0.0], [4.5440755, -7.37197], [4.5440755, -4.9999995]],
        &[],
    );
}

#[test]
fn an_overlap_of_an_ulp_does_not_eject_a_box_from_a_corridor_in_a_region() {
    let angle: f64 = std::f64::consts::FRAC_PI_6;
    let (sin, cos) = angle.sin_cos();
    let turned = |[x, y]: [f64; 2]| [cos * x - sin * y, sin * x + cos * y];
    let centres = (-24..=24).flat_map(|x| [-0.125, 1.125].map(|y| [0.25 * f64::from(x), y]));
    let parts = centres.map(|centre| tile(turned(centre), 0.25, angle).paths());
    let level = ShapeIndex::new([Region::from_parts(parts).unwrap()]);
    let mover = Polygon::new([[-0.3, -0.5], [0.3, -0.5], [0.3, 0.5], [-0.3, 0.5]].map(turned));
    let at = [-0.2500005301813014, 0.4330123957914695];
    let end = level.slide(&mover.unwrap(), at, [0.0; 2], |_| true);
    assert!((0..2).all(|k| (end.position[k] - at[k]).abs() < 1e-5), "{end:?}");
}

fn build_box<T: Scalar>(left: f64, bottom: f64, right: f64, top: f64) -> AnyShape<T> {
    AnyShape::Polygon(aligned_box(left, bottom, right, top))
}

#[test]
fn lift_descends_onto_player() {
    let shapes = vec![build_box(-200.0, -16.0, 200.0, 0.0), build_box(-24.0, 31.0, 24.0, 39.0)];
    let player = build_box(-8.0, 0.0, 8.0, 32.0);
    assert!(check_single::<f32>(shapes, player, [[0.0; 2]; 3], &[0, 1]).is_crushed());
}

#[test]
fn player_fits_under_lift() {
    let shapes = vec![build_box(-200.0, -16.0, 200.0, 0.0), build_box(-24.0, 32.5, 24.0, 40.0)];
    let (player, path) = (build_box(-8.0, 0.0, 8.0, 32.0), [[0.0, 1.0], [0.0, -1.0], [0.0, 0.0]]);
    assert!(!check_single::<f32>(shapes, player, path, &[]).is_crushed());
}

#[test]
fn inside_piston_and_one_ulp_into_floor() {
    let shapes = vec![build_box(-64.0, -1.0, 64.0, 0.0), build_box(-4.0, 0.0, 4.0, 2.0)];
    let path = [[0.0, 0.5_f64.next_down()], [0.0; 2], [0.0, 0.5]];
    assert!(check_single::<f64>(shapes, build_box(-0.5, -0.5, 0.5, 0.5), path, &[1]).is_crushed());
}

#[test]
fn diagonal_corridor_of_tiles() {
    let level = ShapeIndex::new([
        polygon::<f32>(&[[400.0, 400.0], [416.0, 400.0], [416.0, 416.0]]),
        polygon(&[[384.0, 432.0], [400.0, 448.0], [384.0, 448.0]]),
    ]);
    let player = aligned_box(-8.0, 0.0, 8.0, 32.0);
    let end = level.slide(&player, [393.1048, 401.1048], [-0.6620172, -0.6618705], |_| true);
    let error = (end.position[0] - 392.44284).hypot(end.position[1] - 400.44284);
    assert!(error < 1e-3 && !end.is_crushed(), "{end:?}");
}

#[test]
fn a_box_wedged_between_a_capsule_and_a_segment_does_not_move_backwards() {
    let level: Level<f32> = ShapeIndex::new([
        AnyShape::Capsule(
            Capsule::new([10000.564, 9997.445], [9999.7, 9996.106], 0.23378597).unwrap(),
        ),
        AnyShape::Polyline(Polyline::new([[10000.055, 9994.876], [10001.981, 9993.095]]).unwrap()),
    ]);
    let start = [10000.253, 9995.376];
    let end = frame(&level, &build_box(-0.5, -0.5, 0.5, 0.5), start, [-0.05, 0.0]);
    assert!(end.position[0] <= start[0] && !end.contacts().is_empty(), "{end:?}");
}

#[test]
fn a_sharp_tip_on_a_seam_slides_along_the_floor() {
    let floor: ShapeIndex<_> =
        (-4..4).map(f64::from).map(|x| aligned_box::<f32>(x, -1.0, x + 1.0, 0.0)).collect();
    let diamond = polygon::<f32>(&[[0.0, 0.0], [0.125, 0.5], [0.0, 1.0], [-0.125, 0.5]]);
    assert_eq!(floor.slide(&diamond, [0.0, 0.0], [0.0625, -1.0], |_| true).position, [0.0625, 0.0]);
}

#[test]
fn a_ball_goes_into_a_narrow_rotated_wedge_until_it_jams() {
    let ball = Circle::new([0.0_f32; 2], 0.5).unwrap();
    for (turn, taper) in (0..60_u8).zip([1e-4, 1e-3, 0.02].into_iter().cycle()) {
        let pose = Pose::new([100.0; 2], 0.37 * f32::from(turn));
        let build_wall = |side: f32| {
            Polyline::new([-9.0, 9.0].map(|x| pose.apply([x, side * (0.5 - taper * x)]))).unwrap()
        };
        let wedge = ShapeIndex::new([-1.0, 1.0].map(build_wall));
        let slide =
            wedge.slide(ball, pose.apply([-5.0, 0.0]), pose.rotate_vector([8.0, 0.0]), |_| true);
        assert!(pose.inverse().apply(slide.position)[0].abs() < 1.0, "{turn}: {slide:?}");
    }
}
