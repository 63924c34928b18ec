//! Labels, timer functions and switches, as a test outside the class's module names them.

use statekit::{State, at_label};

use crate::support::panic_message;

logged!(Guard);

#[statekit::states]
mod guard {
    use super::*;

    pub struct Patrol {
        pub laps: u8,
    }

    impl Guard {
        #[timer]
        fn yawn(&mut self) {
            self.log.say("yawn");
        }
        #[switchable]
        pub fn see(&mut self) {
            self.log.say("seen");
        }
        #[latent]
        async fn walk(&mut self, _: f32) {
            sleep(1.0).await;
        }
    }

    #[state(initial)]
    impl Idle for Guard {}

    #[state]
    impl Patrol for Guard {
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.walk(dt).await;
            jump!(rest);
        }
        #[label]
        async fn rest(&mut self) {
            self.log.say(self.state.data::<Patrol>().laps);
            sleep(1.0).await;
        }
    }

    #[state(region, within = Patrol, default = Humming)]
    impl Voice for Guard {}

    #[state(extends = Voice)]
    impl Humming for Guard {
        #[label]
        async fn begin(&mut self) {
            until(false).await;
        }
    }
}

fn guard_in(target: impl statekit::Target<Guard>) -> Guard {
    Guard { state: State::new(target), ..Guard::default() }
}

#[test]
fn the_label_follows_the_code() {
    let mut guard = guard_in(guard::Patrol { laps: 1 });
    let labels = [(); 4].map(|()| {
        let label = guard.state.label();
        guard.update(1.0);
        label
    });
    assert_eq!(labels, [Some("begin"), Some("begin"), Some("rest"), None]);
    assert_eq!(guard.state.label_in::<guard::Voice>(), Some("begin"));

    guard.goto(guard::Idle);
    assert_eq!((guard.state.label(), guard.state.label_in::<guard::Voice>()), (None, None));
}

#[test]
fn a_state_is_entered_at_a_named_label_with_its_data() {
    let mut guard = guard_in(at_label(guard::Patrol { laps: 3 }, "rest"));
    assert_eq!(ticks!(guard, [0.5]), ["3"]);
    guard.goto(at_label(guard::Patrol { laps: 4 }, "rest"));
    assert_eq!(ticks!(guard, [0.5]), ["4"]);
}

#[test]
fn timers_are_worked_by_name() {
    let mut guard = Guard::default();
    guard.state.start_timer("yawn", 1.5);
    assert_eq!(ticks!(guard, [1.0]), [""]);
    assert_eq!(guard.state.time_left("yawn"), Some(0.5));
    assert_eq!(ticks!(guard, [1.0, 2.0]), ["yawn", ""]);

    guard.state.start_timer_every("yawn", 1.0);
    assert_eq!(ticks!(guard, [1.0, 1.0]), ["yawn", "yawn"]);
    guard.state.stop_timer("yawn");
    assert_eq!(guard.state.time_left("yawn"), None);
}

#[test]
fn switches_are_worked_by_name() {
    let mut guard = Guard::default();
    guard.state.disable("see");
    guard.see();
    assert_eq!((guard.state.is_enabled("see"), guard.log.take().as_str()), (false, ""));
    guard.state.enable("see");
    guard.see();
    assert_eq!((guard.state.is_enabled("see"), guard.log.take().as_str()), (true, "seen"));
}

#[test]
fn a_wrong_name_panics_with_the_right_ones() {
    let state = Guard::default().state;
    assert_eq!(
        panic_message(|| state.time_left("yarn")),
        "`Guard` has no `#[timer]` function `yarn`; expected one of `yawn`"
    );
    assert_eq!(
        panic_message(|| state.is_enabled("yawn")),
        "`Guard` has no `#[switchable]` function `yawn`; expected one of `see`"
    );
    assert_eq!(
        panic_message(|| guard_in(at_label(guard::Idle, "rest"))),
        "the state `Idle` of `Guard` has no label `rest`"
    );
}
