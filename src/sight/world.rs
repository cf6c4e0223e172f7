//! The world: its shapes, and the calls that change them.

use std::sync::Arc;

use slotmap::SlotMap;

use super::bake::Lists;
use super::changes::{Changes, unique_number};
use super::edit::{self, Change};
use super::locate::Locator;
use super::mesh::Mesh;
use super::occluders::Occluders;
use super::{Role, Shape, ShapeId, SightError, WallKind};
use crate::geometry::{Figure, Point};

/// Walls, solids and floors, ready to be looked at.
///
/// Queries take `&self` and can run on any number of threads. An edit costs about as much as the
/// ground that it covers, whatever the size of the world.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) shapes: SlotMap<ShapeId, Shape>,
    pub(super) mesh: Mesh,
    pub(super) locator: Locator,
    pub(super) occluders: Occluders,
    pub(super) lists: Option<Arc<Lists>>,
    /// The largest coordinate of any shape so far: the scale of rounding errors.
    pub(super) magnitude: f64,
    pub(super) low_walls: usize,
    pub(super) layout: u64,
    /// Whether a heap of walls is refused as soon as it is seen to be one.
    pub(super) refuses_heaps: bool,
    floors: usize,
    pub(super) changes: Changes,
}

impl Default for World {
    /// An endless world with nothing in it.
    fn default() -> Self {
        let mesh = Mesh::empty();
        let mut world = Self {
            shapes: SlotMap::with_key(),
            locator: Locator::new(&mesh),
            mesh,
            occluders: Occluders::default(),
            lists: None,
            magnitude: 0.0,
            low_walls: 0,
            layout: unique_number(),
            refuses_heaps: true,
            floors: 0,
            changes: Changes::default(),
        };
        world.relink_all();
        world
    }
}

impl World {
    /// Prepares `shapes` all at once, which is quicker than adding them one by one.
    /// [`shapes`](Self::shapes) then lists their handles in the same order.
    pub fn new(shapes: impl IntoIterator<Item = Shape>) -> Result<Self, SightError> {
        Self::prepare(shapes, true)
    }

    pub(crate) fn prepare(
        shapes: impl IntoIterator<Item = Shape>,
        refuses_heaps: bool,
    ) -> Result<Self, SightError> {
        let mut world = Self { refuses_heaps, ..Self::default() };
        for shape in shapes {
            let shape = shape.admitted()?;
            world.count(shape.role, 1);
            world.magnitude = world.magnitude.max(shape.bounds().magnitude());
            world.shapes.insert(shape);
        }
        world.mesh.bounded = world.floors > 0;
        edit::apply(&mut world, Change::AddAll)?;
        world.locator = Locator::new(&world.mesh);
        Ok(world)
    }

    /// Every shape, with its handle.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (ShapeId, &Shape)> {
        self.shapes.iter()
    }

    /// The shape with this handle, unless it was removed.
    pub fn shape(&self, id: ShapeId) -> Option<&Shape> {
        self.shapes.get(id)
    }

    /// Adds a shape.
    pub fn add(&mut self, shape: Shape) -> Result<ShapeId, SightError> {
        let id = self.shapes.insert(shape.admitted()?);
        self.lay(id).inspect_err(|_| drop(self.shapes.remove(id)))?;
        Ok(id)
    }

    /// Takes a shape out, and hands it back.
    pub fn remove(&mut self, id: ShapeId) -> Result<Shape, SightError> {
        self.lift(id)?;
        self.shapes.remove(id).ok_or(SightError::UnknownShape)
    }

    /// Puts another shape under the same handle, and hands back the old one.
    pub fn replace(&mut self, id: ShapeId, shape: Shape) -> Result<Shape, SightError> {
        let shape = shape.admitted()?;
        self.lift(id)?;
        let old = std::mem::replace(&mut self.shapes[id], shape);
        if let Err(error) = self.lay(id) {
            self.shapes[id] = old;
            self.lay(id)?;
            return Err(error);
        }
        Ok(old)
    }

    /// Moves a shape by `offset`.
    pub fn move_by(&mut self, id: ShapeId, offset: impl Into<Point>) -> Result<(), SightError> {
        let offset = offset.into();
        let shape = self.shape(id).ok_or(SightError::UnknownShape)?;
        self.replace(id, shape.clone().mapped(|point| point + offset)).map(drop)
    }

    /// Changes what a thin wall stops. Nothing is triangulated again.
    pub fn set_kind(&mut self, id: ShapeId, kind: WallKind) -> Result<(), SightError> {
        let shape = self.shapes.get_mut(id).ok_or(SightError::UnknownShape)?;
        if shape.has_area() {
            return Err(SightError::WrongShape("thin wall"));
        }
        let old = std::mem::replace(&mut shape.role, Role::Wall(kind));
        if !matches!(old, Role::Wall(old) if old.is_door() || old == kind) {
            self.lists = None;
        }
        self.count(old, -1);
        self.count(Role::Wall(kind), 1);
        edit::relink_around(self, id);
        self.changes.note(self.shapes[id].bounds());
        Ok(())
    }

    /// Opens or shuts a door.
    pub fn set_door(&mut self, id: ShapeId, open: bool) -> Result<(), SightError> {
        match self.shape(id).ok_or(SightError::UnknownShape)?.role {
            Role::Wall(kind) if kind.is_door() => {
                self.set_kind(id, if open { WallKind::OpenDoor } else { WallKind::ShutDoor })
            }
            _ => Err(SightError::WrongShape("door")),
        }
    }

    /// Replaces the moving occluders: bodies that may overlap walls and each other, and change
    /// every frame.
    ///
    /// An occluder is itself seen, and hides what is behind it. It hides nothing from an eye inside
    /// it, so a viewer is not blinded by its own body. It does not stop [movement](Self::slide).
    pub fn set_occluders(&mut self, figures: &[Figure]) -> Result<(), SightError> {
        self.occluders.set(figures).inspect(|()| self.changes.note_occluders(figures))
    }

    fn lay(&mut self, id: ShapeId) -> Result<(), SightError> {
        self.magnitude = self.magnitude.max(self.shapes[id].bounds().magnitude());
        edit::apply(self, Change::Add(id))?;
        self.after_edit(id, 1);
        Ok(())
    }

    fn lift(&mut self, id: ShapeId) -> Result<(), SightError> {
        self.shape(id).ok_or(SightError::UnknownShape)?;
        edit::apply(self, Change::Remove(id))?;
        self.after_edit(id, -1);
        Ok(())
    }

    fn after_edit(&mut self, id: ShapeId, count: isize) {
        self.layout = unique_number();
        self.lists = None;
        self.count(self.shapes[id].role, count);
        if self.mesh.bounded != (self.floors > 0) {
            self.mesh.bounded = self.floors > 0;
            self.relink_all();
            self.changes.note_everywhere();
        }
        self.changes.note(self.shapes[id].bounds());
        self.locator.follow_edit(&self.mesh, &self.shapes[id].bounds());
    }

    fn count(&mut self, role: Role, change: isize) {
        match role {
            Role::Floor => self.floors = self.floors.saturating_add_signed(change),
            Role::Wall(WallKind::Low) => self.low_walls = self.low_walls.saturating_add_signed(change),
            _ => {}
        }
    }

    fn relink_all(&mut self) {
        (0..self.mesh.triangles.len()).for_each(|triangle| edit::relink(self, triangle));
    }
}
