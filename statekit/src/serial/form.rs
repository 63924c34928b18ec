//! The records that a saved `State` is made of.
//!
//! A binary format knows a field by its place in these lists, so a new one goes at the end. The first seven take the
//! fewest bytes.

use super::record::fields;

/// The first form has no number. `read/released` reads that.
pub const VERSION: u8 = 2;

/// Starts a `State` in a binary format, where the first form has a name.
pub const NO_NAME: &str = "";

/// In a binary format, stands for the state's own name in `data` and `after`.
pub const OWN_NAME: &str = "";

/// The `script` of code that has come to its end, in a text format.
pub const FINISHED: &str = "finished";

/// The label of a step that names none.
pub const BEGIN: &str = "begin";

fields! {
    /// Of a current or paused state.
    pub enum Part {
        Name = "name",
        Data = "data",
        After = "after",
        Script = "script",
        TimerFunctions = "timer_functions",
        Paused = "paused",
        Regions = "regions",
        Disabled = "disabled",
        History = "history",
        Forgotten = "forgotten",
        Pushed = "pushed",
        Authored = "authored",
        None = "none",
        Unstarted = "unstarted",
        Version = "version",
        ReleasedTimers = "timers",
        ReleasedCode = "code",
    }

    /// Of an `after` or a timer function.
    pub enum TimerField {
        Elapsed = "elapsed",
        Remainder = "remainder",
        Length = "length",
        Repeats = "repeats",
    }

    /// Of the place at which one script stands.
    pub enum PlaceField {
        Label = "label",
        Wait = "wait",
        For = "for",
        Elapsed = "elapsed",
        Remainder = "remainder",
        Length = "length",
        Called = "called",
        State = "state",
    }
}
