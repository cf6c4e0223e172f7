//! A slow, plain reading of the rules, which shares no geometry with the library.
//!
//! Between two neighbouring angles at which anything happens, one wall ends sight. A ray down the
//! middle finds which, by testing every wall.

use std::f64::consts::{PI, TAU};

use fogline::geometry::Point;
use fogline::sight::{Eye, Role, Shape, WallKind};

/// Hits nearer together than this are on the same spot.
const SAME_SPOT: f64 = 1e-11;

pub struct Brute {
    shapes: Vec<Shape>,
    lines: Vec<(Point, Point, Role)>,
}

impl Brute {
    pub fn new(shapes: &[Shape]) -> Self {
        let mut lines = Vec::new();
        for shape in shapes {
            for ring in shape.rings() {
                let count = ring.len() - usize::from(matches!(shape.role(), Role::Wall(_)));
                lines.extend((0..count).map(|i| (ring[i], ring[(i + 1) % ring.len()], shape.role())));
            }
        }
        Self { shapes: shapes.to_vec(), lines }
    }

    pub fn is_open(&self, point: Point) -> bool {
        let covers = |shape: &Shape| {
            let (outline, holes) = shape.rings().split_first().unwrap();
            inside(outline, point) && !holes.iter().any(|hole| inside(hole, point))
        };
        let having = |role| self.shapes.iter().filter(move |shape| shape.role() == role);
        !having(Role::Solid).any(covers)
            && (having(Role::Floor).any(covers) || having(Role::Floor).count() == 0)
    }

    /// How far sight gets along the unit vector `ray`, and the line that stops it.
    pub fn reach(&self, eye: Point, ray: Point) -> Option<(f64, Point, Point)> {
        let mut hits: Vec<_> = (self.lines.iter())
            .filter(|(a, b, _)| (ray.perp_dot(*a - eye) > 0.0) != (ray.perp_dot(*b - eye) > 0.0))
            .map(|&(a, b, role)| (distance_to_line(eye, ray, a, b), a, b, role))
            .filter(|hit| hit.0 > SAME_SPOT)
            .collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spots: Vec<_> = hits.chunk_by(|a, b| b.0 - a.0 < SAME_SPOT).collect();
        let mut low_walls = 0;
        for (index, spot) in spots.iter().enumerate() {
            let next = spots.get(index + 1).map_or(spot[0].0 + 1.0, |next| next[0].0);
            low_walls += usize::from(spot.iter().any(|hit| hit.3 == Role::Wall(WallKind::Low)));
            let blocks = spot.iter().any(|&(_, a, b, role)| match role {
                Role::Wall(WallKind::Plain | WallKind::ShutDoor | WallKind::Curtain) => true,
                Role::Wall(WallKind::OneWay) => (b - a).perp_dot(eye - a) < 0.0,
                _ => false,
            });
            if blocks || low_walls == 2 || !self.is_open(eye + ray * (spot[0].0 + next) / 2.0) {
                return Some((spot[0].0, spot[0].1, spot[0].2));
            }
        }
        None
    }

    pub fn sees(&self, eye: &Eye, target: Point) -> bool {
        let (ray, distance) = (target - eye.position).normalize_and_length();
        self.is_open(eye.position)
            && distance <= eye.range
            && ray.angle_to(Point::from_angle(eye.facing.to_radians())).abs() <= eye.fov.to_radians() / 2.0
            && self.reach(eye.position, ray).is_none_or(|hit| hit.0 > distance)
    }

    /// For an eye that is on no wall.
    pub fn area(&self, eye: &Eye) -> f64 {
        let start = (eye.facing - eye.fov / 2.0).to_radians();
        if self.is_open(eye.position) {
            self.sector_area(eye.position, eye.range, start, eye.fov.to_radians())
        } else {
            0.0
        }
    }

    /// The area of each open sector between the walls that pass through `eye`.
    pub fn areas_on_walls(&self, eye: Point, range: f64) -> Vec<f64> {
        let mut spokes: Vec<f64> = Vec::new();
        for &(a, b, role) in &self.lines {
            if (a - eye).perp_dot(b - eye) == 0.0 && (a - eye).dot(b - eye) <= 0.0 {
                let open = |angle: f64| self.is_open(eye + Point::from_angle(angle) * 1e-6);
                let parts =
                    |&angle: &f64| matches!(role, Role::Wall(_)) || open(angle - 1e-3) != open(angle + 1e-3);
                spokes.extend(
                    [a, b]
                        .into_iter()
                        .filter(|&end| end != eye)
                        .map(|end| (end - eye).to_angle())
                        .filter(parts),
                );
            }
        }
        spokes.extend(spokes.is_empty().then_some(0.0));
        spokes.sort_by(f64::total_cmp);
        spokes.push(spokes[0] + TAU);
        (spokes.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9))
            .filter(|pair| self.is_open(eye + Point::from_angle((pair[0] + pair[1]) / 2.0) * 1e-6))
            .map(|pair| self.sector_area(eye, range, pair[0], pair[1] - pair[0]))
            .collect()
    }

    fn sector_area(&self, eye: Point, range: f64, start: f64, width: f64) -> f64 {
        let turned = self
            .landmarks(eye, range)
            .into_iter()
            .map(|point| ((point - eye).to_angle() - start).rem_euclid(TAU));
        let mut angles: Vec<f64> =
            turned.chain([0.0, PI / 2.0, PI, 1.5 * PI]).filter(|&angle| angle < width).collect();
        angles.push(width);
        angles.sort_by(f64::total_cmp);
        let wedge = |pair: &[f64]| {
            let ray = |angle: f64| Point::from_angle(start + angle);
            match self.reach(eye, ray((pair[0] + pair[1]) / 2.0)).filter(|hit| hit.0 < range) {
                Some((_, a, b)) => {
                    let [right, left] =
                        [pair[0], pair[1]].map(|angle| distance_to_line(eye, ray(angle), a, b));
                    right * left * (pair[1] - pair[0]).sin() / 2.0
                }
                None => range * range * (pair[1] - pair[0]) / 2.0,
            }
        };
        angles.windows(2).filter(|pair| pair[1] - pair[0] > 1e-13).map(wedge).sum()
    }

    /// The ends of the lines, and where they cross each other and the range.
    fn landmarks(&self, eye: Point, range: f64) -> Vec<Point> {
        let mut points = Vec::new();
        for (index, &(a, b, _)) in self.lines.iter().enumerate() {
            points.extend([a, b]);
            let crossings = self.lines[..index].iter().map(|&(c, d, _)| distance_to_line(a, b - a, c, d));
            points.extend(crossings.filter(|share| (0.0..1.0).contains(share)).map(|share| a.lerp(b, share)));
            let along = (b - a).normalize();
            let foot = a + along * along.dot(eye - a);
            let half_chord = (range * range - foot.distance_squared(eye)).sqrt();
            points.extend([foot - along * half_chord, foot, foot + along * half_chord]);
        }
        points.retain(|point| point.is_finite());
        points
    }
}

fn distance_to_line(eye: Point, ray: Point, a: Point, b: Point) -> f64 {
    (a - eye).perp_dot(b - a) / ray.perp_dot(b - a)
}

pub fn inside(ring: &[Point], point: Point) -> bool {
    let crosses = |&i: &usize| {
        let (a, b) = (ring[i], ring[(i + 1) % ring.len()]);
        (a.x > point.x) != (b.x > point.x) && a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) > point.y
    };
    (0..ring.len()).filter(crosses).count() % 2 == 1
}
