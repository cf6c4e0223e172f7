//! The user's own zoom and pan, on top of the scene's camera.

use fogline::fog::Camera;
use fogline::geometry::Point;

const ZOOM_RANGE: [f64; 2] = [0.05, 2000.0];
/// The share of the picture, at each edge, that a moving focus is kept out of.
const MARGIN: f64 = 0.2;

pub struct Viewport {
    zoom: f64,
    /// From the scene's middle to the picture's, in world units.
    pan: Point,
    last_focus: Option<Point>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Point::ZERO, last_focus: None }
    }
}

impl Viewport {
    pub fn over(&self, base: Camera) -> Camera {
        if (self.zoom, self.pan) == (1.0, Point::ZERO) {
            return base;
        }
        let (center, half) =
            (base.bounds().center() + self.pan, (base.bottom_right - base.top_left) / (2.0 * self.zoom));
        Camera::new(center - half, center + half, base.size)
    }

    pub fn drag(&mut self, base: Camera, pixels: Point) {
        self.pan -= pixels / self.over(base).scale();
    }

    /// Shows `width` of the world about `center`.
    pub fn show(&mut self, base: Camera, center: Point, width: f64) {
        self.zoom = (base.bounds().size().x / width).clamp(ZOOM_RANGE[0], ZOOM_RANGE[1]);
        self.pan = center - base.bounds().center();
    }

    /// Keeps what is under `pixel` there.
    pub fn zoom_at(&mut self, base: Camera, pixel: Point, factor: f64) {
        let anchor = self.over(base).to_world(pixel);
        self.zoom = (self.zoom * factor).clamp(ZOOM_RANGE[0], ZOOM_RANGE[1]);
        self.pan += anchor - self.over(base).to_world(pixel);
    }

    /// Pans after a `focus` that walks toward the edge of a zoomed or panned picture.
    pub fn follow(&mut self, base: Camera, focus: Option<Point>) {
        let last = std::mem::replace(&mut self.last_focus, focus);
        if let Some(focus) = focus.filter(|_| last != focus && self.over(base) != base) {
            let shown = self.over(base).bounds();
            let outside = focus - shown.grown(-MARGIN * shown.size().min_element()).nearest(focus);
            self.pan += 0.15 * outside;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_stays_under_the_mouse() {
        let base = Camera::new([10.0, 90.0], [170.0, 0.0], [1600, 900]);
        let (mut viewport, pixel) = (Viewport::default(), Point::new(300.0, 700.0));
        viewport.zoom_at(base, pixel, 8.0);
        viewport.drag(base, Point::new(50.0, -20.0));
        let camera = viewport.over(base);
        assert!(camera.to_world(Point::new(350.0, 680.0)).distance(base.to_world(pixel)) < 1e-9);
        assert!(camera.scale().distance(8.0 * base.scale()) < 1e-9);
    }
}
