//! Regions, through saves and patches.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

use crate::formats::{ALL, Format, SKIPPING, assert_frozen, assert_loads_as, assert_refused};

macro_rules! player {
    ($module:ident: $([$($host:tt)*])? { $($more:tt)* }) => {
        #[statekit::states(stack = 1)]
        mod $module {
            use super::*;

            #[derive(Stateful, Default)]
            pub struct Player {
                #[state]
                pub state: State<Self>,
                pub entries: u8,
            }

            #[state(initial)]
            impl Alive for Player {}

            #[state]
            impl Menu for Player {}

            $(
                #[state(region, default = Holstered, $($host)*)]
                impl Weapon for Player {}

                #[state(extends = Weapon)]
                impl Holstered for Player {
                    fn enter(&mut self) {
                        self.entries += 1;
                    }
                }

                #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
                pub struct Firing {
                    pub rounds: u8,
                }

                #[state(extends = Weapon, after(2.0, Holstered))]
                impl Firing for Player {}
            )?

            #[state(region, default = Calm)]
            impl Mood for Player {}

            #[state(extends = Mood)]
            impl Calm for Player {}

            $($more)*
        }
    };
}

player!(shipped: [within = Alive] { #[state(extends = Mood)] impl Angry for Player {} });
player!(unarmed: { #[state(extends = Mood)] impl Angry for Player {} });
player!(rehosted: [within = Menu] { #[state(extends = Mood)] impl Angry for Player {} });
player!(removed: [within = Alive] {});
player!(renamed: [within = Alive] { #[state(extends = Mood, alias = "Angry")] impl Cross for Player {} });
player!(retired: [within = Alive] { #[state(extends = Mood, replaces = "Angry")] impl Sad for Player {} });
player!(to_main: [within = Alive] { #[state] impl Angry for Player {} });
player!(to_weapon: [within = Alive] { #[state(extends = Weapon)] impl Angry for Player {} });

/// Both regions have new names, and no alias.
#[statekit::states(stack = 1)]
mod recast {
    use super::*;

    #[derive(Stateful, Default)]
    pub struct Player {
        #[state]
        pub state: State<Self>,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Firing {
        pub rounds: u8,
    }

    #[state(initial)]
    impl Alive for Player {}

    #[state(region, default = Holstered, within = Alive)]
    impl Gun for Player {}

    #[state(extends = Gun)]
    impl Holstered for Player {}

    #[state(extends = Gun)]
    impl Firing for Player {}

    #[state(region, default = Calm)]
    impl Temper for Player {}

    #[state(extends = Temper)]
    impl Calm for Player {}

    #[state(extends = Temper)]
    impl Angry for Player {}
}

const LIVE_TEXT: &str = concat!(
    r#"{"name":"Alive","data":{"#,
    r#""@region Weapon":{"name":"Firing","data":{"Firing":{"rounds":3}},"timers":{"Firing":1.5}},"#,
    r#""@region Mood":"Angry"}}"#
);
const LIVE_BINARY: &[u8] = b"\x05Alive\x02\x0e@region Weapon\x06Firing\x01\x06Firing\x03\x01\x06Firing\
    \x00\x00\xc0\x3f\x00\x0c@region Mood\x05Angry\x00\x00\x00\x00\x00";
const PAUSED_TEXT: &str = concat!(
    r#"{"name":"Menu","data":{"@paused 0":"Alive","#,
    r#""@region Weapon":{"name":"Firing","data":{"Firing":{"rounds":3}},"timers":{"Firing":1.5}},"#,
    r#""@region Mood":"Angry"}}"#
);
const PAUSED_BINARY: &[u8] = b"\x04Menu\x03\x09@paused 0\x05Alive\x00\x00\x00\x0e@region Weapon\x06Firing\
    \x01\x06Firing\x03\x01\x06Firing\x00\x00\xc0\x3f\x00\x0c@region Mood\x05Angry\x00\x00\x00\x00\x00";

/// The free region is in `Angry`, and the hosted one has been in `Firing` for 1.5 s.
fn live() -> shipped::Player {
    let mut player = shipped::Player::default();
    player.start();
    player.goto(shipped::Angry);
    player.goto(shipped::Firing { rounds: 3 });
    player.update(1.5);
    player
}

fn paused() -> shipped::Player {
    let mut player = live();
    player.push_state(shipped::Menu);
    player.update(9.0);
    player
}

fn names<C: Stateful>(state: &State<C>) -> Vec<String> {
    state.ids().map(|id| id.to_string()).collect()
}

#[test]
fn regions_are_saved_by_name() {
    assert_frozen("live-region", &live().state, (LIVE_TEXT, LIVE_BINARY));
    assert_frozen("paused-region", &paused().state, (PAUSED_TEXT, PAUSED_BINARY));
}

#[test]
fn a_renamed_region_keeps_its_state() {
    for format in ALL {
        assert_eq!(names::<recast::Player>(&format.carry(&live().state).unwrap()), ["Alive", "Firing", "Angry"]);
    }
    assert_eq!(names::<recast::Player>(&serde_json::from_str(LIVE_TEXT).unwrap()), ["Alive", "Firing", "Angry"]);
    assert_eq!(names::<recast::Player>(&postcard::from_bytes(LIVE_BINARY).unwrap()), ["Alive", "Firing", "Angry"]);
}

#[test]
fn a_paused_region_loads_paused_and_goes_on_with_its_host() {
    for format in ALL {
        let mut player = shipped::Player { state: format.carry(&paused().state).unwrap(), entries: 0 };
        player.update(9.0);
        assert_eq!(names(&player.state), ["Menu", "Angry"]);
        player.pop_state();
        assert_eq!(player.state, live().state);
        player.update(0.5);
        assert_eq!(names(&player.state), ["Alive", "Holstered", "Angry"]);
    }
}

#[test]
fn a_live_region_with_no_entry_starts_with_no_hook() {
    let mut saved = unarmed::Player::default();
    saved.goto(unarmed::Angry);
    for format in ALL {
        let mut player = shipped::Player { state: format.carry(&saved.state).unwrap(), entries: 0 };
        player.update(1.0);
        assert_eq!(names(&player.state), ["Alive", "Holstered", "Angry"]);
        assert_eq!(player.entries, saved.entries);
    }
}

#[test]
fn a_region_that_a_paused_host_has_gained_starts_when_that_resumes() {
    let mut saved = unarmed::Player::default();
    saved.push_state(unarmed::Menu);
    for format in ALL {
        let mut player = shipped::Player { state: format.carry(&saved.state).unwrap(), entries: 0 };
        assert_eq!(names(&player.state), ["Menu", "Calm"]);
        player.pop_state();
        assert_eq!(names(&player.state), ["Alive", "Holstered", "Calm"]);
    }
}

#[test]
fn a_lost_region_is_dropped_as_data_is() {
    let mut expected = unarmed::Player::default();
    expected.goto(unarmed::Angry);
    assert_loads_as(&SKIPPING, &live().state, &expected.state);
    assert!(Format::Postcard.carry::<State<unarmed::Player>>(&live().state).is_err());
}

#[test]
fn a_region_outside_its_host_is_dropped() {
    let mut expected = rehosted::Player::default();
    expected.goto(rehosted::Angry);
    assert_loads_as(&ALL, &live().state, &expected.state);
}

#[test]
fn a_state_that_is_gone_needs_an_alias_or_a_replacement() {
    let saved = live().state;
    assert_refused::<State<removed::Player>>(&saved, "Angry");
    for format in ALL {
        assert_eq!(names::<renamed::Player>(&format.carry(&saved).unwrap()), ["Alive", "Firing", "Cross"]);
        assert_eq!(names::<retired::Player>(&format.carry(&saved).unwrap()), ["Alive", "Firing", "Sad"]);
    }
}

#[test]
fn a_state_that_has_moved_to_another_line_is_refused() {
    assert_refused::<State<to_main::Player>>(&live().state, "state of Mood, and it is one of the main line");
    assert_refused::<State<to_weapon::Player>>(&live().state, "state of Mood, and it is one of Weapon");
    let on_main = State::<to_main::Player>::new(to_main::Angry);
    assert_refused::<State<shipped::Player>>(&on_main, "state of the main line, and it is one of Mood");
}
