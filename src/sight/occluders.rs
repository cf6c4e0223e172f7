//! Moving occluders. They stay out of the mesh, so changing all of them every frame is cheap.
//!
//! A body casts its shadow from its back, the side that faces away from the eye. So the body itself
//! is seen and drawn whole, and only what lies behind it is hidden. Where an outline crosses itself, a
//! loop that turns against the rest has its back in front, and so is hidden as well.

use std::ops::Range;

use super::edit::WELD;
use super::error::{SightError, admit, admit_length};
use super::{Hit, MAX_COORDINATE, Struck};
use crate::geometry::predicates::side;
use crate::geometry::{BoxTree, Circle, Figure, Point, Rect, Segment, ring_area, ring_contains, ring_edges};

#[derive(Clone, Debug, Default)]
pub struct Occluders {
    bodies: Vec<Body>,
    /// Every polygon's corners, turning left.
    corners: Vec<Point>,
    tree: BoxTree,
}

#[derive(Clone, Debug)]
pub struct Body {
    /// A circle that holds it. A disc is that circle, and has no corners.
    pub center: Point,
    pub radius: f64,
    corners: Range<usize>,
}

impl Occluders {
    pub fn set(&mut self, figures: &[Figure]) -> Result<(), SightError> {
        figures.iter().try_for_each(check)?;
        self.bodies.clear();
        self.corners.clear();
        for figure in figures {
            let (bounds, start) = (figure.bounds(), self.corners.len());
            let (center, radius) = match figure {
                Figure::Circle { center, radius } => (*center, *radius),
                Figure::Polygon(corners) if corners.len() > 1 => {
                    self.corners.extend(corners);
                    if ring_area(corners) < 0.0 {
                        self.corners[start..].reverse();
                    }
                    let center = bounds.center();
                    let reach =
                        corners.iter().map(|corner| corner.distance_squared(center)).fold(0.0, f64::max);
                    (center, reach.sqrt())
                }
                _ => (Point::ZERO, 0.0),
            };
            self.bodies.push(Body { center, radius, corners: start..self.corners.len() });
        }
        let bounds = figures.iter().zip(&self.bodies);
        self.tree.rebuild(
            bounds.map(|(figure, body)| if body.radius > 0.0 { figure.bounds() } else { Rect::EMPTY }),
        );
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// Calls `found` with each body whose box overlaps `zone`.
    pub fn within(&self, zone: &Rect, mut found: impl FnMut(&Body)) {
        self.tree.within(zone, |index| found(&self.bodies[index]));
    }

    /// Calls `found` with each edge of the back of `body`, running from right to left.
    #[inline]
    pub fn back(&self, body: &Body, eye: Point, mut found: impl FnMut(Segment)) {
        if self.holds(body, eye) {
            return;
        }
        if !body.corners.is_empty() {
            let edges = ring_edges(&self.corners[body.corners.clone()]);
            return edges.filter(|edge| side(edge.from, edge.to, eye) > 0.0).for_each(found);
        }
        let distance = body.center.distance(eye);
        let (away, sine) = ((body.center - eye) / distance, body.radius / distance);
        let mut spoke = -(away * sine + away.perp() * (1.0 - sine * sine).max(0.0).sqrt()) * body.radius;
        // The chords start and end on the exact tangents, and stray inward by under 3% of the radius.
        let halvings = if sine < 0.25 { 3 } else { 4 };
        // Half of the arc has the cosine -sine.
        let cosine = (1..halvings).fold(-sine, |cosine, _| ((1.0 + cosine) / 2.0).sqrt());
        let step = Point::new(cosine, (1.0 - cosine * cosine).sqrt());
        for _ in 0..1 << halvings {
            let next = step.rotate(spoke);
            found(Segment::new(body.center + spoke, body.center + next));
            spoke = next;
        }
    }

    /// The corners that can cast shadows for `eye`.
    pub fn corners(&self, eye: Point) -> impl Iterator<Item = Point> {
        self.bodies.iter().filter(|body| body.radius > 0.0).flat_map(move |body| {
            let mut corners = smallvec::SmallVec::<[Point; 32]>::new();
            self.back(body, eye, |edge| corners.extend([edge.from, edge.to]));
            corners
        })
    }

    /// The share of the way from `eye` to `target` that is in no body's shadow.
    #[inline]
    pub fn reach(&self, eye: Point, target: Point) -> f64 {
        // For the hair-thin wedge on each side of the line, since sight needs width.
        let mut reaches = [1.0f64; 2];
        self.along(Segment::new(eye, target), |_, body| {
            self.back(body, eye, |edge| {
                let (from, to) = (side(eye, target, edge.from), side(eye, target, edge.to));
                for (reach, blocks) in reaches.iter_mut().zip(wedges_crossed(from, to)) {
                    if blocks {
                        *reach = reach.min(share_to_line(eye, target - eye, edge));
                    }
                }
            });
        });
        reaches[0].max(reaches[1])
    }

    /// The first body that a ray along `direction` enters, nearer than `limit`.
    pub fn first_hit(&self, from: Point, direction: Point, limit: f64) -> Option<Hit> {
        let ray = direction.normalize();
        let across = |point: Point| direction.perp_dot(point - from);
        // For the hair-thin wedge on each side of the ray, as in `reach`.
        let mut firsts: [Option<Hit>; 2] = [None; 2];
        self.along(Segment::new(from, from + ray * limit.min(4.0 * MAX_COORDINATE)), |index, body| {
            if self.holds(body, from) {
                return;
            }
            let mut offer = |wedges: [bool; 2], distance: f64, normal: Point| {
                for (first, is_struck) in firsts.iter_mut().zip(wedges) {
                    if is_struck && distance < first.map_or(limit, |hit| hit.distance) {
                        let (point, normal) = (from + ray * distance, normal.normalize_or(-ray));
                        *first = Some(Hit { point, distance, normal, struck: Struck::Occluder(index) });
                    }
                }
            };
            let center = body.center - from;
            if body.corners.is_empty()
                && center.dot(ray) > 0.0
                && center.perp_dot(ray).abs() < body.radius
                && let Some(distance) = Circle::new(body.center, body.radius).ray_distance(from, ray)
            {
                offer([true; 2], distance, ray * distance - center);
            }
            for edge in ring_edges(&self.corners[body.corners.clone()]) {
                // Either side of an edge is hit, since an outline that crosses itself turns both ways.
                let turn = side(edge.from, edge.to, from);
                let edge = if turn < 0.0 { edge.reversed() } else { edge };
                let wedges = wedges_crossed(across(edge.from), across(edge.to));
                if turn != 0.0 && wedges != [false; 2] {
                    // Rounding must not carry the hit off an edge that is all but in line with the ray.
                    let [start, end] = [edge.from, edge.to].map(|corner| (corner - from).dot(ray));
                    let distance =
                        share_to_line(from, ray, edge).max(start.min(end)).max(0.0).min(start.max(end));
                    offer(
                        wedges.map(|is_crossed| is_crossed && distance >= 0.0),
                        distance,
                        edge.vector().perp(),
                    );
                }
            }
        });
        let (left, right) = (firsts[0]?, firsts[1]?);
        Some(if left.distance >= right.distance { left } else { right })
    }

    #[inline]
    fn along(&self, path: Segment, mut found: impl FnMut(usize, &Body)) {
        self.tree.search(|rect| path.may_touch(rect, 0.0), |index| found(index, &self.bodies[index]));
    }

    /// The outline counts as inside, and so does a place within rounding of it.
    fn holds(&self, body: &Body, eye: Point) -> bool {
        let hair = WELD * (body.center.abs().max_element() + body.radius);
        eye.distance(body.center) <= body.radius + hair && {
            let ring = &self.corners[body.corners.clone()];
            ring.is_empty()
                || ring_contains(ring, eye)
                || ring_edges(ring).any(|edge| edge.distance(eye) <= hair)
        }
    }
}

/// Whether an edge crosses the wedges left and right of a ray, given how far left of it its right and left ends are.
#[inline]
fn wedges_crossed(right: f64, left: f64) -> [bool; 2] {
    [right <= 0.0 && left > 0.0, right < 0.0 && left >= 0.0]
}

/// How many times `vector` leads from `origin` to the line through `edge`.
fn share_to_line(origin: Point, vector: Point, edge: Segment) -> f64 {
    (edge.from - origin).perp_dot(edge.vector()) / vector.perp_dot(edge.vector())
}

fn check(figure: &Figure) -> Result<(), SightError> {
    let check_point = |point: &Point| admit("a coordinate of an occluder", *point).map(drop);
    match figure {
        Figure::Point(at) => check_point(at),
        Figure::Circle { center, radius } => {
            check_point(center).and(admit_length("an occluder's radius", *radius).map(drop))
        }
        Figure::Polygon(corners) => corners.iter().try_for_each(check_point),
    }
}
