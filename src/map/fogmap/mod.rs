//! Our own format: JSON with one item a line, which carries its art. `docs/maps.md` describes it.

mod schema;

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schema::{File, Head, LightEntry, ShapeEntry, Version, ViewerEntry};
use serde::Serialize;

use super::import::{Document, from_base64};
use super::limits::{MAX_FILE_BYTES, MAX_PIXELS};
use super::{Coordinates, Format, Map, MapError, OpenOptions, Picture, Quad};
use crate::geometry::{Point, Rect};

/// What the names of our own files end in.
pub const EXTENSION: &str = "fogmap";

/// The version of our own format that is written, and the newest that is read.
const VERSION: u64 = 1;

impl Map {
    /// Writes it in our own format, all at once or not at all. The file that it was imported from,
    /// and that file's side files, are never overwritten.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), MapError> {
        self.write(path.as_ref(), &self.to_fogmap()?, self.format == Format::Fogmap)
    }

    /// Its text in our own format.
    pub fn to_fogmap(&self) -> Result<String, MapError> {
        self.check_art_was_read()?;
        let text = self.fogmap_text().map_err(|error| MapError::new(&self.name, error))?;
        if text.len() as u64 > MAX_FILE_BYTES {
            let cause = format!("with its art it would pass the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(MapError::new(&self.name, cause));
        }
        Ok(text)
    }

    fn fogmap_text(&self) -> Result<String, Box<dyn std::error::Error>> {
        let head = Head {
            fogmap: VERSION,
            bounds: [self.bounds.min, self.bounds.max].map(Into::into),
            grid: self.grid,
            degrees_about: match self.coordinates {
                Coordinates::Degrees { center } => Some(center.into()),
                _ => None,
            },
            projected: match &self.coordinates {
                Coordinates::Projected { crs } => Some(crs.clone().unwrap_or_default()),
                _ => None,
            },
            ambient: self.ambient,
            smooth_art: self.art.smooth,
            lit_art: self.art.is_lit,
        };
        let mut text = serde_json::to_string(&head)?;
        // The lists go inside the head's braces.
        text.pop();
        add_list(&mut text, "shapes", self.shapes.iter().map(ShapeEntry::from))?;
        add_list(&mut text, "viewers", self.viewers.iter().map(ViewerEntry::from))?;
        add_list(&mut text, "lights", self.lights.iter().map(LightEntry::from))?;
        let quad =
            |quad: &Quad| (quad.picture, quad.opacity, quad.corners.map(<[f64; 2]>::from), quad.source);
        add_list(&mut text, "quads", self.art.quads.iter().map(quad))?;
        let letters = |picture: &Arc<Picture>| match &picture.undecoded {
            Some(letters) => Ok(letters.clone()),
            None => picture.encoded().map(|file| STANDARD.encode(file)),
        };
        let files = self.art.pictures.iter().map(letters).collect::<Result<Vec<_>, _>>()?;
        add_list(&mut text, "pictures", files.iter())?;
        Ok(text + "\n}\n")
    }
}

fn add_list(
    text: &mut String,
    name: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> serde_json::Result<()> {
    text.extend([",\n\"", name, "\":["]);
    let mut separator = "\n  ";
    for item in items {
        text.extend([separator, &serde_json::to_string(&item)?]);
        separator = ",\n  ";
    }
    text.push_str(if text.ends_with('[') { "]" } else { "\n]" });
    Ok(())
}

pub(super) fn recognises(document: Document) -> bool {
    document.json::<Version>().is_ok()
}

pub(super) fn read(document: Document, options: &OpenOptions) -> Result<Map, MapError> {
    let failed = |cause: String| MapError::new(document.name, cause);
    let Version { fogmap: version } = document.json()?;
    if !(1..=VERSION).contains(&version) {
        let advice = if version > VERSION { "; a newer fogline can open it" } else { "" };
        return Err(failed(format!(
            "this is fogmap version {version}, and only version {VERSION} is read{advice}"
        )));
    }
    let (head, file): (Head, File) = (document.json()?, document.json()?);
    let shapes = file.shapes.into_iter().map(Into::into).collect();
    let mut map = Map::new(document.name, shapes, Rect::new(head.bounds[0], head.bounds[1]));
    map.coordinates = match (head.degrees_about.map(Point::from), head.projected) {
        (None, None) => Coordinates::Plain,
        (None, Some(crs)) => Coordinates::Projected { crs: Some(crs).filter(|crs| !crs.is_empty()) },
        (Some(center), None) if center.y.abs() <= 90.0 => Coordinates::Degrees { center },
        _ => {
            return Err(failed("`degrees_about` needs a latitude within ±90, and no `projected`".to_owned()));
        }
    };
    if head.grid.is_some_and(|size| size <= 0.0) {
        return Err(failed("`grid` must be above 0".to_owned()));
    }
    (map.grid, map.ambient) = (head.grid, head.ambient);
    (map.art.smooth, map.art.is_lit) = (head.smooth_art, head.lit_art);
    for (viewer, number) in file.viewers.into_iter().zip(1..) {
        map.viewers
            .push(viewer.eye().checked().map_err(|error| failed(format!("viewer {number}: {error}")))?);
    }
    for (light, number) in file.lights.into_iter().zip(1..) {
        map.lights.push(light.light().checked().map_err(|error| failed(format!("light {number}: {error}")))?);
    }
    if let Some((picture, ..)) = file.quads.iter().find(|quad| quad.0 >= file.pictures.len()) {
        return Err(failed(format!("a quad uses picture {picture}, but there are {}", file.pictures.len())));
    }
    if !options.skip_art {
        options.report("Decoding the pictures", 0.5);
        add_pictures(&mut map, &file.pictures);
        let quad = |(picture, opacity, corners, source): schema::QuadEntry| Quad {
            picture,
            opacity: opacity.clamp(0.0, 1.0),
            corners: corners.map(Point::from),
            source,
        };
        map.art.quads = file.quads.into_iter().map(quad).collect();
    }
    Ok(map)
}

fn add_pictures(map: &mut Map, files: &[String]) {
    let mut room = MAX_PIXELS;
    for (number, letters) in files.iter().enumerate() {
        let picture =
            from_base64(letters).and_then(|file| Picture::decode(file, room)).unwrap_or_else(|cause| {
                map.warnings.push(format!("picture {number} is left blank: {cause}"));
                Picture::blank_for(letters)
            });
        room = room.saturating_sub(picture.pixels.len() as u64 / 4);
        map.art.pictures.push(Arc::new(picture));
    }
}
