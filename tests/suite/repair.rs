//! `Region::from_parts` and posing, against the rule that they state, in exact arithmetic.

use crate::common::figure::Figure;
use crate::common::holes::{self, Roles};
use crate::common::oracle::{self, Grid, rational, ulp};
use crate::common::random::Random;
use crate::common::{
    Scalar, adversarial, cases, corners_of_box, lattice, outlines, quick_or_full, reach,
};
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use polyhit::{Error, Location, Pose, Region, Relation};

for_both_floats!(
    scribbles_and_lattices_follow_the_rule,
    boxes_that_overlap_nest_and_repeat_follow_the_rule,
    an_edge_that_nothing_crosses_never_moves,
    tight_bundles_and_stars_come_out_valid,
    a_ring_within_rounding_of_a_line_loads,
    any_bit_patterns_come_out_valid,
    posing_never_fails_and_keeps_the_shape,
    a_hole_that_touches_its_outline_can_take_any_turn,
);

type Parts<T> = Vec<Vec<Vec<[T; 2]>>>;

/// No ring touches itself, no edges cross or overlap, and the rings give the same region again.
#[track_caller]
fn assert_valid<T: Scalar>(region: &Region<T>, context: &dyn std::fmt::Debug) {
    let rings: Vec<&[[T; 2]]> = region.rings().collect();
    assert_eq!(
        Region::from_rings(rings.iter().map(|ring| ring.to_vec())).as_ref(),
        Ok(region),
        "{context:?}"
    );
    if rings.concat().len() > 100 {
        return;
    }
    let grid = Grid::holding(&rings);
    let exact: Vec<_> = rings.iter().map(|ring| grid.ring(ring)).collect();
    let edges: Vec<_> = (0..)
        .zip(&exact)
        .flat_map(|(ring, points)| oracle::edges(points).map(move |edge| (ring, edge)))
        .collect();
    for (index, &(ring, e)) in edges.iter().enumerate() {
        for &(other, f) in edges[..index].iter().filter(|(_, f)| oracle::segments_meet(e, *f)) {
            let mut shared: Vec<_> = [e.0, e.1, f.0, f.1]
                .into_iter()
                .filter(|p| oracle::on_segment(e.0, e.1, p) && oracle::on_segment(f.0, f.1, p))
                .collect();
            shared.sort();
            shared.dedup();
            assert!(
                shared.len() == 1 && (ring != other || e.0 == f.1 || e.1 == f.0),
                "{region:?} {context:?}"
            );
        }
    }
}

/// The roles of a part's rings, unless moving its edges by `error` could change them.
fn clear_roles<T: Scalar>(part: &[Vec<[T; 2]>], error: f64) -> Option<Roles> {
    if part.len() == 1 {
        return Some(vec![(0, true)]);
    }
    let grid = Grid::holding(&[&part.concat()]);
    let rings: Vec<_> = part.iter().map(|ring| grid.ring(ring)).collect();
    let sides =
        rings.iter().flat_map(|ring| oracle::edges(ring)).flat_map(|(p, q)| oracle::minus(p, q));
    let perimeter: BigInt = sides.map(|side| side.abs()).sum();
    holes::roles(&rings, &(rational(error) / grid.unscale(One::one(), 1) * perimeter))
}

fn check<T: Scalar>(parts: &Parts<T>, random: &mut Random, ulps: f64) -> Option<Region<T>> {
    let error = ulps * ulp(reach(&parts.concat().concat()));
    let roles: Vec<_> = parts.iter().map(|part| clear_roles(part, error)).collect();
    check_with_roles(parts, &roles, random, ulps)
}

