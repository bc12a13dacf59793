//! `relate`, `covers`, the common part and its area.

use geo::{Area, BooleanOps, Covers, MinimumRotatedRect, Relate};
use num_traits::ToPrimitive;
use polyhit::Relation;
use powerboxesrs::rotation::{Point, Rect, intersection_area};

use crate::cells::{Cell, grid};
use crate::common::timer::Ratios;
use crate::common::workloads::{Placing, SIZES, wide};
use crate::oracle::{self, exact_pair};
use crate::rivals::{Scalar, geo_polygon, if_boxes_meet};

pub fn run<T: Scalar>() {
    grid("intersection_area", SIZES, &[Placing::Boxes], area::<T>);
    grid("intersection", SIZES, &[Placing::Boxes], part::<T>);
    grid("min_area_rectangle", SIZES, &[Placing::Boxes], compare_rectangles::<T>);
    grid("relate", SIZES, &[Placing::Boxes, Placing::Edge], relate::<T>);
    grid("covers", SIZES, &[Placing::Nested], covers::<T>);
}

fn area<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let ours = &cell.ours;
    let (parry, geo) = (cell.prepare(T::points), cell.prepare(geo_polygon));
    let boxes = cell.prepare(|corners| {
        let [p1, p2, p3, p4] = [0, 1, 2, 3]
            .map(|k| corners[k % corners.len()])
            .map(|p| Point::new(wide(p[0]), wide(p[1])));
        Rect { p1, p2, p3, p4 }
    });
    let all_boxes = ours.iter().flatten().all(|polygon| polygon.vertices().len() <= 4);
    let mut buffer = T::points(&[]);
    let comparison = cell
        .comparison()
        .enter("polyhit", |i| wide(ours[i][0].intersection_area(&ours[i][1])))
        .enter_if(all_boxes, "powerboxesrs", |i| if_boxes_meet(&boxes[i], intersection_area))
        .enter("parry", |i| {
            if_boxes_meet(&parry[i], |a, b| wide(T::intersection_area(a, b, &mut buffer)))
        })
        .enter("geo", |i| if_boxes_meet(&geo[i], |a, b| wide(a.intersection(b).unsigned_area())));
    if ours[0][0].vertices().len() > 8 {
        return comparison.run();
    }
    // An answer is wrong if it is off by 0.1% of a typical polygon.
    comparison
        .expect(1e-3 * wide(ours[0][1].area()), |i| {
            let (a, b, grid) = exact_pair(ours[i][0].vertices(), ours[i][1].vertices());
            grid.unscale(oracle::twice_common_area(&a, &b), 2).to_f64().unwrap() / 2.0
        })
        .run()
}

fn part<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let (parry, geo) = (cell.prepare(T::points), cell.prepare(geo_polygon));
    cell.comparison()
        .enter("polyhit", |i| {
            std::hint::black_box(cell.ours[i][0].intersection(&cell.ours[i][1])).is_some()
        })
        .enter("parry", |i| if_boxes_meet(&parry[i], T::intersection))
        .enter("geo", |i| if_boxes_meet(&geo[i], |a, b| !a.intersection(b).0.is_empty()))
        .run()
}

fn compare_rectangles<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let geo = cell.prepare(geo_polygon);
    cell.comparison()
        .enter("polyhit", |i| {
            std::hint::black_box(cell.ours[i][0].min_area_rectangle()).1[0] > T::zero()
        })
        .enter("geo", |i| std::hint::black_box(geo[i][0].inner.minimum_rotated_rect()).is_some())
        .run()
}

fn relate<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let geo = cell.prepare(geo_polygon);
    cell.comparison()
        .enter("polyhit", |i| cell.ours[i][0].relate(&cell.ours[i][1]) == Relation::Touching)
        .enter("geo", |i| if_boxes_meet(&geo[i], |a, b| a.relate(b).is_touches()))
        .run()
}

fn covers<T: Scalar>(cell: &Cell<T>) -> Ratios {
    let geo = cell.prepare(geo_polygon);
    cell.comparison()
        .enter("polyhit", |i| cell.ours[i][0].covers(&cell.ours[i][1]))
        .enter("geo", |i| if_boxes_meet(&geo[i], |a, b| a.covers(b)))
        .run()
}
