//! An unoptimized build must not copy the transition into each `goto`, which takes some 12 kB of stack for each.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
struct Juggler {
    #[state]
    state: State<Self>,
    entries: u32,
}

macro_rules! four_times {
    ($($code:tt)*) => { $($code)* $($code)* $($code)* $($code)* };
}

#[statekit::states(stack = 2)]
mod juggler {
    use super::*;

    #[state(initial)]
    impl Standing for Juggler {
        fn enter(&mut self) {
            self.entries += 1;
        }
    }

    #[state(region, within = Standing, default = Empty)]
    impl Hands for Juggler {}

    #[state(extends = Hands)]
    impl Empty for Juggler {}
}

#[test]
fn a_function_with_many_gotos_fits_a_small_stack() {
    let juggle = || {
        let mut juggler = Juggler::default();
        four_times!(four_times!(four_times!(juggler.goto(juggler::Standing););););
        juggler.entries
    };
    assert_eq!(std::thread::Builder::new().stack_size(128 << 10).spawn(juggle).unwrap().join().unwrap(), 64);
}
