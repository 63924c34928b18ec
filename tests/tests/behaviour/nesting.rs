//! The limit on nesting holds on each path of a transition: in a class that cannot redirect, and in a redirect.

use crate::support::panic_message;

logged!(Top, spins: u32, is_sealed: bool);

#[statekit::states]
mod top {
    use super::*;

    #[state(initial)]
    impl Spinning for Top {
        fn enter(&mut self) {
            if self.spins > 0 {
                self.spins -= 1;
                self.goto(Spinning);
            }
        }
        fn exit(&mut self) {
            self.log.say("exit");
        }
        fn enter_family(&mut self) {
            self.check_seal();
        }
    }
}

impl Top {
    fn check_seal(&mut self) {
        if std::mem::take(&mut self.is_sealed) {
            self.goto(top::Spinning);
        }
    }
}

#[test]
fn a_class_that_cannot_redirect_refuses_the_same_transitions() {
    let mut top = Top { spins: 64, ..Top::default() };
    assert!(panic_message(|| top.goto(top::Spinning)).starts_with("more than 64 nested transitions in `Top`"));
    assert_eq!(top.log.take(), ["exit"; 64].join(", "));

    top.is_sealed = true;
    top.goto(top::Spinning);
    assert_eq!(top.log.take(), "exit, exit");

    top.spins = 63;
    top.goto(top::Spinning);
    assert_eq!(top.log.take(), ["exit"; 64].join(", "));
}

#[derive(statekit::Stateful, Default)]
pub struct Well {
    #[state]
    state: statekit::State<Self>,
    floors: u32,
}

#[statekit::states]
mod well {
    use super::*;

    #[state(initial)]
    impl Rim for Well {}

    #[state]
    impl Falling for Well {
        fn enter(&mut self) {
            self.floors -= 1;
            self.goto(if self.floors > 0 { WellState::Falling } else { WellState::Rim });
        }
        fn exit(&mut self) {
            if self.floors == 0 {
                self.goto(Water);
            }
        }
    }

    #[state]
    impl Water for Well {}
}

#[test]
fn a_redirect_works_at_every_depth_and_counts_toward_the_limit() {
    for floors in 1..=62 {
        let mut well = Well { floors, ..Well::default() };
        well.goto(well::Falling);
        assert_eq!(well.state.name(), "Water", "after {floors} floors");
    }

    let mut well = Well { floors: 63, ..Well::default() };
    let message = panic_message(|| well.goto(well::Falling));
    assert!(message.starts_with("more than 64 nested") && message.contains("Water"), "{message}");
    well.goto(well::Rim);
    assert_eq!(well.state.name(), "Water");
}
