//! Tilesets, and where a tile's own pixels land on the map.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::{DAffine2, DMat2, IVec2};
use roxmltree::Node;

use super::layout::{Layout, isometric_objects};
use super::object::Object;
use super::{children, pair};
use crate::geometry::{Point, Rect};
use crate::map::import::Document;
use crate::map::import::document::SideText;
use crate::map::import::gallery::{ImageFile, stretch};
use crate::map::{MapError, Picture, color};
use crate::sight::Shape;

/// The top four bits of a tile number. On hexagons the diagonal flip means a turn of 60 degrees.
const FLIP_X: u8 = 8;
const FLIP_Y: u8 = 4;
const FLIP_DIAGONAL: u8 = 2;
const TURN_120: u8 = 1;

/// A tile as it is used on the map.
#[derive(Clone, Copy)]
pub struct TileRef {
    pub set: u32,
    pub id: u32,
    flips: u8,
}

/// The first number of each tileset in one file, in order, and the tileset's place in [`Tilesets`].
#[derive(Default)]
pub struct Numbering(Vec<(u32, u32)>);

impl Numbering {
    /// The tile that `number` names; none for an empty cell.
    pub fn find(&self, number: u32) -> Result<Option<TileRef>, String> {
        let (flips, number) = ((number >> 28) as u8, number & 0x0fff_ffff);
        match self.0[..self.0.partition_point(|&(first, _)| first <= number)].last() {
            _ if number == 0 => Ok(None),
            Some(&(first, set)) => Ok(Some(TileRef { set, id: number - first, flips })),
            None => Err(format!("the tile {number} is in no tileset")),
        }
    }
}

pub struct Tileset {
    tile_size: Point,
    margin: f64,
    spacing: f64,
    offset: Point,
    /// Where a tile object's position is in its box, from 0 to 1, if the tileset says.
    anchor: Option<Point>,
    fills_cell: bool,
    keeps_aspect: bool,
    sheet: Option<ImageFile>,
    tiles: HashMap<u32, Tile>,
}

pub struct Tile {
    /// Its own image, and its part of that, in a tileset that is a collection of images.
    image: Option<(ImageFile, Rect)>,
    pub collides: bool,
    /// In the tile's own pixels.
    pub collision: Vec<Shape>,
}

#[derive(Default)]
pub struct Tilesets {
    sets: Vec<Tileset>,
    by_path: HashMap<PathBuf, u32>,
    pub side_files: Vec<PathBuf>,
}

impl Tilesets {
    /// Reads the tilesets that a map or a template lists.
    pub fn read_all(&mut self, document: Document, parent: Node) -> Result<Numbering, MapError> {
        let mut numbering = Vec::new();
        for node in children(parent, "tileset") {
            let first = document.required(node, "firstgid")?;
            let set = match node.attribute("source") {
                Some(reference) => self.read_file(document, node, reference)?,
                None => self.keep(Tileset::read(document, node)?),
            };
            numbering.push((first, set));
        }
        numbering.sort_unstable();
        Ok(Numbering(numbering))
    }

    fn read_file(&mut self, document: Document, node: Node, reference: &str) -> Result<u32, MapError> {
        if let Some(&set) = document.side_path(reference).ok().and_then(|path| self.by_path.get(&path)) {
            return Ok(set);
        }
        let file = self.side_text(document, node, "tileset", reference)?;
        let (side, tree) = (file.document(), file.document().xml()?);
        if !tree.root_element().has_tag_name("tileset") {
            return Err(side.error_in(tree.root_element(), "this is no Tiled tileset"));
        }
        let set = self.keep(Tileset::read(side, tree.root_element())?);
        self.by_path.insert(file.path.clone(), set);
        Ok(set)
    }

    /// Reads the tileset or template that `node` names.
    pub fn side_text(
        &mut self,
        document: Document,
        node: Node,
        what: &str,
        reference: &str,
    ) -> Result<SideText, MapError> {
        let file = document.side_text(what, reference).map_err(|cause| document.error_in(node, cause))?;
        if file.document().text.trim_start().starts_with('{') {
            let cause = format!("Tiled's JSON files are not read; in Tiled, save this {what} as XML");
            return Err(MapError::new(file.document().name, cause));
        }
        self.side_files.push(file.path.clone());
        Ok(file)
    }

