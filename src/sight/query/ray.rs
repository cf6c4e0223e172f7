//! Single rays: line of sight and first hits.
//!
//! Sight needs width, so a ray stands for a hair-thin wedge to its left or to its right. The two
//! differ only if the ray passes exactly through a corner, and then it gets as far as the better.

use super::cone::point_toward;
use super::stand::Stand;
use super::trace::Span;
use crate::geometry::Point;
use crate::geometry::predicates::side;
use crate::sight::error::admit;
use crate::sight::mesh::{Edge, Link};
use crate::sight::{ShapeId, SightError, World};

/// Where a ray was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The place.
    pub point: Point,
    /// How far that is from the ray's start.
    pub distance: f64,
    /// The unit vector that points out of the surface, on the ray's side of it.
    pub normal: Point,
    /// What was there.
    pub struck: Struck,
}

/// What stopped a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Struck {
    /// A wall, a solid or the edge of a floor. Where several lie on each other, one of them.
    Shape(ShapeId),
    /// The moving occluder at this index in the list given to [`World::set_occluders`].
    Occluder(usize),
    /// The ray starts in a solid, or points into a wall that it starts on.
    Start,
}

/// How a walk along a ray ended.
#[derive(Clone, Copy)]
enum End {
    Clear,
    AtStart,
    At(Edge),
}

impl World {
    /// Whether an eye at `from` sees `to`, at any range and in any direction.
    pub fn can_see(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<bool, SightError> {
        let from = admit("a coordinate of the eye", from.into())?;
        let to = admit("a coordinate of the target", to.into())?;
        let Some(stand) = self.stand(from) else { return Ok(false) };
        let from = stand.position;
        Ok(to == from
            || (self.walks(&stand, to, true).any(|end| matches!(end, End::Clear))
                && self.occluders.reach(from, to) >= 1.0))
    }

    /// The first thing that stops sight on the ray from `from` along `direction`, which may have any
    /// length but 0. `None` if the ray leaves an endless world. A moving occluder is hit on its near
    /// side, unless the ray starts inside it or on its outline.
    pub fn cast_ray(
        &self,
        from: impl Into<Point>,
        direction: impl Into<Point>,
    ) -> Result<Option<Hit>, SightError> {
        let from = admit("a coordinate of the ray's start", from.into())?;
        let direction = admit("a coordinate of the ray's direction", direction.into())?;
        let length = direction.length();
        SightError::unless(length > 0.0, "the length of the ray's direction", length, "above 0")?;
        let Some(stand) = self.stand(from) else { return Ok(Some(Hit::at_start(from, direction))) };
        let wall = self.hit_wall(&stand, point_toward(stand.position, direction));
        let limit = wall.map_or(f64::INFINITY, |hit| hit.distance);
        Ok(self.occluders.first_hit(stand.position, direction, limit).or(wall))
    }

    /// The first wall on the ray from `stand` through `toward`.
    pub(super) fn hit_wall(&self, stand: &Stand, toward: Point) -> Option<Hit> {
        let (eye, ray) = (stand.position, toward - stand.position);
        let mut furthest = Hit::at_start(eye, ray);
        for end in self.walks(stand, toward, false) {
            let edge = match end {
                End::Clear => return None,
                End::AtStart => continue,
                End::At(edge) => edge,
            };
            let span = Span { right: ray, left: ray, link: Link::wall(edge), wall: self.mesh.segment(edge) };
            let [right, left] = span.hits(eye);
            let point = if left == span.wall.to { left } else { right };
            if point.distance(eye) >= furthest.distance {
                furthest = Hit {
                    point,
                    distance: point.distance(eye),
                    normal: span.wall.vector().normalize().perp(),
                    struck: self.shape_stopping_sight(edge).map_or(Struck::Start, Struck::Shape),
                };
            }
        }
        Some(furthest)
    }

    /// How the wedge left of the ray ends, then the one right of it if that could differ.
    fn walks(&self, stand: &Stand, toward: Point, stop_there: bool) -> impl Iterator<Item = End> {
        let mut grazed = false;
        [true, false].into_iter().map_while(move |leftward| {
            (leftward || grazed).then(|| {
                // Whether a corner is left of the wedge.
                let is_left = |corner: Point| {
                    let turn = side(stand.position, toward, corner);
                    grazed |= turn == 0.0;
                    turn > 0.0 || (turn == 0.0 && !leftward)
                };
                self.walk(stand, stop_there.then_some(toward), is_left)
            })
        })
    }

    fn walk(&self, stand: &Stand, target: Option<Point>, mut is_left: impl FnMut(Point) -> bool) -> End {
        let mesh = &self.mesh;
        let start = stand.edges(mesh).find(|&edge| {
            let segment = mesh.segment(edge);
            !is_left(segment.from) & is_left(segment.to)
        });
        let Some(mut exit) = start else { return End::AtStart };
        let mut passed_low_wall = false;
        loop {
            if let Some(target) = target {
                let segment = mesh.segment(exit);
                if side(segment.from, segment.to, target) >= 0.0 {
                    return End::Clear;
                }
            }
            let link = mesh.link(exit);
            let entry = if !link.stops() {
                link.entry()
            } else if link == Link::FADED {
                return End::Clear;
            } else if link.is_low() && !std::mem::replace(&mut passed_low_wall, true) {
                mesh.twin(exit)
            } else {
                return End::At(exit);
            };
            exit = std::hint::select_unpredictable(is_left(mesh.apex(entry)), entry.next(), entry.previous());
        }
    }
}

impl Hit {
    fn at_start(point: Point, direction: Point) -> Self {
        Self { point, distance: 0.0, normal: -direction.normalize(), struck: Struck::Start }
    }
}
