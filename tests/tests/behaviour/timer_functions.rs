//! `#[timer]` functions.

logged!(Lamp);

#[statekit::states]
mod lamp {
    use super::*;

    impl Lamp {
        pub fn once(&mut self, seconds: f32) {
            start_timer!(blink, seconds);
        }
        pub fn every(&mut self, seconds: f32) {
            start_timer!(blink, every = seconds);
        }
        pub fn stop(&mut self) {
            stop_timer!(blink);
        }
        pub fn left(&self) -> [Option<f32>; 2] {
            [time_left!(blink), time_left!(burn)]
        }
        pub fn overload(&mut self) {
            start_timer!(burn, 2.0);
        }
        pub fn both(&mut self) {
            start_timer!(hum, 1.0);
            start_timer!(blink, 1.0);
        }
        #[timer]
        fn blink(&mut self) {
            self.log.say("blink");
        }
        #[timer]
        fn hum(&mut self) {
            self.log.say("hum");
        }
    }

    #[state(initial)]
    impl Off for Lamp {}

    #[state(abstract)]
    impl Lit for Lamp {
        #[timer]
        fn burn(&mut self) {
            self.log.say("burn");
        }
    }

    #[state(extends = Lit)]
    impl Dim for Lamp {
        fn blink(&mut self) {
            self.log.say("dimly");
            super.blink();
        }
    }

    #[state(extends = Lit, ignores(blink))]
    impl Bright for Lamp {}

    #[state]
    impl Busy for Lamp {
        fn update(&mut self, _: f32) {
            self.log.say("update");
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            self.both();
            next_update().await;
            self.log.say("code");
        }
    }

    #[state]
    impl Echoing for Lamp {
        fn blink(&mut self) {
            self.log.say("echo");
            stop_timer!(hum);
            start_timer!(blink, 0.0);
        }
    }
}

#[test]
fn a_timer_runs_once() {
    let mut lamp = Lamp::default();
    lamp.once(2.0);
    assert_eq!(ticks!(lamp, [1.0; 4]), ["", "blink", "", ""]);
    assert_eq!(lamp.left(), [None; 2]);
}

#[test]
fn starting_restarts_and_stopping_stops() {
    let mut lamp = Lamp::default();
    lamp.every(2.0);
    lamp.update(1.5);
    assert_eq!(lamp.left()[0], Some(0.5));
    lamp.once(2.0);
    assert_eq!(ticks!(lamp, [1.0; 4]), ["", "blink", "", ""]);
    lamp.once(1.0);
    lamp.stop();
    assert_eq!((lamp.left()[0], ticks!(lamp, [5.0])), (None, [String::new()]));
}

#[test]
fn a_repeating_timer_keeps_its_rate_whatever_the_frame_rate() {
    let blinks = |dt: f32, updates| {
        let mut lamp = Lamp::default();
        lamp.every(0.5);
        (0..updates).for_each(|_| lamp.update(dt));
        lamp.log.take().matches("blink").count()
    };
    assert_eq!([blinks(0.375, 80), blinks(1.0 / 64.0, 1920), blinks(3.0, 10)], [60; 3]);
}

#[test]
fn timers_count_from_the_next_update_and_ties_run_last_in_source_order() {
    let mut lamp = Lamp::default();
    lamp.goto(lamp::Busy);
    assert_eq!(ticks!(lamp, [1.0; 2]), ["update", "update, code, blink, hum"]);
}

#[test]
fn a_timer_may_stop_another_that_is_due_and_restart_itself() {
    let mut lamp = Lamp::default();
    lamp.goto(lamp::Echoing);
    lamp.both();
    assert_eq!(ticks!(lamp, [1.0; 2]), ["echo", "echo"]);
}

#[test]
fn a_global_timer_outlasts_transitions_and_runs_the_present_version() {
    let mut lamp = Lamp::default();
    lamp.every(1.0);
    let logs = [lamp::LampState::Dim, lamp::LampState::Bright, lamp::LampState::Off].map(|state| {
        lamp.goto(state);
        ticks!(lamp, [1.0]).concat()
    });
    assert_eq!(logs, ["dimly, blink", "", "blink"]);
}

#[test]
fn a_familys_timer_lasts_as_long_as_the_family() {
    let mut lamp = Lamp::default();
    lamp.overload();
    assert_eq!(lamp.left()[1], None);

    lamp.goto(lamp::Dim);
    lamp.overload();
    lamp.update(1.0);
    lamp.goto(lamp::Bright);
    assert_eq!(ticks!(lamp, [1.0]), ["burn"]);

    lamp.overload();
    lamp.goto(lamp::Off);
    lamp.goto(lamp::Dim);
    assert_eq!((lamp.left()[1], ticks!(lamp, [5.0])), (None, [String::new()]));
}
