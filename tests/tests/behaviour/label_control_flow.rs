//! Ordinary Rust inside labels, and what ends the running code.

use statekit::State;

logged!(Mime, queue: Vec<u32>, turns: u32);

impl Mime {
    fn leave(&mut self) -> bool {
        self.goto(mime::Gone);
        true
    }
}

#[statekit::states]
mod mime {
    use super::*;

    impl Mime {
        fn again(&mut self) {
            self.goto(self.state.id());
        }
        fn cut_short(&mut self) {
            restart!(bow);
        }
    }

    #[state(initial)]
    impl Gone for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("gone");
        }
    }

    #[state]
    impl Nested for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            'show: while let Some(act) = self.queue.pop() {
                self.turns = act;
                loop {
                    match self.turns {
                        0 => continue 'show,
                        7 => break,
                        9 => break 'show,
                        turns if turns % 2 == 0 => {
                            self.log.say("even");
                            sleep(1.0).await;
                        }
                        _ => sleep(2.0).await,
                    }
                    self.turns -= 1;
                }
                self.log.say("seven");
            }
            self.log.say("curtain");
        }
    }

    #[state]
    impl Locals for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            const PAUSE: f32 = 1.0;
            fn double(number: u32) -> u32 {
                number * 2
            }
            let total: u32 = self.queue.iter().copied().map(double).sum();
            let last = self.queue.last_mut();
            if let Some(last) = last {
                *last = total;
            }
            sleep(PAUSE).await;
            let Some(&total) = self.queue.last() else { return };
            let halve = |number: u32| {
                if number == 0 {
                    return 1;
                }
                number / 2
            };
            let found = 'search: {
                for &number in &self.queue {
                    if number > 1 {
                        break 'search number;
                    }
                }
                0
            };
            self.log.say(format!("{total} {} {found}", halve(double(0))));
            sleep(PAUSE).await;
            self.log.say("end");
        }
    }

    #[state]
    impl Direct for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            for turn in 0..3 {
                self.log.say(turn);
                if turn == 1 {
                    self.goto(Gone);
                    #[allow(deprecated, reason = "it must never run")]
                    self.log.say("same block");
                }
            }
            self.log.say("after the loop");
        }
    }

    #[state]
    impl InLet for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            let left = self.leave();
            self.log.say(left);
        }
    }

    #[state]
    impl InUntil for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            until(self.leave()).await;
            self.log.say("after until");
        }
    }

    #[state]
    impl InFailedUntil for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            until(!self.leave()).await;
        }
    }

    #[state]
    impl InCondition for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            while self.leave() {
                sleep(1.0).await;
            }
        }
    }

    #[state]
    impl InClosure for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            (0..1).for_each(|_| self.goto(Gone));
            self.log.say("after the closure");
        }
    }

    #[state]
    impl Encore for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("encore");
            self.again();
            self.log.say("after again");
        }
    }

    #[state]
    impl Restarted for Mime {
        #[label]
        async fn begin(&mut self, _: f32) {
            self.cut_short();
            self.log.say("after restart");
        }
        #[label]
        async fn bow(&mut self, _: f32) {
            self.log.say("bow");
        }
    }
}

use mime::MimeState::{self, *};

fn mime_in(state: MimeState, queue: &[u32]) -> Mime {
    Mime { state: State::new(state), queue: queue.into(), ..Mime::default() }
}

#[test]
fn waits_stand_inside_nested_loops_and_matches() {
    let mut mime = mime_in(Nested, &[4, 9, 8, 2]);
    assert_eq!(ticks!(mime, [1.0; 6]), ["even", "", "", "even", "seven, curtain", ""]);
    assert_eq!(mime.queue, [4]);
}

#[test]
fn locals_items_and_closures_are_free_between_waits() {
    let mut mime = mime_in(Locals, &[1, 2, 3]);
    assert_eq!(ticks!(mime, [1.0; 3]), ["", "12 1 2", "end"]);
}

#[test]
fn return_stops_the_code_and_keeps_the_state() {
    let mut mime = mime_in(Locals, &[]);
    assert_eq!(ticks!(mime, [1.0; 2]), ["", ""]);
    mime.queue.push(1);
    assert_eq!((ticks!(mime, [1.0; 3]).concat(), mime.state.id()), (String::new(), Locals));
}

#[test]
fn a_transition_ends_the_code_after_the_present_statement() {
    let mut mime = mime_in(Direct, &[]);
    assert_eq!(ticks!(mime, [1.0; 3]), ["0, 1", "gone", ""]);
}

#[test]
fn a_transition_in_a_called_function_ends_the_code_too() {
    for state in [InLet, InUntil, InFailedUntil, InCondition, InClosure] {
        let mut mime = mime_in(state, &[]);
        assert_eq!(ticks!(mime, [1.0; 3]), ["", "gone", ""], "{state}");
    }
}

#[test]
fn a_transition_into_the_same_state_ends_the_code() {
    let mut mime = mime_in(Encore, &[]);
    assert_eq!(ticks!(mime, [1.0; 2]), ["encore", "encore"]);
}

#[test]
fn a_restart_ends_the_running_code() {
    let mut mime = mime_in(Restarted, &[]);
    assert_eq!(ticks!(mime, [1.0; 3]), ["", "bow", ""]);
}

#[test]
fn a_transition_from_outside_abandons_a_wait() {
    let mut mime = mime_in(Locals, &[1]);
    mime.update(1.0);
    mime.goto(Gone);
    assert_eq!(ticks!(mime, [1.0; 2]), ["gone", ""]);
}
