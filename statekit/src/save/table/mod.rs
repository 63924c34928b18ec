//! A table is read once from its format, and each entry is then read again for every state that inherits it.
//!
//! `entries` and `record` keep the file's values. `resolve` makes a state's value by running the user's `Deserialize`
//! on a `reader` of those. `requests` answers its calls as the format's own loader does, and `replay`, `elements` and
//! `fields` hand over the values. serde stops at the first fault, so `resolve` tries again with each fault patched
//! over, until it has seen them all. `aliases` and `unread` find out by such trials what serde does not tell about a
//! type.

mod aliases;
mod attempt;
mod dialect;
mod elements;
mod entries;
mod fault;
mod fields;
mod inherit;
mod mistakes;
mod reader;
mod record;
mod replay;
mod requests;
mod resolve;
mod rows;
mod stand_in;
mod state_table;
mod suggest;
mod trial;
mod unread;
mod value;
mod visitors;

pub use self::state_table::StateTable;
