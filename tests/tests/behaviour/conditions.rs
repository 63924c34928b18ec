//! Automatic transitions by condition.

use statekit::State;

logged!(Sentry, facts: Vec<&'static str>, noise: Option<i32>);

impl Sentry {
    fn knows(&self, fact: &str) -> bool {
        self.log.say(fact);
        self.facts.contains(&fact)
    }
}

#[statekit::states]
mod sentry {
    use super::*;

    impl Sentry {
        #[transition(to = Dead)]
        fn is_slain(&self) -> bool {
            self.knows("slain")
        }
    }

    #[state(initial)]
    impl Watch for Sentry {
        #[transition(to = Fight)]
        fn sees_enemy(&self) -> bool {
            self.knows("enemy")
        }
        #[transition(to = Doze)]
        fn is_tired(&self) -> bool {
            self.knows("tired")
        }
        #[transition]
        fn hears_noise(&self) -> Option<Search> {
            Some(Search { at: self.noise? })
        }
    }

    #[state(extends = Watch)]
    impl Doze for Sentry {
        #[transition(to = Watch)]
        fn is_prodded(&self) -> bool {
            self.knows("prodded")
        }
    }

    #[state(extends = Watch)]
    impl Blind for Sentry {
        #[transition(to = Fight)]
        fn sees_enemy(&self) -> bool {
            self.knows("close") && super.sees_enemy()
        }
    }

    #[state(extends = Watch)]
    impl Jumpy for Sentry {
        fn sees_enemy(&self) -> bool {
            true
        }
    }

    #[state(extends = Watch, ignores(sees_enemy, hears_noise))]
    impl Drunk for Sentry {}

    pub struct Search {
        pub at: i32,
    }

    #[state]
    impl Search for Sentry {}

    #[state]
    impl Fight for Sentry {
        #[transition(to = Fight)]
        fn finds_another(&self) -> bool {
            self.knows("another")
        }
        fn enter(&mut self) {
            self.log.say("charge");
        }
        fn update(&mut self, _: f32) {
            self.log.say("swing");
        }
    }

    #[state]
    impl Dead for Sentry {}

    #[state(extends = Dead)]
    impl Buried for Sentry {}
}

use sentry::SentryState::{self, *};

fn step(from: SentryState, facts: &[&'static str]) -> (SentryState, String) {
    let mut sentry = Sentry { state: State::new(from), facts: facts.into(), ..Sentry::default() };
    sentry.update(1.0);
    (sentry.state.id(), sentry.log.take())
}

#[test]
fn global_conditions_come_first_then_the_lookup_order_then_source_order() {
    assert_eq!(step(Watch, &[]), (Watch, "slain, enemy, tired".into()));
    assert_eq!(step(Watch, &["tired", "enemy", "slain"]), (Dead, "slain".into()));
    assert_eq!(step(Doze, &["enemy", "prodded"]), (Watch, "slain, prodded".into()));
}

#[test]
fn one_transition_is_taken_and_the_new_state_is_updated() {
    assert_eq!(step(Doze, &["enemy", "another"]), (Fight, "slain, prodded, enemy, charge, swing".into()));
}

#[test]
fn candidates_from_outside_the_targets_family_are_skipped() {
    assert_eq!(step(Doze, &["tired"]), (Doze, "slain, prodded, enemy".into()));
    assert_eq!(step(Buried, &["slain"]), (Buried, String::new()));
}

#[test]
fn a_state_may_enter_itself_again() {
    assert_eq!(step(Fight, &["another"]), (Fight, "slain, another, charge, swing".into()));
}

#[test]
fn a_derived_block_overrides_a_condition_by_name() {
    assert_eq!(step(Blind, &["enemy"]), (Blind, "slain, close, tired".into()));
    assert_eq!(step(Blind, &["enemy", "close"]).0, Fight);
    assert_eq!(step(Jumpy, &[]).0, Fight);
    assert_eq!(step(Drunk, &["enemy"]), (Drunk, "slain, tired".into()));
}

#[test]
fn a_condition_supplies_the_targets_data() {
    let mut sentry = Sentry { noise: Some(12), ..Sentry::default() };
    sentry.update(0.0);
    assert_eq!(sentry.state.data::<sentry::Search>().at, 12);
}
