//! Times whole ticks of an `App`, and fails if two entrants end with different checksums.
//!
//! `cargo run --release -p statekit-bevy-bench [WORD]` runs the rows whose names have that word.

mod by_hand;
mod with_gearbox;
mod with_statekit;
mod work;

use std::env;
use std::time::Instant;

use work::{Chasers, Entrant, Work};

/// An unoptimized build is good only for the checksums.
const GUARDS: usize = if cfg!(debug_assertions) { 200 } else { 100_000 };
/// Long enough for the guards to fall out of step.
const WARM_UP: usize = 200;
const ROUNDS: usize = 41;
/// Entrants take turns of this many ticks, of which the quickest counts: the first finds the caches cold.
const TURN: usize = 8;

type Build = fn(Work) -> Entrant;

fn main() {
    let active = Work {
        guards: GUARDS,
        squad: 1,
        resting_in_ten: 0,
        stay: 64,
        is_reported: false,
        is_parallel: false,
        walks: false,
        is_filtered: false,
    };
    let (resting, heavy) = (Work { resting_in_ten: 9, ..active }, Work { stay: 4, ..active });
    let (by_hand, gearbox): (Build, Build) = (by_hand::entrant, with_gearbox::entrant);
    let rows = [
        ("moving a `Transform`", Work { walks: true, ..active }, "by hand", by_hand),
        ("moving a `Transform`, on all cores", Work { walks: true, is_parallel: true, ..active }, "by hand", by_hand),
        ("all active", active, "by hand", by_hand),
        ("all active", Work { is_reported: true, ..active }, "by hand, with messages", by_hand),
        ("all active, in squads", Work { squad: 100, ..active }, "by hand", by_hand),
        ("all active, on all cores", Work { is_parallel: true, ..active }, "by hand", by_hand),
        ("nine in ten resting", resting, "by hand", by_hand),
        ("nine in ten resting, in squads", Work { squad: 100, ..resting }, "by hand", by_hand),
        ("heavy transitions", heavy, "by hand", by_hand),
        ("heavy transitions, one filter", Work { is_filtered: true, ..heavy }, "by hand", by_hand),
        ("all active", active, "bevy_gearbox", gearbox),
    ];

    let word = env::args().nth(1).unwrap_or_default();
    println!(
        "| Work | Against | Its µs | statekit's µs | Ratio | Median ratio | Checksum |\n|---|---|--:|--:|--:|--:|---|"
    );
    for (name, work, rival, build) in rows {
        let row = format!("{name} | {rival}");
        if row.contains(&word) {
            println!("| {row} | {} |", race([build(work), with_statekit::entrant(work)]));
        }
    }
}

fn race(mut entrants: [Entrant; 2]) -> String {
    entrants.iter_mut().for_each(|entrant| (0..WARM_UP).for_each(|_| entrant.app.update()));
    let rounds: Vec<_> = (0..ROUNDS).map(|_| entrants.each_mut().map(turn)).collect();
    let [theirs, ours] = [0, 1].map(|entrant| rounds.iter().map(|round| round[entrant]).fold(f64::MAX, f64::min));
    let mut ratios: Vec<_> = rounds.iter().map(|[theirs, ours]| ours / theirs).collect();
    ratios.sort_by(f64::total_cmp);

    let [expected, found] = entrants.map(|Entrant { mut app, checksum }| {
        checksum(app.world_mut()).wrapping_add(app.world().resource::<Chasers>().0)
    });
    assert_eq!(found, expected, "the entrants did different work");
    format!("{theirs:.0} | {ours:.0} | {:.3} | {:.3} | {found:016x}", ours / theirs, ratios[ROUNDS / 2])
}

/// Microseconds for a tick.
fn turn(entrant: &mut Entrant) -> f64 {
    let tick = |_| {
        let start = Instant::now();
        entrant.app.update();
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..TURN).map(tick).fold(f64::MAX, f64::min)
}
