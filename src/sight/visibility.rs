//! What one eye sees.

use std::f64::consts::TAU;

use super::Eye;
use crate::geometry::{Figure, Point, Rect, Segment, passes_beside, ring_contains, ring_edges};

/// The most straight pieces that a full circle is flattened to.
const MAX_PIECES_PER_TURN: f64 = 16_384.0;

/// A figure is moved this share of its distance further off before it is looked for, so that one
/// which rests against the far side of a thin wall stays hidden.
const RESTING_GAP: f64 = 1e-9;

/// A visibility polygon: all that one eye sees. Its outline turns left round the eye, and is made of
/// straight sides and true arcs of the range.
#[derive(Clone, Debug, PartialEq)]
pub struct Visibility {
    eye: Eye,
    pub(super) corners: Vec<Point>,
    /// What the outline follows from each corner.
    pub(super) borders: Vec<Border>,
    /// One for each [`Border::Rim`].
    pub(super) arcs: Vec<Turn>,
    pub(super) straight_area: f64,
    pub(super) faces: Vec<Face>,
}

/// What ends sight along a side of a [`Visibility`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Border {
    /// A thin wall, or the back of a moving occluder.
    Wall,
    /// A solid, or the edge of the floor.
    Solid,
    /// The edge of a shadow or of the cone: a side in line with the eye.
    Shadow,
    /// The range: an arc round the eye.
    Rim,
}

/// One side of a [`Visibility`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Side {
    /// Its ends.
    pub segment: Segment,
    /// What it follows.
    pub border: Border,
    /// How many degrees an arc turns through; 0 if the side is straight.
    pub sweep: f64,
}

/// A convex piece of a solid, just behind a surface that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Its outline, turning left. The first and the last corner are on the surface.
    pub corners: [Point; 5],
    /// The whole of the straight surface that it lies behind.
    pub surface: Segment,
    /// The unit vector that points into the surface.
    pub inward: Point,
}

/// The directions that an arc runs between. They are kept apart from its corners, which rounding
/// moves when the eye is far from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn {
    from: Point,
    pub to: Point,
    /// Whether it has passed a quarter turn, which tells a full turn from none.
    pub is_long: bool,
}

impl Turn {
    pub fn starting_at(from: Point) -> Self {
        Self { from, to: from, is_long: false }
    }

    /// Turns on by less than a half turn.
    #[inline]
    pub fn extend_to(&mut self, to: Point) {
        self.to = to;
        self.is_long |= self.from.dot(to) <= 0.0;
    }

    /// Rounding can take an arc a hair back from a quarter turn or a hair past a full one, so the
    /// line between those two is drawn at an eighth of a turn, well clear of both.
    fn is_over_half(&self) -> bool {
        let (sine, cosine) = (self.from.perp_dot(self.to), self.from.dot(self.to));
        self.is_long && (sine.is_sign_negative() || cosine > sine)
    }

    fn radians(&self) -> f64 {
        let angle = self.from.perp_dot(self.to).atan2(self.from.dot(self.to));
        if self.is_over_half() { angle + TAU } else { angle.max(0.0) }
    }

    fn holds(&self, ray: Point) -> bool {
        let (after_start, before_end) = (self.from.perp_dot(ray) >= 0.0, ray.perp_dot(self.to) >= 0.0);
        if self.is_over_half() {
            after_start || before_end
        } else {
            after_start && before_end && (self.is_long || self.from.dot(ray) >= 0.0)
        }
    }
}

impl Default for Visibility {
    /// Nothing seen.
    fn default() -> Self {
        Self {
            eye: Eye::at(Point::ZERO),
            corners: Vec::new(),
            borders: Vec::new(),
            arcs: Vec::new(),
            straight_area: 0.0,
            faces: Vec::new(),
        }
    }
}

impl Visibility {
    #[inline]
    pub(super) fn clear(&mut self, eye: &Eye) {
        self.eye = *eye;
        self.corners.clear();
        self.borders.clear();
        self.arcs.clear();
        self.faces.clear();
        self.straight_area = 0.0;
    }

    /// The eye that it was made for.
    pub fn eye(&self) -> &Eye {
        &self.eye
    }

    /// Whether the eye sees nothing.
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// Its area, with arcs counted exactly. Infinite if sight has no range and escapes an endless
    /// world; the corners in those directions are then 1e50 away.
    pub fn area(&self) -> f64 {
        let sectors = self.arcs.iter().map(|arc| arc.radians() * self.eye.range * self.eye.range / 2.0);
        self.straight_area.max(0.0) + sectors.sum::<f64>()
    }

