//! Between a file's coordinates and the world's.

use crate::geometry::Point;

/// WGS 84: the equator's radius in metres, and the square of the eccentricity.
const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// What the numbers in a map file mean.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Coordinates {
    /// They are the world's, and y runs down the screen.
    Plain,
    /// They are the world's, and y runs north.
    Projected {
        /// The reference system that the file names, if any.
        crs: Option<String>,
    },
    /// They are longitude and latitude. The world is in metres east and north of `center`, on an
    /// equirectangular projection, which keeps straight walls straight.
    Degrees {
        /// The longitude and latitude of the world's origin.
        center: Point,
    },
}

impl Coordinates {
    pub(super) fn to_world(&self, point: Point) -> Point {
        match *self {
            Self::Degrees { center } => wrapped(point - center) * metres_per_degree(center.y),
            _ => point,
        }
    }

    pub(super) fn to_file(&self, point: Point) -> Point {
        match *self {
            Self::Degrees { center } => wrapped(center + point / metres_per_degree(center.y)),
            _ => point,
        }
    }
}

/// With the longitude brought within ±180, so that a map may lie across the date line.
pub(super) fn wrapped(degrees: Point) -> Point {
    let turns = if degrees.x.abs() > 180.0 { (degrees.x / 360.0).round() } else { 0.0 };
    degrees.with_x(degrees.x - 360.0 * turns)
}

fn metres_per_degree(latitude: f64) -> Point {
    let (sine, cosine) = latitude.to_radians().sin_cos();
    let squeeze = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    Point::new(cosine, (1.0 - ECCENTRICITY_SQUARED) / squeeze) * (RADIUS / squeeze.sqrt()).to_radians()
}
