//! Cuts outlines down to the neighbourhood of the picture while they are still in f64.

use crate::geometry::{Point, Rect, ring_edges};

/// Working memory for cropping.
#[derive(Default)]
pub struct Cropper([Vec<Point>; 2]);

impl Cropper {
    /// The part of `ring` in `area`. Where a concave ring falls apart, the parts stay joined along
    /// the area's edge by strips of no width.
    pub fn crop<'a>(&'a mut self, ring: &'a [Point], area: &Rect) -> &'a [Point] {
        if ring.iter().all(|&corner| area.contains(corner)) {
            return ring;
        }
        let [kept, spare] = &mut self.0;
        kept.clear();
        kept.extend_from_slice(ring);
        for (axis, limit, sign) in
            [(0, area.min.x, 1.0), (0, area.max.x, -1.0), (1, area.min.y, 1.0), (1, area.max.y, -1.0)]
        {
            std::mem::swap(kept, spare);
            kept.clear();
            let inset = |point: Point| (point[axis] - limit) * sign;
            for edge in ring_edges(spare) {
                let starts_inside = inset(edge.from) >= 0.0;
                kept.extend(starts_inside.then_some(edge.from));
                if starts_inside != (inset(edge.to) >= 0.0) {
                    // From the nearer end whichever way the edge runs: neighbours then cut a shared
                    // edge at the same point, and an end at the horizon costs no precision.
                    let order = |end: Point| (inset(end).abs(), inset(end));
                    let edge = if order(edge.from) < order(edge.to) { edge } else { edge.reversed() };
                    let mut cut =
                        edge.from + edge.vector() * (inset(edge.from) / (inset(edge.from) - inset(edge.to)));
                    cut[axis] = limit;
                    kept.push(cut);
                }
            }
        }
        kept
    }
}
