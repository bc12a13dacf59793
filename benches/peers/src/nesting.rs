//! A nesting search among up to 100 parts, beside jagua-rs with its fail-fast poles.

use std::sync::Arc;

use jagua_rs::collision_detection::hazards::filter::NoFilter;
use jagua_rs::collision_detection::hazards::{BasicHazardEntity, Hazard};
use jagua_rs::collision_detection::{CDEConfig, CDEngine};
use jagua_rs::geometry::Transformation;
use jagua_rs::geometry::fail_fast::SPSurrogateConfig;
use jagua_rs::geometry::geo_traits::TransformableFrom;
use jagua_rs::geometry::primitives::{Point, Rect, SPolygon};
use polyhit::{Pose, Region, ShapeIndex};

use crate::common::outlines;
use crate::common::random::Random;
use crate::common::timer::{Comparison, is_selected};
use crate::common::workloads::cast;
use crate::files::shape_files;

pub fn run() {
    let mut random = Random(4);
    for count in [5, 12, 50, 200, 1000] {
        let part = |_| {
            Region::new(outlines::island(&mut random, count)[0].iter().map(|&p| cast(p))).unwrap()
        };
        compare(&count.to_string(), &(0..20).map(part).collect::<Vec<_>>());
    }
    for (name, shapes) in shape_files().iter().filter(|(name, _)| name.starts_with("nesting")) {
        let scaled = |shape: &geo::MultiPolygon| {
            let whole: Region<f64> = Region::from_slice(&shape.0[0].exterior().0).unwrap();
            let (centre, size) = (whole.centroid(), whole.area().sqrt());
            Region::new(
                whole.rings().flatten().map(|p| cast([0, 1].map(|k| (p[k] - centre[k]) / size))),
            )
            .ok()
        };
        compare(name, &shapes.iter().filter_map(scaled).collect::<Vec<_>>());
    }
}

fn theirs(part: &Region<f32>) -> SPolygon {
    SPolygon::new(part.rings().flatten().map(|&[x, y]| Point(x, y)).collect()).unwrap()
}

/// The setting in jagua-rs's README.
const POLES: SPSurrogateConfig = SPSurrogateConfig {
    n_pole_limits: [(100, 0.0), (20, 0.75), (10, 0.90)],
    ff_pole_area_ratio: 0.5,
};

/// The number of poses that are tried for a part before it is put back.
const SAMPLES: usize = 100;

/// (position, angle)
type Placing = ([f32; 2], f32);

fn compare(workload: &str, parts: &[Region<f32>]) {
    // On the crowded sheet few poses fit, and on the loose one about half do.
    for (sheet, side) in [("crowded", 16.0), ("loose", 30.0)] {
        let name = format!("nesting f32 {sheet} {workload}");
        if is_selected(&name) {
            search(&name, parts, side);
        }
    }
    let name = format!("nesting_set_posed f32 {workload}");
    if is_selected(&name) {
        let models: Vec<SPolygon> = parts.iter().map(theirs).collect();
        let (mut ours, mut rivals) = (parts.to_vec(), models.clone());
        let (pose, transformation) =
            (Pose::new([3.0, 4.0], 0.7), transformation(([3.0, 4.0], 0.7)));
        Comparison::new(&name, parts.len())
            .enter("polyhit", |i| ours[i].set_posed(&parts[i], pose).is_ok())
            .enter("jagua-rs", |i| rivals[i].transform_from(&models[i], &transformation).area())
            .run();
    }
}

fn transformation(([x, y], angle): Placing) -> Transformation {
    Transformation::from_rotation(angle).translate((x, y))
}

/// Each question takes one part off the sheet, counts the sampled poses that fit, and puts it back.
fn search(name: &str, parts: &[Region<f32>], side: f64) {
    let mut random = Random(7);
    let mut placing = || -> Placing {
        (cast([random.between(0.0, side), random.between(0.0, side)]), random.angle() as f32)
    };
    let mut index: ShapeIndex<Region<f32>> = ShapeIndex::default();
    let mut kinds: Vec<usize> = Vec::new();
    for kind in (0..parts.len()).cycle().take(20_000) {
        let (at, angle) = placing();
        let part = parts[kind].posed(Pose::new(at, angle)).unwrap();
        if kinds.len() < 100 && index.intersecting(&part).next().is_none() {
            index.push(part);
            kinds.push(kind);
        }
    }
    let samples: Vec<[Placing; SAMPLES]> =
        kinds.iter().map(|_| [(); SAMPLES].map(|()| placing())).collect();

    let sheet = Rect::try_new(-9.0, -9.0, side as f32 + 9.0, side as f32 + 9.0).unwrap();
    let outside = Arc::new(SPolygon::new(sheet.corners().to_vec()).unwrap());
    let outside = vec![Hazard::new(BasicHazardEntity::Exterior, outside)];
    let mut engine = CDEngine::new(sheet, outside, CDEConfig { item_surrogate_config: POLES });
    for (idx, part) in index.shapes().iter().enumerate() {
        engine
            .register_hazard(Hazard::new(BasicHazardEntity::Hole { idx }, Arc::new(theirs(part))));
    }
    // The copies that are moved have no poles, so that moving them costs no more than it must.
    let models: Vec<SPolygon> = parts.iter().map(theirs).collect();
    let (mut their_copies, mut with_poles) = (models.clone(), models.clone());
    with_poles.iter_mut().for_each(|model| model.generate_surrogate(POLES).unwrap());

    let insides: Vec<[f32; 2]> = parts.iter().map(Region::interior_point).collect();
    let (mut our_copies, mut positions): (_, Vec<usize>) =
        (parts.to_vec(), (0..kinds.len()).collect());
    let mut placed = positions.clone();
    Comparison::new(name, kinds.len())
        .enter("polyhit", |i| {
            let (kind, position) = (kinds[i], positions[i]);
            let taken = index.swap_remove(position);
            let fits = |&&(at, angle): &&Placing| {
                let pose = Pose::new(at, angle);
                index.containing(pose.apply(insides[kind])).next().is_none()
                    && our_copies[kind].set_posed(&parts[kind], pose).is_ok()
                    && index.intersecting(&our_copies[kind]).next().is_none()
            };
            let count = samples[i].iter().filter(fits).count();
            index.push(taken);
            let last = placed.len() - 1;
            placed.swap(position, last);
            (positions[placed[position]], positions[i]) = (position, last);
            count as u32
        })
        .enter("jagua-rs", |i| {
            let kind = kinds[i];
            let taken = engine.deregister_hazard_by_entity(BasicHazardEntity::Hole { idx: i });
            let fits = |&&placing: &&Placing| {
                let pose = transformation(placing);
                !engine.detect_surrogate_collision(with_poles[kind].surrogate(), &pose, &NoFilter)
                    && !engine.detect_poly_collision(
                        their_copies[kind].transform_from(&models[kind], &pose),
                        &NoFilter,
                    )
            };
            let count = samples[i].iter().filter(fits).count();
            engine.register_hazard(taken);
            count as u32
        })
        .run();
}
