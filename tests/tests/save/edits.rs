//! Code finds its wait again after an edit, or nothing is replayed.

use crate::releases::{Release, changes, reasons, release, restart, restored, save_of, saved_after, story};

release!(tidy {
    #[label]
    async fn begin(&mut self, _: f32) {
        let pair: (u8, Vec<u8>) = (1, vec![2, 3]);
        match pair.0 { 1 => sleep(3.0).await, _ => sleep(3.0).await }
        self.say(pair.1.iter().map(|it| it + 1).sum::<u8>());
    }
});

release!(formatted {
    #[label]
    async fn begin(&mut self, _: f32) {
        /// A comment.
        #[allow(unused_doc_comments)]
        let pair: (u8, Vec<u8,>,) = (1, vec!(2, 3,),);
        match pair.0 { | 1 => { sleep(3.0,).await; } _ => { sleep(3.0).await } };
        self.say(pair.1.iter().map(|it| { it + 1 }).sum::<u8>(),)
    }
});

#[test]
fn formatting_does_not_count() {
    assert_eq!(story::<tidy::Npc, formatted::Npc>(2), "7");
    let (loaded, _) = restored::<formatted::Npc>(&saved_after::<tidy::Npc>(2)).unwrap();
    assert_eq!(save_of(&loaded), saved_after::<tidy::Npc>(2));
}

release!(stanzas {
    #[label]
    async fn begin(&mut self, _: f32) {
        self.say("la"); sleep(1.0).await;
        self.say("la"); sleep(1.0).await;
        self.say("la"); sleep(1.0).await;
    }
});

release!(more_stanzas {
    #[label]
    async fn begin(&mut self, _: f32) {
        self.say("la"); sleep(1.0).await;
        self.say("la"); sleep(1.0).await;
        self.say("la"); sleep(1.0).await;
        self.say("la"); sleep(1.0).await;
    }
});

#[test]
fn among_equal_stanzas_the_code_that_has_run_decides() {
    assert_eq!([1, 2, 3].map(story::<stanzas::Npc, more_stanzas::Npc>), ["la la la", "la la", "la"]);
}

release!(branching {
    #[label]
    async fn begin(&mut self, _: f32) {
        if self.is_angry { sleep(3.0).await; self.say("fight") } else { sleep(3.0).await; self.say("trade") }
    }
});

release!(swapped {
    #[label]
    async fn begin(&mut self, _: f32) {
        if !self.is_angry { sleep(3.0).await; self.say("trade") } else { sleep(3.0).await; self.say("fight") }
    }
});

release!(one_armed {
    #[label]
    async fn begin(&mut self, _: f32) {
        if self.is_angry { sleep(3.0).await; self.say("fight") } else { self.say("trade") }
    }
});

#[test]
fn a_wait_stays_in_its_arm_and_is_not_taken_for_its_twin() {
    assert_eq!(story::<branching::Npc, swapped::Npc>(2), "trade");
    assert_eq!(restart::<branching::Npc, one_armed::Npc>(2, "cannot be told"), "trade");
}

release!(waves {
    #[label]
    async fn begin(&mut self, _: f32) {
        for wave in 0..5 { sleep(1.0).await; self.say(wave) }
    }
});

release!(fewer_waves {
    #[label]
    async fn begin(&mut self, _: f32) {
        for round in 0..=2 { sleep(1.0).await; self.say(round) }
    }
});

release!(nested_waves {
    #[label]
    async fn begin(&mut self, _: f32) {
        for _ in 0..1 { for wave in 0..2 { sleep(1.0).await; self.say(wave) } }
    }
});

#[test]
fn a_loop_ends_at_its_patched_bound() {
    assert_eq!(story::<fewer_waves::Npc, waves::Npc>(2), "1 2 3 4");
    let (mut early, report) = restored::<fewer_waves::Npc>(&saved_after::<waves::Npc>(2)).unwrap();
    assert_eq!((early.play(9), reasons(&report).len()), ("1 2".into(), 0));
    let (mut late, report) = restored::<fewer_waves::Npc>(&saved_after::<waves::Npc>(4)).unwrap();
    assert_eq!((late.play(9), reasons(&report).len()), ("3".into(), 1));
    assert!(matches!(&changes::<waves::Npc, fewer_waves::Npc>()[..], [only] if !only.is_mismatch));
}

#[test]
fn a_round_is_never_given_to_another_loop() {
    assert_eq!(restart::<waves::Npc, nested_waves::Npc>(2, "another number of `for` loops"), "0 1");
    assert_eq!(restart::<nested_waves::Npc, waves::Npc>(2, "another number of `for` loops"), "0 1 2 3 4");
}

macro_rules! with_locals {
    ($module:ident: $Spent:ty, $coins:ident: $Coins:ty $(, $more:ident: $More:ty)*) => {
        release!($module {
            #[label]
            async fn begin(&mut self, _: f32) {
                let spent: $Spent = Default::default();
                let $coins: $Coins = 7;
                $(let $more: $More = Default::default();)*
                next_update().await;
                self.say(format!("{spent:?}"));
                $(self.say(format!("{:?}", $more));)*
                sleep(3.0).await;
                self.say(format!("{:?}", $coins));
            }
        });
    };
}

with_locals!(purse: u8, coins: u8);
with_locals!(fuller_purse: String, coins: u64, count: u8, note: String);
with_locals!(renamed_purse: u8, gold: u8);

