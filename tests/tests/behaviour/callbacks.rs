//! A transition that a locked hook leads to is taken as soon as the hooks allow.

use crate::support::reloaded;

// Each hook of this name calls back once, with a `goto` to that state.
logged!(Mage, callbacks: Vec<(&'static str, MageState)>);

impl Mage {
    fn report(&mut self, hook: &'static str) {
        self.log.say(hook);
        while let Some(place) = self.callbacks.iter().position(|&(name, _)| name == hook) {
            let (_, target) = self.callbacks.remove(place);
            self.goto(target);
        }
    }
}

#[statekit::states]
mod mage {
    use super::*;

    impl Mage {
        fn changed(&mut self) {
            self.report("changed");
        }
    }

    #[state(initial)]
    impl Idle for Mage {}

    #[state]
    impl Casting for Mage {
        fn enter_family(&mut self) {
            self.report("+family");
        }
        fn enter(&mut self) {
            self.report("+Casting");
        }
        fn exit(&mut self) {
            self.report("-Casting");
        }
        fn exit_family(&mut self) {
            self.report("-family");
        }
    }

    #[state]
    impl Silenced for Mage {}

    #[state(region, within = Casting, default = Glowing)]
    impl Staff for Mage {}

    #[state(extends = Staff)]
    impl Glowing for Mage {
        fn enter(&mut self) {
            self.report("+Glowing");
        }
        fn exit(&mut self) {
            self.report("-Glowing");
        }
    }

    #[state(extends = Staff)]
    impl Dark for Mage {}
}

use mage::MageState::{self, *};

const ENTRY: &str = "changed, +family, +Casting, +Glowing";
const EXIT: &str = "-Glowing, -Casting, -family, changed";

#[test]
fn one_from_an_entry_hook_follows_the_whole_entry() {
    for hook in ["changed", "+family"] {
        let mut mage = Mage { callbacks: vec![(hook, Silenced)], ..Mage::default() };
        mage.goto(Casting);
        assert_eq!((mage.log.take(), reloaded(&mage.state).id()), (format!("{ENTRY}, {EXIT}"), Silenced));
    }
}

#[test]
fn one_from_an_exit_hook_follows_the_whole_exit() {
    for hook in ["-Glowing", "-family"] {
        let mut mage = Mage { callbacks: vec![(hook, Silenced)], ..Mage::default() };
        mage.goto(Casting);
        mage.goto(Idle);
        assert_eq!((mage.log.take(), mage.state.id()), (format!("{ENTRY}, {EXIT}, changed"), Silenced));
    }
}

#[test]
fn one_from_a_closing_region_into_that_region_does_nothing() {
    let mut mage = Mage { callbacks: vec![("-Glowing", Dark)], ..Mage::default() };
    mage.goto(Casting);
    mage.goto(Idle);
    assert_eq!((mage.log.take(), mage.state.id()), (format!("{ENTRY}, {EXIT}"), Idle));
}

#[test]
fn one_from_start_is_taken_before_that_returns() {
    let mut mage = Mage { state: statekit::State::new(Casting), callbacks: vec![("+family", Idle)], ..Mage::default() };
    mage.start();
    assert_eq!(mage.log.take(), format!("+family, +Casting, +Glowing, {EXIT}"));
}

#[test]
fn in_a_full_queue_one_gives_way_to_a_later_one_on_its_line() {
    let callbacks = [Casting, Silenced, Casting, Dark].map(|target| ("+family", target)).into();
    let mut mage = Mage { callbacks, ..Mage::default() };
    mage.goto(Casting);
    assert_eq!(mage.state.ids().collect::<Vec<_>>(), [Casting, Dark]);
}
