//! A region never decides for its host.

use statekit::State;

use crate::support::panic_message;

#[derive(statekit::Stateful)]
pub struct Hero {
    #[state]
    state: State<Self>,
    holds: &'static [&'static str],
    copies: Vec<State<Self>>,
}

#[statekit::states]
mod hero {
    use super::*;

    #[derive(Clone, Default)]
    pub struct Alive(pub u8);
    #[derive(Clone)]
    pub struct Cast(pub u8);

    impl Hero {
        #[transition(to = Reloading)]
        fn is_empty(&self) -> bool {
            self.holds.contains(&"empty")
        }
        fn exit_hook(&mut self, name: &str) {
            self.copies.push(self.state.clone());
            assert!(!self.holds.contains(&name), "{name} fails");
        }
    }

    #[state(initial)]
    impl Alive for Hero {
        #[transition(to = Dead)]
        fn jumps(&self) -> bool {
            self.holds.contains(&"jump")
        }
        #[transition(to = Dead)]
        fn quits(&self) -> bool {
            self.holds.contains(&"back")
        }
        fn exit(&mut self) {
            self.exit_hook("Alive");
        }
        fn exit_family(&mut self) {
            self.exit_hook("family");
        }
    }

    #[state]
    impl Dead for Hero {}

    #[state(region, within = Alive, default = Loaded)]
    impl Gun for Hero {}

    #[state(extends = Gun)]
    impl Loaded for Hero {
        pub fn backfire(&mut self) {
            self.goto(Dead);
            self.goto(Reloading);
        }
        #[transition(to = Aiming)]
        fn aims(&self) -> bool {
            self.holds.contains(&"aim")
        }
        fn exit(&mut self) {
            self.exit_hook("Loaded");
        }
    }

    #[state(extends = Gun)]
    impl Aiming for Hero {
        #[transition(to = Loaded)]
        fn lowers(&self) -> bool {
            self.holds.contains(&"back")
        }
    }

    #[state(extends = Gun, after(1.0, Loaded))]
    impl Reloading for Hero {}

    #[state]
    impl Fishing for Hero {}

    #[state(region, within = Fishing, default = Cast)]
    impl Rod for Hero {}

    #[state(extends = Rod)]
    impl Cast for Hero {}
}

use hero::*;

impl Hero {
    fn started(holds: &'static [&'static str]) -> Self {
        let mut hero = Self { state: State::default(), holds, copies: Vec::new() };
        hero.start();
        hero
    }

    fn names(&self) -> Vec<&'static str> {
        self.state.ids().map(|id| id.name()).collect()
    }

    fn names_after(&mut self, holds: &'static [&'static str]) -> Vec<&'static str> {
        self.holds = holds;
        self.update(1.0);
        self.names()
    }
}

#[test]
fn nothing_of_a_closed_region_brings_its_host_back() {
    let mut hero = Hero::started(&[]);
    hero.backfire();
    assert_eq!(hero.names_after(&["empty"]), ["Dead"]);
    hero.goto(Reloading);
    assert_eq!(hero.names(), ["Alive", "Reloading"]);
}

#[test]
fn a_host_moves_in_the_same_update_as_its_region() {
    assert_eq!(Hero::started(&[]).names_after(&["aim", "jump"]), ["Dead"]);
    assert_eq!(Hero::started(&[]).names_after(&["empty", "jump"]), ["Dead"]);
    let mut hero = Hero::started(&[]);
    hero.goto(Reloading);
    assert_eq!(hero.names_after(&["back"]), ["Dead"]);
}

#[test]
fn a_test_that_a_region_and_its_host_both_have_is_answered_by_the_region() {
    let mut hero = Hero::started(&[]);
    hero.goto(Aiming);
    assert_eq!(hero.names_after(&["back"]), ["Alive", "Loaded"]);
    assert_eq!(hero.names_after(&["back"]), ["Dead"]);

    hero.goto(Aiming);
    assert_eq!(hero.names_after(&["back", "jump"]), ["Dead"]);
}

#[test]
fn a_host_needs_the_data_of_its_regions_before_any_hook() {
    let mut hero = Hero::started(&[]);
    assert!(!hero.state.can_enter(HeroState::Fishing));
    assert!(panic_message(|| hero.goto(Fishing)).contains("`Cast`"));
    assert_eq!((hero.names(), hero.copies.len()), (vec!["Alive", "Loaded"], 0));
    hero.goto(Cast(3));
    assert_eq!((hero.names(), hero.state.data::<Cast>().0), (vec!["Fishing", "Cast"], 3));
}

#[test]
fn a_hosts_data_can_be_supplied_with_a_regions_state() {
    let mut hero = Hero::started(&[]);
    hero.goto((Alive(3), Aiming));
    assert_eq!((hero.state.data::<Alive>().0, hero.names()), (3, vec!["Alive", "Aiming"]));
    hero.goto(Dead);
    hero.goto((Alive(5), Reloading));
    assert_eq!((hero.state.data::<Alive>().0, hero.names()), (5, vec!["Alive", "Reloading"]));
}

#[test]
fn after_a_panic_in_any_hook_a_host_has_its_regions() {
    for failing in [&["Loaded"], &["Alive"], &["family"]] {
        let mut hero = Hero::started(failing);
        assert!(panic_message(|| hero.goto(Dead)).contains(failing[0]));
        assert_eq!(hero.names_after(&["aim"]), ["Alive", "Aiming"], "{failing:?}");
    }
}

#[test]
fn so_it_has_in_a_clone_made_in_one() {
    let mut hero = Hero::started(&[]);
    hero.goto(Dead);
    assert_eq!(hero.copies.len(), 3);
    for state in hero.copies {
        assert_eq!(Hero { state, holds: &[], copies: Vec::new() }.names_after(&["aim"]), ["Alive", "Aiming"]);
    }
}
