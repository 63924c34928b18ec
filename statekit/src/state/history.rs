//! Families that `goto` enters where they were left.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::route::Route;
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::layout::{DataLayout, Layout};
use crate::storage::many::Many;
use crate::storage::part::{Part, Row};
use crate::storage::tree::Tree;

/// What a family with a history remembers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Memory {
    Blank,
    /// The object is in it, and it is not to remember where.
    Forgotten,
    /// The key of the state that it was left in.
    LeftIn(u16),
}

impl Memory {
    #[inline(always)]
    pub fn number(self) -> u16 {
        match self {
            Self::Blank => 0,
            Self::Forgotten => 1,
            Self::LeftIn(key) => key + 2,
        }
    }
}

impl<C: Stateful> State<C> {
    /// Forgets where the family `S`, and each family and region inside it, was left. `goto` then enters its `default`.
    ///
    /// For a family that the object is in, this holds until that family next moves: if it is left, it remembers nothing.
    pub fn forget<S: StateType>(&mut self)
    where
        Id<C>: Includes<S::Ids>,
    {
        for (place, history) in Flat::<C>::HISTORIES.iter().enumerate() {
            if Flat::<C>::is_inside(history.family, S::__KEY) {
                self.set_memory(
                    place,
                    if self.has_member_in(history.family) { Memory::Forgotten } else { Memory::Blank },
                );
            }
        }
    }

    /// That of the family at this place in `HISTORIES`.
    #[inline(always)]
    pub(crate) fn memory(&self, place: usize) -> Memory {
        match self.memories.all()[place].get() {
            0 => Memory::Blank,
            1 => Memory::Forgotten,
            number => Memory::LeftIn(number - 2),
        }
    }

    #[inline(always)]
    pub(crate) fn set_memory(&mut self, place: usize, memory: Memory) {
        self.memories.all_mut()[place] = Part::new(memory.number());
    }

    /// The name of each family that has been left, with that of the state which it remembers.
    pub(crate) fn remembered(&self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        let catalog = Id::<C>::__CATALOG;
        Flat::<C>::HISTORIES.iter().enumerate().filter_map(|(place, history)| match self.memory(place) {
            Memory::LeftIn(key) => Some((catalog.name(history.family), catalog.name(key))),
            Memory::Blank | Memory::Forgotten => None,
        })
    }

    /// Has each family of the line remember the last of its members that leave. One that `entered` is in has moved, and
    /// remembers nothing.
    #[inline(always)]
    pub(crate) fn remember(&mut self, line: usize, leaves: usize, entered: Option<Id<C>>) {
        for (place, history) in Flat::<C>::HISTORIES.iter().enumerate() {
            if Flat::<C>::line_of(history.family) != line {
                continue;
            }
            let is_within = |id: Id<C>| StateId::__within(id, history.family);
            if entered.is_some_and(is_within) {
                self.set_memory(place, Memory::Blank);
            } else if let Some(last) = self.members(line).lowest(|_, id| is_within(id))
                && !self.members(line).any(|place, id| place >= leaves && is_within(id))
            {
                let key = history.remembers(Id::<C>::__CATALOG, StateId::__key(last));
                let is_kept = self.memory(place) != Memory::Forgotten && key != history.family;
                self.set_memory(place, if is_kept { Memory::LeftIn(key) } else { Memory::Blank });
            }
        }
    }

    /// The state that a `goto` to the state `key` enters, and the outermost deep history on the way to it, unless
    /// `deep` names one already. `route` leads to the default, for which `inbox` was filled.
    #[inline]
    pub(crate) fn recall(&self, mut key: u16, mut deep: u16, route: Route<Id<C>>, inbox: &Inbox<C>) -> (Id<C>, u16) {
        // What is entered if the way down from here comes to a state that cannot be.
        let mut otherwise = route.to;
        while const { !Flat::<C>::HISTORIES.is_empty() } && key != NONE {
            let mut histories = Flat::<C>::HISTORIES.iter().enumerate();
            let history = histories.find(|(_, history)| history.family == key && (history.is_own || deep != NONE));
            if deep == NONE && history.is_some_and(|(_, history)| history.is_deep) {
                deep = key;
            }
            otherwise = Flat::<C>::entered(key).filter(|&to| self.can_swap(route, to, inbox)).unwrap_or(otherwise);
            let last = history.and_then(|(place, history)| {
                let last = self.last_in(place, route.line).filter(|&last| last != key)?;
                Some(if deep == NONE { history.child(Id::<C>::__CATALOG, last) } else { last })
            });
            key = last.unwrap_or(Flat::<C>::DEFAULTS[usize::from(key)]);
        }
        (otherwise, deep)
    }

    /// The key of the state that the family at this place in `HISTORIES` goes back to.
    #[inline]
    fn last_in(&self, place: usize, line: usize) -> Option<u16> {
        let family = Flat::<C>::HISTORIES[place].family;
        let is_concrete = Id::<C>::__CATALOG.index(family).is_some();
        match (self.memory(place), self.members(line).highest(|_, id| StateId::__within(id, family))) {
            (Memory::Forgotten, _) | (Memory::Blank, None) => None,
            // From inside, the name of a state that can be current means that very state.
            (_, Some(_)) if is_concrete && self.is_in(family) => None,
            (_, Some((_, member))) => Some(StateId::__key(member)),
            (Memory::LeftIn(key), None) => Some(key),
        }
    }

    /// Whether the route can lead to `to` instead: that has a place for all supplied data, and can have the rest.
    #[inline]
    fn can_swap(&self, route: Route<Id<C>>, to: Id<C>, inbox: &Inbox<C>) -> bool {
        (0..Inbox::<C>::LEN).all(|slot| match Flat::<C>::datum_at(to, slot) {
            datum if inbox.all()[slot].is_some() => datum == Flat::<C>::datum_at(route.to, slot),
            Some(key) => self.keeps(Route { to, ..route }, key) || Flat::<C>::has_default(key),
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

/// The same for the key of a target's type, which is `NONE` where the state is known only at run time.
pub(crate) const fn may_recall<L: Layout>(key: u16) -> bool {
    key == NONE || is_recalled::<L>(key)
}
