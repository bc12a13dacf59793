//! Conversions to and from geo-types.

use crate::common::{aligned_box, cases, corners_of_box, lattice};
use geo_types::{
    Geometry, Line, LineString, MultiLineString, MultiPoint, MultiPolygon, Rect, Triangle,
};
use polyhit::{Error, MultiPolyline, Polygon, Polyline, Region};

fn square(low: f64, high: f64) -> LineString {
    corners_of_box(low, low, high, high).into()
}

fn parts(rings: &[&[(f64, f64)]]) -> MultiPolygon {
    let part = |rings: &&[(f64, f64)]| {
        let mut rings = rings.iter().map(|&(low, high)| square(low, high));
        geo_types::Polygon::new(rings.next().unwrap(), rings.collect())
    };
    rings.iter().map(part).collect()
}

#[test]
fn convex_shapes_convert_both_ways() {
    let expected = aligned_box::<f64>(0.0, 0.0, 2.0, 2.0);
    let theirs = parts(&[&[(0.0, 2.0)]]);
    assert_eq!(geo_types::Polygon::from(expected.clone()), theirs.0[0]);
    assert_eq!(Polygon::try_from(&theirs.0[0]).as_ref(), Ok(&expected));
    assert_eq!(Polygon::try_from(theirs).as_ref(), Ok(&expected));
    assert_eq!(Region::try_from(Rect::new((2.0, 0.0), (0.0, 2.0))), Ok(Region::from(expected)));
    let triangle = Triangle::new([0.0, 0.0].into(), [0.0, 2.0].into(), [2.0, 0.0].into());
    assert_eq!(Polygon::try_from(triangle).map(|ours| ours.area()), Ok(2.0));
}

#[test]
fn each_hole_comes_back_under_its_own_outline() {
    let theirs = parts(&[
        &[(3.0, 7.0), (4.0, 6.0)],
        &[(20.0, 21.0)],
        &[(0.0, 12.0), (10.0, 11.0), (1.0, 9.0)],
    ]);
    let back = MultiPolygon::from(Region::try_from(theirs).unwrap());
    let starts = |part: &geo_types::Polygon| {
        (part.exterior()[0].x, part.interiors().iter().map(|hole| hole[0].x).collect::<Vec<_>>())
    };
    assert_eq!(
        back.iter().map(starts).collect::<Vec<_>>(),
        [(0.0, vec![1.0, 10.0]), (3.0, vec![4.0]), (20.0, vec![])]
    );
}

#[test]
fn touching_rings_survive_a_round_trip() {
    for mut random in cases(300) {
        let rings = lattice::grow(&mut random, &Vec::new(), 8);
        let region =
            Region::from_rings(rings.iter().map(|ring| ring.iter().map(|p| p.map(|v| v as f64))))
                .unwrap();
        let theirs = MultiPolygon::from(&region);
        for ring in theirs.iter().flat_map(|part| part.interiors().iter().chain([part.exterior()]))
        {
            assert_eq!(Region::from_slice(&ring.0).unwrap().rings().len(), 1, "{rings:?}");
        }
        let areas = theirs.iter().map(|part| Region::try_from(part).unwrap().area());
        assert_eq!(areas.sum::<f64>(), region.area(), "{rings:?}");
        assert_eq!(Region::try_from(theirs), Ok(region));
    }
}

#[test]
fn imperfect_shapes_and_geometries_are_read_as_parts() {
    let area =
        |rings: &[&[(f64, f64)]]| Region::try_from(Geometry::from(parts(rings))).unwrap().area();
    assert_eq!(area(&[&[(0.0, 4.0), (5.0, 6.0)]]), 17.0);
    assert_eq!(area(&[&[(2.0, 3.0), (0.0, 6.0)]]), 35.0);
    assert_eq!(area(&[&[(0.0, 9.0)], &[(1.0, 8.0)]]), 81.0);
}

fn collection(members: &[&Geometry]) -> Geometry {
    Geometry::GeometryCollection(members.iter().copied().cloned().collect())
}

