//! What the editor draws over the map: the grid, handles, the sketch, and leaks.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Stroke, Ui, Vec2};
use fogline::geometry::{Point, Rect, direction};
use fogline::map::{Editor, Target};
use fogline::sight::{Eye, Role, Shape, WallKind};

use super::{LEAK_REACH, Pointer, REACH, Tools};
use crate::render::{ACCENT, show_plate};
use crate::scene::wall_color;

const LEAK: Color32 = Color32::from_rgb(255, 72, 96);
const VIEWER: Color32 = Color32::from_rgb(53, 208, 255);
const RIM: Color32 = Color32::from_rgb(16, 16, 22);
/// A finer grid, in points, would only be a haze, so every other line is left out.
const FINEST_GRID: f64 = 10.0;
/// More corners than this in the picture get no handles, which would hide the shape.
const MOST_HANDLES: usize = 400;

struct Canvas<'a> {
    painter: &'a Painter,
    pointer: &'a Pointer,
    shown: Rect,
}

impl Tools {
    pub fn show_overlay(&self, ui: &Ui, editor: &Editor, pointer: &Pointer) {
        let canvas = Canvas::new(ui, pointer);
        if self.snaps_to_grid {
            canvas.grid(self.grid, editor.map().bounds);
        }
        let map = editor.map();
        for door in
            map.shapes.iter().filter(|shape| matches!(shape.role(), Role::Wall(kind) if kind.is_door()))
        {
            canvas.door(door);
        }
        for light in &map.lights {
            let [r, g, b] = light.color;
            canvas.lamp(light.position, egui::Rgba::from_rgb(r, g, b).into());
        }
        map.viewers.iter().for_each(|viewer| canvas.viewer(viewer));
        let held = self.hold.as_ref().and_then(|hold| hold.mouse);
        let tip = held.or(pointer.mouse).map(|mouse| pointer.camera.to_world(mouse));
        let hovered = tip
            .filter(|_| self.only_points() && self.hold.is_none())
            .and_then(|place| editor.hit(place, pointer.length(REACH)));
        for (target, color) in [(hovered, Color32::WHITE), (self.selection, ACCENT)] {
            target.into_iter().for_each(|target| canvas.target(editor, target, color));
        }
        let Some(tip) = tip else { return };
        if hovered.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        } else if !self.only_points() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        if self.tool.draws() {
            let start = self.hold.as_ref().filter(|_| self.sketch.is_empty()).map(|hold| hold.from);
            let loose = start.into_iter().chain([tip]).map(|place| self.snap(editor, pointer, place));
            let corners: Vec<_> = self.sketch.iter().copied().chain(loose).collect();
            canvas.shape(&self.shape_of(&corners), None, ACCENT);
        }
    }

    pub fn show_leaks(&self, ui: &Ui, pointer: &Pointer, can_close: bool) {
        let canvas = Canvas::new(ui, pointer);
        let radius = LEAK_REACH as f32;
        for leak in self.leaks.marked().iter().filter(|leak| canvas.shown.contains(leak.place)) {
            let center = canvas.at(leak.place);
            canvas.painter.circle(center, radius, LEAK.gamma_multiply(0.2), Stroke::new(4.0, RIM));
            canvas.painter.circle_stroke(center, radius + 1.0, Stroke::new(2.0, LEAK));
        }
        if let Some(leak) = pointer.mouse.filter(|_| can_close).and_then(|mouse| self.leak_at(pointer, mouse))
        {
            let words = format!("A leak {} wide. Click to close it", self.leaks.unit.spell(leak.width));
            let text = canvas.painter.layout_no_wrap(words, FontId::proportional(13.0), Color32::WHITE);
            let place =
                Align2::CENTER_BOTTOM.anchor_size(canvas.at(leak.place) - Vec2::Y * 24.0, text.size());
            show_plate(ui, place.min, text);
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
    }
}

impl<'a> Canvas<'a> {
    fn new(ui: &'a Ui, pointer: &'a Pointer) -> Self {
        Self { painter: ui.painter(), pointer, shown: pointer.camera.bounds() }
    }

    fn at(&self, place: Point) -> Pos2 {
        (self.pointer.camera.to_pixel(place) / self.pointer.pixels_per_point).as_vec2().to_array().into()
    }

