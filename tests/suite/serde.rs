//! The stored form. The files in `samples/` must open in every later version, and are never edited.

use crate::common::{adversarial_pairs, cases, lattice};
use polyhit::{Bounds, Capsule, Circle, MultiPolyline, Polygon, Polyline, Pose, Region};
use serde::Deserialize;
use serde::de::value::{Error, SeqDeserializer};

#[test]
fn the_sample_files_open_whole_and_are_written_the_same() {
    let text = include_str!("../samples/polygon.json");
    let polygon: Polygon<f64> = serde_json::from_str(text).unwrap();
    assert_eq!(polygon.vertices(), [[-1.5, 0.1], [2.0, -1e-300], [1e300, 7.25], [0.1 + 0.2, 9.0]]);
    assert_eq!(serde_json::to_string(&polygon).unwrap(), text.trim());

    let text = include_str!("../samples/region.json");
    let region: Region<f32> = serde_json::from_str(text).unwrap();
    assert_eq!(
        [0.5, 2.0, 4.0].map(|along| region.contains_point([along, along])),
        [true, false, true]
    );
    assert_eq!(serde_json::to_string(&region).unwrap(), text.trim());
}

#[track_caller]
fn assert_sample<
    S: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
>(
    text: &str,
    value: S,
) {
    assert_eq!(serde_json::from_str::<S>(text).unwrap(), value);
    assert_eq!(serde_json::to_string(&value).unwrap(), text.trim());
}

#[test]
fn the_samples_of_plain_values_open_whole() {
    assert_sample(include_str!("../samples/pose.json"), Pose::<f32>::quarter_turns([1.5, -0.1], 1));
    assert_sample(
        include_str!("../samples/bounds.json"),
        Bounds { min: [-1.5, 0.1], max: [2.0, 9.0] },
    );
}

