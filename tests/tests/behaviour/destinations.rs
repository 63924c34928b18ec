//! `Destination`, `stay`, `reenter`, conditions that pick their target, and `can_enter`.

use std::fmt::Debug;
use std::hash::Hash;

use statekit::{Destination, Id, State, Stateful, reenter, stay};

use self::troll::{Angry, Charging, Eating, Lurking, TrollState};

logged!(Troll, next: Destination<Troll>, order: Option<Destination<Troll>>, whim: Option<Id<Troll>>);

static_assertions::assert_impl_all!(Destination<Troll>: Copy, Debug, Default, Eq, Hash);

#[statekit::states]
mod troll {
    use super::*;

    #[derive(Default)]
    pub struct Angry(pub u8);
    pub struct Eating(pub u8);

    pub fn roaring() -> Destination<Troll> {
        at!(Charging, roar).into()
    }

    #[state(initial)]
    impl Lurking for Troll {
        #[transition]
        fn obeys(&self) -> Option<Destination<Self>> {
            self.order
        }
        #[transition]
        fn fancies(&self) -> Option<Id<Self>> {
            self.whim
        }
    }

    #[state(abstract, default = Charging, after(4.0, Lurking))]
    impl Angry for Troll {
        fn enter_family(&mut self) {
            self.log.say("+angry");
        }
        fn exit_family(&mut self) {
            self.log.say("-angry");
        }
    }

    #[state(extends = Angry)]
    impl Charging for Troll {
        fn enter(&mut self) {
            self.log.say("+charging");
        }
        fn exit(&mut self) {
            self.log.say("-charging");
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("run");
            next_update().await;
            self.goto(stay(Charging));
            self.log.say("run on");
        }
        #[label]
        async fn roar(&mut self, _: f32) {
            self.log.say("roar");
        }
    }

    #[state]
    impl Eating for Troll {}
}

fn charging() -> Troll {
    let mut troll = Troll::default();
    troll.goto((Angry(7), Charging));
    troll.update(1.0);
    troll.log.take();
    troll
}

#[test]
fn a_destination_is_shown_and_parsed() {
    let all = [troll::roaring(), Charging.into(), TrollState::Eating.into(), Destination::default()];
    assert_eq!(all.map(|it| it.to_string()), ["Charging.roar", "Charging", "Eating", "Lurking"]);
    assert_eq!(all.map(|it| it.to_string().parse::<Destination<Troll>>().unwrap()), all);
    assert_ne!("Charging.begin".parse::<Destination<Troll>>().unwrap(), all[1]);
    for wrong in ["Lurking.roar", "Charging.", "Flying.roar", ""] {
        assert!(wrong.parse::<Destination<Troll>>().is_err(), "{wrong}");
    }
}

#[test]
fn a_destination_is_a_target_of_goto() {
    let mut troll = Troll { next: troll::roaring(), ..Troll::default() };
    troll.goto(troll.next);
    assert_eq!(ticks!(troll, [1.0]), ["+angry, +charging, roar"]);
}

#[test]
fn a_condition_may_pick_a_destination_or_an_id() {
    let mut troll = Troll { order: Some(troll::roaring()), ..Troll::default() };
    assert_eq!(ticks!(troll, [1.0; 2]).join(", ").trim_end_matches([',', ' ']), "+angry, +charging, roar");
    let mut troll = Troll::default();
    troll.update(1.0);
    assert_eq!(troll.state.name(), "Lurking");
    troll.whim = Some(TrollState::Charging);
    troll.update(1.0);
    assert_eq!(troll.state.name(), "Charging");
}

#[test]
fn stay_keeps_data_timers_and_code() {
    let mut troll = charging();
    troll.goto(stay(Charging));
    troll.goto(stay(Destination::from(Charging)));
    assert_eq!(troll.state.data::<Angry>().0, 7);
    assert_eq!(ticks!(troll, [1.0, 1.0, 1.0]), ["run on", "", "-charging, -angry"]);
}

#[test]
fn stay_restarts_the_code_if_it_names_a_label() {
    let mut troll = charging();
    troll.goto(stay(troll::roaring()));
    assert_eq!(ticks!(troll, [1.0]), ["roar"]);
}

#[test]
fn stay_elsewhere_is_a_plain_goto() {
    let mut troll = charging();
    troll.goto(stay(Lurking));
    assert_eq!(troll.log.take(), "-charging, -angry");
}

#[test]
fn reenter_leaves_the_family_from_inside() {
    let mut troll = charging();
    troll.goto(reenter(Angry(1)));
    assert_eq!(troll.log.take(), "-charging, -angry, +angry, +charging");
    troll.update(3.5);
    assert_eq!(troll.state.data::<Angry>().0, 1);
}

#[test]
fn can_enter_tells_whether_the_data_is_there() {
    let mut troll = Troll::default();
    assert_eq!([TrollState::Charging, TrollState::Eating].map(|id| troll.state.can_enter(id)), [true, false]);
    troll.goto(Eating(2));
    assert_eq!((troll.state.can_enter(TrollState::Lurking), troll.state.data::<Eating>().0), (true, 2));
}

#[derive(Stateful, Default)]
pub struct Beast<K: beast::BeastKind = ()> {
    #[state]
    state: State<Self>,
    next: Destination<Self>,
    _kind: K,
}

#[statekit::states(open)]
mod beast {
    use super::*;

    #[state(initial)]
    impl<K> Grazing for Beast<K> {
        pub fn plan(&mut self) {
            self.next = at!(Grazing, chew).into();
        }
        #[label]
        async fn chew(&mut self, _: f32) {}
    }
}

#[derive(Default)]
pub struct Winged;

#[statekit::states(extends = beast)]
mod winged {
    use super::*;

    #[state]
    impl Grazing for Beast<Winged> {
        fn plan(&mut self) {
            self.next = at!(Flying, soar).into();
        }
    }

    #[state]
    impl Flying for Beast<Winged> {
        #[label]
        async fn soar(&mut self, _: f32) {}
    }
}

#[test]
fn destinations_work_in_open_classes() {
    fn planned<K: beast::BeastKind + Default>() -> (String, &'static str) {
        let mut beast = Beast::<K>::default();
        beast.plan();
        beast.goto(beast.next);
        (beast.next.to_string(), beast.state.name())
    }
    assert_eq!(planned::<()>(), ("Grazing.chew".into(), "Grazing"));
    assert_eq!(planned::<Winged>(), ("Flying.soar".into(), "Flying"));
}
