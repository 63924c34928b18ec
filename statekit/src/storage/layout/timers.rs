use super::states::StateLayout;
use crate::meta::members::TimerFunction;
use crate::storage::alarm::Alarm;
use crate::storage::clock::Clock;
use crate::storage::part::Row;
use crate::time::Length;

/// A class's `after`s, timer functions and switches.
pub trait TimerLayout: StateLayout {
    /// By slot: what each `after` has counted.
    type Timers: Row<Clock>;
    /// By slot, as far as the last that can have a computed length.
    type Lengths: Row<Length>;
    /// By timer function.
    type Alarms: Row<Alarm>;
    /// A bit for each switchable function, set while it is off.
    type Switches: Row<u8>;

    const TIMER_FUNCTIONS: &'static [TimerFunction] = &[];
    const SWITCHABLE: &'static [&'static str] = &[];

    /// The key of the state whose timer is in `slot` while `id` is current.
    #[inline(always)]
    fn timer_at(_id: Self::Id, _slot: usize) -> Option<u16> {
        None
    }
}
