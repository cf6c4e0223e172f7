//! Turns wedges of sight into an outline with coordinates, cut off at the range.

use crate::geometry::{Point, Rect, Segment};
use crate::sight::mesh::{HORIZON, Link};
use crate::sight::visibility::Turn;
use crate::sight::{Border, Visibility};

/// A wedge of sight of less than a half turn, unless it is blind, and what ends it.
#[derive(Clone, Copy)]
pub struct Span {
    /// Its rays, as directions from the eye.
    pub right: Point,
    pub left: Point,
    pub link: Link,
    /// Where it ends, running from right to left, if `link` has an edge.
    pub wall: Segment,
}

impl Span {
    /// The rays' hits on the wall, as shares of the wall's length in from each end. A ray through
    /// an end gives exactly 0, so corners keep their coordinates.
    #[inline]
    pub fn insets(&self, eye: Point) -> [f64; 2] {
        let (from, to) = (self.wall.from - eye, self.wall.to - eye);
        let near = Point::new(self.right.perp_dot(from), self.left.perp_dot(to));
        let far = Point::new(self.right.perp_dot(to), self.left.perp_dot(from));
        // Written so that the NaN of a ray along the wall becomes 0.
        let shares = near / (near - far);
        let shares = Point::select(shares.cmpgt(Point::ZERO), shares, Point::ZERO);
        Point::select(shares.cmplt(Point::ONE), shares, Point::ONE).to_array()
    }

    #[inline]
    pub fn hits(&self, [from, to]: [f64; 2]) -> [Point; 2] {
        let vector = self.wall.vector();
        [self.wall.from + vector * from, self.wall.to - vector * to]
    }
}

/// An arc whose end is not yet known.
struct OpenArc {
    start: Point,
    turn: Turn,
}

/// The outline being drawn. Its buffers are always longer than the outline, so that a corner is
/// written without a branch on whether it repeats the last.
#[derive(Default)]
pub struct Tracer {
    corners: Vec<Point>,
    borders: Vec<Border>,
}

struct Pen<'a> {
    eye: Point,
    range: f64,
    corners: &'a mut [Point],
    borders: &'a mut [Border],
    count: usize,
    last: Point,
    arc: Option<OpenArc>,
    arcs: &'a mut Vec<Turn>,
    /// From the eye's triangles to the walls, before the hits are rounded to the map's coordinates.
    twice_area: f64,
}

impl Tracer {
    #[inline]
    pub fn trace(
        &mut self,
        eye: Point,
        range: f64,
        spans: impl Iterator<Item = Span>,
        seen: &mut Visibility,
    ) {
        let room = 6 * spans.size_hint().0 + 2;
        if self.corners.len() < room {
            self.corners.resize(room, Point::ZERO);
            self.borders.resize(room, Border::Shadow);
        }
        let mut pen = Pen {
            eye,
            range,
            corners: &mut self.corners,
            borders: &mut self.borders,
            count: 0,
            last: Point::NAN,
            arc: None,
            arcs: &mut seen.arcs,
            twice_area: 0.0,
        };
        if range.is_finite() {
            merging(spans, |span| pen.ranged(span));
            pen.end_arc(None);
        } else {
            merging(spans, |span| pen.unlimited(span));
        }
        let count = pen.count - usize::from(pen.count > 1 && pen.last == pen.corners[0]);
        seen.straight_area = pen.twice_area / 2.0;
        if count >= 3 || !seen.arcs.is_empty() {
            seen.corners.extend_from_slice(&self.corners[..count]);
            seen.borders.extend_from_slice(&self.borders[..count]);
        }
    }
}

/// Hands on the spans, with neighbours that end on the same wall as one.
#[inline(always)]
fn merging(mut spans: impl Iterator<Item = Span>, mut draw: impl FnMut(&Span)) {
    let mut held = spans.next();
    while let Some(mut span) = held {
        held = spans.next();
        while let Some(next) = held
            && next.link == span.link
            && next.link.has_edge()
            && next.wall == span.wall
        {
            span.left = next.left;
            held = spans.next();
        }
        draw(&span);
    }
}

