//! The stack and regions in a `SaveGame`.

use serde::{Deserialize, Serialize};
use statekit::save::SaveGame;
use statekit::{State, Stateful};

use crate::classes::reopened;

#[derive(Stateful, Default)]
struct Guard {
    #[id]
    id: u8,
    #[state]
    state: State<Self>,
    log: Vec<String>,
}

#[statekit::states(stack = 1)]
mod guard {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Patrol {
        pub post: u8,
    }

    #[state(initial)]
    impl Patrol for Guard {
        #[label]
        async fn begin(&mut self, _: f32) {
            for lap in 0..2 {
                sleep(2.0).await;
                self.log.push(format!("lap{lap}"));
            }
        }
    }

    #[state(after(2.0, pop))]
    impl Stunned for Guard {}

    #[state(region, within = Patrol, default = Holstered)]
    impl Weapon for Guard {}

    #[state(extends = Weapon)]
    impl Holstered for Guard {
        fn enter(&mut self) {
            self.log.push("holsters".into());
        }
    }

    #[state(extends = Weapon, after(5.0, Holstered))]
    impl Drawn for Guard {}

    #[state(region, default = Calm)]
    impl Mood for Guard {}

    #[state(extends = Mood)]
    impl Calm for Guard {}

    #[state(extends = Mood)]
    impl Angry for Guard {}
}

fn stunned() -> Guard {
    let mut guard = Guard::default();
    guard.goto(guard::Patrol { post: 7 });
    guard.goto(guard::Drawn);
    guard.goto(guard::Angry);
    (0..4).for_each(|_| guard.update(1.0));
    guard.push_state(guard::Stunned);
    guard.update(1.0);
    Guard { log: Vec::new(), ..guard }
}

#[test]
fn a_stack_and_regions_go_on_where_they_were_saved() {
    let mut save = SaveGame::new();
    save.capture("yard", [&stunned()]).unwrap();
    for save in [reopened(&save), postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap()] {
        let (mut loaded, mut original) = (Guard::default(), stunned());
        assert_eq!(save.restore_one("yard", &mut loaded), Ok(true));
        for _ in 0..4 {
            assert_eq!(loaded.state, original.state);
            loaded.update(1.0);
            original.update(1.0);
        }
        assert_eq!(loaded.log, ["lap1", "holsters"]);
        assert!(loaded.state.data::<guard::Patrol>().post == 7 && loaded.state.is::<guard::Angry>());
    }
}
