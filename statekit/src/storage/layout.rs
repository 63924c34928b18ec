use super::alarm::Alarm;
use super::frames::Frames;
use super::many::Many;
use super::marks::Mark;
use super::part::{Part, Row};
use super::slots::Slots;
use super::trail::Trail;
use crate::id::StateId;
use crate::meta::description::RawClass;
use crate::meta::members::{History, NO_CODE, Region, Script, TimerFunction};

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
    /// With `time = f64`, what rounding has left out of each `after`, and then of the clock.
    type Remainders: Row<f32>;
    type AlarmRemainders: Row<f32>;
    /// By line, from the first region on.
    type Regions: Many<Line<Self>>;
    /// From the bottom.
    type Stack: Many<Paused<Self>>;
    /// By line.
    type Marks: Row<Mark>;
    /// By history: the key of the state that it remembers plus one, or zero.
    type Memories: Row<Self::Memory>;
    type Memory: Part<u16> + core::hash::Hash;
    type Guard: Part<u8>;

    const DESCRIPTION: &'static RawClass;
    /// Whether the class is small enough for each `goto` to get its own copy of the transition.
    const INLINES_GOTO: bool;
    /// Whether an `exit` hook could redirect a transition.
    const EXIT_REACHES_GOTO: bool = false;
    /// By label number. Number 0 is `begin`.
    const LABEL_NAMES: &'static [&'static str] = &[];
    /// In the order of their positions.
    const SCRIPTS: &'static [Script] = &[];
    /// For each class from the root down, those of its own scripts.
    #[cfg(feature = "inspect")]
    const SOURCES: &'static [&'static [crate::meta::members::Source]];
    #[cfg(feature = "inspect")]
    const CONDITION_SOURCES: &'static [&'static [crate::meta::members::ConditionSource]];
    const TIMER_FUNCTIONS: &'static [TimerFunction] = &[];
    const SWITCHABLE: &'static [&'static str] = &[];
    const HISTORIES: &'static [History] = &[];
    /// In a class with histories, by key: the key of the state's `default`.
    const DEFAULTS: &'static [u16] = &[];
    const REGIONS: &'static [Region] = &[];
    /// In a class with regions, by key: the state's line.
    const LINES: &'static [u8] = &[];
    /// The lines of regions, each before those that it hosts.
    const ENTRY_ORDER: &'static [u8] = &[];
    /// By switchable function: the line whose switches turn it on.
    const SWITCH_LINES: &'static [u8] = &[];
    const UNINTERRUPTIBLE: &'static [u16] = &[];
    /// Whether two states on a stack can be in one family that has data or a timer.
    const SHARES_PARTS: bool = false;

    /// Whether the state has an `after`, an `update` hook or, if they count, a condition. `is_on` tells of a
    /// switchable function.
    fn has_work(id: Self::Id, counts_conditions: bool, is_on: impl Fn(usize) -> bool) -> bool;

    fn id(this: &Self) -> Self::Id;

    /// The inbox must hold all the data of `id`.
    fn assemble(id: Self::Id, inbox: &mut Self::Inbox) -> Self;

    /// What stands for the enum in a line that is paused in the state `id`.
    fn placeholder(id: Self::Id) -> Self;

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

    /// The data of the state `key`, if it is `Debug`: `held` if that is given, and else what is in the enum.
    #[cfg(feature = "inspect")]
    fn shown_datum<'a>(this: &'a Self, held: Option<&'a Self::Datum>, key: u16) -> Option<&'a dyn core::fmt::Debug>;

    #[cfg(feature = "inspect")]
    fn shown_frames(frames: &Self::Frames) -> Option<&dyn core::fmt::Debug>;

    /// `Some` in a class that has a guard.
    fn trail() -> Option<&'static Trail> {
        None
    }
}

/// The current state of the main tree or of a region, with its data, its timers and its code.
pub struct Line<L: Layout> {
    // Generated calls match on this directly, which keeps them cheap in unoptimized builds too.
    pub flat: L,
    pub(crate) timers: L::Timers,
    pub(crate) position: L::Position,
    pub(crate) clock: L::Clock,
    pub(crate) calls: L::Calls,
    pub(crate) frames: L::Frames,
    pub(crate) remainders: L::Remainders,
    /// The whole object's, in the main line. It stands here to use the padding.
    pub(crate) guard: L::Guard,
}

/// A state on the stack.
pub struct Paused<L: Layout> {
    pub(crate) id: L::Id,
    /// That of the families in which no higher state is.
    pub(crate) data: L::Inbox,
    /// Its flat enum is a placeholder.
    pub(crate) line: Line<L>,
}
