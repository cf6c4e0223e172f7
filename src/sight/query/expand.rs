//! Carries sight outward through the triangles.
//!
//! A window is a wedge of sight between two rays. It enters a triangle by one edge, and the
//! opposite corner either lies to one side or splits it in two:
//!
//! ```text
//!        \   apex   /
//!         \  / : \ /
//!          \/  :  /\        The new ray passes through the apex. Each half goes on alone
//!          /\  : /  \       until a wall stops it.
//!         /__\_:/____\
//!             eye
//! ```
//!
//! Which way a window goes cannot be predicted, so a step has no branch on it. The open windows take
//! their steps in rounds instead, which lets the processor work on several at once. Many processors
//! hold back every load until the addresses of all earlier stores are known, so no store's address
//! hangs on a decision: each step writes its left half to a fresh place and seats both halves, and
//! a word of bits says which seats count.

use std::hint::select_unpredictable;

use super::cone::Cone;
use super::stand::Stand;
use super::trace::Span;
use crate::geometry::predicates::{quick_cross, side};
use crate::geometry::{Point, Segment};
use crate::sight::World;
use crate::sight::mesh::{Edge, Link, Mesh};
use crate::sight::processor::at_best;

/// One for each bit of a word. A round steps half as many windows, since each may split.
const SEATS: usize = u64::BITS as usize;
const LOWER_SEATS: u64 = u64::MAX >> (SEATS / 2);
/// Places in the ring from the start: enough for most eyes on a game's map.
const FIRST_ROOM: usize = 2048;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Window {
    /// A point on its right ray. Its left ray is the right ray of the next window.
    through: Point,
    /// Where it goes next, or where it stopped.
    link: Link,
    next: u32,
}

/// A ring of windows round one eye.
#[derive(Default)]
pub struct Windows {
    /// The first `used` places are written, and some of those are linked in, from place 0.
    ring: Vec<Window>,
    used: usize,
    /// Windows under way that have no seat.
    waiting: Vec<u32>,
    spare_ring: Vec<Window>,
}

/// The windows once they have all stopped.
#[derive(Clone)]
pub struct Spans<'a> {
    mesh: &'a Mesh,
    eye: Point,
    ring: &'a [Window],
    window: &'a Window,
    /// The first window, until the ring has come back to it.
    start: Option<&'a Window>,
}

impl Iterator for Spans<'_> {
    type Item = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<Span> {
        let (Window { through, link, .. }, start) = (*self.window, self.start?);
        loop {
            self.window = &self.ring[self.window.next as usize];
            if std::ptr::eq(self.window, start) {
                self.start = None;
                break;
            }
            if self.window.link != link || !link.has_edge() {
                break;
            }
        }
        let wall = if link.has_edge() { self.mesh.segment(link.edge()) } else { Segment::default() };
        Some(Span { right: through - self.eye, left: self.window.through - self.eye, link, wall })
    }
}

impl Windows {
    /// Sends sight out all round `stand`, until walls or the range stop it.
    pub fn look_around(&mut self, world: &World, stand: &Stand, cone: &Cone, range: f64) {
        let (mesh, eye) = (&world.mesh, stand.position);
        self.used = 0;
        let mut last_corner = eye;
        for edge in stand.edges(mesh) {
            let Segment { from, to } = mesh.segment(edge);
            let mut open =
                |through| self.open(through, if cone.holds(through) { mesh.link(edge) } else { Link::BLIND });
            open(from);
            cone.edges_between(from, to).into_iter().flatten().for_each(open);
            last_corner = to;
        }
        if !stand.closed {
            self.open(last_corner, Link::BLIND);
        }
        self.close_ring();

        for past_low_walls in [false, true] {
            if past_low_walls && !(world.low_walls > 0 && self.pass_low_walls(mesh)) {
                break;
            }
            if range.is_finite() {
                // The box round an edge is never further away than the edge.
                self.advance(mesh, eye, move |edge| {
                    edge.bounds().nearest(eye).distance_squared(eye) > range * range
                });
            } else {
                self.advance(mesh, eye, |_| false);
            }
        }
    }

