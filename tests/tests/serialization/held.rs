//! A save may lack the locals that a script only holds to drop them later. The frozen files were made without them.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

use crate::formats::{ALL, assert_frozen, assert_loads_as};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim(u8);

#[derive(Stateful, Default)]
pub struct Miner {
    #[state]
    state: State<Self>,
    ore: Vec<u8>,
}

#[statekit::states]
mod miner {
    use super::*;

    #[state(initial)]
    impl Digging for Miner {
        #[latent]
        async fn dig(&mut self, depth: u8, _lamp: Claim, _: f32) {
            next_update().await;
            self.ore.push(depth);
        }

        #[latent]
        async fn rest(&mut self, _: f32) {
            next_update().await;
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            let _claim: Claim = Claim(1);
            next_update().await;
            self.dig(1, Claim(2), dt).await;
            self.rest(dt).await;
            let vein: Option<u8> = self.ore.first().map(|first| first + 1);
            next_update().await;
            self.ore.push(vein.unwrap_or(0));
            next_update().await;
            jump!(haul);
        }

        #[label]
        async fn haul(&mut self, _: f32) {
            let (a, b, c, d, e, f): (u8, u8, u8, u8, u8, u8) = (3, 4, 5, 6, 7, 8);
            let (g, h, i, j, k, l): (u8, u8, u8, u8, u8, u8) = (9, 10, 11, 12, 13, 14);
            for _ in 0..1 {
                next_update().await;
                next_update().await;
            }
            for _ in 0..1 {
                next_update().await;
                next_update().await;
            }
            next_update().await;
            self.ore.extend([a, b, c, d, e, f, g, h, i, j, k, l]);
        }
    }
}

/// The state and the ore after each update.
type Saves = Vec<(State<Miner>, Vec<u8>)>;

#[test]
fn a_save_without_them_goes_on_exactly() {
    let from_text: Saves = serde_json::from_str(include_str!("frozen/held.json")).unwrap();
    let from_bytes: Saves = postcard::from_bytes(include_bytes!("frozen/held.postcard")).unwrap();
    assert_eq!(from_text, from_bytes);
    assert_frozen("held", &from_text, (include_str!("frozen/held.json"), include_bytes!("frozen/held.postcard")));
    let updates = from_text.len();
    for (made, (state, ore)) in from_text.into_iter().enumerate() {
        let mut miner = Miner { state, ore };
        for _ in made..updates {
            assert!(miner.ore.len() <= 2, "the save {made} ends early");
            assert_loads_as(&ALL, &miner.state, &miner.state);
            miner.update(1.0);
        }
        assert_eq!(miner.ore, Vec::from_iter(1..=14), "from the save {made}");
    }
}

#[test]
fn every_format_keeps_them() {
    let mut miner = Miner::default();
    miner.update(1.0);
    assert!(serde_json::to_string(&miner.state).unwrap().contains(r#"{"_claim":1}"#));
    for _ in 0..10 {
        assert_loads_as(&ALL, &miner.state, &miner.state);
        miner.update(1.0);
    }
}
