//! What blocks sight in a Tiled map.

use glam::DAffine2;

use super::Level;
use super::layer::{Content, Layer};
use super::object::{Form, Object};
use super::tileset::TileRef;
use crate::geometry::{Point, Rect};
use crate::map::import::picker::{Picker, mentions};
use crate::map::import::{Document, Gathering};
use crate::map::{MapError, OpenOptions};
use crate::sight::Shape;

const WALL_WORDS: [&str; 7] = ["wall", "collis", "collid", "obstac", "solid", "occlu", "block"];
const COLLIDES: &str = "tiles/collides";
const COLLISION_SHAPES: &str = "tiles/collision shapes";

/// What a tile adds to the walls, apart from its layer.
#[derive(Clone, Copy)]
struct ByTile {
    whole_if_it_collides: bool,
    collision_shapes: bool,
}

pub fn find(
    document: Document,
    level: &Level,
    options: &OpenOptions,
) -> Result<(Vec<Shape>, Picker), MapError> {
    let mut picker = Picker::default();
    let (mut colliding, mut shaped) = (0, 0);
    let mut layers = Vec::new();
    for layer in &level.layers {
        let details = |tile| level.tilesets.details(tile);
        let is_shaped = |tile: &TileRef| details(*tile).is_some_and(|tile| !tile.collision.is_empty());
        let count = match &layer.content {
            Content::Image { .. } => continue,
            Content::Tiles(cells) => {
                let tiles = || cells.iter().map(|&(_, tile)| tile);
                colliding += tiles().filter_map(details).filter(|tile| tile.collides).count();
                shaped += tiles().filter(is_shaped).count();
                cells.len()
            }
            Content::Objects(objects) => {
                shaped += objects.iter().filter_map(tile_of).filter(is_shaped).count();
                objects.iter().filter(|object| can_block(object)).count()
            }
        };
        layers.push((layer, picker.offer(&layer.setting.path, count)));
    }
    let [collides, shapes] = [(COLLIDES, colliding), (COLLISION_SHAPES, shaped)]
        .map(|(name, count)| (count > 0).then(|| picker.offer(name, count)));
    for object in level.layers.iter().flat_map(objects_of) {
        class_choice(&mut picker, object, 1);
    }
    if !picker.follow(document, options)? {
        let named = layers.iter().filter(|(layer, _)| mentions(&layer.setting.path, &WALL_WORDS));
        if picker.choose("layers named like walls", named.map(|&(_, choice)| choice)) {
            picker.name_the_chosen();
        } else if !picker.choose("whole cells whose tile has `collides` set to true", collides)
            && !picker.choose("the collision shapes of tiles", shapes)
        {
            picker.choose("no layer is named like walls, and no tile collides; choose a layer", None);
        }
    }

    let [whole_if_it_collides, collision_shapes] =
        [collides, shapes].map(|choice| choice.is_some_and(|choice| picker.is_chosen(choice)));
    let by_tile = ByTile { whole_if_it_collides, collision_shapes };
    let mut walls = Walls { level, by_tile, found: Gathering::new(document) };
    for (layer, choice) in layers {
        walls.add_layer(layer, picker.is_chosen(choice), &mut picker)?;
    }
    Ok((walls.found.shapes, picker))
}

fn objects_of(layer: &Layer) -> &[Object] {
    match &layer.content {
        Content::Objects(objects) => objects,
        _ => &[],
    }
}

fn tile_of(object: &Object) -> Option<TileRef> {
    match object.form {
        Form::Tile(tile) => Some(tile),
        _ => None,
    }
}

fn can_block(object: &Object) -> bool {
    tile_of(object).is_some() || object.shape(DAffine2::IDENTITY).is_some()
}

fn class_choice(picker: &mut Picker, object: &Object, count: usize) -> Option<usize> {
    (!object.class.is_empty() && can_block(object))
        .then(|| picker.offer(&format!("class/{}", object.class), count))
}

struct Walls<'a> {
    level: &'a Level,
    by_tile: ByTile,
    found: Gathering<'a>,
}

impl<'a> Walls<'a> {
    fn add_layer(&mut self, layer: &Layer, is_chosen: bool, picker: &mut Picker) -> Result<(), MapError> {
        let Level { layout, tilesets, .. } = self.level;
        let shift = DAffine2::from_translation(layer.setting.offset);
        if let Content::Tiles(tiles) = &layer.content {
            let ByTile { whole_if_it_collides, collision_shapes } = self.by_tile;
            let collides = |tile| tilesets.details(tile).is_some_and(|tile| tile.collides);
            let is_whole = |&&(_, tile): &&(_, TileRef)| is_chosen || whole_if_it_collides && collides(tile);
            self.add(layout.solids(tiles.iter().filter(is_whole).map(|&(cell, _)| cell)), shift)?;
            for &(cell, tile) in tiles.iter().filter(|placed| collision_shapes && !is_whole(placed)) {
                self.add(
                    self.collision(tile).to_vec(),
                    shift * tilesets.of(tile).in_cell(tile, cell, layout),
                )?;
            }
        }
        for object in objects_of(layer) {
            let is_chosen =
                is_chosen || class_choice(picker, object, 0).is_some_and(|class| picker.is_chosen(class));
            let Some(tile) = tile_of(object) else {
                self.add(object.shape(layout.object_space()).filter(|_| is_chosen), shift)?;
                continue;
            };
            let (set, collision) = (tilesets.of(tile), self.collision(tile));
            let placing = shift * set.as_object(tile, object, layout);
            if is_chosen && collision.is_empty() {
                self.add([Shape::solid(Rect::new(Point::ZERO, set.size(tile.id)).corners())], placing)?;
            } else if is_chosen || self.by_tile.collision_shapes {
                self.add(collision.to_vec(), placing)?;
            }
        }
        Ok(())
    }

    fn collision(&self, tile: TileRef) -> &'a [Shape] {
        self.level.tilesets.details(tile).map_or(&[], |tile| &tile.collision)
    }

    fn add(&mut self, shapes: impl IntoIterator<Item = Shape>, placing: DAffine2) -> Result<(), MapError> {
        self.found
            .add(shapes.into_iter().map(|shape| shape.mapped(|corner| placing.transform_point2(corner))))
    }
}
