//! From a path's curves to straight pieces, and from those to shapes.

use std::collections::HashSet;

use glam::DAffine2;
use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg::{FillRule, Path};

use crate::geometry::{BoxTree, Point, Rect, ring_area, ring_contains};
use crate::map::import::{open_ring, solid_of};
use crate::map::limits::MAX_CORNERS;
use crate::sight::Shape;

/// Curves are followed to this share of the page's longer side.
const TOLERANCE: f64 = 1.0 / 5000.0;
/// However far a curve runs off the page, it gets no more pieces than this.
const MOST_PIECES: f64 = 128.0;

/// Each subpath in user units. One that is closed ends on its first point. It stops once past the limit on corners.
pub fn lines(path: &Path, page: Rect) -> Vec<Vec<Point>> {
    let tiny_skia::Transform { sx, ky, kx, sy, tx, ty } = path.abs_transform();
    let transform = DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(f64::from));
    let place = |point: tiny_skia::Point| {
        transform.transform_point2(Point::new(point.x.into(), point.y.into())) + page.min
    };
    let tolerance = TOLERANCE * page.size().max_element();
    let mut lines: Vec<Vec<Point>> = Vec::new();
    let mut in_earlier_lines = 0;
    for segment in path.data().segments() {
        let in_last_line = lines.last().map_or(0, Vec::len);
        if in_earlier_lines + in_last_line > MAX_CORNERS {
            return lines;
        }
        match (segment, lines.last_mut()) {
            (PathSegment::MoveTo(start), _) => {
                in_earlier_lines += in_last_line;
                lines.push(vec![place(start)]);
            }
            (PathSegment::LineTo(end), Some(line)) => line.push(place(end)),
            (PathSegment::QuadTo(a, b), Some(line)) => {
                follow([line[line.len() - 1], place(a), place(b)], tolerance, line)
            }
            (PathSegment::CubicTo(a, b, c), Some(line)) => {
                follow([line[line.len() - 1], place(a), place(b), place(c)], tolerance, line);
            }
            (PathSegment::Close, Some(line)) => line.push(line[0]),
            (_, None) => {}
        }
    }
    lines.iter_mut().for_each(Vec::dedup);
    lines.retain(|line| line.len() >= 2);
    lines
}

/// Adds points along the Bézier curve with these `controls`, after its first.
fn follow<const N: usize>(controls: [Point; N], tolerance: f64, line: &mut Vec<Point>) {
    // Wang's bound on how far a chord strays, from the second differences.
    let bend =
        controls.windows(3).map(|near| (near[0] - 2.0 * near[1] + near[2]).length()).fold(0.0, f64::max);
    let pieces = (((N - 1) * (N - 2)) as f64 * bend / (8.0 * tolerance)).sqrt().ceil().min(MOST_PIECES);
    for step in 1..pieces as u32 {
        let mut points = controls;
        for remaining in (1..N).rev() {
            (0..remaining).for_each(|index| {
                points[index] = points[index].lerp(points[index + 1], f64::from(step) / pieces)
            });
        }
        line.push(points[0]);
    }
    line.push(controls[N - 1]);
}

/// What filling `lines` covers.
pub fn solids(lines: &[Vec<Point>], rule: FillRule) -> Vec<Shape> {
    let mut rings: Vec<_> = lines.iter().cloned().map(open_ring).collect();
    rings.retain(|ring| ring.len() >= 3 && Rect::around(ring.iter().copied()).size().min_element() > 0.0);
    rings.sort_by(|a, b| ring_area(b).abs().total_cmp(&ring_area(a).abs()));
    let extents: Vec<_> = rings.iter().map(|ring| Rect::around(ring.iter().copied())).collect();
    let turns: Vec<_> = rings.iter().map(|ring| ring_area(ring) > 0.0).collect();
    let mut tree = BoxTree::default();
    tree.rebuild(extents.iter().copied());
    // For each ring, the outline that it is a hole in, or itself.
    let mut outlines: Vec<usize> = Vec::new();
    for (index, extent) in extents.iter().enumerate() {
        let mut larger = Vec::new();
        tree.search(
            |around| around.union(extent) == *around,
            |other| larger.extend((other < index).then_some(other)),
        );
        larger.sort_unstable();
        let inside = rings[index][0].lerp(extent.center(), 1e-6);
        // By the nonzero rule, only a ring that runs against a solid cuts it.
        let may_cut = |other: &usize| rule == FillRule::EvenOdd || turns[outlines[*other]] != turns[index];
        let mut around =
            larger.into_iter().rev().filter(may_cut).filter(|&other| ring_contains(&rings[other], inside));
        // From the inside out, so that a hole is met before its outline.
        let mut hollow = HashSet::new();
        let outline = around.find(|&other| hollow.insert(outlines[other]) && outlines[other] == other);
        outlines.push(outline.unwrap_or(index));
    }
    let mut solids = vec![Vec::new(); rings.len()];
    rings.into_iter().zip(outlines).for_each(|(ring, outline)| solids[outline].push(ring));
    solids.into_iter().filter_map(|rings| solid_of(rings.into_iter())).collect()
}
