//! Exact and approximate equality, and the `Debug` form that shows what they compare.

use alloc::vec::Vec;
use core::fmt;

use approx::{AbsDiffEq, RelativeEq};
use num_traits::Float;

use super::{Capsule, Circle, MultiPolyline, Polygon, Polyline, Region};

/// Implements `PartialEq` and `Debug` for a shape, from the method that lists its points or rings.
macro_rules! defined_by {
    ($($shape:ident::$list:ident),+) => {$(
        impl<T: Float> PartialEq for $shape<T> {
            fn eq(&self, other: &Self) -> bool {
                self.$list().into_iter().eq(other.$list())
            }
        }

        impl<T: Float + fmt::Debug> fmt::Debug for $shape<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($shape)).field(&Vec::from_iter(self.$list())).finish()
            }
        }
    )+};
}

defined_by!(Polygon::vertices, Region::rings, Polyline::vertices, MultiPolyline::lines);

/// A test of whether two numbers are approximately equal.
type Close<'a, T> = &'a dyn Fn(&T, &T) -> bool;

/// Whether each point is close to the one at the same position in the other list.
fn points_match<'a, T: 'a>(
    lhs: &[[T; 2]],
    rhs: impl IntoIterator<Item = &'a [T; 2]>,
    close: Close<'_, T>,
) -> bool {
    lhs.iter().zip(rhs).all(|(a, b)| close(&a[0], &b[0]) && close(&a[1], &b[1]))
}

/// Whether two lines have the same number of vertices, and each is close to its counterpart.
fn lines_match<T>(lhs: &[[T; 2]], rhs: &[[T; 2]], close: Close<'_, T>) -> bool {
    lhs.len() == rhs.len() && points_match(lhs, rhs, close)
}

/// Whether two rings match. A tiny move can change which corner is first, so this tries every start.
fn rings_match<T>(lhs: &[[T; 2]], rhs: &[[T; 2]], close: Close<'_, T>) -> bool {
    lhs.len() == rhs.len()
        && (0..lhs.len())
            .any(|shift| points_match(lhs, rhs[shift..].iter().chain(&rhs[..shift]), close))
}

/// Whether every ring has a match. A tiny move can reorder the rings, but the match is usually near
/// the front of those that are left.
fn regions_match<T: Float>(a: &Region<T>, b: &Region<T>, close: Close<'_, T>) -> bool {
    let mut unmatched: alloc::collections::VecDeque<&[[T; 2]]> = b.rings().collect();
    unmatched.len() == a.rings().len()
        && a.rings().all(|lhs| {
            let found = unmatched.iter().position(|rhs| rings_match(lhs, rhs, close));
            found.and_then(|index| unmatched.remove(index)).is_some()
        })
}

/// Implements the traits of `approx` for a shape, from an expression that compares two of them.
macro_rules! approximately {
    ($(#[$doc:meta])* $shape:ident, |$a:ident, $b:ident, $close:ident| $matches:expr) => {
        $(#[$doc])*
        impl<T: Float + AbsDiffEq<Epsilon: Clone>> AbsDiffEq for $shape<T> {
            type Epsilon = T::Epsilon;

            fn default_epsilon() -> T::Epsilon {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T::Epsilon) -> bool {
                let $close: Close<'_, T> = &|x, y| x.abs_diff_eq(y, epsilon.clone());
                let ($a, $b) = (self, other);
                $matches
            }
        }

        $(#[$doc])*
        impl<T: Float + RelativeEq<Epsilon: Clone>> RelativeEq for $shape<T> {
            fn default_max_relative() -> T::Epsilon {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T::Epsilon, relative: T::Epsilon) -> bool {
                let $close: Close<'_, T> = &|x, y| x.relative_eq(y, epsilon.clone(), relative.clone());
                let ($a, $b) = (self, other);
                $matches
            }
        }
    };
}

approximately!(
    /// Compares corner by corner, from any starting corner.
    Polygon, |a, b, close| rings_match(a.vertices(), b.vertices(), close)
);
approximately!(
    /// Compares ring by ring, in any order, as polygons are compared.
    Region, |a, b, close| regions_match(a, b, close)
);
approximately!(
    /// Compares vertex by vertex.
    Polyline, |a, b, close| lines_match(a.vertices(), b.vertices(), close)
);
approximately!(
    /// Compares line by line, in order, as polylines are compared.
    MultiPolyline, |a, b, close| a.lines().len() == b.lines().len()
        && a.lines().zip(b.lines()).all(|(lhs, rhs)| lines_match(lhs, rhs, close))
);
approximately!(
    /// Compares the centres and the radii.
    Circle, |a, b, close| close(&a.radius(), &b.radius())
        && points_match(&[a.center()], &[b.center()], close)
);
approximately!(
    /// Compares the radii, and the ends in either order.
    Capsule, |a, b, close| close(&a.radius(), &b.radius())
        && rings_match(&[a.a(), a.b()], &[b.a(), b.b()], close)
);
