//! Where an eye stands: the edges that ring it, and which side of a wall it is on.

use crate::geometry::Point;
use crate::geometry::predicates::{side, within_half_turn};
use crate::sight::World;
use crate::sight::edit::weld_distance;
use crate::sight::error::{admit, without_underflow};
use crate::sight::mesh::{Edge, Mesh};

/// An eye and the run of edges that face it, turning left. That is one triangle's three, or the far
/// edges of the triangles that meet where it stands, as far as the walls that meet there.
pub struct Stand {
    pub position: Point,
    first: Edge,
    count: usize,
    /// Whether it is on no edge or corner.
    inside: bool,
    /// Whether the edges go all the way round.
    pub closed: bool,
}

impl Stand {
    /// The triangle that it is strictly inside, if any.
    #[inline]
    pub fn triangle(&self) -> Option<usize> {
        self.inside.then_some(self.first.triangle())
    }

    #[inline]
    pub fn edges(&self, mesh: &Mesh) -> impl Iterator<Item = Edge> {
        let mut edge = self.first;
        (0..self.count).map(move |index| {
            if index > 0 {
                edge = if self.inside { edge.next() } else { turn_left(mesh, self.position, edge).0 };
            }
            edge
        })
    }
}

impl World {
    /// `None` in a solid or off the floor.
    #[inline]
    pub(super) fn stand(&self, position: Point) -> Option<Stand> {
        self.stand_exactly(position)
            .or_else(|triangle| self.stand_on_bent_wall(position, triangle).ok_or(()))
            .ok()
    }

    /// Fails with the triangle that holds `position`.
    #[inline]
    fn stand_exactly(&self, position: Point) -> Result<Stand, usize> {
        let place = self.locator.locate(&self.mesh, position);
        if place.on_outline {
            return stand_on_outline(&self.mesh, position, place.triangle).ok_or(place.triangle);
        }
        let stand =
            Stand { position, first: Edge::new(place.triangle, 0), count: 3, inside: true, closed: true };
        self.mesh.is_open(place.triangle).then_some(stand).ok_or(place.triangle)
    }

    /// A rounded crossing bends a solid's outline by a hair, and can swallow an eye that is exactly
    /// on the outline as given. Such an eye still sees the free side.
    #[cold]
    fn stand_on_bent_wall(&self, position: Point, triangle: usize) -> Option<Stand> {
        let near =
            Edge::all_of(triangle).into_iter().filter_map(|edge| self.mesh.beyond(edge)).chain([triangle]);
        near.flat_map(Edge::all_of)
            .flat_map(|edge| self.mesh.sources(edge))
            .map(|(source, _)| self.original(source))
            .filter(|wall| wall.contains(position))
            .map(|wall| wall.vector().normalize().perp() * 2.0 * weld_distance(&wall))
            .flat_map(|aside| [position + aside, position - aside])
            .find_map(|beside| self.stand_exactly(without_underflow(beside)).ok())
    }

    /// Whether an eye can stand at `position`: on a floor, if there is one, and in no solid.
    pub fn is_open(&self, position: impl Into<Point>) -> bool {
        admit("", position.into()).is_ok_and(|position| self.stand(position).is_some())
    }

    /// A triangle of open ground that `position` is in or on.
    pub(in crate::sight) fn open_triangle(&self, position: Point) -> Option<usize> {
        self.stand(position).map(|stand| stand.first.triangle())
    }
}

/// The next edge that faces the eye, and whether a wall through the eye parts the two.
fn turn_left(mesh: &Mesh, eye: Point, edge: Edge) -> (Edge, bool) {
    let next = edge.next();
    if faces(mesh, eye, next) {
        return (next, false);
    }
    let twin = mesh.twin(next);
    let parted = [next, twin].map(|side| mesh.link(side)).iter().any(|link| link.stops() && !link.is_low());
    (twin.next(), parted)
}

fn faces(mesh: &Mesh, eye: Point, edge: Edge) -> bool {
    let segment = mesh.segment(edge);
    side(segment.from, segment.to, eye) > 0.0
}

/// The walls that meet at the eye cut the turn into sectors. It gets the open one that starts
/// first after the +x direction, which depends on the walls alone and not on the triangles.
#[cold]
fn stand_on_outline(mesh: &Mesh, position: Point, triangle: usize) -> Option<Stand> {
    let start = Edge::all_of(triangle).into_iter().find(|&edge| faces(mesh, position, edge))?;
    let east = Point::new(position.x.next_up().max(position.x + 1.0), position.y);
    let comes_before = |a: Edge, b: Edge| {
        let [a, b] = [a, b].map(|edge| mesh.segment(edge).from);
        match [a, b].map(|point| within_half_turn(position, east, point)) {
            [a_early, b_early] if a_early != b_early => a_early,
            _ => side(position, a, b) > 0.0,
        }
    };
    let (mut edge, mut total, mut walls, mut best) = (start, 0, 0, None);
    while total == 0 || edge != start {
        let parted;
        (edge, parted) = turn_left(mesh, position, edge);
        total += 1;
        walls += usize::from(parted);
        if parted && mesh.is_open(edge.triangle()) && best.is_none_or(|best| comes_before(edge, best)) {
            best = Some(edge);
        }
    }
    if walls < 2 {
        return mesh.is_open(triangle).then_some(Stand {
            position,
            first: start,
            count: total,
            inside: false,
            closed: true,
        });
    }
    let first = best?;
    let onward =
        |&edge: &Edge| Some(turn_left(mesh, position, edge)).filter(|step| !step.1).map(|step| step.0);
    Some(Stand {
        position,
        first,
        count: std::iter::successors(Some(first), onward).count(),
        inside: false,
        closed: false,
    })
}
