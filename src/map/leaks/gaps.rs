//! The narrow places between walls, from their geometry alone.

use std::collections::HashMap;

use crate::geometry::predicates::by_position;
use crate::geometry::{BoxTree, Rect, Segment, key};
use crate::sight::{MAX_NEAR_PAIRS, Role, Shape, SightError, WallKind};

/// Below this share of the coordinates, a gap is rounding, and what is seen through it has no area.
const ROUNDING: f64 = 1e-13;
/// A wall must reach this share of a gap's width into its circle to count as standing in it.
const INTRUSION: f64 = 1e-3;

/// From a corner to the nearest point of another wall, with no wall in the circle that it spans.
///
/// ```text
///   ------o( )o------      ------o
///                                 `-.     no gap at o: its own wall
///        a gap             ----------`--  runs on, nearer still
/// ```
#[derive(Clone, Copy)]
pub struct Gap {
    pub span: Segment,
    /// The wall that the span ends on.
    pub wall: Segment,
}

impl Gap {
    pub fn width(&self) -> f64 {
        self.span.vector().length()
    }

    /// A wall that seals it. The nearest point of a slanted wall is rounded and may fall short, so
    /// the patch then runs a hair through.
    pub fn patch(&self) -> Segment {
        if self.wall.contains(self.span.to) {
            return self.span;
        }
        let hair = (INTRUSION * self.width()).max(ROUNDING * self.wall.bounds().magnitude());
        let through = Segment::new(self.span.from, self.span.to + self.span.vector().normalize() * hair);
        let ends = [self.wall.from, self.wall.to];
        let nearer_end = ends[usize::from(ends[1].distance(self.span.to) < ends[0].distance(self.span.to))];
        if through.crosses(&self.wall) { through } else { Segment::new(self.span.from, nearer_end) }
    }
}

/// Every gap of up to `widest` between `walls`, unless corners lie near walls more than `budget` times.
pub fn find(walls: &[Segment], widest: f64, mut budget: usize) -> Option<Vec<Gap>> {
    let mut tree = BoxTree::default();
    tree.rebuild(walls.iter().map(Segment::bounds));
    let mut corners: Vec<_> = walls.iter().flat_map(|wall| [wall.from, wall.to]).collect();
    corners.sort_unstable_by(|&a, &b| by_position(a, b));
    corners.dedup();
    let (mut gaps, mut near) = (Vec::<Gap>::new(), Vec::new());
    for corner in corners {
        near.clear();
        let reach = Rect::new(corner, corner).grown(widest);
        tree.search(
            |rect| rect.overlaps(&reach),
            |number| {
                near.push(Gap {
                    span: Segment::new(corner, walls[number].nearest(corner)),
                    wall: walls[number],
                })
            },
        );
        budget = budget.checked_sub(near.len())?;
        near.retain(|gap| gap.width() <= widest);
        near.sort_by(|a, b| a.width().total_cmp(&b.width()));
        for (index, gap) in near.iter().enumerate() {
            let Segment { from, to } = gap.span;
            // Two corners that face each other would each find the gap.
            let is_repeat = [gap.wall.from, gap.wall.to].contains(&to) && by_position(to, from).is_lt();
            let is_real = gap.width() > ROUNDING * gap.wall.bounds().magnitude();
            // Whatever stands in the circle is nearer than its far side, and so earlier in the list.
            let is_clear = || {
                let (center, radius) = (from.midpoint(to), gap.width() * (0.5 - INTRUSION));
                near[..index]
                    .iter()
                    .all(|other| other.wall.distance(center) >= radius && !is_beside(other, gap))
            };
            if is_real && !is_repeat && is_clear() {
                gaps.push(*gap);
            }
        }
    }
    Some(gaps)
}

/// Whether two gaps from one corner end so close together that they are the same.
fn is_beside(first: &Gap, second: &Gap) -> bool {
    first.span.to.distance(second.span.to) < 0.1 * second.width()
}

/// Seals every gap of up to `widest` between the shapes, and counts them. A plain wall that stops
/// short grows, and anything else gets a patch beside it.
pub fn close_gaps(shapes: &mut Vec<Shape>, widest: f64) -> Result<usize, SightError> {
    let gaps = find(&Vec::from_iter(shapes.iter().flat_map(Shape::segments)), widest, MAX_NEAR_PAIRS)
        .ok_or(SightError::TooCrowded)?;
    let mut ends = HashMap::new();
    for (index, shape) in shapes.iter().enumerate() {
        if let (Role::Wall(WallKind::Plain), [line]) = (shape.role(), shape.rings()) {
            let both = line.first().into_iter().chain(line.last()).zip([false, true]);
            ends.extend(both.map(|(&end, is_last)| (key(end), (index, is_last))));
        }
    }
    for patch in gaps.iter().map(Gap::patch) {
        let grown = [patch, patch.reversed()]
            .into_iter()
            .find_map(|patch| Some((ends.remove(&key(patch.from))?, patch.to)));
        let Some(((index, is_last), end)) = grown else {
            shapes.push(Shape::wall([patch.from, patch.to]));
            continue;
        };
        let mut line = shapes[index].rings()[0].clone();
        line.insert(if is_last { line.len() } else { 0 }, end);
        shapes[index] = Shape::wall(line);
    }
    Ok(gaps.len())
}
