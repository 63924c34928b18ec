//! Runs the exit hooks of an object that goes away.

use super::chart;
use super::guard::{EXITING, LOCKED, Nested};
use super::hooks::Hooks;
use crate::storage::part::Part;
use crate::storage::trail::MAX_NESTING;
use crate::storage::tree::Tree;

pub fn exit_all<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    let exit = if const { C::__Layout::IS_CHART } { chart::leave::exit_members } else { exit_current };
    for _ in 0..MAX_NESTING {
        let before = object.state().id();
        // An `exit` that enters its own state again would do so for ever.
        if !exit(object, cx) || object.state().id() == before {
            break;
        }
    }

    let mut nested = Nested { outer_depth: object.state().__main.guard.get(), object };
    nested.set_guard(LOCKED);
    let members = nested.object.state().members(0);
    for (place, member) in (0..).map_while(|place| Some((place, members.at(place)?))) {
        C::dispatch_exit_families(nested.object, member, |_, family, _| members.has_below(place, family), cx);
    }
}

/// Tells whether the hook has redirected the object.
fn exit_current<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) -> bool {
    let mut nested = Nested { outer_depth: object.state().__main.guard.get(), object };
    let (id, depth) = (nested.id(), nested.outer_depth + 1);
    nested.set_guard(depth + EXITING);
    C::dispatch_exit(nested.object, id, id, cx);
    nested.guard() == depth
}
