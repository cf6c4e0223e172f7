//! Refuses a drawing that `usvg` would blow up, by copying each `use` and marker or by cutting up arcs.

use std::collections::HashMap;

use roxmltree::Node;

use super::markers::{Markers, Rules, copies};
use crate::geometry::Point;
use crate::map::MapError;
use crate::map::import::Document;
use crate::map::limits::{MAX_NESTING, MAX_SVG_ARC, MAX_SVG_ELEMENTS, MAX_SVG_PATH_BYTES};

pub fn check(document: Document, root: Node) -> Result<(), MapError> {
    if let Some(path) = root.descendants().find(|node| node.attribute("d").is_some_and(has_vast_arc)) {
        return Err(document.error_in(
            path,
            format!("this path has arcs, and a number past their limit of {MAX_SVG_ARC:e}"),
        ));
    }
    // Backward, since the first element with an id keeps it.
    let by_id = root.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Tally { document, by_id, rules: Rules::of(root), trail: Vec::new(), elements: 0, path_bytes: 0 }
        .visit(root, Markers::default())
}

fn has_vast_arc(path: &str) -> bool {
    use svgtypes::PathSegment::*;
    let size = |segment| match segment {
        EllipticalArc { rx, ry, x, y, .. } => Point::new(rx, ry).abs().max(Point::new(x, y).abs()),
        MoveTo { x, y, .. }
        | LineTo { x, y, .. }
        | CurveTo { x, y, .. }
        | SmoothCurveTo { x, y, .. }
        | Quadratic { x, y, .. }
        | SmoothQuadratic { x, y, .. } => Point::new(x, y).abs(),
        HorizontalLineTo { x: length, .. } | VerticalLineTo { y: length, .. } => Point::splat(length.abs()),
        ClosePath { .. } => Point::ZERO,
    };
    let mut sizes = svgtypes::PathParser::from(path).map_while(Result::ok).map(size);
    path.contains(['a', 'A']) && sizes.any(|size| size.max_element() > MAX_SVG_ARC)
}

struct Tally<'a, 'input> {
    document: Document<'a>,
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    rules: Rules<'a>,
    /// The elements round the one being counted.
    trail: Vec<Node<'a, 'input>>,
    elements: usize,
    path_bytes: usize,
}

impl<'a, 'input> Tally<'a, 'input> {
    fn visit(&mut self, node: Node<'a, 'input>, inherited: Markers<'a>) -> Result<(), MapError> {
        self.elements += 1;
        self.path_bytes += node.attribute("d").or(node.attribute("points")).map_or(0, str::len);
        if let Some(excess) = self.excess() {
            return Err(self
                .document
                .error_in(node, format!("with each `use` and marker as a copy, {excess}")));
        }
        self.trail.push(node);
        let original = self.original_of(node).filter(|original| !self.trail.contains(original));
        let markers = self.rules.apply(inherited, node);
        node.children()
            .filter(Node::is_element)
            .chain(original)
            .try_for_each(|inner| self.visit(inner, markers))?;
        if markers != Markers::default() {
            for (id, count) in markers.into_iter().zip(copies(node)) {
                id.into_iter().try_for_each(|id| self.visit_marker(id, count))?;
            }
        }
        self.trail.pop();
        Ok(())
    }

    fn visit_marker(&mut self, id: &str, copies: usize) -> Result<(), MapError> {
        let is_drawn = |marker: &&Node| marker.has_tag_name("marker") && !self.trail.contains(marker);
        let Some(&marker) = self.by_id.get(id).filter(is_drawn) else { return Ok(()) };
        // It inherits from where it stands, not from the shape that it is drawn on.
        let above: Vec<_> = marker.ancestors().skip(1).filter(Node::is_element).collect();
        let inherited =
            above.into_iter().rfold(Markers::default(), |markers, node| self.rules.apply(markers, node));
        (0..copies).try_for_each(|_| self.visit(marker, inherited))
    }

    fn original_of(&self, node: Node) -> Option<Node<'a, 'input>> {
        let link = node.attributes().find(|link| link.name() == "href" && node.has_tag_name("use"))?;
        self.by_id.get(link.value().trim().strip_prefix('#')?).copied()
    }

    fn excess(&self) -> Option<String> {
        if self.trail.len() > MAX_NESTING {
            Some(format!("elements nest deeper than the limit of {MAX_NESTING}"))
        } else if self.elements > MAX_SVG_ELEMENTS {
            Some(format!("the drawing passes the limit of {MAX_SVG_ELEMENTS} elements"))
        } else {
            (self.path_bytes > MAX_SVG_PATH_BYTES)
                .then(|| format!("the drawing's paths pass the limit of {} MiB", MAX_SVG_PATH_BYTES >> 20))
        }
    }
}