/// Probes that are more than `ulps` from every edge must lie as the rule says.
fn check_with_roles<T: Scalar>(
    parts: &Parts<T>,
    roles: &[Option<Roles>],
    random: &mut Random,
    ulps: f64,
) -> Option<Region<T>> {
    let built = Region::from_parts(parts.clone());
    assert!(matches!(built, Ok(_) | Err(Error::NoArea | Error::EdgesOverlap { .. })), "{parts:?}");
    built.iter().for_each(|region| assert_valid(region, parts));
    let points = parts.concat().concat();
    for _ in 0..12 {
        let [a, b, c] = [(); 3].map(|()| random.pick(&points));
        let probe = [0, 1].map(|k| {
            [(a, 0.5), (b, 0.3), (c, 0.2)]
                .iter()
                .fold(T::zero(), |sum, (p, share)| sum + p[k] * T::from(*share).unwrap())
        });
        let probe = adversarial::cast::<T>(crate::common::wide(probe));
        let grid = Grid::holding(&[&points, &[probe]]);
        let figure = |rings: &[Vec<[T; 2]>]| Figure {
            paths: rings.iter().map(|ring| grid.ring(ring)).collect(),
            has_inside: true,
            radius: Zero::zero(),
        };
        let spot = Figure::point(&grid.point(probe));
        let clearance =
            grid.unscale(oracle::root(&figure(&parts.concat()).squared_clearance(&spot)), 1);
        if clearance > rational(ulps * ulp(reach(&points))) {
            let answers = parts.iter().zip(roles).map(|(part, roles)| {
                let holds =
                    |ring: usize| figure(&part[ring..=ring]).relate(&spot) == Relation::Overlapping;
                match roles {
                    Some(roles) => Some(holes::is_ground(roles, holds)),
                    None => (!(0..part.len()).any(holds)).then_some(false),
                }
            });
            let answers: Vec<Option<bool>> = answers.collect();
            let is_inside = answers.contains(&Some(true));
            if !is_inside && answers.contains(&None) {
                continue;
            }
            let place = built.as_ref().map_or(Location::Outside, |region| region.locate(probe));
            assert_eq!(
                place,
                if is_inside { Location::Inside } else { Location::Outside },
                "{probe:?} {parts:?}"
            );
        }
    }
    built.ok()
}

fn random_parts<T: Scalar>(
    random: &mut Random,
    mut point: impl FnMut(&mut Random) -> [T; 2],
) -> Parts<T> {
    let mut ring =
        |random: &mut Random| (0..random.pick(&[3, 4, 5, 9])).map(|_| point(random)).collect();
    (0..random.pick(&[1, 1, 2, 4]))
        .map(|_| (0..random.pick(&[1, 1, 2])).map(|_| ring(random)).collect())
        .collect()
}

fn scribbles_and_lattices_follow_the_rule<T: Scalar>() {
    for mut random in cases(300) {
        let (size, embed) =
            (random.pick(&[2, 4, 9, 100_000]), lattice::embedding::<T>(&mut random));
        let step = if size > 9 { 1e-4 } else { 1.0 };
        let mut parts =
            random_parts(&mut random, |random| embed(lattice::generate_point(random, size), step));
        let Some(region) = check(&parts, &mut random, 4.0) else { continue };
        random.shuffle(&mut parts);
        parts.iter_mut().flatten().for_each(|ring| ring.reverse());
        assert_eq!(Region::from_parts(parts.clone()), Ok(region), "{parts:?}");
    }
}

/// Boxes on a lattice cross at lattice points, so nothing is rounded and every cell can be checked.
fn boxes_that_overlap_nest_and_repeat_follow_the_rule<T: Scalar>() {
    for mut random in cases(300) {
        let (size, embed) = (random.pick(&[3, 6, 12]), lattice::embedding::<T>(&mut random));
        let mut boxes = vec![[[0, 0], [size as i128; 2]]; random.below(2)];
        for _ in 0..random.pick(&[2, 3, 5, 9]) {
            let [p, q] = [(); 2].map(|()| lattice::generate_point(&mut random, size - 1));
            let fresh = [[0, 1].map(|k| p[k].min(q[k])), [0, 1].map(|k| p[k].max(q[k]) + 1)];
            boxes.push(if boxes.is_empty() || random.below(6) > 0 {
                fresh
            } else {
                random.pick(&boxes)
            });
        }
        random.shuffle(&mut boxes);
        let mut corners = |&[p, q]: &[[i128; 2]; 2]| {
            random.pick(&[[p, [q[0], p[1]], q, [p[0], q[1]]], [q, [q[0], p[1]], p, [p[0], q[1]]]])
        };
        let rings: Vec<_> = boxes.iter().map(&mut corners).collect();
        let exact: Vec<_> =
            rings.iter().map(|ring| ring.map(|p| p.map(BigInt::from)).to_vec()).collect();
        let roles = holes::roles(&exact, &Zero::zero()).unwrap();
        let built = Region::from_parts([rings.iter().map(|ring| ring.map(|p| embed(p, 1.0)))]);
        for cell in (0..(size * size) as i128).map(|k| [k % size as i128, k / size as i128]) {
            let holds = |ring: usize| {
                (0..2).all(|k| (boxes[ring][0][k]..boxes[ring][1][k]).contains(&cell[k]))
            };
            let middle = embed(cell.map(|v| 2 * v + 1), 0.5);
            let is_inside = built.as_ref().is_ok_and(|region| region.contains_point(middle));
            assert_eq!(is_inside, holes::is_ground(&roles, holds), "{cell:?} {boxes:?} {built:?}");
        }
    }
}

