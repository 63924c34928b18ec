//! What happens in a transition and in an `update`, as ordinary generic code.

pub mod calls;
pub mod driver;
pub mod events;
pub mod field;
mod hint;
pub mod hooks;
pub mod inherit;
pub mod lines;
pub mod run;
pub mod step;
pub mod timers;
pub mod transition;
pub mod update;
