//! Brute-force answers in big-number arithmetic. Nothing here uses the crate under test.

use std::cmp::Ordering;
use std::{vec, vec::Vec};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Float, One, Signed, ToPrimitive, Zero};

pub type Exact = [BigInt; 2];

/// A grid fine enough to hold some floats, on which they are integers.
#[derive(Clone, Copy)]
pub struct Grid {
    exponent: i32,
}

impl Grid {
    pub fn holding<T: Float>(lists: &[&[[T; 2]]]) -> Self {
        let values = lists.iter().copied().flatten().flatten().filter(|value| !value.is_zero());
        let lowest_bits = values.map(|value| {
            let (mantissa, exponent, _) = value.to_f64().unwrap().integer_decode();
            i32::from(exponent) + mantissa.trailing_zeros() as i32
        });
        Self { exponent: lowest_bits.min().unwrap_or(0) }
    }

    pub fn point<T: Float>(self, point: [T; 2]) -> Exact {
        point.map(|value| {
            let (mantissa, exponent, sign) = value.to_f64().unwrap().integer_decode();
            let (mantissa, shift) =
                (BigInt::from(mantissa) * sign, i32::from(exponent) - self.exponent);
            if shift >= 0 { mantissa << shift } else { mantissa >> -shift }
        })
    }

    pub fn ring<T: Float>(self, points: &[[T; 2]]) -> Vec<Exact> {
        points.iter().map(|&point| self.point(point)).collect()
    }

    /// Takes a length (power 1) or an area (power 2) back to the units of the floats.
    pub fn unscale(self, value: BigRational, power: i32) -> BigRational {
        let factor = BigInt::one() << (self.exponent * power).unsigned_abs();
        if self.exponent >= 0 { value * factor } else { value / factor }
    }
}

pub fn exact_pair<T: Float>(a: &[[T; 2]], b: &[[T; 2]]) -> (Vec<Exact>, Vec<Exact>, Grid) {
    let grid = Grid::holding(&[a, b]);
    (grid.ring(a), grid.ring(b), grid)
}

pub fn minus(a: &Exact, b: &Exact) -> Exact {
    [&a[0] - &b[0], &a[1] - &b[1]]
}

pub fn cross(u: &Exact, v: &Exact) -> BigInt {
    &u[0] * &v[1] - &u[1] * &v[0]
}

pub fn dot(u: &Exact, v: &Exact) -> BigInt {
    &u[0] * &v[0] + &u[1] * &v[1]
}

pub fn height(a: &Exact, b: &Exact, p: &Exact) -> BigInt {
    cross(&minus(b, a), &minus(p, a))
}

pub fn turn(a: &Exact, b: &Exact, p: &Exact) -> Ordering {
    height(a, b, p).cmp(&BigInt::zero())
}

pub fn edges<P>(ring: &[P]) -> impl Iterator<Item = (&P, &P)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

/// For a counter-clockwise convex ring: `Greater` inside, `Equal` on the boundary, `Less` outside.
pub fn locate(ring: &[Exact], p: &Exact) -> Ordering {
    edges(ring).map(|(a, b)| turn(a, b, p)).min().unwrap()
}

pub fn on_segment(a: &Exact, b: &Exact, p: &Exact) -> bool {
    a.min(b) <= p && p <= a.max(b) && turn(a, b, p).is_eq()
}

pub fn segments_meet((a, b): (&Exact, &Exact), (c, d): (&Exact, &Exact)) -> bool {
    let spans = |k: usize| {
        (&a[k]).max(&b[k]) >= (&c[k]).min(&d[k]) && (&c[k]).max(&d[k]) >= (&a[k]).min(&b[k])
    };
    let straddles = |p, q, r, s| turn(p, q, r) as i32 * turn(p, q, s) as i32 <= 0;
    spans(0) && spans(1) && straddles(a, b, c, d) && straddles(c, d, a, b)
}