/// A shared border has a vertex half way along. Only one half of it is crossed.
fn an_edge_that_nothing_crosses_never_moves<T: Scalar>() {
    for mut random in cases(100) {
        let [x, y] = [random.whole(5, 9), random.whole(10, 30)];
        let ours = vec![[0.0, 0.0], [x, y], [2.0 * x, 2.0 * y], [0.0, 70.0]];
        let tip = [2.0 * x, y * random.between(1.3, 1.7)];
        let intruder = vec![[x, 1.2 * y], tip, [x, 1.6 * y]];
        let parts = random
            .pick(&[&[vec![ours.clone(), intruder.clone()]][..], &[vec![ours], vec![intruder]]])
            .to_vec();
        let cast = |ring: Vec<[f64; 2]>| ring.into_iter().map(adversarial::cast::<T>);
        let region =
            Region::from_parts(parts.into_iter().map(|part| part.into_iter().map(cast))).unwrap();
        let neighbour = Region::new(cast(vec![[0.0, 0.0], [x, 0.0], [x / 2.0, y / 2.0]])).unwrap();
        assert_eq!(region.relate(&neighbour), Relation::Touching, "{region:?}");
        assert_eq!(region.locate(adversarial::cast::<T>([x / 4.0, y / 4.0])), Location::Boundary);
    }
}

/// Millions of pairs of its edges cross, which is past the limit unless they are merged first.
fn a_ring_within_rounding_of_a_line_loads<T: Scalar>() {
    for count in [500, if cfg!(debug_assertions) { 1000 } else { 10_000 }] {
        let ring = outlines::nearly_straight(count).concat();
        let region = Region::from_parts([[ring.into_iter().map(adversarial::cast::<T>)]]).unwrap();
        assert_valid(&region, &count);
        assert!(region.rings().flatten().count() < 4 * count);
        assert!(region.area() < T::from(16).unwrap() * T::epsilon());
    }
}

/// Edges that are a few ulps apart, or that all pass through about one point.
fn tight_bundles_and_stars_come_out_valid<T: Scalar>() {
    for mut random in cases(100) {
        let (centre, angle) = (
            [0, 1].map(|_| random.pick(&[0.0_f64, 0.3, 1000.0])),
            random.pick(&[0.0, 1.0]) * random.angle(),
        );
        let spread = T::epsilon().to_f64().unwrap()
            * (1.0 + centre[0].max(centre[1]))
            * random.pick(&[1.0, 4.0, 30.0]);
        let (is_star, mut side) = (random.below(2) == 0, 1.0);
        let mut ring = Vec::new();
        let mut turn = angle;
        for k in 0..random.pick(&[6, 12, 40]) {
            turn = if is_star && k % 2 == 0 { random.angle() } else { turn };
            side = -side;
            let length = side * random.pick(&[1.0, 1.0, 0.7]);
            let point = [centre[0] + length * turn.cos(), centre[1] + length * turn.sin()];
            ring.push(adversarial::cast::<T>(point.map(|v| v + random.between(-spread, spread))));
        }
        let frame =
            corners_of_box(centre[0] - 2.0, centre[1] - 2.0, centre[0] + 2.0, centre[1] + 2.0);
        let part = vec![ring, frame.into_iter().map(adversarial::cast).collect()];
        check_with_roles(&vec![part], &[Some(vec![(1, true), (0, false)])], &mut random, 16.0)
            .unwrap();
    }
}

