//! What the player can change in the world: doors and crates.

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::sight::{Role, Shape, ShapeId, WallKind, World};

use crate::scene::{Color, Frame, Input, Key, Mark, wall_color};

/// In paces: how near a click must come to a door, how near the player must, and a crate's side.
const CLICK_REACH: f64 = 0.8;
const ARM_REACH: f64 = 2.5;
const CRATE: f64 = 1.3;
const EDGE: Color = Color::hex(0x2b1d12);

pub struct Fittings {
    pace: f64,
    doors: Vec<ShapeId>,
    crates: Vec<(ShapeId, Rect)>,
}

impl Fittings {
    pub fn of(world: &World, pace: f64) -> Self {
        let doors =
            world.shapes().filter(|(_, shape)| matches!(shape.role(), Role::Wall(kind) if kind.is_door()));
        Self { pace, doors: doors.map(|(id, _)| id).collect(), crates: Vec::new() }
    }

    pub fn tick(&mut self, world: &mut World, input: &Input, player: Point) -> Result<()> {
        if let Some(click) = input.click {
            self.swing_door_near(world, click, CLICK_REACH)?;
        }
        if input.pressed(Key::Use) {
            self.swing_door_near(world, player, ARM_REACH)?;
        }
        let Some(place) = input.pointer.filter(|_| input.pressed(Key::Place)) else { return Ok(()) };
        let outline = Rect::centered(place, Point::splat(CRATE * self.pace));
        if let Some(index) = self.crates.iter().position(|(_, outline)| outline.contains(place)) {
            world.remove(self.crates.swap_remove(index).0)?;
        } else if world.is_open(place) && !outline.grown(0.4 * self.pace).contains(player) {
            self.crates.push((world.add(Shape::solid(outline.corners()))?, outline));
        }
        Ok(())
    }

    fn swing_door_near(&self, world: &mut World, place: Point, paces: f64) -> Result<()> {
        let doors = self.doors.iter().filter_map(|&id| Some((id, world.shape(id)?)));
        let pieces = doors.flat_map(|(id, door)| {
            door.segments().map(move |piece| (piece.distance(place), id, is_open(door)))
        });
        let nearest = pieces.filter(|piece| piece.0 <= paces * self.pace).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(nearest.map_or(Ok(()), |(_, id, open)| world.set_door(id, !open))?)
    }

    pub fn describe(&self, world: &World, frame: &mut Frame) {
        let wood = wall_color(WallKind::ShutDoor);
        for door in self.doors.iter().filter_map(|&id| world.shape(id)) {
            for piece in door.segments() {
                let leaf = Mark::bar(piece.from, piece.to, 0.42 * self.pace, wood).at_least(1.5);
                if is_open(door) {
                    frame.fixtures.push(leaf.outlined(1.5));
                } else {
                    frame.fixtures.extend([leaf, Mark { color: EDGE, ..leaf }.outlined(1.0)]);
                }
            }
        }
        for (_, outline) in &self.crates {
            let lid = Mark::rect(*outline, wood);
            let inner = outline.grown(-0.15 * self.pace).corners();
            let brace = |corner: usize| Mark::line(inner[corner], inner[corner + 2], 0.1 * self.pace, EDGE);
            frame.fixtures.extend([lid, Mark { color: EDGE, ..lid }.outlined(2.0), brace(0), brace(1)]);
        }
    }
}

fn is_open(door: &Shape) -> bool {
    door.role() == Role::Wall(WallKind::OpenDoor)
}
