//! SVG drawings, in user units, bounded by the page.

mod bulk;
mod ink;
mod labels;
mod markers;
mod outline;
mod paper;
mod raster;

use roxmltree::Node;

use super::gallery::backdrop;
use super::{Document, on_one_floor};
use crate::geometry::{Point, Rect};
use crate::map::leaks::close_gaps;
use crate::map::{Format, Map, MapError, OpenOptions};

/// `usvg` works in f32, so ends that meet in the file can part by this share of the page.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

pub(super) fn read(document: Document, root: Node, options: &OpenOptions) -> Result<Map, MapError> {
    bulk::check(document, root)?;
    let view_box = view_box(root);
    let (text, labels) = labels::prepare(root, view_box);
    // A page with no size is as large as what is on it, text and images included.
    let is_sized = |side| root.attribute(side).is_some_and(|length| !length.trim_end().ends_with('%'));
    let is_whole = !options.skip_art || (view_box.is_none() && !(is_sized("width") && is_sized("height")));
    let (tree, images) = raster::parse(Document { text: &text, ..document }, is_whole)
        .map_err(|error| document.error_in(root, format!("the drawing cannot be used: {error}")))?;
    let size = Point::new(tree.size().width().into(), tree.size().height().into());
    let page = view_box.unwrap_or(Rect::new(Point::ZERO, size));

    options.report("Finding the walls", 0.3);
    let (walls, picker) = ink::find_walls(document, &tree, &labels, page, options)?;
    let mut map =
        Map { format: Format::Svg, side_files: images.paths, ..on_one_floor(document, walls, page) };
    map.warnings.extend(images.warnings);
    picker.hand_to(&mut map);
    close_gaps(&mut map.shapes, ROUNDING * page.magnitude())
        .map_err(|error| MapError::new(document.name, error))?;
    if !options.skip_art {
        options.report("Drawing the picture", 0.5);
        match raster::draw(&tree) {
            Ok(picture) => map.art = backdrop(picture, page),
            Err(cause) => map.warnings.push(format!("the drawing could not be made into a picture: {cause}")),
        }
    }
    Ok(map)
}

fn view_box(root: Node) -> Option<Rect> {
    let svgtypes::ViewBox { x, y, w, h } = root.attribute("viewBox")?.parse().ok()?;
    Some(Rect::new([x, y], [x + w, y + h]))
}
