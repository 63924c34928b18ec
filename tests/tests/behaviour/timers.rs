//! `after`.

use statekit::State;

logged!(Lamp, fuse: f32, is_shaken: bool);

#[statekit::states]
mod lamp {
    use super::*;

    impl Lamp {
        fn enter(&mut self) {
            self.log.say(self.state.id());
        }
    }

    #[state(initial)]
    impl Off for Lamp {}

    #[state(after(3.0, Off))]
    impl On for Lamp {}

    #[state(extends = On, after(1.0, Dim))]
    impl Bright for Lamp {}

    #[state(extends = On)]
    impl Dim for Lamp {}

    #[state(after(self.fuse * 2.0, Off))]
    impl Fused for Lamp {
        #[transition(to = Blink)]
        fn flickers(&self) -> bool {
            self.is_shaken
        }
    }

    #[state(after(1.0, Blink))]
    impl Blink for Lamp {}

    #[state(extends = Blink)]
    impl SlowBlink for Lamp {}
}

use lamp::*;

fn lamp_in(state: LampState) -> Lamp {
    Lamp { state: State::new(state), fuse: 0.5, ..Lamp::default() }
}

#[test]
fn a_family_keeps_counting_while_the_object_moves_inside_it() {
    let mut lamp = lamp_in(LampState::Bright);
    assert_eq!(ticks!(lamp, [0.5, 0.5, 1.5, 0.5]), ["", "Dim", "", "Off"]);
}

#[test]
fn entering_the_state_again_starts_its_own_timer_only() {
    let mut lamp = lamp_in(LampState::Bright);
    for _ in 0..3 {
        lamp.update(0.75);
        lamp.goto(Bright);
    }
    assert_eq!(ticks!(lamp, [0.75]), ["Bright, Bright, Bright, Off"]);
}

#[test]
fn leaving_the_family_forgets_the_time() {
    let mut lamp = lamp_in(LampState::On);
    lamp.update(2.5);
    lamp.goto(Off);
    lamp.goto(On);
    assert_eq!(ticks!(lamp, [2.5, 0.5]), ["Off, On", "Off"]);
}

#[test]
fn a_timer_that_fired_counts_from_zero() {
    let mut lamp = lamp_in(LampState::SlowBlink);
    assert_eq!(ticks!(lamp, [1.75, 0.5, 0.5, 0.5]), ["Blink", "", "Blink", ""]);
}

#[test]
fn conditions_come_before_after_and_the_entering_update_does_not_count() {
    let mut lamp = Lamp { is_shaken: true, ..lamp_in(LampState::Fused) };
    assert_eq!(ticks!(lamp, [5.0, 0.5, 0.5]), ["Blink", "", "Blink"]);
}

#[test]
fn the_length_is_evaluated_in_the_first_update_that_counts_it() {
    let mut lamp = lamp_in(LampState::Fused);
    lamp.fuse = 1.0;
    lamp.update(0.75);
    lamp.fuse = 0.0;
    assert_eq!(ticks!(lamp, [0.75, 0.5]), ["", "Off"]);
}

#[test]
fn rounding_costs_no_tick() {
    for (seconds, rate, expected) in [(0.1, 60.0, 6), (1.0, 60.0, 60), (2.0, 144.0, 288), (0.3, 30.0, 9)] {
        let mut lamp = Lamp { fuse: seconds / 2.0, ..lamp_in(LampState::Fused) };
        let ticks = (1..1000).find(|_| {
            lamp.update(1.0 / rate);
            lamp.state.is::<Off>()
        });
        assert_eq!(ticks, Some(expected));
    }
}

#[test]
fn negative_and_nan_time_count_as_zero() {
    let mut lamp = lamp_in(LampState::Fused);
    assert_eq!(ticks!(lamp, [0.5, -9.0, f32::NAN, 0.25, 0.25]), ["", "", "", "", "Off"]);
}
