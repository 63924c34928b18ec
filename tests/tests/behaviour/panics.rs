//! A panic in any handler leaves a working object, and all data is dropped exactly once.

use std::cell::Cell;
use std::rc::Rc;

use statekit::{Id, State, Stateful};

use crate::support::panic_message;

/// Counts its drops.
pub struct Token(Rc<Cell<u32>>);

impl Drop for Token {
    fn drop(&mut self) {
        self.0.set(self.0.get() + 1);
    }
}

#[derive(Default)]
struct Mint(Vec<Rc<Cell<u32>>>);

impl Mint {
    fn token(&mut self) -> Token {
        self.0.push(Rc::default());
        Token(self.0[self.0.len() - 1].clone())
    }

    fn drops(&self) -> Vec<u32> {
        self.0.iter().map(|count| count.get()).collect()
    }
}

/// Panics once, in the handler that it names.
#[derive(Default)]
pub struct Fault(Cell<&'static str>);

impl Fault {
    fn reach(&self, handler: &str) {
        if self.0.get() == handler {
            panic!("{}", self.0.take());
        }
    }
}

/// `$extra` decides whether the hooks can reach `goto`, and so whether the class has a guard.
macro_rules! suite {
    ($name:ident, |$this:ident| $extra:expr) => {
        mod $name {
            use super::*;

            #[derive(Stateful)]
            pub struct Rig {
                #[state]
                state: State<Self>,
                fault: Fault,
            }

            #[statekit::states]
            mod rig {
                use super::*;

                pub struct Root(pub Token);
                pub struct Left(pub Token);
                pub struct Right(pub Token);

                impl Rig {
                    fn changed(&mut self, _: Id<Self>, _: Id<Self>) {
                        self.fault.reach("changed");
                    }
                }

                #[state(initial)]
                impl Parked for Rig {
                    fn enter(&mut $this) {
                        $extra;
                    }
                }

                #[state]
                impl Root for Rig {
                    #[transition(to = Parked)]
                    fn is_done(&self) -> bool {
                        self.fault.reach("condition");
                        false
                    }
                    fn enter(&mut self) {
                        self.fault.reach("enter");
                    }
                    fn exit(&mut self) {
                        self.fault.reach("exit");
                    }
                    fn update(&mut self, _: f32) {
                        self.fault.reach("update");
                    }
                    #[label]
                    async fn begin(&mut self, _: f32) {
                        self.fault.reach("label");
                        sleep(1.0).await;
                        self.goto(Parked);
                    }
                }

                #[state(extends = Root)]
                impl Left for Rig {
                    fn exit_family(&mut self) {
                        self.fault.reach("exit_family");
                    }
                }

                #[state(extends = Root)]
                impl Right for Rig {
                    fn enter_family(&mut self) {
                        self.fault.reach("enter_family");
                    }
                }
            }

            use rig::*;

            #[test]
            fn every_handler_may_panic() {
                let (before, after) = (("Left", [0, 0, 1]), ("Right", [0, 1, 0]));
                let cases = [("exit", before), ("exit_family", before)].into_iter().chain(
                    ["changed", "enter_family", "enter", "condition", "update", "label"].map(|name| (name, after)),
                );
                for (handler, (state, drops)) in cases {
                    let mut mint = Mint::default();
                    let first = State::new((Root(mint.token()), Left(mint.token())));
                    let mut rig = Rig { state: first, fault: Fault(Cell::new(handler)) };
                    let message = panic_message(|| {
                        rig.goto(Right(mint.token()));
                        rig.update(1.0);
                    });
                    assert_eq!((message.as_str(), rig.state.name(), mint.drops()), (handler, state, drops.into()));
                    assert_eq!(rig.state.data::<Root>().0.0.get(), 0);

                    rig.goto(Left(mint.token()));
                    assert_eq!(rig.state.data::<Left>().0.0.get(), 0);
                    rig.goto(Right(mint.token()));
                    assert_eq!(rig.state.data::<Right>().0.0.get(), 0);
                    rig.update(1.0);
                    rig.update(1.0);
                    assert_eq!((rig.state.name(), mint.drops()), ("Parked", vec![1; 5]), "after {handler}");
                }
            }

            #[test]
            fn the_hooks_of_start_may_panic() {
                for handler in ["enter_family", "enter"] {
                    let mut mint = Mint::default();
                    let state = State::new((Root(mint.token()), Right(mint.token())));
                    let mut rig = Rig { state, fault: Fault(Cell::new(handler)) };
                    assert_eq!(panic_message(|| rig.start()), handler);
                    rig.goto(Left(mint.token()));
                    assert_eq!(mint.drops(), [0, 1, 0]);
                    drop(rig);
                    assert_eq!(mint.drops(), [1, 1, 1]);
                }
            }
        }
    };
}

suite!(without_a_guard, |self| self.fault.reach("parked"));
suite!(with_a_guard, |self| _ = std::hint::black_box(self));

#[derive(Stateful)]
pub struct Detour {
    #[state]
    state: State<Self>,
    fault: Fault,
}

#[statekit::states]
mod detour {
    use super::*;

    pub struct Start(pub Token);
    pub struct Goal(pub Token);

    #[state(initial)]
    impl Start for Detour {
        fn exit(&mut self) {
            self.goto(Ditch);
            self.fault.reach("after the redirect");
        }
    }

    #[state]
    impl Goal for Detour {}

    #[state]
    impl Ditch for Detour {
        fn enter(&mut self) {
            self.fault.reach("in the redirect");
        }
    }
}

#[test]
fn a_redirect_drops_the_outer_target_once_even_if_it_panics() {
    for place in ["in the redirect", "after the redirect"] {
        let mut mint = Mint::default();
        let mut object = Detour { state: State::new(detour::Start(mint.token())), fault: Fault(Cell::new(place)) };
        assert_eq!(object.state.data::<detour::Start>().0.0.get(), 0);
        assert_eq!(panic_message(|| object.goto(detour::Goal(mint.token()))), place);
        assert_eq!((object.state.name(), mint.drops()), ("Ditch", vec![1, 1]));
        object.goto(detour::Goal(mint.token()));
        assert_eq!(object.state.data::<detour::Goal>().0.0.get(), 0);
    }
}
