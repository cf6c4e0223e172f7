//! Every exact decision about side and order.

use std::cmp::Ordering;

use super::Point;

/// `a * b - c * d`, where each factor is a rounded difference, has a sure sign once it exceeds
/// this share of `a * b`. With u = 2^-53 the error is at most 3u(|ab| + |cd|) (Shewchuk, 1997), and
/// |cd| <= |ab| + |result|, so 7u would do; this is 8u.
const SURE_SHARE: f64 = 4.0 * f64::EPSILON;

/// Positive if `point` is left of the line from `from` to `to`, zero if on it. The sign is exact.
#[inline]
pub fn side(from: Point, to: Point, point: Point) -> f64 {
    match quick_cross(to - from, point - from) {
        (cross, true) => cross,
        _ => slow_side(from, to, point),
    }
}

/// The cross product of two rounded differences, and whether its sign is certainly right.
#[inline(always)]
fn quick_cross(first: Point, second: Point) -> (f64, bool) {
    let product = first.x * second.y;
    let cross = product - first.y * second.x;
    (cross, cross.abs() > SURE_SHARE * product.abs())
}

#[cold]
#[inline(never)]
fn slow_side(from: Point, to: Point, point: Point) -> f64 {
    let coord = |point: Point| robust::Coord { x: point.x, y: point.y };
    robust::orient2d(coord(from), coord(to), coord(point))
}

/// Orders points by x, then y. Along any line this is their order on the line.
#[inline]
pub fn by_position(a: Point, b: Point) -> Ordering {
    (a.x + 0.0).total_cmp(&(b.x + 0.0)).then_with(|| (a.y + 0.0).total_cmp(&(b.y + 0.0)))
}

/// Whether, seen from `eye`, `point` lies in the half turn that starts at `start`, inclusive.
pub fn within_half_turn(eye: Point, start: Point, point: Point) -> bool {
    let turn = side(eye, start, point);
    turn > 0.0 || (turn == 0.0 && by_position(eye, start) == by_position(eye, point))
}

/// Whether two convex outlines, each turning left, share any point.
pub fn convex_overlap(first: &[Point], second: &[Point]) -> bool {
    let parts = |outline: &[Point], other: &[Point]| {
        super::ring_edges(outline)
            .any(|edge| other.iter().all(|&point| side(edge.from, edge.to, point) < 0.0))
    };
    !parts(first, second) && !parts(second, first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn side_is_exact_next_to_a_line() {
        let (from, to) = (Point::new(12.0, 12.0), Point::new(24.0, 24.0));
        let near = |steps: u32| 0.5 + f64::from(steps) * f64::EPSILON / 2.0;
        for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x, y))) {
            let point = Point::new(near(x), near(y));
            assert_eq!(side(point, from, to).partial_cmp(&0.0), Some(y.cmp(&x)));
        }
    }
}
