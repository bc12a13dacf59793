//! The `Shape` trait, poses and mixed indexes, as a user's own types meet them.

use std::rc::Rc;
use std::sync::Arc;

use crate::common::{aligned_box, cases, circle, corners_of_box, outlines};
use approx::{assert_abs_diff_eq, assert_relative_eq, assert_relative_ne};
use polyhit::{Polygon, Pose, Region, Relation, Shape, ShapeIndex, ShapeRef};

/// Neither `Clone` nor `Debug`.
#[allow(clippy::large_enum_variant)]
enum Feature {
    Hut(Polygon<f64>),
    Lake(Region<f64>),
}

impl Shape for Feature {
    type Scalar = f64;

    fn as_shape(&self) -> ShapeRef<'_, f64> {
        match self {
            Self::Hut(hut) => hut.as_shape(),
            Self::Lake(lake) => lake.as_shape(),
        }
    }
}

#[test]
fn pointers_and_own_types_are_shapes() {
    let tile = aligned_box::<f64>(0.0, 0.0, 2.0, 2.0);
    let lake = Region::new([[1.0, 1.0], [5.0, 1.0], [3.0, 2.0], [1.0, 5.0]]).unwrap();
    let boxed: Vec<Box<dyn Shape<Scalar = f64>>> =
        vec![Box::new(tile.clone()), Box::new(lake.clone())];
    assert!(
        tile.intersects(&boxed[1])
            && lake.intersects(&*boxed[0])
            && tile.covers(&&mut tile.clone())
    );
    assert_eq!(
        [tile.iou(&Rc::new(tile.clone())), tile.intersection_area(&Arc::new(lake.clone()))],
        [1.0; 2]
    );
    assert!(ShapeIndex::new(&boxed).pairs().eq([(0, 1)]));

    let features = vec![Feature::Hut(tile), Feature::Lake(lake)];
    assert!(ShapeIndex::new(&features).containing([4.0, 1.0]).eq([1]));
    let index: ShapeIndex<Feature> = features.into_iter().collect();
    assert!(index.join(&ShapeIndex::<Feature>::default()).next().is_none());
    assert!(matches!(index.into_shapes()[..], [Feature::Hut(_), Feature::Lake(_)]));
}

#[test]
fn poses_compose_and_undo() {
    let mut chain = Pose::default();
    for mut random in cases(2000) {
        let mut point = || [random.between(-9.0, 9.0), random.between(-9.0, 9.0)];
        let ([angle, other], p) = (point(), point());
        let (first, second) = (Pose::new(point(), angle), Pose::new(point(), other));
        assert_abs_diff_eq!(
            first.then(second).apply(p)[..],
            second.apply(first.apply(p))[..],
            epsilon = 1e-13
        );
        assert_abs_diff_eq!(first.inverse().apply(first.apply(p))[..], p[..], epsilon = 1e-13);
        chain = chain.then(Pose::new([0.0; 2], 0.1));
    }
    let [x, y]: [f64; 2] = chain.apply([1.0, 0.0]);
    assert_abs_diff_eq!(x.hypot(y), 1.0, epsilon = 4e-16);
}

#[test]
fn regions_compare_approximately_whatever_order_a_nudge_gives_their_rings() {
    let pair = |x: f64| {
        Region::from_rings([corners_of_box(x, 0.0, 2.0, 1.0), corners_of_box(1.0, 2.0, 2.0, 3.0)])
            .unwrap()
    };
    assert_relative_eq!(pair(1.0), pair(1.0_f64.next_up()));
    assert_relative_ne!(pair(1.0), pair(1.1));
}

#[test]
fn a_vertex_between_two_edges_is_no_ghost_wall() {
    let ground =
        Region::new([[-9.0, 0.0], [-9.0, -5.0], [9.0, -5.0], [9.0, 0.0], [1.0, 0.0]]).unwrap();
    for bottom in [0.0, -0.01] {
        let body = aligned_box::<f64>(0.0, bottom, 1.0, 1.0);
        assert_eq!(body.sweep([3.0, 0.0], &ground), None);
        for motion in [[0.5, -0.125], [0.125, -0.5]] {
            assert_eq!(
                body.sweep(motion, &ground).map(|hit| (hit.time, hit.normal)),
                Some((0.0, [0.0, 1.0]))
            );
        }
    }
    let step =
        Region::new([[-9.0, 0.0], [-9.0, -5.0], [9.0, -5.0], [9.0, 2.0], [3.0, 2.0], [3.0, 0.0]])
            .unwrap();
    let hit = aligned_box::<f64>(0.0, -0.01, 1.0, 1.0).sweep([4.0, 0.0], &step).unwrap();
    assert_eq!((hit.time, hit.normal), (0.5, [-1.0, 0.0]));
}

#[test]
fn rays_bounce_inside_a_cave_for_ever() {
    for mut random in cases(20) {
        let cave = outlines::island(&mut random, 40).remove(0);
        let rings = [corners_of_box(-9.0, -9.0, 9.0, 9.0), cave];
        let rock =
            Region::from_rings(rings.map(|ring| ring.into_iter().map(|p| p.map(|v| v as f32))))
                .unwrap();
        let (mut at, mut heading) =
            (glam::Vec2::ZERO, glam::Vec2::from_angle(random.angle() as f32));
        for _ in 0..500 {
            let hit = rock.cast_ray(at, heading).unwrap();
            assert!(hit.time > 0.0 && rock.signed_distance(hit.point) >= 0.0 && at.length() < 3.0);
            (at, heading) = (hit.point.into(), heading.reflect(hit.normal.into()).normalize());
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn rows_coils_and_huge_polygons_give_the_right_answers() {
    for family in [outlines::row_of_squares, outlines::coil] {
        let [a, b] = [0.0, 2.0].map(|offset| Region::from_rings(family(2000, offset)).unwrap());
        assert_eq!((a.relate(&b), a.distance(&b), a.iou(&b)), (Relation::Disjoint, 1.0, 0.0));
        for ring in a.rings() {
            let inner = [0, 1].map(|k| (ring[0][k] + ring[1][k]) / 2.0 + [0.25, 0.125][k]);
            assert_eq!(
                (a.contains_point(inner), b.contains_point(inner)),
                (a.signed_distance(inner) < 0.0, false)
            );
        }
        let near = Region::from_rings(family(2000, 0.5)).unwrap();
        assert_relative_eq!(a.intersection_area(&near), a.area() / 2.0, max_relative = 1e-3);
    }
    let disc = Polygon::new(circle(100_000, [0.0, 0.0], 1000.0)).unwrap();
    for mut random in cases(200) {
        let (y, x) = random.angle().sin_cos();
        let small = Polygon::new(circle(5, [x, y].map(|v| v * random.between(997.0, 1003.0)), 1.0))
            .unwrap();
        let region = Region::from(small.clone());
        assert_eq!(
            (disc.relate(&region), disc.covers(&region)),
            (disc.relate(&small), disc.covers(&small))
        );
        assert_abs_diff_eq!(disc.distance(&region), disc.distance(&small), epsilon = 1e-11);
        assert_abs_diff_eq!(
            disc.intersection_area(&region),
            disc.intersection_area(&small),
            epsilon = 1e-11
        );
    }
}