/// By definition, with no separating axes: the boundaries meet, or one ring is inside the other.
pub fn intersects(a: &[Exact], b: &[Exact]) -> bool {
    locate(a, &b[0]).is_ge()
        || locate(b, &a[0]).is_ge()
        || edges(a).any(|e| edges(b).any(|f| segments_meet(e, f)))
}

/// Gift wrapping: the corners, counter-clockwise from the least, as indices into `points`.
pub fn hull(points: &[Exact]) -> Vec<usize> {
    let first = (0..points.len()).min_by_key(|&i| &points[i]).unwrap();
    let mut corners = vec![first];
    loop {
        let from = &points[*corners.last().unwrap()];
        let length = |i: usize| dot(&minus(&points[i], from), &minus(&points[i], from));
        let next =
            (0..points.len()).fold(first, |best, i| match turn(from, &points[best], &points[i]) {
                Ordering::Less => i,
                Ordering::Equal if length(i) > length(best) => i,
                _ => best,
            });
        if points[next] == points[first] {
            return corners;
        }
        corners.push(next);
    }
}

/// The area and the centroid of rings that have the inside on their left.
pub fn moments(rings: &[Vec<Exact>]) -> (BigRational, [BigRational; 2]) {
    let all = || rings.iter().flat_map(|ring| edges(ring));
    let twice_area: BigInt = all().map(|(p, q)| cross(p, q)).sum();
    let moment = |k: usize| all().map(|(p, q)| cross(p, q) * (&p[k] + &q[k])).sum::<BigInt>();
    let centroid = [0, 1].map(|k| BigRational::new_raw(moment(k), &twice_area * 3));
    (BigRational::new_raw(twice_area, 2.into()), centroid)
}

pub fn rational<T: Float>(value: T) -> BigRational {
    BigRational::from_float(value.to_f64().unwrap()).unwrap()
}

/// The gap between `value` and the next float of its type. Infinity counts as the largest float.
pub fn ulp<T: Float>(value: T) -> f64 {
    let value = value.abs().min(T::max_value());
    let power = f64::from_bits(value.to_f64().unwrap().to_bits() & f64::INFINITY.to_bits());
    power.max(T::min_positive_value().to_f64().unwrap()) * T::epsilon().to_f64().unwrap()
}

/// Asserts that `actual` is within `error` of `expected`, or infinite where that is out of range.
#[track_caller]
pub fn assert_close<T: Float>(
    actual: T,
    expected: &BigRational,
    error: f64,
    context: &dyn std::fmt::Debug,
) {
    let value = actual.to_f64().unwrap();
    let close = if value.is_infinite() {
        *expected > rational(T::max_value() * (T::one() - T::epsilon() * T::from(8).unwrap()))
    } else {
        (rational(value) - expected).abs() <= rational(error.min(f64::MAX))
    };
    assert!(
        close,
        "got {value:e}, expected {:e} ± {error:e} for {context:?}",
        expected.to_f64().unwrap()
    );
}

/// Twice the common area of two convex rings, by clipping one with each side of the other.
pub fn twice_common_area(a: &[Exact], b: &[Exact]) -> BigRational {
    // A corner is a point, a positive denominator, and the line along which the ring leaves it.
    let mut ring: Vec<(Exact, BigInt, (&Exact, &Exact))> =
        edges(a).map(|edge| (edge.0.clone(), BigInt::one(), edge)).collect();
    for knife in edges(b) {
        let inside = |(p, weight, _): &(Exact, BigInt, _)| {
            !cross(&minus(knife.1, knife.0), &minus(p, &knife.0.clone().map(|v| v * weight)))
                .is_negative()
        };
        let mut clipped = Vec::new();
        for (from, to) in edges(&ring) {
            if inside(from) {
                clipped.push(from.clone());
            }
            if inside(from) != inside(to) {
                let (p, q) = from.2;
                let (hp, hq) = (height(knife.0, knife.1, p), height(knife.0, knife.1, q));
                let sign = (&hp - &hq).signum();
                let point = [0, 1].map(|k| (&q[k] * &hp - &p[k] * &hq) * &sign);
                clipped.push((point, (hp - hq).abs(), if inside(from) { knife } else { from.2 }));
            }
        }
        ring = clipped;
    }
    let terms = edges(&ring).map(|(p, q)| (cross(&p.0, &q.0), &p.1 * &q.1));
    let (top, bottom) =
        terms.fold((BigInt::zero(), BigInt::one()), |(a, b), (c, d)| (a * &d + c * &b, b * d));
    BigRational::new_raw(top, bottom)
}

