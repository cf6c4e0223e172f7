//! Reads the layers of a map, and flattens their groups.

use glam::IVec2;
use roxmltree::Node;

use super::object::{Form, Object, Templates};
use super::tileset::{Numbering, TileRef, Tilesets, image_file};
use super::{children, data, pair};
use crate::geometry::Point;
use crate::map::import::gallery::{ImageFile, multiplied};
use crate::map::import::{Document, count_corners, printable};
use crate::map::limits::MAX_CELLS;
use crate::map::{MapError, color};

/// No chunk starts further from the origin, in cells, so that sums of cells fit in 32 bits.
const FURTHEST_CHUNK: u32 = 1 << 30;

pub struct Layer {
    pub setting: Setting,
    pub content: Content,
}

/// What a layer and the groups round it say together.
#[derive(Clone)]
pub struct Setting {
    /// Their names, outermost first, joined by slashes.
    pub path: String,
    pub offset: Point,
    pub opacity: f32,
    pub tint: [u8; 4],
    pub is_visible: bool,
}

pub enum Content {
    Tiles(Vec<(IVec2, TileRef)>),
    /// In the order that they are drawn.
    Objects(Vec<Object>),
    Image {
        file: ImageFile,
        repeats: [bool; 2],
    },
}

#[derive(Default)]
pub struct Layers {
    pub layers: Vec<Layer>,
    /// The first and the last cell of the box round all chunks.
    pub chunks: Option<[IVec2; 2]>,
    cells: u64,
    /// Of polygons and lines, which a template can repeat.
    corners: usize,
    templates: Templates,
}

impl Layers {
    pub fn read(
        document: Document,
        map: Node,
        numbering: &Numbering,
        tilesets: &mut Tilesets,
    ) -> Result<Self, MapError> {
        let top = Setting {
            path: String::new(),
            offset: Point::ZERO,
            opacity: 1.0,
            tint: color::WHITE,
            is_visible: true,
        };
        let mut all = Self::default();
        all.read_group(document, map, &top, numbering, tilesets)?;
        Ok(all)
    }

    fn read_group(
        &mut self,
        document: Document,
        group: Node,
        around: &Setting,
        numbering: &Numbering,
        tilesets: &mut Tilesets,
    ) -> Result<(), MapError> {
        for node in group.children() {
            let content = match node.tag_name().name() {
                "group" => {
                    self.read_group(document, node, &around.within(document, node)?, numbering, tilesets)?;
                    continue;
                }
                "layer" => Content::Tiles(self.read_tiles(document, node, numbering)?),
                "objectgroup" => {
                    let read = |object| {
                        let object = self.templates.read_object(document, object, numbering, tilesets)?;
                        if let Form::Polygon(corners) | Form::Line(corners) = &object.form {
                            count_corners(document, &mut self.corners, corners.len())?;
                        }
                        Ok(object)
                    };
                    let mut objects = children(node, "object").map(read).collect::<Result<Vec<_>, _>>()?;
                    if node.attribute("draworder") != Some("index") {
                        objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
                    }
                    Content::Objects(objects)
                }
                "imagelayer" => {
                    let Some(file) = image_file(document, node) else { continue };
                    let repeats = ["repeatx", "repeaty"].map(|name| node.attribute(name) == Some("1"));
                    Content::Image { file, repeats }
                }
                _ => continue,
            };
            let mut setting = around.within(document, node)?;
            if matches!(content, Content::Image { .. }) {
                // Before Tiled 0.15 an image layer had a position and no offset.
                setting.offset += pair(document, node, ["x", "y"], Point::ZERO)?;
            }
            self.layers.push(Layer { setting, content });
        }
        Ok(())
    }

    fn read_tiles(
        &mut self,
        document: Document,
        layer: Node,
        numbering: &Numbering,
    ) -> Result<Vec<(IVec2, TileRef)>, MapError> {
        let mut tiles = Vec::new();
        let Some(data) = children(layer, "data").next() else { return Ok(tiles) };
        let is_empty = data.first_element_child().is_none() && data.text().unwrap_or("").trim().is_empty();
        let mut holders: Vec<_> = children(data, "chunk").map(|chunk| (chunk, chunk)).collect();
        if holders.is_empty() && !is_empty {
            holders.push((data, layer));
        }
        for (holder, sized) in holders {
            let name = printable(layer.attribute("name").unwrap_or(""));
            let failed = |cause: String| document.error_in(holder, format!("the layer `{name}`: {cause}"));
            let (width, height): (u32, u32) =
                (document.required(sized, "width")?, document.required(sized, "height")?);
            let first = IVec2::new(
                document.number(sized, "x")?.unwrap_or(0),
                document.number(sized, "y")?.unwrap_or(0),
            );
            let count = u64::from(width) * u64::from(height);
            self.cells += count;
            if self.cells > MAX_CELLS as u64 {
                return Err(failed(format!("it takes the map past the limit of {MAX_CELLS} cells")));
            } else if first.to_array().iter().any(|start| start.unsigned_abs() > FURTHEST_CHUNK) {
                return Err(failed(format!("it starts more than {FURTHEST_CHUNK} cells from the origin")));
            }
            let numbers = data::numbers(data, holder, count as usize).map_err(failed)?;
            for (number, index) in numbers.into_iter().zip(0..) {
                let cell = first + IVec2::new((index % width) as i32, (index / width) as i32);
                tiles.extend(numbering.find(number).map_err(failed)?.map(|tile| (cell, tile)));
            }
            if holder != data && count > 0 {
                let last = first + IVec2::new(width as i32, height as i32) - 1;
                let [least, most] = self.chunks.unwrap_or([first, last]);
                self.chunks = Some([least.min(first), most.max(last)]);
            }
        }
        Ok(tiles)
    }
}

impl Setting {
    /// The setting of `node`, a layer or a group inside this one.
    fn within(&self, document: Document, node: Node) -> Result<Self, MapError> {
        let name = node.attribute("name").filter(|name| !name.trim().is_empty()).unwrap_or("unnamed");
        let tint = node.attribute("tintcolor").and_then(color::from_hex).unwrap_or(color::WHITE);
        Ok(Self {
            path: if self.path.is_empty() { name.to_owned() } else { format!("{}/{name}", self.path) },
            offset: self.offset + pair(document, node, ["offsetx", "offsety"], Point::ZERO)?,
            opacity: self.opacity * document.number(node, "opacity")?.unwrap_or(1.0),
            tint: std::array::from_fn(|channel| multiplied(self.tint[channel], tint[channel])),
            is_visible: self.is_visible && node.attribute("visible") != Some("0"),
        })
    }
}
