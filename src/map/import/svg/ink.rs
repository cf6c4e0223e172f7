//! Which marks in a drawing are walls.

use resvg::usvg::{Color, Fill, FillRule, Group, Node, Paint, Path, Stroke, Tree};

use super::labels::{Labels, says_wall};
use super::outline;
use super::paper::Paper;
use crate::geometry::{Point, Rect, ring_area};
use crate::map::import::picker::Picker;
use crate::map::import::{Document, count_corners};
use crate::map::{MapError, OpenOptions};
use crate::sight::Shape;

/// Ink is dark below this brightness on white paper, from 0 to 1.
const DARK: f64 = 0.35;
/// An opaque fill above this brightness passes for paper.
const PALE: f64 = 0.9;
/// Strokes of this share of the greatest width count among the thickest.
const THICK: f64 = 0.6;
/// Ink whose box covers less than this share of the box round all dark ink is a legend or a scale bar.
const SPREAD: f64 = 0.25;
/// A fill that covers more than this share of the page is its background.
const BACKGROUND: f64 = 0.9;

/// One path of the drawing.
struct Mark {
    lines: Vec<Vec<Point>>,
    rule: FillRule,
    /// The choices that hold it by class, label or id.
    names: Vec<usize>,
    fill: Option<Ink>,
    stroke: Option<Ink>,
    /// Whether its fill hides what is under it, as bare paper.
    is_paper: bool,
}

#[derive(Clone, Copy)]
struct Ink {
    choice: usize,
    is_dark: bool,
    /// Of a stroke, in user units.
    width: f64,
}

struct Survey<'a> {
    document: Document<'a>,
    labels: &'a Labels,
    page: Rect,
    picker: Picker,
    marks: Vec<Mark>,
    named_walls: Vec<usize>,
    corners: usize,
}

pub fn find_walls(
    document: Document,
    tree: &Tree,
    labels: &Labels,
    page: Rect,
    options: &OpenOptions,
) -> Result<(Vec<Shape>, Picker), MapError> {
    let picker = Picker::default();
    let mut survey =
        Survey { document, labels, page, picker, marks: Vec::new(), named_walls: Vec::new(), corners: 0 };
    survey.visit(tree.root(), &mut Vec::new(), 1.0, true)?;
    let Survey { mut picker, marks, named_walls, .. } = survey;
    if !picker.follow(document, options)?
        && (picker.choose("shapes whose id, class or label says wall", named_walls)
            || choose_dark_ink(&mut picker, &marks))
    {
        picker.name_the_chosen();
    }
    Ok((walls(marks, &picker), picker))
}

fn walls(marks: Vec<Mark>, picker: &Picker) -> Vec<Shape> {
    let patches = marks.iter().enumerate().filter(|(_, mark)| mark.is_paper).flat_map(|(order, mark)| {
        outline::solids(&mark.lines, mark.rule).into_iter().map(move |patch| (order, patch))
    });
    let paper = Paper::new(patches.collect());
    let mut walls = Vec::new();
    for (order, mark) in marks.into_iter().enumerate() {
        let is_named = mark.names.iter().any(|&name| picker.is_chosen(name));
        let [by_fill, by_stroke] =
            [mark.fill, mark.stroke].map(|ink| ink.is_some_and(|ink| picker.is_chosen(ink.choice)));
        // A pale fill inside a stroke is a room, and a dark or bare one is the wall's own body.
        let is_body = mark.fill.is_some_and(|fill| fill.is_dark || mark.stroke.is_none());
        if by_fill || (is_named && is_body) {
            walls.extend(outline::solids(&mark.lines, mark.rule));
        } else if is_named {
            walls.extend(mark.lines.into_iter().map(Shape::wall));
        } else if let Some(stroke) = mark.stroke.filter(|_| by_stroke) {
            walls.extend(
                mark.lines.iter().flat_map(|line| paper.showing(line, stroke.width, order)).map(Shape::wall),
            );
        }
    }
    walls
}

fn choose_dark_ink(picker: &mut Picker, marks: &[Mark]) -> bool {
    let dark = |ink: Option<Ink>| ink.filter(|ink| ink.is_dark);
    let thickest = marks.iter().filter_map(|mark| dark(mark.stroke)).map(|ink| ink.width).fold(0.0, f64::max);
    let select = |least_width: f64| {
        let (mut choices, mut extent) = (Vec::new(), Rect::EMPTY);
        for mark in marks {
            for ink in [dark(mark.fill), dark(mark.stroke).filter(|ink| ink.width >= least_width)]
                .into_iter()
                .flatten()
            {
                choices.push(ink.choice);
                extent = extent.union(&Rect::around(mark.lines.iter().flatten().copied()));
            }
        }
        (choices, if extent.is_empty() { 0.0 } else { extent.size().element_product() })
    };
    let ((bold, bold_spread), (all, spread)) = (select(THICK * thickest), select(0.0));
    if all.is_empty() {
        picker.choose("nothing is named wall, and no ink is dark; choose a style", None)
    } else if bold_spread >= SPREAD * spread {
        picker.choose("dark fills and the thickest dark strokes", bold)
    } else {
        picker.choose("all dark ink", all)
    }
}

