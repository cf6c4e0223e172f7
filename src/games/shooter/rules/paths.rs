//! Finds the way round walls, on a grid of the places where a body fits.

use std::cell::RefCell;
use std::collections::VecDeque;

use fogline::geometry::{Point, Rect};
use glam::IVec2;

const CELL: f64 = 20.0;
/// How far a cell's middle must be from anything solid.
const CLEARANCE: f64 = 19.0;
/// How many ticks a waypoint is trusted for.
const PATIENCE: u32 = 25;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

pub struct Paths {
    size: IVec2,
    /// How many things are in the way, for each cell.
    obstacles: Vec<i8>,
    search: RefCell<Search>,
}

/// Room for one search, which the next uses again.
#[derive(Default)]
struct Search {
    /// Each cell's next step.
    onward: Vec<Option<IVec2>>,
    queue: VecDeque<IVec2>,
}

impl Paths {
    /// `bounds` starts at the origin.
    pub fn new(bounds: Rect) -> Self {
        let size = (bounds.max / CELL).as_ivec2();
        Self { size, obstacles: vec![0; size.element_product() as usize], search: RefCell::default() }
    }

    /// Adds an obstacle with a `change` of 1, or takes it away with -1.
    pub fn count_obstacle(&mut self, rect: &Rect, change: i8) {
        let zone = rect.grown(CLEARANCE);
        let (first, last) = (cell_of(zone.min), cell_of(zone.max));
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            if let Some(index) = self.index(cell).filter(|_| zone.contains(middle_of(cell))) {
                self.obstacles[index] += change;
            }
        }
    }

    /// The middle of the cell that `place` is in, if a body fits there.
    pub fn footing(&self, place: Point) -> Option<Point> {
        self.free(cell_of(place)).map(|_| middle_of(cell_of(place)))
    }

    /// The furthest place on a shortest way to `goal` that can be walked to in a straight line.
    fn waypoint(&self, from: Point, goal: Point) -> Option<Point> {
        let (start, end) = (self.free_cell_by(from)?, self.free_cell_by(goal)?);
        if self.is_straight(start, end) {
            return Some(goal);
        }
        // Searched breadth first from the end, so that each cell learns its next step.
        let Search { onward, queue } = &mut *self.search.borrow_mut();
        onward.clear();
        onward.resize(self.obstacles.len(), None);
        queue.clear();
        queue.push_back(end);
        while let Some(cell) = queue.pop_front().filter(|&cell| cell != start) {
            for next in STEPS.map(|step| cell + step) {
                if let Some(index) = self.free(next).filter(|&index| next != end && onward[index].is_none()) {
                    onward[index] = Some(cell);
                    queue.push_back(next);
                }
            }
        }
        let way = std::iter::successors(Some(start), |&cell| onward[self.index(cell)?]).skip(1);
        way.take_while(|&cell| self.is_straight(start, cell)).last().map(middle_of)
    }

    fn is_straight(&self, from: IVec2, to: IVec2) -> bool {
        let samples = 2 * (to - from).abs().max_element() + 1;
        let along = |sample| middle_of(from).lerp(middle_of(to), f64::from(sample) / f64::from(samples));
        (0..samples).all(|sample| self.free(cell_of(along(sample))).is_some())
    }

    /// A body that hugs a wall stands in a cell that counts as blocked.
    fn free_cell_by(&self, place: Point) -> Option<IVec2> {
        let around = (-2..=2).flat_map(|y| (-2..=2).map(move |x| cell_of(place) + IVec2::new(x, y)));
        let away = |cell: &IVec2| middle_of(*cell).distance_squared(place);
        around.filter(|&cell| self.free(cell).is_some()).min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    fn free(&self, cell: IVec2) -> Option<usize> {
        self.index(cell).filter(|&index| self.obstacles[index] == 0)
    }

    /// The outermost cells are too near the edge to count.
    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpgt(IVec2::ZERO).all() && cell.cmplt(self.size - 1).all();
        is_inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}

fn cell_of(place: Point) -> IVec2 {
    (place / CELL).floor().as_ivec2()
}

fn middle_of(cell: IVec2) -> Point {
    (cell.as_dvec2() + 0.5) * CELL
}

/// One walker's way to wherever it is going.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    waypoint: Point,
    ticks_left: u32,
}

impl Route {
    /// The unit vector to walk along this tick, or zero.
    pub fn heading(&mut self, paths: &Paths, from: Point, goal: Point) -> Point {
        if self.ticks_left == 0 || from.distance(self.waypoint) < CELL / 2.0 {
            *self = Self { waypoint: paths.waypoint(from, goal).unwrap_or(goal), ticks_left: PATIENCE };
        }
        self.ticks_left -= 1;
        (self.waypoint - from).normalize_or_zero()
    }
}
