//! The random events that Deep and the random trees react to. One in ten is a transition.

use common::Tally;

use crate::harness::{Outcome, Xorshift, checksum, measure};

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
    pub kind: Kind,
    pub arg: u32,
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

pub trait Reacting {
    /// A peer that has an event type of its own gets its events ready-made.
    type Event: From<Event> + Copy;

    fn spawn() -> Self;
    fn react(&mut self, event: Self::Event);
    fn tally(&self) -> &Tally;
}

/// All the statekit classes have the same methods.
macro_rules! react_by_methods {
    ($Bot:ty) => {
        impl $crate::events::Reacting for $Bot {
            type Event = $crate::events::Event;

            fn spawn() -> Self {
                let mut bot = Self::default();
                bot.start();
                bot
            }

            #[inline]
            fn react(&mut self, $crate::events::Event { kind, arg }: $crate::events::Event) {
                match kind {
                    $crate::events::Kind::Tick => self.tick(arg),
                    $crate::events::Kind::SeePlayer => self.see_player(arg),
                    $crate::events::Kind::HearNoise => self.hear_noise(arg),
                    $crate::events::Kind::Damage => self.damage(arg),
                    $crate::events::Kind::Bump => self.bump(arg),
                    $crate::events::Kind::Alert => self.alert(),
                    $crate::events::Kind::Done => self.done(),
                }
            }

            fn tally(&self) -> &common::Tally {
                &self.tally
            }
        }
    };
}
pub(crate) use react_by_methods;

/// The modules `direct` and `outside_helpers`, with the classes that the build script has written for a tree.
macro_rules! generated_classes {
    ($tree:ident) => {
        $crate::events::generated_classes!($tree: direct outside_helpers);
    };
    ($tree:ident: $($form:ident)*) => {$(
        pub mod $form {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($tree), "_", stringify!($form), ".rs"));

            $crate::events::react_by_methods!(Bot);
        }
    )*};
}
pub(crate) use generated_classes;

#[inline(never)]
fn send<B: Reacting>(bot: &mut B, event: B::Event) {
    bot.react(event);
}

#[inline(never)]
fn play<B: Reacting>(bot: &mut B, events: &[B::Event]) {
    events.iter().for_each(|&event| send(bot, event));
}

pub fn run<B: Reacting>() -> Outcome {
    let mut rng = Xorshift(1);
    let events: Vec<B::Event> = (0..1 << 20).map(|_| Event::new(rng.draw()).into()).collect();
    let mut bot = B::spawn();
    play(&mut bot, &events);
    let elapsed = measure(|| play(&mut bot, &events));
    Outcome { checksum: checksum(bot.tally().values()), operations: events.len(), elapsed, object_size: size_of::<B>() }
}
