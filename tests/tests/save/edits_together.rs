//! Several edits in one patch, and one patch after another, never send a save to the wrong code.

use crate::releases::{release, restart, story};

/// The statements pass through here whole, so they keep the `self` that they are written with.
macro_rules! script {
    ($module:ident, |$this:ident| $($code:tt)*) => {
        release!($module { #[label] async fn begin(&mut $this, _: f32) { $($code)* } });
    };
}

macro_rules! with_old_code {
    ($module:ident, $greeting:literal) => {
        release!($module {
            #[label]
            async fn begin(&mut self, _: f32) { self.say($greeting); sleep(2.0).await; self.say("ask"); sleep(2.0).await; self.say("gem") }
            #[label(alias = "begin")]
            async fn former(&mut self, _: f32) { self.say("hi"); sleep(2.0).await; self.say("ask"); sleep(2.0).await; self.say("gold") }
        });
    };
}

script!(first, |self| self.say("hi"); sleep(2.0).await; self.say("ask"); sleep(2.0).await; self.say("gold"));
with_old_code!(second, "hi");
with_old_code!(third, "hello");

#[test]
fn a_label_with_old_code_takes_only_the_saves_of_that_code() {
    assert_eq!([1, 3].map(story::<first::Npc, third::Npc>), ["ask gold", "gold"]);
    assert_eq!([1, 3].map(story::<second::Npc, third::Npc>), ["ask gem", "gem"]);
}

script!(hiding, |self| let gold: u32 = 100; { let gold: u32 = 5; sleep(2.0).await; self.say(gold); } next_update().await; self.say(gold));
script!(plain, |self| let gold: u32 = 100; { sleep(2.0).await; self.say("thanks"); } next_update().await; self.say(gold));

#[test]
fn a_local_never_takes_the_value_of_one_that_hid_it() {
    assert_eq!(restart::<hiding::Npc, plain::Npc>(1, "which of the saved locals `gold`"), "thanks 100");
}

script!(from_zero, |self| for wave in 0..3 {
    sleep(1.0).await;
    self.say(wave)
});
script!(from_one, |self| for wave in 1..=3 {
    sleep(1.0).await;
    self.say(wave)
});
script!(late_start, |self| for wave in 2..3 {
    sleep(1.0).await;
    self.say(wave)
});
script!(wide, |self| for wave in 298..300 {
    sleep(1.0).await;
    self.say(wave)
});

#[test]
fn a_loop_that_is_renumbered_keeps_its_count_and_none_runs_before_its_start() {
    assert_eq!([1, 2, 3].map(story::<from_zero::Npc, from_one::Npc>), ["1 2 3", "2 3", "3"]);
    assert_eq!([1, 2, 3].map(story::<from_one::Npc, from_zero::Npc>), ["0 1 2", "1 2", "2"]);
    assert_eq!(restart::<from_zero::Npc, late_start::Npc>(1, "no longer has the round"), "2");
    assert_eq!(story::<late_start::Npc, from_zero::Npc>(1), "2");
    assert_eq!(restart::<wide::Npc, from_zero::Npc>(1, "no longer has the round"), "0 1 2");
}

script!(straight, |self| self.say("hi"); sleep(2.0).await; self.say("pay"));
script!(forked, |self| if self.is_angry {
    self.say("hi");
    sleep(2.0).await;
    self.say("fine")
} else {
    self.say("hi");
    sleep(3.0).await;
    self.say("pay")
});
script!(twins, |self| if !self.is_angry {
    sleep(2.0).await;
    self.say("pay")
} else {
    sleep(2.0).await;
    self.say("fine")
});
script!(swapped_and_edited, |self| if self.is_angry {
    sleep(2.0).await;
    self.say("fine")
} else {
    sleep(2.0).await;
    self.say("pay more")
});
script!(swapped_and_both_edited, |self| if self.is_angry {
    sleep(2.0).await;
    self.say("fine more")
} else {
    sleep(2.0).await;
    self.say("pay more")
});
script!(both_edited, |self| if !self.is_angry {
    sleep(2.0).await;
    self.say("pay more")
} else {
    sleep(2.0).await;
    self.say("fine more")
});
script!(arms, |self| match u8::from(self.is_angry) {
    0 => {
        self.say("take");
        sleep(2.0).await;
        self.say("sword")
    }
    _ => {
        self.say("coin");
        sleep(2.0).await;
        self.say("gold")
    }
});
script!(other_arms, |self| match u8::from(self.is_angry) {
    0 => {
        self.say("coin");
        sleep(2.0).await;
        self.say("gold")
    }
    _ => {
        self.say("trap");
        sleep(2.0).await;
        self.say("curse")
    }
});

#[test]
fn a_wait_is_not_taken_for_its_like_in_another_branch() {
    assert_eq!(story::<straight::Npc, forked::Npc>(1), "pay");
    assert_eq!(story::<twins::Npc, swapped_and_edited::Npc>(1), "pay more");
    assert_eq!(story::<twins::Npc, both_edited::Npc>(1), "pay more");
    assert_eq!(restart::<twins::Npc, swapped_and_both_edited::Npc>(1, "cannot be told"), "pay more");
    assert_eq!(restart::<arms::Npc, other_arms::Npc>(1, "cannot be told"), "coin gold");
}

script!(dialogue, |self| self.say("tip"); next_update().await; self.say("ask"); next_update().await; self.say("thanks"); self.say("pay"); next_update().await; self.say("bye"));
script!(shifted, |self| self.say("ask!"); next_update().await; self.say("thanks!"); self.say("pay"); next_update().await; self.say("bye!"); next_update().await; self.say("ps"));

#[test]
fn a_place_in_the_list_does_not_count_where_another_wait_has_moved_into_it() {
    assert_eq!(restart::<dialogue::Npc, shifted::Npc>(2, "cannot be told"), "ask! thanks! pay bye! ps");
}
