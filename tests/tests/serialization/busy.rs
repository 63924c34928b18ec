//! A `State` is saved between updates, and not while its code runs or its regions are owed hooks.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Arena {
    #[state]
    state: State<Self>,
    saves: Vec<String>,
}

impl Arena {
    fn why_not(&self) -> String {
        serde_json::to_string(&self.state).map_or_else(|error| error.to_string(), |_| "saved".into())
    }

    fn save(&mut self) {
        self.saves.push(self.why_not());
    }
}

#[statekit::states(stack = 1)]
mod arena {
    use super::*;

    #[state(initial)]
    impl Fighting for Arena {
        #[latent]
        async fn round(&mut self, _: f32) {
            next_update().await;
            self.saves.push(serde_json::to_string(&self.state).unwrap_err().to_string());
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            self.saves.push(serde_json::to_string(&self.state).unwrap_err().to_string());
            next_update().await;
            self.saves.push(serde_json::to_string(&self.state).unwrap_err().to_string());
            self.round(dt).await;
            self.push_state(Cheering).await;
        }
    }

    #[state]
    impl Cheering for Arena {
        fn enter(&mut self) {
            self.save();
        }
    }

    #[state]
    impl Open for Arena {
        fn enter(&mut self) {
            self.save();
        }

        fn exit(&mut self) {
            self.save();
        }
    }

    #[state(region, default = Quiet, within = Open)]
    impl Crowd for Arena {}

    #[state(extends = Crowd)]
    impl Quiet for Arena {
        fn enter(&mut self) {}

        fn exit(&mut self) {}
    }
}

#[test]
fn code_that_runs_is_refused_with_no_locals_too_and_under_a_push() {
    let mut arena = Arena::default();
    for _ in 0..4 {
        arena.update(1.0);
        assert_eq!(arena.why_not(), "saved");
    }
    assert_eq!(arena.saves.len(), 4);
    assert!(
        arena.saves.iter().all(|it| it.ends_with("while its code is running; save between updates")),
        "{:?}",
        arena.saves
    );
}

#[test]
fn a_host_whose_regions_are_owed_hooks_is_refused() {
    let mut arena = Arena::default();
    arena.goto(arena::Open);
    assert_eq!(arena.why_not(), "saved");
    arena.goto(arena::Cheering);
    let refusal = "`Open` cannot be saved while it owes hooks to its regions; save between updates";
    assert_eq!(arena.saves, [refusal, refusal, "saved"]);
}
