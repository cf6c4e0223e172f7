//! Plans often make a doorway by painting paper colour over a wall. What is hidden so is no wall.

use crate::geometry::{BoxTree, Point, Segment, ring_contains};
use crate::sight::Shape;

/// A stroke is hidden where the lines this share of its width to each side of its middle both are.
const FLANK: f64 = 0.4;
/// Patches closer than this share of the stroke's width are one, and a smaller patch is none.
const SEAM: f64 = 0.1;

/// A fill with more corners is lettering or a tracing, and every stroke under it would visit them all.
const MOST_CORNERS: usize = 1000;

/// A stretch of a segment, in shares of its length.
type Stretch = [f64; 2];

/// The opaque pale fills of a drawing, each after its place in the order of painting.
pub struct Paper {
    patches: Vec<(usize, Shape)>,
    tree: BoxTree,
}

impl Paper {
    pub fn new(mut patches: Vec<(usize, Shape)>) -> Self {
        patches.retain(|(_, patch)| patch.segments().nth(MOST_CORNERS).is_none());
        let mut tree = BoxTree::default();
        tree.rebuild(patches.iter().map(|(_, patch)| patch.bounds()));
        Self { patches, tree }
    }

    /// The parts of `line` that still show, if it is stroked `width` wide at place `order`.
    pub fn showing(&self, line: &[Point], width: f64, order: usize) -> Vec<Vec<Point>> {
        let mut parts = vec![vec![line[0]]];
        for ends in line.windows(2) {
            let side = Segment::new(ends[0], ends[1]);
            let seam = SEAM * width / side.vector().length();
            let [left, right] = [FLANK, -FLANK].map(|share| {
                let shift = side.vector().perp().normalize() * share * width;
                self.covered(Segment::new(side.from + shift, side.to + shift), order, seam)
            });
            let both = left.iter().flat_map(|a| right.iter().map(|b| [a[0].max(b[0]), a[1].min(b[1])]));
            let mut rest_shows = true;
            for [start, end] in both.filter(|&[start, end]| end - start > seam.min(0.5)) {
                let last = parts.len() - 1;
                parts[last].extend((start > seam).then(|| side.from.lerp(side.to, start)));
                rest_shows = end < 1.0 - seam;
                parts.push(vec![if rest_shows { side.from.lerp(side.to, end) } else { side.to }]);
            }
            let last = parts.len() - 1;
            parts[last].extend(rest_shows.then_some(side.to));
        }
        parts.retain(|part| part.len() >= 2);
        parts
    }

    /// The stretches of `side` under patches painted after `order`, from its start.
    fn covered(&self, side: Segment, order: usize, seam: f64) -> Vec<Stretch> {
        let mut stretches = Vec::<Stretch>::new();
        let add = |number: usize| {
            let (painted, patch) = &self.patches[number];
            if *painted > order {
                stretches.extend(inside(side, patch));
            }
        };
        self.tree.search(|rect| side.may_touch(rect, 0.0), add);
        stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
        stretches.dedup_by(|next, joined| {
            let joins = next[0] <= joined[1] + seam;
            if joins {
                joined[1] = joined[1].max(next[1]);
            }
            joins
        });
        stretches
    }
}

fn inside(side: Segment, patch: &Shape) -> Vec<Stretch> {
    let share = |point: Point| point.distance(side.from) / side.vector().length();
    let crossings = patch.segments().filter_map(|edge| side.crossing(&edge));
    let mut cuts: Vec<_> = crossings.map(share).chain([0.0, 1.0]).collect();
    cuts.sort_by(f64::total_cmp);
    let is_inside = |[start, end]: &Stretch| {
        let middle = side.from.lerp(side.to, start.midpoint(*end));
        patch.rings().iter().filter(|ring| ring_contains(ring, middle)).count() % 2 == 1
    };
    cuts.windows(2).map(|ends| [ends[0], ends[1]]).filter(is_inside).collect()
}
