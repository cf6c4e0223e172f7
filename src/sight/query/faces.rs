//! How far sight soaks into the solids that stop it. It follows the same rays on through the solid,
//! so it ends where they come out and never reaches what lies behind.

use super::expand::Expansion;
use super::trace::Span;
use crate::geometry::{Point, Segment};
use crate::sight::mesh::{Link, Mesh};
use crate::sight::{Eye, Face};

/// A stretch of a solid's outline that is in view.
pub struct Front(Span);

impl Front {
    pub fn of(span: Span) -> Option<Self> {
        span.link.is_solid().then_some(Self(span))
    }

    /// Adds the faces behind this stretch.
    pub fn deepen(
        &self,
        mesh: &Mesh,
        position: Point,
        eye: &Eye,
        expansion: &mut Expansion,
        faces: &mut Vec<Face>,
    ) {
        let Self(span) = self;
        let hits = span.hits(position);
        if Segment::new(hits[0], hits[1]).distance(position) >= eye.range {
            return;
        }
        let inward = -span.wall.vector().normalize().perp();
        let surface = (span.wall.from - position).dot(inward);
        let depth = (inward, surface + eye.face_depth);
        let ring = expansion.look_through(mesh, position, hits, mesh.twin(span.link.edge()), depth);

        for part in ring.spans().filter(|part| part.link != Link::BLIND) {
            let front = Span { wall: span.wall, ..part };
            let front = front.hits(position);
            let exits = part.link.has_edge().then(|| part.hits(position));
            let depths = exits.map_or([f64::INFINITY; 2], |exits| {
                exits.map(|exit| (exit - position).dot(inward) - surface)
            });
            let back = |ray: usize| match exits {
                Some(exits) if depths[ray] <= eye.face_depth => exits[ray],
                _ => front[ray] + (front[ray] - position) * (eye.face_depth / surface),
            };
            // Where the way out crosses the depth limit, the face has a fifth corner.
            let knee = exits.filter(|_| (depths[0] <= eye.face_depth) != (depths[1] <= eye.face_depth));
            let knee = knee
                .map_or(back(1), |[a, b]| a.lerp(b, (eye.face_depth - depths[0]) / (depths[1] - depths[0])));
            let corners = [front[0], back(0), knee, back(1), front[1]];
            if corners.iter().all(|corner| corner.is_finite()) && surface > 0.0 {
                faces.push(Face { corners, surface: span.wall, inward });
            }
        }
    }
}
