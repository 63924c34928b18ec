//! Carries the call of an `#[event]` function to the code that waits for it.

use super::run::Run;
use crate::state::class::{Flat, Stateful};
use crate::storage::layout::CodeLayout;
use crate::storage::many::Many;
use crate::storage::part::Part;

/// Tells every line, and every paused state.
#[inline]
pub fn note_event<C: Stateful>(object: &mut C, event: u16) {
    if const { <Flat<C> as CodeLayout>::Signal::USED } {
        let state = C::__state_mut(object);
        state.__main.hear(event);
        state.regions.all_mut().iter_mut().flatten().for_each(|region| region.hear(event));
        state.stack.all_mut().iter_mut().flatten().for_each(|paused| paused.line.hear(event));
    }
}

impl Run {
    /// Begins a wait for the event. No earlier call counts.
    #[inline(always)]
    pub fn listen<C: Stateful>(&mut self, object: &mut C, event: u16) {
        self.has_ended_call = false;
        self.code_mut(object).listen(Some(event));
    }

    /// A copy that was made while its code ran is back at a wait which had stopped listening, so this listens anew.
    #[inline(always)]
    pub fn has_heard<C: Stateful>(&mut self, object: &mut C, event: u16) -> bool {
        let has_heard = self.code_mut(object).has_heard(event);
        self.listen(object, event);
        has_heard
    }

    #[inline(always)]
    pub fn stop_listening<C: Stateful>(&self, object: &mut C) {
        self.code_mut(object).listen(None);
    }
}
