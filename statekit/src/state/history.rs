//! Families that `goto` enters where they were left.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::route::Route;
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::layout::{DataLayout, Layout};
use crate::storage::many::Many;
use crate::storage::part::{Part, Row};
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// Forgets where the family `S`, and each family and region inside it, was left. `goto` then enters its `default`.
    pub fn forget<S: StateType>(&mut self)
    where
        Id<C>: Includes<S::Ids>,
    {
        for (memory, history) in self.memories.all_mut().iter_mut().zip(Flat::<C>::HISTORIES) {
            if Flat::<C>::is_inside(history.family, S::__KEY) {
                *memory = Part::new(0);
            }
        }
    }

    /// The key of the state that the family at this place in `HISTORIES` was left in.
    #[inline(always)]
    fn memory(&self, place: usize) -> Option<u16> {
        self.memories.all()[place].get().checked_sub(1)
    }

    /// The name of each family that has been left, with that of the state which it remembers.
    pub(crate) fn remembered(&self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let (catalog, histories) = (Id::<C>::__CATALOG, Flat::<C>::HISTORIES.iter().enumerate());
        histories.filter_map(|(place, history)| Some((catalog.name(history.family), catalog.name(self.memory(place)?))))
    }

    /// Has each family of the line remember the last of its members that leave. One that `to` is in remembers nothing.
    #[inline(always)]
    pub(crate) fn remember(&mut self, line: usize, leaves: usize, to: Option<Id<C>>) {
        let catalog = Id::<C>::__CATALOG;
        for (place, history) in Flat::<C>::HISTORIES.iter().enumerate() {
            if Flat::<C>::line_of(history.family) != line || catalog.index(history.family).is_some() {
                continue;
            }
            let is_within = |id: &Id<C>| StateId::__within(*id, history.family);
            if to.as_ref().is_some_and(is_within) {
                self.memories.all_mut()[place] = Part::new(0);
            } else if let Some(last) = self.members(line).lowest(|place, id| place < leaves && is_within(&id)) {
                self.memories.all_mut()[place] = Part::new(history.remembers(catalog, StateId::__key(last)) + 1);
            }
        }
    }

    /// The state that a `goto` to the state `key` enters, and the outermost deep history on the way to it, unless
    /// `deep` names one already. `route` leads to the default, for which `inbox` was filled.
    #[inline]
    pub(crate) fn recall(
        &self,
        mut key: u16,
        mut deep: u16,
        route: Route<Id<C>>,
        inbox: &mut Inbox<C>,
    ) -> (Id<C>, u16) {
        let catalog = Id::<C>::__CATALOG;
        // What is entered if the way down from here comes to a state that cannot be.
        let mut otherwise = route.to;
        while const { !Flat::<C>::HISTORIES.is_empty() } && key != NONE {
            let mut histories = Flat::<C>::HISTORIES.iter().enumerate();
            let history = histories.find(|(_, history)| history.family == key && (history.is_own || deep != NONE));
            if deep == NONE && history.is_some_and(|(_, history)| history.is_deep) {
                deep = key;
            }
            let entered = Id::<C>::ALL.get(usize::from(catalog.enters[usize::from(key)])).copied();
            otherwise = entered.filter(|&to| self.can_swap(route, to, inbox)).unwrap_or(otherwise);
            let last = history.filter(|_| catalog.index(key).is_none()).and_then(|(place, history)| {
                let member = self.members(route.line).highest(|_, id| StateId::__within(id, key));
                let last = member.map(|(_, id)| StateId::__key(id)).or_else(|| self.memory(place))?;
                Some(if deep == NONE { history.child(catalog, last) } else { last })
            });
            key = last.unwrap_or(Flat::<C>::DEFAULTS[usize::from(key)]);
        }
        (otherwise, deep)
    }

    /// Whether the route can lead to `to` instead: that has a place for all supplied data, and can have the rest.
    #[inline]
    fn can_swap(&self, route: Route<Id<C>>, to: Id<C>, inbox: &mut Inbox<C>) -> bool {
        (0..Inbox::<C>::LEN).all(|slot| match Flat::<C>::datum_at(to, slot) {
            datum if inbox.slot(slot).is_some() => datum == Flat::<C>::datum_at(route.to, slot),
            Some(key) => self.keeps(Route { to, ..route }, key) || Flat::<C>::default_datum(key).is_some(),
            None => true,
        })
    }
}

/// Whether the state that a `goto` to the state `key` enters depends on a history.
pub(crate) const fn is_recalled<L: Layout>(mut key: u16) -> bool {
    while !L::HISTORIES.is_empty() && key != NONE {
        let mut place = 0;
        while place < L::HISTORIES.len() {
            if L::HISTORIES[place].family == key && L::HISTORIES[place].is_own {
                return true;
            }
            place += 1;
        }
        key = L::DEFAULTS[key as usize];
    }
    false
}