impl<'a> Survey<'a> {
    /// `names` and `opacity` come from the groups round this one, and `is_plain` says that none of them
    /// clips, masks, filters or blends.
    fn visit(
        &mut self,
        group: &Group,
        names: &mut Vec<&'a str>,
        opacity: f64,
        is_plain: bool,
    ) -> Result<(), MapError> {
        for node in group.children() {
            let inherited = names.len();
            names.extend(self.labels.get(node.id()).into_iter().flatten().map(String::as_str));
            match node {
                Node::Group(inner) => self.visit(
                    inner,
                    names,
                    opacity * f64::from(inner.opacity().get()),
                    is_plain && !inner.should_isolate(),
                )?,
                Node::Path(path) => self.add(path, names, opacity, is_plain)?,
                Node::Image(_) | Node::Text(_) => {}
            }
            names.truncate(inherited);
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, names: &[&str], opacity: f64, is_plain: bool) -> Result<(), MapError> {
        let lines = outline::lines(path, self.page);
        if lines.is_empty() {
            return Ok(());
        }
        count_corners(self.document, &mut self.corners, lines.iter().map(Vec::len).sum())?;
        let mut names = names.to_vec();
        names.sort_unstable();
        names.dedup();
        let numbers: Vec<_> = names.iter().map(|name| self.picker.offer(name, 1)).collect();
        self.named_walls
            .extend(numbers.iter().zip(names).filter(|(_, name)| says_wall(name)).map(|(number, _)| number));
        let fill =
            path.fill().filter(|_| path.is_visible()).and_then(|fill| self.fill_ink(fill, &lines, opacity));
        let stroke =
            path.stroke().filter(|_| path.is_visible()).map(|stroke| self.stroke_ink(stroke, path, opacity));
        let rule = path.fill().map_or(FillRule::NonZero, Fill::rule);
        let is_pale = |fill: &Fill| {
            fill.opacity().get() == 1.0
                && matches!(fill.paint(), Paint::Color(color) if brightness(color) > PALE)
        };
        let is_paper = is_plain && fill.is_some() && path.fill().is_some_and(is_pale);
        self.marks.push(Mark { lines, rule, names: numbers, fill, stroke, is_paper });
        Ok(())
    }

    /// None if it covers nothing, as with a straight line, whose fill is black by default.
    fn fill_ink(&mut self, fill: &Fill, lines: &[Vec<Point>], opacity: f64) -> Option<Ink> {
        let areas = lines.iter().map(|line| ring_area(line).abs());
        let (largest, all) = (areas.clone().fold(0.0, f64::max), areas.sum::<f64>());
        let page = self.page.size().element_product();
        // The smaller rings may all be holes in the largest.
        let is_background = 2.0 * largest - all > BACKGROUND * page;
        let (color, is_dark) = describe(fill.paint(), opacity * f64::from(fill.opacity().get()));
        let name = format!("{}/{color}", if is_background { "background" } else { "fill" });
        (largest > super::ROUNDING.powi(2) * page).then(|| Ink {
            choice: self.picker.offer(&name, 1),
            is_dark: is_dark && !is_background,
            width: 0.0,
        })
    }

    fn stroke_ink(&mut self, stroke: &Stroke, path: &Path, opacity: f64) -> Ink {
        let transform = path.abs_transform();
        let scale = (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt();
        // To two digits, so that widths which look alike are one style.
        let width: f64 = format!("{:.1e}", stroke.width().get() * scale).parse().unwrap_or(0.0);
        let (color, is_dark) = describe(stroke.paint(), opacity * f64::from(stroke.opacity().get()));
        let is_dashed = stroke.dasharray().is_some();
        let name = format!("stroke/{color}/{width}{}", if is_dashed { " dashed" } else { "" });
        Ink { choice: self.picker.offer(&name, 1), is_dark: is_dark && !is_dashed, width }
    }
}

/// A paint's name, and whether it is dark.
fn describe(paint: &Paint, opacity: f64) -> (String, bool) {
    let color = match paint {
        Paint::Color(color) => color,
        Paint::Pattern(_) => return ("pattern".to_owned(), false),
        _ => return ("gradient".to_owned(), false),
    };
    let [red, green, blue] = [color.red, color.green, color.blue];
    let brightness = brightness(color);
    let is_dark = 1.0 - opacity * (1.0 - brightness) < DARK;
    let faded = if brightness < DARK && !is_dark { " faint" } else { "" };
    (format!("#{red:02x}{green:02x}{blue:02x}{faded}"), is_dark)
}

fn brightness(&Color { red, green, blue }: &Color) -> f64 {
    (0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue)) / 255.0
}
