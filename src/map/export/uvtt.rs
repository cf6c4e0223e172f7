//! Universal VTT, so that a repaired map can go back to a tabletop program.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DAffine2;
use serde_json::{Value, json};

use super::flatten::flatten;
use crate::geometry::{Point, Rect, Segment, key, ring_edges};
use crate::map::limits::MAX_PIXELS;
use crate::map::tabletop::Hanging;
use crate::map::{Map, MapError, Picture, color};
use crate::sight::{Role, Shape, WallKind};

/// A map with no grid is cut into about this many cells along its longer side.
const CELLS_ACROSS: f64 = 64.0;
/// Five feet in metres: the usual cell, for maps of the Earth.
const FIVE_FEET: f64 = 1.524;
/// The usual cell of tabletop programs, for a map with no art.
const PLAIN_PIXELS_PER_CELL: u32 = 70;
/// A picture that has to be painted anew gets no longer side than this, in pixels.
const LONGEST_SIDE: f64 = 8192.0;

impl Map {
    /// Writes it as Universal VTT, never over the file that it came from. Gives a note on each thing
    /// that the format cannot hold.
    pub fn export_uvtt(&self, path: impl AsRef<Path>) -> Result<Vec<String>, MapError> {
        let (text, notes) = self.to_uvtt()?;
        self.write(path.as_ref(), &text, false).map(|()| notes)
    }

    /// Its text as Universal VTT, in cells with y down, and a note on each thing that the format
    /// cannot hold.
    pub fn to_uvtt(&self) -> Result<(String, Vec<String>), MapError> {
        self.check_art_was_read()?;
        let grid = CellGrid::of(self);
        let (pixels_per_cell, image) = self.uvtt_picture(&grid)?;
        let (mut lines, mut portals) = (self.outlines(&grid)?, Vec::new());
        for shape in &self.shapes {
            match shape.role() {
                Role::Wall(kind @ (WallKind::ShutDoor | WallKind::OpenDoor | WallKind::Window)) => {
                    portals.extend(shape.segments().map(|side| {
                        grid.portal(side, kind == WallKind::ShutDoor, self.tabletop.hanging(side))
                    }));
                }
                Role::Wall(WallKind::Low) | Role::Solid | Role::Floor => {}
                Role::Wall(_) => lines.extend(shape.rings().iter().map(|line| grid.line(line))),
            }
        }
        let lights = self.lights.iter().map(|light| {
            json!({
                "position": place(grid.cells(light.position)),
                "range": light.range / grid.cell,
                // By way of its digits, or 0.6 would widen to 0.6000000238418579.
                "intensity": light.intensity.to_string().parse::<f64>().ok(),
                "color": color::to_hex(light.color),
                "shadows": !self.tabletop.shadowless_lights.contains(&key(light.position)),
            })
        });
        let unused_ambient = self
            .tabletop
            .unused_ambient
            .clone()
            .filter(|_| self.ambient == [1.0; 3] && self.lights.is_empty());
        let ambient = unused_ambient.unwrap_or_else(|| color::to_hex(self.ambient));
        let file = json!({
            "format": 0.3,
            "resolution": {
                "map_origin": place(grid.area.min),
                "map_size": place(grid.area.size()),
                "pixels_per_grid": pixels_per_cell,
            },
            "line_of_sight": lines,
            "objects_line_of_sight": [],
            "portals": portals,
            "environment": { "baked_lighting": self.art.is_lit, "ambient_light": ambient },
            "lights": lights.collect::<Vec<_>>(),
            "image": image,
        });
        Ok((format!("{file}\n"), self.uvtt_losses()))
    }

    /// The edges of the open ground, less those along the edge of the file.
    fn outlines(&self, grid: &CellGrid) -> Result<Vec<Value>, MapError> {
        let areas =
            self.shapes.iter().filter(|shape| !matches!(shape.role(), Role::Wall(_))).cloned().collect();
        let is_inner = |side: &Segment| {
            let [from, to] = [side.from, side.to].map(|end| grid.cells(end));
            [grid.area.min, grid.area.max].iter().all(|&edge| !(from.cmpeq(edge) & to.cmpeq(edge)).any())
        };
        let mut lines = Vec::new();
        for ring in Self::new(&self.name, areas, self.bounds).world()?.shorelines() {
            let sides: Vec<_> = ring_edges(&ring).filter(is_inner).collect();
            for run in sides.chunk_by(|before, after| before.to == after.from) {
                let corners = run.iter().map(|side| side.from).chain(run.last().map(|side| side.to));
                lines.push(grid.line(&corners.collect::<Vec<_>>()));
            }
        }
        Ok(lines)
    }

