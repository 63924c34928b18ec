//! statig's macro numbers the states in a random order each time that it runs, and the order moves its count by up to
//! seven instructions. So the same source is expanded eight times, and the figure is their mean.
#![expect(clippy::duplicate_mod, reason = "each copy is another draw")]

use super::{Event, Kind, Reacting, Tally, run};
use crate::harness::Outcome;

macro_rules! orders {
    ($($other:ident)*) => {
        $(
            #[path = "with_statig.rs"]
            mod $other;
        )*

        pub fn run_all() -> Outcome {
            let mut total = run::<super::with_statig::Machine>();
            for outcome in [$(run::<$other::Machine>()),*] {
                assert_eq!(outcome.checksum, total.checksum);
                total.operations += outcome.operations;
                total.elapsed += outcome.elapsed;
            }
            total
        }
    };
}

orders!(second third fourth fifth sixth seventh eighth);
