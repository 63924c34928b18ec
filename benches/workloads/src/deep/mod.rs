//! A bot with four levels of states reacts to random events. Counted per event.
//!
//! ```text
//! MoveToGoal 0 { WithEnemy 1 { Fallback 2 { Retreating 3 }, Charging 4, VehicleCharging 5, Hunting 6 },
//!                NoEnemy 7 { Roaming 8 } }
//! NoGoal 9 { RestFormation 10 }
//! ```
//!
//! Each family that a transition leaves or enters tallies its number. statekit's classes are written
//! from the table in the package `trees`.

mod boxed;
mod by_hand;
mod statig_orders;
mod three_classes;
mod with_rust_fsm;
mod with_smlang;
mod with_statig;

use common::Tally;

use crate::events::{Event, Kind, Reacting, generated_classes, run};
use crate::harness::Workload;

generated_classes!(deep);

pub const WORKLOAD: Workload = Workload {
    name: "Deep",
    checksum: 0xd488_d568_42fc_0221,
    implementations: &[
        ("by hand", run::<by_hand::Bot>),
        ("statekit", run::<direct::Bot>),
        ("statekit, three classes", run::<three_classes::Bot>),
        ("statekit, outside helpers", run::<outside_helpers::Bot>),
        ("Box<dyn State>", run::<boxed::Bot>),
        ("statig", statig_orders::run_all),
        ("smlang", run::<with_smlang::Bot>),
        ("rust-fsm", run::<with_rust_fsm::Bot>),
    ],
};

/// For the flattened machines, which must list the families that each transition leaves and enters.
macro_rules! cross {
    ($tally:expr, [$($left:literal),*], [$($entered:literal),*]) => {{
        $($tally.exit($left);)*
        $($tally.enter($entered);)*
    }};
}
use cross;

fn tally_in_roaming() -> Tally {
    let mut tally = Tally::default();
    cross!(tally, [], [0, 7, 8]);
    tally
}
