//! What `sight` refuses, and the checks at its door.

use crate::geometry::Point;

/// The largest coordinate accepted, so that no exact test can overflow.
pub const MAX_COORDINATE: f64 = 1e40;

/// The most crossings and junctions that walls may make with each other.
pub const MAX_CROSSINGS: usize = 2_000_000;

/// The most pairs of walls whose boxes may overlap, since each pair is tested: 14,000 in one heap.
pub const MAX_NEAR_PAIRS: usize = 100_000_000;

/// Why a shape, an eye or an edit was refused. The world is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SightError {
    /// A number was out of its range.
    #[error("{name} is {value:?}, but must be {expected}")]
    BadValue {
        /// What the number stands for.
        name: &'static str,
        /// The number given.
        value: f64,
        /// What is accepted.
        expected: &'static str,
    },
    /// The shape was removed, or never belonged to this world.
    #[error("the world holds no such shape; it may have been removed")]
    UnknownShape,
    /// Only thin walls have a kind, and only doors open.
    #[error("the shape is not a {0}")]
    WrongShape(&'static str),
    /// See [`MAX_CROSSINGS`].
    #[error("the walls cross each other more than {MAX_CROSSINGS} times, which is the limit")]
    TooManyCrossings,
    /// See [`MAX_NEAR_PAIRS`].
    #[error("more than {MAX_NEAR_PAIRS} pairs of walls lie over or beside each other, which is the limit")]
    TooCrowded,
    /// Walls crowd so tightly round a point that 64-bit coordinates cannot keep them apart.
    #[error("the walls near ({:?}, {:?}) are too close together to tell apart", .0.x, .0.y)]
    Tangled(Point),
}

impl SightError {
    /// Passes `value` if it is `valid`.
    #[inline]
    pub(crate) fn unless(
        valid: bool,
        name: &'static str,
        value: f64,
        expected: &'static str,
    ) -> Result<f64, Self> {
        if valid { Ok(value) } else { Err(Self::BadValue { name, value, expected }) }
    }
}

/// Checks a point on its way in.
#[inline]
pub(crate) fn admit(name: &'static str, point: Point) -> Result<Point, SightError> {
    for value in point.to_array() {
        let valid = value.abs() <= MAX_COORDINATE;
        SightError::unless(valid, name, value, "a finite number within ±1e40")?;
    }
    Ok(without_underflow(point))
}

/// Checks a length on its way in.
pub(crate) fn admit_length(name: &'static str, value: f64) -> Result<f64, SightError> {
    SightError::unless((0.0..=MAX_COORDINATE).contains(&value), name, value, "from 0 to 1e40")
}

/// Makes zero of -0, and of coordinates so small that an exact test on them could underflow.
#[inline]
pub(crate) fn without_underflow(point: Point) -> Point {
    point.map(|value| if value.abs() < spade::MIN_ALLOWED_VALUE { 0.0 } else { value })
}
