//! What the player does in one tick.

use fogline::geometry::Point;

/// A key, by what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    /// Changes sides.
    Team,
    Night,
    /// Opens or shuts the nearest door.
    Use,
    /// Puts something down, or picks it up.
    Place,
    /// Starts, jumps, throws or attacks.
    Action,
    /// The left mouse button.
    Fire,
    Reload,
    Buy,
    /// The first three number keys.
    First,
    Second,
    Third,
    Pause,
    Restart,
}

#[derive(Clone, Debug, Default)]
pub struct Input {
    held: u32,
    pressed: u32,
    /// Where the mouse is in the world, once it has moved there.
    pub pointer: Option<Point>,
    /// Where it clicked since the last tick.
    pub click: Option<Point>,
}

impl Input {
    pub fn pressing(key: Key) -> Self {
        let mut input = Self::default();
        input.set(key, true);
        input
    }

    pub fn clicking(place: Point) -> Self {
        Self { pointer: Some(place), click: Some(place), ..Self::default() }
    }

    /// Holds each direction key along which `way` goes further than `slack`.
    pub fn steer(&mut self, way: Point, slack: f64) {
        for (key, ahead) in [(Key::Left, -way.x), (Key::Right, way.x), (Key::Up, -way.y), (Key::Down, way.y)]
        {
            self.set(key, ahead > slack);
        }
    }

    pub fn set(&mut self, key: Key, down: bool) {
        let bit = 1 << key as u32;
        if down {
            self.pressed |= bit & !self.held;
            self.held |= bit;
        } else {
            self.held &= !bit;
        }
    }

    /// Whether `key` is down. A tap between two ticks counts for one.
    pub fn holds(&self, key: Key) -> bool {
        (self.held | self.pressed) & 1 << key as u32 != 0
    }

    /// Whether `key` went down since the last tick.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed & 1 << key as u32 != 0
    }

    /// The unit vector that the direction keys point along, with y down, or zero.
    pub fn heading(&self) -> Point {
        let axis = |less, more| f64::from(self.holds(more)) - f64::from(self.holds(less));
        Point::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)).normalize_or_zero()
    }

    /// Forgets what only counts for one tick.
    pub fn end_tick(&mut self) {
        (self.pressed, self.click) = (0, None);
    }
}
