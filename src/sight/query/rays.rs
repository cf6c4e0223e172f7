//! Rays from eyes in f32, one in each lane of a vector, and what can be said of them for sure.
//!
//! # The error bound
//!
//! Let u = 2^-24, and let the size of a ray be |x| + |y| + [`FLOOR`]. A ray is a difference of two points,
//! rounded to f64 and then to f32, so each part is off by a little over u of itself, or by 2^-150 if it
//! underflows. That is under 1.01u of the ray's size. Each product in a cross product takes two such
//! errors and one of its own, and the two products together are no larger than the product of the sizes.
//! With the subtraction's own rounding, the error is under 7u of that product, and [`DOUBT`] is 16u. If
//! anything overflows, so does the product of the sizes, and nothing is sure.
//!
//! So the answers are right at any scale, and quick from about 1e-12 to 1e18.

use fearless_simd::prelude::*;
use glam::Vec2;

const DOUBT: f32 = 8.0 * f32::EPSILON;
/// Its square is far above the numbers that underflow.
const FLOOR: f32 = 1e-15;

#[derive(Clone, Copy)]
pub struct Rays<S: Simd> {
    pub x: S::f32s,
    pub y: S::f32s,
}

impl<S: Simd> Rays<S> {
    /// Whether `other` is left of each ray, and whether that is certainly right.
    #[inline(always)]
    pub fn has_on_left(self, other: Self) -> [S::mask32s; 2] {
        let (first, second) = (self.x * other.y, self.y * other.x);
        [first.simd_gt(second), (first - second).abs().simd_gt(self.size() * other.size() * DOUBT)]
    }

    /// These where `chosen`, and else `other`.
    #[inline(always)]
    pub fn or(self, chosen: S::mask32s, other: Self) -> Self {
        Self { x: chosen.select(self.x, other.x), y: chosen.select(self.y, other.y) }
    }

    #[inline(always)]
    fn size(self) -> S::f32s {
        self.x.abs() + self.y.abs() + FLOOR
    }
}

/// How far sight has to be followed. To follow it too far only costs time.
pub trait Reach: Copy {
    const HAS_END: bool = true;

    /// The number that stands for `distance`: no less, whatever rounding does.
    fn limit(distance: f64) -> f32;

    /// Whether all of the edge between the rays' ends is surely past the `limit`.
    fn is_past<S: Simd>(self, ends: [Rays<S>; 2], limit: S::f32s) -> S::mask32s;
}

#[derive(Clone, Copy)]
pub struct Endless;

impl Reach for Endless {
    const HAS_END: bool = false;

    fn limit(_: f64) -> f32 {
        f32::INFINITY
    }

    #[inline(always)]
    fn is_past<S: Simd>(self, _: [Rays<S>; 2], limit: S::f32s) -> S::mask32s {
        limit.simd_lt(limit)
    }
}

/// Up to a distance from the eye.
#[derive(Clone, Copy)]
pub struct Circle;

impl Reach for Circle {
    fn limit(distance: f64) -> f32 {
        (distance * distance) as f32 * (1.0 + DOUBT) + FLOOR * FLOOR
    }

    /// The box round an edge is never further away than the edge.
    #[inline(always)]
    fn is_past<S: Simd>(self, [a, b]: [Rays<S>; 2], limit: S::f32s) -> S::mask32s {
        let x = a.x.min(b.x).max(-a.x.max(b.x)).max(0.0);
        let y = a.y.min(b.y).max(-a.y.max(b.y)).max(0.0);
        (x * x + y * y).simd_gt(limit)
    }
}

/// Up to a distance along this unit vector.
#[derive(Clone, Copy)]
pub struct Along(pub Vec2);

impl Reach for Along {
    fn limit(distance: f64) -> f32 {
        (distance as f32).next_up()
    }

    #[inline(always)]
    fn is_past<S: Simd>(self, [a, b]: [Rays<S>; 2], limit: S::f32s) -> S::mask32s {
        (a.x * self.0.x + a.y * self.0.y - a.size() * DOUBT).simd_gt(limit)
            & (b.x * self.0.x + b.y * self.0.y - b.size() * DOUBT).simd_gt(limit)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::geometry::Point;
    use crate::geometry::predicates::side;

    fn splat<S: Simd>(simd: S, ray: Point) -> Rays<S> {
        Rays { x: S::f32s::splat(simd, ray.x as f32), y: S::f32s::splat(simd, ray.y as f32) }
    }

    #[test]
    fn a_side_is_right_or_unsure_near_the_bound_at_any_scale() {
        let (mut dice, mut sure) = (StdRng::seed_from_u64(1), 0);
        for round in 0..40_000 {
            let extreme = [3.0, 50.0][round % 2];
            let [near, far] = [(); 2].map(|()| 10f64.powf(dice.random_range(-extreme..extreme)));
            // Some lie along an axis, where one part underflows long before the other.
            let angle = dice.random_range(0.0..7.0) * [1.0, 1.0, 1e-30][round % 3];
            let turn = f64::from(DOUBT) * dice.random_range(-3.0..3.0);
            let eye = Point::new(0.3, -0.7) * near;
            let [a, b] = [eye + Point::from_angle(angle) * near, eye + Point::from_angle(angle + turn) * far];
            let [is_left, is_sure] = dispatch!(Level::new(), simd => {
                splat(simd, a - eye).has_on_left(splat(simd, b - eye)).map(|mask| mask.any_true())
            });
            assert!(!is_sure || is_left == (side(eye, a, b) > 0.0), "{eye} {a} {b}");
            sure += usize::from(is_sure);
        }
        assert!((8_000..20_000).contains(&sure), "{sure}");
    }

    #[test]
    fn an_edge_that_touches_the_limit_is_not_past_it() {
        let mut dice = StdRng::seed_from_u64(2);
        for _ in 0..20_000 {
            let (way, distance) =
                (Point::from_angle(dice.random_range(0.0..7.0)), 10f64.powf(dice.random_range(-40.0..40.0)));
            let is_past = |scale: f64| {
                dispatch!(Level::new(), simd => {
                    let (ends, limit) = ([splat(simd, way * distance * scale); 2], |limit| splat(simd, Point::splat(limit)).x);
                    [
                        Circle.is_past(ends, limit(Circle::limit(distance).into())).any_true(),
                        Along(way.as_vec2()).is_past(ends, limit(Along::limit(distance).into())).any_true(),
                    ]
                })
            };
            assert_eq!(is_past(1.0), [false; 2]);
            assert!(is_past(1.0001) == [true; 2] || !(1e-12..1e18).contains(&distance));
        }
    }
}
