//! Polylines against regions, beside geo and tg.

use std::any::type_name;

use geo::{
    BooleanOps, Euclidean, Intersects, Length, LineString, MapCoords, MonotoneChainLineString,
    MonotoneChainMultiPolygon, MultiLineString, MultiPolygon,
};
use polyhit::{Polyline, Region};

use crate::common::outlines;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::{cast, moved, wide};
use crate::files::{line_files, shape_files};
use crate::regions::islands;
use crate::rivals::{Scalar, boxes_meet};

pub fn run<T: Scalar>() {
    let mut random = Random(3);
    let road = |_| {
        let site = [random.between(0.0, 14.0), random.between(0.0, 14.0)];
        moved(&outlines::island(&mut random, 300)[0][..100], site).into()
    };
    compare::<T>("islands", &(0..300).map(road).collect::<Vec<_>>(), &islands(1000));
    compare_lengths::<T>();
    for (_, lines) in line_files() {
        for (name, shapes) in shape_files().iter().filter(|(name, _)| name.starts_with("ne_")) {
            compare::<T>(name, &lines, shapes);
        }
    }
}

fn compare_lengths<T: Scalar>() {
    for count in [5, 300] {
        let name = format!("line_length {} {count}", type_name::<T>());
        if is_selected(&name) {
            let generate_line = |seed| {
                outlines::island(&mut Random(seed), count)
                    .remove(0)
                    .into_iter()
                    .map(cast::<T>)
                    .collect()
            };
            let lines: Vec<LineString<T>> = (0..200).map(generate_line).collect();
            let polylines: Vec<Polyline<T>> =
                lines.iter().map(|line| line.try_into().unwrap()).collect();
            Comparison::new(&name, lines.len())
                .enter("polyhit", |i| wide(polylines[i].length()))
                .enter("geo", |i| wide(Euclidean.length(&lines[i])))
                .run();
        }
    }
}

fn compare<T: Scalar>(workload: &str, lines: &[LineString], shapes: &[MultiPolygon]) {
    let chords = lines.iter().flat_map(|line| {
        line.0.chunks(12).map(|part| LineString(vec![part[0], part[part.len() - 1]]))
    });
    for (kind, lines) in [("lines", lines.to_vec()), ("segments", chords.collect())] {
        let name = format!("line_intersects {} {kind} {workload}", type_name::<T>());
        let clip_name = name.replace("intersects", "clip");
        if !is_selected(&name) && !is_selected(&clip_name) {
            continue;
        }
        let round = |c: geo::Coord| geo::Coord::from(cast::<T>(c.into()));
        let mut lines: Vec<LineString<T>> =
            lines.iter().map(|line| line.map_coords(round)).collect();
        lines.retain(|line| Polyline::try_from(line).is_ok());
        let shapes: Vec<MultiPolygon<T>> =
            shapes.iter().map(|shape| shape.map_coords(round)).collect();
        let roads: Vec<Polyline<T>> = lines.iter().map(|line| line.try_into().unwrap()).collect();
        let zones: Vec<Region<T>> = shapes.iter().map(|shape| shape.try_into().unwrap()).collect();
        let all = (0..roads.len()).flat_map(|i| (0..zones.len()).map(move |j| (i, j)));
        let pairs: Vec<(usize, usize)> = all
            .filter(|&(i, j)| boxes_meet(roads[i].bounds(), zones[j].bounds()))
            .take(2000)
            .collect();
        if is_selected(&clip_name) {
            let lines: Vec<_> =
                lines.iter().map(|line| MultiLineString(vec![line.clone()])).collect();
            Comparison::new(&clip_name, pairs.len())
                .enter("polyhit", |k| roads[pairs[k].0].clip(&zones[pairs[k].1]).is_some())
                .enter("geo", |k| !shapes[pairs[k].1].clip(&lines[pairs[k].0], false).0.is_empty())
                .run();
        }
        if !is_selected(&name) {
            continue;
        }
        let line_chains: Vec<_> = lines.iter().map(MonotoneChainLineString::from).collect();
        let chains: Vec<_> = shapes.iter().map(MonotoneChainMultiPolygon::from).collect();
        let comparison = Comparison::new(&name, pairs.len())
            .enter("polyhit", |k| roads[pairs[k].0].intersects(&zones[pairs[k].1]))
            .enter("geo", |k| lines[pairs[k].0].intersects(&shapes[pairs[k].1]))
            .enter("geo chains", |k| line_chains[pairs[k].0].intersects(&chains[pairs[k].1]));
        #[cfg(feature = "tg")]
        let comparison =
            [("tg", tg_geom::IndexKind::Natural), ("tg stripes", tg_geom::IndexKind::YStripes)]
                .into_iter()
                .fold(comparison, |comparison, (rival, kind)| {
                    use wkt::ToWkt;
                    let widen = |c: geo::Coord<T>| {
                        geo::Coord::from([c.x, c.y].map(crate::common::workloads::wide))
                    };
                    let parse = |text: String| tg_geom::Geom::from_wkt_ix(&text, kind).unwrap();
                    let lines: Vec<_> = lines
                        .iter()
                        .map(|line| parse(line.map_coords(widen).wkt_string()))
                        .collect();
                    let shapes: Vec<_> = shapes
                        .iter()
                        .map(|shape| parse(shape.map_coords(widen).wkt_string()))
                        .collect();
                    let pairs = &pairs;
                    comparison
                        .enter(rival, move |k| lines[pairs[k].0].intersects(&shapes[pairs[k].1]))
                });
        comparison.run();
    }
}
