//! Compares the work of searching an edited tree with that of searching a freshly packed one.

use alloc::vec::Vec;
use core::cell::Cell;

use super::{BoxTree, Editor, Search, WIDTH};
use crate::bounds::Bounds;
use crate::support::random::{Random, quick_or_full};

/// A tree, and the list of boxes that it should contain.
struct Scene {
    boxes: Vec<Bounds<f64>>,
    tree: BoxTree,
    editor: Editor,
    edits: usize,
    /// The most recently edited items. Searches near them slow down most.
    recent: Vec<usize>,
    /// The largest ratio so far of nodes tested in the edited tree to nodes tested in a packed one.
    worst_ratio: f64,
}

impl Scene {
    fn new(boxes: Vec<Bounds<f64>>) -> Self {
        let tree = BoxTree::new(&boxes);
        let editor = Editor::new(&tree, boxes.len());
        Self { boxes, tree, editor, edits: 0, recent: Vec::new(), worst_ratio: 0.0 }
    }

    fn push(&mut self, bounds: Bounds<f64>) {
        self.boxes.push(bounds);
        self.editor.push(&mut self.tree, &bounds);
        self.record_edit(self.boxes.len() - 1);
    }

    fn swap_remove(&mut self, item: usize) {
        self.boxes.swap_remove(item);
        self.editor.swap_remove(&mut self.tree, item);
        self.record_edit(item);
    }

    fn replace(&mut self, item: usize, bounds: Bounds<f64>) {
        self.boxes[item] = bounds;
        self.editor.replace(&mut self.tree, item, &bounds);
        self.record_edit(item);
    }

    /// Records an edit, and periodically compares the tree with a freshly packed one.
    fn record_edit(&mut self, item: usize) {
        self.edits += 1;
        self.recent.push(item);
        if self.recent.len() < (self.boxes.len() / 11).max(300) {
            return;
        }
        let fresh = BoxTree::new(&self.boxes);
        let recent = self.recent.iter().rev().step_by(self.recent.len() / 200);
        let recent = recent.filter_map(|&item| self.boxes.get(item)).copied().collect();
        let anywhere = self.boxes.iter().step_by(self.boxes.len() / 200 + 1).copied().collect();
        for queries in [recent, anywhere] as [Vec<_>; 2] {
            let (edited, packed) = (search(&self.tree, &queries), search(&fresh, &queries));
            assert_eq!(edited.1, packed.1, "after {} edits", self.edits);
            if queries.len() >= 100 {
                self.worst_ratio = self.worst_ratio.max(edited.0 as f64 / packed.0 as f64);
            }
        }
        self.recent.clear();
    }
}

/// The number of nodes that the searches test, and a sum of the items that they find.
fn search(tree: &BoxTree, queries: &[Bounds<f64>]) -> (usize, usize) {
    let (tested, mut sum) = (Cell::new(0), 0_usize);
    for query in queries {
        let mut search = Search::new(tree.root);
        let hits = |_, node| {
            tested.set(tested.get() + 1);
            (0..WIDTH)
                .map(|slot| u64::from(tree.node(node).slot(slot).intersects_box(query)) << slot)
                .sum()
        };
        while let Some(position) = search.next(|position| tree.child(position), hits) {
            sum += tree.child(position) + 1;
        }
    }
    (tested.get(), sum)
}

fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2]) -> Bounds<f64> {
    Bounds { min: [x, y], max: [x + width, y + height] }
}

/// A unit square somewhere in a field that has room for `count` of them.
fn scattered(random: &mut Random, count: usize) -> Bounds<f64> {
    rectangle([(); 2].map(|()| random.between(0.0, 2.0 * (count as f64).sqrt())), [1.0; 2])
}

fn cloud(random: &mut Random, count: usize) -> Scene {
    Scene::new((0..count).map(|_| scattered(random, count)).collect())
}

fn pushed(boxes: impl IntoIterator<Item = Bounds<f64>>) -> Scene {
    let mut scene = Scene::new(Vec::new());
    boxes.into_iter().for_each(|bounds| scene.push(bounds));
    scene
}

