//! LDtk projects, in world pixels. Each level is a floor, and IntGrid cells stand on it.

mod art;
mod schema;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use glam::IVec2;
use schema::{Definitions, Layer, Level, Project, ValueDefinition, Version, World};

use super::picker::{Picker, mentions};
use super::{Document, Gathering, NO_WALLS, check_version, quoted};
use crate::geometry::{Point, Rect};
use crate::map::limits::{MAX_CELLS, MAX_JSON_VALUES};
use crate::map::{Format, Map, MapError, OpenOptions, grid};
use crate::sight::Shape;

const WALL_WORDS: [&str; 2] = ["wall", "solid"];
/// A value called `Wall_tops` or `background_wall` is art.
const ART_WORDS: [&str; 6] = ["top", "bg", "background", "deco", "non", "shadow"];
const OPEN_WORDS: [&str; 8] = ["water", "lava", "ladder", "platform", "floor", "grass", "spike", "pit"];

pub(super) fn read(document: Document, options: &OpenOptions) -> Result<Map, MapError> {
    let failed = |cause| MapError::new(document.name, cause);
    check_version("LDtk", &document.json::<Version>()?.json_version).map_err(failed)?;
    let Project { defs, default_grid_size, world_layout, levels, mut worlds } = document.json()?;
    worlds.push(World { identifier: "main".to_owned(), world_layout, levels });
    worlds.retain(|world| !world.levels.is_empty());
    if worlds.is_empty() {
        return Err(failed("the project has no levels".to_owned()));
    }
    let side_files = read_level_files(document, &mut worlds, options)?;

    options.report("Finding the walls", 0.5);
    let mut picker = Picker::default();
    // Every world's values are offered, so that a choice of walls holds when the world changes.
    for level in worlds.iter().flat_map(|world| &world.levels) {
        offer_contents(&mut picker, &defs, level, 0);
    }
    let (levels, is_by_hand) = pick_levels(document, options, &mut picker, worlds)?;
    let values: Vec<_> =
        levels.iter().flat_map(|level| offer_contents(&mut picker, &defs, level, 1)).collect();
    if !is_by_hand {
        let named =
            |test: fn(&str) -> bool| values.iter().filter(move |(_, name)| test(name)).map(|value| value.0);
        let is_wall = |name: &str| mentions(name, &WALL_WORDS) && !has_word(name, &ART_WORDS);
        let others = "IntGrid values other than water, lava, ladder, platform, floor, grass, spike and pit";
        if picker.choose("IntGrid values named wall or solid", named(is_wall))
            || picker.choose(others, named(|name| !has_word(name, &OPEN_WORDS)))
        {
            picker.name_the_chosen();
        } else {
            picker.choose("no IntGrid value blocks sight; choose a value or an entity", None);
        }
    }

    let mut gathering = Gathering::new(document);
    gathering.add(levels.iter().map(|level| Shape::floor(level.area().corners())))?;
    for level in &levels {
        level.layers().try_for_each(|layer| add_walls(&mut picker, &defs, level, layer, &mut gathering))?;
    }
    let shapes = gathering.shapes;
    let bounds = levels.iter().fold(Rect::EMPTY, |all, level| all.union(&level.area()));
    let warnings = Vec::from_iter((shapes.len() == levels.len()).then(|| NO_WALLS.to_owned()));
    let gridded = levels.iter().flat_map(Level::layers).find(|layer| layer.cells().next().is_some());
    let grid = gridded.map(|layer| layer.grid_size).or(default_grid_size).filter(|&size| size > 0.0);
    let mut map =
        Map { format: Format::Ldtk, side_files, grid, warnings, ..Map::new(document.name, shapes, bounds) };
    picker.hand_to(&mut map);
    if !options.skip_art {
        options.report("Laying the tiles", 0.7);
        art::draw(document, &defs, &levels, &mut map);
    }
    Ok(map)
}

