//! Cuts the shadows of moving occluders out of what the walls leave in view.
//!
//! One sweep round the eye keeps, in each direction, the nearest of the wall and the bodies' backs.
//! It can only bring the outline nearer, so its rounding never lets sight through a wall.

use super::trace::Span;
use crate::geometry::{Point, Rect, Segment, pseudo_angle};
use crate::sight::mesh::Link;
use crate::sight::occluders::Occluders;

/// A full turn, as a [`pseudo_angle`].
const TURN: f64 = 4.0;

/// A direction from the eye, and how far the sweep has turned when it gets there.
#[derive(Clone, Copy)]
struct Bearing {
    turned: f64,
    ray: Point,
}

/// One of the walls' wedges. It ends where the next starts.
#[derive(Clone, Copy)]
struct Wedge {
    start: Bearing,
    link: Link,
    wall: Segment,
    /// The square of the distance that nothing in it is further than.
    depth_squared: f64,
}

/// Something in the way, over a run of directions.
#[derive(Clone, Copy)]
struct Screen {
    start: Bearing,
    end: Bearing,
    wall: Segment,
    link: Link,
    /// Its line is where `nearness.dot(offset from the eye)` is 1. The greater, the nearer.
    nearness: Point,
}

#[derive(Default)]
pub struct Sweep {
    eye: Point,
    /// With one more at the end, to close the turn.
    wedges: Vec<Wedge>,
    backs: Vec<Screen>,
    /// The start of each back, and its number.
    order: Vec<(f64, u32)>,
    /// The wedge's own wall, then the backs in the way at the sweep's bearing.
    active: Vec<Screen>,
    spans: Vec<Span>,
}

impl Sweep {
    /// Finds the backs of the bodies that may be in view. Whether there are any.
    pub fn gather(
        &mut self,
        occluders: &Occluders,
        eye: Point,
        range: f64,
        windows: impl Iterator<Item = Span>,
    ) -> bool {
        self.eye = eye;
        let zone = self.note_wedges(range, windows);
        let (first, wedges, backs) = (self.wedges[0].start, &self.wedges, &mut self.backs);
        let zero = pseudo_angle(first.ray);
        let bearing = |ray: Point| {
            let turned = pseudo_angle(ray) - zero;
            Bearing { turned: if turned < 0.0 { turned + TURN } else { turned }, ray }
        };
        backs.clear();
        occluders.within(&zone, |body| {
            let center = body.center - eye;
            let gap = center.length() - body.radius;
            if gap > 0.0 {
                // The ends of its diameter, moved up to its nearest point, span more than it does.
                let aside = center.perp() * (body.radius / gap);
                let [right, left] = [center - aside, center + aside].map(|ray| bearing(ray).turned);
                if !any_wedge_between(wedges, right, left, |wedge| wedge.depth_squared > gap * gap) {
                    return;
                }
            }
            let mut previous: Option<Bearing> = None;
            occluders.back(body, eye, |wall| {
                let right = wall.from - eye;
                let start = previous.filter(|end| end.ray == right).unwrap_or_else(|| bearing(right));
                let end = *previous.insert(bearing(wall.to - eye));
                let screen = Screen { start, end, wall, link: Link::BODY, nearness: nearness(wall, eye) };
                if start.turned < end.turned {
                    backs.push(screen);
                } else if start.turned - end.turned > 1.0 {
                    backs.push(Screen { end: Bearing { turned: TURN, ..first }, ..screen });
                    backs.push(Screen { start: first, ..screen });
                }
            });
        });
        !backs.is_empty()
    }

    /// Keeps the walls' wedges, and gives a box round them.
    fn note_wedges(&mut self, range: f64, windows: impl Iterator<Item = Span>) -> Rect {
        let reach = Rect::new(self.eye, self.eye).grown(range);
        let mut zone = Rect::new(self.eye, self.eye);
        let (mut turned, mut previous, mut was_blind) = (0.0f64, None, false);
        self.wedges.clear();
        for window in windows {
            let angle = pseudo_angle(window.right);
            let step = angle - previous.replace(angle).unwrap_or(angle);
            // Only a blind wedge passes a half turn; any other that seems to has rounded backward.
            let step = if step < 0.0 { step + TURN } else { step };
            turned = (turned + if step > 3.0 && !was_blind { 0.0 } else { step }).min(TURN);
            was_blind = window.link == Link::BLIND && window.right.perp_dot(window.left) <= 0.0;
            let depth_squared = if window.link.has_edge() {
                let wall = window.wall;
                zone = zone.union(&wall.bounds());
                wall.from.distance_squared(self.eye).max(wall.to.distance_squared(self.eye))
            } else if window.link == Link::FADED {
                zone = reach;
                f64::INFINITY
            } else {
                0.0
            };
            let start = Bearing { turned, ray: window.right };
            self.wedges.push(Wedge {
                start,
                link: window.link,
                wall: window.wall,
                depth_squared: depth_squared.min(range * range),
            });
        }
        let first = self.wedges[0];
        self.wedges.push(Wedge { start: Bearing { turned: TURN, ..first.start }, ..first });
        zone.intersection(&reach)
    }

