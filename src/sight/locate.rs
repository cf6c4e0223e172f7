//! Finds the triangle that holds a point: a grid gives one nearby, and a walk does the rest.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::mesh::{Edge, Mesh, at_horizon};
use super::processor::prefetch;
use crate::geometry::predicates::side;
use crate::geometry::{Point, Rect};

/// A walk this long shows that an edit has outdated the cell's hint.
const LONG_WALK: u32 = 24;

#[derive(Debug)]
pub struct Locator {
    bounds: Rect,
    cells_per_unit: Point,
    last_cell: glam::UVec2,
    /// A triangle near each cell. Any triangle gives the right answer, so queries on any thread
    /// may mend a poor one.
    hints: Vec<AtomicU32>,
    /// Edits since the grid was made that lay outside it.
    strays: usize,
}

/// Where a point is in the mesh.
pub struct Place {
    pub triangle: usize,
    /// Whether the point is on an edge or a corner.
    pub on_outline: bool,
}

impl Locator {
    pub fn new(mesh: &Mesh) -> Self {
        let bounds = crowded_part(mesh);
        let cells = mesh.triangles.len() as f64;
        let size = bounds.size();
        // `max` and `min` also take care of the NaN of a box with no size.
        let columns = (cells * size.x / size.y).sqrt().ceil().max(1.0).min(cells);
        let counts = Point::new(columns, (cells / columns).ceil());
        let mut hints = vec![0; counts.element_product() as usize];
        let mut triangle = 0;
        for row in 0..counts.y as usize {
            for step in 0..columns as usize {
                // Back and forth, so that each walk starts next door.
                let column = if row % 2 == 0 { step } else { columns as usize - 1 - step };
                let center = bounds.min + size * (Point::new(column as f64, row as f64) + 0.5) / counts;
                triangle = walk(mesh, triangle, center).0.triangle;
                hints[row * columns as usize + column] = triangle as u32;
            }
        }
        Self {
            bounds,
            cells_per_unit: counts / size,
            last_cell: counts.as_uvec2() - 1,
            hints: hints.into_iter().map(AtomicU32::new).collect(),
            strays: 0,
        }
    }

    #[inline]
    fn hint(&self, point: Point) -> &AtomicU32 {
        let cell = ((point - self.bounds.min) * self.cells_per_unit).as_uvec2().min(self.last_cell);
        &self.hints[(cell.y * (self.last_cell.x + 1) + cell.x) as usize]
    }

    /// Asks for the triangle that most likely holds `point` to be brought into the cache, and gives its
    /// number. An edit may have removed it.
    #[inline]
    pub fn prefetch(&self, mesh: &Mesh, point: Point) -> usize {
        let triangle = self.hint(point).load(Relaxed) as usize;
        prefetch(mesh.triangles.as_ptr().wrapping_add(triangle));
        prefetch(mesh.details.as_ptr().wrapping_add(triangle));
        triangle
    }

    #[inline]
    pub fn locate(&self, mesh: &Mesh, point: Point) -> Place {
        let hint = self.hint(point);
        let start = (hint.load(Relaxed) as usize).min(mesh.triangles.len() - 1);
        let (place, steps) = walk(mesh, start, point);
        if steps > LONG_WALK {
            hint.store(place.triangle as u32, Relaxed);
        }
        place
    }

    /// Makes a new grid once the world has outgrown this one or moved away from it.
    pub fn follow_edit(&mut self, mesh: &Mesh, edited: &Rect) {
        self.strays += usize::from(!self.bounds.overlaps(edited));
        let triangles = mesh.triangles.len();
        if triangles > 2 * self.hints.len() || self.strays > 16 + triangles / 16 {
            *self = Self::new(mesh);
        }
    }
}

impl Clone for Locator {
    fn clone(&self) -> Self {
        let hints = self.hints.iter().map(|hint| AtomicU32::new(hint.load(Relaxed))).collect();
        Self { hints, ..*self }
    }
}

/// The box around the corners, less any far-flung few that would leave the rest in one cell.
fn crowded_part(mesh: &Mesh) -> Rect {
    let sample = mesh.triangles.iter().step_by(1 + mesh.triangles.len() / 1024);
    let mut corners: Vec<Point> =
        sample.flat_map(|triangle| triangle.corners).filter(|&corner| !at_horizon(corner)).collect();
    if corners.is_empty() {
        return Rect::new(Point::ZERO, Point::ONE);
    }
    let all = Rect::around(corners.iter().copied());
    let (few, last) = (corners.len() / 20, corners.len() - 1);
    let [low, high] = [few, last - few].map(|rank| {
        Point::from(
            [0, 1]
                .map(|axis| corners.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis]),
        )
    });
    Rect::new(low, high).grown((high - low).max_element() / 2.0).intersection(&all)
}

/// Steps toward `point` until a triangle holds it, and counts the steps.
#[inline]
fn walk(mesh: &Mesh, mut triangle: usize, point: Point) -> (Place, u32) {
    let mut steps = 0u32;
    let mut dice = 0x9E37_79B9u32;
    loop {
        let [a, b, c] = mesh.triangles[triangle].corners;
        let sides = [side(b, c, point), side(c, a, point), side(a, b, point)];
        let outside = sides.iter().rev().fold(0u32, |bits, &side| 2 * bits + u32::from(side < 0.0));
        if outside == 0 {
            return (Place { triangle, on_outline: sides.contains(&0.0) }, steps);
        }
        // Always taking the first way out can go round in circles among constrained triangles.
        dice = dice.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let slot = if dice >> 31 == 0 { outside.trailing_zeros() } else { outside.ilog2() };
        triangle = mesh.twin(Edge::new(triangle, slot as usize)).triangle();
        steps = steps.saturating_add(1);
    }
}
