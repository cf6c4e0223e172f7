//! Which directions an eye looks in.

use crate::geometry::predicates::{side, within_half_turn};
use crate::geometry::{Point, sloped_direction};
use crate::sight::Eye;
use crate::sight::error::without_underflow;

pub enum Cone {
    Full,
    /// From the ray through `start`, turning left, up to the ray through `end`.
    Between {
        eye: Point,
        start: Point,
        end: Point,
        over_half: bool,
    },
}

impl Cone {
    /// `None` if it has no width.
    #[inline]
    pub fn of(eye: &Eye, position: Point) -> Option<Self> {
        if eye.fov == 360.0 {
            return Some(Self::Full);
        }
        let facing = eye.facing % 360.0;
        let [start, end] =
            [-0.5, 0.5].map(|share| point_toward(position, sloped_direction(facing + share * eye.fov)));
        let turn = side(position, start, end);
        if eye.fov < 90.0 && turn <= 0.0 {
            None
        } else if eye.fov > 270.0 && turn >= 0.0 {
            Some(Self::Full)
        } else {
            Some(Self::Between { eye: position, start, end, over_half: turn < 0.0 })
        }
    }

    /// Whether it holds the directions just left of the ray through `point`.
    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        let Self::Between { eye, start, end, over_half } = *self else { return true };
        let (after_start, before_end) =
            (within_half_turn(eye, start, point), !within_half_turn(eye, end, point));
        if over_half { after_start || before_end } else { after_start && before_end }
    }

    /// Its edges that lie strictly between the rays through `right` and `left`, turning left.
    #[inline]
    pub fn edges_between(&self, right: Point, left: Point) -> [Option<Point>; 2] {
        let Self::Between { eye, start, end, .. } = *self else { return [None; 2] };
        let edges = if side(eye, start, end) > 0.0 { [start, end] } else { [end, start] };
        edges.map(|edge| (side(eye, right, edge) > 0.0 && side(eye, edge, left) > 0.0).then_some(edge))
    }
}

/// A point on the ray from `origin` along `direction`, far enough out that rounding it does not
/// turn the ray. Scaling by a power of two leaves the direction exact.
pub fn point_toward(origin: Point, direction: Point) -> Point {
    let power_of_two = |value: f64| f64::from_bits(value.to_bits() & f64::INFINITY.to_bits());
    let length = power_of_two(direction.abs().max_element()).max(f64::MIN_POSITIVE);
    let reach = power_of_two(origin.abs().max_element().max(1.0)) * 4.0;
    without_underflow(origin + direction / length * reach)
}
