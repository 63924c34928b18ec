//! Histories, through saves and patches.

use statekit::{Destination, State, Stateful};

use crate::formats::{ALL, assert_frozen};

macro_rules! radio {
    ($module:ident: [$($history:tt)*] $($more:tt)*) => {
        #[statekit::states]
        mod $module {
            use super::*;

            #[derive(Stateful, Default)]
            pub struct Radio {
                #[state]
                pub state: State<Self>,
            }

            #[state(initial)]
            impl Off for Radio {}

            #[state(abstract, default = News, $($history)*)]
            impl On for Radio {}

            #[state(extends = On)]
            impl News for Radio {}

            $($more)*
        }
    };
}

radio!(shipped: [history = deep] #[state(extends = On)] impl Jazz for Radio {});
radio!(renamed: [history = shallow] #[state(extends = On, alias = "Jazz")] impl Music for Radio {});
radio!(retired: [history = deep] #[state(extends = On, replaces = "Jazz")] impl Swing for Radio {});
radio!(removed: [history = deep]);
radio!(moved: [history = deep] #[state] impl Jazz for Radio {});
radio!(forgetful: [] #[state(extends = On)] impl Jazz for Radio {});

const FROZEN_TEXT: &str = r#"{"name":"Off","timers":{"On(history Jazz)":0.0}}"#;
const FROZEN_BINARY: &[u8] = b"\x03Off\x00\x01\x10On(history Jazz)\x00\x00\x00\x00\x00";

macro_rules! resumed {
    ($module:ident) => {
        [serde_json::from_str(FROZEN_TEXT).unwrap(), postcard::from_bytes(FROZEN_BINARY).unwrap()].map(|state| {
            let mut radio = $module::Radio { state };
            radio.goto($module::On);
            radio.state.name()
        })
    };
}

#[test]
fn a_history_is_saved_by_name() {
    let mut radio = shipped::Radio::default();
    radio.goto(shipped::Jazz);
    radio.goto(shipped::Off);
    assert_frozen("history", &radio.state, (FROZEN_TEXT, FROZEN_BINARY));
    assert_eq!([resumed!(shipped), resumed!(renamed)], [["Jazz"; 2], ["Music"; 2]]);
}

#[test]
fn a_retired_state_is_remembered_as_its_replacement() {
    assert_eq!(resumed!(retired), ["Swing"; 2]);
    let mut saved = shipped::Radio::default();
    saved.goto(shipped::Jazz);
    saved.goto(shipped::Off);
    for format in ALL {
        let mut radio = retired::Radio { state: format.carry(&saved.state).unwrap() };
        radio.goto(retired::On);
        assert_eq!(radio.state.name(), "Swing");
    }
}

#[test]
fn what_a_patch_has_taken_away_is_forgotten() {
    assert_eq!([resumed!(removed), resumed!(moved), resumed!(forgetful)], [["News"; 2]; 3]);
}

#[test]
fn a_destination_keeps_its_family() {
    let on: Destination<shipped::Radio> = shipped::On.into();
    assert_eq!(serde_json::to_string(&on).unwrap(), r#""On""#);
    assert_eq!(serde_json::from_str::<Destination<_>>(r#""On""#).unwrap(), on);
    assert_eq!(serde_json::from_str::<Destination<forgetful::Radio>>(r#""On""#).unwrap().to_string(), "News");
}
