use super::alarm::Alarm;
use super::frames::Frames;
use super::part::{Part, Row};
use super::slots::Slots;
use super::trail::Trail;
use crate::id::StateId;
use crate::meta::description::RawClass;
use crate::meta::members::{History, NO_CODE, Script, TimerFunction};

/// A class's flat enum: one variant for each state, holding the data of that state and of all it extends.
///
/// Data and timers sit in *slots*. A state's slot is the number of states above it that have the same kind of part, so
/// it is the same throughout its family.
pub trait Layout: Sized {
    type Id: StateId;
    /// The data of any one state.
    type Datum;
    /// Data on its way into or out of the enum, by slot.
    type Inbox: Slots<Self::Datum>;
    /// What each `after` has counted.
    type Timers: Row<f32>;
    type Position: Part<u16>;
    type Clock: Part<f32>;
    /// The position in each latent function that the label is waiting for, outermost first.
    type Calls: Row<Self::Call>;
    /// One of those, in as few bytes as the positions need.
    type Call: Part<u16> + core::hash::Hash;
    type Frames: Frames;
    /// By timer function.
    type Alarms: Row<Alarm>;
    /// A bit for each switchable function, set while it is off.
    type Switches: Row<u8>;
    /// With `time = f64`, what rounding has left out of each `after`, then of each alarm, then of the clock.
    type Remainders: Row<f32>;
    /// By history: the key of the state that it remembers plus one, or zero.
    type Memories: Row<Self::Memory>;
    type Memory: Part<u16> + core::hash::Hash;
    type Guard: Part<u8>;

    const DESCRIPTION: &'static RawClass;
    /// Whether the class is small enough for each `goto` to get its own copy of the transition.
    const INLINES_GOTO: bool;
    /// By label number. Number 0 is `begin`.
    const LABEL_NAMES: &'static [&'static str] = &[];
    /// In the order of their positions.
    const SCRIPTS: &'static [Script] = &[];
    const TIMER_FUNCTIONS: &'static [TimerFunction] = &[];
    const SWITCHABLE: &'static [&'static str] = &[];
    const HISTORIES: &'static [History] = &[];
    /// In a class with histories, by key: the key of the state's `default`.
    const DEFAULTS: &'static [u16] = &[];

    /// Whether the state has an automatic transition or an `update` hook. `is_on` tells of a switchable function.
    fn has_work(id: Self::Id, is_on: impl Fn(usize) -> bool) -> bool;

    fn id(this: &Self) -> Self::Id;

    /// The inbox must hold all the data of `id`.
    fn assemble(id: Self::Id, inbox: &mut Self::Inbox) -> Self;

    /// Takes the data out and leaves a placeholder.
    #[inline(always)]
    fn dismantle(_this: &mut Self) -> Self::Inbox {
        Self::Inbox::EMPTY
    }

    /// The key of the state whose data is in `slot` while `id` is current.
    #[inline(always)]
    fn datum_at(_id: Self::Id, _slot: usize) -> Option<u16> {
        None
    }

    #[inline(always)]
    fn default_datum(_key: u16) -> Option<Self::Datum> {
        None
    }

    /// The key of the state whose timer is in `slot` while `id` is current.
    #[inline(always)]
    fn timer_at(_id: Self::Id, _slot: usize) -> Option<u16> {
        None
    }

    /// The position at which the label starts in the state `id`, if the state has that label.
    #[inline(always)]
    fn label_start(_id: Self::Id, _label: u16) -> u16 {
        NO_CODE
    }

    /// The position at which the script starts that the call at `position` runs in the state `id`.
    fn callee(_id: Self::Id, _position: u16) -> u16 {
        NO_CODE
    }

    /// `Some` in a class that has a guard.
    fn trail() -> Option<&'static Trail> {
        None
    }
}
