//! Lights. A light is an eye with a colour, so its shadows are as exact as sight's.

use super::{Eye, SightError, Team, Visibility, World};
use crate::geometry::Figure;

/// A point light, or a cone if its eye has one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is and what it reaches. It dims toward the end of the range.
    pub eye: Eye,
    /// Linear RGB at its brightest. Values may pass 1.
    pub color: [f32; 3],
}

impl Light {
    /// A light of `color` on all that `eye` sees.
    pub fn new(eye: Eye, color: [f32; 3]) -> Self {
        Self { eye, color }
    }
}

/// Where a set of lights falls. Keep one and call [`shine`](Self::shine) when the lights or the
/// world change; its memory is reused.
///
/// ```
/// use fogline::geometry::Figure;
/// use fogline::sight::{Eye, Light, Lights, Shape, World};
///
/// let world = World::new([Shape::wall([[5.0, -9.0], [5.0, 9.0]])])?;
/// let mut lights = Lights::default();
/// lights.shine(&world, &[Light::new(Eye::at([0.0, 0.0]).with_range(8.0), [1.0, 0.8, 0.5])])?;
/// assert!(lights.reach(&Figure::point([4.0, 0.0])));
/// assert!(!lights.reach(&Figure::point([6.0, 0.0])));
/// # Ok::<(), fogline::sight::SightError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Lights {
    eyes: Vec<Eye>,
    colors: Vec<[f32; 3]>,
    pools: Team,
}

impl Lights {
    /// Works out where `lights` fall now, on all cores. After an error all is dark.
    pub fn shine(&mut self, world: &World, lights: &[Light]) -> Result<(), SightError> {
        self.eyes.clear();
        self.eyes.extend(lights.iter().map(|light| light.eye));
        self.colors.clear();
        self.colors.extend(lights.iter().map(|light| light.color));
        self.pools.look(world, &self.eyes)
    }

    /// Makes every light be worked out afresh next time: for benchmarks.
    #[doc(hidden)]
    pub fn forget(&mut self) {
        self.pools.forget();
    }

    /// What each light reaches, in order.
    pub fn pools(&self) -> &[Visibility] {
        self.pools.views()
    }

    /// Each light's colour, in order.
    pub fn colors(&self) -> &[[f32; 3]] {
        &self.colors
    }

    /// Whether any light falls on any part of `figure`.
    pub fn reach(&self, figure: &Figure) -> bool {
        self.pools.sees(figure)
    }
}
