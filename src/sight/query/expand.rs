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
//! Which way a window goes cannot be predicted, so a step has no branch on it. All the open windows
//! take turns in a queue instead, which lets the processor work on several at once.

use std::hint::select_unpredictable;

use super::cone::Cone;
use super::stand::Stand;
use super::trace::Span;
use crate::geometry::predicates::{quick_cross, side};
use crate::geometry::{Point, Segment};
use crate::sight::World;
use crate::sight::mesh::{Edge, Link, Mesh};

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
    /// The first `count` are in use. The rest is room for writing a step's result before it is
    /// known whether to keep it.
    ring: Vec<Window>,
    count: usize,
    /// The windows still under way, from the front up to `queued`.
    queue: Vec<u32>,
    queued: usize,
}

/// A window that has stopped, with its rays as directions from the eye.
#[derive(Clone, Copy)]
pub struct Stopped {
    pub right: Point,
    pub left: Point,
    pub link: Link,
}

impl Stopped {
    #[inline]
    pub fn resolved(self, mesh: &Mesh) -> Span {
        let wall = if self.link.has_edge() { mesh.segment(self.link.edge()) } else { Segment::default() };
        Span { right: self.right, left: self.left, link: self.link, wall }
    }
}

impl Windows {
    /// Sends sight out all round `stand`, until walls or the range stop it.
    pub fn look_around(&mut self, world: &World, stand: &Stand, cone: &Cone, range: f64) {
        let (mesh, eye) = (&world.mesh, stand.position);
        self.count = 0;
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
        self.ring[self.count - 1].next = 0;

        for past_low_walls in [false, true] {
            if past_low_walls && !(world.low_walls > 0 && self.pass_low_walls(mesh)) {
                break;
            }
            if range.is_finite() {
                // The box round an edge is never further away than the edge.
                self.advance(mesh, eye, |edge| {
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
        too_far: impl Fn(Segment) -> bool,
    ) {
        self.count = 0;
        self.open(right, Link::through(entry));
        self.open(left, Link::BLIND);
        self.ring[1].next = 0;
        self.advance(mesh, eye, too_far);
    }

    /// The windows in order, turning left.
    #[inline]
    pub fn spans(&self, eye: Point) -> impl Iterator<Item = Stopped> + Clone {
        // Starting where the link changes keeps a wall or a blind sector in one piece.
        let after = |window: &Window| &self.ring[window.next as usize];
        let mut before = &self.ring[0];
        for _ in 1..self.count {
            if after(before).link != before.link {
                break;
            }
            before = after(before);
        }
        let mut window = after(before);
        (0..self.count).map(move |_| {
            let (this, next) = (window, after(window));
            window = next;
            Stopped { right: this.through - eye, left: next.through - eye, link: this.link }
        })
    }

    fn open(&mut self, through: Point, link: Link) {
        self.make_room();
        self.ring[self.count] = Window { through, link, next: self.count as u32 + 1 };
        self.queue[self.queued] = self.count as u32;
        self.queued += usize::from(!link.stops());
        self.count += 1;
    }

    /// Sends on the windows that a low wall has stopped. Whether there were any.
    fn pass_low_walls(&mut self, mesh: &Mesh) -> bool {
        for (window, number) in self.ring[..self.count].iter_mut().zip(0..) {
            if window.link.is_low() {
                window.link = Link::through(mesh.twin(window.link.edge()));
                self.queue[self.queued] = number;
                self.queued += 1;
            }
        }
        self.queued > 0
    }

    /// Leaves room for one more window, and for the queue to take two more.
    #[inline]
    fn make_room(&mut self) {
        if self.count + 2 > self.ring.len() {
            self.ring.resize(2 * self.count + 512, Window::default());
            self.queue.resize(4 * self.ring.len(), 0);
        }
    }

    fn advance(&mut self, mesh: &Mesh, eye: Point, too_far: impl Fn(Segment) -> bool) {
        while self.queued > 0 {
            self.make_room();
            let (ring, queue) = (&mut self.ring[..], &mut self.queue[..]);
            let (mut front, mut back, mut count) = (0, self.queued, self.count);
            while front < back && count < ring.len() && back + 1 < queue.len() {
                let number = queue[front];
                front += 1;
                let Window { through: right, link, next } = ring[number as usize];
                let left = ring[next as usize].through;
                let entry = link.edge();
                let apex = mesh.apex(entry);
                let gone = too_far(mesh.segment(entry));
                let [right_exit, left_exit] =
                    mesh.exits(entry).map(|exit| select_unpredictable(gone, Link::FADED, exit));

                let (mut past_right, right_is_sure) = quick_cross(right - eye, apex - eye);
                let (mut before_left, left_is_sure) = quick_cross(apex - eye, left - eye);
                if !(right_is_sure & left_is_sure) {
                    (past_right, before_left) = (side(eye, right, apex), side(eye, apex, left));
                }
                // An apex exactly on a ray leaves that side no width, and sight needs width.
                let goes_right = past_right > 0.0;
                let splits = goes_right & (before_left > 0.0) & !gone;

                let link = select_unpredictable(goes_right, right_exit, left_exit);
                ring[count] = Window { through: apex, link: left_exit, next };
                let window = &mut ring[number as usize];
                (window.link, window.next) = (link, select_unpredictable(splits, count as u32, next));
                queue[back] = number;
                back += usize::from(!link.stops());
                queue[back] = count as u32;
                back += usize::from(splits & !left_exit.stops());
                count += usize::from(splits);
            }
            queue.copy_within(front..back, 0);
            (self.queued, self.count) = (back - front, count);
        }
    }
}
