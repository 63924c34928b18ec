//! What happens in a transition and in an `update`, as ordinary generic code.

pub mod calls;
pub mod chart;
pub mod driver;
pub mod events;
pub mod field;
mod guard;
mod hint;
pub mod hooks;
pub mod inherit;
mod inlining;
#[cfg(feature = "host")]
pub mod leave;
pub mod run;
pub mod step;
pub mod timers;
mod trace;
pub mod transition;
