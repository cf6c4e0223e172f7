//! Well-known text: polygons are floor, their holes solid, and line strings thin walls.
//!
//! The `wkt` crate says neither where an error is nor how deep it will recurse, so this reads the
//! few forms that matter here.

use super::{Document, NO_WALLS, count_corners, floor_around, open_ring, quoted};
use crate::geometry::{Point, Rect};
use crate::map::{Format, Map, MapError};
use crate::sight::{MAX_COORDINATE, Role, Shape};

const MAX_NESTING: usize = 64;

pub(super) fn read(document: Document) -> Result<Map, MapError> {
    let mut parser = Parser { document, rest: document.text, shapes: Vec::new(), corners: 0 };
    while !parser.peek().is_empty() {
        parser.geometry(0)?;
        let _separated = parser.eat(",") || parser.eat(";");
    }
    let (mut shapes, mut warnings) = (parser.shapes, Vec::new());
    let around = |shapes: &mut dyn Iterator<Item = &Shape>| {
        Rect::around(shapes.flat_map(|shape| shape.rings()[0].iter().copied()))
    };
    let mut bounds = around(&mut shapes.iter().filter(|shape| shape.role() == Role::Floor));
    if bounds.is_empty() {
        bounds = around(&mut shapes.iter());
        if bounds.is_empty() || bounds.size() == Point::ZERO {
            warnings.push(NO_WALLS.to_owned());
        }
        bounds = floor_around(bounds);
        shapes.push(Shape::floor(bounds.corners()));
    } else if bounds.size().min_element() == 0.0 {
        return Err(MapError::new(document.name, "its polygons have no area, so there is no floor"));
    }
    let rule = "polygons are floor, their holes solid, and lines thin walls".to_owned();
    Ok(Map { format: Format::Wkt, rule, warnings, ..Map::new(document.name, shapes, bounds) })
}

struct Parser<'a> {
    document: Document<'a>,
    rest: &'a str,
    shapes: Vec<Shape>,
    corners: usize,
}

impl<'a> Parser<'a> {
    /// The next word or mark, or nothing at the end.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let ends_word = |letter: char| letter.is_whitespace() || matches!(letter, '(' | ')' | ',' | ';');
        let length = self.rest.find(ends_word).map_or(self.rest.len(), |length| length.max(1));
        &self.rest[..length]
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn eat(&mut self, expected: &str) -> bool {
        self.peek().eq_ignore_ascii_case(expected) && !self.take().is_empty()
    }

    fn unexpected(&self, token: &str, expected: &str) -> MapError {
        self.document.error(token, format!("expected {expected}, found {}", quoted(token)))
    }

    fn geometry(&mut self, depth: usize) -> Result<(), MapError> {
        let mut word = self.take();
        // PostGIS puts `SRID=4326;` in front.
        if word.to_ascii_uppercase().starts_with("SRID=") && self.eat(";") {
            word = self.take();
        }
        if depth > MAX_NESTING {
            return Err(self
                .document
                .error(word, format!("collections nest deeper than the limit of {MAX_NESTING}")));
        }
        let _has_more_axes = self.eat("Z") || self.eat("M") || self.eat("ZM");
        match word.to_ascii_uppercase().trim_end_matches(['Z', 'M']) {
            "POLYGON" | "TRIANGLE" => self.polygon(),
            "MULTIPOLYGON" => self.list(Self::polygon),
            "LINESTRING" | "LINEARRING" => self.wall(),
            "MULTILINESTRING" => self.list(Self::wall),
            "GEOMETRYCOLLECTION" => self.list(|parser| parser.geometry(depth + 1)),
            "POINT" => self.points(0, "").map(drop),
            "MULTIPOINT" => self.list(|parser| match parser.peek() {
                "(" => parser.points(0, "").map(drop),
                _ => parser.point().map(drop),
            }),
            _ if depth == 0 && self.shapes.is_empty() => Err(self.unexpected(
                word,
                "a map: fogmap, Universal VTT, Tiled, LDtk, SVG, GeoJSON, WKT or a Moving AI grid",
            )),
            _ => {
                Err(self
                    .unexpected(word, "POLYGON, LINESTRING, one of their MULTI forms or GEOMETRYCOLLECTION"))
            }
        }
    }

    /// `EMPTY`, or items between brackets.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), MapError>) -> Result<(), MapError> {
        match self.take() {
            "(" => {}
            token if token.eq_ignore_ascii_case("EMPTY") => return Ok(()),
            token => return Err(self.unexpected(token, "`(`")),
        }
        loop {
            item(self)?;
            match self.take() {
                "," => {}
                ")" => return Ok(()),
                token => return Err(self.unexpected(token, "`,` or `)`")),
            }
        }
    }

    fn polygon(&mut self) -> Result<(), MapError> {
        let mut rings = Vec::new();
        self.list(|parser| {
            parser.points(3, "a polygon's ring").map(|ring| rings.extend((!ring.is_empty()).then_some(ring)))
        })?;
        if !rings.is_empty() {
            self.shapes.push(Shape::of_rings(Role::Floor, rings.into_iter().map(open_ring)));
        }
        Ok(())
    }

    fn wall(&mut self) -> Result<(), MapError> {
        let points = self.points(2, "a line")?;
        self.shapes.extend((!points.is_empty()).then(|| Shape::wall(points)));
        Ok(())
    }

    fn points(&mut self, fewest: usize, what: &str) -> Result<Vec<Point>, MapError> {
        let (start, mut points) = (self.peek(), Vec::new());
        self.list(|parser| parser.point().map(|point| points.push(point)))?;
        if (1..fewest).contains(&points.len()) {
            return Err(self
                .document
                .error(start, format!("{what} needs {fewest} points, and this has {}", points.len())));
        }
        Ok(points)
    }

    fn point(&mut self) -> Result<Point, MapError> {
        count_corners(self.document, &mut self.corners, 1)?;
        let point = Point::new(self.coordinate()?, self.coordinate()?);
        for _height_then_measure in 0..2 {
            if self.peek().parse::<f64>().is_ok() {
                self.take();
            }
        }
        Ok(point)
    }

    fn coordinate(&mut self) -> Result<f64, MapError> {
        let token = self.take();
        match token.parse::<f64>() {
            Ok(value) if value.abs() <= MAX_COORDINATE => Ok(value),
            Ok(_) => Err(self.unexpected(token, "a finite coordinate within ±1e40")),
            Err(_) => Err(self.unexpected(token, "a number (each point is `x y`)")),
        }
    }
}