#[test]
fn only_the_locals_that_a_wait_needs_have_to_be_there() {
    let (mut npc, report) = restored::<fuller_purse::Npc>(&saved_after::<purse::Npc>(3)).unwrap();
    assert_eq!((npc.play(9), reasons(&report).len()), ("7".into(), 0));
    assert_eq!(
        restart::<purse::Npc, fuller_purse::Npc>(1, "the local `spent` does not read as its new type"),
        r#""" 0 "" 7"#
    );
    assert_eq!(restart::<purse::Npc, renamed_purse::Npc>(3, "lacks the local `gold`"), "0 7");
}

release!(named {
    fn enter(&mut self) { start_timer!(tip, 5.0); disable!(greet) }
    #[timer] fn tip(&mut self) { self.say("tip") }
    #[switchable] pub fn greet(&mut self) { self.say("hello") }
    #[event] pub fn knock(&mut self) {}
    #[latent] async fn wait(&mut self, _: f32) { called!(knock).within(9.0).await; }
    #[label] async fn begin(&mut self, _: f32) { self.say("start"); jump!(rest) }
    #[label] async fn rest(&mut self, dt: f32) { self.wait(dt).await; self.say("up") }
});

release!(aliased {
    #[timer(alias = "tip")] fn bonus(&mut self) { self.say("tip") }
    #[switchable(alias = "greet")] pub fn hail(&mut self) { self.say("hello") }
    #[event(alias = "knock")] pub fn rap(&mut self) {}
    #[latent(alias = "wait")] async fn listen(&mut self, _: f32) { called!(rap).within(9.0 + self.said.len() as f32).await; }
    #[label] async fn begin(&mut self, _: f32) { self.say("start"); jump!(idle) }
    #[label(alias = "rest")] async fn idle(&mut self, dt: f32) { self.listen(dt).await; self.say("up") }
});

#[test]
fn labels_latent_functions_timers_events_and_switches_take_an_alias() {
    assert_eq!(story::<named::Npc, aliased::Npc>(2), "tip up");
    let mut old = named::Npc::default();
    old.start();
    old.play(2);
    old.knock();
    let (mut new, _) = restored::<aliased::Npc>(&save_of(&old)).unwrap();
    new.hail();
    assert_eq!(new.play(1), "up");
    assert_eq!(
        serde_json::from_str::<statekit::Destination<aliased::Npc>>("\"Quest.rest\"").unwrap().to_string(),
        "Quest.idle"
    );
}

release!(rewarding {
    #[label] async fn begin(&mut self, _: f32) { self.say("gold"); sleep(3.0).await; self.say("bow") }
});

release!(rewritten {
    #[label] async fn begin(&mut self, _: f32) { self.say("gem"); next_update().await }
});

release!(kept_apart {
    #[label] async fn begin(&mut self, _: f32) { self.say("gem"); next_update().await }
    #[label(alias = "begin")] async fn former(&mut self, _: f32) { self.say("gold"); sleep(3.0).await; self.say("bow") }
});

release!(restarting {
    #[label(restarts)] async fn begin(&mut self, _: f32) { self.say("gem"); next_update().await }
});

#[test]
fn each_mend_that_a_mismatch_names_works() {
    assert_eq!(restart::<rewarding::Npc, rewritten::Npc>(2, "in the label `begin`"), "gem");
    assert_eq!(story::<rewarding::Npc, kept_apart::Npc>(2), "bow");
    let (mut npc, report) = restored::<restarting::Npc>(&saved_after::<rewarding::Npc>(2)).unwrap();
    assert!(npc.play(9) == "gem" && reasons(&report)[0].ends_with("so the label `begin` starts again"));
    assert!(matches!(&changes::<rewarding::Npc, restarting::Npc>()[..], [only] if !only.is_mismatch));
}

macro_rules! two_lines {
    ($module:ident, $Tune:ty) => {
        release!($module [] {} {
            #[state(initial)]
            impl Quest for Npc {
                #[label] async fn begin(&mut self, _: f32) { let prize: u8 = 5; self.say("gold"); sleep(3.0).await; self.say(prize) }
            }
            #[state(region, default = Humming)] impl Mouth for Npc {}
            #[state(extends = Mouth)]
            impl Humming for Npc {
                #[label] async fn begin(&mut self, _: f32) { let tune: $Tune = Default::default(); self.say("hum"); sleep(9.0).await; self.say(tune) }
            }
        });
    };
}

two_lines!(humming, u8);
two_lines!(retuned, bool);

#[test]
fn only_the_line_whose_code_is_lost_starts_again() {
    assert_eq!(
        restart::<humming::Npc, retuned::Npc>(2, "the local `tune` does not read as its new type"),
        "hum 5 false"
    );
}

release!(endless {
    fn enter(&mut self) { start_timer!(never, f32::INFINITY) }
    #[timer] fn never(&mut self) { self.say("rang") }
    #[label]
    async fn begin(&mut self, _: f32) {
        let nearest: f32 = f32::INFINITY;
        next_update().await;
        self.say(nearest);
        sleep(nearest).await;
        self.say("woke");
    }
});

#[test]
fn infinite_locals_and_lengths_are_saved() {
    assert_eq!([1, 3].map(story::<endless::Npc, endless::Npc>), ["inf", ""]);
}
