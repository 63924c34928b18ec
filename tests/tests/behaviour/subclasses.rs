//! What a subclass can change, and that its parent's code sees it.

use serde::{Deserialize, Serialize};
use statekit::{Id, State, Stateful};

use crate::support::Log;

#[derive(Stateful, Default, Clone, Debug, PartialEq)]
pub struct Beast<K: beast::BeastKind = ()> {
    #[state]
    state: State<Self>,
    log: Log,
    hunger: u32,
    kind: K,
}

#[statekit::states(open, derive(Clone, Debug, PartialEq, Send, Sync, Serialize, Deserialize))]
mod beast {
    use super::*;

    #[derive(Default, Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Hunt {
        pub prey: u32,
    }

    impl<K> Beast<K> {
        pub fn cry(&self) -> String {
            "beast".into()
        }
        pub fn is_resting(&self) -> bool {
            self.state.id() == BeastState::Rest
        }
        pub fn rest(&mut self) {
            let rest: Id<Self> = BeastState::Rest.into();
            self.goto(rest);
        }
    }

    #[state(initial)]
    impl<K> Rest for Beast<K> {
        #[transition(to = Stalk)]
        fn is_hungry(&self) -> bool {
            self.hunger > 5
        }
        fn enter(&mut self, from: Option<Id<Self>>) {
            self.log.say(format!("rest after {from:?}"));
        }
    }

    #[state(after(4.0, Rest))]
    impl<K> Hunt for Beast<K> {
        fn cry(&self) -> String {
            format!("hunt {}", global.cry())
        }
        fn enter_family(&mut self) {
            self.log.say("+Hunt");
        }
        pub fn prey(&self) -> u32 {
            self.state.data::<Hunt>().prey
        }
    }

    #[state(extends = Hunt)]
    impl<K> Stalk for Beast<K> {
        fn cry(&self) -> String {
            format!("stalk {}", super.cry())
        }
    }
}

#[derive(Default, Clone, Debug, PartialEq)]
pub struct Wolf {
    howls: u32,
}

#[statekit::states(extends = beast)]
mod wolf {
    use super::*;

    #[derive(Default, Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Circle {
        pub radius: u32,
    }

    impl Beast<Wolf> {
        fn cry(&self) -> String {
            format!("wolf {}", super.cry())
        }
        fn changed(&mut self, _: Id<Self>, to: Id<Self>) {
            self.log.say(format!(">{to}"));
        }
    }

    #[state]
    impl Rest for Beast<Wolf> {
        fn is_hungry(&self) -> bool {
            self.hunger > 1
        }
    }

    #[state(after(1.0, Howl))]
    impl Hunt for Beast<Wolf> {
        fn cry(&self) -> String {
            format!("pack {}", super.cry())
        }
        fn enter_family(&mut self) {
            super.enter_family();
            self.log.say("+pack");
        }
    }

    #[state(extends = Hunt)]
    impl Circle for Beast<Wolf> {}

    #[state]
    impl Howl for Beast<Wolf> {
        fn enter(&mut self) {
            self.kind.howls += 1;
        }
    }
}

#[derive(Default, Clone, Debug, PartialEq)]
pub struct Shark;

#[statekit::states(extends = beast)]
mod shark {
    use super::*;

    // Its sibling has a state of this name too.
    #[state(initial, extends = Rest)]
    impl Circle for Beast<Shark> {}

    #[state(ignores(cry))]
    impl Hunt for Beast<Shark> {}
}

fn stalking<K: beast::BeastKind + Default>() -> Beast<K> {
    Beast { state: State::new(beast::Stalk), log: Log::default(), hunger: 0, kind: K::default() }
}

#[test]
fn a_parents_super_and_global_see_the_real_class() {
    assert_eq!(stalking::<()>().cry(), "stalk hunt beast");
    assert_eq!(stalking::<Wolf>().cry(), "stalk pack hunt wolf beast");
    assert_eq!(stalking::<Shark>().cry(), "stalk ");
}

#[test]
fn a_parents_transition_runs_the_subclasss_condition_and_hooks() {
    let (mut beast, mut wolf) = (<Beast>::default(), Beast::<Wolf>::default());
    (beast.hunger, wolf.hunger) = (2, 2);
    assert_eq!(ticks!(beast, [0.0]), [""]);
    assert_eq!(ticks!(wolf, [0.0]), [">Stalk, +Hunt, +pack"]);
}

#[test]
fn a_subclasss_after_replaces_its_parents() {
    let (mut shark, mut wolf) = (stalking::<Shark>(), stalking::<Wolf>());
    assert_eq!(ticks!(shark, [1.0, 3.0]), ["", "rest after Some(Stalk)"]);
    assert_eq!((ticks!(wolf, [1.0]), wolf.kind.howls), ([">Howl".into()], 1));
}

#[test]
fn a_parents_handlers_meet_states_they_never_heard_of() {
    let mut wolf = Beast::<Wolf>::default();
    wolf.goto((beast::Hunt { prey: 3 }, wolf::Circle { radius: 9 }));
    assert_eq!((wolf.prey(), wolf.is_resting()), (3, false));
    wolf.log.take();
    wolf.rest();
    assert_eq!((wolf.log.take().as_str(), wolf.is_resting()), (">Rest, rest after Some(Circle)", true));
}

#[test]
fn the_initial_state_is_inherited_or_replaced() {
    assert_eq!(Beast::<Wolf>::default().state.id(), wolf::WolfState::Rest);
    let shark = Beast::<Shark>::default();
    assert_eq!(shark.state.id(), shark::SharkState::Circle);
    assert!(shark.state.is::<beast::Rest>() && !shark.is_resting());
}

#[test]
fn ids_list_inherited_states_first() {
    let names: Vec<_> = wolf::WolfState::ALL.iter().map(|id| id.name()).collect();
    assert_eq!(names, ["Rest", "Hunt", "Stalk", "Circle", "Howl"]);
    assert!("Howl".parse::<shark::SharkState>().is_err() && "Howl".parse::<beast::BeastState>().is_err());
}

#[test]
fn promised_traits_hold_for_any_subclass() {
    fn copy<K: beast::BeastKind>(beast: &Beast<K>) -> State<Beast<K>> {
        let json = std::thread::scope(|scope| {
            let state = &beast.state;
            scope.spawn(move || serde_json::to_string(&state.clone()).unwrap()).join().unwrap()
        });
        let loaded = serde_json::from_str(&json).unwrap();
        assert_eq!(beast.state, loaded);
        loaded
    }
    let mut wolf = Beast::<Wolf>::default();
    wolf.goto((beast::Hunt { prey: 3 }, wolf::Circle { radius: 9 }));
    wolf.update(0.5);
    wolf.state = copy(&wolf);
    assert_eq!((wolf.prey(), wolf.state.data::<wolf::Circle>().radius), (3, 9));
    wolf.update(0.5);
    assert_eq!(wolf.state.name(), "Howl");
}
