//! The room that locals, calls and switches take, and that none of them allocates.

use std::hint::black_box;

use statekit::{Destination, State, Stateful};
use static_assertions::{assert_eq_size, const_assert};

type Block = [u8; 100];

macro_rules! class {
    ($Class:ident, $module:ident, { $($item:item)* }) => {
        #[derive(Stateful, Default)]
        pub struct $Class {
            #[state]
            pub state: State<Self>,
        }

        #[statekit::states]
        pub mod $module {
            use super::*;

            $($item)*
        }
    };
}

class!(Bare, bare, {
    #[state(initial)]
    impl First for Bare {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
        }
    }
});

class!(Brief, brief, {
    #[state(initial)]
    impl First for Brief {
        #[label]
        async fn begin(&mut self, _: f32) {
            let block: Block = [0; 100];
            black_box(block);
            sleep(1.0).await;
        }
    }
});
assert_eq_size!(State<Brief>, State<Bare>);

class!(Shared, shared, {
    #[state(initial)]
    impl First for Shared {
        #[label]
        async fn begin(&mut self, _: f32) {
            {
                let block: Block = [0; 100];
                sleep(1.0).await;
                black_box(block);
            }
            let other: Block = [0; 100];
            sleep(1.0).await;
            black_box(other);
        }
    }
    #[state]
    impl Second for Shared {
        #[label]
        async fn begin(&mut self, _: f32) {
            let block: Block = [0; 100];
            sleep(1.0).await;
            black_box(block);
        }
    }
});
const_assert!(size_of::<State<Shared>>() <= size_of::<State<Bare>>() + 104);

class!(Calling, calling, {
    #[state(initial)]
    impl First for Calling {
        #[latent]
        async fn one(&mut self, block: Block, _: f32) {
            sleep(1.0).await;
            black_box(block);
        }
        #[latent]
        async fn other(&mut self, block: Block, _: f32) {
            sleep(1.0).await;
            black_box(block);
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.one([0; 100], dt).await;
            self.other([1; 100], dt).await;
        }
    }
});
const_assert!(size_of::<State<Calling>>() <= size_of::<State<Bare>>() + 108);

class!(Switched, switched, {
    #[state(initial)]
    impl First for Switched {
        #[switchable]
        pub fn a(&self) {}
        #[switchable]
        pub fn b(&self) {}
        #[switchable]
        pub fn c(&self) {}
    }
    #[state]
    impl Second for Switched {}
});
assert_eq_size!(State<Switched>, [u8; 2]);

#[derive(Stateful, Default)]
pub struct Bee {
    #[state]
    state: State<Self>,
    next: Destination<Self>,
    honey: u32,
    buzzes: u32,
}

#[statekit::states]
mod bee {
    use super::*;

    #[state(initial)]
    impl Foraging for Bee {
        #[timer]
        #[switchable]
        fn buzz(&mut self) {
            self.buzzes += 1;
            disable!(buzz);
        }
        #[latent]
        async fn sip(&mut self, amount: u32, _: f32) -> u32 {
            until(false).within(1.0).await;
            amount
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            start_timer!(buzz, every = 1.0);
            for flower in 1..=3 {
                self.honey += self.sip(flower, dt).await;
            }
            self.next = at!(Foraging, rest).into();
            self.goto(statekit::stay(self.next));
        }
        #[label]
        async fn rest(&mut self, _: f32) {
            self.honey *= 10;
        }
    }
}

#[test]
fn scripts_timers_and_switches_allocate_nothing() {
    let mut bee = Bee::default();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..10 {
            bee.update(1.0);
            bee.state = black_box(bee.state.clone());
        }
    });
    assert_eq!((allocations.count_total, bee.honey, bee.buzzes), (0, 60, 1));
}