#[test]
fn a_member_that_the_target_cannot_hold_is_named() {
    let dot = Geometry::Point((7.0, 7.0).into());
    let line = Geometry::LineString(square(0.0, 2.0));
    let area = Geometry::Rect(Rect::new((0.0, 0.0), (2.0, 2.0)));
    let wrong = |kind, member| Some(Error::WrongGeometry { kind, member });
    let no_points = Some(Error::TooFewPoints { count: 0 });
    for (geometry, as_area, as_line) in [
        (collection(&[&area, &line]), wrong("LineString", Some(1)), wrong("Rect", Some(0))),
        (collection(&[&dot, &area]), wrong("Point", Some(0)), wrong("Point", Some(0))),
        (
            collection(&[&collection(&[&line, &line]), &collection(&[]), &collection(&[&area])]),
            wrong("LineString", Some(0)),
            wrong("Rect", Some(2)),
        ),
        (dot.clone(), wrong("Point", None), wrong("Point", None)),
        (collection(&[]), no_points, no_points),
    ] {
        assert_eq!(Polygon::try_from(&geometry).err(), as_area, "{geometry:?}");
        assert_eq!(Region::try_from(&geometry).err(), as_area, "{geometry:?}");
        assert_eq!(Polyline::try_from(&geometry).err(), as_line, "{geometry:?}");
        assert_eq!(MultiPolyline::try_from(&geometry).err(), as_line, "{geometry:?}");
    }
    let message = Region::try_from(collection(&[&area, &line])).unwrap_err().to_string();
    assert!(message.starts_with("member 1 of the collection is a LineString"), "{message}");
}

#[test]
fn an_empty_member_of_another_kind_is_no_loss() {
    let no_points = Geometry::MultiPoint(MultiPoint(Vec::new()));
    let no_line = Geometry::LineString(LineString(Vec::new()));
    let no_area = Geometry::MultiPolygon(parts(&[]));
    let area = Geometry::Rect(Rect::new((0.0, 0.0), (2.0, 2.0)));
    let mixed = collection(&[&no_points, &no_line, &area]);
    assert_eq!(Polygon::try_from(&mixed), Ok(aligned_box(0.0, 0.0, 2.0, 2.0)));
    assert_eq!(Polygon::try_from(&mixed).map(Region::from), Region::try_from(mixed));
    let mixed = collection(&[&no_area, &no_line, &square(0.0, 2.0).into()]);
    assert_eq!(Polyline::try_from(mixed).map(LineString::from), Ok(square(0.0, 2.0)));
}

#[test]
fn several_lines_convert_both_ways() {
    let (segment, point) = (Line::new((0.0, 1.0), (2.0, 3.0)), Line::new((5.0, 5.0), (5.0, 5.0)));
    let theirs = MultiLineString(vec![segment.into(), square(0.0, 2.0), point.into()]);
    let ours = MultiPolyline::try_from(&theirs).unwrap();
    assert!(ours.lines().map(<[_]>::len).eq([2, 4, 1]));
    assert_eq!(MultiLineString::from(&ours), theirs);
    let rest = Geometry::MultiLineString(MultiLineString(theirs.0[1..].to_vec()));
    assert_eq!(MultiPolyline::try_from(collection(&[&segment.into(), &rest])), Ok(ours));
    assert_eq!(MultiPolyline::try_from(segment), MultiPolyline::new([[[0.0, 1.0], [2.0, 3.0]]]));
    assert_eq!(MultiPolyline::try_from(&theirs.0[0]), MultiPolyline::try_from(segment));
    assert_eq!(Polyline::try_from(point).map(LineString::from), Ok(point.into()));
    assert_eq!(Polyline::try_from(rest), Err(Error::SeveralLines));
    assert!(Error::SeveralLines.to_string().contains("`MultiPolyline`"));
}

#[test]
fn a_bad_point_is_located_through_all_the_members() {
    let bad = LineString::from(vec![[0.0, 0.0], [0.0, 0.0], [f64::NAN, 0.0]]);
    let two = MultiLineString(vec![square(0.0, 1.0), LineString(Vec::new())]);
    assert_eq!(
        MultiPolyline::try_from(collection(&[&two.into(), &bad.clone().into()])),
        Err(Error::BadLinePoint { line: 2, index: 2 })
    );
    assert_eq!(Polyline::try_from(Geometry::from(bad)), Err(Error::NotFinite { index: 2 }));
}

#[test]
fn what_is_not_one_convex_ring_is_no_polygon() {
    assert_eq!(Polygon::try_from(parts(&[&[(0.0, 9.0), (1.0, 8.0)]])), Err(Error::SeveralRings));
    assert!(Error::SeveralRings.to_string().contains("`Region`"));
    assert_eq!(Polygon::try_from(Rect::new((0.0, 0.0), (0.0, 2.0))), Err(Error::Collinear));
    assert_eq!(Region::try_from(parts(&[])), Err(Error::TooFewPoints { count: 0 }));
}

#[test]
fn lines_convert_both_ways() {
    assert_eq!(Polyline::try_from(square(0.0, 2.0)).map(LineString::from), Ok(square(0.0, 2.0)));
    assert_eq!(
        Polyline::try_from(Line::new((0.0, 1.0), (2.0, 3.0))),
        Polyline::new([[0.0, 1.0], [2.0, 3.0]])
    );
}

