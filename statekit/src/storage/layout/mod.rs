//! What the macro tells the runtime of a class's `State`, with a trait for each part.
//!
//! They are implemented by the class's *flat enum*: one variant for each state, holding the data of that state and of
//! all it extends. Data and timers sit in *slots*. A state's slot is the number of states above it that have the same
//! kind of part, so it is the same throughout its family.

mod candidates;
mod code;
mod data;
mod guard;
mod lines;
mod states;
mod timers;

pub use candidates::CandidateLayout;
pub use code::{CodeLayout, PlainWait};
pub use data::DataLayout;
pub use guard::GuardLayout;
pub use lines::{Layout, Line, Paused, Request};
pub use states::StateLayout;
pub use timers::TimerLayout;
