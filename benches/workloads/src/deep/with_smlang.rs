//! smlang has no hierarchy, so this is Deep flattened.

use super::{Event, Kind, Reacting, Tally, cross, tally_in_roaming};

smlang::statemachine! {
    derive_events: [Clone, Copy],
    transitions: {
        Fallback + Tick(u32) / versions_3_2,
        Retreating + Tick(u32) / versions_4_3_2,
        Charging + Tick(u32) / versions_2,
        VehicleCharging + Tick(u32) / versions_2,
        Hunting + Tick(u32) / versions_2,
        Roaming + Tick(u32) / versions_2,
        RestFormation + Tick(u32) / versions_1,
        Fallback + SeePlayer(u32) / versions_6,
        Retreating + SeePlayer(u32) / versions_6,
        Charging + SeePlayer(u32) / versions_6,
        VehicleCharging + SeePlayer(u32) / versions_6,
        Hunting + SeePlayer(u32) / versions_7_6,
        Roaming + SeePlayer(u32) / versions_5,
        RestFormation + SeePlayer(u32) / versions_5,
        Fallback + HearNoise(u32) / versions_8,
        Retreating + HearNoise(u32) / versions_8,
        Charging + HearNoise(u32) / versions_8,
        VehicleCharging + HearNoise(u32) / versions_8,
        Hunting + HearNoise(u32) / versions_8,
        Roaming + HearNoise(u32) / versions_9_8,
        RestFormation + HearNoise(u32) / versions_10,
        Fallback + Damage(u32) / versions_12_11,
        Retreating + Damage(u32) / versions_12_11,
        VehicleCharging + Damage(u32) / versions_12_11,
        Hunting + Damage(u32) / versions_12_11,
        Charging + Damage(u32) / versions_13_12_11,
        Roaming + Damage(u32) / versions_11,
        RestFormation + Damage(u32) / versions_11,
        Fallback + Bump(u32) / versions_15,
        Retreating + Bump(u32) / versions_15,
        Charging + Bump(u32) / versions_15,
        Hunting + Bump(u32) / versions_15,
        Roaming + Bump(u32) / versions_15,
        VehicleCharging + Bump(u32) / versions_16,
        RestFormation + Bump(u32) / versions_14,
        Fallback + Alert / fallback_alert = Retreating,
        Retreating + Alert / retreating_alert = VehicleCharging,
        Charging + Alert / charging_alert = Fallback,
        VehicleCharging + Alert / vehicle_charging_alert = Fallback,
        Hunting + Alert / hunting_alert = Fallback,
        *Roaming + Alert / roaming_alert = Charging,
        RestFormation + Alert / rest_formation_alert = Charging,
        Fallback + Done / fallback_done = Hunting,
        Retreating + Done / retreating_done = Hunting,
        Charging + Done / charging_done = Hunting,
        VehicleCharging + Done / vehicle_charging_done = Hunting,
        Hunting + Done / hunting_done = Roaming,
        Roaming + Done / roaming_done = RestFormation,
        RestFormation + Done / rest_formation_done = Roaming,
    }
}

macro_rules! versions {
    ($($action:ident: [$($number:literal),*],)*) => {$(
        #[inline]
        fn $action(&mut self, arg: u32) -> Result<(), ()> {
            $(self.version($number, arg);)*
            Ok(())
        }
    )*};
}

macro_rules! crossings {
    ($($action:ident: $left:tt => $entered:tt,)*) => {$(
        #[inline]
        fn $action(&mut self) -> Result<(), ()> {
            cross!(self, $left, $entered);
            Ok(())
        }
    )*};
}

impl StateMachineContext for Tally {
    versions! {
        versions_3_2: [3, 2],
        versions_4_3_2: [4, 3, 2],
        versions_2: [2],
        versions_1: [1],
        versions_6: [6],
        versions_7_6: [7, 6],
        versions_5: [5],
        versions_8: [8],
        versions_9_8: [9, 8],
        versions_10: [10],
        versions_12_11: [12, 11],
        versions_13_12_11: [13, 12, 11],
        versions_11: [11],
        versions_15: [15],
        versions_16: [16],
        versions_14: [14],
    }

    crossings! {
        fallback_alert: [] => [3],
        retreating_alert: [3, 2] => [5],
        charging_alert: [4] => [2],
        vehicle_charging_alert: [5] => [2],
        hunting_alert: [6] => [2],
        roaming_alert: [8, 7] => [1, 4],
        rest_formation_alert: [10, 9] => [0, 1, 4],
        fallback_done: [2] => [6],
        retreating_done: [3, 2] => [6],
        charging_done: [4] => [6],
        vehicle_charging_done: [5] => [6],
        hunting_done: [6, 1] => [7, 8],
        roaming_done: [8, 7, 0] => [9, 10],
        rest_formation_done: [10, 9] => [0, 7, 8],
    }
}

impl From<Event> for Events {
    fn from(Event { kind, arg }: Event) -> Self {
        match kind {
            Kind::Tick => Self::Tick(arg),
            Kind::SeePlayer => Self::SeePlayer(arg),
            Kind::HearNoise => Self::HearNoise(arg),
            Kind::Damage => Self::Damage(arg),
            Kind::Bump => Self::Bump(arg),
            Kind::Alert => Self::Alert,
            Kind::Done => Self::Done,
        }
    }
}

pub type Bot = StateMachine<Tally>;

impl Reacting for Bot {
    type Event = Events;

    fn spawn() -> Self {
        Self::new(tally_in_roaming())
    }

    #[inline]
    fn react(&mut self, event: Events) {
        _ = self.process_event(event);
    }

    fn tally(&self) -> &Tally {
        self.context()
    }
}
