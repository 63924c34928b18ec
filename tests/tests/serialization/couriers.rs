//! Releases of one class whose scripts keep locals, make calls, and use timers and switches.

macro_rules! release {
    ($release:ident, $this:ident, $dt:ident, $house:ident, [$($mark:meta),*], $walk:block, $begin:block) => {
        pub mod $release {
            use statekit::{State, Stateful};

            #[derive(Stateful, Default)]
            pub struct Courier {
                #[state]
                pub state: State<Self>,
                pub log: Vec<String>,
            }

            #[statekit::states]
            pub mod courier {
                use super::*;

                impl Courier {
                    $(#[$mark])*
                    pub fn ring(&mut self) {
                        self.log.push("ring".into());
                    }
                    #[latent]
                    async fn walk(&mut $this, $house: u8, _: f32) $walk
                }

                #[state(initial)]
                impl Out for Courier {
                    #[label]
                    async fn begin(&mut $this, $dt: f32) $begin
                }
            }

            /// What it logs in the next updates of one second.
            pub fn story(state: State<Courier>) -> String {
                let mut courier = Courier { state, log: Vec::new() };
                (0..6).for_each(|_| courier.update(1.0));
                courier.log.join(" ")
            }
        }
    };
}

/// A release that differs from the first in the two lasting locals of `begin`, or in the waits of `walk`.
macro_rules! with_locals {
    ($release:ident, $first:ident: $First:ty, $second:ident: $Second:ty $(, $more:literal)?) => {
        release!($release, self, dt, house, [], {
            sleep(2.0).await;
            $(until($more).await;)?
            self.log.push(format!("at{house}"));
        }, {
            let $first: $First = 7;
            let $second: $Second = 8;
            self.log.push("start".into());
            for house in 1..=2 {
                self.walk(house, dt).await;
            }
            self.log.push(format!("{}{}", $first, $second));
        });
    };
}

with_locals!(first, bag: u8, tip: u8);
with_locals!(same, bag: u8, tip: u8);
with_locals!(renamed, sack: u8, tip: u8);
with_locals!(reordered, tip: u8, bag: u8);
with_locals!(retyped, bag: u16, tip: u8);
with_locals!(longer_call, bag: u8, tip: u8, true);

/// No local lasts in these.
macro_rules! with_calls {
    ($release:ident, [$($mark:meta),*], { $($start:tt)* } $(, $more:literal)?) => {
        release!($release, self, dt, house, [$($mark),*], {
            self.log.push(format!("to{house}"));
            sleep(4.0).await;
            $(until($more).await;)?
        }, {
            $($start)*
            self.walk(1, dt).await;
            self.log.push("home".into());
        });
    };
}

with_calls!(ringing, [timer], {
    start_timer!(ring, every = 4.0);
});
with_calls!(muted, [timer, switchable], {
    start_timer!(ring, 4.0);
    disable!(ring);
});
with_calls!(silent, [], {});
with_calls!(silent_and_longer, [], {}, true);

/// The state of a release after three updates of one second.
macro_rules! midway {
    ($release:ident) => {{
        let mut courier = $release::Courier::default();
        (0..3).for_each(|_| courier.update(1.0));
        courier.state
    }};
}
