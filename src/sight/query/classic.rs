//! The two textbook methods, for comparison: pick angles, cast a ray at each, join the hits.

use super::cone::point_toward;
use super::stand::Stand;
use crate::geometry::{Point, degrees_of, direction, ring_area};
use crate::sight::mesh::HORIZON;
use crate::sight::{Border, Eye, Method, Visibility, World};

/// Degrees between the rays of [`Method::Uniform`].
const UNIFORM_STEP: f64 = 0.5;
/// Degrees between the rays that [`Method::Corners`] adds to follow the rim of the range.
const RIM_STEP: f64 = 3.0;
/// Degrees to each side of a corner.
const HAIR: f64 = 1e-5;

/// `angles` is working memory.
pub fn cast(world: &World, eye: &Eye, stand: &Stand, angles: &mut Vec<f64>, seen: &mut Visibility) {
    let origin = stand.position;
    let start = eye.facing % 360.0 - eye.fov / 2.0;
    let full_turn = eye.fov == 360.0;
    let steps = (eye.fov / if eye.method == Method::Uniform { UNIFORM_STEP } else { RIM_STEP }).ceil() as u32;
    angles.clear();
    angles
        .extend((0..steps + u32::from(!full_turn)).map(|step| eye.fov * f64::from(step) / f64::from(steps)));
    if eye.method == Method::Corners {
        let walls = world.mesh.edges().filter(|&edge| !world.mesh.is_bare(edge));
        let corners = walls.map(|edge| world.mesh.segment(edge).from).chain(world.occluders.corners(origin));
        angles.extend(
            (corners.filter(|corner| corner.distance(origin) <= eye.range))
                .flat_map(|corner| [-HAIR, 0.0, HAIR].map(|aside| degrees_of(corner - origin) + aside))
                .map(|angle| (angle - start).rem_euclid(360.0))
                .filter(|&angle| angle <= eye.fov),
        );
        angles.sort_unstable_by(f64::total_cmp);
        angles.dedup();
    }
    let hits = angles.iter().map(|angle| {
        let ray = direction(start + angle);
        let wall = world.hit_wall(stand, point_toward(origin, ray));
        let end: Point = origin + ray * wall.map_or(HORIZON, |hit| hit.distance).min(eye.range);
        origin + (end - origin) * world.occluders.reach(origin, end)
    });
    seen.corners.extend((!full_turn).then_some(origin).into_iter().chain(hits));
    seen.corners.dedup();
    if seen.corners.len() < 3 {
        seen.corners.clear();
    }
    seen.borders.resize(seen.corners.len(), Border::Wall);
    seen.straight_area = ring_area(&seen.corners);
}
