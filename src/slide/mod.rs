//! Moves a convex shape, the *mover*, through an index, sliding along the obstacles that it hits.
//!
//! A slide is planned in rounded arithmetic, and only its final position is checked exactly:
//!
//! 1. [`depenetrate`] moves the mover out of any initial overlap. If there is no room for that, the
//!    penetrated [`surfaces`] keep the mover from going deeper.
//! 2. [`path`] follows the motion in straight legs. Every obstacle is tested one edge at a time by
//!    the kernel in [`contact`], which ignores steps and seams as small as rounding errors.
//! 3. [`clear_position`] rounds the end of the path to a position that is *clear*: an exact test
//!    shows that the mover overlaps nothing there. That is why no skin is needed.

mod clear_position;
mod contact;
mod depenetrate;
mod half_planes;
mod mover;
mod path;
mod rounding;
mod scene;
mod surfaces;

use core::cell::RefCell;
use core::fmt;

use depenetrate::Overlap;
use mover::Mover;
use scene::{EdgeCache, Scene};
use smallvec::SmallVec;

use crate::index::ShapeIndex;
use crate::scalar::{ORIGIN, Point, Precision, is_finite, narrow_point, widen_point};
use crate::shapes::{ConvexShape, Shape};

/// The most contacts that a slide reports.
const MAX_CONTACTS: usize = 16;

/// Where a [slide](ShapeIndex::slide) ended, and what the mover hit on the way.
#[derive(Clone, Copy, PartialEq)]
pub struct Slide<T> {
    /// The mover's new position.
    pub position: [T; 2],
    contacts: [(usize, [T; 2]); MAX_CONTACTS],
    count: usize,
    is_crushed: bool,
}

impl<T> Slide<T> {
    /// The index of each shape that pushed, crushed or blocked the mover, with the unit normal
    /// that points out of that shape, in order of contact. Simultaneous contacts come in any order.
    /// If there are more than 16 contacts, the first 15 and the last are kept.
    ///
    /// A mover under gravity is on the ground if one of the normals points up.
    #[must_use]
    pub fn contacts(&self) -> &[(usize, [T; 2])] {
        &self.contacts[..self.count]
    }

    /// Whether the mover started in an overlap that it had no room to leave along the normals of the
    /// surfaces. Touching two opposite walls is not a crush, and neither is an overlap of a few ulps.
    ///
    /// ```
    /// use polyhit::{Polygon, ShapeIndex};
    ///
    /// let floor = Polygon::rectangle([0.0, -0.5], [9.0, 1.0], 0.0)?;
    /// let lift = Polygon::rectangle([0.0, 2.25], [4.0, 1.0], 0.0)?;
    /// let player = Polygon::rectangle([0.0, 1.0], [1.0, 2.0], 0.0)?;
    /// let slide = ShapeIndex::new([floor, lift]).slide(&player, [0.0, 0.0], [0.5, 1.0], |_| true);
    /// assert!(slide.is_crushed() && slide.position == [0.5, 0.0]);
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }
}

impl<T: fmt::Debug> fmt::Debug for Slide<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slide")
            .field("position", &self.position)
            .field("contacts", &self.contacts())
            .field("is_crushed", &self.is_crushed)
            .finish()
    }
}

/// A list of (index of a shape, unit normal that points out of that shape).
type Contacts = SmallVec<[(usize, Point); MAX_CONTACTS]>;

