//! The stack, through saves and patches.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

use crate::formats::{ALL, Format, SKIPPING, assert_frozen, assert_loads_as, assert_refused};

macro_rules! guard {
    ($module:ident: [$($stack:tt)*] $($more:tt)*) => {
        #[statekit::states($($stack)*)]
        mod $module {
            use super::*;

            #[derive(Stateful, Default)]
            pub struct Guard {
                #[state]
                pub state: State<Self>,
                pub log: Vec<&'static str>,
            }

            #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
            pub struct Patrol {
                pub post: u8,
            }

            #[state(initial, after(5.0, Resting))]
            impl Patrol for Guard {
                #[label]
                async fn begin(&mut self, _: f32) {
                    self.log.push("sets out");
                    sleep(3.0).await;
                    self.log.push("turns");
                }
            }

            #[state]
            impl Resting for Guard {}

            $($more)*
        }
    };
}

guard!(shipped: [stack = 2] #[state] impl Stunned for Guard {} #[state] impl Talking for Guard {});
guard!(shallow: [stack = 1] #[state] impl Stunned for Guard {} #[state] impl Talking for Guard {});
guard!(flat: [] #[state] impl Stunned for Guard {} #[state] impl Talking for Guard {});
guard!(removed: [stack = 2] #[state] impl Stunned for Guard {});
guard!(renamed: [stack = 2] #[state] impl Stunned for Guard {} #[state(alias = "Talking")] impl Chat for Guard {});
guard!(retired: [stack = 2] #[state] impl Stunned for Guard {} #[state(replaces = "Talking")] impl Mute for Guard {});
guard!(merged: [stack = 2] #[state(replaces = "Talking")] impl Stunned for Guard {});
guard!(moved: [stack = 2]
    #[state] impl Stunned for Guard {}
    #[state(region, default = Talking)] impl Mouth for Guard {}
    #[state(extends = Mouth)] impl Talking for Guard {}
);

const FROZEN_TEXT: &str = concat!(
    r#"{"name":"Stunned","data":{"#,
    r#""@paused 0":{"name":"Patrol","data":{"Patrol":{"post":7}},"timers":{"Patrol":2.0},"#,
    r#""code":{"label":"begin","wait":1,"time":1.0,"waits":"s"}},"@paused 1":"Talking"}}"#
);
const FROZEN_BINARY: &[u8] = b"\x07Stunned\x02\x09@paused 0\x06Patrol\x01\x06Patrol\x07\x01\x06Patrol\x00\
    \x00\x00@\x01\x05begin\x01\x00\x00\x80\x3f\x01s\x09@paused 1\x07Talking\x00\x00\x00\x00\x00";

/// `Stunned`, above `Talking`, above a `Patrol` that is 2 s into its `after` and 1 s into its sleep.
fn stunned() -> State<shipped::Guard> {
    let mut guard = shipped::Guard::default();
    guard.goto(shipped::Patrol { post: 7 });
    (0..2).for_each(|_| guard.update(1.0));
    guard.push_state(shipped::Talking);
    guard.push_state(shipped::Stunned);
    guard.update(9.0);
    guard.state
}

/// Checks the states, from the bottom, that `stunned` loads with.
macro_rules! assert_stack {
    ($module:ident, $formats:expr, $expected:expr) => {
        for format in $formats {
            let state: State<$module::Guard> = format.carry(&stunned()).unwrap();
            let names = state.paused().chain([state.id()]).map(|id| id.to_string());
            assert_eq!(Vec::from_iter(names), $expected, "{format:?}");
            assert_eq!(state.data::<$module::Patrol>().post, 7, "{format:?}");
        }
    };
}

#[test]
fn a_stack_is_saved_by_name() {
    assert_frozen("stack", &stunned(), (FROZEN_TEXT, FROZEN_BINARY));
}

#[test]
fn a_stack_comes_back_from_every_format() {
    assert_loads_as(&ALL, &stunned(), &stunned());
}

#[test]
fn a_paused_state_goes_on_with_its_data_timer_and_code() {
    for state in [serde_json::from_str(FROZEN_TEXT).unwrap(), postcard::from_bytes(FROZEN_BINARY).unwrap()] {
        let mut guard = shipped::Guard { state, log: Vec::new() };
        assert!(guard.pop_state() && guard.pop_state());
        assert_eq!(guard.state.data::<shipped::Patrol>().post, 7);
        guard.update(1.0);
        assert!(guard.log.is_empty());
        guard.update(1.0);
        assert_eq!((guard.state.name(), &guard.log[..]), ("Patrol", &["turns"][..]));
        guard.update(1.0);
        assert_eq!(guard.state.name(), "Resting");
    }
}

#[test]
fn a_class_that_gains_a_stack_has_nothing_paused() {
    assert_loads_as(&ALL, &State::<flat::Guard>::new(flat::Stunned), &State::<shipped::Guard>::new(shipped::Stunned));
}

#[test]
fn a_lost_stack_is_dropped_as_data_is() {
    assert_loads_as(&SKIPPING, &stunned(), &State::<flat::Guard>::new(flat::Stunned));
    assert!(Format::Postcard.carry::<State<flat::Guard>>(&stunned()).is_err());
}

#[test]
fn a_paused_state_that_is_gone_needs_an_alias_or_a_replacement() {
    assert_refused::<State<removed::Guard>>(&stunned(), "Talking");
    assert_stack!(renamed, ALL, ["Patrol", "Chat", "Stunned"]);
    assert_stack!(retired, ALL, ["Patrol", "Mute", "Stunned"]);
}

#[test]
fn a_paused_state_that_has_moved_to_a_region_is_refused() {
    assert_refused::<State<moved::Guard>>(&stunned(), "`Talking` was saved as a state of the main line");
}

#[test]
fn more_paused_states_than_fit_are_refused() {
    assert_refused::<State<shallow::Guard>>(&stunned(), "stack");
}

#[test]
fn of_two_states_that_have_become_one_the_higher_is_kept() {
    assert_stack!(merged, ALL, ["Patrol", "Stunned"]);

    let apart = r#"{"name":"Stunned","data":{"@paused 0":"Talking","@paused 1":"Resting"}}"#;
    let state: State<merged::Guard> = serde_json::from_str(apart).unwrap();
    assert_eq!(serde_json::to_string(&state).unwrap(), r#"{"version":2,"name":"Stunned","paused":["Resting"]}"#);
}
