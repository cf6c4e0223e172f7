//! The editor's tools: what the mouse does to the map. The edits themselves are the library's.

mod inspector;
mod leaks;
mod overlay;
mod tools;

use fogline::fog::Camera;
use fogline::geometry::Point;
use fogline::map::{EditError, Editor, Leak, Light, Target};
use fogline::sight::{Eye, Shape, WallKind};

pub use leaks::{Leaks, Unit};
pub use tools::TOOLS;
use tools::Tool;

/// How near the mouse must come to a thing to take it, and to a leak, in points.
const REACH: f64 = 8.0;
const LEAK_REACH: f64 = 11.0;
/// The ranges of new viewers and lights, in paces.
const VIEWER_RANGE: f64 = 15.0;
const LIGHT_RANGE: f64 = 8.0;
const LAMPLIGHT: [f32; 3] = [1.0, 0.6, 0.28];
const ALWAYS: [(&str, &str); 3] = [("Shift", "no snapping"), ("Right drag", "pan"), ("Wheel", "zoom")];

type Outcome = Result<(), EditError>;

/// A change that a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Undo,
    Redo,
    Delete,
    /// Ends what is being drawn or dragged, and keeps it.
    Finish,
    Cancel,
    Pick(Tool),
    CloseLeak(Leak),
    CloseAllLeaks,
}

/// The mouse and the picture, as they are in this frame.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub camera: Camera,
    pub pixels_per_point: f64,
    /// In pixels, unless it is over the panel.
    pub mouse: Option<Point>,
    pub modifiers: egui::Modifiers,
    /// Whether a button is down, over the panel too.
    pub is_pressed: bool,
}

impl Pointer {
    /// A length on the screen, in world units.
    fn length(&self, points: f64) -> f64 {
        points * self.pixels_per_point / self.camera.scale().abs().max_element()
    }
}

/// The left button is down on something. Places are in the world.
struct Hold {
    from: Point,
    /// In pixels, once it has moved.
    mouse: Option<Point>,
    /// From the mouse to the point that follows it, once the selection is grabbed.
    offset: Option<Point>,
}

pub struct Tools {
    pub leaks: Leaks,
    tool: Tool,
    wall_kind: WallKind,
    /// Whether polygons and boxes are floors, and not solids.
    lays_floor: bool,
    snaps_to_corners: bool,
    snaps_to_grid: bool,
    /// In world units, as is a pace.
    grid: f64,
    pace: f64,
    selection: Option<Target>,
    /// The corners so far of what is being drawn.
    sketch: Vec<Point>,
    hold: Option<Hold>,
}

impl Tools {
    pub fn new(editor: &Editor, pace: f64, leaks: Vec<Leak>) -> Self {
        let grid = editor.map().grid;
        Self {
            leaks: Leaks::new(editor, leaks),
            tool: Tool::Select,
            wall_kind: WallKind::Plain,
            lays_floor: false,
            snaps_to_corners: true,
            snaps_to_grid: grid.is_some(),
            grid: grid.map_or(10_f64.powf(pace.log10().round()), |cell| cell / 2.0),
            pace,
            selection: None,
            sketch: Vec::new(),
            hold: None,
        }
    }

    /// Lets go of all that belonged to the map before it was read again.
    pub fn start_over(&mut self, editor: &Editor, leaks: Vec<Leak>) {
        self.leaks.start_over(editor, leaks);
        (self.selection, self.hold) = (None, None);
    }

    /// Whether something is being drawn or dragged.
    pub fn is_busy(&self) -> bool {
        self.hold.is_some() || !self.sketch.is_empty()
    }

    /// Whether there is anything to cancel or let go of.
    pub fn holds_anything(&self) -> bool {
        self.is_busy() || self.selection.is_some()
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        [self.tool.hints(!self.sketch.is_empty()), &ALWAYS].concat()
    }

