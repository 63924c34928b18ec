//! Swarm with 100,000 enemies at 60 ticks a second: alone, watched with no page, and watched by a page.
//!
//! `cargo run --release -p inspect [-- memory]`. With `--no-default-features --features numbered` the game is built
//! with no inspector at all.

#[path = "../../workloads/src/harness.rs"]
#[expect(dead_code, reason = "only Swarm's rules use it here")]
mod harness;
#[cfg(feature = "watch")]
mod page;
#[path = "../../workloads/src/swarm/rules.rs"]
mod rules;
mod swarm;
#[cfg(feature = "watch")]
mod watched;
#[path = "../../workloads/src/swarm/with_statekit.rs"]
mod with_statekit;

fn main() {
    #[cfg(feature = "watch")]
    if std::env::args().any(|argument| argument == "memory") {
        return watched::memory();
    }
    for _ in 0..3 {
        swarm::time("no inspector", |swarm| swarm.tick());
        #[cfg(feature = "watch")]
        watched::time();
    }
}
