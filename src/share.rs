//! The `share!` macro, which gives the same methods to several shape types.
//!
//! They are inherent methods, so users need no trait in scope, and each type's page lists them.

/// Copies an `impl` block to every type in a group: `EveryShape`, `AllButPolygon`, `Polygonal`, `Lines`,
/// `ConvexShape`, or `PlainConvexShape`, which leaves out `Posed`.
///
/// In the block's docs, `#[doc = example_shape!()]` is a line of code that binds `shape` to a value
/// of the type being documented. Every such shape lies in y from -1 to 1 and has its single
/// rightmost point at (1, 0), so one set of assertions holds for all of them.
macro_rules! share {
    ($(#[$title:meta])* impl<$T:ident: Float> EveryShape $methods:tt) => {
        share!(Polygon, $T, [$($title)*], $methods);
        share!($(#[$title])* impl<$T: Float> AllButPolygon $methods);
    };
    ($(#[$title:meta])* impl<$T:ident: Float> AllButPolygon $methods:tt) => {
        share!(Region, $T, [$($title)*], $methods);
        share!($(#[$title])* impl<$T: Float> Lines $methods);
        share!(Circle, $T, [$($title)*], $methods);
        share!(Capsule, $T, [$($title)*], $methods);
        share!(AnyShape, $T, [$($title)*], $methods);
        share!(Bounds, $T, [$($title)*], $methods);
        share!(ShapeRef<'_>, $T, [$($title)*], $methods);
        share!(Posed + Shape, $T, [$($title)*], $methods);
    };
    ($(#[$title:meta])* impl<$T:ident: Float> Lines $methods:tt) => {
        share!(Polyline, $T, [$($title)*], $methods);
        share!(MultiPolyline, $T, [$($title)*], $methods);
    };
    ($(#[$title:meta])* impl<$T:ident: Float> Polygonal $methods:tt) => {
        share!(Polygon, $T, [$($title)*], $methods);
        share!(Region, $T, [$($title)*], $methods);
        share!(Posed + Polygonal, $T, [$($title)*], $methods);
    };
    ($(#[$title:meta])* impl<$T:ident: Float> ConvexShape $methods:tt) => {
        share!($(#[$title])* impl<$T: Float> PlainConvexShape $methods);
        share!(Posed + Shape, $T, [$($title)*], $methods);
    };
    ($(#[$title:meta])* impl<$T:ident: Float> PlainConvexShape $methods:tt) => {
        share!(Polygon, $T, [$($title)*], $methods);
        share!(Circle, $T, [$($title)*], $methods);
        share!(Capsule, $T, [$($title)*], $methods);
    };
    (Posed + $bound:ident, $T:ident, $titles:tt, $methods:tt) => {
        share!(@impl Posed, [$T: Float, S: crate::ConvexShape<Scalar = $T> + crate::$bound], [S], $titles, $methods);
    };
    ($shape:ident $(<$lifetime:lifetime>)?, $T:ident, $titles:tt, $methods:tt) => {
        share!(@impl $shape, [$T: Float], [$($lifetime,)? $T], $titles, $methods);
    };
    (@impl $shape:ident, [$($parameters:tt)*], [$($arguments:tt)*], [$($title:meta)*], $methods:tt) => {
        // The anonymous constant gives each type its own scope for `example_shape!`.
        const _: () = {
            macro_rules! example_shape {
                () => {
                    example_of!($shape)
                };
            }

            $(#[$title])*
            impl<$($parameters)*> crate::$shape<$($arguments)*> $methods
        };
    };
}

macro_rules! example_of {
    (Polygon) => {
        " let shape = polyhit::Polygon::new([[-1.0, -1.0], [1.0, 0.0], [-1.0, 1.0]])?;"
    };
    (Region) => {
        " let shape = polyhit::Region::new([[-1.0, -1.0], [1.0, 0.0], [-1.0, 1.0], [-0.5, 0.0]])?;"
    };
    (Polyline) => {
        " let shape = polyhit::Polyline::new([[-1.0, -1.0], [-1.0, 1.0], [1.0, 0.0]])?;"
    };
    (MultiPolyline) => {
        " let shape = polyhit::MultiPolyline::new([[[-1.0, 1.0], [1.0, 0.0]], [[-1.0, -1.0], [0.0, -1.0]]])?;"
    };
    (Circle) => {
        " let shape = polyhit::Circle::new([0.0, 0.0], 1.0)?;"
    };
    (Capsule) => {
        " let shape = polyhit::Capsule::new([-2.0, 0.0], [0.0, 0.0], 1.0)?;"
    };
    (AnyShape) => {
        " let shape = polyhit::AnyShape::from(polyhit::Circle::new([0.0, 0.0], 1.0)?);"
    };
    (Bounds) => {
        " let shape = polyhit::Bounds { min: [-1.0, 0.0], max: [1.0, 0.0] };"
    };
    (Posed) => {
        " let model = polyhit::Polygon::new([[-1.0, 1.0], [0.0, -1.0], [1.0, 1.0]])?;\n let shape = model.as_posed(polyhit::Pose::quarter_turns([0.0, 0.0], 1))?;"
    };
    (ShapeRef) => {
        " let circle = polyhit::Circle::new([0.0, 0.0], 1.0)?;\n let shape = circle.as_shape();"
    };
}
