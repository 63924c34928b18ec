//! A class's own parts.

use statekit::{State, Stateful};

use crate::support::reloaded;
use crate::troll::{Cave, Troll, troll};

#[test]
fn each_file_keeps_its_own_names() {
    let mut troll = Troll::default();
    let cave = &mut Cave::default();
    troll.provoke(cave);
    assert_eq!((troll.log.take().as_str(), troll.blows().map(u8::from), Troll::REACH), ("roar1, 0", Some(2), 3));
    let story = [(); 8].map(|()| {
        troll.update(1.0, cave);
        troll.state = reloaded(&troll.state);
        format!("{} {}", troll.state.name(), troll.log.take())
    });
    let expected =
        ["Melee ", "Melee thud1", "Melee thud2", "Walking left", "Walking limps", "Walking ", "Idle ", "Idle "];
    assert_eq!(story, expected);
}

#[test]
fn super_and_global_reach_across_files() {
    let mut troll = Troll::default();
    let cave = &mut Cave::default();
    troll.provoke(cave);
    troll.goto(troll::Lunging, cave);
    assert_eq!(troll.to_string(), "a troll that stands and swings 2 times");
    troll.goto(troll::Walking, cave);
    assert_eq!(troll.gait(), "walks");
}

#[test]
fn the_classs_states_come_first_and_then_those_of_each_part() {
    assert_eq!(format!("{:?}", troll::TrollState::ALL), "[Idle, Melee, Walking, Lunging]");
}

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::states(open, parts(pawn_moves))]
mod pawn {
    impl<K> super::Pawn<K> {}

    #[state(initial)]
    impl Standing for Self {}
}

#[statekit::part(of = pawn)]
mod pawn_moves {
    pub struct Pace(pub u8);

    #[derive(Default)]
    struct Running {
        laps: u8,
    }

    impl Self {
        pub fn pace(&self) -> Pace {
            Pace(1)
        }
    }

    #[state]
    impl Running for Self {
        fn pace(&self) -> Pace {
            Pace(2 + self.state.data::<Running>().laps)
        }
    }
}

#[derive(Default)]
pub struct Scout<K = ()>(K);

#[statekit::states(open, extends = pawn, parts(scouting))]
mod scout {
    impl<K> super::Pawn<super::Scout<K>> {
        fn stride(&self) -> u8 {
            self.bonus() * 10
        }
    }
}

#[statekit::part(of = scout)]
mod scouting {
    use super::pawn_moves::Pace;
    use super::{Pawn, Scout};

    impl<Rank> Pawn<Scout<Rank>> {
        fn bonus(&self) -> u8 {
            1
        }
        pub fn spot(&mut self) {
            self.goto(Hiding);
        }
    }

    #[state]
    impl Running for Self {
        fn pace(&self) -> Pace {
            Pace(super.pace().0 + self.stride())
        }
    }

    #[state(extends = Standing)]
    impl Hiding for Self {}
}

#[derive(Default)]
pub struct Ranger;

#[statekit::states(extends = scout, parts(ranging))]
mod ranger {
    impl super::Pawn<super::Scout<super::Ranger>> {}
}

#[statekit::part(of = ranger)]
mod ranging {
    #[state]
    impl Running for Self {
        fn bonus(&self) -> u8 {
            3
        }
        pub fn flee(&mut self) {
            self.spot();
        }
    }
}

#[test]
fn open_classes_and_subclasses_have_parts() {
    use pawn::PawnClass;
    use ranger::RangerClass;

    let mut all: [Box<dyn PawnClass>; 3] =
        [Box::<Pawn>::default(), Box::<Pawn<Scout>>::default(), Box::<Pawn<Scout<Ranger>>>::default()];
    all.iter_mut().for_each(|pawn| pawn.goto(pawn::PawnState::Running));
    assert_eq!(all.each_ref().map(|pawn| pawn.pace().0), [2, 12, 32]);

    all[2].downcast_mut::<dyn RangerClass>().unwrap().flee();
    assert_eq!(all[2].state_name(), "Hiding");
}

macro_rules! lamp {
    ($class:ident, $part:ident, $seconds:expr) => {
        logged!(Lamp);

        #[statekit::states(parts($part))]
        mod $class {
            #[state(initial)]
            impl Off for super::Lamp {}
        }

        #[statekit::part(of = $class)]
        mod $part {
            #[state]
            impl Off for Self {
                #[label]
                async fn begin(&mut self) {
                    let watts: u8 = 40;
                    sleep($seconds).await;
                    self.log.say(watts);
                }
            }
        }
    };
}

lamp!(lamp, wiring, 0.5 + 0.5);

#[test]
fn a_macro_can_write_a_class_and_its_part() {
    let mut lamp = Lamp::default();
    assert_eq!(ticks!(lamp, [0.0, 1.0]), ["", "40"]);
}
