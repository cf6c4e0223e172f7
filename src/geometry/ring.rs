//! Closed outlines given as a list of corners. The last corner joins the first.

use super::predicates::side;
use super::{Point, Segment};

/// The sides of a closed outline, starting at its first corner.
pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = Segment> + Clone {
    let next = ring.iter().skip(1).chain(ring.first());
    ring.iter().zip(next).map(|(&from, &to)| Segment { from, to })
}

/// The area of a closed outline: positive if it turns left, else negative.
pub fn ring_area(ring: &[Point]) -> f64 {
    ring_edges(ring).map(|edge| (edge.from - ring[0]).perp_dot(edge.to - ring[0])).sum::<f64>() / 2.0
}

/// Whether `point` is inside a closed outline, by the even-odd rule. Exact off the outline.
pub fn ring_contains(ring: &[Point], point: Point) -> bool {
    ring_edges(ring).filter(|&edge| passes_beside(edge, point)).count() % 2 == 1
}

/// Whether `edge` crosses the ray from `point` along +x. Edges that meet on the ray count once.
#[inline]
pub(crate) fn passes_beside(edge: Segment, point: Point) -> bool {
    let rises = edge.to.y > point.y;
    rises != (edge.from.y > point.y) && rises == (side(edge.from, edge.to, point) > 0.0)
}
