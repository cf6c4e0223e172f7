//! Shapes and sprites to draw.

use fogline::geometry::{Point, Rect, direction};

use super::Sprite;

/// sRGB with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub const fn with_alpha(self, alpha: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (alpha * 255.0) as u8])
    }
}

/// All that lies within `radius` of a segment: a line, a disc, or with square corners a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
    /// The radius on screen never goes below this many points.
    pub least_radius: f32,
    /// If above 0, only an outline this many points wide is drawn.
    pub outline: f32,
    /// Whether it ends flat at `from` and `to`.
    pub square: bool,
    /// A sprite is tinted by it.
    pub color: Color,
    /// A picture that fills the box, with its left edge at `from`.
    pub sprite: Option<Sprite>,
}

impl Mark {
    pub fn line(from: Point, to: Point, width: f64, color: Color) -> Self {
        Self {
            from,
            to,
            radius: width / 2.0,
            least_radius: 0.5,
            outline: 0.0,
            square: false,
            color,
            sprite: None,
        }
    }

    pub fn disc(center: Point, radius: f64, color: Color) -> Self {
        Self::line(center, center, 2.0 * radius, color)
    }

    /// A box from the middle of one side to the middle of the opposite one.
    pub fn bar(from: Point, to: Point, width: f64, color: Color) -> Self {
        Self { square: true, ..Self::line(from, to, width, color) }
    }

    pub fn rect(rect: Rect, color: Color) -> Self {
        let half = Point::X * rect.size() / 2.0;
        Self::bar(rect.center() - half, rect.center() + half, rect.size().y, color)
    }

    /// Turned about its middle.
    pub fn turned(self, degrees: f64) -> Self {
        let center = self.from.midpoint(self.to);
        let half = direction(degrees).rotate(self.to - center);
        Self { from: center - half, to: center + half, ..self }
    }

    pub fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// A sprite with every shade of `key` drawn as that shade of `color`.
    pub fn swapped(self, key: Color, color: Color) -> Self {
        Self { sprite: self.sprite.map(|sprite| Sprite { swap: Some([key, color]), ..sprite }), ..self }
    }

    pub fn at_least(self, least_radius: f32) -> Self {
        Self { least_radius, ..self }
    }

    pub fn outlined(self, outline: f32) -> Self {
        Self { outline, ..self }
    }
}
