//! Where two segments cross, worked out to about 100 bits and rounded once, so that walls which
//! meet in one true point also meet in one stored point.

use std::ops::{Add, Mul, Neg};

use super::predicates::side;
use super::{Point, Segment};

impl Segment {
    /// Whether the segments cross at a point inside both. Exact.
    pub fn crosses(&self, other: &Segment) -> bool {
        let splits = |line: &Segment, ends: &Segment| {
            let (from, to) = (side(line.from, line.to, ends.from), side(line.from, line.to, ends.to));
            (from < 0.0 && to > 0.0) || (from > 0.0 && to < 0.0)
        };
        // Neighbours in an outline share an end, which only the slow exact test could place.
        let shares_an_end = [self.from, self.to].iter().any(|&end| end == other.from || end == other.to);
        !shares_an_end && splits(self, other) && splits(other, self)
    }

    /// The point where the segments cross, if they [do](Self::crosses).
    pub fn crossing(&self, other: &Segment) -> Option<Point> {
        if !self.crosses(other) {
            return None;
        }
        let before = offset(other, self.from);
        let share = before.over(before + -offset(other, self.to));
        let between = |from: f64, to: f64| {
            let value = (Wide::from(from) + Wide::difference(to, from) * share).high;
            // What is left of a true zero after cancellation.
            if value.abs() < 1e-28 * from.abs() { 0.0 } else { value }
        };
        let point = Point::new(between(self.from.x, self.to.x), between(self.from.y, self.to.y));
        Some(other.bounds().nearest(self.bounds().nearest(point)))
    }
}

/// The distance of `point` from the line, times the line's length.
fn offset(line: &Segment, point: Point) -> Wide {
    let Segment { from, to } = *line;
    Wide::difference(to.x, from.x) * Wide::difference(point.y, from.y)
        + -(Wide::difference(to.y, from.y) * Wide::difference(point.x, from.x))
}

/// The unevaluated sum of a number and its rounding error.
#[derive(Clone, Copy)]
struct Wide {
    high: f64,
    low: f64,
}

impl Wide {
    fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    fn difference(a: f64, b: f64) -> Self {
        Self::sum(a, -b)
    }

    fn over(self, divisor: Self) -> Self {
        let rough = self.high / divisor.high;
        let rest = self + -(divisor * Self::from(rough));
        Self::sum(rough, rest.high / divisor.high)
    }
}

impl From<f64> for Wide {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for Wide {
    type Output = Self;
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Add for Wide {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let highs = Self::sum(self.high, other.high);
        Self::sum(highs.high, highs.low + self.low + other.low)
    }
}

impl Mul for Wide {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let high = self.high * other.high;
        let error = self.high.mul_add(other.high, -high);
        Self::sum(high, error + self.high * other.low + self.low * other.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_lines_through_a_third_agree_on_it() {
        let lines = [[3.0, -1.0, 4.0, 1.0], [3.0, 1.0, 4.0, -3.0], [3.0, 0.0, 4.0, -1.0]]
            .map(|[a, b, c, d]| Segment::new([a, b], [c, d]));
        for (first, second) in [(0, 1), (1, 0), (0, 2), (2, 1)] {
            let expected = Point::new(10.0 / 3.0, -1.0 / 3.0);
            assert_eq!(lines[first].crossing(&lines[second]), Some(expected));
        }
    }

    #[test]
    fn touching_is_not_crossing() {
        let bar = Segment::new([0.0, 0.0], [2.0, 0.0]);
        assert_eq!(bar.crossing(&Segment::new([1.0, 0.0], [1.0, 5.0])), None);
    }
}
