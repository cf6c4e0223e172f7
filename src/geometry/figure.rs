//! The outline of a thing in a game.

use super::{Point, Rect};

/// The outline of a thing in a game: something to look for, or a moving occluder.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A single point.
    Point(Point),
    /// A disc.
    Circle {
        /// Its middle.
        center: Point,
        /// Its radius.
        radius: f64,
    },
    /// The inside of a closed outline, which may be concave and run either way round.
    Polygon(Vec<Point>),
}

impl Figure {
    /// A single point.
    pub fn point(at: impl Into<Point>) -> Self {
        Self::Point(at.into())
    }

    /// A disc.
    pub fn circle(center: impl Into<Point>, radius: f64) -> Self {
        Self::Circle { center: center.into(), radius }
    }

    /// The inside of a closed outline.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::Polygon(corners.into_iter().map(Into::into).collect())
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Point(at) => Rect::new(*at, *at),
            Self::Circle { center, radius } => Rect::new(*center, *center).grown(*radius),
            Self::Polygon(corners) => Rect::around(corners.iter().copied()),
        }
    }
}
