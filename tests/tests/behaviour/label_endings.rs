//! A transition ends the running code on every path, and a plain value never puts that off.

use statekit::State;

logged!(Imp, jobs: Vec<u8>, spare: Option<State<Imp>>);

pub struct Verdict {
    pub marks: Vec<u8>,
}

impl Imp {
    fn unseen_fall(&mut self) -> usize {
        self.goto(imp::Fallen);
        2
    }

    fn count_mut(&mut self) -> usize {
        self.unseen_fall()
    }

    fn unseen_option(&mut self) -> Option<usize> {
        Some(self.unseen_fall())
    }

    fn iter_mut(&mut self) -> std::ops::Range<usize> {
        0..self.unseen_fall()
    }
}

trait Topple {
    fn topple(&mut self) -> u8;
}

impl Topple for State<Imp> {
    fn topple(&mut self) -> u8 {
        *self = State::new(imp::Fallen);
        1
    }
}

macro_rules! topple {
    ($state:expr) => {
        $state.topple()
    };
}

thread_local!(static NOTES: std::cell::RefCell<String> = const { std::cell::RefCell::new(String::new()) });

/// Logs without `self`, whose use would show that no borrow is left.
fn note(value: impl std::fmt::Debug) {
    NOTES.with_borrow_mut(|notes| notes.push_str(&format!("{value:?}")));
}

/// Each script logs nothing unless it runs on after its transition.
macro_rules! endings {
    ($this:ident; $($name:ident $body:block)*) => {
        #[statekit::states]
        mod imp {
            use super::*;

            impl Imp {
                fn fall(&mut self) -> bool {
                    self.goto(Fallen);
                    true
                }
                fn fall_with_name(&mut self) -> &'static str {
                    self.goto(Fallen);
                    "imp"
                }
                fn fall_with_option(&mut self) -> Option<u8> {
                    self.goto(Fallen);
                    Some(1)
                }
                fn fall_with_verdict(&mut self) -> Verdict {
                    self.goto(Fallen);
                    Verdict { marks: vec![1] }
                }
                fn fall_with_jobs(&mut self) -> &mut Vec<u8> {
                    self.goto(Fallen);
                    &mut self.jobs
                }
            }

            #[state(initial)]
            impl Standing for Imp {
                pub fn play(&mut self, name: &str) {
                    $(if name == stringify!($name) { restart!($name) })*
                }
                $(#[label] async fn $name(&mut $this, _: f32) $body)*
            }

            #[state]
            impl Fallen for Imp {}
        }

        $(#[test]
        fn $name() {
            let mut imp = Imp { jobs: vec![1, 2], spare: Some(State::new(imp::Fallen)), ..Imp::default() };
            imp.play(stringify!($name));
            assert_eq!(ticks!(imp, [1.0; 3]).concat() + &NOTES.take(), "");
            assert_eq!((imp.state.name(), imp.jobs), ("Fallen", vec![1, 2]));
        })*
    };
}

endings! { self;
    through_break {
        loop {
            if self.fall() { break; }
        }
        self.log.say("after");
    }
    through_a_labelled_break_with_a_value {
        let found = 'search: {
            for job in 0..3 {
                if job == 1 { break 'search self.fall(); }
            }
            false
        };
        self.log.say(found);
    }
    through_continue {
        for round in 0..2 {
            if round == 1 { self.log.say("second round"); }
            if self.fall() { continue; }
            self.log.say("first round");
        }
    }
    through_continue_in_a_loop_that_waits {
        for round in 0..2 {
            if round == 1 { self.log.say("second round"); }
            if self.fall() { continue; }
            sleep(1.0).await;
        }
    }
    through_let_else {
        let Some(7) = self.fall_with_option() else {
            self.log.say("else");
            return;
        };
        self.log.say("matched");
    }
    in_the_tail_of_a_branch {
        if self.jobs.len() == 2 { self.goto(Fallen) } else { self.jobs.clear() }
        self.log.say("after");
    }
    in_the_tail_of_an_arm {
        let fell = match self.jobs.len() {
            2 => self.fall(),
            _ => false,
        };
        self.log.say(fell);
    }
    in_a_block_inside_an_expression {
        let sum = 1 + {
            self.fall();
            self.log.say("inside");
            2
        };
        self.log.say(sum);
    }
    in_the_head_of_a_while {
        while self.fall() {
            self.log.say("round");
            if self.jobs.pop().is_none() { break; }
        }
    }
    in_a_guard {
        match self.jobs.len() {
            2 if !self.fall() => self.log.say("first"),
            _ => self.log.say("second"),
        }
    }
    in_a_let_chain {
        if let Some(n) = self.fall_with_option() && n > 0 { self.log.say(n); }
    }
    in_a_closure {
        (0..1).for_each(|_| self.goto(Fallen));
        self.log.say("after");
    }
    in_the_condition_of_a_wait {
        until(self.fall()).await;
        self.log.say("after");
    }
    after_a_wait {
        sleep(1.0).await;
        self.fall();
        self.log.say("after");
    }
    by_assigning_the_state {
        self.state = State::new(Fallen);
        self.log.say("after");
    }
    by_swapping_the_state {
        std::mem::swap(&mut self.state, self.spare.as_mut().unwrap());
        self.log.say("after");
    }
    with_a_static_str {
        let name = self.fall_with_name();
        self.jobs.push(name.len() as u8);
    }
    with_a_struct_that_is_then_changed {
        let mut verdict = self.fall_with_verdict();
        verdict.marks.push(2);
        self.log.say(verdict.marks.len());
    }
    with_a_mapped_option {
        let twice = self.fall_with_option().map(|n| n * 2);
        self.log.say(format!("{twice:?}"));
    }
    with_a_value_from_an_unseen_method {
        let count = self.unseen_fall();
        self.log.say(count);
    }
    whatever_the_method_is_called {
        let count = self.count_mut();
        note(count);
    }
    before_the_block_that_a_result_leads_to {
        if let Some(count) = self.unseen_option() { note(count); }
    }
    before_the_arm_that_a_result_leads_to {
        match self.unseen_option() {
            Some(count) => note(count),
            None => note(0),
        }
    }
    before_the_first_round_over_a_result {
        for round in self.iter_mut() { note(round); }
    }
    with_a_result_that_is_passed_through_methods {
        let mut counts = self.iter_mut().map(|count| count + 1).rev();
        note(counts.next());
    }
    by_a_method_of_the_field {
        let height = self.state.topple();
        note(height);
    }
    by_a_macro_that_is_given_the_field {
        topple!(self.state);
        note("after");
    }
    by_a_function_that_is_lent_the_field {
        let height = Topple::topple(&mut self.state);
        note(height);
    }
    through_a_reference_to_the_field {
        let state = &mut self.state;
        state.topple();
        note("between");
        state.topple();
    }
    through_a_pattern_that_borrows_the_field {
        let Self { state, jobs, .. } = self;
        state.topple();
        jobs.clear();
    }
    beside_a_borrow_of_another_field {
        for job in self.jobs.iter_mut() {
            self.state.topple();
            *job = 0;
        }
    }
    once_a_real_borrow_has_ended {
        let jobs = self.fall_with_jobs();
        let _ = format!("{jobs:?}");
        self.log.say("after");
    }
}
