//! `.within` and `.unless` on a latent call, and other ways to leave a wait before it is over.

use std::time::Duration;

use statekit::State;

use crate::support::{Noisy, dropped, reloaded};

logged!(Scout, alarm: bool, prey: Option<u8>, turn: usize);

/// Each script is a state of its own.
macro_rules! scouts {
    ($this:ident, $dt:ident; $($State:ident $body:block)*) => {
        #[statekit::states(stack = 1)]
        mod scout {
            use super::*;

            impl Scout {
                #[latent]
                async fn walk(&mut self, steps: u8, _: f32) -> u8 {
                    let _boots: Noisy = Noisy(steps);
                    for step in 1..=steps {
                        sleep(1.0).await;
                        self.log.say(step);
                    }
                    steps
                }

                #[latent]
                async fn tour(&mut self, stops: Box<[u8]>, dt: f32) {
                    let _map: Noisy = Noisy(100);
                    for stop in 0..stops.len() {
                        let walked = self.walk(stops[stop], dt).within(2.0).await;
                        self.log.say(format!("{walked:?}"));
                    }
                }

                #[latent]
                async fn stalk(&mut self, _bow: Noisy, _: f32) -> Option<()> {
                    until(self.prey? == 0).await;
                    Some(())
                }

                #[latent]
                async fn shadow(&mut self, dt: f32) -> Option<u8> {
                    self.walk(9, dt).unless(self.prey? == 0).await
                }

                #[event]
                pub fn rustle(&mut self) {}

                #[latent]
                async fn lurk(&mut self, _: f32) {
                    called!(rustle).await;
                }

                #[latent]
                async fn duck(&mut self, _: f32) {
                    sleep(1.0).await;
                    self.push_state(Hiding).await;
                    sleep(9.0).await;
                }

                #[latent]
                async fn pace(&mut self, _: f32) -> ! {
                    loop {
                        next_update().await;
                        self.log.say("pace");
                    }
                }

                #[latent]
                async fn pace_for_a_number(&mut self, dt: f32) -> u8 {
                    self.pace(dt).await;
                }

                #[latent]
                async fn next_turn(&mut self, _: f32) -> u8 {
                    next_update().await;
                    self.turn += 1;
                    5
                }

                #[latent]
                async fn lap(&mut self, dt: f32) -> Duration {
                    let seconds = self.next_turn(dt).await;
                    Duration::from_secs(seconds.into())
                }

                fn longer(&mut self) -> f32 {
                    self.turn += 1;
                    1.0 + self.turn as f32
                }
            }

            #[state(initial)]
            impl Hiding for Scout {}

            $(#[state] impl $State for Scout { #[label] async fn begin(&mut $this, $dt: f32) $body })*
        }
    };
}

scouts! { self, dt;
    Timed {
        let late: Option<u8> = self.walk(5, dt).within(2.0).await;
        let just: Option<u8> = self.walk(2, dt).within(2.0).await;
        let at_once = self.walk(0, dt).within(0.0).await;
        self.log.say(format!("{late:?} {just:?} {at_once:?}"));
    }
    Drawing {
        self.walk(9, dt).within(self.longer()).await;
        self.log.say("back");
    }
    Wary {
        let patience: u8 = 3;
        let walked = self.walk(2, dt).unless(self.alarm).within(9.0).unless(self.turn > patience.into()).await;
        self.log.say(format!("{walked:?}"));
        sleep(9.0).await;
    }
    Touring {
        let _pack: Noisy = Noisy(200);
        self.tour(Box::new([3, 1, 4]), dt).within(4.0).await;
    }
    Stalking {
        self.stalk(Noisy(7), dt).await;
        self.log.say("stalked");
        self.prey = Some(1);
        self.shadow(dt).await;
        self.log.say("shadowed");
        sleep(9.0).await;
    }
    Breaking {
        let count: u8 = 2;
        loop {
            self.walk(9, dt).unless(match self.prey { Some(_) => false, None => break }).await;
        }
        self.log.say(count);
        sleep(9.0).await;
    }
    Lurking {
        'watch: {
            self.lurk(dt).unless(if self.alarm { break 'watch } else { false }).await;
        }
        sleep(9.0).await;
    }
    Jumping {
        self.log.say("off");
        self.walk(9, dt).unless(if self.prey.is_none() { self.prey = Some(1); jump!(begin) } else { false }).await;
    }
    Ducking {
        self.duck(dt).within(1.0).await;
        self.log.say("up");
    }
    Pacing {
        self.pace(dt).within(1.0).await;
        self.pace_for_a_number(dt).await;
    }
    Adding {
        let (mut counts, mut times): ([u8; 2], [Duration; 2]) = Default::default();
        counts[self.turn] += self.next_turn(dt).await;
        let place: usize = self.turn - 1;
        times[place] += self.lap(dt).await;
        self.log.say(format!("{counts:?} {times:?}"));
    }
}

fn scouting(state: scout::ScoutState) -> Scout {
    Scout { state: State::new(state), prey: Some(1), ..Scout::default() }
}

/// What the script logs in updates of 1 s, which a save before each must not change.
fn logs<const N: usize>(state: scout::ScoutState) -> [String; N] {
    let mut straight = scouting(state);
    let mut saved = scouting(state);
    [(); N].map(|()| {
        saved.state = reloaded(&saved.state);
        let [logged] = ticks!(straight, [1.0]);
        assert_eq!(ticks!(saved, [1.0]), [logged.as_str()]);
        logged
    })
}

#[test]
fn the_time_is_tried_after_the_call_has_had_its_turn() {
    assert_eq!(logs(scout::ScoutState::Timed), ["", "1", "2", "1", "2, None Some(2) Some(0)"]);
}

#[test]
fn the_limit_is_evaluated_once() {
    assert_eq!(logs(scout::ScoutState::Drawing), ["", "1", "2, back"]);
}

#[test]
fn a_condition_is_tried_before_the_call_has_its_turn() {
    assert_eq!(logs(scout::ScoutState::Wary), ["", "1", "2, Some(2)"]);
    let reasons: [fn(&mut Scout); 2] = [|scout| scout.alarm = true, |scout| scout.turn = 4];
    for reason in reasons {
        let mut scout = scouting(scout::ScoutState::Wary);
        assert_eq!(ticks!(scout, [1.0; 2]), ["", "1"]);
        dropped();
        reason(&mut scout);
        assert_eq!((ticks!(scout, [1.0]).concat(), dropped()), ("None".into(), "2".into()));
        reloaded(&scout.state);
    }
}

#[test]
fn a_call_never_begins_if_the_condition_holds_on_arrival() {
    let mut scout = Scout { alarm: true, ..scouting(scout::ScoutState::Wary) };
    assert_eq!((ticks!(scout, [1.0]).concat(), dropped()), ("None".into(), String::new()));
}

#[test]
fn each_depth_has_a_limit_of_its_own() {
    assert_eq!(logs(scout::ScoutState::Touring), ["", "1", "2, None", "1, Some(1)", "1", ""]);
    let mut scout = scouting(scout::ScoutState::Touring);
    (0..4).for_each(|_| scout.update(1.0));
    dropped();
    scout.update(1.0);
    assert_eq!(dropped(), "4, 100, 200");
}

#[test]
fn a_failed_question_mark_in_a_wait_ends_the_call() {
    let mut scout = scouting(scout::ScoutState::Stalking);
    scout.update(1.0);
    for (said, drops) in [("stalked", "7"), ("shadowed", "9")] {
        dropped();
        scout.prey = None;
        assert_eq!((ticks!(scout, [1.0]).concat(), dropped()), (said.into(), drops.into()));
        scout.state = reloaded(&scout.state);
    }
    assert_eq!(ticks!(scout, [1.0]), [""]);
}

#[test]
fn so_does_a_break() {
    let mut scout = scouting(scout::ScoutState::Breaking);
    assert_eq!(ticks!(scout, [1.0; 2]), ["", "1"]);
    scout.prey = None;
    assert_eq!((ticks!(scout, [1.0]).concat(), dropped()), ("2".into(), "9".into()));
    reloaded(&scout.state);
}

#[test]
fn a_call_that_is_left_forgets_its_event() {
    let [mut called, mut calm] = [(); 2].map(|()| scouting(scout::ScoutState::Lurking));
    [&mut called, &mut calm].into_iter().for_each(|scout| scout.update(1.0));
    called.rustle();
    for scout in [&mut called, &mut calm] {
        scout.alarm = true;
        scout.update(1.0);
    }
    assert_eq!(reloaded(&called.state), calm.state);
}

#[test]
fn a_jump_in_a_condition_ends_the_call() {
    let mut scout = scouting(scout::ScoutState::Jumping);
    assert_eq!(ticks!(scout, [1.0; 2]), ["off", "1"]);
    scout.prey = None;
    assert_eq!((ticks!(scout, [1.0; 2]).join("; "), dropped()), ("off; 1".into(), "9".into()));
}

#[test]
fn a_caller_does_not_go_on_while_its_state_is_paused() {
    let mut scout = scouting(scout::ScoutState::Ducking);
    assert_eq!(ticks!(scout, [1.0; 3]), ["", "", ""]);
    scout.pop_state();
    assert_eq!(ticks!(scout, [1.0]), ["up"]);
}

#[test]
fn a_function_that_never_ends_can_be_given_up() {
    assert_eq!(logs(scout::ScoutState::Pacing), ["", "pace", "pace"]);
}

#[test]
fn a_compound_assignment_has_the_order_that_it_has_in_rust() {
    assert_eq!(logs(scout::ScoutState::Adding), ["", "", "[0, 5] [5s, 0ns]"]);
}

logged!(Archer);

#[statekit::states]
mod archer {
    use super::*;

    #[state(initial, after(1.0, Done))]
    impl Aiming for Archer {
        #[latent]
        async fn hold(&mut self, _: f32) {
            until(false).await;
        }

        #[latent]
        async fn volley(&mut self, dt: f32) {
            loop {
                self.hold(dt).within(0.3).await;
                self.log.say("shot");
            }
        }

        #[label]
        async fn begin(&mut self, dt: f32) {
            self.volley(dt).within(1.1).await;
            self.log.say("late");
        }
    }

    #[state]
    impl Done for Archer {}
}

#[test]
fn a_limit_that_falls_due_before_an_after_comes_first_at_any_rate() {
    for rate in [1, 2, 4, 60] {
        let mut archer = Archer::default();
        archer.update(0.0);
        (0..2 * rate).for_each(|_| archer.update(1.0 / rate as f32));
        assert_eq!(archer.log.take(), "shot, shot, shot", "at {rate} Hz");
    }
}
