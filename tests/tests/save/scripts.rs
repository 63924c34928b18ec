//! Locals, calls, timers and switches in a `SaveGame`. Players have files like `frozen/scripts.*`, so never write
//! those again.

use statekit::State;
use statekit::save::SaveGame;

use crate::classes::read_bytes;

const JSON: &str = include_str!("frozen/scripts.json");
const POSTCARD: &[u8] = include_bytes!("frozen/scripts.postcard");

macro_rules! release {
    ($release:ident, $local:ident, Ore = $Ore:ty, [$($mark:meta),*] { $($start:tt)* }) => {
        mod $release {
            use statekit::{Destination, State, Stateful};

            type Ore = $Ore;

            #[derive(Stateful, Default)]
            pub struct Miner {
                #[id]
                id: u8,
                #[state]
                pub state: State<Self>,
                #[saved]
                next: Destination<Self>,
                log: Vec<String>,
            }

            #[statekit::states]
            mod miner {
                use super::*;

                #[state(initial)]
                impl Digging for Miner {
                    $(#[$mark])*
                    pub fn cough(&mut self) {
                        self.log.push("cough".into());
                    }
                    #[latent]
                    async fn dig(&mut self, seam: u8, _: f32) {
                        sleep(2.0).await;
                        self.log.push(format!("seam{seam}"));
                    }
                    #[label]
                    async fn begin(&mut self, dt: f32) {
                        let $local: Ore = Ore::default();
                        self.log.push("start".into());
                        self.next = at!(Digging, begin).into();
                        $($start)*
                        for seam in 0..2 {
                            self.dig(seam, dt).await;
                        }
                        self.log.push(format!("{:?}", $local));
                    }
                }
            }

            pub fn story(save: &super::SaveGame) -> String {
                let mut miner = Miner::default();
                assert_eq!(save.restore_one("mine", &mut miner), Ok(true));
                assert_eq!(miner.next.to_string(), "Digging.begin");
                miner.cough();
                (0..5).for_each(|_| miner.update(1.0));
                miner.log.join(" ")
            }
        }
    };
}

release!(first, cart, Ore = u8, [timer, switchable] { start_timer!(cough, every = 3.0); disable!(cough); });
release!(unswitched, cart, Ore = u8, [timer] {});
release!(untimed, cart, Ore = u8, [] {});
release!(renamed, wagon, Ore = u8, [] {});
release!(widened, cart, Ore = u64, [] {});
release!(redefined, cart, Ore = Vec<u8>, [] {});

fn saves() -> [SaveGame; 2] {
    [read_bytes(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
}

fn midway() -> first::Miner {
    let mut miner = first::Miner::default();
    (0..3).for_each(|_| miner.update(1.0));
    miner
}

#[test]
fn scripts_are_read_as_they_always_were() {
    for save in saves() {
        assert_eq!(save.state_of("mine", 0), Ok(Some(midway().state)));
        assert_eq!(first::story(&save), "seam1 0");
    }
}

#[test]
fn a_timer_or_a_switch_that_is_gone_is_dropped() {
    for save in saves() {
        assert_eq!(unswitched::story(&save), "cough cough seam1 0 cough");
        assert_eq!(untimed::story(&save), "cough seam1 0");
    }
}

#[test]
fn other_locals_start_the_label_again() {
    for save in saves() {
        assert_eq!(renamed::story(&save), "cough start seam0 seam1 0");
        for report in [
            save.restore("mine", [&mut renamed::Miner::default()]),
            save.restore("mine", [&mut redefined::Miner::default()]),
        ] {
            let last = report.unwrap().adjusted.pop().unwrap();
            assert_eq!(
                last.reason,
                "the label `begin` of `Digging` has changed since it was saved, so it starts again"
            );
        }
    }
}

#[test]
fn a_type_with_a_new_definition_starts_the_label_again_if_it_no_longer_reads() {
    for save in saves() {
        assert_eq!(widened::story(&save), "cough seam1 0");
        assert_eq!(redefined::story(&save), "cough start seam0 seam1 []");
    }
}

#[test]
fn a_lone_state_treats_a_new_definition_as_changed_data() {
    let saved = serde_json::to_string(&midway().state).unwrap();
    assert!(serde_json::from_str::<State<widened::Miner>>(&saved).is_ok());
    let error = serde_json::from_str::<State<redefined::Miner>>(&saved).unwrap_err().to_string();
    assert!(error.contains("invalid type"), "{error}");
}
