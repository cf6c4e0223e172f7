//! Visibility polygons as SVG, over the map's walls.

use crate::geometry::Point;
use crate::map::Map;
use crate::sight::{Role, Visibility, WallKind};

/// The drawing's longer side on screen, in pixels.
const LONGER_SIDE: f64 = 1000.0;

impl Map {
    /// A drawing of the map's shapes with the polygons and their eyes on top. It is in the map's own
    /// coordinates, except that a map with y up is measured from its top left corner, north up.
    pub fn visibility_svg(&self, polygons: &[Visibility]) -> String {
        let size = self.bounds.size();
        let pixel = size.max_element() / LONGER_SIDE;
        let [left, top] = self.on_page(self.bounds.min).min(self.on_page(self.bounds.max)).to_array();
        let [width, height] = (size / pixel).round().max(Point::ONE).to_array();
        let has_floor = self.shapes.iter().any(|shape| shape.role() == Role::Floor);
        let (solid, floor) = ("#59606b", "#f4f2ec");
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{left} {top} {0} {1}\" fill-rule=\"evenodd\" stroke-linejoin=\"round\">\n\
             <title>{2}</title>\n<rect x=\"{left}\" y=\"{top}\" width=\"{0}\" height=\"{1}\" fill=\"{3}\"/>\n",
            size.x,
            size.y,
            escape_xml(&self.name),
            if has_floor { solid } else { floor },
        );
        let shapes = |wanted: fn(Role) -> bool| {
            let shapes = self.shapes.iter().filter(|shape| wanted(shape.role()));
            shapes.map(|shape| self.path(shape.rings(), !matches!(shape.role(), Role::Wall(_)))).collect()
        };
        let eye = |seen: &Visibility| {
            let at = self.on_page(seen.eye().position);
            format!("<circle cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n", at.x, at.y, 4.0 * pixel)
        };
        let line = |color| format!(r#"fill="none" stroke="{color}" stroke-width="{}""#, 1.5 * pixel);
        let fill = |color| format!(r#"fill="{color}""#);
        let groups: [(&str, String, String); 6] = [
            ("floors", fill(floor), shapes(|role| role == Role::Floor)),
            ("solid-walls", fill(solid), shapes(|role| role == Role::Solid)),
            (
                "visible",
                fill("#ffb000") + r#" fill-opacity="0.5""#,
                polygons.iter().map(|seen| self.path(&[seen.outline()], true)).collect(),
            ),
            (
                "thin-walls",
                line("#20242b"),
                shapes(|role| matches!(role, Role::Wall(_)) && !is_opening(role)),
            ),
            ("openings", line("#4aa3df"), shapes(is_opening)),
            ("eyes", fill("#d62f2f"), polygons.iter().map(eye).collect()),
        ];
        for (id, style, content) in groups {
            text += &format!("<g id=\"{id}\" {style}>\n{content}</g>\n");
        }
        text + "</svg>\n"
    }

    /// Viewers work in f32, which cannot hold a national grid's coordinates.
    fn on_page(&self, point: Point) -> Point {
        match self.is_y_up() {
            true => Point::new(point.x - self.bounds.min.x, self.bounds.max.y - point.y),
            false => point,
        }
    }

    fn path(&self, rings: &[Vec<Point>], is_closed: bool) -> String {
        let subpath = |ring: &Vec<Point>| {
            let points =
                ring.iter().map(|&point| self.on_page(point)).map(|point| format!("{},{}", point.x, point.y));
            format!("M{}{}", points.collect::<Vec<_>>().join(" "), if is_closed { "Z" } else { "" })
        };
        format!(
            "<path d=\"{}\"/>\n",
            rings.iter().filter(|ring| !ring.is_empty()).map(subpath).collect::<String>()
        )
    }
}

fn is_opening(role: Role) -> bool {
    matches!(role, Role::Wall(WallKind::OpenDoor | WallKind::Window | WallKind::Low))
}

/// `text` as the content of an element. XML has no way to write most control characters.
pub fn escape_xml(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ")
}
