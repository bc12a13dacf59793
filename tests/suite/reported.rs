//! Inputs that broke other geometry libraries. The expected values come from exact fractions.

use polyhit::{Capsule, Circle, Error, Polygon, Polygonal, Polyline, Region};

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64, relative: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= relative * expected.abs(), "{actual} is not {expected}");
}

#[test]
fn iou_angle_convention() {
    let a = Polygon::<f32>::new([
        [987.0, 851.0001],
        [994.0, 841.0001],
        [1034.0, 869.0001],
        [1027.0, 879.0001],
    ])
    .unwrap();
    let b = Polygon::<f32>::new([
        [1001.0, 862.99994],
        [1007.0, 853.99994],
        [1043.0, 877.99994],
        [1037.0, 886.99994],
    ])
    .unwrap();
    assert_near(a.intersection_area(&b), 286.65332448960874, 1e-6);
    assert_near(b.intersection_area(&a), 286.65332448960874, 1e-6);
    assert_near(a.iou(&b), 0.3687586678123986, 1e-6);
}

#[test]
fn iou_box_with_itself() {
    let a = Polygon::<f32>::new([
        [3.5965178, -113.10929],
        [107.79472, 34.45205],
        [-3.5965178, 113.10929],
        [-107.79472, -34.45205],
    ])
    .unwrap();
    let b = Polygon::<f32>::new([
        [3.5965178, -113.10929],
        [107.79472, 34.45205],
        [-3.5965178, 113.10929],
        [-107.79472, -34.45205],
    ])
    .unwrap();
    assert_near(a.intersection_area(&b), 24632.984333084645, 1e-6);
    assert_near(b.intersection_area(&a), 24632.984333084645, 1e-6);
    assert_near(a.iou(&b), 1.0, 1e-6);
}

#[test]
fn area_boxes_flush_edge() {
    let a = Polygon::<f32>::new([
        [1104.2539, 361.0556],
        [539.6684, 339.41644],
        [545.03033, 199.51917],
        [1109.6157, 221.15833],
    ])
    .unwrap();
    let b = Polygon::<f32>::new([
        [597.57886, 133.98363],
        [587.0466, 408.78186],
        [537.08325, 406.86688],
        [547.61554, 132.06866],
    ])
    .unwrap();
    assert_near(a.intersection_area(&b), 7000.000104737311, 1e-6);
    assert_near(b.intersection_area(&a), 7000.000104737311, 1e-6);
    assert_near(a.iou(&b), 0.08153757246416447, 1e-6);
}

#[test]
fn area_corner_touches_edge() {
    let a = Polygon::<f32>::new([[0.0, 0.0], [740.0, 0.0], [740.0, 540.0], [0.0, 540.0]]).unwrap();
    let b =
        Polygon::<f32>::new([[0.0, 210.0], [-30.0, 210.0], [-37.0, 170.0], [-7.0, 172.0]]).unwrap();
    assert_near(a.intersection_area(&b), 0.0, 1e-6);
    assert_near(b.intersection_area(&a), 0.0, 1e-6);
    assert_near(a.iou(&b), 0.0, 1e-6);
}

#[test]
fn intersects_corner_touches_edge() {
    let a = Polygon::<f32>::new([[0.0, 0.0], [740.0, 0.0], [740.0, 540.0], [0.0, 540.0]]).unwrap();
    let b =
        Polygon::<f32>::new([[0.0, 210.0], [-30.0, 210.0], [-37.0, 170.0], [-7.0, 172.0]]).unwrap();
    assert!(a.intersects(&b) && b.intersects(&a));
}

#[test]
fn area_shared_edge_one_ulp_off() {
    let a = Polygon::<f64>::new([[446.0, -207.0], [315.0, -75.99999999999999], [557.0, -76.0]])
        .unwrap();
    let b =
        Polygon::<f64>::new([[184.0, -207.0], [315.0, -76.0], [446.0, -207.0], [315.0, -338.0]])
            .unwrap();
    assert_near(a.intersection_area(&b), 0.0, 1e-12);
    assert_near(b.intersection_area(&a), 0.0, 1e-12);
    assert_near(a.iou(&b), 0.0, 1e-12);
}

#[test]
fn intersects_plus_sign() {
    let a = Polygon::<f64>::new([
        [6.638240782825051, 46.513552354874435],
        [6.638240782825051, 46.52452567471025],
        [6.632039186485088, 46.52452567471025],
        [6.632039186485088, 46.513552354874435],
    ])
    .unwrap();
    let b = Polygon::<f64>::new([
        [6.645459572232596, 46.51709747623775],
        [6.645459572232596, 46.52102619404951],
        [6.626132904233913, 46.52102619404951],
        [6.626132904233913, 46.51709747623775],
    ])
    .unwrap();
    assert!(a.intersects(&b) && b.intersects(&a));
}

#[test]
fn point_in_neighbouring_cell() {
    let a = Polygon::<f32>::new([
        [1268.3523, 1130.0],
        [1970.0, 1130.0],
        [1970.0, 50.0],
        [1105.7207, 50.0],
    ])
    .unwrap();
    assert!(!a.contains_point([455.0, 374.0]));
}

