//! The procedural macros of statekit.
