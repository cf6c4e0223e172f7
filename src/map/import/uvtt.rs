//! Universal VTT: thin walls, doors and lights in cells, over one picture.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::gallery::backdrop;
use super::picker::Picker;
use super::{Document, check_version, from_base64, on_one_floor, quoted};
use crate::geometry::{Point, Rect, key};
use crate::map::leaks::close_gaps;
use crate::map::limits::MAX_PIXELS;
use crate::map::tabletop::{Hanging, Tabletop};
use crate::map::{Format, Light, Map, MapError, OpenOptions, Picture, color};
use crate::sight::{Shape, WallKind};

/// In cells. Exported outlines stop about 1/256 short, and walls drawn by hand miss by more.
const WIDEST_CLOSED_GAP: f64 = 0.02;

/// Writers leave lists out or set them to null, so each is optional. What is only passed on may be any value.
#[derive(Deserialize)]
struct File<'a> {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Place>>>,
    objects_line_of_sight: Option<Vec<Vec<Place>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<Lamp>>,
    environment: Option<Environment>,
    #[serde(borrow)]
    image: Option<Cow<'a, str>>,
}

#[derive(Deserialize)]
struct Version {
    format: Option<Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Place {
    x: f64,
    y: f64,
}

impl From<Place> for Point {
    fn from(Place { x, y }: Place) -> Self {
        Self::new(x, y)
    }
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Place,
    map_size: Place,
    #[serde(default)]
    pixels_per_grid: Value,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Vec<Place>,
    closed: Option<bool>,
    #[serde(default)]
    rotation: Value,
    #[serde(default)]
    freestanding: Value,
}

#[derive(Deserialize)]
struct Lamp {
    position: Place,
    range: f64,
    intensity: Option<f32>,
    color: Option<String>,
    #[serde(default)]
    shadows: Value,
}

#[derive(Default, Deserialize)]
struct Environment {
    baked_lighting: Option<bool>,
    ambient_light: Option<String>,
}

pub(super) fn read(document: Document, options: &OpenOptions) -> Result<Map, MapError> {
    if let Some(version) = document.json::<Version>()?.format {
        check_version("Universal VTT", version.to_string().trim_matches('"'))
            .map_err(|cause| MapError::new(document.name, cause))?;
    }
    let file: File = document.json()?;
    let origin = Point::from(file.resolution.map_origin);
    let bounds = Rect { min: origin, max: origin + Point::from(file.resolution.map_size) };

    options.report("Finding the walls", 0.3);
    let lines = |lines: Option<Vec<Vec<Place>>>| lines.into_iter().flatten().map(Shape::wall).collect();
    let mut tabletop = Tabletop::default();
    let door = |portal: Portal| {
        let kind = if portal.closed == Some(false) { WallKind::OpenDoor } else { WallKind::ShutDoor };
        let door = Shape::wall_of(kind, portal.bounds);
        let hanging =
            Hanging { rotation: portal.rotation.as_f64(), is_freestanding: portal.freestanding == true };
        door.segments().for_each(|side| tabletop.hang(side, hanging));
        door
    };
    let layers: [(&str, Vec<Shape>); 3] = [
        ("line_of_sight", lines(file.line_of_sight)),
        ("objects_line_of_sight", lines(file.objects_line_of_sight)),
        ("portals", file.portals.into_iter().flatten().map(door).collect()),
    ];
    let mut picker = Picker::default();
    let numbers = layers.each_ref().map(|(name, shapes)| picker.offer(name, shapes.len()));
    if !picker.follow(document, options)? {
        picker.choose("the drawn lines, the outlines of objects and closed portals", numbers);
    }
    tabletop.object_lines = if picker.is_chosen(numbers[1]) { layers[1].1.len() } else { 0 };
    tabletop.pixels_per_cell =
        file.resolution.pixels_per_grid.as_f64().map(|pixels| pixels as u32).filter(|&pixels| pixels > 0);
    let chosen = layers.into_iter().zip(numbers).filter(|&(_, number)| picker.is_chosen(number));
    let walls = chosen.flat_map(|((_, shapes), _)| shapes).filter(|wall| wall.segments().next().is_some());
    let mut map = on_one_floor(document, walls.collect(), bounds);
    (map.format, map.grid, map.tabletop) = (Format::UniversalVtt, Some(1.0), tabletop);
    picker.hand_to(&mut map);
    let closed = close_gaps(&mut map.shapes, WIDEST_CLOSED_GAP)
        .map_err(|error| MapError::new(document.name, error))?;
    if closed > 0 {
        map.rule += &format!("; gaps of up to {WIDEST_CLOSED_GAP} cell are closed ({closed} here)");
    }

    let environment = file.environment.unwrap_or_default();
    add_lights(&mut map, file.lights.unwrap_or_default(), environment.ambient_light);
    if let Some(image) = file.image.filter(|image| !image.is_empty() && !options.skip_art) {
        options.report("Decoding the picture", 0.4);
        // Some writers give a whole data URL.
        let letters = image.split_once(',').map_or(&*image, |(_, letters)| letters);
        match from_base64(letters).and_then(|bytes| Picture::decode(bytes, MAX_PIXELS)) {
            Ok(picture) => map.art = backdrop(picture, bounds),
            Err(cause) => map.warnings.push(format!("the picture is left out: {cause}")),
        }
    }
    map.art.is_lit = environment.baked_lighting == Some(true);
    Ok(map)
}

fn add_lights(map: &mut Map, lamps: Vec<Lamp>, ambient: Option<String>) {
    let read_color = |text: Option<String>, warnings: &mut Vec<String>| {
        let Some(text) = text.filter(|text| !text.is_empty()) else { return color::WHITE };
        color::from_hex(&text).unwrap_or_else(|| {
            warnings.push(format!("the colour {} is not AARRGGBB, so white is used", quoted(&text)));
            color::WHITE
        })
    };
    for lamp in lamps {
        let color = read_color(lamp.color, &mut map.warnings);
        let intensity = lamp.intensity.unwrap_or(1.0) * (f32::from(color[3]) / 255.0);
        let light =
            Light { color: color::to_linear(color), intensity, ..Light::new(lamp.position, lamp.range) };
        map.tabletop.shadowless_lights.extend((lamp.shadows == false).then(|| key(light.position)));
        match light.checked() {
            Ok(light) => map.lights.push(light),
            Err(error) => map.warnings.push(format!("a light is left out: {error}")),
        }
    }
    // With no lamp, a dark ambient colour would leave nothing to see.
    if map.lights.is_empty() {
        map.tabletop.unused_ambient = ambient;
    } else {
        map.ambient = color::to_linear(read_color(ambient, &mut map.warnings));
    }
}
