//! Turns the display's frames, at whatever rate, into 60 ticks a second.

use mattock_sim::TICKS_PER_SECOND;

/// After a longer stall the game just resumes, rather than racing to catch up.
const MOST_AT_ONCE: f64 = 6.0;

#[derive(Default)]
pub(crate) struct Clock {
    last: Option<f64>,
    /// Ticks that have come due and not been run. A little below zero if one was run early.
    owed: f64,
}

impl Clock {
    /// How many ticks to run for a frame at this time, in seconds.
    pub fn due(&mut self, now: f64) -> u32 {
        let elapsed = (now - self.last.replace(now).unwrap_or(now)) * f64::from(TICKS_PER_SECOND);
        self.owed = (self.owed + elapsed).min(MOST_AT_ONCE);
        // On a 60 Hz display, jitter would otherwise give some frames no tick and the next ones two.
        let in_step = (0.5..1.5).contains(&elapsed) && (0.25..1.75).contains(&self.owed);
        let ticks = if in_step { 1.0 } else { self.owed.round().max(0.0) };
        self.owed -= ticks;
        ticks as u32
    }

    /// Seconds until the next tick.
    pub fn wait(&self) -> f64 {
        (0.5 - self.owed).max(0.0) / f64::from(TICKS_PER_SECOND)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_runs_at_one_speed_on_any_display() {
        for rate in [30, 50, 60, 75, 144, 240] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..=rate * 10).map(|frame| clock.due(f64::from(frame) / f64::from(rate))).sum();
            assert!(ticks.abs_diff(600) <= 1, "{ticks} ticks in 10 s at {rate} Hz");
        }
    }

    #[test]
    fn a_jittery_60_hz_display_gets_a_tick_every_frame() {
        let mut clock = Clock::default();
        clock.due(0.0);
        let jitter = |frame: i32| f64::from(frame * 7 % 5 - 2) / 1000.0;
        assert!((1..600).all(|frame| clock.due(f64::from(frame) / 60.0 + jitter(frame)) == 1));
    }
}
