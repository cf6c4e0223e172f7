//! GeoJSON: polygons are solid, their courtyards open, and line strings thin walls.
//!
//! Sight settles overlaps and shared edges itself, so each building stays a shape of its own.

use geojson::{Feature, GeoJson, GeometryValue, JsonObject, JsonValue, Position};

use super::picker::Picker;
use super::{Document, floor_around, on_one_floor, open_ring, printable, solid_of};
use crate::geometry::{Point, Rect};
use crate::map::coordinates::wrapped;
use crate::map::limits::MAX_GEOJSON_VALUES;
use crate::map::{Coordinates, Format, Map, MapError, OpenOptions};
use crate::sight::{Role, Shape};

/// What one sees under or over, as OpenStreetMap tags it.
const SEEN_PAST: [(&str, &str); 3] =
    [("building", "roof"), ("building", "carport"), ("location", "underground")];
/// The properties whose values the picker offers.
const KIND_KEYS: [&str; 9] =
    ["building", "barrier", "highway", "natural", "landuse", "class", "kind", "type", "layer"];
/// Past this error in east-west distances at the map's edge, the user is told.
const NOTABLE_STRETCH: f64 = 0.02;

pub(super) fn read(document: Document, options: &OpenOptions) -> Result<Map, MapError> {
    document.check_json_size(MAX_GEOJSON_VALUES)?;
    let (features, crs) = match document.json()? {
        GeoJson::FeatureCollection(all) => (all.features, crs_name(all.foreign_members.as_ref())),
        GeoJson::Feature(one) => alone(one),
        GeoJson::Geometry(geometry) => alone(geometry.into()),
    };
    options.report("Finding the walls", 0.7);
    let (mut picker, mut found, mut defaults) = (Picker::default(), Vec::new(), Vec::new());
    for (feature, number) in features.iter().zip(1..) {
        let mut shapes = Vec::new();
        if let Some(geometry) = &feature.geometry {
            add_shapes(&geometry.value, &mut shapes)
                .map_err(|cause| MapError::new(document.name, format!("feature {number}: {cause}")))?;
        }
        let tag = |key: &str| feature.property(key).and_then(JsonValue::as_str);
        let seen_past = SEEN_PAST.into_iter().find(|&(key, value)| tag(key) == Some(value));
        let kind = seen_past.or_else(|| KIND_KEYS.into_iter().find_map(|key| Some((key, tag(key)?))));
        for shape in shapes {
            let form = if shape.role() == Role::Solid { "polygons" } else { "lines" };
            let name = kind.map_or(format!("{form}/other"), |(key, value)| format!("{form}/{key}={value}"));
            let choice = picker.offer(&name, 1);
            defaults.extend(seen_past.is_none().then_some(choice));
            found.push((choice, shape));
        }
    }
    if !picker.follow(document, options)? {
        let rule = "polygons are solid and lines thin walls, but for roofs, carports and what is underground";
        picker.choose(rule, defaults);
    }

    // From every shape, so that another choice of walls moves nothing.
    let corners = || found.iter().flat_map(|(_, shape)| shape.rings().iter().flatten().copied());
    let (coordinates, warning) = coordinates(crs, corners().collect());
    let bounds = floor_around(Rect::around(corners().map(|corner| coordinates.to_world(corner))));
    let chosen = found.into_iter().filter(|&(choice, _)| picker.is_chosen(choice));
    let walls = chosen.map(|(_, shape)| shape.mapped(|corner| coordinates.to_world(corner))).collect();
    let mut map = Map { format: Format::GeoJson, coordinates, ..on_one_floor(document, walls, bounds) };
    map.warnings.extend(warning);
    picker.hand_to(&mut map);
    Ok(map)
}

fn alone(feature: Feature) -> (Vec<Feature>, Option<String>) {
    let crs = crs_name(feature.foreign_members.as_ref());
    (vec![feature], crs)
}

/// The 2008 specification's `crs` member: a name, a link, or the bare EPSG code of older drafts.
fn crs_name(members: Option<&JsonObject>) -> Option<String> {
    let crs = members?.get("crs")?;
    let about = &crs["properties"];
    let name = [crs, &about["name"], &about["href"]].into_iter().find_map(JsonValue::as_str);
    name.map(printable).or_else(|| Some(format!("EPSG:{}", about.get("code")?.to_string().trim_matches('"'))))
}

fn coordinates(crs: Option<String>, corners: Vec<Point>) -> (Coordinates, Option<String>) {
    let is_degrees = |name: &str| {
        let mut parts = name.split([':', '/', '#']);
        parts.any(|part| ["CRS84", "CRS84H", "84", "4326", "4979"].contains(&&*part.to_uppercase()))
    };
    if crs.as_deref().is_some_and(|name| !is_degrees(name)) {
        return (Coordinates::Projected { crs }, None);
    }
    if let Some(far) = corners.iter().find(|corner| corner.x.abs() > 360.0 || corner.y.abs() > 90.0) {
        let warning = format!(
            "({}, {}) is no longitude and latitude, so coordinates are used as they are",
            far.x, far.y
        );
        return (Coordinates::Projected { crs: None }, Some(warning));
    }
    let Some(&first) = corners.first() else { return (Coordinates::Degrees { center: Point::ZERO }, None) };
    let extent = Rect::around(corners.iter().map(|&corner| first + wrapped(corner - first)));
    let center = wrapped(extent.center());
    let stretch = [extent.min.y, extent.max.y]
        .map(|latitude| (latitude.to_radians().cos() / center.y.to_radians().cos() - 1.0).abs());
    let stretch = stretch[0].max(stretch[1]);
    let warning = (stretch > NOTABLE_STRETCH).then(|| {
        format!("the map is so large that distances at its edge are off by {:.0}%", 100.0 * stretch)
    });
    (Coordinates::Degrees { center }, warning)
}

fn add_shapes(geometry: &GeometryValue, shapes: &mut Vec<Shape>) -> Result<(), &'static str> {
    match geometry {
        GeometryValue::Point { .. } | GeometryValue::MultiPoint { .. } => Ok(()),
        GeometryValue::LineString { coordinates } => add_line(coordinates, shapes),
        GeometryValue::Polygon { coordinates } => add_polygon(coordinates, shapes),
        GeometryValue::MultiLineString { coordinates: lines } => {
            lines.iter().try_for_each(|line| add_line(line, shapes))
        }
        GeometryValue::MultiPolygon { coordinates: polygons } => {
            polygons.iter().try_for_each(|rings| add_polygon(rings, shapes))
        }
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().try_for_each(|part| add_shapes(&part.value, shapes))
        }
    }
}

fn add_line(line: &[Position], shapes: &mut Vec<Shape>) -> Result<(), &'static str> {
    shapes.extend(Some(points(line)?).filter(|line| line.len() >= 2).map(Shape::wall));
    Ok(())
}

fn add_polygon(rings: &[Vec<Position>], shapes: &mut Vec<Shape>) -> Result<(), &'static str> {
    let rings: Vec<_> = rings.iter().map(|ring| points(ring).map(open_ring)).collect::<Result<_, _>>()?;
    shapes.extend(solid_of(rings.into_iter()));
    Ok(())
}

fn points(positions: &[Position]) -> Result<Vec<Point>, &'static str> {
    let point = |position: &Position| match *position.as_slice() {
        [x, y, ..] => Ok(Point::new(x, y)),
        _ => Err("a position needs two numbers"),
    };
    positions.iter().map(point).collect()
}
