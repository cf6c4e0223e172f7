//! Moving occluders, set anew in each tick with no allocation.

use anyhow::Result;
use fogline::geometry::{Figure, Point};
use fogline::sight::World;

#[derive(Default)]
pub struct Cover {
    figures: Vec<Figure>,
    /// The emptied outlines of earlier polygons.
    spare: Vec<Vec<Point>>,
}

impl Cover {
    pub fn add_circle(&mut self, center: Point, radius: f64) {
        self.figures.push(Figure::circle(center, radius));
    }

    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item = Point>) {
        let mut outline = self.spare.pop().unwrap_or_default();
        outline.extend(corners);
        self.figures.push(Figure::Polygon(outline));
    }

    /// Makes all that was added since the last call the world's occluders.
    pub fn place_in(&mut self, world: &mut World) -> Result<()> {
        let outcome = world.set_occluders(&self.figures);
        for figure in self.figures.drain(..) {
            if let Figure::Polygon(mut outline) = figure {
                outline.clear();
                self.spare.push(outline);
            }
        }
        Ok(outcome?)
    }
}
