//! The length of a wait or an `after` is evaluated once.

use crate::support::reloaded;

/// Gives 1, 2, 3 and so on.
#[derive(Default)]
pub struct Dice(f32);

impl Dice {
    fn roll(&mut self) -> f32 {
        self.0 += 1.0;
        self.0
    }
}

const NAP: f32 = 2.0;

logged!(Cat);

#[statekit::states(context = Dice, stack = 1)]
mod cat {
    use super::*;

    impl Cat {
        fn enter(&mut self) {
            self.log.say(self.state.id());
        }
    }

    #[state(initial, after(cx.roll(), Prowling))]
    impl Prowling for Cat {}

    #[state]
    impl Stalking for Cat {
        #[label]
        async fn begin(&mut self, cx: &mut Dice) {
            sleep(cx.roll()).await;
            self.log.say("creeps");
            until(false).within(cx.roll()).await;
            self.log.say("gives up");
        }
    }

    #[state(after(NAP, Prowling))]
    impl Napping for Cat {
        #[label]
        async fn begin(&mut self) {
            sleep(NAP * 2.0).await;
        }
    }
}

/// Saves and loads after each second.
fn play<const N: usize>(cat: &mut Cat, dice: &mut Dice) -> [String; N] {
    std::array::from_fn(|_| {
        cat.update(1.0, dice);
        cat.state = reloaded(&cat.state);
        cat.log.take()
    })
}

#[test]
fn an_after_draws_its_length_once_for_each_round() {
    let (mut cat, mut dice) = (Cat::default(), Dice::default());
    assert_eq!(play(&mut cat, &mut dice), ["Prowling", "", "Prowling", "", "", "Prowling"]);
    assert_eq!(dice.0, 3.0);
}

#[test]
fn a_wait_draws_its_length_when_the_code_arrives() {
    let (mut cat, mut dice) = (Cat::default(), Dice(1.0));
    cat.goto(cat::Stalking, &mut dice);
    assert_eq!(play(&mut cat, &mut dice), ["Stalking", "", "creeps", "", "", "gives up"]);
    assert_eq!(dice.0, 3.0);
}

#[test]
fn a_paused_state_keeps_its_length() {
    let (mut cat, mut dice) = (Cat::default(), Dice(2.0));
    cat.update(1.0, &mut dice);
    cat.push_state(cat::Stalking, &mut dice);
    assert_eq!(play(&mut cat, &mut dice), ["Stalking"]);
    cat.pop_state(&mut dice);
    assert_eq!(play(&mut cat, &mut dice), ["", "Prowling"]);
}

#[test]
fn only_a_computed_length_is_saved() {
    let (mut cat, mut dice) = (Cat::default(), Dice(2.0));
    let timers = |cat: &Cat| serde_json::to_value(&cat.state).unwrap()["after"].clone();
    cat.update(1.0, &mut dice);
    assert_eq!(timers(&cat), serde_json::json!({"Prowling": {"elapsed": 1.0, "length": 3.0}}));
    cat.goto(cat::Napping, &mut dice);
    cat.update(1.0, &mut dice);
    assert_eq!(timers(&cat), serde_json::json!({"Napping": {"elapsed": 1.0}}));
}

logged!(Bell);

#[statekit::states]
mod bell {
    use super::*;

    #[state(initial)]
    impl Tolling for Bell {
        #[label]
        async fn begin(&mut self, dt: f32) {
            for round in 1..=3 {
                self.swing(2.0 * round as f32, dt).await;
                self.log.say(round);
            }
        }

        #[latent]
        async fn swing(&mut self, pause: f32, _: f32) {
            sleep(pause).await
        }
    }
}

#[test]
fn a_released_save_that_has_the_length_only_in_a_local_goes_on_exactly() {
    let released = r#"{
        "name": "Tolling",
        "data": {"@Tolling.begin:1:a5eaa208 swing:1:7aba7668": [{"round": [1, 3]}, {"pause": 2.0}]},
        "code": {"label": "begin", "wait": 1, "time": 0.5, "waits": "c/7d56b155"}
    }"#;
    let mut bell = Bell { state: serde_json::from_str(released).unwrap(), ..Bell::default() };
    assert_eq!(ticks!(bell, [1.0, 0.25, 0.25, 3.5, 0.5]), ["", "", "1", "", "2"]);
}
