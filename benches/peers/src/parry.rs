//! parry comes as one crate for each float type. This trait puts both behind one name.

pub trait Parry: Sized {
    /// A centred shape and its pose.
    type Body;
    type Cuboid;
    type Points;

    /// The rectangle on the first three corners.
    fn cuboid(points: &[[Self; 2]]) -> Self::Cuboid;
    fn cuboids_intersect(a: &Self::Cuboid, b: &Self::Cuboid) -> bool;
    fn cuboid_contact(a: &Self::Cuboid, b: &Self::Cuboid) -> bool;
    fn cuboid_distance(a: &Self::Cuboid, b: &Self::Cuboid) -> Self;
    fn cuboid_contains_point(a: &Self::Cuboid, point: [Self; 2]) -> bool;
    fn cuboid_distance_to_point(a: &Self::Cuboid, point: [Self; 2]) -> Self;
    fn cuboid_cast_ray(a: &Self::Cuboid, ray: [[Self; 2]; 2]) -> bool;

    fn body(points: &[[Self; 2]]) -> Self::Body;
    /// The cheapest construction: no centring.
    fn raw_body(points: &[[Self; 2]]) -> Self::Body;
    fn points(points: &[[Self; 2]]) -> Self::Points;
    fn intersects(a: &Self::Body, b: &Self::Body) -> bool;
    fn contains_point(polygon: &Self::Points, point: [Self; 2]) -> bool;
    fn intersection(a: &Self::Points, b: &Self::Points) -> bool;
    fn intersection_area(a: &Self::Points, b: &Self::Points, buffer: &mut Self::Points) -> Self;
    fn intersects_at(a: &Self::Body, b: &Self::Body, pose: ([Self; 2], Self)) -> bool;
    fn contact(a: &Self::Body, b: &Self::Body) -> bool;
    fn distance(a: &Self::Body, b: &Self::Body) -> Self;
    fn closest_points(a: &Self::Body, b: &Self::Body) -> bool;
    fn distance_to_point(a: &Self::Body, point: [Self; 2]) -> Self;
    fn cast_ray(a: &Self::Body, ray: [[Self; 2]; 2]) -> bool;
    fn sweep(a: &Self::Body, motion: [Self; 2], b: &Self::Body) -> bool;
    fn box_pairs(boxes: &[[[Self; 2]; 2]], visit: impl FnMut(u32, u32));
}