#[test]
fn point_in_own_cell() {
    let a =
        Polygon::<f32>::new([[50.0, 50.0], [50.0, 1130.0], [1268.3523, 1130.0], [1105.7207, 50.0]])
            .unwrap();
    assert!(a.contains_point([455.0, 374.0]));
}

#[test]
fn centroid_small_square_far_out() {
    let a = Polygon::<f32>::new([
        [-15000.36, -15000.36],
        [-14999.64, -15000.36],
        [-14999.64, -14999.64],
        [-15000.36, -14999.64],
    ])
    .unwrap();
    assert_near(a.centroid()[0], -15000.0, 2e-7);
    assert_near(a.centroid()[1], -15000.0, 2e-7);
}

#[test]
fn centroid_small_triangle_map_grid() {
    let a = Polygon::<f64>::new([
        [226857.5805, 476871.3455],
        [226857.751, 476871.3455],
        [226857.641, 476871.268],
        [226857.5805, 476871.3455],
    ])
    .unwrap();
    assert_near(a.centroid()[0], 226857.6575, 4e-16);
    assert_near(a.centroid()[1], 476871.3196666667, 4e-16);
}

#[test]
fn construct_star() {
    let built = Polygon::<f64>::new([
        [0.0, 0.0],
        [10.0, 0.0],
        [7.0, -1.0],
        [4.0, 5.0],
        [6.0, 5.0],
        [3.0, -1.0],
        [0.0, 0.0],
    ]);
    assert!(matches!(built, Err(Error::Star { .. })), "{built:?}");
}

#[test]
fn construct_bow_tie() {
    let built =
        Polygon::<f64>::new([[100.0, 250.0], [400.0, 250.0], [100.0, 200.0], [400.0, 200.0]]);
    assert!(matches!(built, Err(Error::BowTie { .. })), "{built:?}");
}

#[test]
fn construct_repeated_vertex() {
    let built = Polygon::<f64>::new([[0.0, 0.0], [80.0, 0.0], [80.0, 80.0], [80.0, 80.0]]);
    assert!(built.is_ok(), "{built:?}");
}

#[test]
fn construct_almost_straight_run() {
    let built = Polygon::<f32>::new([
        [-8.470019, 0.5455836],
        [-7.678089, 0.65892863],
        [-7.0841417, 0.7439374],
        [-7.367504, 2.723762],
        [-9.347329, 2.4403996],
        [-9.063967, 0.46057487],
    ]);
    assert!(built.is_ok(), "{built:?}");
}

#[test]
fn hull_almost_straight_run() {
    let hull = Polygon::<f32>::convex_hull([
        [-8.470019, 0.5455836],
        [-7.678089, 0.65892863],
        [-7.0841417, 0.7439374],
        [-7.367504, 2.723762],
        [-9.347329, 2.4403996],
        [-9.063967, 0.46057487],
    ])
    .unwrap();
    assert_eq!(
        hull.vertices(),
        [
            [-9.347329, 2.4403996],
            [-9.063967, 0.46057487],
            [-7.678089, 0.65892863],
            [-7.0841417, 0.7439374],
            [-7.367504, 2.723762]
        ]
    );
}

#[test]
fn hull_huge_aspect_ratio() {
    let hull = Polygon::<f64>::convex_hull([
        [0.0, 0.0],
        [-1.0, 9150170671525436.0],
        [63.0, 0.0],
        [0.0, 1.0],
    ])
    .unwrap();
    assert_eq!(hull.vertices(), [[-1.0, 9150170671525436.0], [0.0, 0.0], [63.0, 0.0]]);
}

#[test]
fn distance_never_returns() {
    let a = Polygon::<f64>::new([
        [-1.5350399, -0.18596762],
        [-0.33726108, 0.2206358],
        [-0.13836576, 0.42173427],
        [-0.33946428, 0.6206298],
        [-1.1405537, 0.8162205],
        [-1.3405507, 0.81511897],
        [-1.5372429, 0.21402647],
    ])
    .unwrap();
    let b = Polygon::<f64>::new([
        [0.6649223, -0.17384565],
        [0.8649193, -0.1727441],
        [1.0616114, 0.4283484],
        [0.8616146, 0.4272468],
        [0.66271913, 0.22614834],
    ])
    .unwrap();
    assert_near(a.distance(&b), 0.824615581347016, 1e-12);
    assert_near(b.distance(&a), 0.824615581347016, 1e-12);
}