    /// Where its sides meet. For a list that also follows the arcs, see [`outline`](Self::outline).
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Its sides, in order.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        let mut arcs = self.arcs.iter();
        ring_edges(&self.corners).zip(&self.borders).map(move |(segment, &border)| {
            let arc = if border == Border::Rim { arcs.next() } else { None };
            Side { segment, border, sweep: arc.map_or(0.0, |arc| arc.radians().to_degrees()) }
        })
    }

    /// The pieces of solid behind the surfaces in view, if the eye asked for a
    /// [depth](Eye::with_faces). They are for drawing, and are no part of what is seen.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// Its outline as a plain polygon, with arcs followed to a thousandth of the range.
    pub fn outline(&self) -> Vec<Point> {
        let mut outline = Vec::with_capacity(self.corners.len());
        self.flatten(self.eye.range / 1000.0, |corner, _| outline.push(corner));
        outline
    }

    /// Calls `corner` with each corner of a plain polygon that stays within `tolerance` of the arcs,
    /// on their inside, and with what the outline follows from there.
    #[inline]
    pub fn flatten(&self, tolerance: f64, mut corner: impl FnMut(Point, Border)) {
        let Eye { position, range, .. } = self.eye;
        let mut arcs = self.arcs.iter();
        // A chord across the angle a strays by a little under range * a² / 8.
        let longest_step = (8.0 * tolerance / range).sqrt();
        let longest_step = (TAU / MAX_PIECES_PER_TURN).max(longest_step).min(TAU / 8.0);
        for (&start, &border) in self.corners.iter().zip(&self.borders) {
            corner(start, border);
            if border == Border::Rim
                && let Some(arc) = arcs.next()
            {
                let sweep = arc.radians();
                let pieces = (sweep / longest_step).ceil();
                let (step, mut spoke) = (Point::from_angle(sweep / pieces), arc.from.normalize() * range);
                for _ in 1..pieces as u32 {
                    spoke = step.rotate(spoke);
                    corner(position + spoke, border);
                }
            }
        }
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Rect {
        let axes = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y];
        let bulges = axes.into_iter().filter(|&axis| self.arcs.iter().any(|arc| arc.holds(axis)));
        Rect::around(self.corners.iter().copied())
            .union(&Rect::around(bulges.map(|axis| self.eye.position + axis * self.eye.range)))
    }

    /// Whether `point` is seen. On the very outline the answer may be either.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let point = point.into();
        let ray = point - self.eye.position;
        if self.is_empty() || !ray.is_finite() || ray.length_squared() > self.eye.range * self.eye.range {
            return false;
        }
        // The even-odd rule, on the outline with each arc's sector left out.
        let mut inside = false;
        for (side, &border) in ring_edges(&self.corners).zip(&self.borders) {
            inside ^= if border == Border::Rim {
                passes_beside(Segment::new(side.from, self.eye.position), point)
                    ^ passes_beside(Segment::new(self.eye.position, side.to), point)
            } else {
                passes_beside(side, point)
            };
        }
        inside || ray == Point::ZERO || self.arcs.iter().any(|arc| arc.holds(ray))
    }

    /// Whether any part of `figure` is seen.
    pub fn sees(&self, figure: &Figure) -> bool {
        let eye = self.eye.position;
        let bounds = figure.bounds();
        let distance = bounds.nearest(eye).distance(eye);
        if self.is_empty() || bounds.is_empty() || distance > self.eye.range {
            return false;
        }
        let extent = bounds.center().distance(eye).max(bounds.size().length());
        let scale =
            1.0 + RESTING_GAP + 4.0 * f64::EPSILON * bounds.magnitude() / extent.max(f64::MIN_POSITIVE);
        let off = |point: Point| eye + (point - eye) * scale;
        let straight_sides = || {
            let sides = ring_edges(&self.corners).zip(&self.borders);
            sides.filter(|(_, border)| **border != Border::Rim).map(|(side, _)| side)
        };
        // A figure that crosses no straight side can only come in over an arc, nearest point first.
        match figure {
            Figure::Point(at) => self.contains(*at),
            Figure::Circle { center, radius } => {
                let (center, radius) = (off(*center), radius * scale);
                self.contains(center.move_towards(eye, radius))
                    || straight_sides().any(|side| side.distance(center) < radius)
            }
            Figure::Polygon(corners) => {
                ring_contains(corners, eye)
                    || ring_edges(corners).map(|edge| Segment::new(off(edge.from), off(edge.to))).any(
                        |edge| {
                            self.contains(edge.nearest(eye))
                                || straight_sides().any(|side| side.crosses(&edge))
                        },
                    )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_that_rounds_backward_is_no_full_turn() {
        let mut turn = Turn::starting_at(Point::X);
        turn.extend_to(Point::Y);
        turn.extend_to(Point::new(1e-16, 1.0));
        assert!((turn.radians() - TAU / 4.0).abs() < 1e-15);
        assert!(turn.holds(Point::ONE) && !turn.holds(Point::new(-1.0, 1.0)));
    }
}
