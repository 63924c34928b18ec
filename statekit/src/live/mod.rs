//! Looks at a running object of any class: where it is, and why it stays there. It needs the feature `inspect`.
//!
//! [`View`] shows an object, and [`explain`] goes through its automatic transitions. Both work through
//! `dyn` [`Machine`](crate::Machine) and `dyn` [`Inspect`], and neither allocates.
//!
//! ```
//! use statekit::live::{Outcome, View, explain};
//! use statekit::{Machine, State, Stateful};
//!
//! #[derive(Stateful, Default)]
//! struct Door {
//!     #[state]
//!     state: State<Self>,
//! }
//!
//! #[statekit::states]
//! mod door {
//!     #[state(initial, after(4.0, Closed))]
//!     impl Opened for super::Door {}
//!
//!     #[state]
//!     impl Closed for super::Door {}
//! }
//!
//! fn main() {
//!     let mut door: Box<dyn Machine> = Box::new(Door::default());
//!     door.update(1.0, &mut ());
//!     assert_eq!(View::of(&*door).state().name(), "Opened");
//!
//!     let mut outcomes = Vec::new();
//!     explain(&*door, &(), |candidate| outcomes.push(candidate.outcome));
//!     assert!(matches!(outcomes[..], [Outcome::Counting { elapsed: 1.0, length: 4.0 }]));
//! }
//! ```

mod candidate;
mod candidates;
mod inspect;
mod member;
mod parts;
mod view;

pub use candidate::{Candidate, Outcome, Skip};
pub use inspect::{CannotEnter, Inspect, explain, goto_named};
pub use member::{Member, Wait};
pub use parts::Timer;
pub use view::{View, Viewable};
