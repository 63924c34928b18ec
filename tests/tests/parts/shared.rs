//! Parts that are for any class.

use std::sync::atomic::Ordering::Relaxed;

use statekit::{State, Stateful};

use crate::support::{Log, reloaded};

mod effects {
    pub const SECONDS: f32 = 2.0;

    pub trait Stunnable {
        fn is_stunned(&self) -> bool;
    }

    #[statekit::part]
    pub mod stunnable {
        use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

        use super::*;

        pub static STUNS: AtomicU8 = AtomicU8::new(0);

        pub struct Blow {
            pub force: u8,
        }

        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        struct Stars(u8);

        impl Stars {
            fn of(blow: &Blow) -> Self {
                Self(blow.force * 2)
            }
        }

        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct Stunned {
            stars: Stars,
        }

        impl Stunned {
            fn by(blow: &Blow) -> Self {
                Self { stars: Stars::of(blow) }
            }
        }

        macro_rules! say {
            ($object:expr, $($word:expr),*) => { $($object.log.say($word);)* };
        }

        impl Self {
            pub fn stun(&mut self, blow: &Blow) {
                STUNS.fetch_add(1, Relaxed);
                self.push_state(Stunned::by(blow));
            }
            pub fn never_called(&self) {}
        }

        #[state(after(super::SECONDS, pop), ignores(stun))]
        impl Stunned for Self {
            fn enter(&mut self) {
                say!(self, self.state.data::<Stunned>().stars.0, "stars");
            }
            #[label]
            async fn begin(&mut self) {
                let last: Stars = Stars(1);
                sleep(SECONDS / 2.0).await;
                say!(self, last.0);
            }
        }

        impl Stunnable for Self {
            fn is_stunned(&self) -> bool {
                self.state.is::<Stunned>()
            }
        }
    }
}

use effects::Stunnable;
use effects::stunnable::{Blow, STUNS};

logged!(Troll);

#[statekit::states(stack = 1, parts(effects::stunnable))]
mod troll {
    /// The part's constant of this name is another.
    pub const SECONDS: f32 = 50.0;

    #[state(initial)]
    impl Idle for super::Troll {}
}

logged!(Turret);

#[statekit::states(stack = 1, parts(effects::stunnable))]
mod turret {
    use super::*;

    impl Turret {
        fn stun(&mut self, blow: &Blow) {
            super.stun(&Blow { force: blow.force + 1 });
        }
    }

    #[state(initial)]
    impl Firing for Self {}

    #[state(after(1.0, pop))]
    impl Stunned for Self {
        fn enter(&mut self) {
            super.enter();
            self.log.say("sparks");
        }
    }
}

#[test]
fn unrelated_classes_share_a_part_and_one_overrides_it() {
    let mut troll = Troll::default();
    let mut turret = Turret::default();
    troll.stun(&Blow { force: 1 });
    troll.stun(&Blow { force: 9 });
    turret.stun(&Blow { force: 1 });
    assert_eq!([troll.log.take(), turret.log.take()], ["2, stars", "4, stars, sparks"]);
    assert_eq!((STUNS.load(Relaxed), troll::SECONDS), (2, 50.0));

    turret.update(1.0);
    troll.update(0.0);
    troll.state = reloaded(&troll.state);
    assert_eq!(ticks!(troll, [1.0]), ["1"]);
    assert!(troll.is_stunned() && !turret.is_stunned());
    troll.update(1.0);
    assert_eq!(troll.state.name(), "Idle");
}

#[statekit::part]
mod poisoned {
    impl Self {
        fn update(&mut self, dt: f32) {
            self.log.say("poison");
            super.update(dt);
        }
        pub fn describe(&self) -> String {
            format!("sick {}", super.describe())
        }
    }

    #[state]
    impl Idle for Self {
        fn enter_family(&mut self) {
            self.log.say("coughs");
        }
        fn mood(&self) -> String {
            format!("queasy {}", super.mood())
        }
    }
}

#[statekit::part]
mod healing {
    impl Self {
        fn update(&mut self) {
            self.log.say("heal");
        }
    }

    #[state]
    impl Idle for Self {
        fn enter_family(&mut self) {
            self.log.say("rests");
        }
        #[transition(to = Cured)]
        fn is_cured(&self) -> bool {
            self.is_lucky
        }
    }