/// # Sliding
impl<S: Shape> ShapeIndex<S> {
    /// Moves `mover` from `position` by as much of `motion` as possible, sliding along the shapes
    /// that it hits. The mover is given in local coordinates, which `position` translates. Only the
    /// shapes whose index passes `filter` are obstacles. There is no skin width to tune.
    ///
    /// Call a position *clear* if `mover.posed(Pose::translation(position))` overlaps no obstacle.
    /// The guarantees are:
    ///
    /// 1. **A slide that starts clear ends clear**, exactly, and the mover passes through nothing.
    /// 2. **The mover does not stop early.** Measured along the motion, it goes at least as far as
    ///    [`sweep`](Self::sweep) allows, up to rounding. With nothing in the way it ends at
    ///    `position + motion`.
    /// 3. **The form of the obstacles does not matter.** Loose tiles, a `Region` of them and a
    ///    `Polyline` of their surface give the same path, up to rounding. Steps and seams of a few
    ///    ulps do not catch the mover.
    /// 4. **A mover at rest stays at rest**, bit for bit.
    /// 5. **An overlap is resolved first**, and only along the normals of the surfaces that the mover
    ///    overlaps or touches. The mover takes the shortest translation that satisfies all of them,
    ///    and takes it as a slide, so it passes through nothing. If there is no such translation, or
    ///    it is longer than the mover's own size, the mover is [crushed](Slide::is_crushed): it goes
    ///    no deeper into anything, and can still move along the gap. A buried mover does not move.
    /// 6. **A mover that starts clear never moves backwards**, measured along the motion.
    /// 7. **A mover that stops early reports what stopped it** among its [contacts](Slide::contacts).
    ///
    /// A rotated gap of exactly the mover's width may contain no clear position. It is wide enough
    /// with a slack of 8 epsilons of the coordinates' magnitude in `f32`, and 64 in `f64`.
    ///
    /// The path has at most 32 straight legs. The call does not allocate for a mover of up to 8
    /// vertices. If `position` or `motion` is not finite, the mover does not move.
    ///
    /// ```
    /// use polyhit::{Polygon, ShapeIndex};
    ///
    /// let tile = |x: f32| Polygon::rectangle([x, -0.5], [1.0, 1.0], 0.0);
    /// let obstacles = ShapeIndex::new([tile(0.0)?, tile(1.0)?, tile(2.0)?]);
    /// let player = Polygon::rectangle([0.0, 0.5], [0.5, 1.0], 0.0)?;
    /// let slide = obstacles.slide(&player, [0.0, 0.25], [2.0, -1.0], |_| true);
    /// assert_eq!(slide.position, [2.0, 0.0]);
    /// assert!(slide.contacts().iter().any(|(_, normal)| normal[1] > 0.7)); // on the ground
    /// # Ok::<(), polyhit::Error>(())
    /// ```
    #[must_use]
    pub fn slide(
        &self,
        mover: impl ConvexShape<Scalar = S::Scalar>,
        position: impl Into<[S::Scalar; 2]>,
        motion: impl Into<[S::Scalar; 2]>,
        filter: impl FnMut(usize) -> bool,
    ) -> Slide<S::Scalar> {
        let (position, motion) = (position.into(), motion.into());
        let no_contacts = [(0, narrow_point(ORIGIN)); MAX_CONTACTS];
        let mut slide = Slide { position, contacts: no_contacts, count: 0, is_crushed: false };
        let is_valid = is_finite(position) && is_finite(motion);
        if is_valid && mover.as_shape().view.is_empty() {
            slide.position = [position[0] + motion[0], position[1] + motion[1]];
        } else if is_valid {
            let precision = Precision::of::<S::Scalar>();
            let mut mover = Mover::new(mover.as_shape().view.resolve(&mut None), precision);
            let (start, motion) = (widen_point(position), widen_point(motion));
            let reachable = mover.compute_reachable_bounds(start, motion);
            let filter = RefCell::new(filter);
            let lookup = |index: usize| {
                filter.borrow_mut()(index)
                    .then(|| self[index].as_shape().view.crop_unbounded(&reachable))
            };
            let (mut edges, mut contacts) = (EdgeCache::new(), Contacts::new());
            let mut scene = Scene::new(self.tree(), &lookup, &mut mover);
            scene.cache_nearby(start, motion, &mut edges);
            let (end, overlap) = slide_f64(&mut scene, start, motion, &mut contacts);
            slide.position = narrow_point(end);
            slide.is_crushed = matches!(overlap, Overlap::Crushed | Overlap::Buried);
            // Normals that differ in `f64` may be equal once rounded, so remove duplicates again.
            for contact in contacts.iter().map(|&(shape, normal)| (shape, narrow_point(normal))) {
                if !slide.contacts().contains(&contact) {
                    slide.contacts[slide.count] = contact;
                    slide.count += 1;
                }
            }
        }
        slide
    }
}

/// Performs the slide and returns the final position and what remained of any initial overlap. This
/// function is not generic, so it is compiled once whatever the types of the shapes.
fn slide_f64(
    scene: &mut Scene<'_>,
    mut start: Point,
    motion: Point,
    contacts: &mut Contacts,
) -> (Point, Overlap) {
    if !scene.mover.is_finite_at(start) {
        return (start, Overlap::Clear);
    }
    let overlap = if scene.is_clear(start) {
        Overlap::Clear
    } else {
        scene.depenetrate(&mut start, contacts)
    };
    if overlap == Overlap::Buried {
        return (start, overlap);
    }
    scene.mover.is_confined = overlap != Overlap::Clear;
    let path = scene.plan_path(start, motion, contacts);
    if overlap == Overlap::Clear {
        return (scene.find_clear_end(&path, contacts), overlap);
    }
    let end = (scene.mover.precision.round)(path.end());
    (if scene.mover.is_finite_at(end) { end } else { start }, overlap)
}

/// Adds a contact, unless it is already listed. To avoid allocating, a new contact replaces the
/// last one when the list is full.
fn add_contact(contacts: &mut Contacts, shape: usize, normal: Point) {
    if !contacts.contains(&(shape, normal)) {
        contacts.truncate(MAX_CONTACTS - 1);
        contacts.push((shape, normal));
    }
}
