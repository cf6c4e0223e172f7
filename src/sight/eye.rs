//! Who is looking, and how.

use super::error::{SightError, admit, admit_length};
use crate::geometry::Point;

/// How the rays of a visibility polygon are cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Past the corners in view, through a triangulation: exact, and the fastest.
    #[default]
    Exact,
    /// At every corner in range and a hair to each side: nearly exact, and slow on large maps.
    Corners,
    /// Every half degree: cuts corners and misses what falls between rays.
    Uniform,
}

/// Where a viewer is, how far it sees and which way it looks.
///
/// ```
/// let guard = fogline::sight::Eye::at([3.0, 4.0]).with_range(20.0).with_cone(90.0, 110.0);
/// assert_eq!(guard.fov, 110.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// Where it is.
    pub position: Point,
    /// How far it sees; infinite by default.
    pub range: f64,
    /// The middle of its cone, in degrees from +x toward +y.
    pub facing: f64,
    /// The width of its cone in degrees, from 0 to 360, the default.
    pub fov: f64,
    /// How deep into solids the [faces](super::Visibility::faces) that it looks at reach. With 0,
    /// the default, none are worked out.
    pub face_depth: f64,
    /// How its rays are cast.
    pub method: Method,
}

impl Eye {
    /// An eye with no limit to its range, looking all round.
    pub fn at(position: impl Into<Point>) -> Self {
        Self {
            position: position.into(),
            range: f64::INFINITY,
            facing: 0.0,
            fov: 360.0,
            face_depth: 0.0,
            method: Method::Exact,
        }
    }

    /// Limits sight to a circle.
    #[must_use]
    pub fn with_range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Limits sight to `facing ± fov / 2`, in degrees.
    #[must_use]
    pub fn with_cone(self, facing: f64, fov: f64) -> Self {
        Self { facing, fov, ..self }
    }

    /// Also finds the faces of the solids in view, to `face_depth`, for drawing.
    #[must_use]
    pub fn with_faces(self, face_depth: f64) -> Self {
        Self { face_depth, ..self }
    }

    /// Casts its rays another way.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The eye as queries use it, or the error that they would give.
    #[inline]
    pub fn checked(&self) -> Result<Self, SightError> {
        let Self { range, facing, fov, .. } = *self;
        SightError::unless(range >= 0.0, "the range", range, "0 or more")?;
        SightError::unless(facing.is_finite(), "the facing", facing, "a finite number")?;
        SightError::unless((0.0..=360.0).contains(&fov), "the fov", fov, "from 0 to 360")?;
        admit_length("the face depth", self.face_depth)?;
        Ok(Self {
            position: admit("a coordinate of the eye", self.position)?,
            // No two points that are accepted lie this far apart.
            range: if range > 3.0 * super::MAX_COORDINATE { f64::INFINITY } else { range },
            ..*self
        })
    }
}
