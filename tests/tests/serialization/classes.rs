use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Bot {
    #[state]
    pub state: State<Self>,
}

#[statekit::states]
pub mod bot {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Combat {
        pub target: u32,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Charging {
        pub speed: f32,
    }

    #[state(initial, alias = "Waiting")]
    impl Idle for Bot {}

    #[state(abstract, alias = "Fight", default = Aiming, after(9.0, Idle))]
    impl Combat for Bot {}

    #[state(extends = Combat)]
    impl Aiming for Bot {}

    #[state(extends = Combat, alias = "Rushing", after(5.0, Aiming))]
    impl Charging for Bot {
        #[label]
        async fn begin(&mut self, _: f32) {
            until(self.state.data::<Charging>().speed > 0.0).await;
            sleep(2.0).await;
        }
    }
}

/// The state after a charge at 2.5 on target 7 has had these updates.
pub fn charging(updates: &[f32]) -> State<Bot> {
    let mut bot = Bot { state: State::new((bot::Combat { target: 7 }, bot::Charging { speed: 2.5 })) };
    updates.iter().for_each(|&dt| bot.update(dt));
    bot.state
}

/// A state with all four parts.
pub fn mid_charge() -> State<Bot> {
    charging(&[0.25, 0.5])
}
