//! What is to be drawn: one team's sight, and the lights.

use crate::sight::{Lights, Visibility, World};

/// How polygons become triangles. Both give the same mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mesher {
    /// lyon's tessellator: more work for the CPU, and fatter triangles for the GPU.
    #[default]
    Lyon,
    /// One triangle from the eye to each side.
    Fan,
}

/// One team's sight, and how to draw it. Each option is off until it is asked for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Vision<'a> {
    /// What each viewer sees. The faces of solids are drawn for eyes that
    /// [asked for them](crate::sight::Eye::with_faces).
    pub views: &'a [Visibility],
    /// The lights, if there are any.
    pub lights: Option<&'a Lights>,
    /// Linear RGB of the light that is everywhere; white by default.
    pub ambient: [f32; 3],
    /// Whether lights are drawn away from what is seen too, as they are by default. An effect that shows
    /// light only where it is visible, as all the built-in ones do, is quicker without.
    pub lights_unseen: bool,
    /// Whether only what a light reaches can be seen. The ambient light does not count.
    pub night: bool,
    /// How many degrees a shadow's edge spreads over, all on its visible side: 0 to 45.
    pub softness: f64,
    /// How polygons become triangles.
    pub mesher: Mesher,
    /// The world that the views were made in, if crowds are to be culled.
    pub world: Option<&'a World>,
}

impl<'a> Vision<'a> {
    /// Hard-edged sight in full daylight.
    pub fn of(views: &'a [Visibility]) -> Self {
        Self {
            views,
            lights: None,
            ambient: [1.0; 3],
            lights_unseen: true,
            night: false,
            softness: 0.0,
            mesher: Mesher::default(),
            world: None,
        }
    }

    /// Lights the scene with `lights`, over an `ambient` colour.
    #[must_use]
    pub fn with_lights(self, lights: &'a Lights, ambient: [f32; 3]) -> Self {
        Self { lights: Some(lights), ambient, ..self }
    }

    /// If `night`, shows only what is both in sight and lit.
    #[must_use]
    pub fn with_night(self, night: bool) -> Self {
        Self { night, ..self }
    }

    /// Softens shadows by `degrees`, so that they widen with distance.
    #[must_use]
    pub fn with_softness(self, degrees: f64) -> Self {
        Self { softness: degrees, ..self }
    }

    /// Makes triangles another way.
    #[must_use]
    pub fn with_mesher(self, mesher: Mesher) -> Self {
        Self { mesher, ..self }
    }

    /// Skips what a crowd with hard edges would draw over and over. The picture is the same. `world`
    /// must be as it was when the views were made.
    #[must_use]
    pub fn with_culling(self, world: &'a World) -> Self {
        Self { world: Some(world), ..self }
    }

    pub(super) fn pools(&self) -> &'a [Visibility] {
        self.lights.map_or(&[], Lights::pools)
    }
}
