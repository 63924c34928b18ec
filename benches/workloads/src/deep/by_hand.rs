use super::{Event, Kind, Reacting, Tally, cross, tally_in_roaming};

#[derive(Clone, Copy)]
enum State {
    Fallback,
    Retreating,
    Charging,
    VehicleCharging,
    Hunting,
    Roaming,
    RestFormation,
}

pub struct Bot {
    state: State,
    tally: Tally,
}

impl Reacting for Bot {
    type Event = Event;

    fn spawn() -> Self {
        Self { state: State::Roaming, tally: tally_in_roaming() }
    }

    #[inline]
    fn react(&mut self, Event { kind, arg }: Event) {
        use State::*;

        let Self { state, tally } = self;
        macro_rules! versions {
            ($($number:literal),*) => {{ $(tally.version($number, arg);)* }};
        }
        macro_rules! go {
            ($to:ident, $left:tt, $entered:tt) => {{
                cross!(tally, $left, $entered);
                *state = $to;
            }};
        }
        match kind {
            Kind::Tick => match *state {
                Retreating => versions!(4, 3, 2),
                Fallback => versions!(3, 2),
                RestFormation => versions!(1),
                _ => versions!(2),
            },
            Kind::SeePlayer => match *state {
                Hunting => versions!(7, 6),
                Roaming | RestFormation => versions!(5),
                _ => versions!(6),
            },
            Kind::HearNoise => match *state {
                Roaming => versions!(9, 8),
                RestFormation => versions!(10),
                _ => versions!(8),
            },
            Kind::Damage => match *state {
                Charging => versions!(13, 12, 11),
                Roaming | RestFormation => versions!(11),
                _ => versions!(12, 11),
            },
            Kind::Bump => match *state {
                VehicleCharging => versions!(16),
                RestFormation => versions!(14),
                _ => versions!(15),
            },
            Kind::Alert => match *state {
                Fallback => go!(Retreating, [], [3]),
                Retreating => go!(VehicleCharging, [3, 2], [5]),
                Charging => go!(Fallback, [4], [2]),
                VehicleCharging => go!(Fallback, [5], [2]),
                Hunting => go!(Fallback, [6], [2]),
                Roaming => go!(Charging, [8, 7], [1, 4]),
                RestFormation => go!(Charging, [10, 9], [0, 1, 4]),
            },
            Kind::Done => match *state {
                Fallback => go!(Hunting, [2], [6]),
                Retreating => go!(Hunting, [3, 2], [6]),
                Charging => go!(Hunting, [4], [6]),
                VehicleCharging => go!(Hunting, [5], [6]),
                Hunting => go!(Roaming, [6, 1], [7, 8]),
                Roaming => go!(RestFormation, [8, 7, 0], [9, 10]),
                RestFormation => go!(Roaming, [10, 9], [0, 7, 8]),
            },
        }
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