/// Fills in the levels that have files of their own, and checks the size of every grid.
fn read_level_files(
    document: Document,
    worlds: &mut [World],
    options: &OpenOptions,
) -> Result<Vec<PathBuf>, MapError> {
    let failed = |cause| MapError::new(document.name, cause);
    let count = worlds.iter().map(|world| world.levels.len()).sum::<usize>();
    let (mut paths, mut cells) = (Vec::new(), 0_u64);
    for (index, level) in worlds.iter_mut().flat_map(|world| &mut world.levels).enumerate() {
        if let (None, Some(reference)) = (&level.layer_instances, &level.external_rel_path) {
            options.report("Reading the levels", 0.2 + 0.3 * index as f32 / count as f32);
            let file = document.side_text("level", reference).map_err(failed)?;
            file.document().check_json_size(MAX_JSON_VALUES)?;
            level.layer_instances = file.document().json::<Level>()?.layer_instances;
            paths.push(file.path);
        }
        for layer in
            level.layers().filter(|layer| !layer.int_grid_csv.is_empty() || layer.cells().next().is_some())
        {
            let (size, listed) = (u64::from(layer.columns) * u64::from(layer.rows), layer.int_grid_csv.len());
            cells = cells.saturating_add(size);
            if cells > MAX_CELLS as u64 {
                return Err(failed(format!("its grids pass the limit of {MAX_CELLS} cells")));
            } else if listed > 0 && listed as u64 != size {
                let name = quoted(&layer.name);
                return Err(failed(format!("the layer {name} lists {listed} cells, but its size is {size}")));
            }
        }
    }
    Ok(paths)
}

/// The levels of one world at one depth, in their places, and whether the user chose the walls.
fn pick_levels(
    document: Document,
    options: &OpenOptions,
    picker: &mut Picker,
    mut worlds: Vec<World>,
) -> Result<(Vec<Level>, bool), MapError> {
    let depths: BTreeSet<_> =
        worlds.iter().flat_map(|world| &world.levels).map(|level| level.world_depth).collect();
    let mut offer = |set, names: Vec<String>| -> Vec<usize> {
        let has_alternatives = names.len() > 1;
        names.iter().filter(|_| has_alternatives).map(|name| picker.offer_one_of(set, name, 0)).collect()
    };
    let world_choices = offer("world", worlds.iter().map(|world| world.identifier.clone()).collect());
    let depth_choices = offer("depth", depths.iter().map(i64::to_string).collect());
    let is_by_hand = picker.follow(document, options)?;
    let settle = |picker: &mut Picker, choices: &[usize], default: usize| {
        let winner = choices.get(default).map(|&default| picker.settle(choices, default));
        choices.iter().position(|&choice| Some(choice) == winner).unwrap_or(default)
    };
    for world in worlds.iter().filter(|_| !world_choices.is_empty()) {
        picker.offer_one_of("world", &world.identifier, world.levels.len());
    }
    let World { mut levels, world_layout, .. } = worlds.swap_remove(settle(picker, &world_choices, 0));
    for level in levels.iter().filter(|_| !depth_choices.is_empty()) {
        picker.offer_one_of("depth", &level.world_depth.to_string(), 1);
    }
    let ground = levels.iter().map(|level| level.world_depth).min_by_key(|depth| depth.unsigned_abs());
    let depths = Vec::from_iter(depths);
    let depth = depths
        [settle(picker, &depth_choices, depths.iter().position(|&depth| Some(depth) == ground).unwrap_or(0))];
    levels.retain(|level| level.world_depth == depth);
    if levels.is_empty() {
        return Err(MapError::new(document.name, format!("this world has no level at depth {depth}")));
    }
    line_up(&mut levels, world_layout.as_deref());
    Ok((levels, is_by_hand))
}

/// A linear layout gives every level the same place, so they are put end to end.
fn line_up(levels: &mut [Level], layout: Option<&str>) {
    let along = match layout {
        Some("LinearHorizontal") | None => Point::X,
        Some("LinearVertical") => Point::Y,
        Some(_) => return,
    };
    let first = levels[0].area().min;
    if levels.iter().all(|level| level.area().min == first) && (levels.len() > 1 || first == Point::NEG_ONE) {
        let mut next = Point::ZERO;
        for level in levels {
            [level.world_x, level.world_y] = next.to_array();
            next += along * level.area().size();
        }
    }
}

