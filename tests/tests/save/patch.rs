//! The files in `frozen/` are of format version 1. Players have such files, so never write them again.

use serde::{Deserialize, Serialize};
use statekit::save::SaveGame;
use statekit::{State, Stateful};

use crate::classes::read_bytes;

const JSON: &str = include_str!("frozen/version-1.json");
const EMBEDDED_JSON: &str = include_str!("frozen/version-1-embedded.json");
const POSTCARD: &[u8] = include_bytes!("frozen/version-1.postcard");

mod released {
    use super::*;

    #[derive(Stateful, Default)]
    pub struct Guard {
        #[id]
        pub id: &'static str,
        #[state]
        pub state: State<Self>,
    }

    #[statekit::states]
    pub mod guard {
        use super::*;

        #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Alert {
            pub target: u32,
        }

        #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Chase {
            pub speed: f32,
        }

        #[state(initial)]
        impl Idle for Guard {}

        #[state]
        impl Asleep for Guard {}

        #[state(abstract, after(8.0, Idle))]
        impl Alert for Guard {}

        #[state(extends = Alert)]
        impl Chase for Guard {
            #[label]
            async fn begin(&mut self, _: f32) {
                sleep(4.0).await;
                self.goto(Search);
            }
        }

        #[state(extends = Alert)]
        impl Search for Guard {}

        #[state]
        impl Dancing for Guard {}
    }

    pub fn guards() -> [Guard; 5] {
        let guard = |id, state| Guard { id, state };
        let mut guards = [
            guard("idler", State::default()),
            guard("sleeper", State::new(guard::Asleep)),
            guard("chaser", State::new((guard::Alert { target: 7 }, guard::Chase { speed: 2.5 }))),
            guard("searcher", State::new((guard::Alert { target: 9 }, guard::Search))),
            guard("dancer", State::new(guard::Dancing)),
        ];
        for guard in &mut guards {
            guard.update(0.5);
            guard.update(1.0);
        }
        guards
    }
}

/// `Fleeing` and `Calm` are added, the order is changed, `Asleep` and `Alert` are renamed, `Search` moves under `Calm`,
/// `Idle` is given data, `Chase` gains a field, and `Dancing` is removed.
mod patched {
    use super::*;

    #[derive(Stateful, Default)]
    pub struct Guard {
        #[id]
        pub id: &'static str,
        #[state]
        pub state: State<Self>,
    }

    #[statekit::states]
    pub mod guard {
        use super::*;

        #[derive(Default, Serialize, Deserialize)]
        pub struct Combat {
            pub target: u32,
        }

        #[derive(Default, Serialize, Deserialize)]
        pub struct Chase {
            pub speed: f32,
            #[serde(default)]
            pub stamina: u8,
        }

        #[derive(Default, Serialize, Deserialize)]
        pub struct Calm {
            pub boredom: u8,
        }

        #[derive(Default, Serialize, Deserialize)]
        pub struct Idle {
            pub yawns: u8,
        }

        #[state(initial)]
        impl Fleeing for Guard {}

        #[state(abstract)]
        impl Calm for Guard {}

        #[state(extends = Calm)]
        impl Search for Guard {}

        #[state(abstract, alias = "Alert", after(8.0, Idle))]
        impl Combat for Guard {}

        #[state(extends = Combat)]
        impl Chase for Guard {
            #[label]
            async fn begin(&mut self, _: f32) {
                sleep(4.0).await;
                self.goto(Fleeing);
            }
        }

        #[state(alias = "Asleep")]
        impl Dozing for Guard {}

        #[state]
        impl Idle for Guard {}
    }
}

fn frozen_saves() -> [SaveGame; 3] {
    [read_bytes(JSON).unwrap(), serde_json::from_str(EMBEDDED_JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
}

#[test]
fn version_1_is_read_as_it_always_was() {
    for save in frozen_saves() {
        let mut guards = released::guards().map(|guard| released::Guard { state: State::default(), ..guard });
        save.restore("barracks", &mut guards).unwrap();
        assert_eq!(guards.map(|guard| guard.state), released::guards().map(|guard| guard.state));
    }
}

#[test]
fn a_save_outlasts_a_patch() {
    use patched::guard::{Calm, Chase, Combat, Idle};

    for save in frozen_saves() {
        let mut guards = released::guards().map(|guard| patched::Guard { id: guard.id, ..Default::default() });
        let error = save.restore("barracks", &mut guards).unwrap_err().to_string();
        let expected =
            "cannot restore the level `barracks`:\n  object `dancer`: `Guard` has no state `Dancing`; expected";
        assert!(error.starts_with(expected), "{error}");
        assert!(guards.iter().all(|guard| guard.state.name() == "Fleeing"));

        let report = save.restore_partly("barracks", &mut guards).unwrap();
        assert_eq!((report.skipped.len(), report.skipped[0].id.as_str()), (1, "dancer"));
        assert!(error.ends_with(&report.skipped[0].reason));
        let names = guards.each_ref().map(|guard| guard.state.name());
        assert_eq!(names, ["Idle", "Dozing", "Chase", "Search", "Fleeing"]);

        let [idler, _, mut chaser, searcher, _] = guards;
        assert_eq!((idler.state.data::<Idle>().yawns, searcher.state.data::<Calm>().boredom), (0, 0));
        assert!(searcher.state.get::<Combat>().is_none());
        assert_eq!((chaser.state.data::<Combat>().target, chaser.state.data::<Chase>().speed), (7, 2.5));
        assert_eq!(serde_json::to_value(&chaser.state).unwrap()["after"]["Combat"]["elapsed"], 1.5);
        chaser.update(2.5);
        assert_eq!(chaser.state.name(), "Chase");
        chaser.update(0.5);
        assert_eq!(chaser.state.name(), "Fleeing");
    }
}
