//! When state code runs, and how its waits count.

use statekit::State;

logged!(Drummer, length: f32, is_cued: bool);

#[statekit::states]
mod drummer {
    use super::*;

    #[state(initial)]
    impl Once for Drummer {
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.log.say(format!("up {dt}"));
            sleep(self.length).await;
            self.log.say(format!("down {dt}"));
        }
    }

    #[state]
    impl Beat for Drummer {
        #[label]
        async fn begin(&mut self, _: f32) {
            loop {
                sleep(self.length).await;
                self.log.say("beat");
            }
        }
    }

    #[state]
    impl Roll for Drummer {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
            self.log.say("roll");
            jump!(begin);
        }
    }

    #[state]
    impl Cued for Drummer {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
            self.log.say("ready");
            until(self.is_cued).await;
            self.log.say("cue");
            sleep(1.0).await;
            self.log.say("crash");
        }
    }

    #[state(after(1.0, Steps))]
    impl Tuning for Drummer {}

    #[state]
    impl Steps for Drummer {
        fn enter(&mut self) {
            self.log.say("enter");
        }
        fn update(&mut self, _: f32) {
            self.log.say("update");
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("code");
        }
    }
}

use drummer::DrummerState::{self, *};

fn drummer_in(state: DrummerState, length: f32) -> Drummer {
    Drummer { state: State::new(state), length, ..Drummer::default() }
}

#[test]
fn code_is_the_third_step_of_update_and_runs_once() {
    let mut drummer = drummer_in(Tuning, 0.0);
    assert_eq!(ticks!(drummer, [1.0, 1.0]), ["enter, update, code", "update"]);
    drummer.goto(Steps);
    assert_eq!(drummer.log.take(), "enter");
    assert_eq!(ticks!(drummer, [0.0]), ["update, code"]);
}

#[test]
fn a_sleep_counts_later_updates_only_and_dt_is_always_the_present_one() {
    let mut drummer = drummer_in(Once, 1.0);
    assert_eq!(ticks!(drummer, [9.0, 0.75, 0.25, 9.0]), ["up 9", "", "down 0.25", ""]);
}

#[test]
fn a_sleep_of_no_length_waits_for_one_update() {
    for length in [0.0, -1.0, f32::NAN] {
        let mut drummer = drummer_in(Once, length);
        assert_eq!(ticks!(drummer, [0.0, 0.0]), ["up 0", "down 0"]);
    }
}

#[test]
fn negative_and_nan_time_count_as_zero() {
    let mut drummer = drummer_in(Beat, 1.0);
    assert_eq!(ticks!(drummer, [0.0, 0.5, -3.0, f32::NAN, 0.25, 0.25]), ["", "", "", "", "", "beat"]);
}

#[test]
fn a_loop_keeps_its_rate_at_any_frame_rate() {
    for rate in [11, 24, 30, 60, 144, 1000] {
        let mut drummer = drummer_in(Beat, 0.1);
        drummer.update(0.0);
        (0..rate * 10).for_each(|_| drummer.update(1.0 / rate as f32));
        assert_eq!(drummer.log.take().matches("beat").count(), 100, "at {rate} Hz");
    }
}

#[test]
fn overshoot_is_capped_at_the_length_of_the_next_sleep() {
    let mut drummer = drummer_in(Beat, 1.0);
    assert_eq!(ticks!(drummer, [0.0, 50.0, 0.0, 0.25, 0.25, 0.5]), ["", "beat", "", "beat", "", "beat"]);
}

#[test]
fn overshoot_crosses_a_jump_but_no_until() {
    let mut drummer = drummer_in(Roll, 0.0);
    assert_eq!(ticks!(drummer, [0.0, 1.5, 0.5]), ["", "roll", "roll"]);
    let mut drummer = Drummer { is_cued: true, ..drummer_in(Cued, 0.0) };
    assert_eq!(ticks!(drummer, [0.0, 1.5, 0.5, 0.5]), ["", "ready, cue", "", "crash"]);
}

#[test]
fn until_is_tried_in_each_update() {
    let mut drummer = drummer_in(Cued, 0.0);
    assert_eq!(ticks!(drummer, [0.0, 1.0, 5.0]), ["", "ready", ""]);
    drummer.is_cued = true;
    assert_eq!(ticks!(drummer, [5.0, 0.5, 0.5]), ["cue", "", "crash"]);
}

#[test]
fn a_clone_goes_on_from_the_middle_of_a_wait() {
    let mut drummer = drummer_in(Once, 1.0);
    drummer.update(0.0);
    drummer.update(0.75);
    let mut twin = Drummer { state: drummer.state.clone(), ..drummer_in(Beat, 1.0) };
    assert_eq!(ticks!(twin, [0.25]), ["down 0.25"]);
}
