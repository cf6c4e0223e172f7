//! Between degrees and directions.

use super::Point;

/// The unit vector at `degrees`, exact along the axes.
pub fn direction(degrees: f64) -> Point {
    sloped_direction(degrees).normalize()
}

/// The angle of `vector`, from -180 to 180 degrees.
pub fn degrees_of(vector: Point) -> f64 {
    vector.to_angle().to_degrees()
}

/// A vector at `degrees` whose longer coordinate is ±1. It is exact at multiples of 45, so a cone's
/// edge passes through the corners of a grid and not a hair beside them.
pub(crate) fn sloped_direction(degrees: f64) -> Point {
    let turned = degrees % 360.0;
    let quarters = (turned / 90.0).round();
    let rest = turned - 90.0 * quarters;
    let slope = if rest.abs() == 45.0 { rest.signum() } else { rest.to_radians().tan() };
    (0..(quarters as i32).rem_euclid(4)).fold(Point::new(1.0, slope), |vector, _| vector.perp())
}

/// A number from 0 to 4 that grows with the angle of `vector`, without trigonometry.
pub(crate) fn pseudo_angle(vector: Point) -> f64 {
    let share = vector.x / (vector.x.abs() + vector.y.abs());
    if vector.y >= 0.0 { 1.0 - share } else { 3.0 + share }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eighths_of_a_turn_are_exact() {
        assert_eq!(sloped_direction(45.0), Point::new(1.0, 1.0));
        assert_eq!(sloped_direction(-225.0), Point::new(-1.0, 1.0));
        assert_eq!(direction(270.0 + 720.0), Point::new(0.0, -1.0));
    }

    #[test]
    fn directions_round_trip() {
        for degrees in (-179..180).step_by(7).map(f64::from) {
            assert!((degrees_of(direction(degrees)) - degrees).abs() < 1e-12);
        }
    }
}
