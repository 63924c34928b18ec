//! `#[switchable]` functions.

use std::collections::HashSet;

logged!(Dog);

#[statekit::states]
mod dog {
    use super::*;

    impl Dog {
        #[switchable]
        pub fn hear(&self) -> u8 {
            1
        }
        #[switchable]
        pub fn smell(&self) -> u8 {
            5
        }
        pub fn deafen(&mut self) {
            disable!(hear);
        }
        pub fn cure(&mut self) {
            enable!(hear);
        }
    }

    #[state(initial)]
    impl Awake for Dog {
        fn hear(&self) -> u8 {
            2
        }
    }

    #[state(extends = Awake)]
    impl Alert for Dog {
        fn enter(&mut self) {
            self.log.say(self.hear());
        }
        pub fn strain(&self) -> [u8; 2] {
            [super.hear(), global.hear()]
        }
    }

    #[state]
    impl Guarding for Dog {
        #[switchable]
        #[transition(to = Awake)]
        fn is_bored(&self) -> bool {
            true
        }
        fn enter(&mut self) {
            disable!(is_bored);
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(2.0).await;
            enable!(is_bored);
        }
    }
}

#[test]
fn a_function_that_is_off_acts_as_ignored() {
    let mut dog = Dog::default();
    dog.deafen();
    assert_eq!((dog.hear(), dog.smell()), (0, 5));
    dog.cure();
    assert_eq!(dog.hear(), 2);
}

#[test]
fn super_and_global_calls_still_run() {
    let mut dog = Dog::default();
    dog.goto(dog::Alert);
    dog.deafen();
    assert_eq!((dog.hear(), dog.strain()), (0, [2, 1]));
}

#[test]
fn every_switch_of_state_but_a_stay_turns_them_on_before_the_entry_hooks() {
    let mut dog = Dog::default();
    for _ in 0..2 {
        dog.deafen();
        dog.goto(dog::Alert);
        assert_eq!(dog.log.take(), "2");
    }
    dog.deafen();
    dog.goto(statekit::stay(dog::Alert));
    assert_eq!(dog.hear(), 0);
}

#[test]
fn a_condition_that_is_off_does_not_hold() {
    let mut dog = Dog::default();
    dog.goto(dog::Guarding);
    dog.update(1.0);
    assert_eq!(dog.state.name(), "Guarding");
    (0..3).for_each(|_| dog.update(1.0));
    assert_eq!(dog.state.name(), "Awake");
}

#[test]
fn switches_count_for_equality_and_hashes() {
    let (mut dog, mut seen) = (Dog::default(), HashSet::new());
    assert!(seen.insert(dog.state.clone()));
    dog.deafen();
    assert!(seen.insert(dog.state.clone()));
    dog.cure();
    assert!(!seen.insert(dog.state.clone()));
}
