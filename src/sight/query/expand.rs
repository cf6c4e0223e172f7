//! Carries sight outward through the triangles, from several eyes at once.

use fearless_simd::{Level, Simd, dispatch};

use super::cone::Cone;
use super::rays::{Along, Circle, Endless, Reach};
use super::ring::{Ring, Windows};
use super::stand::Stand;
use super::step::{EYES_AT_ONCE, Found, ROUND, Seats, Stepper};
use crate::geometry::{Point, Segment};
use crate::sight::World;
use crate::sight::mesh::{Edge, Link, Mesh};
use crate::sight::processor::{narrowest, widest};

/// With fewer eyes than this, wide vectors would be mostly empty.
const FEWEST_FOR_WIDE: usize = 3;

/// A ring of windows round each of up to [`EYES_AT_ONCE`] eyes.
#[derive(Default)]
pub struct Expansion {
    windows: Windows,
    /// Windows under way that have no seat, each with the number of its eye.
    waiting: Vec<[u32; 2]>,
    eyes: usize,
    positions: [Point; EYES_AT_ONCE],
    distances: [f64; EYES_AT_ONCE],
    first_windows: [u32; EYES_AT_ONCE],
    room: Box<([Seats; 2], Found)>,
}

impl Expansion {
    pub fn clear(&mut self) {
        self.windows.clear();
        self.eyes = 0;
    }

    /// Opens a ring all round `stand`.
    #[inline]
    pub fn open_around(&mut self, mesh: &Mesh, stand: &Stand, cone: &Cone, range: f64) {
        let mut last_corner = stand.position;
        self.start_ring(stand.position, range);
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
        self.windows.close_ring(self.first_windows[self.eyes - 1]);
    }

    /// Sends every ring outward, until walls or the range stop it.
    #[inline]
    pub fn look(&mut self, world: &World) {
        self.look_with(if self.eyes < FEWEST_FOR_WIDE { narrowest() } else { widest() }, world);
    }

    fn look_with(&mut self, level: Level, world: &World) {
        let is_ranged = self.distances[..self.eyes].iter().any(|range| range.is_finite());
        for past_low_walls in [false, true] {
            if past_low_walls && world.low_walls > 0 {
                self.pass_low_walls(&world.mesh);
            }
            if is_ranged {
                self.advance(level, &world.mesh, Circle);
            } else {
                self.advance(level, &world.mesh, Endless);
            }
        }
    }

    /// Sends one window alone in by `entry`, until it is stopped or has gone `distance` along `inward`.
    pub fn look_through<'a>(
        &'a mut self,
        mesh: &'a Mesh,
        eye: Point,
        [right, left]: [Point; 2],
        entry: Edge,
        (inward, distance): (Point, f64),
    ) -> Ring<'a> {
        self.clear();
        self.start_ring(eye, distance);
        self.open(right, Link::through(entry));
        self.open(left, Link::BLIND);
        self.windows.close_ring(0);
        self.advance(narrowest(), mesh, Along(inward.as_vec2()));
        self.ring(mesh, 0)
    }

    /// The rings are numbered in the order they were opened.
    #[inline]
    pub fn ring<'a>(&'a self, mesh: &'a Mesh, number: usize) -> Ring<'a> {
        Ring::new(mesh, self.positions[number], &self.windows, self.first_windows[number])
    }

    #[inline]
    fn start_ring(&mut self, position: Point, distance: f64) {
        (self.positions[self.eyes], self.distances[self.eyes]) = (position, distance);
        self.first_windows[self.eyes] = self.windows.count();
        self.eyes += 1;
    }

    #[inline]
    fn open(&mut self, through: Point, link: Link) {
        self.waiting.extend((!link.stops()).then_some([self.windows.count(), self.eyes as u32 - 1]));
        self.windows.open(through, link);
    }

    /// Sends on the windows that a low wall has stopped.
    fn pass_low_walls(&mut self, mesh: &Mesh) {
        for (eye, &first) in (0..).zip(&self.first_windows[..self.eyes]) {
            let mut number = first;
            loop {
                let (link, next) = self.windows.way(number);
                if link.is_low() {
                    self.windows
                        .set_ways(&[number], &[[Link::through(mesh.twin(link.edge())).number(), next]]);
                    self.waiting.push([number, eye]);
                }
                number = next;
                if number == first {
                    break;
                }
            }
        }
    }

    #[inline]
    fn advance(&mut self, level: Level, mesh: &Mesh, reach: impl Reach) {
        if !self.waiting.is_empty() {
            dispatch!(level, simd => self.step_in_rounds(simd, mesh, reach));
        }
    }

    #[inline(always)]
    fn step_in_rounds<R: Reach>(&mut self, simd: impl Simd, mesh: &Mesh, reach: R) {
        let ([seats, next_seats], found) = &mut *self.room;
        let (mut seats, mut next_seats) = (seats, next_seats);
        let mut stepper = Stepper { mesh, eyes: &self.positions, windows: &mut self.windows, found, reach };
        while !self.waiting.is_empty() {
            let mut count = self.waiting.len().min(ROUND);
            for (seat, window) in self.waiting.drain(self.waiting.len() - count..).enumerate() {
                stepper.seat(seats, seat, window, R::limit(self.distances[window[1] as usize]));
            }
            while count > 0 {
                count = stepper.round(simd, seats, count, next_seats);
                std::mem::swap(&mut seats, &mut next_seats);
                if count > ROUND {
                    std::hint::cold_path();
                    self.waiting.extend((ROUND..count).map(|seat| seats.taken_by(seat)));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;
    use crate::sight::processor::each_width;
    use crate::sight::{Shape, WallKind};

    /// The tests of the public interface reach only the narrowest and the widest.
    #[test]
    fn every_width_of_vector_finds_the_same() {
        let place = |number: i32| Point::new((number % 20).into(), (number / 20).into()) * 3.0;
        let pillars = (0..400).map(|number| Shape::solid(Rect::centered(place(number), [0.5; 2]).corners()));
        let hedge = Shape::wall_of(WallKind::Low, [[-9.0, 31.0], [70.0, 32.0]]);
        let world = World::new(pillars.chain([hedge])).unwrap();
        for range in [20.0, f64::INFINITY] {
            let look = |level| {
                let mut expansion = Expansion::default();
                for number in 0..EYES_AT_ONCE as i32 {
                    // In line with many corners, which leaves f32 in doubt.
                    let stand = world.stand(place(11 * number) + 1.5).unwrap();
                    expansion.open_around(&world.mesh, &stand, &Cone::Full, range);
                }
                expansion.look_with(level, &world);
                let spans = (0..EYES_AT_ONCE).flat_map(|number| expansion.ring(&world.mesh, number).spans());
                spans.map(|span| (span.right, span.link)).collect::<Vec<_>>()
            };
            let expected = look(narrowest());
            assert!(expected.len() > 100 * EYES_AT_ONCE);
            assert!(each_width().into_iter().all(|level| look(level) == expected));
        }
    }
}
