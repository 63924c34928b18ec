//! What the design says a machine or a script does, written without statekit.
//!
//! The build script turns seeded random machines and scripts into Rust. The tests drive that code beside these
//! references and compare the traces.

pub mod chart;
pub mod executor;
pub mod interpreter;
pub mod machine;
pub mod patch;
pub mod probe;
pub mod stage;