impl Pen<'_> {
    /// Adds a corner, and says what the outline follows from there.
    #[inline(always)]
    fn corner(&mut self, point: Point, border: Border) {
        self.count -= usize::from((point.x == self.last.x) & (point.y == self.last.y));
        self.corners[self.count] = point;
        self.borders[self.count] = border;
        self.count += 1;
        self.last = point;
    }

    #[inline(always)]
    fn unlimited(&mut self, span: &Span) {
        if span.link.has_edge() {
            self.along_wall(span, span.insets(self.eye));
        } else if span.link == Link::BLIND {
            self.corner(self.eye, Border::Shadow);
        } else {
            self.along_horizon(span);
        }
    }

    #[inline(always)]
    fn along_wall(&mut self, span: &Span, insets: [f64; 2]) {
        let [start, end] = span.hits(insets);
        self.corner(start, span.link.border());
        self.corner(end, Border::Shadow);
        let whole = (span.wall.from - self.eye).perp_dot(span.wall.vector());
        self.twice_area += whole * (1.0 - insets[0] - insets[1]);
    }

    #[cold]
    fn along_horizon(&mut self, span: &Span) {
        let square = Rect::centered(Point::ZERO, Point::splat(2.0 * HORIZON));
        let [start, end] =
            [span.right, span.left].map(|ray| square.nearest(ray / ray.abs().max_element() * HORIZON));
        self.corner(start, Border::Wall);
        self.corner(end, Border::Shadow);
        self.twice_area = f64::INFINITY;
    }

    #[inline(always)]
    fn ranged(&mut self, span: &Span) {
        if span.link == Link::BLIND {
            self.end_arc(None);
            return self.corner(self.eye, Border::Shadow);
        }
        if !span.link.has_edge() {
            return self.along_rim(None, span.right, span.left);
        }
        let insets = span.insets(self.eye);
        let vector = span.wall.vector();
        let hits =
            [span.wall.from - self.eye + vector * insets[0], span.wall.to - self.eye - vector * insets[1]];
        if hits[0].length_squared().max(hits[1].length_squared()) <= self.range * self.range {
            self.end_arc(None);
            self.along_wall(span, insets);
        } else {
            self.across_rim(span, insets, hits);
        }
    }

    /// A wall that is partly or wholly out of range. `hits` are relative to the eye.
    fn across_rim(&mut self, span: &Span, insets: [f64; 2], hits: [Point; 2]) {
        let along = span.wall.vector().normalize();
        let distance = (span.wall.from - self.eye).perp_dot(along);
        let half_chord = ((self.range - distance) * (self.range + distance)).max(0.0).sqrt();
        let [start, end] = hits.map(|hit| hit.dot(along));
        let (enters, leaves) = (start.max(-half_chord), end.min(half_chord));
        if enters >= leaves {
            return self.along_rim(None, span.right, span.left);
        }
        let on_rim = |position: f64| along * position - along.perp() * distance;
        let mut ends = span.hits(insets);
        if enters > start {
            self.along_rim(None, span.right, on_rim(enters));
            ends[0] = self.eye + on_rim(enters);
        }
        self.end_arc((enters > start).then_some(ends[0]));
        if leaves < end {
            ends[1] = self.eye + on_rim(leaves);
        }
        self.corner(ends[0], span.link.border());
        self.corner(ends[1], Border::Shadow);
        self.twice_area += distance * (leaves - enters);
        if leaves < end {
            self.along_rim(Some(ends[1]), on_rim(leaves), span.left);
        }
    }

    #[inline]
    fn along_rim(&mut self, start: Option<Point>, from: Point, to: Point) {
        let (eye, range) = (self.eye, self.range);
        let arc = self.arc.get_or_insert_with(|| OpenArc {
            start: start.unwrap_or_else(|| eye + from.normalize() * range),
            turn: Turn::starting_at(from),
        });
        arc.turn.extend_to(to);
    }

    #[inline]
    fn end_arc(&mut self, end: Option<Point>) {
        let Some(arc) = self.arc.take() else { return };
        let end = end.unwrap_or_else(|| self.eye + arc.turn.to.normalize() * self.range);
        if end != arc.start || arc.turn.is_long {
            self.corner(arc.start, Border::Rim);
            // A whole circle ends where it starts, and still has to keep its first corner.
            self.last = Point::NAN;
            self.corner(end, Border::Shadow);
            self.arcs.push(arc.turn);
        }
    }
}
