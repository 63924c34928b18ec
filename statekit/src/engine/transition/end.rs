//! Runs the exit hooks of an object that goes away.

use super::guard::Moving;
use super::moves::{Left, leave, leave_families};
use crate::engine::hooks::Hooks;
use crate::state::plan::Plan;
use crate::state::route::Route;
use crate::storage::many::Many;
use crate::storage::trail::MAX_NESTING;

pub fn stop<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) {
    let mut moving = Moving::begin(object, 0);
    moving.lock();
    for _ in 0..MAX_NESTING {
        let id = moving.object.state().id();
        let members = moving.object.state().members(0);
        let left = leave(&mut moving, &members, &Plan::along(Route::anew(0, id)), cx);
        // An `exit` that enters its own state again would do so for ever.
        if left == Left::AsPlanned || moving.object.state().id() == id {
            break;
        }
    }
    let state = moving.object.state();
    let members = state.members(0);
    leave_families(moving.object, &members, Route::anew(0, state.id()), cx);

    let state = C::__state_mut(moving.object);
    state.drop_closed(0);
    state.deferred = Many::EMPTY;
    moving.finish();
}
