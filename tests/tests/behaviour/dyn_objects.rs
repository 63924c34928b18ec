//! What a `dyn` class trait can do beyond the class's own functions.

use std::fmt::Debug;

use statekit::{Destination, State, Stateful, reenter, stay};

use crate::support::{Log, panic_message};

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    log: Log,
    kind: K,
}

#[statekit::states(open, derive(Send))]
mod pawn {
    use super::*;

    pub struct Combat {
        pub foe: u8,
    }

    pub struct Charging {
        pub speed: u8,
    }

    pub struct Mounted {
        pub horse: u8,
    }

    impl<K: Debug + 'static> Pawn<K> {
        pub fn said(&self) -> String {
            self.log.take()
        }
        pub fn resting() -> Destination<Pawn> {
            at!(Idle, rest).into()
        }
    }

    #[state(initial)]
    impl<K> Idle for Pawn<K> {
        fn enter(&mut self) {
            self.log.say("idle");
        }
        fn exit(&mut self) {
            self.log.say("exit idle");
        }
        #[label]
        async fn rest(&mut self) {
            self.log.say("rests");
        }
    }

    #[state(abstract, default = Circling)]
    impl<K> Combat for Pawn<K> {
        fn enter_family(&mut self) {
            self.log.say(format!("foe {}", self.state.data::<Combat>().foe));
        }
    }

    #[state(extends = Combat)]
    impl<K> Circling for Pawn<K> {}

    #[state(extends = Combat)]
    impl<K> Charging for Pawn<K> {
        fn enter(&mut self) {
            self.log.say(format!("speed {}", self.state.data::<Charging>().speed));
        }
    }

    #[state]
    impl<K> Mounted for Pawn<K> {}

    #[state(region, within = Mounted, default = Trot)]
    impl<K> Gait for Pawn<K> {}

    #[state(extends = Gait)]
    impl<K> Trot for Pawn<K> {}

    #[state(extends = Gait)]
    impl<K> Gallop for Pawn<K> {
        fn enter(&mut self) {
            self.log.say(format!("horse {}", self.state.data::<Mounted>().horse));
        }
    }
}

#[derive(Default, Debug)]
pub struct Brute<K = ()>(K);

// It repeats neither `Debug` nor `'static`.
#[statekit::states(extends = pawn, open)]
mod brute {
    use super::*;

    pub struct Raging(pub u8);

    impl<K> Pawn<Brute<K>> {
        pub fn breed(&self) -> String {
            format!("{:?}", self.kind.0)
        }
    }

    #[state(default = Mauling)]
    impl<K> Combat for Pawn<Brute<K>> {}

    #[state(extends = Combat)]
    impl<K> Mauling for Pawn<Brute<K>> {}

    #[state]
    impl<K> Raging for Pawn<Brute<K>> {
        fn enter(&mut self) {
            self.log.say(format!("rage {}", self.state.data::<Raging>().0));
        }
    }
}

#[derive(Default, Debug)]
pub struct Ogre<T>(T);

#[statekit::states(extends = brute)]
mod ogre {
    use super::*;

    #[state]
    impl<T: Debug + Send> Eating for Pawn<Brute<Ogre<T>>> {
        pub fn stop(&mut self) {
            self.log.say("burps");
        }
    }
}

#[derive(Default, Debug)]
pub struct Scout;

#[statekit::states(extends = pawn)]
mod scout {
    impl super::Pawn<super::Scout> {}
}

use brute::BruteClass;
use ogre::OgreClass;
use pawn::PawnClass;

type AnOgre = Pawn<Brute<Ogre<u8>>>;

fn crowd() -> [Box<dyn PawnClass>; 4] {
    [Box::<Pawn>::default(), Box::<Pawn<Brute>>::default(), Box::<AnOgre>::default(), Box::<Pawn<Scout>>::default()]
}

#[test]
fn it_knows_its_real_class() {
    assert_eq!(crowd().map(|pawn| pawn.class_name()), ["Pawn", "Brute", "Ogre", "Scout"]);
}