macro_rules! implement {
    ($float:ident, $parry:ident) => {
        mod $parry {
            use std::hint::black_box;

            use ::$parry::bounding_volume::Aabb;
            use ::$parry::math::{Pose, Vector};
            use ::$parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
            use ::$parry::query::{
                ClosestPoints, PointQuery, Ray, RayCast, ShapeCastOptions, details,
            };
            use ::$parry::shape::{ConvexPolygon, Cuboid};
            use ::$parry::transformation::convex_polygons_intersection_points;
            use ::$parry::utils;

            /// parry refuses a side shorter than its epsilon. Such a shape is built by dropping corners.
            fn shape(points: &[[$float; 2]], center: Vector) -> ConvexPolygon {
                let local = |step: usize| {
                    points.iter().step_by(step).map(|&p| Vector::from(p) - center).collect()
                };
                (1..points.len())
                    .find_map(|step| ConvexPolygon::from_convex_polyline_unmodified(local(step)))
                    .unwrap()
            }

            impl super::Parry for $float {
                type Body = (ConvexPolygon, Pose);
                type Cuboid = (Cuboid, Pose);
                type Points = Vec<Vector>;

                fn cuboid(points: &[[Self; 2]]) -> Self::Cuboid {
                    let [a, b, c] = [0, 1, 2].map(|k| Vector::from(points[k]));
                    let half = Vector::new(a.distance(b), b.distance(c)) / 2.0;
                    (Cuboid::new(half), Pose::new((a + c) / 2.0, (b - a).to_angle()))
                }

                #[inline]
                fn cuboids_intersect(a: &Self::Cuboid, b: &Self::Cuboid) -> bool {
                    details::intersection_test_cuboid_cuboid(&a.1.inv_mul(&b.1), &a.0, &b.0)
                }

                #[inline]
                fn cuboid_contact(a: &Self::Cuboid, b: &Self::Cuboid) -> bool {
                    black_box(details::contact_cuboid_cuboid(&a.1.inv_mul(&b.1), &a.0, &b.0, 0.0))
                        .is_some()
                }

                #[inline]
                fn cuboid_distance(a: &Self::Cuboid, b: &Self::Cuboid) -> Self {
                    details::distance_cuboid_cuboid(&a.1.inv_mul(&b.1), &a.0, &b.0)
                }

                #[inline]
                fn cuboid_contains_point(a: &Self::Cuboid, point: [Self; 2]) -> bool {
                    a.0.contains_point(&a.1, point.into())
                }

                #[inline]
                fn cuboid_distance_to_point(a: &Self::Cuboid, point: [Self; 2]) -> Self {
                    a.0.distance_to_point(&a.1, point.into(), true)
                }

                #[inline]
                fn cuboid_cast_ray(a: &Self::Cuboid, [origin, direction]: [[Self; 2]; 2]) -> bool {
                    let ray = Ray::new(origin.into(), direction.into());
                    black_box(a.0.cast_ray_and_get_normal(&a.1, &ray, Self::MAX, true)).is_some()
                }

                fn body(points: &[[Self; 2]]) -> Self::Body {
                    let center = Self::points(points).iter().sum::<Vector>() / points.len() as Self;
                    (shape(points, center), Pose::from_translation(center))
                }

                #[inline]
                fn raw_body(points: &[[Self; 2]]) -> Self::Body {
                    let built =
                        ConvexPolygon::from_convex_polyline_unmodified(Self::points(points));
                    (built.unwrap_or_else(|| shape(points, Vector::ZERO)), Pose::IDENTITY)
                }

                #[inline]
                fn points(points: &[[Self; 2]]) -> Self::Points {
                    points.iter().map(|&p| Vector::from(p)).collect()
                }

                #[inline]
                fn intersects(a: &Self::Body, b: &Self::Body) -> bool {
                    details::intersection_test_support_map_support_map(
                        &a.1.inv_mul(&b.1),
                        &a.0,
                        &b.0,
                    )
                }

                #[inline]
                fn contains_point(polygon: &Self::Points, point: [Self; 2]) -> bool {
                    utils::point_in_convex_poly2d(point.into(), polygon)
                }

                #[inline]
                fn intersection(a: &Self::Points, b: &Self::Points) -> bool {
                    let mut corners = Vec::with_capacity(a.len() + b.len());
                    convex_polygons_intersection_points(a, b, &mut corners);
                    !corners.is_empty()
                }

                #[inline]
                fn intersection_area(
                    a: &Self::Points,
                    b: &Self::Points,
                    buffer: &mut Self::Points,
                ) -> Self {
                    buffer.clear();
                    convex_polygons_intersection_points(a, b, buffer);
                    let fan =
                        buffer.windows(2).map(|p| (p[0] - buffer[0]).perp_dot(p[1] - buffer[0]));
                    fan.sum::<Self>().abs() / 2.0
                }

                #[inline]
                fn intersects_at(
                    a: &Self::Body,
                    b: &Self::Body,
                    (position, angle): ([Self; 2], Self),
                ) -> bool {
                    details::intersection_test_support_map_support_map(
                        &a.1.inv_mul(&Pose::new(position.into(), angle)),
                        &a.0,
                        &b.0,
                    )
                }

                fn box_pairs(boxes: &[[[Self; 2]; 2]], mut visit: impl FnMut(u32, u32)) {
                    let leaves = boxes.iter().map(|&[min, max]| Aabb::new(min.into(), max.into()));
                    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate());
                    tree.traverse_bvtt_single_tree::<false>(
                        &mut BvhWorkspace::default(),
                        &mut visit,
                    );
                }

                #[inline]
                fn contact(a: &Self::Body, b: &Self::Body) -> bool {
                    black_box(details::contact_support_map_support_map(
                        &a.1.inv_mul(&b.1),
                        &a.0,
                        &b.0,
                        0.0,
                    ))
                    .is_some()
                }

                #[inline]
                fn distance(a: &Self::Body, b: &Self::Body) -> Self {
                    details::distance_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0)
                }

                #[inline]
                fn closest_points(a: &Self::Body, b: &Self::Body) -> bool {
                    black_box(details::closest_points_support_map_support_map(
                        &a.1.inv_mul(&b.1),
                        &a.0,
                        &b.0,
                        Self::MAX,
                    )) != ClosestPoints::Disjoint
                }

                #[inline]
                fn distance_to_point(a: &Self::Body, point: [Self; 2]) -> Self {
                    a.0.distance_to_point(&a.1, point.into(), true)
                }

                #[inline]
                fn cast_ray(a: &Self::Body, [origin, direction]: [[Self; 2]; 2]) -> bool {
                    let ray = Ray::new(origin.into(), direction.into());
                    black_box(a.0.cast_ray_and_get_normal(&a.1, &ray, Self::MAX, true)).is_some()
                }

                #[inline]
                fn sweep(a: &Self::Body, motion: [Self; 2], b: &Self::Body) -> bool {
                    let (pose, options) =
                        (a.1.inv_mul(&b.1), ShapeCastOptions::with_max_time_of_impact(1.0));
                    black_box(details::cast_shapes_support_map_support_map(
                        &pose,
                        -Vector::from(motion),
                        &a.0,
                        &b.0,
                        options,
                    ))
                    .is_some()
                }
            }
        }
    };
}

implement!(f32, parry2d);
implement!(f64, parry2d_f64);
