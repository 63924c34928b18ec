//! A `None` comes back as `None`, also from a format that leaves it out.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

use crate::formats::{ALL, Format, assert_loads_as};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Target(Option<u8>);

#[derive(Stateful, Default)]
pub struct Scout {
    #[state]
    state: State<Self>,
    seen: Vec<Option<u8>>,
}

#[statekit::states(stack = 1)]
mod scout {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Looking(pub Option<u8>);

    impl Default for Looking {
        fn default() -> Self {
            Self(Some(3))
        }
    }

    #[state(initial)]
    impl Looking for Scout {
        #[label]
        async fn begin(&mut self, _: f32) {
            let plain: Option<u8> = None;
            let wrapped: Target = Target(None);
            let some: Option<u8> = Some(1);
            next_update().await;
            self.seen = vec![plain, wrapped.0, some];
        }
    }

    #[state]
    impl Stunned for Scout {}
}

#[test]
fn in_data_in_locals_and_in_a_paused_state() {
    let mut scout = Scout { state: State::new(scout::Looking(None)), seen: Vec::new() };
    assert_loads_as(&ALL, &scout.state, &scout.state);
    scout.update(1.0);
    assert_loads_as(&ALL, &scout.state, &scout.state);
    scout.push_state(scout::Stunned);
    assert_loads_as(&ALL, &scout.state, &scout.state);
    crate::formats::frozen("nones", &scout.state);
}

#[test]
fn a_local_that_the_save_lacks_is_not_taken_for_none() {
    let mut scout = Scout::default();
    scout.update(1.0);
    let mut saved = serde_json::to_value(&scout.state).unwrap();
    saved["script"][0][2] = serde_json::json!(["wrapped"]);
    assert!(Format::Toml.carry::<State<Scout>>(&saved).unwrap_err().contains("lacks the local `plain`"));
}