    /// The wedges of sight with the gathered bodies' shadows cut out.
    pub fn shade(&mut self) -> &[Span] {
        let Self { eye, wedges, backs, order, active, spans } = self;
        order.clear();
        order.extend(backs.iter().map(|back| back.start.turned).zip(0..));
        order.sort_unstable_by_key(|&(turned, _)| turned.to_bits());
        let mut coming = order.iter().map(|&(_, number)| &backs[number as usize]).peekable();
        spans.clear();
        active.clear();
        active.push(backs[0]);
        for pair in wedges.windows(2) {
            let (mut at, end, link) = (pair[0].start, pair[1].start, pair[0].link);
            let plain = Span { right: at.ray, left: end.ray, link, wall: pair[0].wall };
            let untouched =
                active.len() == 1 && coming.peek().is_none_or(|back| back.start.turned >= end.turned);
            if untouched || link == Link::BLIND {
                spans.push(plain);
                continue;
            }
            let nearness = if link.has_edge() { nearness(plain.wall, *eye) } else { Point::ZERO };
            active[0] = Screen {
                start: at,
                end: Bearing { turned: f64::INFINITY, ..end },
                wall: plain.wall,
                link,
                nearness,
            };
            loop {
                while let Some(back) = coming.next_if(|back| back.start.turned <= at.turned) {
                    active.push(*back);
                }
                active.retain(|screen| screen.end.turned > at.turned);
                let changes =
                    active.iter().map(|screen| screen.end).chain(coming.peek().map(|back| back.start));
                let next =
                    changes.fold(end, |next, change| if change.turned < next.turned { change } else { next });
                keep_nearest(active, at.ray, next.ray, spans);
                if next.turned >= end.turned {
                    break;
                }
                at = next;
            }
        }
        spans
    }
}

fn nearness(wall: Segment, eye: Point) -> Point {
    -wall.vector().perp() / (wall.from - eye).perp_dot(wall.vector()).max(f64::MIN_POSITIVE.sqrt())
}

fn any_wedge_between(
    wedges: &[Wedge],
    right: f64,
    left: f64,
    passes: impl Fn(&Wedge) -> bool + Copy,
) -> bool {
    let from = |turned: f64| {
        &wedges[wedges.partition_point(|wedge| wedge.start.turned <= turned).saturating_sub(1)..]
    };
    let up_to =
        |run: &[Wedge], turned: f64| run.iter().take_while(|wedge| wedge.start.turned <= turned).any(passes);
    if right <= left { up_to(from(right), left) } else { up_to(from(right), TURN) || up_to(wedges, left) }
}

/// Adds the spans of whichever screen is nearest, from the ray `right` to the ray `left`.
fn keep_nearest(screens: &[Screen], mut right: Point, left: Point, spans: &mut Vec<Span>) {
    let mut nearest = &screens[0];
    for screen in &screens[1..] {
        if screen.nearness.dot(right) > nearest.nearness.dot(right) {
            nearest = screen;
        }
    }
    loop {
        // The screen that passes in front soonest, with how far behind it is on the right and ahead on the left.
        // One ray may reach the horizon, so a share of the way between them would round to 0 or 1.
        let mut overtaker: Option<([f64; 2], &Screen)> = None;
        for screen in screens.iter().filter(|screen| screen.nearness.dot(left) > nearest.nearness.dot(left)) {
            let lead = screen.nearness - nearest.nearness;
            let (behind, ahead) = ((-lead.dot(right)).max(0.0), lead.dot(left).max(f64::MIN_POSITIVE));
            if overtaker.is_none_or(|(soonest, _)| behind / ahead < soonest[0] / soonest[1]) {
                overtaker = Some(([behind, ahead], screen));
            }
        }
        let end = overtaker.map_or(left, |([behind, ahead], _)| {
            right * (ahead / (behind + ahead)) + left * (behind / (behind + ahead))
        });
        match spans.last_mut() {
            Some(last) if last.link.has_edge() && last.wall == nearest.wall => last.left = end,
            _ if end != right => {
                spans.push(Span { right, left: end, link: nearest.link, wall: nearest.wall })
            }
            _ => {}
        }
        let Some((_, screen)) = overtaker else { return };
        (right, nearest) = (end, screen);
    }
}
