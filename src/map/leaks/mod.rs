//! Hairline gaps where sight slips between walls.

mod gaps;

use std::collections::HashMap;
use std::f64::consts::PI;

use gaps::Gap;
pub(super) use gaps::close_gaps;
use rayon::prelude::*;

use super::Map;
use crate::geometry::{Point, Segment, degrees_of, key, ring_edges};
use crate::sight::{Eye, Role, Shape, WallKind, World};

/// How far sight is followed from a gap, in multiples of the widest leak.
const LOOK_AHEAD: f64 = 1000.0;
/// A place is roomy if it sees this share of a circle whose radius is twice the widest leak. From
/// inside a slit it sees under a third.
const ROOMY: f64 = 0.4;
/// How many of the longest lines of sight are tried on each side of a gap.
const LINES_TRIED: usize = 3;
/// A side that passes the eye by less than this share of the widest leak is a shadow's edge.
const IN_LINE: f64 = 1e-6;

/// A hairline gap with room on both sides, through which sight slips.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// Its middle, in world coordinates.
    pub place: Point,
    /// How wide it is.
    pub width: f64,
    /// The wall that [closes](super::Editor::close_leaks) it.
    pub patch: Segment,
}

impl Map {
    /// The widest gap that is likely a mistake: an eighth of a cell, or 10 cm on the Earth. Other maps
    /// have no known scale, so it is a hundredth of their typical wall, and at most 1/200 of the map.
    pub fn leak_width(&self) -> f64 {
        match self.grid {
            Some(cell) => cell / 8.0,
            None if self.is_y_up() => 0.1,
            None => (self.typical_length() / 100.0).min(self.bounds.size().max_element() / 200.0),
        }
    }

    /// Half of all the length of wall is in straight pieces at least this long.
    fn typical_length(&self) -> f64 {
        let mut lengths: Vec<_> =
            self.shapes.iter().flat_map(Shape::segments).map(|side| side.vector().length()).collect();
        lengths.sort_unstable_by(f64::total_cmp);
        let mut ahead = lengths.iter().sum::<f64>() / 2.0;
        let is_past_half = |length: &f64| {
            ahead -= length;
            ahead < 0.0
        };
        lengths.into_iter().find(is_past_half).unwrap_or(0.0)
    }

    /// The leaks in `world`, which was made from this map, up to the [usual width](Self::leak_width).
    pub fn leaks(&self, world: &World) -> Vec<Leak> {
        Leak::find(world, self.leak_width())
    }
}

impl Leak {
    /// The leaks of up to `widest`, widest first. A door counts as a wall even while it is open.
    /// Notches, wedges and slits that lead nowhere are no leaks, and one slit is listed once.
    ///
    /// ```
    /// use fogline::map::{Leak, Map};
    ///
    /// let map = Map::parse("m", "MULTILINESTRING ((0 0, 5 0), (5.25 0, 90 0))")?;
    /// let leaks = Leak::find(&map.world()?, 0.5);
    /// assert_eq!((leaks.len(), leaks[0].width, leaks[0].place.x), (1, 0.25, 5.125));
    /// # Ok::<(), fogline::map::MapError>(())
    /// ```
    pub fn find(world: &World, widest: f64) -> Vec<Self> {
        let is_opaque = |shape: &&Shape| matches!(shape.role(), Role::Wall(kind) if !matches!(kind, WallKind::Window | WallKind::Low));
        let thin = world.shapes().map(|(_, shape)| shape).filter(is_opaque).flat_map(Shape::segments);
        // Shorelines leave out the edges that lie buried in other solids, or between floors.
        let shorelines = world.shorelines();
        let walls: Vec<_> = thin.chain(shorelines.iter().flat_map(|ring| ring_edges(ring))).collect();
        let probe = Probe { world, widest };
        let gaps = gaps::find(&walls, widest, usize::MAX).unwrap_or_default();
        let open: Vec<_> = gaps.into_par_iter().filter(|gap| probe.lets_sight_through(gap)).collect();
        let leak = |gap: Gap| Self { place: middle(&gap), width: gap.width(), patch: gap.patch() };
        let mut leaks: Vec<_> = probe.one_for_each_slit(open).into_iter().map(leak).collect();
        leaks.sort_by(|a, b| b.width.total_cmp(&a.width));
        leaks
    }
}

fn middle(gap: &Gap) -> Point {
    gap.span.from.midpoint(gap.span.to)
}

/// Asks sight about gaps.
struct Probe<'a> {
    world: &'a World,
    widest: f64,
}

impl Probe<'_> {
    fn lets_sight_through(&self, gap: &Gap) -> bool {
        let (place, across) = (middle(gap), gap.span.vector());
        [across.perp(), -across.perp()].into_iter().all(|ahead| self.finds_room(place, ahead))
    }

    /// Whether a roomy place can be seen from `place`, on the side that `ahead` points to.
    fn finds_room(&self, place: Point, ahead: Point) -> bool {
        let ahead = ahead.normalize();
        let near = place + ahead * 2.0 * self.widest;
        if self.world.can_see(place, near) == Ok(true) && self.is_roomy(near) {
            return true;
        }
        let eye = Eye::at(place).with_range(LOOK_AHEAD * self.widest).with_cone(degrees_of(ahead), 170.0);
        let Ok(seen) = self.world.see(&eye) else { return false };
        // Each side of the polygon makes a wedge with the eye. The middle of a long one is in view.
        let mut ends: Vec<_> = ring_edges(&seen.outline())
            .filter(|side| {
                (side.from - place).perp_dot(side.to - place) > IN_LINE * side.vector().length() * self.widest
            })
            .map(|side| side.from.midpoint(side.to))
            .collect();
        ends.sort_by(|a, b| b.distance_squared(place).total_cmp(&a.distance_squared(place)));
        let stops =
            ends.into_iter().take(LINES_TRIED).flat_map(|end| [0.5, 0.9].map(|share| place.lerp(end, share)));
        // Close by, the room on the other side would be counted through the gap.
        stops.filter(|stop| stop.distance(place) > self.widest).any(|stop| self.is_roomy(stop))
    }

    fn is_roomy(&self, place: Point) -> bool {
        let radius = 2.0 * self.widest;
        self.world
            .see(&Eye::at(place).with_range(radius))
            .is_ok_and(|seen| seen.area() > ROOMY * PI * radius * radius)
    }

    /// A slit between two walls has a gap at each end, and closing either stops it.
    fn one_for_each_slit(&self, gaps: Vec<Gap>) -> Vec<Gap> {
        // For each corner, the latest gap that starts there or ends on a wall that does.
        let mut latest = HashMap::new();
        let mut kept = Vec::new();
        for gap in gaps {
            let place = middle(&gap);
            let is_in_slit = |other: Point| {
                other.distance(place) > self.widest
                    && self.world.can_see(place, other) == Ok(true)
                    && !self.is_roomy(place.midpoint(other))
            };
            let others =
                [gap.span.from, gap.wall.from, gap.wall.to].map(|corner| latest.insert(key(corner), place));
            if !others.into_iter().flatten().any(is_in_slit) {
                kept.push(gap);
            }
        }
        kept
    }
}
