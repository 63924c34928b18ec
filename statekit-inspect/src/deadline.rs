//! When the page stops waiting for a call to begin.
//!
//! A debugger stops the server with the game, and the system keeps the calls that come meanwhile. The page has
//! reported those as failed, so they must not run when the game goes on.

use std::time::{Duration, SystemTime};

/// In milliseconds on the game's clock, which each status tells the page: a browser's own may differ.
#[derive(Clone, Copy)]
pub struct Deadline(pub Option<u64>);

impl Deadline {
    pub fn now() -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
    }

    pub fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| Duration::from_millis(end.saturating_sub(Self::now())))
    }

    pub fn check(self) -> Result<(), String> {
        if self.left().is_zero() { Err("the game came to this too late, and has not done it".into()) } else { Ok(()) }
    }
}
