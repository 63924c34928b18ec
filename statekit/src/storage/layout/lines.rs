use super::candidates::CandidateLayout;
use super::code::CodeLayout;
use super::data::DataLayout;
use super::guard::GuardLayout;
use super::timers::TimerLayout;
use crate::meta::cause::Origin;
use crate::meta::members::{History, Region};
use crate::meta::way::Way;
use crate::storage::authored::Authored;
use crate::storage::manner::Manner;
use crate::storage::many::Many;
use crate::storage::marks::Mark;
use crate::storage::part::{Part, Row};

/// All parts of a class, and how its lines, its stack and its histories are put together.
pub trait Layout: DataLayout + TimerLayout + CodeLayout + CandidateLayout + GuardLayout {
    /// By line, from the first region on.
    type Regions: Many<Line<Self>>;
    /// From the bottom.
    type Stack: Many<Paused<Self>>;
    /// By line.
    type Marks: Row<Mark>;
    /// The transitions that hooks have asked for while none could be made, from the oldest.
    type Deferred: Many<Request<Self>>;
    /// What a target in a region supplies for the hosts of that region, with their keys.
    type HostData: Many<(u16, Self::Datum)>;
    /// By history.
    type Memories: Row<Self::Memory>;
    type Memory: Part<u16> + core::hash::Hash;
    type Authored: Authored;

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
    /// All lines, each after those that it hosts.
    const AUTOMATIC_ORDER: &'static [u8] = &[0];
    /// Those that have labels, in the order of entry hooks.
    const SCRIPTED_LINES: &'static [u8] = &[];
    const REGIONS_HAVE_DATA: bool = false;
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
    /// Never set in a region.
    pub(crate) authored: L::Authored,
    /// In the middle of a move: how many of its members have had their `exit`, or `PAUSING`.
    pub(crate) leaving: L::Leaving,
    /// The whole object's, in the main line. It stands here to use the padding.
    pub(crate) guard: L::Guard,
}

/// A state on the stack.
pub struct Paused<L: Layout> {
    pub(crate) id: L::Id,
    /// The key of the family that the push over it has named. The next higher member is always in it.
    pub(crate) pushed: u16,
    /// That of the families in which no higher state is.
    pub(crate) data: L::Inbox,
    /// Its flat enum is a placeholder.
    pub(crate) line: Line<L>,
}

/// A transition that has been asked for.
pub struct Request<L: Layout> {
    pub(crate) way: Way,
    pub(crate) manner: Manner,
    /// The key of the state that it names. A pop names the initial state, as it is on the main line.
    pub(crate) named: u16,
    /// `NONE` if it names none.
    pub(crate) label: L::Position,
    pub(crate) inbox: L::Inbox,
    pub(crate) host_data: L::HostData,
    pub(crate) authored: L::Authored,
    pub(crate) origin: Origin,
}