    #[state(extends = Idle)]
    impl Cured for Self {}
}

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    log: Log,
    is_lucky: bool,
    kind: K,
}

#[statekit::states(open)]
mod pawn {
    impl<K> super::Pawn<K> {
        fn update(&mut self) {
            self.log.say("pawn");
        }
        pub fn describe(&self) -> String {
            "pawn".into()
        }
    }

    #[state(initial)]
    impl Idle for Self {
        pub fn mood(&self) -> String {
            "calm".into()
        }
    }
}

#[derive(Default)]
pub struct Patient<K = ()>(K);

#[statekit::states(open, extends = pawn, parts(poisoned, healing))]
mod patient {
    impl<K> super::Pawn<super::Patient<K>> {
        fn update(&mut self, dt: f32) {
            super::<healing>.update(dt);
            self.log.say("then");
            super.update(dt);
        }
    }

    #[state]
    impl Idle for Self {
        fn enter_family(&mut self) {
            super::<poisoned>.enter_family();
            super::<healing>.enter_family();
        }
        fn mood(&self) -> String {
            format!("patient {}", super.mood())
        }
    }
}

#[derive(Default)]
pub struct Child;

#[statekit::states(extends = patient)]
mod child {
    impl super::Pawn<super::Patient<super::Child>> {
        fn describe(&self) -> String {
            format!("small {}", super.describe())
        }
    }
}

#[test]
fn a_part_stands_between_its_class_and_the_parents() {
    let child = Pawn::<Patient<Child>>::default();
    assert_eq!([child.describe(), child.mood()], ["small sick pawn", "patient queasy calm"]);
}

#[test]
fn the_class_settles_what_two_parts_both_have() {
    let mut child = Pawn::<Patient<Child>> { is_lucky: true, ..Pawn::default() };
    child.start();
    assert_eq!(child.log.take(), "coughs, rests");
    assert_eq!(ticks!(child, [1.0]), ["heal, then, poison, heal"]);
    assert!(child.state.is::<patient::Cured>());
}

#[statekit::part]
mod doorlike {
    impl Self {
        pub fn name(&self) -> String {
            "part".into()
        }
    }

    #[state(initial)]
    impl Shut for Self {}

    #[state(abstract, default = Ajar, history = shallow)]
    impl Open for Self {
        fn name(&self) -> String {
            format!("open {}", global.name())
        }
    }

    #[state(extends = Open)]
    impl Ajar for Self {
        fn name(&self) -> String {
            format!("ajar {}", super.name())
        }
    }
}

logged!(Door);

#[statekit::states(parts(doorlike))]
mod door {
    impl super::Door {}
}

logged!(Gate);

#[statekit::states(lookup = unrealscript, parts(doorlike))]
mod gate {
    #[state(initial)]
    impl Rusted for super::Gate {}

    #[state(default = Wide)]
    impl Open for Self {}

    #[state(extends = Open)]
    impl Wide for Self {}

    #[state]
    impl Ajar for Self {
        fn name(&self) -> String {
            format!("creaky {}", super.name())
        }
    }
}

#[test]
fn the_class_may_replace_a_parts_initial_state_and_default() {
    let mut door = Door::default();
    let mut gate = Gate::default();
    assert_eq!([door.state.name(), gate.state.name()], ["Shut", "Rusted"]);
    door.goto(door::Open);
    gate.goto(gate::Open);
    assert_eq!([door.state.name(), gate.state.name()], ["Ajar", "Wide"]);

    gate.goto(gate::Ajar);
    gate.goto(gate::Shut);
    gate.goto(gate::Open);
    assert_eq!([door.name(), gate.name()], ["ajar open part", "creaky ajar open part"]);
    assert_eq!([door.log.take(), gate.log.take()], ["", ""]);
}

#[test]
fn a_description_tells_a_part_from_its_class() {
    let class = statekit::describe::Class::of::<Turret>();
    let stunned = class.states().find(|state| state.name() == "Stunned").unwrap();
    let versions: Vec<_> = stunned.versions("enter").map(|block| block.to_string()).collect();
    assert_eq!(versions, ["Turret.Stunned", "Turret[stunnable].Stunned"]);
}