    /// Carries a drag on, once a frame however often the mouse moves, and keeps the leaks true.
    pub fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if self.hold.is_none() && !pointer.is_pressed {
            editor.end_step();
        }
        self.leaks.follow(editor, pointer.is_pressed);
        let (Some(hold), Some(target)) = (&mut self.hold, self.selection) else { return Ok(()) };
        let Some(mouse) = hold.mouse else { return Ok(()) };
        let offset = match hold.offset {
            Some(offset) => offset,
            None => *hold.offset.insert(editor.grab(target, hold.from)? - hold.from),
        };
        let place = pointer.camera.to_world(mouse) + offset;
        // An eye exactly on a wall would see nothing useful, so only shapes snap.
        editor.drag_to(if target.shape().is_some() { self.snap(editor, pointer, place) } else { place })
    }

    /// The left button goes down at `pixel`.
    pub fn press(&mut self, editor: &mut Editor, pointer: &Pointer, pixel: Point) -> Outcome {
        let (place, reach) = (pointer.camera.to_world(pixel), pointer.length(REACH));
        editor.end_step();
        let hit = editor.hit(place, reach);
        self.selection = match (self.tool, hit) {
            (Tool::Select, _) if pointer.modifiers.command => {
                editor.begin_step();
                editor.add_corner(place, reach)?.map(Target::Corner)
            }
            (Tool::Select, _)
            | (Tool::Viewer, Some(Target::Viewer(_)))
            | (Tool::Light, Some(Target::Light(_))) => hit,
            (Tool::Viewer, _) => {
                editor.begin_step();
                Some(Target::Viewer(editor.add_viewer(Eye::at(place).with_range(VIEWER_RANGE * self.pace))?))
            }
            (Tool::Light, _) => {
                let mut light = Light::new(place, LIGHT_RANGE * self.pace);
                light.color = LAMPLIGHT;
                editor.begin_step();
                Some(Target::Light(editor.add_light(light)?))
            }
            (Tool::Wall | Tool::Polygon | Tool::Box, _) => None,
        };
        if self.selection.is_some() || self.tool.draws() {
            self.hold = Some(Hold { from: place, mouse: None, offset: None });
        } else {
            editor.end_step();
        }
        Ok(())
    }

    /// The mouse moves to `pixel` with a button down. False if no tool holds it, so that it pans.
    pub fn drag(&mut self, pixel: Point) -> bool {
        self.hold.as_mut().map(|hold| hold.mouse = Some(pixel)).is_some()
    }

    /// The left button comes up.
    pub fn release(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let moved = self.update(editor, pointer);
        let Some(Hold { from, mouse, .. }) = self.hold.take() else { return moved };
        editor.end_step();
        if !self.tool.draws() {
            return moved;
        }
        let to = mouse.map(|mouse| pointer.camera.to_world(mouse));
        let is_one_stroke = self.sketch.is_empty() && to.is_some();
        if is_one_stroke {
            self.sketch.push(self.snap(editor, pointer, from));
        }
        let corner = self.snap(editor, pointer, to.unwrap_or(from));
        if self.sketch.last() == Some(&corner) {
            return if self.sketch.len() > 1 { self.finish(editor) } else { Ok(()) };
        }
        let is_closed = self.sketch.first() == Some(&corner);
        if !is_closed || self.tool == Tool::Wall {
            self.sketch.push(corner);
        }
        let is_whole = match self.tool {
            Tool::Box => self.sketch.len() == 2,
            tool => is_closed || (tool == Tool::Wall && is_one_stroke),
        };
        if is_whole { self.finish(editor) } else { Ok(()) }
    }

    /// The leak whose mark is at `pixel`.
    pub fn leak_at(&self, pointer: &Pointer, pixel: Point) -> Option<Leak> {
        let distance = |leak: &&Leak| leak.place.distance(pointer.camera.to_world(pixel));
        let near = self.leaks.marked().iter().filter(|leak| distance(leak) <= pointer.length(LEAK_REACH));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
    }

    /// Whether a click is free to close a leak, and does not place something.
    pub fn only_points(&self) -> bool {
        self.tool == Tool::Select
    }

    pub fn act(&mut self, editor: &mut Editor, action: Action) -> Outcome {
        match action {
            Action::Undo | Action::Delete if !self.sketch.is_empty() => drop(self.sketch.pop()),
            Action::Undo | Action::Redo => {
                (self.selection, self.hold) = (None, None);
                if action == Action::Undo {
                    editor.undo()?
                } else {
                    editor.redo()?
                };
            }
            Action::Delete => {
                self.hold = None;
                editor.end_step();
                self.selection.take().map_or(Ok(()), |target| editor.delete(target))?;
            }
            Action::Finish => self.finish(editor)?,
            Action::Cancel => {
                (self.selection, self.hold, self.sketch) = (None, None, Vec::new());
                editor.cancel_step()?;
            }
            Action::Pick(tool) => {
                let finished = self.finish(editor);
                (self.tool, self.selection) = (tool, self.selection.filter(|_| tool == Tool::Select));
                finished?;
            }
            Action::CloseLeak(leak) => editor.close_leaks(&[leak])?,
            Action::CloseAllLeaks => drop(editor.close_leaks_up_to(self.leaks.widest())?),
        }
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        self.hold = None;
        editor.end_step();
        let corners = std::mem::take(&mut self.sketch);
        if corners.len() > 1 {
            self.selection = Some(Target::Shape(editor.add_shape(self.shape_of(&corners))?));
        }
        Ok(())
    }

    /// What the tool in hand makes of `corners`.
    fn shape_of(&self, corners: &[Point]) -> Shape {
        let outline = match (self.tool, corners) {
            (Tool::Wall, _) => return Shape::wall_of(self.wall_kind, corners.to_vec()),
            (Tool::Box, &[from, .., to]) => fogline::geometry::Rect::new(from, to).corners().to_vec(),
            _ => corners.to_vec(),
        };
        if self.lays_floor { Shape::floor(outline) } else { Shape::solid(outline) }
    }

    /// The ends of the sketch always attract, so that a click on one can finish it.
    fn snap(&self, editor: &Editor, pointer: &Pointer, place: Point) -> Point {
        let reach = pointer.length(REACH);
        let mut ends = [self.sketch.last(), self.sketch.first()].into_iter().flatten();
        match ends.find(|end| end.distance(place) <= reach) {
            Some(&end) => end,
            None if pointer.modifiers.shift => place,
            None => {
                let reach = if self.snaps_to_corners { reach } else { 0.0 };
                editor.snap(place, reach, self.snaps_to_grid.then_some(self.grid))
            }
        }
    }
}
