use std::time::{SystemTime, UNIX_EPOCH};
use tokio::time::Instant;

/// Wall time as of the start, carried on by the monotonic clock, so that it never jumps under a running tick.
#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    started_ms: i64,
}

impl Clock {
    pub fn start() -> Self {
        Clock { started: Instant::now(), started_ms: wall_ms() }
    }

    pub fn ms_at(self, instant: Instant) -> f64 {
        self.started_ms as f64 + (instant - self.started).as_secs_f64() * 1000.0
    }
}

/// Milliseconds since 1970.
pub fn wall_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
