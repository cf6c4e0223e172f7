//! Turns wedges of sight into an outline with coordinates, cut off at the range.

use crate::geometry::{Point, Segment};
use crate::sight::mesh::{HORIZON, Link};
use crate::sight::processor::at_best;
use crate::sight::visibility::Turn;
use crate::sight::{Border, Visibility};

/// A wedge of sight of less than a half turn, unless it is blind, and what ends it.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// Its rays, as directions from the eye.
    pub right: Point,
    pub left: Point,
    pub link: Link,
    /// Where it ends, running from right to left, if `link` has an edge.
    pub wall: Segment,
}

impl Span {
    /// Where its rays meet its wall.
    #[inline(always)]
    pub fn hits(&self, eye: Point) -> [Point; 2] {
        [right_hit(self.wall, eye, self.right).0, left_hit(self.wall, eye, self.left).0]
    }
}

/// Where `ray` meets `wall`, and what share of the wall that leaves on the right. A ray through the
/// wall's start gives exactly that, so corners keep their coordinates.
#[inline(always)]
pub fn right_hit(wall: Segment, eye: Point, ray: Point) -> (Point, f64) {
    let share = share((wall.from - eye).perp_dot(ray), ray.perp_dot(wall.to - eye));
    (wall.from + wall.vector() * share, share)
}

/// Like [`right_hit`], from the wall's end.
#[inline(always)]
pub fn left_hit(wall: Segment, eye: Point, ray: Point) -> (Point, f64) {
    right_hit(wall.reversed(), eye, -ray)
}

/// `part / (part + rest)`, kept from 0 to 1 whatever rounding did to them.
#[inline(always)]
fn share(part: f64, rest: f64) -> f64 {
    let at_least = |least: f64, value: f64| if value > least { value } else { least };
    at_least(0.0, part) / (at_least(0.0, part) + at_least(f64::MIN_POSITIVE, rest))
}

/// An arc whose end is not yet known.
struct OpenArc {
    start: Point,
    turn: Turn,
}

/// Stands for no wall: its end equals no point.
const NO_WALL: Segment = Segment { from: Point::NAN, to: Point::NAN };

struct Pen<'a> {
    eye: Point,
    range: f64,
    corners: &'a mut [Point],
    borders: &'a mut [Border],
    count: usize,
    /// The wall being followed. Most walls lead straight on to the next, and then no ray has to be
    /// crossed with either.
    wall: Segment,
    arc: Option<OpenArc>,
    arcs: &'a mut Vec<Turn>,
    /// From the eye's triangles to the walls, before the hits are rounded to the map's coordinates.
    twice_area: f64,
}

/// Room for the outline while it is drawn.
#[derive(Default)]
pub struct Tracer {
    corners: Vec<Point>,
    borders: Vec<Border>,
}

impl Tracer {
    /// `spans` must go all the way round.
    pub fn trace(&mut self, eye: Point, range: f64, spans: &[Span], seen: &mut Visibility) {
        // A span makes at most an arc, a stretch of wall and another arc.
        let room = 6 * spans.len() + 1;
        if self.corners.len() < room {
            self.corners.resize(room, Point::NAN);
            self.borders.resize(room, Border::Shadow);
        }
        if range.is_finite() {
            at_best(
                #[inline(always)]
                || self.trace_within::<true>(eye, range, spans, seen),
            );
        } else {
            at_best(
                #[inline(always)]
                || self.trace_within::<false>(eye, range, spans, seen),
            );
        }
    }

    #[inline(always)]
    fn trace_within<const RANGED: bool>(
        &mut self,
        eye: Point,
        range: f64,
        spans: &[Span],
        seen: &mut Visibility,
    ) {
        // The first place holds a NaN, for the first corner to differ from.
        let (corners, borders, arcs) = (&mut self.corners[..], &mut self.borders[..], &mut seen.arcs);
        let mut pen =
            Pen { eye, range, corners, borders, count: 0, wall: NO_WALL, arc: None, arcs, twice_area: 0.0 };
        let mut last_ray = Point::ZERO;
        for span in spans {
            let in_range = |end: Point| end.distance_squared(eye) <= range * range;
            last_ray = span.left;
            if span.link.has_edge() && (!RANGED || (in_range(span.wall.from) & in_range(span.wall.to))) {
                pen.along_wall::<RANGED>(span);
                continue;
            }
            pen.end_wall(span.right);
            if span.link == Link::BLIND {
                pen.end_arc(None);
                pen.corner(eye, Border::Shadow);
            } else if !RANGED {
                pen.along_horizon(span);
            } else if span.link.has_edge() & in_range(span.wall.bounds().nearest(eye)) {
                pen.across_rim(span);
            } else {
                pen.along_rim(None, span.right, span.left);
            }
        }
        pen.end_wall(last_ray);
        pen.end_arc(None);
        let count = pen.count - usize::from(pen.count > 1 && pen.corners[pen.count] == pen.corners[1]);
        seen.straight_area = pen.twice_area / 2.0;
        if count >= 3 || !seen.arcs.is_empty() {
            seen.corners.extend_from_slice(&self.corners[1..=count]);
            seen.borders.extend_from_slice(&self.borders[1..=count]);
        }
    }
}

