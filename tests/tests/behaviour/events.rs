//! A script waits for a call of an `#[event]` function.

use statekit::{State, Stateful};

use crate::support::{Log, reloaded};

#[derive(Stateful, Default)]
pub struct Fencer<K: fencer::FencerKind = ()> {
    #[state]
    state: State<Self>,
    log: Log,
    pub kind: K,
}

#[statekit::states(open, stack = 1, derive(Clone, Debug, PartialEq, Serialize, Deserialize))]
pub mod fencer {
    use super::*;

    impl<K> Fencer<K> {
        #[event]
        #[switchable]
        pub fn bell(&mut self) {}

        #[event]
        pub fn whistle(&mut self) -> u8 {
            3
        }

        #[event]
        #[timer]
        fn gong(&mut self) {}

        pub fn deafen(&mut self) {
            disable!(bell);
        }

        #[latent]
        pub async fn bout(&mut self, _: f32) {
            called!(bell).await;
        }
    }

    #[state(initial)]
    impl<K> Listening for Fencer<K> {
        pub fn ring_through_global(&mut self) {
            global.bell();
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            loop {
                self.bell();
                self.bout(dt).await;
                self.log.say("bell");
            }
        }
    }

    #[state(extends = Listening, ignores(bell))]
    impl<K> Absent for Fencer<K> {}

    #[state]
    impl<K> Timing for Fencer<K> {
        #[label]
        async fn begin(&mut self, dt: f32) {
            loop {
                let heard = called!(whistle).within(2.0 * dt).await;
                self.log.say(heard);
            }
        }
    }

    #[state]
    impl<K> Resting for Fencer<K> {
        #[label]
        async fn begin(&mut self) {
            start_timer!(gong, 1.0);
            called!(gong).await;
            self.log.say("gong");
        }
    }

    #[state(after(1.5, Dazed))]
    impl<K> Lunging for Fencer<K> {
        #[label]
        async fn begin(&mut self) {
            called!(whistle).await;
            self.log.say("hit");
        }
    }

    #[state]
    impl<K> Dazed for Fencer<K> {
        fn bell(&mut self) {
            self.log.say("ears ring");
        }
    }
}

#[derive(Default)]
pub struct Champion;

#[statekit::states(extends = fencer)]
pub mod champion {
    use super::*;

    impl Fencer<Champion> {
        #[event]
        pub fn cheer(&mut self) {}
    }

    #[state(region, within = Listening, default = Waving)]
    impl Arm for Fencer<Champion> {}

    #[state(extends = Arm)]
    impl Waving for Fencer<Champion> {
        #[label]
        async fn begin(&mut self) {
            called!(bell).await;
            self.log.say("wave");
            called!(cheer).await;
            self.log.say("bow");
        }
    }
}

fn waiting_in(state: impl statekit::Target<Fencer>) -> Fencer {
    let mut fencer = Fencer::default();
    fencer.goto(state);
    fencer.update(1.0);
    fencer
}

#[test]
fn only_a_call_since_the_wait_began_counts_and_several_count_once() {
    let mut fencer = waiting_in(fencer::Listening);
    fencer.whistle();
    assert_eq!(ticks!(fencer, [1.0]), [""]);
    fencer.bell();
    fencer.bell();
    assert_eq!(ticks!(fencer, [0.0, 1.0]), ["bell", ""]);
}

#[test]
fn a_call_counts_whichever_version_runs() {
    let mut fencer = waiting_in(fencer::Absent);
    fencer.bell();
    assert_eq!(ticks!(fencer, [1.0]), ["bell"]);
    fencer.ring_through_global();
    assert_eq!(ticks!(fencer, [1.0]), ["bell"]);
}

#[test]
fn so_does_the_call_of_a_timer_function() {
    let mut fencer = waiting_in(fencer::Resting);
    assert_eq!(ticks!(fencer, [1.0; 2]), ["", "gong"]);
}

#[test]
fn a_call_does_not_count_while_the_function_is_off() {
    let mut fencer = waiting_in(fencer::Listening);
    fencer.deafen();
    fencer.bell();
    assert_eq!(ticks!(fencer, [1.0]), [""]);
}

#[test]
fn an_event_that_has_come_goes_before_an_after_that_falls_due_in_the_update() {
    let mut fencer = waiting_in(fencer::Lunging);
    fencer.whistle();
    assert_eq!(ticks!(fencer, [1.0]), ["hit"]);
    assert_eq!(fencer.state.name(), "Dazed");
}

#[test]
fn a_transition_forgets_the_call() {
    let mut fencer = waiting_in(fencer::Listening);
    fencer.bell();
    fencer.goto(fencer::Listening);
    assert_eq!(fencer.state, State::default());
    assert_eq!(ticks!(fencer, [1.0; 2]), ["", ""]);
}

#[test]
fn the_event_is_tried_before_the_time() {
    let mut fencer = waiting_in(fencer::Timing);
    assert_eq!(ticks!(fencer, [1.0; 3]), ["", "false", ""]);
    fencer.state = reloaded(&fencer.state);
    assert_eq!(fencer.whistle(), 3);
    assert_eq!(ticks!(fencer, [1.0; 2]), ["true", ""]);
}

#[test]
fn every_line_hears_it_under_a_pause_and_through_a_save() {
    use champion::ChampionClass;

    let mut champion = Fencer::<Champion>::default();
    champion.start();
    champion.update(1.0);
    champion.push_state(fencer::Dazed);
    champion.state = reloaded(&champion.state);
    champion.bell();
    champion.state = reloaded(&champion.state);
    assert_eq!(ticks!(champion, [1.0]), ["ears ring"]);
    champion.pop_state();
    let mut heard: Vec<_> = ticks!(champion, [1.0])[0].split(", ").map(str::to_owned).collect();
    heard.sort();
    assert_eq!(heard, ["bell", "wave"]);
    champion.cheer();
    assert_eq!(ticks!(champion, [1.0]), ["bow"]);
}

pub mod costs {
    macro_rules! class {
        ($Class:ident, $module:ident, $($wait:tt)*) => {
            #[derive(statekit::Stateful, Default)]
            pub struct $Class {
                #[state]
                pub state: statekit::State<Self>,
            }

            #[statekit::states]
            pub mod $module {
                #[state(initial)]
                impl Waiting for super::$Class {
                    #[event]
                    pub fn first(&mut self) {}
                    #[event]
                    pub fn second(&mut self) {}
                    #[label]
                    async fn begin(&mut self) { $($wait)* }
                }
            }
        };
    }

    class!(Deaf, deaf, next_update().await;);
    class!(Hearing, hearing, called!(first).await; called!(second).await; called!(first).await;);
    static_assertions::assert_eq_size!(Deaf, u16);
    static_assertions::assert_eq_size!(Hearing, u32);
}
