//! A disc, and what it touches.

use super::{Point, Segment};

/// A disc, edge included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// Its middle.
    pub center: Point,
    /// Its radius.
    pub radius: f64,
}

impl Circle {
    /// The disc of `radius` around `center`.
    pub fn new(center: impl Into<Point>, radius: f64) -> Self {
        Self { center: center.into(), radius }
    }

    /// Whether they share any point.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.center.distance(other.center) <= self.radius + other.radius
    }

    /// Whether it touches `segment` anywhere on its way as it moves by `motion`, however far that is.
    ///
    /// ```
    /// use fogline::geometry::{Circle, Segment};
    ///
    /// let (ball, wall) = (Circle::new([0.0, 0.0], 1.0), Segment::new([5.0, -9.0], [5.0, 9.0]));
    /// assert!(ball.sweeps([100.0, 0.0], &wall) && !ball.sweeps([3.9, 0.0], &wall));
    /// ```
    pub fn sweeps(&self, motion: impl Into<Point>, segment: &Segment) -> bool {
        let path = Segment::new(self.center, self.center + motion.into());
        let ends_near = |line: &Segment, ends: &Segment| {
            line.distance(ends.from).min(line.distance(ends.to)) <= self.radius
        };
        path.crosses(segment) || ends_near(&path, segment) || ends_near(segment, &path)
    }

    /// How far a ray from `from` along the unit vector `ray` goes before it is in the disc: 0 if it
    /// starts there.
    pub fn ray_distance(&self, from: Point, ray: Point) -> Option<f64> {
        let toward = self.center - from;
        let (along, beside) = (toward.dot(ray), toward.perp_dot(ray));
        let half_chord = (self.radius * self.radius - beside * beside).sqrt();
        // A miss makes the chord NaN.
        (along + half_chord >= 0.0).then(|| (along - half_chord).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Rect, ring_contains};

    #[test]
    fn discs_and_boxes_overlap_from_the_moment_that_they_touch() {
        let disc = Circle::new([0.0, 0.0], 2.0);
        assert!(
            disc.overlaps(&Circle::new([3.0, 4.0], 3.0)) && !disc.overlaps(&Circle::new([3.0, 4.0], 2.99))
        );
        let square = |left: f64| Rect::new([left, 0.0], [left + 1.0, 1.0]);
        assert!(square(0.0).overlaps(&square(1.0)) && !square(0.0).overlaps(&square(1.01)));
    }

    #[test]
    fn a_moving_disc_grazes_the_end_of_a_segment() {
        let post = Segment::new([50.0, 2.0], [50.0, 9.0]);
        assert!(Circle::new([0.0, 0.0], 2.0).sweeps([100.0, 0.0], &post));
        assert!(!Circle::new([0.0, 0.0], 1.99).sweeps([100.0, 0.0], &post));
    }

    #[test]
    fn a_ray_enters_on_the_near_side() {
        let disc = Circle::new([10.0, 3.0], 5.0);
        assert_eq!(disc.ray_distance(Point::ZERO, Point::X), Some(6.0));
        assert_eq!(disc.ray_distance(disc.center, Point::X), Some(0.0));
        assert_eq!([-Point::X, Point::Y].map(|ray| disc.ray_distance(Point::ZERO, ray)), [None; 2]);
    }

    #[test]
    fn a_slanted_edge_counts_where_it_truly_crosses() {
        let wedge = [[0.0, 0.0], [10.0, 10.0], [0.0, 10.0]].map(Point::from);
        assert!(
            ring_contains(&wedge, Point::new(2.99, 3.0)) && !ring_contains(&wedge, Point::new(3.01, 3.0))
        );
    }
}
