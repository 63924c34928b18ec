use super::code::CodeLayout;
use super::data::DataLayout;
use super::guard::GuardLayout;
use super::timers::TimerLayout;
use crate::meta::members::{History, Region};
use crate::storage::many::Many;
use crate::storage::marks::Mark;
use crate::storage::part::{Part, Row};

/// All parts of a class, and how its lines, its stack and its histories are put together.
pub trait Layout: DataLayout + TimerLayout + CodeLayout + GuardLayout {
    /// By line, from the first region on.
    type Regions: Many<Line<Self>>;
    /// From the bottom.
    type Stack: Many<Paused<Self>>;
    /// By line.
    type Marks: Row<Mark>;
    /// By history: the key of the state that it remembers plus one, or zero.
    type Memories: Row<Self::Memory>;
    type Memory: Part<u16> + core::hash::Hash;

    const HISTORIES: &'static [History] = &[];
    /// In a class with histories, by key: the key of the state's `default`.
    const DEFAULTS: &'static [u16] = &[];
    const REGIONS: &'static [Region] = &[];
    /// In a class with regions, by key: the state's line.
    const LINES: &'static [u8] = &[];
    /// The lines of regions, each before those that it hosts.
    const ENTRY_ORDER: &'static [u8] = &[];
    /// In a class with regions, by switchable function: the line of its first declaration.
    const SWITCH_LINES: &'static [u8] = &[];
    const UNINTERRUPTIBLE: &'static [u16] = &[];
    /// Whether two states on a stack can be in one family that has data or a timer.
    const SHARES_PARTS: bool = false;
}

/// The current state of the main tree or of a region, with its data, its timers, its switches and its code.
pub struct Line<L: Layout> {
    // Generated calls match on this directly, which keeps them cheap in unoptimized builds too.
    pub flat: L,
    pub(crate) timers: L::Timers,
    pub(crate) lengths: L::Lengths,
    pub(crate) switches: L::Switches,
    pub(crate) position: L::Position,
    pub(crate) clock: L::Clock,
    pub(crate) wait_length: L::WaitLength,
    pub(crate) calls: L::Calls,
    pub(crate) frames: L::Frames,
    pub(crate) limits: L::Limits,
    pub(crate) signal: L::Signal,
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
