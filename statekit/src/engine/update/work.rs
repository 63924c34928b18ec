//! Whether an `update` could do anything.

use super::rules::{asked_state, version_to_ask};
use crate::engine::hooks::{Hooks, Judge};
use crate::meta::members::Script;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::target::Target;
use crate::storage::layout::{CodeLayout, Layout, StateLayout, TimerLayout};
use crate::storage::line::at_rest;
use crate::storage::part::Part;

#[inline]
pub fn needs_update<C: Hooks<Cx>, Cx: ?Sized>(object: &C) -> bool {
    update_writes(object) || tries_conditions(object)
}

/// Whether it could change the object without making a transition.
#[inline]
pub fn update_writes<C: Stateful>(object: &C) -> bool {
    let state = object.state();
    let has_work = |line: usize| {
        let is_in_script = |position| Script::at(Flat::<C>::SCRIPTS, at_rest(position)).is_some();
        let has_scripts = const { !Flat::<C>::SCRIPTS.is_empty() };
        let has_code = || has_scripts && state.line(line).is_some_and(|it| is_in_script(it.position.get()));
        state.live_id(line).is_some_and(|id| Flat::<C>::timer_at(id, 0).is_some() || has_hook(state, id) || has_code())
    };
    (0..=Flat::<C>::REGIONS.len()).any(has_work) || state.running_alarms().next().is_some()
}

/// Whether an `update` hook would run, unless a transition comes first.
#[cfg(feature = "host")]
#[inline(always)]
pub fn has_update_hook<C: Stateful>(object: &C) -> bool {
    let state = object.state();
    (0..=Flat::<C>::REGIONS.len()).any(|line| state.live_id(line).is_some_and(|id| has_hook(state, id)))
}

#[inline(always)]
fn has_hook<C: Stateful>(state: &State<C>, id: Id<C>) -> bool {
    Flat::<C>::has_update_hook(id, |switch| state.is_off(switch))
}

#[inline(always)]
fn tries_conditions<C: Hooks<Cx>, Cx: ?Sized>(object: &C) -> bool {
    let mut search = Search { state: object.state(), of: None, is_found: false };
    C::list_global_candidates(&mut search);
    for line in 0..=Flat::<C>::REGIONS.len() {
        if let Some(id) = object.state().live_id(line).filter(|_| !search.is_found) {
            search.of = Some(id);
            C::list_candidates(id, &mut search);
        }
    }
    search.is_found
}

/// Looks for a condition that would be asked.
struct Search<'a, C: Stateful> {
    state: &'a State<C>,
    of: Option<Id<C>>,
    is_found: bool,
}

impl<C: Stateful> Search<'_, C> {
    #[inline]
    fn finds(&mut self, condition: usize) -> bool {
        self.is_found = version_to_ask(self.state, condition, asked_state(self.state, condition, self.of)).is_ok();
        self.is_found
    }
}

impl<C: Stateful, Cx: ?Sized> Judge<C, Cx> for Search<'_, C> {
    #[inline(always)]
    fn condition<T: Target<C>>(&mut self, condition: usize, _: impl Fn(&C, u16, &Cx) -> Option<T>) -> bool {
        self.finds(condition)
    }

    #[inline(always)]
    fn after<T: Target<C>>(&mut self, _: usize, _: T) -> bool {
        false
    }
}
