//! The bounds on what the server takes in, and on what watching keeps or spends.

use std::time::Duration;

pub const CONNECTIONS: usize = 64;
/// For one request and its answer.
pub const CONNECTION_TIME: Duration = Duration::from_secs(15);
pub const HEAD_BYTES: usize = 16 << 10;
pub const BODY_BYTES: usize = 1 << 20;
pub const SHORTEST_TOKEN: usize = 8;

/// A hidden tab may ask for the status only once a minute.
pub const PAGE_STAYS_OPEN: Duration = Duration::from_secs(90);
/// How long the page waits for the game to come round to a call.
pub const GAME_ANSWERS: Duration = Duration::from_secs(2);
/// How long a tick waits to learn whether it has hit a stop.
pub const STOPS_ARE_CHECKED: Duration = Duration::from_millis(250);
/// A game with more objects than this is left alone until a page is open.
pub const SMALL_GAME: usize = 2_000;
/// After a census, the next waits for this many times as long as it took.
pub const CENSUS_REST: u32 = 120;

pub const TRANSITIONS_IN_A_TICK: usize = 50_000;
pub const TICKS_IN_FLIGHT: usize = 16;
pub const RECENT_TRANSITIONS: usize = 50_000;
/// Beside those, each object keeps its own last few: its share of this many, within these bounds.
pub const OWN_TRANSITIONS: usize = 400_000;
pub const OWN_TRANSITIONS_EACH: (usize, usize) = (4, 256);
/// How many kinds of transition are remembered, so that their like can share them.
pub const STEPS: usize = 20_000;

pub const STOPS: usize = 64;
pub const LISTED_OBJECTS: usize = 500;
pub const OFFERED_IDS: usize = 50;
pub const LISTED_TRANSITIONS: usize = 5_000;
pub const DEBUG_BYTES: usize = 20_000;