#[test]
fn the_samples_of_lines_and_round_shapes_open_whole() {
    assert_sample(
        include_str!("../samples/polyline.json"),
        Polyline::new([[0.0, 0.1], [2.0, 0.0], [0.0, 0.1]]).unwrap(),
    );
    assert_sample(
        include_str!("../samples/multi_polyline.json"),
        MultiPolyline::new([
            vec![[0.0, 0.1], [2.0, 0.0]],
            vec![[2.0, 0.0], [3.0, -1.5], [4.0, 1e-300], [2.0, 0.0]],
            vec![[7.25, 9.0]; 2],
        ])
        .unwrap(),
    );
    assert_sample(
        include_str!("../samples/circle.json"),
        Circle::<f32>::new([1.5, -0.1], 2.0).unwrap(),
    );
    assert_sample(
        include_str!("../samples/capsule.json"),
        Capsule::new([1.5, -0.1], [0.0, 3.0], 0.25).unwrap(),
    );
    let error = serde_json::from_str::<Circle<f64>>(r#"{"center":[0,0],"radius":-1}"#).unwrap_err();
    assert!(error.to_string().contains("positive"), "{error}");
}

#[test]
fn a_pose_that_is_read_is_rigid() {
    cases(200).for_each(|mut random| assert_round_trip(Pose::new([1.0, 2.0], random.angle())));
    let read = |sin| {
        serde_json::from_str::<Pose<f64>>(&format!(
            r#"{{"translation":[0,0],"cos":0.707,"sin":{sin}}}"#
        ))
    };
    let [x, y] = read(0.707).unwrap().apply([1.0, 0.0]);
    assert!((x.hypot(y) - 1.0).abs() < 1e-15);
    assert!(read(0.5).unwrap_err().to_string().contains("one angle"));
}

#[track_caller]
fn assert_round_trip<
    S: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
>(
    shape: S,
) {
    assert_eq!(serde_json::from_str::<S>(&serde_json::to_string(&shape).unwrap()).unwrap(), shape);
}

#[test]
fn a_round_trip_is_exact() {
    adversarial_pairs::<f64>(500).for_each(|(shape, ..)| assert_round_trip(shape));
    adversarial_pairs::<f32>(500).for_each(|(shape, ..)| assert_round_trip(shape));
    for mut random in cases(100) {
        let rings = lattice::grow(&mut random, &Vec::new(), 6);
        assert_round_trip(
            Region::from_rings(rings.iter().map(|ring| ring.iter().map(|p| p.map(|v| v as f64))))
                .unwrap(),
        );
    }
}

#[test]
fn a_line_that_is_one_point_survives_a_round_trip() {
    assert_round_trip(Polyline::new([[1.0, 2.0]; 3]).unwrap());
    assert_round_trip(MultiPolyline::new([[[1.0, 2.0]; 2], [[3.0, 4.0]; 2]]).unwrap());
}

#[test]
fn reading_lines_validates_as_their_constructor_does() {
    for (text, cause) in [("[]", "got 0"), ("[[],[]]", "got 0"), ("{}", "lines for a multi")] {
        let message = serde_json::from_str::<MultiPolyline<f64>>(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn an_endless_list_of_empty_lines_is_refused() {
    let lines =
        std::iter::repeat_with(|| SeqDeserializer::<_, Error>::new(std::iter::empty::<f32>()));
    let error =
        MultiPolyline::<f32>::deserialize(SeqDeserializer::<_, Error>::new(lines)).unwrap_err();
    assert!(error.to_string().contains("at most"), "{error}");
}

#[test]
fn reading_validates_as_the_constructors_do() {
    let tidy: Polygon<f64> = serde_json::from_str("[[0,0], [0,2], [0,2], [2,0], [0,0]]").unwrap();
    assert_eq!(tidy.vertices().len(), 3);
    for (text, cause) in [
        ("[[0,0],[4,2],[0,4],[1,2]]", "dent"),
        ("[[0,0],[1,0],[1e300,1]]", "out of range"),
        ("{}", "[x, y] pairs"),
        ("[]", "at least 3"),
    ] {
        let message = serde_json::from_str::<Polygon<f32>>(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let message =
        serde_json::from_str::<Region<f64>>("[[[0,0],[2,2],[1,1]]]").unwrap_err().to_string();
    assert!(message.contains("no area"), "{message}");
}

#[test]
fn a_region_opens_though_the_format_has_moved_its_coordinates_by_an_ulp() {
    for mut random in cases(300) {
        let rings = lattice::grow(&mut random, &Vec::new(), 6);
        let region = Region::from_rings(
            rings.iter().map(|ring| ring.iter().map(|p| p.map(|v| v as f64 + 1.0))),
        )
        .unwrap();
        let mut stored: Vec<Vec<[f64; 2]>> =
            serde_json::from_str(&serde_json::to_string(&region).unwrap()).unwrap();
        stored
            .iter_mut()
            .flatten()
            .flatten()
            .for_each(|v| *v = random.pick(&[*v, v.next_up(), v.next_down()]));
        let opened: Region<f64> =
            serde_json::from_str(&serde_json::to_string(&stored).unwrap()).unwrap();
        assert!(opened.iou(&region) > 1.0 - 1e-12, "{stored:?}");
    }
}

#[test]
fn stored_rings_that_cross_take_their_roles_from_their_winding() {
    let area = |rings: &[Vec<[f64; 2]>]| {
        serde_json::from_str::<Region<f64>>(&serde_json::to_string(rings).unwrap()).unwrap().area()
    };
    let outline = |low: f64, high: f64| crate::common::corners_of_box(low, low, high, high);
    let hole = |low: f64, high: f64| outline(low, high).into_iter().rev().collect::<Vec<_>>();
    assert_eq!(area(&[outline(0.0, 2.0), outline(1.0, 3.0)]), 7.0);
    assert_eq!(area(&[hole(0.0, 2.0), hole(1.0, 3.0)]), 7.0);
    assert_eq!(area(&[outline(0.0, 8.0), hole(1.0, 4.0), hole(3.0, 6.0)]), 47.0);

    // An island that an ulp has taken across the shore of its lake, and one that fills its lake.
    let island = vec![[1.0_f64.next_down(), 2.0], [5.0, 2.0], [5.0, 4.0]];
    assert_eq!(area(&[outline(0.0, 8.0), hole(1.0, 7.0), island]).round(), 32.0);
    let shifted = outline(1.0_f64.next_up(), 7.0_f64.next_up());
    assert_eq!(area(&[outline(0.0, 8.0), hole(1.0, 7.0), shifted]).round(), 64.0);

    // A ring that crosses no other is read by nesting, whatever its winding.
    assert_eq!(area(&[outline(0.0, 4.0), outline(3.0, 5.0), outline(1.0, 2.0)]), 18.0);
}

#[test]
fn a_stored_ring_that_touches_itself_opens_whole() {
    let region: Region<f64> =
        serde_json::from_str("[[[0,0],[2,0],[1,1],[3,1],[2,0],[4,0],[4,4],[0,4]]]").unwrap();
    assert_eq!((region.area(), region.rings().len()), (15.0, 2));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn endless_input_is_refused() {
    let points =
        std::iter::repeat_with(|| SeqDeserializer::<_, Error>::new([0.0_f32; 2].into_iter()));
    let error = Polygon::<f32>::deserialize(SeqDeserializer::<_, Error>::new(points)).unwrap_err();
    assert!(error.to_string().contains("at most"), "{error}");
}