#[test]
fn an_empty_polygon_has_too_few_points() {
    let empty: geo_types::Polygon = geo_types::Polygon::new(LineString(Vec::new()), Vec::new());
    assert_eq!(Region::try_from(&empty), Err(Error::TooFewPoints { count: 0 }));
    assert_eq!(Polygon::try_from(&empty), Err(Error::TooFewPoints { count: 0 }));
}

/// The polygon whose exterior is the first box and whose interiors are the rest.
fn convert_boxes(boxes: &[[f64; 4]]) -> Result<Region<f64>, Error> {
    let mut rings = boxes.iter().map(|&[a, b, c, d]| LineString::from(corners_of_box(a, b, c, d)));
    Region::try_from(geo_types::Polygon::new(rings.next().unwrap(), rings.collect()))
}

#[test]
fn an_interior_ring_that_crosses_its_exterior_removes_the_shared_area() {
    let exterior: [f64; 4] = [0.0, 0.0, 10.0, 10.0];
    for (interior, area) in [
        ([8.0, 4.0, 12.0, 6.0], 96.0),
        ([8.5, 4.0, 12.5, 6.0], 102.0),
        ([8.0, -5.0, 28.0, 15.0], 460.0),
        ([1.0, -1.0, 11.0, 11.0], 10.0),
    ] {
        let region = convert_boxes(&[exterior, interior]).unwrap();
        assert_eq!((region.area(), region.contains_point([9.0, 5.0])), (area, false));
    }
    // A ring in the added part is a hole, and a ring in the removed part is an island.
    let boxes = [exterior, [7.0, 2.0, 17.0, 8.0], [12.0, 3.0, 14.0, 5.0], [8.0, 3.0, 9.0, 4.0]];
    assert_eq!(convert_boxes(&boxes).unwrap().area(), 100.0 - 18.0 + 42.0 - 4.0 + 1.0);
}

#[test]
fn any_box_that_crosses_its_exterior_follows_the_rule() {
    let compute_area = |[a, b, c, d]: [f64; 4]| (c - a).max(0.0) * (d - b).max(0.0);
    for mut random in cases(500) {
        let [exterior, interior] = [(); 2].map(|()| {
            let [x, y, width, height] = [(); 4].map(|()| random.whole(1, 6));
            [x, y, x + width, y + height]
        });
        let shared: f64 = compute_area([0, 1, 2, 3].map(|k| {
            if k < 2 { exterior[k].max(interior[k]) } else { exterior[k].min(interior[k]) }
        }));
        let [inside, outside] = [exterior, interior].map(|ring| compute_area(ring) - shared);
        if shared > 0.0 && inside > 0.0 && outside > 0.0 {
            let expected: f64 = inside + if outside > shared { outside } else { 0.0 };
            let area = convert_boxes(&[exterior, interior]).map(|region| region.area());
            assert_eq!(area, Ok(expected), "{exterior:?} {interior:?}");
        }
    }
}

#[test]
fn a_geometry_converts_to_the_shape_of_its_kind() {
    use polyhit::AnyShape;
    let convert = |text: &str| {
        AnyShape::<f64>::try_from(
            <Geometry as wkt::TryFromWkt<f64>>::try_from_wkt_str(text).unwrap(),
        )
    };
    assert_eq!(convert("POINT(1 2)"), Ok([1.0, 2.0].into()));
    assert!(matches!(convert("LINESTRING(0 0, 1 1)"), Ok(AnyShape::Polyline(_))));
    assert!(matches!(convert("POLYGON((0 0, 1 0, 0 1, 0 0))"), Ok(AnyShape::Region(_))));
    let expected = MultiPolyline::new([vec![[5.0, 5.0]], vec![[0.0, 0.0], [1.0, 1.0]]]).unwrap();
    assert_eq!(
        convert("GEOMETRYCOLLECTION(POINT(5 5), LINESTRING(0 0, 1 1))"),
        Ok(expected.into())
    );
    let mixed = convert("GEOMETRYCOLLECTION(POLYGON((0 0, 1 0, 0 1, 0 0)), POINT(5 5))");
    assert_eq!(mixed, Err(Error::WrongGeometry { kind: "Point", member: Some(1) }));
    let not_finite = Geometry::Point(geo_types::Point::new(f64::NAN, 0.0));
    assert_eq!(AnyShape::try_from(not_finite), Err(Error::NotFinite { index: 0 }));
}
