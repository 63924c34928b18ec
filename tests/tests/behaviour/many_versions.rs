//! The short versions of a function that has many become arms of its `match`. Nothing may show it.

use std::rc::Rc;

use crate::support::Log;

pub struct Noisy(&'static str, Rc<Log>);

impl Drop for Noisy {
    fn drop(&mut self) {
        self.1.say(self.0);
    }
}

mod functions {
    use super::*;

    const fn count() -> u32 {
        100
    }

    logged!(Dial);

    #[statekit::states]
    mod dial {
        use super::*;

        impl Dial {
            pub fn turn(&mut self, count: u32) {
                self.log.say(format!("global {count}"));
            }
            pub fn take(&mut self, _first: Noisy, _second: Noisy) {}
        }

        #[state(initial)]
        impl Renames for Dial {
            fn turn(&mut self, clicks: u32) {
                self.log.say(clicks + count());
            }
            fn take(&mut self, _kept: Noisy, _: Noisy) {
                self.log.say("body");
            }
        }
        #[state]
        impl Mutates for Dial {
            fn turn(&mut self, mut count: u32) {
                count += 1;
                self.log.say(count);
            }
            fn take(&mut self, _: Noisy, _kept: Noisy) {
                self.log.say("body");
            }
        }
        #[state]
        impl Returns for Dial {
            fn turn(&mut self, count: u32) {
                if count > 0 {
                    return self.log.say("early");
                }
                self.log.say("late");
            }
            fn take(&mut self, first: Noisy, _: Noisy) {
                drop(first);
                self.log.say("body");
            }
        }
        #[state(extends = Mutates)]
        impl Inherits for Dial {
            fn turn(&mut self, count: u32) {
                super.turn(count * 2);
                global.turn(count);
            }
            fn take(&mut self, _: Noisy, _: Noisy) {}
        }
        #[state]
        impl Leaves for Dial {
            fn turn(&mut self, count: u32) {
                self.goto(Mutates);
                self.log.say(format!("{} {count}", self.state.name()));
            }
            fn take(&mut self, _: Noisy, _: Noisy) {}
        }
        #[state(extends = Renames)]
        impl Shares for Dial {}
        #[state]
        impl Matches for Dial {
            fn turn(&mut self, all @ 0..: u32) {
                self.log.say(all);
            }
            fn take(&mut self, _: Noisy, _: Noisy) {}
        }
        #[state(ignores(turn))]
        impl Ignores for Dial {
            fn take(&mut self, _: Noisy, _: Noisy) {}
        }
        #[state(abstract)]
        impl Unused for Dial {
            fn turn(&mut self, _: u32) {}
        }
    }

    fn dial_in(state: dial::DialState) -> Dial {
        Dial { state: statekit::State::new(state), log: Log::default() }
    }

    #[test]
    fn each_state_runs_its_version_with_its_own_names() {
        let logs = dial::DialState::ALL.iter().map(|&state| {
            let mut dial = dial_in(state);
            dial.turn(3);
            dial.log.take()
        });
        assert_eq!(logs.collect::<Vec<_>>(), ["103", "4", "early", "7, global 3", "Mutates 3", "103", "3", ""]);
    }

    #[test]
    fn arguments_are_dropped_last_to_first() {
        use dial::DialState::*;
        for (state, expected) in [(Renames, "second, first"), (Mutates, "second, first"), (Returns, "first, second")] {
            let log = Rc::new(Log::default());
            dial_in(state).take(Noisy("first", log.clone()), Noisy("second", log.clone()));
            assert_eq!(log.take(), expected, "{state}");
        }
    }
}

mod hooks {
    /// Each `self` that this macro writes is another variable than the `self`s that it is given.
    macro_rules! ring {
        ($($State:ident)* ; $($block:item)*) => {
            #[statekit::states(context = Vec<String>)]
            mod ring {
                use super::*;

                $(
                    #[state]
                    impl $State for Ring {
                        fn enter(&mut self, from: Option<RingState>, said: &mut Vec<String>) {
                            said.push(format!("{from:?} to {}", self.state.name()));
                        }
                        fn exit(&mut self, _: &mut Vec<String>) {
                            self.exits += 1;
                        }
                        fn update(&mut self, dt: f32, cx: &mut Vec<String>) {
                            cx.push(format!("{} {dt}", stringify!($State)));
                        }
                    }
                )*
                $($block)*
            }
        };
    }

    #[derive(statekit::Stateful, Default)]
    pub struct Ring {
        #[state]
        state: statekit::State<Self>,
        exits: u32,
    }

    // Enough states that transitions are shared, which is when `enter` and `exit` have arms.
    ring! {
        A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 C0 C1 C2 C3 C4 C5 C6 C7 C8 C9
        D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 E0 E1 E2 E3 E4 E5 E6 E7 E8 E9;

        #[state(initial, extends = A0)]
        impl Start for Ring {
            fn exit(&mut self, to: RingState, cx: &mut Vec<String>) {
                cx.push(format!("leaving for {to}"));
                super.exit(cx);
            }
            fn update(&mut self, _: f32, cx: &mut Vec<String>) {
                self.goto(C3, cx);
            }
        }
    }

    #[test]
    fn hooks_get_their_arguments_whoever_wrote_them() {
        let (mut ring, mut said) = (Ring::default(), Vec::new());
        ring.start(&mut said);
        ring.update(1.0, &mut said);
        ring.update(0.5, &mut said);
        ring.goto(ring::E9, &mut said);
        assert_eq!(said, ["None to Start", "leaving for C3", "Some(Start) to C3", "C3 0.5", "Some(C3) to E9"]);
        assert_eq!(ring.exits, 2);
    }
}
