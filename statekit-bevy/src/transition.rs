//! What is told of an object whose state has changed.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use statekit::{Id, State, StateId};

use crate::class::{Class, state_of_mut};

/// One transition of an object of the class `C`. It is written as a message, and triggered for observers.
///
/// There is one for each run of the `changed` hook, so for a push, a pop and a move within a region too. Those of one
/// object come in order. By then it may be in a later state, or despawned.
#[derive(Message, EntityEvent)]
pub struct Transitioned<C: Class> {
    /// The object's entity.
    pub entity: Entity,
    /// The state that was current.
    pub from: Id<C>,
    /// The state that became current.
    pub to: Id<C>,
}

impl<C: Class> Clone for Transitioned<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Class> Copy for Transitioned<C> {}

impl<C: Class> PartialEq for Transitioned<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.entity, self.from, self.to) == (other.entity, other.from, other.to)
    }
}

impl<C: Class> Eq for Transitioned<C> {}

impl<C: Class> Debug for Transitioned<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entity, from, to } = self;
        f.debug_struct("Transitioned").field("entity", entity).field("from", from).field("to", to).finish()
    }
}

/// A query filter for the objects of the class `C` that are new, have made a transition, or have been given another
/// state since the system last ran. A round trip counts.
pub type StateChanged<C> = Changed<StateStamp<C>>;

/// The component behind [`StateChanged`]. Every object has one.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub struct StateStamp<C: Class> {
    /// That of the states last reported, or zero.
    fingerprint: u64,
    seal: u16,
    class: PhantomData<C>,
}

impl<C: Class> StateStamp<C> {
    pub(crate) fn blank() -> Self {
        Self { fingerprint: 0, seal: 1, class: PhantomData }
    }

    /// An odd number that no state of this object has had lately. Given the last one, it need not wait for memory.
    #[inline]
    pub(crate) fn next_seal(&mut self, last: Option<u16>) -> u16 {
        self.seal = last.unwrap_or_else(|| self.last_seal()).wrapping_add(2);
        self.seal
    }

    #[cold]
    #[inline(never)]
    fn last_seal(&self) -> u16 {
        self.seal
    }

    /// Out of line, or the optimizer would read the stamp after a transition too.
    #[inline(never)]
    fn differs(&self, fingerprint: u64) -> bool {
        self.fingerprint != fingerprint
    }
}

/// The current states as digits in a base above the limit on states: exact up to five live lines, and a hash beyond.
#[inline(always)]
fn fingerprint<C: Class>(state: &State<C>) -> u64 {
    state.ids().fold(0, |sum, id| sum.wrapping_mul(4099).wrapping_add(StateId::__index(id) as u64 + 1))
}

/// What has been taken from objects and has yet to be reported.
pub(crate) struct News<C: Class> {
    pub transitions: Vec<Transitioned<C>>,
    /// The objects whose markers may be out of date.
    pub moved: Vec<Entity>,
}

impl<C: Class> Default for News<C> {
    fn default() -> Self {
        Self { transitions: Vec::new(), moved: Vec::new() }
    }
}

impl<C: Class> News<C> {
    /// Takes the object's transitions, and tells whether its stamp is to be marked as changed.
    #[inline]
    pub fn collect(&mut self, entity: Entity, object: &mut C, stamp: &mut StateStamp<C>) -> bool {
        let state = state_of_mut(object);
        state.set_entity(entity);
        let has_moved = state.take_news(|from, to| self.transitions.push(Transitioned { entity, from, to }));
        let fingerprint = fingerprint(state);
        // After a transition the stamp is only written, which does not wait for memory.
        let has_changed = has_moved || stamp.differs(fingerprint);
        if has_changed {
            stamp.fingerprint = fingerprint;
            self.moved.push(entity);
        }
        has_changed
    }

    pub fn clear(&mut self) {
        self.transitions.clear();
        self.moved.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.transitions.is_empty() && self.moved.is_empty()
    }

    pub fn append(&mut self, other: &mut Self) {
        self.transitions.append(&mut other.transitions);
        self.moved.append(&mut other.moved);
    }
}
