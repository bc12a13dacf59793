//! Random rings on a small grid, and brute-force answers about them in whole numbers.

use std::cmp::Ordering;

use polyhit::Location;

use super::random::Random;
use super::{Scalar, adversarial};

pub type LatticePoint = [i128; 2];
pub type Rings = Vec<Vec<LatticePoint>>;

fn height(a: LatticePoint, b: LatticePoint, p: LatticePoint) -> i128 {
    (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
}

fn on_edge((a, b): (LatticePoint, LatticePoint), p: LatticePoint) -> bool {
    height(a, b, p) == 0 && a.min(b) <= p && p <= a.max(b)
}

pub fn edges(rings: &[Vec<LatticePoint>]) -> Vec<(LatticePoint, LatticePoint)> {
    rings
        .iter()
        .flat_map(|ring| super::oracle::edges(ring))
        .map(|(&a, &b)| (a, b))
        .filter(|(a, b)| a != b)
        .collect()
}

fn straddles((a, b): (LatticePoint, LatticePoint), (c, d): (LatticePoint, LatticePoint)) -> bool {
    height(a, b, c) * height(a, b, d) < 0
}

fn is_flat(ring: &[LatticePoint]) -> bool {
    ring.iter().all(|&a| ring.iter().all(|&b| height(ring[0], a, b) == 0))
}

/// Lattice points are multiplied by this to make room for points between them.
pub const FINE: i128 = 4000;

/// Points just beside the middle of each step of each edge. Unless edges cross, every patch has one.
pub fn probes(rings: &Rings) -> Vec<LatticePoint> {
    let mut probes = Vec::new();
    for (a, b) in edges(rings) {
        let run = [b[0] - a[0], b[1] - a[1]];
        let steps = (1..=run[0].abs().max(run[1].abs()))
            .rfind(|n| run[0] % n == 0 && run[1] % n == 0)
            .unwrap();
        for (step, side) in (0..steps).flat_map(|step| [(step, 1), (step, -1)]) {
            let middle = [0, 1].map(|k| a[k] * FINE + run[k] / steps * (step * FINE + FINE / 2));
            probes.push([middle[0] - side * run[1], middle[1] + side * run[0]]);
        }
    }
    probes
}

/// How often a ring winds round a point of the fine lattice.
pub fn winding(ring: &[LatticePoint], p: LatticePoint) -> i128 {
    let fine = |spot: LatticePoint| spot.map(|v| v * FINE);
    let above = |&(a, b): &(LatticePoint, LatticePoint)| {
        (a[0] <= p[0]) != (b[0] <= p[0]) && height(a.min(b), a.max(b), p) < 0
    };
    let all = super::oracle::edges(ring).map(|(&a, &b)| (fine(a), fine(b)));
    all.filter(above).map(|(a, b)| (a[0] - b[0]).signum()).sum()
}

/// No edges cross, each ring goes once round what it encloses, and any two nest or lie apart.
pub fn has_one_reading(rings: &Rings) -> bool {
    let rings: Rings = rings.iter().filter(|ring| !is_flat(ring)).cloned().collect();
    let (all, probes) = (edges(&rings), probes(&rings));
    let windings: Vec<Vec<i128>> =
        rings.iter().map(|ring| probes.iter().map(|&p| winding(ring, p)).collect()).collect();
    let goes_once = |turns: &Vec<i128>| {
        [1, -1].iter().any(|way| turns.iter().all(|turn| [0, *way].contains(turn)))
    };
    let nest = |a: &Vec<i128>, b: &Vec<i128>| {
        let has = |place| a.iter().zip(b).any(|(&a, &b)| (a != 0, b != 0) == place);
        !has((true, true)) || has((true, false)) != has((false, true))
    };
    !all.iter().any(|&e| all.iter().any(|&f| straddles(e, f) && straddles(f, e)))
        && windings.iter().all(goes_once)
        && (0..rings.len()).all(|i| (0..i).all(|j| nest(&windings[i], &windings[j])))
        && (0..probes.len()).any(|k| windings.iter().map(|turns| turns[k]).sum::<i128>() % 2 != 0)
}

/// Whether the rings touch at most at points, by every pair of edges and every pair of passes through a vertex.
pub fn is_valid(rings: &Rings) -> bool {
    let all = edges(rings);
    let clash = |e: (LatticePoint, LatticePoint), f: (LatticePoint, LatticePoint)| {
        let collinear = height(e.0, e.1, f.0) == 0 && height(e.0, e.1, f.1) == 0;
        let shared = e.0.min(e.1).max(f.0.min(f.1)) < e.0.max(e.1).min(f.0.max(f.1));
        (collinear && shared) || (straddles(e, f) && straddles(f, e))
    };
    if rings.iter().any(|ring| is_flat(ring))
        || (0..all.len()).any(|i| (0..i).any(|j| clash(all[i], all[j])))
    {
        return false;
    }
    all.iter().all(|&(at, _)| {
        // Directions on this grid are far enough apart for rounded angles to order them.
        let angle = |to: LatticePoint| ((to[1] - at[1]) as f64).atan2((to[0] - at[0]) as f64);
        let mut passes = Vec::new();
        for ring in rings {
            for (&(from, to), &(_, onward)) in
                super::oracle::edges(&edges(std::slice::from_ref(ring)))
            {
                if from != at && on_edge((from, to), at) {
                    passes.push([angle(from), angle(if to == at { onward } else { to })]);
                }
            }
        }
        let parts = |[a, b]: [f64; 2], ray: f64| a.min(b) < ray && ray < a.max(b);
        (0..passes.len()).all(|i| {
            (0..i).all(|j| parts(passes[i], passes[j][0]) == parts(passes[i], passes[j][1]))
        })
    })
}

pub fn locate(rings: &Rings, p: LatticePoint) -> Location {
    let all = edges(rings);
    let above = all
        .iter()
        .filter(|&&(a, b)| (a[0] <= p[0]) != (b[0] <= p[0]) && height(a.min(b), a.max(b), p) < 0);
    match (all.iter().any(|&edge| on_edge(edge, p)), above.count() % 2) {
        (true, _) => Location::Boundary,
        (_, 1) => Location::Inside,
        _ => Location::Outside,
    }
}

pub fn boundaries_meet(a: &Rings, b: &Rings) -> bool {
    let meet = |e: (LatticePoint, LatticePoint), f: (LatticePoint, LatticePoint)| {
        on_edge(e, f.0) || on_edge(f, e.0) || (straddles(e, f) && straddles(f, e))
    };
    let theirs = edges(b);
    edges(a).into_iter().any(|e| theirs.iter().any(|&f| meet(e, f)))
}

/// Which of the four ways to be in or out of `a` (1) and `b` (2) some open patch of the plane has.
///
/// Between two neighbouring x of vertices and crossings, the edges are stacked. Going up through them
/// visits every patch.
pub fn patches(a: &Rings, b: &Rings) -> [bool; 4] {
    let by_value = |p: &(i128, i128), q: &(i128, i128)| (p.0 * q.1).cmp(&(q.0 * p.1));
    let (ours, theirs) = (edges(a), edges(b));
    let mut xs: Vec<(i128, i128)> = ours.iter().chain(&theirs).map(|edge| (edge.0[0], 1)).collect();
    for &e in &ours {
        for &f in theirs.iter().filter(|&&f| straddles(e, f) && straddles(f, e)) {
            let (start, end) = (height(f.0, f.1, e.0).abs(), height(f.0, f.1, e.1).abs());
            xs.push((e.0[0] * end + e.1[0] * start, start + end));
        }
    }
    xs.sort_by(by_value);
    xs.dedup_by(|p, q| by_value(p, q) == Ordering::Equal);
    let mut seen = [false; 4];
    for pair in xs.windows(2) {
        let (x, scale) = (pair[0].0 + pair[1].0, pair[0].1 + pair[1].1);
        let tagged = ours.iter().map(|edge| (edge, 1)).chain(theirs.iter().map(|edge| (edge, 2)));
        let mut stack: Vec<((i128, i128), usize)> = tagged
            .map(|(&(p, q), owner)| (p.min(q), p.max(q), owner))
            .filter(|(p, q, _)| p[0] * scale < x && x < q[0] * scale)
            .map(|(p, q, owner)| {
                ((p[1] * (q[0] * scale - x) + q[1] * (x - p[0] * scale), q[0] - p[0]), owner)
            })
            .collect();
        stack.sort_by(|p, q| by_value(&p.0, &q.0));
        let mut state = 0;
        for level in stack.chunk_by(|p, q| by_value(&p.0, &q.0).is_eq()) {
            state = level.iter().fold(state, |state, (_, owner)| state ^ owner);
            seen[state] = true;
        }
    }
    seen
}

pub fn generate_point(random: &mut Random, size: usize) -> LatticePoint {
    [random.below(size + 1) as i128, random.below(size + 1) as i128]
}

/// One random change: a new small ring, or a new point in a ring, often at a vertex that is there already.
pub fn change(random: &mut Random, rings: &Rings, others: &Rings, size: usize) -> Rings {
    let known: Vec<LatticePoint> = rings.iter().chain(others).flatten().copied().collect();
    let near = |random: &mut Random, base: LatticePoint| {
        let step = generate_point(random, 4);
        let close = [0, 1].map(|k| (base[k] + step[k] - 2).clamp(0, size as i128));
        if known.is_empty() || random.below(4) > 0 { close } else { random.pick(&known) }
    };
    let mut rings = rings.clone();
    if rings.is_empty() || random.below(3) == 0 {
        let base = generate_point(random, size);
        let fresh = (0..3 + random.below(2)).map(|_| near(random, base)).collect();
        rings.push(if !others.is_empty() && random.below(4) == 0 {
            others[random.below(others.len())].clone()
        } else {
            fresh
        });
    } else {
        let chosen = random.below(rings.len());
        let index = random.below(rings[chosen].len());
        let point = near(random, rings[chosen][index]);
        rings[chosen].insert(index, point);
    }
    rings
}

/// Valid rings, grown by random changes. They tend to share vertices, walls and whole rings with `others`,
/// and about half try to keep out of its inside.
pub fn grow(random: &mut Random, others: &Rings, size: usize) -> Rings {
    let frame = [[0, 0], [1, 0], [1, 1], [0, 1]]
        .map(|p: LatticePoint| p.map(|v| v * size as i128))
        .to_vec();
    let mut rings = match random.below(6) {
        0 | 1 => vec![frame],
        2 => others.clone(),
        3 => [vec![frame], others.clone()].concat(),
        _ => Vec::new(),
    };
    let keep_out = random.below(2) == 0;
    let fits = |rings: &Rings, tries: usize| {
        is_valid(rings) && !(keep_out && tries > 0 && patches(rings, others)[3])
    };
    if !fits(&rings, 1) {
        rings.clear();
    }
    let mut tries = random.pick(&[0, 2, 6, 20, 10 * size]);
    while tries > 0 || rings.is_empty() {
        let changed = change(random, &rings, others, size);
        if fits(&changed, tries) {
            rings = changed;
        }
        tries = tries.saturating_sub(1);
    }
    rings
}

/// An exact map from the lattice to floats, at an ordinary or an extreme scale.
pub fn embedding<T: Scalar>(random: &mut Random) -> impl Fn([i128; 2], f64) -> [T; 2] + use<T> {
    let tiny = (T::min_positive_value() * T::epsilon()).to_f64().unwrap() * 2.0;
    let huge = 0.01 / T::min_positive_value().to_f64().unwrap();
    let scale = random.pick(&[1.0, 1.0, 1.0, tiny, huge.log2().floor().exp2()]);
    let shift = if scale == 1.0 { random.pick(&[0.0, -3.0, 1e6]) } else { -2.0 };
    move |spot, step| adversarial::cast(spot.map(|value| (value as f64 * step + shift) * scale))
}
