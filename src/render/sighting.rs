//! The CPU's half of a frame: from eyes and lights to polygons.

use std::time::Instant;

use anyhow::Result;
use fogline::fog::{Mesher, Vision};
use fogline::sight::{Eye, Light, Lights, Method, Moment, Visibility, World};
use fogline::timing::Stage;

use super::Report;
use crate::scene::Frame;

/// How polygons are made and meshed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Technique {
    pub method: Method,
    pub mesher: Mesher,
    /// Whether to draw even the polygons that add nothing.
    pub no_cull: bool,
    /// Whether every eye looks again in every frame, though nothing near it has changed.
    pub afresh: bool,
}

/// A part of a [`Technique`] that users choose by name.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Each value, with its name and a line about it.
    const ALL: &[(Self, &str, &str)];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|choice| choice.0 == self).map_or("", |choice| choice.1)
    }
}

impl Choice for Method {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Exact, "exact", "Past the corners in view: exact, and the fastest"),
        (
            Self::Corners,
            "corners",
            "At every corner in range and a hair to each side: nearly exact, and slow",
        ),
        (Self::Uniform, "uniform", "Every half degree: misses what falls between rays"),
    ];
}

impl Choice for Mesher {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Lyon, "lyon", "lyon's tessellator: more work for the CPU, and fatter triangles for the GPU"),
        (Self::Fan, "fan", "One triangle from the eye to each side"),
    ];
}

/// What the effects read. The rest is not worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    /// Soft shadows, the faces of solids, night, and all that is drawn over the effect.
    pub dressing: bool,
    pub scene: bool,
    pub lights: bool,
    /// Lights where nothing is seen, too.
    pub lights_unseen: bool,
    pub memory: bool,
}

#[derive(Default)]
pub struct Sighting {
    /// By team.
    pub views: Vec<Vec<Visibility>>,
    moments: Vec<Moment>,
    lights: Lights,
    eyes: Vec<Eye>,
    lamps: Vec<Light>,
}

impl Sighting {
    pub fn look(
        &mut self,
        world: &World,
        frame: &Frame,
        technique: Technique,
        needs: Needs,
    ) -> Result<Report> {
        let started = Instant::now();
        let face_depth = if needs.dressing { frame.face_depth } else { 0.0 };
        self.views.resize_with(frame.teams.len().max(frame.team + 1), Vec::new);
        if technique.afresh {
            self.moments.clear();
            self.lights.forget();
        }
        self.moments.resize(self.views.len(), Moment::default());
        for (team, views) in self.views.iter_mut().enumerate() {
            let is_used = team == frame.team || (needs.memory && frame.memory_texel.is_some());
            let eyes = frame.teams.get(team).into_iter().flatten().filter(|_| is_used);
            self.eyes.clear();
            self.eyes.extend(eyes.map(|eye| eye.with_method(technique.method).with_faces(face_depth)));
            world.see_again(&self.eyes, views, &mut self.moments[team])?;
        }
        let lights = frame.lights.iter().filter(|_| needs.lights || (needs.dressing && frame.night));
        self.lamps.clear();
        self.lamps.extend(lights.map(|light| Light::new(light.eye.with_faces(face_depth), light.color)));
        self.lights.shine(world, &self.lamps)?;

        let mut report = Report::default();
        report.timings[Stage::Sight] = Some(started.elapsed());
        for view in self.views.iter().flatten() {
            (report.viewers, report.corners) = (report.viewers + 1, report.corners + view.corners().len());
        }
        Ok(report)
    }

    pub fn vision<'a>(
        &'a self,
        team: usize,
        world: &'a World,
        frame: &Frame,
        technique: Technique,
        needs: Needs,
    ) -> Vision<'a> {
        let mut vision = Vision::of(&self.views[team])
            .with_mesher(technique.mesher)
            .with_lights(&self.lights, frame.ambient)
            .with_night(needs.dressing && frame.night)
            .with_softness(if needs.dressing { frame.softness } else { 0.0 });
        vision.lights_unseen = needs.lights_unseen;
        if technique.no_cull { vision } else { vision.with_culling(world) }
    }
}
