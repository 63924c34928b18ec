//! Families that `goto` enters where they were left.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::switch::Route;
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::layout::Layout;
use crate::storage::part::{Part, Row};
use crate::storage::slots::Slots;

impl<C: Stateful> State<C> {
    /// Forgets where the family `S`, and each family inside it, was left. `goto` then enters its `default`.
    pub fn forget<S: StateType>(&mut self)
    where
        Id<C>: Includes<S::Ids>,
    {
        for (memory, history) in self.memories.all_mut().iter_mut().zip(Flat::<C>::HISTORIES) {
            if Id::<C>::__CATALOG.is_within(history.family, S::__KEY) {
                *memory = Part::new(0);
            }
        }
    }

    /// The key of the state that the family at this place in `HISTORIES` was left in.
    #[inline]
    pub(crate) fn memory(&self, place: usize) -> Option<u16> {
        self.memories.all()[place].get().checked_sub(1)
    }

    /// The name of each family that has been left, with that of the state which it remembers.
    pub(crate) fn remembered(&self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let (catalog, histories) = (Id::<C>::__CATALOG, Flat::<C>::HISTORIES.iter().enumerate());
        histories.filter_map(|(place, history)| Some((catalog.name(history.family), catalog.name(self.memory(place)?))))
    }

    /// Has each family that the move leaves remember the current state. One that is entered has nothing to remember.
    #[inline(always)]
    pub(crate) fn remember(&mut self, to: Id<C>) {
        let from = self.id();
        for (memory, history) in self.memories.all_mut().iter_mut().zip(Flat::<C>::HISTORIES) {
            if StateId::__within(to, history.family) {
                *memory = Part::new(0);
            } else if StateId::__within(from, history.family) {
                *memory = Part::new(history.remembers(Id::<C>::__CATALOG, StateId::__key(from)) + 1);
            }
        }
    }

    /// The state that a `goto` to the family `key` enters. `route` leads to its default, for which `inbox` was filled.
    #[inline]
    pub(crate) fn recall(&self, mut key: u16, route: Route<Id<C>>, inbox: &mut Inbox<C>) -> Id<C> {
        let (catalog, from) = (Id::<C>::__CATALOG, self.id());
        // What is entered if the way down from here comes to a state that cannot be.
        let mut otherwise = route.to;
        while catalog.index(key).is_none() {
            let default = Flat::<C>::DEFAULTS[usize::from(key)];
            if default == NONE {
                return otherwise;
            }
            otherwise = Some(Id::<C>::ALL[usize::from(catalog.enters[usize::from(key)])])
                .filter(|&to| Self::can_swap(route, to, inbox))
                .unwrap_or(otherwise);
            let place = Flat::<C>::HISTORIES.iter().position(|history| history.family == key);
            let last = place.and_then(|place| match StateId::__within(from, key) {
                true => Some(Flat::<C>::HISTORIES[place].remembers(catalog, StateId::__key(from))),
                false => self.memory(place),
            });
            key = last.unwrap_or(default);
        }
        let to = Id::<C>::ALL[usize::from(catalog.enters[usize::from(key)])];
        if Self::can_swap(route, to, inbox) { to } else { otherwise }
    }

    /// Whether the route can lead to `to` instead: that has a place for all supplied data, and can have the rest.
    #[inline]
    fn can_swap(route: Route<Id<C>>, to: Id<C>, inbox: &mut Inbox<C>) -> bool {
        (0..Inbox::<C>::LEN).all(|slot| match Flat::<C>::datum_at(to, slot) {
            datum if inbox.slot(slot).is_some() => datum == Flat::<C>::datum_at(route.to, slot),
            Some(key) => Route { to, ..route }.keeps(key) || Flat::<C>::default_datum(key).is_some(),
            None => true,
        })
    }
}

/// Whether the state that a `goto` to the state `key` enters depends on a history.
pub(crate) const fn is_recalled<L: Layout>(mut key: u16) -> bool {
    while !L::HISTORIES.is_empty() && key != NONE {
        let mut place = 0;
        while place < L::HISTORIES.len() {
            if L::HISTORIES[place].family == key {
                return true;
            }
            place += 1;
        }
        key = L::DEFAULTS[key as usize];
    }
    false
}
