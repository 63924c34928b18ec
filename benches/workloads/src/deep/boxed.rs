//! Each state hands what it does not handle to the one it extends, by a direct call.

use super::{Event, Kind, Reacting, Tally, tally_in_roaming};

type Next = Option<Box<dyn State>>;

trait State {
    /// The numbers of its families, outside in.
    fn path(&self) -> &'static [u32];
    fn react(&self, tally: &mut Tally, event: Event) -> Next;
}

fn global(tally: &mut Tally, event: Event) -> Next {
    match event.kind {
        Kind::Tick => {
            tally.version(1, event.arg);
            None
        }
        Kind::SeePlayer => {
            tally.version(5, event.arg);
            None
        }
        Kind::HearNoise => {
            tally.version(8, event.arg);
            None
        }
        Kind::Damage => {
            tally.version(11, event.arg);
            None
        }
        Kind::Bump => {
            tally.version(14, event.arg);
            None
        }
        Kind::Alert => Some(Box::new(Charging)),
        Kind::Done => Some(Box::new(Roaming)),
    }
}

struct MoveToGoal;

impl State for MoveToGoal {
    fn path(&self) -> &'static [u32] {
        &[0]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::Tick => {
                tally.version(2, event.arg);
                None
            }
            Kind::Bump => {
                tally.version(15, event.arg);
                None
            }
            Kind::Done => Some(Box::new(RestFormation)),
            _ => global(tally, event),
        }
    }
}

struct WithEnemy;

impl State for WithEnemy {
    fn path(&self) -> &'static [u32] {
        &[0, 1]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::SeePlayer => {
                tally.version(6, event.arg);
                None
            }
            Kind::Damage => {
                tally.version(12, event.arg);
                MoveToGoal.react(tally, event)
            }
            Kind::Alert => Some(Box::new(Fallback)),
            Kind::Done => Some(Box::new(Hunting)),
            _ => MoveToGoal.react(tally, event),
        }
    }
}

struct Fallback;

impl State for Fallback {
    fn path(&self) -> &'static [u32] {
        &[0, 1, 2]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::Tick => {
                tally.version(3, event.arg);
                WithEnemy.react(tally, event)
            }
            Kind::Alert => Some(Box::new(Retreating)),
            _ => WithEnemy.react(tally, event),
        }
    }
}

struct Retreating;

impl State for Retreating {
    fn path(&self) -> &'static [u32] {
        &[0, 1, 2, 3]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::Tick => {
                tally.version(4, event.arg);
                Fallback.react(tally, event)
            }
            Kind::Alert => Some(Box::new(VehicleCharging)),
            _ => Fallback.react(tally, event),
        }
    }
}

struct Charging;

impl State for Charging {
    fn path(&self) -> &'static [u32] {
        &[0, 1, 4]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::Damage => {
                tally.version(13, event.arg);
                WithEnemy.react(tally, event)
            }
            _ => WithEnemy.react(tally, event),
        }
    }
}

struct VehicleCharging;

impl State for VehicleCharging {
    fn path(&self) -> &'static [u32] {
        &[0, 1, 5]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::Bump => {
                tally.version(16, event.arg);
                None
            }
            _ => WithEnemy.react(tally, event),
        }
    }
}

struct Hunting;

impl State for Hunting {
    fn path(&self) -> &'static [u32] {
        &[0, 1, 6]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::SeePlayer => {
                tally.version(7, event.arg);
                WithEnemy.react(tally, event)
            }
            Kind::Done => Some(Box::new(Roaming)),
            _ => WithEnemy.react(tally, event),
        }
    }
}

struct NoEnemy;

impl State for NoEnemy {
    fn path(&self) -> &'static [u32] {
        &[0, 7]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::HearNoise => {
                tally.version(9, event.arg);
                MoveToGoal.react(tally, event)
            }
            _ => MoveToGoal.react(tally, event),
        }
    }
}

struct Roaming;

impl State for Roaming {
    fn path(&self) -> &'static [u32] {
        &[0, 7, 8]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        NoEnemy.react(tally, event)
    }
}

struct NoGoal;

impl State for NoGoal {
    fn path(&self) -> &'static [u32] {
        &[9]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        match event.kind {
            Kind::HearNoise => {
                tally.version(10, event.arg);
                None
            }
            _ => global(tally, event),
        }
    }
}

struct RestFormation;

impl State for RestFormation {
    fn path(&self) -> &'static [u32] {
        &[9, 10]
    }
    #[inline]
    fn react(&self, tally: &mut Tally, event: Event) -> Next {
        NoGoal.react(tally, event)
    }
}

pub struct Bot {
    state: Box<dyn State>,
    tally: Tally,
}

impl Reacting for Bot {
    type Event = Event;

    fn spawn() -> Self {
        Self { state: Box::new(Roaming), tally: tally_in_roaming() }
    }

    #[inline]
    fn react(&mut self, event: Event) {
        let Some(next) = self.state.react(&mut self.tally, event) else { return };
        let (from, to) = (self.state.path(), next.path());
        let shared = from.iter().zip(to).take_while(|(left, entered)| left == entered).count();
        from[shared..].iter().rev().for_each(|&family| self.tally.exit(family));
        self.state = next;
        to[shared..].iter().for_each(|&family| self.tally.enter(family));
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