    /// Sends one window in by `entry`, until it is stopped or an edge is `too_far`.
    pub fn look_through(
        &mut self,
        mesh: &Mesh,
        eye: Point,
        [right, left]: [Point; 2],
        entry: Edge,
        too_far: impl Fn(Segment) -> bool + Copy,
    ) {
        self.used = 0;
        self.open(right, Link::through(entry));
        self.open(left, Link::BLIND);
        self.close_ring();
        self.advance(mesh, eye, too_far);
    }

    /// The windows in order, turning left, with neighbours that end on the same wall as one.
    #[inline(always)]
    pub fn spans<'a>(&'a self, mesh: &'a Mesh, eye: Point) -> Spans<'a> {
        let ring = &self.ring[..];
        // Starting where the link changes keeps a wall or a blind sector in one piece.
        let mut before = &ring[0];
        while before.next != 0 && ring[before.next as usize].link == before.link {
            before = &ring[before.next as usize];
        }
        let window = &ring[before.next as usize];
        Spans { mesh, eye, ring, window, start: Some(window) }
    }

    /// The [`spans`](Self::spans), written to the start of `room`.
    #[inline(always)]
    pub fn list_spans<'a>(&self, mesh: &Mesh, eye: Point, room: &'a mut Vec<Span>) -> &'a [Span] {
        if room.len() < self.used {
            room.resize(self.used, Span::default());
        }
        let mut count = 0;
        for (span, place) in self.spans(mesh, eye).zip(room.iter_mut()) {
            (*place, count) = (span, count + 1);
        }
        &room[..count]
    }

    /// Adds a window after the last. Every place must still be linked in.
    #[inline]
    fn open(&mut self, through: Point, link: Link) {
        if self.used == self.ring.len() {
            self.ring.resize(FIRST_ROOM.max(2 * self.used), Window::default());
        }
        let number = self.used as u32;
        self.ring[self.used] = Window { through, link, next: number + 1 };
        self.waiting.extend((!link.stops()).then_some(number));
        self.used += 1;
    }

    fn close_ring(&mut self) {
        self.ring[self.used - 1].next = 0;
    }

    /// Sends on the windows that a low wall has stopped. Whether there were any.
    fn pass_low_walls(&mut self, mesh: &Mesh) -> bool {
        let mut number = 0;
        loop {
            let window = &mut self.ring[number as usize];
            if window.link.is_low() {
                window.link = Link::through(mesh.twin(window.link.edge()));
                self.waiting.push(number);
            }
            number = window.next;
            if number == 0 {
                return !self.waiting.is_empty();
            }
        }
    }

    /// Drops the places that no split kept, so that memory follows the windows and not the steps.
    #[cold]
    fn make_room(&mut self) {
        let mut old = std::mem::take(&mut self.spare_ring);
        std::mem::swap(&mut old, &mut self.ring);
        let windows = std::iter::successors(Some(&old[0]), |window| {
            (window.next != 0).then(|| &old[window.next as usize])
        });
        self.ring.resize(old.len().max(4 * windows.clone().count() + SEATS), Window::default());
        self.used = 0;
        self.waiting.clear();
        windows.for_each(|window| self.open(window.through, window.link));
        self.close_ring();
        self.spare_ring = old;
    }

    fn advance(&mut self, mesh: &Mesh, eye: Point, too_far: impl Fn(Segment) -> bool + Copy) {
        at_best(
            #[inline(always)]
            || self.step_in_rounds(mesh, eye, too_far),
        );
    }

    #[inline(always)]
    fn step_in_rounds(&mut self, mesh: &Mesh, eye: Point, too_far: impl Fn(Segment) -> bool + Copy) {
        let (mut seats, mut next_seats) = (&mut [0; SEATS], &mut [0; SEATS]);
        while !self.waiting.is_empty() {
            if self.used + SEATS > self.ring.len() {
                self.make_room();
            }
            let mut taken = 0u64;
            let first = self.waiting.len().saturating_sub(SEATS / 2);
            for (seat, number) in self.waiting.drain(first..).enumerate() {
                seats[seat] = number;
                taken |= 1 << seat;
            }
            while taken != 0 && self.used + SEATS <= self.ring.len() {
                if taken.count_ones() as usize > SEATS / 2 {
                    set_aside(seats, taken & !LOWER_SEATS, &mut self.waiting);
                    taken &= LOWER_SEATS;
                }
                let mut round =
                    Round { ring: &mut self.ring, used: self.used, next_seats, seat: 0, next_taken: 0 };
                let doubtful = round
                    .step_all(mesh, seats, taken, too_far, move |rays, apex| quick_parting(eye, rays, apex));
                if doubtful != 0 {
                    std::hint::cold_path();
                    round.step_all(mesh, seats, doubtful, too_far, |rays, apex| {
                        Some(parting(eye, rays, apex))
                    });
                }
                (taken, self.used) = (round.next_taken, round.used);
                std::mem::swap(&mut seats, &mut next_seats);
            }
            set_aside(seats, taken, &mut self.waiting);
        }
    }
}

