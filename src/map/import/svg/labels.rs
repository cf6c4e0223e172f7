//! Carries classes and editors' labels past `usvg`, which keeps only ids.

use std::collections::HashMap;
use std::ops::Range;

use roxmltree::Node;

use crate::geometry::Rect;
use crate::map::import::picker::mentions;

/// For each element's id, the picker's names for it.
pub type Labels = HashMap<String, Vec<String>>;

/// The drawing's text with an id on every element that has a name, and with a page of one pixel to
/// the user unit. Also the names.
pub fn prepare(root: Node, view_box: Option<Rect>) -> (String, Labels) {
    let text = root.document().input_text();
    let after_tag_name = |node: Node| {
        let start = node.range().start;
        let end = start + text[start..].find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0);
        end..end
    };
    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    if let Some(page) = view_box {
        changes.push((
            after_tag_name(root),
            format!(r#" width="{}" height="{}""#, page.size().x, page.size().y),
        ));
        let sides = root
            .attributes()
            .filter(|side| side.namespace().is_none() && matches!(side.name(), "width" | "height"));
        changes.extend(sides.map(|side| (side.range(), String::new())));
    }
    let mut labels = Labels::new();
    // An element that starts before the root comes from an entity, whose text is left alone.
    for node in root.descendants().filter(|node| node.is_element() && node.range().start > root.range().start)
    {
        let names = names(node, root);
        if names.is_empty() {
            continue;
        }
        let id = node.attribute("id").map(str::to_owned).unwrap_or_else(|| {
            let id = format!("fogline-{}", node.range().start);
            changes.push((after_tag_name(node), format!(r#" id="{id}""#)));
            id
        });
        labels.entry(id).or_insert(names);
    }
    let (mut changed, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in changes {
        changed.extend([&text[done..range.start], &replacement]);
        done = range.end;
    }
    (changed + &text[done..], labels)
}

fn names(node: Node, root: Node) -> Vec<String> {
    let classes =
        node.attribute("class").unwrap_or("").split_whitespace().map(|class| format!("class/{class}"));
    // Inkscape's label, and Illustrator's name.
    let label = node.attributes().find(|attribute| matches!(attribute.name(), "label" | "data-name"));
    let label = label.map(|label| format!("label/{}", label.value()));
    // Editors give every shape an id, so only walls and named outer groups are offered by theirs.
    let is_outer_group = node.has_tag_name("g") && node.ancestors().take(3).any(|above| above == root);
    let is_made_up = |id: &str| id.strip_prefix('g').is_some_and(|rest| !rest.contains(char::is_alphabetic));
    let id = node
        .attribute("id")
        .filter(|id| says_wall(id) || (is_outer_group && label.is_none() && !is_made_up(id)));
    // `wall-1` and `wall-2` are one choice.
    let stem = |id: &str| match says_wall(id) {
        true => id.trim_end_matches(|letter: char| !letter.is_alphabetic()).to_owned(),
        false => id.to_owned(),
    };
    classes.chain(label).chain(id.map(|id| format!("id/{}", stem(id)))).collect()
}

pub fn says_wall(name: &str) -> bool {
    mentions(name, &["wall"])
}