/// Runs a sequence of edits at one size or two, and checks that searches take at most 1.5 times the work
/// that they take in a packed tree.
fn check(history: impl Fn(&mut Random, usize) -> Scene) {
    for &count in quick_or_full(&[1500][..], &[1500, 15_000]) {
        let ratio = history(&mut Random(count as u64), count).worst_ratio;
        assert!(0.0 < ratio && ratio <= 1.5, "{ratio} times the work among {count}");
    }
}

#[test]
fn pushes_along_a_line() {
    check(|_, count| pushed((0..count).map(|x| rectangle([x as f64, 0.0], [0.0; 2]))));
}

#[test]
fn pushes_sorted_by_x() {
    check(|random, count| {
        let mut boxes = cloud(random, count).boxes;
        boxes.sort_by(|a, b| a.min[0].total_cmp(&b.min[0]));
        pushed(boxes)
    });
}

#[test]
fn tiles_pushed_row_by_row() {
    check(|_, count| {
        let cell = |tile: usize| [tile % count.isqrt(), tile / count.isqrt()].map(|k| k as f64);
        pushed((0..count).map(|tile| rectangle(cell(tile), [1.0; 2])))
    });
}

#[test]
fn bars_pushed_into_a_timeline() {
    check(|random, count| {
        let bar = |_| {
            rectangle([random.between(0.0, 1e6), random.between(0.0, count as f64)], [1e6, 0.5])
        };
        pushed((0..count).map(bar))
    });
}

#[test]
fn pushes_with_outliers_near_the_largest_float() {
    check(|random, count| {
        let generate_box = |item: usize| match item % 100 {
            0 => rectangle([(); 2].map(|()| f64::MAX * random.between(-1.0, 1.0)), [0.0; 2]),
            _ => scattered(random, count),
        };
        pushed((0..count).map(generate_box))
    });
}

#[test]
fn pushes_into_one_small_spot() {
    check(|random, count| {
        let mut scene = cloud(random, count);
        for _ in 0..count {
            let Bounds { min, .. } = scattered(random, count);
            scene.push(rectangle(min.map(|value| 9.0 + value * 1e-4), [1e-4; 2]));
        }
        scene
    });
}

#[test]
fn a_cloud_drifts_far_away() {
    check(|random, count| {
        let mut scene = cloud(random, count);
        for step in [0.3, 0.3, 1.0, 3.0, 30.0, 1e9] {
            for item in 0..count {
                let moved =
                    scene.boxes[item].min.map(|value| value + step + random.between(-0.3, 0.3));
                scene.replace(item, rectangle(moved, [1.0; 2]));
            }
        }
        scene
    });
}

#[test]
fn each_box_of_a_crowd_creeps_its_own_way() {
    for spacing in [1.0, 0.25] {
        check(|random, count| {
            let mut scene = Scene::new(
                (0..count).map(|_| scattered(random, (count as f64 * spacing) as usize)).collect(),
            );
            let headings: Vec<(f64, f64)> = (0..count).map(|_| random.angle().sin_cos()).collect();
            for item in (0..count).cycle().take(8 * count) {
                let ([x, y], (sin, cos)) = (scene.boxes[item].min, headings[item]);
                scene.replace(item, rectangle([x + 0.24 * cos, y + 0.24 * sin], [1.0; 2]));
            }
            scene
        });
    }
}

#[test]
fn one_box_jumps_back_and_forth() {
    check(|random, count| {
        let mut scene = cloud(random, count);
        for jump in 0..count {
            let far = rectangle([1e7, -1e7], [1.0; 2]);
            scene.replace(7, if jump % 2 == 0 { far } else { scattered(random, count) });
        }
        scene
    });
}

#[test]
fn nearly_all_are_removed() {
    check(|random, count| {
        let mut scene = cloud(random, count);
        while scene.boxes.len() > 20 {
            scene.swap_remove(random.below(scene.boxes.len()));
        }
        scene
    });
}

#[test]
fn huge_boxes_shrink_to_specks() {
    check(|random, count| {
        let mut boxes = cloud(random, count).boxes;
        boxes[..count / 5].iter_mut().for_each(|bounds| *bounds = bounds.grown(count as f64));
        let mut scene = Scene::new(boxes);
        for item in 0..count / 5 {
            let speck = scattered(random, count);
            scene.boxes[item] = speck;
            scene.editor.replace(&mut scene.tree, item, &speck);
        }
        (0..count / 4).for_each(|item| scene.replace(item, scene.boxes[item]));
        scene
    });
}
