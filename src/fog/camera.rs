//! Which part of the world a picture shows.

use glam::UVec2;

use super::FogError;
use crate::geometry::{Point, Rect};

/// Which part of the world a picture shows. Either axis may run either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world point at the picture's top left corner.
    pub top_left: Point,
    /// The world point at its bottom right corner.
    pub bottom_right: Point,
    /// Its width and height in pixels.
    pub size: UVec2,
}

impl Camera {
    /// Shows the world between two corners.
    pub fn new(top_left: impl Into<Point>, bottom_right: impl Into<Point>, size: impl Into<UVec2>) -> Self {
        Self { top_left: top_left.into(), bottom_right: bottom_right.into(), size: size.into() }
    }

    /// Shows all of `area` in the middle of the picture, unstretched, with y down.
    pub fn fit(area: Rect, size: impl Into<UVec2>) -> Self {
        let size = size.into();
        let half = size.as_dvec2() * (area.size() / size.as_dvec2()).max_element() / 2.0;
        Self::new(area.center() - half, area.center() + half, size)
    }

    /// The same view, upside down: for a world whose y runs up.
    #[must_use]
    pub fn flipped(self) -> Self {
        let Self { top_left, bottom_right, size } = self;
        Self::new([top_left.x, bottom_right.y], [bottom_right.x, top_left.y], size)
    }

    /// All that it shows.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.top_left, self.bottom_right)
    }

    /// Pixels to a world unit along each axis: negative where the axis is flipped.
    #[inline]
    pub fn scale(&self) -> Point {
        self.size.as_dvec2() / (self.bottom_right - self.top_left)
    }

    /// Where a world point is in the picture, in pixels from the top left corner.
    #[inline]
    pub fn to_pixel(&self, point: Point) -> Point {
        (point - self.top_left) * self.scale()
    }

    /// The world point at a place in the picture.
    pub fn to_world(&self, pixel: Point) -> Point {
        self.top_left + pixel / self.scale()
    }

    /// Whether `device` can draw it.
    pub fn check(&self, device: &wgpu::Device) -> Result<(), FogError> {
        let limit = device.limits().max_texture_dimension_2d;
        if self.size.min_element() == 0 || self.size.max_element() > limit {
            return Err(FogError::PictureSize { size: self.size.into(), limit });
        }
        let scale = self.scale();
        if scale.is_finite() && scale.abs().min_element() > 0.0 {
            Ok(())
        } else {
            Err(FogError::NoView(*self))
        }
    }
}
