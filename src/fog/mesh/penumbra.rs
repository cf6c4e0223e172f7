//! The soft edge of a shadow: a wedge that opens from the corner that casts it, into the light.
//!
//! ```text
//!                          ___...---  full strength
//!              corner _.--'  penumbra
//!    eye - - - - - - *---------------  none: the shadow's true edge
//!                    |####  shadow
//! ```
//!
//! It only ever dims triangles of the polygon itself, so it cannot show what is hidden.

use smallvec::SmallVec;

use crate::geometry::Point;

/// How many penumbrae one piece of a polygon takes. Where more overlap, the darkest count.
pub const MOST_PER_PIECE: usize = 4;

/// Points here are measured from the eye.
#[derive(Clone, Copy)]
pub struct Penumbra {
    /// The unit vector toward the visible side.
    across: Point,
    /// Along the edge, with the length of the tangent of the wedge's angle.
    spread: Point,
    corner: Point,
}

impl Penumbra {
    /// For a side of the polygon that runs in line with the eye, unless it has no length.
    pub fn of(from: Point, to: Point, tangent: f64) -> Option<Self> {
        // The polygon turns left round the eye, so what is seen lies on a side's left.
        let opens = from.length_squared() < to.length_squared();
        let (corner, far) = if opens { (from, to) } else { (to, from) };
        let along = far.try_normalize().filter(|_| corner.length() < (1.0 - 1e-6) * far.length())?;
        Some(Self {
            across: if opens { along.perp() } else { -along.perp() },
            spread: along * tangent,
            corner,
        })
    }

    /// How far `point` is from the edge, and how wide the wedge is there. Both are linear in `point`,
    /// so a triangle's corners can carry them.
    pub fn at(&self, point: Point) -> [f64; 2] {
        [self.across.dot(point), self.spread.dot(point - self.corner)]
    }

    /// The darkest of `all` over a convex piece that lies in the direction `middle`.
    pub fn over(all: &[Self], middle: Point, corners: &[Point]) -> SmallVec<[Self; MOST_PER_PIECE]> {
        let mut darkest = SmallVec::<[(f64, Self); MOST_PER_PIECE + 1]>::new();
        for penumbra in all.iter().filter(|penumbra| penumbra.across.dot(middle) > 0.0) {
            let within = corners.iter().map(|&corner| penumbra.at(corner)).filter(|[_, width]| *width > 0.0);
            let strength = within.map(|[clearance, width]| clearance / width).fold(1.0, f64::min);
            if strength < 1.0 {
                darkest.insert(darkest.partition_point(|other| other.0 <= strength), (strength, *penumbra));
                darkest.truncate(MOST_PER_PIECE);
            }
        }
        darkest.into_iter().map(|(_, penumbra)| penumbra).collect()
    }
}