/// A fraction with a positive denominator, left unreduced because that is far quicker.
pub fn fraction(top: BigInt, bottom: BigInt) -> BigRational {
    BigRational::new_raw(top * bottom.signum(), bottom.abs())
}

pub fn by_value(a: &BigRational, b: &BigRational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

/// The square root, to 128 bits.
pub fn root(square: &BigRational) -> BigRational {
    BigRational::new_raw(
        ((square.numer() * square.denom()) << 256_u32).sqrt(),
        square.denom() << 128_u32,
    )
}

pub fn squared_distance(p: &Exact, (from, to): (&Exact, &Exact)) -> BigRational {
    let (along, start, end) = (minus(to, from), minus(p, from), minus(p, to));
    if dot(&along, &start).is_positive() && dot(&along, &end).is_negative() {
        fraction(cross(&along, &start).pow(2), dot(&along, &along))
    } else {
        dot(&start, &start).min(dot(&end, &end)).into()
    }
}

/// The least distance from any corner of `a` to any edge of `b`, or the other way round.
pub fn boundary_distance(a: &[Exact], b: &[Exact]) -> BigRational {
    let both_ways = [(a, b), (b, a)].into_iter();
    let all = both_ways.flat_map(|(a, b)| {
        a.iter().flat_map(move |p| edges(b).map(move |edge| squared_distance(p, edge)))
    });
    root(&all.min_by(by_value).unwrap())
}

/// For each edge of either ring: a direction with `b`'s side of the contact on its left, and how far
/// the other ring reaches past the edge, times the edge's length.
pub fn separating_axes(a: &[Exact], b: &[Exact]) -> Vec<(Exact, BigInt)> {
    let reach =
        |(p, q), other: &[Exact]| other.iter().map(|corner| height(p, q, corner)).max().unwrap();
    let of_a = edges(a).map(|edge| (minus(edge.0, edge.1), reach(edge, b)));
    of_a.chain(edges(b).map(|edge| (minus(edge.1, edge.0), reach(edge, a))))
        .filter(|(along, _)| !dot(along, along).is_zero())
        .collect()
}

/// The times from 0 on at which `a`, moving by `motion` in unit time, meets `b`; or overlaps it, if
/// `strictly`. It gives the first of them. Either ring may be a single point.
pub fn first_contact(
    a: &[Exact],
    motion: &Exact,
    b: &[Exact],
    strictly: bool,
) -> Option<BigRational> {
    let (mut enters, mut leaves) = (vec![BigRational::zero()], Vec::new());
    for (along, reach) in separating_axes(a, b) {
        let rate = cross(&along, motion);
        match rate.cmp(&BigInt::zero()) {
            Ordering::Greater => enters.push(fraction(-reach, rate)),
            Ordering::Less => leaves.push(fraction(-reach, rate)),
            Ordering::Equal if reach < BigInt::from(strictly) => return None,
            Ordering::Equal => {}
        }
    }
    let first = enters.into_iter().max_by(by_value).unwrap();
    leaves.iter().all(|last| by_value(last, &first) as i32 >= i32::from(strictly)).then_some(first)
}

/// When a ray first meets a convex ring. One that leaves from the boundary does not.
pub fn ray_contact(origin: &Exact, direction: &Exact, ring: &[Exact]) -> Option<BigRational> {
    let leaves = edges(ring)
        .any(|(p, q)| on_segment(p, q, origin) && cross(&minus(q, p), direction).is_negative());
    first_contact(std::slice::from_ref(origin), direction, ring, false).filter(|_| !leaves)
}
