//! The `exit` hooks of all lines, for an object that goes away.

use super::moves::{Moving, begin};
use super::regions::{close, under};
use crate::engine::guard::LOCKED;
use crate::engine::hooks::Hooks;
use crate::id::StateId;
use crate::meta::catalog::NONE;

/// Leaves each member of the main line, after the regions that die with it. Tells whether a hook has redirected it.
pub fn exit_members<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, cx: &mut Cx) -> bool {
    let (to, members) = (object.state().id(), object.state().members(0));
    let mut moving = Moving { nested: begin(object, to), line: 0 };
    moving.nested.set_guard(LOCKED);
    for (place, member) in (0..).map_while(|place| Some((place, members.at(place)?))) {
        let dies = |host| host == NONE || StateId::__within(member, host) && !members.has_below(place, host);
        for (line, _) in under::<C>(0).rev().filter(|&(_, host)| dies(host)) {
            close(moving.nested.object, line, to, cx);
        }
        if moving.redirects(place as u8 + 1, |object| C::dispatch_exit(object, member, to, cx)) {
            return true;
        }
    }
    false
}
