//! `within`, `next_update`, and the places where a wait may stand.

use crate::support::panic_message;

scripts! { self, _dt;
    next_update_always_waits_once ["a", "b", "c", ""] {
        self.log.say("a");
        next_update().await;
        self.log.say("b");
        next_update().await;
        self.log.say("c");
    }
    within_goes_straight_on_if_the_condition_holds ["true"] {
        let held = until(true).within(5.0).await;
        self.log.say(held);
    }
    a_wait_as_the_right_side_of_an_assignment ["", "false"] {
        let mut held: bool = true;
        self.log.say(if held { "" } else { "?" });
        held = until(false).within(1.0).await;
        self.log.say(held);
    }
    a_wait_as_a_condition ["", "if", "match", "while", "while"] {
        if !until(false).within(1.0).await {
            self.log.say("if");
        }
        match until(false).within(1.0).await {
            true => self.log.say("held"),
            false => self.log.say("match"),
        }
        while !until(false).within(1.0).await {
            self.log.say("while");
        }
    }
}

logged!(Sentry, is_seen: bool, patience: f32);

#[statekit::states]
mod sentry {
    use super::*;

    #[state(initial)]
    impl Watching for Sentry {
        #[label]
        async fn begin(&mut self, _: f32) {
            let is_seen = until(self.is_seen).within(self.patience).await;
            self.log.say(is_seen);
        }
    }

    #[state]
    impl Sleeping for Sentry {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(self.patience).await;
            self.log.say(false);
        }
    }

    #[state]
    impl Spinning for Sentry {
        #[latent]
        async fn nothing(&mut self, _: f32) {}
        #[label]
        async fn begin(&mut self, _: f32) {
            loop {
                until(true).await;
            }
        }
        #[label]
        async fn calling(&mut self, dt: f32) {
            loop {
                self.nothing(dt).await;
            }
        }
        pub fn call(&mut self) {
            restart!(calling);
        }
    }
}

#[test]
fn within_gives_up_when_a_sleep_would_have_ended() {
    for patience in [0.0, 0.25, 0.3, 1.0, 1.1] {
        let [mut watcher, mut sleeper] = [(); 2].map(|()| Sentry { patience, ..Sentry::default() });
        sleeper.goto(sentry::Sleeping);
        let expected = ticks!(sleeper, [0.25; 8]);
        assert_eq!((expected.concat().as_str(), ticks!(watcher, [0.25; 8])), ("false", expected), "{patience}");
    }
}

#[test]
fn in_the_last_update_the_condition_is_tried_first() {
    let mut sentry = Sentry { patience: 1.0, ..Sentry::default() };
    sentry.update(1.0);
    sentry.is_seen = true;
    assert_eq!(ticks!(sentry, [1.0]), ["true"]);
}

#[test]
fn the_length_is_evaluated_once() {
    let mut sentry = Sentry { patience: 3.0, ..Sentry::default() };
    assert_eq!(ticks!(sentry, [1.0; 2]), ["", ""]);
    sentry.patience = 0.0;
    assert_eq!(ticks!(sentry, [1.0; 2]), ["", "false"]);
}

#[test]
fn a_million_straight_waits_panic_and_name_the_label() {
    let mut sentry = Sentry::default();
    sentry.goto(sentry::Spinning);
    let message = panic_message(|| sentry.update(1.0));
    assert!(message.contains("begin"), "{message}");

    let mut sentry = Sentry::default();
    sentry.goto(sentry::Spinning);
    sentry.call();
    let message = panic_message(|| sentry.update(1.0));
    assert!(message.contains("calling"), "{message}");
}
