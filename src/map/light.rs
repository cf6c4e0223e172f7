//! A lamp on the map.

use crate::geometry::Point;
use crate::sight::{self, Eye, SightError};

/// A lamp. It lights what an [eye](Self::eye) in its place would see.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is.
    pub position: Point,
    /// How far it reaches.
    pub range: f64,
    /// Its colour, in linear RGB from 0 to 1.
    pub color: [f32; 3],
    /// What its colour is multiplied by; usually 1.
    pub intensity: f32,
    /// The middle of its cone, in degrees from +x toward +y.
    pub facing: f64,
    /// The width of its cone in degrees; 360 shines all round.
    pub fov: f64,
}

impl Light {
    /// A white lamp that shines all round.
    pub fn new(position: impl Into<Point>, range: f64) -> Self {
        Self { position: position.into(), range, color: [1.0; 3], intensity: 1.0, facing: 0.0, fov: 360.0 }
    }

    /// The eye that sees what it lights.
    pub fn eye(&self) -> Eye {
        Eye::at(self.position).with_range(self.range).with_cone(self.facing, self.fov)
    }

    /// Refuses numbers that sight or a saved file could not take.
    pub(super) fn checked(self) -> Result<Self, SightError> {
        self.eye().checked()?;
        SightError::unless(self.range.is_finite(), "the range of a light", self.range, "finite")?;
        for value in self.color.into_iter().chain([self.intensity]).map(f64::from) {
            let is_valid = value.is_finite() && value >= 0.0;
            SightError::unless(is_valid, "the colour or intensity of a light", value, "0 or more")?;
        }
        Ok(self)
    }
}

impl From<&Light> for sight::Light {
    /// The lamp at its intensity.
    fn from(lamp: &Light) -> Self {
        Self::new(lamp.eye(), lamp.color.map(|level| level * lamp.intensity))
    }
}