fn any_bit_patterns_come_out_valid<T: Scalar>() {
    for mut random in cases(quick_or_full(20, 60)) {
        let pool = adversarial::bit_patterns::<T>(&mut random, 20);
        let parts = random_parts(&mut random, |random| {
            random.pick(&pool).map(|v| v.max(T::min_value()).min(T::max_value()))
        });
        check(&parts, &mut random, 16.0);
    }
}

fn posing_never_fails_and_keeps_the_shape<T: Scalar>() {
    let mut reused =
        Region::new([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(adversarial::cast::<T>)).unwrap();
    for mut random in cases(200) {
        let rings: outlines::Rings = match random.below(4) {
            0 => outlines::island(&mut random, 90),
            1 => outlines::sieve(30),
            _ => lattice::grow(&mut random, &Vec::new(), 6)
                .iter()
                .map(|ring| ring.iter().map(|p| p.map(|v| v as f64)).collect())
                .collect(),
        };
        let shape = Region::from_rings(
            rings.iter().map(|ring| ring.iter().map(|&p| adversarial::cast::<T>(p))),
        )
        .unwrap();
        let far = random.pick(&[0.0, 100.0, 0.02 / T::epsilon().to_f64().unwrap()]);
        let pose = Pose::new(adversarial::cast::<T>([far, -far]), T::from(random.angle()).unwrap());
        let posed = shape.posed(pose).unwrap();
        reused.set_posed(&shape, pose).unwrap();
        assert_valid(&posed, &(&shape, pose));
        let rebuilt = Region::from_rings(posed.rings().map(<[_]>::to_vec)).unwrap();
        assert!(
            reused == posed
                && reused.bounds() == rebuilt.bounds()
                && reused.iou(&rebuilt) == T::one()
        );
        for _ in 0..20 {
            let point =
                adversarial::cast::<T>([random.between(-1.0, 7.0), random.between(-1.0, 7.0)]);
            let gap = shape.signed_distance(point) - reused.signed_distance(pose.apply(point));
            let is_clear = shape.signed_distance(point).abs().to_f64().unwrap()
                > 8.0 * ulp(T::from(far + 20.0).unwrap());
            assert!(
                !is_clear || shape.locate(point) == reused.locate(pose.apply(point)),
                "{shape:?} {pose:?}"
            );
            assert!(far > 100.0 || gap.abs() < T::from(1e-4).unwrap(), "{shape:?} {pose:?}");
        }
        let turned = shape.posed(Pose::quarter_turns([T::zero(); 2], 1));
        assert_eq!(
            turned,
            Region::from_rings(shape.rings().map(|ring| ring.iter().map(|p| [-p[1], p[0]])))
        );
        for (by, error) in
            [(T::infinity(), Error::PlacedOutOfRange), (T::max_value(), Error::Collapsed)]
        {
            assert_eq!(reused.set_posed(&shape, Pose::translation([by; 2])), Err(error));
        }
        assert_eq!(reused, posed);
    }
}

fn a_hole_that_touches_its_outline_can_take_any_turn<T: Scalar>() {
    let rings = [corners_of_box(0.0, 0.0, 10.0, 10.0), vec![[5.0, 0.0], [7.0, 3.0], [3.0, 3.0]]];
    let plate =
        Region::from_rings(rings.map(|ring| ring.into_iter().map(adversarial::cast::<T>))).unwrap();
    for degrees in 0..360 {
        let posed = plate
            .posed(Pose::new(
                adversarial::cast::<T>([100.0; 2]),
                T::from(degrees).unwrap().to_radians(),
            ))
            .unwrap();
        assert!(posed.rings().len() == 2 && (posed.area().to_f64().unwrap() - 94.0).abs() < 1e-3);
    }
}

#[test]
fn tiles_become_one_outline_with_its_holes() {
    let tiles = (0..10_000)
        .filter(|k| k % 303 != 101 || k / 100 == 99)
        .map(|k| [k % 100, k / 100].map(f64::from));
    let tiles: Vec<_> = tiles.map(|[x, y]| corners_of_box(x, y, x + 1.0, y + 1.0)).collect();
    let level = Region::from_parts(tiles.iter().map(|tile| [tile.clone()])).unwrap();
    assert_eq!(
        (level.area(), level.rings().flatten().count()),
        (tiles.len() as f64, 4 * (10_001 - tiles.len()))
    );
    assert_eq!(Region::from_rings(tiles), Ok(level));
}

#[test]
fn any_number_of_rings_can_share_a_wall() {
    let arches = outlines::arches(40_000);
    let region = Region::from_rings(arches.clone()).unwrap();
    assert_eq!((region.area(), region.rings().len()), (10_000.0 * 10_001.0, 5000));
    assert_eq!(Region::from_parts([arches]), Ok(region));

    let bars = Region::from_parts(outlines::bars(40_000).into_iter().map(|bar| [bar])).unwrap();
    assert!(bars.rings().eq([corners_of_box(0.0, 0.0, 19_999.0, 1.0)]));
}

#[test]
fn a_union_of_many_overlapping_parts_has_every_part_and_nothing_else() {
    let mut squares = outlines::stacked_squares(4 * quick_or_full(300, 4000));
    let unite = |squares: &outlines::Rings| {
        Region::from_parts(squares.iter().map(|square| [square.clone()])).unwrap()
    };
    let (union, mut random) = (unite(&squares), Random(2));
    assert_valid(&union, &squares.len());
    for _ in 0..2000 {
        let probe = [(); 2].map(|()| random.pick(&[0.0, 10.7]) + random.between(0.0, 0.3));
        let contains = |square: &Vec<[f64; 2]>| {
            (0..2).all(|k| (square[0][k]..=square[2][k]).contains(&probe[k]))
        };
        assert_eq!(union.contains_point(probe), squares.iter().any(contains), "{probe:?}");
    }
    random.shuffle(&mut squares);
    assert_eq!(unite(&squares), union);
}

/// Every bar is a hole in an earlier one, except the first and the one that it covers by half.
#[test]
fn many_overlapping_rings_of_one_part_follow_the_rule() {
    let count: usize = quick_or_full(1000, 24_000);
    let (bars, middle) = (Region::from_parts([outlines::bars(4 * count)]), (count / 2) as f64);
    let expected = [0.0, middle].map(|x| corners_of_box(x, 0.0, x + 1.0, 1.0));
    assert_eq!(bars, Region::from_rings(expected));
}

/// An outline among more holes than are examined to choose its layer.
#[test]
fn an_island_overrides_every_larger_hole_that_it_overlaps() {
    let holes =
        (0..200).map(|k| corners_of_box(1.0, 1.0, 300.0 + f64::from(k), 300.0 - f64::from(k)));
    let lakes: Vec<_> = holes.chain([corners_of_box(0.0, 0.0, 600.0, 600.0)]).collect();
    let with_island = [&lakes[..], &[corners_of_box(2.0, 2.0, 5.0, 5.0)]].concat();
    let [before, after] = [lakes, with_island].map(|rings| Region::from_parts([rings]).unwrap());
    assert_eq!(after.area(), before.area() + 9.0);
}

#[test]
fn deeply_nested_rings_keep_their_roles_beside_two_that_cross() {
    let square = |half: f64| corners_of_box(-half, -half, half, half);
    let mut rings: Vec<_> = (0..2001).map(|k| square(f64::from(k + 3))).collect();
    let plain = Region::from_rings(rings.clone()).unwrap().area();
    rings.extend([corners_of_box(-2.0, -2.0, 1.0, 1.0), corners_of_box(0.0, 0.0, 2.0, 2.0)]);
    assert_eq!(Region::from_parts([rings]).unwrap().area(), plain - 12.0);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "it meets eight million crossings; run it with --release")]
fn a_scribble_is_refused() {
    let mut random = Random(1);
    let scribble = (0..100_000).map(|_| [random.between(0.0, 1.0), random.between(0.0, 1.0)]);
    assert_eq!(Region::from_parts([[scribble]]), Err(Error::TooManyPoints));
}
