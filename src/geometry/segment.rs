//! A straight piece between two points.

use super::predicates::side;
use super::{Point, Rect};

/// The straight piece between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
}

impl Segment {
    /// The segment from one point to another.
    #[inline]
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// From its start to its end.
    #[inline]
    pub fn vector(&self) -> Point {
        self.to - self.from
    }

    /// The same segment, run backward.
    pub fn reversed(&self) -> Self {
        Self { from: self.to, to: self.from }
    }

    /// The smallest box around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(self.from, self.to)
    }

    /// Its point nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        // From the nearer end, so that one at the horizon costs no precision.
        let is_start_nearer = self.from.distance_squared(point) <= self.to.distance_squared(point);
        let Self { from, to } = if is_start_nearer { *self } else { self.reversed() };
        let along = (point - from).dot(to - from);
        if along <= 0.0 { from } else { from + (to - from) * (along / from.distance_squared(to)) }
    }

    /// How far `point` is from it.
    pub fn distance(&self, point: Point) -> f64 {
        self.nearest(point).distance(point)
    }

    /// Whether `point` is exactly on it.
    pub fn contains(&self, point: Point) -> bool {
        self.bounds().contains(point) && side(self.from, self.to, point) == 0.0
    }

    /// Whether it comes within about `margin` of `rect`. Never wrongly false.
    pub(crate) fn may_touch(&self, rect: &Rect, margin: f64) -> bool {
        let rect = rect.grown(margin);
        let vector = self.vector();
        let half_width = vector.abs().perp_dot(rect.size() * Point::new(-0.5, 0.5));
        let offset = vector.perp_dot(rect.center() - self.from).abs();
        rect.overlaps(&self.bounds()) && offset <= half_width * (1.0 + 1e-9)
    }
}
