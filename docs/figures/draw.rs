//! Draws the manual's SVG figures. Every caption and mark comes from a real query.
//!
//! `cargo run --example draw_figures -- docs/figures` writes them there. The default is `target/figures`.

use std::error::Error;
use std::path::PathBuf;

use polyhit::{Location, Polygon, Pose, Region, ShapeIndex};

// Mid tones, which read on light and dark pages alike.
const BLUE: &str = "#3b8fd9";
const ORANGE: &str = "#d97a1e";
const GREEN: &str = "#2e9e5b";
const GREY: &str = "#7d8590";

/// Pixels to a unit, and the size of a panel in pixels.
const SCALE: f64 = 20.0;
const PANEL: [f64; 2] = [240.0, 200.0];

/// A row of panels, each with the origin above its captions and y pointing up.
#[derive(Default)]
struct Figure {
    body: String,
    panels: usize,
}

impl Figure {
    fn pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [(self.panels as f64 + 0.5) * PANEL[0] + x * SCALE, 78.0 - y * SCALE]
    }

    fn path<'a>(&mut self, rings: impl Iterator<Item = &'a [[f64; 2]]>, colour: &str, style: &str) {
        let ring_data = |ring: &[[f64; 2]]| {
            let points: Vec<String> = ring
                .iter()
                .map(|&p| self.pixel(p))
                .map(|[x, y]| format!("{x:.1} {y:.1}"))
                .collect();
            format!("M{}Z", points.join("L"))
        };
        let data: String = rings.map(ring_data).collect();
        self.body += &format!("<path d='{data}' fill='{colour}' stroke='{colour}' {style}/>\n");
    }

    fn polygon(&mut self, polygon: &Polygon<f64>, colour: &str) {
        self.path([polygon.vertices()].into_iter(), colour, "fill-opacity='.25'");
    }

    fn dot(&mut self, point: [f64; 2], colour: &str) {
        let [x, y] = self.pixel(point);
        self.body += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='3.5' fill='{colour}'/>\n");
    }

    fn line(&mut self, points: &[[f64; 2]], colour: &str, width: f64) {
        let points: Vec<String> =
            points.iter().map(|&p| self.pixel(p)).map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        self.body += &format!(
            "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='{width}'/>\n",
            points.join(" ")
        );
    }

    /// Draws two polygons, and their common part if they have one.
    fn pair(&mut self, a: &Polygon<f64>, b: &Polygon<f64>) {
        self.polygon(a, BLUE);
        self.polygon(b, ORANGE);
        if let Some(common) = a.intersection(b) {
            self.path([common.vertices()].into_iter(), GREEN, "fill-opacity='.6' stroke-width='0'");
        }
    }

    /// Ends the panel.
    fn captions(&mut self, lines: [String; 2]) {
        let [x, _] = self.pixel([0.0; 2]);
        for (line, y) in lines.iter().zip([170, 189]) {
            self.body += &format!("<text x='{x}' y='{y}' fill='{GREY}'>{line}</text>\n");
        }
        self.panels += 1;
    }

    fn svg(&self) -> String {
        let (width, height, body) = (self.panels as f64 * PANEL[0], PANEL[1], &self.body);
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             stroke-width='2' stroke-linejoin='round' font-family='monospace' font-size='13' text-anchor='middle'>\n{body}</svg>\n"
        )
    }
}

type Drawing = Result<Figure, polyhit::Error>;

fn plus_sign() -> Drawing {
    let mut figure = Figure::default();
    let bar = |radians: f64| Polygon::rectangle([0.0, 0.0], [6.5, 1.8], radians);
    let star = Polygon::new([[-2.9, -1.7], [2.9, -1.7], [0.0, 3.3]])?;
    let pairs = [
        (bar(0.0)?, bar(std::f64::consts::FRAC_PI_2)?),
        (star.clone(), star.posed(Pose::quarter_turns([0.0, 0.0], 2))?),
        (
            Polygon::rectangle([0.3, 0.2], [2.0, 1.6], 0.5)?,
            Polygon::rectangle([0.0, 0.0], [6.5, 5.0], 0.0)?,
        ),
    ];
    for (a, b) in pairs {
        figure.pair(&a, &b);
        b.vertices().iter().for_each(|&corner| figure.dot(corner, ORANGE));
        figure.captions([
            format!("contains_vertex_of: {}", a.contains_vertex_of(&b)),
            format!("intersects: {}", a.intersects(&b)),
        ]);
    }
    Ok(figure)
}

fn relations() -> Drawing {
    let mut figure = Figure::default();
    let ramp = Polygon::new([[-4.0, -3.0], [4.0, -3.0], [4.0, 1.0]])?;
    for lift in [1.0, 0.0, -1.25] {
        let block = Polygon::new([[-2.0, -2.0], [1.0, -0.5], [0.0, 1.5], [-3.0, 0.0]])?
            .posed(Pose::translation([0.0, lift]))?;
        figure.pair(&ramp, &block);
        let measure = match ramp.distance(&block) {
            0.0 => format!("intersection_area: {:.2}", ramp.intersection_area(&block)),
            distance => format!("distance: {distance:.2}"),
        };
        figure.captions([format!("relate: {:?}", ramp.relate(&block)), measure]);
    }
    Ok(figure)
}

