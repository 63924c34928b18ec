//! Runs every code sample of the README and the manual as a doctest.
//!
//! The pages that need the inspector are in `examples/inspect/manual.rs`, and `statekit-bevy` has its own.

macro_rules! page {
    ($name:ident, $file:literal) => {
        #[doc = include_str!(concat!("../../docs/", $file))]
        mod $name {}
    };
}

page!(readme, "../README.md");
page!(comparison, "comparison.md");
page!(saving, "saving.md");
page!(serialization, "serialization.md");
page!(tables, "tables.md");
page!(diagrams, "diagrams.md");
page!(engines, "engines.md");
page!(unrealscript, "unrealscript.md");
page!(states, "states.md");
page!(transitions, "transitions.md");
page!(subclasses, "subclasses.md");
page!(parts, "parts.md");
page!(world, "world.md");
page!(state_code, "state-code.md");
page!(timers, "timers.md");
page!(statecharts, "statecharts.md");
page!(reference, "reference.md");
page!(errors, "errors.md");
page!(internals, "internals.md");
page!(performance, "performance.md");