    fn keep(&mut self, set: Tileset) -> u32 {
        self.sets.push(set);
        self.sets.len() as u32 - 1
    }

    pub fn of(&self, tile: TileRef) -> &Tileset {
        &self.sets[tile.set as usize]
    }

    /// What the tileset says of this one tile, if anything.
    pub fn details(&self, tile: TileRef) -> Option<&Tile> {
        self.of(tile).tiles.get(&tile.id)
    }
}

/// The image inside a tileset, a tile or an image layer.
pub fn image_file(document: Document, parent: Node) -> Option<ImageFile> {
    let image = children(parent, "image").next()?;
    let mut file = ImageFile::new(document, image.attribute("source").filter(|source| !source.is_empty())?);
    file.clear = image.attribute("trans").and_then(color::from_hex);
    Some(file)
}

impl Tileset {
    fn read(document: Document, node: Node) -> Result<Self, MapError> {
        let tile_size = pair(document, node, ["tilewidth", "tileheight"], Point::ONE)?.max(Point::ONE);
        let inner_pair = |name, keys, default| match children(node, name).next() {
            Some(child) => pair(document, child, keys, default),
            None => Ok(default),
        };
        let is_isometric =
            children(node, "grid").any(|grid| grid.attribute("orientation") == Some("isometric"));
        let diamond = Some(inner_pair("grid", ["width", "height"], tile_size)?.max(Point::ONE))
            .filter(|_| is_isometric);
        let read_tile =
            |tile| Ok((document.required(tile, "id")?, Tile::read(document, tile, tile_size, diamond)?));
        let anchor = node.attribute("objectalignment").filter(|&name| name != "unspecified").map(|name| {
            let share = |[low, high]: [&str; 2]| {
                0.5 - f64::from(name.contains(low)) / 2.0 + f64::from(name.contains(high)) / 2.0
            };
            Point::new(share(["left", "right"]), share(["top", "bottom"]))
        });
        Ok(Self {
            tile_size,
            margin: document.number(node, "margin")?.unwrap_or(0.0),
            spacing: document.number(node, "spacing")?.unwrap_or(0.0),
            offset: inner_pair("tileoffset", ["x", "y"], Point::ZERO)?,
            anchor,
            fills_cell: node.attribute("tilerendersize") == Some("grid"),
            keeps_aspect: node.attribute("fillmode") == Some("preserve-aspect-fit"),
            sheet: image_file(document, node),
            tiles: children(node, "tile").map(read_tile).collect::<Result<_, MapError>>()?,
        })
    }

    fn own_image(&self, id: u32) -> Option<&(ImageFile, Rect)> {
        self.tiles.get(&id)?.image.as_ref()
    }

    pub fn size(&self, id: u32) -> Point {
        self.own_image(id).map_or(self.tile_size, |(_, part)| part.size())
    }

    pub fn image(&self, id: u32) -> Option<&ImageFile> {
        self.own_image(id).map(|(file, _)| file).or(self.sheet.as_ref())
    }

    /// The tile's part of its [image](Self::image), unless it lies beyond the edge. As in Tiled, the
    /// image's true size decides the columns, whatever the tileset says.
    pub fn source(&self, id: u32, image_size: Point) -> Option<Rect> {
        if let Some((_, part)) = self.own_image(id) {
            return Some(*part);
        }
        let step = self.tile_size + self.spacing;
        let room = ((image_size - self.margin + self.spacing) / step).as_uvec2();
        let (column, row) = (id.checked_rem(room.x)?, id / room.x);
        let min = self.margin + Point::new(column.into(), row.into()) * step;
        (row < room.y).then_some(Rect { min, max: min + self.tile_size })
    }