#[test]
fn goto_follows_the_real_classs_default() {
    let entered = crowd().map(|mut pawn| {
        pawn.goto((pawn::Combat { foe: 7 }, pawn::Circling));
        pawn.goto(reenter(pawn::Combat { foe: 8 }));
        assert!(pawn.is::<pawn::Combat>() && !pawn.is::<pawn::Idle>());
        assert_eq!(pawn.said(), "exit idle, foe 7, foe 8");
        pawn.state_name()
    });
    assert_eq!(entered, ["Circling", "Mauling", "Mauling", "Circling"]);
}

#[test]
fn goto_takes_every_kind_of_target() {
    for mut pawn in crowd() {
        pawn.goto(stay(pawn::Idle));
        pawn.goto((pawn::Combat { foe: 1 }, pawn::Charging { speed: 2 }));
        pawn.goto((pawn::Mounted { horse: 3 }, pawn::Gallop));
        assert!(pawn.is::<pawn::Gallop>());
        pawn.goto(pawn::PawnState::Idle);
        pawn.goto(stay(<Pawn>::resting()));
        pawn.update(1.0);
        assert_eq!(pawn.said(), "exit idle, foe 1, speed 2, horse 3, idle, rests");
    }
}

#[test]
fn a_subclasss_trait_knows_more_states() {
    let mut ogre: Box<dyn BruteClass + Send> = Box::<AnOgre>::default();
    ogre.goto(brute::Raging(9));
    assert!(ogre.is::<brute::Raging>());
    ogre.goto(pawn::Idle);
    assert_eq!(ogre.said(), "exit idle, rage 9, idle");
    assert_eq!(ogre.breed(), "Ogre(0)");
}

#[test]
fn a_trait_without_the_classs_parameters_takes_ids() {
    let ogre: &mut dyn OgreClass = &mut AnOgre::default();
    ogre.goto(ogre::OgreState::Eating);
    assert!(ogre.is::<ogre::Eating>());
    ogre.stop();
    assert_eq!(ogre.said(), "exit idle, burps");
}

#[test]
fn casts_find_each_class_of_the_chain_and_no_other() {
    let found = crowd().map(|pawn| {
        [
            pawn.downcast_ref::<dyn PawnClass>().is_some(),
            pawn.downcast_ref::<dyn BruteClass>().is_some(),
            pawn.downcast_ref::<dyn OgreClass>().is_some(),
            pawn.downcast_ref::<dyn scout::ScoutClass>().is_some(),
            pawn.downcast_ref::<Pawn<Brute>>().is_some(),
        ]
        .map(u8::from)
    });
    assert_eq!(found, [[1, 0, 0, 0, 0], [1, 1, 0, 0, 1], [1, 1, 1, 0, 0], [1, 0, 0, 1, 0]]);

    let [_, _, mut ogre, _] = crowd();
    ogre.downcast_mut::<dyn BruteClass>().unwrap().goto(brute::Raging(1));
    assert_eq!(ogre.downcast_mut::<AnOgre>().unwrap().state.name(), "Raging");
}

#[test]
fn stop_runs_the_exit_hooks() {
    for mut pawn in crowd() {
        pawn.start();
        pawn.stop();
        assert_eq!(pawn.said(), "idle, exit idle");
    }
}

#[test]
fn a_static_class_needs_no_lifetime_in_a_closure() {
    fn visit<T: ?Sized>(object: &mut T, then: impl FnOnce(&mut T) -> &'static str) -> &'static str {
        then(object)
    }
    let [_, mut brute, ..] = crowd();
    assert_eq!(
        visit(&mut *brute, |it: &mut dyn PawnClass| it.downcast_mut::<dyn BruteClass>().unwrap().class_name()),
        "Brute"
    );
}

#[test]
fn a_mock_implements_only_what_it_sees() {
    struct Mock;

    impl PawnClass for Mock {
        fn said(&self) -> String {
            "mock".into()
        }
        fn start(&mut self) {}
        fn update(&mut self, _: f32) {}
        fn state_name(&self) -> &'static str {
            "Mocking"
        }
    }

    let mock: &dyn PawnClass = &Mock;
    assert_eq!(mock.said(), "mock");
    assert!(panic_message(|| mock.class_name()).contains("implemented by hand"));
}
