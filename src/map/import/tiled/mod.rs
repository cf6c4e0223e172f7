//! Tiled's TMX maps, in pixels as Tiled draws them.
//!
//! The `tiled` crate drops `objectalignment` and `tilerendersize`, rounds positions to f32 and does
//! not say where an error is, so this reads the XML.

mod art;
mod data;
mod layer;
mod layout;
mod object;
mod tileset;
mod walls;

use layer::Layers;
use layout::Layout;
use roxmltree::Node;
use tileset::Tilesets;

use super::{Document, check_version, on_one_floor};
use crate::geometry::Point;
use crate::map::{Format, Map, MapError, OpenOptions, color};

/// A map once it is read.
struct Level {
    layout: Layout,
    tilesets: Tilesets,
    /// From back to front, with groups flattened.
    layers: Vec<layer::Layer>,
}

pub(super) fn read(document: Document, root: Node, options: &OpenOptions) -> Result<Map, MapError> {
    check_version("TMX", root.attribute("version").unwrap_or("1.0"))
        .map_err(|cause| document.error_in(root, cause))?;
    let layout = Layout::read(document, root)?;
    let mut tilesets = Tilesets::default();
    let numbering = tilesets.read_all(document, root)?;
    options.report("Reading the layers", 0.3);
    let Layers { layers, chunks, .. } = Layers::read(document, root, &numbering, &mut tilesets)?;
    let is_infinite = root.attribute("infinite") == Some("1");
    let bounds = layout.bounds(chunks.filter(|_| is_infinite));
    let level = Level { layout, tilesets, layers };

    options.report("Finding the walls", 0.5);
    let (walls, picker) = walls::find(document, &level, options)?;
    let mut map = on_one_floor(document, walls, bounds);
    (map.format, map.grid) = (Format::Tiled, Some(level.layout.grid()));
    map.side_files.clone_from(&level.tilesets.side_files);
    picker.hand_to(&mut map);
    if !options.skip_art {
        options.report("Laying the tiles", 0.7);
        art::draw(&level, root.attribute("backgroundcolor").and_then(color::from_hex), &mut map);
    }
    Ok(map)
}

fn children<'a, 'input>(node: Node<'a, 'input>, name: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// Two attributes as a point, with `default` for whichever is missing.
fn pair(document: Document, node: Node, [x, y]: [&str; 2], default: Point) -> Result<Point, MapError> {
    let (x, y) = (document.number(node, x)?, document.number(node, y)?);
    Ok(Point::new(x.unwrap_or(default.x), y.unwrap_or(default.y)))
}