    /// From a tile's own pixels to those of the layer, where it stands in `cell`.
    pub fn in_cell(&self, tile: TileRef, cell: IVec2, layout: &Layout) -> DAffine2 {
        let room = if self.fills_cell { layout.cell } else { self.size(tile.id) };
        let is_transposed = tile.flips & FLIP_DIAGONAL != 0 && !layout.is_hexagonal();
        let covered = if is_transposed { Point::new(room.y, room.x) } else { room };
        let cell = layout.cell_box(cell);
        let center = Point::new(cell.min.x + covered.x / 2.0, cell.max.y - covered.y / 2.0);
        self.about(tile, center, room, layout.is_hexagonal())
    }

    /// From a tile's own pixels to those of the layer, where it is `object`.
    pub fn as_object(&self, tile: TileRef, object: &Object, layout: &Layout) -> DAffine2 {
        let room = Point::select(object.size.cmpeq(Point::ZERO), self.size(tile.id), object.size);
        let anchor = self.anchor.unwrap_or(Point::new(if layout.is_isometric() { 0.5 } else { 0.0 }, 1.0));
        object.frame(layout.object_space()) * self.about(tile, (0.5 - anchor) * room, room, false)
    }

    /// Scales a tile to `room`, flips it, diagonally first, and puts its middle at `center`.
    fn about(&self, tile: TileRef, center: Point, room: Point, is_hexagonal: bool) -> DAffine2 {
        let has = |flip: u8| tile.flips & flip != 0;
        let size = self.size(tile.id);
        let scale = if self.keeps_aspect { Point::splat((room / size).min_element()) } else { room / size };
        let mirror =
            DMat2::from_diagonal([FLIP_X, FLIP_Y].map(|flip| if has(flip) { -1.0 } else { 1.0 }).into());
        let flip = if is_hexagonal {
            let degrees = 60.0 * f64::from(has(FLIP_DIAGONAL)) + 120.0 * f64::from(has(TURN_120));
            DMat2::from_angle(degrees.to_radians()) * mirror
        } else if has(FLIP_DIAGONAL) {
            mirror * DMat2::from_cols(Point::Y, Point::X)
        } else {
            mirror
        };
        DAffine2::from_mat2_translation(flip, center + self.offset * scale)
            * stretch(scale, -size * scale / 2.0)
    }
}

impl Tile {
    /// `diamond` is the size of the grid, if the tileset's collision shapes are drawn isometrically.
    fn read(
        document: Document,
        node: Node,
        usual_size: Point,
        diamond: Option<Point>,
    ) -> Result<Self, MapError> {
        let mut image = None;
        if let (Some(file), Some(about)) = (image_file(document, node), children(node, "image").next()) {
            let mut whole = pair(document, about, ["width", "height"], Point::ZERO)?;
            if whole.min_element() <= 0.0 {
                let measured = file.bytes().and_then(|bytes| Picture::measure(&bytes, u64::MAX));
                whole =
                    measured.map_or(usual_size, |(width, height)| Point::new(width.into(), height.into()));
            }
            let min = pair(document, node, ["x", "y"], Point::ZERO)?;
            let size = pair(document, node, ["width", "height"], whole)?.max(Point::ONE);
            image = Some((file, Rect { min, max: min + size }));
        }
        let height = image.as_ref().map_or(usual_size.y, |(_, part)| part.size().y);
        let space = diamond.map_or(DAffine2::IDENTITY, |cell| {
            DAffine2::from_translation(Point::new(0.0, height - cell.y)) * isometric_objects(cell, 1.0)
        });
        let mut collision = Vec::new();
        for object in children(node, "objectgroup").flat_map(|group| children(group, "object")) {
            collision
                .extend(Object::default().overridden(document, object, &Numbering::default())?.shape(space));
        }
        let collides =
            children(node, "properties").flat_map(|all| children(all, "property")).any(|property| {
                let is = |key, wanted| {
                    property.attribute(key).is_some_and(|value| value.eq_ignore_ascii_case(wanted))
                };
                is("name", "collides") && (is("value", "true") || is("value", "1"))
            });
        Ok(Self { image, collides, collision })
    }
}
