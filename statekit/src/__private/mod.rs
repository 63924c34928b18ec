//! What generated code and the inspector call. It changes from release to release, together with them.

mod macros;
pub mod probe;

/// Constant descriptions of a class.
pub mod meta {
    pub use crate::meta::candidates::{After, Candidate, Condition, Version};
    pub use crate::meta::catalog::{Catalog, NONE};
    pub use crate::meta::cause::{Cause, Origin};
    pub use crate::meta::description::{RawBlock, RawClass, RawEdge, RawState};
    pub use crate::meta::members::{AwaitedEvent, ConditionSource, History, Region, Script, Source, TimerFunction};
    pub use crate::meta::notice::Notice;
    pub use crate::meta::way::Way;
}

/// The parts of a `State`.
pub mod storage {
    pub use crate::state::class::Inbox;
    pub use crate::storage::alarm::{Alarm, Mode};
    pub use crate::storage::authored::{Authored, AuthoredName};
    pub use crate::storage::clock::{Clock, Limit, ShortClock};
    pub use crate::storage::counter::{Countable, Counter, Narrowest, Width, width};
    pub use crate::storage::data::*;
    pub use crate::storage::frames::{Depth, Frames, Stacked, Tag};
    pub use crate::storage::layout::*;
    pub use crate::storage::manner::Manner;
    pub use crate::storage::many::Many;
    pub use crate::storage::marks::Mark;
    pub use crate::storage::part::{Cell, Part, Row};
    pub use crate::storage::pool::{Pool, Pooled, Scope};
    pub use crate::storage::trail::Trail;
    pub use crate::time::Length;
}

/// What the struct of a class has, and what an open class promises.
pub mod class {
    pub use crate::state::abilities::{PromisesClone, PromisesDebug, PromisesEq, PromisesHash, PromisesPartialEq};
    #[cfg(feature = "serde")]
    pub use crate::state::abilities::{PromisesDeserialize, PromisesSerialize};
    pub use crate::state::field::{Identified, NoDerive, StateField, as_id};
    pub use crate::state::saved::{FieldVisitor, SavedById, SavedFields, SavedValue};
}

/// Transitions and timers.
pub mod engine {
    pub use crate::engine::hooks::{Hooks, Judge};
    pub use crate::engine::lines::{Round, live_id, updated_id};
    pub use crate::engine::timers::*;
    pub use crate::engine::transition::end::stop;
    pub use crate::engine::transition::entry::{goto, pop, start, transit};
    pub use crate::engine::update::steps::update;
    pub use crate::engine::update::work::needs_update;
    pub use crate::state::destination::picked;
    pub use crate::state::manner::{WrittenIn, written_in};
    pub use crate::state::target::{Fixed, Resumed, Supplies, at};
}

/// State code.
pub mod script {
    pub use crate::engine::calls::LiftedCall;
    pub use crate::engine::driver::restart;
    pub use crate::engine::events::note_event;
    pub use crate::engine::field::{Field, Other, Proof};
    pub use crate::engine::run::Run;
    pub use crate::engine::step::{Fallible, FromFailure, Primitive, Step};
    pub use crate::{
        move_this_local_with_a_let_before_a_method_takes_it, write_the_type_of_the_local_that_borrows_self,
    };
}

/// How an open class's code reaches the versions of its real class.
pub mod inherit {
    pub use crate::engine::inherit::{
        Never, Table, Virtual, block, deciding, each_block, each_block_of, has_several_lines, no_empty_version, site,
    };
}

/// What a `dyn` class trait can do.
pub mod object {
    pub use crate::engine::transition::entry::goto_relayed;
    pub use crate::object::{AnyObject, Cast, ClassTraits, class_name, implemented_by_hand, is_in};
    pub use crate::state::relay::Relayed;
    pub use crate::state::target::supply;
}

/// How the references in users' types are found.
#[cfg(feature = "host")]
pub mod reach {
    pub use crate::host::reach::{Inside, NotInside, OutOfReach, Reach, Values};
    pub use crate::storage::references::{HoldsReferences, References};
}

/// Saving and loading.
#[cfg(feature = "serde")]
pub mod serial {
    pub use serde;

    pub use crate::serial::names::load_id;
    pub use crate::storage::stored::*;
}

/// What the inspector learns from a table's loader.
#[cfg(feature = "save")]
pub mod table {
    pub use crate::save::source::*;
}

/// How the inspector hears of transitions, and what it says of a state's ways out.
#[cfg(feature = "inspector")]
pub mod inspector {
    pub use crate::describe::ways_out::{Hindrance, WayOut, ways_out};
    pub use crate::engine::transition::listener::{Switch, listen};
}

/// The detours that an expansion takes.
pub mod expand {
    pub use statekit_macros::{Configure, HoldsReferences, own_part, subclass, with_parts};

    pub use crate::{
        __closed_class as closed_class, __if_host as if_host, __if_inspect as if_inspect, __if_save as if_save,
        __if_serde as if_serde, __no_parts as no_parts, __unless_save as unless_save,
        __with_references as with_references,
    };
}
