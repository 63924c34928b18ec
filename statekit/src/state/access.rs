//! The public methods of `State`.

use core::mem;

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::regions::Aim;
use super::route::{Route, fill, prepare};
use super::target::{StateData, Target};
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::layout::{Line, StateLayout};
use crate::storage::many::Many;
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// Makes a state other than the initial one, from anything that `goto` takes.
    ///
    /// # Panics
    ///
    /// If the state needs data that `target` does not supply and that has no `Default`.
    #[track_caller]
    pub fn new(target: impl Target<C>) -> Self {
        let mut inbox = Inbox::<C>::EMPTY;
        let (id, label) = Target::__aim(target, &mut inbox);
        let (line, mut wish) = (Flat::<C>::line_of(StateId::__key(id)), None);
        let (id, label) = if line == 0 {
            (id, label)
        } else {
            wish = Some(Aim { to: id, label, inbox: mem::replace(&mut inbox, Many::EMPTY), deep: NONE });
            let host = Flat::<C>::branch(line, 0)
                .map(|outermost| Flat::<C>::region(outermost).host)
                .filter(|&host| host != NONE);
            (Flat::<C>::entered(host.unwrap_or(const { Flat::<C>::DESCRIPTION.initial })), NONE)
        };
        prepare::<C>(id, &mut inbox, |_| false);
        let mut state = Self::with_main(Line::new(id, &mut inbox));
        state.__main.start_code(id, label);
        if const { Flat::<C>::HAS_REGIONS } {
            state.revive(0, NONE, &mut wish);
            state.come_to_rest();
        }
        state
    }

    /// The id of the current state. With regions, that of the main line.
    #[inline(always)]
    pub fn id(&self) -> Id<C> {
        StateLayout::id(&self.__main.flat)
    }

    /// The current state's name. In the `Null` state of a class that names no initial state, the class's name.
    #[inline]
    pub fn name(&self) -> &'static str {
        let (id, catalog) = (self.id(), Id::<C>::__CATALOG);
        if StateId::__index(id) == usize::from(catalog.null) { catalog.class } else { id.name() }
    }

    /// Whether the current state, or that of a live region, is `S` or extends it.
    #[inline]
    pub fn is<S: StateType>(&self) -> bool
    where
        Id<C>: Includes<S::Ids>,
    {
        self.is_in(S::__KEY)
    }

    /// The data of `S`, if a current or paused state is `S` or extends it.
    #[inline]
    pub fn get<S: StateData<C>>(&self) -> Option<&S> {
        let paused =
            || self.stack.all().iter().flatten().flat_map(|it| it.data.all()).flatten().find_map(S::__in_datum);
        S::__get(&self.line(Flat::<C>::line_of(S::__KEY))?.flat).or_else(paused)
    }

    /// The data of `S`, if a current or paused state is `S` or extends it.
    #[inline]
    pub fn get_mut<S: StateData<C>>(&mut self) -> Option<&mut S> {
        let line = Flat::<C>::line_of(S::__KEY);
        if const { !Flat::<C>::HAS_STACK } || line > 0 || self.is_in(S::__KEY) {
            return S::__get_mut(&mut self.line_mut(line)?.flat);
        }
        let mut paused = self.stack.all_mut().iter_mut().flatten();
        paused.find_map(|it| it.data.all_mut().iter_mut().flatten().find_map(S::__in_datum_mut))
    }

    /// The data of `S`.
    ///
    /// # Panics
    ///
    /// If no current or paused state is `S` or extends it.
    #[inline]
    #[track_caller]
    pub fn data<S: StateData<C>>(&self) -> &S {
        match self.get() {
            Some(data) => data,
            None => not_live(S::__KEY, self.id()),
        }
    }

    /// The data of `S`.
    ///
    /// # Panics
    ///
    /// If no current or paused state is `S` or extends it.
    #[inline]
    #[track_caller]
    pub fn data_mut<S: StateData<C>>(&mut self) -> &mut S {
        let id = self.id();
        match self.get_mut() {
            Some(data) => data,
            None => not_live(S::__KEY, id),
        }
    }

    /// Whether `goto(id)` has all the data that it needs: what is live and stays, and what has a `Default`.
    ///
    /// Where this is `false`, that `goto` would panic. Ask it of an id that comes from a file.
    pub fn can_enter<I: StateId>(&self, id: I) -> bool
    where
        Id<C>: Includes<I>,
    {
        self.has_data_for(id.into())
    }

    fn has_data_for(&self, to: Id<C>) -> bool {
        let (line, mut inbox) = (Flat::<C>::line_of(StateId::__key(to)), Inbox::<C>::EMPTY);
        // A region that is not live is reached by entering its host.
        let can_enter_host = || {
            let host = Flat::<C>::region(line).host;
            let entered = Id::<C>::__CATALOG.enters.get(usize::from(host));
            let entered = entered.and_then(|&index| Id::<C>::ALL.get(usize::from(index)));
            entered.is_some_and(|&host| self.has_data_for(host))
        };
        fill::<C>(to, &mut inbox, |key| self.keeps(Route::to(line, to), key)).is_ok()
            && (self.live_id(line).is_some() || can_enter_host())
    }
}

#[cold]
#[track_caller]
fn not_live<I: StateId>(key: u16, current: I) -> ! {
    panic!("the data of `{}` is not live: the current state is `{current}`", I::__CATALOG.name(key))
}
