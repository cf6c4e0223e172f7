//! The soft edge of a shadow: a wedge that opens from the corner that casts it, into the light.
//!
//! ```text
//!                          ___...---  full strength
//!              corner _.--'  penumbra
//!    eye - - - - - - *---------------  none: the shadow's true edge
//!                    |####  shadow
//! ```
//!
//! It only ever dims triangles of the polygon itself, so it cannot show what is hidden. It is never
//! narrower than a feather, about a pixel, so it also smooths any edge without multisampling.

use smallvec::SmallVec;

use crate::geometry::{Point, Segment};

/// How many penumbrae one piece of a polygon takes. Where more overlap, the darkest count.
pub const MOST_PER_PIECE: usize = 4;

pub type Penumbrae = SmallVec<[Penumbra; MOST_PER_PIECE + 2]>;

/// Points here are measured from the eye, and vectors scaled to give lengths in feathers.
#[derive(Clone, Copy)]
pub struct Penumbra {
    /// Toward the visible side.
    across: Point,
    /// Along the edge, and as much shorter as the tangent of the wedge's angle.
    spread: Point,
    corner: Point,
    width_at_corner: f64,
}

impl Penumbra {
    /// For a side of the polygon that runs in line with the eye, unless it has no length.
    pub fn of_shadow(side: Segment, tangent: f64, feather: f64) -> Option<Self> {
        // The polygon turns left round the eye, so what is seen lies on a side's left.
        let opens = side.from.length_squared() < side.to.length_squared();
        let Segment { from: corner, to: far } = if opens { side } else { side.reversed() };
        let along = far.try_normalize().filter(|_| corner.length() < (1.0 - 1e-6) * far.length())? / feather;
        let across = if opens { along.perp() } else { -along.perp() };
        Some(Self { across, spread: along * tangent, corner, width_at_corner: 0.0 })
    }

    /// One feather wide, on the left of `side`, unless that is shorter than a tenth of one.
    pub fn along(side: Segment, feather: f64) -> Option<Self> {
        /// So slight that the wedge never outgrows a feather.
        const SPREAD: f64 = 1e-6;

        let length = side.vector().length();
        let across = side.vector().perp() / (length * feather);
        // It starts a feather short of the side. Else a side seen edge-on would dim its whole sector.
        let nearest = side.nearest(Point::ZERO);
        let spread = nearest.normalize_or_zero() * (SPREAD / feather);
        let width_at_corner = spread.dot(side.from - nearest) + SPREAD;
        (length > 0.1 * feather).then_some(Self { across, spread, corner: side.from, width_at_corner })
    }

    /// How far `point` is from the edge, and how wide the wedge is there. Both are linear in `point`,
    /// so a triangle's corners can carry them.
    pub fn at(&self, point: Point) -> [f64; 2] {
        [self.across.dot(point - self.corner), self.spread.dot(point - self.corner) + self.width_at_corner]
    }

    /// Fills up `chosen` with the darkest of `shadows` over a convex piece in the direction `middle`.
    pub fn choose(shadows: &[Self], middle: Point, corners: &[Point], chosen: &mut Penumbrae) {
        let mut darkest = SmallVec::<[(f64, Self); MOST_PER_PIECE + 1]>::new();
        for shadow in shadows.iter().filter(|shadow| shadow.across.dot(middle) > 0.0) {
            let within = corners.iter().map(|&corner| shadow.at(corner)).filter(|[_, width]| *width > 0.0);
            let strength = within.map(|[clearance, width]| clearance / width.max(1.0)).fold(1.0, f64::min);
            if strength < 1.0 {
                darkest.insert(darkest.partition_point(|other| other.0 <= strength), (strength, *shadow));
                darkest.truncate(MOST_PER_PIECE - chosen.len());
            }
        }
        chosen.extend(darkest.into_iter().map(|(_, shadow)| shadow));
    }
}
