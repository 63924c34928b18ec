//! What falls due in one `update` happens in the order of its deadlines.

use crate::support::reloaded;

// The lengths are those of two timer functions, a sleep and an `after` on the main line, and the same two in a region.
logged!(Duel, lengths: [f32; 6]);

#[statekit::states]
mod duel {
    use super::*;

    impl Duel {
        #[timer]
        fn bleed(&mut self) {
            self.log.say(0);
        }
        #[timer]
        fn burn(&mut self) {
            self.log.say(1);
        }
    }

    #[state(initial, after(0.0, Swinging))]
    impl Ready for Duel {}

    #[state(after(self.lengths[3], Resting))]
    impl Swinging for Duel {
        #[label]
        async fn begin(&mut self) {
            start_timer!(bleed, self.lengths[0]);
            start_timer!(burn, self.lengths[1]);
            self.goto(Blocking);
            sleep(self.lengths[2]).await;
            self.log.say(2);
        }
    }

    #[state]
    impl Resting for Duel {
        fn enter(&mut self) {
            self.log.say(3);
        }
    }

    #[state(region, default = Lowered)]
    impl Shield for Duel {}

    #[state(extends = Shield)]
    impl Lowered for Duel {}

    #[state(extends = Shield, after(self.lengths[5], Lowered))]
    impl Blocking for Duel {
        #[label]
        async fn begin(&mut self) {
            sleep(self.lengths[4]).await;
            self.log.say(4);
        }
        fn exit(&mut self) {
            self.log.say(5);
        }
    }
}

/// All six start in the first update.
fn order(lengths: [f32; 6], rate: u16, reloads: bool) -> String {
    let mut duel = Duel { lengths, ..Duel::default() };
    for _ in 0..2 * rate {
        duel.update(1.0 / f32::from(rate));
        if reloads {
            duel.state = reloaded(&duel.state);
        }
    }
    duel.log.take()
}

#[test]
fn deadlines_that_start_together_fire_in_the_same_order_at_any_rate() {
    let mut rng = fastrand::Rng::with_seed(7);
    for round in 0..300 {
        let mut thousandths: Vec<u16> = (1..400).step_by(3).collect();
        rng.shuffle(&mut thousandths);
        let lengths: [f32; 6] = std::array::from_fn(|place| f32::from(thousandths[place]) / 1000.0);

        let is_cut_short = |place: usize| matches!(place, 2 | 4) && lengths[place + 1] < lengths[place];
        let mut expected: Vec<_> = (0..6).filter(|&place| !is_cut_short(place)).collect();
        expected.sort_by(|&one, &other| lengths[one].total_cmp(&lengths[other]));
        for rate in [10, 30, 60, 240] {
            let found: Vec<usize> = order(lengths, rate, round % 30 == 0).split(", ").flat_map(str::parse).collect();
            // An `after` does not wait for the code of a line that it leaves alone.
            for unrelated in [[2, 4], [3, 5], [4, 5], [2, 3]] {
                let without =
                    |all: &[usize]| all.iter().copied().filter(|it| !unrelated.contains(it)).collect::<Vec<_>>();
                assert_eq!(without(&found), without(&expected), "{lengths:?} at {rate} Hz");
            }
        }
    }
}

#[test]
fn on_a_tie_afters_go_before_code_and_that_before_timer_functions() {
    assert_eq!(order([0.5; 6], 10, false), "5, 3, 0, 1");
    assert_eq!(order([0.5, 0.5, 0.5, 1.0, 0.5, 1.0], 10, false), "2, 4, 0, 1, 5, 3");
}

logged!(Sword, is_parried: bool);

#[statekit::states]
mod sword {
    use super::*;

    #[state(initial, after(1.0, Sheathed))]
    impl Slashing for Sword {
        #[label]
        async fn begin(&mut self) {
            for _ in 0..5 {
                sleep(0.3).await;
                self.log.say("hit");
                if self.is_parried {
                    self.goto(Staggered);
                }
            }
        }
    }

    #[state]
    impl Sheathed for Sword {}

    #[state]
    impl Staggered for Sword {}
}

#[test]
fn code_that_an_after_ends_first_gets_through_every_wait_that_fell_due() {
    let mut sword = Sword::default();
    assert_eq!(ticks!(sword, [0.0, 5.0]), ["", "hit, hit, hit"]);
    assert_eq!(sword.state.name(), "Sheathed");
}

#[test]
fn an_after_is_not_taken_once_earlier_code_has_left_its_state() {
    let mut sword = Sword { is_parried: true, ..Sword::default() };
    assert_eq!(ticks!(sword, [0.0, 5.0]), ["", "hit"]);
    assert_eq!(sword.state.name(), "Staggered");
}

logged!(Boxer, limit: f32);

#[statekit::states]
mod boxer {
    use super::*;

    #[state(initial)]
    impl Sparring for Boxer {
        #[label]
        async fn begin(&mut self, dt: f32) {
            let is_done = self.combo(dt).within(self.limit).await.is_some();
            self.log.say(is_done);
            while self.combo(dt).unless(true).await.is_some() {
                self.log.say("never");
            }
        }

        #[latent]
        async fn combo(&mut self, _: f32) {
            for _ in 0..3 {
                sleep(0.2).await;
                self.log.say("jab");
            }
        }
    }
}

#[test]
fn a_call_gets_through_every_wait_that_fell_due_before_its_limit() {
    for (limit, expected) in [(1.0, "jab, jab, jab, true"), (0.5, "jab, jab, false")] {
        for dt in [0.01, 0.1, 0.5, 1.3] {
            let mut boxer = Boxer { limit, ..Boxer::default() };
            (0..200).for_each(|_| boxer.update(dt));
            assert_eq!(boxer.log.take(), expected, "within {limit} s, in ticks of {dt} s");
        }
    }
}

logged!(Clock, strikes: u32);

#[statekit::states]
mod clock {
    use super::*;

    #[state(initial)]
    impl Ticking for Clock {
        pub fn wind(&mut self, seconds: f32) {
            start_timer!(strike, every = seconds);
        }
        #[timer]
        fn strike(&mut self) {
            self.strikes += 1;
        }
        #[label]
        async fn begin(&mut self) {
            loop {
                sleep(1.0).await;
                self.log.say("tock");
            }
        }
    }
}

#[test]
fn a_repeating_timer_runs_once_for_each_round_up_to_a_limit() {
    for (length, dt, strikes) in [(0.25, 1.1, 4), (0.001, 60.0, 1000), (0.0, 5.0, 1), (-1.0, 5.0, 1)] {
        let mut clock = Clock::default();
        clock.wind(length);
        clock.update(dt);
        assert_eq!(clock.strikes, strikes, "every {length} s");
    }
}

#[test]
fn nothing_that_takes_time_ends_while_the_game_stands_still() {
    let mut clock = Clock::default();
    clock.wind(0.001);
    assert_eq!(ticks!(clock, [0.0, 5.0, 0.0, 0.0, 0.01]), ["", "tock", "", "", "tock"]);
    assert!((1009..=1010).contains(&clock.strikes), "{}", clock.strikes);
}
