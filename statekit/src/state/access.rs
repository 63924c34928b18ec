//! The public methods of `State`.

use super::class::{Id, Inbox, State, Stateful};
use super::switch::Route;
use super::target::{StateData, Target};
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::storage::layout::Layout;
use crate::storage::slots::Slots;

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
        Self::prepare(Route { from: None, to: id, afresh: NONE }, &mut inbox);
        let mut state = Self::assemble(id, &mut inbox);
        state.start_code(id, label);
        state
    }

    /// The current state's id.
    #[inline(always)]
    pub fn id(&self) -> Id<C> {
        Layout::id(&self.__flat)
    }

    /// The current state's name. In the `Null` state of a class that names no initial state, the class's name.
    #[inline]
    pub fn name(&self) -> &'static str {
        let (id, catalog) = (self.id(), Id::<C>::__CATALOG);
        if StateId::__index(id) == usize::from(catalog.null) { catalog.class } else { id.name() }
    }

    /// Whether the current state is `S` or extends it.
    #[inline]
    pub fn is<S: StateType>(&self) -> bool
    where
        Id<C>: Includes<S::Ids>,
    {
        self.id().is::<S>()
    }

    /// The data of `S`, if the current state is `S` or extends it.
    #[inline]
    pub fn get<S: StateData<C>>(&self) -> Option<&S> {
        S::__get(&self.__flat)
    }

    /// The data of `S`, if the current state is `S` or extends it.
    #[inline]
    pub fn get_mut<S: StateData<C>>(&mut self) -> Option<&mut S> {
        S::__get_mut(&mut self.__flat)
    }

    /// The data of `S`.
    ///
    /// # Panics
    ///
    /// If the current state is not `S` and does not extend it.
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
    /// If the current state is not `S` and does not extend it.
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
        let mut inbox = Inbox::<C>::EMPTY;
        Self::fill(Route { from: Some(self.id()), to: id.into(), afresh: NONE }, &mut inbox).is_ok()
    }
}

#[cold]
#[track_caller]
fn not_live<I: StateId>(key: u16, current: I) -> ! {
    panic!("the data of `{}` is not live: the current state is `{current}`", I::__CATALOG.name(key))
}
