//! rust-fsm has no hierarchy and no hooks, so this is Deep flattened, with an output for each piece of work.

use super::{Event, Reacting, Tally, cross, tally_in_roaming};

rust_fsm::state_machine! {
    #[state_machine(input(crate::deep::Kind))]
    brain(Roaming)

    Fallback => {
        Tick => Fallback [Versions3And2],
        SeePlayer => Fallback [Versions6],
        HearNoise => Fallback [Versions8],
        Damage => Fallback [Versions12And11],
        Bump => Fallback [Versions15],
        Alert => Retreating [FallbackAlert],
        Done => Hunting [FallbackDone],
    },
    Retreating => {
        Tick => Retreating [Versions4And3And2],
        SeePlayer => Retreating [Versions6],
        HearNoise => Retreating [Versions8],
        Damage => Retreating [Versions12And11],
        Bump => Retreating [Versions15],
        Alert => VehicleCharging [RetreatingAlert],
        Done => Hunting [RetreatingDone],
    },
    Charging => {
        Tick => Charging [Versions2],
        SeePlayer => Charging [Versions6],
        HearNoise => Charging [Versions8],
        Damage => Charging [Versions13And12And11],
        Bump => Charging [Versions15],
        Alert => Fallback [ChargingAlert],
        Done => Hunting [ChargingDone],
    },
    VehicleCharging => {
        Tick => VehicleCharging [Versions2],
        SeePlayer => VehicleCharging [Versions6],
        HearNoise => VehicleCharging [Versions8],
        Damage => VehicleCharging [Versions12And11],
        Bump => VehicleCharging [Versions16],
        Alert => Fallback [VehicleChargingAlert],
        Done => Hunting [VehicleChargingDone],
    },
    Hunting => {
        Tick => Hunting [Versions2],
        SeePlayer => Hunting [Versions7And6],
        HearNoise => Hunting [Versions8],
        Damage => Hunting [Versions12And11],
        Bump => Hunting [Versions15],
        Alert => Fallback [HuntingAlert],
        Done => Roaming [HuntingDone],
    },
    Roaming => {
        Tick => Roaming [Versions2],
        SeePlayer => Roaming [Versions5],
        HearNoise => Roaming [Versions9And8],
        Damage => Roaming [Versions11],
        Bump => Roaming [Versions15],
        Alert => Charging [RoamingAlert],
        Done => RestFormation [RoamingDone],
    },
    RestFormation => {
        Tick => RestFormation [Versions1],
        SeePlayer => RestFormation [Versions5],
        HearNoise => RestFormation [Versions10],
        Damage => RestFormation [Versions11],
        Bump => RestFormation [Versions14],
        Alert => Charging [RestFormationAlert],
        Done => Roaming [RestFormationDone],
    },
}

pub struct Bot {
    brain: brain::StateMachine,
    tally: Tally,
}

impl Reacting for Bot {
    type Event = Event;

    fn spawn() -> Self {
        Self { brain: brain::StateMachine::new(), tally: tally_in_roaming() }
    }

    #[inline]
    fn react(&mut self, Event { kind, arg }: Event) {
        use brain::Output::*;

        let tally = &mut self.tally;
        macro_rules! versions {
            ($($number:literal),*) => {{ $(tally.version($number, arg);)* }};
        }
        let Ok(Some(output)) = self.brain.consume(&kind) else { return };
        match output {
            Versions3And2 => versions!(3, 2),
            Versions6 => versions!(6),
            Versions8 => versions!(8),
            Versions12And11 => versions!(12, 11),
            Versions15 => versions!(15),
            Versions4And3And2 => versions!(4, 3, 2),
            Versions2 => versions!(2),
            Versions13And12And11 => versions!(13, 12, 11),
            Versions16 => versions!(16),
            Versions7And6 => versions!(7, 6),
            Versions5 => versions!(5),
            Versions9And8 => versions!(9, 8),
            Versions11 => versions!(11),
            Versions1 => versions!(1),
            Versions10 => versions!(10),
            Versions14 => versions!(14),
            FallbackAlert => cross!(tally, [], [3]),
            FallbackDone => cross!(tally, [2], [6]),
            RetreatingAlert => cross!(tally, [3, 2], [5]),
            RetreatingDone => cross!(tally, [3, 2], [6]),
            ChargingAlert => cross!(tally, [4], [2]),
            ChargingDone => cross!(tally, [4], [6]),
            VehicleChargingAlert => cross!(tally, [5], [2]),
            VehicleChargingDone => cross!(tally, [5], [6]),
            HuntingAlert => cross!(tally, [6], [2]),
            HuntingDone => cross!(tally, [6, 1], [7, 8]),
            RoamingAlert => cross!(tally, [8, 7], [1, 4]),
            RoamingDone => cross!(tally, [8, 7, 0], [9, 10]),
            RestFormationAlert => cross!(tally, [10, 9], [0, 1, 4]),
            RestFormationDone => cross!(tally, [10, 9], [0, 7, 8]),
        }
    }

    fn tally(&self) -> &Tally {
        &self.tally
    }
}