#[test]
fn push_out_lower_end() {
    let a = Polygon::<f32>::new([[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]).unwrap();
    let b = Polygon::<f32>::new([[0.0, 0.0], [1.0, 4.0], [2.0, 4.0], [1.0, 0.0]]).unwrap();
    let hit = b.penetration(&a).unwrap();
    assert_near(hit.depth, 0.9701425001453319, 1e-6);
    assert_near(hit.normal[0] * hit.depth, -0.9411764705882353, 1e-6);
    assert_near(hit.normal[1] * hit.depth, 0.23529411764705882, 1e-6);
}

#[test]
fn push_out_upper_end() {
    let a = Polygon::<f32>::new([[1.0, 3.0], [1.0, 4.0], [2.0, 4.0], [2.0, 3.0]]).unwrap();
    let b = Polygon::<f32>::new([[0.0, 0.0], [1.0, 4.0], [2.0, 4.0], [1.0, 0.0]]).unwrap();
    let hit = b.penetration(&a).unwrap();
    assert_near(hit.depth, 0.9701425001453319, 1e-6);
    assert_near(hit.normal[0] * hit.depth, 0.9411764705882353, 1e-6);
    assert_near(hit.normal[1] * hit.depth, -0.23529411764705882, 1e-6);
}

#[test]
fn distance_from_inner_point_to_outline() {
    let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    assert_eq!(Polygon::new(square).unwrap().signed_distance([0.5, 0.5]), -0.5);
    assert_eq!(Region::new(square).unwrap().signed_distance([0.5, 0.5]), -0.5);
}

#[test]
fn point_in_ring_with_one_ulp_spike() {
    let region = Region::from_parts([[[
        [0.0, 0.0],
        [113.0, 23.0],
        [113.0, 23.000000000000004],
        [113.0, 23.0],
        [0.0, 10.0],
    ]]])
    .unwrap();
    assert!(region.contains_point([1.0, 1.0]));
}

#[test]
fn point_in_hole_of_keyhole_ring() {
    let region = Region::from_parts([[[
        [0.0, 0.0],
        [5.0, 0.0],
        [5.0, 5.0],
        [0.0, 5.0],
        [0.0, 0.0],
        [2.0, 2.0],
        [2.0, 3.0],
        [3.0, 3.0],
        [3.0, 2.0],
        [2.0, 2.0],
    ]]])
    .unwrap();
    assert!(!region.contains_point([2.5, 2.5]));
}

#[test]
fn intersects_frame_of_abutting_bars() {
    let region = Region::from_parts([
        [[[0.0, 0.0], [1.0, 0.0], [1.0, 5.0], [0.0, 5.0]]],
        [[[1.0, 0.0], [9.0, 0.0], [9.0, 1.0], [1.0, 1.0]]],
        [[[1.0, 4.0], [9.0, 4.0], [9.0, 5.0], [1.0, 5.0]]],
        [[[9.0, 0.0], [10.0, 0.0], [10.0, 5.0], [9.0, 5.0]]],
    ])
    .unwrap();
    assert!(!region.contains_point([5.5, 2.5]));
}

#[test]
fn sweep_flush_box_over_tile_seam() {
    let body = Polygon::<f32>::new([[0.25, 0.0], [0.75, 0.0], [0.75, 0.5], [0.25, 0.5]]).unwrap();
    for x in [0.0, 1.0] {
        let tile = Polygon::new([[x, -1.0], [x + 1.0, -1.0], [x + 1.0, 0.0], [x, 0.0]]).unwrap();
        assert_eq!(body.sweep([0.5, 0.0], &tile), None);
    }
}

#[test]
fn sweep_circle_onto_box_corner() {
    let block = Polygon::<f32>::new([[1.0, 39.0], [2.0, 39.0], [2.0, 40.0], [1.0, 40.0]]).unwrap();
    let ball = Circle::new([2.3481255, 40.413624], 0.5).unwrap();
    assert_near(ball.sweep([0.0, -0.10616669], &block).unwrap().time, 0.5154589246544231, 1e-7);
}

#[test]
fn ray_exit_from_square() {
    let square = Polygon::new([[0.0, 0.0], [0.0, 10.0], [10.0, 10.0], [10.0, 0.0]]).unwrap();
    let inside = Polyline::new([[7.0, 9.5], [11.0, 14.0]]).unwrap().clip(&square).unwrap();
    assert!(inside.lines().eq([[[7.0, 9.5], [7.444444444444445, 10.0]]]));
}

#[test]
fn intersects_rotated_box_of_zero_size() {
    let other = Polygon::<f32>::rectangle([50.0, 50.0], [4.0, 4.0], 0.0).unwrap();
    assert!(!other.intersects(&Polygon::rectangle([2.0, 2.0], [0.0, 0.0], 0.0).ok()));
}

#[test]
fn iou_box_thinner_than_ulp() {
    let thin = Polygon::<f32>::rectangle([135.07, 406.72], [7.9445e-7, 1971.1], 1.7708).ok();
    let other = Polygon::rectangle([151.008, 436.2173], [302.0159, 313.7347], 3.1184).ok();
    assert!((thin.iou(&other) - 2.6e-9).abs() <= 1e-5);
}

#[test]
fn capsule_resting_on_box() {
    let block = Polygon::<f32>::new([[0.0, 1.0], [8.0, 1.0], [8.0, 2.0], [0.0, 2.0]]).unwrap();
    let pill = Capsule::new([6.0373735, 2.5], [6.0373735, 3.0], 0.5).unwrap();
    assert_eq!((block.distance(&pill), block.closest_points(&pill)), (0.0, [[6.0373735, 2.0]; 2]));
}
