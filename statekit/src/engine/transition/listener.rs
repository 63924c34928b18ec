//! Tells the inspector of each transition. It does not go through `tracing`, whose one subscriber is the game's.

use core::fmt::Display;
use core::panic::Location;
use core::sync::atomic::{AtomicBool, Ordering};
use core::{iter, ptr};
use std::sync::OnceLock;

use crate::describe::Class;
use crate::id::StateId;
use crate::meta::cause::{Cause, Origin};
use crate::meta::way::Way;
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::layout::Layout;
use crate::storage::marks::Phase;
use crate::storage::tree::MAX_LINES;

/// A line has just switched. States are given by their keys.
pub struct Switch<'a> {
    pub class: Class,
    pub id: Option<&'a dyn Display>,
    /// That of the object's `State`, by which one with no id is known.
    pub address: usize,
    pub from: u16,
    pub to: u16,
    pub way: Way,
    pub cause: Cause,
    pub location: &'static Location<'static>,
    /// That of the main line, whichever line has switched.
    pub authored: Option<&'a str>,
    /// The state of each live line, in the order of a `View`'s members.
    pub states: &'a [u16],
    /// A bit for each of those that is in a region whose entry or `resume` hooks have yet to run.
    pub opening: u32,
}

static LISTENER: OnceLock<fn(&Switch<'_>)> = OnceLock::new();
static IS_LISTENING: AtomicBool = AtomicBool::new(false);

/// A program has one listener, which is the first that is given. While it does not listen, a transition costs one test.
pub fn listen(listener: fn(&Switch<'_>), is_listening: bool) {
    LISTENER.get_or_init(|| listener);
    IS_LISTENING.store(is_listening, Ordering::Relaxed);
}

#[inline(always)]
pub(super) fn tell<C: Stateful>(object: &C, from: Id<C>, to: Id<C>, way: Way, origin: Origin) {
    if IS_LISTENING.load(Ordering::Relaxed) {
        tell_listener(object, StateId::__key(from), StateId::__key(to), way, origin);
    }
}

#[cold]
fn tell_listener<C: Stateful>(object: &C, from: u16, to: u16, way: Way, Origin { cause, location }: Origin) {
    let Some(listener) = LISTENER.get() else { return };
    let state = object.state();
    let mut states = [0; MAX_LINES];
    let mut count = 0;
    let mut opening = 0;
    for line in iter::once(0).chain(Flat::<C>::ENTRY_ORDER.iter().map(|&line| usize::from(line))) {
        let Some(id) = state.live_id(line) else { continue };
        let is_opening = line > 0 && matches!(state.mark(line).phase, Phase::Pending | Phase::Waking);
        states[count] = StateId::__key(id);
        opening |= u32::from(is_opening) << count;
        count += 1;
    }
    listener(&Switch {
        class: Class::of::<C>(),
        id: C::__id(object),
        address: ptr::from_ref(state).addr(),
        from,
        to,
        way,
        cause,
        location,
        authored: state.authored(),
        states: &states[..count],
        opening,
    });
}
