//! Draws LDtk levels: their backgrounds, their tiles, and IntGrid colours where there are no tiles.

use super::schema::{Definitions, Layer, Level};
use crate::geometry::{Point, Rect};
use crate::map::import::Document;
use crate::map::import::gallery::{Gallery, ImageFile, stretch};
use crate::map::{Map, color};

pub fn draw(document: Document, defs: &Definitions, levels: &[Level], map: &mut Map) {
    let mut gallery = Gallery::new(map);
    // All backgrounds first, since an offset layer reaches into the next level.
    levels.iter().for_each(|level| draw_background(document, level, &mut gallery));
    for level in levels {
        for layer in level.layers().rev().filter(|layer| layer.visible != Some(false)) {
            let tileset = defs.tilesets.iter().find(|tileset| Some(tileset.uid) == layer.tileset);
            let reference =
                layer.tileset_path.as_ref().or(tileset.and_then(|tileset| tileset.rel_path.as_ref()));
            let has_tiles = !layer.auto_layer_tiles.is_empty() || !layer.grid_tiles.is_empty();
            let file = reference.filter(|_| has_tiles).map(|reference| ImageFile::new(document, reference));
            if let Some((picture, _)) = file.and_then(|file| gallery.picture(&file)) {
                let size = tileset.and_then(|tileset| tileset.tile_grid_size).unwrap_or(layer.grid_size);
                draw_tiles(layer, layer.origin(level), picture, size, &mut gallery);
            } else {
                draw_values(defs, layer, level, &mut gallery);
            }
        }
    }
}

fn draw_background(document: Document, level: &Level, gallery: &mut Gallery) {
    if let Some(color) = level.background_color.as_deref().and_then(color::from_hex) {
        gallery.paint(color, level.area(), 1.0);
    }
    if let (Some(reference), Some(place)) = (&level.bg_rel_path, &level.background_place)
        && let Some((picture, _)) = gallery.picture(&ImageFile::new(document, reference))
    {
        let [x, y, width, height] = place.crop_rect;
        let placing = stretch(place.scale.into(), level.area().min + Point::from(place.top_left_px));
        gallery.draw(picture, Rect::new([x, y], [x + width, y + height]), placing, 1.0);
    }
}

fn draw_tiles(layer: &Layer, origin: Point, picture: usize, size: f64, gallery: &mut Gallery) {
    for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        let flipped = Point::new((tile.flips & 1).into(), (tile.flips >> 1 & 1).into());
        let placing = stretch(1.0 - 2.0 * flipped, origin + Point::from(tile.px) + flipped * size);
        let opacity = layer.opacity.unwrap_or(1.0) * tile.opacity.unwrap_or(1.0);
        gallery.draw(picture, Rect::new(tile.src, Point::from(tile.src) + size), placing, opacity);
    }
}

fn draw_values(defs: &Definitions, layer: &Layer, level: &Level, gallery: &mut Gallery) {
    let cells: Vec<_> = layer.cells().collect();
    for run in cells.chunk_by(|left, right| left.1 == right.1 && right.0 - left.0 == glam::IVec2::X) {
        let (first, value) = run[0];
        if let Some(color) = defs.value(layer, value).and_then(|def| color::from_hex(def.color.as_ref()?)) {
            let corner = layer.origin(level) + first.as_dvec2() * layer.grid_size;
            let area = Rect::new(corner, corner + Point::new(run.len() as f64, 1.0) * layer.grid_size);
            gallery.paint(color, area.intersection(&level.area()), layer.opacity.unwrap_or(1.0));
        }
    }
}