/// Offers a level's values and entities, counting each as `weight`. Gives each value's choice and name.
fn offer_contents(
    picker: &mut Picker,
    defs: &Definitions,
    level: &Level,
    weight: usize,
) -> Vec<(usize, String)> {
    let mut values = Vec::new();
    for layer in level.layers() {
        for (value, count) in layer.value_counts() {
            let name = defs.value_name(layer, value);
            values.push((picker.offer(&layer.choice(&name), weight * count), name));
        }
        for entity in &layer.entity_instances {
            picker.offer(&layer.choice(&entity.name), weight);
        }
    }
    values
}

fn add_walls(
    picker: &mut Picker,
    defs: &Definitions,
    level: &Level,
    layer: &Layer,
    shapes: &mut Gathering,
) -> Result<(), MapError> {
    let mut is_chosen = |name: &str| {
        let choice = picker.offer(&layer.choice(name), 0);
        picker.is_chosen(choice)
    };
    let values = layer.value_counts().into_keys();
    let chosen: BTreeSet<_> = values.filter(|&value| is_chosen(&defs.value_name(layer, value))).collect();
    let (area, origin) = (level.area(), layer.origin(level));
    let cells = layer.cells().filter(|(_, value)| chosen.contains(value)).map(|(cell, _)| cell);
    // The last cells can overhang the level, and must not stand in its neighbour.
    let place = |corner: Point| area.nearest(origin + corner * layer.grid_size);
    shapes.add(grid::solids(cells).map(|solid| solid.mapped(place)))?;
    for entity in layer.entity_instances.iter().filter(|entity| is_chosen(&entity.name)) {
        let size = Point::from([entity.width, entity.height].map(|side| side.unwrap_or(layer.grid_size)));
        let corner = origin + Point::from(entity.px) - Point::from(entity.pivot) * size;
        shapes.add([Shape::solid(Rect::new(corner, corner + size).corners())])?;
    }
    Ok(())
}

/// Whether a word of `name`, as in `deep_water` or `OneWayPlatforms`, starts with one of `words`.
fn has_word(name: &str, words: &[&str]) -> bool {
    let before = std::iter::once(' ').chain(name.chars());
    let mut starts = name.char_indices().zip(before).filter(|&((_, letter), before)| {
        !before.is_alphabetic() || (before.is_lowercase() && letter.is_uppercase())
    });
    starts.any(|((start, _), _)| words.iter().any(|word| name[start..].to_lowercase().starts_with(word)))
}

impl Definitions {
    fn value(&self, layer: &Layer, value: i64) -> Option<&ValueDefinition> {
        let values = &self.layers.iter().find(|def| def.uid == layer.layer_def_uid)?.int_grid_values;
        values.iter().zip(1..).find(|(def, place)| def.value.unwrap_or(*place) == value).map(|(def, _)| def)
    }

    fn value_name(&self, layer: &Layer, value: i64) -> String {
        self.value(layer, value).and_then(|def| def.identifier.clone()).unwrap_or_else(|| value.to_string())
    }
}

impl Level {
    fn area(&self) -> Rect {
        Rect::new([self.world_x, self.world_y], [self.world_x + self.px_wid, self.world_y + self.px_hei])
    }

    fn layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layer_instances.iter().flatten()
    }
}

impl Layer {
    fn origin(&self, level: &Level) -> Point {
        level.area().min + Point::new(self.offset_x, self.offset_y)
    }

    fn choice(&self, name: &str) -> String {
        format!("{}/{name}", self.name)
    }

    /// The IntGrid cells that are set, with values from 1.
    fn cells(&self) -> impl Iterator<Item = (IVec2, i64)> {
        // Version 0.8 writes both forms.
        let sparse = self.int_grid.iter().flatten().filter(|_| self.int_grid_csv.is_empty());
        let sparse = sparse.map(|cell| (cell.coord_id, i64::from(cell.v) + 1));
        let all = (0..).zip(self.int_grid_csv.iter().copied()).chain(sparse);
        let columns = self.columns.max(1);
        let size = u64::from(self.columns) * u64::from(self.rows);
        all.filter(move |&(index, value)| value > 0 && u64::from(index) < size).map(move |(index, value)| {
            (IVec2::new((index % columns) as i32, (index / columns) as i32), value)
        })
    }

    fn value_counts(&self) -> BTreeMap<i64, usize> {
        let mut counts = BTreeMap::new();
        self.cells().for_each(|(_, value)| *counts.entry(value).or_default() += 1);
        counts
    }
}