fn push_out() -> Drawing {
    let mut figure = Figure::default();
    let wall = Polygon::rectangle([0.0, -1.6], [9.0, 2.0], 0.2)?;
    let ship = Polygon::new([[0.6, -1.8], [1.6, 1.8], [-1.8, 1.0]])?;
    if let Some(way_out) = wall.penetration(&ship) {
        figure.pair(&wall, &ship);
        figure.captions([
            format!("depth: {:.2}", way_out.depth),
            format!("normal: {:.2?}", way_out.normal),
        ]);
        let pushed = ship.posed(Pose::translation(way_out.push()))?;
        figure.path(
            [ship.vertices()].into_iter(),
            GREY,
            "fill-opacity='0' stroke-width='1' stroke-dasharray='4'",
        );
        figure.pair(&wall, &pushed);
        figure.captions([
            "after push()".into(),
            format!("penetration: {:?}", wall.penetration(&pushed)),
        ]);
    }
    Ok(figure)
}

fn region() -> Drawing {
    let mut figure = Figure::default();
    let shore = vec![[-5.0, -3.0], [5.0, -3.0], [3.0, 0.0], [5.0, 3.0], [-5.0, 3.0]];
    let lake = [[-3.0, -2.0], [1.0, -1.0], [1.0, 2.0], [-3.0, 1.0]];
    let land = Region::from_rings([shore, lake.to_vec()])?;
    figure.path(land.rings(), BLUE, "fill-opacity='.25'");
    for point in (-5..=5).flat_map(|x| (-3..=3).map(move |y| [x, y].map(f64::from))) {
        match land.locate(point) {
            Location::Inside => figure.dot(point, GREEN),
            Location::Boundary => figure.dot(point, ORANGE),
            Location::Outside => {}
        }
    }
    figure.captions(["locate: Inside (green)".into(), "and Boundary (orange)".into()]);
    for boat in [Polygon::rectangle([-1.0, 0.0], [2.2, 1.0], 0.5)?, Polygon::new(lake)?] {
        figure.path(land.rings(), BLUE, "fill-opacity='.25'");
        figure.polygon(&boat, ORANGE);
        figure.captions([
            format!("relate: {:?}", land.relate(&boat)),
            format!("distance: {:.2}", land.distance(&boat)),
        ]);
    }
    Ok(figure)
}

fn scene() -> Drawing {
    let mut figure = Figure::default();
    let floor = (-5..=5).map(|x| Polygon::rectangle([f64::from(x), -3.0], [1.0, 1.0], 0.0));
    let others = [
        Polygon::new([[-5.5, -2.5], [-1.5, -2.5], [-5.5, 0.5]]),
        Polygon::rectangle([5.0, 0.5], [1.0, 6.0], 0.0),
        Polygon::rectangle([2.0, 1.5], [1.4, 1.4], 0.6),
    ];
    let level = ShapeIndex::new(floor.chain(others).collect::<Result<Vec<_>, _>>()?);
    let (body, motion) = (Polygon::rectangle([0.0, 0.0], [1.0, 1.0], 0.0)?, [0.1, -0.25]);
    let step = |&at: &[f64; 2]| {
        Some(level.slide(&body, at, motion, |_| true).position).filter(|&next| next != at)
    };
    let path: Vec<[f64; 2]> = std::iter::successors(Some([-5.0, 3.0]), step).collect();
    level.shapes().iter().for_each(|shape| figure.polygon(shape, BLUE));
    figure.line(&path, GREEN, 2.0);
    for at in [path[0], path[path.len() - 1]] {
        figure.polygon(&body.posed(Pose::translation(at))?, ORANGE);
    }
    figure
        .captions([format!("slide by {motion:?}"), format!("rests at {:?}", path[path.len() - 1])]);

    let (sensor, range) = ([-0.5, 0.0], 3.6);
    level.shapes().iter().for_each(|shape| figure.polygon(shape, BLUE));
    let mut echoes: usize = 0;
    for (y, x) in (0..48).map(|k| (f64::from(k) * 7.5).to_radians().sin_cos()) {
        let hit = level.cast_ray(sensor, [x, y], range, |_| true);
        figure.line(
            &[
                sensor,
                hit.map_or([sensor[0] + range * x, sensor[1] + range * y], |(_, hit)| hit.point),
            ],
            GREY,
            0.5,
        );
        if let Some((_, hit)) = hit {
            figure.dot(hit.point, ORANGE);
            echoes += 1;
        }
    }
    figure.captions(["cast_ray: a lidar scan".into(), format!("{echoes} of 48 rays hit")]);
    Ok(figure)
}

fn main() -> Result<(), Box<dyn Error>> {
    let output_directory =
        std::env::args_os().nth(1).map_or(PathBuf::from("target/figures"), PathBuf::from);
    std::fs::create_dir_all(&output_directory)?;
    for (name, figure) in [
        ("plus-sign", plus_sign()?),
        ("relations", relations()?),
        ("push-out", push_out()?),
        ("region", region()?),
        ("scene", scene()?),
    ] {
        let path = output_directory.join(name).with_extension("svg");
        std::fs::write(&path, figure.svg())?;
        println!("{}", path.display());
    }
    Ok(())
}
