//! A live inspector and a designer's table editor for statekit: one web page, which the running game serves to its own
//! machine.
//!
//! ```no_run
//! # use statekit::{State, Stateful};
//! # #[derive(Stateful, Default)]
//! # struct Door { #[state] state: State<Self> }
//! # #[statekit::states]
//! # mod door { #[state(initial)] impl Closed for super::Door {} }
//! # fn main() -> std::io::Result<()> {
//! # let mut doors = vec![Door::default()];
//! let mut inspector = statekit_inspect::Inspector::serve(0)?;
//! println!("{}", inspector.url());
//! loop {
//!     if inspector.running() {
//!         doors.iter_mut().for_each(|door| door.update(1.0 / 60.0));
//!     }
//!     inspector.watch(&mut doors, &mut ());
//! }
//! # }
//! ```
//!
//! Start at [`Inspector`].
#![warn(missing_docs, unnameable_types)]

// Three parties share the work. `game` runs on the game's thread and hands `report`s to the thread that keeps `world`,
// from which `server` answers the page. What the page asks of the game goes back through `control`.
mod authoring;
mod control;
mod deadline;
mod game;
mod inspector;
mod limits;
mod panics;
mod report;
mod server;
mod table;
mod transition;
mod world;

pub use game::pointers::LeadsToObject;
pub use inspector::Inspector;
pub use table::{EditableRules, StateName, TableFile, TableFormat, table_schema, table_schema_with_rules};
