//! Seeded maps of any size. Each kind is equally dense at every size, so a viewer with a range has
//! about as much round it on a million walls as on a thousand.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::f64::consts::TAU;

use fogline::geometry::{Point, Rect};
use fogline::map::Map;
use fogline::sight::{Shape, WallKind, World};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// The width of the square plots that a map is made of.
pub const PLOT: f64 = 10.0;

/// Adds the shapes of the plot that has this least corner.
type Filler = fn(&mut StdRng, Point, &mut Vec<Shape>);

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Thin walls that meet on a grid, with doorways and doors.
    Rooms,
    /// Ragged rocks that overlap.
    Caves,
    /// An open field, where sight goes far.
    Pillars,
    /// Houses that share walls, along straight streets that cross the whole map.
    City,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Rooms, Self::Caves, Self::Pillars, Self::City];

    /// A floor from the origin, then about `walls` straight walls on it.
    pub fn shapes(self, walls: usize) -> Vec<Shape> {
        let (walls_per_plot, fill): (f64, Filler) = match self {
            Self::Rooms => (4.5, room),
            Self::Caves => (16.0, rock),
            Self::Pillars => (4.0, pillar),
            Self::City => (16.0, block),
        };
        let across = (walls as f64 / walls_per_plot).sqrt().round().max(1.0);
        let mut shapes = vec![Shape::floor(Rect::new(Point::ZERO, Point::splat(across * PLOT)).corners())];
        let mut dice = StdRng::seed_from_u64(1);
        for row in 0..across as u32 {
            for column in 0..across as u32 {
                fill(&mut dice, Point::new(column.into(), row.into()) * PLOT, &mut shapes);
            }
        }
        shapes
    }
}

/// Visits each generated map and each real one whose name holds all of the program's arguments.
pub fn for_each_map(mut visit: impl FnMut(&str, &[Shape])) {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.iter().all(|word| name.contains(word));
    for (kind, power) in Kind::ALL.into_iter().flat_map(|kind| (2..=6).map(move |power| (kind, power))) {
        let name = format!("{kind:?} {}", 10usize.pow(power)).to_lowercase();
        if is_wanted(&name) {
            visit(&name, &kind.shapes(10usize.pow(power)));
        }
    }
    for path in
        crate::common::real_maps("the real maps").iter().flat_map(|folder| crate::common::wkt_maps(folder))
    {
        let name = path.file_stem().unwrap().to_string_lossy();
        if is_wanted(&name) {
            let world = Map::open(&path).unwrap().world().unwrap();
            visit(&name, &world.shapes().map(|(_, shape)| shape.clone()).collect::<Vec<_>>());
        }
    }
}

/// `count` places on the open ground within `bounds`.
pub fn open_spots(world: &World, bounds: Rect, count: usize) -> Vec<Point> {
    let mut dice = StdRng::seed_from_u64(2);
    let anywhere = || bounds.min + bounds.size() * Point::new(dice.random(), dice.random());
    std::iter::repeat_with(anywhere).filter(|&spot| world.is_open(spot)).take(count).collect()
}

fn room(dice: &mut StdRng, corner: Point, shapes: &mut Vec<Shape>) {
    for axis in Point::AXES {
        let gap = dice.random_range(1.0..7.0);
        let [start, near, far, end] = [0.0, gap, gap + 2.0, PLOT].map(|along| corner + axis * along);
        shapes.extend([Shape::wall([start, near]), Shape::wall([far, end])]);
        shapes.extend(dice.random_bool(0.25).then(|| Shape::wall_of(WallKind::ShutDoor, [near, far])));
    }
}

fn rock(dice: &mut StdRng, corner: Point, shapes: &mut Vec<Shape>) {
    let (center, size) = (within(dice, corner), dice.random_range(2.5..5.5));
    let spoke = |step| Point::from_angle(f64::from(step) * TAU / 16.0) * size * dice.random_range(0.8..1.2);
    shapes.push(Shape::solid((0..16).map(spoke).map(|spoke| center + spoke)));
}

fn pillar(dice: &mut StdRng, corner: Point, shapes: &mut Vec<Shape>) {
    let (center, spoke) = (within(dice, corner), Point::from_angle(dice.random_range(0.0..TAU)) * 0.7);
    shapes.push(Shape::solid([spoke, spoke.perp(), -spoke, -spoke.perp()].map(|spoke| center + spoke)));
}

fn block(dice: &mut StdRng, corner: Point, shapes: &mut Vec<Shape>) {
    let middle = corner + PLOT / 2.0;
    for quarter in Rect::centered(Point::ZERO, [2.0, 2.0]).corners() {
        let size = Point::from([(); 2].map(|()| f64::from(dice.random_range(5..=8)) / 2.0));
        shapes.push(Shape::solid(Rect::new(middle, middle + quarter * size).corners()));
    }
}

/// A place in a plot, clear of its edge.
fn within(dice: &mut StdRng, corner: Point) -> Point {
    corner + Point::from([(); 2].map(|()| dice.random_range(0.1..0.9))) * PLOT
}
