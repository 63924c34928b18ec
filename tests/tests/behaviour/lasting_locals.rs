//! Locals with a written type, and the counters of `for` loops, last across waits.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

scripts! { self, dt;
    a_local_keeps_its_changes ["", "", "[1.0, 1.0, 1.0]"] {
        let mut seen: Vec<f32> = vec![dt];
        while seen.len() < 3 {
            next_update().await;
            seen.push(dt);
        }
        self.log.say(format!("{seen:?}"));
    }
    a_local_may_get_its_value_later ["", "", "1"] {
        let late: f32;
        next_update().await;
        late = dt;
        next_update().await;
        self.log.say(late);
    }
    a_local_may_get_its_value_in_branches ["", "1, 3", "", "5"] {
        let (fixed, mut changing, sometimes): (String, u8, u8);
        next_update().await;
        if dt > 0.0 { fixed = "1".into() } else { fixed = "0".into() }
        match dt { 1.0 => changing = 2, _ => changing = 0 }
        changing += 1;
        self.log.say(&fixed);
        self.log.say(changing);
        loop {
            next_update().await;
            changing += 1;
            if changing == 5 {
                sometimes = changing;
                break;
            }
        }
        self.log.say(sometimes);
    }
    a_local_may_be_moved_away_and_given_a_new_value ["", "a", "b1"] {
        let mut word: String = "a".into();
        next_update().await;
        self.log.say(std::convert::identity(word));
        word = format!("b{dt}");
        next_update().await;
        self.log.say(word);
    }
    a_local_may_be_moved_before_a_later_wait ["", "a", "1"] {
        let word: String = "a".into();
        next_update().await;
        self.log.say(word);
        next_update().await;
        self.log.say(dt);
    }
    a_method_may_take_a_local_before_a_later_wait ["", "3, [0, 1]", "1"] {
        let (first, second): (std::ops::Range<u8>, std::ops::Range<u8>) = (1..3, 0..2);
        next_update().await;
        self.log.say({ first }.sum::<u8>());
        let spent = second;
        self.log.say(format!("{:?}", spent.take(2).collect::<Vec<_>>()));
        next_update().await;
        self.log.say(dt);
    }
    a_local_may_be_moved_in_one_branch ["", "a", "end"] {
        let word: String = "a".into();
        next_update().await;
        if dt > 0.0 {
            self.log.say(word);
        }
        next_update().await;
        self.log.say("end");
    }
    the_bounds_are_evaluated_once ["0", "1", "3", ""] {
        let mut end: u8 = dt as u8 + 1;
        for n in 0..end {
            end += 1;
            self.log.say(n);
            next_update().await;
        }
        self.log.say(end - 1);
    }
    counters_reach_the_ends_of_their_types ["", "255", "-128", "18446744073709551615", "-9223372036854775808", "1"] {
        for n in u8::MAX..=u8::MAX { next_update().await; self.log.say(n); }
        for n in i8::MIN..-127 { next_update().await; self.log.say(n); }
        for n in u64::MAX..=u64::MAX { next_update().await; self.log.say(n); }
        for n in i64::MIN..=i64::MIN { next_update().await; self.log.say(n); }
        for n in dt as usize..2 { next_update().await; self.log.say(n); }
    }
    a_literal_range_takes_the_type_of_its_use ["", "b", "5000000000"] {
        for n in 1..2 { next_update().await; self.log.say(["a", "b"][n]); }
        for n in 5_000_000_000..=5_000_000_000_u64 { next_update().await; self.log.say(n * dt as u64); }
    }
    an_empty_range_has_no_round ["end"] {
        for _ in dt as i32..1 { next_update().await; }
        for _ in dt as i32..=0 { next_update().await; }
        self.log.say("end");
    }
    nested_counters_with_break_and_continue ["", "00", "", "10", "", "end"] {
        'rows: for row in 0..9 {
            for column in 0..9 {
                sleep(dt).await;
                match (row, column) {
                    (1, 1) => break 'rows,
                    (_, 1) => continue 'rows,
                    _ => self.log.say(format!("{row}{column}")),
                }
            }
        }
        next_update().await;
        self.log.say("end");
    }
}

#[derive(Clone, Default)]
pub struct Token(Rc<Cell<u8>>);

impl Drop for Token {
    fn drop(&mut self) {
        self.0.set(self.0.get() + 1);
    }
}

logged!(Holder, drops: Rc<Cell<u8>>);

#[statekit::states]
mod holder {
    use super::*;

    #[state(initial)]
    impl Holding for Holder {
        pub fn again(&mut self) {
            restart!(begin);
        }
        #[latent]
        async fn hold(&mut self, token: Token, _: f32) {
            next_update().await;
            self.log.say(token.0.get());
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            let outer: Token = Token(self.drops.clone());
            {
                let inner: Token = outer.clone();
                next_update().await;
                self.log.say(inner.0.get());
                next_update().await;
            }
            self.hold(outer.clone(), dt).await;
            self.log.say(outer.0.get());
            next_update().await;
        }
    }

    #[state]
    impl Empty for Holder {}
}

fn holder_after(updates: usize) -> Holder {
    let mut holder = Holder::default();
    (0..updates).for_each(|_| holder.update(1.0));
    holder
}

#[test]
fn a_local_is_dropped_once_at_the_end_of_its_scope() {
    assert_eq!([1, 2, 3, 4, 5, 6].map(|updates| holder_after(updates).drops.get()), [0, 0, 1, 2, 3, 3]);
}

#[test]
fn ending_the_code_drops_the_locals_of_every_depth() {
    let ends: [fn(&mut Holder); 3] =
        [|it| it.goto(holder::Empty), Holder::again, |it| it.state = statekit::State::default()];
    for end in ends {
        let mut holder = holder_after(3);
        end(&mut holder);
        assert_eq!((holder.drops.get(), Rc::strong_count(&holder.drops)), (3, 1));
    }
}

#[test]
fn a_clone_has_locals_of_its_own() {
    let holder = holder_after(3);
    drop(holder.state.clone());
    assert_eq!((holder.drops.get(), Rc::strong_count(&holder.drops)), (3, 3));
}

logged!(Gauge, reading: f64);

#[statekit::states]
mod gauge {
    use super::*;

    #[state(initial)]
    impl Reading for Gauge {
        #[label]
        async fn begin(&mut self, _: f32) {
            let (wide, narrow): (f64, f32) = (self.reading, self.reading as f32);
            next_update().await;
            self.log.say(wide + f64::from(narrow));
        }
    }
}

static_assertions::assert_impl_all!(statekit::State<Gauge>: Eq, std::hash::Hash, Send, Sync);
static_assertions::assert_not_impl_any!(statekit::State<Holder>: PartialEq, std::fmt::Debug, Send);

#[test]
fn floats_compare_and_hash_by_their_bits() {
    let holding = |reading| {
        let mut gauge = Gauge { reading, ..Gauge::default() };
        gauge.update(1.0);
        gauge.state
    };
    let hasher = RandomState::new();
    assert_eq!(holding(f64::NAN), holding(f64::NAN));
    assert_eq!(hasher.hash_one(holding(f64::NAN)), hasher.hash_one(holding(f64::NAN)));
    assert_ne!(holding(0.0), holding(-0.0));
    assert_ne!(hasher.hash_one(holding(0.0)), hasher.hash_one(holding(-0.0)));
}
