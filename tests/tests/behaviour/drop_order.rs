//! Locals are dropped when Rust would drop them, and last first.

use std::hint::black_box;

use crate::support::{Noisy, dropped, reloaded};

impl Noisy {
    /// By its name it would take `self`.
    #[allow(clippy::wrong_self_convention, reason = "the name is the point")]
    fn into_number(&self) -> u8 {
        self.0
    }
}

logged!(Juggler, falls: bool);

#[statekit::states]
mod juggler {
    use super::*;

    impl Juggler {
        #[latent]
        async fn toss(&mut self, _ball: Noisy, _: f32) {
            let club: Noisy = Noisy(4);
            next_update().await;
            if self.falls {
                self.goto(Resting);
            }
            black_box(&club);
        }
    }

    #[state(initial)]
    impl Resting for Juggler {}

    #[state]
    impl Calling for Juggler {
        #[label]
        async fn begin(&mut self, dt: f32) {
            let (first, second): (Noisy, Noisy) = (Noisy(1), Noisy(2));
            self.toss(Noisy(3), dt).await;
            black_box((&first, &second));
        }
    }

    #[state]
    impl Guarding for Juggler {
        #[label]
        async fn begin(&mut self) {
            let _outer: Noisy = Noisy(1);
            {
                let _inner: Noisy = Noisy(2);
                if self.falls {
                    next_update().await;
                }
                self.log.say(format!("[{}]", dropped()));
            }
            let asked: Noisy = Noisy(3);
            next_update().await;
            self.log.say(asked.into_number());
            next_update().await;
        }
    }

    #[state]
    impl Hesitating for Juggler {
        #[label]
        async fn begin(&mut self) {
            let _first: Noisy = Noisy(1);
            let _late: Noisy;
            let _brief: Noisy = Noisy(3);
            if self.falls {
                drop(_first);
                return;
            }
            next_update().await;
            _late = Noisy(2);
            drop(_brief);
            next_update().await;
        }
    }

    /// It has enough locals for its waits to share one frame.
    #[state]
    impl Crowded for Juggler {
        #[label]
        async fn begin(&mut self) {
            let (_a, b, _c, d): (Noisy, Noisy, Noisy, Noisy) = (Noisy(1), Noisy(2), Noisy(3), Noisy(4));
            let (_e, _f, _g, _h): (Noisy, Noisy, Noisy, Noisy) = (Noisy(5), Noisy(6), Noisy(7), Noisy(8));
            let (_i, _j, _k, mut sum): (Noisy, Noisy, Noisy, f32) = (Noisy(9), Noisy(10), Noisy(11), 0.0);
            for round in 1..=2_u8 {
                let (first, _second): (Noisy, Noisy) = (Noisy(20), Noisy(21));
                next_update().await;
                let _third: Noisy = Noisy(22);
                until(round > 0 && sum >= 0.0).await;
                sum += f32::from(first.0 + round);
            }
            next_update().await;
            drop(d);
            next_update().await;
            let _last: Noisy = Noisy(12);
            if self.falls {
                self.goto(Resting);
            }
            self.log.say(sum + f32::from(b.0));
            next_update().await;
        }
    }
}

fn juggling(state: juggler::JugglerState, falls: bool) -> Juggler {
    Juggler { state: statekit::State::new(state), falls, ..Juggler::default() }
}

fn drops_in_updates<const N: usize>(juggler: &mut Juggler) -> [String; N] {
    [(); N].map(|()| {
        juggler.update(1.0);
        dropped()
    })
}

#[test]
fn a_transition_from_outside_drops_the_last_local_first() {
    let mut juggler = juggling(juggler::JugglerState::Calling, false);
    juggler.update(1.0);
    juggler.goto(juggler::Resting);
    assert_eq!(dropped(), "4, 3, 2, 1");
}

#[test]
fn so_does_the_end_of_the_code_and_a_transition_in_a_call() {
    for falls in [false, true] {
        let mut juggler = juggling(juggler::JugglerState::Calling, falls);
        assert_eq!(drops_in_updates(&mut juggler), ["", "4, 3, 2, 1"]);
    }
}

#[test]
fn a_guard_is_held_to_the_end_of_its_scope() {
    let mut hurried = juggling(juggler::JugglerState::Guarding, false);
    assert_eq!(drops_in_updates(&mut hurried), ["2", "", "3, 1"]);
    assert_eq!(hurried.log.take(), "[], 3");
    let mut waiting = juggling(juggler::JugglerState::Guarding, true);
    assert_eq!(drops_in_updates(&mut waiting), ["", "2", "", "3, 1"]);
}

#[test]
fn a_guard_may_be_given_away_or_get_its_value_late() {
    let mut juggler = juggling(juggler::JugglerState::Hesitating, false);
    assert_eq!(drops_in_updates(&mut juggler), ["", "3", "2, 1"]);
}

#[test]
fn a_guard_is_saved() {
    let mut juggler = juggling(juggler::JugglerState::Guarding, true);
    juggler.update(1.0);
    juggler.state = reloaded(&juggler.state);
    dropped();
    assert_eq!(drops_in_updates(&mut juggler), ["2", "", "3, 1"]);
}

#[test]
fn many_locals_keep_their_order() {
    const ROUND: &str = "22, 21, 20";
    const REST: &str = "12, 11, 10, 9, 8, 7, 6, 5, 3, 2, 1";
    let mut juggler = juggling(juggler::JugglerState::Crowded, false);
    assert_eq!(drops_in_updates(&mut juggler), ["", ROUND, ROUND, "4", "", REST]);
    assert_eq!(juggler.log.take(), "45");
    let mut falling = juggling(juggler::JugglerState::Crowded, true);
    assert_eq!(drops_in_updates(&mut falling), ["", ROUND, ROUND, "4", REST]);
}

#[test]
fn many_locals_are_saved() {
    let mut juggler = juggling(juggler::JugglerState::Crowded, false);
    for _ in 0..6 {
        juggler.update(1.0);
        juggler.state = reloaded(&juggler.state);
    }
    assert_eq!(juggler.log.take(), "45");
}
