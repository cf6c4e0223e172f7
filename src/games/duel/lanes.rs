//! A lattice of the places where a fighter fits: for the starts, and for the computer to find its way.

use std::collections::{HashMap, VecDeque};

use anyhow::{Result, ensure};
use fogline::geometry::Point;
use glam::IVec2;

use super::arena::{Arena, overlap};
use super::fighter::{Direction, SPRITE, STEP, body_at};

/// In steps, the least distance between two places. It grows until a side has no more than so many.
const LEAST_SPACING: f64 = 4.0;
const MOST_PLACES_ACROSS: f64 = 200.0;

/// Places are a sprite's top left corner.
pub struct Lanes {
    pub starts: [IVec2; 2],
    /// Those of the largest part that hangs together.
    pub places: Vec<IVec2>,
    /// For each place, those that can be walked to in a straight line.
    neighbours: HashMap<IVec2, Vec<IVec2>>,
}

impl Lanes {
    pub fn of(arena: &Arena) -> Result<Self> {
        let (bounds, step) = (arena.bounds, f64::from(STEP));
        let steps = (bounds.size().max_element() / MOST_PLACES_ACROSS / step).max(LEAST_SPACING);
        let spacing = STEP * steps as i32;
        let corners = [bounds.min, bounds.max - SPRITE].map(|corner| corner.round().as_ivec2());
        let (first, last) = (-(SPRITE as i32) / spacing, (corners[1] - corners[0] + SPRITE as i32) / spacing);
        let mut open: Vec<_> = (first..=last.y)
            .flat_map(|row| {
                (first..=last.x).map(move |column| corners[0] + spacing * IVec2::new(column, row))
            })
            .collect();
        open.retain(|&place| arena.has_room_for(&body_at(place)));
        let is_joined = |from, to| arena.is_clear(&body_at(from).union(&body_at(to)));
        let around = |place: IVec2| {
            let beside = Direction::ALL.map(|direction| place + spacing * direction.vector());
            (place, beside.into_iter().filter(|&other| is_joined(place, other)).collect())
        };
        let neighbours = open.iter().copied().map(around).collect();
        let mut lanes = Self { starts: corners, places: Vec::new(), neighbours };

        let mut reached = HashMap::new();
        for place in open {
            let part = lanes.flood(place, &mut reached);
            if part.len() > lanes.places.len() {
                lanes.places = part;
            }
        }
        let is_usable = |corner| {
            let nearest = lanes.nearest(corner);
            arena.has_room_for(&body_at(corner)) && is_joined(corner, nearest) && !lanes.places.is_empty()
        };
        lanes.starts = corners.map(|corner| if is_usable(corner) { corner } else { lanes.nearest(corner) });
        let is_roomy =
            !lanes.places.is_empty() && !overlap(&body_at(lanes.starts[0]), &body_at(lanes.starts[1]));
        ensure!(is_roomy, "the arena has no room for two bodies of 30 by 39");
        Ok(lanes)
    }

    /// A shortest way between the places nearest to these two, last place first.
    pub fn route(&self, from: IVec2, to: IVec2) -> Vec<IVec2> {
        let mut came_from = HashMap::new();
        self.flood(self.nearest(from), &mut came_from);
        std::iter::successors(Some(self.nearest(to)), |place| *came_from.get(place)?).collect()
    }

    fn nearest(&self, target: IVec2) -> IVec2 {
        let away = |place: &IVec2| Point::from(*place).distance_squared(target.into()) as u64;
        self.places.iter().copied().min_by_key(away).unwrap_or(target)
    }

    /// The places that `start` leads to and that are not yet in `came_from`, nearest first.
    fn flood(&self, start: IVec2, came_from: &mut HashMap<IVec2, Option<IVec2>>) -> Vec<IVec2> {
        let (mut found, mut queue) = (Vec::new(), VecDeque::from([(start, None)]));
        while let Some((place, last)) = queue.pop_front() {
            if let Some(onward) = self.neighbours.get(&place).filter(|_| !came_from.contains_key(&place)) {
                came_from.insert(place, last);
                found.push(place);
                queue.extend(onward.iter().map(|&next| (next, Some(place))));
            }
        }
        found
    }
}
