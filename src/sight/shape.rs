//! The walls, solids and floors that a world is made of.

use super::error::{SightError, admit};
use crate::geometry::{Point, Rect, Segment, ring_edges};

slotmap::new_key_type! {
    /// Names a shape in its [`World`](super::World) until the shape is removed.
    pub struct ShapeId;
}

/// What a thin wall stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallKind {
    /// Stops sight and movement.
    #[default]
    Plain,
    /// Stops sight and movement until it is [opened](super::World::set_door).
    ShutDoor,
    /// Stops nothing until it is [shut](super::World::set_door).
    OpenDoor,
    /// Stops movement, not sight.
    Window,
    /// Stops sight, not movement.
    Curtain,
    /// Stops movement, and is seen through from its left only: from greater y, if it runs along +x.
    OneWay,
    /// A hedge or a fence. It stops movement; sight passes the first and stops at the second.
    Low,
}

impl WallKind {
    /// Whether it is a door, open or shut.
    pub fn is_door(self) -> bool {
        matches!(self, Self::ShutDoor | Self::OpenDoor)
    }

    /// Whether a body cannot pass it.
    pub fn stops_movement(self) -> bool {
        !matches!(self, Self::OpenDoor | Self::Curtain)
    }
}

/// What a [`Shape`] is to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A line with no thickness.
    Wall(WallKind),
    /// An area that nobody stands in or sees through.
    Solid,
    /// An area to stand in. Floors join up, and once a world has one, all else is solid.
    Floor,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = {
        use WallKind::*;
        &[
            Self::Floor,
            Self::Solid,
            Self::Wall(Plain),
            Self::Wall(ShutDoor),
            Self::Wall(OpenDoor),
            Self::Wall(Window),
            Self::Wall(Curtain),
            Self::Wall(OneWay),
            Self::Wall(Low),
        ]
    };

    /// What a fogmap file calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Solid => "solid",
            Self::Wall(WallKind::Plain) => "wall",
            Self::Wall(WallKind::ShutDoor) => "shut-door",
            Self::Wall(WallKind::OpenDoor) => "open-door",
            Self::Wall(WallKind::Window) => "window",
            Self::Wall(WallKind::Curtain) => "curtain",
            Self::Wall(WallKind::OneWay) => "one-way",
            Self::Wall(WallKind::Low) => "low",
        }
    }

    /// The role with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.name() == name)
    }
}

/// A thin wall, a solid or a floor. Shapes may cross, overlap and repeat, and outlines may run
/// either way round. Where an outline crosses itself, the even-odd rule says what is inside.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(super) role: Role,
    /// The line or the outline, then the holes.
    rings: Vec<Vec<Point>>,
}

impl Shape {
    /// A plain thin wall through `points`.
    pub fn wall(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Role::Wall(WallKind::Plain), points)
    }

    /// A thin wall of the given kind through `points`.
    pub fn wall_of(kind: WallKind, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Role::Wall(kind), points)
    }

    /// A solid with this outline.
    pub fn solid(outline: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Role::Solid, outline)
    }

    /// A floor with this outline. A world with no floor is endless.
    pub fn floor(outline: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Role::Floor, outline)
    }

    /// A shape in any role.
    pub fn new(role: Role, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { role, rings: Vec::with_capacity(1) }.with_hole(points)
    }

    /// A shape from its line or outline and then its holes, as [`rings`](Self::rings) lists them.
    pub fn of_rings(
        role: Role,
        rings: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Point>>>,
    ) -> Self {
        let mut rings = rings.into_iter();
        let outline = Self::new(role, rings.next().into_iter().flatten());
        rings.fold(outline, Self::with_hole)
    }

    /// Cuts a hole in a solid or a floor. To a wall it adds another line.
    #[must_use]
    pub fn with_hole(mut self, outline: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.rings.push(outline.into_iter().map(Into::into).collect());
        self
    }

    /// The same shape with each point moved by `change`.
    #[must_use]
    pub fn mapped(mut self, mut change: impl FnMut(Point) -> Point) -> Self {
        self.rings.iter_mut().flatten().for_each(|point| *point = change(*point));
        self
    }

    /// What it is to the world.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its line or outline, then its holes.
    pub fn rings(&self) -> &[Vec<Point>] {
        &self.rings
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.rings.iter().flatten().copied())
    }

    /// Its straight pieces, less any of no length.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.numbered_segments().map(|(_, _, segment)| segment)
    }

    /// The piece that starts at each corner of one of its [rings](Self::rings). A wall's last corner has none.
    pub fn ring_segments(&self, ring: usize) -> impl Iterator<Item = Segment> {
        let points = &self.rings[ring];
        ring_edges(points).take(points.len().saturating_sub(usize::from(!self.has_area())))
    }

    /// Each straight piece, after the number of its ring and its number in that ring.
    pub(super) fn numbered_segments(&self) -> impl Iterator<Item = (u32, u32, Segment)> {
        (0..self.rings.len() as u32).flat_map(move |ring| {
            (self.ring_segments(ring as usize).zip(0..))
                .filter(|(segment, _)| segment.from != segment.to)
                .map(move |(segment, index)| (ring, index, segment))
        })
    }

    pub(super) fn segment(&self, ring: u32, index: u32) -> Segment {
        let points = &self.rings[ring as usize];
        Segment::new(points[index as usize], *points.get(index as usize + 1).unwrap_or(&points[0]))
    }

    pub(super) fn has_area(&self) -> bool {
        !matches!(self.role, Role::Wall(_))
    }

    pub(super) fn admitted(mut self) -> Result<Self, SightError> {
        for point in self.rings.iter_mut().flatten() {
            *point = admit("a coordinate of a shape", *point)?;
        }
        Ok(self)
    }
}