/// What a round writes.
struct Round<'a> {
    ring: &'a mut [Window],
    used: usize,
    next_seats: &'a mut [u32; SEATS],
    seat: usize,
    next_taken: u64,
}

impl Round<'_> {
    /// Steps the windows in the `taken` seats, and gives the seats of those that `parting` was unsure
    /// of. It calls nothing, so that its state stays in registers.
    #[inline(always)]
    fn step_all(
        &mut self,
        mesh: &Mesh,
        seats: &[u32; SEATS],
        mut taken: u64,
        too_far: impl Fn(Segment) -> bool + Copy,
        parting: impl Fn([Point; 2], Point) -> Option<(bool, bool)>,
    ) -> u64 {
        let (mut doubtful, ring, triangles) = (0, &mut *self.ring, &mesh.triangles[..]);
        while taken != 0 {
            let from_seat = taken.trailing_zeros();
            let number = seats[from_seat as usize];
            taken &= taken - 1;
            let Window { through: right, link, next } = ring[number as usize];
            let triangle = &triangles[link.entry().triangle()];
            let (apex, [right_exit, left_exit]) = triangle.step(link.entry());
            for exit in [right_exit, left_exit] {
                exit.prefetch(triangles);
            }
            let Some((goes_right, goes_left)) = parting([right, ring[next as usize].through], apex) else {
                std::hint::cold_path();
                doubtful |= 1 << from_seat;
                continue;
            };
            let gone = too_far(triangle.segment(link.entry()));
            let splits = goes_right & goes_left & !gone;
            let link = select_unpredictable(goes_right, right_exit, left_exit);
            let link = select_unpredictable(gone, Link::FADED, link);

            let (used, seat) = (self.used as u32, self.seat % SEATS);
            let half = &mut ring[self.used];
            (half.through, half.link, half.next) = (apex, left_exit, next);
            let window = &mut ring[number as usize];
            (window.link, window.next) = (link, select_unpredictable(splits, used, next));
            (self.next_seats[seat], self.next_seats[seat | 1]) = (number, used);
            let go_on = u64::from(!link.stops()) + 2 * u64::from(splits & !left_exit.stops());
            self.next_taken |= go_on << seat;
            (self.seat, self.used) = (self.seat + 2, self.used + 1);
        }
        doubtful
    }
}

/// Whether any of the window passes right of `apex`, and whether any passes left. An apex exactly on
/// a ray leaves that side no width, and sight needs width.
fn parting(eye: Point, [right, left]: [Point; 2], apex: Point) -> (bool, bool) {
    (side(eye, right, apex) > 0.0, side(eye, apex, left) > 0.0)
}

/// The same as [`parting`], or `None` if rounding leaves it in doubt.
#[inline(always)]
fn quick_parting(eye: Point, [right, left]: [Point; 2], apex: Point) -> Option<(bool, bool)> {
    let (past_right, right_is_sure) = quick_cross(right - eye, apex - eye);
    let (past_left, left_is_sure) = quick_cross(left - eye, apex - eye);
    (right_is_sure & left_is_sure).then_some((past_right.is_sign_positive(), past_left.is_sign_negative()))
}

#[inline(always)]
fn set_aside(seats: &[u32; SEATS], taken: u64, waiting: &mut Vec<u32>) {
    if taken != 0 {
        std::hint::cold_path();
        waiting.extend((0..SEATS).filter(|seat| taken >> seat & 1 == 1).map(|seat| seats[seat]));
    }
}