    /// The pixels to a cell, and the picture in base64.
    fn uvtt_picture(&self, grid: &CellGrid) -> Result<(u32, String), MapError> {
        let failed =
            |cause: String| MapError::new(&self.name, format!("its picture cannot be written: {cause}"));
        let encode = |picture: &Picture| {
            picture.encoded().map(|file| STANDARD.encode(file)).map_err(|error| failed(error.to_string()))
        };
        let size = grid.area.size();
        if let [quad] = &self.art.quads[..]
            && let picture = &self.art.pictures[quad.picture]
            && quad.corners.map(|corner| grid.cells(corner)) == grid.area.corners()
            && quad.source.map(|[x, y]| Point::new(x.into(), y.into()))
                == Rect::new(Point::ZERO, picture.size()).corners()
            && quad.opacity == 1.0
            && picture.size().x > size.x
        {
            return Ok(((picture.size().x / size.x).round() as u32, encode(picture)?));
        }
        if self.art.quads.is_empty() {
            return Ok((self.tabletop.pixels_per_cell.unwrap_or(PLAIN_PIXELS_PER_CELL), String::new()));
        }
        // Tiles are drawn one pixel to the unit, and a single picture at its own fineness.
        let density = match &self.art.pictures[..] {
            [picture] if self.art.smooth => picture.size().x / self.bounds.size().x,
            _ => 1.0,
        };
        let per_cell =
            (density * grid.cell).round().min((LONGEST_SIDE / size.max_element()).floor()).max(1.0);
        let pixels = (size * per_cell).round().max(Point::ONE);
        let to_pixels = DAffine2::from_translation(-grid.area.min * per_cell)
            * DAffine2::from_scale(Point::new(1.0, grid.down) * per_cell / grid.cell)
            * DAffine2::from_translation(-grid.origin);
        let picture = (pixels.element_product() <= MAX_PIXELS as f64)
            .then(|| flatten(&self.art, to_pixels, pixels.x as u32, pixels.y as u32))
            .flatten();
        Ok((per_cell as u32, encode(&picture.ok_or_else(|| failed("it would be too large".to_owned()))?)?))
    }

    fn uvtt_losses(&self) -> Vec<String> {
        let count = |role| self.shapes.iter().filter(|shape: &&Shape| shape.role() == role).count();
        let losses = [
            (count(Role::Solid), "solids become their outlines"),
            (count(Role::Wall(WallKind::Window)), "windows become open portals"),
            (count(Role::Wall(WallKind::Curtain)), "curtains become plain walls"),
            (count(Role::Wall(WallKind::OneWay)), "one-way walls become plain walls"),
            (count(Role::Wall(WallKind::Low)), "low walls are left out"),
            (self.lights.iter().filter(|light| light.fov < 360.0).count(), "cones of light shine all round"),
            (self.tabletop.object_lines, "the outlines of objects are written as walls"),
            (self.viewers.len(), "viewers are left out"),
            (
                self.art.pictures.iter().filter(|picture| picture.undecoded.is_some()).count(),
                "pictures that could not be decoded are blank",
            ),
        ];
        let held = losses.into_iter().filter(|&(count, _)| count > 0);
        held.map(|(count, loss)| format!("in Universal VTT, {loss} ({count} here)")).collect()
    }
}

/// The map as the exported file measures it.
struct CellGrid {
    /// The side of a cell, in the world.
    cell: f64,
    /// The point of the world at cell 0,0.
    origin: Point,
    /// -1 if the world's y runs up, else 1.
    down: f64,
    /// In cells.
    area: Rect,
}

impl CellGrid {
    fn of(map: &Map) -> Self {
        let Rect { min, max } = map.bounds;
        let (cell, origin, down) = match map.grid {
            _ if map.is_y_up() => (map.grid.unwrap_or(FIVE_FEET), min.with_y(max.y), -1.0),
            Some(cell) => (cell, Point::ZERO, 1.0),
            None => (map.bounds.size().max_element() / CELLS_ACROSS, min, 1.0),
        };
        let mut grid = Self { cell, origin, down, area: Rect::EMPTY };
        grid.area = Rect::new(grid.cells(min), grid.cells(max));
        // Tabletop programs expect whole cells. A map that is in cells already stays as it is.
        if cell != 1.0 {
            grid.area.max = grid.area.min + grid.area.size().ceil();
        }
        grid
    }

    fn cells(&self, point: Point) -> Point {
        (point - self.origin) * Point::new(1.0, self.down) / self.cell
    }

    fn line(&self, points: &[Point]) -> Value {
        points.iter().map(|&point| place(self.cells(point))).collect()
    }

    fn portal(&self, side: Segment, is_closed: bool, hanging: Hanging) -> Value {
        let (from, to) = (self.cells(side.from), self.cells(side.to));
        json!({
            "position": place(from.midpoint(to)),
            "bounds": [place(from), place(to)],
            "rotation": hanging.rotation.unwrap_or((to - from).to_angle()),
            "closed": is_closed,
            "freestanding": hanging.is_freestanding,
        })
    }
}

/// Whole numbers are written with no fraction, since some importers read sizes as integers.
fn place(point: Point) -> Value {
    let number = |value: f64| if value as i32 as f64 == value { json!(value as i32) } else { json!(value) };
    json!({ "x": number(point.x), "y": number(point.y) })
}
