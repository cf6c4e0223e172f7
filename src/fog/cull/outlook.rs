//! One polygon, sorted by angle, so that it can quickly say how much of a piece it holds.

use super::Bearings;
use crate::geometry::{Point, Rect, pseudo_angle, ring_edges};
use crate::sight::{Border, Visibility};

/// A wedge narrower than this, in quarter turns, holds no pixel.
const SLIVER: f64 = 1e-9;
/// Sight is at full strength within this share of the range. sight.wgsl fades the rest.
const FULL_REACH: f64 = 0.9;

/// The wedge between two pseudo-angles, and what ends it.
#[derive(Clone, Copy)]
struct Sector {
    angles: [f64; 2],
    /// A point `p` from the eye is short of the wall if `p · normal < 1`. Zero at the rim.
    normal: Point,
    /// Whether it may be the back of an occluder, which unlike a wall can pass through a piece.
    may_cut: bool,
}

pub(super) enum Share {
    /// All of the piece, at full strength.
    Whole,
    /// At most what lies in these directions.
    Part(Bearings),
}

#[derive(Default)]
pub struct Outlook {
    sectors: Vec<Sector>,
}

impl Outlook {
    pub fn read(&mut self, view: &Visibility, has_occluders: bool) {
        let eye = view.eye().position;
        self.sectors.clear();
        for side in view.sides().filter(|side| side.border != Border::Shadow) {
            let (from, to) = (side.segment.from - eye, side.segment.to - eye);
            let [start, end] = [from, to].map(pseudo_angle);
            let normal = match side.border {
                Border::Rim => Point::ZERO,
                _ => (from - to).perp() / from.perp_dot(to),
            };
            let mut add = |angles| {
                self.sectors.push(Sector {
                    angles,
                    normal,
                    may_cut: has_occluders && side.border == Border::Wall,
                });
            };
            // Rounding can turn a hair of a side backward, or leave a whole turn a hair long.
            let turn = if end < start { end - start + 4.0 } else { end - start };
            if side.sweep > 270.0 && turn < 1.0 {
                add([0.0, 4.0]);
            } else if !(turn > 0.0 && normal.is_finite()) || (side.sweep < 90.0 && turn > 3.0) {
                continue;
            } else if end < start {
                add([start, 4.0]);
                add([0.0, end]);
            } else {
                add([start, end]);
            }
        }
        let wrap = self.sectors.windows(2).position(|pair| pair[1].angles[0] < pair[0].angles[0] - SLIVER);
        self.sectors.rotate_left(wrap.map_or(0, |before| before + 1));
        if !self.sectors.is_sorted_by(|a, b| a.angles[0] <= b.angles[0]) {
            self.sectors.sort_unstable_by(|a, b| a.angles[0].total_cmp(&b.angles[0]));
        }
    }

    /// How much it holds of a convex `ring` that no wall passes through.
    pub(super) fn share_of(&self, view: &Visibility, ring: &[Point], bounds: &Rect) -> Share {
        let (eye, range) = (view.eye().position, view.eye().range);
        let corners = ring.iter().map(|&corner| corner - eye);
        let mut wedges = [[0.0, 4.0], [0.0; 2]];
        if !(bounds.contains(eye)
            && ring_edges(ring).all(|edge| edge.vector().perp_dot(eye - edge.from) >= 0.0))
        {
            let widen = |[right, left]: [Point; 2], corner: Point| {
                [
                    if corner.perp_dot(right) > 0.0 { corner } else { right },
                    if left.perp_dot(corner) > 0.0 { corner } else { left },
                ]
            };
            let [start, end] = corners.clone().fold([ring[0] - eye; 2], widen).map(pseudo_angle);
            wedges = if end < start - 1.0 { [[start, 4.0], [0.0, end]] } else { [[start, end], [0.0; 2]] };
        }

        let (mut bearings, mut unseen) = (Bearings::NONE, 0.0);
        for [start, end] in wedges.into_iter().filter(|[start, end]| start < end) {
            unseen += end - start;
            let first = self.sectors.partition_point(|sector| sector.angles[0] <= start).saturating_sub(1);
            for sector in self.sectors[first..].iter().take_while(|sector| sector.angles[0] < end) {
                let overlap = [sector.angles[0].max(start), sector.angles[1].min(end)];
                if overlap[1] - overlap[0] < SLIVER {
                    continue;
                }
                let depths = corners.clone().map(|corner| corner.dot(sector.normal));
                let (least, most) = depths
                    .fold((f64::MAX, f64::MIN), |(least, most), depth| (least.min(depth), most.max(depth)));
                let is_short = most <= 1.0 + SLIVER;
                let is_past = least >= 1.0 - SLIVER;
                if is_short
                    || (!is_past && !sector.may_cut && is_short_along(ring, eye, overlap, sector.normal))
                {
                    unseen -= overlap[1] - overlap[0];
                } else if is_past || !sector.may_cut {
                    continue;
                }
                bearings |= Bearings::between(overlap[0], overlap[1]);
            }
        }
        let full_reach = (FULL_REACH * range).powi(2);
        let is_whole = bearings != Bearings::NONE
            && unseen < 8.0 * SLIVER
            && corners.clone().all(|corner| corner.length_squared() <= full_reach);
        if is_whole { Share::Whole } else { Share::Part(bearings) }
    }
}

/// Whether the ring is short of a wall along the middle of a wedge. The wall does not pass through
/// it, so the same holds for the whole wedge.
fn is_short_along(ring: &[Point], eye: Point, [start, end]: [f64; 2], normal: Point) -> bool {
    let angle = start.midpoint(end);
    let x = if angle <= 2.0 { 1.0 - angle } else { angle - 3.0 };
    let ray = Point::new(x, (1.0 - x.abs()).copysign(2.0 - angle));
    let (mut enters, mut leaves) = (0.0, f64::MAX);
    for edge in ring_edges(ring) {
        let slope = edge.vector().perp_dot(ray);
        let crossing = edge.vector().perp_dot(edge.from - eye) / slope;
        if slope > 0.0 {
            enters = crossing.max(enters);
        } else if slope < 0.0 {
            leaves = crossing.min(leaves);
        }
    }
    ray.dot(normal) * enters.midpoint(leaves) < 1.0
}
