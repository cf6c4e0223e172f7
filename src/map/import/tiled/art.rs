//! Draws the visible layers of a Tiled map, as they lie with no parallax.

use std::collections::HashMap;

use glam::DAffine2;

use super::Level;
use super::layer::{Content, Setting};
use super::object::Form;
use super::tileset::TileRef;
use crate::geometry::{Point, Rect};
use crate::map::Map;
use crate::map::import::gallery::{Gallery, ImageFile};
use crate::map::import::printable;
use crate::map::limits::MAX_QUADS;

pub fn draw(level: &Level, background: Option<[u8; 4]>, map: &mut Map) {
    let Level { layout, tilesets, layers } = level;
    let bounds = map.bounds;
    let mut gallery = Gallery::new(map);
    if let Some(color) = background {
        gallery.paint(color, bounds, 1.0);
    }
    for layer in layers.iter().filter(|layer| layer.setting.is_visible) {
        let mut brush =
            Brush { level, setting: &layer.setting, gallery: &mut gallery, known: HashMap::new() };
        match &layer.content {
            Content::Tiles(tiles) => {
                // One past the limit, so that the gallery says when it is reached.
                let mut tiles = tiles[..tiles.len().min(MAX_QUADS + 1)].to_vec();
                tiles.sort_by_key(|&(cell, _)| layout.drawing_order(cell));
                for (cell, tile) in tiles {
                    brush.draw_tile(tile, tilesets.of(tile).in_cell(tile, cell, layout));
                }
            }
            Content::Objects(objects) => {
                for object in objects.iter().filter(|object| !object.is_hidden) {
                    if let Form::Tile(tile) = object.form {
                        brush.draw_tile(tile, tilesets.of(tile).as_object(tile, object, layout));
                    }
                }
            }
            Content::Image { file, repeats } => brush.draw_image(file, *repeats, bounds),
        }
    }
}

/// Draws one layer.
struct Brush<'a, 'map> {
    level: &'a Level,
    setting: &'a Setting,
    gallery: &'a mut Gallery<'map>,
    /// The picture and the part of it for each tileset and tile met so far.
    known: HashMap<(u32, u32), Option<(usize, Rect)>>,
}

impl Brush<'_, '_> {
    fn picture(&mut self, file: &ImageFile) -> Option<(usize, Point)> {
        let mut tinted = file.clone();
        tinted.tint = self.setting.tint;
        self.gallery.picture(&tinted)
    }

    fn look_up(&mut self, tile: TileRef) -> Option<(usize, Rect)> {
        let set = self.level.tilesets.of(tile);
        let found = match set.image(tile.id) {
            Some(file) => {
                let (picture, size) = self.picture(file)?;
                set.source(tile.id, size).map(|source| (picture, source))
            }
            None => None,
        };
        if found.is_none() {
            self.gallery.warn(format!("some tiles of `{}` have no image", printable(&self.setting.path)));
        }
        found
    }

    fn draw_tile(&mut self, tile: TileRef, placing: DAffine2) {
        let key = (tile.set, tile.id);
        let found = self.known.get(&key).copied().unwrap_or_else(|| {
            let found = self.look_up(tile);
            self.known.insert(key, found);
            found
        });
        if let Some((picture, source)) = found {
            self.draw(picture, source, placing);
        }
    }

    fn draw(&mut self, picture: usize, source: Rect, placing: DAffine2) {
        let placing = DAffine2::from_translation(self.setting.offset) * placing;
        self.gallery.draw(picture, source, placing, self.setting.opacity);
    }

    /// Along an axis that `repeats`, copies of the image cover `bounds`.
    fn draw_image(&mut self, file: &ImageFile, repeats: [bool; 2], bounds: Rect) {
        let Some((picture, size)) = self.picture(file).filter(|_| self.setting.opacity > 0.0) else { return };
        let [first, last] = [bounds.min, bounds.max].map(|corner| (corner - self.setting.offset) / size);
        let [columns, rows] = [0, 1].map(|axis| {
            if repeats[axis] { first[axis].floor() as i32..last[axis].ceil() as i32 } else { 0..1 }
        });
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            if self.gallery.is_full() {
                return;
            }
            let corner = Point::new(column.into(), row.into()) * size;
            self.draw(picture, Rect::new(Point::ZERO, size), DAffine2::from_translation(corner));
        }
    }
}
