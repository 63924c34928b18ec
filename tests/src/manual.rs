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
page!(tutorial, "tutorial.md");
page!(comparison, "comparison.md");
page!(internals, "internals.md");
page!(performance, "performance.md");

mod guide {
    page!(designers, "guide/designers.md");
    page!(engines, "guide/engines.md");
    page!(parts, "guide/parts.md");
    page!(saving, "guide/saving.md");
    page!(state_code, "guide/state-code.md");
    page!(statecharts, "guide/statecharts.md");
    page!(states, "guide/states.md");
    page!(subclasses, "guide/subclasses.md");
    page!(tables, "guide/tables.md");
    page!(timers, "guide/timers.md");
    page!(transitions, "guide/transitions.md");
    page!(world, "guide/world.md");
}

mod reference {
    page!(diagrams, "reference/diagrams.md");
    page!(errors, "reference/errors.md");
    page!(limits, "reference/limits.md");
    page!(parts, "reference/parts.md");
    page!(saving, "reference/saving.md");
    page!(serialization, "reference/serialization.md");
    page!(state_code, "reference/state-code.md");
    page!(statecharts, "reference/statecharts.md");
    page!(states, "reference/states.md");
    page!(subclasses, "reference/subclasses.md");
    page!(syntax, "reference/syntax.md");
    page!(tables, "reference/tables.md");
    page!(timers, "reference/timers.md");
    page!(transitions, "reference/transitions.md");
    page!(unrealscript, "reference/unrealscript.md");
    page!(world, "reference/world.md");
}
