//! A bot with four levels of states reacts to random events. Counted per event.
//!
//! ```text
//! MoveToGoal 0 { WithEnemy 1 { Fallback 2 { Retreating 3 }, Charging 4, VehicleCharging 5, Hunting 6 },
//!                NoEnemy 7 { Roaming 8 } }
//! NoGoal 9 { RestFormation 10 }
//! ```
//!
//! Each family that a transition leaves or enters tallies its number. `with_statekit` is the easiest one to read.

mod boxed;
mod by_hand;
mod outside_helpers;
mod statig_orders;
mod three_classes;
mod with_rust_fsm;
mod with_smlang;
mod with_statekit;
mod with_statig;

use common::Tally;

use crate::harness::{Outcome, Workload, Xorshift, checksum, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Deep",
    checksum: 0xd488_d568_42fc_0221,
    implementations: &[
        ("by hand", run::<by_hand::Bot>),
        ("statekit", run::<with_statekit::Bot>),
        ("statekit, three classes", run::<three_classes::Bot>),
        ("statekit, outside helpers", run::<outside_helpers::Bot>),
        ("Box<dyn State>", run::<boxed::Bot>),
        ("statig", statig_orders::run_all),
        ("smlang", run::<with_smlang::Bot>),
        ("rust-fsm", run::<with_rust_fsm::Bot>),
    ],
};

const CHECKSUM_AFTER_ONE_PASS: u64 = 0x7ecd_09d9_0b69_307c;

#[derive(Clone, Copy)]
pub enum Kind {
    Tick,
    SeePlayer,
    HearNoise,
    Damage,
    Bump,
    Alert,
    Done,
}

#[derive(Clone, Copy)]
pub struct Event {
    kind: Kind,
    arg: u32,
}

impl Event {
    fn new(draw: u32) -> Self {
        let kind = match draw % 100 {
            0..40 => Kind::Tick,
            40..55 => Kind::SeePlayer,
            55..70 => Kind::HearNoise,
            70..80 => Kind::Damage,
            80..90 => Kind::Bump,
            90..95 => Kind::Alert,
            _ => Kind::Done,
        };
        Self { kind, arg: draw >> 24 }
    }
}

trait Reacting {
    /// A peer that has an event type of its own gets its events ready-made.
    type Event: From<Event> + Copy;

    fn spawn() -> Self;
    fn react(&mut self, event: Self::Event);
    fn tally(&self) -> &Tally;
}

/// The three statekit classes have the same methods.
macro_rules! react_by_methods {
    ($Bot:ty) => {
        impl super::Reacting for $Bot {
            type Event = super::Event;

            fn spawn() -> Self {
                let mut bot = Self::default();
                bot.start();
                bot
            }

            #[inline]
            fn react(&mut self, super::Event { kind, arg }: super::Event) {
                match kind {
                    super::Kind::Tick => self.tick(arg),
                    super::Kind::SeePlayer => self.see_player(arg),
                    super::Kind::HearNoise => self.hear_noise(arg),
                    super::Kind::Damage => self.damage(arg),
                    super::Kind::Bump => self.bump(arg),
                    super::Kind::Alert => self.alert(),
                    super::Kind::Done => self.done(),
                }
            }

            fn tally(&self) -> &common::Tally {
                &self.tally
            }
        }
    };
}
use react_by_methods;

/// For the flattened machines, which must list the families that each transition leaves and enters.
macro_rules! cross {
    ($tally:expr, [$($left:literal),*], [$($entered:literal),*]) => {{
        $($tally.exit($left);)*
        $($tally.enter($entered);)*
    }};
}
use cross;

fn tally_in_roaming() -> Tally {
    let mut tally = Tally::default();
    cross!(tally, [], [0, 7, 8]);
    tally
}

#[inline(never)]
fn send<B: Reacting>(bot: &mut B, event: B::Event) {
    bot.react(event);
}

#[inline(never)]
fn play<B: Reacting>(bot: &mut B, events: &[B::Event]) {
    events.iter().for_each(|&event| send(bot, event));
}

fn run<B: Reacting>() -> Outcome {
    let mut rng = Xorshift(1);
    let events: Vec<B::Event> = (0..1 << 20).map(|_| Event::new(rng.draw()).into()).collect();
    let mut bot = B::spawn();
    play(&mut bot, &events);
    assert_eq!(checksum(bot.tally().values()), CHECKSUM_AFTER_ONE_PASS);
    let elapsed = measure(|| play(&mut bot, &events));
    Outcome { checksum: checksum(bot.tally().values()), operations: events.len(), elapsed, object_size: size_of::<B>() }
}
