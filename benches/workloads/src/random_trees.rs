//! Seeded random trees of states get Deep's events. Counted per event.
//!
//! The build script writes each as a statekit class, and flattened as Deep is by hand.

use crate::events::{generated_classes, run};
use crate::harness::Workload;

macro_rules! trees {
    ($($tree:ident $name:literal $checksum:literal,)*) => {
        $(mod $tree {
            super::generated_classes!($tree);

            pub mod by_hand {
                use common::Tally;

                use crate::events::{Event, Kind, Reacting};

                include!(concat!(env!("OUT_DIR"), "/", stringify!($tree), "_flattened.rs"));
            }
        })*

        pub const WORKLOADS: &[Workload] = &[$(Workload {
            name: $name,
            checksum: $checksum,
            implementations: &[
                ("by hand", run::<$tree::by_hand::Bot>),
                ("statekit", run::<$tree::direct::Bot>),
                ("statekit, outside helpers", run::<$tree::outside_helpers::Bot>),
            ],
        }),*];
    };
}

trees! {
    tree_10 "Tree 10" 0x64bb_70b3_9c59_f661,
    tree_14 "Tree 14" 0xa66d_2f8f_02e9_0c25,
    tree_20 "Tree 20" 0x20f2_e13f_92f1_9d08,
    tree_25 "Tree 25" 0x8ae4_ffd4_9912_200d,
    tree_30 "Tree 30" 0x9f1d_56d8_12ad_88d0,
}
