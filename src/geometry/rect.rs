//! An axis-aligned box.

use super::Point;

/// An axis-aligned box, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The corner with the least x and y.
    pub min: Point,
    /// The corner with the greatest x and y.
    pub max: Point,
}

impl Rect {
    /// The box around nothing: it overlaps no other, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Point::INFINITY, max: Point::NEG_INFINITY };

    /// The box with these opposite corners.
    #[inline]
    pub fn new(corner: impl Into<Point>, opposite: impl Into<Point>) -> Self {
        let (corner, opposite) = (corner.into(), opposite.into());
        Self { min: corner.min(opposite), max: corner.max(opposite) }
    }

    /// The box of `size` around `center`.
    pub fn centered(center: impl Into<Point>, size: impl Into<Point>) -> Self {
        let (center, half) = (center.into(), size.into() / 2.0);
        Self::new(center - half, center + half)
    }

    /// The smallest box around `points`.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(&Self { min: point, max: point }))
    }

    /// Whether it holds no point at all.
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Point {
        self.max - self.min
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> Point {
        (self.min + self.max) / 2.0
    }

    /// Its corners, turning left from `min`.
    pub fn corners(&self) -> [Point; 4] {
        let Self { min, max } = *self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// The box with `margin` added on every side.
    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest box around both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What lies in both, which may be [empty](Self::is_empty).
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Whether they share any point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.overlaps(&Self { min: point, max: point })
    }

    /// Its point nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        point.max(self.min).min(self.max)
    }

    /// Its largest coordinate, whatever the sign: the scale of its rounding errors.
    pub(crate) fn magnitude(&self) -> f64 {
        self.max.max(-self.min).max_element()
    }
}
