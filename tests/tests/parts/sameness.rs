//! A class in parts has the size and the saves of the same class in one module.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan(u8);

macro_rules! classes {
    (class { $($class:tt)* } own { $($own:tt)* } shared { $($shared:tt)* }) => {
        mod whole {
            logged!(Ogre);

            #[statekit::states(stack = 1)]
            pub mod ogre {
                use super::Ogre;
                use crate::sameness::Plan;

                const ROUNDS: u8 = 3;

                $($class)* $($own)* $($shared)*
            }

            pub fn life() -> Vec<(String, Vec<u8>)> {
                crate::sameness::live!(Ogre)
            }
        }

        mod cut {
            logged!(Ogre);

            #[statekit::states(stack = 1, parts(fear, combat))]
            pub mod ogre {
                use super::Ogre;

                $($class)*
            }

            #[statekit::part(of = ogre)]
            mod combat {
                use crate::sameness::Plan;

                const ROUNDS: u8 = 3;

                $($own)*
            }

            #[statekit::part]
            mod fear {
                use crate::sameness::*;

                $($shared)*
            }

            pub fn life() -> Vec<(String, Vec<u8>)> {
                crate::sameness::live!(Ogre)
            }
        }
    };
}

/// What is saved after each update, in text and in binary.
macro_rules! live {
    ($Class:ident) => {{
        let mut ogre = $Class::default();
        let tick = |_| {
            ogre.update(0.5);
            (
                serde_json::to_string(&ogre.state).unwrap() + &ogre.log.take(),
                postcard::to_allocvec(&ogre.state).unwrap(),
            )
        };
        (0..24).map(tick).collect()
    }};
}
use live;

classes! {
    class {
        #[state(initial, after(1.0, Melee))]
        impl Idle for Ogre {}
    }
    own {
        #[derive(Default, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct Melee {
            blows: u32,
        }

        #[state(after(2.0, push = Cowering))]
        impl Melee for Self {
            #[label]
            async fn begin(&mut self) {
                let plan: Plan = Plan(1);
                for round in 0..ROUNDS {
                    sleep(1.0).await;
                    self.state.data_mut::<Melee>().blows += 1;
                    self.log.say(round + plan.0);
                }
                self.goto(Idle);
            }
        }
    }
    shared {
        #[state]
        impl Cowering for Self {
            #[label]
            async fn begin(&mut self) {
                let plan: Plan = Plan(2);
                sleep(0.5).await;
                self.log.say(plan.0);
                self.pop_state();
            }
        }
    }
}

#[test]
fn the_size_is_the_same() {
    assert_eq!(size_of::<statekit::State<cut::Ogre>>(), size_of::<statekit::State<whole::Ogre>>());
}

#[test]
fn the_saves_are_the_same_in_every_tick() {
    let life = cut::life();
    assert!(life.iter().any(|(text, _)| text.contains("Cowering") && text.contains("plan")));
    assert_eq!(life, whole::life());
}
