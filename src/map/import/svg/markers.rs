//! Which markers a shape is drawn with, by its attributes and by CSS.

use roxmltree::Node;
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, Element, PseudoClass, StyleSheet};
use svgtypes::{FuncIRI, PointsParser, SimplifyingPathParser};

const PROPERTIES: [&str; 3] = ["marker-start", "marker-mid", "marker-end"];
/// A rounded rectangle has the most corners of the basic shapes.
const BASIC_CORNERS: usize = 10;

/// The ids of the markers for the first corner, those between, and the last.
pub type Markers<'a> = [Option<&'a str>; 3];

/// A drawing's CSS rules that name markers.
pub struct Rules<'a>(StyleSheet<'a>);

impl<'a> Rules<'a> {
    pub fn of(root: Node<'a, '_>) -> Self {
        let mut sheet = StyleSheet::new();
        let texts =
            root.descendants().filter(|node| node.has_tag_name("style")).filter_map(|node| node.text());
        texts.filter(|text| text.contains("marker")).for_each(|text| sheet.parse_more(text));
        sheet.rules.retain(|rule| rule.declarations.iter().any(is_about_markers));
        Self(sheet)
    }

    /// What `node` makes of the `markers` that it inherits.
    pub fn apply(&self, mut markers: Markers<'a>, node: Node<'a, '_>) -> Markers<'a> {
        let attributes = node.attributes().filter(|attribute| PROPERTIES.contains(&attribute.name()));
        let rules = self.0.rules.iter().filter(|rule| rule.selector.matches(&Styled(node)));
        let style = node.attribute("style").filter(|style| style.contains("marker"));
        let mut declarations: Vec<_> = attributes
            .map(|attribute| Declaration {
                name: attribute.name(),
                value: attribute.value(),
                important: false,
            })
            .chain(rules.flat_map(|rule| rule.declarations.iter().copied()))
            .chain(style.into_iter().flat_map(DeclarationTokenizer::from))
            .filter(is_about_markers)
            .collect();
        declarations.sort_by_key(|declaration| declaration.important);
        for Declaration { name, value, .. } in declarations {
            for (marker, property) in markers.iter_mut().zip(PROPERTIES) {
                if name == property || name == "marker" {
                    let link = FuncIRI::from_str(value).ok().map(|link| link.0);
                    *marker = link.or(marker.filter(|_| value.trim() != "none"));
                }
            }
        }
        markers
    }
}

fn is_about_markers(declaration: &Declaration) -> bool {
    declaration.name.starts_with("marker")
}

/// How many times `shape` draws each of its [`Markers`].
pub fn copies(shape: Node) -> [usize; 3] {
    let corners = match shape.tag_name().name() {
        "path" => {
            SimplifyingPathParser::from(shape.attribute("d").unwrap_or("")).map_while(Result::ok).count()
        }
        "polyline" | "polygon" => PointsParser::from(shape.attribute("points").unwrap_or("")).count() + 1,
        "line" => 2,
        "rect" | "circle" | "ellipse" => BASIC_CORNERS,
        _ => return [0; 3],
    };
    [1, corners.saturating_sub(2), 1]
}

struct Styled<'a, 'input>(Node<'a, 'input>);

impl Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
