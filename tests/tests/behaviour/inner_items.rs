//! Items inside handlers and labels keep their own scope and their own `self`.

const DELAY: f32 = 9.0;

logged!(Clock, is_fast: bool);

#[statekit::states]
mod clock {
    use super::*;

    #[state(initial)]
    impl Ticking for Clock {
        #[label]
        async fn begin(&mut self, _: f32) {
            if self.is_fast {
                self.log.say(sound());
                const DELAY: f32 = 1.0;
                sleep(DELAY).await;
                self.log.say(format!("{} {DELAY}", sound()));
                fn sound() -> &'static str {
                    "tick"
                }
            } else {
                const DELAY: f32 = 2.0;
                while !self.is_fast {
                    sleep(DELAY).await;
                    self.is_fast = DELAY > 0.0;
                }
            }
            self.log.say(DELAY);
        }
    }

    #[state]
    impl Counting for Clock {
        #[label]
        async fn begin(&mut self, _: f32) {
            loop {
                use std::sync::atomic::{AtomicU8, Ordering};
                static COUNT: AtomicU8 = AtomicU8::new(0);
                COUNT.fetch_add(1, Ordering::Relaxed);
                sleep(1.0).await;
                self.log.say(COUNT.load(Ordering::Relaxed));
            }
        }

        fn enter_family(&mut self) {
            struct Hand(u8);
            impl Hand {
                fn goto(&mut self, hour: u8) {
                    self.0 = hour;
                }
                fn reset(&mut self) {
                    self.goto(12);
                }
            }
            let mut hand = Hand(0);
            hand.reset();
            self.log.say(hand.0);
        }
    }
}

#[test]
fn a_block_that_waits_has_its_own_constants_and_functions() {
    let (mut fast, mut slow) = (Clock { is_fast: true, ..Clock::default() }, Clock::default());
    assert_eq!(ticks!(fast, [1.0; 3]), ["tick", "tick 1, 9", ""]);
    assert_eq!(ticks!(slow, [1.0; 3]), ["", "", "9"]);
}

#[test]
fn a_static_is_one_on_both_sides_of_a_wait_and_a_nested_impl_has_its_own_goto() {
    let mut clock = Clock::default();
    clock.goto(clock::Counting);
    assert_eq!(ticks!(clock, [1.0; 3]), ["12", "1", "2"]);
}
