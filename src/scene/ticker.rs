//! Turns uneven frames into even ticks.

pub const TICK_SECONDS: f64 = 1.0 / 60.0;

/// After a longer stall, the game falls behind instead of racing to catch up.
const LONGEST_FRAME_SECONDS: f64 = 0.25;

#[derive(Default)]
pub struct Ticker {
    /// In ticks.
    owed: f64,
}

impl Ticker {
    /// How many ticks are due after `seconds` more.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.owed += seconds.min(LONGEST_FRAME_SECONDS) / TICK_SECONDS;
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far it is to the next tick, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.owed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_at_any_frame_rate() {
        for rate in [7, 30, 60, 144] {
            let mut ticker = Ticker::default();
            let ticks: u32 = (0..60 * rate).map(|_| ticker.advance(1.0 / f64::from(rate))).sum();
            assert!((f64::from(ticks) + ticker.blend() - 3600.0).abs() < 1e-6, "at {rate} frames a second");
        }
    }
}