impl Pen<'_> {
    /// Adds a corner unless it repeats the last, and says what the outline follows from there.
    #[inline(always)]
    fn corner(&mut self, point: Point, border: Border) {
        if same(point, self.corners[self.count]) {
            // Rare, and a branch here lets the next store go ahead without waiting for `point`.
            std::hint::cold_path();
            self.borders[self.count] = border;
        } else {
            self.new_corner(point, border);
        }
    }

    #[inline(always)]
    fn new_corner(&mut self, point: Point, border: Border) {
        self.count += 1;
        (self.corners[self.count], self.borders[self.count]) = (point, border);
    }

    /// Twice the area between the eye and the whole of the wall being followed.
    #[inline(always)]
    fn whole_wall(&self) -> f64 {
        twice_area_to(self.wall, self.eye)
    }

    #[inline(always)]
    fn along_wall<const RANGED: bool>(&mut self, span: &Span) {
        if same(span.wall.from, self.wall.to) {
            self.wall = span.wall;
            self.new_corner(span.wall.from, span.link.border());
            self.twice_area += self.whole_wall();
        } else {
            self.end_wall(span.right);
            if RANGED {
                self.end_arc(None);
            }
            self.wall = span.wall;
            let (start, unseen) = right_hit(span.wall, self.eye, span.right);
            self.corner(start, span.link.border());
            self.twice_area += self.whole_wall() * (1.0 - unseen);
        }
    }

    #[inline(always)]
    fn end_wall(&mut self, ray: Point) {
        if !self.wall.to.x.is_nan() {
            let (end, unseen) = left_hit(self.wall, self.eye, ray);
            self.corner(end, Border::Shadow);
            self.twice_area -= self.whole_wall() * unseen;
            self.wall = NO_WALL;
        }
    }

    #[inline(always)]
    fn along_horizon(&mut self, span: &Span) {
        self.corner(span.right / span.right.abs().max_element() * HORIZON, Border::Wall);
        self.corner(span.left / span.left.abs().max_element() * HORIZON, Border::Shadow);
        self.twice_area = f64::INFINITY;
    }

    /// A wall with an end out of range.
    #[inline(always)]
    fn across_rim(&mut self, span: &Span) {
        let along = span.wall.vector().normalize();
        let distance = (span.wall.from - self.eye).perp_dot(along);
        let half_chord = ((self.range - distance) * (self.range + distance)).max(0.0).sqrt();
        let [(right, right_share), (left, left_share)] =
            [right_hit(span.wall, self.eye, span.right), left_hit(span.wall, self.eye, span.left)];
        // Places on the wall, measured from its point nearest to the eye.
        let start = (span.wall.from - self.eye + span.wall.vector() * right_share).dot(along);
        let end = (span.wall.to - self.eye - span.wall.vector() * left_share).dot(along);
        let (enters, leaves) = (start.max(-half_chord), end.min(half_chord));
        if enters > leaves || half_chord == 0.0 {
            return self.along_rim(None, span.right, span.left);
        }
        let on_rim = |position: f64| along * position - along.perp() * distance;
        let mut ends = [right, left];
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

    #[inline(always)]
    fn along_rim(&mut self, start: Option<Point>, from: Point, to: Point) {
        let (eye, range) = (self.eye, self.range);
        let arc = self.arc.get_or_insert_with(|| OpenArc {
            start: start.unwrap_or_else(|| eye + from.normalize() * range),
            turn: Turn::starting_at(from),
        });
        arc.turn.extend_to(to);
    }

    #[inline(always)]
    fn end_arc(&mut self, end: Option<Point>) {
        let Some(arc) = self.arc.take() else { return };
        let end = end.unwrap_or_else(|| self.eye + arc.turn.to.normalize() * self.range);
        if end != arc.start || arc.turn.is_long {
            self.corner(arc.start, Border::Rim);
            // A whole circle ends where it starts, and must still keep its first corner.
            self.new_corner(end, Border::Shadow);
            self.arcs.push(arc.turn);
        }
    }
}

/// Twice the area between `eye` and the whole of `wall`.
#[inline(always)]
fn twice_area_to(wall: Segment, eye: Point) -> f64 {
    (wall.from - eye).perp_dot(wall.vector())
}

#[inline(always)]
pub fn same(a: Point, b: Point) -> bool {
    (a.x == b.x) & (a.y == b.y)
}
