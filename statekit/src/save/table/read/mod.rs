//! Reads one value of the user's type from what a file holds, and finds all that is wrong with it.
//!
//! A format can be read only once, and stops at its first fault. So `record` keeps what it holds, and a `trial` runs
//! the user's `Deserialize` on a `view` of that, as often as is needed. `mend` gets past each fault to see the next,
//! and `unread` finds what serde has dropped without a word.

pub mod fault;
mod items;
pub mod mend;
pub mod reader;
pub mod record;
mod requests;
pub mod ron;
mod stand_in;
pub mod trial;
pub mod unread;
pub mod value;
pub mod view;
