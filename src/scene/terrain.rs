//! The part of a scene that seldom changes.

use fogline::geometry::{Point, Rect};
use fogline::map::Art;
use fogline::sight::{Role, WallKind, World};

use super::Color;

const ROCK: Color = Color::hex(0x4d5162);
const MASONRY: Color = Color::hex(0x7c8094);
const FLAGSTONE: Color = Color::hex(0xa9a190);
const INK: Color = Color::hex(0x23222b);
const UNDER_ART: Color = Color::hex(0x2a2c36);

pub struct Terrain {
    /// Where it lies. Its middle is the origin of the ground's patterns.
    pub bounds: Rect,
    /// About the width of a person, in world units: the size of the ground's patterns.
    pub pace: f64,
    pub background: Color,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Drawn over the effect when the map is revealed.
    pub outlines: Vec<Layer>,
}

pub enum Layer {
    /// The inside of `rings`, by the even-odd rule.
    Fill {
        rings: Vec<Vec<Point>>,
        color: Color,
        paved: bool,
    },
    Stroke {
        lines: Vec<Vec<Point>>,
        closed: bool,
        pen: Pen,
    },
    Art(Art),
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color,
    /// In world units.
    pub width: f64,
    /// On screen it is never narrower than this many points.
    pub least_width: f32,
    /// Whether it is a shade that fades out to the line's left, and not a line.
    pub shade: bool,
}

impl Pen {
    pub fn new(color: Color, width: f64, least_width: f32) -> Self {
        Self { color, width, least_width, shade: false }
    }
}

impl Terrain {
    /// Its triangles, and the patterns of effects, are measured in paces from this origin.
    pub fn origin_and_pace(&self) -> (Point, f64) {
        (self.bounds.center(), self.pace)
    }

    /// `world` under its own `art`, or as flagstones and masonry if it has none. Doors are left out,
    /// since they change.
    pub fn of(world: &World, bounds: Rect, pace: f64, art: &Art) -> Self {
        let shores = world.shorelines();
        let shore = |pen| Layer::Stroke { lines: shores.clone(), closed: true, pen };
        let walls = |kind: WallKind, pen| {
            let shapes = world.shapes().filter(|(_, shape)| shape.role() == Role::Wall(kind));
            let lines = shapes.flat_map(|(_, shape)| shape.rings().iter().cloned()).collect();
            Layer::Stroke { lines, closed: false, pen }
        };
        let kinds = [WallKind::Low, WallKind::Window, WallKind::Curtain, WallKind::OneWay, WallKind::Plain];
        let horizon = (!world.is_bounded())
            .then(|| bounds.grown(50.0 * bounds.size().max_element()).corners().to_vec());
        let rings = shores.iter().cloned().chain(horizon).collect();

        let mut layers = Vec::new();
        if art.quads.is_empty() {
            layers.extend([
                shore(Pen::new(MASONRY, 0.9 * pace, 0.0)),
                Layer::Fill { rings, color: FLAGSTONE, paved: true },
                shore(Pen { shade: true, ..Pen::new(INK.with_alpha(0.6), 1.1 * pace, 0.0) }),
                shore(Pen::new(INK, 0.07 * pace, 1.0)),
                walls(
                    WallKind::OneWay,
                    Pen { shade: true, ..Pen::new(wall_color(WallKind::OneWay), pace, 0.0) },
                ),
            ]);
            for kind in kinds {
                let width = pace * if kind == WallKind::Low { 0.5 } else { 0.16 };
                layers.push(walls(kind, Pen::new(INK, width + 0.12 * pace, 2.0)));
                layers.push(walls(kind, Pen::new(wall_color(kind), width, 0.0)));
            }
        } else {
            layers.extend([Layer::Fill { rings, color: UNDER_ART, paved: false }, Layer::Art(art.clone())]);
        }
        let outline = |color: Color| Pen::new(color.with_alpha(0.8), 0.0, 1.2);
        let outlines = kinds.map(|kind| {
            walls(kind, outline(if kind == WallKind::Plain { OUTLINE } else { wall_color(kind) }))
        });
        let outlines = outlines.into_iter().chain([shore(outline(OUTLINE))]).collect();
        let background = if art.quads.is_empty() { ROCK } else { UNDER_ART };
        Self { bounds, pace, background, layers, outlines }
    }
}

const OUTLINE: Color = Color::hex(0x62c8e8);

pub fn wall_color(kind: WallKind) -> Color {
    match kind {
        WallKind::ShutDoor | WallKind::OpenDoor => Color::hex(0xc07a32),
        WallKind::Window => Color::hex(0x9fe3ff),
        WallKind::Curtain => Color::hex(0xc23a55),
        WallKind::OneWay => Color::hex(0xa987f5),
        WallKind::Low => Color::hex(0x55a04a),
        _ => MASONRY,
    }
}