    fn grid(&self, size: f64, bounds: Rect) {
        let area = self.shown.intersection(&bounds);
        if area.is_empty() {
            return;
        }
        let size = size * (self.pointer.length(FINEST_GRID) / size).log2().ceil().max(0.0).exp2();
        let stroke = Stroke::new(1.0, Color32::from_rgba_unmultiplied(170, 190, 230, 28));
        for axis in 0..2 {
            let first = (area.min[axis] / size).ceil();
            for line in 0..=(area.max[axis] / size - first).floor() as i32 {
                let mut ends = [area.min, area.max];
                ends.iter_mut().for_each(|end| end[axis] = (first + f64::from(line)) * size);
                self.painter.line_segment(ends.map(|end| self.at(end)), stroke);
            }
        }
    }

    /// Doors are in none of the terrain's outlines. An open one is dashed.
    fn door(&self, door: &Shape) {
        let [r, g, b, _] = wall_color(WallKind::ShutDoor).0;
        let stroke = Stroke::new(3.0, Color32::from_rgb(r, g, b));
        for piece in door.segments().filter(|piece| piece.bounds().overlaps(&self.shown)) {
            let along = |share| self.at(piece.from.lerp(piece.to, share));
            let is_open = door.role() == Role::Wall(WallKind::OpenDoor);
            let dashes: &[[f64; 2]] =
                if is_open { &[[0.0, 0.2], [0.4, 0.6], [0.8, 1.0]] } else { &[[0.0, 1.0]] };
            for dash in dashes {
                self.painter.line_segment(dash.map(along), stroke);
            }
        }
    }

    fn lamp(&self, place: Point, color: Color32) {
        let center = self.at(place);
        self.painter.circle_filled(center, 10.0, RIM.gamma_multiply(0.8));
        self.painter.circle_filled(center, 3.5, color);
        for ray in (0..8_u8).map(|turn| Vec2::angled(f32::from(turn) * std::f32::consts::FRAC_PI_4)) {
            self.painter.line_segment([center + 5.5 * ray, center + 8.0 * ray], Stroke::new(1.3, color));
        }
    }

    fn viewer(&self, eye: &Eye) {
        let center = self.at(eye.position);
        let ahead = self.at(eye.position + direction(eye.facing) * self.pointer.length(3.0));
        self.painter.circle(center, 8.0, VIEWER, Stroke::new(2.0, RIM));
        self.painter.circle_filled(ahead, 3.5, RIM);
    }

    fn target(&self, editor: &Editor, target: Target, color: Color32) {
        let map = editor.map();
        let Some(place) = editor.position(target, Point::ZERO) else { return };
        let range = match (target, target.shape()) {
            (Target::Viewer(index), _) => map.viewers[index].range,
            (Target::Light(index), _) => map.lights[index].range,
            (Target::Hole { shape, ring }, _) => return self.shape(&map.shapes[shape], Some(ring), color),
            (Target::Corner(corner), _) => {
                self.shape(&map.shapes[corner.shape], Some(corner.ring), color.gamma_multiply(0.7));
                return self.handle(place, 6.0, color);
            }
            (_, shape) => {
                return shape.into_iter().for_each(|index| self.shape(&map.shapes[index], None, color));
            }
        };
        self.painter.circle_stroke(self.at(place), 12.0, Stroke::new(2.0, color));
        if range.is_finite() {
            let radius = (range / self.pointer.length(1.0)) as f32;
            self.painter.circle_stroke(self.at(place), radius, Stroke::new(1.0, color.gamma_multiply(0.6)));
        }
    }

    /// Outlines one ring of `shape`, or all.
    fn shape(&self, shape: &Shape, only: Option<usize>, color: Color32) {
        let rings = only.map_or(shape.rings(), |ring| &shape.rings()[ring..=ring]);
        for ring in only.map_or(0..rings.len(), |ring| ring..ring + 1) {
            for edge in shape.ring_segments(ring).filter(|edge| edge.bounds().overlaps(&self.shown)) {
                self.painter.line_segment([self.at(edge.from), self.at(edge.to)], Stroke::new(2.5, color));
            }
        }
        let corners = rings.iter().flatten().filter(|&&corner| self.shown.contains(corner));
        if corners.clone().nth(MOST_HANDLES).is_none() {
            corners.for_each(|&corner| self.handle(corner, 3.5, color));
        }
    }

    fn handle(&self, place: Point, radius: f32, color: Color32) {
        self.painter.circle(self.at(place), radius, color, Stroke::new(1.5, RIM));
    }
}
