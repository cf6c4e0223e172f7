//! Objects, their templates, and the shapes that they stand for.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine2, DMat2};
use roxmltree::Node;

use super::tileset::{Numbering, TileRef, Tilesets};
use super::{children, pair};
use crate::geometry::{Point, Rect, direction};
use crate::map::MapError;
use crate::map::import::{Document, quoted};
use crate::sight::Shape;

/// An ellipse of this many sides strays from the true one by about a thousandth of its radius.
const ELLIPSE_SIDES: u32 = 64;

#[derive(Clone, Default)]
pub struct Object {
    pub class: String,
    pub position: Point,
    /// 0 where the file gives none.
    pub size: Point,
    /// Degrees, about the position.
    rotation: f64,
    pub is_hidden: bool,
    pub form: Form,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Arc<[Point]>),
    Line(Arc<[Point]>),
    Tile(TileRef),
    /// A point or a text.
    Mark,
}

impl Object {
    /// Reads `node`. What it leaves unsaid stays as in `self`, its template.
    pub fn overridden(
        mut self,
        document: Document,
        node: Node,
        numbering: &Numbering,
    ) -> Result<Self, MapError> {
        if let Some(class) = node.attribute("class").or(node.attribute("type")) {
            class.clone_into(&mut self.class);
        }
        self.position = pair(document, node, ["x", "y"], self.position)?;
        self.size = pair(document, node, ["width", "height"], self.size)?;
        self.rotation = document.number(node, "rotation")?.unwrap_or(self.rotation);
        self.is_hidden = node.attribute("visible").map_or(self.is_hidden, |visible| visible == "0");
        if let Some(number) = document.number(node, "gid")? {
            let tile = numbering.find(number).map_err(|cause| document.error_in(node, cause))?;
            self.form = tile.map_or(self.form, Form::Tile);
        }
        for child in node.children() {
            self.form = match child.tag_name().name() {
                "ellipse" => Form::Ellipse,
                "capsule" => Form::Capsule,
                "polygon" => Form::Polygon(points(document, child)?),
                "polyline" => Form::Line(points(document, child)?),
                "point" | "text" => Form::Mark,
                _ => continue,
            };
        }
        Ok(self)
    }

    /// From pixels about its anchor to pixels of its layer. `space` projects its position.
    pub fn frame(&self, space: DAffine2) -> DAffine2 {
        let turned = direction(self.rotation);
        DAffine2::from_mat2_translation(
            DMat2::from_cols(turned, turned.perp()),
            space.transform_point2(self.position),
        )
    }

    /// What it covers, unless it is a tile or covers nothing.
    pub fn shape(&self, space: DAffine2) -> Option<Shape> {
        let (area, half) = (Rect::new(Point::ZERO, self.size), self.size / 2.0);
        let spokes = (0..ELLIPSE_SIDES)
            .map(|side| Point::from_angle(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)));
        let shape = match &self.form {
            Form::Polygon(corners) if corners.len() >= 3 => Shape::solid(corners.iter().copied()),
            Form::Polygon(corners) | Form::Line(corners) => Shape::wall(corners.iter().copied()),
            Form::Tile(_) | Form::Mark => return None,
            _ if self.size.x == 0.0 || self.size.y == 0.0 => Shape::wall([Point::ZERO, self.size]),
            Form::Rectangle => Shape::solid(area.corners()),
            Form::Ellipse => Shape::solid(spokes.map(|spoke| half + spoke * half)),
            Form::Capsule => {
                let radius = half.abs().min_element();
                let core = area.grown(-radius);
                let end = |spoke: Point| Point::select(spoke.cmplt(Point::ZERO), core.min, core.max);
                Shape::solid(spokes.map(|spoke| end(spoke) + spoke * radius))
            }
        };
        let frame = self.frame(space);
        shape.segments().next()?;
        Some(shape.mapped(|corner| frame.transform_point2(space.transform_vector2(corner))))
    }
}

fn points(document: Document, node: Node) -> Result<Arc<[Point]>, MapError> {
    let point = |word: &str| {
        let parsed =
            word.split_once(',').and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
        parsed
            .ok_or_else(|| document.error_in(node, format!("expected a point `x,y`, found {}", quoted(word))))
    };
    node.attribute("points").unwrap_or("").split_whitespace().map(point).collect()
}

/// The templates that a map has named so far.
#[derive(Default)]
pub struct Templates(HashMap<String, Object>);

impl Templates {
    pub fn read_object(
        &mut self,
        document: Document,
        node: Node,
        numbering: &Numbering,
        tilesets: &mut Tilesets,
    ) -> Result<Object, MapError> {
        let Some(reference) = node.attribute("template") else {
            return Object::default().overridden(document, node, numbering);
        };
        if !self.0.contains_key(reference) {
            let file = tilesets.side_text(document, node, "template", reference)?;
            let (side, tree) = (file.document(), file.document().xml()?);
            let root = tree.root_element();
            let object = children(root, "object").next();
            let object = object.ok_or_else(|| side.error_in(root, "this is no Tiled template"))?;
            let template = Object::default().overridden(side, object, &tilesets.read_all(side, root)?)?;
            self.0.insert(reference.to_owned(), template);
        }
        self.0[reference].clone().overridden(document, node, numbering)
    }
}
