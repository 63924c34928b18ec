//! A class's `alias`, and states that a patch `replaces`.

use serde::{Deserialize, Serialize};
use statekit::save::SaveGame;
use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Jester {
    #[id]
    id: u8,
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod jester {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    pub struct Performing(pub u8);

    #[state(abstract, after(3.0, Resting))]
    impl Performing for Jester {}

    #[state(extends = Performing)]
    impl Dancing for Jester {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(9.0).await;
        }
    }

    #[state(initial)]
    impl Resting for Jester {}
}

#[derive(Stateful, Default)]
pub struct Bard {
    #[id]
    id: u8,
    #[state]
    state: State<Self>,
    log: Vec<&'static str>,
}

#[statekit::states(alias = "Jester")]
mod bard {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    pub struct Performing(pub u8);

    #[state(abstract, after(3.0, Resting))]
    impl Performing for Bard {}

    #[state(extends = Performing, replaces = "Dancing")]
    impl Singing for Bard {
        fn enter(&mut self) {
            self.log.push("enter");
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.push("begin");
            sleep(9.0).await;
        }
    }

    #[state(initial)]
    impl Resting for Bard {}
}

fn dancer() -> Jester {
    let mut jester = Jester { id: 0, state: State::new((jester::Performing(7), jester::Dancing)) };
    jester.update(2.0);
    jester
}

#[test]
fn a_renamed_class_opens_its_old_saves_and_not_the_reverse() {
    let mut save = SaveGame::new();
    save.capture("court", [&Jester::default()]).unwrap();
    assert_eq!(save.restore_one("court", &mut Bard::default()), Ok(true));
    let mut save = SaveGame::new();
    save.capture("court", [&Bard::default()]).unwrap();
    assert!(save.restore_one("court", &mut Jester::default()).is_err());
}

#[test]
fn a_replacement_keeps_its_familys_data_and_timers_and_starts_its_code_with_no_hook() {
    let mut save = SaveGame::new();
    save.capture("court", [&dancer()]).unwrap();
    let states: [State<Bard>; 3] = [
        save.state_of("court", 0).unwrap().unwrap(),
        serde_json::from_value(serde_json::to_value(dancer().state).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&dancer().state).unwrap()).unwrap(),
    ];
    for state in states {
        let mut bard = Bard { state, ..Bard::default() };
        bard.update(0.5);
        assert_eq!((bard.state.name(), bard.state.data::<bard::Performing>().0), ("Singing", 7));
        bard.update(0.5);
        assert_eq!((bard.state.name(), bard.log), ("Resting", vec!["begin"]));
    }
}

#[test]
fn a_retired_name_is_no_alias() {
    assert!("Dancing".parse::<bard::BardState>().is_err());
}
